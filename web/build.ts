// Usage: node build.ts FILE.html
// Joins the page into one file. `scripts/web` builds the WebAssembly first, and then runs this.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import manifest from "./package.json" with { type: "json" };
import { encode } from "./src/base85.ts";

const MAX_BYTES = 2_000_000;
/** What `minhp explain -o` may add: a grid of 30 x 30. */
const LESSON_BYTES = 12_000;
const PYODIDE = `https://cdn.jsdelivr.net/npm/pyodide@${manifest.devDependencies.pyodide}/`;

const read = (path: string): Buffer => readFileSync(new URL(path, import.meta.url));

/** It is a quarter smaller than with gzip, which the browser could undo by itself. */
function xz(input: Buffer): Buffer {
  return execFileSync("xz", ["--check=none", "--lzma2=preset=9e,dict=4MiB,pb=0,lc=4"], { input, maxBuffer: Infinity });
}

/** The licence of each package that has gone into the page. */
const licences = new Set<string>();

function bundle(entry: string, constants: Record<string, string> = {}): string {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: import.meta.dirname,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    format: entry.endsWith("unpack.ts") ? "esm" : "iife",
    target: "es2022",
    charset: "utf8",
    // xz-decompress needs this only outside a browser.
    alias: { "stream/web": "data:text/javascript," },
    loader: { ".txt": "text", ".toml": "text", ".py": "text" },
    define: Object.fromEntries(Object.entries(constants).map(([name, text]) => [name, JSON.stringify(text)])),
  });
  for (const [folder] of Object.keys(metafile.inputs)
    .join("\n")
    .matchAll(/^node_modules\/(@[^/]+\/)?[^/]+/gm)) {
    for (const file of globSync(`${folder}/LICENSE*`, { cwd: import.meta.dirname })) {
      licences.add(String(read(file)).replaceAll("\r", "").replace(/--+/g, "-"));
    }
  }
  return outputFiles[0].text;
}

const script = bundle("src/main.tsx", {
  LEVELS_WORKER: bundle("src/levels/worker.ts"),
  CHECK_WORKER: bundle("src/check/worker.ts"),
});
const unpacker = bundle("src/unpack.ts");
const parts: Record<string, string> = {
  unpacker,
  unpackerHash: createHash("sha256").update(unpacker).digest("base64"),
  script: encode(gzipSync(script, { level: 9 })),
  style: bundle("src/style/index.css"),
  library: encode(xz(read("wasm/minhp_wasm_bg.wasm"))),
  pyodide: PYODIDE,
  licences: Array.from(licences).join("\n"),
};
const page = String(read("src/index.html")).replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);

writeFileSync(process.argv[2], page);
const bytes = Buffer.byteLength(page);
if (bytes + LESSON_BYTES > MAX_BYTES) {
  throw new Error(`the page has ${bytes} bytes, which leaves no room for a lesson within ${MAX_BYTES}`);
}
console.log(`${process.argv[2]}: ${bytes} bytes`);
