"""The command of release 0.1.0: every subcommand, flag, JSON key and exit code.

NEVER EDIT THIS FILE, nor `inputs` and `solutions`. They stand for users' scripts, so a change that
fails here breaks a promise. Pin a later release in files of its own.

Only promises are pinned. Objects may gain keys, and prose, notes and pictures may change.
"""

import json
import os
import shlex
import shutil
import signal
import struct
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ENVIRONMENT = {**os.environ, "LC_ALL": "C.UTF-8", "PYTHON": sys.executable}
CLASSIC = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]"
LEGEND = "--legend M=-10 --legend P=10"
# The answer is 43, and with no work allowed a search cannot tell.
UNDECIDED = "needs-a-search.json --moves 4 --step-cost 1 --budget 0"
MISTAKES = """no-floor zero-is-alive bad-border larger-neighbour min-for-floor exit-sign skips-first-room
    skips-last-room largest-sum forward-table greedy bound-too-small""".split()  # noqa: SIM905
COMPILERS = {"c": "cc", "cpp": "c++", "go": "go", "java": "javac", "js": "node", "py": sys.executable, "rs": "rustc"}


@dataclass
class Case:
    """A command line, and what it must give.

    `out` is the whole output, a function that judges it, or a list with some keys of each line's
    JSON object. A key's value may be such a function too. `file` is judged in place of the output.
    """

    line: str
    out: object
    code: int = 0
    stdin: str = ""
    file: str | None = None
    program: str | None = None


def some_text(value):
    return isinstance(value, str) and value.strip() != ""


def has(part):
    return lambda value: part in value


def has_chinese(text):
    return any("\u4e00" <= character <= "\u9fff" for character in text)


def is_english(text):
    return some_text(text) and not has_chinese(text)


def is_count(value):
    return type(value) is int and value > 0


def holds_43(bounds):
    low, high = bounds
    return low <= 43 and (high is None or high >= 43)


def is_npy_of(*rooms):
    return lambda data: data.startswith(b"\x93NUMPY") and data.endswith(struct.pack(f"<{len(rooms)}i", *rooms))


NO_ROUTE = {"route": None, "start_health": None, "health_after": None, "tightest": None}
UNREAD = {"index": 0, "status": "error", "rows": None, "cols": None, "min_health": None, "error": some_text}

INPUTS = [
    Case(f"solve {CLASSIC}", "7\n"),
    Case("solve", "7\n", stdin=CLASSIC),
    Case("solve -", "7\n", stdin=CLASSIC),
    Case("solve classic.csv cases.in", "classic.csv: 7\ncases.in: 4\ncases.in: 2\n"),
    Case("solve classic.csv --threads 3", "7\n"),
    *(
        Case(f"solve {arguments}{forced}", out)
        for name, arguments, out in [
            ("literal", "classic.json", "7\n"),
            ("table", "classic.csv", "7\n"),
            ("sized", "classic.in", "7\n"),
            ("cases", "cases.in", "4\n2\n"),
            ("npy", "classic.npy", "7\n"),
            ("xlsx", "two-sheets.xlsx --sheet Hard", "13\n"),
            ("map", f"corridor.txt {LEGEND}", "11\n"),
            ("tiled", "corridor.tmx --legend ogre=-10", "13\n"),
        ]
        for forced in ["", f" --format {name}"]
    ),
    Case("solve counting-row.csv --header", "16\n"),
    Case("solve counting-row.csv --no-header", "4\n"),
    Case("solve counting-column.csv --labels", "21\n"),
    Case("solve counting-column.csv --no-labels", "4\n"),
    Case("solve blank.csv --blank 0", "6\n"),
    Case("solve blank.csv --blank wall", "7\n"),
]

