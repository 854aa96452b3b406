use super::recipe::{Language, Recipe, command};
use crate::check::source::Source;
use crate::check::subject::Protocol;

pub const JAVASCRIPT: Language = Language {
    extensions: &["js", "cjs", "mjs"],
    entry: "calculateMinimumHP",
    sign_of_main: None,
    comment: "//",
    install: "Node.js",
    environment: &[],
    recipe,
};

const DRIVER: &str = include_str!("../drivers/driver.cjs");

fn recipe(source: &Source, protocol: Protocol) -> Recipe {
    let has_imports = source.text.lines().any(|line| line.starts_with("import "));
    // The driver takes the imports out itself.
    let file = if has_imports && protocol == Protocol::OneGrid {
        "solution.mjs"
    } else {
        "solution.cjs"
    };
    let mut recipe = Recipe {
        files: vec![(file.into(), source.text.clone())],
        renames: vec![(file.into(), source.name.clone())],
        ..Recipe::default()
    };
    match protocol {
        Protocol::Driven => {
            recipe.files.push(("driver.cjs".into(), DRIVER.into()));
            recipe.run = command(&["node", "driver.cjs", &source.name]);
            recipe.run.push(source.folder.clone().into());
        }
        Protocol::OneGrid => {
            recipe.build = command(&["node", "--check", file]);
            recipe.run = command(&["node", file]);
        }
    }
    recipe
}
