"""The page, in real browsers. The tests themselves are in web/test/."""

import itertools
import os
import shutil
import subprocess

import pytest

# One process runs them all, since they share web/node_modules, and a browser keeps more than one core busy.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("page")]

BROWSERS = {"chromium": ["chromium", "chromium-browser", "google-chrome"], "firefox": ["firefox-esr", "firefox"]}
PAGES = {"committed": "docs/explain.html"}
if "MINHP_FRESH_PAGE" in os.environ:
    PAGES["fresh"] = os.environ["MINHP_FRESH_PAGE"]
# The newest page gets every test. An older one may differ from today's command on a sample, and gets one browser.
RUNS = [
    (page, browser, part)
    for page, browser, part in itertools.product(PAGES, BROWSERS, ["learn", "check", "levels", "samples"])
    if page == list(PAGES)[-1] or (browser == "chromium" and part != "samples")
]


@pytest.fixture(scope="module")
def node(root, need):
    """The first Node.js on the PATH that runs TypeScript, with the tests' packages installed."""
    npm = need("npm")
    for program in filter(None, (shutil.which("node", path=folder) for folder in os.get_exec_path())):
        if int(subprocess.check_output([program, "-p", "parseInt(process.versions.node)"])) >= 24:
            if not (root / "web/node_modules").exists():
                subprocess.run([npm, "ci", "--silent"], cwd=root / "web", check=True)
            return program
    pytest.skip("Node.js 24 is not installed")


@pytest.mark.parametrize(("page", "browser", "part"), RUNS)
def test_in_a_browser(node, need, binary, root, browser, page, part):
    env = {**os.environ, "BROWSER": need(*BROWSERS[browser]), "MINHP": binary, "MINHP_PAGE": PAGES[page]}
    done = subprocess.run([node, f"web/test/{part}.test.ts"], cwd=root, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
