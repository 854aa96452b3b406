//! How to read an input.

use minhp::read::{Encoding, Format, Reader};
use minhp::{Error, Rules};
use serde::Deserialize;

/// The command's flags for reading, by their names.
#[derive(Deserialize)]
pub struct Settings {
    format: Option<String>,
    encoding: Option<String>,
    header: Option<bool>,
    labels: Option<bool>,
    sheet: Option<String>,
    #[serde(default)]
    world: bool,
}

impl Settings {
    pub fn reader(&self, rules: Rules) -> Result<Reader, Error> {
        let format = self.format.as_deref().map(str::parse::<Format>);
        let encoding = self.encoding.as_deref().map(str::parse::<Encoding>);
        let reader = Reader::new()
            .rules(rules)
            .format(format.transpose()?)
            .encoding(encoding.transpose()?)
            .header(self.header)
            .labels(self.labels)
            .world(self.world);
        Ok(self.sheet.iter().fold(reader, Reader::sheet))
    }
}
