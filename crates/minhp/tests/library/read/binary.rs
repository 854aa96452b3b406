use minhp::read::{Input, Reader};
use minhp::{Meaning, Rules, Solver};

use super::{read, read_file, rooms_of};

pub fn npy(
    descr: &str,
    fortran: bool,
    shape: &[usize],
    data: impl IntoIterator<Item = u8>,
) -> Vec<u8> {
    let shape: String = shape.iter().map(|side| format!("{side}, ")).collect();
    let order = if fortran { "True" } else { "False" };
    let header =
        format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [
        b"\x93NUMPY\x01\x00",
        &(header.len() as u16).to_le_bytes()[..],
        header.as_bytes(),
        &Vec::from_iter(data),
    ]
    .concat()
}

#[test]
fn arrays_of_every_type_and_order_read() {
    let one = |descr, data: &[u8]| {
        read(npy(descr, false, &[1, 1], data.to_vec())).map(|grids| grids[0][0][0])
    };
    assert_eq!(
        (one("|i1", &[0xfe]), one("|u1", &[0xfe])),
        (Ok(-2), Ok(254))
    );
    assert_eq!(
        (one(">i2", &[0xff, 0xfe]), one("<u2", &[0xff, 0xfe])),
        (Ok(-2), Ok(0xfeff))
    );
    assert_eq!(
        (
            one("<f2", &[0x00, 0xc0]),
            one("<f4", &(-2_f32).to_le_bytes())
        ),
        (Ok(-2), Ok(-2))
    );
    for (descr, data) in [
        ("<u4", &[0xff; 4][..]),
        ("<u8", &[0xff; 8]),
        ("<f4", &2_147_483_648_f32.to_le_bytes()),
        ("<i8", &i64::MIN.to_le_bytes()),
    ] {
        assert!(
            one(descr, data).unwrap_err().contains("outside the limit"),
            "{descr}"
        );
    }
    assert!(one("|O", &[0; 8]).unwrap_err().contains("not integers"));
    assert!(one("|b1", &[1]).unwrap_err().contains("true and false"));
    assert!(
        one("|i1", &[1, 2])
            .unwrap_err()
            .contains("longer than its shape")
    );

    let stack = Ok(vec![vec![vec![1, 2]], vec![vec![3, 4]]]);
    assert_eq!(read(npy("|i1", false, &[2, 1, 2], [1, 2, 3, 4])), stack);
    assert_eq!(read(npy("|i1", true, &[2, 1, 2], [1, 3, 2, 4])), stack);
    assert!(
        read(npy("|i1", false, &[2], [1, 2]))
            .unwrap_err()
            .contains("1-D")
    );
    assert!(
        read(npy("|i1", false, &[1 << 40, 0, 1], []))
            .unwrap_err()
            .contains("no rooms")
    );
}

#[test]
fn a_legend_can_name_what_an_array_holds() {
    let bytes = npy(
        "<f8",
        false,
        &[2, 2],
        [0.0, f64::NAN, -3.0, 0.0]
            .into_iter()
            .flat_map(f64::to_le_bytes),
    );
    let reading = Reader::new()
        .rules(
            Rules::new()
                .legend("nan", Meaning::Wall)
                .moves(minhp::Moves::Four),
        )
        .read(&Input::from_bytes("in", bytes))
        .unwrap();
    assert_eq!(
        Solver::new()
            .solve(&reading.levels()[0])
            .unwrap()
            .min_health(),
        Some(4)
    );
}

#[test]
fn a_workbook_gives_its_one_grid() {
    let read = |reader: Reader, name| {
        read_file(&reader, &format!("workbooks/{name}.xlsx"))
            .map(|reading| rooms_of(&reading))
            .map_err(|error| error.to_string())
    };
    let classic = Ok(vec![vec![
        vec![-2, -3, 3],
        vec![-5, -10, 1],
        vec![10, 30, -5],
    ]]);
    assert_eq!(read(Reader::new(), "notes-first"), classic);
    assert_eq!(read(Reader::new().sheet("One"), "two-grids"), classic);
    assert_eq!(
        read(Reader::new().rules(Rules::new().blank(-10)), "blank"),
        classic
    );
    let refusals = [
        (
            Reader::new(),
            "two-grids",
            "\"One\", \"Two\"; pick one with --sheet",
        ),
        (Reader::new().sheet("Three"), "two-grids", "no such sheet"),
        (Reader::new(), "blank", "cell B2"),
        (
            Reader::new(),
            "unsaved-formula",
            "cell C1: this formula has no saved value",
        ),
        (Reader::new(), "far-cell", "this cell is empty"),
        (
            Reader::new().rules(Rules::new().blank(Meaning::Floor)),
            "far-cell",
            "over the limit",
        ),
    ];
    for (reader, name, part) in refusals {
        let result = read(reader, name);
        assert!(
            result.as_ref().is_err_and(|message| message.contains(part)),
            "{name}: {result:?}"
        );
    }
}

#[test]
fn a_number_among_notes_is_no_rival_to_the_grid() {
    let reading = read_file(&Reader::new(), "workbooks/version-sheet.xlsx").unwrap();
    assert_eq!(rooms_of(&reading), [[[-2, 3], [4, -5]]]);
}
