"""`solve`, `read` and `read_all`, against the command."""

import dataclasses
import doctest
import json
import pickle
import random

import minhp
import numpy as np
import pytest

LEGEND = {"M": -10, "P": 10, "~": "-2:repeat", "f": "3:repeat"}


def as_json(solution):
    fields = json.loads(json.dumps(dataclasses.asdict(solution)))
    return {key: value for key, value in fields.items() if value is not None}


@pytest.mark.parametrize("module", [minhp, minhp._classic, minhp._solve])
def test_docstrings(module):
    for function in [module, *(value for name, value in vars(module).items() if name in minhp.__all__)]:
        for case in doctest.DocTestFinder().find(function, module=False, globs=dict(vars(minhp))):
            assert doctest.DocTestRunner().run(case).failed == 0


def test_every_keyword_is_its_flag(command):
    rng, statuses = random.Random(174), set()
    for _ in range(150):
        rooms = [[rng.choice(".#MMP~f") for _ in range(5)] for _ in range(4)]
        rooms[0][1], rooms[3][3], rooms[1][1], rooms[2][2] = "S", "E", ".", "?"
        choices = {"moves": [4, 8, "right-down"], "cap": [8, 30], "step_cost": [1], "health": [5, 8], "budget": [0]}
        keywords = {key: rng.choice(values) for key, values in choices.items() if rng.random() < 0.5}
        keywords |= {"others": rng.choice([-1, "floor"]), "rooms": rng.choice(["once", "repeat"])}
        flags = [f"--{key.replace('_', '-')}={value}" for key, value in keywords.items()]
        flags += [f"--legend={symbol}={meaning}" for symbol, meaning in LEGEND.items()]
        if keywords["rooms"] == "repeat":
            keywords |= {"table": True, "start": (1, 1), "exits": [(0, 1), np.array([2, 2])]}
            flags += ["--table", "--start=1,1", "--exit=0,1", "--exit=2,2"]
        text = "\n".join(map("".join, rooms))
        printed = json.loads(command("solve", "--json", "--route", *flags, input=text).stdout)
        expected = {
            key: value for key, value in printed.items() if value is not None and key not in ("source", "index")
        }
        assert as_json(minhp.solve(text, route=True, legend=LEGEND, **keywords)) == expected
        statuses.add(expected["status"])
    assert statuses == {"solved", "walled-off", "cap-too-low", "undecided"}


def test_walls():
    grid, walls = np.array([[0, 0, 0], [-5, 9, 0]]), np.array([[False, True, False], [False] * 3])
    for mask in walls, walls.tolist(), np.asfortranarray(walls), [list(row) for row in walls]:
        assert minhp.solve(grid, walls=mask, moves=4).min_health == 6
    assert minhp.solve(grid, walls=walls, moves=4, legend={9: "wall", -5: -5}).status == "walled-off"


@pytest.mark.parametrize(
    ("keywords", "error", "says"),
    [
        ({"cap": 2**70}, ValueError, "cap cannot be"),
        ({"cap": 0}, ValueError, "cap cannot be 0"),
        ({"cap": 5, "health": 6}, ValueError, "above the cap"),
        ({"health": 1.5}, ValueError, "health: 1.5"),
        ({"budget": -1}, ValueError, "budget cannot be -1"),
        ({"step_cost": "1"}, TypeError, "step_cost must be"),
        ({"moves": 6}, ValueError, "right-down, 4 or 8"),
        ({"start": (-1, 0)}, ValueError, "row of start cannot be -1"),
        ({"start": (0, 9), "moves": 4}, ValueError, "off the grid"),
        ({"start": (0, 0, 0)}, ValueError, "3 values"),
        ({"exits": (0, 1)}, TypeError, "each exit must be"),
        ({"exits": []}, ValueError, "empty"),
        ({"legend": {"M": 2**31}}, ValueError, "32-bit"),
        ({"legend": {"M": None}}, TypeError, "a string or a whole number"),
        ({"legend": ["M"]}, TypeError, "dict"),
        ({"walls": np.zeros((3, 2), bool)}, ValueError, "walls is 3 x 2, but the level is 2 x 3"),
        ({"walls": np.zeros((2, 3), int)}, TypeError, "True or False"),
        ({"rules": "missing.toml"}, FileNotFoundError, "missing.toml"),
        ({"rules": {"cap": 5}}, TypeError, "path"),
        ({"moves": 4, "table": True}, ValueError, "no table"),
    ],
)
def test_bad_keywords(keywords, error, says):
    with pytest.raises(error, match=says):
        minhp.solve([[0, -1, 5], [0, -1, 0]], **keywords)


