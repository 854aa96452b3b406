// Draws grids. Only what differs is touched, which keeps the keyboard's focus, and keeps a large page quick.

/** @import { Grid, Place } from "./dungeon.js" */
import { places } from "./dungeon.js";
import { find, setAttribute, setText } from "./view.js";

/** @typedef {(string | number)[][]} Texts */
/** @typedef {[place: Place, className: string]} Mark */

/**
 * The length of the longest text, or of a short number.
 * @param {Texts} texts
 */
export function digitsFor(texts) {
  return Math.max(2, ...texts.flat().map((text) => String(text).length));
}

/**
 * Makes a table with room for `texts`, and returns its cells.
 * @param {string} selector
 * @param {Texts} texts
 * @param {Mark[]} marks
 */
export function layOut(selector, texts, marks) {
  const [rows, cols] = [texts.length, texts[0].length];
  let table = find(selector).querySelector("table");
  if (table?.rows.length !== rows || table.rows[0].cells.length !== cols) {
    table = document.createElement("table");
    for (const { row } of places(texts)) {
      (table.rows[row] ?? table.insertRow()).insertCell();
    }
    find(`${selector} > div`).replaceChildren(table);
  }
  setAttribute(table, "style", `--rows: ${rows}; --cols: ${cols}; --digits: ${digitsFor(texts)}`);

  const cells = Array.from(table.rows, (line) => Array.from(line.cells));
  const classes = texts.map((values) => values.map(() => ""));
  for (const [{ row, col }, name] of marks) {
    classes[row][col] += ` ${name}`;
  }
  for (const { row, col } of places(texts)) {
    setAttribute(cells[row][col], "class", classes[row][col]);
  }
  return cells;
}

/**
 * @param {string} selector
 * @param {Texts} texts
 * @param {Mark[]} marks
 * @param {Texts} sizedFor the texts that it must have room for
 */
export function drawGrid(selector, texts, marks, sizedFor = texts) {
  const cells = layOut(selector, sizedFor, marks);
  for (const { row, col } of places(texts)) {
    setText(cells[row][col], String(texts[row][col]));
  }
  return cells;
}

/**
 * @param {HTMLElement[][]} cells
 * @param {Grid} rooms
 */
export function tint(cells, rooms) {
  const strongest = Math.max(1, ...rooms.flat().map(Math.abs));
  for (const { row, col } of places(rooms)) {
    const value = rooms[row][col];
    const colour = value < 0 ? "--harm" : value > 0 ? "--healing" : "--floor";
    const strength = Math.round(25 + 75 * (Math.abs(value) / strongest) ** 0.7);
    setAttribute(cells[row][col], "style", `background: color-mix(in srgb, var(${colour}) ${strength}%, var(--floor))`);
  }
}

/**
 * @param {string} selector
 * @param {Grid} rooms
 * @param {Mark[]} marks
 */
export function drawRooms(selector, rooms, marks) {
  tint(drawGrid(selector, rooms, marks), rooms);
}

/**
 * @param {Place[]} route
 * @returns {Mark[]}
 */
export function routeMarks(route) {
  return route.map((place, index) => {
    const next = route[index + 1];
    return [place, next ? `walked ${next.row > place.row ? "goes-down" : "goes-right"}` : "walked"];
  });
}
