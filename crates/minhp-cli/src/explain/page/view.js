// What all the parts share. Text only ever goes in as text, never as markup.

/** @import { Grid, Place } from "./dungeon.js" */

/**
 * @template {typeof HTMLElement} [T=typeof HTMLElement]
 * @param {string} selector
 * @param {T} [kind]
 * @returns {InstanceType<T>}
 */
export function find(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof (kind ?? HTMLElement))) {
    throw new Error(`the page has no ${selector}`);
  }
  return /** @type {InstanceType<T>} */ (element);
}

/** @type {{rooms: Grid, language: string, maxSide: number, words: Record<string, Record<string, string>>}} */
export const lesson = JSON.parse(find("#lesson").textContent ?? "");

/**
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function say(key, values = {}) {
  return lesson.words[lesson.language][key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * Draws a table of `texts`, and returns a way to reach its cells.
 * @param {string} selector
 * @param {(string | number)[][]} texts
 * @param {Grid} [sizedFor] the numbers that it must have room for
 */
export function drawGrid(selector, texts, sizedFor) {
  const table = document.createElement("table");
  const digits = Math.max(2, ...(sizedFor ?? texts).flat().map((text) => String(text).length));
  table.style.cssText = `--rows: ${texts.length}; --cols: ${texts[0].length}; --digits: ${digits}`;
  for (const line of texts) {
    const row = table.insertRow();
    for (const text of line) {
      row.insertCell().textContent = String(text);
    }
  }
  const holder = find(selector);
  const scrolled = holder.scrollLeft;
  holder.replaceChildren(table);
  holder.scrollLeft = scrolled;
  return (/** @type {Place} */ { row, col }) => table.rows[row].cells[col];
}

/** @typedef {ReturnType<typeof drawGrid>} Cells */

/**
 * @param {Cells} cell
 * @param {Grid} rooms
 */
export function tint(cell, rooms) {
  const strongest = Math.max(1, ...rooms.flat().map(Math.abs));
  for (const [row, values] of rooms.entries()) {
    for (const [col, value] of values.entries()) {
      cell({ row, col }).className = value < 0 ? "harm" : value > 0 ? "healing" : "";
      cell({ row, col }).style.setProperty("--strength", `${25 + 75 * (Math.abs(value) / strongest) ** 0.7}%`);
    }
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

/**
 * Marks a cell, and scrolls a wide grid sideways to it.
 * @param {HTMLElement} cell
 * @param {string} mark
 */
export function spotlight(cell, mark) {
  cell.classList.add(mark);
  const holder = cell.closest(".grid");
  if (holder) {
    holder.scrollLeft = cell.offsetLeft - (holder.clientWidth - cell.offsetWidth) / 2;
  }
}

/**
 * Calls `tick` at a steady pace until it returns false.
 * @param {() => boolean} tick
 */
export function player(tick) {
  let timer = 0;
  const stop = () => {
    clearInterval(timer);
    timer = 0;
  };
  const start = (/** @type {number} */ milliseconds) => {
    stop();
    timer = setInterval(() => tick() || stop(), milliseconds);
  };
  return { start, stop, isPlaying: () => timer !== 0 };
}
