use fastrand::Rng;
use minhp::Solver;
use minhp::read::{Format, Input, Reader};

use super::binary::npy;
use super::{Rooms, read, read_with};
use crate::classic::random_rooms;

fn joined(rooms: &Rooms, cell: impl Fn(i32) -> String, gap: &str, between: &str) -> String {
    rooms
        .iter()
        .map(|row| row.iter().copied().map(&cell).collect::<Vec<_>>().join(gap))
        .collect::<Vec<_>>()
        .join(between)
}

fn forms(rooms: &Rooms) -> Vec<(Format, Vec<u8>)> {
    let plain = |gap, between| joined(rooms, |value| value.to_string(), gap, between);
    let sized = format!("{} {}\n{}\n", rooms.len(), rooms[0].len(), plain(" ", "\n"));
    let texts = [
        (Format::Table, plain(",", "\n")),
        (Format::Sized, sized.clone()),
        (Format::Literal, format!("{rooms:?}")),
        (Format::Literal, format!("{rooms:#?}")),
        (
            Format::Literal,
            format!("int d[M][N] = {{{{{}}}}};", plain(", ", "},\r\n{")),
        ),
        (
            Format::Literal,
            format!(
                "[[{}]]",
                joined(rooms, |value| format!("{value:6}."), " ", "]\n [")
            ),
        ),
        (Format::Literal, format!("D = [{};];", plain(" ", "; "))),
        (Format::Table, format!("| {} |", plain(" | ", " |\n| "))),
        (
            Format::Table,
            joined(
                rooms,
                |value| format!("{:e}", f64::from(value)),
                "\t",
                "\r\n",
            ),
        ),
        (
            Format::Table,
            format!(
                "sep=;\n{}",
                joined(rooms, |value| format!("{value},00"), ";", "\n")
            ),
        ),
        (
            Format::Table,
            joined(
                rooms,
                |value| format!("\"{value}\"").replace('-', "−"),
                "，",
                "\n",
            ),
        ),
        (Format::Cases, format!("1\n{sized}")),
    ];
    let utf16 = format!("\u{feff}{}", plain("\t", "\n"))
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    let shape = [rooms.len(), rooms[0].len()];
    let array = npy(
        "<i4",
        false,
        &shape,
        rooms.iter().flatten().flat_map(|value| value.to_le_bytes()),
    );
    let columns = (0..shape[1]).flat_map(|col| {
        rooms
            .iter()
            .flat_map(move |row| f64::from(row[col]).to_be_bytes())
    });
    let binary = [
        (Format::Npy, array),
        (Format::Npy, npy(">f8", true, &shape, columns)),
        (Format::Table, utf16),
    ];
    texts
        .into_iter()
        .map(|(format, text)| (format, text.into_bytes()))
        .chain(binary)
        .collect()
}

#[test]
fn random_grids_come_back_from_every_form() {
    let mut rng = Rng::with_seed(7);
    let (mut tried, mut refused) = (0, 0);
    for _ in 0..1500 {
        let (rows, cols) = (rng.usize(1..7), rng.usize(1..7));
        let rooms = random_rooms(&mut rng, rows, cols);
        for (format, bytes) in forms(&rooms) {
            let shown = String::from_utf8_lossy(&bytes);
            assert_eq!(
                read_with(&Reader::new().format(format).header(false), &bytes[..]),
                Ok(vec![rooms.clone()]),
                "{shown}"
            );
            match read(&bytes[..]) {
                Ok(grids) => assert_eq!(grids, std::slice::from_ref(&rooms), "{shown}"),
                Err(message) => {
                    assert!(message.contains(" may be "), "{shown}\n{message}");
                    refused += 1;
                }
            }
            tried += 1;
        }
    }
    assert!(refused < tried / 20);
}

#[test]
fn large_inputs_stream_to_the_same_answer() {
    let mut rng = Rng::with_seed(8);
    let rooms: Rooms = (0..1100)
        .map(|_| (0..1000).map(|_| rng.i32(-1000..=200)).collect())
        .collect();
    let mut streamed = 0;
    for (_, bytes) in forms(&rooms)
        .into_iter()
        .enumerate()
        .filter(|(index, _)| [0, 1, 2, 12].contains(index))
        .map(|form| form.1)
    {
        assert!(read(&bytes[..]) == Ok(vec![rooms.clone()]));
        // Longer than a stream is held in memory.
        let input = Input::from_reader("-", &bytes[..]).unwrap();
        let mut feed = Solver::new().feed();
        Reader::new()
            .threads(3)
            .stream(&input, |block| feed.push_above(block).unwrap())
            .unwrap()
            .unwrap();
        assert_eq!(
            feed.finish().unwrap().min_health(),
            minhp::min_health(&rooms).ok()
        );
        streamed += 1;
    }
    assert_eq!(streamed, 4);
}

#[test]
fn an_error_deep_in_a_large_file_has_its_true_line() {
    let mut lines = vec!["-10,-20,-30"; 400_000];
    (lines[123_456], lines[300_000]) = ("-10,-2x,-30", "1,y,3");
    assert!(
        read(lines.join("\n"))
            .unwrap_err()
            .contains("line 123457, column 5")
    );
}

#[test]
fn a_long_stream_is_spooled_and_a_file_cut_short_is_an_error() {
    let text = "-1,-1\n".repeat(2_000_000);
    let spooled = Input::from_reader("-", text.as_bytes()).unwrap();
    assert_eq!(
        Reader::new().read(&spooled).unwrap().levels()[0].rows(),
        2_000_000
    );

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let input = Input::open(&file).unwrap();
    let error = Reader::new()
        .threads(1)
        .stream(&input, |_| file.as_file().set_len(100).unwrap())
        .unwrap_err();
    assert!(error.to_string().contains("became shorter"), "{error}");
}
