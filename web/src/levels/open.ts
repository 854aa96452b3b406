// Makes work of the files that the user gives, and keeps up with them on the disk.

import { computed, signal } from "@preact/signals";
import { say } from "../words.ts";
import { found, MAX_BYTES } from "./results.ts";
import { type Source, TooManyFiles } from "./sources.ts";
import { begin, change, newWork, type Work, work } from "./work.ts";

/** The likeliest kind first. */
const MAPS = [/\.(tmx|tmj|ldtk)$/i, /\.(xlsx|xls|ods|npy|csv|tsv|map)$/i, /\.txt$/i, /\.json$/i];
const RULES = /\.toml$/i;
const COMPANION = /\.(tsx|tsj|tx|tj|ldtkl|tiled-project|png)$/i;
/** Of an image, a reader needs only the size. */
const IMAGE_HEAD_BYTES = 1024;
const WATCH_MILLISECONDS = 700;
const MAX_WATCHED = 200;

/** Why the last files could not be opened. */
export const trouble = signal<(() => string) | undefined>(undefined);

/** The files that can be read again, each with the time of its last change. */
const watched = signal({ id: 0, sources: new Map<Source, number>() });
export const isWatched = computed(() => watched.value.id === work.value.id && watched.value.sources.size > 0);

export const nameOf = (path: string): string => path.replace(/^.*[/\\]/, "");
const folderOf = (path: string): string => path.replace(/[^/]*$/, "");
export const stemOf = (path: string): string => path.replace(/\.[^./]*$/, "");
const decode = (bytes: Uint8Array | undefined): string => new TextDecoder().decode(bytes);

