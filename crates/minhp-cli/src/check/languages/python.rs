use super::recipe::{Language, Recipe, command, tool};
use crate::check::source::Source;
use crate::check::subject::Protocol;

pub const PYTHON: Language = Language {
    extensions: &["py", "py3"],
    entry: "calculateMinimumHP",
    sign_of_main: None,
    comment: "#",
    install: "Python 3",
    environment: &[],
    recipe,
};

const DRIVER: &str = include_str!("../drivers/driver.py");
const INTERPRETER: &str = if cfg!(windows) { "python" } else { "python3" };

fn recipe(source: &Source, protocol: Protocol) -> Recipe {
    let mut run = tool("PYTHON", INTERPRETER, &["-B", "-X", "utf8"]);
    run.extend(command(&["driver.py", protocol.name(), &source.name]));
    run.push(source.folder.clone().into());
    Recipe {
        files: vec![
            ("solution.txt".into(), source.text.clone()),
            ("driver.py".into(), DRIVER.into()),
        ],
        run,
        ..Recipe::default()
    }
}
