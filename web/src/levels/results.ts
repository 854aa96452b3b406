// What the workers have found. Each finding is held with the work that it is about, and is shown only beside that work.

import { batch, computed, signal } from "@preact/signals";
import { wholeNumber } from "../address.ts";
import { type Picture, plainRefusal, type Refusal, type Sketch, type UnknownSymbol } from "../library.ts";
import { language, say } from "../words.ts";
import { Engine } from "./engine.ts";
import type { News, PictureFormat, Request } from "./protocol.ts";
import { type Work, work } from "./work.ts";

export const MAX_BYTES = 32 << 20;
/** An answer that comes within this needs no picture before it, and no sign of progress. */
const PATIENCE_MILLISECONDS = 60;
/** Advice is dearer than an answer, so it waits for a pause. */
const ADVICE_DELAY_MILLISECONDS = 150;

const [solver, adviser] = [new Engine(), new Engine()];

const findings = signal<News & { about?: Work; adviceRefusal?: Refusal }>({});
export const found = computed((): typeof findings.value => (findings.value.about === work.value ? findings.value : {}));

const lastSketch = signal<{ sketch: Sketch; about: Work } | undefined>(undefined);
/** The rooms, without any answer. While the rules are being typed or a stroke goes on, it may be a moment behind. */
export const sketch = computed(() => {
  const { sketch, about } = lastSketch.value ?? {};
  const isSame = (["id", "path", "index"] as const).every((key) => about?.[key] === work.value[key]);
  return isSame && (about?.text === work.value.text || !found.value.refusal) ? sketch : undefined;
});

/** As they were when the level was last read. A slip in the rules does not make their rows of the form vanish. */
export const unknownSymbols = signal<{ id?: number; symbols: UnknownSymbol[] }>({ symbols: [] });

export const isSlow = signal(false);
let patience: number | undefined;
let lastPicture: Picture | undefined;

export const picture = computed(() => {
  const { answer, refusal } = found.value;
  lastPicture = answer?.picture ?? (isSlow.value || refusal ? sketch.value?.picture : lastPicture);
  return lastPicture;
});

/** How wide the key and the chart are drawn. */
const figureWidth = (): number => Math.max(280, (document.querySelector(".board")?.clientWidth ?? 0) - 48);

function request(task: Request["task"], { files, text, health, budget, ...rest }: Work): Request {
  const { path, rules, settings, index, edits } = rest;
  const finish = rest.finish && health.trim() !== "";
  const numbers = { health: wholeNumber(health.trim()), budget: wholeNumber(budget.trim()) };
  return {
    task,
    files: text === undefined ? files : new Map([[path, new TextEncoder().encode(text)]]),
    job: { path, rules, settings, index, edits, finish, ...numbers, language: language.value, width: figureWidth() },
  };
}

function flawOf({ health, budget, text = "", rules }: Work): string | undefined {
  const bad = [health, budget].find((typed) => typed.trim() !== "" && wholeNumber(typed.trim()) === undefined);
  if (bad !== undefined) {
    return say("badNumber", { text: bad.slice(0, 20) });
  }
  return text.length + rules.length > MAX_BYTES ? say("tooManyBytes", { megabytes: MAX_BYTES >> 20 }) : undefined;
}

function take(about: Work, news: News): void {
  if (news.sketch) {
    lastSketch.value = { sketch: news.sketch, about };
  }
  if (about === work.value) {
    findings.value = { ...found.value, ...news, sketch: news.sketch ?? found.value.sketch, about };
    if (news.isLast) {
      clearTimeout(patience);
      patience = undefined;
      isSlow.value = false;
    }
    if (news.answer || news.refusal?.unknown.length) {
      unknownSymbols.value = { id: about.id, symbols: news.refusal?.unknown ?? [] };
    }
  }
}

/** Works out all that there is to say of the present work. Gives a way to stop. */
export function study(): () => void {
  const about = work.value;
  let isWanted = true;
  let pause: number | undefined;

  const advise = (): void =>
    adviser.ask(request("advise", about), ({ progress, advice, refusal }) => {
      if (isWanted) {
        findings.value = { ...findings.value, progress, advice, adviceRefusal: refusal };
      }
    });
  const hear = (news: News): void => {
    batch(() => take(about, isWanted ? news : { sketch: news.sketch }));
    pause = isWanted && news.answer ? window.setTimeout(advise, ADVICE_DELAY_MILLISECONDS) : undefined;
  };

  findings.value = {};
  patience ??= window.setTimeout(() => (isSlow.value = true), PATIENCE_MILLISECONDS);
  const flaw = flawOf(about);
  if (flaw) {
    hear({ refusal: plainRefusal("flaw", flaw), isLast: true });
  } else {
    solver.ask(request("solve", about), hear);
  }
  return () => {
    isWanted = false;
    clearTimeout(pause);
    solver.stop();
    adviser.stop();
  };
}

const painters = { svg: new Engine(), png: new Engine(), txt: new Engine() };

export function drawPicture(format: PictureFormat): Promise<News> {
  return new Promise((resolve) => painters[format].ask(request(format, work.value), resolve));
}
