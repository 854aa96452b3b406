// The page gives the command's result on every sample input.

import assert from "node:assert/strict";
import { existsSync, globSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { jsonLines, minhp, ROOT, write } from "./browser.ts";
import { open } from "./fixture.ts";

const COMPANIONS = "*.{tsx,tsj,tx,tj,png,ldtkl,tiled-project}";
const RULES = ["--moves", "--cap", "--step-cost", "--rooms", "--others", "--blank"];

/** The rules among the flags with which the command's own tests try a sample. */
function rulesOf(sample: string): string {
  const cases = join(dirname(sample), "cases.jsonl");
  const flags: string[] =
    (existsSync(cases) && jsonLines(cases).find(({ file }) => file === basename(sample))?.args) || [];
  const [top, legend] = [new Map<string, string>(), new Map<string, string>()];
  for (const [at, flag] of flags.entries()) {
    if (flag === "--legend") {
      const [, symbol, meaning] = flags[at + 1].match(/^(.+)=(.*)$/) ?? [];
      legend.set(symbol, meaning);
    } else if (RULES.includes(flag)) {
      top.set(flag.slice(2), flags[at + 1]);
    }
  }
  const lines = (table: Map<string, string>) =>
    Array.from(
      table,
      ([key, value]) => `${JSON.stringify(key)} = ${/^-?\d+$/.test(value) ? value : JSON.stringify(value)}\n`,
    );
  return [...lines(top), "[legend]\n", ...lines(legend)].join("");
}

test("every sample gets the command's result", async () => {
  const exclude = [`**/${COMPANIONS}`, "**/*.{jsonl,toml}"];
  const samples = globSync("crates/*/tests/data/*/**/*.*", { cwd: ROOT, exclude }).map((name) => join(ROOT, name));
  assert.ok(samples.length > 150);
  const tab = await open("#part=levels");
  const differences = [];
  for (const [index, sample] of samples.entries()) {
    const rules = write(`${index}.toml`, rulesOf(sample));
    await tab.upload(sample, rules, ...globSync(join(dirname(sample), "**", COMPANIONS)));
    const ofPage = await tab.page.waitForFunction(
      (rules) => {
        const least = document.getElementById("least");
        const result = least
          ? `${least.dataset.status} ${least.textContent}`
          : document.getElementById("refusal") && "error ✕";
        return document.getElementById("ci-line")?.textContent.includes(` --rules ${rules}`) && result;
      },
      { polling: "mutation" },
      basename(rules),
    );
    const { status, min_health } = JSON.parse(minhp("solve", sample, "--rules", rules, "--json").split("\n")[0]);
    if ((await ofPage.jsonValue()) !== `${status} ${min_health ?? "✕"}`) {
      differences.push(
        `${sample}: ${await ofPage.jsonValue()}, and not ${status} ${min_health}: ${await tab.text("#refusal")}`,
      );
    }
  }
  assert.deepEqual(differences, []);
});
