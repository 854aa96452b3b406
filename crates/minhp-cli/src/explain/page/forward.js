// Part 4: two tempting methods beside the right one, on a grid where they fail.

/** @import { Grid, Solved, Way } from "./dungeon.js" */
/** @import { Mark } from "./grid.js" */
/** @import { Say } from "./lesson.js" */
import { bestRouteFrom, firstLoss, forward, solve, wayAlong } from "./dungeon.js";
import { drawRooms, routeMarks } from "./grid.js";
import { setText } from "./view.js";

/**
 * Runs a method on the reader's grid, or on a spare one if it works there.
 * @param {Say} say
 * @param {string} part
 * @param {Solved} own
 * @param {Grid} spare a grid on which the method fails
 * @param {(a: Way, b: Way) => number} order
 */
function findFailure(say, part, own, spare, order) {
  const run = (/** @type {Solved} */ solved) => {
    const ways = forward(solved.rooms, order);
    return { solved, ways, wrong: ways.flat()[ways.flat().length - 1] };
  };
  const onOwn = run(own);
  const failsHere = onOwn.wrong.need !== own.answer;
  const failure = failsHere ? onOwn : run(solve(spare));
  const values = { need: failure.wrong.need, answer: failure.solved.answer };
  setText(`${part} .source`, say(failsHere ? "failsHere" : "luckyHere", values));
  return failure;
}

/**
 * @param {string} figure
 * @param {string} caption
 * @param {Grid} rooms
 * @param {Way} way
 * @param {Mark[]} marks
 */
function drawWay(figure, caption, rooms, { route }, ...marks) {
  drawRooms(`${figure} .grid`, rooms, [...routeMarks(route), ...marks]);
  setText(`${figure} figcaption`, caption);
}

/**
 * @param {Say} say
 * @param {Solved} own
 */
function showLargestSum(say, own) {
  const spare = [
    [0, -1, 2],
    [0, 0, 0],
  ];
  const { solved, wrong } = findFailure(say, "#largest-sum", own, spare, (a, b) => b.sum - a.sum || a.need - b.need);
  const right = wayAlong(solved.rooms, solved.route);
  drawWay("#largest-sum .worse", say("wrongNeeds", { need: wrong.need }), solved.rooms, wrong);
  drawWay("#largest-sum .better", say("rightNeeds", { need: right.need }), solved.rooms, right);
  const values = { sum: wrong.sum, lowest: 1 - wrong.need, need: wrong.need, rightSum: right.sum, answer: right.need };
  setText("#largest-sum .reason", say("largestSumReason", values));
}

/**
 * Draws the two ways between which the table chose wrongly, each with the best ending. The route that the table ends
 * with would not do, since it need not pass the room where the answer was lost.
 * @param {Say} say
 * @param {Solved} own
 */
function showForwardTable(say, own) {
  const spare = [
    [1, -3, 3],
    [0, -2, 0],
    [-3, -3, -3],
  ];
  const leastNeed = (/** @type {Way} */ a, /** @type {Way} */ b) => a.need - b.need || b.sum - a.sum;
  const { solved, ways, wrong } = findFailure(say, "#forward-table", own, spare, leastNeed);
  const { place, kept, dropped } = firstLoss(solved, ways);
  const ending = bestRouteFrom(solved.needs, place).slice(1);
  const [worse, better] = [kept, dropped].map(({ route }) => wayAlong(solved.rooms, [...route, ...ending]));
  drawWay("#forward-table .worse", say("keptNeeds", { need: worse.need }), solved.rooms, worse, [place, "current"]);
  drawWay("#forward-table .better", say("droppedNeeds", { need: better.need }), solved.rooms, better, [
    place,
    "current",
  ]);
  const values = { ...place, keptNeed: kept.need, keptSum: kept.sum, need: dropped.need, sum: dropped.sum };
  setText("#forward-table .reason", say("forwardTableReason", values));
  setText("#forward-table .sequel", wrong.need === worse.need ? "" : say("forwardTableSequel", { need: wrong.need }));
}

/**
 * @param {Say} say
 * @param {Solved} solved
 */
export function renderForward(say, solved) {
  showLargestSum(say, solved);
  showForwardTable(say, solved);
}
