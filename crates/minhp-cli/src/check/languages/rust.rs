use super::{Language, PROGRAM, Protocol, Recipe, Source, command};

pub const RUST: Language = Language {
    extensions: &["rs"],
    entry: "calculate_minimum_hp",
    sign_of_main: Some(&["fn", "main"]),
    comment: "//",
    install: "Rust, with rustup",
    environment: &[],
    recipe,
};

/// What is imported by `*` yields to the solution's own names.
const DRIVER: &str = r#"
mod minhp_prelude {
    pub use std::{cmp, cmp::{Ordering, Reverse, max, min}, collections::*, mem};
    pub struct Solution;
}
use minhp_prelude::*;

fn main() {
    let drive = || {
        let cases = ::std::fs::read_to_string("cases").unwrap();
        let mut numbers = cases.split_whitespace().map(|word| word.parse::<i32>().unwrap());
        let mut next = || numbers.next().unwrap();
        let mut answers = ::std::fs::OpenOptions::new().append(true).open("answers").unwrap();
        let mut write = |line: String| ::std::io::Write::write_all(&mut answers, line.as_bytes()).unwrap();
        write("ready\n".into());
        for _ in 0..next() {
            let (rows, cols) = (next(), next());
            let grid: Vec<Vec<i32>> = (0..rows).map(|_| (0..cols).map(|_| next()).collect()).collect();
            write(format!("{}\n", OWNER::calculate_minimum_hp(grid)));
        }
    };
    let ended = ::std::thread::Builder::new().name("solution".into()).stack_size(128 << 20).spawn(drive).unwrap().join();
    ::std::process::exit(if ended.is_ok() { 0 } else { 101 });
}
"#;

fn recipe(source: &Source, protocol: Protocol) -> Recipe {
    let (mut text, mut owner) = (
        source.text.clone(),
        if source.has(&["Solution"]) {
            "Solution"
        } else {
            "self"
        }
        .to_owned(),
    );
    if protocol == Protocol::Driven {
        // In its owner's crate, `Solution` is declared one module up.
        let is_from_outside = |line: &str| {
            ["use super::", "use crate::"]
                .iter()
                .any(|path| line.starts_with(path))
        };
        text = source
            .map_lines(|line| {
                if is_from_outside(line) && line.contains(';') {
                    ""
                } else {
                    line
                }
            })
            .text;
        text = text
            .replace("impl super::Solution", "impl crate::Solution")
            .replace("fn main(", "fn minhp_own_main(")
            + "include!(\"driver.rs\");";
        let head = source
            .code
            .split("struct Solution")
            .next()
            .filter(|head| head.matches('{').count() > head.matches('}').count());
        if let Some(module) =
            head.and_then(|head| head.rsplit_once("mod ")?.1.split([' ', '{']).next())
        {
            owner = format!("{module}::Solution");
        }
    }
    let rename = format!(
        "--remap-path-prefix=solution.rs={}",
        source.name.replace('=', "_")
    );
    let build = command(&[
        "rustc",
        "--edition=2021",
        "-Copt-level=2",
        "--cap-lints=allow",
        &rename,
        "-o",
        PROGRAM,
        "solution.rs",
    ]);
    Recipe {
        files: vec![
            ("solution.rs".into(), text),
            ("driver.rs".into(), DRIVER.replace("OWNER", &owner)),
        ],
        build,
        run: command(&[PROGRAM]),
        ..Recipe::default()
    }
}
