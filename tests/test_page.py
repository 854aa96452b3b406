"""The page of `minhp explain`, in a real browser."""

import json
import random

import pytest
from playwright.sync_api import expect, sync_playwright

CLASSIC = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]"


@pytest.fixture(scope="module")
def browser(need):
    program = need("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def open_lesson(browser, command, tmp_path):
    page, path, problems, requests = browser.new_page(), tmp_path / "lesson.html", [], []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda request: requests.append(request.url))

    def go(grid=CLASSIC, language="en"):
        assert command("explain", grid, "-o", path, "--lang", language).returncode == 0
        page.goto(path.as_uri())
        return page

    yield go
    page.close()
    assert (problems, requests) == ([], [path.as_uri()])


@pytest.fixture(params=["en", "zh"])
def lesson(request, open_lesson, root):
    lines = (root / f"crates/minhp/src/words/{request.param}/page.txt").read_text("utf-8").splitlines()
    words = dict(line.split(" = ", 1) for line in lines if line and not line.startswith("#"))
    return open_lesson(language=request.param), words


def cells(page, grid):
    script = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    return page.eval_on_selector_all(f"{grid} tr", script)


def test_filling_the_table(lesson):
    page, words = lesson
    for _ in range(5):
        page.click("#next")
    expect(page.locator("#formula")).to_have_text("need[1][1] = max(1, min(1, 5) - (-10)) = 11")
    expect(page.locator("#fill-needs .current")).to_have_text("11")
    expect(page.locator("#fill-needs .read")).to_have_text(["5", "1"])
    expect(page.locator("#why")).to_contain_text(words["downIsBetter"].format(best=1))
    page.click("#back")
    page.keyboard.press("ArrowLeft")
    assert cells(page, "#fill-needs") == [["", "", ""], ["", "", ""], ["1", "1", "6"]]
    page.locator("#scrub").fill("13")
    page.click("#play")
    expect(page.locator("#why")).to_have_text(words["traced"].format(answer=7))
    expect(page.locator("#fill-rooms .walked")).to_have_text(["-2", "-3", "3", "1", "-5"])


def test_predicting(lesson):
    page, words = lesson
    page.check("#predicting")
    guesses = [("5", "forgotAlive"), ("x", "notANumber"), ("6", "correct"), ("-24", "forgotFloor"), ("1", "correct")]
    for guess, key in [*guesses, ("1", "correct"), ("7", "addedRoom"), ("5", "correct"), ("15", "tookLarger")]:
        page.fill("#guess", guess)
        page.keyboard.press("Enter")
        expect(page.locator("#feedback")).to_have_text(words[key].format(value=guess))


def test_walking(lesson):
    page, words = lesson
    page.locator("#health").fill("6")
    expect(page.locator("#fate")).to_have_text(words["allDie"].format(start=6, answer=7))
    assert cells(page, "#walk-healths") == [["4", "1", "4"], ["✕", "✕", "5"], ["", "", "✕"]]
    page.click("#exact")
    expect(page.locator("#fate")).to_have_text(words["survives"].format(start=7, lowest=1))
    expect(page.locator("#bar-text")).to_have_text(words["healthNow"].format(health=1))


def test_why_not_forward(lesson):
    page, words = lesson
    expect(page.locator("#largest-sum .source")).to_have_text(words["failsHere"])
    expect(page.locator("#forward-table .source")).to_have_text(words["luckyHere"])
    expect(page.locator("#forward-table figcaption.wrong")).to_have_text(words["wrongNeeds"].format(need=5))
    page.fill("#paste", "[[1,-3,3],[0,-2,0],[-3,-3,-3]]")
    expect(page.locator("#forward-table .source")).to_have_text(words["failsHere"])
    expect(page.locator("#largest-sum .source")).to_have_text(words["luckyHere"])
    expect(page.locator("#largest-sum figcaption.wrong")).to_have_text(words["wrongNeeds"].format(need=2))


def test_changing_the_grid(lesson):
    page, words = lesson
    page.locator("#edit-rooms input").first.fill("-12")
    expect(page.locator("#answer")).to_have_text(words["answer"].format(answer=17))
    expect(page.locator("#exact")).to_have_text(words["exact"].format(answer=17))
    for text in ["[[1,2],[3]]", "[[1.5]]", "[[2147483648]]", "[[1,2],[3,4]", "[[<img src=x>]]", str([[0] * 31])]:
        page.fill("#paste", text)
        expect(page.locator("#problem")).not_to_be_empty()
        expect(page.locator("#answer")).to_have_text(words["answer"].format(answer=17))
    assert page.locator("img").count() == 0
    page.click("#reset")
    expect(page.locator("#answer")).to_have_text(words["answer"].format(answer=7))


def test_the_language_changes_in_place(open_lesson):
    page = open_lesson()
    page.click("#next")
    page.click("#language")
    expect(page.locator("html")).to_have_attribute("lang", "zh-CN")
    expect(page.locator("#formula")).to_contain_text("need[2][2]")
    expect(page.locator("#why")).not_to_contain_text("exit")


def test_the_keyboard_reaches_every_control(open_lesson):
    page, reached = open_lesson(), set()
    for _ in range(40):
        page.keyboard.press("Tab")
        reached.add(page.evaluate("document.activeElement.id"))
    assert reached >= {"language", "theme", "back", "next", "play", "scrub", "predicting", "health", "go", "paste"}


@pytest.mark.parametrize("side", [3, 30])
def test_a_phone_never_scrolls_sideways(open_lesson, side):
    page = open_lesson(str([[-1000] * side] * side))
    page.set_viewport_size({"width": 360, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_its_arithmetic_is_the_solvers(open_lesson, command):
    page, rng = open_lesson(), random.Random(174)
    for low, high in [(-2, 1), (-9, 9), (-1000, 200), (-(2**31), 2**31 - 1)] * 15:
        cols = rng.randint(1, 7)
        grid = str([[rng.randint(low, high) for _ in range(cols)] for _ in range(rng.randint(1, 7))])
        solved = json.loads(command("solve", grid, "--json", "--route", "--table").stdout)
        page.fill("#paste", grid)
        assert cells(page, "#edit-needs") == [list(map(str, row)) for row in solved["table"]]
        places = "cells => cells.map(cell => [cell.parentElement.rowIndex, cell.cellIndex])"
        assert page.eval_on_selector_all("#edit-needs .walked", places) == solved["route"]
        assert page.inner_text("#bar-text") == f"Health {solved['health_after'][-1]}"
