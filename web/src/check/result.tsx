// What a check has found.

import type { JSX } from "preact";
import { Button, CommandLine } from "../controls.tsx";
import { GridFigure, type Mark, places, routeMarks } from "../grid.tsx";
import { solve, teach } from "../learn/state.ts";
import type { Grid, Report } from "../library.ts";
import { language, say } from "../words.ts";
import { lineOfSyntaxError } from "./editor.tsx";
import { isRunnable, LANGUAGES } from "./languages.ts";
import type { Unfit } from "./protocol.ts";
import { entryOf, MAX_CODE, result, solution } from "./state.ts";

const MAX_TAUGHT_SIDE = 30;

function Command(): JSX.Element {
  const { extension } = LANGUAGES[solution.value.language];
  return (
    <>
      <p>{say("useCommand")}</p>
      <CommandLine id="check-line" line={`minhp check solution.${extension}`} />
    </>
  );
}

function FailingGrid({ grid }: { grid: Grid }): JSX.Element {
  if (Math.max(grid.length, grid[0].length) > MAX_TAUGHT_SIDE) {
    return <textarea readOnly rows={3} aria-label={say("failingGrid")} value={JSON.stringify(grid)} />;
  }
  const { needs, route } = solve(JSON.stringify(grid));
  return (
    <>
      <h3>{say("failingGrid")}</h3>
      <div class="pair">
        <GridFigure id="failing-rooms" caption={say("rooms")} texts={grid} tints={grid} marks={routeMarks(route)} />
        <GridFigure caption={say("needs")} texts={needs} />
      </div>
      <Button id="teach" class="primary" action={() => teach(grid)}>
        {say("teach")}
      </Button>
    </>
  );
}

function Tables({ rooms, yours, right }: NonNullable<Report["tables"]>): JSX.Element {
  const wrong = places(rooms).filter(({ row, col }) => yours[row][col] !== String(right[row][col]));
  const marks = wrong.map((place): Mark => [place, "dead wrong"]);
  return (
    <>
      <h3>{say("tablesTitle")}</h3>
      <p class="hint">{say("tablesIntro")}</p>
      <div class="pair trio">
        <GridFigure caption={say("rooms")} texts={rooms} tints={rooms} />
        <GridFigure id="yours" caption={say("yours")} texts={yours} marks={marks} />
        <GridFigure id="right" caption={say("right")} texts={right} />
      </div>
    </>
  );
}

function Findings({ report }: { report: Report }): JSX.Element {
  const [headline, ...lines] = report.lines[language.value];
  return (
    <div id="report" data-verdict={report.verdict} data-mistakes={report.mistakes.join(" ")}>
      <p class={report.verdict === "accepted" ? "headline good" : "headline bad"}>{headline}</p>
      {lines.map((line) => (line.startsWith("  ") ? <pre key={line}>{line.slice(4)}</pre> : <p key={line}>{line}</p>))}
      {report.grid && <FailingGrid grid={report.grid} />}
      {report.tables && <Tables {...report.tables} />}
    </div>
  );
}

function NotRun({ cause, detail }: Unfit): JSX.Element {
  const { code, language } = solution.value;
  const line = cause === "compileError" && language === "javascript" ? lineOfSyntaxError(code) : undefined;
  return (
    <div id="report" data-verdict={cause}>
      <p class="headline bad">{say(cause, { entry: entryOf(solution.value) })}</p>
      {detail && <pre>{line ? `solution.js:${line}: ${detail}` : detail}</pre>}
      {cause !== "compileError" && <Command />}
    </div>
  );
}

export function Result(): JSX.Element {
  const { code, language } = solution.value;
  const { cases, report, unfit } = result.value ?? {};
  if (!isRunnable(language) || code.length > MAX_CODE) {
    const { name } = LANGUAGES[language];
    return (
      <>
        <p class="headline">
          {isRunnable(language) ? say("codeTooLong", { most: MAX_CODE }) : say("notRunnable", { name })}
        </p>
        <Command />
      </>
    );
  }
  if (report) {
    return <Findings report={report} />;
  }
  if (unfit) {
    return <NotRun {...unfit} />;
  }
  if (cases !== undefined) {
    return (
      <label class="field" aria-live="off">
        {cases === 0 && language === "python" ? say("fetchingPython") : say("checking", { cases })}
        <progress />
      </label>
    );
  }
  return (
    <ol class="steps">
      <li>{say("checkRuns")}</li>
      <li>{say("checkShrinks")}</li>
      <li>{say("checkNames")}</li>
    </ol>
  );
}
