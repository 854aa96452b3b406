"""Every student gets a row, in the layouts that course sites hand to a teacher."""

import csv
import io
import json
import subprocess
import sys
import zipfile

import pytest
from test_class import CRASHES, NO_FLOOR, RIGHT

USES_HELPER = "from util import lift\n" + RIGHT.replace("max(1, ", "lift(")
HELPER = "def lift(x):\n    return max(1, x)\n"
TEMPLATE = "class Solution:\n    def calculateMinimumHP(self, dungeon):\n        return 0\n"
README = f"Fill in:\n```python\n{NO_FLOOR}        # TODO\n```\n"
# A teacher's tests may hold a right solution to compare with.
TESTS = f"import unittest\n{RIGHT}"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


@pytest.fixture
def check(command, tmp_path):
    def run(files, *arguments):
        for name, contents in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        done = command("check", "--json", *arguments, cwd=tmp_path, env={"PYTHON": sys.executable})
        return [(row["student"], row["verdict"]) for row in map(json.loads, done.stdout.splitlines())], done

    return run


# The files of each layout, and then its rows.
CANVAS = {
    "annlee_101_9001_dungeon-1.py": USES_HELPER,
    "annlee_LATE_101_9002_util-1.py": HELPER,
    "bopark_102_9003_hw.zip": zipped({"hw/dungeon.py": USES_HELPER, "hw/util.py": HELPER, "__MACOSX/a.py": CRASHES}),
    "cyroy_103_9004_answer.pdf": "%PDF",
    "dikim_104_9005_broken.zip": "no zip",
}
MOODLE = {
    "Ann Lee_11_assignsubmission_file_/dungeon.py": RIGHT,
    "Ann Lee_11_assignsubmission_file_/template.py": TEMPLATE,
    "Bo Park_12_assignsubmission_file_/work.zip": zipped({"a.py": NO_FLOOR}),
    "Cy Roy_13_assignsubmission_onlinetext_/onlinetext.html": "<p>Sorry</p>",
    "Di Kim_14_assignsubmission_file_/test.py": RIGHT,
}
CLASSROOM = {
    **{f"hw/hw-{name}/README.md": README for name in ["ann", "bo", "cy", "di"]},
    **{f"hw/hw-{name}/tests/check.py": TESTS for name in ["ann", "bo", "cy"]},
    "hw/README.md": README,
    "hw/hw-ann/.git/a.py": CRASHES,
    "hw/hw-ann/dungeon.py": RIGHT,
    "hw/hw-bo/dungeon.py": TEMPLATE,
}
LAYOUTS = {
    "canvas": (
        CANVAS,
        [("annlee_101", "accepted"), *zip(list(CANVAS)[2:], ["accepted", "error", "error"], strict=True)],
    ),
    "moodle": (
        MOODLE,
        [
            ("Ann Lee_11_assignsubmission_file_", "accepted"),
            ("Bo Park_12_assignsubmission_file_", "wrong-answer"),
            ("Cy Roy_13_assignsubmission_onlinetext_", "error"),
            ("Di Kim_14_assignsubmission_file_", "accepted"),
        ],
    ),
    "classroom": (
        CLASSROOM,
        [("hw-ann", "accepted"), ("hw-bo", "wrong-answer"), ("hw-cy", "error"), ("hw-di", "error")],
    ),
    "two-of-three-unreadable": (
        {"ann.py": RIGHT, "bo.txt": RIGHT, "cy.kt": "fun main() {}", "LICENSE": "", ".DS_Store": ""},
        [("ann.py", "accepted"), ("bo.txt", "error"), ("cy.kt", "error")],
    ),
    "one-of-two-empty": ({"ann/a.py": RIGHT, "bo/README.md": README}, [("ann", "accepted"), ("bo", "error")]),
    "not-canvas": (
        {"lab_3_1_ann.py": RIGHT, "lab_3_2_bo.py": RIGHT},
        [("lab_3_1_ann.py", "accepted"), ("lab_3_2_bo.py", "accepted")],
    ),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_student_gets_a_row(check, name):
    files, expected = LAYOUTS[name]
    rows, done = check({f"class/{file}": contents for file, contents in files.items()}, "class")
    assert rows == expected and done.returncode == 2 * any(verdict == "error" for _, verdict in rows)
    assert check({"class.zip": zipped(files)}, "class.zip")[0] == expected


def test_names_in_a_legacy_encoding_stay_apart(check):
    data = zipped({"AAAA.py": RIGHT, "BBBB.py": CRASHES})
    data = data.replace(b"AAAA.py", "李雷.py".encode("gbk")).replace(b"BBBB.py", "韩梅.py".encode("gbk"))
    assert check({"class.zip": data}, "class.zip")[0] == [("李雷.py", "accepted"), ("韩梅.py", "runtime-error")]


def test_files_of_one_name_are_told_apart(check):
    files = {"ann/a.py": RIGHT, "bo/a.py": CRASHES}
    assert check(files, *files)[0] == [("ann/a.py", "accepted"), ("bo/a.py", "runtime-error")]


def test_a_zip_file_stays_within_its_limits(check, tmp_path):
    nested = zipped({"a.py": RIGHT})
    for _ in range(5):
        nested = zipped({"inner.zip": nested})
    files = {
        "class/absolute.zip": zipped({f"{tmp_path}/escaped.py": RIGHT}),
        "class/large.zip": zipped({"zeros": bytes(257 << 20), "a.py": RIGHT}),
        "class/nested.zip": nested,
        "class/right.py": RIGHT,
        "class/upward.zip": zipped({f"../{tmp_path.relative_to(tmp_path.parents[2])}/escaped.py": RIGHT}),
    }
    rows, done = check(files, "class")
    assert [verdict for _, verdict in rows] == ["error", "error", "error", "accepted", "error"]
    assert done.stderr.count("leads out") == 2 and "more than 256 MB" in done.stderr
    assert not (tmp_path / "escaped.py").exists()


def test_the_report(check, tmp_path):
    files = {
        "007/a.py": RIGHT,
        "=1+1.py": RIGHT,
        "Bo/a.pdf": "",
        "bo/a.py": RIGHT,
        "bo/b.py": NO_FLOOR,
        '李,"雷.py': CRASHES,
    }
    files = {f"class/{name}": text for name, text in files.items()}
    # The second time, the report is among the submissions.
    for _ in range(2):
        check(files, "class", "--report", "class/marks")
        with (tmp_path / "class/marks/grades.csv").open(encoding="utf-8-sig", newline="") as sheet:
            assert list(csv.reader(sheet)) == [
                ["student", "verdict", "mistakes", "grid"],
                ["'007", "accepted", "", ""],
                ["'=1+1.py", "accepted", "", ""],
                ["Bo", "error", "", ""],
                ["bo", "wrong-answer", "no-floor", "[[-1,1]]"],
                ['李,"雷.py', "runtime-error", "", "[[0]]"],
            ]
    reports = {path.name: path.read_text() for path in (tmp_path / "class/marks").glob("*.txt")}
    assert sorted(reports) == ["007.txt", "=1+1.py.txt", "Bo.txt", "bo-2.txt", "李,_雷.py.txt"]
    assert all(part in reports["bo-2.txt"] for part in ["a.py\nAccepted", "b.py\nWrong answer", "Health needed"])
    assert "folder of its own" in check({}, "class", "--report", "class")[1].stderr


def test_a_closed_pipe_passes_no_one(binary, tmp_path):
    for name, text in {"a.py": RIGHT, "b.py": RIGHT, "c.py": RIGHT, "d.py": CRASHES}.items():
        (tmp_path / name).write_text(text)
    with subprocess.Popen([binary, "check", tmp_path], stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert process.returncode == 1
