// Check: paste a solution, and learn what is wrong with it.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import pythonExample from "../../../examples/solution.py";
import { Button, CopyLink } from "../controls.tsx";
import { pyodideAddress } from "../file.ts";
import { reveal } from "../sight.ts";
import { say } from "../words.ts";
import { Editor } from "./editor.tsx";
import javascriptExample from "./example.txt";
import { type CodeLanguage, knownEntry, LANGUAGES } from "./languages.ts";
import { Result } from "./result.tsx";
import { canRun, changeSolution, result, run, solution, solutionLink, stop } from "./state.ts";

function showExample(): void {
  const isPython = solution.value.language === "python";
  changeSolution(isPython ? { code: pythonExample } : { code: javascriptExample, language: "javascript" });
}

export function Check(): JSX.Element {
  const { code, language, entry } = solution.value;
  const isRunning = result.value?.cases !== undefined;
  const isDone = result.value !== null && !isRunning;
  useEffect(() => {
    if (isDone) {
      reveal("#report .headline");
    }
  }, [isDone]);
  return (
    <main class="check">
      <div class="opening">
        <h1>{say("checkTitle")}</h1>
        <p class="intro">{say("checkIntro")}</p>
      </div>
      <div class="columns">
        <section class="card">
          <div class="controls spread">
            <select
              id="code-language"
              aria-label={say("codeLanguage")}
              value={language}
              onChange={(event) => changeSolution({ language: event.currentTarget.value as CodeLanguage })}
            >
              {Object.entries(LANGUAGES).map(([value, { name }]) => (
                <option key={value} value={value}>
                  {name}
                </option>
              ))}
            </select>
            <Button id="code-example" class="chip" action={showExample}>
              {say("wrongExample")}
            </Button>
          </div>
          <Editor />
          {code.trim() !== "" && !knownEntry(code) && (
            <label class="field">
              {say("entry")}
              <input
                id="entry"
                value={entry}
                onInput={(event) => changeSolution({ entry: event.currentTarget.value })}
              />
            </label>
          )}
          {language === "python" && (
            <p id="fetches" class="hint">
              {say("fetchesPython", { host: new URL(pyodideAddress).host })}
            </p>
          )}
          <div class="controls">
            <Button id="run" class="primary" icon="play" action={canRun() && !isRunning && run}>
              {say("runCheck")}
            </Button>
            {isRunning && (
              <Button id="stop" action={stop}>
                {say("stop")}
              </Button>
            )}
            <CopyLink id="copy-solution" link={solutionLink()} />
          </div>
        </section>
        <section class="card result" aria-live="polite">
          <Result />
        </section>
      </div>
    </main>
  );
}
