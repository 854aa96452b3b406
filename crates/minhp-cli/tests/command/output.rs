//! What reaches standard output and standard error, and what happens when nobody reads it.

use crate::{Folder, Run};

fn into_closed_pipe(folder: &Folder, line: &str) -> Run {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    folder.command(line).stdout(writer).output().unwrap().into()
}

#[test]
fn a_closed_pipe_passes_no_level_that_was_not_judged() {
    let last_is_deadly = "[[0,M]]\n".repeat(20_000) + "[[M,M]]";
    let folder = Folder::with(&[
        ("ok.txt", "SME"),
        ("deadly.txt", "SMME"),
        ("many.txt", &last_is_deadly),
    ]);
    for (line, code) in [
        ("solve ok.txt deadly.txt", 1),
        ("solve ok.txt deadly.txt --json", 1),
        ("solve ok.txt ok.txt", 0),
        ("solve ok.txt missing.txt", 2),
        ("solve many.txt", 1),
        ("show deadly.txt", 1),
        ("show ok.txt", 0),
    ] {
        let run = into_closed_pipe(&folder, &format!("{line} --legend M=-10 --health 20"));
        assert_eq!(run.code, code, "{line}");
        assert!(!run.err.contains("pipe"), "{run:?}");
    }
}

#[test]
fn very_many_grids_keep_their_order_and_their_numbers() {
    let grids: String = (0..20_000).map(|harm| format!("[[-{harm}]]\n")).collect();
    let folder = Folder::with(&[
        ("good.txt", &grids),
        ("bad.txt", &format!("{grids}[[1],[]]")),
    ]);
    let results = folder.run("solve good.txt --json").json();
    assert_eq!(results.len(), 20_000);
    for (index, result) in results.iter().enumerate() {
        assert!(result["index"] == index && result["min_health"] == index + 1);
    }
    folder.run("solve bad.txt").is_refused("line 20001");
}

#[cfg(unix)]
#[test]
fn a_name_cannot_act_on_the_terminal() {
    const MARKS: &str = "\u{1b}\u{7}\r\u{9b}\u{61c}\u{200e}\u{200f}\u{202e}\u{2067}\u{2028}";
    let name = format!("a{MARKS}b.txt");
    let folder = Folder::with(&[(&name, "[[-1]]")]);
    let run = |line: &str| -> Run {
        let arguments = line.split(' ').map(|word| word.replace("NAME", &name));
        folder.command("").args(arguments).output().unwrap().into()
    };
    for line in [
        "solve NAME NAME",
        "solve NAME --json",
        "solve no-NAME",
        "solve NAME --rules NAME",
        "solve --NAME",
        "solve --health NAME",
        "solve --moves NAME",
        "show NAME",
        "show NAME NAME",
        "check NAME",
        "gen --size 1x1 -o NAME/a",
        "gen --suite NAME",
        "NAME",
    ] {
        let Run { out, err, .. } = run(line);
        let said = out + &err;
        assert!(said.contains("b.txt"), "{line}: {said:?}");
        assert!(
            !said.contains(|found| MARKS.contains(found)),
            "{line}: {said:?}"
        );
    }
    assert_eq!(run("solve NAME --json").json()[0]["source"], name);
}
