// The JSON that crates/minhp-wasm takes and gives.

export type Language = "en" | "zh";
export type Grid = number[][];
/** A row and a column, or a width and a height. */
export type Pair = [number, number];

/** The named values of a message. */
export type Values = Record<string, unknown>;

/** A setting that would mend a refusal. */
export interface Choice {
  name: string;
  label: string;
  /** What to set it to, if that is proposed. */
  value: string | number | boolean | null;
  /** For an entry of the legend. */
  symbol?: string | null;
}

export interface UnknownSymbol {
  symbol: string;
  count: number;
  place: string;
}

export interface Refusal {
  kind: string;
  text: string;
  values: Values;
  choices: Choice[];
  unknown: UnknownSymbol[];
}

/** How to read an input. */
export interface Settings {
  format?: string;
  encoding?: string;
  header?: boolean;
  labels?: boolean;
  sheet?: string;
  world?: boolean;
}

export type Edit =
  | { paint: [room: Pair, brush: string] }
  | { remove: [room: Pair, symbol: string] }
  | { renumber: [symbol: string, number: number] };

export interface Job {
  path: string;
  rules: string;
  settings: Settings;
  index: number;
  edits: Edit[];
  health?: number;
  finish: boolean;
  budget?: number;
  language: Language;
  width: number;
}

/** The map and the key are SVG. `corner` and `room` say where on the map the rooms lie, across and then down. */
export interface Picture {
  map: string;
  key: string;
  size: Pair;
  corner: Pair;
  room: Pair;
}

export interface Sketch {
  picture: Picture;
  symbols: (string | null)[][];
  start: Pair | null;
  /** An editor's map has none. */
  text: string | null;
  names: (string | null)[];
  notes: string[];
}

export interface Route {
  places: Pair[];
  startHealth: number;
  healthAfter: number[];
  events: { step: number; kind: string; item: string | null; count: number | null }[];
}

export interface Answer {
  status: "solved" | "walled-off" | "cap-too-low" | "undecided";
  minHealth: number | null;
  bounds: [number, number | null] | null;
  survives: boolean | null;
  route: Route | null;
  picture: Picture;
  chart: string | null;
  verdict: string;
  notes: string[];
  story: string[];
}

export interface AdviceLine {
  kind: string;
  text: string;
  values: Values;
}

export interface Report {
  verdict: "accepted" | "wrong-answer" | "runtime-error" | "time-limit";
  lines: Record<Language, string[]>;
  grid: Grid | null;
  mistakes: string[];
  tables: { rooms: Grid; yours: string[][]; right: Grid } | null;
}

export function plainRefusal(kind: string, text: string): Refusal {
  return { kind, text, values: {}, choices: [], unknown: [] };
}

/** The library throws a refusal as a string. Anything else is a fault of its own, such as a lack of memory. */
export function asRefusal(thrown: unknown): Refusal {
  return typeof thrown === "string" ? JSON.parse(thrown) : plainRefusal("fault", String(thrown));
}
