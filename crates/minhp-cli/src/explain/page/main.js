// One state, and one function that draws the whole page from it.

/** @import { Solved } from "./dungeon.js" */
/** @import { Frame, State } from "./state.js" */
import { keepInAddress, stateInAddress } from "./address.js";
import { solve } from "./dungeon.js";
import { renderEdit } from "./edit.js";
import { predictingFrom, renderFill, stepByKey } from "./fill.js";
import { renderForward } from "./forward.js";
import { digitsFor } from "./grid.js";
import { languageTags, speaker } from "./lesson.js";
import { renderShare } from "./share.js";
import { followLitRooms, visit } from "./sight.js";
import { readSource } from "./state.js";
import { button, find, setAttribute, setText } from "./view.js";
import { renderWalk } from "./walk.js";

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let pageState = stateInAddress();
let nextTick = 0;

/** @param {Partial<State>} change */
function changeState(change) {
  clearTimeout(nextTick);
  pageState = { ...pageState, ...change };
  render({
    state: pageState,
    say: speaker(pageState.language),
    update: changeState,
    later(next, milliseconds) {
      nextTick = setTimeout(() => changeState(next), milliseconds);
    },
  });
}

/** @param {Frame} frame */
function render(frame) {
  const reading = readSource(frame.state.source);
  const solved = "rooms" in reading ? solve(reading.rooms) : undefined;
  renderHeader(frame, solved);
  // The style sheet then veils all that needs a grid. It keeps its place, so the page does not jump at each keystroke.
  root.classList.toggle("refused", !solved);
  if (solved) {
    chooseLayout(solved);
    renderFill(frame, solved);
    renderWalk(frame, solved);
    renderForward(frame.say, solved);
  }
  renderEdit(frame, reading, solved);
  renderShare(frame, solved?.rooms);
  followLitRooms();
  keepInAddress(frame.state, solved?.rooms);
}

/**
 * @param {Frame} frame
 * @param {Solved | undefined} solved
 */
function renderHeader({ state, say, update }, solved) {
  const isDark = state.dark ?? prefersDark.matches;
  setAttribute(root, "lang", languageTags[state.language]);
  root.classList.toggle("dark", isDark);
  for (const element of document.querySelectorAll("[data-say]")) {
    setText(element, say(element.getAttribute("data-say") ?? ""));
  }
  button("#language", () => update({ language: state.language === "zh" ? "en" : "zh" }));
  button("#theme", () => update({ dark: !isDark }));
  for (const part of ["fill", "walk", "forward", "edit"]) {
    button(`#to-${part}`, () => visit(`#${part}`));
  }
  button("#to-predict", () => {
    update(solved ? predictingFrom(state.step, solved.rooms, true) : {});
    visit("#fill");
    find("#guess").focus({ preventScroll: true });
  });
}

/** @param {Solved} solved */
function chooseLayout({ rooms, needs }) {
  const digits = Math.max(3, digitsFor(rooms), digitsFor(needs));
  root.classList.toggle("wide", digits * rooms[0].length > 18);
  root.classList.toggle("long-numbers", digits > 5);
  // A box may show only part of a grid, and phones draw no scroll bar to say so.
  for (const size of document.querySelectorAll(".size")) {
    setText(size, `${rooms.length} × ${rooms[0].length}`);
  }
}

function openAddress() {
  changeState({ ...stateInAddress(), dark: pageState.dark });
  if (root.classList.contains("refused")) {
    visit("#edit");
  }
}

prefersDark.onchange = () => changeState({ dark: null });
document.onkeydown = stepByKey;
window.onhashchange = openAddress;
window.onresize = followLitRooms;
// After Back, a browser may have put old values into the fields.
window.onpageshow = () => changeState({});
openAddress();
