//! Finds the solutions among the blocks of code in notes or in a notebook.
//!
//! Notes hold much else: fragments, tests, other problems. So a solution is a block that defines
//! the judge's function or is a whole program, and only the blocks that it needs are added to it.

use std::collections::BTreeSet;

use minhp::words::Message;

use super::block::CodeBlock;
use super::guess;
use super::listing::Listing;
use super::notebook::CellStarts;
use crate::check::code::{Function, Location, outline};

/// A block in a language that can be checked.
struct Part {
    first_line: usize,
    listing: Listing,
    is_solution: bool,
}

impl Part {
    fn new(block: &CodeBlock, file: &Location, function: Function<'_>) -> Option<Self> {
        let language = guess::by_label_and_code(&block.label, &block.text)?;
        let listing = Listing::new(file, language, block.text.clone());
        let code = &listing.source.code;
        // A program that calls the judge's function is only a test of another block.
        let is_program =
            listing.is_program() && outline::does_work(code) && !function.is_named_in(code);
        Some(Self {
            first_line: block.first_line,
            is_solution: is_program || function.is_written_in(code),
            listing,
        })
    }
}

/// Calls `note` for each solution in a language that cannot be checked.
pub fn solutions(
    file: &Location,
    blocks: &[CodeBlock],
    cells: &CellStarts,
    function: Function<'_>,
    note: impl Fn(Message),
) -> Vec<Listing> {
    let place = |first_line: usize| match cells.locate(first_line + 1) {
        Some((cell, _)) => format!("{}:cell {cell}", file.name),
        None => format!("{}:{}", file.name, first_line + 1),
    };
    let mut parts = Vec::new();
    for block in blocks {
        match Part::new(block, file, function) {
            Some(part) => parts.push(part),
            None if !guess::is_plain(&block.label) && function.is_defined_in(&block.text) => note(
                Message::new("class.other_language")
                    .with("place", place(block.first_line))
                    .with("label", &block.label),
            ),
            None => {}
        }
    }
    let own = Vec::from_iter((0..parts.len()).filter(|&at| parts[at].is_solution));
    let listings = own.iter().map(|&at| Listing {
        label: match own.len() {
            1 => file.name.clone(),
            _ => place(parts[at].first_line),
        },
        cells: cells.clone(),
        ..assemble(&parts, at, function)
    });
    listings.collect()
}

fn assemble(parts: &[Part], own: usize, function: Function<'_>) -> Listing {
    let join = |chosen: &BTreeSet<usize>| {
        let mut text = String::new();
        for &at in chosen {
            let part = &parts[at];
            text += &"\n".repeat(part.first_line.saturating_sub(text.lines().count()));
            if at == own {
                text += &part.listing.source.text;
            } else {
                // The block is needed for something else, so rename any earlier solution in it.
                text += &function.renamed_in(&part.listing.source.text);
            }
        }
        text
    };
    let needed = needed_parts(parts, own);
    Listing {
        source: parts[own].listing.source.with_text(join(&needed)),
        own_block: (needed.len() > 1).then(|| join(&BTreeSet::from([own]))),
        ..parts[own].listing.clone()
    }
}

/// `own`, and transitively the parts that define the names it uses. Of several definitions, the
/// last one before it counts, as in a notebook, or else the first one after it.
fn needed_parts(parts: &[Part], own: usize) -> BTreeSet<usize> {
    let extension = |at: usize| parts[at].listing.language.extensions[0];
    let later = (own + 1..parts.len()).filter(|&at| !parts[at].is_solution);
    let nearest_first: Vec<(usize, BTreeSet<&str>)> = (0..=own)
        .rev()
        .chain(later)
        .filter(|&at| extension(at) == extension(own))
        .map(|at| (at, outline::defined_names(&parts[at].listing.source.code)))
        .collect();

    let mut needed = BTreeSet::from([own]);
    let mut seen = BTreeSet::new();
    let mut wanted =
        Vec::from_iter(outline::words(&parts[own].listing.source.code).chain([outline::ANY_NAME]));
    while let Some(name) = wanted.pop() {
        if seen.insert(name)
            && let Some(&(at, _)) = nearest_first.iter().find(|(_, names)| names.contains(name))
            && needed.insert(at)
        {
            wanted.extend(outline::words(&parts[at].listing.source.code));
        }
    }
    needed
}
