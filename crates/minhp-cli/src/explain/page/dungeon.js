// The arithmetic. With 32-bit rooms and short sides, every sum is exact in a double.

/** @typedef {number[][]} Grid */
/** @typedef {{row: number, col: number}} Place */

/**
 * The needs of the rooms that can follow a place; undefined outside the grid.
 * @param {Grid} needs
 * @param {Place} place
 * @returns {{below: number | undefined, right: number | undefined, best: number}}
 */
export function neighbours(needs, { row, col }) {
  const below = needs[row + 1]?.[col];
  const right = needs[row][col + 1];
  return { below, right, best: Math.min(below ?? right ?? 1, right ?? below ?? 1) };
}

/**
 * Every place, from the start in reading order.
 * @param {unknown[][]} rooms
 * @returns {Place[]}
 */
export function places(rooms) {
  return rooms.flatMap((values, row) => values.map((_, col) => ({ row, col })));
}

/**
 * Always to the smaller need, and right on a tie.
 * @param {Grid} needs
 * @param {Place} place
 * @returns {Place[]}
 */
export function bestRouteFrom(needs, { row, col }) {
  const { below, right, best } = neighbours(needs, { row, col });
  if (below === undefined && right === undefined) {
    return [{ row, col }];
  }
  return [{ row, col }, ...bestRouteFrom(needs, right === best ? { row, col: col + 1 } : { row: row + 1, col })];
}

/** @param {Grid} rooms */
export function solve(rooms) {
  const needs = rooms.map((values) => values.map(() => 0));
  for (const place of places(rooms).reverse()) {
    needs[place.row][place.col] = Math.max(1, neighbours(needs, place).best - rooms[place.row][place.col]);
  }
  return { rooms, needs, route: bestRouteFrom(needs, { row: 0, col: 0 }), answer: needs[0][0] };
}

/** @typedef {ReturnType<typeof solve>} Solved */

/**
 * The health after each room of a route.
 * @param {Grid} rooms
 * @param {Place[]} route
 * @param {number} start
 */
export function healthsAlong(rooms, route, start) {
  let health = start;
  return route.map(({ row, col }) => {
    health += rooms[row][col];
    return health;
  });
}

/**
 * The most health after entering each room: 0 or less where all die, and null where nobody gets.
 * @param {Grid} rooms
 * @param {number} start
 */
export function mostHealth(rooms, start) {
  /** @type {(number | null)[][]} */
  const most = rooms.map(() => []);
  for (const { row, col } of places(rooms)) {
    const before = row + col === 0 ? start : Math.max(most[row - 1]?.[col] ?? 0, most[row][col - 1] ?? 0);
    most[row][col] = before > 0 ? before + rooms[row][col] : null;
  }
  return most;
}

/** @typedef {{route: Place[], sum: number, need: number}} Way */

/**
 * @param {Grid} rooms
 * @param {Place[]} route
 * @returns {Way}
 */
export function wayAlong(rooms, route) {
  const sums = healthsAlong(rooms, route, 0);
  return { route, sum: sums[sums.length - 1], need: 1 - Math.min(0, ...sums) };
}

/**
 * The wrong way round: from the start, keeping one way into each room.
 * @param {Grid} rooms
 * @param {(a: Way, b: Way) => number} order puts the way to keep first
 */
export function forward(rooms, order) {
  /** @type {Way[][]} */
  const ways = rooms.map(() => []);
  for (const { row, col } of places(rooms)) {
    const before = row + col === 0 ? [{ route: [], sum: 0, need: 1 }] : [ways[row - 1]?.[col], ways[row][col - 1]];
    const entered = before.filter(Boolean).map((way) => {
      const sum = way.sum + rooms[row][col];
      return { route: [...way.route, { row, col }], sum, need: Math.max(way.need, 1 - sum) };
    });
    ways[row][col] = entered.sort(order)[0];
  }
  return ways;
}

/**
 * Where a forward table that misses the answer loses it: the first room of the best route whose kept way has too
 * little in hand to finish on the answer. The way kept one room earlier had enough, and still has after this step of
 * the best route. So that way was on offer here, and the table dropped it.
 * @param {Solved} solved
 * @param {Way[][]} ways
 */
export function firstLoss({ rooms, needs, route, answer }, ways) {
  const kept = route.map(({ row, col }) => ways[row][col]);
  const index = route.findIndex((place, step) => answer + kept[step].sum < neighbours(needs, place).best);
  const dropped = wayAlong(rooms, [...kept[index - 1].route, route[index]]);
  return { place: route[index], kept: kept[index], dropped };
}

/**
 * The key of the sentence that says what a wrong guess probably forgot.
 * @param {Solved} solved
 * @param {Place} place
 * @param {number} guess
 */
export function diagnose({ rooms, needs }, place, guess) {
  const room = rooms[place.row][place.col];
  const { below, right, best } = neighbours(needs, place);
  const isOnBorder = (below === undefined) !== (right === undefined);
  const isExit = below === undefined && right === undefined;
  /** @type {[boolean, string][]} */
  const slips = [
    [guess < 1 && guess === best - room, "forgotFloor"],
    [guess === needs[place.row][place.col] - 1, "forgotAlive"],
    [guess === Math.max(1, Math.max(below ?? best, right ?? best) - room), "tookLarger"],
    [guess === best + room || guess === Math.max(1, best + room), "addedRoom"],
    [isOnBorder && guess === Math.max(1, 1 - room), "leftTheGrid"],
    [guess === best, "forgotRoom"],
    [guess < 1, "forgotFloor"],
    [isExit, "tryAgainAtExit"],
    [guess === Math.max(1, 1 - room) || guess === -room, "forgotRest"],
    [isOnBorder, "tryAgainOnBorder"],
  ];
  return slips.find(([fits]) => fits)?.[1] ?? "tryAgain";
}
