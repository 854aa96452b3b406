use super::{Language, Protocol, Recipe, Source, string_literal, tool};

pub const PYTHON: Language = Language {
    extensions: &["py", "py3"],
    entry: "calculateMinimumHP",
    sign_of_main: None,
    comment: "#",
    install: "Python 3",
    environment: &[],
    recipe,
};

const DRIVER: &str = r#"
import __future__, ast, linecache, os, sys, textwrap, threading, traceback, types

JUDGE = """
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
DEFINITIONS = (ast.ClassDef, ast.FunctionDef, ast.Import, ast.ImportFrom)

def load(text):
    module = sys.modules["solution"] = types.ModuleType("solution")
    names, errors = vars(module), []
    exec(JUDGE, names)
    names.update(print=lambda *_, **__: None, __file__=NAME)
    # A statement at a time, so that the file's own test code can be left out, or fail.
    for statement in ast.parse(text, NAME).body:
        used = {getattr(node, "attr", getattr(node, "id", None)) for node in ast.walk(statement)}
        if isinstance(statement, DEFINITIONS) or not used & {"calculateMinimumHP", "main"}:
            code = compile(ast.Module([statement], []), NAME, "exec", __future__.annotations.compiler_flag)
            try:
                exec(code, names)
            except BaseException as error:
                errors += [error] if isinstance(statement, DEFINITIONS) else []
                sys.stderr.write(f"{error}\n" if isinstance(error, ImportError) else "")
    classes = {name: value for name, value in names.items() if isinstance(value, type) and hasattr(value, "calculateMinimumHP")}
    if len(classes) > 1 and "Solution" not in classes:
        raise NameError(f"{list(classes)} all have calculateMinimumHP; name the one to check Solution")
    if classes:
        owner = classes.get("Solution") or classes.popitem()[1]
        return lambda grid: owner().calculateMinimumHP(grid)
    if "calculateMinimumHP" in names:
        return names["calculateMinimumHP"]
    raise errors[-1] if errors else NameError(f"{NAME} has no Solution.calculateMinimumHP")

def drive():
    text = textwrap.dedent(open("solution.txt", encoding="utf-8").read())
    linecache.cache[NAME] = (len(text), None, text.splitlines(True), NAME)
    if not IS_DRIVEN:
        return exec(compile(text, NAME, "exec"), {"__name__": "__main__"})
    solve = load(text)
    sys.setrecursionlimit(100_000)
    with open("cases") as cases, open("answers", "a", buffering=1) as answers:
        answers.write("ready\n")
        for _ in range(int(next(cases))):
            grid = [list(map(int, next(cases).split())) for _ in range(int(next(cases).split()[0]))]
            answers.write(" ".join(str(solve(grid))[:60].split()) + "\n")

def guarded():
    try:
        drive()
    except Exception as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__, -4) if frame.filename == NAME]
        sys.stderr.writelines(traceback.format_list(frames) + traceback.format_exception_only(type(error), error))
        sys.stderr.flush()
        os._exit(1)

sys.path.append(FOLDER)
sys.setrecursionlimit(100_000)
threading.stack_size(200 << 20)
thread = threading.Thread(target=guarded)
thread.start()
thread.join()
"#;

fn recipe(source: &Source, protocol: Protocol) -> Recipe {
    let (name, folder) = (
        string_literal(&source.name),
        string_literal(&source.folder.to_string_lossy()),
    );
    let driver = format!(
        "NAME, FOLDER, IS_DRIVEN = {name}, {folder}, {}{DRIVER}",
        u8::from(protocol == Protocol::Driven)
    );
    let files = vec![
        ("solution.txt".into(), source.text.clone()),
        ("driver.py".into(), driver),
    ];
    let run = tool(
        "PYTHON",
        if cfg!(windows) { "python" } else { "python3" },
        &["-B", "-X", "utf8", "driver.py"],
    );
    Recipe {
        files,
        run,
        ..Recipe::default()
    }
}
