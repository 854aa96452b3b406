import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome, report.longrepr = "failed", f"a skip is a failure in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def need():
    """Finds the first of some programs, or skips the test."""

    def find(*names):
        return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not installed")

    return find


@pytest.fixture(scope="session")
def binary():
    # Unlike `cargo build`, this finds nothing to do after the Rust tests.
    subprocess.run(["cargo", "test", "--no-run", "--quiet", "--locked"], cwd=ROOT, check=True)
    return str(ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug" / "minhp")


@pytest.fixture(scope="session")
def command(binary):
    """Runs the Rust binary, in English."""

    def run(*arguments, env=None, **options):
        env = {**os.environ, "LC_ALL": "C.UTF-8", **(env or {})}
        return subprocess.run([binary, *map(str, arguments)], capture_output=True, text=True, env=env, **options)

    return run
