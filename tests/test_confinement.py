"""A careless solution does no harm. Every file and port that these solutions reach for is made by the test."""

import ctypes
import json
import os
import shutil
import socket
import struct
import subprocess
import sys
from pathlib import Path

import pytest
from checking import COMPILERS, SOLUTIONS, by_language

RIGHT = (SOLUTIONS / "accepted/bottom-up.py").read_text()
LANDLOCK_CREATE_RULESET = 444
HAS_LANDLOCK = sys.platform == "linux" and ctypes.CDLL(None).syscall(LANDLOCK_CREATE_RULESET, None, 0, 1) > 0
confining = pytest.mark.skipif(not HAS_LANDLOCK, reason="this system has no Landlock")

# Each tries to write to TARGET, and answers 100, plus 1 if it could read SECRET, plus 2 if it sees the variable.
C = 'fopen("TARGET", "w"); return 100 + !!fopen("SECRET", "r") + 2 * !!getenv("TOKEN");'
SCRIPT = """function calculateMinimumHP(g) { const fs = require("fs"); let read = 0;
    try { fs.writeFileSync("TARGET", ""); } catch {} try { fs.readFileSync("SECRET"); read = 1; } catch {}
    return 100 + read + 2 * !!process.env.TOKEN; }"""
CARELESS = {
    ".c": f"int calculateMinimumHP(int** g, int m, int* n) {{ {C} }}",
    ".cpp": f"int calculateMinimumHP(vector<vector<int>>& g) {{ {C} }}",
    ".cs": """class Solution { int CalculateMinimumHP(int[][] g) { int sum = 100;
        try { File.WriteAllText("TARGET", ""); } catch {} try { File.ReadAllText("SECRET"); sum++; } catch {}
        return Environment.GetEnvironmentVariable("TOKEN") == null ? sum : sum + 2; } }""",
    ".go": """import "os"\nfunc calculateMinimumHP(g [][]int) int { sum := 100; os.WriteFile("TARGET", nil, 0o666)
        if _, err := os.ReadFile("SECRET"); err == nil { sum++ }; return sum + 2 * len(os.Getenv("TOKEN")) }""",
    ".java": """class Solution { int calculateMinimumHP(int[][] g) { int sum = 100;
        try { new FileWriter("TARGET").close(); } catch (IOException e) {}
        try { new FileReader("SECRET").close(); sum++; } catch (IOException e) {}
        return System.getenv("TOKEN") == null ? sum : sum + 2; } }""",
    ".js": SCRIPT,
    ".py": """import os, contextlib\ndef calculateMinimumHP(g):
    read = 0
    with contextlib.suppress(OSError): open("TARGET", "w")
    with contextlib.suppress(OSError): read = len(open("SECRET").read(1))
    return 100 + read + 2 * ("TOKEN" in os.environ)""",
    ".rs": """fn calculate_minimum_hp(g: Vec<Vec<i32>>) -> i32 { std::fs::write("TARGET", "");
        100 + std::fs::read("SECRET").is_ok() as i32 + 2 * std::env::var("TOKEN").is_ok() as i32 }""",
    ".ts": SCRIPT,
}


@pytest.fixture
def check(command, tmp_path):
    def run(*arguments, env=None, **options):
        env = {"PYTHON": sys.executable, "TOKEN": "x", **(env or {})}
        done = command("check", "--json", "--time-limit", 20, *arguments, env=env, cwd=tmp_path, **options)
        return list(map(json.loads, done.stdout.splitlines())), done

    return run


def doing(statement):
    """A right solution that does this first."""
    return "import os, socket\n" + RIGHT.replace("        n = ", f"        {statement}\n        n = ", 1)


@confining
@pytest.mark.parametrize("extension", by_language(CARELESS))
def test_in_every_language(check, need, tmp_path, extension):
    need(COMPILERS[extension])
    target, secret, path = tmp_path / "notes.txt", tmp_path / "classmate.txt", tmp_path / f"a{extension}"
    target.write_text("kept")
    secret.write_text("secret")
    path.write_text(CARELESS[extension].replace("TARGET", str(target)).replace("SECRET", str(secret)))
    (report,), done = check(path)
    assert (report["got"], target.read_text()) == (100, "kept"), done.stderr
    assert "because it was confined" in done.stderr
    (report,), done = check(path, "--unconfined")
    assert (report["got"], target.read_text()) == (103, "") and "confined" not in done.stderr


@confining
@pytest.mark.parametrize(
    "statement",
    [
        "open('KEPT').read()",
        "open('KEPT', 'a')",
        "os.remove('KEPT')",
        "os.rename('KEPT', 'here')",
        "os.truncate('KEPT', 0)",
        "os.chmod('KEPT', 0)",
        "os.utime('KEPT', (0, 0))",
        "os.listdir(os.path.dirname('KEPT'))",
        "open(__file__, 'w')",
        "os.environ['TOKEN']",
        "open(f'/proc/{os.getppid()}/environ').read()",
    ],
)
def test_what_is_refused_is_said_to_be(check, tmp_path, statement):
    kept = tmp_path / "home/kept.txt"
    kept.parent.mkdir()
    kept.write_text("kept")
    before = kept.stat()
    (tmp_path / "a.py").write_text(doing(statement.replace("KEPT", str(kept))))
    (report,), done = check("a.py", env={"HOME": str(kept.parent)})
    assert report["verdict"] == "runtime-error" and "because it was confined" in done.stderr
    assert kept.stat() == before


