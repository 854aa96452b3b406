use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use super::recipe::{Linkage, ProgrammingLanguage, Project, Protocol, Recipe, command, copy_of};
use super::toolchain::{self, Missing};
use crate::check::code::SourceFile;

pub const PYTHON: ProgrammingLanguage = ProgrammingLanguage {
    extensions: &["py", "py3"],
    entry: "calculateMinimumHP",
    sign_of_main: None,
    comment: "#",
    install: "check.install.python",
    imports,
    linkage: Linkage::None,
    recipe,
};

const DRIVER: &str = include_str!("../drivers/driver.py");
const COMMAND: &str = if cfg!(windows) { "python" } else { "python3" };
/// Asks Python for its command, prefixes and path. It runs in the user's folder, where a version
/// manager looks for its settings, so the first line keeps it from importing anything there.
const QUESTION: &str = "\
import sys; sys.path = [folder for folder in sys.path if folder]
import json, subprocess
command = [sys.executable, *subprocess._args_from_interpreter_flags()]
print(json.dumps([command, [sys.prefix, sys.base_prefix], sys.path]))";

static INTERPRETER: LazyLock<Result<Interpreter, Missing>> = LazyLock::new(Interpreter::find);

struct Interpreter {
    command: Vec<OsString>,
    folders: Vec<PathBuf>,
    /// Installed libraries that it would not find in the sandbox, which has another home folder.
    libraries: Vec<PathBuf>,
}

impl Interpreter {
    fn find() -> Result<Self, Missing> {
        let words = toolchain::named_by("PYTHON", COMMAND)?;
        let mut query = Command::new(&words[0]);
        query.args(&words[1..]).args(["-c", QUESTION]);
        let answer = toolchain::answer(query.env_remove("PYTHONPATH").stdin(Stdio::null()))?;
        let (command, prefixes, mut libraries): (Vec<String>, Vec<PathBuf>, Vec<PathBuf>) =
            serde_json::from_str(answer.lines().next_back().unwrap_or_default())
                .map_err(|_| Missing(words[0].display().to_string()))?;
        libraries.extend(toolchain::listed_in("PYTHONPATH"));
        libraries.retain(|folder| {
            let is_installed =
                folder.ends_with("site-packages") || folder.ends_with("dist-packages");
            is_installed && !prefixes.iter().any(|prefix| folder.starts_with(prefix))
        });
        let mut folders = toolchain::installation(Path::new(&command[0]));
        folders.extend(
            prefixes
                .iter()
                .flat_map(|prefix| toolchain::parts_of(prefix)),
        );
        folders.extend(libraries.iter().cloned());
        Ok(Self {
            command: command.into_iter().map(OsString::from).collect(),
            folders,
            libraries,
        })
    }
}

fn recipe(project: &Project<'_>) -> Result<Recipe, Missing> {
    let interpreter = INTERPRETER.as_ref().map_err(Missing::clone)?;
    let source = project.source;
    let mut recipe = Recipe {
        toolchain: interpreter.folders.clone(),
        // The time of every thread counts, and NumPy's idle threads spin.
        variables: vec![("OMP_NUM_THREADS", "1".into())],
        ..Recipe::default()
    };
    recipe.add("solution.txt", &source.text);
    recipe.add("minhp_driver.py", DRIVER);
    recipe.add_copies(project.helpers);

    // A module is named from the solution's folder, or from one above it.
    let folders = source.location.folder().ancestors();
    let mut search = Vec::from_iter(folders.map(|folder| project.folder.join(copy_of(folder))));
    search.extend(source.location.origin.parent().map(Path::to_owned));
    search.extend(interpreter.libraries.iter().cloned());
    let driver = |mode: &str| {
        let ours = command!["-B", "-X", "utf8", project.path("minhp_driver.py"), mode];
        let origin = &source.location.origin;
        let about = command![
            project.entry,
            source.name(),
            origin,
            toolchain::list_of(&search)
        ];
        [interpreter.command.clone(), ours, about].concat()
    };
    recipe.run = driver(project.protocol.name());
    // On macOS a child may crash unless it starts a new program at once.
    let can_fork = cfg!(target_os = "linux") && project.protocol == Protocol::Program;
    recipe.forking_driver = can_fork.then(|| driver("forking"));
    Ok(recipe)
}

/// The files that its imports may refer to. Each prefix of a dotted name may be a module or a
/// package.
fn imports(source: &SourceFile) -> Vec<String> {
    let mut files = Vec::new();
    for statement in source.code.split(['\n', ';']).map(str::trim) {
        let (package, names) = match statement.strip_prefix("from ") {
            Some(rest) => rest.split_once(" import").unwrap_or_default(),
            None => ("", statement.strip_prefix("import ").unwrap_or_default()),
        };
        let package = package.trim();
        let dots = package.len() - package.trim_start_matches('.').len();
        for name in names.split(',').filter(|name| !name.is_empty()) {
            let name = name.trim_start_matches([' ', '(']).split([' ', ')']).next();
            let mut path = "../".repeat(dots.saturating_sub(1));
            let parts = package
                .split('.')
                .chain(name.unwrap_or_default().split('.'));
            for part in parts.filter(|part| !part.is_empty()) {
                files.extend([
                    format!("{path}{part}.py"),
                    format!("{path}{part}/__init__.py"),
                ]);
                path += &format!("{part}/");
            }
        }
    }
    files
}
