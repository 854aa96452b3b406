// Part 5: change a room, or paste another grid.

import type { JSX } from "preact";
import { Button, Choices, CopyLink, download, Problem } from "../controls.tsx";
import { pageWith } from "../file.ts";
import { GridFigure, type Place, routeMarks } from "../grid.tsx";
import type { Choice } from "../library.ts";
import { holdStill, reveal } from "../sight.ts";
import { language, say } from "../words.ts";
import { RoomsCaption, Section } from "./section.tsx";
import {
  changeGrid,
  firstGrid,
  lessonLink,
  type PasteSettings,
  parseInteger,
  parseRoom,
  reading,
  settings,
  shown,
  source,
  step,
} from "./state.ts";

/** Makes a change, and keeps the control that made it and the verdict on the screen. */
function edit(change: () => void): void {
  holdStill(document.querySelector("#edit :focus") ?? document.querySelector("#paste") ?? undefined, change);
  reveal("#verdict", "#edit :focus");
}

function Fields(): JSX.Element {
  const { rooms, needs, route } = shown.value;
  const typed = source.value;
  const texts = typeof typed === "string" ? rooms.map((values) => values.map(String)) : typed;
  const field = ({ row, col }: Place) => (
    <input
      autocomplete="off"
      aria-label={say("roomLabel", { row, col })}
      aria-invalid={parseRoom(texts[row][col]) === undefined}
      value={texts[row][col]}
      onFocus={(event) => event.currentTarget.select()}
      onInput={({ currentTarget }) =>
        edit(() => changeGrid(texts.with(row, texts[row].with(col, currentTarget.value)), step.value))
      }
    />
  );
  const tints = texts.map((line) => line.map((text) => parseRoom(text) ?? 0));
  return (
    <div class={typeof typed === "string" ? "pair solved" : "pair"}>
      <GridFigure id="edit-rooms" caption={<RoomsCaption />} texts={texts} cell={field} tints={tints} />
      <GridFigure id="edit-needs" class="solved" caption={say("needs")} texts={needs} marks={routeMarks(route)} />
    </div>
  );
}

/** The setting that a choice proposes, if a lesson can take it. */
function settingOf({ name, value }: Choice): PasteSettings | undefined {
  const isOffered = ["format", "header", "labels", "blank"].includes(name) && value !== null;
  // Among numbers, a floor is a 0.
  return isOffered ? { [name]: value === "floor" ? "0" : value } : undefined;
}

function Verdict(): JSX.Element {
  const { solved, refusal } = reading.value;
  const actionOf = (choice: Choice) => {
    const setting = settingOf(choice);
    return setting && (() => edit(() => (settings.value = { ...settings.value, ...setting })));
  };
  const several = solved && solved.grids > 1 ? [say("firstOfSeveral", { grids: solved.grids })] : [];
  return (
    <div id="verdict" role="status">
      <p id="answer" class="moral">
        {solved && say("answer", { answer: solved.answer })}
      </p>
      {refusal && <Problem id="problem" text={refusal.text} />}
      {refusal && <Choices choices={refusal.choices} actionOf={actionOf} />}
      <p id="taken" class="hint">
        {[...(solved?.notes ?? []), ...several].join("\n")}
      </p>
    </div>
  );
}

/** A paste takes the place of the grid in the box, since two grids in a row would be misread. A number is only typed. */
function replaceGrid(event: ClipboardEvent): void {
  if (parseInteger(event.clipboardData?.getData("text") ?? "") === undefined) {
    (event.currentTarget as HTMLTextAreaElement).select();
  }
}

export function Edit(): JSX.Element {
  const typed = source.value;
  const { solved } = reading.value;
  const save = solved && (() => download("minhp.html", pageWith({ rooms: solved.rooms, language: language.value })));
  return (
    <Section id="edit" title={say("editTitle")} intro={say("editIntro")}>
      <div class="stage">
        <Fields />
        <div class="side">
          <div class="panel">
            <Verdict />
            <label class="field">
              {say("paste")}
              <textarea
                id="paste"
                rows={3}
                spellcheck={false}
                autocomplete="off"
                aria-describedby="verdict"
                aria-invalid={typeof typed === "string" && !solved}
                value={typeof typed === "string" ? typed : `[[${typed.join("],[")}]]`}
                onPaste={replaceGrid}
                onInput={({ currentTarget }) => edit(() => changeGrid(currentTarget.value))}
              />
            </label>
          </div>
          <div class="controls">
            <Button id="reset" action={() => edit(() => changeGrid(firstGrid.value))}>
              {say("reset")}
            </Button>
            <Button id="save" icon="save" action={save}>
              {say("savePage")}
            </Button>
            <CopyLink id="copy" link={lessonLink()} />
          </div>
        </div>
      </div>
    </Section>
  );
}
