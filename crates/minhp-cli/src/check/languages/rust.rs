use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::LazyLock;

use super::c_compiler;
use super::recipe::{Linkage, PROGRAM, ProgrammingLanguage, Project, Protocol, Recipe, command};
use super::toolchain::{self, Missing};
use crate::check::code::SourceFile;
use crate::check::process::stack::Linker;

pub const RUST: ProgrammingLanguage = ProgrammingLanguage {
    extensions: &["rs"],
    entry: "calculate_minimum_hp",
    sign_of_main: Some(&["fn", "main"]),
    comment: "//",
    install: "check.install.rust",
    imports,
    linkage: Linkage::None,
    recipe,
};

const DRIVER: &str = include_str!("../drivers/driver.rs");
const INCLUSION: &str = "include!(\"minhp_driver.rs\");";

static RUSTC: LazyLock<Result<Rustc, Missing>> = LazyLock::new(Rustc::find);

struct Rustc {
    program: PathBuf,
    folders: Vec<PathBuf>,
    /// The flag for a deep stack, on systems where the linker sets its size.
    link_flag: Option<String>,
}

impl Rustc {
    fn find() -> Result<Self, Missing> {
        let proxy = toolchain::find("rustc")?;
        let ask = |question: &str| toolchain::answer(toolchain::query(&proxy).arg(question));
        let own = toolchain::find(PathBuf::from(ask("--print=sysroot")?).join("bin/rustc"));
        let program = own.unwrap_or_else(|_| proxy.clone());
        let mut folders = toolchain::installation(&program);
        if let Ok(linker) = toolchain::find("cc") {
            folders.extend(c_compiler::folders(&[linker.into()], &[]));
        }
        // Microsoft's linker is called directly, and the others through a C compiler.
        let link_flag = match Linker::LIKELY.first() {
            Some(_) if ask("-vV")?.contains("windows-msvc") => Some(Linker::Microsoft.stack_flag()),
            linker => linker.map(|linker| format!("-Wl,{}", linker.stack_flag())),
        };
        Ok(Self {
            program,
            folders,
            link_flag,
        })
    }
}

fn recipe(project: &Project<'_>) -> Result<Recipe, Missing> {
    let rustc = RUSTC.as_ref().map_err(Missing::clone)?;
    let source = project.source;
    let mut recipe = Recipe {
        run: vec![project.path(PROGRAM)],
        toolchain: rustc.folders.clone(),
        renames: vec![(INCLUSION.into(), String::new())],
        driver: Some("minhp_driver.rs:"),
        ..Recipe::default()
    };
    recipe.add_copies(project.helpers);
    let root = project.beside_source("minhp_solution.rs");
    match project.protocol {
        Protocol::Driven => {
            let entry = format!("{}::{}", owner(source), project.entry);
            let driver = DRIVER.replace("OWNER::calculate_minimum_hp", &entry);
            recipe.add(project.beside_source("minhp_driver.rs"), driver);
            recipe.add(&root, with_driver(project));
        }
        Protocol::Program => recipe.add(&root, &source.text),
    }

    let mut build = command![
        &rustc.program,
        "--edition=2021",
        "-Copt-level=2",
        "--cap-lints=allow"
    ];
    let rename = format!(
        "--remap-path-prefix={}={}",
        root.display(),
        source.name().replace('=', "_")
    );
    build.extend(command![
        "--crate-name=solution",
        rename,
        "-o",
        PROGRAM,
        root
    ]);
    build.extend(
        rustc
            .link_flag
            .iter()
            .map(|flag| format!("-Clink-arg={flag}").into()),
    );
    recipe.build = vec![build];
    Ok(recipe)
}

fn imports(source: &SourceFile) -> Vec<String> {
    let files = |module| [format!("{module}.rs"), format!("{module}/mod.rs")];
    source
        .named_by(&["mod", "crate", "super"])
        .into_iter()
        .flat_map(files)
        .collect()
}

/// The solution as the root of a crate. In its author's crate, `Solution` and the helpers' modules
/// may be declared one module up.
fn with_driver(project: &Project<'_>) -> String {
    let source = project.source;
    let is_helper = |module: &&str| {
        let path = source.location.folder().join(module);
        let files = [path.with_extension("rs"), path.join("mod.rs")];
        project
            .helpers
            .iter()
            .any(|helper| files.contains(&helper.location.path))
    };
    let used = project
        .files()
        .flat_map(|file| file.named_by(&["crate", "super"]));
    let modules = BTreeSet::from_iter(used.filter(is_helper));
    let is_from_outside = |line: &str| {
        let path = line
            .strip_prefix("use super::")
            .or(line.strip_prefix("use crate::"));
        let first = path
            .and_then(|path| path.split_once("::"))
            .map(|(first, _)| first);
        path.is_some() && line.contains(';') && !first.is_some_and(|first| modules.contains(first))
    };
    let mut text = source
        .without_lines(is_from_outside)
        .text
        .replace("impl super::Solution", "impl crate::Solution")
        .replace("fn main(", "fn minhp_own_main(");
    for module in &modules {
        text = text.replace(&format!("super::{module}::"), &format!("crate::{module}::"));
        if !source.has(&["mod", module]) {
            text += &format!("mod {module};");
        }
    }
    text + INCLUSION
}

/// The path of the type or module that has the entry point.
fn owner(source: &SourceFile) -> String {
    match module_of_solution(source) {
        Some(module) => format!("{module}::Solution"),
        None if source.has(&["Solution"]) => "Solution".to_owned(),
        None => "self".to_owned(),
    }
}

fn module_of_solution(source: &SourceFile) -> Option<&str> {
    let before = source.code.split("struct Solution").next()?;
    let is_nested = before.matches('{').count() > before.matches('}').count();
    if !is_nested {
        return None;
    }
    let (_, module) = before.rsplit_once("mod ")?;
    module.split([' ', '{']).next()
}
