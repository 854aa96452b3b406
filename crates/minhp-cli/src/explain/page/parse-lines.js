// Grids with one row on each line: a plain table, or a judge's input. Nothing is skipped as a title or
// a label, and a table is refused if its first row or column might be something other than rooms.

/** @import { Piece } from "./parse-cells.js" */
import { readRectangle, readRoom, Unreadable } from "./parse-cells.js";

/**
 * The cells of each line that is not empty.
 * @param {string} text
 * @param {string} delimiter
 * @returns {Piece[][]}
 */
function splitCells(text, delimiter) {
  const lines = [...text.matchAll(/.+/g)].filter(([line]) => /[^ \t]/.test(line));
  const isTrailed = lines.every(([line]) => line.endsWith(delimiter));
  return lines.map(({ 0: line, index }) => {
    let next = index;
    const cells = line.split(delimiter).map((padded) => {
      const [, margin, text] = /^( *)(.*[^ ])?/.exec(padded) ?? [];
      const at = next + margin.length;
      next += padded.length + 1;
      return { text: text ?? "", at };
    });
    return delimiter === " " ? cells.filter((cell) => cell.text !== "") : cells.slice(0, isTrailed ? -1 : undefined);
  });
}

/**
 * @param {Piece[]} line
 * @param {number} length
 */
function isSizeLine(line, length) {
  return line.length === length && line.every((cell) => /^[1-9]\d*$/.test(cell.text));
}

/**
 * Each grid is a line with its size, and then its rows on a line each or all on one.
 * @param {Piece[][]} lines
 */
function readJudgeGrids(lines) {
  const isCounted = lines[0].length === 1;
  const count = isCounted ? readRoom(lines[0][0]) : 1;
  const grids = [];
  let next = isCounted ? 1 : 0;
  while (grids.length < count && isSizeLine(lines[next] ?? [], 2)) {
    const size = lines[next];
    const [rows, cols] = size.map(readRoom);
    const [height, width] = lines[next + 1]?.length === rows * cols ? [1, rows * cols] : [rows, cols];
    const body = lines.slice(next + 1, next + 1 + height);
    const rooms = body.flat().map(readRoom);
    if (body.length !== height || body.some((line) => line.length !== width)) {
      throw new Unreadable("pasteUnlikeSize", size[0], { rows, cols });
    }
    grids.push(Array.from({ length: rows }, (_, row) => rooms.slice(row * cols, (row + 1) * cols)));
    next += 1 + height;
  }
  if (grids.length === count && next === lines.length) {
    return grids;
  }
  const [rows, cols] = lines[0].map(readRoom);
  throw isCounted
    ? new Unreadable("pasteUnlikeCount", lines[0][0], { count })
    : new Unreadable("pasteUnlikeSize", lines[0][0], { rows, cols });
}

/**
 * Whether `numbers` are exactly `count` sizes, each followed by its rooms.
 * @param {number[]} numbers
 * @param {number} count
 */
function holdsSizedGrids(numbers, count) {
  let [next, found] = [0, 0];
  for (; numbers[next] > 0 && numbers[next + 1] > 0; found += 1) {
    next += 2 + numbers[next] * numbers[next + 1];
  }
  return found > 0 && found === count && next === numbers.length;
}

/** @param {number[]} numbers */
function risesByOne(numbers) {
  return numbers.every((number, index) => number === numbers[0] + index);
}

/**
 * @param {number[][]} rooms
 * @param {boolean} isSpaced
 */
function mayOpenWithSize(rooms, isSpaced) {
  const numbers = rooms.flat();
  const [first, second] = numbers;
  const [height, cols] = [rooms.length - 1, rooms[0].length];
  // A judge ends a line after its first size, unless all is on one line.
  const endsLine = (/** @type {number} */ count) => isSpaced && (height === 0 || count % cols === 0);
  const fitsRows = second === 2 ? first === height || (isSpaced && first > 0) : first === 2 && second === height;
  return (
    (endsLine(2) && holdsSizedGrids(numbers, 1)) ||
    (endsLine(3) && holdsSizedGrids(numbers.slice(1), first)) ||
    (cols === 2 && height > 0 && fitsRows && !risesByOne(numbers))
  );
}

/**
 * The problem with taking a table as it stands, if there is one. These are the command's doubts.
 * @param {number[][]} rooms
 * @param {string} delimiter
 */
function doubtOfTable(rooms, delimiter) {
  const [top, left] = [rooms[0], rooms.map((row) => row[0])];
  const first = top[0];
  const hasRest = top.length > 1 && left.length > 1;
  const mayNumber = hasRest && (first === 0 || first === 1 || (first >= 1900 && first < 2100));
  const counts = (/** @type {number[]} */ edge) =>
    mayNumber && edge.length > 2 && risesByOne(edge) && !risesByOne(rooms.flat());
  if (mayOpenWithSize(rooms, delimiter === " " || delimiter === "\t")) {
    return "pasteSizeOrRooms";
  }
  if (counts(top) || (hasRest && delimiter !== " " && first === 0 && risesByOne(top))) {
    return "pasteHeaderOrRooms";
  }
  return counts(left) ? "pasteLabelsOrRooms" : undefined;
}

/**
 * @param {string} text Not blank.
 * @returns {number[][][]}
 */
export function readLineGrids(text) {
  const delimiter = [";", ",", "\t"].find((mark) => text.includes(mark)) ?? " ";
  const lines = splitCells(text, delimiter);
  const [top] = lines;
  const opensWithSize = isSizeLine(top, 2) || (isSizeLine(top, 1) && isSizeLine(lines[1] ?? [], 2));
  if (opensWithSize && /[ \t]/.test(delimiter) && lines.some((line) => line.length !== top.length)) {
    return readJudgeGrids(lines);
  }

  const rooms = readRectangle(lines);
  const doubt = doubtOfTable(rooms, delimiter);
  if (doubt) {
    throw new Unreadable(doubt, top[0]);
  }
  const isDigitBlock = lines.every(([{ text }]) => /^\d{3,}$/.test(text) && text.length === top[0].text.length);
  if (isDigitBlock && top.length === 1 && lines.length > 1) {
    throw new Unreadable("pasteDigitsOrRooms", top[0]);
  }
  const gap = /(?<=\S[ \t]*\n)[ \t]*\n\s*\S/.exec(text);
  // Single rows between empty lines are only double-spaced.
  const blocks = text.trim().split(/\n\s*\n/);
  if (gap && blocks.every((block) => block.includes("\n"))) {
    throw new Unreadable("pasteEmptyLine", { text: "", at: gap.index });
  }
  return [rooms];
}
