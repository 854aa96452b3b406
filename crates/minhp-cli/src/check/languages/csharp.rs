//! C# is built with the compiler of the .NET SDK, or else with Mono's.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::json;

use super::recipe::{Linkage, PROGRAM, ProgrammingLanguage, Project, Protocol, Recipe, command};
use super::toolchain::{self, Missing};
use crate::check::code::{SourceFile, outline};

pub const CSHARP: ProgrammingLanguage = ProgrammingLanguage {
    extensions: &["cs"],
    entry: "CalculateMinimumHP",
    // A program may consist of top-level statements.
    sign_of_main: None,
    comment: "//",
    install: "check.install.csharp",
    imports: |_| Vec::new(),
    linkage: Linkage::Names(declared_names),
    recipe,
};

const DRIVER: &str = include_str!("../drivers/MinhpDriver.cs");
const USINGS: &str = "using System; using System.Collections; using System.Collections.Generic; using System.IO; using System.Linq; using System.Numerics; using System.Text;";
const TEST_ATTRIBUTES: [&str; 4] = ["[Fact", "[Theory", "[TestMethod", "[Test]"];
const CLASS_ATTRIBUTES: [&str; 2] = ["[TestClass", "[TestFixture"];
const SOURCE: &str = "solution.cs";
const RUNTIME: &str = "Microsoft.NETCore.App";
const DOTNET_VARIABLES: [(&str, &str); 4] = [
    ("DOTNET_EnableDiagnostics", "0"),
    // This feature maps a file of terabytes, which the limit on file size forbids.
    ("DOTNET_EnableWriteXorExecute", "0"),
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    ("DOTNET_TieredPGO", "0"),
];

static DOTNET: LazyLock<Option<Dotnet>> = LazyLock::new(Dotnet::find);

fn recipe(project: &Project<'_>) -> Result<Recipe, Missing> {
    let mut recipe = Recipe::default();
    let mut arguments = command!["-nologo", "-warn:0", "-unsafe", "-codepage:65001"];
    for (index, file) in project.files().enumerate() {
        let text = file
            .without_blocks(&TEST_ATTRIBUTES)
            .without_lines(|line| belongs_elsewhere(line, project))
            .text;
        let path = match index {
            0 => SOURCE.to_owned(),
            _ => format!("helper{index}.cs"),
        };
        recipe.add_for(file, path, format!("{USINGS}\n#line 1\n{text}"));
    }
    if project.protocol == Protocol::Driven {
        recipe.add(
            "MinhpDriver.cs",
            DRIVER.replace(CSHARP.entry, project.entry),
        );
        if project.files().any(|file| file.has(&["Main"])) {
            arguments.push("-main:MinhpDriver".into());
        }
    }
    arguments.push(format!("-out:{PROGRAM}").into());
    arguments.extend(recipe.files.iter().map(|(path, _)| path.into()));
    match &*DOTNET {
        Some(dotnet) => dotnet.complete(&mut recipe, project.protocol),
        None => complete_for_mono(&mut recipe)?,
    }
    recipe.build[0].extend(arguments);
    recipe
        .run
        .extend([project.path(PROGRAM), project.source.name().into()]);
    Ok(recipe)
}

fn complete_for_mono(recipe: &mut Recipe) -> Result<(), Missing> {
    let (compiler, runtime) = (toolchain::find("mcs")?, toolchain::find("mono")?);
    recipe.toolchain = [&compiler, &runtime]
        .map(|file| toolchain::installation(file))
        .concat();
    recipe.build = vec![command![compiler, "-debug", "-r:System.Numerics"]];
    recipe.run = command![runtime, "--debug"];
    recipe.caveat = Some("class.hint_mono");
    Ok(())
}

/// Its types, and its extension methods, which are used without the name of their class.
fn declared_names(source: &SourceFile) -> Vec<&str> {
    let heads = source.code.split("(this ");
    let heads = heads.take(source.code.matches("(this ").count());
    let mut names = source.named_by(&["class", "struct", "interface", "enum", "record"]);
    names.extend(heads.filter_map(|head| outline::words(head).next_back()));
    names
}