RULES = [
    Case("solve vault.txt --rules rules.toml", "15\n"),
    Case("solve vault.txt --rules rules.toml --cap 12", "cap-too-low\n", code=1),
    Case("solve unmarked.txt --rules every-rule.toml", "6\n"),
    Case("solve walled.txt", "walled-off\n", code=1),
    Case("solve [[0,-9,0,0,0],[0,-9,0,-9,0],[0,0,0,-9,0]] --moves right-down", "10\n"),
    Case("solve [[0,-9,0,0,0],[0,-9,0,-9,0],[0,0,0,-9,0]] --moves 4", "1\n"),
    Case("solve [[0,-9],[-9,0]] --moves 8", "1\n"),
    Case("solve [[-1,-2,-4,-8]] --start 0,2", "13\n"),
    Case("solve [[-1,-2,-4,-8]] --start 0,2 --exit 0,0 --exit 0,3", "8\n"),
    Case(f"solve corridor.txt {LEGEND} --cap 21", "11\n"),
    Case(f"solve corridor.txt {LEGEND} --step-cost 1", "15\n"),
    Case(f"solve corridor.txt {LEGEND} --rooms once", "11\n"),
    Case(f"solve corridor.txt {LEGEND} --rooms repeat", "1\n"),
    Case("solve corridor.txt --legend M=-10 --legend P=10:repeat", "1\n"),
    Case("solve corridor.txt --legend M=-10 --legend P=10:once --rooms repeat", "11\n"),
    Case("solve corridor.txt --others -3", "10\n"),
    Case("solve --legend a=start --legend b=floor --legend c=exit --legend d=wall --step-cost 1", "3\n", stdin="abcd"),
    Case("solve needs-a-search.json --moves 4 --step-cost 1 --budget 100000000", "43\n"),
    Case(f"solve {UNDECIDED}", "undecided\n", code=3),
]

JSON_KEYS = [
    Case(
        f"solve {CLASSIC} --json",
        [{"source": "argument", "index": 0, "status": "solved", "rows": 3, "cols": 3, "min_health": 7}],
    ),
    Case("solve --json", [{"source": "-", "rows": 1, "cols": 2, "min_health": 4}], stdin="[[-1,-2]]"),
    Case("solve cases.in --json", [{"source": "cases.in", "index": 0}, {"source": "cases.in", "index": 1}]),
    Case(
        "solve classic.csv --json --route --table",
        [
            {
                "route": [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2]],
                "start_health": 7,
                "health_after": [5, 2, 5, 6, 1],
                "tightest": [2, 2],
                "table": [[7, 5, 2], [6, 11, 5], [1, 1, 6]],
            }
        ],
    ),
    Case("solve [[0,0],[0,0]] --json --route", [{"route": [[0, 0], [0, 1], [1, 1]], "tightest": [0, 0]}]),
    Case("solve classic.csv --json --route --health 9", [{"survives": True, "margin": 2, "start_health": 9}]),
    Case("solve classic.csv --json --route --health 6", [{"survives": False, "margin": -1, "start_health": 7}], code=1),
    Case(
        "solve walled.txt --json --route --table --health 5",
        [
            {"status": "walled-off", "min_health": None, "survives": False, "margin": None}
            | {"table": [[None, None, None, 1, 1]], **NO_ROUTE}
        ],
        code=1,
    ),
    Case(f"solve corridor.txt {LEGEND} --cap 15 --json", [{"status": "cap-too-low", "min_health": None}], code=1),
    Case(f"solve {UNDECIDED} --json", [{"status": "undecided", "min_health": None, "bounds": holds_43}], code=3),
    Case(f"solve {UNDECIDED} --json --health 42", [{"survives": None, "margin": None}], code=3),
    Case("solve missing.csv classic.csv --json", [{"source": "missing.csv", **UNREAD}, {"min_health": 7}], code=2),
]

