use super::c_family::{self, CPP_HEADERS};
use super::recipe::{ProgrammingLanguage, Recipe, tool};
use crate::check::subject::Protocol;
use crate::check::submission::Submission;

pub const CPP: ProgrammingLanguage = ProgrammingLanguage {
    extensions: &["cpp", "cc", "cxx", "c++", "hpp", "h"],
    entry: "calculateMinimumHP",
    sign_of_main: Some(&["main"]),
    comment: "//",
    install: "g++ or clang++",
    environment: &[],
    recipe,
};

const DRIVER: &str = include_str!("../drivers/driver.cpp");
const MAIN: &str = include_str!("../drivers/main.cpp");

/// Slow to compile, so each is included only for the name that needs it.
const RARE_HEADERS: [(&str, &str); 3] =
    [("views", "ranges"), ("span", "span"), ("mt19937", "random")];

fn recipe(submission: &Submission, protocol: Protocol) -> Recipe {
    let mut prelude = CPP_HEADERS.to_owned();
    for (name, header) in RARE_HEADERS {
        if submission.has(&[name]) {
            prelude += &format!("#include <{header}>\n");
        }
    }
    prelude += DRIVER;
    let compiler = tool("CXX", "c++", &["-std=gnu++20", "-D_GLIBCXX_ASSERTIONS"]);
    let main = (protocol == Protocol::Driven).then(|| main_for(submission));
    c_family::recipe(
        submission,
        "solution.cpp",
        compiler,
        &prelude,
        main.as_deref(),
    )
}

fn main_for(submission: &Submission) -> String {
    let mut main = String::new();
    for name in submission.named_by(&["namespace"]) {
        let is_declared = submission.code.contains(&format!("namespace {name}"));
        if is_declared && !submission.has(&["using", "namespace", name]) {
            main += &format!("using namespace {name};\n");
        }
    }
    let entry = match solution_class(submission) {
        // On the heap, since a solution may hold large arrays.
        Some(class) => format!("std::unique_ptr<{class}>(new {class}())->calculateMinimumHP"),
        None => "calculateMinimumHP".to_owned(),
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
