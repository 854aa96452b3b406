//! Tables as other programs write them, and what must not be lost from one.

use minhp::Rules;
use minhp::read::{Format, Input, Reader};

use super::{assert_all_read, assert_all_refused, read, read_with, refusal};

const GRID: &[&[i32]] = &[&[-2, 3, 0], &[4, -5, 1]];

fn unclear(text: &str) -> String {
    refusal(&Reader::new(), text)
}

fn assert_all_clean(texts: &[&str]) {
    assert_all_read(texts, GRID);
}

#[test]
fn data_frames_read_as_r_and_pandas_write_them() {
    assert_all_clean(&[
        "\"V1\" \"V2\" \"V3\"\n\"1\" -2 3 0\n\"2\" 4 -5 1",
        "\"V1\"\t\"V2\"\t\"V3\"\n\"7\"\t-2\t3\t0\n\"3\"\t4\t-5\t1",
        "V1 V2 V3\n1 -2 3 0\n2 4 -5 1",
        "\"\" \"a\" \"b\" \"c\"\n\"1\" -2 3 0\n\"2\" 4 -5 1",
        "a,b,c\n0,-2,3,0\n1,4,-5,1",
        "0,1,2\n0,-2,3,0\n1,4,-5,1",
        "0,1,2\nhall,-2,3,0\ncrypt,4,-5,1",
        "y,0,1,2\n0,-2,3,0\n1,4,-5,1",
        "a,b,c\n0.0,-2.0,3.0,0.0\n1.0,4.0,-5.0,1.0",
        "Crypt\nrow\\col;1;2;3\n1;-2;3;0\n2;4;-5;1",
        "   a  b  c\ny         \n0 -2  3  0\n1  4 -5  1",
        "      0  1  2\n   0 -2  3  0\n   1  4 -5  1",
        "> m\n     [,1] [,2] [,3]\n[1,]   -2    3    0\n[2,]    4   -5    1",
        "# A tibble: 2 × 3\n      a     b     c\n  <dbl> <dbl> <dbl>\n1    -2     3     0\n2     4    -5     1",
        "      a  b c\n[1,] -2  3 0\n[2,]  4 -5 1",
        "      [,1] [,2] [,3]\nhall    -2    3    0\ncrypt    4   -5    1",
    ]);
    assert_all_read(
        &[
            "     [,1]\n[1,]   -2\n[2,]    4",
            "\"x\"\n\"1\" -2\n\"2\" 4",
        ],
        &[&[-2], &[4]],
    );
}

#[test]
fn a_short_line_stays_a_title_unless_the_first_column_is_an_index() {
    assert_all_clean(&[
        "Old crypt\n-2 3 0\n4 -5 1",
        "\"Old\",\"crypt\"\n\"-2\",\"3\",\"0\"\n\"4\",\"-5\",\"1\"",
    ]);
    assert_all_read(
        &["Level 3\n1 7 7\n2 7 7", "Old,crypt,\n1,7,7\n2,7,7"],
        &[&[1, 7, 7], &[2, 7, 7]],
    );
}

#[test]
fn labels_may_be_dates_or_words_with_a_number() {
    let pairs = [
        ["2024-01-05", "2024-01-06"],
        ["2024-01-05 10:00:00", "2024-01-05 11:00:00"],
        ["1/5/2024", "1/6/2024"],
        ["05.01.2024", "06.01.2024"],
        ["5-Jan-24", "6-Jan-24"],
        ["5 Jan 2024", "6 Jan 2024"],
        ["2024. 1. 5.", "2024. 1. 6."],
        ["\"January 5, 2024\"", "\"January 6, 2024\""],
        ["Row 1", "Row 2"],
        ["Floor -1", "Floor -2"],
        ["hall; first", "vault; last"],
        ["hall", "in|out"],
        ["\"hall\nof \"\"kings\"\"\"", "\"vault, last\""],
    ];
    for [upper, lower] in pairs {
        let rows = format!("{upper},-2,3,0\n{lower},4,-5,1");
        assert_all_clean(&[&rows, &format!("name,a,b,c\n{rows}")]);
    }
}

#[test]
fn quotes_hold_line_breaks_but_a_stray_one_swallows_nothing() {
    assert_all_clean(&[
        "\"Room\r\n1\",\"Room\r\n2\",\"Room\r\n3\"\r\n-2,3,0\r\n4,-5,1",
        "\"Crypt\n-2,3,0\n\"4\",-5,1",
        "The 5\" door\n-2,3,0\n4,-5,1\n# so 5\"",
        "# a \"word\n-2,3,0\n4,-5,1\n# and its end\"",
    ]);
}

#[test]
fn spaces_set_off_thousands_where_they_do_not_part_cells() {
    assert_all_read(
        &[
            "-1 000;1 200 000",
            "-1\u{202f}000,00;1\u{a0}200\u{a0}000,00",
            "-1 000,1 200 000",
            "-1 000\t1 200 000",
            "| -1 000 | 1 200 000 |",
        ],
        &[&[-1000, 1_200_000]],
    );
    assert_all_refused(&[
        ("-5 100;\n-3 200;", "one number or several"),
        ("-1 00;2", "not a number"),
    ]);
}

