"""`minhp check` on many solutions at once, and on code in notes, in notebooks and on standard input."""

import json
import os
import shutil
import signal
import subprocess
import sys
import textwrap

import pytest
from checking import COMPILERS, LEAVES_A_CHILD, SOLUTIONS, by_language, is_gone, wait_until

RIGHT = (SOLUTIONS / "accepted/bottom-up.py").read_text()
NO_FLOOR = (SOLUTIONS / "no-floor/at-the-end.py").read_text()
CRASHES = "class Solution:\n    def calculateMinimumHP(self, dungeon):\n        return dungeon[999]\n"
USES_HELPER = RIGHT.replace("max(", "at_least(")
HELPER = "def at_least(a, b):\n    return a if a > b else b\n"


@pytest.fixture
def check(command, tmp_path):
    def run(*arguments, env=None, **options):
        return command("check", *arguments, env={"PYTHON": sys.executable, **(env or {})}, cwd=tmp_path, **options)

    return run


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return name

    return write


def verdicts(done):
    return [(report["source"], report["verdict"]) for report in map(json.loads, done.stdout.splitlines())]


def fenced(code, label="python"):
    return f"```{label}\n{code}```\n"


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Dungeon\n\nNotes"}, *code]}, indent=1)


def test_a_class_gets_a_line_each_and_then_counts(check, write):
    write("class/a.py", RIGHT)
    write("class/b/main.py", NO_FLOOR)
    write("class/c.ipynb", "{")
    write("class/d.py", NO_FLOOR)
    write("class/e.py", "def calculateMinimumHP(:")
    for other in "README.md", ".git/hook.py", "b/__init__.py":
        write(f"class/{other}", "nothing")
    done = check("class")
    assert done.returncode == 2
    lines, counts, mistakes = (part.splitlines() for part in done.stdout.split("\n\n"))
    assert [line[:29] for line in lines] == [
        "class/a.py       Accepted: ri",
        "class/b/main.py  Wrong answer",
        "class/c.ipynb    Not checked:",
        "class/d.py       Wrong answer",
        "class/e.py       Compile erro",
    ]
    assert lines[1].endswith("[no-floor]") and "SyntaxError" in lines[4]
    assert counts[1:] == ["   1  accepted", "   2  wrong answer", "   1  compile error", "   1  not checked"]
    assert mistakes[1].startswith("   2  [no-floor] the need")
    assert "   2  答案错误\n" in check("class", "--lang", "zh").stdout


@pytest.mark.parametrize(
    ("second", "verdict", "code"), [("a.py", "accepted", 0), ("b.py", "runtime-error", 1), ("no.py", "error", 2)]
)
def test_json_and_the_exit_code(check, write, second, verdict, code):
    write("a.py", RIGHT)
    write("b.py", CRASHES)
    done = check("--json", second, "-", input=RIGHT)
    assert (verdicts(done), done.returncode) == ([(second, verdict), ("-", "accepted")], code)


@pytest.mark.parametrize(
    "notes",
    [
        fenced(RIGHT, "Python3 []"),
        fenced(RIGHT, ""),
        fenced(RIGHT, "java"),
        f"~~~ {{.python}}\n{RIGHT}",
        "Code:\n\n" + textwrap.indent(RIGHT, "    "),
        "1. Code:\n\n" + textwrap.indent(fenced(RIGHT), "   "),
        textwrap.indent(fenced(RIGHT), "> ", lambda _: True),
        '=== "Python"\n\n' + textwrap.indent(fenced(RIGHT), "    "),
        f"<details><summary>Code</summary>\n{fenced(RIGHT)}</details>\n",
        fenced(HELPER) + fenced("print(Solution().calculateMinimumHP([[1]]))\n") + fenced(USES_HELPER),
        fenced("dungeon = the grid, row by row\n") + fenced(RIGHT) + fenced("raise SystemExit\n"),
        fenced("class Solution:\n    def calculateMinimumHP(self, dungeon):\n        pass\n") + fenced(RIGHT),
    ],
    ids=range(12),
)
def test_markdown_as_people_write_it(check, write, notes):
    assert verdicts(check("--json", write("notes.md", notes))) == [("notes.md", "accepted")]


def test_each_solution_in_notes_is_checked_with_its_own_lines(check, write, need):
    need("node")
    in_javascript = "var calculateMinimumHP = function (dungeon) {\n  return dungeon.a.b;\n};\n"
    in_kotlin = "fun calculateMinimumHP(d: Array<IntArray>): Int { return 1 }\n"
    blocks = [fenced(CRASHES), fenced(in_javascript, "js"), fenced(in_kotlin, "kotlin"), fenced(RIGHT)]
    done = check("--json", write("notes.md", "# Notes\n\n" + "\n".join(blocks)))
    assert verdicts(done) == [
        ("notes.md:4", "runtime-error"),
        ("notes.md:10", "runtime-error"),
        ("notes.md:20", "accepted"),
    ]
    for said in '"notes.md", line 6', "notes.md:11:", 'notes.md:16, since "kotlin"':
        assert said in done.stderr


