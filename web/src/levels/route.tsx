// Steps along the route, with the health and the items in hand.

import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { Button } from "../controls.tsx";
import type { Route } from "../library.ts";
import { reveal } from "../sight.ts";
import { say } from "../words.ts";
import { found } from "./results.ts";

const chosen = signal<{ route?: Route; step: number }>({ step: 0 });
const route = computed(() => found.value.answer?.route ?? undefined);
/** Another route begins at its start. */
const step = computed(() => (chosen.value.route === route.value ? chosen.value.step : 0));

export const knight = computed(() =>
  chosen.value.route === route.value ? route.value?.places[step.value] : undefined,
);

function goTo(next: number): void {
  chosen.value = { route: route.value, step: next };
}

function show(next: number): void {
  goTo(next);
  reveal("#in-hand", "#map");
}

function itemsAfter({ events }: Route, at: number): [item: string, count: number][] {
  const held = new Map<string, number>();
  for (const { kind, item, count } of events.filter((event) => event.step <= at)) {
    if (item !== null && count !== null && kind !== "needs") {
      held.set(item, (held.get(item) ?? 0) + (kind === "takes" ? -count : count));
    }
  }
  return Array.from(held).filter(([, count]) => count > 0);
}

export function Stepper({ route }: { route: Route }): JSX.Element {
  const { places, healthAfter, startHealth } = route;
  const [at, steps] = [step.value, places.length - 1];
  const most = healthAfter.reduce((a, b) => Math.max(a, b), startHealth);
  return (
    <div class="stepper">
      <div class="controls">
        <Button id="step-back" icon="back" label={say("stepBack")} action={at > 0 && (() => goTo(at - 1))} />
        <Button id="step-next" icon="next" label={say("stepNext")} action={at < steps && (() => goTo(at + 1))} />
        <label class="slider">
          <span>{say("progress", { step: at, steps })}</span>
          <input
            id="step"
            type="range"
            max={steps}
            value={at}
            onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
          />
        </label>
      </div>
      <div id="in-hand" class="controls" role="status">
        <div class="bar">
          <div style={{ width: `${(100 * healthAfter[at]) / most}%` }} />
          <span>{say("healthNow", { health: healthAfter[at] })}</span>
        </div>
        {itemsAfter(route, at).map(([item, count]) => (
          <span key={item} class="item">{`${item} × ${count}`}</span>
        ))}
      </div>
    </div>
  );
}

/** The library's line for each event leads to its step. A last line may count the rest. */
export function Story({ route: { events }, lines }: { route: Route; lines: string[] }): JSX.Element {
  return (
    <div id="story" class="lines">
      {lines.map((text, index) => (
        <Button
          key={text}
          class="line"
          pressed={knight.value && events[index].step === step.value}
          action={() => show(events[index].step)}
        >
          {text}
        </Button>
      ))}
    </div>
  );
}
