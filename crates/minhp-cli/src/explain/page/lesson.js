// What the file itself holds: its grid, its language and its words.

/** @import { Grid } from "./dungeon.js" */

/** @typedef {"en" | "zh"} Language */

/**
 * Without a language of its own, the page takes the browser's.
 * @type {{rooms: Grid, language: Language | null, maxSide: number, words: Record<Language, Record<string, string>>}}
 */
export const lesson = JSON.parse(document.getElementById("lesson")?.textContent ?? "");

/** @type {Record<Language, string>} */
export const languageTags = { en: "en", zh: "zh-CN" };

/** @typedef {(key: string, values?: Record<string, string | number>) => string} Say */

/**
 * @param {Language} language
 * @returns {Say}
 */
export function speaker(language) {
  return (key, values = {}) => lesson.words[language][key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
