use super::recipe::{PROGRAM, ProgrammingLanguage, Recipe, command};
use crate::check::subject::Protocol;
use crate::check::submission::Submission;

pub const RUST: ProgrammingLanguage = ProgrammingLanguage {
    extensions: &["rs"],
    entry: "calculate_minimum_hp",
    sign_of_main: Some(&["fn", "main"]),
    comment: "//",
    install: "check.install.rust",
    environment: &[],
    recipe,
};

const DRIVER: &str = include_str!("../drivers/driver.rs");
const INCLUSION: &str = "include!(\"driver.rs\");";

fn recipe(submission: &Submission, protocol: Protocol) -> Recipe {
    let files = match protocol {
        Protocol::Driven => {
            let driver = DRIVER.replace("OWNER::", &format!("{}::", owner(submission)));
            vec![
                ("solution.rs".into(), with_driver(submission)),
                ("driver.rs".into(), driver),
            ]
        }
        Protocol::Program => vec![("solution.rs".into(), submission.text.clone())],
    };
    let rename = format!(
        "--remap-path-prefix=solution.rs={}",
        submission.name.replace('=', "_")
    );
    let mut build = command(&[
        "rustc",
        "--edition=2021",
        "-Copt-level=2",
        "--cap-lints=allow",
    ]);
    build.extend(command(&[&rename, "-o", PROGRAM, "solution.rs"]));
    Recipe {
        files,
        build,
        run: command(&[PROGRAM]),
        renames: vec![(INCLUSION.into(), String::new())],
        driver: Some(" driver.rs:"),
        ..Recipe::default()
    }
}

fn with_driver(submission: &Submission) -> String {
    // In its author's crate, `Solution` is declared one module up.
    let is_from_outside = |line: &str| {
        let is_import = line.starts_with("use super::") || line.starts_with("use crate::");
        is_import && line.contains(';')
    };
    submission
        .without_lines(is_from_outside)
        .text
        .replace("impl super::Solution", "impl crate::Solution")
        .replace("fn main(", "fn minhp_own_main(")
        + INCLUSION
}

/// The path of what has the entry point.
fn owner(submission: &Submission) -> String {
    match module_of_solution(submission) {
        Some(module) => format!("{module}::Solution"),
        None if submission.has(&["Solution"]) => "Solution".to_owned(),
        None => "self".to_owned(),
    }
}

fn module_of_solution(submission: &Submission) -> Option<&str> {
    let before = submission.code.split("struct Solution").next()?;
    let is_nested = before.matches('{').count() > before.matches('}').count();
    if !is_nested {
        return None;
    }
    let (_, module) = before.rsplit_once("mod ")?;
    module.split([' ', '{']).next()
}
