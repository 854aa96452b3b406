// The library on the page's own thread, for work that takes no time.

import { initSync } from "../wasm/minhp_wasm.js";

export { lesson, readRules, withRule } from "../wasm/minhp_wasm.js";

initSync({ module: LIBRARY.module });
