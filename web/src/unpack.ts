// The page's only plain script. It unpacks the rest of the script, and the library, and starts them.

import { XzReadableStream } from "xz-decompress";
import { decode } from "./base85.ts";

function packed(id: string): ReadableStream<Uint8Array<ArrayBuffer>> {
  return new Blob([decode(document.getElementById(id)?.textContent ?? "")]).stream();
}

async function compile(): Promise<typeof LIBRARY> {
  const bytes = await new Response(new XzReadableStream(packed("library"))).arrayBuffer();
  return { bytes, module: await WebAssembly.compile(bytes) };
}

const unzipped = packed("script").pipeThrough(new DecompressionStream("gzip"));
const [script, library] = await Promise.all([new Response(unzipped).text(), compile()]);
new Function("LIBRARY", script)(library);
