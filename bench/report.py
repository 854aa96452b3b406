"""The rows of the report, in the form that the Rust benchmarks print."""

import time
from collections.abc import Callable


def duration(seconds: float) -> str:
    if seconds < 1e-6:
        return f"{seconds * 1e9:.0f} ns"
    if seconds < 1e-3:
        return f"{seconds * 1e6:.1f} µs"
    return f"{seconds * 1e3:.2f} ms" if seconds < 1 else f"{seconds:.2f} s"


def print_header() -> None:
    print("| case | minhp | peer | peer's time | minhp's speed |\n|---|---|---|---|---|")


def print_row(case: str, ours: float, peer: str, theirs: float) -> None:
    print(f"| {case} | {duration(ours)} | {peer} | {duration(theirs)} | {theirs / ours:.2f}x |", flush=True)


def race(expected: object, *rivals: Callable[[], object], rounds: int = 5) -> list[float]:
    """The best time of each rival. They take turns, and every result is checked."""
    best = [float("inf")] * len(rivals)
    for _ in range(rounds):
        for index, rival in enumerate(rivals):
            start = time.perf_counter()
            result = rival()
            best[index] = min(best[index], time.perf_counter() - start)
            assert result == expected, "a wrong answer"
    return best
