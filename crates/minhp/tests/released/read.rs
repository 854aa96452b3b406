//! The feature `read`.

use std::io::ErrorKind;
use std::path::Path;

use minhp::read::{Format, Input, ReadError, Reader, Reading, read_rules};
use minhp::{Error, Grid, Level, Meaning, Rules, Solver};

use crate::{Test, answer, is_data, is_key, is_shareable};

fn text(text: &str) -> Input {
    Input::from_bytes("text", text)
}

fn file(name: &str) -> Input {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    Input::open(folder.join(name)).unwrap()
}

fn answers(reader: &Reader, input: &Input) -> Vec<i64> {
    let reading = reader.read(input).unwrap();
    reading.levels().iter().filter_map(answer).collect()
}

#[test]
fn traits() {
    fn is_unwind_safe<T: std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    is_unwind_safe::<Input>();
    is_shareable::<Input>();
    is_data::<Reader>();
    is_data::<Reading>();
    is_data::<ReadError>();
    is_data::<Format>();
    is_key::<Format>();
}

#[test]
fn an_input() -> Test {
    let held = Input::from_bytes(String::from("held"), b"[[-1]]".to_vec());
    assert_eq!(held.size(), 6_u64);
    assert_eq!(held.bytes_read(), 0_u64);
    let piped: Result<Input, ReadError> = Input::from_reader("-", &b"[[-1]]"[..]);
    assert_eq!(answers(&Reader::default(), &piped?), [2]);

    let missing: ReadError = Input::open("missing.csv").unwrap_err();
    assert_eq!(missing.io_kind(), Some(ErrorKind::NotFound));
    let missing: &dyn std::error::Error = &missing;
    assert!(missing.to_string().contains("missing.csv"));
    Ok(())
}

#[test]
fn every_format() {
    let rules = Rules::new().legend("M", -10).legend("ogre", -10);
    let plain = Reader::new();
    let with_legend = Reader::new().rules(rules);
    let with_sheet = Reader::new().sheet("Hard");
    for (format, name, reader, input, expected) in [
        (
            Format::Literal,
            "literal",
            &plain,
            text("[[-1,-2,-4]]"),
            &[8][..],
        ),
        (Format::Table, "table", &plain, text("-1,-2,-4\n"), &[8]),
        (
            Format::Sized,
            "sized",
            &plain,
            text("1 3\n-1 -2 -4\n"),
            &[8],
        ),
        (
            Format::Cases,
            "cases",
            &plain,
            text("2\n1 3\n-1 -2 -4\n1 1\n-5\n"),
            &[8, 6],
        ),
        (Format::Npy, "npy", &plain, file("classic.npy"), &[7]),
        (
            Format::Xlsx,
            "xlsx",
            &with_sheet,
            file("two-sheets.xlsx"),
            &[13],
        ),
        (Format::Map, "map", &with_legend, text("S.M.E\n"), &[11]),
        (
            Format::Tiled,
            "tiled",
            &with_legend,
            file("corridor.tmx"),
            &[13],
        ),
    ] {
        assert_eq!(name.parse(), Ok::<_, Error>(format));
        assert_eq!(format.to_string(), name);
        assert_eq!(answers(reader, &input), expected, "{name}");
        assert_eq!(
            answers(&reader.clone().format(format), &input),
            expected,
            "{name}"
        );
    }
}

#[test]
fn every_setting() -> Test {
    let reader = || {
        Reader::new()
            .format(None)
            .header(None)
            .labels(None)
            .blank(None)
    };
    let counting_row = text("0,1,2\n-4,-5,-6\n");
    assert_eq!(answers(&reader().header(true), &counting_row), [16]);
    assert_eq!(answers(&reader().header(Some(false)), &counting_row), [4]);
    let counting_column = text("id,a,b,c\n1,-4,-5,-6\n2,-7,-8,-9\n3,-1,-3,-5\n");
    assert_eq!(answers(&reader().labels(true), &counting_column), [21]);
    assert_eq!(
        answers(&reader().labels(Some(false)), &counting_column),
        [4]
    );
    let gap = text("-2,-3,3\n-5,,1\n10,30,-5\n");
    assert_eq!(answers(&reader().blank(Meaning::Floor), &gap), [6]);
    assert_eq!(
        answers(&reader().blank(Some(Meaning::Wall)).threads(2_usize), &gap),
        [7]
    );

    let no_exit = text("S..\n");
    assert!(reader().read(&no_exit).is_err());
    let reading = reader().check_places(false).read(&no_exit)?;
    let with_exit = reading.levels()[0].with_rules(&Rules::new().exit((0, 2)))?;
    assert_eq!(answer(&with_exit), Some(1));
    Ok(())
}

#[test]
fn a_reading() -> Test {
    let _: fn(&Reader, &Input) -> Result<Reading, ReadError> = Reader::read;
    let reader = Reader::new().rules(Rules::new().legend("X", Meaning::Wall));
    let reading = reader.read(&text("a,b,c\n-1,-2,-4\n-8,-8,-8\n"))?;
    let notes: &[String] = reading.notes();
    let unused_symbols: &[String] = reading.unused_symbols();
    let levels: &[Level<'static>] = reading.levels();
    assert!(!notes.is_empty());
    assert_eq!(unused_symbols, ["X"]);
    assert_eq!(levels.len(), 1);
    let levels: Vec<Level<'static>> = reading.into_levels();
    assert_eq!(answer(&levels[0]), Some(16));
    Ok(())
}

#[test]
fn an_input_with_two_readings() {
    let input = text("0,1,2\n-4,-5,-6\n");
    let error = Reader::new().read(&input).unwrap_err();
    assert_eq!(error.io_kind(), None);
    let settle = |(flag, reader): (&str, &Reader)| (flag.to_owned(), answers(reader, &input)[0]);
    let settled: Vec<_> = error.readings().map(settle).collect();
    assert_eq!(
        settled,
        [("--header".into(), 16), ("--no-header".into(), 4)]
    );
}

#[test]
fn a_stream() -> Test {
    let mut feed = Solver::new().feed();
    let tall = text(&"-1,-1,-1\n".repeat(50_000));
    let streamed: Result<Option<Reading>, ReadError> =
        Reader::new().stream(&tall, |block: &Grid<'_>| feed.push_above(block).unwrap());
    assert!(streamed?.unwrap().levels().is_empty());
    assert_eq!(feed.finish()?.min_health(), Some(50_003));
    assert!(Reader::new().stream(&text("S.E\n"), |_| {})?.is_none());
    Ok(())
}

#[test]
fn a_rules_file() -> Test {
    let _: fn(&Input) -> Result<Rules, ReadError> = read_rules;
    let rules = read_rules(&text("cap = 30\n[legend]\nM = -10\nX = \"wall\"\n"))?;
    assert_eq!(
        rules,
        Rules::new()
            .cap(30)
            .legend("M", -10)
            .legend("X", Meaning::Wall)
    );
    assert!(read_rules(&text("no-such-rule = 1\n")).is_err());
    Ok(())
}

#[test]
fn a_tiled_map_keeps_its_legend() -> Test {
    let reader = Reader::new().rules(Rules::new().legend("ogre", -10));
    let reading = reader.read(&file("corridor.tmx"))?;
    let changed = reading.levels()[0].with_rules(&Rules::new().legend("ogre", -1));
    assert_eq!(changed.unwrap_err(), Error::LegendFixed);
    Ok(())
}
