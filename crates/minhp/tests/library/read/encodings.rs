//! A guessed encoding is doubted where it reaches a room, and a given one is obeyed.

use minhp::read::{Encoding, Input, Reader};
use minhp::{Meaning, Rules, Solver};

use super::read_with;

fn given(label: &str) -> Reader {
    Reader::new().encoding(label.parse::<Encoding>().unwrap())
}

/// The answer, and whether the encoding is doubted.
fn solve(reader: &Reader, bytes: &[u8]) -> (i64, bool) {
    let reading = reader.read(&Input::from_bytes("in", bytes)).unwrap();
    let solution = Solver::new().solve(&reading.levels()[0]).unwrap();
    let is_doubted = reading.doubts().any(|doubt| doubt.kind() == "encoding");
    (solution.min_health().unwrap(), is_doubted)
}

#[test]
fn a_guess_that_reaches_a_room_is_doubted() {
    let rules = Rules::new().legend("M", -10).others(Meaning::Floor);
    let guessing = Reader::new().rules(rules.clone());
    // As GB18030, the accented letter swallows the monster.
    assert_eq!(solve(&guessing, b"S\xe9M.E"), (1, true));
    assert_eq!(
        solve(&given("latin1").rules(rules), b"S\xe9M.E"),
        (11, false)
    );
    assert_eq!(solve(&guessing, b"S\xe9.ME"), (11, true));
    // A full-width comma.
    assert_eq!(
        solve(&Reader::new(), b"-1\xa3\xac-2\n-3\xa3\xac-4"),
        (8, true)
    );
    assert_eq!(
        solve(&given("gbk"), b"-1\xa3\xac-2\n-3\xa3\xac-4"),
        (8, false)
    );
}

#[test]
fn a_guess_in_a_title_a_header_a_label_or_a_comment_is_not() {
    let inputs: [&[u8]; 5] = [
        b"Caf\xe9\n-1,-2\n-3,-4",
        b"\xbc\xd7,\xd2\xd2\n-1,-2\n-3,-4",
        b",a,b\n\xe9t\xe9,-1,-2\nhiver,-3,-4",
        b"# \xb5\xd8\xcf\xc2\xb3\xc7\n-1 -2\n-3 -4",
        b"[[-1, -2], // d\xe9but\n [-3, -4]]",
    ];
    for bytes in inputs {
        assert_eq!(
            solve(&Reader::new(), bytes),
            (8, false),
            "{}",
            bytes.escape_ascii()
        );
    }
}

#[test]
fn an_error_after_a_guess_names_the_encoding() {
    let error = read_with(&Reader::new(), *b"S\xe9M.E").unwrap_err();
    assert!(
        error.contains("read as gb18030") && error.contains("--encoding"),
        "{error}"
    );
}

#[test]
fn a_given_encoding_is_obeyed_at_any_size() {
    for rows in [1, 50_000] {
        let text = "-1,-2\n".repeat(rows);
        let expected = Ok(vec![vec![vec![-1, -2]; rows]]);
        let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        assert_eq!(read_with(&given("utf-16be"), wide.clone()), expected);
        assert!(
            read_with(&Reader::new(), wide)
                .unwrap_err()
                .contains("--encoding")
        );
        assert_eq!(
            read_with(&given("utf-16be"), format!("\u{feff}{text}")),
            expected
        );

        let titled = [b"Caf\xe9\n", text.as_bytes()].concat();
        assert_eq!(read_with(&given("latin1"), titled.clone()), expected);
        assert!(
            read_with(&given("utf-8"), titled)
                .unwrap_err()
                .contains("not valid UTF-8")
        );
    }
    assert!("klingon".parse::<Encoding>().is_err());
}

#[test]
fn a_rules_file_is_unicode_or_else_in_the_given_encoding() {
    let japanese = given("shift_jis");
    let solve_under = |reader: &Reader, rules: &[u8], map: &[u8]| {
        let rules = reader
            .read_rules(&Input::from_bytes("rules", rules))
            .unwrap();
        solve(&reader.clone().rules(rules), map)
    };
    let legacy = b"[legend]\n'\x8b\x53' = -5";
    assert_eq!(
        solve_under(&japanese, "[legend]\n'鬼' = -5".as_bytes(), b"S\x8b\x53E"),
        (6, false)
    );
    assert_eq!(solve_under(&japanese, legacy, b"S\x8b\x53E"), (6, false));
    assert_eq!(solve_under(&Reader::new(), legacy, b"S.E"), (1, true));
    assert_eq!(
        solve_under(&Reader::new(), b"# \x8b\x53\n[legend]\nM = -5", b"SME"),
        (6, false)
    );
}

#[test]
fn a_tileset_that_is_not_unicode_is_doubted() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.tmx");
    let tileset = b"<tileset name=\"t\"><tile id=\"0\" type=\"D\xe9g\xe2t\"/></tileset>";
    let map = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="t.tsx"/><layer><data encoding="csv">1,1</data></layer></map>"#;
    std::fs::write(folder.path().join("t.tsx"), tileset).unwrap();
    std::fs::write(&path, map).unwrap();

    let rules = Rules::new().legend("Dégât", -1).others(Meaning::Floor);
    let rules = rules.start((0, 0)).exit((0, 1)).strict(true);
    let read = |reader: Reader| {
        reader
            .rules(rules.clone())
            .read(&Input::open(&path).unwrap())
    };
    assert_eq!(
        read(Reader::new()).unwrap_err().message().kind(),
        "encoding"
    );
    assert!(read(given("latin1")).unwrap().unused_symbols().is_empty());
}
