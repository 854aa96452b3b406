//! TypeScript is turned into JavaScript line for line, and then run as that.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::javascript::{self, JAVASCRIPT, NODE};
use super::recipe::{ProgrammingLanguage, Project, Recipe, command, copy_of};
use super::toolchain::{self, Missing};
use crate::check::code::SourceFile;
use crate::output::extension;

pub const TYPESCRIPT: ProgrammingLanguage = ProgrammingLanguage {
    extensions: &["ts", "cts", "mts"],
    install: "check.install.typescript",
    recipe,
    ..JAVASCRIPT
};

const CONVERTER: &str = include_str!("../drivers/untype.cjs");
const SOURCE: &str = "minhp-solution.ts";
const TSC: &str = if cfg!(windows) { "tsc.cmd" } else { "tsc" };

static NODE_STRIPS_TYPES: LazyLock<bool> = LazyLock::new(|| {
    let question = ["-e", "require('node:module').stripTypeScriptTypes('')"];
    let answer = NODE
        .clone()
        .and_then(|node| toolchain::answer(toolchain::query(node).args(question)));
    answer.is_ok()
});

fn recipe(project: &Project<'_>) -> Result<Recipe, Missing> {
    let mut recipe = javascript::recipe_without_script(project)?;
    let node = NODE.clone()?;
    let tsc = find_tsc(project.source, &node);
    if tsc.is_none() && !*NODE_STRIPS_TYPES {
        return Err(Missing(TSC.into()));
    }
    recipe.toolchain.extend(tsc.as_deref().and_then(package_of));
    recipe.add("untype.cjs", CONVERTER);
    recipe.add_for(project.source, SOURCE, project.source.text.clone());

    let mut convert = command![node, "--no-warnings", "untype.cjs", tsc.unwrap_or_default()];
    convert.extend(command![SOURCE, javascript::script(project)]);
    for helper in project.helpers {
        let copy = copy_of(&helper.location.path);
        if TYPESCRIPT.extensions.contains(&extension(&copy).as_str()) {
            let script = copy.with_extension("js");
            recipe
                .renames
                .push((script.display().to_string(), helper.name()));
            convert.extend(command![copy, script]);
        }
    }
    recipe.build = vec![convert];
    Ok(recipe)
}

/// The project's own, or else the one that was installed with this Node.js, or else any.
fn find_tsc(source: &SourceFile, node: &Path) -> Option<PathBuf> {
    let projects = javascript::node_modules(source).into_iter();
    let near = projects.map(|folder| folder.join(".bin").join(TSC));
    let mut near = near.chain([node.with_file_name(TSC)]);
    near.find(|tsc| tsc.is_file())
        .or_else(|| toolchain::find(TSC).ok())
}

/// The `node_modules` that the compiler is installed in.
fn package_of(tsc: &Path) -> Option<PathBuf> {
    let tsc = tsc.canonicalize().ok()?;
    let folder = tsc
        .ancestors()
        .find(|folder| folder.ends_with("node_modules"));
    Some(folder.unwrap_or(&tsc).to_owned())
}
