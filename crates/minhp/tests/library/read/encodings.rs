//! No encoding is guessed: bytes that are not text are refused where they could matter.

use minhp::read::{Encoding, Input, Reader};
use minhp::{Meaning, Rules, Solver};

use super::{read_with, refusal};

fn given(label: &str) -> Reader {
    Reader::new().encoding(label.parse::<Encoding>().unwrap())
}

fn solve(reader: &Reader, bytes: &[u8]) -> i64 {
    let reading = reader.read(&Input::from_bytes("in", bytes)).unwrap();
    let solution = Solver::new().solve(&reading.levels()[0]).unwrap();
    solution.min_health().unwrap()
}

#[test]
fn bytes_that_could_be_a_room_are_refused_until_their_encoding_is_given() {
    let rules = Rules::new().legend("M", -10).others(Meaning::Floor);
    let cases: [(&[u8], &str, i64); 4] = [
        (b"S\xe9M.E", "latin1", 11),
        // A full-width comma, a dash for a minus, and a full-width minus.
        (b"-1\xa3\xac-2\n-3\xa3\xac-4", "gbk", 8),
        (b"\x961,\x962\n-3,-4", "latin1", 8),
        (b"\xa3\xad1,-2\n\xa3\xad3,-4", "gbk", 8),
    ];
    for (bytes, label, least) in cases {
        let rules = if bytes[0] == b'S' {
            rules.clone()
        } else {
            Rules::new()
        };
        assert_eq!(
            refusal(&Reader::new().rules(rules.clone()), bytes),
            "bad-encoding"
        );
        assert_eq!(solve(&given(label).rules(rules), bytes), least);
    }
    let foreign = Reader::new().rules(Rules::new().legend("é", -1));
    assert_eq!(refusal(&foreign, *b"\xe9,\xe9\n-1,-2"), "bad-encoding");
}

#[test]
fn any_bytes_may_stand_in_a_title_a_header_a_label_or_a_comment() {
    let inputs: [&[u8]; 7] = [
        b"\xc1\xd01,\xc1\xd02\n-1,-2\n-3,-4",
        b";a;b\n\xc9tage 1;-1;-2\n\xc9tage 2;-3;-4",
        b"Caf\xe9\n-1,-2\n-3,-4",
        b"\xbc\xd7,\xd2\xd2\n-1,-2\n-3,-4",
        b",a,b\n\xe9t\xe9,-1,-2\nhiver,-3,-4",
        b"# \xb5\xd8\xcf\xc2\xb3\xc7\n-1 -2\n-3 -4",
        b"[[-1, -2], // d\xe9but\n [-3, -4]]",
    ];
    for bytes in inputs {
        assert_eq!(solve(&Reader::new(), bytes), 8, "{}", bytes.escape_ascii());
    }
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
        assert_eq!(read_with(&Reader::new(), titled), expected);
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
        6
    );
    assert_eq!(solve_under(&japanese, legacy, b"S\x8b\x53E"), 6);
    let unread = Reader::new().read_rules(&Input::from_bytes("rules", *legacy));
    assert_eq!(unread.unwrap_err().message().kind(), "bad-encoding");
    assert_eq!(
        solve_under(&Reader::new(), b"# \x8b\x53\n[legend]\nM = -5", b"SME"),
        6
    );
}

#[test]
fn a_tileset_that_is_not_unicode_is_refused() {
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
        "bad-companion"
    );
    assert!(
        read(given("latin1"))
            .unwrap()
            .legend_use()
            .unused()
            .is_empty()
    );
}
