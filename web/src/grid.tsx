// A small table of numbers, for the lesson and for a check's report.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Grid } from "./library.ts";

export interface Place {
  row: number;
  col: number;
}
export type Texts = (string | number)[][];
export type Mark = [place: Place, className: string];

/** Every place, from the start in reading order. */
export function places(rooms: unknown[][]): Place[] {
  return rooms.flatMap((values, row) => values.map((_, col) => ({ row, col })));
}

/** The length of the longest text, or of a short number. */
export function digitsFor(texts: Texts): number {
  return Math.max(2, ...texts.flat().map((text) => String(text).length));
}

export function routeMarks(route: Place[]): Mark[] {
  return route.map((place, index) => {
    const next = route[index + 1];
    return [place, next ? `walked ${next.row > place.row ? "goes-down" : "goes-right"}` : "walked"];
  });
}

function tinting(rooms: Grid): (place: Place) => string {
  const strongest = Math.max(1, ...rooms.flat().map(Math.abs));
  return ({ row, col }) => {
    const value = rooms[row][col];
    const colour = value < 0 ? "--harm" : value > 0 ? "--healing" : "--floor";
    const strength = Math.round(25 + 75 * (Math.abs(value) / strongest) ** 0.7);
    return `background: color-mix(in srgb, var(${colour}) ${strength}%, var(--floor))`;
  };
}

/** Scrolls a grid within its own box, to bring its lit room to the middle. */
function followLitRoom(holder: HTMLElement | null): void {
  const cell = holder?.querySelector(".current, .followed");
  if (holder && cell) {
    const [room, box] = [cell.getBoundingClientRect(), holder.getBoundingClientRect()];
    holder.scrollBy(
      room.left - box.left - (holder.clientWidth - room.width) / 2,
      room.top - box.top - (holder.clientHeight - room.height) / 2,
    );
  }
}

interface Props {
  id?: string;
  class?: string;
  caption: ComponentChildren;
  /** The cells have room for these. */
  texts: Texts;
  /** What a cell shows, if not its text. */
  cell?: (place: Place) => ComponentChildren;
  marks?: Mark[];
  tints?: Grid;
}

export function GridFigure({ id, caption, texts, cell, marks = [], tints, ...rest }: Props): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => followLitRoom(holder.current));
  const classes = texts.map((values) => values.map(() => ""));
  for (const [{ row, col }, name] of marks) {
    classes[row][col] += ` ${name}`;
  }
  const tint = tints && tinting(tints);
  return (
    <figure {...rest}>
      <figcaption>{caption}</figcaption>
      <div id={id} class="grid" ref={holder}>
        <div>
          <table style={{ "--rows": texts.length, "--cols": texts[0].length, "--digits": digitsFor(texts) }}>
            <tbody>
              {texts.map((values, row) => (
                <tr key={row}>
                  {values.map((text, col) => (
                    <td key={col} class={classes[row][col]} style={tint?.({ row, col })}>
                      {cell ? cell({ row, col }) : text}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </div>
    </figure>
  );
}
