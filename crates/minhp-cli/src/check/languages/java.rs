use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::recipe::{Linkage, ProgrammingLanguage, Project, Recipe, command};
use super::toolchain::{self, Missing};
use crate::check::code::SourceFile;

pub const JAVA: ProgrammingLanguage = ProgrammingLanguage {
    extensions: &["java"],
    entry: "calculateMinimumHP",
    sign_of_main: Some(&["void", "main"]),
    comment: "//",
    install: "check.install.java",
    imports: |_| Vec::new(),
    linkage: Linkage::Names(|source| source.named_by(&["class", "interface", "enum", "record"])),
    recipe,
};

/// The judge's imports. They go on the solution's first line, so that no line moves. Its own
/// classes take precedence.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.math.*; import java.io.*; import javafx.util.*; ";

const DRIVER: &str = include_str!("../drivers/MinhpDriver.java");
const PAIR: &str = include_str!("../drivers/Pair.java");
const TEST_ANNOTATIONS: [&str; 4] = ["@Test", "@ParameterizedTest", "@Before", "@After"];

/// The folder of the JDK's programs.
static JDK: LazyLock<Result<PathBuf, Missing>> = LazyLock::new(|| {
    let mut query = toolchain::query(toolchain::find("javac")?);
    query.args([
        "-J-XshowSettings:properties",
        "-J-XX:TieredStopAtLevel=1",
        "-J-version",
    ]);
    let settings = toolchain::answer(&mut query)?;
    let home = settings
        .lines()
        .find_map(|line| line.trim().strip_prefix("java.home = "));
    let home = home.ok_or_else(|| Missing("javac".into()))?;
    // Java 8 gives the folder of its runtime.
    Ok(Path::new(home.strip_suffix("jre").unwrap_or(home)).join("bin"))
});

fn recipe(project: &Project<'_>) -> Result<Recipe, Missing> {
    let jdk = JDK.clone()?;
    let mut recipe = Recipe {
        toolchain: toolchain::installation(&jdk.join("java")),
        renames: vec![(IMPORTS.into(), String::new())],
        driver: Some("MinhpDriver.java:"),
        ..Recipe::default()
    };
    recipe.add("MinhpDriver.java", DRIVER);
    recipe.add("supplied/Pair.java", PAIR);
    // A file with no helpers is taken out of its package.
    let files = project.files().filter(|_| !project.helpers.is_empty());
    let packages = Vec::from_iter(files.filter_map(package));
    for (index, file) in project.files().enumerate() {
        let path = Path::new(&format!("minhp{index}")).join(file_name(file));
        recipe.add_for(file, path, prepared(file, &packages));
    }

    let mut build = command![
        jdk.join("javac"),
        "-J-XX:TieredStopAtLevel=1",
        "-J-XX:-UsePerfData"
    ];
    build.extend(command![
        "-encoding",
        "UTF-8",
        "-nowarn",
        "-proc:none",
        "-cp",
        ".",
        "-d",
        "."
    ]);
    build.extend(recipe.files.iter().map(|(path, _)| path.into()));
    recipe.build = vec![build];
    recipe.run = command![
        jdk.join("java"),
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-Xmx768m"
    ];
    recipe.run.extend(command![
        "-DONLINE_JUDGE=true",
        "-cp",
        project.folder,
        "MinhpDriver"
    ]);
    let source = project.source;
    recipe.run.extend(command![
        project.protocol.name(),
        project.entry,
        file_name(source),
        source.name()
    ]);
    Ok(recipe)
}

/// A public class must be in a file of its own name.
fn file_name(source: &SourceFile) -> String {
    let first = source.named_by(&["class"]).first().copied();
    format!(
        "{}.java",
        public_class(source).or(first).unwrap_or("Solution")
    )
}

fn package(source: &SourceFile) -> Option<&str> {
    let (name, _) = source
        .code
        .trim_start()
        .strip_prefix("package ")?
        .split_once(';')?;
    Some(name.trim())
}

/// The source without its tests, and with the judge's imports. Of its own imports, it keeps those
/// from Java and from `packages`.
fn prepared(source: &SourceFile, packages: &[&str]) -> String {
    let text = source
        .without_blocks(&TEST_ANNOTATIONS)
        .map_lines(|line| out_of_its_project(line, packages))
        .text;
    match package(source).filter(|name| packages.contains(name)) {
        Some(name) => format!("package {name}; {IMPORTS}{text}"),
        None => format!("{IMPORTS}{text}"),
    }
}

fn public_class(source: &SourceFile) -> Option<&str> {
    let words: Vec<&str> = source
        .identifiers()
        .filter(|word| !matches!(*word, "final" | "abstract"))
        .collect();
    words.windows(3).find_map(|phrase| match *phrase {
        ["public", "class" | "interface" | "enum" | "record", name] => Some(name),
        _ => None,
    })
}

/// The line without a package, and without an import from outside Java and `packages`.
fn out_of_its_project<'a>(line: &'a str, packages: &[&str]) -> &'a str {
    let is_at_hand = |path: &str| {
        let path = path.trim_start_matches("static ").trim_start();
        let is_in = |package: &&str| path.starts_with(&format!("{package}."));
        path.starts_with("java") || packages.iter().any(is_in)
    };
    match line.trim_start().split_once(' ') {
        Some(("package", rest)) => rest.split_once(';').map_or(line, |(_, after)| after),
        Some(("import", path)) if !is_at_hand(path) => "",
        _ => line,
    }
}
