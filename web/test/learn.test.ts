import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DESKTOP, eventually, minhp, PAGE, PHONE, ROOT, scratch, type Tab, words } from "./browser.ts";
import { open } from "./fixture.ts";

const LARGE = JSON.stringify(
  Array.from({ length: 12 }, (_, row) => Array.from({ length: 15 }, (_, col) => ((row * 7 + col * col) % 30) - 20)),
);

const answerIs = (tab: Tab, answer: number, language = "en") =>
  tab.shows("#answer", words("answer", { answer }, language));
const places = (tab: Tab, selector: string) =>
  tab.page.$$eval(selector, (cells) =>
    cells.map((cell) => [cell.closest("tr")?.rowIndex ?? 0, (cell as HTMLTableCellElement).cellIndex]),
  );

async function guess(tab: Tab, text: string) {
  await tab.fill("#guess", text);
  await tab.page.keyboard.press("Enter");
}

async function assertNoAnswer(tab: Tab) {
  await tab.assertInSight("#problem");
  assert.deepEqual(await tab.texts(":is(#fill, #walk, #forward, #edit-needs) td, #answer, #formula, #fate"), []);
}

test("the table is filled and the route traced, in both languages", async () => {
  const tab = await open("#step=4");
  await tab.click("#next");
  await tab.shows("#formula", "need[1][1] = max(1, min(1, 5) - (-10)) = 11");
  assert.deepEqual(await tab.texts("#fill-needs .read"), ["5", "1"]);
  await tab.click("#back");
  await tab.page.keyboard.press("ArrowLeft");
  await eventually(async () => (await tab.cells("#fill-needs")).join(), ",,,,,,1,1,6");
  await tab.click("#language");
  await tab.fill("#scrub", "13");
  await tab.click("#play");
  await tab.shows("#why", words("traced", { answer: 7 }, "zh"));
  assert.deepEqual(await tab.texts("#fill-rooms .walked"), ["-2", "-3", "3", "1", "-5"]);
});

test("a wrong guess is told what it forgot", async () => {
  const tab = await open("#predict=1");
  const atExit = ["5 forgotAlive", "x notANumber", "40 tryAgainAtExit", "1 forgotRoom", "-4 addedRoom", "6 ask"];
  const later = ["-24 forgotFloor", "40 tryAgainOnBorder", "1 ask", "1 ask", "7 addedRoom", "5 ask", "15 tookLarger"];
  for (const [typed, hint] of [...atExit, ...later].map((pair) => pair.split(" "))) {
    await guess(tab, typed);
    await tab.shows("#why", words(hint));
  }
});

test("a double click on Check keeps the praise", async () => {
  const tab = await open("#predict=1");
  await tab.fill("#guess", "6");
  await tab.click("#check-guess", 2);
  await tab.shows("#before", `${words("correct")} need[2][2] = max(1, 1 - (-5)) = 6`);
});

test("the knight walks, and his lowest health counts the start", async () => {
  const tab = await open();
  await tab.fill("#health", "6");
  await tab.shows("#fate", words("allDie", { start: 6, answer: 7 }));
  assert.equal((await tab.cells("#walk-healths")).join(), "4,1,4,✕,✕,5,,,✕");
  await tab.fill("#paste", "[[5,-2],[3,4]]");
  await tab.click("#go");
  await tab.shows("#fate", words("survives", { start: 1, lowest: 1 }));
  await tab.shows("#bar-text", "Health 13");
});

test("the story of the forward table is true of the routes drawn", async () => {
  const tab = await open();
  await tab.shows("#largest-sum .source", words("failsHere", { need: 8, answer: 7 }));
  await tab.shows("#forward-table .source", words("luckyHere", { need: 5, answer: 3 }));
  // On the second, the route that the table ends with does not pass the room where it lost the answer.
  for (const text of [
    "[[1,-3,3],[0,-2,0],[-3,-3,-3]]",
    "[[-7,2,-4,-4,-9],[-3,6,-7,-8,-4],[6,-10,3,-2,-7],[-2,5,1,-6,-2],[5,-4,3,-8,-6]]",
  ]) {
    const grid = JSON.parse(text);
    await tab.fill("#paste", text);
    await tab.shows("#forward-table .source", /^It fails/);
    const [[row, col]] = await places(tab, "#forward-table .current");
    const along = (route: number[][]) => {
      let sum = 0;
      return { need: 1 - Math.min(0, ...route.map(([row, col]) => (sum += grid[row][col]))), sum };
    };
    const routes = [
      await places(tab, "#forward-table .worse .walked"),
      await places(tab, "#forward-table .better .walked"),
    ];
    const [kept, dropped] = routes.map((route) => along(route.slice(0, row + col + 1)));
    const values = { row, col, keptNeed: kept.need, keptSum: kept.sum, ...dropped };
    await tab.shows("#forward-table .reason", words("forwardTableReason", values));
    assert.ok(kept.need <= dropped.need && along(routes[0]).need > along(routes[1]).need);
    await answerIs(tab, along(routes[1]).need);
  }
});

test("a real paste takes the place of the grid", async () => {
  const tab = await open();
  for (const [text, answer] of [
    ["[[-1,-2]]", 4],
    ["-4\t-5\n-6\t-7", 17],
    ["-9\t-1\n-1\t-1", 12],
  ] as const) {
    await tab.paste("#paste", text);
    await answerIs(tab, answer);
    await tab.shows("#paste", text);
  }
});

