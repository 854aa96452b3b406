"""What the tests of `minhp check` share."""

import subprocess
import time
from pathlib import Path

import pytest

SOLUTIONS = Path(__file__).with_name("solutions")
COMPILERS = {".c": "cc", ".cpp": "c++", ".go": "go", ".java": "javac", ".js": "node", ".py": "python3", ".rs": "rustc"}
COMPILERS |= {".cs": "dotnet", ".ts": "tsc"}
LEAVES_A_CHILD = """
import os, subprocess, sys, time
class Solution:
    def calculateMinimumHP(self, dungeon):
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        with open(os.environ["PIDS"], "a") as pids:
            pids.write(f"{os.getpid()} {child.pid} ")
        time.sleep(600)
"""


def right(extension):
    """The plainest right solution in a language."""
    return SOLUTIONS / "accepted" / f"{'in-place' if extension == '.c' else 'bottom-up'}{extension}"


def by_language(cases, file=str):
    """The cases as parameters. One is slow if its `file` is in a language other than Python and Rust."""
    others = tuple(COMPILERS.keys() - {".py", ".rs"})
    return [pytest.param(case, marks=[pytest.mark.slow] * file(case).endswith(others)) for case in cases]


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(pid):
    return subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True).stdout.strip()[:1] in b"Z"
