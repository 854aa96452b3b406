//! The solutions among the blocks of code in notes or in a notebook.
//!
//! Notes hold much else: fragments, tests, other problems. So a solution is a block that defines
//! the judge's function or is a whole program, and it takes along only the blocks that it needs.

use std::collections::BTreeSet;

use minhp::words::{Language, Message};

use super::{Cells, Document, Found, Listing, guess, outline};
use crate::check::submission::Submission;
use crate::outcome::{as_note, say};

pub struct Block {
    /// What the notes call its language, in lower case.
    pub label: String,
    /// From 0.
    pub first_line: usize,
    pub text: String,
}

/// A block in a language that can be checked.
struct Part {
    first_line: usize,
    listing: Listing,
    /// The text without its comments.
    code: String,
    is_solution: bool,
}

impl Part {
    fn new(block: &Block, document: &Document) -> Option<Self> {
        let language = guess::by_label_and_code(&block.label, &block.text)?;
        let listing = document.listing(language, block.text.clone());
        let submission = Submission::new(&listing);
        let is_program = submission.reads_input()
            && language.sign_of_main.is_none_or(|sign| submission.has(sign))
            && outline::does_work(&submission.code)
            // One that calls the judge's function only tries out another block.
            && outline::entry(&submission.code).is_none();
        Some(Self {
            first_line: block.first_line,
            is_solution: is_program || outline::defines_entry(&submission.code),
            code: submission.code,
            listing,
        })
    }
}

pub fn solutions(
    document: &Document,
    blocks: &[Block],
    cells: &Cells,
    language: Language,
) -> Vec<Found> {
    let place = |first_line: usize| match cells.locate(first_line + 1) {
        Some((cell, _)) => format!("{}:cell {cell}", document.source),
        None => format!("{}:{}", document.source, first_line + 1),
    };
    let mut parts = Vec::new();
    for block in blocks {
        match Part::new(block, document) {
            Some(part) => parts.push(part),
            None if !guess::is_plain(&block.label) && outline::defines_entry(&block.text) => {
                let note = Message::new("class.other_language")
                    .with("place", place(block.first_line))
                    .with("label", &block.label);
                say(&as_note(note), language);
            }
            None => {}
        }
    }
    let own: Vec<usize> = (0..parts.len())
        .filter(|&at| parts[at].is_solution)
        .collect();
    let found = own.iter().map(|&at| Found {
        source: match own.len() {
            1 => document.source.clone(),
            _ => place(parts[at].first_line),
        },
        listing: Ok(assemble(&parts, at, cells)),
    });
    found.collect()
}

fn assemble(parts: &[Part], own: usize, cells: &Cells) -> Listing {
    let join = |chosen: &BTreeSet<usize>| {
        let mut text = String::new();
        for &at in chosen {
            let part = &parts[at];
            text += &"\n".repeat(part.first_line.saturating_sub(text.lines().count()));
            if at == own {
                text += &part.listing.text;
            } else {
                // An earlier solution may be needed for something else in its block.
                text += &outline::without_entry(&part.listing.text);
            }
        }
        text
    };
    let needed = needed_parts(parts, own);
    Listing {
        text: join(&needed),
        alone: (needed.len() > 1).then(|| join(&BTreeSet::from([own]))),
        cells: cells.clone(),
        ..parts[own].listing.clone()
    }
}

/// `own`, and the parts that define the names which it uses, and so on. Of several definitions, the
/// last one before it counts, as it would in a notebook, or else the first one after it.
fn needed_parts(parts: &[Part], own: usize) -> BTreeSet<usize> {
    let extension = |at: usize| parts[at].listing.language.extensions[0];
    let later = (own + 1..parts.len()).filter(|&at| !parts[at].is_solution);
    let nearest_first: Vec<(usize, BTreeSet<&str>)> = (0..=own)
        .rev()
        .chain(later)
        .filter(|&at| extension(at) == extension(own))
        .map(|at| (at, outline::defined_names(&parts[at].code)))
        .collect();

    let mut needed = BTreeSet::from([own]);
    let mut seen = BTreeSet::new();
    let mut wanted = Vec::from_iter(outline::words(&parts[own].code).chain([outline::ANY_NAME]));
    while let Some(name) = wanted.pop() {
        if seen.insert(name)
            && let Some(&(at, _)) = nearest_first.iter().find(|(_, names)| names.contains(name))
            && needed.insert(at)
        {
            wanted.extend(outline::words(&parts[at].code));
        }
    }
    needed
}
