// Parts 1 and 2: fill the table a room at a time, then trace the route; or guess each value first.

import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { Button } from "../controls.tsx";
import { GridFigure, type Mark, type Place, places, routeMarks } from "../grid.tsx";
import type { Grid } from "../library.ts";
import { isInSight, reveal } from "../sight.ts";
import { say } from "../words.ts";
import { RoomsCaption, Section } from "./section.tsx";
import { guess, parseInteger, playing, predicting, type Solved, settle, shown, step } from "./state.ts";
import { describeStep, diagnose, neighbours } from "./working.ts";

/** How far the lesson has come, and the room that the reader is asked about. */
interface Progress {
  solved: Solved;
  at: number;
  steps: number;
  filled: Place[];
  traced: Place[];
  asked: Place | undefined;
}

/** Goes to a step, where the reader can see it. */
function goTo(next: number, also?: () => void): void {
  batch(() => {
    settle();
    step.value = next;
    also?.();
  });
  reveal("#fill .step", "#fill .pair");
}

/** A full table has nothing left to ask, so it starts again. */
export function setPredicting(isOn: boolean): void {
  goTo(isOn && step.value >= shown.value.rooms.flat().length ? 0 : step.value, () => (predicting.value = isOn));
}

/** Marks the needs that a room's formula reads. */
function neighbourMarks(needs: Grid, place: Place, showsChoice: boolean): Mark[] {
  const { best } = neighbours(needs, place);
  const below = { ...place, row: place.row + 1 };
  const right = { ...place, col: place.col + 1 };
  return [below, right]
    .filter(({ row, col }) => needs[row]?.[col] !== undefined)
    .map((next) => [next, showsChoice && needs[next.row][next.col] === best ? "read chosen" : "read"]);
}

function Tables({ solved: { rooms, needs }, filled, traced, asked }: Progress): JSX.Element {
  const texts = needs.map((values) => values.map(() => ""));
  for (const { row, col } of filled) {
    texts[row][col] = String(needs[row][col]);
  }
  if (asked) {
    texts[asked.row][asked.col] = "?";
  }
  const lit = asked ?? traced.at(-1) ?? filled.at(-1);
  const exit = { row: rooms.length - 1, col: rooms[0].length - 1 };
  const marks: Mark[] = [...routeMarks(traced), lit ? [lit, "current"] : [exit, "followed"]];
  const read = lit && traced.length === 0 ? neighbourMarks(needs, lit, !asked) : [];
  return (
    <div class="pair">
      <GridFigure id="fill-rooms" caption={<RoomsCaption />} texts={rooms} tints={rooms} marks={marks} />
      <GridFigure
        id="fill-needs"
        caption={say("needs")}
        texts={needs}
        cell={({ row, col }) => texts[row][col]}
        marks={[...marks, ...read]}
      />
    </div>
  );
}

function Question({ asked, need, at }: { asked: Place; need: number; at: number }): JSX.Element {
  const { typed } = guess.value;
  const check = (event: Event): void => {
    event.preventDefault();
    const field = document.querySelector<HTMLInputElement>("#guess");
    if (parseInteger(typed) === need) {
      goTo(at + 1, () => (guess.value = { ...guess.value, wasRight: true }));
    } else if (typed.trim() !== "") {
      // The second click of a double click finds the field empty, and is no guess.
      goTo(at, () => (guess.value = { typed, checked: typed, wasRight: false }));
      field?.select();
    }
    const isLast = asked.row + asked.col === 0 && parseInteger(typed) === need;
    (isLast ? document.getElementById("next") : field)?.focus({ preventScroll: true });
  };
  return (
    <form class="controls" onSubmit={check}>
      <label class="formula" for="guess">{`need[${asked.row}][${asked.col}] =`}</label>
      <input
        id="guess"
        autocomplete="off"
        value={typed}
        onInput={(event) => (guess.value = { ...guess.value, typed: event.currentTarget.value })}
      />
      <button id="check-guess" type="submit" class="primary">
        {say("checkGuess")}
      </button>
    </form>
  );
}

