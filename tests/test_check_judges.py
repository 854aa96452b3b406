"""`minhp check` on what other judges take, on what LeetCode supplies, and on memory bugs."""

import json
import resource
import sys
from pathlib import Path

import pytest
from checking import COMPILERS, by_language

FILES = Path(__file__).with_name("judges")

# Right solutions without their heads. Each has the grid in `g`, and its sides in `m` and `n`.
PYTHON = """
        need = [10**9] * (n - 1) + [1, 10**9]
        for i in range(m - 1, -1, -1):
            for j in range(n - 1, -1, -1):
                need[j] = max(1, min(need[j], need[j + 1]) - g[i][j])
        return need[0]
"""
C = """
    int need[201];
    for (int j = 0; j <= n; j++) need[j] = j == n - 1 ? 1 : 1 << 29;
    for (int i = m - 1; i >= 0; i--)
        for (int j = n - 1; j >= 0; j--) {
            int left = (need[j] < need[j + 1] ? need[j] : need[j + 1]) - g[i][j];
            need[j] = left < 1 ? 1 : left;
        }
    return need[0];
"""
JAVA = C.replace("int need[201];", "int[] need = new int[201];")
JAVASCRIPT = C.replace("int need[201];", "const need = [];").replace("int ", "let ")
C_HEAD = "int calculateMinimumHP(int** g, int m, int* sizes) { int n = *sizes; "
CPP_HEAD = "int calculateMinimumHP(vector<vector<int>>& g) { int m = g.size(), n = g[0].size(); "
JAVASCRIPT_HEAD = "function calculateMinimumHP(g) { const m = g.length, n = g[0].length; "
PYTHON_HEAD = "class Solution:\n    def calculateMinimumHP(self, g):\n        m, n = len(g), len(g[0])\n        "
PYTHON_2_SEARCH = """
class Solution(object):
    def calculateMinimumHP(self, g):
        def survives(start):
            best = [start] + [0] * len(g[0])
            for row in g:
                for j, room in enumerate(row):
                    before = max(best[j], best[j - 1])
                    best[j] = before and max(0, before + room)
            return best[-2] > 0
        low, high = 1, 1 - sum(min(0, room) for room in g[0] + [row[-1] for row in g])
        while low < high:
            middle = (low + high) / 2
            low, high = (low, middle) if survives(middle) else (middle + 1, high)
        return low
"""


def counted(each_case, before=""):
    """A Python program that reads a count of cases."""
    return f"""def least(g, m, n):{PYTHON}
{before}
for case in range(int(input())):
    m, n = map(int, input().split())
    g = [list(map(int, input().split())) for _ in range(m)]
    {each_case}
"""


@pytest.fixture
def check(command, need, tmp_path):
    """Checks a file of `judges`, or else the text under that name. Gives the report and the words."""

    def run(name, text=None, *flags, env=None, **options):
        need(COMPILERS[Path(name).suffix])
        (tmp_path / name).write_text(text or (FILES / name).read_text())
        env = {"PYTHON": f"{sys.executable} -S", "NODE_PATH": "", **(env or {})}
        done = command("check", "--json", "--time-limit", 20, *flags, name, env=env, cwd=tmp_path, **options)
        report = json.loads(done.stdout) if done.returncode < 2 else {"verdict": None}
        return report, done.stderr

    return run


ACCEPTED = {
    "sizes-after.cpp": f"struct Solution {{ int minPoints(vector<vector<int>> g, int m, int n) {{ {C} }} }};",
    "sizes-first.cpp": f"struct Solution {{ int minPoints(int m, int n, vector<vector<int>>& g) {{ {C} }} }};",
    "rare-header.cpp": f"{CPP_HEAD} valarray<int> v(2); forward_list<complex<double>> f; {C} }}",
    "sizes-first.java": f"class Solution {{ int minPoints(int m, int n, int[][] g) {{ {JAVA} }} }}",
    "lists.java": "public class Solution { public int calculateMinimumHP(ArrayList<ArrayList<Integer>> g) {"
    f"int m = g.size(), n = g.get(0).size(); {JAVA.replace('g[i][j]', 'g.get(i).get(j)')} }} }} class Pair {{}}",
    "sizes-after.py": f"class Solution:\n    def minPoints(self, g, m, n):{PYTHON}",
    "sizes-first.py": f"class Solution:\n    def minPoints(self, m, n, g):{PYTHON}",
    "modules.py": f"{PYTHON_HEAD}bisect.bisect([], maxsize), getrecursionlimit(), pow(2, 2, 3), Counter(){PYTHON}",
    "sizes-after.js": f"class Solution {{ minPoints(g, m, n) {{ {JAVASCRIPT} }} }}",
    "sizes-first.js": f"class Solution {{ minPoints(m, n, g) {{ {JAVASCRIPT} }} }}",
    "exported-object.js": "module.exports = { calculateMinimumHP: function (A) {"
    f"return this.least(A, A.length, A[0].length); }}, least(g, m, n) {{ {JAVASCRIPT} }} }};",
    "leaks.c": f"{C_HEAD} *(volatile char*)malloc(99) = 1; {C} }}",
    "large-frame.c": f"{C_HEAD} if (m == 200) {{ volatile int big[5000000]; big[0] = big[4999999] = 1; }} {C} }}",
}


