//! A classic grid, with all that the lesson shows of it.

use minhp::read::{Input, ReadError};
use minhp::words::Message;
use minhp::{Clauses, Rules, Solver};
use minhp_check::rooms;
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::reading::Settings;
use crate::words::Words;

/// The longest side that a lesson can show.
const MAX_SIDE: usize = 30;

#[derive(Deserialize)]
struct Paste {
    text: String,
    settings: Settings,
    blank: Option<String>,
    language: String,
}

/// Reads and solves the first grid of a paste.
#[wasm_bindgen]
pub fn lesson(paste: &str) -> Result<String, JsValue> {
    let paste: Paste = serde_json::from_str(paste).map_err(JsError::from)?;
    let words = Words::new(&paste.language);
    let refuse = |error| words.refuse_level(error);
    let not_classic = || words.refuse(&Message::new("page.notClassic"));

    // The usual remedy for a symbol is a legend, which a lesson does not take.
    let refuse_input = |error: ReadError| match error.unknown_symbols().first() {
        Some(unknown) => words.refuse(
            &Message::new("page.notARoom")
                .with("place", unknown.place.clone())
                .with("symbol", minhp::words::shortened(&unknown.symbol)),
        ),
        None => words.refuse_input(error),
    };

    let blank = paste
        .blank
        .as_deref()
        .map(str::parse::<Clauses>)
        .transpose()
        .map_err(refuse)?;
    let rules = blank.into_iter().fold(Rules::new(), Rules::blank);
    let reader = paste.settings.reader(rules).map_err(refuse)?;
    let input = Input::from_bytes(words.say(&Message::new("page.pasteName")), paste.text);
    let reading = reader
        .check_places(false)
        .read(&input)
        .map_err(refuse_input)?;
    let notes = words.say_each(reading.notes());
    let mut levels = reading.into_each_level();
    let grids = levels.len();
    let level = levels.next().ok_or_else(not_classic)?;
    let grid = level.classic_grid().ok_or_else(not_classic)?;
    if grid.rows().max(grid.cols()) > MAX_SIDE {
        return Err(words.refuse(&Message::new("page.tooLarge").with("most", MAX_SIDE)));
    }

    let solver = Solver::new().route(true).table(true);
    let solution = solver.solve(&level).map_err(refuse)?;
    let needs = solution.table().into_iter().flat_map(|table| table.rows());
    let route = solution.route().into_iter().flat_map(|it| it.places());
    let lesson = json!({
        "rooms": rooms::copy(grid),
        "needs": Vec::from_iter(needs.map(Vec::from_iter)),
        "route": Vec::from_iter(route.map(|place| json!({"row": place.row, "col": place.col}))),
        "answer": solution.min_health(),
        "notes": notes,
        "grids": grids,
    });
    Ok(lesson.to_string())
}