EXIT_CODES = [
    Case("solve classic.csv --route --table", some_text),
    Case("solve classic.csv --health 7", some_text),
    Case("solve classic.csv --health 6", some_text, code=1),
    Case(f"solve classic.csv --health {2**62}", some_text),
    # Of several, the first of 2, 1, 3 and 0 counts.
    Case(f"solve classic.csv {UNDECIDED}", some_text, code=3),
    Case(f"solve walled.txt {UNDECIDED}", some_text, code=1),
    Case("solve walled.txt ragged.csv", "walled.txt: walled-off\n", code=2),
    *(
        Case(line, "", code=2)
        for line in [
            "no-such-command",
            "solve --no-such-flag",
            "solve missing.csv",
            "solve ragged.csv",
            "solve blank.csv",
            "solve corridor.txt",
            "solve counting-row.csv",
            "solve two-sheets.xlsx",
            "solve [[0,1.5]]",
            "solve [[2147483648]]",
            "solve classic.csv --health 0",
            "solve classic.csv --cap 5 --health 6",
            "solve classic.csv --start 3,0",
            "show ragged.csv",
            "explain ragged.csv",
            "check missing.py",
            "gen --size 0x3",
        ]
    ),
]

EVERY_RULE = "--moves 4 --start 0,1 --exit 0,4 --cap 30 --step-cost 1 --rooms once --others floor --budget 1000000"
READING_FLAGS = [
    "classic.in --format sized",
    "counting-row.csv --header",
    "counting-row.csv --no-header",
    "counting-column.csv --labels",
    "counting-column.csv --no-labels",
    "blank.csv --blank 0",
    "two-sheets.xlsx --sheet Hard",
]

PICTURES = [
    *(Case(f"{command} {flags}", some_text) for command in ["show", "explain"] for flags in READING_FLAGS),
    *(Case(f"{command} {CLASSIC} --lang en", is_english) for command in ["show", "explain"]),
    *(Case(f"{command} - --lang zh", has_chinese, stdin=CLASSIC) for command in ["show", "explain"]),
    Case("show vault.txt --rules rules.toml", has("15")),
    Case(f"show unmarked.txt {LEGEND} {EVERY_RULE} --health 6", some_text),
    Case(f"show unmarked.txt {LEGEND} {EVERY_RULE} --health 5", some_text, code=1),
    Case(f"show {UNDECIDED}", some_text, code=3),
    Case("show classic.csv -o a.svg", has(b"<svg"), file="a.svg"),
    Case("show classic.csv --output a.png", has(b"\x89PNG"), file="a.png"),
    Case("explain classic.csv -o a.html", has(b"<html"), file="a.html"),
    Case("explain classic.csv --output a.html", has(b"<html"), file="a.html"),
]

GENERATED = [
    Case("gen --size 2x3", "[[60,-482,-969],[166,-873,-607]]\n"),
    Case("gen --size 2x3 --seed 7 --range -9..9 --kind harsh", "[[-5,-9,0],[-3,-5,-7]]\n"),
    Case("gen --size 2x3 --seed 7 --range -9..9 --kind uniform", "[[-2,-9,8],[2,-1,-5]]\n"),
    Case("gen --size 2x3 --seed 7 --range -9..9 --kind extreme", "[[-9,9,-9],[-9,-9,9]]\n"),
    Case("gen --size 4x5 --kind tricky", lambda out: list(map(len, json.loads(out))) == [5] * 4),
    Case("gen --size 1x3 --count 2 --format literal", "[[60,-482,-969]]\n[[166,-873,-607]]\n"),
    Case("gen --size 1x3 --count 2 --format cases", "2\n1 3\n60 -482 -969\n1 3\n166 -873 -607\n"),
    Case("gen --size 2x3 --format table", "60,-482,-969\n166,-873,-607\n"),
    Case("gen --size 2x3 --format sized", "2 3\n60 -482 -969\n166 -873 -607\n"),
    Case("gen --size 1x3 --format npy -o grid", is_npy_of(60, -482, -969), file="grid"),
    Case("gen --size 1x3 -o a.npy", is_npy_of(60, -482, -969), file="a.npy"),
    Case("gen --size 1x3 --output a.csv", b"60,-482,-969\n", file="a.csv"),
]

ACCEPTED = {"verdict": "accepted", "cases": is_count, "grid": None, "expected": None, "got": None, "mistakes": []}
PYTHON = shlex.quote(sys.executable)