#[test]
fn a_markdown_table_reads_amid_prose_and_in_a_quote() {
    assert_all_clean(&[
        "Our cellar, with harm, as a table.\n\n-2 | 3 | 0\n---|---|---\n4 | -5 | 1\n\nHints:\n\n* Work backward.",
        "# Crypt\n-9 <= room <= 9\n| a | b | c |\n|-|-|-|\n| -2 | 3 | 0 |\n| 4 | -5 | 1 |\nOutput:\n```\n3\n```",
        "Go right | down.\n\n|-2|3|0|\n|-|-|-|\n|4|-5|1|\n\nwhere |room| <= 1000",
        "She wrote:\n\n> Try this.\n>\n> | a | b | c |\n> |--:|--:|--:|\n> | -2 | 3 | 0 |\n> | 4 | -5 | 1 |\n\nThanks!",
    ]);
    assert_all_refused(&[
        ("|1|2|\n|-|-|\n|3|4|\n\nAnd this:\n\n|5|6|\n|-|-|", "line 5"),
        ("|1|2|\n|-|-|\n|3|4|\n\nAlso\n5 6", "line 6"),
        ("1|2\n-|-\n3|4\n5", "line "),
    ]);
}

#[test]
fn nothing_that_could_be_a_room_is_dropped() {
    assert_all_refused(&[
        ("-2,-3,3\n#ERROR!,-10,1\n10,30,-5", "#ERROR!"),
        ("-2 -3 3\n#BEZUG! -10 1\n10 30 -5", "#BEZUG!"),
        ("-2,-3,3\n#N/A,1\n10,30,-5", "line 2"),
        ("-2;-3;3\n#NV;-10;1\n10;30;-5", "line 2"),
        ("-2\n#NV\n10", "line 2"),
        ("-2,-3\n#值!,#值!\n10,30", "line 2"),
        ("#ЗНАЧ!;#ДЕЛ/0!\n10;30", "line 1"),
        ("6-,2-,3-\n4,1,0\n2,5,1", "6-"),
        ("₹6,₹2\n4,1", "₹6"),
        ("hp: -6,mp: -2\n4,1", "hp: -6"),
        ("# -9\t-2\n# -4\t6", "is not a number"),
        ("# 9\t-2\n# 4\t6", "is not a number"),
        ("Row 1: -6,-1\nRow 2: -2,-8", "is not a number"),
        ("name,0,1\nRow 1: 6,-1,0\nRow 2: 2,-8,0", "is not a number"),
        ("top: 6,-1\nlow: 2,-8", "is not a number"),
    ]);
    assert_all_clean(&[
        "# seed 4\n-2 3 0\n4 -5 1",
        "# a,b,c\n-2,3,0\n# level 3, seed 4\n4,-5,1",
        "#ID,HP,MP\n-2,3,0\n4,-5,1",
    ]);
    assert_all_read(&["#TODO\n-2\n4"], &[&[-2], &[4]]);
    let reader = Reader::new().rules(Rules::new().legend("#ERROR!", 4));
    let reading = reader.read(&Input::from_bytes("in", "-2,3\n#ERROR!,-5"));
    assert_eq!(reading.unwrap().levels()[0].rows(), 2);
}

#[test]
fn forms_that_stay_out_are_refused() {
    assert_all_refused(&[
        (
            "<table>\n<tr><td>-2</td><td>3</td></tr>\n</table>",
            "paste the grid alone",
        ),
        (
            "\\begin{tabular}{cc}\n-2 & 3 \\\\\n4 & -5\n\\end{tabular}",
            "paste the grid alone",
        ),
        (
            "# A tibble: 9 × 2\n  a b\n1 5 5\n2 6 6\n# ℹ 7 more rows",
            "line 5",
        ),
        (
            "| Input | Output |\n|---|---|\n| [-2,3] [1,2] | 3 |",
            "paste the grid alone",
        ),
        ("-2 & 3 \\\\\n4 & -5", "line "),
        ("grid,answer\n-2 3; 4 -5,3\n1 2; 3 4,1", "line 2"),
        (
            "     [,1] [,2]\n[1,]   -2    3\n     [,3]\n[1,]    0",
            "line ",
        ),
        ("   0  1  \\\n0 -2  3\n1  4 -5\n\n   2\n0  0\n1  1", "line "),
        (
            "  V1 V2\n1 -2  3\n2  4 -5\n  V3 V4\n1  0  0\n2  1  1",
            "line ",
        ),
    ]);
}

