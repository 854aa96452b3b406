// Usage: node untype.cjs TSC [SOURCE SCRIPT]...
// Writes each SOURCE to its SCRIPT as JavaScript, with each statement on the line that it had.
// Types are not checked. TSC is empty if there is no compiler.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const { SourceMap, stripTypeScriptTypes } = require("node:module");
const path = require("node:path");

// The compiler numbers its errors of syntax from 1000 to 1999.
const SYNTAX_ERROR = /^(.+?)\((\d+),(\d+)\)(?=: error TS1\d{3}:)/;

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
 * @param {string} source
 * @param {string} tsc
 * @param {string} module
 * @returns {string}
 */
function compiled(source, tsc, module) {
  // Without the library's declarations, the compiler is quick and does not go on to the types.
  const quick = { noLib: true, noResolve: true, types: [] };
  const compilerOptions = { ...quick, module, target: "es2020", removeComments: true, sourceMap: true, outDir: "out" };
  fs.writeFileSync("tsconfig.json", JSON.stringify({ compilerOptions, files: [source] }));
  // On Windows it is a batch file, which only a shell can run.
  const shell = process.platform === "win32";
  // It starts the first `node` that it finds, which must be this one.
  process.env.PATH = path.dirname(process.execPath) + path.delimiter + process.env.PATH;
  const { error, stdout, stderr } = spawnSync(shell ? `"${tsc}"` : tsc, { encoding: "utf8", shell });
  if (error) fail(error.message);
  const errors = stdout.split("\n").filter((line) => SYNTAX_ERROR.test(line));
  if (errors.length > 0) fail(errors.map((line) => line.replace(SYNTAX_ERROR, "$1:$2:$3")).join("\n"));
  const output = path.join("out", path.basename(source).replace(/ts$/, "js"));
  if (!fs.existsSync(output)) fail(stdout + stderr);
  const map = new SourceMap(JSON.parse(fs.readFileSync(`${output}.map`, "utf8")));
  return realigned(fs.readFileSync(output, "utf8").replace(/^\/\/# source.*/m, ""), map);
}

/**
 * Node.js blanks the types out, which is quickest, but cannot do so for an `enum` or a `namespace`.
 * @param {string} source
 * @param {string} module
 * @param {string} tsc
 * @returns {string}
 */
function converted(source, module, tsc) {
  try {
    return stripTypeScriptTypes(fs.readFileSync(source, "utf8"), { sourceUrl: source });
  } catch (error) {
    if (tsc) return compiled(source, tsc, module);
    fail(error.stack.replace(/^\s+at .*/ms, ""));
  }
}

const [tsc, ...files] = process.argv.slice(2);
const kind = files[1].endsWith(".mjs") ? "es2022" : "commonjs";
while (files.length > 0) {
  const [source, script] = files.splice(0, 2);
  fs.mkdirSync(path.dirname(script), { recursive: true });
  fs.writeFileSync(script, converted(source, kind, tsc).replace(/^\/\/# sourceURL=.*/m, ""));
}
