"""The answer alone, under the classic rules."""

from array import array
from collections.abc import Sequence
from typing import Any

from . import _native
from ._types import Array, Grid


def min_health(grid: Grid | _native.Level, *, threads: int | None = None) -> int:
    """The least health that survives from the top left to the bottom right, moving right or down.

    `grid` is nested lists or a 2-D array of whole numbers that fit in 32 bits. An array in row-major
    or column-major order is not copied. `threads` is the most to use; by default, one a core.

    >>> min_health([[-1000, -1000, 0]])
    2001
    """
    return _native.min_health(grid, threads)


def min_health_many(grids: Sequence[Grid | _native.Level] | Array, *, threads: int | None = None) -> Any:
    """`min_health` of each grid in a 3-D array, or in a list.

    The answers are a NumPy array of int64, or an `array.array` where NumPy is not installed.

    >>> min_health_many([[[-1]], [[-2]]]).tolist()
    [2, 3]
    """
    answers = _native.min_health_many(grids, threads)
    try:
        import numpy
    except ImportError:
        return array("q", answers)
    return numpy.frombuffer(answers, numpy.int64)
