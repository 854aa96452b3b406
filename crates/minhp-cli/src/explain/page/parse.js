// Reads what is typed or pasted. It takes less than the command does, and refuses the rest: a grid
// that it gives is the one that `minhp --strict` reads. tests/test_page_reader.py holds it to that.

import { readBracketGrids } from "./parse-brackets.js";
import { foldText, integerOf, roomOf, Unreadable } from "./parse-cells.js";
import { readLineGrids } from "./parse-lines.js";

/** Several times the largest grid with a whole problem statement. It bounds the time that a link can take. */
const MAX_PASTE_LENGTH = 50_000;

/** @param {string} text */
export function parseInteger(text) {
  return integerOf(foldText(text).trim());
}

/** @param {string} text */
export function parseRoom(text) {
  return roomOf(foldText(text).trim());
}

/**
 * The first grid in the text and how many there are, or the key and the values of a refusal in `page.txt`.
 * @param {string} text
 * @param {number} maxSide
 * @returns {{rooms: number[][], grids: number} | {problem: string, values: Record<string, string | number>}}
 */
export function parseGrid(text, maxSide) {
  if (text.length > MAX_PASTE_LENGTH) {
    return { problem: "pasteTooLong", values: { most: MAX_PASTE_LENGTH } };
  }
  const folded = foldText(text);
  try {
    const readGrids = /[[{(]/.test(folded) ? readBracketGrids : readLineGrids;
    const grids = /\d/.test(folded) ? readGrids(folded) : [];
    const [rooms] = grids;
    if (!rooms) {
      return { problem: "pasteNoGrid", values: {} };
    }
    if (Math.max(rooms.length, rooms[0].length) > maxSide) {
      return { problem: "tooLarge", values: { most: maxSide } };
    }
    return { rooms, grids: grids.length };
  } catch (error) {
    if (!(error instanceof Unreadable)) {
      throw error;
    }
    return { problem: error.message, values: { ...describePiece(error.piece, folded), ...error.counts } };
  }
}

/**
 * The line and the column of a piece, counted from 1 as editors do, and how it starts.
 * @param {import("./parse-cells.js").Piece} piece
 * @param {string} whole
 */
function describePiece({ text, at }, whole) {
  const lines = whole.slice(0, at).split("\n");
  const characters = [...text.split("\n")[0]];
  return {
    line: lines.length,
    column: [...lines[lines.length - 1]].length + 1,
    text: characters.slice(0, 20).join("") + (characters.length > 20 ? "…" : ""),
  };
}