test("a paste is read by the command's reader", async () => {
  const tab = await open();
  for (const name of ["problem-page-zh.txt", "numpy-repr.txt", "markdown.md", "pandas.csv", "java.txt"]) {
    const path = join(ROOT, "crates/minhp/tests/data/read", name);
    const { table } = JSON.parse(minhp("solve", path, "--json", "--table").split("\n")[0]);
    await tab.fill("#paste", "");
    await tab.fill("#paste", readFileSync(path, "utf8"));
    assert.deepEqual(await tab.texts("#edit-needs td"), table.flat().map(String), name);
  }
});

test("a flag is offered as buttons", async () => {
  const tab = await open();
  await tab.fill("#paste", "0,1,2\n-4,-5,-6");
  await assertNoAnswer(tab);
  assert.deepEqual(await tab.texts(".choices button"), ["The first row is a header", "The first row is rooms"]);
  await tab.click(".choices button");
  await answerIs(tab, 16);
});

test("a refused grid shows why, as text, and no answer", async () => {
  const markup = "[[</textarea><img src=x>]]";
  const tab = await open(`#grid=${encodeURIComponent(markup)}`, PHONE);
  await assertNoAnswer(tab);
  await tab.shows("#paste", markup);
  assert.equal(await tab.page.$("img"), null);
  for (const text of ["[[1,2],[3]]", "[[2147483648]]", "S.M.E", `[[${Array(31).fill(0)}]]`, " ".repeat(100_001), ""]) {
    await tab.fill("#paste", text);
    await assertNoAnswer(tab);
  }
});

test("an empty room is refused until it is filled", async () => {
  const tab = await open();
  await tab.fill("#edit-rooms input", "");
  await tab.shows("#problem", words("emptyField", { row: 0, col: 0 }));
  await assertNoAnswer(tab);
  await tab.page.keyboard.type("-12");
  await answerIs(tab, 17);
});

test("a released address opens, and its grid stays the first", async () => {
  const tab = await open("#grid=[[1,-2]]&lang=zh&step=2", PHONE);
  await tab.shows("#formula", "need[0][0] = max(1, 3 - 1) = 2");
  await tab.assertInSight("#fill-needs .current", "#formula", "#next");
  await tab.fill("#paste", "[[-50]]");
  await tab.reload();
  await answerIs(tab, 51, "zh");
  await tab.click("#reset");
  await answerIs(tab, 2, "zh");
  for (const [fields, step] of [
    ["step=999", "4"],
    ["step=-1&lang=constructor&part=x", "0"],
    ["step=1.5&%", "0"],
  ]) {
    await tab.go(`#grid=[[-1,-2]]&${fields}`);
    await tab.shows("#scrub", step);
  }
});

test("a copied link holds the lesson, and is said to only while it does", async () => {
  const tab = await open("#grid=[[-1,-2]]&step=1&predict=1");
  await tab.click("#copy");
  await tab.shows("#copy-status", words("copiedFromDisk"));
  const other = await open(new URL(await tab.clipboard()).hash);
  assert.deepEqual(await other.cells("#fill-needs"), [["?", "3"]]);
  await tab.page.bringToFront();
  await tab.click("#next");
  await tab.shows("#copy-status", "");
});

test("a saved page holds its grid and its language", async () => {
  const tab = await open("#grid=[[-9]]&lang=zh");
  await tab.go("", await tab.download("#save", "minhp.html"));
  await answerIs(tab, 10, "zh");
});

test("the command writes the page, and a reload shows what it wrote last", async () => {
  const path = join(scratch, "lesson.html");
  minhp("explain", "[[-1,-2]]", "-o", path, "--lang", "zh");
  const tab = await open("", DESKTOP, path);
  await answerIs(tab, 4, "zh");
  await tab.click("#next");
  minhp("explain", `[${Array(30).fill(`[${Array(30).fill(-(2 ** 31))}]`)}]`, "-o", path);
  await tab.reload();
  await answerIs(tab, 59 * 2 ** 31 + 1);
  await tab.page.setViewport(PHONE);
  await eventually(() => tab.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), true);
  assert.ok([path, PAGE].every((file) => readFileSync(file).length <= 2_000_000));
});

for (const size of [PHONE, { width: 640, height: 360 }, DESKTOP]) {
  test(`the room, its formula and the controls are seen together at ${size.width} x ${size.height}`, async () => {
    const tab = await open(`#grid=${LARGE}&step=97`, size);
    const lit = ["#fill-rooms .current", "#fill-needs .current"];
    await tab.assertInSight(...lit, "#formula", "#why", "#next");
    await tab.page.mouse.click(
      ...(await tab.page.$eval("#language", (it) => [it.getBoundingClientRect().x + 9, 20] as [number, number])),
    );
    await tab.shows("#next", words("next", {}, "zh"));
    await tab.frame();
    await tab.assertInSight(...lit, "#formula", "#why", "#next");
    await tab.click("#to-predict");
    await tab.assertInSight(...lit, "#guess", "#why");
  });
}

test("the keyboard reaches every control", async () => {
  const tab = await open("#grid=[[-1]]");
  const wanted = new Set(
    "tab-levels language theme to-walk next scrub predicting health go paste copy save reset".split(" "),
  );
  for (let presses = 0; presses < 40 && wanted.size > 0; presses++) {
    await tab.page.keyboard.press("Tab");
    wanted.delete(await tab.page.evaluate(() => document.activeElement?.id ?? ""));
  }
  assert.deepEqual(wanted, new Set());
});
