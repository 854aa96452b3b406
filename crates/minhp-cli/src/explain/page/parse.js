// Reads a pasted grid. It takes less than the command does, and refuses the rest.

/** @param {string} text */
function plain(text) {
  return text
    .normalize("NFKC")
    .replace(/[−‐-―]/g, "-")
    .replace(/【/g, "[")
    .replace(/】/g, "]");
}

/**
 * @param {string} text
 * @returns {number | undefined}
 */
export function parseInteger(text) {
  const digits = plain(text).trim();
  return /^[-+]?(0|[1-9]\d{0,14})(\.0?)?$/.test(digits) ? Number(digits) + 0 : undefined;
}

/** @param {string} text */
export function parseRoom(text) {
  const value = parseInteger(text);
  return value === (value ?? 0) >> 0 ? value : undefined;
}

/**
 * The first grid in the text and how many there are, or the key and the values of a refusal in `page.txt`.
 * @param {string} text
 * @param {number} maxSide
 * @returns {{rooms: number[][], grids: number} | {problem: string, values: Record<string, string | number>}}
 */
export function parseGrid(text, maxSide) {
  const bracketed = plain(text).replace(/\{/g, "[").replace(/\}/g, "]");
  const nested = /\[\s*(\[[^[\]]*\](?:\s*,?\s*\[[^[\]]*\])*)\s*,?\s*\](?!\s*[,*]?\s*[[\]]|\s*\*\s*\d)/.exec(bracketed);
  if (!nested && /[[\]]/.test(bracketed)) {
    return { problem: "badBrackets", values: {} };
  }
  const lines = nested
    ? [...nested[1].matchAll(/\[([^\]]*)\]/g)].map((row) => row[1])
    : bracketed.trim().split(/\s*\n\s*/);
  const rows = lines.map((line) =>
    line
      .trim()
      .replace(/,$/, "")
      .split(line.includes(",") ? "," : /\s+/),
  );
  for (const [row, cells] of rows.entries()) {
    const bad = cells.find((cell) => parseRoom(cell) === undefined);
    if (bad !== undefined) {
      return { problem: "badRoom", values: { row, text: bad.trim().slice(0, 20) } };
    }
    if (cells.length !== rows[0].length) {
      return { problem: "ragged", values: { row, found: cells.length, expected: rows[0].length } };
    }
  }
  if (Math.max(rows.length, rows[0].length) > maxSide) {
    return { problem: "tooLarge", values: { most: maxSide } };
  }
  return { rooms: rows.map((cells) => cells.map((cell) => parseRoom(cell) ?? 0)), grids: 1 };
}
