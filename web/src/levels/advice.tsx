// The library's advice. Pointing at a line marks its rooms, and a click tries it.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { AdviceLine, Edit, Pair } from "../library.ts";
import { reveal } from "../sight.ts";
import { say } from "../words.ts";
import { marked } from "./map.tsx";
import { paint, roomsWith } from "./paint.ts";
import { found, sketch } from "./results.ts";
import { legend, rules, setRule } from "./rules.ts";
import { change, work } from "./work.ts";

const FLOOR = { value: "floor", meaning: "floor" };

/** The things that are enough only if all are removed. Their heading stands for them together. */
function fewest(): AdviceLine[] {
  return found.value.advice?.filter(({ kind, values }) => kind === "fewest" && values.place) ?? [];
}

function roomsOf({ kind, values: { place, from, symbol } }: AdviceLine): Pair[] {
  if (place) {
    return [place, from].filter(Array.isArray) as Pair[];
  }
  return kind === "fewest" ? fewest().flatMap(roomsOf) : typeof symbol === "string" ? roomsWith(symbol) : [];
}

function remove(lines: AdviceLine[]): void {
  const rooms = lines.map(({ values }) => values.place as Pair);
  if (sketch.value?.text) {
    paint(rooms, FLOOR);
  } else {
    // A room of an editor's map may hold other things too.
    const removals = lines.map(({ values }, index): Edit => ({ remove: [rooms[index], String(values.symbol)] }));
    change({ edits: [...work.value.edits, ...removals] });
  }
}

/** Changes the number where it is written, so that it is saved with the rules or the map. */
function renumber(symbol: string, now: number, next: number): void {
  const hasText = Boolean(sketch.value?.text);
  const meaning = legend.value.get(symbol) ?? (hasText ? String(rules.value?.others ?? "") : "");
  const written = new RegExp(`(?<=^|,)(\\s*)\\+?${now}(?=\\s*(:|,|$))`);
  if (written.test(meaning)) {
    setRule("legend", symbol, meaning.replace(written, `$1${next}`));
  } else if (hasText) {
    paint(roomsWith(symbol), { value: String(next), meaning: String(next) });
  } else {
    change({ edits: [...work.value.edits, { renumber: [symbol, next] }] });
  }
}

function trialOf(line: AdviceLine): (() => void) | undefined {
  const { place, symbol, now, value, cap } = line.values;
  switch (line.kind) {
    case "remove":
    case "keep":
    case "lock":
      return () => remove([line]);
    case "fewest":
      return () => remove(place ? [line] : fewest());
    case "set":
      return () => renumber(String(symbol), Number(now), Number(value));
    case "wall":
      return () => paint([place as Pair], FLOOR);
    case "least-cap":
      return cap === undefined ? undefined : () => setRule("top", "cap", String(cap));
  }
}

/** For anything that marks some rooms while it is pointed at or has the focus. */
export function pointing(rooms: () => Pair[]): Record<string, () => void> {
  const [mark, unmark] = [() => (marked.value = rooms()), () => (marked.value = [])];
  return { onPointerEnter: mark, onPointerLeave: unmark, onFocusIn: mark, onFocusOut: unmark };
}

function Line({ line }: { line: AdviceLine }): JSX.Element {
  const trial = trialOf(line);
  if (!trial && roomsOf(line).length === 0) {
    return <p class={line.text.startsWith(" ") ? "line hint" : ""}>{line.text.trim()}</p>;
  }
  // On a phone, the map and the answer are off the screen.
  const click = (): void => {
    trial?.();
    reveal("#map", ...(trial ? [".verdict"] : []));
  };
  return (
    <button type="button" class="line" data-kind={line.kind} onClick={click} {...pointing(() => roomsOf(line))}>
      <span>{line.text.trim()}</span>
      {trial && <span class="try">{say("try")}</span>}
    </button>
  );
}

export function Advice(): JSX.Element {
  const { advice, progress, adviceRefusal } = found.value;
  useEffect(() => () => (marked.value = []), [advice]);
  if (adviceRefusal) {
    return <p class="hint">{adviceRefusal.text}</p>;
  }
  if (!advice) {
    const [done, total] = progress ?? [];
    return (
      <p class="field hint">
        {done === undefined || total === undefined ? say("advising") : say("advisingCount", { done, total })}
        {progress && <progress aria-label={say("advice")} value={done} max={total} />}
      </p>
    );
  }
  return (
    <div id="advice" class="lines">
      {advice.map((line) => (
        <Line key={line.text} line={line} />
      ))}
    </div>
  );
}
