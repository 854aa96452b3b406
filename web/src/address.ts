// The fields after the `#` of the address, such as `#grid=[[1,-2]]&lang=zh&step=2`. No server is sent them.

import { signal } from "@preact/signals";

export const PARTS = ["learn", "check", "levels"] as const;
export const part = signal<(typeof PARTS)[number]>("learn");

export type Fields = Record<string, string | number | undefined>;

export function linkWith(fields: Fields): string {
  const given = Object.entries(fields).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
  const address = new URL(location.href);
  address.hash = String(new URLSearchParams(given)).replaceAll("%2C", ",");
  return address.href;
}

let retry = 0;

/** `memo` outlasts a reload, but is no part of the address. */
export function keepInAddress(fields: Fields, memo: string): void {
  clearTimeout(retry);
  if (location.href !== linkWith(fields) || history.state !== memo) {
    // Browsers limit how often an address may change. Some drop the change, and some throw.
    retry = window.setTimeout(() => keepInAddress(fields, memo), 1000);
    try {
      history.replaceState(memo, "", linkWith(fields));
    } catch {}
  }
}

export function wholeNumber(text: string | null): number | undefined {
  return /^\d{1,15}$/.test(text ?? "") ? Number(text) : undefined;
}
