"""The manual is true: its examples run, its links lead somewhere, and its pictures are current."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted(path.relative_to(ROOT).as_posix() for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.fixture
def shell(binary, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "docs").mkdir()
    monkeypatch.chdir(tmp_path)
    path = os.pathsep.join([str(Path(binary).parent), str(Path(sys.executable).parent), os.environ["PATH"]])
    env = {"PATH": path, "LC_ALL": "C.UTF-8", "HOME": str(tmp_path)}

    def run_page(page):
        for block in blocks(page, "console"):
            for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
                line, shown = step.split("\n", 1)
                done = subprocess.run(line, shell=True, env=env, text=True, stdout=-1, stderr=subprocess.STDOUT)
                assert doctest.OutputChecker().check_output(shown, done.stdout, doctest.ELLIPSIS), (line, done.stdout)

    return run_page


@pytest.mark.parametrize("page", PAGES)
def test_examples(page, shell):
    shell(page)
    session = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page, page, 0)
    assert doctest.DocTestRunner().run(session).failed == 0


def test_rust_examples(built):
    # rustdoc takes the page itself, so that the packaged crate needs no file from outside its folder.
    (library,) = (file for file in built if file.match("libminhp-*.rlib"))
    page = "docs/library.md"
    rustdoc = ["rustdoc", "--test", page, "--edition=2024", f"--extern=minhp={library}", "-L", library.parent]
    done = subprocess.run(rustdoc, cwd=ROOT, capture_output=True, text=True)
    assert f"ok. {len(blocks(page, 'rust'))} passed" in done.stdout, done.stdout + done.stderr


def anchors(path):
    headings = re.findall(r"^#+ (.+)", path.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    for link in re.findall(r"\]\((?!https:)([^)]+)", (ROOT / page).read_text("utf-8")):
        name, _, anchor = link.partition("#")
        target = (ROOT / page).parent / name if name else ROOT / page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_what_the_tool_made_is_current(shell):
    shell("CONTRIBUTING.md")
    made = {path.name: path.read_bytes() for path in Path("docs").iterdir()}
    kept = {path.name: path.read_bytes() for path in (ROOT / "docs").iterdir() if path.suffix == ".svg"}
    assert made == kept, "run the commands that renew the pictures, in CONTRIBUTING.md"


def test_both_readmes_give_the_same_commands():
    def commands(page):
        return [line.split("#")[0].strip() for block in blocks(page, "sh") for line in block.splitlines()]

    assert commands("README.md") == commands("README.zh-CN.md") != []


def test_the_manual_names_every_mistake():
    catalogue = (ROOT / "crates/minhp/src/words/en/mistakes.txt").read_text("utf-8")
    _, table = (ROOT / "docs/learn.md").read_text("utf-8").split("### The names of mistakes")
    first_cells = " ".join(re.findall(r"^\| (`[^|]+)", table, re.MULTILINE))
    assert set(re.findall(r"`(.+?)`", first_cells)) == set(re.findall(r"^([a-z-]+) =", catalogue, re.MULTILINE))
