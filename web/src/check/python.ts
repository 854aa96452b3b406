// Runs a solution in Python. Pyodide is the one thing that the page ever fetches.

import type { PyodideInterface } from "pyodide";
import driver from "../../../crates/minhp-cli/src/check/drivers/driver.py";
import host from "./host.py";
import type { Loader, Outcome, Request, Unfit } from "./protocol.ts";

const NAME = "solution.py";
const LACK = /No module named|name 'Sorted\w+' is not defined/;

async function fetchPython(address: string): Promise<PyodideInterface> {
  try {
    const { loadPyodide }: typeof import("pyodide") = await import(`${address}pyodide.mjs`);
    return await loadPyodide({ indexURL: address, stdin: () => null, stdout() {}, stderr() {} });
  } catch (error) {
    throw { cause: "noPython", detail: String(error) } satisfies Unfit;
  }
}

function ruleOutLacks(printed: string): void {
  if (LACK.test(printed)) {
    throw { cause: "lacks", detail: printed } satisfies Unfit;
  }
}

export async function python({ pyodide: address, code, entry }: Request): Promise<Loader> {
  const pyodide = await fetchPython(address);
  pyodide.FS.writeFile("driver.py", driver);
  pyodide.FS.writeFile("host.py", host);
  pyodide.runPython(`import sys; sys.argv = ${JSON.stringify(["driver.py", "driven", entry, NAME, NAME, ""])}`);
  const { load } = pyodide.pyimport("host");
  // The first load imports all that a judge supplies, which is not to count against the solution's time.
  load("");

  return () => {
    const solve = load(code);
    if (typeof solve === "string") {
      const { kind, printed } = JSON.parse(solve);
      ruleOutLacks(printed);
      throw { cause: kind, detail: printed } satisfies Unfit;
    }
    return (grid) => {
      let outcome: Outcome;
      try {
        outcome = JSON.parse(solve(grid));
      } catch (error) {
        // Python does not outlive an overflow of the browser's own stack.
        return { kind: "crash", printed: String(error), endsWorker: true };
      }
      ruleOutLacks(outcome.kind === "crash" ? outcome.printed : "");
      return outcome;
    };
  };
}
