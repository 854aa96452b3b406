// Runs a solution in JavaScript, as a judge calls it.

import type { Loader, Outcome, Request, Unfit } from "./protocol.ts";

const NAME = "solution.js";
const MODULE_SYNTAX = /^export +(default +)?(?=\w)|^import\b[^'"]*['"].*|^export *\{[^}]*\}.*/gm;
/** How a want of a library shows, whether it is the judge's or one that is required. */
const LACK = /^ReferenceError: (_|\w*Queue|Deque) is not defined|^Error: require\(/;
const SIZE_FIRST = /^[^(]*\(\s*([mnrchw]|\w*rows?)\s*,/i;

type Solve = (...values: unknown[]) => unknown;
type Owner = Record<string, Solve | undefined> | undefined;

/** Stands for a library. It may be only one for tests, so it fails only when it is used. */
function standIn(library: string): unknown {
  const fail = (): never => {
    throw new Error(`require(${JSON.stringify(library)})`);
  };
  const proxy: unknown = new Proxy(class {}, { get: () => proxy, apply: fail, construct: fail });
  return proxy;
}

function crash(thrown: unknown, code: string): Outcome {
  const printed = String(thrown);
  if (LACK.test(printed)) {
    throw { cause: "lacks", detail: printed } satisfies Unfit;
  }
  const line = Number((thrown as Error)?.stack?.match(/solution\.js:(\d+)/)?.[1]);
  const source = code.split("\n")[line - 1]?.trim();
  return { kind: "crash", printed, place: source && `${NAME}:${line}: ${source}` };
}

/** The script as a function. It first hands over a way to find the solution, in case its own tests then throw. */
function compile({ code, entry }: Request): (...values: unknown[]) => void {
  const script = code.replace(MODULE_SYNTAX, (found) => found.replace(/./g, ""));
  const owner = `typeof ${entry} === "function" ? { ${entry} } : typeof Solution === "function" ? new Solution() : module.exports`;
  const head = `(function (minhpFound, module, exports, console) { minhpFound(() => ${owner}); `;
  try {
    // biome-ignore lint/security/noGlobalEval: running the user's code is this worker's job
    return globalThis.eval(`${head}${script}\n})\n//# sourceURL=${NAME}`);
  } catch (error) {
    throw { cause: "compileError", detail: String(error) } satisfies Unfit;
  }
}

export function javascript(request: Request): Loader {
  const { code, entry } = request;
  const script = compile(request);
  const silence = new Proxy({}, { get: () => () => {} });
  Object.assign(globalThis, { require: standIn });

  return () => {
    const module = { exports: {} };
    let owner = (): Owner => undefined;
    let failure = "";
    const attempt = <T>(step: () => T): T | undefined => {
      try {
        return step();
      } catch (error) {
        failure ||= String(error);
      }
    };
    attempt(() => script((find: () => Owner) => (owner = find), module, module.exports, silence));
    const solve = attempt(() => owner()?.[entry]);
    if (typeof solve !== "function") {
      throw { cause: "noEntry", detail: failure } satisfies Unfit;
    }
    // Other judges give the numbers of rows and columns too.
    const takesSizes = entry !== "calculateMinimumHP" && solve.length === 3;
    return (json) => {
      const grid = JSON.parse(json);
      const sizes = takesSizes ? [grid.length, grid[0].length] : [];
      const values = SIZE_FIRST.test(String(solve)) ? [...sizes, grid] : [grid, ...sizes];
      try {
        return { kind: "answer", text: String(owner()?.[entry]?.(...values)) };
      } catch (thrown) {
        return crash(thrown, code);
      }
    };
  };
}
