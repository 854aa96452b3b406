"""Lists and arrays: read exactly, or refused."""

import subprocess
import sys
import tracemalloc
from fractions import Fraction

import minhp
import numpy as np
import pandas as pd
import pytest

CLASSIC = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]


def textbook(grid):
    need = [float("inf")] * (len(grid[0]) - 1) + [1, float("inf")]
    for row in reversed(grid):
        for col in reversed(range(len(row))):
            need[col] = max(1, min(need[col], need[col + 1]) - int(row[col]))
    return need[0]


def harsh(*shape):
    return np.random.default_rng(174).integers(-100, 21, shape)


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


def field(array):
    records = np.zeros(array.shape, [("tag", "u1"), ("room", array.dtype)])
    records["room"] = array
    return records["room"]


LAYOUTS = [
    lambda array: array,
    lambda array: array.T,
    lambda array: array[..., 3:-5, 2:-7],
    lambda array: array[::3],
    lambda array: array[..., ::2],
    lambda array: array[::-1],
    lambda array: array[..., ::-1],
    lambda array: array[..., 4:5],
    lambda array: array[..., 4:5, :],
    lambda array: np.broadcast_to(array[:1], array.shape),
    lambda array: array.astype(array.dtype.newbyteorder()),
    unaligned,
    field,
]


@pytest.mark.parametrize("dtype", ["i1", "i2", "i4", "i8", "q", "u1", "u2", "u4", "u8", "Q", "f2", "f4", "f8", "g"])
def test_every_type_and_layout(dtype):
    rooms = harsh(3, 40, 50)
    stack = (abs(rooms) if np.dtype(dtype).kind == "u" else rooms).astype(dtype)
    for layout in LAYOUTS:
        grid, grids = layout(stack[0]), layout(stack)
        assert minhp.min_health(grid) == minhp.solve(grid).min_health == textbook(grid.tolist())
        assert minhp.min_health_many(grids).tolist() == list(map(textbook, grids.tolist()))


def test_whatever_holds_whole_numbers():
    grids = [
        tuple(map(tuple, CLASSIC)),
        [[float(room) for room in row] for row in CLASSIC],
        [[Fraction(room) for room in row] for row in CLASSIC],
        list(np.array(CLASSIC)),
        [list(row) for row in np.array(CLASSIC, "f4")],
        np.array(CLASSIC, object),
        np.ma.array(CLASSIC),
        pd.DataFrame(CLASSIC),
    ]
    assert [minhp.min_health(grid) for grid in grids] == minhp.min_health_many(grids).tolist() == [7] * len(grids)
    assert minhp.min_health([[-(2**31)] * 3]) == 3 * 2**31 + 1


