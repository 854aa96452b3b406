"""What `minhp check` says of a wrong solution beyond its verdict."""

import json
import re
import sys

import pytest

PADDED = """
def calculateMinimumHP(g):
    m, n = len(g), len(g[0])
    need = [[10**9] * (n + 1) for _ in range(m + 1)]
    need[m][n - 1] = 1
    for i in range(m - 1, -1, -1):
        for j in range(n - 1, -1, -1):
            need[i][j] = max(1, min(need[i + 1][j], need[i][j + 1]) - g[i][j])
    return need[0][0]
"""
STEP = "max(1, min(need[i + 1][j], need[i][j + 1]) - g[i][j])"
# No known mistake looks at a room's parity.
ODD_STEP = (
    STEP,
    "max(1, (min, max)[g[i][j] % 2 and i < m - 1 and j < n - 1](need[i + 1][j], need[i][j + 1]) - g[i][j])",
)


def changed(*edits):
    text = PADDED
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return text


def function(text):
    names = {}
    exec(text, names)
    return names["calculateMinimumHP"]


@pytest.fixture
def check(command, tmp_path):
    def run(text, *flags):
        path = tmp_path / "solution.py"
        path.write_text(text)
        done = command("check", "--json", *flags, path, env={"PYTHON": sys.executable})
        return json.loads(done.stdout), done.stderr

    return run


@pytest.mark.parametrize(
    ("edits", "names", "says"),
    [
        ([("[i][j + 1]", "[i + 1][j + 1]")], ["wrong-neighbour"], ""),
        ([("need[0][0]", "need[0][0] + 1"), ("- g", "+ g")], ["room-added", "one-too-many"], ""),
        ([(STEP, "max(1, min(need[i + 1][j], need[i][j + 1])) - g[i][j]")], ["floor-too-early"], ""),
        (
            [
                ("[[10**9] * (n + 1) for _ in range(m + 1)]", "[[10**9] * (n + 1)] * (m + 1)"),
                ("[m][n - 1]", "[m - 1][n]"),
            ],
            ["bad-border"],
            "",
        ),
        ([("- g[i][j]", "- g[i][j] * (i < m - 1 or j == n - 1)")], ["room-left-out"], "only in the last row."),
        ([("range(m - 1, -1, -1)", "range(m - 1, 0, -1)")], ["returns-infinity"], ""),
        ([("need[0][0]", "0")], [], "answered 0 on every grid"),
        ([("g[i][j]", "g[i][i]")], ["rows-and-columns-mixed"], "also crashes on"),
        ([("g[i][j]", "g[i][j + (m > 1)]"), ("[0][0]", "[0][0] + 1")], [], "also crashes on"),
    ],
)
def test_names_and_hints(check, edits, names, says):
    report, said = check(changed(*edits))
    assert report["mistakes"] == names and says in said


def test_an_unknown_mistake_is_shown_in_the_solutions_own_numbers(check):
    yours, right = function(changed(ODD_STEP)), function(PADDED)
    report, said = check(changed(ODD_STEP))
    grid = report["grid"]
    assert report["mistakes"] == []
    below, beside = yours(grid[1:]), yours([row[1:] for row in grid])
    assert f"max(1, min({below}, {beside}) - " in said
    assert f"= {right(grid)}, but you returned {yours(grid)}." in said

    lines = [line.split() for line in said.split("Right\n")[1].splitlines()]
    cols = len(lines[0]) // 3
    rooms = [list(map(int, line[:cols])) for line in lines]
    assert len(rooms) >= 3 and cols >= 3
    for row, line in enumerate(lines):
        parts = [[rest[col:] for rest in rooms[row:]] for col in range(cols)]
        marked = [f"{yours(part)}{'*' * (yours(part) != right(part))}" for part in parts]
        assert line[cols:] == marked + [str(right(part)) for part in parts]


def test_the_clues_have_no_english_in_chinese(check):
    said = check(changed(ODD_STEP), "--lang", "zh")[1]
    assert "去掉第一行" in said and set(re.findall("[a-zA-Z]+", said)) == {"max", "min"}