/// Whether the line needs a test library, or a file that is not available.
fn belongs_elsewhere(line: &str, project: &Project<'_>) -> bool {
    let line = line.trim();
    let directive = line
        .strip_prefix("using ")
        .and_then(|rest| rest.strip_suffix(';'));
    let is_foreign = directive.is_some_and(|path| {
        let last = path.rsplit([' ', '.']).next().unwrap_or_default();
        let is_own = project.files().any(|file| {
            file.code.contains(&format!("namespace {path}")) || file.has(&["class", last])
        });
        let is_standard = path.trim_start_matches("static ").starts_with("System");
        // With `=` it is an alias, or a statement.
        !(is_own || is_standard || path.contains('='))
    });
    is_foreign
        || CLASS_ATTRIBUTES
            .iter()
            .any(|attribute| line.starts_with(attribute))
}

/// The newest SDK and runtime. Calling the compiler directly saves the seconds that `dotnet build`
/// takes, and needs no network.
struct Dotnet {
    program: PathBuf,
    folders: Vec<PathBuf>,
    compiler: PathBuf,
    version: String,
    libraries: Vec<PathBuf>,
}

impl Dotnet {
    fn find() -> Option<Self> {
        let found = toolchain::find("dotnet").ok()?;
        let (_, sdk) = newest(&found, "--list-sdks", "")?;
        let (version, runtime) = newest(&found, "--list-runtimes", RUNTIME)?;
        let files = runtime.read_dir().ok()?.flatten();
        let libraries = files.filter(|file| {
            let name = file.file_name().to_string_lossy().into_owned();
            name.starts_with("System.") && name.ends_with(".dll") && !name.contains("Native")
        });
        let root = sdk.parent()?.parent()?;
        let program = toolchain::find(root.join("dotnet")).unwrap_or(found);
        let mut folders = toolchain::installation(&program);
        folders.extend(["host", "sdk", "shared"].map(|part| root.join(part)));
        Some(Self {
            program,
            folders,
            compiler: sdk.join("Roslyn/bincore/csc.dll"),
            version,
            libraries: libraries.map(|file| file.path()).collect(),
        })
    }

    fn complete(&self, recipe: &mut Recipe, protocol: Protocol) {
        let mut properties = json!({"System.Globalization.Invariant": true});
        if protocol == Protocol::Driven {
            // Top-level statements would replace the driver's `Main`, but a startup hook runs
            // before them.
            properties["STARTUP_HOOKS"] = "solution".into();
        }
        let configuration = json!({"runtimeOptions": {
            "framework": {"name": RUNTIME, "version": self.version},
            "configProperties": properties,
        }});
        let reference = |library: &PathBuf| format!("-r:\"{}\"\n", library.display());
        recipe.add("solution.runtimeconfig.json", configuration.to_string());
        recipe.add(
            "references.rsp",
            String::from_iter(self.libraries.iter().map(reference)),
        );
        recipe.build = vec![command![
            &self.program,
            &self.compiler,
            "-noconfig",
            "-debug:embedded",
            "@references.rsp"
        ]];
        recipe.run = command![&self.program];
        recipe.toolchain = self.folders.clone();
        recipe.variables = DOTNET_VARIABLES
            .map(|(name, value)| (name, value.into()))
            .into();
    }
}

/// The version and the folder in the last line of the form `NAME VERSION [PARENT]` that `dotnet`
/// lists.
fn newest(dotnet: &Path, list: &str, name: &str) -> Option<(String, PathBuf)> {
    let lines = toolchain::answer(toolchain::query(dotnet).arg(list)).ok()?;
    let line = lines
        .lines()
        .rev()
        .find_map(|line| line.strip_prefix(name))?;
    let (version, parent) = line.trim().strip_suffix(']')?.split_once(" [")?;
    Some((version.into(), PathBuf::from(parent).join(version)))
}
