use super::c_family;
use super::recipe::{ProgrammingLanguage, Recipe, tool};
use crate::check::subject::Protocol;
use crate::check::submission::Submission;

pub const C: ProgrammingLanguage = ProgrammingLanguage {
    extensions: &["c"],
    entry: "calculateMinimumHP",
    sign_of_main: Some(&["main"]),
    comment: "//",
    install: "gcc or clang",
    environment: &[],
    recipe,
};

const DRIVER: &str = include_str!("../drivers/driver.c");
const MAIN: &str = include_str!("../drivers/main.c");

fn recipe(submission: &Submission, protocol: Protocol) -> Recipe {
    // The older rule gives a plain `inline` helper a body to link to.
    let compiler = tool("CC", "cc", &["-std=gnu17", "-fgnu89-inline"]);
    let main = (protocol == Protocol::Driven).then_some(MAIN);
    c_family::recipe(submission, "solution.c", compiler, DRIVER, main)
}
