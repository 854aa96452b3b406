// The page's side of a check: it starts workers, and ends those whose solution takes too long.

import { pyodideAddress } from "../file.ts";
import type { Call, News, Request, Runnable } from "./protocol.ts";

/** For each grid. Python is slower in a browser than outside one. */
const SECONDS = { javascript: 2, python: 5 };
/** A worker from such an address has an origin of its own, so a solution cannot read the work that the page keeps. */
const WORKER = `data:text/javascript;charset=utf-8,${encodeURIComponent(CHECK_WORKER)}`;

/** Gives a way to stop the check. */
export function startCheck(language: Runnable, code: string, entry: string, hear: (news: News) => void): () => void {
  const seconds = SECONDS[language];
  const calls: Call[] = [];
  let worker: Worker;
  let watchdog = 0;

  function stop(): void {
    clearTimeout(watchdog);
    worker.onmessage = null;
    worker.terminate();
  }

  function restartAfter(call: Call): void {
    stop();
    calls.push(call);
    start();
  }

  function take(news: News): void {
    if ("calling" in news) {
      const milliseconds = 1000 * seconds;
      watchdog = window.setTimeout(() => restartAfter({ outcome: { kind: "slow" }, milliseconds }), milliseconds);
    } else if ("call" in news) {
      clearTimeout(watchdog);
      if ("endsWorker" in news.call.outcome) {
        restartAfter(news.call);
      } else {
        calls.push(news.call);
      }
    } else {
      if (!("cases" in news)) {
        stop();
      }
      hear(news);
    }
  }

  function start(): void {
    worker = new Worker(WORKER, { type: "module" });
    worker.onmessage = ({ data }) => take(data);
    const request: Request = { library: LIBRARY.bytes, pyodide: pyodideAddress, language, code, entry, seconds, calls };
    worker.postMessage(request);
  }

  start();
  return stop;
}