def test_a_notebook_lends_a_solution_only_the_cells_that_it_needs(check, write, tmp_path):
    cells = [
        "!pip install numpy\n%matplotlib inline",
        "open(__import__('os').environ['TOUCHED'], 'w')",
        "this is no Python",
        HELPER + NO_FLOOR,
        "%%time\n" + USES_HELPER.replace("Solution", "Better"),
        CRASHES,
        "def calculateMinimumHP(dungeon):\n    if dungeon:\n    return 1",
    ]
    done = check(
        "--json", "--unconfined", write("n.ipynb", notebook(*cells)), env={"TOUCHED": str(tmp_path / "touched")}
    )
    expected = ["wrong-answer", "accepted", "runtime-error", "compile-error"]
    assert verdicts(done) == [(f"n.ipynb:cell {5 + index}", verdict) for index, verdict in enumerate(expected)]
    assert '"n.ipynb:cell 7", line 3' in done.stderr and '"n.ipynb:cell 8", line 3' in done.stderr
    assert "statement on line 2" in done.stderr and not (tmp_path / "touched").exists()


def test_a_solution_in_notes_that_does_little_is_no_template(check, write):
    notes = fenced("def calculateMinimumHP(dungeon):\n    print(dungeon[999])\n")
    assert verdicts(check("--json", write("notes.md", notes))) == [("notes.md", "runtime-error")]


@pytest.mark.parametrize("extension", by_language(COMPILERS))
def test_the_language_of_standard_input_is_told_from_the_code(check, need, extension):
    need(COMPILERS[extension])
    path = SOLUTIONS / f"compile-error/line-3{extension}"
    said = check("-", input=path.read_text()).stdout
    assert said.replace("stdin", str(path)).splitlines()[:2] == check(path).stdout.splitlines()[:2]


@pytest.mark.parametrize("text", [f"Notes\n\n{fenced(RIGHT)}", notebook(RIGHT)], ids=["notes", "notebook"])
def test_notes_on_standard_input(check, text):
    assert verdicts(check("--json", "-", input=text)) == [("-", "accepted")]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["-"], "cannot tell the language of the code on standard input"),
        (["-", "--grid", "-"], "only once"),
        (["empty.md"], "found no solution in empty.md"),
        (["empty.ipynb"], "as a notebook"),
        (["submissions"], "no such file"),
    ],
)
def test_nothing_to_check(check, write, arguments, says):
    write("empty.md", fenced("print(1)\n"))
    write("empty.ipynb", "[]")
    done = check(*arguments, input="hello")
    assert (done.returncode, done.stdout) == (2, "") and says in done.stderr


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_solutions_die_with_the_check(binary, need, write, tmp_path, stop):
    need("ps")
    pids = tmp_path / write("pids", "")
    names = [write(name, LEAVES_A_CHILD) for name in ("a.py", "b.py", "c.py")]
    env = {**os.environ, "PIDS": str(pids), "TMPDIR": str(tmp_path), "PYTHON": sys.executable}
    check = subprocess.Popen([binary, "check", *names, "--unconfined", "--time-limit", "600"], env=env, cwd=tmp_path)
    wait_until(pids.read_text)
    assert not any(map(is_gone, pids.read_text().split()))
    check.send_signal(stop)
    assert check.wait(60) == (130 if stop == signal.SIGINT else -stop)
    wait_until(lambda: all(map(is_gone, pids.read_text().split())))


def check_with_only(check, folder, programs, extension):
    """Checks a right solution and one that crashes, with nothing but `programs` on the PATH."""
    for program in programs:
        (folder / os.path.basename(program)).symlink_to(program)
    names = [SOLUTIONS / f"{name}.{extension}" for name in ("accepted/bottom-up", "runtime-error/out-of-bounds")]
    assert check(names[0], "--time-limit", 20, env={"PATH": str(folder)}).returncode == 0
    return check(names[1], "--time-limit", 20, env={"PATH": str(folder)}).stdout


@pytest.mark.slow
def test_csharp_with_mono(check, need, tmp_path):
    assert "out-of-bounds.cs:3" in check_with_only(check, tmp_path, [need("mcs"), need("mono")], "cs")
    modern = check(SOLUTIONS / "accepted/top-level-statements.cs", env={"PATH": str(tmp_path)})
    assert "\nHint: Mono knows C# only" in modern.stdout


@pytest.mark.slow
def test_typescript_with_node_alone(check, tmp_path):
    def strips_types(node):
        return (
            subprocess.run([node, "-e", "require('module').stripTypeScriptTypes('')"], capture_output=True).returncode
            == 0
        )

    nodes = filter(None, (shutil.which("node", path=folder) for folder in os.get_exec_path()))
    node = next(filter(strips_types, nodes), None) or pytest.skip("Node.js 22.13 or later is not installed")
    assert "out-of-bounds.ts:8" in check_with_only(check, tmp_path, [node], "ts")
    with_enum = check(SOLUTIONS / "accepted/enum-and-exports.ts", env={"PATH": str(tmp_path)})
    assert with_enum.returncode == 2 and "install --global typescript" in with_enum.stderr
