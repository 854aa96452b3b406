// Ways to keep or send the lesson with the reader's grid.

/** @import { Grid } from "./dungeon.js" */
/** @import { Language } from "./lesson.js" */
/** @import { Frame } from "./state.js" */
import { linkTo } from "./address.js";
import { languageTags, lesson } from "./lesson.js";
import { button, setText } from "./view.js";

/** The page as it came, before anything was drawn. */
const blankPage = /** @type {Document} */ (document.cloneNode(true));

/**
 * @param {Grid} rooms
 * @param {Language} language
 */
function savePage(rooms, language) {
  const data = JSON.stringify({ ...lesson, rooms, language }).replaceAll("<", "\\u003c");
  blankPage.getElementById("lesson")?.replaceChildren(data);
  blankPage.documentElement.lang = languageTags[language];
  const file = new Blob(["<!doctype html>\n", blankPage.documentElement.outerHTML], { type: "text/html" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = "dungeon-lesson.html";
  link.click();
}

/**
 * @param {string} link
 * @returns {Promise<string>} the key of the sentence that says how it went
 */
async function copyLink(link) {
  try {
    await navigator.clipboard.writeText(link);
    return location.protocol === "file:" ? "copiedFromDisk" : "copied";
  } catch {
    return "notCopied";
  }
}

/**
 * @param {Frame} frame
 * @param {Grid | undefined} rooms
 */
export function renderShare({ state, say, update }, rooms) {
  button("#copy", rooms && (async () => update({ shared: await copyLink(linkTo(state, rooms)) })));
  button("#save", rooms && (() => savePage(rooms, state.language)));
  setText("#shared", state.shared ? say(state.shared) : "");
}
