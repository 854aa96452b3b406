import { solve } from "./dungeon.js";
import { editPart } from "./edit.js";
import { fillPart } from "./fill.js";
import { forwardPart } from "./forward.js";
import { find, lesson, say } from "./view.js";
import { walkPart } from "./walk.js";

const root = document.documentElement;
let shown = solve(lesson.rooms);
const getShown = () => shown;
const editor = editPart(getShown, (rooms) => {
  shown = solve(rooms);
  renderAll(true);
});
const parts = [fillPart(getShown), walkPart(getShown), forwardPart(getShown), editor];

/** @param {boolean} isNewGrid */
function renderAll(isNewGrid) {
  root.lang = lesson.language === "zh" ? "zh-CN" : "en";
  root.classList.toggle("wide", shown.rooms[0].length > 4);
  root.classList.toggle("huge", shown.rooms[0].length > 12);
  for (const element of document.querySelectorAll("[data-say]")) {
    element.textContent = say(element.getAttribute("data-say") ?? "");
  }
  for (const render of parts) {
    render(isNewGrid);
  }
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const followSystem = () => root.classList.toggle("dark", prefersDark.matches);
prefersDark.onchange = followSystem;
find("#theme").onclick = () => root.classList.toggle("dark");
find("#language").onclick = () => {
  lesson.language = lesson.language === "zh" ? "en" : "zh";
  renderAll(false);
};
followSystem();
renderAll(true);
