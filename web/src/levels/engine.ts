// A worker that does one request at a time, and only ever the newest.

import type { News, Request } from "./protocol.ts";

/** Most requests end within this, which is sooner than another worker would be up to speed. */
const GRACE_MILLISECONDS = 80;
const WORKER = URL.createObjectURL(new Blob([LEVELS_WORKER], { type: "text/javascript" }));

interface Order {
  request: Request;
  hear(news: News): void;
}

export class Engine {
  #worker: Worker | undefined;
  #running: Order | undefined;
  #waiting: Order | undefined;
  #deadline: number | undefined;

  ask(request: Request, hear: Order["hear"]): void {
    this.stop();
    this.#waiting = { request, hear };
    this.#proceed();
  }

  stop(): void {
    this.#waiting = undefined;
    if (this.#running) {
      this.#deadline ??= window.setTimeout(() => this.#finish(true), GRACE_MILLISECONDS);
    }
  }

  #proceed(): void {
    if (this.#waiting && !this.#running) {
      [this.#running, this.#waiting] = [this.#waiting, undefined];
      this.#worker ??= this.#newWorker();
      this.#worker.postMessage(this.#running.request);
    }
  }

  #newWorker(): Worker {
    const worker = new Worker(WORKER);
    worker.postMessage(LIBRARY.module);
    worker.onmessage = ({ data }: MessageEvent<News>) => {
      const order = this.#running;
      if (data.isLast) {
        // After a fault, the library's memory may be in any state.
        this.#finish(data.refusal?.kind === "fault");
      }
      order?.hear(data);
    };
    return worker;
  }

  #finish(endsWorker: boolean): void {
    clearTimeout(this.#deadline);
    this.#deadline = this.#running = undefined;
    if (endsWorker && this.#worker) {
      this.#worker.onmessage = null;
      this.#worker.terminate();
      this.#worker = undefined;
    }
    this.#proceed();
  }
}
