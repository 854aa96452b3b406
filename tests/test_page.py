"""The page of `minhp explain`, in a real browser."""

import itertools
import json
import random
import re
import shutil
from urllib.parse import quote

import pytest
from playwright.sync_api import expect, sync_playwright

CLASSIC = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]"
PHONE, PHONE_ON_ITS_SIDE, DESKTOP = (360, 640), (640, 360), (1280, 720)


def random_grid(rng, rows, cols, low, high):
    return [[rng.randint(low, high) for _ in range(cols)] for _ in range(rows)]


LARGE = str(random_grid(random.Random(174), 12, 15, -20, 9))


@pytest.fixture(scope="module")
def browser(need):
    program = need("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def open_lesson(browser, command, tmp_path):
    """Opens a lesson from disk. It may log nothing, and ask for nothing but files of the test."""
    contexts, path, problems, requests = [], tmp_path / "lesson.html", [], []

    def go(grid=CLASSIC, language="en", fragment="", size=DESKTOP, **options):
        assert command("explain", grid, "-o", path, *(["--lang", language] if language else [])).returncode == 0
        contexts.append(browser.new_context(viewport={"width": size[0], "height": size[1]}, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri() + fragment)
        return page

    yield go
    for context in contexts:
        context.close()
    assert (problems, [url for url in requests if not url.startswith(tmp_path.as_uri())]) == ([], [])


def read_words(root, language):
    lines = (root / f"crates/minhp/src/words/{language}/page.txt").read_text("utf-8").splitlines()
    return dict(line.split(" = ", 1) for line in lines if line and not line.startswith("#"))


@pytest.fixture(scope="module")
def english(root):
    return read_words(root, "en")


@pytest.fixture(params=["en", "zh"])
def lesson(request, open_lesson, root):
    return open_lesson(language=request.param), read_words(root, request.param)


def cells(page, grid):
    script = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    return page.eval_on_selector_all(f"{grid} tr", script)


def places(page, selector):
    script = "cells => cells.map(cell => [cell.parentElement.rowIndex, cell.cellIndex])"
    return page.eval_on_selector_all(selector, script)


def room(page, index):
    return page.locator("#edit-rooms input").nth(index)


def assert_in_sight(page, *selectors):
    """Each is whole on the screen: neither the window nor a box that scrolls cuts it off."""
    script = """selectors => Promise.all(selectors.map(selector => new Promise(resolve => {
        const element = document.querySelector(selector);
        const isShown = element.checkVisibility({ visibilityProperty: true });
        new IntersectionObserver(([seen]) => resolve(isShown && seen.intersectionRatio > 0.95)).observe(element);
    })))"""
    assert [name for name, seen in zip(selectors, page.evaluate(script, selectors), strict=True) if not seen] == []


def assert_no_answer(page):
    assert_in_sight(page, "#problem")
    assert page.locator(":is(#fill, #walk, #forward, #edit-needs) td:visible").count() == 0
    assert page.locator(":is(#answer, #formula, #exact, #fate, .reason, .source):visible").count() == 0
    expect(page.locator("#save")).to_be_disabled()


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
    exit_room = [("5", "forgotAlive"), ("x", "notANumber"), ("40", "tryAgainAtExit"), ("6", None)]
    border = [("-24", "forgotFloor"), ("40", "tryAgainOnBorder"), ("1", None), ("1", None), ("7", "addedRoom")]
    for guess, hint in [*exit_room, *border, ("5", None), ("15", "tookLarger"), ("40", "tryAgain")]:
        page.fill("#guess", guess)
        page.keyboard.press("Enter")
        # After a right guess, the only sentence is the next question: "this room" never means the last one.
        expect(page.locator("#why")).to_have_text(words[hint or "ask"])
        expect(page.locator("#before")).to_have_text("" if hint else re.compile(f"{words['correct']} need.* = {guess}"))
        expect(page.locator("#guess")).to_be_focused()


def test_no_hint_at_the_exit_speaks_of_another_room(open_lesson, english):
    page, hints = open_lesson("[[0,3]]", fragment="#predict=1"), set()
    for guess in [-3, -2, 0, 2, 3, 4]:
        page.fill("#guess", str(guess))
        page.keyboard.press("Enter")
        hints.add(page.inner_text("#why"))
    assert hints == {english[key] for key in ["forgotFloor", "forgotAlive", "addedRoom", "tryAgainAtExit"]}


def test_play_leaves_predicting_on(open_lesson):
    page = open_lesson("[[-1]]", fragment="#predict=1")
    page.click("#play", force=True)
    expect(page.locator("#play")).to_be_disabled()
    assert cells(page, "#fill-needs") == [["?"]]
    page.fill("#guess", "2")
    page.keyboard.press("Enter")
    expect(page.locator("#next")).to_be_focused()
    page.click("#play")
    expect(page.locator("#formula")).to_have_text("2 - 1 = 1")
    page.click("#play")
    assert cells(page, "#fill-needs") == [["?"]]
    expect(page.locator("#predicting")).to_be_checked()


def test_arrow_keys_step_only_a_table_in_sight(open_lesson):
    page = open_lesson()
    page.click("#next")
    page.keyboard.press("ArrowRight")
    page.locator("footer").scroll_into_view_if_needed()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#scrub")).to_have_value("2")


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
    expect(page.locator("#largest-sum .source")).to_have_text(words["failsHere"].format(need=8, answer=7))
    expect(page.locator("#forward-table .source")).to_have_text(words["luckyHere"].format(need=5, answer=3))
    page.fill("#paste", "[[1,-3,3],[0,-2,0],[-3,-3,-3]]")
    expect(page.locator("#forward-table .source")).to_have_text(words["failsHere"].format(need=5, answer=3))
    expect(page.locator("#largest-sum .source")).to_have_text(words["luckyHere"].format(need=2, answer=1))


def need_and_sum(grid, route):
    sums = list(itertools.accumulate(grid[row][col] for row, col in route))
    return 1 - min(0, *sums), sums[-1]


def fools_the_forward_table(grid):
    kept, needs = {}, {}
    rooms = [(row, col) for row in range(len(grid)) for col in range(len(grid[0]))]
    for row, col in rooms:
        ways = [kept[place] for place in [(row - 1, col), (row, col - 1)] if place in kept] or [(1, 0)]
        kept[row, col] = min((max(need, 1 + loss - grid[row][col]), loss - grid[row][col]) for need, loss in ways)
    for row, col in reversed(rooms):
        after = [needs[place] for place in [(row + 1, col), (row, col + 1)] if place in needs] or [1]
        needs[row, col] = max(1, min(after) - grid[row][col])
    return kept[rooms[-1]][0] != needs[0, 0]


def test_the_forward_story_is_true_of_the_routes_drawn(open_lesson, english):
    page, rng = open_lesson(), random.Random(174)
    off_its_route = [
        [-7, 2, -4, -4, -9],
        [-3, 6, -7, -8, -4],
        [6, -10, 3, -2, -7],
        [-2, 5, 1, -6, -2],
        [5, -4, 3, -8, -6],
    ]
    grids = filter(fools_the_forward_table, (random_grid(rng, 5, 5, -10, 6) for _ in itertools.count()))
    for grid in [off_its_route, *itertools.islice(grids, 12)]:
        page.fill("#paste", str(grid))
        lit, also_lit = places(page, "#forward-table .current")
        kept, dropped = (places(page, f"#forward-table {figure} .walked") for figure in [".worse", ".better"])
        assert lit == also_lit and lit in kept and lit in dropped
        (kept_need, kept_sum), (need, total) = (need_and_sum(grid, way[: sum(lit) + 1]) for way in [kept, dropped])
        values = {"keptNeed": kept_need, "keptSum": kept_sum, "need": need, "sum": total}
        story = english["forwardTableReason"].format(row=lit[0], col=lit[1], **values)
        assert page.inner_text("#forward-table .reason") == story
        worse, answer = need_and_sum(grid, kept)[0], need_and_sum(grid, dropped)[0]
        assert kept_need <= need and worse > answer
        assert page.inner_text("#answer") == english["answer"].format(answer=answer)
        assert page.inner_text("#forward-table .worse figcaption") == english["keptNeeds"].format(need=worse)


def test_changing_the_grid(lesson):
    page, words = lesson
    room(page, 0).focus()
    page.keyboard.type("-12")
    expect(page.locator("#answer")).to_have_text(words["answer"].format(answer=17))
    expect(page.locator("#exact")).to_have_text(words["exact"].format(answer=17))
    page.click("#reset")
    expect(page.locator("#answer")).to_have_text(words["answer"].format(answer=7))


def test_a_refused_paste_shows_why_and_no_answer(open_lesson):
    page = open_lesson(LARGE, size=PHONE)
    for text in ["[[1,2],[3]]", "[[1.5]]", "[[2147483648]]", "[[1,2],[3,4]", "[[<img src=x>]]", str([[0] * 31]), ""]:
        page.fill("#paste", text)
        assert_no_answer(page)
    assert page.locator("img").count() == 0
    page.click("#reset")
    assert_in_sight(page, "#answer")


def test_the_page_says_which_of_several_grids_it_took(open_lesson, english):
    page = open_lesson()
    page.fill("#paste", "[[-1,-2]]\n[[-9]]")
    expect(page.locator("#taken")).to_have_text(english["firstOfSeveral"].format(grids=2))
    assert cells(page, "#edit-needs") == [["4", "3"]]


def test_a_paste_is_never_misread(lesson):
    page, words = lesson
    for text, key, column in [
        ("2 2\n-2 -3\n-5 -10", "pasteSizeOrRooms", 1),
        ("2 2 -2 -3 -5 -10", "pasteSizeOrRooms", 1),
        ("0,1,2\n-4,-5,-6", "pasteHeaderOrRooms", 1),
        ("-1\t\t-2\n-3\t\t-4", "pasteEmptyCell", 4),
        ("-np.array([[1]])", "pasteCode", 1),
    ]:
        page.fill("#paste", text)
        expect(page.locator("#problem")).to_have_text(words[key].format(line=1, column=column, text=text))
    page.fill("#paste", "3 3\n-2 -3 3\n-5 -10 1\n10 30 -5")
    expect(page.locator("#answer")).to_have_text(words["answer"].format(answer=7))
    page.fill("#paste", "[[-4]]\n[[0]]")
    expect(page.locator("#answer")).to_have_text(words["answer"].format(answer=5))
    expect(page.locator("#taken")).to_have_text(words["firstOfSeveral"].format(grids=2))


def test_an_empty_room_is_refused_until_it_is_filled(open_lesson, english):
    page = open_lesson()
    room(page, 0).fill("")
    room(page, 1).fill("-4")
    page.click("#language")
    page.click("#language")
    room(page, 2).fill("2")
    assert_no_answer(page)
    expect(page.locator("#problem")).to_have_text(english["emptyField"].format(row=0, col=0))
    room(page, 0).fill("0")
    expect(page.locator("#answer")).to_have_text(english["answer"].format(answer=6))


def test_reload_and_back_restore_the_lesson(open_lesson, root, tmp_path):
    page, elsewhere = open_lesson(), tmp_path / "elsewhere.html"
    elsewhere.write_text("<!doctype html><title>Elsewhere</title>")
    room(page, 0).fill("-50")
    for control in ["#language", "#next", "#next", "#to-walk"]:
        page.click(control)

    def leave_and_return():
        page.goto(elsewhere.as_uri())
        page.go_back()

    def leave_a_refusal():
        page.fill("#paste", "[[1],[]]")
        leave_and_return()

    for trip in [leave_and_return, page.reload, leave_a_refusal]:
        trip()
        expect(room(page, 0)).to_have_value("-50")
        expect(page.locator("#paste")).to_have_value(CLASSIC.replace("-2", "-50"))
        expect(page.locator("#answer")).to_have_text(read_words(root, "zh")["answer"].format(answer=55))
        expect(page.locator("#scrub")).to_have_value("2")


def test_the_address_catches_up_when_the_browser_refuses_a_change(open_lesson):
    page = open_lesson()
    page.evaluate("() => { history.replaceState = () => { delete history.replaceState; throw new Error(); }; }")
    page.click("#next")
    expect(page).to_have_url(re.compile("#step=1$"))


def test_a_file_written_again_shows_its_new_grid(open_lesson, command, tmp_path):
    page = open_lesson()
    page.click("#next")
    command("explain", "[[-8]]", "-o", tmp_path / "lesson.html")
    page.reload()
    assert cells(page, "#fill-needs") == [["9"]]


def test_a_copied_link_holds_the_lesson(open_lesson):
    page = open_lesson(language="zh", permissions=["clipboard-read", "clipboard-write"])
    page.fill("#paste", "[[-1,-2]]")
    for control in ["#next", "#predicting", "#copy"]:
        page.click(control)
    expect(page.locator("#shared")).not_to_be_empty()
    fragment = page.evaluate("async () => new URL(await navigator.clipboard.readText()).hash")
    other = open_lesson("[[5]]", "en", fragment)
    expect(other.locator("html")).to_have_attribute("lang", "zh-CN")
    assert cells(other, "#fill-needs") == [["?", "3"]]


def test_an_address_is_checked_and_stays_text(open_lesson):
    markup = "[[</textarea><img src=x>]]"
    page = open_lesson(fragment=f"#grid={quote(markup)}", size=PHONE)
    assert_no_answer(page)
    expect(page.locator("#paste")).to_have_value(markup)
    assert page.locator("img").count() == 0
    file = page.url.partition("#")[0]
    for fragment, step in [("step=999", "4"), ("step=-1&lang=constructor", "0"), ("step=1.5&%", "0")]:
        page.goto(f"{file}#grid=[[-1,-2]]&{fragment}")
        expect(page.locator("#scrub")).to_have_value(step)
        expect(page.locator("#answer")).to_contain_text("at least 4")
    page.go_back()
    page.go_back()
    expect(page.locator("#scrub")).to_have_value("4")


def test_rooms_that_look_like_a_header_survive_the_address(open_lesson):
    page = open_lesson("[[0,1,2],[0,-2,-3],[1,-5,-10]]")
    room(page, 8).fill("-9")
    page.reload()
    assert cells(page, "#edit-needs")[2] == ["14", "15", "10"]


def test_a_saved_page_holds_its_grid(open_lesson, tmp_path):
    page = open_lesson()
    for grid, needs, tag in [("[[-1,-2]]", ["4", "3"], "zh-CN"), ("[[-9]]", ["10"], "en")]:
        page.fill("#paste", grid)
        page.click("#language")
        with page.expect_download() as download:
            page.click("#save")
        download.value.save_as(tmp_path / f"{tag}.html")
        page.goto((tmp_path / f"{tag}.html").as_uri())
        expect(page.locator("html")).to_have_attribute("lang", tag)
        assert cells(page, "#edit-needs") == [needs]


@pytest.mark.parametrize(
    ("flag", "locale", "tag"),
    [(None, "zh-TW", "zh-CN"), (None, "fr", "en"), ("en", "zh-CN", "en"), ("zh", "en", "zh-CN")],
)
def test_the_first_language(open_lesson, tmp_path, flag, locale, tag):
    expect(open_lesson(language=flag, locale=locale).locator("html")).to_have_attribute("lang", tag)
    assert not flag or f'<html lang="{tag}">' in (tmp_path / "lesson.html").read_text("utf-8")


def test_the_committed_page_takes_the_browsers_language(open_lesson, root, tmp_path):
    page = open_lesson(locale="zh-CN")
    shutil.copy(root / "docs/explain.html", tmp_path / "lesson.html")
    page.reload()
    expect(page.locator("h1")).to_have_text(read_words(root, "zh")["title"])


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
    assert reached >= {"language", "theme", "to-walk", "back", "next", "play", "scrub", "predicting", "health", "go"}
    assert reached >= {"paste", "copy", "save", "reset"}


@pytest.mark.parametrize(
    ("size", "language"), [(PHONE, "en"), (PHONE, "zh"), (PHONE_ON_ITS_SIDE, "en"), (DESKTOP, "en")]
)
def test_the_room_its_formula_and_the_controls_are_seen_together(open_lesson, size, language):
    page, lit = open_lesson(LARGE, language, size=size), ["#fill-rooms .current", "#fill-needs .current"]
    for step in [0, 14, 97, 179, 205]:
        page.locator("#scrub").fill(str(step))
        page.click("#next")
        assert_in_sight(page, *lit, "#formula", "#why", "#back", "#next")
    page.click("#to-predict")
    assert_in_sight(page, *lit, "#guess", "#why", "#predicting")
    page.keyboard.type("999\n")
    assert_in_sight(page, *lit, "#guess", "#why")

    page.clock.install()
    page.click("#go")
    for _ in range(4):
        assert_in_sight(page, "#walk .knight", "#bar-text", "#go")
        page.clock.run_for(2000)
    assert places(page, "#walk .knight") == [[11, 14]]


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_big_numbers_are_shown_whole(open_lesson, size):
    page = open_lesson(str([[-1] * 6] * 2), size=size)
    for number in ["-1000000", "-2147483648"]:
        room(page, 11).focus()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(number)
        assert_in_sight(page, "#edit-rooms :focus")
        cut = "elements => elements.filter(element => element.scrollWidth > element.clientWidth).length"
        assert page.eval_on_selector_all("td:not(.goes-right), td input", cut) == 0


@pytest.mark.parametrize("side", [3, 30])
def test_a_phone_never_scrolls_sideways(open_lesson, side):
    page = open_lesson(str([[-(2**31)] * side] * side), size=PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_its_arithmetic_is_the_solvers(open_lesson, command):
    page, rng = open_lesson(), random.Random(174)
    for low, high in [(-2, 1), (-9, 9), (-1000, 200), (-(2**31), 2**31 - 1)] * 15:
        grid = str(random_grid(rng, rng.randint(1, 7), rng.randint(1, 7), low, high))
        solved = json.loads(command("solve", grid, "--json", "--route", "--table").stdout)
        page.fill("#paste", grid)
        assert cells(page, "#edit-needs") == [list(map(str, row)) for row in solved["table"]]
        assert places(page, "#edit-needs .walked") == solved["route"]
        assert page.inner_text("#bar-text") == f"Health {solved['health_after'][-1]}"
