// One browser for all tests. Each test's pages may log no error, and ask for nothing from the network.

import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import { launch, Tab } from "./browser.ts";

const browser = await launch();
const tabs: Tab[] = [];

export async function open(fragment?: string, size?: { width: number; height: number }, file?: string): Promise<Tab> {
  tabs.push(await Tab.open(browser, fragment, size, file));
  return tabs[tabs.length - 1];
}

afterEach(async () => {
  const closed = tabs.splice(0);
  await Promise.all(closed.map((tab) => tab.page.browserContext().close()));
  assert.deepEqual(
    closed.flatMap((tab) => tab.problems),
    [],
  );
});
after(() => browser.close());
