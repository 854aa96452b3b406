"""The Python package on every kind of input, beside a plain C++ loop. Both use one thread."""

import ctypes
import os
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import minhp
import numpy as np
from numpy.typing import NDArray
from processes import ROOT, Rooms, harsh, output
from report import print_header, print_row, race

SIDE = 2000
ROUNDS = 25

Loop = Callable[..., int]


def compile_loops() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        library = str(Path(folder) / "loops.so")
        output(os.environ.get("CXX", "c++"), "-O3", "-shared", "-fPIC", "-o", library, str(ROOT / "bench/loops.cpp"))
        return ctypes.CDLL(library)


LOOPS = compile_loops()


def loop(name: str, rooms: Rooms, *more: NDArray[Any] | int) -> Loop:
    """A call of a C++ loop on the rooms, their shape, and any further arguments."""
    function = getattr(LOOPS, name)
    function.restype = ctypes.c_int64
    arguments = [rooms, *rooms.shape, *more]
    return partial(function, *(ctypes.c_long(one) if isinstance(one, int) else one.ctypes for one in arguments))


def compare(case: str, ours: Callable[[], object], peer: str, theirs: Loop) -> None:
    our_time, their_time = race(theirs(), ours, theirs, rounds=ROUNDS)
    print_row(case, our_time, peer, their_time)


class Answers:
    """Those of a stack. They are compared outside the time that is measured."""

    def __init__(self, values: NDArray[np.int64]) -> None:
        self.values = values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Answers) and np.array_equal(self.values, other.values)


def stack_of(count: int, side: int) -> None:
    stack = harsh(count, side, side)

    def ours() -> Answers:
        return Answers(minhp.min_health_many(stack, threads=1))

    def theirs() -> Answers:
        answers = np.empty(count, np.int64)
        loop("stack", stack, answers)()
        return Answers(answers)

    our_time, their_time = race(theirs(), ours, theirs, rounds=ROUNDS)
    print_row(f"{count:,} grids of {side} x {side}", our_time, "rolling row", their_time)


def storage() -> None:
    rooms = harsh(SIDE, SIDE)
    small = rooms // 8
    cases: list[tuple[str, NDArray[Any], Rooms]] = [
        ("32-bit", rooms, rooms),
        ("32-bit, column-major", np.asfortranarray(rooms), rooms),
        ("16-bit", rooms.astype(np.int16), rooms),
        ("8-bit", small.astype(np.int8), small),
        ("64-bit", rooms.astype(np.int64), rooms),
        ("whole `float64`", rooms.astype(np.float64), rooms),
    ]
    for case, array, same in cases:
        compare(case, partial(minhp.min_health, array, threads=1), "rolling row", loop("narrow", same))
    large = rooms * 1_000_000
    ours = partial(minhp.min_health, large, threads=1)
    compare("rooms down to -10^9", ours, "rolling row, 64-bit", loop("wide", large))


def rules() -> None:
    def solve(level: Any, **keywords: Any) -> int | None:
        return minhp.solve(level, moves="right-down", **keywords).min_health

    rooms = harsh(SIDE, SIDE)
    walls = np.random.default_rng(175).random(rooms.shape) < 0.1
    walls[:9, :9] = walls[-9:, -9:] = False
    # It is just enough for the level with every rule, and so rules out many rooms.
    cap = loop("all_rules", rooms, walls, 1 << 29, 3)() + 10_000
    cases: list[tuple[str, dict[str, Any], Loop]] = [
        ("a cap", {"cap": cap}, loop("capped", rooms, cap)),
        ("a step cost", {"step_cost": 3}, loop("tiring", rooms, 3)),
        ("10% walls", {"walls": walls}, loop("walled", rooms, walls)),
        ("all three", {"walls": walls, "cap": cap, "step_cost": 3}, loop("all_rules", rooms, walls, cap, 3)),
    ]
    peer = "rolling row, same rules"
    for case, keywords, theirs in cases:
        compare(f"right-down, {case}", partial(solve, rooms, **keywords), peer, theirs)
    walled = loop("walled", rooms, walls)
    compare("10% walls, in a `Level`", partial(solve, minhp.Level(rooms, walls=walls)), peer, walled)
    compare("10% walls, column-major", partial(solve, np.asfortranarray(rooms), walls=walls), peer, walled)


print_header()
stack_of(100_000, 10)
stack_of(600_000, 4)
storage()
rules()
