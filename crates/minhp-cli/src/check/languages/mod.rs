//! How each language is built and run. To add one, write a file like these and list it here.
//!
//! Its driver goes in `../drivers`, and speaks [`Protocol::Driven`](super::subject::Protocol).

mod c;
mod c_family;
mod cpp;
mod go;
mod java;
mod javascript;
mod python;
mod recipe;
mod rust;

pub use recipe::{ProgrammingLanguage, Recipe};

pub const LANGUAGES: [ProgrammingLanguage; 7] = [
    cpp::CPP,
    c::C,
    python::PYTHON,
    java::JAVA,
    javascript::JAVASCRIPT,
    go::GO,
    rust::RUST,
];
