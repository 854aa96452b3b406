//! Refuses XML that would exhaust the stack or the memory of the parser that builds its tree.

use quick_xml::events::Event;
use quick_xml::parser::{ElementParser, Parser};

use crate::read::fault::Fault;
use crate::words::Message;

/// The XML parser recurses once for each level of nesting.
const MAX_NESTING: usize = 64;

/// Refuses XML that would exhaust the parser's stack or memory. Any other error is left for the
/// parser to report.
pub fn check(text: &str) -> Result<(), Fault> {
    let mut events = quick_xml::Reader::from_str(text);
    events.config_mut().check_end_names = false;
    events.config_mut().allow_unmatched_ends = true;
    events.config_mut().allow_dangling_amp = true;
    let refuse = |at| {
        Err(Fault::at(
            at,
            Message::new("reading.xml-limits").with("limit", MAX_NESTING),
        ))
    };
    let mut depth = 0_usize;
    loop {
        let at = events.buffer_position() as usize;
        match events.read_event() {
            Ok(Event::Start(_)) if depth == MAX_NESTING => return refuse(at),
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::DocType(_)) => {
                let doctype = &text[at..events.buffer_position() as usize];
                if let Some(offset) = unsafe_declaration(doctype) {
                    return refuse(at + offset);
                }
            }
            Ok(Event::Eof) => return Ok(()),
            Ok(_) => {}
            Err(_) => {
                let declaration = unsafe_declaration(&text[at..]);
                return declaration.map_or(Ok(()), |offset| refuse(at + offset));
            }
        }
    }
}

/// The position of an entity definition, or of a declaration whose first `>` is inside quotes.
/// `roxmltree` ends the declaration there, and so would read markup that was not checked here.
fn unsafe_declaration(markup: &str) -> Option<usize> {
    let mut at = 0;
    for tag in markup.split_inclusive('>') {
        if let Some(start) = tag.find("<!ENTITY") {
            return Some(at + start);
        }
        let start = ["<!ATTLIST", "<!ELEMENT", "<!NOTATION"]
            .iter()
            .filter_map(|name| tag.find(name))
            .min();
        if let Some(start) = start
            && tag.ends_with('>')
            && ElementParser::default()
                .feed(&tag.as_bytes()[start..])
                .is_none()
        {
            return Some(at + start);
        }
        at += tag.len();
    }
    None
}
