//! The command under a limit on its memory, which only Linux enforces.

use std::fs::File;
use std::io::Write;

use crate::{Folder, Run};

const LIMIT_KB: usize = 48_000;
const NO_MEMORY: &str = "not enough memory";

fn limited(folder: &Folder, line: &str) -> Run {
    folder.shell(&format!("ulimit -v {LIMIT_KB}; minhp {line}"))
}

/// An array of zeros, which takes no room on the disk.
fn write_zeros(folder: &Folder, name: &str, item_bytes: u64, shape: &[u64]) {
    let sides: String = shape.iter().map(|side| format!("{side},")).collect();
    let header =
        format!("{{'descr': '<i{item_bytes}', 'fortran_order': False, 'shape': ({sides})}}");
    let mut file = File::create(folder.path(name)).unwrap();
    file.write_all(b"\x93NUMPY\x01\x00\x76\x00").unwrap();
    writeln!(file, "{header:117}").unwrap();
    file.set_len(128 + item_bytes * shape.iter().product::<u64>())
        .unwrap();
}

#[test]
fn an_array_that_does_not_fit_is_refused() {
    let folder = Folder::with(&[]);
    write_zeros(&folder, "huge.npy", 1, &[24_000, 24_000]);
    write_zeros(&folder, "wide.npy", 4, &[1, 30_000_000]);
    write_zeros(&folder, "narrow.npy", 1, &[3500, 3500]);
    for line in [
        "solve huge.npy --route",
        "show huge.npy",
        "solve wide.npy",
        "solve narrow.npy --table",
        "solve narrow.npy --moves 4",
        "solve narrow.npy --legend 0=wall",
    ] {
        limited(&folder, line).is_refused(NO_MEMORY);
    }
    limited(&folder, "solve huge.npy --moves 4").is_refused("too large");
    // As 32-bit values, these rooms would not fit.
    assert_eq!(
        limited(&folder, "solve narrow.npy --route --threads 1").code,
        0
    );
}

#[test]
fn a_text_that_does_not_fit_is_refused() {
    let row = "0,".repeat(3999) + "0\n";
    let tiles = "1,".repeat(5_000_000);
    let tiled = format!(r#"{{"tilewidth":8,"layers":[{{"type":"tilelayer","data":[{tiles}1]}}]}}"#);
    let folder = Folder::with(&[
        ("plain.csv", &row.repeat(2200)),
        ("literal.txt", &format!("[[{}0]]", "0,".repeat(5_000_000))),
        ("tall.csv", &"0,0\n".repeat(2_000_000)),
        ("map.txt", &(".".repeat(4000) + "\n").repeat(1500)),
        ("tiled.json", &tiled),
        ("titled.csv", &format!("地牢\n{}", row.repeat(2500))),
        ("long.txt", &row.repeat(7000)),
    ]);
    for line in [
        "plain.csv --route",
        "literal.txt --legend 9=wall",
        "tall.csv --legend 9=wall",
        "map.txt",
        "tiled.json",
        "titled.csv --legend 9=wall",
        "long.txt --format map",
    ] {
        limited(&folder, &format!("solve {line} --threads 1")).is_refused(NO_MEMORY);
    }
}

#[test]
fn a_small_file_of_a_huge_tiled_map_is_refused() {
    let chunk = |at: u32| format!(r#"{{"x":{at},"y":{at},"width":1,"height":1,"data":[1]}}"#);
    let map = format!(
        r#"{{"orientation":"orthogonal","infinite":true,"tilewidth":8,"tileheight":8,
            "tilesets":[{{"firstgid":1,"name":"floor"}}],
            "layers":[{{"type":"tilelayer","chunks":[{},{}]}}]}}"#,
        chunk(0),
        chunk(8191)
    );
    let folder = Folder::with(&[("map.json", &map)]);
    limited(&folder, "solve map.json --route").is_refused(NO_MEMORY);
}

#[test]
fn advice_and_rules_that_do_not_fit_are_refused() {
    let numbers = Vec::from_iter((1..=60_000).map(|number| format!("-{number}")));
    let lava = format!("S{}E", "~".repeat(200_000));
    let symbols = String::from_iter(('\u{20000}'..).take(40_000));
    let folder = Folder::with(&[
        ("numbers", &format!("[[{}]]", numbers.join(","))),
        ("lava", &lava),
        ("symbols", &format!("S{symbols}E")),
    ]);
    for line in [
        "advise numbers --budget 0 --threads 1",
        "advise lava --legend ~=-1:repeat --threads 1",
        "rules symbols",
    ] {
        limited(&folder, line).is_refused(NO_MEMORY);
    }
}

#[test]
fn tiny_grids_take_little_memory() {
    const GRIDS: usize = 250_000;
    let folder = Folder::with(&[
        ("literals.txt", &"[[0,0],[0,0]]\n".repeat(GRIDS)),
        (
            "cases.txt",
            &format!("{GRIDS}\n{}", "2 2\n0 0\n0 0\n".repeat(GRIDS)),
        ),
    ]);
    write_zeros(&folder, "stack.npy", 4, &[GRIDS as u64, 2, 2]);
    for name in ["literals.txt", "cases.txt", "stack.npy"] {
        let run = limited(&folder, &format!("solve {name} --threads 1"));
        assert!(run.out == "1\n".repeat(GRIDS), "{name}: {}", run.err);
    }
}