/** While a room is asked about, every sentence is about that room. Of the one before, only the formula stays. */
function Step({ solved, at, filled, traced, asked }: Progress): JSX.Element {
  const { formula, why } = describeStep(solved, filled, traced);
  const { checked, wasRight } = guess.value;
  const praise = wasRight ? `${say("correct")} ` : "";
  const hint = (place: Place): string => {
    const number = checked === null ? null : parseInteger(checked);
    return say(number === null ? "ask" : number === undefined ? "notANumber" : diagnose(solved, place, number));
  };
  return (
    <div class="step">
      {asked && <Question asked={asked} need={solved.needs[asked.row][asked.col]} at={at} />}
      <div aria-live="polite">
        <p id="formula" class="formula">
          {!asked && formula}
        </p>
        <p id="why">{asked ? hint(asked) : praise + why}</p>
        <p id="before" class="formula hint">
          {asked && at > 0 && checked === null && praise + formula}
        </p>
      </div>
    </div>
  );
}

/** The arrow keys press Back and Next, while the table can be seen and nothing else has a use for them. */
function stepByKey(event: KeyboardEvent): void {
  const target = { ArrowLeft: "back", ArrowRight: "next" }[event.key];
  const isTaken = document.activeElement?.matches("input:not([type=checkbox]), textarea, .grid");
  const isChord = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (target && !isTaken && !isChord && isInSight("#fill-needs")) {
    event.preventDefault();
    document.getElementById(target)?.click();
  }
}

function Controls({ at, steps, asked }: Progress): JSX.Element {
  // Playing would give away the values that the reader has asked to guess.
  const isPlaying = playing.value === "fill" && at < steps && !asked;
  const play = () => goTo(at < steps ? at + 1 : predicting.value ? 0 : 1, () => (playing.value = "fill"));
  useEffect(() => {
    const pause = Math.max(120, Math.min(1500, 40_000 / steps));
    const timer = isPlaying ? setTimeout(() => (step.value = at + 1), pause) : undefined;
    return () => clearTimeout(timer);
  }, [isPlaying, at, steps]);
  useLayoutEffect(() => {
    document.addEventListener("keydown", stepByKey);
    return () => document.removeEventListener("keydown", stepByKey);
  }, []);
  return (
    <div class="panel">
      <div class="controls">
        <Button id="back" action={at > 0 && (() => goTo(at - 1))}>
          {say("back")}
        </Button>
        <Button id="next" class="primary" action={at < steps && (() => goTo(at + 1))}>
          {say("next")}
        </Button>
        <Button id="play" action={!asked && (isPlaying ? () => goTo(at) : play)}>
          {say(isPlaying ? "pause" : "play")}
        </Button>
        <Button id="restart" action={() => goTo(0)}>
          {say("restart")}
        </Button>
      </div>
      <label class="slider">
        <span>{say("progress", { step: at, steps })}</span>
        <input
          id="scrub"
          type="range"
          autocomplete="off"
          min={0}
          max={steps}
          value={at}
          onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
        />
      </label>
      <p class="hint keys">{say("keys")}</p>
      <div id="predict">
        <h3>{say("predictTitle")}</h3>
        <label>
          <input
            id="predicting"
            type="checkbox"
            autocomplete="off"
            checked={predicting.value}
            onChange={(event) => setPredicting(event.currentTarget.checked)}
          />{" "}
          {say("predictIntro")}
        </label>
      </div>
    </div>
  );
}

export function Fill(): JSX.Element {
  const solved = shown.value;
  const order = places(solved.rooms).reverse();
  const steps = order.length + solved.route.length;
  const at = Math.min(step.value, steps);
  const filled = order.slice(0, at);
  const traced = solved.route.slice(0, at - filled.length);
  const progress = { solved, at, steps, filled, traced, asked: predicting.value ? order.at(at) : undefined };
  return (
    <Section id="fill" title={say("fillTitle")} intro={say("fillIntro")}>
      <div class="stage solved">
        <Tables {...progress} />
        <div class="side">
          <Step {...progress} />
          <Controls {...progress} />
        </div>
      </div>
    </Section>
  );
}
