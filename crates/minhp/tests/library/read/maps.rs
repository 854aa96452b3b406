//! Character maps in the forms that people save them in.

use minhp::read::{Format, Input, ReadError, Reader, Reading};
use minhp::{Level, Meaning, Rules, Solver};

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

fn doubts(reader: &Reader, text: &str) -> Vec<String> {
    let reading = read(reader, text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    let kinds = reading.doubts().map(|doubt| doubt.kind().to_owned());
    kinds.collect()
}

#[track_caller]
fn assert_reads_as(reader: &Reader, text: &str, plain: &str) {
    let level = |text| match read(reader, text) {
        Ok(reading) => summary(&reading.levels()[0]),
        Err(error) => panic!("{text:?}: {error}"),
    };
    assert_eq!(level(text), level(plain), "{text:?}");
    assert_eq!(doubts(reader, text), [""; 0], "{text:?}");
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
            serde_json::json!({"rows": rows(""), "tags": ["Easy", "cave"]}).to_string(),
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
        ",,,,\n,S,.,.,\n,M,#,M,\n\n,.,.,E,\n,,,,\n",
        "\"S\",\".\",\".\"\n\"M\",\"#\",\"M\"\n\".\",\".\",\"E\"\n",
        r#"["\u0053..\n", "M#M\r\n", "..E"]"#,
    ] {
        assert_reads_as(&reader(rules()), text, CRYPT);
    }
    assert_reads_as(&reader(rules()), "S,M,E", "SME");
    assert_reads_as(
        &reader(rules()).blank(Meaning::Wall),
        "S,.,.\nM,,M\n.,.,E",
        CRYPT,
    );
}

#[test]
fn a_space_among_separated_symbols_is_still_floor() {
    let plain = "#####\n#S M#\n###E#";
    assert_reads_as(&reader(rules()), "# # # # #\n# S   M #\n# # # E #", plain);
    assert_reads_as(&reader(rules()), "#,#,#,#,#\n#,S, ,M,#\n#,#,#,E,#", plain);
}

#[test]
fn a_gap_among_spaced_dots_is_a_doubt_until_blank_is_given() {
    let text = "S . .\nM   M\n. . E";
    assert_eq!(doubts(&reader(rules()), text), ["gap"]);
    assert_reads_as(&reader(rules()).blank(Meaning::Wall), text, CRYPT);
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
fn what_may_be_no_room_is_a_doubt_until_the_legend_names_it() {
    let cases = [
        ("S.. \n### \n..E \n", rules(), "margin-spaces", " "),
        ("  S..\n  ###\n  ..E\n", rules(), "margin-spaces", " "),
        ("S..\t\n###\t\n..E\t\n", others(), "margin-spaces", "\t"),
        ("###\nS#E\n   \n", rules(), "margin-spaces", " "),
        ("S . M . E", rules(), "spaced-row", " "),
        ("S . .\nM ##M\n. . E", rules(), "spaced-row", " "),
        ("S..,\n###,\n..E\n", others(), "only-others", ","),
        ("'S..'\n'###'\n'..E'\n", others(), "only-others", "'"),
        ("S#E\n===\n", others(), "only-others", "="),
    ];
    for (text, rules, kind, symbol) in cases {
        let doubtful = reader(rules.clone());
        assert_eq!(doubts(&doubtful, text), [kind], "{text:?}");
        let reading = read(&doubtful, text).unwrap();
        let doubt = reading.doubts().next().unwrap();
        assert!(doubt.place().is_some(), "{text:?}");
        assert_eq!(doubt.remedies()[0].name(), "legend");

        let settled = reader(rules.legend(symbol, Meaning::Floor));
        assert_eq!(doubts(&settled, text), [""; 0], "{text:?}");
        let same = read(&settled, text).unwrap();
        assert_eq!(summary(&reading.levels()[0]), summary(&same.levels()[0]));
    }
}

#[test]
fn text_that_the_others_turn_into_rooms_is_a_doubt() {
    for text in [
        "; old well\nS.M.E\n",
        "crypt\nS.M.E\n",
        "# a cave.\nS.M.E\n",
        "S.M.E\n古井\n",
        "Level 1\nS.M.E\n..M..\n",
        "['S..', 'M#M', '..E']",
    ] {
        for meaning in [Meaning::Floor, Meaning::Wall] {
            let reader = reader(rules().others(meaning)).check_places(false);
            assert!(
                doubts(&reader, text).contains(&"only-others".into()),
                "{text:?}"
            );
        }
    }
}

#[test]
fn ordinary_maps_raise_no_doubt() {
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
    ];
    for (text, rules) in cases {
        assert_eq!(doubts(&reader(rules), text), [""; 0], "{text:?}");
    }
}

