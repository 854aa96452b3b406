// The rules file is the only record of the rules. The form reads it, and changes one key of it at a time.

import { computed } from "@preact/signals";
import { readRules, withRule } from "../native.ts";
import { found } from "./results.ts";
import { asText, change, work } from "./work.ts";

const text = computed(() => work.value.rules);

/** Each value is as it is written, but for a string's quotes. Undefined if the file is not TOML. */
export const rules = computed((): Record<string, unknown> | undefined => {
  const json = readRules(text.value.toWellFormed());
  return json === undefined ? undefined : JSON.parse(json);
});

export const legend = computed(() => {
  const entries = rules.value?.legend;
  const pairs = typeof entries === "object" && entries !== null ? Object.entries(entries) : [];
  return new Map(pairs.map(([symbol, meaning]) => [symbol, String(meaning)]));
});

export function changeRules(next: string, gesture?: unknown): void {
  // What was painted becomes part of the text, so that it outlasts the entry that it was painted with.
  const painted = work.value.edits.length > 0 && found.value.sketch?.text;
  change({ ...(painted ? asText(painted) : {}), rules: next }, gesture);
}

/** An empty value takes the key out. */
export function setRule(table: "legend" | "top", key: string, value: string): void {
  const isNumber = /^-?(0|[1-9]\d{0,17})$/.test(value);
  const toml = value === "" ? undefined : isNumber ? value : JSON.stringify(value);
  const next = withRule(text.value, table === "legend", key, toml);
  if (next !== undefined) {
    changeRules(next, `${table}.${key}`);
  }
}
