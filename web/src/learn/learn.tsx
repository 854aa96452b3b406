// The lesson: the classic problem, worked through on the reader's own grid.

import type { JSX } from "preact";
import { Button } from "../controls.tsx";
import { digitsFor } from "../grid.tsx";
import { visit } from "../sight.ts";
import { say } from "../words.ts";
import { Edit } from "./edit.tsx";
import { Fill, setPredicting } from "./fill.tsx";
import { Forward } from "./forward.tsx";
import { reading, shown } from "./state.ts";
import { Walk } from "./walk.tsx";

function predict(): void {
  setPredicting(true);
  visit("#fill", "#guess");
}

export function Learn(): JSX.Element {
  const { rooms, needs } = shown.value;
  const digits = Math.max(3, digitsFor(rooms), digitsFor(needs));
  const classes = [
    "learn",
    digits * rooms[0].length > 18 && "wide",
    digits > 5 && "long-numbers",
    reading.value.refusal && "refused",
  ];
  const link = (name: string, title: string, action = () => visit(`#${name}`)) => (
    <Button id={`to-${name}`} class="chip" action={action}>
      {title}
    </Button>
  );
  return (
    <main class={classes.filter(Boolean).join(" ")}>
      <div class="opening">
        <h1>{say("title")}</h1>
        <p class="intro">{say("problem")}</p>
        <nav class="controls">
          {link("fill", say("fillTitle"))}
          {link("predict", say("predictTitle"), predict)}
          {link("walk", say("walkTitle"))}
          {link("forward", say("forwardTitle"))}
          {link("edit", say("editTitle"))}
        </nav>
      </div>
      <Fill />
      <Walk />
      <Forward />
      <Edit />
      <footer class="hint">{say("footer")}</footer>
    </main>
  );
}
