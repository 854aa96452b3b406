// The frame around the three parts, and the address that leads to each.

import { batch, effect, signal } from "@preact/signals";
import { type JSX, render } from "preact";
import { keepInAddress, PARTS, part } from "./address.ts";
import { Check } from "./check/check.tsx";
import { openCheckLink } from "./check/state.ts";
import { Button } from "./controls.tsx";
import { Learn } from "./learn/learn.tsx";
import { changedFields, firstGrid, openLessonLink } from "./learn/state.ts";
import { Levels } from "./levels/levels.tsx";
import { openLevelLink } from "./levels/work.ts";
import { holdStill, readersPlace } from "./sight.ts";
import { firstLanguage, language, say } from "./words.ts";

const VIEWS = { learn: Learn, check: Check, levels: Levels };
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const isDark = signal(prefersDark.matches);

function switchLanguage(): void {
  holdStill(readersPlace(), () => {
    language.value = language.value === "zh" ? "en" : "zh";
  });
}

function App(): JSX.Element {
  const View = VIEWS[part.value];
  const names = { learn: say("learn"), check: say("check"), levels: say("levels") };
  return (
    <>
      <header>
        <span class="brand">
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d="M3 3h6v3h6V3h6v3h3v6h-3v3h-3v3h-3v3H9v-3H6v-3H3v-3H0V6h3z" />
          </svg>
          <span>minhp</span>
        </span>
        <nav class="tabs">
          {PARTS.map((name) => (
            <Button key={name} id={`tab-${name}`} pressed={part.value === name} action={() => show(name)}>
              {names[name]}
            </Button>
          ))}
        </nav>
        <Button id="language" class="quiet" action={switchLanguage}>
          {say("otherLanguage")}
        </Button>
        <Button
          id="theme"
          class="quiet"
          icon="moon"
          label={say("theme")}
          action={() => (isDark.value = !isDark.value)}
        />
      </header>
      <View />
    </>
  );
}

function show(name: typeof part.value): void {
  part.value = name;
  scrollTo(0, 0);
}

/** A level or a solution is taken out of the address, so that a reload shows what has been made of it since. */
function renewAddress(): void {
  const lang = language.value === firstLanguage ? undefined : language.value;
  keepInAddress({ part: part.value === "learn" ? undefined : part.value, ...changedFields(), lang }, firstGrid.value);
}

function openAddress(): void {
  const fields = new URLSearchParams(location.hash.slice(1));
  const asked = fields.get("lang");
  batch(() => {
    language.value = asked === "en" || asked === "zh" ? asked : firstLanguage;
    part.value = PARTS.find((name) => name === fields.get("part")) ?? "learn";
    openLessonLink(fields, history.state);
    openCheckLink(fields);
    openLevelLink(fields);
  });
  renewAddress();
}

prefersDark.onchange = () => (isDark.value = prefersDark.matches);
window.onhashchange = openAddress;
// The lesson scrolls to the step that the address names.
history.scrollRestoration = "manual";
openAddress();

effect(() => {
  document.documentElement.lang = language.value === "zh" ? "zh-CN" : "en";
  document.documentElement.classList.toggle("dark", isDark.value);
  document.title = `${say(part.value)} · minhp`;
});
effect(renewAddress);

const root = document.getElementById("app") ?? document.body;
root.replaceChildren();
render(<App />, root);
