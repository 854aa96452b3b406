use minhp::read::{Format, Input, Reader};
use minhp::{Meaning, Moves, Rules};

use super::{assert_all_read, assert_all_refused, read, read_with, refusal};

#[test]
fn tables_read_whatever_is_around_them() {
    let texts = [
        "-2,3,0\r4,-5,1\r",
        "-2,3,0\r\r\n4,-5,1\r\r\n",
        "\"-2\",\"3\",\"0\"\n\"4\",\"-5\",\"1\"",
        "-2.000;3.000;0.000\n4.000;-5.000;1.000",
        "-2,0\t3,0\t0,0\n4,0\t-5,0\t1,0",
        "-2,\t3,\t0\n4,\t-5,\t1",
        "\t-2 3 0\n\t4 -5 1",
        ",,,,\n,-2,3,0,\n\n,4,-5,1,\n",
        "Level 3\n-2 3 0\n4 -5 1",
        "Level 3, the crypt\n2024-01-05\n-2,3,0\n4,-5,1",
        "Level,3\n-2,3,0\n4,-5,1",
        "\"Crypt, \"\"old\"\"\",,\nA,B,C\n-2,3,0\n4,-5,1",
        "# seed 1 2\n-2 3 0\n# half way\n4 -5 1",
        "name,A,B,C\ntop,-2,3,0\nbottom,4,-5,1",
        "top -2 3 0\nbottom 4 -5 1",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",-2,3,0\n\"2\",4,-5,1",
        ",1,2,3\n1,-2,3,0\n2,4,-5,1",
        "   0  1  2\n0 -2  3  0\n1  4 -5  1\n\n[2 rows x 3 columns]",
        "   A  B  C\n0 -2  3  0\n1  4 -5  1",
        "| A | B | C |\n|:-:|:-:|:-:|\n| **-2** (K) | 3 | 0 |\n| 4 | -5 | 1(P) |",
        "|   | 0 | 1 | 2 |\n|---|---|---|---|\n| 0 | -2 | 3 | 0 |\n| 1 | 4 | -5 | 1 |",
        "+----+----+---+\n| -2 | 3  | 0 |\n+----+----+---+\n| 4  | -5 | 1 |\n+----+----+---+",
        "```\n-2 (K)  3  0\n4  -5  1 (P)\n```",
        "-2，3，0\n4，−5，１",
        "2 3\n-2 3 0 4 -5 1",
        "2\n3\n-2 3 0\n4 -5 1",
        "Sample input\n1\n\n2 3\n-2 3 0\n4 -5 1",
    ];
    assert_all_read(&texts, &[&[-2, 3, 0], &[4, -5, 1]]);
    assert_all_read(
        &[
            "\"-1,000\",\"1,200,000.00\"",
            "\"-1.000\";1.200.000",
            "\"-1 000\"\t1'200'000",
        ],
        &[&[-1000, 1_200_000]],
    );
    assert_all_read(&["5\n-7\n", "rooms\n5\n-7", "2 1\n5\n-7"], &[&[5], &[-7]]);
    assert_all_read(&["0 1\n2 3", "|0|1|\n|-|-|\n|2|3|"], &[&[0, 1], &[2, 3]]);
    assert_eq!(
        read(&b"Niveau \xe9t\xe9\n1,2"[..]),
        Ok(vec![vec![vec![1, 2]]])
    );
    assert_eq!(
        read("2\n1 1\n5\n1 2\n6 7"),
        Ok(vec![vec![vec![5]], vec![vec![6, 7]]])
    );
}

#[test]
fn no_row_of_the_grid_is_lost() {
    assert_all_refused(&[
        ("y/x,0,1\ntop,-2,-3\nlow,-5,-1", "--header"),
        ("-2 -3 3\n-5 -1 1\n\nNote:", "stands among or below"),
        ("2 3\n-2 -3 3\n-5 -1 1\nOutput:", "left over"),
        ("-2,-3,3\n10", "line "),
        ("-2;-3;3\n1,2,3", "line "),
        ("-2,-3\n1,2,3\n4,5,6", "line 2"),
        ("x,-3,3\n1,2,3", "\"x\""),
        ("lava,-3\n1,2,3\n4,5,6", "line"),
        ("-1o\n2\n3", "-1o"),
        ("#N/A,1,2\n3,4,5", "#N/A"),
        ("#,#,#\n3,4,5", "no meaning"),
        ("# 1 2\n3 4 5", "\"#\""),
        ("1,2\nx,y", "line 2"),
        ("X,1\nX,2", "\"X\""),
        ("top,1\nbottom,2,3", "line 2"),
        ("1,2\n3,4,\n5,6,7", "line 3"),
        ("1,2,\n3,4,5", "--blank"),
        ("1,x\n3,2.5", "line 1"),
        ("-1,000,5\n-2,000,6", "leading zero"),
        ("-1,500;2", "-1.5 or -1500"),
        ("A,B\n0,5\n1,6", "--no-labels"),
        ("2 2 1 2 3 4", "--format sized"),
        ("2 3\n1 2\n3 4\n5 6", "--format sized"),
        ("3 2\n1 2 3\n4 5 6", "rows first"),
        ("2 3\n1 2 3 4\n5 6", "line 2"),
        ("1 3\n1 2 3\n4 5 6", "left over"),
        ("3\n1 3\n1 2 3", "3 grids promised, 1 found"),
        ("99999999999 99999999999\n1 2 3", "the size says"),
        ("   0  1  ...  9\n0 -2  3  ...  0\n1  4 -5  ...  1", "line"),
        ("1\u{0}2", "binary"),
    ]);
}

