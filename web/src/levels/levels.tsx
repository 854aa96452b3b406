// Levels: a workbench for designers.

import { computed, effect, untracked, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { language, say } from "../words.ts";
import { Advice } from "./advice.tsx";
import { Board } from "./board.tsx";
import { Forms } from "./forms.tsx";
import { open, watch } from "./open.ts";
import { found, study } from "./results.ts";
import { Story } from "./route.tsx";
import { dropped } from "./sources.ts";
import { Toolbar } from "./toolbar.tsx";
import { Verdict } from "./verdict.tsx";
import { isRecalled, redo, undo, work } from "./work.ts";

const isRefused = computed(() => found.value.refusal !== undefined);

/** A field of text has an undo of its own. */
function undoByKey(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  const isTyping = document.activeElement?.matches("textarea, input:not([type=range])");
  if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y") && !isTyping) {
    event.preventDefault();
    const action = key === "y" || event.shiftKey ? redo.value : undo.value;
    if (action) {
      action();
    }
  }
}

/** Studies the work again whenever it or the language changes. */
function keepStudying(): () => void {
  return effect(() => (isRecalled.value && work.value && language.value ? untracked(study) : undefined));
}

function Findings(): JSX.Element {
  const { answer } = found.value;
  return (
    <section class="card findings">
      <h2>{say("advice")}</h2>
      {answer && <Advice />}
      {answer?.route && answer.story.length > 0 && (
        <>
          <h2>{say("story")}</h2>
          <Story route={answer.route} lines={answer.story} />
        </>
      )}
    </section>
  );
}

export function Levels(): JSX.Element {
  const isDragging = useSignal(false);
  useLayoutEffect(keepStudying, []);
  useEffect(watch, []);
  // A plain effect runs only after the first paint, and a drop before then would be lost.
  useLayoutEffect(() => {
    const stop = new AbortController();
    const onDrag = (event: DragEvent): void => {
      if (event.dataTransfer?.types.includes("Files")) {
        event.preventDefault();
        isDragging.value = event.type === "dragover";
        if (event.type === "drop") {
          open(dropped(event.dataTransfer));
        }
      }
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      document.addEventListener(type, onDrag, stop);
    }
    document.addEventListener("keydown", undoByKey, stop);
    return () => stop.abort();
  }, []);
  return (
    <main class={`levels ${isRecalled.value ? "" : "veiled"} ${isRefused.value ? "refused" : ""}`}>
      <Toolbar />
      <div class="outcomes">
        <Verdict />
        <Findings />
      </div>
      <Board />
      <Forms />
      {isDragging.value && <p class="drop">{say("dropHere")}</p>}
    </main>
  );
}
