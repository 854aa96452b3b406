use super::{Language, PROGRAM, Protocol, Recipe, Source, command};

pub const GO: Language = Language {
    extensions: &["go"],
    entry: "calculateMinimumHP",
    sign_of_main: Some(&["func", "main"]),
    comment: "//",
    install: "Go 1.21 or later",
    environment: &[
        ("GOTOOLCHAIN", "local"),
        ("GOWORK", "off"),
        ("GOFLAGS", ""),
        ("CGO_ENABLED", "0"),
    ],
    recipe,
};

/// What the judge imports when it is used, with a use that keeps the import from being an error.
const PACKAGES: [(&str, &str); 9] = [
    ("math", "math.Abs"),
    ("math/bits", "bits.Len"),
    ("sort", "sort.Ints"),
    ("slices", "slices.Max[[]int]"),
    ("fmt", "fmt.Sprint"),
    ("strings", "strings.Join"),
    ("strconv", "strconv.Itoa"),
    ("container/heap", "heap.Init"),
    ("container/list", "list.New"),
];

const DRIVER: &str = r#"package main

import (
	minhpBufio "bufio"
	minhpOs "os"
	minhpDebug "runtime/debug"
	minhpStrconv "strconv"
)

func main() {
	minhpDebug.SetMaxStack(128 << 20)
	file, _ := minhpOs.Open("cases")
	answers, _ := minhpOs.OpenFile("answers", minhpOs.O_WRONLY|minhpOs.O_APPEND, 0)
	cases := minhpBufio.NewScanner(file)
	cases.Split(minhpBufio.ScanWords)
	next := func() int {
		cases.Scan()
		number, _ := minhpStrconv.Atoi(cases.Text())
		return number
	}
	answers.WriteString("ready\n")
	for count := next(); count > 0; count-- {
		grid := make([][]int, next())
		cols := next()
		for row := range grid {
			grid[row] = make([]int, cols)
			for col := range grid[row] {
				grid[row][col] = next()
			}
		}
		answers.WriteString(minhpStrconv.FormatInt(int64(calculateMinimumHP(grid)), 10) + "\n")
	}
}
"#;

fn recipe(source: &Source, protocol: Protocol) -> Recipe {
    // Tests do no harm, unless they need a library from elsewhere.
    let heads: &[&str] = if source.code.contains("\"github.com/") {
        &["func Test", "func Benchmark", "func Example"]
    } else {
        &[]
    };
    let source = &without_unused_imports(&source.without_blocks(heads));
    let is_missing = |(path, usage): &&(&str, &str)| {
        usage
            .split_inclusive('.')
            .next()
            .is_some_and(|prefix| source.code.contains(prefix))
            && !source.code.contains(&format!("\"{path}\""))
    };
    let imports: String = PACKAGES
        .iter()
        .filter(is_missing)
        .flat_map(|(path, _)| ["import \"", path, "\"\n"])
        .collect();
    let uses: String = PACKAGES
        .iter()
        .filter(is_missing)
        .flat_map(|(_, usage)| ["var _ = ", usage, "\n"])
        .collect();
    let mut text = source
        .map_lines(|line| {
            if line.trim_start().starts_with("package ") || line.starts_with("//go:build") {
                ""
            } else {
                line
            }
        })
        .text;
    let (mut files, mut build) = (
        Vec::new(),
        command(&["go", "build", "-trimpath", "-o", PROGRAM, "solution.go"]),
    );
    if protocol == Protocol::Driven {
        text = text.replace("func main(", "func minhpOwnMain(");
        files.push(("driver.go".into(), DRIVER.into()));
        build.push("driver.go".into());
    }
    let name = std::path::Path::new(&source.name)
        .file_name()
        .unwrap_or_default()
        .display()
        .to_string();
    files.push((
        "solution.go".into(),
        format!("package main\n{imports}//line {name}:1:1\n{text}{uses}"),
    ));
    Recipe {
        files,
        build,
        run: command(&[PROGRAM]),
        renames: vec![
            (format!("./{name}:"), format!("{name}:")),
            (format!("{name}:"), format!("{}:", source.name)),
        ],
    }
}

/// Go refuses them, and leaving out the tests makes some.
fn without_unused_imports(source: &Source) -> Source {
    let head = source.code.split("func ").next().unwrap_or_default();
    source.map_lines(|line| {
        let path = line
            .trim()
            .trim_start_matches("import ")
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        let name = path
            .filter(|_| head.contains(line))
            .and_then(|path| path.rsplit('/').find(|part| *part != "v2"));
        if name.is_some_and(|name| !source.code.contains(&format!("{name}."))) {
            ""
        } else {
            line
        }
    })
}
