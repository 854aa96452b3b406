"""What the benchmarks of whole processes share."""

import ctypes
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Rooms = NDArray[np.int32]
ROOT = Path(__file__).resolve().parent.parent
RELEASE = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release"
MINHP = str(RELEASE / "minhp")


@contextmanager
def workshop() -> Iterator[None]:
    """Moves to a temporary folder that holds the compiled peers."""
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        build = partial(output, os.environ.get("CXX", "c++"), "-O3", str(ROOT / "bench/peers.cpp"))
        build("-o", "peers")
        build("-shared", "-fPIC", "-o", "peers.so")
        yield


def harsh(*shape: int) -> Rooms:
    return np.random.default_rng(174).integers(-1000, 201, shape, dtype=np.int32)


@cache
def compiled_peers() -> ctypes.CDLL:
    return ctypes.CDLL("./peers.so")


def answer(rooms: Rooms) -> str:
    rolling = compiled_peers().rolling
    return f"{rolling(ctypes.c_void_p(rooms.ctypes.data), *map(ctypes.c_long, rooms.shape))}\n"


def output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def solve(*arguments: str) -> Callable[[], str]:
    return partial(output, MINHP, "solve", *arguments)


def peak_mb(expected: str, *command: str) -> float:
    done = subprocess.run(["./peers", "memory", *command], capture_output=True, text=True, check=True)
    assert done.stdout == expected
    return int(done.stderr.split()[-1]) / 1000
