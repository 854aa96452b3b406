//! TypeScript is turned into JavaScript line for line, and then run as that.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use super::javascript::JAVASCRIPT;
use super::recipe::{ProgrammingLanguage, Recipe, command};
use crate::check::subject::Protocol;
use crate::check::submission::Submission;

pub const TYPESCRIPT: ProgrammingLanguage = ProgrammingLanguage {
    extensions: &["ts", "cts", "mts"],
    install: "check.install.typescript",
    recipe,
    ..JAVASCRIPT
};

const CONVERTER: &str = include_str!("../drivers/untype.cjs");
const SOURCE: &str = "solution.ts";
const TSC: &str = if cfg!(windows) { "tsc.cmd" } else { "tsc" };

static NODE_STRIPS_TYPES: LazyLock<bool> = LazyLock::new(|| {
    let status = Command::new("node")
        .args(["-e", "require('node:module').stripTypeScriptTypes('')"])
        .stdin(Stdio::null())
        .stderr(Stdio::null())
        .status();
    status.is_ok_and(|status| status.success())
});

fn recipe(submission: &Submission, protocol: Protocol) -> Recipe {
    let mut recipe = (JAVASCRIPT.recipe)(submission, protocol);
    let script = std::mem::replace(&mut recipe.files[0].0, SOURCE.into());
    recipe.files.push(("untype.cjs".into(), CONVERTER.into()));
    recipe
        .renames
        .push((SOURCE.into(), submission.name.clone()));
    recipe.build = command(&["node", "--no-warnings", "untype.cjs", &script]);
    match find_tsc(&submission.folder) {
        Some(tsc) => recipe.build.push(tsc.into()),
        None if *NODE_STRIPS_TYPES => {}
        // This cannot start, and the user is told what to install.
        None => recipe.build = command(&[TSC]),
    }
    recipe
}

/// The project's own, or else the one on the `PATH`.
fn find_tsc(folder: &Path) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let projects = folder
        .ancestors()
        .map(|folder| folder.join("node_modules/.bin"));
    let mut places = projects.chain(std::env::split_paths(&path));
    let found = places.find(|place| place.join(TSC).is_file())?;
    std::path::absolute(found.join(TSC)).ok()
}
