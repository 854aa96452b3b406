import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";
import { type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, eventually, minhp, PAGE, ROOT, type Tab, words, write } from "./browser.ts";
import { open } from "./fixture.ts";

const SOLUTIONS = join(ROOT, "tests/solutions");
const link = (code: string) => `#${new URLSearchParams({ part: "check", code })}`;

async function check(tab: Tab, code: string) {
  await tab.page.evaluate((hash) => (location.hash = hash), link(code));
  await tab.shows("#report", undefined);
  await tab.click("#run");
  const report = await tab.page.waitForSelector("#report");
  return report?.evaluate((it) => ["verdict", "mistakes"].map((name) => it.getAttribute(`data-${name}`) ?? ""));
}

/** Each folder is named for its solutions' verdict, or for their mistakes. */
async function assertAsFiled(tab: Tab, name: string) {
  const [folder] = name.split("/");
  const [verdict, mistakes] = (await check(tab, readFileSync(join(SOLUTIONS, name), "utf8"))) ?? [];
  const found = mistakes ? mistakes.replaceAll(" ", "+") : verdict.replace("compileError", "compile-error");
  assert.equal(found, folder, `${name}: ${await tab.text("#report")}`);
}

/** A copy of the page that fetches npm's Pyodide from this test, and the names that it has asked for. */
async function withLocalPython(context: TestContext, isOnline = true) {
  const asked: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    asked.push(url);
    const type = url.endsWith(".wasm") ? "application/wasm" : "text/javascript";
    response.writeHead(isOnline ? 200 : 503, { "Access-Control-Allow-Origin": "*", "Content-Type": type });
    response.end(readFileSync(join(ROOT, "web/node_modules/pyodide", basename(url))));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const page = readFileSync(PAGE, "utf8").replace(/https:[^\s";]*\/pyodide@[^/]*\//g, address);
  return { asked, tab: await open("#part=check", DESKTOP, write("local-python.html", page)) };
}

test("a pasted solution gets the command's report, and its grid opens in the lesson", async () => {
  const path = join(SOLUTIONS, "larger-neighbour/edges-apart.js");
  const tab = await open("#part=check");
  await tab.click("#code-example");
  await tab.paste(".cm-content", readFileSync(path, "utf8"));
  await tab.click("#run");
  const lines = minhp("check", path).split("\n");
  await eventually(() => tab.texts("#report > p:not(.hint)"), lines.slice(0, lines.indexOf("")));
  const tables = lines
    .filter((line) => /^ {4}[ \d*-]+$/.test(line))
    .map((line) => line.replaceAll("*", "").trim().split(/ +/));
  const [yours, right] = [await tab.cells("#yours"), await tab.cells("#right")];
  assert.deepEqual(
    yours.map((row, at) => [...row, ...right[at]]),
    tables.slice(0, yours.length).map((row) => row.slice(row.length / 3)),
  );

  const { grid, expected } = JSON.parse(minhp("check", path, "--json"));
  await tab.click("#teach");
  await tab.shows("#paste", JSON.stringify(grid));
  await tab.shows("#answer", words("answer", { answer: expected }));
});

test("each sample in JavaScript gets the verdict that it is filed under", async () => {
  const tab = await open("#part=check");
  for (const name of readdirSync(SOLUTIONS, { recursive: true, encoding: "utf8" }).filter((it) => it.endsWith(".js"))) {
    await assertAsFiled(tab, name);
  }
});

test("a link runs nothing, and a change drops the report", async () => {
  const tab = await open(link("function calculateMinimumHP() { throw '<img src=x>'; }"));
  await sleep(500);
  assert.deepEqual(await tab.texts("#report, progress"), []);
  await tab.click("#run");
  await tab.shows("#report pre", "<img src=x>");
  await tab.click(".cm-content");
  await tab.page.keyboard.type("// kept");
  await tab.shows("#report", undefined);
  await tab.reload();
  await tab.shows(".cm-content", /throw.*kept/);
});

test("another language gets the command to run", async () => {
  const tab = await open("#part=check");
  await tab.paste(".cm-content", readFileSync(join(SOLUTIONS, "accepted/bottom-up.cpp"), "utf8"));
  await tab.shows("#check-line", "minhp check solution.cpp");
});

test("a solution that wants a library or a deeper stack is not judged", async () => {
  const tab = await open("#part=check");
  assert.deepEqual(await check(tab, "const calculateMinimumHP = (grid) => _.min(grid[0]);"), ["lacks", ""]);
  const deep =
    "const down = (n) => n && 1 + down(n - 1);\nconst calculateMinimumHP = (g) => down(g.length > 100 ? 1e6 : 1);";
  assert.deepEqual(await check(tab, deep), ["tooDeep", ""]);
  assert.deepEqual(await check(tab, "const calculateMinimumHP = (g) => 1 + calculateMinimumHP(g);"), [
    "runtime-error",
    "",
  ]);
});

test("Python is fetched only for a check", async (context) => {
  const { tab, asked } = await withLocalPython(context);
  await tab.page.select("#code-language", "python");
  await tab.shows("#fetches", /Pyodide/);
  assert.deepEqual(asked, []);
  for (const name of ["accepted/memo.py", "no-floor/at-the-end.py", "compile-error/line-3.py"]) {
    await assertAsFiled(tab, name);
  }
  await eventually(() => tab.text("#report pre"), /solution.py", line 3/);
});

test("a Python that cannot be fetched is said to be so", async (context) => {
  const { tab } = await withLocalPython(context, false);
  assert.deepEqual(await check(tab, "def calculateMinimumHP(grid):\n    return 1"), ["noPython", ""]);
  // The browser logs the failed request.
  tab.problems.length = 0;
});
