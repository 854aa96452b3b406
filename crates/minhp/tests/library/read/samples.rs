use minhp::read::Reader;

use super::{data, read_file, rooms_of};

#[test]
fn every_sample_reads_with_no_flag() {
    let grid = [
        [-20, -310, 45, -1000, -7],
        [-150, -99, -640, 12, -380],
        [30, -1200, -5, -260, 0],
        [-475, 80, -730, -18, -55],
    ];
    let names: Vec<_> = data("read")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    assert!(names.len() > 40);
    for name in names {
        assert_eq!(
            rooms_of(&read_file(&Reader::new(), &format!("read/{name}")).unwrap()),
            [grid],
            "{name}"
        );
    }
}

#[test]
fn every_damaged_or_unclear_sample_is_refused_with_its_cause() {
    let cases: [(&str, &[&str]); 22] = [
        ("empty.txt", &["is empty"]),
        ("no-rooms.json", &["no rooms"]),
        ("ragged.json", &["line 2", "2 values", "has 3"]),
        ("ragged.csv", &["line 3", "4 values", "has 3"]),
        ("cut-short.json", &["ends inside the grid"]),
        ("blank-cell.csv", &["line 2, column 4", "--blank"]),
        ("fraction.csv", &["line 2", "-10.5"]),
        ("typo-in-first-row.csv", &["line 1, column 7", "l0"]),
        ("too-large.txt", &["-99999999999999999999", "2147483647"]),
        ("numpy-abridged.txt", &["leaves values out"]),
        ("size-or-row.txt", &["--format sized", "--format table"]),
        ("header-or-row.csv", &["--header", "--no-header"]),
        ("id-column.csv", &["--labels", "--no-labels"]),
        ("digits-or-map.txt", &["--format map", "--format table"]),
        ("symbols-first.csv", &["--header", "--legend 'X="]),
        ("dotted-thousands.csv", &["-1.000 may be -1 or -1000"]),
        ("split-thousands.txt", &["000 has a leading zero"]),
        ("repeat-syntax.txt", &["semicolon"]),
        ("sized-row-missing.txt", &["3 rows promised, 2 found"]),
        ("cut-short.npy", &["shorter than its shape"]),
        ("huge-shape.npy", &["shorter than its shape"]),
        ("nan.npy", &["row 0, column 1", "NaN"]),
    ];
    assert_eq!(data("refuse").read_dir().unwrap().count(), cases.len());
    for (name, parts) in cases {
        let message = read_file(&Reader::new(), &format!("refuse/{name}"))
            .unwrap_err()
            .to_string();
        assert!(
            message.contains(name) && parts.iter().all(|part| message.contains(part)),
            "{message}"
        );
    }
}
