"""`check`, `show` and a search that gives up, as whole processes."""

import json
import shutil
import subprocess
import time
from functools import partial
from itertools import cycle, islice, zip_longest
from pathlib import Path

import numpy as np
from processes import MINHP, ROOT, answer, harsh, output, workshop
from report import duration, print_header, print_row, race


def check() -> None:
    def verdict(path: Path) -> tuple[str, bool]:
        report = json.loads(output(MINHP, "check", "--json", str(path)))
        return report["verdict"], report["cases"] >= 2000

    print("| a right solution | `check`, with compiling |\n|---|---|")
    for name in "in-place.c", "*-up.cpp", "*-up.go", "*-up.java", "*-up.js", "*-up.py", "*-up.rs", "memo.py":
        (path,) = (ROOT / "tests/solutions/accepted").glob(name)
        print(f"| {path.name} | {duration(race(('accepted', True), partial(verdict, path), rounds=3)[0])} |")


def whole_class(case: str, left_out: str = "", size: int = 30) -> None:
    """Python files from the tests, of every kind in turn. Each one's folder names its verdict or its mistakes."""
    verdicts = "accepted", "compile-error", "runtime-error", "time-limit", "wrong-answer"
    folders = sorted((ROOT / "tests/solutions").iterdir())
    kinds = [sorted(folder.glob("*.py")) for folder in folders if folder.name != left_out]
    paths = list(islice(cycle(path for turn in zip_longest(*kinds) for path in turn if path), size))
    expected = [path.parent.name if path.parent.name in verdicts else "wrong-answer" for path in paths]
    race_class(case, paths, expected)


def race_class(case: str, paths: list[Path], expected: list[str]) -> None:
    def check_all(*groups: list[Path]) -> list[str]:
        runs = (subprocess.run([MINHP, "check", "--json", *group], capture_output=True) for group in groups)
        return [json.loads(line)["verdict"] for run in runs for line in run.stdout.splitlines()]

    together, in_turn = race(
        expected, partial(check_all, paths), partial(check_all, *([path] for path in paths)), rounds=1
    )
    print_row(case, together, "one `check` after another", in_turn)


def class_of_programs(size: int = 30) -> None:
    """A whole program is started for each grid, so these cost the most."""
    folder = Path("programs")
    folder.mkdir()
    paths = [folder / f"{number}.py" for number in range(size)]
    for path in paths:
        shutil.copy(ROOT / "tests/solutions/accepted/program.py", path)
    race_class("30 right whole programs in Python", paths, ["accepted"] * size)


def measure(case: str, code: int, says: str, *arguments: str) -> None:
    start = time.perf_counter()
    done = subprocess.run(["./peers", "memory", MINHP, *arguments], capture_output=True, text=True)
    seconds = time.perf_counter() - start
    assert done.returncode == code and done.stdout == says, done
    print(f"| {case} | {duration(seconds)} | {int(done.stderr.split()[-1]) / 1000:.0f} MB |", flush=True)


def large_jobs() -> None:
    print("\n| job | time | peak memory |\n|---|---|---|")
    np.save("huge.npy", rooms := harsh(10_000, 10_000))
    measure("10000 x 10000, the answer", 0, answer(rooms), "solve", "huge.npy")
    measure("10000 x 10000, a PNG", 0, "", "show", "huge.npy", "-o", "huge.png")
    np.save("once.npy", harsh(200, 200))
    for cost in "0", "1":
        case = f"200 x 200, every room once, step cost {cost}: gives up"
        measure(case, 3, "undecided\n", "solve", "once.npy", "--moves", "4", "--step-cost", cost)


with workshop():
    check()
    print()
    print_header()
    whole_class("30 Python files")
    whole_class("the same kinds, but none too slow", left_out="time-limit")
    class_of_programs()
    large_jobs()
