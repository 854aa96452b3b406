// Brushes, and what a stroke does to the work.

import { computed, signal } from "@preact/signals";
import type { Edit, Pair } from "../library.ts";
import { sketch } from "./results.ts";
import { legend } from "./rules.ts";
import { change, work } from "./work.ts";

export interface Brush {
  /** A symbol of the legend, or else a meaning. */
  value: string;
  meaning: string;
}

/** Each is also the name of its line in the catalogue. */
export const PLAIN_MEANINGS = { floor: ".", wall: "#", start: "S", exit: "E" };

const says = (meaning: string, clause: string): boolean => meaning.split(",").some((it) => it.trim() === clause);

export const brushes = computed((): Brush[] => {
  const own = Array.from(legend.value, ([value, meaning]) => ({ value, meaning }));
  // Where the legend has its own start or exit, a second kind would be a mistake.
  const isTaken = (plain: string) =>
    own.some((it) => it.value === plain || (/start|exit/.test(plain) && says(it.meaning, plain)));
  const plain = Object.keys(PLAIN_MEANINGS).filter((meaning) => !isTaken(meaning));
  return [...plain.map((meaning) => ({ value: meaning, meaning })), ...own];
});

export const chosen = signal<string | undefined>(undefined);
/** Without one, a drag moves the map. */
export const brush = computed(() => brushes.value.find(({ value }) => value === chosen.value));

/** The first that fits a meaning gives its brush the colour that the map gives its rooms. */
const KINDS = {
  wall: /^wall/,
  fight: /\bfight /,
  lock: /(^|,)\s*(needs |-[^,\s]+ [^,\s]|-[^\d[])/,
  jump: /(^|,)\s*to /,
  gift: /(^|, )\+([^,\s]+ [^,\s]|\D)/,
  healing: /^\+?[1-9[]/,
  harm: /^-/,
};

export function kindOf(meaning: string): string {
  return Object.entries(KINDS).find(([, sign]) => sign.test(meaning))?.[0] ?? "floor";
}

export function roomsWith(symbol: string): Pair[] {
  const rows = sketch.value?.symbols ?? [];
  return rows.flatMap((symbols, row) =>
    symbols.flatMap((other, col) => (other === symbol ? [[row, col] as Pair] : [])),
  );
}

export function paint(rooms: Pair[], { value, meaning }: Brush, stroke?: unknown): void {
  let painted = rooms.map((room): [Pair, string] => [room, value]);
  if (says(meaning, "start")) {
    // A level has one start, so this moves it.
    const start = sketch.value?.start;
    const drawn = start ? [start] : roomsWith(legend.value.has(value) ? value : PLAIN_MEANINGS.start);
    const inStroke = work.value.edits.flatMap((edit) =>
      "paint" in edit && edit.paint[1] === value ? [edit.paint[0]] : [],
    );
    const left = inStroke.length > 0 ? [] : drawn.map((room): [Pair, string] => [room, "floor"]);
    painted = [...left, ...painted.slice(-1)];
  }
  const covered = new Set(painted.map(([room]) => String(room)));
  const isOutdone = (edit: Edit) =>
    "paint" in edit && (covered.has(String(edit.paint[0])) || (says(meaning, "start") && edit.paint[1] === value));
  const kept = work.value.edits.filter((edit) => !isOutdone(edit));
  change({ edits: [...kept, ...painted.map((paint) => ({ paint }))] }, stroke);
}

/** The rooms after `from`, up to `to`, with no diagonal gap that a player could slip through. */
export function line([row, col]: Pair, to: Pair): Pair[] {
  const rooms: Pair[] = [];
  const [down, across] = [to[0] - row, to[1] - col];
  const [tall, wide] = [Math.abs(down), Math.abs(across)];
  for (let [rows, cols] = [0, 0]; rows < tall || cols < wide; ) {
    if ((0.5 + cols) * tall < (0.5 + rows) * wide) {
      cols++;
    } else {
      rows++;
    }
    rooms.push([row + rows * Math.sign(down), col + cols * Math.sign(across)]);
  }
  return rooms;
}
