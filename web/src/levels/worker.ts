// Reads, solves and draws a level. The first message brings the library, and each later one a request.

import { Folder, initSync, Workbench } from "../../wasm/minhp_wasm.js";
import { asRefusal, type Sketch } from "../library.ts";
import type { News, Request } from "./protocol.ts";

const PROGRESS_MILLISECONDS = 100;
const tell: (news: News) => void = postMessage.bind(globalThis);

function withWorkbench<T>({ files, job }: Request, isPreview: boolean, use: (workbench: Workbench) => T): T {
  const folder = new Folder();
  for (const [path, bytes] of files) {
    folder.add(path, bytes);
  }
  const workbench = new Workbench(folder, JSON.stringify(job), isPreview);
  try {
    return use(workbench);
  } finally {
    workbench.free();
  }
}

function progress(): { report(done: number, total: number): void } {
  let told = performance.now();
  return {
    report(done, total) {
      if (performance.now() > told + PROGRESS_MILLISECONDS) {
        told = performance.now();
        tell({ progress: [done, total] });
      }
    },
  };
}

function work(workbench: Workbench, task: Request["task"]): News {
  switch (task) {
    case "solve":
      tell({ sketch: JSON.parse(workbench.sketch()) });
      return { answer: JSON.parse(workbench.solve()) };
    case "advise":
      return { advice: JSON.parse(workbench.advise(progress())) };
    default:
      return { picture: workbench.picture(task) as Uint8Array<ArrayBuffer> };
  }
}

/** A level that is refused can often be drawn all the same, which helps to mend it. */
function preview(request: Request): Sketch | undefined {
  try {
    return JSON.parse(withWorkbench(request, true, (workbench) => workbench.sketch()));
  } catch {
    return undefined;
  }
}

function answer(request: Request): News {
  try {
    return withWorkbench(request, false, (workbench) => work(workbench, request.task));
  } catch (thrown) {
    return { refusal: asRefusal(thrown), sketch: request.task === "solve" ? preview(request) : undefined };
  }
}

self.onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  initSync({ module });
  self.onmessage = ({ data }: MessageEvent<Request>) => tell({ ...answer(data), isLast: true });
};
