// Usage: node untype.cjs SCRIPT [TSC]
// Writes solution.ts to SCRIPT as JavaScript, with each statement on the line that it had. Types are not checked.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const { SourceMap, stripTypeScriptTypes } = require("node:module");

const SOURCE = "solution.ts";
// The compiler numbers its errors of syntax from 1000 to 1999.
const SYNTAX_ERROR = /^solution\.ts\((\d+),(\d+)\)(?=: error TS1\d{3}:)/;

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Moves each line of `code` to the line that it came from. The compiler ends every statement with a semicolon, so
 * lines can be joined.
 * @param {string} code
 * @param {SourceMap} map
 * @returns {string}
 */
function realigned(code, map) {
  /** @type {string[]} */
  const lines = [""];
  code.split("\n").forEach((line, index) => {
    const { originalLine = 0 } = map.findEntry(index, Math.max(line.search(/\S/), 0));
    while (lines.length <= originalLine) lines.push("");
    lines[lines.length - 1] += `${line} `;
  });
  return lines.join("\n");
}

/**
 * @param {string} tsc
 * @param {string} module
 * @returns {string}
 */
function compiled(tsc, module) {
  // Without the library's declarations, the compiler is quick and does not go on to the types.
  const quick = { noLib: true, noResolve: true, types: [] };
  const compilerOptions = { ...quick, module, target: "es2020", removeComments: true, sourceMap: true, outDir: "out" };
  fs.writeFileSync("tsconfig.json", JSON.stringify({ compilerOptions, files: [SOURCE] }));
  // On Windows it is a batch file, which only a shell can run.
  const shell = process.platform === "win32";
  const { error, stdout, stderr } = spawnSync(shell ? `"${tsc}"` : tsc, { encoding: "utf8", shell });
  if (error) fail(error.message);
  const errors = stdout.split("\n").filter((line) => SYNTAX_ERROR.test(line));
  if (errors.length > 0) fail(errors.map((line) => line.replace(SYNTAX_ERROR, `${SOURCE}:$1:$2`)).join("\n"));
  if (!fs.existsSync("out/solution.js")) fail(stdout + stderr);
  const map = new SourceMap(JSON.parse(fs.readFileSync("out/solution.js.map", "utf8")));
  return realigned(fs.readFileSync("out/solution.js", "utf8").replace(/^\/\/# source.*/m, ""), map);
}

/**
 * Node.js blanks the types out, which is quickest, but cannot do so for an `enum` or a `namespace`.
 * @param {string} script
 * @param {string | undefined} tsc
 * @returns {string}
 */
function converted(script, tsc) {
  try {
    return stripTypeScriptTypes(fs.readFileSync(SOURCE, "utf8"), { sourceUrl: SOURCE });
  } catch (error) {
    if (tsc) return compiled(tsc, script.endsWith(".mjs") ? "es2022" : "commonjs");
    fail(error.stack.replace(/^\s+at .*/ms, ""));
  }
}

const [script, tsc] = process.argv.slice(2);
fs.writeFileSync(script, converted(script, tsc).replace(/^\/\/# sourceURL=.*/m, ""));
