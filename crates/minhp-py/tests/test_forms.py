"""The forms in which a program may hold a grid or a map."""

import array
import ctypes
import subprocess
import sys

import minhp
import numpy as np
import pandas as pd
import pytest

pytestmark = pytest.mark.filterwarnings("error")

CLASSIC = np.array([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])
ROWS = ["S.M", "##.", "EM."]
CHARACTERS = [list(row) for row in ROWS]


class Exporter:
    """Has one of NumPy's protocols, and nothing else."""

    def __init__(self, protocol, source):
        self.source = source
        setattr(self, protocol, getattr(source, protocol))


class Indexed:
    def __init__(self, items):
        self.items = items

    def __len__(self):
        return len(self.items)

    def __getitem__(self, index):
        return self.items[index]


@pytest.mark.parametrize(
    "grid",
    [
        memoryview(CLASSIC),
        memoryview(np.asfortranarray(CLASSIC)),
        memoryview(array.array("h", CLASSIC.flat)).cast("B").cast("h", (3, 3)),
        (ctypes.c_int * 3 * 3)(*map(tuple, CLASSIC.tolist())),
        Exporter("__array_interface__", CLASSIC),
        Exporter("__array_struct__", CLASSIC),
        [Exporter("__array_interface__", row) for row in CLASSIC],
        Indexed([Indexed(row) for row in CLASSIC.tolist()]),
    ],
)
def test_whatever_numpy_makes_an_array_of(grid):
    assert np.array_equal(np.asarray(grid), CLASSIC)
    assert minhp.min_health(grid) == minhp.solve(grid).min_health == 7
    assert minhp.min_health_many([grid]).tolist() == [7]


def test_a_stack_and_a_mask_as_views():
    assert minhp.min_health_many(memoryview(np.stack([CLASSIC, CLASSIC * 2]))).tolist() == [7, 13]
    assert minhp.solve(CLASSIC, walls=memoryview(CLASSIC == 3), moves=4).min_health == 8


def test_a_view_needs_no_numpy():
    program = """
import sys; sys.modules["numpy"] = None
import minhp
assert minhp.solve(memoryview(bytes([255, 254, 253, 252])).cast("b", (2, 2))).min_health == 8
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    "level",
    [
        ROWS,
        tuple(ROWS),
        [row + "\r\n" for row in ROWS],
        np.array(ROWS),
        pd.Series(ROWS),
        CHARACTERS,
        np.array(CHARACTERS),
        np.array(CHARACTERS, "S1"),
        pd.DataFrame(CHARACTERS),
    ],
)
def test_a_map_in_rows_or_characters(level):
    assert minhp.solve(level, legend={"M": -10}) == minhp.solve("\n".join(ROWS), legend={"M": -10})


@pytest.mark.parametrize("level", [ROWS, np.array(CHARACTERS)])
def test_a_map_is_no_classic_grid(level):
    with pytest.raises(TypeError, match="goes to solve"):
        minhp.min_health(level)


def test_every_item_of_an_array_is_a_room():
    solution = minhp.solve([list("S . E"), list("# # #")], step_cost=1)
    assert (solution.cols, solution.min_health) == (5, 5)
    assert minhp.solve([["S", "❤️", "E"]], legend={"❤️": 1}).cols == 3


@pytest.mark.parametrize(
    ("level", "error", "part"),
    [
        (["S.", 5], TypeError, "row 1 of the map must be a string"),
        ([["S", -5, "E"]], TypeError, "row 0, column 1 of the map must be a character"),
        ([["S", "", "E"]], TypeError, "row 0, column 1"),
        (np.array([["-1", "-2"]]), TypeError, "not one character"),
        ([["S", "éé", "E"]], ValueError, "1 x 4"),
        ([["S", "."], ["E"]], ValueError, "length 1"),
    ],
)
def test_what_is_no_map(level, error, part):
    with pytest.raises(error, match=part):
        minhp.solve(level, others="floor")
