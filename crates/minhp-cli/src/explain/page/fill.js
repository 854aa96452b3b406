// Parts 1 and 2: fill the table a room at a time, then trace the route; or guess each value first.

/** @import { Grid, Place, Solved } from "./dungeon.js" */
/** @import { Mark } from "./grid.js" */
/** @import { Frame, State } from "./state.js" */
/** @import { Working } from "./steps.js" */
import { diagnose, neighbours, places } from "./dungeon.js";
import { drawGrid, drawRooms, routeMarks } from "./grid.js";
import { parseInteger } from "./parse.js";
import { isInSight, reveal } from "./sight.js";
import { settled } from "./state.js";
import { describeStep } from "./steps.js";
import { button, find, setText, setValue } from "./view.js";

/**
 * How far the lesson has come, and the room that the reader is asked about.
 * @typedef {{step: number, filled: Place[], traced: Place[], asked: Place | undefined}} Progress
 */

/**
 * @param {Solved} solved
 * @param {Progress} progress
 */
function drawTable({ rooms, needs }, { filled, traced, asked }) {
  const texts = needs.map((values) => values.map(() => ""));
  for (const { row, col } of filled) {
    texts[row][col] = String(needs[row][col]);
  }
  if (asked) {
    texts[asked.row][asked.col] = "?";
  }
  const lit = asked ?? traced.at(-1) ?? filled.at(-1);
  const exit = { row: rooms.length - 1, col: rooms[0].length - 1 };
  /** @type {Mark[]} */
  const marks = [...routeMarks(traced), lit ? [lit, "current"] : [exit, "followed"]];
  const read = lit && traced.length === 0 ? neighbourMarks(needs, lit, !asked) : [];
  drawRooms("#fill-rooms", rooms, marks);
  drawGrid("#fill-needs", texts, [...marks, ...read], needs);
}

/**
 * Marks the needs that a room's formula reads.
 * @param {Grid} needs
 * @param {Place} place
 * @param {boolean} showsChoice
 * @returns {Mark[]}
 */
function neighbourMarks(needs, place, showsChoice) {
  const { best } = neighbours(needs, place);
  const below = { ...place, row: place.row + 1 };
  const right = { ...place, col: place.col + 1 };
  return [below, right]
    .filter(({ row, col }) => needs[row]?.[col] !== undefined)
    .map((next) => [next, showsChoice && needs[next.row][next.col] === best ? "read chosen" : "read"]);
}

/**
 * Goes to a step, where the reader can see it.
 * @param {Frame} frame
 * @param {number} step
 * @param {Partial<State>} [change]
 */
function goTo({ update }, step, change) {
  update({ ...settled, step, ...change });
  reveal("#fill .step", "#fill .pair");
}

/**
 * While a room is asked about, every sentence is about that room. Of the one before, only the formula stays.
 * @param {Frame} frame
 * @param {Solved} solved
 * @param {Progress} progress
 * @param {Working} working
 */
function renderWorking({ state, say }, solved, { step, asked }, { formula, why }) {
  const praise = state.guessedRight ? `${say("correct")} ` : "";
  find("#formula").hidden = Boolean(asked);
  if (asked) {
    const guess = state.checked === null ? null : parseInteger(state.checked);
    const hint = guess === null ? "ask" : guess === undefined ? "notANumber" : diagnose(solved, asked, guess);
    setText("#why", say(hint));
    setText("#before", step > 0 && state.checked === null ? praise + formula : "");
  } else {
    setText("#formula", formula);
    setText("#why", praise + why);
    setText("#before", "");
  }
}

/**
 * @param {Frame} frame
 * @param {Solved} solved
 * @param {Progress} progress
 */
function renderQuestion(frame, { needs }, { step, asked }) {
  const { state, update } = frame;
  const [predicting, guess] = [find("#predicting", HTMLInputElement), find("#guess", HTMLInputElement)];
  predicting.checked = state.predicting;
  predicting.onchange = () => goTo(frame, step, predictingFrom(step, needs, predicting.checked));
  find("#guess-form").hidden = !asked;
  setValue(guess, state.guess);
  if (!asked) {
    return;
  }
  setText("#guess-label", `need[${asked.row}][${asked.col}] =`);
  guess.oninput = () => update({ guess: guess.value });
  find("#guess-form").onsubmit = (event) => {
    event.preventDefault();
    if (parseInteger(state.guess) === needs[asked.row][asked.col]) {
      goTo(frame, step + 1, { guessedRight: true });
      (asked.row + asked.col > 0 ? guess : find("#next")).focus();
    } else {
      goTo(frame, step, { guess: state.guess, checked: state.guess });
      guess.select();
    }
  };
}

/**
 * The change that turns predicting on or off. A full table has nothing left to ask, so it starts again.
 * @param {number} step
 * @param {Grid} rooms
 * @param {boolean} predicting
 */
export function predictingFrom(step, rooms, predicting) {
  return { ...settled, predicting, step: predicting && step >= rooms.flat().length ? 0 : step };
}

/**
 * @param {Frame} frame
 * @param {number} steps
 * @param {Progress} progress
 */
function renderControls(frame, steps, { step, asked }) {
  const { state, say, later } = frame;
  // Playing would give away the values that the reader has asked to guess.
  const isPlaying = state.playing === "fill" && step < steps && !asked;
  const play = () => goTo(frame, step < steps ? step + 1 : state.predicting ? 0 : 1, { playing: "fill" });
  button("#back", step > 0 && (() => goTo(frame, step - 1)));
  button("#next", step < steps && (() => goTo(frame, step + 1)));
  button("#play", !asked && (isPlaying ? () => goTo(frame, step) : play));
  button("#restart", () => goTo(frame, 0));
  setText("#play", isPlaying ? say("pause") : say("play"));
  setText("#progress", say("progress", { step, steps }));
  const scrub = find("#scrub", HTMLInputElement);
  scrub.max = String(steps);
  scrub.value = String(step);
  scrub.oninput = () => goTo(frame, scrub.valueAsNumber);
  if (isPlaying) {
    later({ step: step + 1 }, Math.max(120, Math.min(1500, 40000 / steps)));
  }
}

/**
 * @param {Frame} frame
 * @param {Solved} solved
 */
export function renderFill(frame, solved) {
  const order = places(solved.rooms).reverse();
  const steps = order.length + solved.route.length;
  const step = Math.min(frame.state.step, steps);
  const filled = order.slice(0, step);
  const traced = solved.route.slice(0, step - filled.length);
  const progress = { step, filled, traced, asked: frame.state.predicting ? order[step] : undefined };
  drawTable(solved, progress);
  renderWorking(frame, solved, progress, describeStep(frame.say, solved, filled, traced));
  renderQuestion(frame, solved, progress);
  renderControls(frame, steps, progress);
}

/**
 * The arrow keys press Back and Next, while the table can be seen and nothing else has a use for them.
 * @param {KeyboardEvent} event
 */
export function stepByKey(event) {
  const target = { ArrowLeft: "#back", ArrowRight: "#next" }[event.key];
  const isTaken = document.activeElement?.matches("input:not([type=checkbox]), textarea, .grid");
  const isChord = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (target && !isTaken && !isChord && isInSight("#fill-needs")) {
    event.preventDefault();
    find(target).click();
  }
}
