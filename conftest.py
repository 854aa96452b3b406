import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent


def pytest_report_header(config):
    # With several processes, pytest does not count what it leaves out.
    if config.option.markexpr == "not slow":
        return "deselected: the tests marked slow, which `scripts/test --all` runs"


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
def built():
    """The files that Cargo makes. Unlike `cargo build`, this finds nothing to do after scripts/test's Rust tests."""
    build = ["cargo", "test-crates", "--no-run", "--quiet", "--message-format=json"]
    messages = map(json.loads, subprocess.check_output(build, cwd=ROOT, text=True).splitlines())
    return [Path(name) for message in messages for name in message.get("filenames", [])]


@pytest.fixture(scope="session")
def binary(built):
    return next(str(file) for file in built if file.name == "minhp")


@pytest.fixture(scope="session")
def command(binary):
    """Runs the Rust binary, in English."""

    def run(*arguments, env=None, **options):
        env = {**os.environ, "LC_ALL": "C.UTF-8", **(env or {})}
        return subprocess.run([binary, *map(str, arguments)], capture_output=True, text=True, env=env, **options)

    return run
