//! Inputs with very many grids, or very many things in one.

use minhp::read::{Input, Reader};
use minhp::{Level, Meaning, Rules};

use super::{Rooms, read};

fn random_grids(count: usize) -> Vec<Rooms> {
    let mut rng = fastrand::Rng::with_seed(11);
    let grid = |index: usize| {
        let longest = if index % 100 == 50 { 30 } else { 3 };
        let rows = rng.usize(1..=longest);
        let cols = rng.usize(1..=longest);
        let mut room = || match rng.u8(..20) {
            0 => i32::MIN,
            1 => i32::MAX,
            _ => rng.i32(..) >> rng.u8(..32),
        };
        (0..rows)
            .map(|_| (0..cols).map(|_| room()).collect())
            .collect()
    };
    (0..count).map(grid).collect()
}

fn as_cases(grids: &[Rooms]) -> String {
    let mut text = format!("{}\n", grids.len());
    for grid in grids {
        text += &format!("{} {}\n", grid.len(), grid[0].len());
        for row in grid {
            text += &format!("{row:?}\n").replace(['[', ']', ','], "");
        }
    }
    text
}

#[test]
fn small_and_large_grids_come_back_as_written() {
    let grids = random_grids(1500);
    let literals: String = grids.iter().map(|grid| format!("{grid:?}\n")).collect();
    let cases = as_cases(&grids);
    for text in [
        literals,
        format!("{grids:?}"),
        cases.replace('\n', " \r\n\r\n"),
        cases,
    ] {
        assert!(read(text) == Ok(grids.clone()));
    }
}

#[test]
fn a_file_and_bytes_in_memory_have_the_same_line_ends() {
    for end in [
        "\r\n", "\r\r\n", "\r\r\r\n", "\r", "\u{85}", "\u{2028}", "\u{2029}",
    ] {
        let text = ["5,7", "3,4", "9,x"].join(end);
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &text).unwrap();
        for input in [Input::open(&file).unwrap(), Input::from_bytes("in", text)] {
            let error = Reader::new().read(&input).unwrap_err().to_string();
            assert!(error.contains("line 3, column 3"), "{end:?}: {error}");
        }
    }
}

#[test]
fn a_grid_among_others_is_the_level_that_it_is_alone() {
    let rules = Rules::new()
        .legend("M", -10)
        .legend("9", Meaning::Wall)
        .moves(minhp::Moves::Four)
        .cap(50);
    let grids = [
        "[[0]]",
        "[[M,1],[9,-2]]",
        "[[1,-2]]",
        "[[0,9],[M,M]]",
        "[[-7,M]]",
    ];
    for rules in [rules.clone(), rules.others(-3)] {
        let reader = Reader::new().rules(rules);
        let read = |text: &str| reader.read(&Input::from_bytes("in", text)).unwrap();
        let together = read(&grids.join("\n"));
        let alone: Vec<Level<'_>> = grids
            .iter()
            .flat_map(|grid| read(grid).into_levels())
            .collect();
        assert_eq!(format!("{:?}", together.levels()), format!("{alone:?}"));
        assert_eq!(
            format!("{:?}", together.into_levels()),
            format!("{alone:?}")
        );
    }
}

/// A closing comment keeps a text from the fast path for cases, and changes nothing else.
#[test]
fn the_fast_path_for_cases_agrees_on_damaged_input() {
    let mut rng = fastrand::Rng::with_seed(12);
    let alike = vec![vec![vec![1, 2], vec![3, 4]]; 1000];
    for sound in [as_cases(&random_grids(1000)), as_cases(&alike)] {
        for _ in 0..15 {
            let mut text = sound.clone();
            let at = rng.usize(..text.len());
            let damage = rng
                .choice(["", " ", "\t", "\n", "0", "1", "-", ",", "."])
                .unwrap();
            text.replace_range(at..at + rng.usize(..2), damage);
            let slow = read(format!("{text}\n# the end\n"));
            assert!(read(text).ok() == slow.ok(), "{damage:?} at {at}");
        }
    }
}

/// The second rectangle would overflow its rooms, so painting even that far gives another error.
#[test]
fn too_much_overlap_is_refused_before_anything_is_painted() {
    let rectangle = r#"{"type":"lava","width":8000,"height":8000}"#;
    let map = format!(
        r#"{{"orientation":"orthogonal","width":1000,"height":1000,"tilewidth":8,"tileheight":8,
            "tilesets":[{{"firstgid":1,"name":"floor"}}],
            "layers":[{{"type":"tilelayer","data":{:?}}},{{"type":"objectgroup","objects":[{}]}}]}}"#,
        vec![1; 1_000_000],
        [rectangle; 3000].join(",")
    );
    let reader = Reader::new().rules(Rules::new().legend("lava", Meaning::Repeat(i32::MIN)));
    let error = reader.read(&Input::from_bytes("in", map)).unwrap_err();
    assert_eq!(error.message().kind(), "too-much-overlap");
}
