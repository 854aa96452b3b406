// Part 3: the knight walks the best route on a chosen health, beside what every route can do.

/** @import { Solved } from "./dungeon.js" */
import { healthsAlong, mostHealth, places } from "./dungeon.js";
import { drawGrid, drawRooms, drawRoute, find, player, say, spotlight } from "./view.js";

/** @param {() => Solved} current */
export function walkPart(current) {
  const slider = find("#health", HTMLInputElement);
  let start = 1;
  let walked = 0;
  const playback = player(() => {
    walked += 1;
    return render();
  });

  /** @returns {boolean} whether the knight has further to go */
  function render() {
    const { rooms, route, answer } = current();
    const healths = healthsAlong(rooms, route, start);
    const end = healths.findIndex((health) => health <= 0) + 1 || route.length;
    walked = Math.min(walked, end);
    const health = healths[walked - 1];

    const most = mostHealth(rooms, start);
    const texts = most.map((values) => values.map((value) => (value === null ? "" : value > 0 ? value : "✕")));
    const [roomCell, healthCell] = [drawRooms("#walk-rooms", rooms), drawGrid("#walk-healths", texts)];
    for (const place of places(rooms)) {
      const value = most[place.row][place.col];
      healthCell(place).className = value === null ? "unreached" : value > 0 ? "" : "dead wrong";
    }
    drawRoute(roomCell, route.slice(0, walked));
    spotlight(roomCell(route[walked - 1]), "knight");
    roomCell(route[walked - 1]).classList.toggle("dead", health <= 0);

    slider.max = String(answer + Math.max(5, Math.ceil(answer / 2)));
    slider.value = String(start);
    find("#health-label").textContent = say("startingHealth", { start });
    find("#exact").textContent = say("exact", { answer });
    find("#one-less").textContent = say("oneLess", { less: answer - 1 });
    find("#one-less").hidden = answer === 1;
    find("#bar").style.width = `${(100 * Math.max(0, health)) / Math.max(start, ...healths)}%`;
    find("#bar-text").textContent = say("healthNow", { health });
    const lowest = Math.min(...healths);
    const fate = start < answer ? say("allDie", { start, answer }) : say("survives", { start, lowest });
    find("#fate").textContent = walked < end ? "" : fate;
    find("#fate").className = start < answer ? "moral wrong" : "moral";
    find("#fate").hidden = walked < end;
    return walked < end;
  }

  /** @param {number} health */
  function showEnd(health) {
    playback.stop();
    [start, walked] = [health, Number.POSITIVE_INFINITY];
    render();
  }

  /** @param {number} health */
  function setOut(health) {
    [start, walked] = [health, 1];
    render();
    playback.start(Math.max(100, Math.min(550, 6000 / current().route.length)));
  }

  slider.oninput = () => showEnd(slider.valueAsNumber);
  find("#go").onclick = () => setOut(start);
  find("#exact").onclick = () => setOut(current().answer);
  find("#one-less").onclick = () => setOut(current().answer - 1);

  return (/** @type {boolean} */ isNewGrid) => (isNewGrid ? showEnd(current().answer) : render());
}
