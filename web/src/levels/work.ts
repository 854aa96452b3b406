// The level that is being worked on, with its history. It is one value, and every change makes another.

import { computed, signal } from "@preact/signals";
import { linkWith } from "../address.ts";
import type { Edit, Settings } from "../library.ts";
import { keep, recall } from "../storage.ts";
import { EXAMPLES } from "./examples.ts";

const MAX_UNDOS = 200;
const MAX_LINKED_CHARS = 100_000;

/** A later release must still read what this one has kept. */
export interface Work {
  /** Is the same for all that came of one opening. */
  id: number;
  /** Copies of the files that were opened. */
  files: Map<string, Uint8Array>;
  /** The map among them, or the name of a drawn level. */
  path: string;
  /** What stands in place of that file. */
  text?: string;
  settings: Settings;
  /** Which of the map's levels. */
  index: number;
  edits: Edit[];
  rules: string;
  rulesPath?: string;
  /** These two are as they were typed. */
  health: string;
  budget: string;
  /** Whether the route is to be the one that ends with the most health. It counts only with a health. */
  finish: boolean;
}

export function newWork(given: Partial<Work>): Work {
  const empty = { files: new Map(), path: "level.txt", settings: {}, index: 0, edits: [] };
  return { id: Math.random(), ...empty, rules: "", health: "", budget: "", finish: false, ...given };
}

const first = newWork(EXAMPLES[0].level);
const timeline = signal({ past: [] as Work[], present: first, future: [] as Work[] });
export const work = computed(() => timeline.value.present);
/** Whether it is known yet if the browser has kept any work. */
export const isRecalled = signal(false);

let lastGesture: unknown;
let keptFiles: Work["files"] | undefined;

function goTo(next: typeof timeline.value, gesture?: unknown): void {
  timeline.value = next;
  lastGesture = gesture;
  const { files, ...rest } = next.present;
  keep(files === keptFiles ? { level: rest } : { level: rest, files });
  keptFiles = files;
}

/** Changes in a row that have the same `gesture`, such as a stroke or the typing in one field, are undone together. */
export function change(changes: Partial<Work>, gesture?: unknown): void {
  const { past, present } = timeline.value;
  const goesOn = gesture !== undefined && gesture === lastGesture;
  const earlier = goesOn ? past : [...past.slice(-MAX_UNDOS), present];
  goTo({ past: earlier, present: { ...present, ...changes }, future: [] }, gesture);
}

export function begin(given: Partial<Work>): void {
  change({ text: undefined, rulesPath: undefined, ...newWork(given) });
}

export const undo = computed(() => {
  const { past, present, future } = timeline.value;
  const last = past.at(-1);
  return last && (() => goTo({ past: past.slice(0, -1), present: last, future: [present, ...future] }));
});

export const redo = computed(() => {
  const { past, present, future } = timeline.value;
  return future.length > 0 && (() => goTo({ past: [...past, present], present: future[0], future: future.slice(1) }));
});

/** The change to a text that the library wrote, or the user typed. It is one level, and has no header. */
export function asText(text: string): Partial<Work> {
  const format = work.value.settings.format === "map" ? "map" : undefined;
  return { text, settings: { format }, index: 0, edits: [] };
}

export function levelLink(map: string): string | undefined {
  const { rules, health } = work.value;
  const fields = { part: "levels", map, rules, format: asText(map).settings?.format, health: health || undefined };
  return map.length + rules.length <= MAX_LINKED_CHARS ? linkWith(fields) : undefined;
}

const recalled = Promise.all([recall<Work>("level"), recall<Work["files"]>("files")]).then(([level, files]) => {
  if (level && files) {
    timeline.value = { past: [], present: newWork({ ...level, files }), future: [] };
  }
});
// A link's level is put in place first.
recalled.then(() => {}).then(() => (isRecalled.value = true));

/** The work that was kept is then one undo away. */
export function openLevelLink(given: URLSearchParams): void {
  const text = given.get("map");
  if (text !== null) {
    const settings = { format: given.get("format") ?? undefined };
    recalled.then(() => begin({ text, settings, rules: given.get("rules") ?? "", health: given.get("health") ?? "" }));
  }
}
