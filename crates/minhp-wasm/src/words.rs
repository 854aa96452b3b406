//! Messages in the page's words, where a setting is a control and not a flag.

use minhp::read::ReadError;
use minhp::words::{Language, Message, Setting, Value, Wording};
use serde_json::{Value as Json, json};
use wasm_bindgen::JsValue;

#[derive(Clone, Copy)]
pub struct Words {
    pub language: Language,
    wording: Wording,
}

impl Words {
    /// `code` is `en` or `zh`.
    pub fn new(code: &str) -> Self {
        let (language, spellings) = match code {
            "zh" => (Language::Chinese, include_str!("settings.zh.txt")),
            _ => (Language::English, include_str!("settings.en.txt")),
        };
        let wording = Wording::new(language).spellings(spellings);
        Self { language, wording }
    }

    pub fn say(self, message: &Message) -> String {
        self.wording.say(message)
    }

    pub fn say_each(self, messages: &[Message]) -> Vec<String> {
        messages.iter().map(|message| self.say(message)).collect()
    }

    pub fn refuse(self, message: &Message) -> JsValue {
        self.refusal(message, message).to_string().into()
    }

    pub fn refuse_level(self, error: minhp::Error) -> JsValue {
        self.refuse(&error.message())
    }

    pub fn refuse_input(self, error: ReadError) -> JsValue {
        let mut refusal = self.refusal(error.message(), error.report());
        refusal["unknown"] = (error.unknown_symbols().iter())
            .map(|it| json!({"symbol": it.symbol, "count": it.count, "place": self.say(&it.place)}))
            .collect();
        refusal.to_string().into()
    }

    fn refusal(self, cause: &Message, report: &Message) -> Json {
        let choice = |setting: &Setting| {
            let label = Message::new("page.choice").with("setting", setting.clone());
            json!({
                "name": setting.name(),
                "label": self.say(&label),
                "value": setting.value().map(data),
                "symbol": setting.symbol(),
            })
        };
        json!({
            "kind": cause.kind(),
            "text": self.say(report),
            "values": values(cause.values()),
            "choices": Vec::from_iter(report.remedies().into_iter().map(choice)),
            "unknown": [],
        })
    }
}

/// The values of a message, as an object.
pub fn values<'a>(values: impl Iterator<Item = (&'a str, &'a Value)>) -> Json {
    values.map(|(name, value)| (name, data(value))).collect()
}

fn data(value: &Value) -> Json {
    match value {
        Value::Number(number) => json!(*number as f64),
        Value::Bool(yes) => json!(yes),
        Value::Text(text) => json!(text),
        Value::Place(place) => json!([place.row, place.col]),
        Value::List(items) => items.iter().map(data).collect(),
        Value::Message(message) => values(message.values()),
        _ => Json::Null,
    }
}
