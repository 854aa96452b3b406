//! The flags that say how to read an input.

use minhp::read::{Encoding, Format, Reader};
use minhp::{Clauses, Rules};

#[derive(clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct FormatArgs {
    /// Force the format: literal, table, sized, cases, npy, xlsx (any workbook), map, tiled or ldtk
    #[arg(long)]
    format: Option<Format>,
    /// The encoding of text, such as latin1, gbk or shift_jis [default: UTF-8]
    #[arg(long, value_name = "LABEL")]
    pub encoding: Option<Encoding>,
    /// A table's first row is a header
    #[arg(long, conflicts_with = "no_header")]
    header: bool,
    /// A table's first row is rooms
    #[arg(long)]
    no_header: bool,
    /// A table's first column is row labels
    #[arg(long, conflicts_with = "no_labels")]
    labels: bool,
    /// A table's first column is rooms
    #[arg(long)]
    no_labels: bool,
    /// What empty cells are, and places where a map has no room or tile, such as 0 or wall
    #[arg(long, value_name = "MEANING", allow_hyphen_values = true)]
    blank: Option<Clauses>,
    /// Which sheet of a workbook to read
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Which level of an LDtk project to read
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Join the levels of an LDtk project by their places, into one grid for each depth
    #[arg(long)]
    world: bool,
    /// With --others, refuse a legend entry that matches nothing, since it may be a typo
    #[arg(long)]
    strict: bool,
}

impl FormatArgs {
    /// `rules`, plus the rules that these flags set.
    pub fn add_rules(&self, rules: Rules) -> Rules {
        let rules = if self.strict {
            rules.strict(true)
        } else {
            rules
        };
        self.blank.iter().cloned().fold(rules, Rules::blank)
    }

    pub fn reader(&self, rules: Rules) -> Reader {
        let either = |yes: bool, no: bool| (yes || no).then_some(yes);
        let mut reader = Reader::new()
            .rules(self.add_rules(rules))
            .format(self.format)
            .encoding(self.encoding)
            .header(either(self.header, self.no_header))
            .labels(either(self.labels, self.no_labels))
            .world(self.world);
        if let Some(name) = &self.sheet {
            reader = reader.sheet(name);
        }
        if let Some(name) = &self.level {
            reader = reader.level(name);
        }
        reader
    }
}
