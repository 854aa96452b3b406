"""Usage: python driver.py driven|program|forking FUNCTION NAME ORIGIN FOLDERS [COUNT]

The solution is in solution.txt, beside this file. NAME is what its author calls it, ORIGIN is where they keep it, and
FOLDERS lists where its modules may be. In the mode `forking` it is a whole program, which reads COUNT before a grid.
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
    from collections.abc import Callable, Iterator
    from typing import Any, NoReturn, TextIO

    Solve = Callable[[list[list[int]]], object]

MODE, ENTRY, NAME, ORIGIN, FOLDERS, *COUNT = sys.argv[1:]
SIZE_NAME = r"(?i)[mnrchw]\d*$|.*(row|col|height|width)"
RECURSION_LIMIT = 100_000
STACK_BYTES = 200 << 20
MAX_ANSWER_LENGTH = 60
MAX_FRAMES_SHOWN = 4
READ_BYTES = 1 << 16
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
# The names that failed imports would have bound, with the reasons. What was refused may have bound any.
missing: dict[str, Exception] = {}


def is_test_code(statement: ast.stmt) -> bool:
    used = {getattr(node, "attr", getattr(node, "id", None)) for node in ast.walk(statement)}
    return not isinstance(statement, DEFINITIONS) and not used.isdisjoint([ENTRY, "main"])


def find_entry(names: dict[str, Any], text: str) -> Solve | None:
    classes = {name: value for name, value in names.items() if isinstance(value, type) and hasattr(value, ENTRY)}
    if len(classes) > 1 and "Solution" not in classes:
        raise NameError(" ".join(["minhp-several-classes", *classes]))
    if not classes:
        return with_sizes(lambda: names[ENTRY], text) if callable(names.get(ENTRY)) else None
    owner = classes.get("Solution") or classes.popitem()[1]
    return with_sizes(lambda: getattr(owner(), ENTRY), text)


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


def own_package() -> str:
    """Makes a package of the solution's folder, for imports that start with a dot."""
    package = sys.modules["minhp_own"] = types.ModuleType("minhp_own")
    package.__path__ = FOLDERS.split(os.pathsep)[:1]
    return package.__name__


def load(text: str) -> Solve:
    """Runs a statement at a time, so that the file's own test code can be left out, or fail."""
    module = sys.modules["solution"] = types.ModuleType("solution")
    names = vars(module)
    exec("\n".join(PRELUDE), names)
    if "Sorted" in text:
        with contextlib.suppress(ImportError):
            exec("from sortedcontainers import *", names)
    names.update(print=lambda *_, **__: None, __file__=ORIGIN, __package__=own_package())
    failure: BaseException = NameError(f"{NAME} has no Solution.{ENTRY}")
    for statement in ast.parse(text, NAME).body:
        if is_test_code(statement):
            continue
        code = compile(ast.Module([statement], []), NAME, "exec", __future__.annotations.compiler_flag)
        try:
            exec(code, names)
        except BaseException as error:
            if isinstance(statement, DEFINITIONS):
                failure = error
            if isinstance(error, ImportError):
                missing.update((alias.asname or alias.name, error) for alias in getattr(statement, "names", []))
            elif isinstance(error, PermissionError):
                missing["*"] = error
    solve = find_entry(names, text)
    if solve is None:
        raise failure
    return solve


def grids(cases: TextIO) -> Iterator[list[str]]:
    """The lines of each grid, of which the first has its size."""
    for _ in range(int(next(cases))):
        size = next(cases)
        yield [size, *(next(cases) for _ in range(int(size.split()[0])))]


def drive(solve: Solve) -> None:
    # Loading the solution may have lowered it.
    sys.setrecursionlimit(RECURSION_LIMIT)
    with open("cases") as cases, open("answers", "a", buffering=1) as answers:
        answers.write("ready\n")
        for _, *rows in grids(cases):
            answer = str(solve([list(map(int, row.split())) for row in rows]))[:MAX_ANSWER_LENGTH]
            answers.write(" ".join(answer.split()) + "\n")


def run_program(program: types.CodeType) -> dict[str, Any]:
    """Runs it with Python's own limit on recursion, as a judge does, and gives its globals."""
    names = {"__name__": "__main__", "__file__": ORIGIN}
    with contextlib.suppress(SystemExit):
        exec(program, names)
    return names


