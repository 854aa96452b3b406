// CodeMirror, showing the solution. Tab leaves it, as it does any field.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Compartment, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder, type ViewUpdate } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { say } from "../words.ts";
import { guessLanguage, knownEntry } from "./languages.ts";
import { changeSolution, run, solution } from "./state.ts";

const changing = new Compartment();

/** The first line that is not JavaScript. Browsers do not say which it is. */
export function lineOfSyntaxError(code: string): number | undefined {
  const cursor = javascriptLanguage.parser.parse(code).cursor();
  while (cursor.next()) {
    if (cursor.type.isError) {
      return code.slice(0, cursor.from).split("\n").length;
    }
  }
}

function takeChange(update: ViewUpdate): void {
  const code = update.docChanged ? update.state.doc.toString() : solution.value.code;
  if (code !== solution.value.code) {
    const isPaste = update.transactions.some((transaction) => transaction.isUserEvent("input.paste"));
    changeSolution({ code, language: (isPaste && guessLanguage(code)) || solution.value.language });
  }
}

/** A whole solution takes the place of the one that is there, or the wrong one of the two might be checked. */
function replaceSolution(event: ClipboardEvent, view: EditorView): void {
  const isWhole = (code: string) => knownEntry(code) !== undefined && code.trim().split("\n").length > 3;
  if (isWhole(event.clipboardData?.getData("text") ?? "") && isWhole(solution.value.code)) {
    view.dispatch({ selection: { anchor: 0, head: view.state.doc.length } });
  }
}

function fixedExtensions(): Extension {
  const check = (): boolean => {
    run();
    return true;
  };
  return [
    lineNumbers(),
    history(),
    indentOnInput(),
    bracketMatching(),
    syntaxHighlighting(classHighlighter),
    keymap.of([{ key: "Mod-Enter", run: check }, ...defaultKeymap, ...historyKeymap]),
    EditorView.updateListener.of(takeChange),
    EditorView.domEventHandlers({ paste: replaceSolution }),
    changing.of([]),
  ];
}

export function Editor(): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | null>(null);
  const { code, language } = solution.value;
  const label = say("pasteSolution");

  useLayoutEffect(() => {
    view.current = new EditorView({ parent: holder.current ?? undefined, extensions: fixedExtensions() });
    return () => view.current?.destroy();
  }, []);
  useLayoutEffect(() => {
    const state = view.current?.state;
    if (state && state.doc.toString() !== code) {
      view.current?.dispatch({ changes: { from: 0, to: state.doc.length, insert: code } });
    }
  }, [code]);
  useLayoutEffect(() => {
    const syntax = language === "python" ? [pythonLanguage, indentUnit.of("    ")] : javascriptLanguage;
    const words = [placeholder(label), EditorView.contentAttributes.of({ "aria-label": label })];
    view.current?.dispatch({ effects: changing.reconfigure([syntax, words]) });
  }, [language, label]);

  return <div class="editor" ref={holder} />;
}
