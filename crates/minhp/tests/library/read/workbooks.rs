//! A workbook is what its reader sees. The workbooks here are put together from their XML.

use std::io::{Cursor, Write};

use minhp::read::{Format, Input, ReadError, Reader, Reading};
use minhp::{Meaning, Rules};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::{Rooms, data, rooms_of};

const GRID: &[&str] = &["-2 3", "4 -5"];
const CALCULATE: &str = r#"<calcPr fullCalcOnLoad="1"/>"#;
/// Style 1 is a date.
const STYLES: &str = r#"<styleSheet><cellXfs><xf/><xf numFmtId="14"/></cellXfs></styleSheet>"#;

/// Cells are parted by spaces: `_` is empty, `=5` a formula's saved value, `@5` a date, `'5` text.
fn rows(rows: &[&str]) -> String {
    let cell = |cell: &str| match cell.split_at(1) {
        ("_", _) => "<c/>".to_owned(),
        ("=", value) => format!("<c><f>A1</f><v>{value}</v></c>"),
        ("@", days) => format!(r#"<c s="1"><v>{days}</v></c>"#),
        ("'", text) => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
        _ => format!("<c><v>{cell}</v></c>"),
    };
    let row = |row: &&str| {
        format!(
            "<row>{}</row>",
            row.split(' ').map(cell).collect::<String>()
        )
    };
    format!(
        "<sheetData>{}</sheetData>",
        rows.iter().map(row).collect::<String>()
    )
}

fn merged(cells: &[&str], area: &str) -> String {
    rows(cells) + &format!(r#"<mergeCells><mergeCell ref="{area}"/></mergeCells>"#)
}

/// Each sheet is its state and its XML. They are named `0`, `1` and so on.
fn workbook(sheets: &[(&str, &str)], settings: &str, styles: &str) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |path: &str, xml: &str| {
        zip.start_file(path, SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    };
    let link = |id, kind, path: &str| {
        format!(r#"<Relationship Id="r{id}" Type="x/relationships/{kind}" Target="{path}"/>"#)
    };
    let mut tabs = String::new();
    let mut links = String::new();
    for (id, (state, xml)) in sheets.iter().enumerate() {
        add(
            &format!("xl/Sheet{id}.xml"),
            &format!("<worksheet>{xml}</worksheet>"),
        );
        tabs.push_str(&format!(
            r#"<sheet name="{id}" state="{state}" r:id="r{id}"/>"#
        ));
        links.push_str(&link(id, "worksheet", &format!("sheet{id}.xml")));
    }
    let main = link(0, "officeDocument", "xl/workbook.xml");
    add(
        "_rels/.rels",
        &format!("<Relationships>{main}</Relationships>"),
    );
    add(
        "xl/_rels/workbook.xml.rels",
        &format!("<Relationships>{links}</Relationships>"),
    );
    add(
        "xl/workbook.xml",
        &format!("<workbook><sheets>{tabs}</sheets>{settings}</workbook>"),
    );
    add("xl/styles.xml", styles);
    zip.finish().unwrap().into_inner()
}

fn one_sheet(xml: &str, settings: &str) -> Vec<u8> {
    workbook(&[("visible", xml)], settings, STYLES)
}

fn open(reader: &Reader, bytes: &[u8]) -> Result<Reading, ReadError> {
    reader.read(&Input::from_bytes("in", bytes))
}

#[track_caller]
fn assert_grid(reader: &Reader, bytes: &[u8]) {
    let reading = open(reader, bytes).unwrap();
    let expected: Rooms = vec![vec![-2, 3], vec![4, -5]];
    assert_eq!(rooms_of(&reading), [expected]);
}

#[track_caller]
fn assert_refused(reader: &Reader, bytes: &[u8], part: &str) {
    let message = open(reader, bytes).unwrap_err().to_string();
    assert!(message.contains(part), "{message}");
}

#[test]
fn a_hidden_sheet_is_passed_over_unless_named() {
    let grid = &rows(GRID);
    let other = &rows(&["7 8", "9 9"]);
    for state in ["hidden", "veryHidden"] {
        let book = |hidden, shown| workbook(&[(state, hidden), ("visible", shown)], "", STYLES);
        assert_grid(&Reader::new(), &book(other, grid));
        assert_grid(&Reader::new().sheet("0"), &book(grid, other));
        assert_refused(
            &Reader::new(),
            &book(grid, "<sheetData/>"),
            "--sheet NAME one of \"0\"",
        );
    }
}

#[test]
fn merged_cells_are_refused_over_the_grid_alone() {
    let cases = [
        (merged(&["-2 3", "_ _", "4 -5"], "B1:B2"), "B1"),
        (merged(&["-2 _", "4 -5"], "A1:B1"), "A1"),
        (merged(&["_", "_ -2 3", "_ 4 -5"], "C3:D3"), "C3"),
    ];
    for (xml, cell) in cases {
        for reader in [
            Reader::new(),
            Reader::new().rules(Rules::new().blank(Meaning::Floor)),
        ] {
            let part = format!("cell {cell}: this room is in a merged cell");
            assert_refused(&reader, &one_sheet(&xml, ""), &part);
        }
    }
    for xml in [
        merged(&["'Crypt", "-2 3", "4 -5"], "A1:F1"),
        merged(&["_ _ -2 3", "_ _ 4 -5"], "A1:B2"),
        merged(GRID, "A1:A1"),
    ] {
        assert_grid(&Reader::new(), &one_sheet(&xml, ""));
    }
}

#[test]
fn a_formula_counts_only_if_it_was_calculated() {
    let reader = &Reader::new();
    let zero = &rows(&["-2 =0", "4 -5"]);
    assert_refused(
        reader,
        &one_sheet(zero, CALCULATE),
        "B1: this formula was never calculated",
    );
    assert_eq!(
        rooms_of(&open(reader, &one_sheet(zero, "")).unwrap())[0][0],
        [-2, 0]
    );
    assert_refused(
        reader,
        &one_sheet(&rows(&["-2 =", "4 -5"]), ""),
        "B1: this formula has no saved",
    );
    assert_grid(reader, &one_sheet(&rows(&["-2 =3", "4 -5"]), CALCULATE));
    let labelled = rows(&["=0 -2 3", "=0 4 -5"]);
    assert_grid(
        &Reader::new().labels(true),
        &one_sheet(&labelled, CALCULATE),
    );
}

#[test]
fn a_value_counts_to_fifteen_digits() {
    let noisy = rows(&[
        "-1.9999999999999998 3.0000000000000004",
        "4 =-5.000000000000001",
    ]);
    assert_grid(&Reader::new(), &one_sheet(&noisy, ""));
    assert_grid(
        &Reader::new(),
        &one_sheet(&noisy.replace("<c><f>", r#"<c t="str"><f>"#), ""),
    );
    for cell in ["3.00000000000001", "'3.0000000000000004", "5e-300"] {
        let book = one_sheet(&rows(&[&format!("-2 {cell}")]), "");
        assert_refused(&Reader::new(), &book, "not a whole number");
    }
}

#[test]
fn dates_are_labels_but_no_rooms() {
    for cells in [
        &["@43831 -2 3", "@43832 4 -5"][..],
        &["@43831.25 -2 3", "@43831.5 4 -5"],
        &["@0.25 -2 3", "@0.5 4 -5"],
        &["@43831 @43832", "-2 3", "4 -5"],
        &["'Day 'a 'b", "@43831 -2 3", "@43832 4 -5"],
    ] {
        assert_grid(&Reader::new(), &one_sheet(&rows(cells), ""));
    }
    let titled = one_sheet(&rows(&["@43831 3", "1 2 -3", "4 5 6"]), "");
    assert_eq!(open(&Reader::new(), &titled).unwrap().levels()[0].rows(), 2);
    let among_rooms = one_sheet(&rows(&["-2 @43831", "4 -5"]), "");
    assert_refused(
        &Reader::new(),
        &among_rooms,
        "\"date 2020-01-01\" is not a number",
    );
    assert!(
        open(
            &Reader::new().rules(Rules::new().legend("a date", 3)),
            &among_rooms
        )
        .is_ok()
    );
}

#[test]
fn hidden_rooms_are_refused_until_the_format_is_given() {
    let hide_first_row = |cells| rows(cells).replacen("<row>", r#"<row hidden="1">"#, 1);
    let hide_column = |col, cells| {
        format!(
            r#"<cols><col min="{col}" max="{col}" hidden="true"/></cols>{}"#,
            rows(cells)
        )
    };
    for (xml, cell) in [(hide_first_row(GRID), "A1"), (hide_column(2, GRID), "B1")] {
        let book = one_sheet(&xml, "");
        let part = format!("cell {cell}: this cell is in a hidden");
        assert_refused(&Reader::new(), &book, &part);
        assert_grid(&Reader::new().format(Format::Xlsx), &book);
    }
    for xml in [
        hide_first_row(&["'a 'b", "-2 3", "4 -5"]),
        hide_column(1, &["'x -2 3", "'y 4 -5"]),
        hide_column(3, GRID),
    ] {
        assert_grid(&Reader::new(), &one_sheet(&xml, ""));
    }
}

#[test]
fn styles_that_would_fill_the_memory_are_refused() {
    let name = "x".repeat(100_000);
    let copies = r#"<xf fontId="0"/>"#.repeat(30_000);
    let styles = format!(
        r#"<styleSheet><fonts><font><name val="{name}"/></font></fonts><cellXfs>{copies}</cellXfs></styleSheet>"#
    );
    let book = workbook(&[("visible", &rows(GRID))], "", &styles);
    assert_refused(&Reader::new(), &book, "512 MiB");
}

#[test]
fn damaged_xml_causes_no_panic() {
    let sound = r#"<cols><col min="1" max="2" width="0"/></cols>"#.to_owned()
        + &merged(&["'Crypt", "@43831 =0 3.5", "@0.5 4 ="], "A1:C1").replacen(
            "<row>",
            r#"<row r="1" ht="0">"#,
            1,
        );
    let pieces = [
        "",
        "0",
        "99999999999999999999",
        "1048576",
        "ZZZZZZZZZZZZZZZ",
        "e308",
        "-",
        "é",
        "<",
        "\"",
        ":",
        "<row>",
    ];
    let mut rng = fastrand::Rng::with_seed(11);
    let mut refused = 0;
    for _ in 0..500 {
        let at = rng.usize(..sound.len() - 2);
        let xml = [
            &sound[..at],
            rng.choice(pieces).unwrap(),
            &sound[at + rng.usize(..3)..],
        ]
        .concat();
        refused += usize::from(open(&Reader::new(), &one_sheet(&xml, CALCULATE)).is_err());
    }
    assert!(refused > 400, "{refused}");
}

/// These were written by xlwt and odfpy, and each has a title above the classic grid.
#[test]
fn the_other_kinds_of_workbook_go_by_the_same_rules() {
    for kind in ["xls", "ods"] {
        let book = |name| std::fs::read(data(&format!("workbooks/{name}.{kind}"))).unwrap();
        let classic = [[[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]];
        let reading = open(&Reader::new(), &book("titled")).unwrap();
        assert_eq!(rooms_of(&reading), classic);
        assert_refused(
            &Reader::new(),
            &book("merged"),
            "A3: this room is in a merged",
        );
        assert_refused(
            &Reader::new(),
            &book("hidden-row"),
            "A3: this cell is in a hidden",
        );
        assert_refused(&Reader::new(), &book("titled")[..900], "not a sound");
    }
}
