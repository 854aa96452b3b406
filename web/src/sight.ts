// Keeps what matters on the screen. A change is drawn before the next frame, so these act in that frame.

function find(selector: string): HTMLElement | null {
  return document.querySelector(selector);
}

/** Scrolls the page as little as it takes to show each element in turn. */
export function reveal(...selectors: string[]): void {
  requestAnimationFrame(() => {
    for (const selector of selectors) {
      find(selector)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  });
}

/** Whether the middle of an element is on the screen. */
export function isInSight(selector: string): boolean {
  const element = find(selector);
  if (!element?.checkVisibility({ visibilityProperty: true })) {
    return false;
  }
  const { top, bottom } = element.getBoundingClientRect();
  return top + bottom > 0 && (top + bottom) / 2 < innerHeight;
}

/** Holds an element still on the screen, while a change makes what is above it grow or shrink. */
export function holdStill(element: Element | undefined, change: () => void): void {
  const before = element?.getBoundingClientRect().top ?? 0;
  change();
  requestAnimationFrame(() => scrollBy(0, (element?.getBoundingClientRect().top ?? 0) - before));
}

/** The first block that begins on the screen, unless the page is at its top. */
export function readersPlace(): Element | undefined {
  const blocks = Array.from(document.querySelectorAll("main :is(h2, h3, .stage, .step, .side, .card)"));
  const top = find("header")?.offsetHeight ?? 0;
  return scrollY > 0 ? blocks.find((block) => block.getBoundingClientRect().top >= top) : undefined;
}

/** Goes to a section, as a link would, but leaves the address alone. */
export function visit(section: string, focused = section): void {
  requestAnimationFrame(() => {
    find(section)?.scrollIntoView();
    find(`${section} .stage`)?.scrollIntoView({ block: "nearest" });
    find(focused)?.focus({ preventScroll: true });
  });
}
