//! What C and C++ share: one file that holds a prelude, the solution and then our `main`.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

use super::c_compiler::{self, CCompiler};
use super::recipe::{PROGRAM, Project, Recipe, command, copy_of};
use crate::check::code::SourceFile;
use crate::output::extension;

/// The file name that our own lines have in messages.
const DRIVER_NAME: &str = "the driver of minhp";

/// The extensions of what may be included. Nothing else is copied for the compiler to read.
const HEADERS: [&str; 8] = ["h", "hh", "hpp", "hxx", "inc", "inl", "ipp", "tpp"];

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
    /// The extensions of files that are compiled, the usual one first.
    pub units: &'static [&'static str],
    pub compiler: &'a CCompiler,
    pub flags: &'static [&'static str],
    /// The judge's headers, and the part of the driver that must come before the solution's macros.
    pub prelude: &'a str,
}

/// `main` is `None` for a whole program, which has its own.
pub fn recipe(project: &Project<'_>, dialect: &Dialect<'_>, main: Option<&str>) -> Recipe {
    let source = project.source;
    let ours = |text: &str| format!("#line 1 \"{DRIVER_NAME}\"\n{text}");
    let prelude = ours(dialect.prelude);
    let solution = with_optional_headers(source);
    let mut stand_in = String::new();
    let alone = match main {
        Some(_) => format!("{prelude}#define main minhp_own_main\n{solution}"),
        None if !source.has(&["include"]) => format!("{prelude}{solution}"),
        // A whole program that compiles without the prelude might clash with it.
        None => {
            if !source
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

    let mut recipe = Recipe {
        run: vec![project.path(PROGRAM)],
        toolchain: dialect.compiler.folders.clone(),
        variables: c_compiler::variables(),
        driver: Some(DRIVER_NAME),
        sanitizer: dialect.compiler.sanitizer,
        ..Recipe::default()
    };
    let alone_file = format!("alone.{}", dialect.units[0]);
    let whole_file = format!("whole.{}", dialect.units[0]);
    recipe.add(&alone_file, alone);
    recipe.add(&whole_file, whole);
    recipe.add("common/bits/stdc++.h", COMMON_HEADERS);
    // A fallback, since only GCC has this header.
    recipe.add(
        "spare/bits/stdc++.h",
        format!("{COMMON_HEADERS}{ALL_HEADERS}"),
    );
    recipe.add("spare/minhp_stand_in.h", stand_in);

    let mut link = command!["-o", PROGRAM, whole_file];
    for (index, helper) in project.helpers.iter().enumerate() {
        let copy = copy_of(&helper.location.path);
        let mut text = format!(
            "#line 1 {}\n{}",
            string_literal(&helper.name()),
            helper.text
        );
        if is_compiled_apart(helper, project, dialect) {
            text.insert_str(0, &format!("#define main minhp_own_main_{index}\n"));
            link.push(copy.clone().into());
        }
        recipe.add_for(helper, copy, text);
    }
    link.extend(
        dialect
            .compiler
            .link_flag
            .iter()
            .cloned()
            .chain(command!["-lm"]),
    );

    let mut flags = Vec::from_iter(FLAGS.iter().chain(dialect.flags).map(OsString::from));
    // The solution's own folder comes first.
    let mut seen = BTreeSet::new();
    let folders = project.files().map(|file| file.location.folder());
    for folder in folders.filter(|&folder| seen.insert(folder)) {
        flags.extend(command!["-iquote", copy_of(folder)]);
    }
    let compile = |more: Vec<OsString>| dialect.compiler.command([flags.clone(), more].concat());
    // All of C++'s headers take seconds, so they are left out until they prove to be needed.
    recipe.build = vec![compile([command!["-Icommon"], link.clone()].concat())];
    // Without our `main`, every error is the solution's own, even an unclosed brace.
    recipe.slow_build = vec![
        compile(command!["-w", "-fsyntax-only", alone_file]),
        compile(link),
    ];
    recipe
}

/// Whether a helper is compiled as its own unit. It is not if it is included, or is a second
/// solution.
fn is_compiled_apart(helper: &SourceFile, project: &Project<'_>, dialect: &Dialect<'_>) -> bool {
    let path = &helper.location.path;
    let mut headers = project.files().flat_map(own_headers);
    dialect.units.contains(&extension(path).as_str())
        && !headers.any(|header| Path::new(header).file_name() == path.file_name())
        && !(project.defines_entry(helper) && project.defines_entry(project.source))
}

/// What the source includes in quotes, and for each header the file of the same name to compile.
pub fn imports(source: &SourceFile, units: &[&str]) -> Vec<String> {
    let mut files = Vec::new();
    for header in own_headers(source) {
        let Some((stem, extension)) = header.rsplit_once('.') else {
            continue;
        };
        if HEADERS.contains(&extension) {
            files.push(header.to_owned());
            files.extend(units.iter().map(|unit| format!("{stem}.{unit}")));
        } else if units.contains(&extension) {
            files.push(header.to_owned());
        }
    }
    files
}

/// The headers that the source includes in quotes, which are usually its own.
fn own_headers(source: &SourceFile) -> impl Iterator<Item = &str> {
    source
        .code
        .lines()
        .filter_map(|line| included(line, '"', '"'))
}

/// The solution under its own name and line numbers, with a stand-in for each header that is
/// missing.
fn with_optional_headers(source: &SourceFile) -> String {
    let mut macros = String::new();
    let mut text = String::new();
    // The judge has uthash, so a missing header is not the solution's error.
    let lines = source.text.replace("<uthash.h>", "\"uthash.h\"");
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
    format!("{macros}#line 1 {}\n{text}", string_literal(&source.name()))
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
