//! Edits a rules file for the page's form, and preserves its comments and order.

use serde_json::Value as Json;
use toml_edit::{DocumentMut, Item, TableLike, Value};
use wasm_bindgen::prelude::*;

/// The file's keys and values, if it is TOML.
#[wasm_bindgen(js_name = readRules)]
pub fn read_rules(text: &str) -> Option<String> {
    let document: DocumentMut = text.parse().ok()?;
    Some(data(document.as_item()).to_string())
}

/// The file with `key` set to a `value` in TOML, or without that key. `None` if either is not TOML.
#[wasm_bindgen(js_name = withRule)]
pub fn with_rule(text: &str, in_legend: bool, key: &str, value: Option<String>) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let table: &mut dyn TableLike = if in_legend {
        let legend = document.entry("legend").or_insert_with(toml_edit::table);
        legend.as_table_like_mut()?
    } else {
        document.as_table_mut()
    };
    match value {
        None => _ = table.remove(key),
        Some(value) => {
            let mut value: Value = value.parse().ok()?;
            match table.get_mut(key).and_then(Item::as_value_mut) {
                Some(old) => {
                    *value.decor_mut() = old.decor().clone();
                    *old = value;
                }
                None => _ = table.insert(key, value.into()),
            }
        }
    }
    Some(document.to_string())
}

fn data(item: &Item) -> Json {
    if let Some(table) = item.as_table_like() {
        return table.iter().map(|(key, item)| (key, data(item))).collect();
    }
    match item.as_value() {
        Some(Value::String(text)) => text.value().as_str().into(),
        Some(other) => other.clone().decorated("", "").to_string().into(),
        None => Json::Null,
    }
}
