"""Usage: python driver.py driven|program NAME FOLDER

The solution is in solution.txt. NAME is what its author calls it, and FOLDER is where they keep it.
This runs on the user's Python, which may be older than the package's.
"""

from __future__ import annotations
import __future__

import ast
import linecache
import os
import sys
import textwrap
import threading
import traceback
import types

# A whole program is started once for each grid, and typing is slow to import.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Solve = Callable[[list[list[int]]], object]

ENTRY = "calculateMinimumHP"
RECURSION_LIMIT = 100_000
STACK_BYTES = 200 << 20
MAX_ANSWER_LENGTH = 60
MAX_FRAMES_SHOWN = 4
DEFINITIONS = (ast.ClassDef, ast.FunctionDef, ast.Import, ast.ImportFrom)
# What the judge supplies, and two names of Python 2.
PRELUDE = """
import array, bisect, collections, copy, functools, heapq, itertools, math, operator, random, re, string, sys
from typing import *
from bisect import *
from collections import *
from copy import *
from functools import *
from heapq import *
from itertools import *
from math import *
from operator import *
from builtins import pow
from sys import maxsize
xrange, sys.maxint = range, maxsize
"""


def is_test_code(statement: ast.stmt) -> bool:
    used = {getattr(node, "attr", getattr(node, "id", None)) for node in ast.walk(statement)}
    return not isinstance(statement, DEFINITIONS) and (ENTRY in used or "main" in used)


def find_entry(names: dict[str, Any]) -> Solve | None:
    classes = {name: value for name, value in names.items() if isinstance(value, type) and hasattr(value, ENTRY)}
    if len(classes) > 1 and "Solution" not in classes:
        raise NameError(f"{list(classes)} all have {ENTRY}; name the one to check Solution")
    if not classes:
        return names.get(ENTRY)
    owner = classes.get("Solution") or classes.popitem()[1]
    return lambda grid: owner().calculateMinimumHP(grid)


def load(text: str, name: str) -> Solve:
    """Runs a statement at a time, so that the file's own test code can be left out, or fail."""
    module = sys.modules["solution"] = types.ModuleType("solution")
    names = vars(module)
    exec(PRELUDE, names)
    names.update(print=lambda *_, **__: None, __file__=name)
    failure: BaseException = NameError(f"{name} has no Solution.{ENTRY}")
    for statement in ast.parse(text, name).body:
        if is_test_code(statement):
            continue
        code = compile(ast.Module([statement], []), name, "exec", __future__.annotations.compiler_flag)
        try:
            exec(code, names)
        except BaseException as error:
            if isinstance(statement, DEFINITIONS):
                failure = error
            if isinstance(error, ImportError):
                sys.stderr.write(f"{error}\n")
    solve = find_entry(names)
    if solve is None:
        raise failure
    return solve


def drive(solve: Solve) -> None:
    # Loading the solution may have lowered it.
    sys.setrecursionlimit(RECURSION_LIMIT)
    with open("cases") as cases, open("answers", "a", buffering=1) as answers:
        answers.write("ready\n")
        for _ in range(int(next(cases))):
            rows = int(next(cases).split()[0])
            grid = [list(map(int, next(cases).split())) for _ in range(rows)]
            answer = str(solve(grid))[:MAX_ANSWER_LENGTH]
            answers.write(" ".join(answer.split()) + "\n")


def report(error: Exception, name: str) -> None:
    """Prints the error, with the solution's own frames."""
    frames = traceback.extract_tb(error.__traceback__, -MAX_FRAMES_SHOWN)
    sys.stderr.writelines(traceback.format_list([frame for frame in frames if frame.filename == name]))
    sys.stderr.writelines(traceback.format_exception_only(type(error), error))
    sys.stderr.flush()


def run(mode: str, name: str) -> None:
    try:
        with open("solution.txt", encoding="utf-8") as file:
            text = textwrap.dedent(file.read())
        # Tracebacks quote their lines from here.
        linecache.cache[name] = (len(text), None, text.splitlines(True), name)
        if mode == "driven":
            drive(load(text, name))
        else:
            exec(compile(text, name, "exec", dont_inherit=True), {"__name__": "__main__"})
    except Exception as error:
        report(error, name)
        os._exit(1)


def main() -> None:
    mode, name, folder = sys.argv[1:]
    # A whole program must not take these for its own.
    del sys.argv[1:]
    sys.path.append(folder)
    sys.setrecursionlimit(RECURSION_LIMIT)
    # A thread's stack can be made deep on any system.
    threading.stack_size(STACK_BYTES)
    thread = threading.Thread(target=run, args=(mode, name))
    thread.start()
    thread.join()


main()