CHECKS = [
    *(
        Case(f"check accepted.{extension} --json --time-limit 20", [ACCEPTED], program=compiler)
        for extension, compiler in COMPILERS.items()
    ),
    *(
        Case(f"check {name}.py --json --time-limit 20", [{"verdict": "wrong-answer", "mistakes": has(name)}], code=1)
        for name in MISTAKES
    ),
    Case("check program.py --json --time-limit 20", [ACCEPTED]),
    Case("check accepted.py --time-limit 20 --seed 5 --lang en", is_english),
    Case(f"check no-floor.py --time-limit 20 --grid {CLASSIC} --lang zh", has_chinese, code=1),
    Case(
        f"check --json --time-limit 20 -- {PYTHON} -S -c print(1)",
        [{"verdict": "wrong-answer", "cases": is_count, "grid": [[-1]], "expected": 2, "got": 1}],
        code=1,
    ),
    Case("check compile-error.py --json", [{"verdict": "compile-error", "grid": None}], code=1),
    Case("check runtime-error.py --json --time-limit 20", [{"verdict": "runtime-error", "got": None}], code=1),
    Case("check time-limit.py --json --time-limit 0.2", [{"verdict": "time-limit", "got": None}], code=1),
]

COMMANDS = ["solve", "show", "explain", "check", "gen", "completions", "man"]

HELP = [
    *(Case(line, has("minhp")) for line in ["-h", "--help", "help", "-V", "--version", "man"]),
    *(Case(line, has(name)) for name in COMMANDS for line in [f"{name} -h", f"{name} --help", f"help {name}"]),
    *(Case(f"completions {shell}", has("minhp")) for shell in ["bash", "elvish", "fish", "powershell", "zsh"]),
]

CASES = [*INPUTS, *RULES, *JSON_KEYS, *EXIT_CODES, *PICTURES, *GENERATED, *CHECKS, *HELP]


@pytest.fixture
def folder(tmp_path):
    for name in "inputs", "solutions":
        shutil.copytree(HERE / name, tmp_path, dirs_exist_ok=True)
    return tmp_path


@pytest.fixture
def run(binary, folder):
    def run(line, stdin=""):
        arguments = [binary, *shlex.split(line)]
        return subprocess.run(
            arguments, input=stdin, capture_output=True, encoding="utf-8", cwd=folder, env=ENVIRONMENT
        )

    return run


def assert_matches(found, expected):
    if callable(expected):
        assert expected(found), found
    else:
        # Unlike ==, this tells true from 1, and 7.0 from 7.
        assert repr(found) == repr(expected)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.line)
def test_command(case, run, folder, need):
    if case.program:
        need(case.program)
    done = run(case.line, case.stdin)
    assert done.returncode == case.code, done.stderr
    if case.code == 2:
        assert some_text(done.stderr)

    if case.file:
        assert_matches((folder / case.file).read_bytes(), case.out)
    elif isinstance(case.out, list):
        for line, keys in zip(done.stdout.splitlines(), case.out, strict=True):
            for key, expected in keys.items():
                assert_matches(json.loads(line)[key], expected)
    else:
        assert_matches(done.stdout, case.out)


def test_a_suite_is_numbered_inputs_with_their_answers(run, folder):
    assert run("gen --suite suite --seed 3").returncode == 0
    inputs = sorted((folder / "suite").glob("*.in"))
    assert inputs
    for path in inputs:
        assert path.stem.isdigit()
        assert run("solve --format sized", path.read_text()).stdout == path.with_suffix(".out").read_text()


def test_ctrl_c_ends_a_check_with_130(binary, folder):
    started = folder / "started"
    arguments = [binary, "check", "--time-limit", "600", "--", sys.executable, "waits.py", started]
    with subprocess.Popen(arguments, cwd=folder, env=ENVIRONMENT) as check:
        while not started.exists() and check.poll() is None:
            time.sleep(0.02)
        check.send_signal(signal.SIGINT)
    assert check.returncode == 130
