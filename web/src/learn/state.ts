// All that the lesson remembers. What it shows follows from this alone.

import { batch, computed, signal } from "@preact/signals";
import { type Fields, linkWith, part, wholeNumber } from "../address.ts";
import { ownLesson } from "../file.ts";
import { type Place, places } from "../grid.tsx";
import { asRefusal, type Grid, plainRefusal, type Refusal, type Settings } from "../library.ts";
import { lesson } from "../native.ts";
import { visit } from "../sight.ts";
import { language, say } from "../words.ts";

const MAX_PASTE = 100_000;
const ownGrid = JSON.stringify(ownLesson.rooms);

export interface Solved {
  rooms: Grid;
  needs: Grid;
  route: Place[];
  answer: number;
  notes: string[];
  /** How many the text holds. */
  grids: number;
}

/** The grid as it was typed, right or wrong: as one text, or room by room. */
export type Source = string | string[][];
export type PasteSettings = Settings & { blank?: string };

export const source = signal<Source>(ownGrid);
export const settings = signal<PasteSettings>({});
/** That of the link that was opened, or else of the file. */
export const firstGrid = signal(ownGrid);
/** The rooms filled, and then the rooms traced. */
export const step = signal(0);
export const predicting = signal(false);
/** What is being typed, what was last handed in for this room, and whether a right guess led here. */
export const guess = signal({ typed: "", checked: null as string | null, wasRight: false });
/** The knight's starting health; null for the answer. */
export const health = signal<number | null>(null);
export const playing = signal<"fill" | "walk" | null>(null);

/** Ends a question, and whatever is playing. */
export function settle(): void {
  guess.value = { typed: "", checked: null, wasRight: false };
  playing.value = null;
}

/** Drops all that was said of the last grid. */
export function changeGrid(next: Source, nextStep = 0): void {
  batch(() => {
    settle();
    source.value = next;
    settings.value = {};
    health.value = null;
    step.value = nextStep;
  });
}

export function parseInteger(text: string): number | undefined {
  const plain = text.normalize("NFKC").trim().replace("−", "-");
  return /^[-+]?\d{1,15}$/.test(plain) ? Number(plain) + 0 : undefined;
}

export function parseRoom(text: string): number | undefined {
  const value = parseInteger(text);
  return value !== undefined && value === (value | 0) ? value : undefined;
}

/** Throws a refusal, as the library does. */
export function solve(text: string, { blank, ...settings }: PasteSettings = {}): Solved {
  return JSON.parse(lesson(JSON.stringify({ text: text.toWellFormed(), settings, blank, language: language.value })));
}

function read(typed: Source): { solved?: Solved; refusal?: Refusal } {
  const refuse = (name: string, values: Record<string, string | number>) => ({
    refusal: plainRefusal(name, say(name, values)),
  });
  if (typeof typed !== "string") {
    const bad = places(typed).find(({ row, col }) => parseRoom(typed[row][col]) === undefined);
    if (bad) {
      const text = typed[bad.row][bad.col].slice(0, 20);
      return refuse(text.trim() ? "badField" : "emptyField", { ...bad, text });
    }
    return read(JSON.stringify(typed.map((texts) => texts.map(parseRoom))));
  }
  if (typed.length > MAX_PASTE) {
    return refuse("pasteTooLong", { most: MAX_PASTE });
  }
  try {
    return { solved: solve(typed, settings.value) };
  } catch (thrown) {
    return { refusal: asRefusal(thrown) };
  }
}

export const reading = computed(() => read(source.value));

let lastSolved: Solved | undefined;

/** While the grid is refused, the last good one keeps the hidden parts at their size, so that the page does not jump. */
export const shown = computed((): Solved => {
  lastSolved = reading.value.solved ?? lastSolved ?? solve(ownGrid);
  return lastSolved;
});

function fields(): Fields {
  const predict = predicting.value ? 1 : undefined;
  return { grid: JSON.stringify(shown.value.rooms), step: step.value, predict };
}

/** A link that says everything, whatever the file holds and whoever opens it. */
export function lessonLink(): string | undefined {
  return reading.value.solved && linkWith({ ...fields(), lang: language.value });
}

/** Only what the reader has changed, so that a reload shows the new grid of a file that was written again. */
export function changedFields(): Fields {
  const { grid, step, predict } = fields();
  return { grid: grid === ownGrid ? undefined : grid, step: step || undefined, predict };
}

/** After a reload, `remembered` is the grid that the reader began with. */
export function openLessonLink(given: URLSearchParams, remembered: unknown): void {
  const grid = given.get("grid");
  changeGrid(grid ?? ownGrid, wholeNumber(given.get("step")));
  firstGrid.value = grid === null ? ownGrid : typeof remembered === "string" ? remembered : grid;
  predicting.value = given.get("predict") === "1";
  if (reading.value.refusal) {
    visit("#edit");
  } else if (step.value > 0 || predicting.value) {
    visit("#fill");
  }
}

export function teach(rooms: Grid): void {
  batch(() => {
    firstGrid.value = JSON.stringify(rooms);
    changeGrid(firstGrid.value);
    part.value = "learn";
  });
  visit("#fill");
}
