// The solution in the editor, and what its check has found.

import { signal } from "@preact/signals";
import { linkWith } from "../address.ts";
import type { Report } from "../library.ts";
import { keep, recall } from "../storage.ts";
import { type CodeLanguage, guessLanguage, isRunnable, knownEntry, LANGUAGES } from "./languages.ts";
import type { Unfit } from "./protocol.ts";
import { startCheck } from "./run.ts";

export const MAX_CODE = 100_000;

interface Solution {
  code: string;
  language: CodeLanguage;
  /** The function's name, if it is none of the known ones. */
  entry: string;
}

const blank: Solution = { code: "", language: "javascript", entry: "" };
export const solution = signal(blank);
export const result = signal<{ cases?: number; report?: Report; unfit?: Unfit } | null>(null);

let stopWorker = (): void => {};

export function stop(): void {
  stopWorker();
  result.value = null;
}

/** A result belongs to the code that gave it, so any change drops it. */
export function changeSolution(change: Partial<Solution>): void {
  stop();
  solution.value = { ...solution.value, ...change };
  keep({ solution: solution.value });
}

export function entryOf({ code, entry }: Solution): string {
  return knownEntry(code) ?? (/^[a-z_]\w*$/i.test(entry) ? entry : "calculateMinimumHP");
}

export function canRun(): boolean {
  const { code, language } = solution.value;
  return isRunnable(language) && code.trim() !== "" && code.length <= MAX_CODE;
}

export function run(): void {
  const { code, language } = solution.value;
  if (isRunnable(language) && canRun()) {
    stop();
    result.value = { cases: 0 };
    stopWorker = startCheck(language, code, entryOf(solution.value), (news) => {
      result.value = news as typeof result.value;
    });
  }
}

export function solutionLink(): string | undefined {
  const { code, language } = solution.value;
  return canRun() ? linkWith({ part: "check", in: language, code }) : undefined;
}

/** Code from a link goes into the editor, and waits there for a click. */
export function openCheckLink(given: URLSearchParams): void {
  const code = given.get("code");
  if (code !== null) {
    const named = Object.keys(LANGUAGES).find((name) => name === given.get("in")) as CodeLanguage | undefined;
    changeSolution({ code, language: named ?? guessLanguage(code) ?? blank.language });
  }
}

recall<Solution>("solution").then((kept) => {
  if (kept && solution.value === blank) {
    solution.value = kept;
  }
});
