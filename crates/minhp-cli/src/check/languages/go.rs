use std::path::Path;

use super::recipe::{PROGRAM, ProgrammingLanguage, Recipe, command};
use crate::check::subject::Protocol;
use crate::check::submission::Submission;

pub const GO: ProgrammingLanguage = ProgrammingLanguage {
    extensions: &["go"],
    entry: "calculateMinimumHP",
    sign_of_main: Some(&["func", "main"]),
    comment: "//",
    install: "check.install.go",
    environment: &[
        ("GOTOOLCHAIN", "local"),
        ("GOWORK", "off"),
        ("GOFLAGS", ""),
        ("CGO_ENABLED", "0"),
    ],
    recipe,
};

/// What the judge imports when it is used, with a use that keeps the import from being an error.
const PACKAGES: [(&str, &str); 9] = [
    ("math", "math.Abs"),
    ("math/bits", "bits.Len"),
    ("sort", "sort.Ints"),
    ("slices", "slices.Max[[]int]"),
    ("fmt", "fmt.Sprint"),
    ("strings", "strings.Join"),
    ("strconv", "strconv.Itoa"),
    ("container/heap", "heap.Init"),
    ("container/list", "list.New"),
];

const DRIVER: &str = include_str!("../drivers/driver.go");

fn recipe(submission: &Submission, protocol: Protocol) -> Recipe {
    // Tests do no harm, unless they need a library from elsewhere.
    let tests: &[&str] = if submission.code.contains("\"github.com/") {
        &["func Test", "func Benchmark", "func Example"]
    } else {
        &[]
    };
    let submission = &without_unused_imports(&submission.without_blocks(tests));
    let mut imports = String::new();
    let mut uses = String::new();
    for (path, usage) in PACKAGES {
        let is_imported = submission.code.contains(&format!("\"{path}\""));
        if is_used(submission, path) && !is_imported {
            imports += &format!("import \"{path}\"\n");
            uses += &format!("var _ = {usage}\n");
        }
    }
    let is_about_package =
        |line: &str| line.trim_start().starts_with("package ") || line.starts_with("//go:build");
    let mut text = submission.without_lines(is_about_package).text;

    let mut files = Vec::new();
    let mut build = command(&["go", "build", "-trimpath", "-o", PROGRAM, "solution.go"]);
    if protocol == Protocol::Driven {
        text = text.replace("func main(", "func minhpOwnMain(");
        let entry = submission.entry(GO.entry).unwrap_or(GO.entry);
        files.push(("driver.go".into(), DRIVER.replace(GO.entry, entry)));
        build.push("driver.go".into());
    }
    let name = Path::new(&submission.name)
        .file_name()
        .unwrap_or_default()
        .display();
    files.push((
        "solution.go".into(),
        format!("package main\n{imports}//line {name}:1:1\n{text}{uses}"),
    ));
    Recipe {
        files,
        build,
        run: command(&[PROGRAM]),
        renames: vec![
            (format!("./{name}:"), format!("{name}:")),
            (format!("{name}:"), format!("{}:", submission.name)),
        ],
        driver: Some("./driver.go:"),
        ..Recipe::default()
    }
}

/// Whether the code names the package that `path` imports.
fn is_used(submission: &Submission, path: &str) -> bool {
    let package = path.rsplit('/').find(|&part| part != "v2");
    package.is_none_or(|package| submission.code.contains(&format!("{package}.")))
}

/// Go refuses them, and leaving out the tests makes some.
fn without_unused_imports(submission: &Submission) -> Submission {
    let before_functions = submission.code.split("func ").next().unwrap_or_default();
    submission.without_lines(|line| {
        let path = line
            .trim()
            .trim_start_matches("import ")
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        path.is_some_and(|path| before_functions.contains(line) && !is_used(submission, path))
    })
}
