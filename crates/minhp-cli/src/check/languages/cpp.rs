use std::sync::LazyLock;

use super::c_compiler::CCompiler;
use super::c_family::{self, Dialect};
use super::recipe::{Linkage, ProgrammingLanguage, Project, Protocol, Recipe};
use super::toolchain::Missing;
use crate::check::code::{SourceFile, outline};

pub const CPP: ProgrammingLanguage = ProgrammingLanguage {
    extensions: &["cpp", "cc", "cxx", "c++", "hpp", "h"],
    entry: "calculateMinimumHP",
    sign_of_main: Some(&["main"]),
    comment: "//",
    install: "check.install.cpp",
    imports: |source| c_family::imports(source, UNITS),
    linkage: Linkage::Units(UNITS),
    recipe,
};

const UNITS: &[&str] = &["cpp", "cc", "cxx", "c++", "c"];
const DRIVER: &str = include_str!("../drivers/driver.cpp");
const MAIN: &str = include_str!("../drivers/main.cpp");

/// C++23, 20 and 17, by the names that the most compilers know.
const STANDARDS: [&str; 3] = ["-std=gnu++2b", "-std=gnu++2a", "-std=gnu++1z"];

static COMPILER: LazyLock<Result<CCompiler, Missing>> =
    LazyLock::new(|| CCompiler::find("CXX", "c++", "probe.cpp", &STANDARDS));

fn recipe(project: &Project<'_>) -> Result<Recipe, Missing> {
    let dialect = Dialect {
        units: UNITS,
        compiler: COMPILER.as_ref().map_err(Missing::clone)?,
        flags: &["-D_GLIBCXX_ASSERTIONS"],
        prelude: DRIVER,
    };
    let declared = with_class_declared(project);
    let project = &Project {
        source: declared.as_ref().unwrap_or(project.source),
        ..*project
    };
    let main = (project.protocol == Protocol::Driven).then(|| main_for(project));
    Ok(c_family::recipe(project, &dialect, main.as_deref()))
}

/// Adds a declaration of the class, if it is missing. On InterviewBit a solution only defines
/// methods, and the judge declares their class.
fn with_class_declared(project: &Project<'_>) -> Option<SourceFile> {
    if project
        .files()
        .any(|file| classes(file).contains(&"Solution"))
    {
        return None;
    }
    let source = project.source;
    let mut methods = String::new();
    let mut first_returned = None;
    for (at, owner) in source.code.match_indices("Solution::") {
        let (before, after) = source.code.split_at(at);
        if before.matches('{').count() == before.matches('}').count() {
            let returned = before.trim_end().rsplit(['\n', ';', '}']).next()?;
            let (method, _) = after[owner.len()..].split_once('{')?;
            methods += &format!("{returned} {method}; ").replace('\n', " ");
            first_returned.get_or_insert(returned.trim());
        }
    }
    // Just before the first method, so that its types are known and no line moves.
    let returned = first_returned?;
    let is_first_method = |&(at, _): &(usize, &str)| {
        let after = &source.text[at + returned.len()..];
        let line_before = source.text[..at].rsplit('\n').next().unwrap_or_default();
        after.trim_start().starts_with("Solution::") && !line_before.contains("//")
    };
    let (at, _) = source.text.match_indices(returned).find(is_first_method)?;
    let (before, after) = source.text.split_at(at);
    Some(source.with_text(format!("{before}struct Solution {{ {methods}}}; {after}")))
}

fn main_for(project: &Project<'_>) -> String {
    let source = project.source;
    let mut main = String::new();
    for name in source.named_by(&["namespace"]) {
        let is_declared = source.code.contains(&format!("namespace {name}"));
        if is_declared && !source.has(&["using", "namespace", name]) {
            main += &format!("using namespace {name};\n");
        }
    }
    let mut owners = Vec::from_iter(project.files().flat_map(|file| owners(file, project.entry)));
    // `Solution`, or else the last class under another name.
    owners.sort_by_key(|&class| class == "Solution");
    let entry = match owners.last() {
        // On the heap, since a solution may hold large arrays.
        Some(class) => format!("std::unique_ptr<{class}>(new {class}())->{}", project.entry),
        None => project.entry.to_owned(),
    };
    main + &MAIN.replace("MINHP_ENTRY", &entry)
}

fn classes(source: &SourceFile) -> Vec<&str> {
    source.named_by(&["class", "struct"])
}

/// The classes that have `method` directly between their braces.
fn owners<'a>(source: &'a SourceFile, method: &str) -> Vec<&'a str> {
    // For each brace that is open, the class whose body it starts.
    let mut open: Vec<Option<&str>> = Vec::new();
    let mut owners = Vec::new();
    for piece in source.code.split_inclusive(['{', '}', ';']) {
        let words = Vec::from_iter(outline::words(piece));
        if words.contains(&method) {
            owners.extend(open.last().copied().flatten());
        }
        if piece.ends_with('{') {
            let class = words
                .windows(2)
                .rfind(|pair| ["class", "struct"].contains(&pair[0]));
            let last_line = piece.trim_end_matches(['{', ' ', '\n']).lines().next_back();
            let is_function = last_line.is_some_and(|line| line.contains(')'));
            open.push(class.map(|pair| pair[1]).filter(|_| !is_function));
        } else if piece.ends_with('}') {
            open.pop();
        }
    }
    owners
}
