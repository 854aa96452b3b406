use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use super::recipe::{ProgrammingLanguage, Recipe, command, tool};
use crate::check::subject::Protocol;
use crate::check::submission::Submission;

pub const PYTHON: ProgrammingLanguage = ProgrammingLanguage {
    extensions: &["py", "py3"],
    entry: "calculateMinimumHP",
    sign_of_main: None,
    comment: "#",
    install: "check.install.python",
    environment: &[],
    recipe,
};

const DRIVER: &str = include_str!("../drivers/driver.py");
const COMMAND: &str = if cfg!(windows) { "python" } else { "python3" };

/// The program behind [`COMMAND`]. That is often a version manager's script, which takes longer to
/// start than Python does, and a whole program is started for each grid.
static INTERPRETER: LazyLock<Option<String>> = LazyLock::new(|| {
    let mut ask = Command::new(COMMAND);
    ask.args(["-I", "-c", "import sys; print(sys.executable, end='')"]);
    let path = String::from_utf8(ask.stdin(Stdio::null()).output().ok()?.stdout).ok()?;
    Path::new(&path).is_file().then_some(path)
});

fn recipe(submission: &Submission, protocol: Protocol) -> Recipe {
    let interpreter = INTERPRETER.as_deref().unwrap_or(COMMAND);
    let mut run = tool("PYTHON", interpreter, &["-B", "-X", "utf8"]);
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
