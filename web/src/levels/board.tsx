// The middle of the workbench: which level it is, the brushes, the map and the route.

import type { JSX } from "preact";
import { Button } from "../controls.tsx";
import { say } from "../words.ts";
import { Swatch } from "./legend.tsx";
import { Drawing, MapView } from "./map.tsx";
import { chooseMap, isWatched, mapsAmong, nameOf } from "./open.ts";
import { brush, brushes, chosen, PLAIN_MEANINGS } from "./paint.ts";
import { found, picture, sketch } from "./results.ts";
import { Stepper } from "./route.tsx";
import { legend } from "./rules.ts";
import { asText, change, redo, undo, work } from "./work.ts";

const MAX_DRAWN_SIDE = 200;
const MAX_LISTED_LEVELS = 1000;

function Choice({
  texts,
  at,
  choose,
  ...rest
}: {
  id: string;
  "aria-label": string;
  texts: string[];
  at: number;
  choose(index: number): void;
}): JSX.Element {
  return (
    <select {...rest} value={at} onChange={(event) => choose(Number(event.currentTarget.value))}>
      {texts.slice(0, MAX_LISTED_LEVELS).map((text, index) => (
        <option key={index} value={index}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** Only a character map can grow or shrink. */
function Size(): JSX.Element | null {
  const rows =
    sketch.value?.text
      ?.split("\n")
      .slice(0, -1)
      .map((line) => Array.from(line)) ?? [];
  if (rows.length === 0 || rows.some((row) => row.length !== sketch.value?.symbols[0].length)) {
    return null;
  }
  const size = [rows.length, rows[0].length];
  const resize = (side: number, count: number): void => {
    const [tall, wide] = size.with(
      side,
      Math.max(1, Math.min(Math.trunc(count) || 1, Math.max(MAX_DRAWN_SIDE, size[side]))),
    );
    const line = (_: unknown, row: number) =>
      `${Array.from({ length: wide }, (_, col) => rows[row]?.[col] ?? "#").join("")}\n`;
    change(asText(Array.from({ length: tall }, line).join("")));
  };
  const field = (side: number, label: string) => (
    <input
      id={`size-${side}`}
      type="number"
      min={1}
      title={label}
      aria-label={label}
      value={size[side]}
      onChange={(event) => resize(side, event.currentTarget.valueAsNumber)}
    />
  );
  return (
    <span class="size-fields">
      {field(0, say("rows"))} × {field(1, say("columns"))}
    </span>
  );
}

function Heading(): JSX.Element {
  const { files, path, index, edits } = work.value;
  const maps = mapsAmong(Array.from(files.keys()));
  const names = sketch.value?.names.map((name, index) => name ?? say("gridNumber", { index })) ?? [];
  return (
    <div class="controls heading">
      {maps.length > 1 ? (
        <Choice
          id="maps"
          aria-label={say("map")}
          texts={maps}
          at={maps.indexOf(path)}
          choose={(at) => chooseMap(maps[at])}
        />
      ) : (
        <h1>{nameOf(path)}</h1>
      )}
      {names.length > 1 && (
        <Choice
          id="level"
          aria-label={say("level")}
          texts={names}
          at={index}
          choose={(index) => change({ index, edits: [] })}
        />
      )}
      {isWatched.value && (
        <span id="watched" class="item">
          {say("watched")}
        </span>
      )}
      {files.size > 0 && edits.length > 0 && <span class="item">{say("paintedOver")}</span>}
      <span class="gap" />
      <Size />
      <Button id="undo" class="quiet" icon="undo" label={say("undo")} action={undo.value} />
      <Button id="redo" class="quiet" icon="redo" label={say("redo")} action={redo.value} />
    </div>
  );
}

function Brushes(): JSX.Element {
  return (
    <div id="brushes" class="controls" role="toolbar" aria-label={say("brushes")}>
      <Button icon="move" pressed={!brush.value} action={() => (chosen.value = undefined)}>
        {say("look")}
      </Button>
      {brushes.value.map(({ value, meaning }) => {
        const isPlain = !legend.value.has(value);
        return (
          <Button
            key={value}
            id={`brush-${value}`}
            pressed={brush.value?.value === value}
            action={() => (chosen.value = value)}
          >
            <Swatch symbol={isPlain ? PLAIN_MEANINGS[value as keyof typeof PLAIN_MEANINGS] : value} meaning={meaning} />
            <span class="meaning">{isPlain ? say(value) : meaning}</span>
          </Button>
        );
      })}
    </div>
  );
}

export function Board(): JSX.Element {
  const { route, chart } = found.value.answer ?? {};
  const shown = picture.value;
  return (
    <section class="card board">
      <Heading />
      <Brushes />
      {shown ? <MapView picture={shown} /> : <p class="map empty hint">{say("dropHere")}</p>}
      <div class="walking">
        {route && <Stepper route={route} />}
        {chart && <Drawing class="drawing chart" svg={chart} label={say("chart")} />}
      </div>
      {shown && <Drawing class="drawing key" svg={shown.key} label={say("key")} />}
    </section>
  );
}
