// The legend as a form: a row for each entry, and for each symbol that has none yet.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Button } from "../controls.tsx";
import type { UnknownSymbol } from "../library.ts";
import { say } from "../words.ts";
import { pointing } from "./advice.tsx";
import { kindOf, roomsWith } from "./paint.ts";
import { sketch, unknownSymbols } from "./results.ts";
import { legend, setRule } from "./rules.ts";
import { work } from "./work.ts";

const SUGGESTIONS = [
  "floor",
  "wall",
  "start",
  "exit",
  "-10",
  "10",
  "-2:repeat",
  "+key",
  "-key",
  "needs key",
  "to T",
  "+5 attack",
  "fight 40/6/0",
  "-10, within 1",
];

export function Swatch({ symbol, meaning }: { symbol: string; meaning: string }): JSX.Element {
  return <span class={`swatch ${kindOf(meaning)}`}>{symbol === " " ? "␣" : symbol}</span>;
}

interface RowProps {
  symbol: string;
  count: number | undefined;
  unknown: UnknownSymbol | undefined;
  forget(): void;
}

function Row({ symbol, count, unknown, forget }: RowProps): JSX.Element {
  const meaning = legend.value.get(symbol);
  const isUnknown = unknown && meaning === undefined;
  const remove = (): void => {
    forget();
    setRule("legend", symbol, "");
  };
  return (
    <li class={isUnknown ? "unknown" : ""} data-symbol={symbol} {...pointing(() => roomsWith(symbol))}>
      <Swatch symbol={symbol} meaning={meaning ?? ""} />
      <input
        list="meanings"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        aria-label={say("meaningOf", { symbol })}
        aria-invalid={isUnknown}
        placeholder={say("meaning")}
        value={meaning ?? ""}
        onInput={(event) => setRule("legend", symbol, event.currentTarget.value)}
      />
      <span class="count hint">{count ? `× ${count}` : ""}</span>
      <Button class="quiet" icon="close" label={say("removeEntry", { symbol })} action={!isUnknown && remove} />
      {isUnknown && <span class="place hint">{say("firstAt", { place: unknown.place })}</span>}
    </li>
  );
}

export function Legend(): JSX.Element {
  const { id, path } = work.value;
  // A row keeps its place, and stays while its field is empty, so that nothing moves under the caret.
  const order = useMemo(() => new Set<string>(), [id, path]);
  const added = useSignal("");
  const rows = sketch.value?.symbols;
  const counts = useMemo(() => Map.groupBy(rows?.flat() ?? [], (symbol) => symbol), [rows]);
  const unknown = new Map(
    unknownSymbols.value.id === id ? unknownSymbols.value.symbols.map((it) => [it.symbol, it]) : [],
  );
  const focused = document.activeElement?.closest<HTMLElement>("[data-symbol]")?.dataset.symbol;
  const wanted = new Set([...unknown.keys(), ...legend.value.keys()]);
  for (const symbol of order.union(wanted)) {
    if (wanted.has(symbol) || symbol === focused) {
      order.add(symbol);
    } else {
      order.delete(symbol);
    }
  }

  const add = (event: Event): void => {
    event.preventDefault();
    const symbol = added.value.trim();
    if (symbol !== "") {
      setRule("legend", symbol, legend.value.get(symbol) ?? "floor");
      added.value = "";
      const field = () => document.querySelector<HTMLInputElement>(`[data-symbol="${CSS.escape(symbol)}"] input`);
      requestAnimationFrame(() => field()?.select());
    }
  };
  return (
    <>
      <ul id="legend">
        {Array.from(order, (symbol) => (
          <Row
            key={symbol}
            symbol={symbol}
            count={unknown.get(symbol)?.count ?? counts.get(symbol)?.length}
            unknown={unknown.get(symbol)}
            forget={() => (document.activeElement as HTMLElement | null)?.blur()}
          />
        ))}
      </ul>
      <form class="controls adding" onSubmit={add}>
        <input
          id="new-symbol"
          autocomplete="off"
          autocapitalize="off"
          aria-label={say("newSymbol")}
          placeholder={say("newSymbol")}
          value={added.value}
          onInput={(event) => (added.value = event.currentTarget.value)}
        />
        <button type="submit">{say("add")}</button>
      </form>
      <datalist id="meanings">
        {SUGGESTIONS.map((meaning) => (
          <option key={meaning} value={meaning} />
        ))}
      </datalist>
    </>
  );
}
