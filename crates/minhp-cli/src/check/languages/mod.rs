//! How each language is built and run. To add one, write a file like these and list it here.

mod c;
mod cpp;
mod go;
mod java;
mod javascript;
mod python;
mod rust;

use std::ffi::OsString;
use std::path::Path;

use super::source::Source;
use super::subject::Protocol;

pub const LANGUAGES: [Language; 7] = [
    cpp::CPP,
    c::C,
    python::PYTHON,
    java::JAVA,
    javascript::JAVASCRIPT,
    go::GO,
    rust::RUST,
];

pub struct Language {
    pub extensions: &'static [&'static str],
    /// The function that the judge calls.
    pub entry: &'static str,
    /// Words that follow one another in a whole program; `None` for a script, which needs no `main`.
    pub sign_of_main: Option<&'static [&'static str]>,
    pub comment: &'static str,
    pub install: &'static str,
    /// For the compiler.
    pub environment: &'static [(&'static str, &'static str)],
    pub recipe: fn(&Source, Protocol) -> Recipe,
}

/// Commands run in the folder of the files. `./NAME` is a program that was built there.
#[derive(Default)]
pub struct Recipe {
    pub files: Vec<(String, String)>,
    /// Empty for a script.
    pub build: Vec<OsString>,
    pub run: Vec<OsString>,
    /// What to replace in messages, where the compiler cannot be told the user's own file name.
    pub renames: Vec<(String, String)>,
}

/// With this name it runs on Windows too.
const PROGRAM: &str = "./solution.exe";

fn command(words: &[&str]) -> Vec<OsString> {
    words.iter().map(OsString::from).collect()
}

/// The program that a variable such as `CXX` names, with any flags in it, or else `default`.
fn tool(variable: &str, default: &str, arguments: &[&str]) -> Vec<OsString> {
    let set = std::env::var(variable)
        .ok()
        .filter(|set| !set.trim().is_empty())
        .unwrap_or_else(|| default.to_owned());
    let mut words = if Path::new(&set).is_file() {
        command(&[&set])
    } else {
        command(&Vec::from_iter(set.split_whitespace()))
    };
    if Path::new(&words[0]).components().count() > 1 {
        // It will be started from another folder.
        words[0] = std::path::absolute(&words[0]).map_or(words[0].clone(), OsString::from);
    }
    [words, command(arguments)].concat()
}

/// `text` as a string literal, which is written alike in C, Python and JavaScript.
fn string_literal(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}

/// C and C++ are built alike: the judge's headers, the solution under its own name, then the driver.
fn c_family(
    source: &Source,
    file: &str,
    compiler: Vec<OsString>,
    headers: &str,
    driver: Option<&str>,
) -> Recipe {
    // A whole program that compiles without these might clash with them.
    let headers = if driver.is_none() && source.has(&["include"]) {
        ""
    } else {
        headers
    };
    let rename_main = if driver.is_some() {
        "#define main minhp_own_main\n"
    } else {
        ""
    };
    let driver = driver.map_or(String::new(), |driver| {
        format!("\n#undef main\n#line 1 \"the driver of minhp\"\n{driver}")
    });
    let text = format!(
        "{headers}{rename_main}#line 1 {}\n{}\n{driver}",
        string_literal(&source.name),
        source.text
    );
    // Optimising can hide an overflow that fails elsewhere, unless it is defined to wrap.
    let flags = command(&[
        "-O2",
        "-fwrapv",
        "-w",
        "-o",
        PROGRAM,
        file,
        "-lm",
        "-idirafter",
        "spare",
        "-iquote",
    ]);
    let build = [compiler, flags, vec![source.folder.clone().into()]].concat();
    // What Visual Studio's projects include, and what only GCC has.
    let spare = [
        ("stdafx.h", ""),
        ("pch.h", ""),
        ("bits/stdc++.h", cpp::HEADERS),
    ];
    let spare = spare.map(|(name, headers)| (format!("spare/{name}"), includes(headers)));
    Recipe {
        files: [&[(file.into(), text)], &spare[..]].concat(),
        build,
        run: command(&[PROGRAM]),
        ..Recipe::default()
    }
}

fn includes(headers: &str) -> String {
    headers
        .split_whitespace()
        .flat_map(|header| ["#include <", header, ">\n"])
        .collect()
}
