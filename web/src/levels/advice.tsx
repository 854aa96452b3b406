// The library's advice. Pointing at a line marks its rooms, and a click tries it.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { AdviceLine, Pair } from "../library.ts";
import { reveal } from "../sight.ts";
import { say } from "../words.ts";
import { marked } from "./map.tsx";
import { paint, roomsWith } from "./paint.ts";
import { found } from "./results.ts";
import { setRule } from "./rules.ts";
import { change, work } from "./work.ts";

function roomsOf({ values: { place, from, symbol } }: AdviceLine): Pair[] {
  const named = [place, from].filter(Array.isArray) as Pair[];
  return named.length === 0 && typeof symbol === "string" ? roomsWith(symbol) : named;
}

function trialOf({ kind, values }: AdviceLine): (() => void) | undefined {
  const [place, symbol] = [values.place as Pair, String(values.symbol)];
  switch (kind) {
    case "remove":
    case "keep":
    case "lock":
      return () => change({ edits: [...work.value.edits, { remove: [place, symbol] }] });
    case "wall":
      return () => paint([place], { value: "floor", meaning: "floor" });
    case "least-cap":
      return values.cap === undefined ? undefined : () => setRule("top", "cap", String(values.cap));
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
