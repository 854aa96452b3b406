// The library's picture of the level, to pan, zoom, point at and paint on.

import { computed, signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../controls.tsx";
import type { Pair, Picture } from "../library.ts";
import { say } from "../words.ts";
import { brush, line, paint, roomsWith } from "./paint.ts";
import { found, sketch } from "./results.ts";
import { knight } from "./route.tsx";
import { work } from "./work.ts";

const MAX_MARKS = 2000;
const MAX_ROOM_PIXELS = 96;
const MAX_FITTED_ROOM_PIXELS = 64;
const ZOOM_STEP = 1.4;
const MOVES: Record<string, Pair> = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** The rooms that a line of advice or of the legend is about. */
export const marked = signal<Pair[]>([]);
const unknown = computed(() => found.value.refusal?.unknown.flatMap(({ symbol }) => roomsWith(symbol)) ?? []);
/** The room under the pointer, or the keyboard's. */
const cursor = signal<Pair | undefined>(undefined);

/** The library escapes all that comes from a level, and the page's policy runs no script from markup. */
export function Drawing({ svg, label, ...rest }: { svg: string; label: string; class: string }): JSX.Element {
  return <div role="img" aria-label={label} dangerouslySetInnerHTML={{ __html: svg }} {...rest} />;
}

function Marks({ size, corner, room: [width, height] }: Picture): JSX.Element {
  const lit = useRef<SVGSVGElement>(null);
  const frame = (name: string, [row, col]: Pair) => (
    <rect
      key={`${name} ${row} ${col}`}
      class={name}
      x={corner[0] + col * width}
      y={corner[1] + row * height}
      width={width}
      height={height}
      rx={Math.min(width, height) * (name === "knight" ? 0.5 : 0.15)}
    />
  );
  useLayoutEffect(() => follow(lit.current?.querySelector(".marked")), [marked.value]);
  useLayoutEffect(() => follow(lit.current?.querySelector(".knight")), [String(knight.value)]);
  return (
    <svg class="marks" ref={lit} viewBox={`0 0 ${size.join(" ")}`} aria-hidden="true">
      {unknown.value.slice(0, MAX_MARKS).map((room) => frame("unknown", room))}
      {marked.value.slice(0, MAX_MARKS).map((room) => frame("marked", room))}
      {knight.value && frame("knight", knight.value)}
      {cursor.value && frame("cursor", cursor.value)}
    </svg>
  );
}

/** Scrolls the map, but not the page, until a mark can be seen. */
function follow(mark: Element | null | undefined): void {
  const view = mark?.closest(".view");
  if (mark && view) {
    const [inner, outer] = [mark.getBoundingClientRect(), view.getBoundingClientRect()];
    const beyond = (low: "left" | "top", high: "right" | "bottom") =>
      Math.min(0, inner[low] - outer[low] - 24) || Math.max(0, inner[high] - outer[high] + 24);
    view.scrollBy(beyond("left", "right"), beyond("top", "bottom"));
  }
}

function Whereabouts(): JSX.Element {
  const [row, col] = cursor.value ?? [];
  const symbols = sketch.value?.symbols ?? [[]];
  const size = `${symbols.length} × ${symbols[0].length}`;
  return (
    <output id="whereabouts" class="hint">
      {row === undefined || col === undefined
        ? size
        : say("whereabouts", { row, col, symbol: symbols[row]?.[col] ?? "" })}
    </output>
  );
}

function clamped([row, col]: Pair): Pair {
  const symbols = sketch.value?.symbols ?? [[]];
  const within = (index: number, count: number) => Math.max(0, Math.min(index, count - 1));
  return [within(row, symbols.length), within(col, symbols[0].length)];
}

function steer(event: KeyboardEvent): void {
  const [row, col] = cursor.value ?? sketch.value?.start ?? [0, 0];
  if (Object.hasOwn(MOVES, event.key)) {
    cursor.value = clamped([row + MOVES[event.key][0], col + MOVES[event.key][1]]);
    requestAnimationFrame(() => follow(document.querySelector(".marks .cursor")));
  } else if ((event.key === " " || event.key === "Enter") && brush.value && cursor.value) {
    paint([cursor.value], brush.value);
  } else {
    return;
  }
  event.preventDefault();
}

export function MapView({ picture }: { picture: Picture }): JSX.Element {
  const view = useRef<HTMLDivElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  /** The room at which a stroke now is, or else null for a drag of the map. */
  const drag = useRef<{ room: Pair | null } | undefined>(undefined);
  /** Undefined while the map is fitted to its box. */
  const zoom = useSignal<number | undefined>(undefined);
  const { size, corner, room } = picture;

  useLayoutEffect(() => {
    zoom.value = cursor.value = undefined;
  }, [work.value.id, work.value.path, work.value.index]);

  function roomAt({ clientX, clientY }: MouseEvent): Pair | undefined {
    const { left = 0, top = 0, width = 1 } = sheet.current?.getBoundingClientRect() ?? {};
    const [x, y] = [clientX - left, clientY - top].map((offset) => (offset * size[0]) / width);
    const place: Pair = [Math.floor((y - corner[1]) / room[1]), Math.floor((x - corner[0]) / room[0])];
    return String(clamped(place)) === String(place) ? place : undefined;
  }

  /** Holds the point under the pointer still, or else the middle. */
  function zoomBy(factor: number, pointer?: MouseEvent): void {
    if (!view.current || !sheet.current) {
      return;
    }
    const [box, before] = [view.current.getBoundingClientRect(), sheet.current.getBoundingClientRect()];
    const [x, y] = pointer ? [pointer.clientX, pointer.clientY] : [box.x + box.width / 2, box.y + box.height / 2];
    const least = Math.min(box.width / size[0], box.height / size[1]) / 2;
    zoom.value = Math.max(least, Math.min((factor * before.width) / size[0], MAX_ROOM_PIXELS / room[0]));
    requestAnimationFrame(() => {
      const after = sheet.current?.getBoundingClientRect() ?? before;
      const grown = after.width / before.width;
      view.current?.scrollBy(after.x + (x - before.x) * grown - x, after.y + (y - before.y) * grown - y);
    });
  }

  function press(event: PointerEvent): void {
    const place = roomAt(event);
    cursor.value = place;
    if (brush.value && event.button === 0 && place && event.isPrimary) {
      drag.current = { room: place };
      paint([place], brush.value, drag.current);
    } else if (event.pointerType === "mouse" && event.button <= 1) {
      drag.current = { room: null };
    }
    sheet.current?.setPointerCapture(event.pointerId);
  }

  function move(event: PointerEvent): void {
    const [stroke, place] = [drag.current, roomAt(event)];
    if (String(place) !== String(cursor.value)) {
      cursor.value = place;
    }
    if (stroke?.room === null) {
      view.current?.scrollBy(-event.movementX, -event.movementY);
    } else if (stroke && place && brush.value && event.isPrimary && String(place) !== String(stroke.room)) {
      paint(line(stroke.room, place), brush.value, stroke);
      stroke.room = place;
    }
  }

  function turnWheel(event: WheelEvent): void {
    // A pinch on a touchpad comes as this too.
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      zoomBy(ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / 50)), event);
    }
  }

  const largest = (size[0] * MAX_FITTED_ROOM_PIXELS) / room[1];
  const width = zoom.value ? `${size[0] * zoom.value}px` : `min(100cqw, ${(100 * size[0]) / size[1]}cqh, ${largest}px)`;
  return (
    <div class="map" style={{ "--shape": size[1] / size[0] }}>
      <div
        id="map"
        class={brush.value ? "view painting" : "view"}
        ref={view}
        role="application"
        aria-label={say("mapKeys")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it is steered and painted by keys
        tabIndex={0}
        onKeyDown={steer}
        onWheel={turnWheel}
      >
        <div
          class="sheet"
          ref={sheet}
          style={{ width, aspectRatio: size.join(" / ") }}
          data-corner={corner.join(" ")}
          data-room={room.join(" ")}
          onPointerDown={press}
          onPointerMove={move}
          onLostPointerCapture={() => (drag.current = undefined)}
          onPointerLeave={(event) => (cursor.value = event.pointerType === "mouse" ? undefined : cursor.value)}
        >
          <Drawing class="drawing" svg={picture.map} label={found.value.answer?.verdict ?? ""} />
          <Marks {...picture} />
        </div>
      </div>
      <div class="controls zoom">
        <Whereabouts />
        <Button id="zoom-out" class="quiet" icon="minus" label={say("zoomOut")} action={() => zoomBy(1 / ZOOM_STEP)} />
        <Button id="zoom-in" class="quiet" icon="plus" label={say("zoomIn")} action={() => zoomBy(ZOOM_STEP)} />
        <Button id="zoom-fit" class="quiet" icon="fit" label={say("zoomFit")} action={() => (zoom.value = undefined)} />
      </div>
    </div>
  );
}
