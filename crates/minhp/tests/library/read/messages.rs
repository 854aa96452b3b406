//! Errors and notes can be read as data, without parsing their English.

use minhp::read::{Format, Input, ReadError, Reader};
use minhp::words::{Message, Value};

use super::{read_file, refusal};

fn error_of(text: &str) -> ReadError {
    Reader::new()
        .read(&Input::from_bytes("in", text))
        .unwrap_err()
}

fn inner(value: Option<&Value>) -> &Message {
    match value {
        Some(Value::Message(message)) => message,
        other => panic!("{other:?} is no message"),
    }
}

fn number(message: &Message, name: &str) -> i128 {
    match message.value(name) {
        Some(&Value::Number(number)) => number,
        other => panic!("{name} is {other:?}"),
    }
}

#[test]
fn a_ragged_row_is_the_same_data_in_any_format() {
    for text in ["1,2,3\n4,5", "[[1, 2, 3],\n[4, 5]]", "[1 2 3;\n4 5]"] {
        let error = error_of(text);
        let message = error.message();
        assert_eq!(message.kind(), "ragged", "{text}");
        assert_eq!(number(message, "found"), 2);
        assert_eq!(number(message, "expected"), 3);
        let place = inner(message.place());
        assert_eq!(place.kind(), "line");
        assert_eq!(number(place, "line"), 2);
        assert_eq!(number(place, "column"), 1);
    }
}

#[test]
fn a_place_in_an_array_is_a_room() {
    let error = read_file(&Reader::new(), "refuse/nan.npy").unwrap_err();
    assert_eq!(error.message().kind(), "not-a-number");
    let place = inner(error.message().place());
    assert_eq!(place.kind(), "room");
    assert_eq!(number(place, "row"), 0);
    assert_eq!(number(place, "col"), 1);
}

#[test]
fn remedies_are_settings() {
    let cases = [
        ("0,1\n5,6", "header", [true, false].map(Value::from)),
        ("id,a\n1,5\n2,6", "labels", [true, false].map(Value::from)),
        (
            "2 2\n5 6\n7 8",
            "format",
            ["sized", "table"].map(Value::from),
        ),
    ];
    for (text, name, values) in cases {
        let error = error_of(text);
        let remedies = error.message().remedies();
        let found: Vec<_> = remedies
            .iter()
            .map(|setting| (setting.name(), setting.value()))
            .collect();
        assert_eq!(
            found,
            values.each_ref().map(|value| (name, Some(value))),
            "{text}"
        );
    }
}

#[test]
fn each_unknown_symbol_is_offered_a_legend_entry() {
    let error = error_of("S?!?E");
    assert_eq!(error.message().kind(), "unknown-symbol");
    assert_eq!(error.message().value("symbol"), Some(&"?".into()));
    let remedies = error.message().remedies();
    let names: Vec<_> = remedies.iter().map(|setting| setting.name()).collect();
    assert_eq!(names, ["legend", "legend", "others", "rules"]);
}

#[test]
fn a_note_lists_what_was_skipped() {
    let input = Input::from_bytes("in", "Crypt\n,left,right\ntop,1,2\nbottom,3,4");
    let reading = Reader::new().read(&input).unwrap();
    let [note] = reading.notes() else {
        panic!("{:?}", reading.notes());
    };
    let Some(Value::List(parts)) = note.value("parts") else {
        panic!("{note:?}");
    };
    let kinds: Vec<_> = parts.iter().map(|part| inner(Some(part)).kind()).collect();
    assert_eq!(kinds, ["skipped-title", "skipped-header", "skipped-labels"]);
}

#[test]
fn only_real_nesting_and_entities_break_the_limits_of_xml() {
    let kind = |text: String| refusal(&Reader::new().format(Format::Tiled), text);
    let tags = "<a>".repeat(100);
    assert_eq!(kind(format!("<map >{tags}")), "xml-limits");
    assert_eq!(
        kind("<!DOCTYPE map [<!ENTITY a 'b'>]><map/>".into()),
        "xml-limits"
    );
    let hidden = format!("<!DOCTYPE map [<!ATTLIST '>]><map>{tags}'>]>");
    assert_eq!(kind(hidden), "xml-limits");
    // These get as far as the map's missing orientation.
    assert_eq!(kind(format!("<map ><!--{tags}--></map>")), "not-orthogonal");
    assert_eq!(
        kind(format!("<map ><![CDATA[{tags}]]></map>")),
        "not-orthogonal"
    );
    assert_eq!(
        kind(format!("<map >{}</map>", "<a b='>'/>".repeat(100))),
        "not-orthogonal"
    );
}
