//! Character maps in the forms that people save them in.

use minhp::read::{Format, Input, ReadError, Reader, Reading};
use minhp::{Level, Meaning, Rules, Solver};

use super::refusal;

/// The way round the wall takes 12 health. Each test writes this map in other ways.
const CRYPT: &str = "S..\nM#M\n..E\n";

fn rules() -> Rules {
    Rules::new().legend("M", -7).step_cost(1)
}

fn others() -> Rules {
    rules().others(Meaning::Floor)
}

fn reader(rules: Rules) -> Reader {
    Reader::new().rules(rules)
}

fn read(reader: &Reader, text: &str) -> Result<Reading, ReadError> {
    reader.read(&Input::from_bytes("in", text))
}

/// The shape, and what each room needs, which tells any two of these tests' levels apart.
fn summary(level: &Level<'_>) -> String {
    let solution = Solver::new().table(true).solve(level).unwrap();
    let shape = (level.rows(), level.cols());
    format!(
        "{shape:?} {:?} {:?}",
        solution.min_health(),
        solution.table()
    )
}

#[track_caller]
fn assert_reads_as(reader: &Reader, text: &str, plain: &str) {
    let level = |text| match read(reader, text) {
        Ok(reading) => summary(&reading.levels()[0]),
        Err(error) => panic!("{text:?}: {error}"),
    };
    assert_eq!(level(text), level(plain), "{text:?}");
}

fn random_rows(random: &mut fastrand::Rng) -> Vec<Vec<&'static str>> {
    let rows = random.usize(2..6);
    let cols = random.usize(2..6);
    let mut rooms: Vec<_> = (0..rows * cols)
        .map(|_| random.choice([".", ".", "#", "M", "墙", "👩‍🚒"]).unwrap())
        .collect();
    rooms[..2].copy_from_slice(&["S", "E"]);
    random.shuffle(&mut rooms);
    rooms.chunks(cols).map(<[_]>::to_vec).collect()
}

#[test]
fn every_form_of_a_map_reads_alike() {
    let mut random = fastrand::Rng::with_seed(1);
    let named = rules().legend("墙", Meaning::Wall).legend("👩‍🚒", -3);
    let readers = [
        reader(named.clone()),
        reader(named.clone()).format(Format::Map),
        reader(named.clone().others(Meaning::Floor)),
        reader(named.others(Meaning::Wall)).format(Format::Map),
    ];
    for _ in 0..40 {
        let rooms = random_rows(&mut random);
        let rows = |separator| -> Vec<_> { rooms.iter().map(|row| row.join(separator)).collect() };
        let height = rooms.len();
        let width = rooms[0].len();
        let plain = rows("").join("\n");

        let mut forms = vec![
            serde_json::to_string(&rows("")).unwrap(),
            serde_json::to_string_pretty(&rows(" ")).unwrap(),
            serde_json::json!({"rows": rows(""), "name": "cave"}).to_string(),
            serde_json::to_string(&rooms).unwrap(),
            format!("rows = {:?}", rows("")).replace("\\u{200d}", "\u{200d}"),
            format!("    {}", rows("").join("\n    ")),
            format!("type octile\nheight {height}\nwidth {width}\nmap\n{plain}\n"),
            format!("{width}x{height}\n\n{plain}"),
            format!("{height}\n{plain}"),
            format!("```text\n{plain}\n```\n"),
        ];
        for separator in ["", " ", "  ", ",", ", ", "\t", ";"] {
            let body = rows(separator).join("\r\n");
            forms.push(format!("{height} {width}\n{body}"));
            forms.push(body);
        }
        for reader in &readers {
            for form in &forms {
                assert_reads_as(reader, form, &plain);
            }
        }
    }
}