#[test]
fn a_size_whose_digits_are_in_the_legend_is_a_doubt() {
    let reader = reader(rules().legend("3", -1));
    let text = format!("3 3\n{CRYPT}");
    assert_eq!(doubts(&reader, &text), ["size-above-map"]);
    assert_eq!(read(&reader, &text).unwrap().levels()[0].rows(), 4);
    assert_reads_as(&reader.clone().header(true), &text, CRYPT);
    assert_reads_as(&reader.header(false), &text, &format!("3.3\n{CRYPT}"));
}

#[test]
fn a_grid_that_may_be_a_map_is_a_doubt() {
    let marked = others()
        .legend("A", Meaning::Start)
        .legend("g", Meaning::Exit);
    let cases = [
        ("A,#,g\n.,M,.", marked, Format::Table),
        (
            r#"{"rows": ["SME"], "loot": [[1, 2], [3, 4]]}"#,
            rules(),
            Format::Literal,
        ),
    ];
    for (text, rules, format) in cases {
        let reader = reader(rules);
        assert_eq!(doubts(&reader, text), ["map-or-grid"]);
        for format in [format, Format::Map] {
            assert_eq!(doubts(&reader.clone().format(format), text), [""; 0]);
        }
    }
}

#[test]
fn a_map_s_refusals_name_the_cause() {
    let cases = [
        ("4 4\nS..\nM#M\n..E", "4 rows promised, 3 found"),
        ("4\nS..\nM#M\n..E", "4 rows promised, 3 found"),
        (
            "3 3\nS..\nM#\n..E",
            "line 3, column 1: this row has 2 rooms",
        ),
        (
            "type octile\nheight 3\nwidth 1\nmap\n...",
            "3 rows promised",
        ),
        ("S,,.\nM,.,E", "line 1, column 3: this cell is empty"),
        ("S,.,.\nM,E", "line 2, column 4: this cell is empty"),
        ("S,.\n?,E", "line 2, column 1: \"?\" has no meaning"),
        (
            "[\n \"S.\",\n \"?E\"\n]",
            "line 3, column 3: \"?\" has no meaning",
        ),
        (r#"{"a": ["S.E"], "b": ["SME"]}"#, "a second list"),
        (
            "rows = [\n 'S..',\n '..E',\n '...',\n]",
            "as in source code",
        ),
        (r#"["S..", "..E",]"#, "as in source code"),
        ("; 1\nS..\n..E", "\";\" has no meaning"),
    ];
    for (text, part) in cases {
        let message = read(&reader(rules()), text).unwrap_err().to_string();
        assert!(message.contains(part), "{text:?}: {message}");
    }
}

#[test]
fn short_rows_are_filled_out_up_to_the_limit() {
    let comb = |side: usize| format!("SE{}{}", ".".repeat(side - 2), "\n#".repeat(side - 1));
    let reading = read(&Reader::new(), &comb(100)).unwrap();
    assert_eq!(reading.levels()[0].cols(), 100);

    // 2059 x 2059 is the first square over 2^22 + 10 * (2 * 2059 - 1).
    let error = read(&Reader::new(), &comb(2059)).unwrap_err().to_string();
    assert!(
        error.contains("4239481 rooms, over the limit of 4235474"),
        "{error}"
    );

    let cells = format!("S,E{}{}", ",.".repeat(3000), "\n#,#".repeat(3000));
    let error = read(&Reader::new().blank(Meaning::Wall), &cells).unwrap_err();
    assert!(error.to_string().contains("over the limit"), "{error}");
}

#[test]
fn an_empty_line_is_a_row_of_walls_with_a_note() {
    let reading = read(&reader(rules()), "S..\n\n..E").unwrap();
    assert_eq!(reading.levels()[0].rows(), 3);
    assert!(reading.notes()[0].to_string().contains("line 2"));
    assert_eq!(reading.doubts().count(), 0);
}

#[test]
fn strings_on_one_line_of_source_code_are_named_as_such() {
    for text in [r#"rows = ["S.", ".E"]"#, r#"String[] g = {"S.", ".E"};"#] {
        let error = read(&reader(rules()), text).unwrap_err();
        assert!(error.to_string().contains("as in source code"), "{error}");
    }
}

#[test]
fn the_only_line_of_a_map_is_not_doubted_as_a_title() {
    assert_eq!(doubts(&reader(others()), "SPQRE"), [""; 0]);
}
