use super::recipe::{ProgrammingLanguage, Recipe, command};
use crate::check::subject::Protocol;
use crate::check::submission::Submission;

pub const JAVASCRIPT: ProgrammingLanguage = ProgrammingLanguage {
    extensions: &["js", "cjs", "mjs"],
    entry: "calculateMinimumHP",
    sign_of_main: None,
    comment: "//",
    install: "check.install.javascript",
    environment: &[],
    recipe,
};

const DRIVER: &str = include_str!("../drivers/driver.cjs");

fn recipe(submission: &Submission, protocol: Protocol) -> Recipe {
    let has_imports = submission
        .text
        .lines()
        .any(|line| line.starts_with("import "));
    // The driver takes the imports out itself.
    let file = if has_imports && protocol == Protocol::Program {
        "solution.mjs"
    } else {
        "solution.cjs"
    };
    let mut recipe = Recipe {
        files: vec![(file.into(), submission.text.clone())],
        renames: vec![(file.into(), submission.name.clone())],
        ..Recipe::default()
    };
    match protocol {
        Protocol::Driven => {
            recipe.files.push(("driver.cjs".into(), DRIVER.into()));
            recipe.run = command(&["node", "driver.cjs", &submission.name]);
            recipe.run.push(submission.folder.clone().into());
        }
        Protocol::Program => {
            recipe.build = command(&["node", "--check", file]);
            recipe.run = command(&["node", file]);
        }
    }
    recipe
}