#[test]
fn padding_and_quotes_are_no_rooms_where_the_form_shows_it() {
    for text in [
        "   S . . \n   M # M \n   . . E  \n",
        "S  .   .\nM # M\n. .  E\n  \n",
        "S . .\nM # M\n. . E\n  \n",
        "S,.,.\nM,#,M\n.,.,E\n  \n",
        "3 3 \nS.. \nM#M\n..E  \n  \n",
        ",,,,\n,S,.,.,\n,M,#,M,\n,.,.,E,\n,,,,\n",
        "\"S\",\".\",\".\"\n\"M\",\"#\",\"M\"\n\".\",\".\",\"E\"\n",
        r#"["\u0053..\n", "M#M\r\n", "..E"]"#,
    ] {
        assert_reads_as(&reader(rules()), text, CRYPT);
    }
    assert_reads_as(&reader(rules()), "S,M,E", "SME");
    assert_reads_as(
        &reader(rules().blank(Meaning::Wall)),
        "S,.,.\nM,,M\n.,.,E",
        CRYPT,
    );
}

#[test]
fn a_space_among_separated_symbols_is_still_floor() {
    let plain = "#####\n#S M#\n###E#";
    assert_reads_as(&reader(rules()), "# # # # #\n# S   M #\n# # # E #", plain);
}

#[test]
fn a_gap_among_spaced_dots_is_refused_until_blank_is_given() {
    let text = "S . .\nM   M\n. . E";
    assert_eq!(refusal(&reader(rules()), text), "unknown-room");
    assert_reads_as(&reader(rules().blank(Meaning::Wall)), text, CRYPT);
}

#[test]
fn a_separator_that_the_legend_names_is_a_room() {
    for separator in [" ", ",", "\t"] {
        let reader = reader(rules().legend(separator, Meaning::Floor));
        let text = "S_._.\nM_#_M\n._._E".replace('_', separator);
        assert_reads_as(&reader, &text, "S....\nM.#.M\n....E");
    }
}

#[test]
fn a_moving_ai_map_has_that_format_s_walls() {
    let reader = reader(rules().start((0, 0)).exit((2, 0)));
    let text = "type octile\nheight 3\nwidth 4\nmap\n.G..\n@TO.\n....\n";
    assert_reads_as(&reader, text, "....\n###.\n....");
}

#[test]
fn a_room_that_is_not_drawn_is_refused_only_where_the_player_could_step_in() {
    for text in [
        "S.. \n### \n..E \n",
        "###\nS#E\n   \n",
        "S..\n\n..E",
        "S..\n#\n..E",
        "S.墙\n# E",
    ] {
        let rules = || rules().legend("墙", Meaning::Wall);
        assert_eq!(refusal(&reader(rules()), text), "unknown-room", "{text:?}");
        assert_eq!(refusal(&reader(rules().blank(Meaning::Wall)), text), "");
    }
    let outline = "  ###\n###S###\n#E...M#  \n#######\n###";
    assert_reads_as(
        &reader(rules()),
        outline,
        "#######\n###S###\n#E...M#\n#######\n#######",
    );
    assert_reads_as(&reader(rules()), "S . M . E", "S.M.E");
}

#[test]
fn one_odd_row_in_a_rectangle_is_refused() {
    for odd in ["#E..#", "#E....#"] {
        let text = format!("######\n#S.M.#\n####.#\n{odd}\n######");
        assert_ne!(refusal(&reader(rules()), &*text), "", "{odd}");
        assert_eq!(refusal(&reader(rules().blank(Meaning::Wall)), text), "");
    }
}

#[test]
fn the_others_explain_neither_a_title_nor_the_punctuation_of_code() {
    let cases = [
        ("S..,\n###,\n..E\n", "punctuated-edge"),
        ("'S..'\n'###'\n'..E'\n", "punctuated-edge"),
        ("S#E\n===\n", "title-or-rooms"),
        ("crypt\nS.M.E\n", "title-or-rooms"),
        ("S.M.E\n古井\n", "title-or-rooms"),
        ("Crypt\nS.M.E\n..M..\n", "title-or-rooms"),
    ];
    for (text, kind) in cases {
        for meaning in [Meaning::Floor, Meaning::Wall] {
            let reader = reader(rules().others(meaning).blank(Meaning::Wall));
            assert_eq!(refusal(&reader, text), kind, "{text:?}");
        }
    }
}

