// The answer, or why there is none and what would settle it.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Button, Choices, Problem } from "../controls.tsx";
import type { Answer, Choice, Refusal, Settings } from "../library.ts";
import { say } from "../words.ts";
import { nameOf, open } from "./open.ts";
import { found, isSlow } from "./results.ts";
import { setRule } from "./rules.ts";
import { picked } from "./sources.ts";
import { change, work } from "./work.ts";

export function setSetting(setting: Settings): void {
  change({ settings: { ...work.value.settings, ...setting }, index: 0, edits: [] }, Object.keys(setting)[0]);
}

function actionOf({ name, value, symbol }: Choice): (() => void) | undefined {
  if (name === "world") {
    return () => setSetting({ world: true });
  }
  if (value === null) {
    return undefined;
  }
  if (["format", "encoding", "header", "labels", "sheet"].includes(name)) {
    return () => setSetting({ [name]: value });
  }
  return name === "legend"
    ? () => setRule(name, String(symbol), String(value))
    : () => setRule("top", name, String(value));
}

function Refused({ kind, text, values, choices, unknown }: Refusal): JSX.Element {
  const sheets = Array.isArray(values.sheets) ? values.sheets.map(({ text }) => String(text)) : [];
  const ofSheets = sheets.map((value) => ({ name: "sheet", label: value, value }));
  // A level of an LDtk project often has its exit in another.
  const names = found.value.sketch?.names ?? [];
  const world =
    names.length > 1 && names[0] && !unknown.length ? [{ name: "world", label: say("world"), value: null }] : [];
  const [path, symbols] = [String(values.path), unknown.map(({ symbol }) => symbol).join(" ")];
  const [missing, isUnknown] = [kind === "missing-file" && nameOf(path), unknown.length > 0];
  return (
    <>
      <Problem
        id="refusal"
        text={isUnknown ? say("unknownSymbols", { symbols }) : missing ? say("missingFile", { path }) : text}
      />
      {isUnknown && (
        <Button class="offer" action={() => document.querySelector<HTMLElement>(".unknown input")?.focus()}>
          {say("toLegend")}
        </Button>
      )}
      {missing && (
        <Button id="add-file" class="offer" icon="file" action={() => open(picked("files"))}>
          {say("addFile", { name: missing })}
        </Button>
      )}
      <Choices choices={[...ofSheets, ...choices, ...world]} actionOf={actionOf} />
    </>
  );
}

function Solving(): JSX.Element {
  const seconds = useSignal(0);
  useEffect(() => {
    seconds.value = 0;
    const timer = setInterval(() => seconds.value++, 1000);
    return () => clearInterval(timer);
  }, [work.value]);
  return (
    <label id="solving" class="field" aria-live="off">
      {say("solving", { seconds: seconds.value })}
      <progress />
    </label>
  );
}

function Answered({ status, minHealth, bounds, survives, verdict, notes }: Answer): JSX.Element {
  const figure = bounds ? (bounds[1] === null ? `≥ ${bounds[0]}` : bounds.join("–")) : (minHealth ?? "✕");
  const isBad = survives === false || (minHealth === null && !bounds);
  return (
    <>
      <p class={isBad ? "figure wrong" : "figure"}>
        <output id="least" data-status={status}>
          {figure}
        </output>
        <span>{figure === "✕" ? say("noHealth") : say("leastHealth")}</span>
      </p>
      <p id="sentence">{verdict}</p>
      <p class="hint">{[...notes, ...(found.value.sketch?.notes ?? [])].join("\n")}</p>
    </>
  );
}

export function Verdict(): JSX.Element {
  const { answer, refusal } = found.value;
  return (
    <section class="card verdict">
      <div role="status">
        {answer ? <Answered {...answer} /> : refusal ? <Refused {...refusal} /> : isSlow.value && <Solving />}
      </div>
      <label class="row">
        {say("tryHealth")}
        <input
          id="level-health"
          inputMode="numeric"
          autocomplete="off"
          value={work.value.health}
          onInput={(event) => change({ health: event.currentTarget.value }, "health")}
        />
      </label>
      <label class="hint">
        <input
          id="finish"
          type="checkbox"
          disabled={work.value.health.trim() === ""}
          checked={work.value.finish}
          onChange={(event) => change({ finish: event.currentTarget.checked })}
        />{" "}
        {say("finish")}
      </label>
    </section>
  );
}
