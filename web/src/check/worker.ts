// Checks one solution. The library's checker calls it and waits, so both are on this thread, and only the page can end
// a call that takes too long: by ending the worker. The next worker is given all the calls so far. The checker depends
// on nothing else, not even for its clock, so it repeats its steps and then goes on.

import init, { check } from "../../wasm/minhp_wasm.js";
import { javascript } from "./javascript.ts";
import type { Call, Loader, News, Outcome, Request, Unfit } from "./protocol.ts";
import { python } from "./python.ts";

const OVERFLOW = /call stack size|too much recursion|RecursionError/;
const SMALL_GRID_ROOMS = 100;

// The solution may take these names for its own.
const tell: (news: News) => void = postMessage.bind(globalThis);
const now = performance.now.bind(performance);

/** A browser has less stack than a judge, so only on a small grid does an overflow prove a bug. */
function ruleOutShallowStack(outcome: Outcome, grid: string): void {
  if (outcome.kind === "crash" && OVERFLOW.test(outcome.printed) && grid.split(",").length > SMALL_GRID_ROOMS) {
    throw { cause: "tooDeep", detail: "" } satisfies Unfit;
  }
}

function run(load: Loader, { calls, seconds }: Request): void {
  const earlier = calls.values();
  let solve: ReturnType<Loader> | undefined;
  let clock = 0;

  const callAnew = (grid: string): Call => {
    tell({ calling: true });
    const start = now();
    solve ??= load();
    const call = { outcome: solve(grid), milliseconds: now() - start };
    ruleOutShallowStack(call.outcome, grid);
    tell({ call });
    return call;
  };
  const solution = {
    restart: () => (solve = undefined),
    count: (cases: number) => tell({ cases }),
    call(grid: string): string {
      const { outcome, milliseconds } = earlier.next().value ?? callAnew(grid);
      clock += milliseconds;
      return JSON.stringify(outcome);
    },
  };
  Object.assign(globalThis, { minhpClock: () => clock });
  tell({ report: JSON.parse(check(solution, seconds)) });
}

self.onmessage = async ({ data }: MessageEvent<Request>) => {
  try {
    await init({ module_or_path: data.library });
    run(data.language === "python" ? await python(data) : javascript(data), data);
  } catch (thrown) {
    tell({ unfit: thrown instanceof Error ? { cause: "fault", detail: String(thrown) } : (thrown as Unfit) });
  }
};
