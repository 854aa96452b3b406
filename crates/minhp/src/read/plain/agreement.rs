//! The fast path against the tolerant readers, for the tests and the fuzzer.

use crate::read::input::Input;
use crate::read::reader::Reader;
use crate::read::tolerant;

/// Whether the fast path took the input. Panics if it read anything but what the others read.
pub fn check(bytes: &[u8], reader: &Reader) -> bool {
    let input = Input::from_bytes("", bytes);
    let mut rows = Vec::new();
    let rows_of = |grid: &crate::Grid<'_>| -> Vec<Vec<Option<i32>>> {
        (0..grid.rows())
            .map(|row| (0..grid.cols()).map(|col| grid.get((row, col))).collect())
            .collect()
    };
    let Ok(Some(plain)) = super::Plain::open(&input, reader) else {
        return false;
    };
    let mut keep = |block: &crate::Grid<'_>| drop(rows.splice(..0, rows_of(block)));
    let Some(notes) = plain.stream(&input, reader, &mut keep).unwrap() else {
        return false;
    };
    let shown = String::from_utf8_lossy(bytes);
    let tolerant =
        tolerant::read(bytes, &input, reader).unwrap_or_else(|error| panic!("{shown:?}: {error}"));
    let grids: Vec<_> = tolerant
        .levels
        .iter()
        .map(|level| rows_of(level.grid()))
        .collect();
    assert_eq!((grids, tolerant.notes), (vec![rows], notes), "{shown:?}");
    true
}

#[test]
fn the_fast_path_agrees_on_valid_and_damaged_input() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut valid_taken = 0;
    let mut damaged_taken = 0;
    for round in 0..20_000 {
        let rows = rng.usize(5..12);
        let cols = rng.usize(1..30).min(rng.usize(1..30));
        let reach = [3, 1000, 99_999_999, i32::MAX][rng.usize(..4)];
        let (before, gap, between, after) = match rng.u8(..8) {
            0 => (String::new(), ",", "\n", "\n"),
            1 => ("\u{feff}Crypt\n\n".into(), ";", "\r\n", ""),
            2 => (String::new(), "\t", "\n", "\n\n"),
            3 => ("# seed 4\n".into(), "  ", "\n ", " \n"),
            4 => (format!("{rows} {cols}\n"), " ", " \n", "\n"),
            5 => ("[[".into(), ",", "],[", "]]\n"),
            6 => ("dungeon = [[".into(), ", ", "],\n [", "]];"),
            _ => (String::new(), " ", "\n", "\n"),
        };
        let mut row = || {
            (0..cols)
                .map(|_| rng.i32(-reach - 1..=reach).to_string())
                .collect::<Vec<_>>()
                .join(gap)
        };
        let mut bytes =
            (before + &(0..rows).map(|_| row()).collect::<Vec<_>>().join(between) + after)
                .into_bytes();
        let reader = Reader::new().threads(if round % 50 == 0 { 3 } else { 1 });
        valid_taken += usize::from(check(&bytes, &reader));

        let at = rng.usize(..bytes.len());
        let noise = rng.choice(b"0019--+ \t\r\n,,;.[]x#\"\xff").unwrap();
        match rng.u8(..3) {
            0 => bytes[at] = *noise,
            1 => bytes.insert(at, *noise),
            _ => drop(bytes.remove(at)),
        }
        damaged_taken += usize::from(check(&bytes, &reader));
    }
    assert!(
        valid_taken > 19_000 && damaged_taken > 2000,
        "{valid_taken}, {damaged_taken}"
    );
}

/// Small numbers make sizes that fit, and rows and columns that count up.
#[test]
fn the_fast_path_agrees_on_sizes_and_doubts() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut taken = 0;
    for _ in 0..20_000 {
        let rows = rng.usize(5..9);
        let cols = rng.usize(1..5);
        let first = rng.usize(..2);
        let pattern = rng.u8(..7);
        let mut room = |row: usize, col: usize| match pattern {
            _ if rng.u8(..40) == 0 => 9,
            0 => first + row * cols + col,
            1 => first + row + col * rows,
            2 if row == 0 => first + col,
            3 if col == 0 => first + row,
            _ => rng.usize(1..5),
        };
        let cells: Vec<Vec<String>> = (0..rows)
            .map(|row| (0..cols).map(|col| room(row, col).to_string()).collect())
            .collect();
        let gap = rng.choice([" ", "\t", ","]).unwrap();
        let size = format!("{rows} {cols}\n");
        let head = rng.choice(["", "", "Crypt\n", "a b\n", &size]).unwrap();
        let lines: Vec<String> = cells.iter().map(|row| row.join(gap)).collect();
        let text = format!("{head}{}\n", lines.join("\n"));
        taken += usize::from(check(text.as_bytes(), &Reader::new().threads(1)));
    }
    assert!(taken > 12_000, "{taken}");
}

#[test]
fn a_title_over_one_column_is_split_alike() {
    for rows in [5, 100] {
        check(
            format!("(crypt;old)\n{}", "-7\n".repeat(rows)).as_bytes(),
            &Reader::new(),
        );
    }
}

#[test]
fn what_stands_around_plain_rows_is_read_alike() {
    let heads = [
        "",
        "Crypt (old)\n",
        "a,b,c\n",
        "# seed 4\n",
        "```\n",
        "sep=,\n",
        "地牢\n",
    ];
    let idle_tails = [
        "",
        ",\n",
        "\n,,\n,,\n",
        "\n, \t,\n",
        "\n# the end\n",
        "\n```\n",
        "\n# 结束",
        "\n# the end :(",
    ];
    let other_tails = ["\nthe end\n", ",x\n", "\n;;\n", "\n#N/A\n", "\n|-|\n"];
    let rows = ["-1,20,3"; 9].join("\n");
    for head in heads {
        let is_taken = |tail| check(format!("{head}{rows}{tail}").as_bytes(), &Reader::new());
        for tail in idle_tails {
            assert!(is_taken(tail), "{head:?} {tail:?}");
        }
        for tail in other_tails {
            assert!(!is_taken(tail), "{head:?} {tail:?}");
        }
    }
}
