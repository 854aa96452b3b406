"""The Python package of release 0.1.0: every public name, keyword and attribute.

NEVER EDIT THIS FILE, nor `inputs`. They stand for users' programs, so a change that fails here
breaks a promise. Pin a later release in files of its own.

Only promises are pinned. There may be more keywords, attributes and warnings, and messages, notes
and pictures may change.
"""

import dataclasses
import inspect
import json
import pickle
import subprocess
import sys
from importlib import metadata, resources
from pathlib import Path

import minhp
import numpy as np
import pandas as pd
import pytest

INPUTS = Path(__file__).with_name("inputs")
CLASSIC = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]
LEGEND = {"M": -10, "P": 10}
READ_KEYWORDS = dict.fromkeys(["format", "rules", "legend", "others", "header", "labels", "blank", "sheet"])
RULE_KEYWORDS = dict.fromkeys(
    ["rules", "moves", "start", "exits", "walls", "cap", "step_cost", "rooms", "legend", "others", "budget"]
)


def test_names():
    names = {}
    exec("from minhp import *", names)
    assert {"Level", "Solution", "min_health", "min_health_many", "read", "read_all", "solve"} <= set(names)
    assert minhp.__version__ == metadata.version("minhp")
    assert (resources.files("minhp") / "py.typed").is_file()


@pytest.mark.parametrize(
    ("function", "first", "defaults"),
    [
        (minhp.min_health, "grid", {"threads": None}),
        (minhp.min_health_many, "grids", {"threads": None}),
        (minhp.read, "path", READ_KEYWORDS),
        (minhp.read_all, "path", READ_KEYWORDS),
        (minhp.solve, "level", {"health": None, "route": False, "table": False, **RULE_KEYWORDS}),
    ],
)
def test_signatures(function, first, defaults):
    signature = inspect.signature(function)
    signature.bind(None, **defaults)
    arguments = signature.bind(**{first: None})
    arguments.apply_defaults()
    assert defaults.items() <= arguments.arguments.items()


@pytest.mark.parametrize(
    "grid",
    [
        CLASSIC,
        tuple(map(tuple, CLASSIC)),
        *(np.array(CLASSIC, dtype) for dtype in ["i1", "i2", "i4", "i8", ">i4", "f4", "f8"]),
        np.asfortranarray(CLASSIC),
        np.pad(CLASSIC, 1)[1:-1, 1:-1],
        pd.DataFrame(CLASSIC),
        minhp.read(INPUTS / "classic.csv"),
    ],
)
def test_what_a_grid_is(grid):
    assert type(minhp.min_health(grid)) is int
    assert minhp.min_health(grid) == minhp.min_health(grid, threads=2) == minhp.solve(grid).min_health == 7
    assert minhp.min_health_many([grid, [[-1]]]).tolist() == [7, 2]


def test_a_stack_of_grids():
    grid = np.array(CLASSIC)
    answers = minhp.min_health_many(np.stack([grid, grid * 2]), threads=2)
    assert isinstance(answers, np.ndarray)
    assert answers.dtype == np.int64
    assert answers.tolist() == [7, 13]


def test_numpy_is_optional():
    program = "import sys; sys.modules['numpy'] = None; import minhp; print(minhp.min_health_many([[[-1]], [[-2]]]))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "array('q', [2, 3])\n"


def test_the_attributes_of_a_solution():
    answer = {"status": "solved", "rows": 3, "cols": 3, "min_health": 7, "bounds": None}
    asked_for = {
        "survives": True,
        "margin": 2,
        "route": [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)],
        "start_health": 9,
        "health_after": [7, 4, 7, 8, 3],
        "tightest": (2, 2),
        "table": [[7, 5, 2], [6, 11, 5], [1, 1, 6]],
    }
    for solution, attributes in [
        (minhp.solve(CLASSIC), answer | dict.fromkeys(asked_for)),
        (minhp.solve(CLASSIC, health=9, route=True, table=True), answer | asked_for),
        (minhp.Solution(**answer, **asked_for), answer | asked_for),
    ]:
        assert isinstance(solution, minhp.Solution)
        assert {name: getattr(solution, name) for name in attributes} == attributes
        assert attributes.items() <= dataclasses.asdict(solution).items()
        assert pickle.loads(pickle.dumps(solution)) == solution
        with pytest.raises(AttributeError):
            solution.min_health = 1


def test_statuses():
    assert minhp.solve("S.#.E").status == "walled-off"
    assert minhp.solve("S.#.E", table=True).table == [[None, None, None, 1, 1]]
    assert minhp.solve("SPMME", legend=LEGEND, cap=15).status == "cap-too-low"
    assert minhp.solve(CLASSIC, health=6).survives is False

    grid = json.loads((INPUTS / "needs-a-search.json").read_text())
    assert minhp.solve(grid, moves=4, step_cost=1).min_health == 43
    undecided = minhp.solve(grid, moves=4, step_cost=1, budget=0, health=42)
    assert undecided.status == "undecided"
    assert undecided.min_health is undecided.survives is undecided.margin is None
    low, high = undecided.bounds
    assert low <= 43 <= (high or 43)


