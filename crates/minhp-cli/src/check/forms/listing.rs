//! The code of one solution.

use super::notebook::CellStarts;
use crate::check::code::{Location, SourceFile};
use crate::check::languages::ProgrammingLanguage;

#[derive(Clone)]
pub struct Listing {
    /// Its file name, plus its position if the file holds several solutions.
    pub label: String,
    pub language: &'static ProgrammingLanguage,
    /// Each line has the number that it has in the file.
    pub source: SourceFile,
    /// If `source` was assembled from several blocks of notes, the solution's own block. The others
    /// may be fragments that do not compile.
    pub(super) own_block: Option<String>,
    pub cells: CellStarts,
}

impl Listing {
    pub fn new(location: &Location, language: &'static ProgrammingLanguage, text: String) -> Self {
        Self {
            label: location.name.clone(),
            language,
            source: SourceFile::new(location.clone(), text, language.comment),
            own_block: None,
            cells: CellStarts::default(),
        }
    }

    /// Without the other blocks of its notes, if it has any.
    pub fn alone(&self) -> Option<Self> {
        Some(Self {
            source: self.source.with_text(self.own_block.clone()?),
            own_block: None,
            ..self.clone()
        })
    }

    pub fn has_main(&self) -> bool {
        self.language
            .sign_of_main
            .is_some_and(|sign| self.source.has(sign))
    }

    /// Whether it can run by itself, and seems to read input.
    pub fn is_program(&self) -> bool {
        let is_script = self.language.sign_of_main.is_none();
        (is_script || self.has_main()) && self.source.reads_input()
    }
}
