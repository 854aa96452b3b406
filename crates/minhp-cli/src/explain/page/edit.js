// Part 5: change a room, or paste another grid.

/** @import { Grid, Solved } from "./dungeon.js" */
import { places } from "./dungeon.js";
import { parseGrid, parseRoom } from "./parse.js";
import { drawGrid, drawRoute, find, lesson, say, tint } from "./view.js";

/**
 * @param {() => Solved} current
 * @param {(rooms: Grid) => void} change
 */
export function editPart(current, change) {
  const paste = find("#paste", HTMLTextAreaElement);
  /** @type {import("./view.js").Cells} */
  let cell;
  /** What is being typed in is never redrawn. @type {HTMLElement | undefined} */
  let typing;
  let problem = () => "";

  /**
   * @param {HTMLElement | undefined} field
   * @param {ReturnType<typeof parseGrid>} parsed
   */
  function accept(field, parsed) {
    problem = () => ("problem" in parsed ? say(parsed.problem, parsed.values) : "");
    find("#problem").textContent = problem();
    field?.setAttribute("aria-invalid", String("problem" in parsed));
    if ("rooms" in parsed) {
      typing = field;
      change(parsed.rooms);
      typing = undefined;
    }
  }

  /** @param {Grid} rooms */
  function drawFields(rooms) {
    cell = drawGrid("#edit-rooms", rooms);
    for (const { row, col } of places(rooms)) {
      const field = document.createElement("input");
      field.value = String(rooms[row][col]);
      field.ariaLabel = say("roomLabel", { row, col });
      field.onfocus = () => field.select();
      field.oninput = () => {
        const value = parseRoom(field.value);
        const changed = current().rooms.map((values) => [...values]);
        changed[row][col] = value ?? 0;
        const refusal = { problem: "badRoom", values: { row, text: field.value.slice(0, 20) } };
        accept(field, value === undefined ? refusal : { rooms: changed, grids: 1 });
      };
      cell({ row, col }).replaceChildren(field);
    }
  }

  paste.oninput = () => accept(paste, parseGrid(paste.value, lesson.maxSide));
  find("#reset").onclick = () => accept(undefined, { rooms: lesson.rooms, grids: 1 });

  return () => {
    const { rooms, needs, route, answer } = current();
    if (!(typing instanceof HTMLInputElement)) {
      drawFields(rooms);
    }
    if (typing !== paste && problem() === "") {
      paste.value = JSON.stringify(rooms);
    }
    tint(cell, rooms);
    drawRoute(drawGrid("#edit-needs", needs), route);
    find("#answer").textContent = say("answer", { answer });
    find("#problem").textContent = problem();
  };
}
