// Everything that the page remembers. What it shows follows from this alone, and nothing is read back from it.

/** @import { Grid } from "./dungeon.js" */
/** @import { Language, Say } from "./lesson.js" */
import { places } from "./dungeon.js";
import { lesson } from "./lesson.js";
import { parseGrid, parseRoom } from "./parse.js";

/**
 * The grid as it was typed, right or wrong: as one text, or room by room.
 * @typedef {string | string[][]} Source
 */

/**
 * @typedef {object} State
 * @property {Source} source
 * @property {Language} language
 * @property {boolean | null} dark null to follow the system
 * @property {number} step the rooms filled, and then the rooms traced
 * @property {boolean} predicting
 * @property {string} guess what is being typed
 * @property {string | null} checked the guess that was last handed in for the room now asked
 * @property {boolean} guessedRight whether a right guess led to this step
 * @property {number | null} health the knight's starting health; null for the answer
 * @property {number} walked the rooms that he has entered, while his walk is playing
 * @property {"fill" | "walk" | null} playing
 * @property {string | null} shared the key of the sentence that says how sharing went
 */

/**
 * What each part is drawn with. `update` changes the state and draws the page again, and `later` does so after a
 * while, unless something else does first.
 * @typedef {object} Frame
 * @property {Readonly<State>} state
 * @property {Say} say
 * @property {(change: Partial<State>) => void} update
 * @property {(change: Partial<State>, milliseconds: number) => void} later
 */

/** The change that ends a question, and whatever is playing. */
export const settled = { guess: "", checked: null, guessedRight: false, playing: null };

/**
 * The change to another grid, which drops all that was said of the last one.
 * @param {Source} source
 */
export function withSource(source) {
  return { ...settled, source, health: null, shared: null };
}

/** @returns {State} */
export function firstState() {
  return {
    ...withSource(JSON.stringify(lesson.rooms)),
    language: lesson.language ?? (/^zh\b/i.test(navigator.language) ? "zh" : "en"),
    dark: null,
    step: 0,
    predicting: false,
    walked: 0,
  };
}

/** @typedef {ReturnType<typeof parseGrid>} Reading */

/**
 * @param {Source} source
 * @returns {Reading}
 */
export function readSource(source) {
  if (typeof source === "string") {
    return parseGrid(source, lesson.maxSide);
  }
  /** @type {Grid} */
  const rooms = source.map(() => []);
  for (const { row, col } of places(source)) {
    const [text, value] = [source[row][col], parseRoom(source[row][col])];
    if (value === undefined) {
      return { problem: text.trim() ? "badField" : "emptyField", values: { row, col, text: text.slice(0, 20) } };
    }
    rooms[row][col] = value;
  }
  return { rooms, grids: 1 };
}
