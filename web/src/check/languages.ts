// The languages that `minhp check` knows. The page runs the first two.

import type { Runnable } from "./protocol.ts";

export const LANGUAGES = {
  javascript: { name: "JavaScript", extension: "js" },
  python: { name: "Python", extension: "py" },
  c: { name: "C", extension: "c" },
  cpp: { name: "C++", extension: "cpp" },
  csharp: { name: "C#", extension: "cs" },
  go: { name: "Go", extension: "go" },
  java: { name: "Java", extension: "java" },
  rust: { name: "Rust", extension: "rs" },
  typescript: { name: "TypeScript", extension: "ts" },
};

export type CodeLanguage = keyof typeof LANGUAGES;

/** The first that fits wins. */
const SIGNS: [CodeLanguage, RegExp][] = [
  ["python", /^\s*def \w+\(|^from \w+ import |\binput\(\)\.split|\bin range\(/m],
  ["rust", /\bfn \w+\(/],
  ["go", /^func \w+\(/m],
  ["cpp", /\bvector\s*<|^\s*public:/m],
  ["c", /\bint\s*\*\*|^#include/m],
  ["csharp", /\bint CalculateMinimumHP|^using System/m],
  ["java", /\bint\s*\[\]\s*\[\]/],
  ["typescript", /:\s*number\[\]\[\]/],
  ["javascript", /\bfunction\b|=>|\b(let|const) /],
];

export function guessLanguage(code: string): CodeLanguage | undefined {
  return SIGNS.find(([, sign]) => sign.test(code))?.[0];
}

export function isRunnable(language: CodeLanguage): language is Runnable {
  return language === "javascript" || language === "python";
}

/** What judges and tutorials call the function. */
export function knownEntry(code: string): string | undefined {
  const names = [/\bcalculateMinimumHP\b/, /\b(calculate_?minimum_?hp|min_?(initial_?)?points)\b/i];
  return names.map((name) => code.match(name)?.[0]).find(Boolean);
}
