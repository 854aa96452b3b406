// What is said at each step of filling the table and of tracing the route.

/** @import { Place, Solved } from "./dungeon.js" */
/** @import { Say } from "./lesson.js" */
import { healthsAlong, neighbours } from "./dungeon.js";

/** @typedef {{formula: string, why: string}} Working */

/**
 * @param {Say} say
 * @param {Solved} solved
 * @param {Place} place
 * @returns {Working}
 */
function describeRoom(say, { rooms, needs }, place) {
  const { row, col } = place;
  const { below, right, best } = neighbours(needs, place);
  const room = rooms[row][col];
  const need = needs[row][col];
  const hasBoth = below !== undefined && right !== undefined;
  const next = hasBoth ? `min(${below}, ${right})` : best;
  const values = { best, need, amount: Math.abs(room) };

  let way = say("onlyWay", values);
  if (hasBoth) {
    way = say(below === right ? "tie" : best === right ? "rightIsBetter" : "downIsBetter", values);
  } else if (below === right) {
    way = say("atExit");
  }
  const effect = room < 0 ? "hurts" : room === 0 ? "empty" : best - room < 1 ? "healsPlenty" : "heals";
  return {
    formula: `need[${row}][${col}] = max(1, ${next} - ${room < 0 ? `(${room})` : room}) = ${need}`,
    why: way + say(effect, values),
  };
}

/**
 * @param {Say} say
 * @param {Solved} solved
 * @param {number} count the rooms traced
 * @returns {Working}
 */
function describeTrace(say, { rooms, route, answer }, count) {
  const healths = [answer, ...healthsAlong(rooms, route, answer)];
  const { row, col } = route[count - 1];
  const room = rooms[row][col];
  return {
    formula: `${healths[count - 1]} ${room < 0 ? "-" : "+"} ${Math.abs(room)} = ${healths[count]}`,
    why: say(count === route.length ? "traced" : count === 1 ? "traceStart" : "trace", { answer }),
  };
}

/**
 * @param {Say} say
 * @param {Solved} solved
 * @param {Place[]} filled
 * @param {Place[]} traced
 * @returns {Working}
 */
export function describeStep(say, solved, filled, traced) {
  if (traced.length > 0) {
    return describeTrace(say, solved, traced.length);
  }
  if (filled.length > 0) {
    return describeRoom(say, solved, filled[filled.length - 1]);
  }
  return { formula: "need[i][j] = max(1, min(need[i+1][j], need[i][j+1]) - room[i][j])", why: say("begin") };
}
