//! How each language is built and run. To add one, write a file like these and list it here.
//!
//! Its driver goes in `../drivers`, and speaks [`Protocol::Driven`].

mod c;
mod c_compiler;
mod c_family;
mod cpp;
mod csharp;
mod go;
mod java;
mod javascript;
mod python;
mod recipe;
mod rust;
mod toolchain;
mod typescript;

pub use recipe::{Linkage, ProgrammingLanguage, Project, Protocol, Recipe, Sanitizer};
pub use toolchain::{Missing, listed_in};

pub const LANGUAGES: [ProgrammingLanguage; 9] = [
    cpp::CPP,
    c::C,
    python::PYTHON,
    java::JAVA,
    javascript::JAVASCRIPT,
    typescript::TYPESCRIPT,
    csharp::CSHARP,
    go::GO,
    rust::RUST,
];
