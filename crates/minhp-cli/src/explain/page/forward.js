// Part 4: two tempting methods beside the right one, on a grid where they fail.

/** @import { Grid, Solved, Way } from "./dungeon.js" */
import { forward, healthsAlong, solve } from "./dungeon.js";
import { drawRooms, drawRoute, find, say } from "./view.js";

/**
 * @param {string} part
 * @param {Solved} own
 * @param {Grid} spare a grid on which the method fails
 * @param {(a: Way, b: Way) => number} order
 */
function compare(part, own, spare, order) {
  const run = (/** @type {Solved} */ solved) => {
    const ways = forward(solved.rooms, order);
    return { solved, ways, wrong: ways.flat()[ways.flat().length - 1] };
  };
  const failsHere = run(own).wrong.need !== own.answer;
  const result = run(failsHere ? own : solve(spare));
  const { solved, wrong } = result;
  find(`${part} .source`).textContent = failsHere ? say("failsHere") : say("luckyHere");
  find(`${part} figcaption.wrong`).textContent = say("wrongNeeds", { need: wrong.need });
  find(`${part} figcaption.right`).textContent = say("rightNeeds", { need: solved.answer });
  drawRoute(drawRooms(`${part} .grid.wrong`, solved.rooms), wrong.route);
  drawRoute(drawRooms(`${part} .grid.right`, solved.rooms), solved.route);
  return result;
}

/** @param {Solved} own */
function showLargestSum(own) {
  const spare = [
    [0, -1, 2],
    [0, 0, 0],
  ];
  const { solved, wrong } = compare("#largest-sum", own, spare, (a, b) => b.sum - a.sum || a.need - b.need);
  const rightSum = healthsAlong(solved.rooms, solved.route, 0).at(-1) ?? 0;
  const values = { sum: wrong.sum, lowest: 1 - wrong.need, need: wrong.need, rightSum, answer: solved.answer };
  find("#largest-sum .reason").textContent = say("largestSumReason", values);
}

/** @param {Solved} own */
function showForwardTable(own) {
  const spare = [
    [1, -3, 3],
    [0, -2, 0],
    [-3, -3, -3],
  ];
  const { solved, ways } = compare("#forward-table", own, spare, (a, b) => a.need - b.need || b.sum - a.sum);
  const sums = healthsAlong(solved.rooms, solved.route, 0);
  // The first room where the table keeps a way with less in hand than the right route has.
  const index = solved.route.findIndex(({ row, col }, step) => ways[row][col].sum < sums[step]);
  const { row, col } = solved.route[index];
  const [kept, need] = [ways[row][col], Math.max(1, ...sums.slice(0, index + 1).map((sum) => 1 - sum))];
  for (const table of document.querySelectorAll("#forward-table table")) {
    table.querySelectorAll("tr")[row].cells[col].classList.add("current");
  }
  const values = { row, col, keptNeed: kept.need, keptSum: kept.sum, need, sum: sums[index] };
  find("#forward-table .reason").textContent = say("forwardTableReason", values);
}

/** @param {() => Solved} current */
export function forwardPart(current) {
  return () => {
    showLargestSum(current());
    showForwardTable(current());
  };
}
