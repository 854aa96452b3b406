// Parts 1 and 2: fill the table a room at a time, then trace the route; or guess each value first.

/** @import { Place, Solved } from "./dungeon.js" */
import { diagnose, healthsAlong, neighbours, places } from "./dungeon.js";
import { parseInteger } from "./parse.js";
import { drawGrid, drawRooms, drawRoute, find, player, say, spotlight } from "./view.js";

/**
 * @param {Solved} solved
 * @param {Place} place
 * @returns {[string, string]} the formula, and why
 */
function describeRoom({ rooms, needs }, place) {
  const { row, col } = place;
  const { below, right, best } = neighbours(needs, place);
  const room = rooms[row][col];
  const need = needs[row][col];
  const hasBoth = below !== undefined && right !== undefined;
  const next = hasBoth ? `min(${below}, ${right})` : best;
  const values = { best, need, amount: Math.abs(room) };

  let way = say("onlyWay", values);
  if (hasBoth) {
    way = say(below === right ? "tie" : best === right ? "rightIsBetter" : "downIsBetter", values);
  } else if (below === right) {
    way = say("atExit");
  }
  const effect = room < 0 ? "hurts" : room === 0 ? "empty" : best - room < 1 ? "healsPlenty" : "heals";
  return [
    `need[${row}][${col}] = max(1, ${next} - ${room < 0 ? `(${room})` : room}) = ${need}`,
    way + say(effect, values),
  ];
}

/**
 * @param {Solved} solved
 * @param {number} count the rooms walked
 * @returns {[string, string]}
 */
function describeWalk({ rooms, route, answer }, count) {
  const healths = [answer, ...healthsAlong(rooms, route, answer)];
  const { row, col } = route[count - 1];
  const room = rooms[row][col];
  const why =
    count === route.length ? say("traced", { answer }) : say(count === 1 ? "traceStart" : "trace", { answer });
  return [`${healths[count - 1]} ${room < 0 ? "-" : "+"} ${Math.abs(room)} = ${healths[count]}`, why];
}

/** @param {() => Solved} current */
export function fillPart(current) {
  const scrub = find("#scrub", HTMLInputElement);
  const predicting = find("#predicting", HTMLInputElement);
  const guess = find("#guess", HTMLInputElement);
  let step = 0;
  let feedback = () => "";
  const order = () => places(current().rooms).reverse();
  const lastStep = () => order().length + current().route.length;
  /** @returns {Place | undefined} */
  const asked = () => (predicting.checked ? order()[step] : undefined);
  const playback = player(() => goTo(step + 1));

  function render() {
    const solved = current();
    const { rooms, needs, route } = solved;
    const filled = order().slice(0, step);
    const walked = route.slice(0, step - filled.length);
    const question = asked();
    const roomCell = drawRooms("#fill-rooms", rooms);
    const needCell = drawGrid(
      "#fill-needs",
      needs.map((values) => values.map(() => "")),
      needs,
    );
    for (const { row, col } of filled) {
      needCell({ row, col }).textContent = String(needs[row][col]);
    }

    const lit = question ?? walked.at(-1) ?? filled.at(-1);
    for (const cell of lit ? [roomCell, needCell] : []) {
      drawRoute(cell, walked);
      spotlight(cell(lit ?? route[0]), "current");
    }
    if (lit && walked.length === 0) {
      const { best } = neighbours(needs, lit);
      for (const { row, col } of [
        { ...lit, row: lit.row + 1 },
        { ...lit, col: lit.col + 1 },
      ]) {
        if (needs[row]?.[col] !== undefined) {
          needCell({ row, col }).className = needs[row][col] === best && !question ? "read chosen" : "read";
        }
      }
    }

    let texts = ["need[i][j] = max(1, min(need[i+1][j], need[i][j+1]) - room[i][j])", say("begin")];
    if (step > 0) {
      texts = walked.length > 0 ? describeWalk(solved, walked.length) : describeRoom(solved, filled[step - 1]);
    }
    [find("#formula").textContent, find("#why").textContent] = texts;
    find("#guess-form").hidden = !question;
    if (question) {
      needCell(question).textContent = "?";
      find("#guess-label").textContent = `need[${question.row}][${question.col}] =`;
    }
    find("#feedback").textContent = feedback();
    find("#progress").textContent = say("progress", { step, steps: lastStep() });
    find("#play").textContent = playback.isPlaying() && step < lastStep() ? say("pause") : say("play");
    // A button that is truly disabled would drop the keyboard's focus.
    find("#back").ariaDisabled = String(step === 0);
    find("#next").ariaDisabled = String(step === lastStep());
    scrub.max = String(lastStep());
    scrub.value = String(step);
  }

  /** @param {number} target */
  function goTo(target, remark = () => "") {
    step = Math.max(0, Math.min(target, lastStep()));
    feedback = remark;
    guess.value = "";
    render();
    return step < lastStep();
  }

  /** @param {number} target */
  function jump(target) {
    playback.stop();
    goTo(target);
  }

  function togglePlay() {
    if (playback.isPlaying()) {
      jump(step);
      return;
    }
    predicting.checked = false;
    playback.start(Math.max(120, Math.min(1500, 40000 / lastStep())));
    goTo(step === lastStep() ? 1 : step + 1);
  }

  find("#back").onclick = () => jump(step - 1);
  find("#next").onclick = () => jump(step + 1);
  find("#restart").onclick = () => jump(0);
  find("#play").onclick = togglePlay;
  scrub.oninput = () => jump(scrub.valueAsNumber);
  predicting.onchange = () => jump(predicting.checked && step >= order().length ? 0 : step);
  find("#guess-form").onsubmit = (event) => {
    event.preventDefault();
    const [place, value] = [asked(), parseInteger(guess.value)];
    if (place && value === current().needs[place.row][place.col]) {
      goTo(step + 1, () => say("correct", { value }));
      (asked() ? guess : find("#next")).focus();
    } else if (place) {
      const key = value === undefined ? "notANumber" : diagnose(current(), place, value);
      feedback = () => say(key);
      render();
      guess.select();
    }
  };
  document.addEventListener("keydown", (event) => {
    const target = event.target instanceof Element ? event.target : document.body;
    const isOurs = target === document.body || (target.closest("#fill") && !target.matches("#guess, #scrub, .grid"));
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (isOurs && move && !(event.altKey || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      jump(step + move);
    }
  });

  return (/** @type {boolean} */ isNewGrid) =>
    isNewGrid ? jump(step === Number(scrub.max) && step > 0 ? lastStep() : step) : render();
}
