use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::recipe::{Linkage, ProgrammingLanguage, Project, Protocol, Recipe, command, copy_of};
use super::toolchain::{self, Missing};
use crate::check::code::SourceFile;

pub const JAVASCRIPT: ProgrammingLanguage = ProgrammingLanguage {
    extensions: &["js", "cjs", "mjs"],
    entry: "calculateMinimumHP",
    sign_of_main: None,
    comment: "//",
    install: "check.install.javascript",
    imports,
    linkage: Linkage::None,
    recipe,
};

const DRIVER: &str = include_str!("../drivers/driver.cjs");
const MODULE_EXTENSIONS: [&str; 6] = [".js", ".cjs", ".mjs", ".ts", ".cts", ".mts"];

pub static NODE: LazyLock<Result<PathBuf, Missing>> = LazyLock::new(|| {
    let mut query = toolchain::query(toolchain::find("node")?);
    toolchain::answer(query.args(["-p", "process.execPath"])).map(PathBuf::from)
});

fn recipe(project: &Project<'_>) -> Result<Recipe, Missing> {
    let mut recipe = recipe_without_script(project)?;
    let script = script(project);
    recipe.add(&script, &project.source.text);
    if project.protocol == Protocol::Program {
        recipe.build = vec![command![NODE.clone()?, "--check", script]];
    }
    Ok(recipe)
}

/// The recipe, less the file at [`script`] and the steps that make it.
pub fn recipe_without_script(project: &Project<'_>) -> Result<Recipe, Missing> {
    let node = NODE.clone()?;
    let script = script(project);
    let mut libraries = node_modules(project.source);
    libraries.extend(toolchain::listed_in("NODE_PATH"));
    let mut recipe = Recipe {
        renames: vec![(script.display().to_string(), project.source.name())],
        variables: vec![("NODE_PATH", toolchain::list_of(&libraries))],
        toolchain: [toolchain::installation(&node), libraries].concat(),
        run: command![node],
        ..Recipe::default()
    };
    if cfg!(unix) {
        // Node.js will not start if its OpenSSL settings exist but cannot be read.
        recipe.variables.push(("OPENSSL_CONF", "/dev/null".into()));
    }
    recipe.add_copies(project.helpers);
    let kind = if is_module(project) {
        "module"
    } else {
        "commonjs"
    };
    recipe.add(
        copy_of(Path::new("package.json")),
        format!(r#"{{"type": "{kind}"}}"#),
    );
    if project.protocol == Protocol::Driven {
        recipe.add("driver.cjs", DRIVER);
        let driver = command![
            project.path("driver.cjs"),
            project.entry,
            project.source.name()
        ];
        recipe.run.extend(driver);
    }
    recipe.run.push(project.path(script));
    Ok(recipe)
}

/// Whether to run it as an ES module. A driven solution never is, since the driver handles imports
/// itself.
fn is_module(project: &Project<'_>) -> bool {
    let has_imports = project
        .source
        .text
        .lines()
        .any(|line| line.starts_with("import "));
    has_imports && project.protocol == Protocol::Program
}

pub fn script(project: &Project<'_>) -> PathBuf {
    let extension = if is_module(project) { "mjs" } else { "cjs" };
    project.beside_source(&format!("minhp-solution.{extension}"))
}

/// Where Node.js would look for the source's libraries. Symbolic links are left out, since they
/// could lead anywhere.
pub fn node_modules(source: &SourceFile) -> Vec<PathBuf> {
    let folders = source.location.origin.ancestors().skip(1);
    let folders = folders.map(|folder| folder.join("node_modules"));
    folders
        .filter(|folder| folder.is_dir() && !folder.is_symlink())
        .collect()
}

/// A module's extension may be left out, and TypeScript has `.js` for `.ts`.
fn imports(source: &SourceFile) -> Vec<String> {
    let is_relative = |path: &&str| path.starts_with("./") || path.starts_with("../");
    let mut files = Vec::new();
    for path in source.strings().filter(is_relative) {
        let stem = MODULE_EXTENSIONS
            .iter()
            .find_map(|ending| path.strip_suffix(ending));
        let stem = stem.unwrap_or(path);
        for ending in MODULE_EXTENSIONS {
            files.extend([format!("{stem}{ending}"), format!("{stem}/index{ending}")]);
        }
    }
    files
}
