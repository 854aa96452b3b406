// What the page and the worker of a check say to each other.

import type { Report } from "../library.ts";

export type Runnable = "javascript" | "python";

/** What came of one call of the solution. */
export type Outcome =
  | { kind: "answer"; text: string }
  | { kind: "slow" }
  | { kind: "crash"; place?: string; printed: string; endsWorker?: boolean };

export interface Call {
  outcome: Outcome;
  milliseconds: number;
}

export interface Request {
  library: ArrayBuffer;
  pyodide: string;
  language: Runnable;
  code: string;
  entry: string;
  seconds: number;
  /** Every call that earlier workers made for this check. */
  calls: Call[];
}

/** Why a solution cannot be run. `cause` names a line of the catalogue. */
export interface Unfit {
  cause: "compileError" | "noEntry" | "lacks" | "tooDeep" | "noPython" | "fault";
  detail: string;
}

export type News = { calling: true } | { call: Call } | { cases: number } | { report: Report } | { unfit: Unfit };

/** Starts the solution afresh, and gives a way to call it on the JSON of a grid. Either may throw an `Unfit`. */
export type Loader = () => (grid: string) => Outcome;
