// The page's lines of the catalogue, in the language that is chosen.

import { signal } from "@preact/signals";
import english from "../../crates/minhp/src/words/en/page.txt";
import chinese from "../../crates/minhp/src/words/zh/page.txt";
import { ownLesson } from "./file.ts";
import type { Language } from "./library.ts";

function lines(file: string): Map<string, string> {
  return new Map(Array.from(file.matchAll(/^(\w+) = (.*)/gm), ([, name, line]) => [name, line]));
}

const catalogue = { en: lines(english), zh: lines(chinese) };

export const firstLanguage: Language = ownLesson.language ?? (/^zh\b/i.test(navigator.language) ? "zh" : "en");
export const language = signal(firstLanguage);

export function say(name: string, values: Record<string, string | number> = {}): string {
  const line = catalogue[language.value].get(name) ?? name;
  return line.replace(/\{(\w+)\}/g, (_, gap) => String(values[gap]));
}