@pytest.mark.parametrize(
    ("grid", "error", "says"),
    [
        ([], ValueError, "no rooms"),
        ([[]], ValueError, "no rooms"),
        (np.zeros((0, 3), int), ValueError, "no rooms"),
        ([[1, 2], [3]], ValueError, "row 1 of the grid has length 1"),
        ([[0, 1.5]], ValueError, "row 0, column 1: 1.5 is not a whole number"),
        ([[2**31]], ValueError, "row 0, column 0: 2147483648 is outside"),
        ([[0], [-(10**5000)]], ValueError, "row 1, column 0: this number is outside"),
        (np.array([[0, 2**32]]), ValueError, "row 0, column 1: 4294967296 is outside"),
        (np.array([[0, 2**64 - 1]], "u8"), ValueError, "18446744073709551615 is outside"),
        (np.array([[0, 2.0**31]], "f4"), ValueError, "row 0, column 1: 2147483648 is outside"),
        (np.array([[0], [np.nan]]), ValueError, "row 1, column 0: NaN"),
        (np.array([[-1e300]]), ValueError, "column 0: -1e300 is not"),
        (np.array([[-np.inf]]), ValueError, "-inf is not"),
        (pd.DataFrame([[0, 0.5]]), ValueError, "row 0, column 1: 0.5"),
        (np.ma.array([[1, 2]], mask=[[0, 1]]), ValueError, "masked"),
        (np.zeros(3, int), ValueError, "1-D"),
        ([1, 2], TypeError, "row 0 of the grid must be a list, not int"),
        ([[1, "2"]], TypeError, "row 0, column 1 must be a whole number, not str"),
        ([[None]], TypeError, "NoneType"),
        ([[True]], TypeError, "bool"),
        ([b"12"], TypeError, "bytes"),
        ([{1, 2}], TypeError, "set"),
        ([[[1]]], TypeError, "not list"),
        (np.zeros((2, 2), bool), TypeError, "bool"),
        (np.zeros((2, 2), complex), TypeError, "complex"),
        (None, TypeError, "nested lists or a 2-D array"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_grids(grid, error, says):
    for function in minhp.min_health, minhp.solve, minhp.Level:
        with pytest.raises(error, match=says):
            function(grid)


def test_a_stack_on_any_threads():
    stack = harsh(9000, 7, 9)
    answers = list(map(textbook, stack.tolist()))
    for threads in None, 1, 2, 1000:
        assert minhp.min_health_many(stack, threads=threads).tolist() == answers
    stack[[4000, 4001, 8000], 2, 3] = 2**40
    for grids in stack, stack.tolist(), stack.astype(float):
        with pytest.raises(ValueError, match="grid 4000: row 2, column 3"):
            minhp.min_health_many(grids)
    assert minhp.min_health_many(stack[:0]).tolist() == []
    with pytest.raises(ValueError, match="threads"):
        minhp.min_health_many(stack, threads=0)


def test_arrays_in_either_order_are_not_copied():
    def peak(grid):
        tracemalloc.start()
        minhp.min_health(grid)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    rooms = harsh(1000, 1000)
    peak(rooms)
    in_place = [rooms, rooms[::2, 100:900], rooms.T, rooms.T[100:900, ::2], pd.DataFrame(rooms), rooms.astype(float)]
    assert max(map(peak, in_place)) < rooms.nbytes / 20 < peak(rooms[:, ::2])


@pytest.mark.parametrize("dtype", ["i2", "i8", "f8"])
@pytest.mark.parametrize(
    "rules",
    [{}, {"cap": 400, "step_cost": 1}, {"moves": 4, "rooms": "repeat"}, {"legend": {"-2": -7, "-1": -1, "0": 0}}],
)
def test_the_order_in_memory_changes_nothing(dtype, rules):
    # So few values make many ties, which the route must break alike.
    rooms = np.random.default_rng(174).integers(-2, 1, (45, 70)).astype(dtype)
    by_rows, by_columns = (minhp.solve(np.array(rooms, order=order), route=True, table=True, **rules) for order in "CF")
    assert by_rows.route
    assert (by_rows.route, by_rows.table) == (by_columns.route, by_columns.table)


@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_floats_are_checked_in_every_block(dtype):
    rooms = harsh(500, 300).astype(dtype)
    rooms[7, :3] = -0.0, -(2**31), 2**31 - 128
    assert minhp.min_health(rooms) == minhp.min_health(rooms.T) == textbook(rooms.tolist())
    for row, fault in enumerate([0.5, 1e-30, 2**31, -(2**31) - 256, 2**32, 2**52, -(3 * 2**51), 1e30, np.inf, np.nan]):
        spoiled = rooms.copy()
        spoiled[row * 55, 299] = fault
        for function in minhp.min_health, minhp.solve:
            with pytest.raises(ValueError, match=f"row {row * 55}, column 299"):
                function(np.asfortranarray(spoiled) if row % 2 else spoiled)


def test_what_lies_under_a_wall_is_no_matter():
    rooms = np.array([[0, np.nan], [-1, 0]])
    assert minhp.solve(minhp.Level(rooms, walls=np.isnan(rooms), moves=4)).min_health == 2


def test_lists_need_no_numpy():
    code = """
import sys
sys.modules["numpy"] = None
import minhp
walled = minhp.solve([[-3]], walls=[[False]], moves=4)
print(minhp.min_health([[-1.0]]), minhp.min_health_many([[[-2]]]).tolist(), walled.min_health)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "2 [3] 4\n"
