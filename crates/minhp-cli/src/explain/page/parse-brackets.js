// Grids in brackets, amid prose or declarations. Every bracket in the text must be accounted for, and
// only what is listed here may touch a grid, so that no code can compute with it unseen.

/** @import { Piece } from "./parse-cells.js" */
import { readRectangle, readRoom, Unreadable } from "./parse-cells.js";

/**
 * A pattern for any of `choices`, which matches only where it is told to start.
 * @param {RegExp[]} choices
 */
function anyPattern(...choices) {
  return new RegExp(choices.map((choice) => choice.source).join("|"), "uy");
}

/** What opens a grid or a row. */
const LIST_OPENING = anyPattern(
  /&?(vec!)?\[/,
  /\{/,
  /new (int|long|Integer)(\[,?\]){1,2} ?\{/,
  /(std::)?vector<(int|(std::)?vector<int> ?)> ?\{/,
  /(List\.of|Arrays\.asList)\(/,
);
/** Go puts the brackets of a type first. */
const GO_TYPE = /(\[\d*\]){1,2}int(32|64)?(?=\{)/y;
const NUMPY_OPENING = /(np\.|numpy\.)?array\(\s*/y;
const NUMPY_CLOSING = /(,\s*dtype=[\w.]+)?\s*\)/y;
const GRID_OPENING = anyPattern(NUMPY_OPENING, GO_TYPE, LIST_OPENING);
const LIST_CLOSERS = new Map(["[]", "{}", "()"].map((pair) => [pair[0], pair[1]]));

/** Spaces and comments. A comment that holds a grid may be meant as the grid. */
const LIST_FILLER = /([ \t\n]|(\/\/|#)((?!\[\[|\{\{).)*(?!.)|\/\*((?!\*\/|\[\[|\{\{)[\s\S])*\*\/)*/y;
const LIST_CELL = /((?!\/[/*])[^ \t\n,[\]{}()])*/y;

/** The brackets that may stand outside a grid, since they can hold no rooms. */
const IDLE_BRACKETS = anyPattern(
  /[Ll]ist\[[Ll]ist\[int\]\]/,
  /\[\[i(32|64); ?\w+\]; ?\w+\]/,
  // The sizes in a declaration, and then `int[][]` or `dungeon[i][j]`.
  /\w(\[\w+\]){2}(?= *(= *)?\{)/,
  /\w(\[[a-z,]?\])+/,
  // An aside.
  /\((\p{L}[^[\]{}()"'\n]*)?\)/u,
);
/** How the text before a grid may end. Each is tried with the grid's first character added. */
const GRID_LEADS = [
  // `dungeon =` or `Input:`, on a line that is no comment.
  /(^|\n)[ \t]*\p{L}(.*[\p{L}\d_\]>])?[ \t]*(:?=|:)\s*.$/u,
  // C++ needs no `=`.
  /(^|\n)[ \t]*\p{L}.*(> \w+|\]) ?\{$/u,
  // A line that is finished, or nothing.
  /(^|[\p{L}\d)][.。;!?]?|```|\*\/)[ \t]*\n\s*.$/u,
  /^\s*.$/,
];
/** After a grid the statement ends, or a label such as `Output:` starts, or the line ends and the next is no sequel. */
const GRID_END = anyPattern(
  / *;/,
  / +(?=\p{L}+:)/u,
  /[,.。]?[ \t]*(?=((#|\/\/).*)?($|\n(?!\s*([-+*.|%^@\\]|\/[^/*]))))/,
);

class BracketReader {
  at = 0;

  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  /**
   * Moves past `pattern`, if it matches here.
   * @param {RegExp} pattern
   */
  take(pattern) {
    pattern.lastIndex = this.at;
    const text = pattern.exec(this.text)?.[0];
    this.at += text?.length ?? 0;
    return text;
  }

  /** @param {RegExp} pattern */
  sees(pattern) {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  /** @param {string} problem */
  refusal(problem, at = this.at) {
    const text = this.text.slice(at).trimStart();
    return text === ""
      ? new Unreadable("pasteCutShort", { text, at })
      : new Unreadable(problem, { text, at: this.text.length - text.length });
  }

  /** The text up to the next grid or the end. */
  prose() {
    const at = this.at;
    while (this.take(IDLE_BRACKETS) || (!this.sees(GRID_OPENING) && this.take(/[^[\]{}()]/y))) {}
    if (this.at < this.text.length && !this.sees(GRID_OPENING)) {
      throw this.refusal("pasteCode");
    }
    return { text: this.text.slice(at, this.at), at };
  }

  /**
   * The items in one pair of brackets. Commas part them all, or none.
   * @template Item
   * @param {(closer: string) => Item} readItem
   */
  list(readItem) {
    this.take(GO_TYPE);
    const closer = LIST_CLOSERS.get(this.take(LIST_OPENING)?.at(-1) ?? "");
    if (closer === undefined) {
      throw this.refusal("pasteBrackets");
    }
    this.take(LIST_FILLER);
    const items = [];
    let hasCommas;
    for (;;) {
      items.push(readItem(closer));
      const isSetOff = this.take(LIST_FILLER) !== "";
      const hasComma = this.take(/,/y) !== undefined;
      this.take(LIST_FILLER);
      if (this.text[this.at] === closer) {
        this.at += 1;
        return items;
      }
      hasCommas ??= hasComma;
      if (hasComma !== hasCommas || !(hasComma || isSetOff)) {
        throw this.refusal("pasteBrackets");
      }
    }
  }

  cell() {
    const cell = { at: this.at, text: this.take(LIST_CELL) ?? "" };
    if (cell.text === "" && !this.sees(/,/y)) {
      throw this.refusal("pasteBrackets");
    }
    readRoom(cell);
    return cell;
  }

  /** @param {string} gridCloser */
  row(gridCloser) {
    // `List.of([1, 2])` may only convert one list.
    if (gridCloser === ")" && !this.sees(/[\w.]+\(/y)) {
      throw this.refusal("pasteBrackets");
    }
    return this.list(() => this.cell());
  }

  grid() {
    const isNumpy = this.take(NUMPY_OPENING) !== undefined;
    const rooms = readRectangle(this.list((closer) => this.row(closer)));
    // In Python, two slashes divide.
    const isClosed = !isNumpy || (this.take(NUMPY_CLOSING) !== undefined && !this.sees(/[ \t.]*\//y));
    if (!isClosed || this.take(GRID_END) === undefined) {
      throw this.refusal("pasteCode");
    }
    return rooms;
  }
}

/**
 * Refuses a line that is all but a row of numbers, since such rows might be the grid.
 * @param {Piece} prose
 */
function checkProse(prose) {
  for (const { 0: line, index } of prose.text.matchAll(/.+/g)) {
    const words = line.split(/[\s,;|]+/);
    const count = (/** @type {RegExp} */ pattern) => words.filter((word) => pattern.test(word)).length;
    if (count(/\d/) > 1 && count(/^\p{L}/u) < 2 && !/[:=]/.test(line)) {
      throw new Unreadable("pasteStrayRow", { text: line, at: prose.at + index });
    }
  }
}

/**
 * @param {string} text
 * @returns {number[][][]}
 */
export function readBracketGrids(text) {
  const reader = new BracketReader(text);
  const grids = [];
  for (;;) {
    const prose = reader.prose();
    checkProse(prose);
    if (reader.at === text.length) {
      return grids;
    }
    if (!GRID_LEADS.some((lead) => lead.test(prose.text + text[reader.at]))) {
      // What is at fault is a whole assignment, or else the last word.
      throw reader.refusal("pasteCode", prose.at + prose.text.trimEnd().search(/(?<!.).*[=:]$|\S{0,12}$/));
    }
    grids.push(reader.grid());
  }
}