#[test]
fn ordinary_maps_need_no_flag() {
    let sokoban = rules().legend(".", Meaning::Exit).legend("$", 0);
    let cases = [
        ("#####\n#S# #\n# # #\n# # #\n# ME#\n#####", rules()),
        ("  ####\n###  #\n#@ $.#\n######", sokoban),
        ("#S. .E#", rules()),
        ("wwwww\nwSMEw\nwwwww", rules().others(Meaning::Wall)),
        ("wwwww\nwS.Ew\nwabww\nwwwww", rules().others(Meaning::Wall)),
        ("######\n#S..E#\n#orc.#\n#gobl#\n######", others()),
        ("┌───┐\n│SME│\n└───┘", rules().others(Meaning::Wall)),
        ("S.g\nggg\n.gE", others()),
        ("SPQRE", others()),
    ];
    for (text, rules) in cases {
        assert_eq!(refusal(&reader(rules), text), "", "{text:?}");
    }
}

#[test]
fn a_size_whose_digits_are_in_the_legend_is_refused_until_settled() {
    let reader = reader(rules().legend("3", -1));
    let text = format!("3 3\n{CRYPT}");
    assert_eq!(refusal(&reader, &*text), "size-or-rooms");
    assert_reads_as(&reader.clone().header(true), &text, CRYPT);
    assert_reads_as(&reader.header(false), &text, &format!("3.3\n{CRYPT}"));
}

#[test]
fn a_map_s_refusals_name_the_cause() {
    let cases = [
        ("4 4\nS..\nM#M\n..E", "the size says 4 x 4"),
        ("4\nS..\nM#M\n..E", "the size says 4 x 3"),
        (
            "3 3\nS..\nM#\n..E",
            "line 3, column 3: the player could step in",
        ),
        (
            "type octile\nheight 3\nwidth 1\nmap\n...",
            "the size says 3 x 1",
        ),
        ("S,,.\nM,.,E", "line 1, column 3: this cell is empty"),
        ("S,.,.\nM,E", "line 2, column 1: this row has 2"),
        ("S,.\n?,E", "line 2, column 1: \"?\" has no meaning"),
        (
            "[\n \"S.\",\n \"?E\"\n]",
            "line 3, column 3: \"?\" has no meaning",
        ),
        (r#"{"a": ["S.E"], "b": ["SME"]}"#, "more than one list"),
        (";\nS..\n..E", "\";\" has no meaning"),
    ];
    for (text, part) in cases {
        let message = read(&reader(rules()), text).unwrap_err().to_string();
        assert!(message.contains(part), "{text:?}: {message}");
    }
}

#[test]
fn short_rows_are_filled_out_up_to_the_limit() {
    let comb = |side: usize| format!("SE{}{}", "#".repeat(side - 2), "\n#".repeat(side - 1));
    let reading = read(&Reader::new(), &comb(100)).unwrap();
    assert_eq!(reading.levels()[0].cols(), 100);

    // 2059 x 2059 is the first square over 2^22 + 10 * (2 * 2059 - 1).
    let error = read(&Reader::new(), &comb(2059)).unwrap_err().to_string();
    assert!(
        error.contains("4239481 rooms, over the limit of 4235474"),
        "{error}"
    );

    let cells = format!("S,E{}{}", ",.".repeat(3000), "\n#,#".repeat(3000));
    let error = read(&reader(Rules::new().blank(Meaning::Wall)), &cells).unwrap_err();
    assert!(error.to_string().contains("over the limit"), "{error}");
}

#[test]
fn a_list_of_strings_in_source_code_is_a_map() {
    for text in [
        r#"rows = ["S..", "M#M", "..E",]"#,
        "rows = [\n 'S..',\n 'M#M',\n '..E',\n]",
        r#"String[] g = {"S..", "M#M", "..E"};"#,
    ] {
        assert_reads_as(&reader(rules()), text, CRYPT);
    }
}
