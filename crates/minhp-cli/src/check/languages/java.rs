use super::recipe::{ProgrammingLanguage, Recipe, command};
use crate::check::subject::Protocol;
use crate::check::submission::Submission;

pub const JAVA: ProgrammingLanguage = ProgrammingLanguage {
    extensions: &["java"],
    entry: "calculateMinimumHP",
    sign_of_main: Some(&["void", "main"]),
    comment: "//",
    install: "check.install.java",
    environment: &[],
    recipe,
};

/// On the solution's first line, so that no line moves. Its own classes win over these.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.math.*; import java.io.*; import javafx.util.*; ";

const DRIVER: &str = include_str!("../drivers/MinhpDriver.java");
const PAIR: &str = include_str!("../drivers/Pair.java");
const TEST_ANNOTATIONS: [&str; 4] = ["@Test", "@ParameterizedTest", "@Before", "@After"];

fn recipe(submission: &Submission, protocol: Protocol) -> Recipe {
    // A public class must be in a file of its own name.
    let file = format!("{}.java", public_class(submission).unwrap_or("Solution"));
    let text = submission
        .without_blocks(&TEST_ANNOTATIONS)
        .map_lines(out_of_its_project)
        .text;

    let mut build = command(&["javac", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8"]);
    build.extend(command(&["-nowarn", "-proc:none", "-cp", ".", "-d", "."]));
    build.extend(command(&[&file, "MinhpDriver.java", "supplied/Pair.java"]));
    let mut run = command(&["java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx768m"]);
    run.extend(command(&[
        "-DONLINE_JUDGE=true",
        "-cp",
        ".",
        "MinhpDriver",
        protocol.name(),
        &submission.name,
    ]));
    Recipe {
        build,
        run,
        renames: vec![
            (format!("{file}:"), format!("{}:", submission.name)),
            (IMPORTS.into(), String::new()),
        ],
        files: vec![
            (file, format!("{IMPORTS}{text}")),
            ("MinhpDriver.java".into(), DRIVER.into()),
            ("supplied/Pair.java".into(), PAIR.into()),
        ],
        driver: Some("MinhpDriver.java:"),
        ..Recipe::default()
    }
}

fn public_class(submission: &Submission) -> Option<&str> {
    let words: Vec<&str> = submission
        .identifiers()
        .filter(|word| !matches!(*word, "final" | "abstract"))
        .collect();
    words.windows(3).find_map(|phrase| match *phrase {
        ["public", "class" | "interface", name] => Some(name),
        _ => None,
    })
}

/// The line without a package, and without an import from outside the standard library.
fn out_of_its_project(line: &str) -> &str {
    let is_standard = |path: &str| {
        path.trim_start_matches("static ")
            .trim_start()
            .starts_with("java")
    };
    match line.trim_start().split_once(' ') {
        Some(("package", rest)) => rest.split_once(';').map_or(line, |(_, after)| after),
        Some(("import", path)) if !is_standard(path) => "",
        _ => line,
    }
}
