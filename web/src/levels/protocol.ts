// What the page and the workers for levels say to each other.

import type { AdviceLine, Answer, Job, Pair, Refusal, Sketch } from "../library.ts";

export type PictureFormat = "svg" | "png" | "txt";

export interface Request {
  task: "solve" | "advise" | PictureFormat;
  files: Map<string, Uint8Array>;
  job: Job;
}

export interface News {
  sketch?: Sketch;
  answer?: Answer;
  /** How many things the advice has weighed, and of how many. */
  progress?: Pair;
  advice?: AdviceLine[];
  picture?: Uint8Array<ArrayBuffer>;
  refusal?: Refusal;
  isLast?: true;
}