#[test]
fn flags_settle_what_is_unclear() {
    let grid = |rows: &[&[i32]]| Ok(vec![rows.iter().map(|row| row.to_vec()).collect()]);
    assert_eq!(
        read_with(&Reader::new().header(true), "0,1\n5,6"),
        grid(&[&[5, 6]])
    );
    assert_eq!(
        read_with(&Reader::new().header(false), "0,1\n5,6"),
        grid(&[&[0, 1], &[5, 6]])
    );
    assert_eq!(
        read_with(&Reader::new().header(true), "Title\nX,X\n5,6"),
        grid(&[&[5, 6]])
    );
    assert_eq!(
        read_with(&Reader::new().labels(true), "id,A\n1,5\n2,6"),
        grid(&[&[5], &[6]])
    );
    assert_eq!(
        read_with(&Reader::new().labels(false), "id,A\n1,5\n2,6"),
        grid(&[&[1, 5], &[2, 6]])
    );
    assert_eq!(
        read_with(&Reader::new().format(Format::Table), "007\n010"),
        grid(&[&[7], &[10]])
    );
    assert_eq!(
        read_with(&Reader::new().rules(Rules::new().blank(9)), ",5\n,\n6,"),
        grid(&[&[9, 5], &[9, 9], &[6, 9]])
    );
}

#[test]
fn what_is_skipped_is_named_in_one_line() {
    let reading = Reader::new()
        .read(&Input::from_bytes("in", "Crypt\n,A,B\ntop,1,2\nbottom,3,4"))
        .unwrap();
    let [note] = reading.notes() else {
        panic!("{:?}", reading.notes())
    };
    assert!(
        ["Crypt", "\"A\"", "top"]
            .iter()
            .all(|part| note.to_string().contains(part)),
        "{note}"
    );
}

#[test]
fn totals_never_pass_for_rooms() {
    let with_row = ",A,B\ntop,-1,-2\nlow,-3,-4\nTotal,-4,-6";
    assert_all_refused(&[
        (with_row, "line 4, column 1: these may be totals"),
        ("A,B,合计\n-1,-2,-3", "totals"),
    ]);
    assert_eq!(
        read_with(&Reader::new().format(Format::Table), with_row).unwrap()[0].len(),
        3
    );
}

#[test]
fn commas_before_three_digits_are_decimals_only_where_something_says_so() {
    assert_all_read(&["-1,000;2,000", "-1.000\t2.000"], &[&[-1, 2]]);
    assert_all_read(&["-1,000\t0,000"], &[&[-1, 0]]);
    assert_all_refused(&[
        ("-1,000\t-2,000", "-1 or -1000"),
        ("| -1,000 | -2,500 |", "-1 or -1000"),
    ]);
}

#[test]
fn damaged_numbers_and_unknown_symbols_are_not_taken_for_headers_labels_or_comments() {
    assert_all_refused(&[
        ("#DIV/0!,-1\n#REF!,-2", "#DIV/0!"),
        ("#DIV/0!,#REF!\n-1,-2", "#REF!"),
        ("(20),3\n(50),1", "(20)"),
        ("$-2,$-3\n1,2", "$-2"),
    ]);
    let rules = Rules::new().legend("#", Meaning::Wall).legend("M", -3);
    let reader = Reader::new().rules(rules.blank(Meaning::Floor).moves(Moves::Four));
    for (text, part) in [
        ("1 2 3\n# orc -7\n1 2 3", "orc"),
        ("S,-1,M\nT,-3,-4", "--labels"),
    ] {
        assert!(
            reader
                .read(&Input::from_bytes("in", text))
                .unwrap_err()
                .to_string()
                .contains(part),
            "{text}"
        );
    }
}

#[test]
fn blocks_of_rows_may_be_several_grids() {
    let blocks = "-1,-2\n-3,-4\n\n-5,-6\n-7,-8";
    assert_eq!(refusal(&Reader::new(), blocks), "several-blocks");
    assert_eq!(refusal(&Reader::new().format(Format::Table), blocks), "");
    assert_eq!(refusal(&Reader::new(), "-1,-2\n\n-3,-4\n\n-5,-6"), "");
}
