use std::sync::LazyLock;

use super::c_compiler::CCompiler;
use super::c_family::{self, Dialect};
use super::recipe::{Linkage, ProgrammingLanguage, Project, Protocol, Recipe};
use super::toolchain::Missing;

pub const C: ProgrammingLanguage = ProgrammingLanguage {
    extensions: &["c"],
    entry: "calculateMinimumHP",
    sign_of_main: Some(&["main"]),
    comment: "//",
    install: "check.install.c",
    imports: |source| c_family::imports(source, UNITS),
    linkage: Linkage::Units(UNITS),
    recipe,
};

const UNITS: &[&str] = &["c"];
const DRIVER: &str = include_str!("../drivers/driver.c");
const MAIN: &str = include_str!("../drivers/main.c");

static COMPILER: LazyLock<Result<CCompiler, Missing>> =
    LazyLock::new(|| CCompiler::find("CC", "cc", "probe.c", &["-std=gnu17"]));

fn recipe(project: &Project<'_>) -> Result<Recipe, Missing> {
    let dialect = Dialect {
        units: UNITS,
        compiler: COMPILER.as_ref().map_err(Missing::clone)?,
        // With the GNU89 rule, a plain `inline` helper gets a body to link to.
        flags: &["-fgnu89-inline"],
        prelude: DRIVER,
    };
    let main = (project.protocol == Protocol::Driven).then(|| MAIN.replace(C.entry, project.entry));
    Ok(c_family::recipe(project, &dialect, main.as_deref()))
}
