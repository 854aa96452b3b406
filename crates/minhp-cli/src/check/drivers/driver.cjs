// Usage: node driver.cjs FUNCTION NAME SCRIPT
// The solution is in SCRIPT, among its helpers. NAME is what its author calls it.
const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const vm = require("node:vm");
const { Worker, isMainThread, workerData } = require("node:worker_threads");

const STANDARD_ERROR = 2;
const STACK_MB = 64;
const LOAD_TIMEOUT_MS = 1000;
const MAX_ANSWER_LENGTH = 60;
const MAX_LINES_SHOWN = 8;
const MODULE_SYNTAX = /^export +(default +)?(?=\w)|^import\b[^'"]*['"].*|^export *\{[^}]*\}.*/gm;
const OWN_IMPORT = /^import\s+(?!type\b)([^'"]*?)\s*from\s*(['"]\.[^'"]*['"]);?/gm;
const EXPORTED_DECLARATION = /^export +(default +)?(?:async +)?(?:function|class|const|let|var) +(\w+)/gm;
const EXPORTED_LIST = /^export *\{([^}]*)\}/gm;
const COPIES = path.join(__dirname, "own");
const HELPER_ENDINGS = [".js", ".cjs", ".mjs", "/index.js"];
const SIZE_NAME = /^[mnrchw]\d*$|row|col|height|width/i;
// The judge's global names, and the libraries that they come from.
const SUPPLIED = {
  _: (require) => require("lodash"),
  Queue: (require) => require("@datastructures-js/queue").Queue,
  Deque: (require) => require("@datastructures-js/deque").Deque,
  PriorityQueue: (require) => require("@datastructures-js/priority-queue").PriorityQueue,
  MinPriorityQueue: (require) => require("@datastructures-js/priority-queue").MinPriorityQueue,
  MaxPriorityQueue: (require) => require("@datastructures-js/priority-queue").MaxPriorityQueue,
};

/** Keeps the solution's own test code from printing, or from ending the process. */
function silence() {
  for (const method of Object.keys(console)) console[method] = () => {};
  process.stdout.write = () => true;
  process.exit = () => {
    throw new Error("process.exit()");
  };
}

/** Stands for a library that is missing. It may be only one for tests, so it fails only when it is used. */
function standIn(error) {
  const fail = () => {
    throw new Error(error.message.split("\n")[0]);
  };
  const get = (_target, key) => (typeof key === "symbol" ? undefined : proxy);
  const proxy = new Proxy(class {}, { get, apply: fail, construct: fail });
  return proxy;
}

/** Turns a module into a script, line for line. Only its imports of its own helpers are kept. */
function asScript(text) {
  const lineEnds = (found) => found.replace(/./g, "");
  const required = (found, clause, file) => {
    const names = clause.replace(/\s+/g, " ").match(/\{.*\}|\* as \w+|\w+/g) ?? [];
    const bindings = names.map((name) => {
      if (name.startsWith("{")) return `${name.replaceAll(" as ", ": ")} = require(${file})`;
      if (name.startsWith("*")) return `${name.split(" ")[2]} = require(${file})`;
      return `${name} = require(${file}).default ?? require(${file})`;
    });
    return bindings.map((binding) => `var ${binding};`).join("") + lineEnds(found);
  };
  return text.replace(OWN_IMPORT, required).replace(MODULE_SYNTAX, lineEnds);
}

/** Statements that put into `exports` what a module exports. */
function exportsOf(text) {
  const declared = [...text.matchAll(EXPORTED_DECLARATION)].map(([, main, name]) => [name, main ? "default" : name]);
  const listed = [...text.matchAll(EXPORTED_LIST)].flatMap(([, list]) => list.split(","));
  const pairs = [...declared, ...listed.map((item) => item.trim().split(/\s+as\s+/))];
  return pairs.map(([name, alias = name]) => name && `\nexports.${alias} = ${name};`).join("");
}

const helpers = new Map();

/** Loads a helper whether it is a script or a module, which `require` cannot do in every Node.js. */
function loadHelper(file) {
  if (!helpers.has(file)) {
    const module = { exports: {} };
    helpers.set(file, module);
    const text = fs
      .readFileSync(file, "utf8")
      .replace(/^export +default +(?!(function|class) +\w)/m, "exports.default = ");
    const run = vm.compileFunction(asScript(text) + exportsOf(text), ["require", "module", "exports"], {
      filename: file,
    });
    run(requireFrom(file), module, module.exports);
  }
  return helpers.get(file).exports;
}

function requireFrom(file) {
  return (library) => {
    const stem = path.resolve(path.dirname(file), library).replace(/\.[cm]?[jt]s$/, "");
    const helper = library.startsWith(".") && HELPER_ENDINGS.map((ending) => stem + ending).find(fs.existsSync);
    try {
      return helper ? loadHelper(helper) : createRequire(file)(library);
    } catch (error) {
      return standIn(error);
    }
  };
}

/** Gives a function that calls the solution, which may take the numbers of rows and columns too. */
function findEntry(entry, text) {
  // A script's `const` and `class` can be seen only by another script.
  const inScript = (name) => vm.runInThisContext(`typeof ${name} === "function" ? ${name} : undefined`);
  const [plain, Solution] = [entry, "Solution"].map(inScript);
  const exported = [globalThis.module.exports, globalThis.exports].find((object) => object?.[entry]);
  const owner = () => (plain ? { [entry]: plain } : Solution ? new Solution() : exported);
  const solve = owner()?.[entry];
  if (typeof solve !== "function") return undefined;
  const call = (...values) => owner()[entry](...values);
  if (entry === "calculateMinimumHP" || solve.length !== 3) return call;

  const likenessToGrid = (name) => 2 * new RegExp(`\\b${name}\\[`).test(text) + !SIZE_NAME.test(name);
  const [first, , last] = String(solve).split(/[()]/)[1].match(/\w+/g);
  return likenessToGrid(last) > likenessToGrid(first)
    ? (grid) => call(grid.length, grid[0].length, grid)
    : (grid) => call(grid, grid.length, grid[0].length);
}

function load(entry, name, file) {
  const text = asScript(fs.readFileSync(file, "utf8"));
  const script = new vm.Script(text, { filename: name });
  silence();
  Object.assign(globalThis, { require: requireFrom(file), module: { exports: {} }, exports: {} });
  for (const [global, supply] of Object.entries(SUPPLIED)) {
    if (new RegExp(`\\b${global}\\b`).test(text)) globalThis[global] = supply(globalThis.require);
  }
  let failure = new Error(`${name} has no function ${entry}`);
  try {
    script.runInThisContext({ timeout: LOAD_TIMEOUT_MS });
  } catch (error) {
    failure = error; // If only the file's own test code failed, the function is there all the same.
  }
  const solve = findEntry(entry, text) ?? globalThis.module.exports;
  if (typeof solve !== "function") throw failure;
  return solve;
}

function drive(solve) {
  const answers = fs.openSync("answers", "a");
  const lines = fs.readFileSync("cases", "utf8").split("\n").values();
  const nextNumbers = () => lines.next().value.split(" ").map(Number);
  fs.writeSync(answers, "ready\n");
  for (let [count] = nextNumbers(); count > 0; count--) {
    const [rows] = nextNumbers();
    const grid = Array.from({ length: rows }, nextNumbers);
    const answer = String(solve(grid)).slice(0, MAX_ANSWER_LENGTH).replace(/\s/g, " ");
    fs.writeSync(answers, `${answer}\n`);
  }
}

/** Prints the error, with the frames of the solution and its helpers. */
function report(error, name) {
  const isForeignFrame = (line) => /^\s+at /.test(line) && !line.includes(name) && !line.includes(COPIES);
  const lines = String(error?.stack ?? error).split("\n");
  const shown = lines.filter((line) => !isForeignFrame(line)).slice(0, MAX_LINES_SHOWN);
  fs.writeSync(STANDARD_ERROR, `${shown.join("\n")}\n`);
}

if (isMainThread) {
  // A worker's stack can be made deep on any system.
  const options = { workerData: process.argv.slice(2), resourceLimits: { stackSizeMb: STACK_MB } };
  new Worker(__filename, options).on("exit", (code) => process.exit(code));
} else {
  const [entry, name, file] = workerData;
  const exit = process.exit;
  try {
    drive(load(entry, name, file));
    exit(0);
  } catch (error) {
    report(error, name);
    exit(1);
  }
}