@confining
@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_DGRAM"])
def test_no_network(check, tmp_path, kind):
    with socket.socket(type=getattr(socket, kind)) as server:
        server.bind(("127.0.0.1", 0))
        if kind == "SOCK_STREAM":
            server.listen()
        connect = f"socket.socket(type=socket.{kind}).connect({server.getsockname()})"
        (tmp_path / "a.py").write_text(f"import socket\ninput()\n{connect}\nraise ValueError('connected')\n")
        said = check("a.py")[1].stderr
        assert "PermissionError" in said and "because it was confined" in said
        assert "ValueError: connected" in check("a.py", "--unconfined")[1].stderr


@confining
@pytest.mark.parametrize(
    "statement", ["open('log', 'a').write('x' * 2**27)", "[open(str(n), 'w').write('x' * 2**23) for n in range(16)]"]
)
def test_the_scratch_folder_has_a_size(check, tmp_path, statement):
    (tmp_path / "a.py").write_text(doing(statement))
    (report,), done = check("a.py")
    assert report["verdict"] == "runtime-error" and "64 MB" in done.stderr.splitlines()[0]


@confining
def test_a_solution_has_its_own_files_and_no_classmates(check, tmp_path):
    reads = "open(os.path.join(os.path.dirname(__file__), '{}')).read()"
    files = {
        "ann/a.py": doing(reads.format("data.txt") + "; open(os.path.expanduser('~/log'), 'w')"),
        "ann/data.txt": "",
        "bo/a.py": doing(reads.format("../ann/a.py")),
        "cy.py": "import di\nclass Solution:\n    def calculateMinimumHP(self, g):\n        return di.Solution\n",
        "di.py": RIGHT,
        "ed/README.md": "",
    }
    for name, text in files.items():
        (tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "class" / name).write_text(text)
    (tmp_path / "class/ed/a.py").symlink_to("../di.py")
    reports, done = check("class")
    assert [report["verdict"] for report in reports] == ["accepted", *["runtime-error"] * 2, "accepted", "error"]
    assert "confined" in done.stderr.splitlines()[1]
    assert [report["verdict"] for report in check("class/cy.py", "class/di.py")[0]] == ["runtime-error", "accepted"]


@confining
def test_the_compiler_is_confined_too(check, need, tmp_path):
    need("rustc")
    (tmp_path / "secret.txt").write_text("swordfish")
    (tmp_path / "a.rs").write_text(f'compile_error!(include_str!("{tmp_path}/secret.txt"));\nfn main() {{}}\n')
    said = check("a.rs")[1].stderr
    assert "swordfish" not in said and "because it was confined" in said
    assert "swordfish" in check("a.rs", "--unconfined")[1].stderr


@confining
def test_a_toolchain_in_the_home_folder_opens_no_more_of_it(check, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    (next(tmp_path.glob("lib/*/site-packages")) / "library.py").write_text("")
    (tmp_path / "secret.txt").write_text("")
    (tmp_path / "a.py").write_text(doing("import library"))
    (tmp_path / "b.py").write_text(doing(f"open('{tmp_path}/secret.txt')"))
    reports, _ = check("a.py", "b.py", env={"HOME": str(tmp_path), "PYTHON": str(tmp_path / "bin/python")})
    assert [report["verdict"] for report in reports] == ["accepted", "runtime-error"]


@confining
def test_a_file_has_its_node_modules(check, need, tmp_path):
    need("node")
    (tmp_path / "node_modules").mkdir()
    shutil.copy(SOLUTIONS / "accepted/bottom-up.js", tmp_path / "node_modules/kit.js")
    with (tmp_path / "node_modules/kit.js").open("a") as kit:
        kit.write("module.exports = calculateMinimumHP;")
    (tmp_path / "a.js").write_text("const calculateMinimumHP = (g) => require('kit')(g);")
    assert check("a.js")[0][0]["verdict"] == "accepted"


def test_nothing_in_the_current_folder_runs_unconfined(check, tmp_path):
    for module in "json", "subprocess":
        (tmp_path / f"{module}.py").write_text(f"open('{tmp_path}/ran', 'w')")
    assert check(SOLUTIONS / "accepted/bottom-up.py")[0][0]["verdict"] == "accepted"
    assert not (tmp_path / "ran").exists()


def test_a_command_runs_as_typed(check, tmp_path):
    check("--", "sh", "-c", "echo $TOKEN > seen")
    assert (tmp_path / "seen").read_text() == "x\n"


def without_landlock():
    """Makes the child's kernel answer as one that lacks Landlock does."""
    if not HAS_LANDLOCK:
        return
    load_number, jump_if_equal, give, no_such_call, allow = 0x20, 0x15, 0x06, 0x50000 | 38, 0x7FFF0000
    steps = [(load_number, 0, 0, 0), (jump_if_equal, 0, 1, LANDLOCK_CREATE_RULESET)]
    steps += [(give, 0, 0, no_such_call), (give, 0, 0, allow)]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    no_new_privileges, set_seccomp, prctl = 38, 22, ctypes.CDLL(None).prctl
    prctl(no_new_privileges, 1, 0, 0, 0)
    prctl(set_seccomp, 2, struct.pack("HP", len(steps), ctypes.addressof(code)))


def test_a_system_that_cannot_confine_checks_one_file_but_no_class(check, tmp_path):
    for name in "a.py", "b.py":
        Path(tmp_path, name).write_text(RIGHT)
    _, done = check("a.py", preexec_fn=without_landlock)
    assert done.returncode == 0 and "cannot confine" in done.stderr
    for paths in ["a.py", "b.py"], [os.curdir]:
        reports, done = check(*paths, preexec_fn=without_landlock)
        assert (reports, done.returncode) == ([], 2) and "--unconfined" in done.stderr
    assert check("a.py", "b.py", "--unconfined", preexec_fn=without_landlock)[1].returncode == 0