#[test]
fn a_row_or_column_that_counts_up_is_refused_until_settled() {
    let row = "1,2,3\n-9,-2,-1";
    let column = "0 -9\n1 -2\n2 -1";
    assert_eq!(unclear(row), "header-or-rooms");
    assert_eq!(unclear("a,b,c\n1,2,3\n-9,-2,-1"), "header-or-rooms");
    assert_eq!(unclear(column), "labels-or-rooms");
    assert_eq!(
        unclear(",Unnamed: 0,a\n0,0,-2\n1,1,-5\n2,2,9"),
        "labels-or-rooms"
    );
    for given in [true, false] {
        assert_eq!(refusal(&Reader::new().header(given), row), "");
        assert_eq!(refusal(&Reader::new().labels(given), column), "");
    }
    for clean in [
        "1,2,3\n4,5,6",
        "2,5\n3,6\n4,7",
        "1,2,3",
        "1\n2\n3",
        "1,2,9\n9,9,9\n8,8,9",
    ] {
        assert_eq!(unclear(clean), "", "{clean}");
    }
    let with_symbol = Reader::new().rules(Rules::new().legend("M", -5));
    assert_eq!(refusal(&with_symbol, "M,1,2\n-9,-2,-1"), "");
}

#[test]
fn years_that_count_up_are_refused() {
    assert_eq!(
        unclear("year,a\n2021,-2\n2022,-5\n2023,9"),
        "labels-or-rooms"
    );
    assert_eq!(
        unclear("name,2021,2022,2023\nhall,-2,3,0"),
        "header-or-rooms"
    );
}

#[test]
fn a_title_that_is_aligned_like_a_header_is_refused_until_settled() {
    let selected_rows = "   a  b c\n7 -2  3 0\n4  4 -5 1";
    assert_eq!(unclear(selected_rows), "labels-or-rooms");
    for given in [true, false] {
        assert_eq!(refusal(&Reader::new().labels(given), selected_rows), "");
    }
    let unlabelled = read_with(&Reader::new().labels(true), selected_rows);
    assert_eq!(unlabelled.unwrap(), [GRID]);
    assert_all_clean(&[" Old crypt\n-2  3  0\n 4 -5  1"]);
}

#[test]
fn a_first_row_that_could_be_a_size_is_refused_until_settled() {
    let two_grids = "2 2\n-3 5\n-7 -9\n1 2\n-5 -1";
    assert_eq!(unclear(two_grids), "size-or-rooms");
    assert_eq!(unclear("2,3\n-3,5\n-7,-9\n4,4"), "size-or-rooms");
    assert_eq!(unclear("2,2\n-3,5\n-7,-9"), "size-or-rooms");
    assert_eq!(refusal(&Reader::new().format(Format::Table), two_grids), "");
    for clean in ["5 7\n-3 5", "-3 2\n-3 5", "5,2\n-3,5", "a b\n5 2\n-3 5"] {
        assert_eq!(unclear(clean), "", "{clean}");
    }
}

#[test]
fn a_large_file_is_judged_as_a_small_one_is() {
    const ROWS: usize = 20_000;
    let numbered: String = (0..ROWS).map(|row| format!("{row},-7,-7\n")).collect();
    assert_eq!(unclear(&numbered), "labels-or-rooms");
    assert_eq!(unclear(&(numbered + "5,-7,-7\n")), "");

    let sized = format!("{ROWS}\t2\n{}", "-7\t-7\n".repeat(ROWS));
    let cases = format!("1 {ROWS} 3\n{}", "-7 -7 -7\n".repeat(ROWS));
    for text in [&sized, &cases] {
        assert!(read(&text[..]).unwrap_err().contains("a size or rooms"));
        let as_table = read_with(&Reader::new().format(Format::Table), &text[..]);
        assert_eq!(as_table.unwrap()[0].len(), ROWS + 1);
    }
    assert_eq!(unclear(&(sized + "-7\t-7\n")), "size-or-rooms");
}

#[test]
fn a_map_with_its_key_is_no_table() {
    let rules = Rules::new().legend("M", -10);
    for text in ["S..E\n.MM.\n\nM: -10", "SMMME\nM -10"] {
        assert_eq!(unclear(text), "map-or-table", "{text}");
        assert_eq!(
            refusal(&Reader::new().rules(rules.clone()), text),
            "map-or-table"
        );
    }
    let with_others = Reader::new().rules(rules.others(0));
    assert_eq!(refusal(&with_others, "1 SME\n2 ###"), "map-or-table");
    assert_eq!(unclear("SAMPLE\n-1,-2"), "");
}

#[test]
fn other_signs_of_a_numbering_are_heeded() {
    assert_eq!(
        unclear("Floor,1,2\nGround,-5,-5\nCellar,-5,-5"),
        "header-or-rooms"
    );
    assert_eq!(unclear("row,a,b\n30,-5,-5\n20,-5,-5"), "labels-or-rooms");
    assert_eq!(unclear("1. -5 -5\n2. -5 -5"), "labels-or-rooms");
    assert_eq!(unclear("负2,负3\n-5,-10"), "unknown-symbol");
}
