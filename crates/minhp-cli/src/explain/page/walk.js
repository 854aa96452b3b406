// Part 3: the knight walks the best route on a chosen health, beside what every route can do.

/** @import { Grid, Place, Solved } from "./dungeon.js" */
/** @import { Mark } from "./grid.js" */
/** @import { Frame, State } from "./state.js" */
import { healthsAlong, mostHealth, places } from "./dungeon.js";
import { drawGrid, drawRooms, routeMarks } from "./grid.js";
import { reveal } from "./sight.js";
import { button, find, setText } from "./view.js";

/**
 * @param {Grid} rooms
 * @param {number} start
 * @param {Place[]} walked
 * @param {boolean} isDead
 */
function drawWalk(rooms, start, walked, isDead) {
  const most = mostHealth(rooms, start);
  const texts = most.map((values) => values.map((value) => (value === null ? "" : value > 0 ? value : "✕")));
  /** @type {Mark[]} */
  const fates = places(rooms).map((place) => {
    const value = most[place.row][place.col];
    return [place, value === null ? "unreached" : value > 0 ? "" : "dead wrong"];
  });
  const knight = walked[walked.length - 1];
  drawRooms("#walk-rooms", rooms, [...routeMarks(walked), [knight, `knight followed ${isDead ? "dead" : ""}`]]);
  drawGrid("#walk-healths", texts, [...fates, [knight, "followed"]]);
}

/**
 * @param {Frame} frame
 * @param {number} start
 * @param {number} answer
 */
function renderHealthChoice({ say, update }, start, answer) {
  const watch = (/** @type {Partial<State>} */ change) => {
    update(change);
    reveal("#walk .outcome", "#walk .pair");
  };
  const setOut = (/** @type {number} */ health) => () => watch({ health, walked: 1, playing: "walk" });
  const slider = find("#health", HTMLInputElement);
  slider.max = String(answer + Math.max(5, Math.ceil(answer / 2)));
  slider.value = String(start);
  slider.oninput = () => watch({ health: slider.valueAsNumber, playing: null });
  setText("#health-label", say("startingHealth", { start }));
  setText("#exact", say("exact", { answer }));
  setText("#one-less", say("oneLess", { less: answer - 1 }));
  button("#go", setOut(start));
  button("#exact", setOut(answer));
  button("#one-less", setOut(answer - 1));
  find("#one-less").hidden = answer === 1;
}

/**
 * @param {Frame} frame
 * @param {Solved} solved
 */
export function renderWalk(frame, { rooms, route, answer }) {
  const { state, say, later } = frame;
  const start = state.health ?? answer;
  const healths = healthsAlong(rooms, route, start);
  const end = healths.findIndex((health) => health <= 0) + 1 || route.length;
  const walked = state.playing === "walk" ? Math.min(state.walked, end) : end;
  const health = healths[walked - 1];
  drawWalk(rooms, start, route.slice(0, walked), health <= 0);
  renderHealthChoice(frame, start, answer);

  find("#bar").style.width = `${(100 * Math.max(0, health)) / Math.max(start, ...healths)}%`;
  setText("#bar-text", say("healthNow", { health }));
  const lowest = Math.min(...healths);
  setText("#fate", start < answer ? say("allDie", { start, answer }) : say("survives", { start, lowest }));
  find("#fate").className = start < answer ? "moral wrong" : "moral";
  // It keeps its place while he walks, so that nothing moves when he arrives.
  find("#fate").classList.toggle("veiled", walked < end);
  if (walked < end) {
    later({ walked: walked + 1 }, Math.max(100, Math.min(550, 6000 / route.length)));
  }
}
