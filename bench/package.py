"""The Python package beside Numba, plain Python and the Rust call."""

import random
import signal
import subprocess
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import minhp
import numba
import numpy as np
from processes import RELEASE, harsh, output
from report import duration, print_header, print_row, race


def rolling(rooms: Any) -> int:
    rows, cols = rooms.shape
    need = np.full(cols, 1 << 62)
    need[-1] = 1
    for row in range(rows - 1, -1, -1):
        right = 1 << 62
        for col in range(cols - 1, -1, -1):
            right = need[col] = max(1, min(need[col], right) - rooms[row, col])
    return int(need[0])


def plain(grid: list[list[int]]) -> int:
    cols = len(grid[0])
    need = [1 << 62] * (cols - 1) + [1, 1 << 62]
    for rooms in reversed(grid):
        for col in range(cols - 1, -1, -1):
            need[col] = max(1, min(need[col], need[col + 1]) - rooms[col])
    return need[0]


compiled = numba.njit(rolling)


def over_stack(stack: Any) -> Any:
    answers = np.empty(len(stack), np.int64)
    for index in range(len(stack)):
        answers[index] = compiled(stack[index])
    return answers


def large_grids() -> None:
    for index, dtype in enumerate([np.int32, np.int64]):
        rooms = harsh(2000, 2000).astype(dtype)
        answer, rounds = compiled(rooms), []
        for _ in range(3):
            rust = float(output(str(RELEASE / "minhp-bench"), "call-probe").split()[index])
            ours = race(answer, partial(minhp.min_health, rooms, threads=1), rounds=100)
            rounds.append((*ours, *race(answer, partial(compiled, rooms), rounds=20), rust))
        best, peer, rust = map(min, zip(*rounds, strict=True))
        print_row(f"2000 x 2000 {rooms.dtype}, one thread", best, "the Rust call", rust)
        print_row(f"2000 x 2000 {rooms.dtype}, one thread", best, "Numba, rolling row", peer)


def small_grids() -> None:
    stack, looped = harsh(100_000, 10, 10), numba.njit(over_stack)
    ways: list[Callable[[Any], Any]] = [minhp.min_health_many, partial(minhp.min_health_many, threads=1), looped]
    rivals = [partial(lambda way: way(stack).tobytes(), way) for way in ways]
    ours, alone, peer = race(looped(stack).tobytes(), *rivals, rounds=30)
    print_row("100,000 grids of 10 x 10", ours, "Numba, over the stack", peer)
    print_row("the same, one thread", alone, "Numba, over the stack", peer)

    grid = harsh(200, 200).tolist()
    ours, peer = race(plain(grid), partial(minhp.min_health, grid), partial(plain, grid), rounds=50)
    print_row("200 x 200 nested lists", ours, "plain Python", peer)


def maps() -> None:
    def generate() -> str:
        rooms = "S" + "".join(rng.choices(".#MP", [55, 20, 18, 7], k=75)) + "E"
        return "\n".join(rooms[start : start + 11] for start in range(0, 77, 11))

    def solve_all() -> list[str]:
        solutions = (minhp.solve(text, legend={"M": -10, "P": 10}, cap=30) for text in texts)
        return [str(solution.min_health or solution.status) for solution in solutions]

    rng = random.Random(174)
    texts = [generate() for _ in range(1000)]
    command = [str(RELEASE / "minhp"), "solve", "--legend=M=-10", "--legend=P=10", "--cap=30"]
    expected = [subprocess.run(command, input=text, capture_output=True, text=True).stdout.strip() for text in texts]
    print(f"\n`solve` on 7 x 11 character maps: {len(texts) / race(expected, solve_all)[0]:,.0f} calls a second.")


def ctrl_c() -> None:
    def delay(moment: float) -> float:
        due = time.perf_counter() + moment
        signal.setitimer(signal.ITIMER_REAL, moment)
        try:
            minhp.solve(rooms, moves=4, budget=10**15)
        except KeyboardInterrupt:
            return time.perf_counter() - due
        raise AssertionError("the search ended by itself")

    # The timer's signal does what that of Ctrl-C does.
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    rooms = harsh(2000, 2000)
    slowest = max(delay(0.01 * 2**doubling) for doubling in range(10))
    print(f"\nCtrl-C ends `solve` on 2000 x 2000 rooms with four moves within {duration(slowest)}.")


print_header()
large_grids()
small_grids()
maps()
ctrl_c()
