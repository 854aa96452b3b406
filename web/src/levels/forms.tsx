// The rules, the settings for reading, and the line that does the same in CI.

import type { ComponentChildren, JSX } from "preact";
import { Button, CommandLine, download } from "../controls.tsx";
import { say } from "../words.ts";
import { Legend } from "./legend.tsx";
import { nameOf, open } from "./open.ts";
import { found, sketch } from "./results.ts";
import { changeRules, rules, setRule } from "./rules.ts";
import { picked } from "./sources.ts";
import { setSetting } from "./verdict.tsx";
import { asText, change, type Work, work } from "./work.ts";

const FORMATS = ["map", "table", "literal", "sized", "cases", "tiled", "ldtk", "xlsx", "npy"];
const MAX_TYPED_CHARS = 50_000;

interface FieldProps {
  id: string;
  label: string;
  value: unknown;
  /** Each value with its label, after that for no value. Without them it is a field for text. */
  options?: string[][];
  list?: string;
  set(value: string): void;
}

function Field({ label, value, options, set, ...rest }: FieldProps): JSX.Element {
  const shared = { ...rest, value: String(value ?? "") };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: either branch is its control
    <label class="row">
      {label}
      {options ? (
        <select {...shared} onChange={(event) => set(event.currentTarget.value)}>
          {[["", say("automatic")], ...options].map(([option, text = option]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      ) : (
        <input
          {...shared}
          type="text"
          autocomplete="off"
          autocapitalize="off"
          onInput={(event) => set(event.currentTarget.value)}
        />
      )}
    </label>
  );
}

function Rule({ name, ...rest }: { name: string } & Pick<FieldProps, "label" | "options" | "list">): JSX.Element {
  return (
    <Field id={`rule-${name}`} value={rules.value?.[name]} set={(value) => setRule("top", name, value)} {...rest} />
  );
}

function Fold({ id, title, children }: { id: string; title: string; children: ComponentChildren }): JSX.Element {
  return (
    <details id={id}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

function Reading(): JSX.Element {
  const { settings, budget } = work.value;
  const text = (name: "format" | "encoding" | "sheet") => ({
    id: name,
    value: settings[name],
    set: (value: string) => setSetting({ [name]: value || undefined }),
  });
  const yesOrNo = (name: "header" | "labels" | "world") => ({
    id: name,
    value: settings[name],
    options: [
      ["true", say("yes")],
      ["false", say("no")],
    ],
    set: (value: string) => setSetting({ [name]: value === "" ? undefined : value === "true" }),
  });
  return (
    <Fold id="reading" title={say("moreSettings")}>
      <Rule
        name="rooms"
        label={say("roomsAct")}
        options={[
          ["once", say("once")],
          ["repeat", say("repeat")],
        ]}
      />
      <Rule name="others" label={say("others")} list="meanings" />
      <Rule name="blank" label={say("blank")} list="meanings" />
      <Field label={say("format")} {...text("format")} options={FORMATS.map((format) => [format])} />
      <Field label={say("encoding")} {...text("encoding")} />
      <Field label={say("header")} {...yesOrNo("header")} />
      <Field label={say("labels")} {...yesOrNo("labels")} />
      <Field label={say("sheet")} {...text("sheet")} />
      <Field label={say("world")} {...yesOrNo("world")} />
      <Field id="budget" label={say("budget")} value={budget} set={(budget) => change({ budget }, "budget")} />
    </Fold>
  );
}

function quoted(word: string): string {
  return /^[\w./=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Paths are from the folder that was opened. */
function commandLine({ path, rulesPath = "rules.toml", settings, health, budget, index }: Work): string {
  const inFolder = (file: string) => file.replace(/^[^/]*\//, "").replace(/^-/, "./-");
  const names = sketch.value?.names ?? [];
  const level = (names.length > 1 && names[index]) || undefined;
  const given = { ...settings, level, budget: budget.trim(), health: health.trim() || found.value.answer?.minHealth };
  const flags = Object.entries(given).flatMap(([name, value]) => {
    if (typeof value === "boolean") {
      return value ? [`--${name}`] : name === "world" ? [] : [`--no-${name}`];
    }
    return value ? [`--${name}`, String(value)] : [];
  });
  return ["minhp", "solve", inFolder(path), "--rules", inFolder(rulesPath), ...flags].map(quoted).join(" ");
}

function MapText(): JSX.Element | null {
  const { text, edits } = work.value;
  const shown = text !== undefined && edits.length === 0 ? text : sketch.value?.text;
  return typeof shown === "string" && shown.length <= MAX_TYPED_CHARS ? (
    <Fold id="map-text" title={say("mapText")}>
      <textarea
        rows={10}
        wrap="off"
        spellcheck={false}
        aria-label={say("mapText")}
        value={shown}
        onInput={(event) => change(asText(event.currentTarget.value), "text")}
      />
    </Fold>
  ) : null;
}

export function Forms(): JSX.Element {
  const { rules: file, rulesPath = "rules.toml" } = work.value;
  const moves = [
    ["4", say("fourWays")],
    ["8", say("eightWays")],
    ["right-down", say("rightDown")],
  ];
  return (
    <section class="card forms">
      <fieldset disabled={!rules.value}>
        <h2>{say("legend")}</h2>
        <Legend />
        <h2>{say("rules")}</h2>
        <Rule name="moves" label={say("moves")} options={moves} />
        <Rule name="cap" label={say("cap")} />
        <Rule name="step-cost" label={say("stepCost")} />
      </fieldset>
      <div class="controls">
        <Button id="load-rules" icon="file" action={() => open(picked("files"))}>
          {say("loadRules")}
        </Button>
        <Button id="save-rules" icon="save" action={() => download(nameOf(rulesPath), file)}>
          {say("saveRules")}
        </Button>
      </div>
      <Reading />
      <details id="rules-text" open={!rules.value || undefined}>
        <summary>{say("rulesText")}</summary>
        <textarea
          rows={10}
          wrap="off"
          spellcheck={false}
          aria-label={say("rulesText")}
          value={file}
          onInput={(event) => changeRules(event.currentTarget.value, "rules")}
        />
      </details>
      <MapText />
      <h2>{say("inCi")}</h2>
      <p class="hint">{say("inCiIntro")}</p>
      <CommandLine id="ci-line" line={commandLine(work.value)} />
    </section>
  );
}
