use super::c_family::{self, CPP_HEADERS};
use super::recipe::{Language, Recipe, tool};
use crate::check::source::Source;
use crate::check::subject::Protocol;

pub const CPP: Language = Language {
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

fn recipe(source: &Source, protocol: Protocol) -> Recipe {
    let mut prelude = CPP_HEADERS.to_owned();
    for (name, header) in RARE_HEADERS {
        if source.has(&[name]) {
            prelude += &format!("#include <{header}>\n");
        }
    }
    prelude += DRIVER;
    let compiler = tool("CXX", "c++", &["-std=gnu++20", "-D_GLIBCXX_ASSERTIONS"]);
    let main = (protocol == Protocol::Driven).then(|| main_for(source));
    c_family::recipe(source, "solution.cpp", compiler, &prelude, main.as_deref())
}

fn main_for(source: &Source) -> String {
    let mut main = String::new();
    for name in source.named_by(&["namespace"]) {
        let is_declared = source.code.contains(&format!("namespace {name}"));
        if is_declared && !source.has(&["using", "namespace", name]) {
            main += &format!("using namespace {name};\n");
        }
    }
    let entry = match solution_class(source) {
        // On the heap, since a solution may hold large arrays.
        Some(class) => format!("std::unique_ptr<{class}>(new {class}())->calculateMinimumHP"),
        None => "calculateMinimumHP".to_owned(),
    };
    main + &MAIN.replace("MINHP_ENTRY", &entry)
}

/// `Solution`, or else the last class that seems to be one under another name.
fn solution_class(source: &Source) -> Option<&str> {
    let classes = source.named_by(&["class", "struct"]);
    if classes.contains(&"Solution") {
        return Some("Solution");
    }
    classes
        .into_iter()
        .rfind(|name| name.to_lowercase().contains("solution") || name.contains("Dungeon"))
}
