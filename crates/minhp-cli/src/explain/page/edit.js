// Part 5: change a room, or paste another grid.

/** @import { Solved } from "./dungeon.js" */
/** @import { Frame, Reading, State } from "./state.js" */
import { places } from "./dungeon.js";
import { drawGrid, layOut, routeMarks, tint } from "./grid.js";
import { parseRoom } from "./parse.js";
import { holdStill, reveal } from "./sight.js";
import { firstState, withSource } from "./state.js";
import { button, find, setAttribute, setText, setValue } from "./view.js";

/**
 * Makes a change from a field, and keeps that field and the verdict on the screen.
 * @param {Frame} frame
 * @param {HTMLElement} field
 * @param {Partial<State>} change
 */
function editFrom({ update }, field, change) {
  holdStill(field, () => update(change));
  reveal("#verdict");
  field.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * @param {Frame} frame
 * @param {string[][]} texts
 */
function drawFields(frame, texts) {
  const cells = layOut("#edit-rooms", texts, []);
  for (const { row, col } of places(texts)) {
    const field =
      cells[row][col].querySelector("input") ?? cells[row][col].appendChild(document.createElement("input"));
    setValue(field, texts[row][col]);
    setAttribute(field, "autocomplete", "off");
    setAttribute(field, "aria-label", frame.say("roomLabel", { row, col }));
    setAttribute(field, "aria-invalid", String(parseRoom(texts[row][col]) === undefined));
    field.onfocus = () => field.select();
    field.oninput = () => editFrom(frame, field, withSource(texts.with(row, texts[row].with(col, field.value))));
  }
  const values = texts.map((line) => line.map((text) => parseRoom(text) ?? 0));
  tint(cells, values);
}

/**
 * @param {Frame} frame
 * @param {Reading} reading
 * @param {Solved | undefined} solved
 */
export function renderEdit(frame, reading, solved) {
  const { state, say } = frame;
  const { source } = state;
  const isPasted = typeof source === "string";
  const texts = isPasted ? solved?.rooms.map((values) => values.map(String)) : source;
  find("#edit .pair").classList.toggle("veiled", !texts);
  if (texts) {
    drawFields(frame, texts);
  }
  if (solved) {
    drawGrid("#edit-needs", solved.needs, routeMarks(solved.route));
  }
  setText("#answer", solved ? say("answer", { answer: solved.answer }) : "");
  setText("#problem", "problem" in reading ? say(reading.problem, reading.values) : "");
  setText("#taken", "rooms" in reading && reading.grids > 1 ? say("firstOfSeveral", { grids: reading.grids }) : "");

  const paste = find("#paste", HTMLTextAreaElement);
  setValue(paste, isPasted ? source : `[[${source.join("],[")}]]`);
  paste.ariaInvalid = String(isPasted && !solved);
  paste.oninput = () => editFrom(frame, paste, { ...withSource(paste.value), step: 0 });
  button("#reset", () => editFrom(frame, find("#reset"), { ...withSource(firstState().source), step: 0 }));
}
