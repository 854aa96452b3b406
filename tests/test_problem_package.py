"""`minhp gen --package`, judged by Kattis's own tool and by `minhp check`."""

import json
import subprocess
import sys

import pytest


@pytest.fixture(scope="module")
def package(command, tmp_path_factory):
    folder = tmp_path_factory.mktemp("package") / "leasthealth"
    assert command("gen", "--package", folder).returncode == 0
    return folder


@pytest.mark.slow
def test_verifyproblem_finds_nothing(need, package):
    for program in "pypy3", "g++", "pdflatex", "tidy":
        need(program)
    done = subprocess.run([need("verifyproblem"), "--werror", package], capture_output=True, text=True)
    assert done.returncode == 0 and "0 errors, 0 warnings" in done.stdout, done.stdout + done.stderr


def test_each_wrong_solution_has_the_mistake_of_its_name(command, package):
    done = command(
        "check", "--json", "--unconfined", package / "submissions/wrong_answer", env={"PYTHON": sys.executable}
    )
    assert {report["student"]: report["mistakes"] for report in map(json.loads, done.stdout.splitlines())} == {
        "forward_table.py": ["forward-table"],
        "greedy.py": ["greedy"],
        "largest_sum.py": ["largest-sum"],
    }


@pytest.mark.parametrize(
    "text",
    [
        "",
        "1 1\n",
        "1 1\n5",
        "1 1\n1001\n",
        "1 1\n-0\n",
        "1 2\n1\n",
        "1 1\n1\n1\n",
        "1 1 1\n1\n",
        "1 201\n" + "0 " * 200 + "0\n",
    ],
)
def test_the_validator_refuses(package, text):
    validator = [sys.executable, package / "input_validators/validate.py"]
    assert subprocess.run(validator, input=text, text=True).returncode == 43


def test_a_package_needs_an_empty_folder_with_a_plain_name(command, package):
    for folder, says in (package, "is not empty"), (package.with_name("Least-Health"), "lower-case letters"):
        done = command("gen", "--package", folder)
        assert done.returncode == 2 and says in done.stderr
