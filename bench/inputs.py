"""The Python package on every kind of input, beside a plain C++ loop. Both use one thread."""

import ctypes
import os
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import minhp
import numpy as np
from numpy.typing import NDArray
from processes import ROOT, Rooms, harsh, output
from report import duration, race

SIDE = 2000
ROUNDS = 25

Call = Callable[[], object]
Loop = Callable[[], int]


def compile_loops(*flags: str) -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        library, source = str(Path(folder) / "loops.so"), str(ROOT / "bench/loops.cpp")
        output(os.environ.get("CXX", "c++"), "-O3", *flags, "-shared", "-fPIC", "-o", library, source)
        return ctypes.CDLL(library)


# On x86-64, only the second may use single instructions for min and max.
BUILDS = compile_loops(), compile_loops("-march=native")


def loops(name: str, rooms: NDArray[Any], *more: NDArray[Any] | int) -> list[Loop]:
    """For each build, a call of a C++ loop on the rooms, their shape, and any further arguments."""
    given = [rooms, *rooms.shape, *more]
    arguments = [ctypes.c_long(one) if isinstance(one, int) else one.ctypes for one in given]
    functions = [getattr(build, name) for build in BUILDS]
    for function in functions:
        function.restype = ctypes.c_int64
    return [partial(function, *arguments) for function in functions]


def compare(case: str, ours: Call, peer: str, theirs: Sequence[Call]) -> None:
    our_time, *their_times = race(theirs[0](), ours, *theirs, rounds=ROUNDS)
    speeds = " | ".join(f"{time / our_time:.2f}x" for time in their_times)
    print(f"| {case} | {duration(our_time)} | {peer} | {speeds} |", flush=True)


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

    def theirs(build: int) -> Answers:
        answers = np.empty(count, np.int64)
        loops("stack", stack, answers)[build]()
        return Answers(answers)

    calls = [partial(theirs, build) for build in range(len(BUILDS))]
    compare(f"{count:,} grids of {side} x {side}", ours, "rolling row", calls)


def check(call: Call, expected: object) -> None:
    """Lets calls with different answers race."""
    assert call() == expected, "a wrong answer"


def repeated(call: Call, times: int) -> Call:
    """For a call that is too short to be timed alone."""

    def run() -> object:
        for _ in range(times - 1):
            call()
        return call()

    return run


def small_calls() -> None:
    times = 1000
    tiny = harsh(3, 3)
    answer = loops("narrow", tiny)[0]()
    legend = {"M": -10, "P": 10}
    level = minhp.Level("SPMME", legend=legend)
    cases: list[tuple[str, Call, int]] = [
        ("`min_health`, 3 x 3 nested lists", partial(minhp.min_health, tiny.tolist()), answer),
        ("`min_health`, a 3 x 3 array", partial(minhp.min_health, tiny), answer),
        ("`solve`, a 3 x 3 array", lambda: minhp.solve(tiny).min_health, answer),
        ("`solve`, a map of five rooms", lambda: minhp.solve("SPMME", legend=legend).min_health, 11),
        ("`solve`, the same as a `Level`", lambda: minhp.solve(level).min_health, 11),
    ]
    rivals = [partial(check, repeated(call, times), answer) for _, call, answer in cases]
    seconds = race(None, *rivals, rounds=ROUNDS)
    print("| call | time | against the first |\n|---|---|---|")
    for (case, _, _), time in zip(cases, seconds, strict=True):
        print(f"| {case} | {duration(time / times)} | {time / seconds[0]:.1f}x |")


def against_reading(case: str, array: NDArray[Any], same: Rooms) -> None:
    """Where memory is the limit."""
    answer, total = loops("narrow", same)[0](), int(array.view(np.int64).sum())
    reads = [partial(check, read, total) for read in loops("sum", array)]
    compare(case, partial(check, partial(minhp.min_health, array, threads=1), answer), "only reading", reads)


def storage() -> None:
    usual = harsh(200, 200)
    compare("200 x 200", partial(minhp.min_health, usual, threads=1), "rolling row", loops("narrow", usual))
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
        compare(case, partial(minhp.min_health, array, threads=1), "rolling row", loops("narrow", same))
        if array.itemsize == 8:
            against_reading(case, array, same)
    large = rooms * 1_000_000
    ours = partial(minhp.min_health, large, threads=1)
    compare("rooms down to -10^9", ours, "rolling row, 64-bit", loops("wide", large))


def rules() -> None:
    def solve(level: Any, **keywords: Any) -> int | None:
        return minhp.solve(level, moves="right-down", **keywords).min_health

    rooms = harsh(SIDE, SIDE)
    walls = np.random.default_rng(175).random(rooms.shape) < 0.1
    walls[:9, :9] = walls[-9:, -9:] = False
    # It is just enough for the level with every rule, and so rules out many rooms.
    cap = loops("all_rules", rooms, walls, 1 << 29, 3)[0]() + 10_000
    cases: list[tuple[str, dict[str, Any], list[Loop]]] = [
        ("a cap", {"cap": cap}, loops("capped", rooms, cap)),
        ("a step cost", {"step_cost": 3}, loops("tiring", rooms, 3)),
        ("10% walls", {"walls": walls}, loops("walled", rooms, walls)),
        ("all three", {"walls": walls, "cap": cap, "step_cost": 3}, loops("all_rules", rooms, walls, cap, 3)),
    ]
    peer = "rolling row, same rules"
    for case, keywords, theirs in cases:
        compare(f"right-down, {case}", partial(solve, rooms, **keywords), peer, theirs)
    walled = loops("walled", rooms, walls)
    compare("10% walls, in a `Level`", partial(solve, minhp.Level(rooms, walls=walls)), peer, walled)
    compare("10% walls, column-major", partial(solve, np.asfortranarray(rooms), walls=walls), peer, walled)


small_calls()
print("\n| case | minhp | peer | minhp's speed, against `-O3` | against `-O3 -march=native` |\n|---|---|---|---|---|")
stack_of(100_000, 10)
stack_of(600_000, 4)
storage()
rules()