def import_libraries(text: str) -> None:
    """Imports once what every child would import. The solution's own modules may read the input."""
    for statement in ast.parse(text).body:
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            with contextlib.suppress(Exception):
                exec(compile(ast.Module([statement], []), NAME, "exec"), {})


def be_child(program: types.CodeType, output: int) -> NoReturn:
    """Ends as Python would, but without freeing every module, which takes longer than most grids."""
    import atexit

    os.dup2(os.open("input", os.O_RDONLY), 0)
    os.dup2(output, 1)
    # The old ones remember that they could seek.
    sys.stdin, sys.stdout = (open(number, mode, closefd=False) for number, mode in enumerate("rw"))  # noqa: SIM115
    sys.__stdin__, sys.__stdout__ = sys.stdin, sys.stdout  # type: ignore[misc,assignment]
    names = run_program(program)
    while others := [one for one in threading.enumerate() if not one.daemon and one is not threading.current_thread()]:
        others[0].join()
    atexit._run_exitfuncs()
    with contextlib.suppress(ValueError):
        sys.stdout.flush()
    # This closes the files that it has left open.
    names.clear()
    for stream in filter(None, (sys.stdout, sys.__stdout__, sys.stderr)):
        with contextlib.suppress(ValueError):
            stream.flush()
    os._exit(0)


def last_line_of_child(program: types.CodeType) -> str:
    """If the child fails, so does this process, in the same way."""
    ours, theirs = os.pipe()
    child = os.fork()
    if child == 0:
        be_child(program, theirs)
    os.close(theirs)
    printed = b""
    while more := os.read(ours, READ_BYTES):
        printed = printed[-READ_BYTES:] + more
    os.close(ours)
    _, status = os.waitpid(child, 0)
    if os.WIFSIGNALED(status):
        os.kill(os.getpid(), os.WTERMSIG(status))
    if status != 0:
        os._exit(os.WEXITSTATUS(status) or 1)
    return printed.decode(errors="replace").rstrip().rpartition("\n")[2]


def fork_for_each_grid(program: types.CodeType) -> None:
    with open("cases") as cases:
        inputs = ["".join(COUNT + lines) for lines in grids(cases)]
    with open("answers", "a", buffering=1) as answers:
        answers.write("ready\n")
        for text in inputs:
            # Some programs ask for the size of their input, which a pipe does not have.
            with open("input", "w") as file:
                file.write(text)
            answers.write(last_line_of_child(program) + "\n")
            os.remove("input")


def report(error: Exception) -> None:
    """Prints the error, with the frames of the solution and its helpers."""
    frames = traceback.extract_tb(error.__traceback__, -MAX_FRAMES_SHOWN)
    copies = os.path.join(os.path.dirname(__file__), "own")
    own = [frame for frame in frames if frame.filename == NAME or frame.filename.startswith(copies)]
    sys.stderr.writelines(traceback.format_list(own))
    sys.stderr.writelines(traceback.format_exception_only(type(error), error))
    if isinstance(error, NameError):
        causes = (cause for unbound, cause in missing.items() if unbound == "*" or f"'{unbound}'" in str(error))
        sys.stderr.writelines(f"{cause}\n" for cause in causes)
    sys.stderr.flush()


def run() -> None:
    try:
        with open(os.path.join(os.path.dirname(__file__), "solution.txt"), encoding="utf-8") as file:
            text = textwrap.dedent(file.read())
        # Tracebacks quote their lines from here.
        linecache.cache[NAME] = (len(text), None, text.splitlines(True), NAME)
        if MODE == "forking":
            import_libraries(text)
        sys.path += FOLDERS.split(os.pathsep)
        if MODE == "driven":
            sys.setrecursionlimit(RECURSION_LIMIT)
            drive(load(text))
        elif MODE == "forking":
            fork_for_each_grid(compile(text, NAME, "exec", dont_inherit=True))
        else:
            run_program(compile(text, NAME, "exec", dont_inherit=True))
    except Exception as error:
        report(error)
        os._exit(1)


def main() -> None:
    # A whole program must not take these for its own.
    del sys.argv[1:]
    # A thread's stack can be made deep on any system.
    threading.stack_size(STACK_BYTES)
    thread = threading.Thread(target=run)
    thread.start()
    thread.join()


# The page imports this file.
if __name__ == "__main__":
    main()
