use std::sync::LazyLock;

use super::c_family::{self, Dialect};
use super::recipe::{ProgrammingLanguage, Recipe};
use super::toolchain::Toolchain;
use crate::check::subject::Protocol;
use crate::check::submission::Submission;

pub const CPP: ProgrammingLanguage = ProgrammingLanguage {
    extensions: &["cpp", "cc", "cxx", "c++", "hpp", "h"],
    entry: "calculateMinimumHP",
    sign_of_main: Some(&["main"]),
    comment: "//",
    install: "check.install.cpp",
    environment: c_family::ENVIRONMENT,
    recipe,
};

const DRIVER: &str = include_str!("../drivers/driver.cpp");
const MAIN: &str = include_str!("../drivers/main.cpp");

/// C++23, 20 and 17, by the names that the most compilers know.
const STANDARDS: [&str; 3] = ["-std=gnu++2b", "-std=gnu++2a", "-std=gnu++1z"];

static TOOLCHAIN: LazyLock<Toolchain> =
    LazyLock::new(|| Toolchain::find("CXX", "c++", "probe.cpp", &STANDARDS));

fn recipe(submission: &Submission, protocol: Protocol) -> Recipe {
    let dialect = Dialect {
        extension: "cpp",
        toolchain: &TOOLCHAIN,
        flags: &["-D_GLIBCXX_ASSERTIONS"],
        prelude: DRIVER,
    };
    let submission = &with_class_declared(submission).unwrap_or_else(|| submission.clone());
    let main = (protocol == Protocol::Driven).then(|| main_for(submission));
    c_family::recipe(submission, &dialect, main.as_deref())
}

/// On InterviewBit a solution only defines methods, and the judge declares their class.
fn with_class_declared(submission: &Submission) -> Option<Submission> {
    let declares_class = |header: &str| {
        let text = std::fs::read(submission.folder.join(header)).unwrap_or_default();
        String::from_utf8_lossy(&text).contains(" Solution")
    };
    if solution_class(submission) == Some("Solution")
        || c_family::own_headers(submission).any(declares_class)
    {
        return None;
    }
    let mut methods = String::new();
    let mut first_returned = None;
    for (at, owner) in submission.code.match_indices("Solution::") {
        let (before, after) = submission.code.split_at(at);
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
        let after = &submission.text[at + returned.len()..];
        let line_before = submission.text[..at]
            .rsplit('\n')
            .next()
            .unwrap_or_default();
        after.trim_start().starts_with("Solution::") && !line_before.contains("//")
    };
    let (at, _) = submission
        .text
        .match_indices(returned)
        .find(is_first_method)?;
    let (before, after) = submission.text.split_at(at);
    Some(submission.with_text(format!("{before}struct Solution {{ {methods}}}; {after}")))
}

fn main_for(submission: &Submission) -> String {
    let mut main = String::new();
    for name in submission.named_by(&["namespace"]) {
        let is_declared = submission.code.contains(&format!("namespace {name}"));
        if is_declared && !submission.has(&["using", "namespace", name]) {
            main += &format!("using namespace {name};\n");
        }
    }
    let name = submission.entry(CPP.entry).unwrap_or(CPP.entry);
    let entry = match solution_class(submission) {
        // On the heap, since a solution may hold large arrays.
        Some(class) => format!("std::unique_ptr<{class}>(new {class}())->{name}"),
        None => name.to_owned(),
    };
    main + &MAIN.replace("MINHP_ENTRY", &entry)
}

/// `Solution`, or else the last class that seems to be one under another name.
fn solution_class(submission: &Submission) -> Option<&str> {
    let classes = submission.named_by(&["class", "struct"]);
    if classes.contains(&"Solution") {
        return Some("Solution");
    }
    classes
        .into_iter()
        .rfind(|name| name.to_lowercase().contains("solution") || name.contains("Dungeon"))
}
