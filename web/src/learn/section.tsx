import type { ComponentChildren, JSX } from "preact";
import { say } from "../words.ts";
import { reading, shown } from "./state.ts";

interface Props {
  id: string;
  title: string;
  intro: string;
  children: ComponentChildren;
}

export function Section({ id, title, intro, children }: Props): JSX.Element {
  return (
    <section id={id} class="card" tabIndex={-1}>
      <h2>{title}</h2>
      <p class="intro">{intro}</p>
      {reading.value.refusal && id !== "edit" && <p class="waiting moral wrong">{say("waiting")}</p>}
      {children}
    </section>
  );
}

/** A box may show only part of a grid, and phones draw no scroll bar to say so. */
export function RoomsCaption(): JSX.Element {
  const { rooms } = shown.value;
  return (
    <>
      {say("rooms")} <span class="size solved">{`${rooms.length} × ${rooms[0].length}`}</span>
    </>
  );
}
