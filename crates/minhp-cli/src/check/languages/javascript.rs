use super::{Language, Protocol, Recipe, Source, command, string_literal};

pub const JAVASCRIPT: Language = Language {
    extensions: &["js", "cjs", "mjs"],
    entry: "calculateMinimumHP",
    sign_of_main: None,
    comment: "//",
    install: "Node.js",
    environment: &[],
    recipe,
};

/// It runs in a worker, whose stack can be made deep on any system.
const DRIVER: &str = r#"
const fs = require("fs"), vm = require("vm"), { Worker, isMainThread } = require("worker_threads");

function load() {
  const ofModules = /^export +(default +)?(?=\w)|^import\b[^'"]*['"].*|^export *\{[^}]*\}.*/gm;
  const text = fs.readFileSync("solution.cjs", "utf8").replace(ofModules, (found) => found.replace(/./g, ""));
  const script = new vm.Script(text, { filename: NAME });
  for (const method of Object.keys(console)) console[method] = () => {};
  process.stdout.write = () => true;
  process.exit = () => { throw new Error("process.exit was called"); };
  const ownRequire = (name) => {
    try {
      return require("module").createRequire(require("path").join(FOLDER, "solution.js"))(name);
    } catch (error) {
      fs.writeSync(2, `${error.message.split("\n")[0]}\n`);
      return {}; // It may be only a library for tests.
    }
  };
  Object.assign(globalThis, { require: ownRequire, module: { exports: {} }, exports: {} });
  let failure = new Error(`${NAME} has no function calculateMinimumHP`);
  try {
    script.runInThisContext({ timeout: 1000 });
  } catch (error) {
    failure = error; // If only the file's own test code failed, the function is there all the same.
  }
  const solve = vm.runInThisContext(`typeof calculateMinimumHP === "function" ? calculateMinimumHP
    : typeof Solution === "function" ? (grid) => new Solution().calculateMinimumHP(grid)
    : module.exports.calculateMinimumHP ?? exports.calculateMinimumHP ?? module.exports`);
  if (typeof solve !== "function") throw failure;
  return solve;
}

if (isMainThread) {
  new Worker(__filename, { resourceLimits: { stackSizeMb: 64 } }).on("exit", (code) => process.exit(code));
} else {
  const exit = process.exit;
  try {
    const solve = load(), answers = fs.openSync("answers", "a");
    const lines = fs.readFileSync("cases", "utf8").split("\n").values();
    const numbers = () => lines.next().value.split(" ").map(Number);
    fs.writeSync(answers, "ready\n");
    for (let [count] = numbers(); count > 0; count--) {
      const grid = Array.from({ length: numbers()[0] }, numbers);
      fs.writeSync(answers, `${String(solve(grid)).slice(0, 60).replace(/\s/g, " ")}\n`);
    }
    exit(0);
  } catch (error) {
    const lines = String(error?.stack ?? error).split("\n").filter((line) => !/^\s+at /.test(line) || line.includes(NAME));
    fs.writeSync(2, `${lines.slice(0, 8).join("\n")}\n`);
    exit(1);
  }
}
"#;

fn recipe(source: &Source, protocol: Protocol) -> Recipe {
    let is_module = protocol == Protocol::OneGrid
        && source.text.lines().any(|line| line.starts_with("import "));
    let own = if is_module {
        "solution.mjs"
    } else {
        "solution.cjs"
    };
    let (name, folder) = (
        string_literal(&source.name),
        string_literal(&source.folder.to_string_lossy()),
    );
    let files = vec![
        (own.into(), source.text.clone()),
        (
            "driver.cjs".into(),
            format!("const NAME = {name}, FOLDER = {folder};{DRIVER}"),
        ),
    ];
    let (build, main) = if protocol == Protocol::Driven {
        (Vec::new(), "driver.cjs")
    } else {
        (command(&["node", "--check", own]), own)
    };
    Recipe {
        files,
        build,
        run: command(&["node", main]),
        renames: vec![(own.into(), source.name.clone())],
    }
}
