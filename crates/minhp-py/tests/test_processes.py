"""Threads, signals, forks, the examples and the command."""

import multiprocessing
import signal
import subprocess
import sys
import sysconfig
import threading
from pathlib import Path

import minhp
import numpy as np
import pytest

ENDLESS_SEARCH = """
import random, signal, threading, time
import minhp

# A test run that a script starts in the background ignores Ctrl-C, and its children inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

def beat():
    time.sleep(0.5)
    print("another thread runs", flush=True)

rng = random.Random(174)
grid = [[rng.randint(-99, 10) for _ in range(60)] for _ in range(60)]
threading.Thread(target=beat).start()
minhp.solve(grid, moves=4, budget=10**15)
"""


def test_a_search_frees_the_gil_and_stops_on_ctrl_c():
    with subprocess.Popen([sys.executable, "-c", ENDLESS_SEARCH], stdout=-1, stderr=-1, text=True) as search:
        watchdog = threading.Timer(30, search.kill)
        watchdog.start()
        assert search.stdout.readline() == "another thread runs\n"
        search.send_signal(signal.SIGINT)
        assert search.stderr.read().endswith("KeyboardInterrupt\n")
        watchdog.cancel()


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_threads_work_after_a_fork():
    grid = np.random.default_rng(174).integers(-1000, 201, (3000, 3000), dtype="i2")
    answer = minhp.min_health(grid)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(minhp.min_health, [grid], {"threads": 2}).get(60) == answer


def example(root, name, *arguments):
    return subprocess.check_output([sys.executable, root / "examples/python" / name, *arguments], text=True)


@pytest.mark.slow
def test_every_way_to_scale_out_agrees(root):
    threads, *others = (example(root, "scale_out.py", way) for way in ["threads", "processes", "dask"])
    assert others == [threads] * 2 and "walled-off: " in threads and threads.endswith(" of 10000\n")


def test_the_filter_keeps_tense_levels(root):
    levels = [text.split("\n", 1)[1] for text in example(root, "filter_by_margin.py").strip().split("\n\n")]
    assert len(levels) == 3
    assert all(17 <= minhp.solve(level, legend={"M": -10, "P": 7}, cap=30).min_health <= 20 for level in levels)


@pytest.mark.parametrize(
    "arguments", [["solve", "[[-5]]", "--health", "5"], ["solve", "[[1],[]]"], ["--version"], ["man"]]
)
def test_the_command_is_the_rust_one(command, arguments):
    script = Path(sysconfig.get_path("scripts")) / "minhp"
    ours, rust = subprocess.run([script, *arguments], capture_output=True, text=True), command(*arguments)
    assert (ours.returncode, ours.stdout, ours.stderr) == (rust.returncode, rust.stdout, rust.stderr)