@pytest.mark.parametrize(
    ("level", "keywords", "answer"),
    [
        ([[0, -9, 0, 0, 0], [0, -9, 0, -9, 0], [0, 0, 0, -9, 0]], {"moves": "right-down"}, 10),
        ([[0, -9, 0, 0, 0], [0, -9, 0, -9, 0], [0, 0, 0, -9, 0]], {"moves": 4}, 1),
        ([[0, -9], [-9, 0]], {"moves": "8"}, 1),
        ([[-1, -2, -4, -8]], {"start": (0, 2)}, 13),
        ([[-1, -2, -4, -8]], {"start": [0, 2], "exits": [(0, 0), (0, 3)]}, 8),
        ([[0, 0], [-5, 0]], {"walls": [[False, True], [False, False]]}, 6),
        (CLASSIC, {"walls": np.array(CLASSIC) == 3}, 8),
        ([[0, 9], [-5, 0]], {"legend": {9: "wall"}, "others": -1}, 4),
        ("SPMME", {"legend": LEGEND, "cap": 21}, 11),
        ("SPMME", {"legend": LEGEND, "step_cost": 1}, 15),
        ("SPMME", {"legend": LEGEND, "rooms": "repeat"}, 1),
        ("SPMME", {"legend": {"M": -10, "P": "10:repeat"}, "rooms": "once"}, 1),
        ("SPMME", {"others": -3}, 10),
        ("SPMME", {"rules": INPUTS / "rules.toml"}, 11),
        ("SPMME", {"rules": str(INPUTS / "rules.toml"), "legend": {"M": -6}}, 3),
    ],
)
def test_the_keywords_of_solve(level, keywords, answer):
    assert minhp.solve(level, **keywords).min_health == answer


@pytest.mark.parametrize(
    ("name", "keywords", "answer"),
    [
        ("classic.json", {}, 7),
        ("classic.npy", {}, 7),
        ("classic.in", {"format": "sized"}, 7),
        ("vault.txt", {"rules": INPUTS / "rules.toml"}, 15),
        ("corridor.tmx", {"legend": {"ogre": -10}}, 13),
        ("corridor.txt", {"others": -3}, 10),
        ("counting-row.csv", {"header": True}, 16),
        ("counting-row.csv", {"header": False}, 4),
        ("counting-column.csv", {"labels": True}, 21),
        ("counting-column.csv", {"labels": False}, 4),
        ("blank.csv", {"blank": 0}, 6),
        ("two-sheets.xlsx", {"sheet": "Hard"}, 13),
    ],
)
def test_the_keywords_of_read(name, keywords, answer):
    levels = [minhp.read(INPUTS / name, **keywords), *minhp.read_all(str(INPUTS / name), **keywords)]
    assert [minhp.solve(level).min_health for level in levels] == [answer, answer]


def test_a_level():
    level = minhp.read(INPUTS / "counting-column.csv", labels=False)
    for copy in level, pickle.loads(pickle.dumps(level)):
        assert isinstance(copy, minhp.Level)
        assert (copy.rows, copy.cols) == (3, 4)
        assert isinstance(copy.notes, list)
        assert {type(note) for note in copy.notes} == {str}
        assert minhp.solve(copy).min_health == 4
    assert minhp.solve(level, cap=3).status == "cap-too-low"
    assert list(map(minhp.min_health, minhp.read_all(INPUTS / "cases.in"))) == [4, 2]


def test_a_solution_with_a_route_draws_itself():
    solution = minhp.solve(CLASSIC, route=True)
    assert "<svg" in solution._repr_svg_()
    assert "<svg" in pickle.loads(pickle.dumps(solution))._repr_svg_()


@pytest.mark.parametrize(
    ("error", "function", "argument"),
    [
        (ValueError, minhp.min_health, []),
        (ValueError, minhp.min_health, [[1, 2], [3]]),
        (ValueError, minhp.min_health, [[0, 1.5]]),
        (ValueError, minhp.min_health, np.array([[2**31]])),
        (TypeError, minhp.min_health, None),
        (ValueError, minhp.solve, "SME"),
        (ValueError, minhp.read, INPUTS / "ragged.csv"),
        (ValueError, minhp.read, INPUTS / "cases.in"),
        (FileNotFoundError, minhp.read_all, INPUTS / "missing.csv"),
    ],
)
def test_errors(error, function, argument):
    with pytest.raises(error):
        function(argument)


def test_the_package_has_the_command():
    assert metadata.entry_points(group="console_scripts", name="minhp")
    done = subprocess.run([sys.executable, "-m", "minhp", "solve", "walled.txt"], cwd=INPUTS, capture_output=True)
    assert (done.returncode, done.stdout) == (1, b"walled-off\n")
