// What both readers of a pasted grid need: its characters, its numbers, and a way to refuse it.

/**
 * A piece of the text, and where it starts.
 * @typedef {{text: string, at: number}} Piece
 */

/** Why a text is not read. Its message is a key in `page.txt`. */
export class Unreadable extends Error {
  /**
   * @param {string} problem
   * @param {Piece} piece
   * @param {Record<string, number>} [counts]
   */
  constructor(problem, piece, counts = {}) {
    super(problem);
    this.piece = piece;
    this.counts = counts;
  }
}

/**
 * With one kind of line end, and the plain forms of full-width characters, dashes and spaces.
 * Unicode's own normal forms go too far: they would make 23 of 2³.
 * @param {string} text
 */
export function foldText(text) {
  return text
    .replace(/\r{1,3}\n|[\r\u0085\u2028\u2029]/g, "\n")
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[\u00a0\u2000-\u200b\u202f\u205f\u3000\ufeff]/g, " ")
    .replace(/[\u2212\u2010-\u2015\ufe58\ufe63\u02d7]/g, "-")
    .replace(/[【〔〖]/g, "[")
    .replace(/[】〕〗]/g, "]")
    .replace(/[、﹐]/g, ",");
}

/**
 * A leading zero or three decimals may be part of a thousand, so neither is taken.
 * @param {string} text
 */
export function integerOf(text) {
  // Adding 0 makes 0 of -0.
  return /^[-+]?(0|[1-9]\d{0,14})(\.0{0,2})?$/.test(text) ? Number(text) + 0 : undefined;
}

/** @param {string} text */
export function roomOf(text) {
  const value = integerOf(text);
  return value !== undefined && value >= -(2 ** 31) && value < 2 ** 31 ? value : undefined;
}

/** @param {Piece} cell */
export function readRoom(cell) {
  const value = roomOf(cell.text);
  if (value === undefined) {
    throw new Unreadable(cell.text === "" ? "pasteEmptyCell" : "pasteBadCell", cell);
  }
  return value;
}

/**
 * @param {Piece[][]} rows None is empty.
 * @returns {number[][]}
 */
export function readRectangle(rows) {
  const rooms = rows.map((row) => row.map(readRoom));
  const odd = rows.find((row) => row.length !== rows[0].length);
  if (odd) {
    throw new Unreadable("pasteRagged", odd[0], { found: odd.length, expected: rows[0].length });
  }
  return rooms;
}
