//! `go build` needs a writable cache, and would take seconds to fill an empty one. So the standard
//! packages are built beforehand in the user's own cache, and the compiler and the linker are
//! called directly.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use super::recipe::{Linkage, PROGRAM, ProgrammingLanguage, Project, Protocol, Recipe, command};
use super::toolchain::{self, Missing};
use crate::check::code::{SourceFile, outline};

pub const GO: ProgrammingLanguage = ProgrammingLanguage {
    extensions: &["go"],
    entry: "calculateMinimumHP",
    sign_of_main: Some(&["func", "main"]),
    comment: "//",
    install: "check.install.go",
    imports: |_| Vec::new(),
    linkage: Linkage::Names(declared_names),
    recipe,
};

/// The packages that the judge imports automatically, each with a use that prevents an "unused
/// import" error.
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

/// The root of the installation, and the folder of its compiler and linker.
static FOLDERS: LazyLock<Result<(PathBuf, PathBuf), Missing>> = LazyLock::new(|| {
    let answer = toolchain::answer(go()?.args(["env", "GOROOT", "GOTOOLDIR"]))?;
    let (root, tools) = answer.split_once('\n').unwrap_or_default();
    Ok((root.into(), tools.into()))
});

fn go() -> Result<Command, Missing> {
    let mut go = toolchain::query(toolchain::find("go")?);
    go.envs([
        ("GOTOOLCHAIN", "local"),
        ("GOWORK", "off"),
        ("GO111MODULE", "off"),
        ("GOFLAGS", ""),
        ("CGO_ENABLED", "0"),
    ]);
    Ok(go)
}

fn recipe(project: &Project<'_>) -> Result<Recipe, Missing> {
    let (root, tools) = FOLDERS.as_ref().map_err(Missing::clone)?;
    let mut recipe = Recipe {
        run: vec![project.path(PROGRAM)],
        toolchain: [toolchain::installation(tools), vec![tools.clone()]].concat(),
        driver: Some("minhp_driver.go:"),
        ..Recipe::default()
    };
    for (index, file) in project.files().enumerate() {
        let path = format!("minhp_{index}.go");
        let mut text = prepared(file, project, &project.folder.join(&path));
        if index > 0 || project.protocol == Protocol::Driven {
            text = text.replace("func main(", &format!("func minhpOwnMain{index}("));
        }
        recipe.add_for(file, path, text);
    }
    if project.protocol == Protocol::Driven {
        recipe.add("minhp_driver.go", DRIVER.replace(GO.entry, project.entry));
    }

    let mut compile = command![tools.join("compile"), "-p", "main", "-complete", "-pack"];
    compile.extend(command!["-importcfg", "packages", "-o", "main.a"]);
    compile.extend(recipe.files.iter().map(|(path, _)| path.into()));
    let link = command![
        tools.join("link"),
        "-importcfg",
        "packages",
        "-w",
        "-o",
        PROGRAM,
        "main.a"
    ];
    recipe.build = vec![compile, link];

    let packages = standard_packages(&recipe, root)?;
    let archives = packages.lines().filter_map(|line| line.split_once('='));
    recipe
        .toolchain
        .extend(archives.map(|(_, archive)| archive.into()));
    recipe.add("packages", packages);
    Ok(recipe)
}

/// Builds the standard packages that the recipe's files name, and lists them for the compiler.
fn standard_packages(recipe: &Recipe, root: &Path) -> Result<String, Missing> {
    const LINE: &str = "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}";
    let is_standard = |path: &&str| {
        let is_plain = path.starts_with(char::is_lowercase)
            && path
                .chars()
                .all(|letter| letter.is_ascii_alphanumeric() || letter == '/');
        is_plain && *path != "cmd" && root.join("src").join(path).is_dir()
    };
    let heads = recipe
        .files
        .iter()
        .filter_map(|(_, text)| text.split("\nfunc ").next());
    let paths = BTreeSet::from_iter(heads.flat_map(|head| head.split('"')).filter(is_standard));
    let list = ["list", "-e", "-export", "-deps", "-f", LINE, "runtime"];
    toolchain::answer(go()?.args(list).args(paths))
}

/// The file as a part of the package `main`, with the judge's imports, to be written at `path`.
fn prepared(source: &SourceFile, project: &Project<'_>, path: &Path) -> String {
    // Tests do no harm, unless they need a library from elsewhere.
    let tests: &[&str] = if source.code.contains("\"github.com/") {
        &["func Test", "func Benchmark", "func Example"]
    } else {
        &[]
    };
    let source = without_qualifiers(&source.without_blocks(tests), project.helpers);
    let source = &without_unused_imports(&source);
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
    let text = source.without_lines(is_about_package).text;
    let path = path.display();
    format!("package main\n{imports}//line {path}:1:1\n{text}{uses}")
}

/// With `Floor` for `util.Floor`, where `util` is the package of a helper.
fn without_qualifiers(source: &SourceFile, helpers: &[SourceFile]) -> SourceFile {
    let is_imported = |package: &&str| source.code.contains(&format!("/{package}\""));
    let packages = helpers
        .iter()
        .flat_map(|helper| helper.named_by(&["package"]));
    let mut text = source.text.clone();
    for package in packages.filter(is_imported) {
        text = text.replace(&format!("{package}."), "");
    }
    source.with_text(text)
}

fn declared_names(source: &SourceFile) -> Vec<&str> {
    let heads = source
        .code
        .lines()
        .filter(|line| !line.starts_with("func ("));
    let names = heads.filter_map(|line| {
        let (keyword, rest) = line.split_once(' ')?;
        let declares = ["const", "func", "type", "var"].contains(&keyword);
        outline::words(rest).next().filter(|_| declares)
    });
    names
        .filter(|&name| name != "main" && name != "init")
        .collect()
}

/// Whether the code names the package that `path` imports.
fn is_used(source: &SourceFile, path: &str) -> bool {
    let package = path.rsplit('/').find(|&part| part != "v2");
    package.is_none_or(|package| source.code.contains(&format!("{package}.")))
}

/// Removes unused imports, which Go refuses. Leaving out the tests can make some unused.
fn without_unused_imports(source: &SourceFile) -> SourceFile {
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
