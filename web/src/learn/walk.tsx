// Part 3: the knight walks the best route on a chosen health, beside what every route can do.

import { batch, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Button } from "../controls.tsx";
import { GridFigure, type Mark, type Place, places, routeMarks } from "../grid.tsx";
import type { Grid } from "../library.ts";
import { reveal } from "../sight.ts";
import { say } from "../words.ts";
import { RoomsCaption, Section } from "./section.tsx";
import { health, playing, shown } from "./state.ts";
import { healthsAlong } from "./working.ts";

/** The rooms that he has entered, while his walk is playing. */
const entered = signal(0);

/** The most health after entering each room: 0 or less where all die, and null where nobody gets. */
function mostHealth(rooms: Grid, start: number): (number | null)[][] {
  const most: (number | null)[][] = rooms.map(() => []);
  for (const { row, col } of places(rooms)) {
    const before = row + col === 0 ? start : Math.max(most[row - 1]?.[col] ?? 0, most[row][col - 1] ?? 0);
    most[row][col] = before > 0 ? before + rooms[row][col] : null;
  }
  return most;
}

function Tables({ start, walked, isDead }: { start: number; walked: Place[]; isDead: boolean }): JSX.Element {
  const { rooms } = shown.value;
  const most = mostHealth(rooms, start);
  const texts = most.map((values) => values.map((value) => (value === null ? "" : value > 0 ? value : "✕")));
  const fates = places(rooms).map((place): Mark => {
    const value = most[place.row][place.col];
    return [place, value === null ? "unreached" : value > 0 ? "" : "dead wrong"];
  });
  const knight = walked[walked.length - 1];
  const marks: Mark[] = [...routeMarks(walked), [knight, `knight followed ${isDead ? "dead" : ""}`]];
  return (
    <div class="pair">
      <GridFigure id="walk-rooms" caption={<RoomsCaption />} texts={rooms} tints={rooms} marks={marks} />
      <GridFigure
        id="walk-healths"
        caption={say("mostHealth")}
        texts={texts}
        marks={[...fates, [knight, "followed"]]}
      />
    </div>
  );
}

function watch(start: number, isWalking: boolean): void {
  batch(() => {
    health.value = start;
    entered.value = 1;
    playing.value = isWalking ? "walk" : null;
  });
  reveal("#walk .outcome", "#walk .pair");
}

function HealthChoice({ start, answer }: { start: number; answer: number }): JSX.Element {
  return (
    <div class="panel">
      <label class="slider">
        <span>{say("startingHealth", { start })}</span>
        <input
          id="health"
          type="range"
          autocomplete="off"
          min={1}
          max={answer + Math.max(5, Math.ceil(answer / 2))}
          value={start}
          onInput={(event) => watch(event.currentTarget.valueAsNumber, false)}
        />
      </label>
      <div class="controls">
        <Button id="go" class="primary" action={() => watch(start, true)}>
          {say("go")}
        </Button>
        <Button id="exact" action={() => watch(answer, true)}>
          {say("exact", { answer })}
        </Button>
        {answer > 1 && (
          <Button id="one-less" action={() => watch(answer - 1, true)}>
            {say("oneLess", { less: answer - 1 })}
          </Button>
        )}
      </div>
    </div>
  );
}

export function Walk(): JSX.Element {
  const { rooms, route, answer } = shown.value;
  const start = health.value ?? answer;
  const healths = healthsAlong(rooms, route, start);
  const end = healths.findIndex((health) => health <= 0) + 1 || route.length;
  const walked = playing.value === "walk" ? Math.min(entered.value, end) : end;
  const now = healths[walked - 1];
  useEffect(() => {
    const pause = Math.max(100, Math.min(550, 6000 / route.length));
    const timer = walked < end ? setTimeout(() => (entered.value = walked + 1), pause) : undefined;
    return () => clearTimeout(timer);
  }, [walked, end, route.length]);

  const lowest = Math.min(start, ...healths);
  return (
    <Section id="walk" title={say("walkTitle")} intro={say("walkIntro")}>
      <div class="stage solved">
        <Tables start={start} walked={route.slice(0, walked)} isDead={now <= 0} />
        <div class="side">
          <HealthChoice start={start} answer={answer} />
          <div class="panel outcome">
            <div class="bar">
              <div style={{ width: `${(100 * Math.max(0, now)) / Math.max(start, ...healths)}%` }} />
              <span id="bar-text">{say("healthNow", { health: now })}</span>
            </div>
            {/* It keeps its place while he walks, so that nothing moves when he arrives. */}
            <div role="status" class={walked < end ? "veiled" : ""}>
              <p id="fate" class={start < answer ? "moral wrong" : "moral"}>
                {start < answer ? say("allDie", { start, answer }) : say("survives", { start, lowest })}
              </p>
            </div>
          </div>
        </div>
      </div>
    </Section>
  );
}
