import assert from "node:assert/strict";
import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, IS_FIREFOX, jsonLines, levelLink, minhp, PHONE, ROOT, type Tab, words, write } from "./browser.ts";
import { open } from "./fixture.ts";

const DATA = join(ROOT, "crates/minhp/tests/data");
const LEVELS = join(ROOT, "examples/levels");
const MONSTER = "[legend]\nM = -10 # a monster\n";

const needs = (tab: Tab, least: number | string) => tab.shows("#least", String(least).trim());

async function paint(tab: Tab, brush: string, [row, col]: number[], to = [row, col]) {
  await tab.click(`[id="brush-${brush}"]`);
  const { mouse } = tab.page;
  await mouse.move(...(await tab.room(row, col)));
  await mouse.down();
  await mouse.move(...(await tab.room(to[0], to[1])));
  await mouse.up();
}

test("each example opens with one click, and is saved as the command reads it", async () => {
  const tab = await open("#part=levels");
  for (const [example, name] of [
    ["exampleCastle", "castle"],
    ["exampleTower", "spire"],
    ["exampleDungeon", "crypt"],
  ]) {
    await tab.click(`#${example}`);
    const files = [
      await tab.download("#save-txt", `${name}.txt`),
      "--rules",
      await tab.download("#save-rules", "rules.toml"),
    ];
    await needs(tab, minhp("solve", ...files));
  }
  for (const format of ["svg", "png"]) {
    const own = write(`own.${format}`, "");
    minhp("show", join(LEVELS, "crypt.txt"), "--rules", join(LEVELS, "../rules.toml"), "-o", own);
    assert.ok(readFileSync(await tab.download(`#save-${format}`, `crypt.${format}`)).equals(readFileSync(own)), format);
  }
});

test("unknown symbols become a form, which writes the rules file", async () => {
  const tab = await open("#part=levels");
  await tab.upload(write("my hall.txt", "S.MM<.E"), write("own.toml", "# Mine.\ncap = 50\n"));
  await eventually(
    () => tab.texts(".unknown :is(.swatch, .count, .place)"),
    ["M", "× 2", "first at line 1, column 3", "<", "× 1", "first at line 1, column 5"],
  );
  await tab.click('[data-symbol="M"] input');
  await tab.page.keyboard.type("-10");
  await tab.fill('[data-symbol="<"] input', "-2:repeat");
  await needs(tab, 23);
  await tab.shows("#ci-line", "minhp solve 'my hall.txt' --rules own.toml --health 23");
  const rules = readFileSync(await tab.download("#save-rules", "own.toml"), "utf8");
  assert.equal(rules, '# Mine.\ncap = 50\n\n[legend]\nM = -10\n"<" = "-2:repeat"\n');
  await tab.fill("#rule-cap", "many");
  await tab.shows("#refusal", /rules.toml: line 2/);
  await tab.shows("#least", undefined);
});

test("a missing file is asked for by name", async () => {
  const tab = await open("#part=levels");
  await tab.upload(join(DATA, "tiled/csv.tmx"));
  for (const name of ["dungeon.tsx", "potion.tx"]) {
    await tab.shows("#add-file", words("addFile", { name }));
    await tab.upload(join(DATA, "tiled", name));
  }
  await tab.shows("#add-file", undefined);
});

test("one loose file does not stand for two of the same name", async () => {
  const tiles = '<tileset><tile id="0" type="start"/><tile id="1" type="exit"/></tileset>';
  const map = `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="a/t.tsx"/><tileset firstgid="3" source="b/t.tsx"/>
    <layer><data encoding="csv">1,4</data></layer></map>`;
  const tab = await open("#part=levels");
  await tab.upload(write("two.tmx", map), write("t.tsx", tiles));
  await tab.shows("#refusal", words("missingFile", { path: "b/t.tsx" }));
  await tab.upload(write("t.tsx", tiles));
  await needs(tab, 1);
});

test("each map of a folder gets its own rules", { skip: IS_FIREFOX && "its driver cannot pick a folder" }, async () => {
  const tab = await open("#part=levels");
  await tab.upload(LEVELS);
  await tab.shows("#maps", "0");
  const choose = async (name: string) =>
    tab.page.select(
      "#maps",
      String((await tab.page.$$eval("#maps option", (all) => all.map((it) => it.text))).indexOf(`levels/${name}`)),
    );
  await choose("castle/castle.txt");
  await needs(tab, minhp("solve", join(LEVELS, "castle/castle.txt"), "--rules", join(LEVELS, "castle/rules.toml")));
  await choose("tower.ldtk");
  await tab.shows(".choices button", words("world"));
  await tab.click(".choices button");
  await needs(tab, minhp("solve", join(LEVELS, "tower.ldtk"), "--rules", join(LEVELS, "tower.toml"), "--world"));
});

test("a workbook's sheets are offered as buttons", async () => {
  const path = join(DATA, "workbooks/two-grids.xlsx");
  const tab = await open("#part=levels");
  await tab.upload(path);
  await tab.shows(".choices :last-child", /^(?!undefined)/);
  const sheet = (await tab.text(".choices :last-child")) ?? "";
  await tab.click(".choices :last-child");
  await needs(tab, minhp("solve", path, "--sheet", sheet));
});

test("the route is stepped with the health and the items in view", async () => {
  const tab = await open(levelLink("SkMDE", `${MONSTER}k = "+key"\nD = "-key"`));
  for (const inHand of ["Health 11key × 1", "Health 1key × 1", "Health 1"]) {
    await tab.click("#step-next");
    await tab.shows("#in-hand", inHand);
  }
  await tab.click("#story button");
  await tab.shows("#step", "1");
});

