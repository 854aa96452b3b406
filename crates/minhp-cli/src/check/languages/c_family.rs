//! What C and C++ share: one file that holds a prelude, the solution and then our `main`.

use std::ffi::OsString;

use super::recipe::{PROGRAM, Recipe, command};
use crate::check::submission::Submission;

pub const CPP_HEADERS: &str = include_str!("../drivers/headers.hpp");

/// Found only if the system lacks them: what Visual Studio's projects include, and what only GCC has.
const SPARE_HEADERS: [(&str, &str); 3] = [
    ("stdafx.h", ""),
    ("pch.h", ""),
    ("bits/stdc++.h", CPP_HEADERS),
];

/// `main` is `None` for a whole program, which has its own.
pub fn recipe(
    submission: &Submission,
    file: &str,
    compiler: Vec<OsString>,
    prelude: &str,
    main: Option<&str>,
) -> Recipe {
    let solution = format!(
        "#line 1 {}\n{}\n",
        string_literal(&submission.name),
        submission.text
    );
    let text = match main {
        Some(main) => format!(
            "{prelude}#define main minhp_own_main\n{solution}\n\
             #undef main\n#line 1 \"the driver of minhp\"\n{main}"
        ),
        // A whole program that compiles without the prelude might clash with it.
        None if submission.has(&["include"]) => solution,
        None => format!("{prelude}{solution}"),
    };
    let mut files = vec![(file.to_owned(), text)];
    files.extend(SPARE_HEADERS.map(|(name, text)| (format!("spare/{name}"), text.to_owned())));

    let mut build = compiler;
    // Optimising can hide an overflow that fails elsewhere, unless it is defined to wrap.
    build.extend(command(&["-O2", "-fwrapv", "-w"]));
    build.extend(command(&["-o", PROGRAM, file, "-lm"]));
    build.extend(command(&["-idirafter", "spare", "-iquote"]));
    build.push(submission.folder.clone().into());
    Recipe {
        files,
        build,
        run: command(&[PROGRAM]),
        ..Recipe::default()
    }
}

fn string_literal(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}
