// What the lesson says of a table that the library has filled. Every sum is exact in a double.

import type { Place } from "../grid.tsx";
import type { Grid } from "../library.ts";
import { say } from "../words.ts";
import type { Solved } from "./state.ts";

interface Neighbours {
  below: number | undefined;
  right: number | undefined;
  best: number;
}

export interface Working {
  formula: string;
  why: string;
}

/** The needs of the rooms that can follow a place; undefined outside the grid. */
export function neighbours(needs: Grid, { row, col }: Place): Neighbours {
  const below = needs.at(row + 1)?.[col];
  const right = needs[row].at(col + 1);
  return { below, right, best: Math.min(below ?? right ?? 1, right ?? below ?? 1) };
}

/** The health after each room of a route. */
export function healthsAlong(rooms: Grid, route: Place[], start: number): number[] {
  let health = start;
  return route.map(({ row, col }) => (health += rooms[row][col]));
}

function describeRoom({ rooms, needs }: Solved, place: Place): Working {
  const { row, col } = place;
  const { below, right, best } = neighbours(needs, place);
  const [room, need] = [rooms[row][col], needs[row][col]];
  const hasBoth = below !== undefined && right !== undefined;
  const next = hasBoth ? `min(${below}, ${right})` : best;
  const values = { best, need, amount: Math.abs(room) };
  const choice = below === right ? "tie" : best === right ? "rightIsBetter" : "downIsBetter";
  const way = hasBoth ? choice : below === right ? "atExit" : "onlyWay";
  const effect = room < 0 ? "hurts" : room === 0 ? "empty" : best - room < 1 ? "healsPlenty" : "heals";
  return {
    formula: `need[${row}][${col}] = max(1, ${next} - ${room < 0 ? `(${room})` : room}) = ${need}`,
    why: say(way, values) + say(effect, values),
  };
}

function describeTrace({ rooms, route, answer }: Solved, count: number): Working {
  const healths = [answer, ...healthsAlong(rooms, route, answer)];
  const { row, col } = route[count - 1];
  const room = rooms[row][col];
  return {
    formula: `${healths[count - 1]} ${room < 0 ? "-" : "+"} ${Math.abs(room)} = ${healths[count]}`,
    why: say(count === route.length ? "traced" : count === 1 ? "traceStart" : "trace", { answer }),
  };
}

export function describeStep(solved: Solved, filled: Place[], traced: Place[]): Working {
  if (traced.length > 0) {
    return describeTrace(solved, traced.length);
  }
  if (filled.length > 0) {
    return describeRoom(solved, filled[filled.length - 1]);
  }
  return { formula: "need[i][j] = max(1, min(need[i+1][j], need[i][j+1]) - room[i][j])", why: say("begin") };
}

/** The name of the line that says what a wrong guess probably forgot. */
export function diagnose({ rooms, needs }: Solved, place: Place, guess: number): string {
  const room = rooms[place.row][place.col];
  const { below, right, best } = neighbours(needs, place);
  const isOnBorder = (below === undefined) !== (right === undefined);
  const isExit = below === undefined && right === undefined;
  const slips: [fits: boolean, line: string][] = [
    [guess < 1 && guess === best - room, "forgotFloor"],
    [guess === needs[place.row][place.col] - 1, "forgotAlive"],
    [guess === Math.max(1, Math.max(below ?? best, right ?? best) - room), "tookLarger"],
    // Many slips end at the floor, so a guess of 1 is no sign of this one.
    [guess !== 1 && guess === best + room, "addedRoom"],
    [isOnBorder && guess === Math.max(1, 1 - room), "leftTheGrid"],
    [guess === best, "forgotRoom"],
    [guess < 1, "forgotFloor"],
    [isExit, "tryAgainAtExit"],
    [guess === Math.max(1, 1 - room) || guess === -room, "forgotRest"],
    [isOnBorder, "tryAgainOnBorder"],
  ];
  return slips.find(([fits]) => fits)?.[1] ?? "tryAgain";
}
