use super::recipe::{ProgrammingLanguage, Recipe, command, tool};
use crate::check::subject::Protocol;
use crate::check::submission::Submission;

pub const PYTHON: ProgrammingLanguage = ProgrammingLanguage {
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

fn recipe(submission: &Submission, protocol: Protocol) -> Recipe {
    let mut run = tool("PYTHON", INTERPRETER, &["-B", "-X", "utf8"]);
    run.extend(command(&["driver.py", protocol.name(), &submission.name]));
    run.push(submission.folder.clone().into());
    Recipe {
        files: vec![
            ("solution.txt".into(), submission.text.clone()),
            ("driver.py".into(), DRIVER.into()),
        ],
        run,
        ..Recipe::default()
    }
}