@pytest.mark.parametrize("name", by_language(ACCEPTED))
def test_a_judges_form_is_accepted(check, name):
    report, said = check(name, ACCEPTED[name])
    assert (report["verdict"], said) == ("accepted", "") and report["cases"] > 2000


@pytest.mark.parametrize(
    ("each_case", "least_cases"),
    [
        ("print(f'Case #{case + 1}: {least(g, m, n)}')", 2000),
        ("print(least(g, m, n), end=' ')", 2000),
        ("print('solving', m, n); print(least(g, m, n))", 200),
    ],
)
def test_a_count_of_cases_is_found(check, each_case, least_cases):
    report, said = check("main.py", counted(each_case))
    assert report["verdict"] == "accepted" and report["cases"] > least_cases
    assert "count of cases first" in said


@pytest.mark.slow
@pytest.mark.parametrize(
    ("program", "verdict", "says"),
    [
        (counted("print(least(g, m, n) - 1)"), "wrong-answer", "on [[0]]"),
        (counted("print(least(g, n, m))"), "runtime-error", "IndexError"),
        (counted("print(g[m][n])"), "runtime-error", "IndexError"),
        (counted("most = max(most, least(g, m, n)); print(most)", "most = 0"), "wrong-answer", "state is kept"),
        (counted("print(least(g, m, n)); once.pop()", "once = [0]"), "runtime-error", "state is kept"),
    ],
    ids=["one-short", "sides-swapped", "always-crashes", "keeps-state", "crashes-later"],
)
def test_a_count_of_cases_is_found_in_a_wrong_program(check, program, verdict, says):
    report, said = check("main.py", program)
    assert report["verdict"] == verdict and says in said
    assert "count of cases first" in said and "--judge" not in said


def test_a_command_may_read_a_count(command, binary):
    said = command("check", "--", binary, "solve", "--format", "cases").stdout
    assert said.startswith("Accepted") and "count of cases first" in said


@pytest.mark.slow
def test_a_program_for_spoj(check):
    report, said = check("by-spoj.cpp")
    assert report["verdict"] == "wrong-answer" and "--judge spoj" in said
    assert check("by-spoj.cpp", None, "--judge", "spoj")[0]["verdict"] == "accepted"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["small-arrays.cpp", "deep-recursion.py"])
def test_spojs_grids_are_larger(check, name):
    assert check(name)[0]["verdict"] == "accepted"
    report, _ = check(name, None, "--judge", "spoj")
    assert report["verdict"] == "runtime-error" and 200 < max(len(report["grid"]), len(report["grid"][0])) <= 500


def test_a_counterexample_keeps_to_spojs_promise(check):
    program = counted("print(least(g, m, n) + (m > 2))")
    assert check("main.py", program, "--judge", "spoj")[0]["grid"] == [[0, 0], [0, 0], [0, 0]]
    assert "sides of 2 or more" in check("main.py", program, "--judge", "spoj", "--grid", "[[1,2]]")[1]


LACKING = {
    "lodash.js": (f"{JAVASCRIPT_HEAD} _.fill([], 0); {JAVASCRIPT} }}", "lodash"),
    "queue.js": (f"{JAVASCRIPT_HEAD} new MinPriorityQueue(); {JAVASCRIPT} }}", "datastructures-js"),
    "sorted.py": (f"{PYTHON_HEAD}SortedList(){PYTHON}", "sortedcontainers"),
    "arrays.py": (f"import numpy as np\n{PYTHON_HEAD}g = np.array(g){PYTHON}", "numpy"),
    "division.py": (PYTHON_2_SEARCH, "Python 2's division"),
    "statement.py": (PYTHON_2_SEARCH.replace("return low", "print low"), "print statement"),
}


