//! The fast path against the whole reading, for the tests and the fuzzer.

use crate::read::detect;
use crate::read::input::Input;
use crate::read::reader::Reader;
use crate::read::reading::Reading;
use crate::{Grid, Level};

type Values = Vec<Vec<i32>>;

/// Whether the fast path took the input. Panics if it read anything but what the others read.
pub fn check(bytes: &[u8], reader: &Reader) -> bool {
    let input = Input::from_bytes("", bytes);
    let Some(fast) = super::read(&input, reader).unwrap() else {
        return false;
    };
    let shown = String::from_utf8_lossy(bytes);
    let whole =
        detect::read(bytes, &input, reader).unwrap_or_else(|error| panic!("{shown:?}: {error}"));
    let describe = |level: &Level<'_>| {
        let settings = (level.rules().clone(), level.origin());
        (rows_of(level.grid()), level.tiles().cloned(), settings)
    };
    let outcome = |found: Reading| {
        let levels = Vec::from_iter(found.levels.iter().map(|level| describe(&level)));
        (levels, found.note)
    };
    assert_eq!(outcome(fast), outcome(whole), "{shown:?}");
    true
}

fn rows_of(grid: &Grid<'_>) -> Values {
    let rooms = |row| (0..grid.cols()).filter_map(move |col| grid.get((row, col)));
    (0..grid.rows()).map(|row| rooms(row).collect()).collect()
}

/// Changes, adds or removes one byte.
#[cfg(test)]
fn damage(bytes: &mut Vec<u8>, rng: &mut fastrand::Rng) {
    let at = rng.usize(..bytes.len());
    let noise = rng.choice(b"0019--+ \t\r\n,,;.[]x#\"\xff").unwrap();
    match rng.u8(..3) {
        0 => bytes[at] = *noise,
        1 => bytes.insert(at, *noise),
        _ => drop(bytes.remove(at)),
    }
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

        damage(&mut bytes, &mut rng);
        damaged_taken += usize::from(check(&bytes, &reader));
    }
    assert!(
        valid_taken > 19_000 && damaged_taken > 2000,
        "{valid_taken}, {damaged_taken}"
    );
}

#[test]
fn the_fast_path_agrees_on_many_literals() {
    use crate::read::Format;
    use crate::{Moves, Rules};

    let readers = [
        Reader::new().threads(1),
        Reader::new().threads(3),
        Reader::new().threads(1).format(Format::Literal),
        Reader::new().threads(1).header(true).labels(true),
        (Reader::new().threads(1)).rules(Rules::new().moves(Moves::Four).step_cost(1)),
    ];
    let mut rng = fastrand::Rng::with_seed(5);
    let mut damaged_taken = 0;
    for _ in 0..1200 {
        let grids = Vec::from_iter((0..rng.usize(2..6)).map(|_| any_rows(&mut rng)));
        let space = rng.choice(["", " "]).unwrap();
        let mut text = String::from(rng.choice(["", "\u{feff}"]).unwrap());
        for grid in &grids {
            text += &format!("{grid:?}").replace(' ', space);
            text += rng.choice(["\n", "\r\n", " \n\n "]).unwrap();
        }
        let text = if rng.bool() { text.trim_end() } else { &text };
        let reader = rng.choice(&readers).unwrap();
        assert!(check(text.as_bytes(), reader), "{text:?}");

        // Both paths pack their grids alike, so those are also held against what was written.
        let reading = reader.read(&Input::from_bytes("", text)).unwrap();
        let read = reading.levels().iter().map(|level| rows_of(level.grid()));
        assert_eq!(Vec::from_iter(read), grids);

        for _ in 0..8 {
            let mut bytes = Vec::from(text);
            damage(&mut bytes, &mut rng);
            damaged_taken += usize::from(check(&bytes, reader));
        }
    }
    assert!(damaged_taken > 700, "{damaged_taken}");
}

/// Mostly small, but now and then too large to be packed.
#[cfg(test)]
fn any_rows(rng: &mut fastrand::Rng) -> Values {
    let side = if rng.u8(..50) == 0 { 17..20 } else { 1..5 };
    let (rows, cols) = (rng.usize(side.clone()), rng.usize(side));
    let reach = rng.choice([3, 1000, 33_000, i32::MAX]).unwrap();
    let mut row = || (0..cols).map(|_| rng.i32(-reach - 1..=reach)).collect();
    (0..rows).map(|_| row()).collect()
}

#[test]
fn an_exit_is_checked_against_each_of_many_literals() {
    let text = "[[1,2],[3,4]]\n".repeat(9) + "[[5,6]]\n";
    let reader = Reader::new().rules(crate::Rules::new().moves(crate::Moves::Four).exit((1, 1)));
    assert!(check(text.as_bytes(), &reader));
    let error = reader.read(&Input::from_bytes("", text)).unwrap_err();
    assert!(error.to_string().contains("grid 9"), "{error}");
}

/// Small numbers make sizes that fit, and rows and columns that count up or sum up.
#[test]
fn the_fast_path_agrees_on_sizes_numberings_and_totals() {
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
        let mut cells: Vec<Vec<usize>> = (0..rows)
            .map(|row| (0..cols).map(|col| room(row, col)).collect())
            .collect();
        match rng.u8(..12) {
            0 => cells.push(
                (0..cols)
                    .map(|col| cells.iter().map(|row| row[col]).sum())
                    .collect(),
            ),
            1 => cells.iter_mut().for_each(|row| row.push(row.iter().sum())),
            _ => {}
        }
        let cells = Vec::from_iter(
            cells
                .iter()
                .map(|row| Vec::from_iter(row.iter().map(usize::to_string))),
        );
        let gap = rng.choice([" ", "\t", ","]).unwrap();
        let size = format!("{rows} {cols}\n");
        let head = rng.choice(["", "", "Crypt\n", "a b\n", &size]).unwrap();
        let lines: Vec<String> = cells.iter().map(|row| row.join(gap)).collect();
        let text = format!("{head}{}\n", lines.join("\n"));
        taken += usize::from(check(text.as_bytes(), &Reader::new().threads(1)));
    }
    assert!(taken > 6000, "{taken}");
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
    let other_tails = ["\nthe end\n", ",x\n", "\n;;\n", "\n#N/A\n"];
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
