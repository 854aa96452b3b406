// Opens the page from disk in a real browser.
//   BROWSER     the program, which is Chromium or Firefox
//   MINHP       the command
//   MINHP_PAGE  the page, if not the committed one

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";
import puppeteer, { type Browser, type ElementHandle, type KeyInput, type Page } from "puppeteer-core";

export const ROOT = resolve(import.meta.dirname, "../..");
export const PAGE = resolve(process.env.MINHP_PAGE ?? join(ROOT, "docs/explain.html"));
const PROGRAM = process.env.BROWSER ?? "/usr/bin/chromium";
export const IS_FIREFOX = PROGRAM.includes("firefox");
export const PHONE = { width: 360, height: 640 };
export const DESKTOP = { width: 1280, height: 720 };
const PATIENCE = 90_000;

export const scratch = mkdtempSync(join(tmpdir(), "minhp-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function launch(): Promise<Browser> {
  const asRoot = process.getuid?.() === 0 && !IS_FIREFOX ? ["--no-sandbox"] : [];
  const extraPrefsFirefox = { "browser.download.folderList": 2, "browser.download.dir": scratch };
  const browser = IS_FIREFOX ? "firefox" : "chrome";
  return puppeteer.launch({ browser, executablePath: PROGRAM, args: asRoot, extraPrefsFirefox, timeout: PATIENCE });
}

export function minhp(...words: string[]): string {
  const program = process.env.MINHP ?? join(ROOT, "target/debug/minhp");
  const { stdout, error } = spawnSync(program, words, { encoding: "utf8", env: { ...process.env, LC_ALL: "C.UTF-8" } });
  assert.ifError(error);
  return stdout;
}

export function write(name: string, text: string): string {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

/** A line of the catalogue. */
export function words(name: string, values: Record<string, unknown> = {}, language = "en"): string {
  const file = readFileSync(join(ROOT, `crates/minhp/src/words/${language}/page.txt`), "utf8");
  const [, line] = file.match(new RegExp(`^${name} = (.*)`, "m")) ?? assert.fail(name);
  return line.replace(/\{(\w+)\}/g, (_, gap) => String(values[gap]));
}

/** Asks until the answer is the one expected. */
export async function eventually<T>(ask: () => T | Promise<T>, expected: T | RegExp): Promise<void> {
  const deadline = Date.now() + Number(process.env.PATIENCE ?? PATIENCE);
  for (;;) {
    const actual = await ask();
    if (expected instanceof RegExp ? expected.test(String(actual)) : isDeepStrictEqual(actual, expected)) {
      return;
    }
    assert.ok(
      Date.now() < deadline,
      `${JSON.stringify(actual)}, and not ${expected instanceof RegExp ? expected : JSON.stringify(expected)}`,
    );
    await sleep(20);
  }
}

/** The page, with all that it has logged or asked for. */
export class Tab {
  page: Page;
  problems: string[] = [];

  constructor(page: Page) {
    this.page = page;
    page.on("pageerror", (error) => this.problems.push(String(error)));
    page.on("console", (message) => message.type() === "error" && this.problems.push(message.text()));
    page.on(
      "request",
      (request) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url()) && this.problems.push(request.url()),
    );
  }

  static async open(browser: Browser, fragment = "", size = DESKTOP, file = PAGE): Promise<Tab> {
    const downloads = IS_FIREFOX ? {} : { downloadBehavior: { policy: "allow", downloadPath: scratch } as const };
    const tab = new Tab(await (await browser.createBrowserContext(downloads)).newPage());
    tab.page.setDefaultTimeout(PATIENCE);
    await tab.page.setViewport(size);
    await tab.go(fragment, file);
    return tab;
  }

  async go(fragment: string, file = PAGE): Promise<void> {
    await this.page.goto(pathToFileURL(file).href + fragment);
    await this.ready();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.ready();
  }

  async ready(): Promise<void> {
    await this.page.waitForSelector("main:not(.veiled)");
    await this.frame();
  }

  /** Lets the page draw, and scroll to what it has changed. */
  frame(): Promise<unknown> {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /** The text, or the value, of each element that can be seen. */
  texts(selector: string): Promise<string[]> {
    return this.page.$$eval(selector, (elements) =>
      elements
        .filter((element) => element.checkVisibility({ visibilityProperty: true }))
        .map((element) =>
          element.matches("input, textarea, select") ? (element as HTMLInputElement).value : element.textContent,
        ),
    );
  }

  async text(selector: string): Promise<string | undefined> {
    return (await this.texts(selector))[0];
  }

  shows(selector: string, expected: string | RegExp | undefined): Promise<void> {
    return eventually(() => this.text(selector), expected);
  }

  cells(grid: string): Promise<string[][]> {
    return this.page.$$eval(`${grid} tr`, (rows) =>
      rows.map((row) => Array.from(row.cells, (cell) => cell.textContent)),
    );
  }

  async click(selector: string, count = 1): Promise<void> {
    const element = await this.page.waitForSelector(selector, { visible: true });
    await element?.evaluate((it) => it.scrollIntoView({ block: "nearest", inline: "nearest" }));
    await element?.click({ count });
    await this.frame();
  }

  /** Sets a field at once, as typing would bit by bit. */
  async fill(selector: string, text: string): Promise<void> {
    const set = (element: Element, value: string) => {
      Object.assign(element, { value });
      (element as HTMLElement).focus({ preventScroll: true });
      element.dispatchEvent(new Event("input", { bubbles: true }));
    };
    await (await this.page.waitForSelector(selector))?.evaluate(set, text);
    await this.frame();
  }

  async control(key: KeyInput): Promise<void> {
    const { keyboard } = this.page;
    await keyboard.down("Control");
    await keyboard.press(key);
    await keyboard.up("Control");
    await this.frame();
  }

  /** Uses the real clipboard, by way of a field that is there for the moment. */
  private async atClipboard(text: string, key: KeyInput): Promise<string> {
    const field = await this.page.evaluateHandle((value) => {
      const field = document.body.appendChild(Object.assign(document.createElement("textarea"), { value }));
      field.style.cssText = "position: fixed; top: 0";
      field.focus();
      field.select();
      return field;
    }, text);
    await this.control(key);
    await field.evaluate((field) => field.remove());
    return field.evaluate((field) => field.value);
  }

  clipboard(): Promise<string> {
    return this.atClipboard("", "v");
  }

  async paste(selector: string, text: string): Promise<void> {
    await this.atClipboard(text, "c");
    await this.click(selector);
    await this.control("v");
  }

  async upload(...paths: string[]): Promise<void> {
    const input = await this.page.$(statSync(paths[0]).isDirectory() ? "#pick-folder" : "#pick-files");
    await (input as ElementHandle<HTMLInputElement>).uploadFile(...paths);
  }

  /** Clicks a button, and gives the path of the file that it saves. */
  async download(selector: string, name: string): Promise<string> {
    const path = join(scratch, name);
    rmSync(path, { force: true });
    await eventually(() => this.page.$eval(selector, (button) => button.ariaDisabled), "false");
    await this.click(selector);
    await eventually(() => existsSync(path) && statSync(path).size > 0, true);
    return path;
  }

  /** Each is whole on the screen: neither the window, the header nor a box that scrolls cuts it off. */
  async assertInSight(...selectors: string[]): Promise<void> {
    const isInSight = (element: Element) =>
      new Promise((resolve) => {
        const top = document.querySelector("header")?.offsetHeight ?? 0;
        const isShown =
          element.checkVisibility({ visibilityProperty: true }) && element.getBoundingClientRect().top >= top - 1;
        new IntersectionObserver(([seen]) => resolve(isShown && seen.intersectionRatio > 0.95)).observe(element);
      });
    for (const selector of selectors) {
      assert.ok(await this.page.$eval(selector, isInSight), `${selector} is out of sight`);
    }
  }

  /** The middle of a room of the map, on the screen. */
  room(row: number, col: number): Promise<[number, number]> {
    const locate = (sheet: Element, row: number, col: number): [number, number] => {
      sheet.scrollIntoView({ block: "nearest" });
      const [corner, room] = ["corner", "room"].map((name) =>
        (sheet.getAttribute(`data-${name}`) ?? "").split(" ").map(Number),
      );
      const { x, y, width } = sheet.getBoundingClientRect();
      const scale = width / (sheet.querySelector("svg")?.viewBox.baseVal.width ?? 1);
      return [x + scale * (corner[0] + (col + 0.5) * room[0]), y + scale * (corner[1] + (row + 0.5) * room[1])];
    };
    return this.page.$eval(".sheet", locate, row, col);
  }
}

export function levelLink(map: string, rules: string, health = ""): string {
  return `#${new URLSearchParams({ part: "levels", map, rules, health })}`;
}

export function jsonLines(path: string) {
  return readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
