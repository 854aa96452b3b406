// The part of the state that lives in the address, such as `#grid=[[1,-2]]&lang=zh&step=2&predict=1`.

/** @import { Grid } from "./dungeon.js" */
/** @import { State } from "./state.js" */
import { lesson } from "./lesson.js";
import { firstState } from "./state.js";

/**
 * The grid stays text here, to be read as a paste is.
 * @returns {State}
 */
export function stateInAddress() {
  const [first, given] = [firstState(), new URLSearchParams(location.hash.slice(1))];
  const [language, step] = [given.get("lang"), given.get("step") ?? ""];
  return {
    ...first,
    source: given.get("grid") ?? first.source,
    language: language === "en" || language === "zh" ? language : first.language,
    step: /^\d{1,9}$/.test(step) ? Number(step) : first.step,
    predicting: given.get("predict") === "1",
  };
}

/**
 * @param {State} state
 * @param {Grid} rooms
 */
function addressFields({ language, step, predicting }, rooms) {
  const fields = new URLSearchParams({ grid: JSON.stringify(rooms), lang: language, step: String(step) });
  if (predicting) {
    fields.set("predict", "1");
  }
  return fields;
}

/** @param {URLSearchParams} fields */
function addressWith(fields) {
  const address = new URL(location.href);
  address.hash = String(fields).replaceAll("%2C", ",");
  return address.href;
}

/**
 * A link that says everything, whatever the file holds and whoever opens it.
 * @param {State} state
 * @param {Grid} rooms
 */
export function linkTo(state, rooms) {
  return addressWith(addressFields(state, rooms));
}

let addressRetry = 0;

/**
 * Keeps only what the reader has changed, so that a reload shows the new grid of a file that was written again.
 * @param {State} state
 * @param {Grid | undefined} rooms without them, the address stays as it is
 */
export function keepInAddress(state, rooms) {
  clearTimeout(addressRetry);
  if (!rooms) {
    return;
  }
  const fields = addressFields(state, rooms);
  for (const [name, first] of addressFields(firstState(), lesson.rooms)) {
    if (fields.get(name) === first) {
      fields.delete(name);
    }
  }
  if (location.href !== addressWith(fields)) {
    // Browsers limit how often an address may change. Some drop the change, and some throw.
    addressRetry = setTimeout(() => keepInAddress(state, rooms), 1000);
    try {
      history.replaceState(null, "", addressWith(fields));
    } catch {}
  }
}
