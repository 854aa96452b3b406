"""`minhp check` on work in several files, and on functions under other names."""

import json
import sys
from pathlib import Path

import pytest
from checking import COMPILERS, SOLUTIONS, by_language, right

PROJECTS = Path(__file__).with_name("projects")


def solution(head, need, step, tail="}"):
    """For the languages with C's loops. The grid is `g`, with sides `m` and `n`, and `step` raises a need to 1."""
    number = "let" if "const" in head else "int"
    return f"""{head}
    {need}
    for ({number} j = 0; j <= n; j++) need[j] = j == n - 1 ? 1 : 1 << 29;
    for ({number} i = m - 1; i >= 0; i--)
        for ({number} j = n - 1; j >= 0; j--)
            need[j] = {step.replace("_", "(need[j] < need[j + 1] ? need[j] : need[j + 1]) - g[i][j]")};
    return need[0];
{tail}
"""


def script(imports, step):
    head = f"{imports}\nfunction calculateMinimumHP(g) {{ const m = g.length, n = g[0].length;"
    return solution(head, "const need = [];", step)


PYTHON = right(".py").read_text().replace("max(1, ", "lift(")
LIFT = "def lift(x):\n    return max(1, x)\n"
C_HEAD = '#include "util.h"\nint calculateMinimumHP(int** g, int m, int* sizes) { int n = *sizes;'
JAVA_HEAD = "public class Solution { public int calculateMinimumHP(int[][] g) { int m = g.length, n = g[0].length;"
CS_HEAD = "public class Solution { public int CalculateMinimumHP(int[][] g) { int m = g.Length, n = g[0].Length;"
ARRAY = "int[] need = new int[201];"
# The first file of each is the solution.
LAYOUTS = {
    "python-module": {"a.py": f"from util import lift\n{PYTHON}", "util.py": LIFT},
    "python-package": {"a.py": f"from .kit.math import lift\n{PYTHON}", "kit/math.py": LIFT, "kit/__init__.py": ""},
    "c": {
        "a.c": solution(C_HEAD, "int need[201];", "lift(_)"),
        "util.h": "int lift(int);\n",
        "util.c": "int lift(int x) { return x < 1 ? 1 : x; }\nint main(void) {}\n",
    },
    "java-packages": {
        "src/hw/Solution.java": solution(
            f"package hw;\nimport static hw.Util.lift;\n{JAVA_HEAD}", ARRAY, "lift(_)", "}}"
        ),
        "src/hw/Util.java": "package hw;\nclass Util { static int lift(int x) { return Math.max(1, x); } }\n",
        "src/test/SolutionTest.java": "import org.junit.*;\nclass SolutionTest extends Nothing {}\n",
        "pom.xml": "",
    },
    "csharp": {
        "Solution.cs": solution(f"using Kit;\n{CS_HEAD}", ARRAY, "(_).Lift()", "}}"),
        "More.cs": "namespace Kit { static class More { public static int Lift(this int x) => Math.Max(1, x); } }\n",
    },
    "javascript-script": {
        "a.js": script("const { lift } = require('./util');", "lift(_)"),
        "util.js": "module.exports = { lift: (x) => Math.max(1, x) };\n",
    },
    "javascript-module": {
        "a.js": script("import lift, {\n  ONE as one } from './util.js';", "one * lift(_)"),
        "util.js": "const ONE = 1;\nexport { ONE };\nexport default (x) => Math.max(1, x);\n",
    },
    "typescript": {
        "a.ts": script("import { lift } from './util';", "lift(_)"),
        "util.ts": "export function lift(x: number): number { return Math.max(1, x); }\n",
    },
    "go": {
        "a.go": right(".go").read_text().replace("max(1, ", "lift("),
        "util.go": "package main\n\nfunc lift(x int) int { return max(1, x) }\n\nfunc main() {}\n",
    },
    "rust": {
        "src/solution.rs": "use crate::util::lift;\n"
        + right(".rs").read_text().replace("{\n", "{\nconst ONE: i32 = lift(0);\n", 1),
        "src/util.rs": "pub const fn lift(x: i32) -> i32 { if x < 1 { 1 } else { x } }\n",
        "src/main.rs": "mod solution;\nmod util;\nfn main() {}\n",
        "Cargo.toml": "",
    },
}


@pytest.fixture
def check(command, need, tmp_path):
    def run(files, *arguments):
        for name, text in files.items():
            need(COMPILERS.get(Path(name).suffix, "python3"))
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        done = command("check", "--json", "--time-limit", 20, *arguments, cwd=tmp_path, env={"PYTHON": sys.executable})
        return list(map(json.loads, done.stdout.splitlines())), done.stderr

    return run


