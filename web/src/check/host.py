"""Runs a solution in Pyodide, with the driver that the command uses."""

import contextlib
import functools
import importlib
import io
import json
import linecache
import sys
import textwrap
from collections.abc import Callable

import driver

# A browser has too little stack for recursion through C, so `cache` is to be the one that is written in Python.
sys.modules["_functools"] = None  # type: ignore[assignment]
importlib.reload(functools)


def failure(kind: str, error: Exception) -> str:
    with contextlib.redirect_stderr(io.StringIO()) as printed:
        driver.report(error)
    return json.dumps({"kind": kind, "printed": printed.getvalue()})


def load(code: str) -> Callable[[str], str] | str:
    """A function from the JSON of a grid to that of an outcome, or else the JSON of why there is none."""
    text = textwrap.dedent(code)
    linecache.cache[driver.NAME] = (len(text), None, text.splitlines(True), driver.NAME)
    try:
        solve = driver.load(text)
    except Exception as error:
        return failure("compileError" if isinstance(error, SyntaxError) else "noEntry", error)
    sys.setrecursionlimit(driver.RECURSION_LIMIT)

    def call(grid: str) -> str:
        try:
            return json.dumps({"kind": "answer", "text": str(solve(json.loads(grid)))[: driver.MAX_ANSWER_LENGTH]})
        except BaseException as error:
            return failure("crash", error if isinstance(error, Exception) else RuntimeError(repr(error)))

    return call
