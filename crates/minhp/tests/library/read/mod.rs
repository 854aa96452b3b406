mod binary;
mod computing;
mod editors;
mod encodings;
mod ldtk;
mod legends;
mod levels;
mod literal;
mod many;
mod maps;
mod messages;
mod round_trip;
mod samples;
mod table;
mod table_forms;
mod workbooks;

use std::path::PathBuf;

use minhp::read::{Input, ReadError, Reader, Reading};

pub type Rooms = Vec<Vec<i32>>;

fn data(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/data", path]
        .iter()
        .collect()
}

fn read_file(reader: &Reader, path: &str) -> Result<Reading, ReadError> {
    reader.read(&Input::open(data(path))?)
}

fn rooms_of(reading: &Reading) -> Vec<Rooms> {
    let grids = reading
        .levels()
        .iter()
        .map(|level| level.classic_grid().unwrap());
    grids
        .map(|grid| {
            (0..grid.rows())
                .map(|row| {
                    (0..grid.cols())
                        .map(|col| grid.get((row, col)).unwrap())
                        .collect()
                })
                .collect()
        })
        .collect()
}

fn read_with(reader: &Reader, text: impl Into<Vec<u8>>) -> Result<Vec<Rooms>, String> {
    reader
        .read(&Input::from_bytes("in", text))
        .map(|reading| rooms_of(&reading))
        .map_err(|error| error.to_string())
}

fn read(text: impl Into<Vec<u8>>) -> Result<Vec<Rooms>, String> {
    read_with(&Reader::new(), text)
}

/// The kind of the refusal, or nothing if the text reads.
fn refusal(reader: &Reader, text: impl Into<Vec<u8>>) -> String {
    let reading = reader.read(&Input::from_bytes("in", text));
    reading.map_or_else(|error| error.message().kind().into(), |_| String::new())
}

/// Checks all the cases, so that one run shows every failure.
fn assert_all_read(texts: &[&str], expected: &[&[i32]]) {
    let expected = Ok(vec![expected.iter().map(|row| row.to_vec()).collect()]);
    let wrong: Vec<_> = texts
        .iter()
        .map(|text| (text, read(*text)))
        .filter(|(_, got)| *got != expected)
        .collect();
    assert!(
        wrong.is_empty(),
        "{}",
        wrong
            .iter()
            .map(|case| format!("{case:?}\n"))
            .collect::<String>()
    );
}

fn assert_all_refused(cases: &[(&str, &str)]) {
    let is_wrong = |part: &str, got: &Result<_, String>| {
        !got.as_ref().is_err_and(|message| message.contains(part))
    };
    let wrong: Vec<_> = cases
        .iter()
        .map(|&(text, part)| (text, part, read(text)))
        .filter(|(_, part, got)| is_wrong(part, got))
        .collect();
    assert!(
        wrong.is_empty(),
        "{}",
        wrong
            .iter()
            .map(|case| format!("{case:?}\n"))
            .collect::<String>()
    );
}
