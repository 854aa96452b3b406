use std::path::Path;

use super::recipe::{Language, PROGRAM, Recipe, command};
use crate::check::source::Source;
use crate::check::subject::Protocol;

pub const GO: Language = Language {
    extensions: &["go"],
    entry: "calculateMinimumHP",
    sign_of_main: Some(&["func", "main"]),
    comment: "//",
    install: "Go 1.21 or later",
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

fn recipe(source: &Source, protocol: Protocol) -> Recipe {
    // Tests do no harm, unless they need a library from elsewhere.
    let tests: &[&str] = if source.code.contains("\"github.com/") {
        &["func Test", "func Benchmark", "func Example"]
    } else {
        &[]
    };
    let source = &without_unused_imports(&source.without_blocks(tests));
    let mut imports = String::new();
    let mut uses = String::new();
    for (path, usage) in PACKAGES {
        let is_imported = source.code.contains(&format!("\"{path}\""));
        if is_used(source, path) && !is_imported {
            imports += &format!("import \"{path}\"\n");
            uses += &format!("var _ = {usage}\n");
        }
    }
    let is_about_package =
        |line: &str| line.trim_start().starts_with("package ") || line.starts_with("//go:build");
    let mut text = source.without_lines(is_about_package).text;

    let mut files = Vec::new();
    let mut build = command(&["go", "build", "-trimpath", "-o", PROGRAM, "solution.go"]);
    if protocol == Protocol::Driven {
        text = text.replace("func main(", "func minhpOwnMain(");
        files.push(("driver.go".into(), DRIVER.into()));
        build.push("driver.go".into());
    }
    let name = Path::new(&source.name)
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
            (format!("{name}:"), format!("{}:", source.name)),
        ],
    }
}

/// Whether the code names the package that `path` imports.
fn is_used(source: &Source, path: &str) -> bool {
    let package = path.rsplit('/').find(|&part| part != "v2");
    package.is_none_or(|package| source.code.contains(&format!("{package}.")))
}

/// Go refuses them, and leaving out the tests makes some.
fn without_unused_imports(source: &Source) -> Source {
    let before_functions = source.code.split("func ").next().unwrap_or_default();
    source.without_lines(|line| {
        let path = line
            .trim()
            .trim_start_matches("import ")
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        path.is_some_and(|path| before_functions.contains(line) && !is_used(source, path))
    })
}
