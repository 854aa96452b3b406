use std::ffi::OsString;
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

/// A whole program is started for each grid, so the usual command is looked into once.
static INTERPRETER: LazyLock<Vec<OsString>> = LazyLock::new(|| {
    let named = tool("PYTHON", COMMAND);
    let behind = (named == [COMMAND]).then(program_behind_command).flatten();
    behind.map_or(named, |path| vec![path.into()])
});

/// [`COMMAND`] is often a version manager's script, which takes longer to start than Python does.
fn program_behind_command() -> Option<String> {
    let mut ask = Command::new(COMMAND);
    ask.args(["-I", "-c", "import sys; print(sys.executable, end='')"]);
    let path = String::from_utf8(ask.stdin(Stdio::null()).output().ok()?.stdout).ok()?;
    Path::new(&path).is_file().then_some(path)
}

fn recipe(submission: &Submission, protocol: Protocol) -> Recipe {
    let mut run = INTERPRETER.clone();
    run.extend(command(&["-B", "-X", "utf8"]));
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
