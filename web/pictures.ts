// Usage: node web/pictures.ts
// Takes the manual's pictures of the page.

import { join } from "node:path";
import { launch, ROOT, Tab } from "./test/browser.ts";

const browser = await launch();
for (const [language, name] of Object.entries({ en: "page", zh: "page.zh" })) {
  const tab = await Tab.open(browser, `#part=levels&lang=${language}`, { width: 1500, height: 900 });
  await tab.click("#exampleTower");
  await tab.page.waitForSelector("#advice");
  await tab.fill("#step", "24");
  await tab.page.evaluate(() => Promise.all(document.getAnimations().map(({ finished }) => finished)));
  await tab.page.evaluate(() => (document.activeElement as HTMLElement).blur());
  await tab.page.screenshot({ path: `${join(ROOT, "docs", name)}.png` });
}
await browser.close();