export function mapsAmong(paths: string[]): string[] {
  const sorted = paths.toSorted((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const known = MAPS.flatMap((kind) => sorted.filter((path) => kind.test(path)));
  // A file that was picked by itself may have any name.
  const others = sorted.filter(
    (path) => !path.includes("/") && ![...MAPS, RULES, COMPANION].some((it) => it.test(path)),
  );
  return [...known, ...others];
}

/** The file with the map's own name, or else the nearest at or above the map. */
function rulesFor(map: string, files: Work["files"]): Pick<Work, "rules" | "rulesPath"> | undefined {
  const isRules = (path: string) => RULES.test(path) && (nameOf(path) === "rules.toml" || !path.includes("/"));
  const above = Array.from(files.keys()).filter((path) => isRules(path) && map.startsWith(folderOf(path)));
  const nearest = above.toSorted((a, b) => b.length - a.length);
  const rulesPath = [`${stemOf(map)}.toml`, ...nearest].find((path) => files.has(path));
  return rulesPath === undefined ? undefined : { rulesPath, rules: decode(files.get(rulesPath)) };
}

/** Turns to another map of the same folder. */
export function chooseMap(path: string): void {
  const own = rulesFor(path, work.value.files);
  const rules = own?.rulesPath === work.value.rulesPath ? {} : own;
  change({ path, text: undefined, settings: {}, index: 0, edits: [], ...rules });
}

async function copy(sources: Source[]): Promise<{ files: Work["files"]; times: Map<Source, number> }> {
  const read = await Promise.all(sources.map(async (source) => ({ source, file: await source.read() })));
  const parts = read.map(({ file }) => (/\.png$/i.test(file.name) ? file.slice(0, IMAGE_HEAD_BYTES) : file));
  if (parts.reduce((sum, part) => sum + part.size, 0) > MAX_BYTES) {
    throw new RangeError();
  }
  const contents = await Promise.all(parts.map((part) => part.arrayBuffer()));
  return {
    files: new Map(sources.map(({ path }, index) => [path, new Uint8Array(contents[index])])),
    times: new Map(read.filter(({ source }) => source.isLive).map(({ source, file }) => [source, file.lastModified])),
  };
}

/** The rules that the next map of the same game would want. An example's are not among those. */
function rulesToCarry(next: string): Partial<Work> {
  const { files, path, rules, rulesPath, health } = work.value;
  const isAlike = files.size > 0 && path.slice(stemOf(path).length) === next.slice(stemOf(next).length);
  return isAlike || (files.size === 0 && rulesPath !== undefined) ? { rules, rulesPath, health } : {};
}

/** Tilesets, templates or rules, for the map that is open. */
async function addToWork(sources: Source[]): Promise<void> {
  const { files, times } = await copy(sources);
  const { id, files: known } = work.value;
  const rulesPath = sources.find(({ path }) => RULES.test(path))?.path;
  const rules = rulesPath === undefined ? {} : { rulesPath, rules: decode(files.get(rulesPath)) };
  change({ files: known.size === 0 ? known : new Map([...known, ...files]), ...rules });
  watched.value = { id, sources: new Map([...(isWatched.value ? watched.value.sources : []), ...times]) };
}

async function openSources(all: Source[]): Promise<void> {
  const { kind, values } = found.value.refusal ?? {};
  const missing = kind === "missing-file" ? String(values?.path) : "";
  const maps = mapsAmong(all.map(({ path }) => path));
  const useful = all.filter(({ path }) => maps.includes(path) || RULES.test(path) || COMPANION.test(path));
  const supplied = maps.includes(work.value.path) ? undefined : all.find(({ path }) => path === nameOf(missing));

  if (supplied) {
    await addToWork(useful.map((source) => (source === supplied ? { ...source, path: missing } : source)));
  } else if (maps.length > 0) {
    const { files, times } = await copy(useful);
    const next = newWork({ files, path: maps[0], ...rulesToCarry(maps[0]), ...rulesFor(maps[0], files) });
    begin(next);
    watched.value = { id: next.id, sources: times };
  } else if (useful.length > 0) {
    await addToWork(useful);
  } else {
    trouble.value = () => say("noMaps");
  }
}

export async function open(sources: Source[] | Promise<Source[]>): Promise<void> {
  trouble.value = undefined;
  try {
    const all = await sources;
    if (all.length > 0) {
      await openSources(all);
    }
  } catch (error) {
    if (error instanceof TooManyFiles) {
      trouble.value = () => say("tooManyFiles", { most: error.message });
    } else if (error instanceof RangeError) {
      trouble.value = () => say("tooManyBytes", { megabytes: MAX_BYTES >> 20 });
    } else if ((error as Error).name !== "AbortError") {
      trouble.value = () => say("unreadable", { cause: String(error) });
    }
  }
}

async function readChanges(): Promise<void> {
  const { id, sources } = watched.value;
  const isInUse = ({ path }: Source) => path === work.value.path || path === work.value.rulesPath;
  const [inUse, others] = [true, false].map((wanted) => [...sources.keys()].filter((it) => isInUse(it) === wanted));
  const asked = [...inUse, ...others].slice(0, MAX_WATCHED);
  const times = await Promise.all(asked.map(async (source) => (await source.read().catch(() => {}))?.lastModified));
  const changed = await copy(asked.filter((source, index) => times[index] && times[index] !== sources.get(source)));

  const { files, path, rulesPath = "" } = work.value;
  if (changed.files.size > 0 && work.value.id === id) {
    watched.value = { id, sources: new Map([...watched.value.sources, ...changed.times]) };
    change({
      files: new Map([...files, ...changed.files]),
      ...(changed.files.has(path) ? { text: undefined, edits: [] } : {}),
      ...(changed.files.has(rulesPath) ? { rules: decode(changed.files.get(rulesPath)) } : {}),
    });
  }
}

/** Reads each file again when it is saved. Gives a way to stop. */
export function watch(): () => void {
  let isReading = false;
  const timer = setInterval(async () => {
    if (isWatched.value && !isReading) {
      isReading = true;
      // A file that is half written is read at the next turn.
      await readChanges().catch(() => {});
      isReading = false;
    }
  }, WATCH_MILLISECONDS);
  return () => clearInterval(timer);
}
