"""`minhp check` on real files. Each folder of `solutions` is named for the verdict or the mistakes in it."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from checking import COMPILERS, LEAVES_A_CHILD, SOLUTIONS, by_language, is_gone, right, wait_until

# The plainest solution of each language has a harder test of its own.
SAMPLES = sorted(path.relative_to(SOLUTIONS).as_posix() for path in {*SOLUTIONS.glob("*/*")} - {*map(right, COMPILERS)})
VERDICTS = {"accepted", "wrong-answer", "runtime-error", "time-limit", "compile-error"}
SAYS = {
    "compile-error/misnamed.py": "has no function calculateMinimumHP",
    "compile-error/one-line.cpp": "the comment swallows the rest",
    "compile-error/two-classes.java": "name the one to check Solution",
    "runtime-error/null-pointer.c": "on [[-8]]: it used a null pointer",
    "runtime-error/out-of-bounds.cs": "out-of-bounds.cs:3",
    "runtime-error/out-of-bounds.go": "out-of-bounds.go:3",
    "runtime-error/out-of-bounds.java": "out-of-bounds.java:3",
    "runtime-error/out-of-bounds.js": "out-of-bounds.js:3",
    "runtime-error/out-of-bounds.rs": "out-of-bounds.rs:3",
    "runtime-error/out-of-bounds.ts": "out-of-bounds.ts:8",
    "runtime-error/program.ts": "program.ts:6",
    "runtime-error/sides-swapped.py": "rows and columns are swapped",
    "runtime-error/takes-all-memory.c": "more than 1024 MB",
    "time-limit/each-health.py": "the time depends on the values",
    "time-limit/grid-by-value.cpp": "takes a table by value",
    "time-limit/no-memo.js": "the same room again and again",
    "time-limit/memo-by-value.cpp": "memo-by-value.cpp:2 takes a table by value",
    "time-limit/memo-misses-zero.ts": "looks like a cell that is not yet filled",
    "wrong-answer/freopen.cpp": "the freopen at",
    "wrong-answer/keeps-state.py": "state is kept between calls",
    "returns-nothing/empty.py": 'yours "None"',
}


def every_route(grid, row=0, col=0):
    ahead = [(row + 1, col)] * (row + 1 < len(grid)) + [(row, col + 1)] * (col + 1 < len(grid[0]))
    return max(1, min((every_route(grid, *place) for place in ahead), default=1) - grid[row][col])


@pytest.fixture
def check(command, need):
    def run(path, *flags, env=None):
        need(COMPILERS.get(Path(path).suffix, "python3"))
        done = command("check", "--json", *flags, path, env={"PYTHON": sys.executable, **(env or {})})
        report = json.loads(done.stdout)
        assert done.returncode == (report["verdict"] != "accepted")
        return report, done.stderr

    return run


@pytest.mark.parametrize("name", by_language(SAMPLES))
def test_verdict(check, name):
    kind = name.split("/")[0]
    if "memory" in name and sys.platform != "linux":
        pytest.skip("only Linux has the memory limit")
    # On any machine some grid may take just about the limit, and then there is no hint. Another limit settles it.
    for limit in [0.5, 0.8, 1.3] if kind == "time-limit" else [20]:
        report, said = check(SOLUTIONS / name, "--time-limit", limit)
        if "not when tried again" not in said:
            break
    assert list(report) == ["verdict", "cases", "grid", "expected", "got", "mistakes", "source"]
    assert (report["verdict"], report["mistakes"]) == (
        (kind, []) if kind in VERDICTS else ("wrong-answer", kind.split("+"))
    )
    assert SAYS.get(name, "") in said and (name in SAYS or "Hint" not in said) and len(said) < 10_000
    if kind == "accepted":
        assert report["cases"] >= (200 if "program" in name else 2000) and report["grid"] is None
    elif "line-3" in name:
        assert any(f"{SOLUTIONS / name}{place}" in said for place in (":3", "(3,", '", line 3'))
    elif report["verdict"] == "wrong-answer":
        assert report["got"] != report["expected"] == every_route(report["grid"])


@pytest.mark.parametrize("extension", COMPILERS)
def test_a_file_from_chinese_windows_is_taken_and_left_alone(check, tmp_path, extension):
    text = right(extension).read_text()
    kept = f"{'#' if extension == '.py' else '//'} 地下城游戏\n{text}".replace("\n", "\r\n").encode("gb18030")
    path = tmp_path / f"174. 地下城 $(游戏){extension}"
    path.write_bytes(kept)
    report, said = check(path, "--time-limit", 20)
    assert (report["verdict"], report["mistakes"], report["grid"]) == ("accepted", [], None), said
    assert report["cases"] >= 2000 and "Hint" not in said and len(said) < 10_000
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [kept]


@pytest.mark.parametrize("name", ["largest-sum/forward.py", "greedy/right-on-ties.py", "no-floor/at-the-end.py"])
def test_a_given_grid_shrinks_until_nothing_can_go(check, command, name):
    judge = {}
    exec("from itertools import *\nfrom math import inf\n" + (SOLUTIONS / name).read_text(), judge)

    def fails(grid):
        return bool(grid and grid[0]) and judge["Solution"]().calculateMinimumHP(grid) != every_route(grid)

    given = command("gen", "--size", "8x9", "--kind", "tricky", "--range", "-99..99").stdout
    grid = check(SOLUTIONS / name, "--grid", given)[0]["grid"]
    assert fails(grid)
    for row, rooms in enumerate(grid):
        assert not fails(grid[:row] + grid[row + 1 :])
        for col, room in enumerate(rooms):
            assert not fails([line[:col] + line[col + 1 :] for line in grid])
            for value in range(0, room, 1 if room > 0 else -1):
                assert not fails([*grid[:row], [*rooms[:col], value, *rooms[col + 1 :]], *grid[row + 1 :]])


def test_a_given_grid_finds_what_the_suite_cannot(check, tmp_path):
    path = tmp_path / "odd.py"
    text = right(".py").read_text()
    path.write_text(text.replace("        n = ", "        if dungeon[0][:3] == [7, 77, 777]: return 0\n        n = "))
    assert check(path, "--grid", "[[7,77,777,5],[1,2,3,4]]")[0]["grid"] == [[7, 77, 777]]


def test_a_given_encoding(check, tmp_path):
    path = tmp_path / "wide.py"
    path.write_bytes(right(".py").read_text().encode("utf-16le"))
    assert check(path, "--encoding", "utf-16le", "--grid", "[[-1]]")[0]["verdict"] == "accepted"


def test_any_program(command, binary):
    assert command("check", "--", binary, "solve", "--format", "sized").stdout.startswith("Accepted")
    wrong = json.loads(command("check", "--json", "--", "echo", "1").stdout)
    assert (wrong["verdict"], wrong["grid"], wrong["got"]) == ("wrong-answer", [[-1000]], 1)


def test_reports_are_in_both_languages(command):
    path = SOLUTIONS / "no-floor/at-the-end.py"
    assert command("check", path).stdout.startswith("Wrong answer on [[-1,1]]: yours 1, right 2.\n")
    assert command("check", path, env={"LC_ALL": "zh_CN.UTF-8"}).stdout.startswith("答案错误")


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ([SOLUTIONS / "accepted/bottom-up.cpp"], "Install g++"),
        (["missing.py"], "missing.py"),
        (["solution.cobol"], "cannot tell the language"),
        (["--", "no-such-program"], "cannot start no-such-program"),
    ],
)
def test_a_check_that_cannot_run(command, arguments, says):
    done = command("check", *arguments, env={"CXX": "no-such-compiler"})
    assert (done.returncode, done.stdout) == (2, "") and says in done.stderr


@pytest.mark.parametrize("is_interrupted", [False, True])
def test_nothing_outlives_the_check(binary, need, tmp_path, is_interrupted):
    need("ps")
    path, pids, temporary = tmp_path / "child.py", tmp_path / "pids", tmp_path / "temporary"
    path.write_text(LEAVES_A_CHILD)
    pids.touch()
    temporary.mkdir()
    env = {**os.environ, "PIDS": str(pids), "TMPDIR": str(temporary), "PYTHON": sys.executable}
    limit = "600" if is_interrupted else "0.5"
    check = subprocess.Popen([binary, "check", path, "--unconfined", "--time-limit", limit], env=env)
    wait_until(pids.read_text)
    if is_interrupted:
        assert not any(map(is_gone, pids.read_text().split()))
        check.send_signal(signal.SIGINT)
    assert check.wait(60) == (130 if is_interrupted else 1)
    wait_until(lambda: all(map(is_gone, pids.read_text().split())))
    assert not list(temporary.iterdir())


def test_a_version_managers_script_is_started_once(command, tmp_path):
    shim, starts = tmp_path / "python3", tmp_path / "starts"
    shim.write_text(f'#!/bin/sh\necho >> "{starts}"\nexec "{sys.executable}" "$@"\n')
    shim.chmod(0o755)
    done = command("check", SOLUTIONS / "no-floor/at-the-end.py", env={"PATH": str(tmp_path), "PYTHON": ""})
    assert "known mistake" in done.stdout and starts.read_text() == "\n"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only on Linux is processor time measured")
def test_load_is_not_held_against_a_solution(command, tmp_path):
    def on_one_core():
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    # One grid takes half the limit, on a core that it shares with seven busy programs.
    path = tmp_path / "busy.py"
    spin = "end = time.process_time() + 0.1 * (dungeon == [[77]])\n        while time.process_time() < end: pass"
    path.write_text(right(".py").read_text().replace("  n = ", f"  {spin}\n        n = ", 1))
    load = [subprocess.Popen(["sh", "-c", "while :; do :; done"], preexec_fn=on_one_core) for _ in range(7)]
    try:
        flags = ["--grid", "[[77]]", "--time-limit", 0.2]
        done = command("check", path, *flags, env={"PYTHON": sys.executable}, preexec_fn=on_one_core)
    finally:
        for process in load:
            process.kill()
            process.wait()
    assert done.stdout.startswith("Accepted")


def test_a_solution_that_sleeps_runs_out_of_clock(check, tmp_path):
    path = tmp_path / "sleeps.py"
    path.write_text("def calculateMinimumHP(grid):\n    time.sleep(600)\n")
    assert check(path, "--time-limit", 0.1)[0]["verdict"] == "time-limit"


@pytest.mark.slow
@pytest.mark.parametrize(
    "ending",
    [
        "import atexit; atexit.register(print, answer)",
        "out = open(1, 'w'); out.write(str(answer))",
        "import threading; threading.Timer(0.001, print, [answer]).start()",
        "print(answer); sys.exit()",
    ],
)
def test_a_python_program_ends_as_it_would_by_itself(check, tmp_path, ending):
    path = tmp_path / "program.py"
    solution = right(".py").read_text().split("assert")[0].replace("calculateMinimumHP", "f")
    reads = "_, *grid = ([*map(int, line.split())] for line in sys.stdin)"
    imports = "import sys\nfrom math import *\nfrom typing import *"
    path.write_text("\n".join([imports, solution, reads, "answer = Solution().f(grid)", ending]))
    report, said = check(path)
    assert report["verdict"] == "accepted", said
