// Keeps what matters on the screen. The style sheet makes a stage no taller than the screen, so all of it can be.

import { find } from "./view.js";

/** Scrolls each grid within its own box, to bring its lit room to the middle. */
export function followLitRooms() {
  for (const cell of document.querySelectorAll("td.current, td.followed")) {
    const holder = cell.closest(".grid") ?? cell;
    const [room, box] = [cell.getBoundingClientRect(), holder.getBoundingClientRect()];
    holder.scrollBy(
      room.left - box.left - (holder.clientWidth - room.width) / 2,
      room.top - box.top - (holder.clientHeight - room.height) / 2,
    );
  }
}

/**
 * Scrolls the page as little as it takes to show each element in turn.
 * @param {string[]} selectors
 */
export function reveal(...selectors) {
  for (const selector of selectors) {
    find(selector).scrollIntoView({ block: "nearest" });
  }
}

/**
 * Whether the middle of an element is on the screen.
 * @param {string} selector
 */
export function isInSight(selector) {
  const { top, bottom } = find(selector).getBoundingClientRect();
  const middle = (top + bottom) / 2;
  return middle > 0 && middle < innerHeight && getComputedStyle(find(selector)).visibility === "visible";
}

/**
 * Holds an element still on the screen, while a change makes what is above it grow or shrink.
 * @param {Element} element
 * @param {() => void} change
 */
export function holdStill(element, change) {
  const before = element.getBoundingClientRect().top;
  change();
  scrollBy(0, element.getBoundingClientRect().top - before);
}

/**
 * Goes to a section, as a link would, but leaves the address to the state.
 * @param {string} section
 */
export function visit(section) {
  find(section).scrollIntoView();
  find(section).focus({ preventScroll: true });
  document.querySelector(`${section} .stage`)?.scrollIntoView({ block: "nearest" });
}
