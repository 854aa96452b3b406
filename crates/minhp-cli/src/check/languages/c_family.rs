//! What C and C++ share: one file that holds a prelude, the solution and then our `main`.

use super::recipe::{PROGRAM, Recipe, command};
use super::toolchain::Toolchain;
use crate::check::submission::Submission;

/// Warnings are recognised by their English words.
pub const ENVIRONMENT: &[(&str, &str)] = &[("LANGUAGE", "en")];

/// The file name that our own lines have in messages.
const DRIVER_NAME: &str = "the driver of minhp";

const COMMON_HEADERS: &str = include_str!("../drivers/headers.hpp");
const ALL_HEADERS: &str = include_str!("../drivers/all_headers.hpp");

const FLAGS: &[&str] = &[
    "-DONLINE_JUDGE",
    // Optimising can hide an overflow that fails elsewhere, unless it is defined to wrap.
    "-fwrapv",
    "-Wreturn-type",
    "-Wno-narrowing",
    "-idirafter",
    "spare",
];

pub struct Dialect<'a> {
    pub extension: &'static str,
    pub toolchain: &'a Toolchain,
    pub flags: &'static [&'static str],
    /// The judge's headers, and the part of the driver that the solution's macros must not reach.
    pub prelude: &'a str,
}

/// `main` is `None` for a whole program, which has its own.
pub fn recipe(submission: &Submission, dialect: &Dialect<'_>, main: Option<&str>) -> Recipe {
    let ours = |text: &str| format!("#line 1 \"{DRIVER_NAME}\"\n{text}");
    let prelude = ours(dialect.prelude);
    let solution = with_optional_headers(submission);
    let mut stand_in = String::new();
    let alone = match main {
        Some(_) => format!("{prelude}#define main minhp_own_main\n{solution}"),
        None if !submission.has(&["include"]) => format!("{prelude}{solution}"),
        // A whole program that compiles without the prelude might clash with it.
        None => {
            if !submission
                .code
                .lines()
                .any(|line| included(line, '<', '>').is_some())
            {
                stand_in = format!("#pragma once\n{prelude}");
            }
            solution
        }
    };
    let whole = format!("{alone}\n#undef main\n{}", ours(main.unwrap_or_default()));

    let alone_file = format!("alone.{}", dialect.extension);
    let whole_file = format!("whole.{}", dialect.extension);
    let folder = submission.folder.to_string_lossy();
    let compile = |arguments: &[&str]| {
        let all = [FLAGS, dialect.flags, &["-iquote", &folder], arguments].concat();
        dialect.toolchain.command(&all)
    };
    Recipe {
        // All of C++'s headers take seconds, so they are left out until they prove to be needed.
        build: compile(&["-Icommon", "-o", PROGRAM, &whole_file, "-lm"]),
        slow_build: vec![
            // Without our `main`, every error is the solution's own, even an unclosed brace.
            compile(&["-w", "-fsyntax-only", &alone_file]),
            compile(&["-o", PROGRAM, &whole_file, "-lm"]),
        ],
        files: vec![
            (alone_file, alone),
            (whole_file, whole),
            ("common/bits/stdc++.h".into(), COMMON_HEADERS.into()),
            // Only GCC has one of its own.
            (
                "spare/bits/stdc++.h".into(),
                format!("{COMMON_HEADERS}{ALL_HEADERS}"),
            ),
            ("spare/minhp_stand_in.h".into(), stand_in),
        ],
        run: command(&[PROGRAM]),
        driver: Some(DRIVER_NAME),
        sanitizer: dialect.toolchain.sanitizer,
        ..Recipe::default()
    }
}

/// The headers that the solution includes in quotes, as one does with one's own.
pub fn own_headers(submission: &Submission) -> impl Iterator<Item = &str> {
    submission
        .code
        .lines()
        .filter_map(|line| included(line, '"', '"'))
}

/// The solution under its own name and line numbers, with a stand-in for each header that is missing.
fn with_optional_headers(submission: &Submission) -> String {
    let mut macros = String::new();
    let mut text = String::new();
    // The judge has uthash, so its absence is no error of the solution's either.
    let lines = submission.text.replace("<uthash.h>", "\"uthash.h\"");
    for (index, line) in lines.lines().enumerate() {
        match included(line, '"', '"') {
            Some(header) => {
                let name = format!("MINHP_HEADER_{index}");
                let header = format!("\"{header}\"");
                macros += &format!(
                    "#if __has_include({header})\n#define {name} {header}\n\
                     #else\n#define {name} <minhp_stand_in.h>\n#endif\n"
                );
                text += &line.replacen(&header, &name, 1);
            }
            None => text += line,
        }
        text.push('\n');
    }
    format!(
        "{macros}#line 1 {}\n{text}",
        string_literal(&submission.name)
    )
}

/// The header that the line includes between these marks.
fn included(line: &str, open: char, close: char) -> Option<&str> {
    let directive = line.trim_start().strip_prefix('#')?.trim_start();
    let rest = directive.strip_prefix("include")?.trim_start();
    let (header, _) = rest.strip_prefix(open)?.split_once(close)?;
    Some(header)
}

fn string_literal(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}