@pytest.mark.parametrize("name", by_language(LACKING))
def test_what_is_lacking_is_not_held_against_the_solution(check, name):
    text, lack = LACKING[name]
    report, said = check(name, text)
    assert report["verdict"] is None and lack in said


@pytest.mark.slow
def test_uthash_is_used_or_said_to_be_lacking(check):
    report, said = check("hash.c", f"struct entry {{ UT_hash_handle hh; }};\n{C_HEAD}{C}}}")
    assert report["verdict"] == "accepted" or (report["verdict"] is None and "uthash.h" in said)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (PYTHON_2_SEARCH.replace("(object)", ""), "wrong-answer"),
        (PYTHON_2_SEARCH.replace("return low", "return low + 1"), "wrong-answer"),
        (f"import numpy\n{PYTHON_HEAD}return g[m][n]", "runtime-error"),
    ],
    ids=["python-3", "wrong-in-python-2-too", "unused-import"],
)
def test_a_lack_excuses_nothing_else(check, text, verdict):
    assert check("solution.py", text)[0]["verdict"] == verdict


@pytest.mark.slow
def test_flags_in_the_variable_win(check):
    text = f'static_assert(__cplusplus == 201103L, "");\n{CPP_HEAD} int requires; {C} }}'
    report, said = check("old.cpp", text, env={"CXX": "c++ -std=c++11 -fno-sanitize=address"})
    assert report["verdict"] == "accepted" and "sanitizer is not available" in said


FAULTS = {
    "writes-past-array.cpp": (None, "outside a local array", 5),
    "return-forgotten.cpp": (None, "warning: no", 9),
    "index.cpp": (f"{CPP_HEAD}\nreturn g[0][n]; }}", "index outside a container", 2),
    "heap.c": (f"{C_HEAD}\nreturn g[0][n]; }}", "heap-buffer-overflow", 2),
    "global.c": (f"int a[200]; {C_HEAD}\na[m] = 1; {C} }}", "outside a global array", 2),
    "freed.c": (f"{C_HEAD} free(g[0]);\nreturn g[0][0]; }}", "had been freed", 2),
    "endless.c": (f"\nint f(int x) {{ volatile int y = x; return f(y) + y; }}\n{C_HEAD} return f(m); }}", "stack", 2),
}


@pytest.mark.parametrize("name", by_language(FAULTS))
def test_a_memory_bug_has_its_kind_and_line(check, name):
    text, kind, line = FAULTS[name]
    report, said = check(name, text)
    assert report["verdict"] == "runtime-error" and kind in said and f"{name}:{line}:" in said
    assert "Sanitizer" not in said and "driver" not in said and len(said) < 1000


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit on address space")
def test_a_limit_on_address_space_only_turns_the_sanitizer_off(check):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (8 << 30, 8 << 30))

    report, said = check("right.c", f"{C_HEAD}{C}}}", preexec_fn=limit)
    assert report["verdict"] == "accepted" and "sanitizer is not available" in said


UNBUILDABLE = {
    "prose-above-code.cpp": (None, "prose-above-code.cpp:1:"),
    "unclosed.c": (f"{C_HEAD}\nreturn 1;\n", "unclosed.c:2:"),
    "private.cpp": (f"class Solution {{ {CPP_HEAD}{C}}} }};", "must be public"),
    "arguments.c": ("int calculateMinimumHP(int** g) { return 1; }", "cannot be called"),
    "arguments.go": ("func calculateMinimumHP(g []int) int { return 1 }", "cannot be called"),
    "arguments.rs": ("impl Solution { fn calculate_minimum_hp(g: i32) -> i32 { g } }", "cannot be called"),
    "unclosed.rs": ("impl Solution {\nfn calculate_minimum_hp(g: Vec<Vec<i32>>) -> i32 { 1 }\n", "unclosed.rs:"),
}


@pytest.mark.parametrize("name", by_language(UNBUILDABLE))
def test_no_error_is_from_the_driver(check, name):
    text, says = UNBUILDABLE[name]
    report, said = check(name, text)
    assert report["verdict"] == "compile-error" and says in said
    assert "driver" not in said and "minhp_" not in said