def test_a_bad_map_names_the_place():
    with pytest.raises(ValueError, match="the map: line 2, column 2"):
        minhp.solve("S.\n.?\n.E")


def test_reading(root, tmp_path):
    rules, crypt = root / "examples/rules.toml", root / "examples/levels/crypt.txt"
    level = minhp.read(crypt, rules=rules)
    assert (level.rows, level.cols, minhp.solve(level).min_health) == (7, 13, 9)
    assert (
        minhp.solve(level, cap=5).status == minhp.solve(crypt.read_text(), rules=rules, cap=5).status == "cap-too-low"
    )
    assert minhp.solve(level, legend={"M": 0, "~": 0}).min_health == 1
    with pytest.raises(ValueError, match="not under the classic rules"):
        minhp.min_health(level)

    path = tmp_path / "grids"
    path.write_text("0,1,2\n-1,,-3\n")
    with pytest.raises(ValueError, match="give header=True to skip it, or header=False"):
        minhp.read(path, blank=0)
    level = minhp.read(str(path), format="table", header=True, labels=False, blank=-2)
    assert minhp.min_health(level) == 7 and "header" in level.notes[0]
    path.write_text("[[-1]]\n[[-2]]\n")
    assert minhp.min_health_many(minhp.read_all(path)).tolist() == [2, 3]
    with pytest.raises(ValueError, match="use read_all"):
        minhp.read(path)
    with pytest.raises(FileNotFoundError):
        minhp.read(tmp_path / "missing")


@pytest.mark.parametrize(
    ("level", "keywords", "remedy"),
    [
        ("S.", {}, "give exits=[(ROW, COL)]"),
        ("SSE", {}, "give start=(ROW, COL)"),
        ("PSME", {"legend": {"M": -5, "P": 3}, "table": True}, 'give rooms="repeat"'),
        ("S?E", {}, 'legend["?"]=MEANING'),
    ],
)
def test_a_remedy_is_spelled_as_a_keyword(level, keywords, remedy):
    with pytest.raises(ValueError) as raised:
        minhp.solve(level, **keywords)
    assert remedy in str(raised.value) and "--" not in str(raised.value)


def test_every_setting_has_a_keyword(root):
    def names(path):
        lines = (root / "crates" / path).read_text("utf-8").splitlines()
        return {line.split(" = ")[0] for line in lines if line and not line.startswith("#")}

    assert names("minhp-py/src/keywords.txt") == names("minhp/src/words/en/settings.txt")


def test_a_level_pickles_with_its_rules(root):
    level = minhp.read(root / "examples/levels/vault.txt", rules=root / "examples/rules.toml")
    assert minhp.solve(pickle.loads(pickle.dumps(level)), route=True) == minhp.solve(level, route=True)


@pytest.mark.parametrize("side", [3, 300])
def test_a_solution_draws_itself_as_show_does(command, tmp_path, side):
    grid = np.random.default_rng(174).integers(-9, 5, (side, side))
    command("show", "--health", 4, "-o", tmp_path / "grid.svg", input=str(grid.tolist()))
    solution = minhp.solve(grid, route=True, health=4)
    grid[:] = 0
    copy = pickle.loads(pickle.dumps(solution))
    assert copy == solution and copy._repr_svg_() == solution._repr_svg_() == (tmp_path / "grid.svg").read_text("utf-8")
    assert minhp.solve(grid)._repr_svg_() is None
