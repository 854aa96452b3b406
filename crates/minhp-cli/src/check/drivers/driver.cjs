// Usage: node driver.cjs NAME FOLDER
// The solution is in solution.cjs. NAME is what its author calls it, and FOLDER is where they keep it.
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
const ENTRIES = ["calculateMinimumHP", "minPoints"];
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

function requireFrom(folder) {
  return (library) => {
    try {
      return createRequire(path.join(folder, "solution.js"))(library);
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
  if (entry === ENTRIES[0] || solve.length !== 3) return call;

  const likenessToGrid = (name) => 2 * new RegExp(`\\b${name}\\[`).test(text) + !SIZE_NAME.test(name);
  const [first, , last] = String(solve).split(/[()]/)[1].match(/\w+/g);
  return likenessToGrid(last) > likenessToGrid(first)
    ? (grid) => call(grid.length, grid[0].length, grid)
    : (grid) => call(grid, grid.length, grid[0].length);
}

function load(name, folder) {
  const keepLineEnds = (found) => found.replace(/./g, "");
  const text = fs.readFileSync("solution.cjs", "utf8").replace(MODULE_SYNTAX, keepLineEnds);
  const script = new vm.Script(text, { filename: name });
  silence();
  Object.assign(globalThis, { require: requireFrom(folder), module: { exports: {} }, exports: {} });
  for (const [global, supply] of Object.entries(SUPPLIED)) {
    if (new RegExp(`\\b${global}\\b`).test(text)) globalThis[global] = supply(globalThis.require);
  }
  let failure = new Error(`${name} has no function calculateMinimumHP`);
  try {
    script.runInThisContext({ timeout: LOAD_TIMEOUT_MS });
  } catch (error) {
    failure = error; // If only the file's own test code failed, the function is there all the same.
  }
  const solve = ENTRIES.map((entry) => findEntry(entry, text)).find(Boolean) ?? globalThis.module.exports;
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

/** Prints the error, with the solution's own frames. */
function report(error, name) {
  const isForeignFrame = (line) => /^\s+at /.test(line) && !line.includes(name);
  const lines = String(error?.stack ?? error).split("\n");
  const shown = lines.filter((line) => !isForeignFrame(line)).slice(0, MAX_LINES_SHOWN);
  fs.writeSync(STANDARD_ERROR, `${shown.join("\n")}\n`);
}

if (isMainThread) {
  // A worker's stack can be made deep on any system.
  const options = { workerData: process.argv.slice(2), resourceLimits: { stackSizeMb: STACK_MB } };
  new Worker(__filename, options).on("exit", (code) => process.exit(code));
} else {
  const [name, folder] = workerData;
  const exit = process.exit;
  try {
    drive(load(name, folder));
    exit(0);
  } catch (error) {
    report(error, name);
    exit(1);
  }
}