@pytest.mark.parametrize("name", by_language(LAYOUTS, lambda name: next(iter(LAYOUTS[name]))))
def test_helpers_are_built_with_the_solution(check, name):
    files = {f"ann/{file}": text for file, text in LAYOUTS[name].items()}
    first = next(iter(files))
    for path, student in ("ann", "ann"), (first, None):
        (report,), said = check(files, path)
        assert (report["verdict"], report["source"], report.get("student")) == ("accepted", first, student), said
    # Without them it fails, so they were needed.
    assert check({f"bo/{Path(first).name}": files[first]}, "bo")[0][0]["verdict"] != "accepted"


@pytest.mark.parametrize(
    "path", by_language(["header-and-main/solution.cpp", "helper-class/Solution.java", "with-tests/dungeon.py"])
)
def test_a_project_is_one_submission(check, need, path):
    path = PROJECTS / path
    need(COMPILERS[path.suffix])
    for given in path, path.parent:
        (report,), said = check({}, given)
        assert (report["verdict"], report["source"]) == ("accepted", str(path)), said


@pytest.mark.slow
def test_a_program_is_checked_if_its_function_cannot_be_called(check):
    head = "int calculateMinimumHP(int g[200][200], int m, int n, int unused)"
    files = {
        "ann/src/solve.c": solution(head + " {", "int need[201];", "(_) < 1 ? 1 : (_)"),
        "ann/src/main.c": f"#include <stdio.h>\n{head};\nint g[200][200], m, n;\n"
        'int main() { scanf("%d %d", &m, &n); for (int i = 0; i < m * n; i++) scanf("%d", &g[i / n][i % n]);\n'
        'printf("%d", calculateMinimumHP(g, m, n, 0)); }',
    }
    (report,), said = check(files, "ann")
    assert report["verdict"] == "accepted", said


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "verdict", "place"),
    [
        ({**LAYOUTS["python-module"], "util.py": "def lift(x):\n    return x[0]\n"}, "runtime", '"util.py", line 2'),
        ({**LAYOUTS["c"], "util.c": "\nint lift(int x) { return y; }\n"}, "compile", "\nutil.c:2:"),
        ({**LAYOUTS["c"], "util.c": "int a[1];\nint lift(int x) { return a[x]; }\n"}, "runtime", " util.c:2: int"),
        ({**LAYOUTS["go"], "util.go": "package main\nfunc lift(x int) int { return y }\n"}, "compile", "\nutil.go:2:"),
    ],
)
def test_an_error_in_a_helper_has_its_place(check, files, verdict, place):
    (report,), said = check(files, next(iter(files)))
    assert report["verdict"] == f"{verdict}-error" and place in said and "minhp" not in said


@pytest.mark.parametrize("extension", by_language(COMPILERS))
def test_a_function_may_have_any_name(check, extension):
    usual = {".cs": "CalculateMinimumHP", ".rs": "calculate_minimum_hp"}.get(extension, "calculateMinimumHP")
    files = {
        f"a{extension}": right(extension)
        .read_text()
        .replace(usual, "leastHealth")
        .replace("class Solution", "class Knight")
    }
    (unnamed,), said = check(files, *files)
    assert unnamed["verdict"] == "compile-error" and "--function" in said
    (named,), said = check(files, *files, "--function", "leastHealth")
    assert named["verdict"] == "accepted", said


def test_a_function_name_is_no_code(check):
    reports, said = check({"a.py": right(".py").read_text()}, "a.py", "--function", "f(); g")
    assert reports == [] and "the function's name alone" in said


@pytest.mark.slow
def test_a_program_that_never_reads_is_told_just_that(check):
    text = (SOLUTIONS / "accepted/other-name-and-sample.cpp").read_text().replace("minInitialPoints", "solve")
    (report,), said = check({"a.cpp": text}, "a.cpp")
    assert (report["verdict"], report["mistakes"]) == ("wrong-answer", [])
    assert said.splitlines() == [
        "Wrong answer: the program never reads its input.",
        "If the solution is a function, give its name with --function.",
    ]


@pytest.mark.parametrize(
    "reads", ["open('/dev/stdin').read()", "import os; os.read(0, os.fstat(0).st_size)[0]  # stdin\ninput", "input()"]
)
def test_a_program_that_reads_in_any_way_is_not(check, reads):
    assert "never reads" not in check({"a.py": f"{reads}\nprint(5)\n"}, "a.py")[1]
