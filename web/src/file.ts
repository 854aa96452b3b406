// What the HTML file itself holds.

import type { Grid, Language } from "./library.ts";

/** Without a language of its own, the page takes the browser's. */
interface Lesson {
  rooms: Grid;
  language: Language | null;
}

/** The page as it came, before anything was drawn. */
const blankPage = document.cloneNode(true) as Document;

export const ownLesson: Lesson = JSON.parse(document.getElementById("lesson")?.textContent ?? "");

export const pyodideAddress: string = document.querySelector<HTMLMetaElement>("meta[name=pyodide]")?.content ?? "";

/** This file, with another lesson in it. */
export function pageWith(lesson: Lesson): string {
  blankPage.getElementById("lesson")?.replaceChildren(JSON.stringify(lesson));
  return `<!doctype html>\n${blankPage.documentElement.outerHTML}`;
}
