// Usage: MINHP=target/release/minhp node web/bench.ts
// The page's speed in Chromium, as Markdown. Every answer is checked.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { jsonLines, launch, levelLink, minhp, PAGE, ROOT, Tab, write } from "./test/browser.ts";

const DATA = join(ROOT, "crates/minhp/tests/data");
const OPENINGS = 5;
/** Enough for the search to outweigh all else, and little enough to be quick. */
const BUDGET = "100000000";

const median = (times: number[]): number => times.toSorted((a, b) => a - b)[times.length >> 1];
const row = (...cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);
const spread = (times: number[]): string[] =>
  [median(times), Math.max(...times)].map((time) => `${time.toFixed(0)} ms`);

function rulesOf(name: string, cap: number | null, stepCost: number): string {
  return `${cap ? `cap = ${cap}\n` : ""}step-cost = ${stepCost}\n${readFileSync(join(DATA, name), "utf8")}`;
}

/** Runs in the page. It times the next `type` of event, up to the frame that shows its result. */
function timeToResult(type: string): void {
  const timing = new Promise<number>((resolve) => {
    const observe = ({ timeStamp }: Event): void => {
      const find = () => document.querySelector("#least, #refusal");
      const before = find();
      const observer = new MutationObserver(() => {
        if (find() && find() !== before) {
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        }
      });
      observer.observe(document.body, { subtree: true, childList: true });
    };
    addEventListener(type, observe, { capture: true, once: true });
  });
  Object.assign(window, { timing });
}

async function timed(tab: Tab, type: string, act: () => Promise<unknown>): Promise<number> {
  await tab.page.evaluate(timeToResult, type);
  await act();
  return tab.page.evaluate("timing") as Promise<number>;
}

/** Each in a new browser, which has compiled nothing yet. */
async function opening(): Promise<void> {
  const times = [];
  for (let count = 0; count < OPENINGS; count++) {
    const browser = await launch();
    const tab = await Tab.open(browser, "", undefined, write("empty.html", "<main></main>"));
    await tab.page.evaluateOnNewDocument(() => {
      const timing = new Promise((resolve) => {
        const drawn = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
        new MutationObserver(() => document.getElementById("formula") && drawn()).observe(document, {
          subtree: true,
          childList: true,
        });
      });
      Object.assign(window, { timing });
    });
    await tab.page.goto(`${pathToFileURL(PAGE)}#step=1`);
    times.push((await tab.page.evaluate("timing")) as number);
    await tab.shows("#formula", "need[2][2] = max(1, 1 - (-5)) = 6");
    await browser.close();
  }
  row("from opening the file to the lesson's first step", ...spread(times));
}

async function painting(tab: Tab): Promise<void> {
  const times = [];
  for (const { map, cap, step_cost, min_health } of jsonLines(join(DATA, "keys.jsonl"))) {
    const rules = rulesOf("keys.toml", cap, step_cost);
    await tab.go(levelLink(map, rules));
    await tab.shows("#least", String(min_health ?? "✕"));
    await tab.click("#brush-M");
    // The first floor after the start is likely to be on the route.
    const at = [map.indexOf(".", map.indexOf("S")), map.indexOf(".")].find((it) => it >= 0);
    const width = map.indexOf("\n") + 1;
    await tab.page.mouse.move(...(await tab.room(Math.floor(at / width), at % width)));
    await tab.frame();
    times.push(await timed(tab, "pointerdown", () => tab.page.mouse.down()));
    await tab.page.mouse.up();
    const painted = write("painted.txt", `${map.slice(0, at)}M${map.slice(at + 1)}`);
    const native = JSON.parse(minhp("solve", painted, "--rules", write("rules.toml", rules), "--json"));
    assert.equal(await tab.text("#least"), String(native.min_health ?? "✕"));
  }
  row("from painting a room to the new answer, on `keys.jsonl`", ...spread(times));
}

async function searching(tab: Tab): Promise<void> {
  let [inPage, native] = [0, 0];
  for (const { map, cap } of jsonLines(join(DATA, "hard.jsonl"))) {
    const rules = rulesOf("hard.toml", cap, 1);
    // A budget that is no number holds the search back until it is timed.
    await tab.go(levelLink("SE", ""));
    await tab.fill("#budget", "wait");
    await tab.fill("#rules-text textarea", rules);
    await tab.fill("#map-text textarea", map);
    await tab.shows("#refusal", /wait/);
    inPage += await timed(tab, "input", () => tab.fill("#budget", BUDGET));
    const shown = await tab.text("#least");
    await tab.go(levelLink("SE", ""));
    await tab.shows("#advice", /stuck/);

    const flags = [write("hard.txt", map), "--rules", write("rules.toml", rules), "--budget", BUDGET];
    const start = performance.now();
    const { min_health, bounds } = JSON.parse(minhp("solve", ...flags, "--json", "--route"));
    native += performance.now() - start;
    // The two may give up at different points, but what they have proven must agree.
    const [low, high] = bounds ?? [min_health ?? Infinity, min_health];
    const [from = Infinity, to = shown?.startsWith("≥") ? Infinity : from] = shown?.match(/\d+/g)?.map(Number) ?? [];
    assert.ok(Math.max(low, from) <= Math.min(high ?? Infinity, to), `${shown}, but from ${low} to ${high}`);
  }
  console.log("\n| | the page | the command | ratio |\n|---|---|---|---|");
  row(
    "the search, on all of `hard.jsonl`",
    ...[inPage, native].map((time) => `${(time / 1000).toFixed(1)} s`),
    (inPage / native).toFixed(2),
  );
}

console.log("| | median | slowest |\n|---|---|---|");
await opening();
const browser = await launch();
const tab = await Tab.open(browser, "#part=levels");
await painting(tab);
await searching(tab);
await browser.close();
