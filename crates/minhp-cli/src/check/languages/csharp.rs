//! C# is built with the compiler of the .NET SDK, or else with Mono's.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::json;

use super::recipe::{ProgrammingLanguage, Recipe, command};
use crate::check::subject::Protocol;
use crate::check::submission::Submission;

pub const CSHARP: ProgrammingLanguage = ProgrammingLanguage {
    extensions: &["cs"],
    entry: "CalculateMinimumHP",
    // A program may consist of top-level statements.
    sign_of_main: None,
    comment: "//",
    install: "check.install.csharp",
    environment: &[
        ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
        ("DOTNET_TieredPGO", "0"),
    ],
    recipe,
};

const DRIVER: &str = include_str!("../drivers/MinhpDriver.cs");
const USINGS: &str = "using System; using System.Collections; using System.Collections.Generic; using System.IO; using System.Linq; using System.Numerics; using System.Text;";
const TEST_ATTRIBUTES: [&str; 4] = ["[Fact", "[Theory", "[TestMethod", "[Test]"];
const CLASS_ATTRIBUTES: [&str; 2] = ["[TestClass", "[TestFixture"];
const SOURCE: &str = "solution.cs";
const PROGRAM: &str = "solution.exe";
const RUNTIME: &str = "Microsoft.NETCore.App";

static DOTNET: LazyLock<Option<Dotnet>> = LazyLock::new(Dotnet::find);

fn recipe(submission: &Submission, protocol: Protocol) -> Recipe {
    let text = submission
        .without_blocks(&TEST_ATTRIBUTES)
        .without_lines(|line| belongs_to_its_project(line, submission))
        .text;
    let mut recipe = Recipe {
        files: vec![(SOURCE.into(), format!("{USINGS}\n#line 1\n{text}"))],
        ..Recipe::default()
    };
    let mut arguments = command(&["-nologo", "-warn:0", "-unsafe", "-codepage:65001"]);
    arguments.extend(command(&[&format!("-out:{PROGRAM}"), SOURCE]));
    if protocol == Protocol::Driven {
        recipe.files.push(("MinhpDriver.cs".into(), DRIVER.into()));
        arguments.push("MinhpDriver.cs".into());
        if submission.has(&["Main"]) {
            arguments.push("-main:MinhpDriver".into());
        }
    }
    match &*DOTNET {
        Some(dotnet) => dotnet.complete(&mut recipe, protocol),
        None => {
            recipe.build = command(&["mcs", "-debug", "-r:System.Numerics"]);
            recipe.run = command(&["mono", "--debug", PROGRAM]);
            recipe.caveat = Some("class.hint_mono");
        }
    }
    recipe.build.extend(arguments);
    recipe.run.push(submission.name.clone().into());
    recipe
        .renames
        .push((SOURCE.into(), submission.name.clone()));
    recipe
}

/// Whether the line needs a library for tests, or another file of the project.
fn belongs_to_its_project(line: &str, submission: &Submission) -> bool {
    let line = line.trim();
    let directive = line
        .strip_prefix("using ")
        .and_then(|rest| rest.strip_suffix(';'));
    let is_foreign = directive.is_some_and(|path| {
        let last = path.rsplit([' ', '.']).next().unwrap_or_default();
        let is_own = submission.code.contains(&format!("namespace {path}"))
            || submission.has(&["class", last]);
        let is_standard = path.trim_start_matches("static ").starts_with("System");
        // With `=` it is an alias, or a statement.
        !(is_own || is_standard || path.contains('='))
    });
    is_foreign
        || CLASS_ATTRIBUTES
            .iter()
            .any(|attribute| line.starts_with(attribute))
}

/// The newest SDK and runtime. Calling the compiler itself spares the seconds that `dotnet build`
/// takes, and its visit to the network.
struct Dotnet {
    compiler: PathBuf,
    version: String,
    libraries: Vec<PathBuf>,
}

impl Dotnet {
    fn find() -> Option<Self> {
        let (_, sdk) = newest("--list-sdks", "")?;
        let (version, runtime) = newest("--list-runtimes", RUNTIME)?;
        let files = runtime.read_dir().ok()?.flatten();
        let libraries = files.filter(|file| {
            let name = file.file_name().to_string_lossy().into_owned();
            name.starts_with("System.") && name.ends_with(".dll") && !name.contains("Native")
        });
        Some(Self {
            compiler: sdk.join("Roslyn/bincore/csc.dll"),
            version,
            libraries: libraries.map(|file| file.path()).collect(),
        })
    }

    fn complete(&self, recipe: &mut Recipe, protocol: Protocol) {
        let mut properties = json!({"System.Globalization.Invariant": true});
        if protocol == Protocol::Driven {
            // Top-level statements would take the place of the driver's `Main`, but a hook comes first.
            properties["STARTUP_HOOKS"] = "solution".into();
        }
        let configuration = json!({"runtimeOptions": {
            "framework": {"name": RUNTIME, "version": self.version},
            "configProperties": properties,
        }});
        let reference = |library: &PathBuf| format!("-r:\"{}\"\n", library.display());
        recipe.files.extend([
            (
                "solution.runtimeconfig.json".into(),
                configuration.to_string(),
            ),
            (
                "references.rsp".into(),
                self.libraries.iter().map(reference).collect(),
            ),
        ]);
        recipe.build = vec!["dotnet".into(), OsString::from(&self.compiler)];
        recipe.build.extend(command(&[
            "-noconfig",
            "-debug:embedded",
            "@references.rsp",
        ]));
        recipe.run = command(&["dotnet", PROGRAM]);
    }
}

/// The version and the folder in the last line of the form `NAME VERSION [PARENT]` that `dotnet` lists.
fn newest(list: &str, name: &str) -> Option<(String, PathBuf)> {
    let output = Command::new("dotnet")
        .arg(list)
        .stdin(Stdio::null())
        .output()
        .ok()?;
    let lines = String::from_utf8_lossy(&output.stdout);
    let line = lines
        .lines()
        .rev()
        .find_map(|line| line.strip_prefix(name))?;
    let (version, parent) = line.trim().strip_suffix(']')?.split_once(" [")?;
    Some((version.into(), PathBuf::from(parent).join(version)))
}
