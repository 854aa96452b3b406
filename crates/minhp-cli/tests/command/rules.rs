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
    let run = folder.run("rules a missing b --legend M=-10");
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
    let run = pipe("10,2,2\n2,10,2", "rules --others wall");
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
        r#""rooms" = "" # 4 times"#,
        r#""Door" = "-1" # 2 times; from the rules given"#,
        r#""exit" = "" # 1 time; has a meaning by default"#,
        r#""start" = "" # 1 time; has a meaning by default"#,
        r#""Door[color=red]" = "" # 1 time"#,
    ];
    assert_eq!(pipe(map, "rules --legend Door=-1").entries(), expected);

    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../examples/levels/tower.ldtk"
    );
    let draft = pipe(&std::fs::read_to_string(path).unwrap(), "rules");
    assert!(
        draft.code == 0 && draft.out.contains("## Layers."),
        "{draft:?}"
    );
}

#[test]
fn the_error_for_unknown_symbols_points_to_it() {
    pipe("SkE", "solve").is_refused("minhp rules INPUT");
}