test("a line of advice marks its room, and a click tries it", async () => {
  const tab = await open(levelLink("S.M.E", MONSTER));
  await (await tab.page.waitForSelector("[data-kind=remove]"))?.hover();
  const mark = await (await tab.page.waitForSelector(".marked"))?.boundingBox();
  const [x] = await tab.room(0, 2);
  assert.ok(mark && mark.x < x && x < mark.x + mark.width);
  await tab.click("[data-kind=remove]");
  await needs(tab, 1);
  assert.equal(readFileSync(await tab.download("#save-txt", "level.txt"), "utf8"), "S...E\n");
  await tab.click("#undo");
  await needs(tab, 11);
});

test("advice on numbers, on hazards and on several things can be tried", async () => {
  const lava = '[legend]\n"~" = "-10:repeat" # lava';
  const tab = await open(levelLink("S~~E", lava, "15"));
  await tab.click("[data-kind=set]");
  await needs(tab, 15);
  assert.equal(await tab.page.$eval("#rules-text textarea", (it) => it.value.trim()), lava.replace("10", "7"));
  await tab.click("#undo");
  await tab.click("[data-kind=remove]");
  await needs(tab, 11);
  await tab.go(levelLink("0,-9,-8,-7,0", "", "8"));
  await tab.click("[data-kind=fewest]");
  await needs(tab, 8);
});

test("a reach is painted, and saved as what casts it", async () => {
  const tab = await open(levelLink("S..E\n....", '[legend]\nG = "-10, within 1"'));
  await needs(tab, 1);
  await paint(tab, "G", [1, 1]);
  await needs(tab, 11);
  assert.equal(readFileSync(await tab.download("#save-txt", "level.txt"), "utf8"), "S..E\n.G..\n");
});

test("the best finish is shown on request", async () => {
  const tab = await open(levelLink("PMSE", '[legend]\nS = "start, +10 attack"\nM = "fight 40/6/0"\nP = 25', "20"));
  await tab.click("#finish");
  await tab.shows(".verdict .hint", /27/);
});

test("a level is drawn, undone, kept through a reload and shared", async () => {
  const tab = await open("#part=levels");
  await tab.click("#new-level");
  await needs(tab, 1);
  await paint(tab, "wall", [1, 5], [9, 5]);
  await needs(tab, "✕");
  await paint(tab, "M", [4, 5]);
  await needs(tab, 11);
  await paint(tab, "start", [4, 8]);
  await needs(tab, 1);
  await tab.control("z");
  await needs(tab, 11);
  await tab.reload();
  await needs(tab, 11);
  await tab.click("#copy-level");
  await needs(await open(new URL(await tab.clipboard()).hash), 11);
});

test("the keyboard paints, on a phone's screen too", async () => {
  const tab = await open(levelLink("S..E", MONSTER), PHONE);
  await needs(tab, 1);
  await tab.click("#brush-M");
  await tab.page.focus("#map");
  await tab.page.keyboard.press("ArrowRight");
  await tab.page.keyboard.press("Space");
  await needs(tab, 11);
  assert.ok(await tab.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

test("a long search shows progress, and gives way to the next level", async () => {
  const tab = await open(levelLink("SME", MONSTER));
  await needs(tab, 11);
  let seed = 174;
  const room = () => {
    seed = (seed * 48271) % 2147483647;
    return (seed % 101) - 85;
  };
  await tab.fill("#budget", "1000000000000");
  await tab.fill("#rules-text textarea", "moves = 4\nstep-cost = 1");
  await tab.fill("#map-text textarea", Array.from({ length: 100 }, () => Array.from({ length: 100 }, room)).join("\n"));
  await tab.shows("#whereabouts", "100 × 100");
  await tab.shows("#solving", /Solving/);
  assert.deepEqual(await tab.texts("#least, #advice, #step"), []);

  const width = () => tab.page.$eval(".sheet", (sheet) => sheet.clientWidth);
  const fitted = await width();
  await tab.click("#zoom-in");
  await tab.click("#zoom-in");
  assert.ok((await width()) > 1.9 * fitted);
  await tab.click("#exampleDungeon");
  await needs(tab, 9);
});

test("what comes from a level stays text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const tab = await open(levelLink(`S,${markup},E`, `moves = 4\n[legend]\n"${markup}" = "-5, +key"`));
  await needs(tab, 6);
  await tab.shows("#story", /<img/);
  assert.equal(await tab.page.$("img, main script"), null);
});

test("what is too large is refused", async () => {
  const tab = await open("#part=levels");
  const path = write("large.txt", "");
  truncateSync(path, 33 << 20);
  await tab.upload(path);
  await tab.shows("#trouble", words("tooManyBytes", { megabytes: 32 }));
  await tab.upload(write("wide.csv", `${"-1,".repeat(1000)}-1\n`.repeat(1000)));
  await tab.shows("#refusal", words("tooManyRooms", { most: 1_000_000 }));
});

test("a dropped file is read again when it is saved", { skip: IS_FIREFOX && "Firefox cannot" }, async () => {
  const tab = await open("#part=levels");
  const data = { items: [], files: [write("live.txt", "SME"), write("live.toml", MONSTER)], dragOperationsMask: 1 };
  const session = await tab.page.createCDPSession();
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
  }
  await needs(tab, 11);
  await paint(tab, "floor", [0, 1]);
  await needs(tab, 1);
  assert.equal(readFileSync(data.files[0], "utf8"), "SME");
  write("live.txt", "SMME");
  await needs(tab, 21);
  write("live.toml", MONSTER.replace("10", "7"));
  await needs(tab, 15);
});

test("the links that were made by a release still open", async () => {
  const tab = await open();
  for (const { link, selector, text } of jsonLines(join(import.meta.dirname, "data/stored/links.jsonl"))) {
    await tab.go(link);
    await tab.shows(selector, text);
  }
});
