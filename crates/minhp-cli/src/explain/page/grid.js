// Draws grids. A table is kept while its shape is, and with it the keyboard's focus.

/** @import { Grid, Place } from "./dungeon.js" */
import { places } from "./dungeon.js";
import { find, setText } from "./view.js";

/** @typedef {(place: Place) => HTMLTableCellElement} Cells */

/**
 * The length of the longest text, or of a short number.
 * @param {(string | number)[][]} texts
 */
export function digitsFor(texts) {
  return Math.max(2, ...texts.flat().map((text) => String(text).length));
}

/**
 * Makes a table of unmarked cells with room for `texts`, and returns a way to reach them.
 * @param {string} selector
 * @param {(string | number)[][]} texts
 * @returns {Cells}
 */
export function layOut(selector, texts) {
  const [rows, cols] = [texts.length, texts[0].length];
  const kept = find(selector).querySelector("table");
  const fits = kept?.rows.length === rows && kept.rows[0].cells.length === cols;
  const table = fits ? kept : document.createElement("table");
  for (const { row, col } of places(texts)) {
    const line = table.rows[row] ?? table.insertRow();
    (line.cells[col] ?? line.insertCell()).className = "";
  }
  table.style.cssText = `--rows: ${rows}; --cols: ${cols}; --digits: ${digitsFor(texts)}`;
  if (!fits) {
    find(selector).replaceChildren(table);
  }
  return ({ row, col }) => table.rows[row].cells[col];
}

/**
 * @param {string} selector
 * @param {(string | number)[][]} texts
 * @param {(string | number)[][]} sizedFor the texts that it must have room for
 */
export function drawGrid(selector, texts, sizedFor = texts) {
  const cell = layOut(selector, sizedFor);
  for (const place of places(texts)) {
    setText(cell(place), String(texts[place.row][place.col]));
  }
  return cell;
}

/**
 * @param {Cells} cell
 * @param {Grid} rooms
 */
export function tint(cell, rooms) {
  const strongest = Math.max(1, ...rooms.flat().map(Math.abs));
  for (const place of places(rooms)) {
    const value = rooms[place.row][place.col];
    cell(place).className = value < 0 ? "harm" : value > 0 ? "healing" : "";
    cell(place).style.setProperty("--strength", `${25 + 75 * (Math.abs(value) / strongest) ** 0.7}%`);
  }
}

/**
 * @param {string} selector
 * @param {Grid} rooms
 */
export function drawRooms(selector, rooms) {
  const cell = drawGrid(selector, rooms);
  tint(cell, rooms);
  return cell;
}

/**
 * @param {Cells} cell
 * @param {Place[]} route
 */
export function drawRoute(cell, route) {
  for (const [index, place] of route.entries()) {
    cell(place).classList.add("walked");
    if (index + 1 < route.length) {
      cell(place).classList.add(route[index + 1].row > place.row ? "goes-down" : "goes-right");
    }
  }
}
