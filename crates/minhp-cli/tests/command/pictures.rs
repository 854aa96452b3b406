//! `show` and `explain`. After a change that is meant, `INSTA_UPDATE=always cargo test` renews the snapshots.

use insta::assert_snapshot;

use crate::{CLASSIC, Folder, pipe};

const VAULT: &str = "#########\n#P.~.S#E#\n####.##M#\n#P#..M..#\n#.M.#####\n#########\n";

#[test]
fn in_the_terminal() {
    let large = crate::run("gen --size 300x900").out;
    let scenes = [
        (CLASSIC, ""),
        (CLASSIC, "--lang zh"),
        (CLASSIC, "--health 6"),
        (VAULT, "--rules rules.toml"),
        (VAULT, "--rules rules.toml --health 14"),
        (VAULT, "--rules rules.toml --budget 0"),
        (VAULT, "--rules rules.toml --cap 12"),
        ("S.#.\n..#E", ""),
        (
            "起怪墙\n药怪终",
            "--lang zh --legend 起=start --legend 终=exit --legend 墙=wall --legend 怪=-5 --legend 药=2",
        ),
        (&large, ""),
    ];
    let show = |(input, flags): (&str, &str)| {
        let done = pipe(input, &format!("show {flags}"));
        format!("== exit code {} {flags}\n{}\n", done.code, done.out)
    };
    assert_snapshot!(scenes.map(show).concat());
}

#[test]
fn keys_locks_and_jumps() {
    let legend = "--legend k=+key --legend D=-key --legend M=-10 --legend ~=-2:repeat";
    let folder = Folder::with(&[
        (
            "stairs.toml",
            "[legend]\nT = 'to T'\nG = '-3, +kill'\nX = 'exit, needs all kill'\n",
        ),
        ("floors", "k~SDT#TMX\n######G##\n"),
        ("two-doors", "SkDDE\n"),
    ]);
    let show = |flags| {
        folder
            .run(&format!("show {flags} {legend} --rules stairs.toml"))
            .out
    };
    let scenes = [
        "floors",
        "floors --lang zh",
        "floors --health 9",
        "two-doors",
    ];
    assert_snapshot!(scenes.map(show).join("\n"));
}

#[test]
fn as_svg() {
    let folder = Folder::with(&[("vault.txt", VAULT)]);
    for (name, flags) in [("route", "--lang zh"), ("reach", "--health 14")] {
        folder.run(&format!(
            "show vault.txt --rules rules.toml -o out.svg {flags}"
        ));
        assert_snapshot!(name, String::from_utf8(folder.read("out.svg")).unwrap());
    }
}

#[test]
fn the_working() {
    assert_snapshot!(
        ["en", "zh"]
            .map(|language| pipe(CLASSIC, &format!("explain --lang {language}")).out)
            .concat()
    );
}

#[test]
fn the_language_follows_the_locale_except_in_solve() {
    let folder = Folder::with(&[("grid", CLASSIC)]);
    let in_china = |line: &str| {
        folder
            .command(line)
            .env("LC_ALL", "zh_CN.UTF-8")
            .output()
            .unwrap()
            .stdout
    };
    assert_eq!(
        in_china("explain grid"),
        folder.run("explain grid --lang zh").out.as_bytes()
    );
    assert_eq!(
        in_china("solve grid --route"),
        folder.run("solve grid --route").out.as_bytes()
    );
}

#[test]
fn what_cannot_be_taught_points_to_show() {
    pipe(&format!("{:?}", [[0; 31]; 2]), "explain").is_refused("minhp show");
    pipe("S.E", "explain").is_refused("minhp show");
}

#[test]
fn a_file_is_written_whole_or_not_at_all_and_never_over_an_input() {
    let folder = Folder::with(&[("grid.svg", CLASSIC), ("old.png", "kept")]);
    folder
        .run("show grid.svg -o ./grid.svg")
        .is_refused("it is an input");
    folder
        .pipe("[[1],[]]", "show -o old.png")
        .is_refused("line 1");
    folder
        .run("show grid.svg -o out.jpg")
        .is_refused(".svg or .png");
    folder
        .run("show grid.svg -o nowhere/out.svg")
        .is_refused("folder");
    assert_eq!(
        [folder.read("grid.svg"), folder.read("old.png")],
        [CLASSIC.as_bytes(), b"kept"]
    );
    assert_eq!(folder.run("show grid.svg -o old.png").code, 0);
    assert!(folder.read("old.png").starts_with(b"\x89PNG"));
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 3);
}
