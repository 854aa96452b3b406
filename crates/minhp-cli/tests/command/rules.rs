//! `minhp rules`.

use super::{Folder, Run, pipe};

impl Run {
    /// The lines to uncomment, with single spaces.
    fn entries(&self) -> Vec<String> {
        let entries = self.out.lines().filter_map(|line| line.strip_prefix("# "));
        let squeezed = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ");
        entries.map(squeezed).collect()
    }

    /// The rules file, with every line uncommented, and `meaning` wherever there was none.
    fn filled_in(&self, meaning: &str) -> String {
        let lines = self.out.lines();
        let lines = Vec::from_iter(lines.map(|line| line.strip_prefix('#').unwrap_or(line)));
        lines
            .join("\n")
            .replace("= \"\" ", &format!("= \"{meaning}\" "))
    }
}

#[test]
fn symbols_are_counted_over_all_inputs() {
    let folder = Folder::with(&[("a", "SkkM\n#..E"), ("b", "Sk?")]);
    let run = folder.run("rules a missing b --legend M=-10 --all");
    let expected = [
        r#""?" = "" # 1 time"#,
        r#""k" = "" # 3 times"#,
        r##""#" = "wall" # 1 time; has a meaning by default"##,
        r#""." = "floor" # 2 times; has a meaning by default"#,
        r#""E" = "exit" # 1 time; has a meaning by default"#,
        r#""S" = "start" # 2 times; has a meaning by default"#,
        r#""M" = "-10" # 1 time; from the rules given"#,
    ];
    assert_eq!(run.entries(), expected);
    assert_eq!(
        folder.run("rules a b --legend M=-10").entries(),
        expected[..2]
    );
    assert!(run.code == 2 && run.err.contains("missing"), "{run:?}");
    folder.run("rules missing").is_refused("missing");
}

#[test]
fn the_file_works_once_it_is_filled_in() {
    let many: String = ('一'..).take(70).collect();
    for (input, answer) in [
        ("S'\"\\\u{1b}\u{202e}=.E", "7"),
        (&format!("S{many}E"), "71"),
        ("left,middle,right\n0,X,-3", "5"),
        ("W,W,W\n0,X,-3", "6"),
        ("0,rooms,exits,cap", "4"),
        ("[[0,null],[\"x\",-1]]", "3"),
    ] {
        let draft = pipe(input, "rules");
        assert!(!draft.out.contains(['\u{1b}', '\u{202e}']));
        let folder = Folder::with(&[("rules.toml", &draft.filled_in("-1"))]);
        let run = folder.pipe(input, "solve --rules rules.toml");
        assert_eq!(run.out.trim(), answer, "{draft:?} {run:?}");
    }
}

#[test]
fn tile_ids_are_listed_in_order_but_amounts_of_health_are_not() {
    let run = pipe("10,2,2\n2,10,2", "rules --others wall --all");
    let expected = [
        r#""2" = "wall" # 4 times; one of the others"#,
        r#""10" = "wall" # 2 times; one of the others"#,
    ];
    assert_eq!(run.entries(), expected);

    let amounts = format!("{:?}", [Vec::from_iter(-600..600)]);
    let run = pipe(&amounts, "rules");
    assert!(run.entries().is_empty() && run.out.contains("taken for health"));
}

#[test]
fn an_editor_s_map_lists_each_way_to_name_a_thing_once() {
    let map = r#"<map orientation="orthogonal" width="4" height="1" tilewidth="8" tileheight="8">
        <objectgroup name="rooms">
            <object name="start" x="4" y="4"/>
            <object name="Door" type="Door" x="12" y="4">
                <properties><property name="color" value="red"/></properties>
            </object>
            <object type="Door" x="20" y="4"/>
            <object name="exit" x="28" y="4"/>
        </objectgroup>
    </map>"#;
    let expected = [
        r#""rooms" = "" # 4 times; not needed"#,
        r#""Door" = "-1" # 2 times; from the rules given"#,
        r#""exit" = "" # 1 time; has a meaning by default"#,
        r#""start" = "" # 1 time; has a meaning by default"#,
        r#""Door[color=red]" = "" # 1 time; not needed"#,
    ];
    assert_eq!(
        pipe(map, "rules --legend Door=-1 --all").entries(),
        expected
    );

    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../examples/levels/tower.ldtk"
    );
    let draft = pipe(&std::fs::read_to_string(path).unwrap(), "rules --all");
    assert!(
        draft.code == 0 && draft.out.contains("## Layers."),
        "{draft:?}"
    );
}

#[test]
fn the_fewest_entries_explain_a_map_and_then_it_says_so() {
    let layer = |name: &str, tiles: &str| {
        format!(r#"<layer name="{name}"><data encoding="csv">{tiles}</data></layer>"#)
    };
    let spikes = |x: u32, damage: u32| {
        format!(
            r#"<object type="Spikes" name="s{x}" x="{x}" y="4"><properties><property name="damage" value="{damage}"/></properties></object>"#
        )
    };
    let map = format!(
        r#"<map orientation="orthogonal" width="4" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="art"><tile id="1"><properties><property name="sound" value="mud"/></properties></tile></tileset>
        {}{}<objectgroup name="things"><object name="start" x="4" y="4"/>{}{}<object name="exit" x="28" y="4"/></objectgroup></map>"#,
        layer("ground", "1,2,3,4"),
        layer("decor", "5,0,6,0"),
        spikes(12, 3),
        spikes(20, 4),
    );
    let draft = pipe(&map, "rules");
    let expected = [
        r#""decor" = "" # 2 times"#,
        r#""ground" = "" # 4 times"#,
        r#""Spikes" = "-[damage]" # 2 times"#,
    ];
    assert_eq!(draft.entries(), expected);

    let folder = Folder::with(&[("rules.toml", &draft.filled_in("floor"))]);
    assert_eq!(folder.pipe(&map, "solve --rules rules.toml").out, "8\n");
    let again = folder.pipe(&map, "rules --rules rules.toml");
    assert!(
        again.entries().is_empty() && again.out.contains("complete"),
        "{again:?}"
    );
}

#[test]
fn spare_entries_share_one_line_and_are_not_called_typos() {
    let run = pipe("SME", "solve --legend M=-1 --legend a=1 --legend b=2");
    assert_eq!(
        run.err,
        "note: these entries of the legend match nothing in any input: \"a\", \"b\"\n"
    );
}

#[test]
fn the_error_for_unknown_symbols_points_to_it() {
    pipe("SkE", "solve").is_refused("minhp rules INPUT");
}
