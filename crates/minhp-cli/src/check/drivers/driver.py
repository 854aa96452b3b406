"""Usage: python driver.py driven|program NAME FOLDER

The solution is in solution.txt. NAME is what its author calls it, and FOLDER is where they keep it.
This runs on the user's Python, which may be older than the package's.
"""

from __future__ import annotations
import __future__

import ast
import contextlib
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

ENTRIES = ("calculateMinimumHP", "minPoints")
SIZE_NAME = r"(?i)[mnrchw]\d*$|.*(row|col|height|width)"
RECURSION_LIMIT = 100_000
STACK_BYTES = 200 << 20
MAX_ANSWER_LENGTH = 60
MAX_FRAMES_SHOWN = 4
DEFINITIONS = (ast.ClassDef, ast.FunctionDef, ast.Import, ast.ImportFrom)
# What the judge supplies. Some modules have a function of their own name, so the modules come last.
MODULES = [
    "typing",
    "string",
    "re",
    "datetime",
    "collections",
    "heapq",
    "bisect",
    "copy",
    "math",
    "random",
    "statistics",
    "itertools",
    "functools",
    "operator",
    "io",
    "sys",
    "json",
    "builtins",
]
PRELUDE = [
    *(f"from {module} import *" for module in MODULES),
    *(f"import {module}" for module in [*MODULES, "array", "time"]),
    "xrange, sys.maxint = range, sys.maxsize",
]
# The names that failed imports would have bound, with the reasons.
missing: dict[str, ImportError] = {}


def is_test_code(statement: ast.stmt) -> bool:
    used = {getattr(node, "attr", getattr(node, "id", None)) for node in ast.walk(statement)}
    return not isinstance(statement, DEFINITIONS) and not used.isdisjoint([*ENTRIES, "main"])


def find_entry(names: dict[str, Any], entry: str, text: str) -> Solve | None:
    classes = {name: value for name, value in names.items() if isinstance(value, type) and hasattr(value, entry)}
    if len(classes) > 1 and "Solution" not in classes:
        raise NameError(" ".join(["minhp-several-classes", *classes]))
    if not classes:
        return with_sizes(lambda: names[entry], text) if callable(names.get(entry)) else None
    owner = classes.get("Solution") or classes.popitem()[1]
    return with_sizes(lambda: getattr(owner(), entry), text)


def with_sizes(fresh: Callable[[], Any], text: str) -> Solve:
    """The function takes the grid alone, or with the numbers of rows and columns after or before it."""
    import inspect
    import re

    def likeness_to_grid(name: str) -> tuple[bool, bool]:
        return bool(re.search(rf"\b{name}\[", text)), not re.match(SIZE_NAME, name)

    parameters = inspect.signature(fresh()).parameters.values()
    required = [parameter.name for parameter in parameters if parameter.default is parameter.empty]
    if len(required) != 3:
        return lambda grid: fresh()(grid)
    if likeness_to_grid(required[2]) > likeness_to_grid(required[0]):
        return lambda grid: fresh()(len(grid), len(grid[0]), grid)
    return lambda grid: fresh()(grid, len(grid), len(grid[0]))


def load(text: str, name: str) -> Solve:
    """Runs a statement at a time, so that the file's own test code can be left out, or fail."""
    module = sys.modules["solution"] = types.ModuleType("solution")
    names = vars(module)
    exec("\n".join(PRELUDE), names)
    if "Sorted" in text:
        with contextlib.suppress(ImportError):
            exec("from sortedcontainers import *", names)
    names.update(print=lambda *_, **__: None, __file__=name)
    failure: BaseException = NameError(f"{name} has no Solution.{ENTRIES[0]}")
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
                missing.update((alias.asname or alias.name, error) for alias in getattr(statement, "names", []))
    for entry in ENTRIES:
        solve = find_entry(names, entry, text)
        if solve is not None:
            return solve
    raise failure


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
    if isinstance(error, NameError):
        causes = (cause for unbound, cause in missing.items() if unbound == "*" or f"'{unbound}'" in str(error))
        sys.stderr.writelines(f"{cause}\n" for cause in causes)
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
