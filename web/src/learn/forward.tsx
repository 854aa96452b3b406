// Part 4: two tempting methods beside the right one, on a grid where they fail.

import type { ComponentChildren, JSX } from "preact";
import { GridFigure, type Mark, type Place, places, routeMarks } from "../grid.tsx";
import type { Grid } from "../library.ts";
import { say } from "../words.ts";
import { Section } from "./section.tsx";
import { type Solved, shown, solve } from "./state.ts";
import { healthsAlong, neighbours } from "./working.ts";

interface Way {
  route: Place[];
  sum: number;
  need: number;
}

/** Puts the way to keep first. */
type Order = (a: Way, b: Way) => number;

interface Failure {
  solved: Solved;
  ways: Way[][];
  wrong: Way;
  isOwn: boolean;
}

function wayAlong(rooms: Grid, route: Place[]): Way {
  const sums = healthsAlong(rooms, route, 0);
  return { route, sum: sums[sums.length - 1], need: 1 - Math.min(0, ...sums) };
}

/** The wrong way round: from the start, keeping one way into each room. */
function forward(rooms: Grid, order: Order): Way[][] {
  const ways: Way[][] = rooms.map(() => []);
  for (const { row, col } of places(rooms)) {
    const before = row + col === 0 ? [{ route: [] }] : [ways[row - 1]?.[col], ways[row][col - 1]];
    const entered = before.filter(Boolean).map((way) => wayAlong(rooms, [...way.route, { row, col }]));
    ways[row][col] = entered.sort(order)[0];
  }
  return ways;
}

/** Runs a method on the reader's grid, or on a spare one if it works there. */
function findFailure(spare: string, order: Order): Failure {
  const run = (solved: Solved, isOwn: boolean): Failure => {
    const ways = forward(solved.rooms, order);
    return { solved, ways, wrong: ways.flat()[ways.flat().length - 1], isOwn };
  };
  const own = run(shown.value, true);
  return own.wrong.need === own.solved.answer ? run(solve(spare), false) : own;
}

/**
 * Where a forward table that misses the answer loses it: the first room of the best route whose kept way has too
 * little in hand to finish on the answer. The way kept one room earlier had enough, and still has after this step of
 * the best route. So that way was on offer here, and the table dropped it.
 */
function firstLoss({ rooms, needs, route, answer }: Solved, ways: Way[][]): { index: number; kept: Way; dropped: Way } {
  const kept = route.map(({ row, col }) => ways[row][col]);
  const index = route.findIndex((place, step) => answer + kept[step].sum < neighbours(needs, place).best);
  return { index, kept: kept[index], dropped: wayAlong(rooms, [...kept[index - 1].route, route[index]]) };
}

interface MethodProps {
  id: string;
  title: string;
  failure: Failure;
  worse: [Way, caption: string];
  better: [Way, caption: string];
  marks?: Mark[];
  children: ComponentChildren;
}

function Method({ id, title, failure, worse, better, marks = [], children }: MethodProps): JSX.Element {
  const { rooms, answer } = failure.solved;
  const figure = (name: string, [{ route, need }, caption]: [Way, string]) => (
    <GridFigure
      class={name}
      caption={say(caption, { need })}
      texts={rooms}
      tints={rooms}
      marks={[...routeMarks(route), ...marks]}
    />
  );
  return (
    <article id={id}>
      <h3>{title}</h3>
      <p class="source hint">{say(failure.isOwn ? "failsHere" : "luckyHere", { need: failure.wrong.need, answer })}</p>
      <div class="pair">
        {figure("worse", worse)}
        {figure("better", better)}
      </div>
      {children}
    </article>
  );
}

function LargestSum(): JSX.Element {
  const failure = findFailure("[[0,-1,2],[0,0,0]]", (a, b) => b.sum - a.sum || a.need - b.need);
  const { wrong, solved } = failure;
  const right = wayAlong(solved.rooms, solved.route);
  const values = { sum: wrong.sum, lowest: 1 - wrong.need, need: wrong.need, rightSum: right.sum, answer: right.need };
  return (
    <Method
      id="largest-sum"
      title={say("largestSumTitle")}
      failure={failure}
      worse={[wrong, "wrongNeeds"]}
      better={[right, "rightNeeds"]}
    >
      <p class="reason">{say("largestSumReason", values)}</p>
    </Method>
  );
}

/**
 * Draws the two ways between which the table chose wrongly, each with the best ending. The route that the table ends
 * with would not do, since it need not pass the room where the answer was lost.
 */
function ForwardTable(): JSX.Element {
  const failure = findFailure("[[1,-3,3],[0,-2,0],[-3,-3,-3]]", (a, b) => a.need - b.need || b.sum - a.sum);
  const { solved, wrong } = failure;
  const { index, kept, dropped } = firstLoss(solved, failure.ways);
  const [place, ...ending] = solved.route.slice(index);
  const [worse, better] = [kept, dropped].map(({ route }) => wayAlong(solved.rooms, [...route, ...ending]));
  const values = { ...place, keptNeed: kept.need, keptSum: kept.sum, need: dropped.need, sum: dropped.sum };
  return (
    <Method
      id="forward-table"
      title={say("forwardTableTitle")}
      failure={failure}
      worse={[worse, "keptNeeds"]}
      better={[better, "droppedNeeds"]}
      marks={[[place, "current"]]}
    >
      <p class="reason">{say("forwardTableReason", values)}</p>
      {wrong.need !== worse.need && <p>{say("forwardTableSequel", { need: wrong.need })}</p>}
    </Method>
  );
}

export function Forward(): JSX.Element {
  return (
    <Section id="forward" title={say("forwardTitle")} intro={say("forwardIntro")}>
      <div class="halves solved">
        <LargestSum />
        <ForwardTable />
      </div>
      <p class="moral">{say("forwardMoral")}</p>
    </Section>
  );
}
