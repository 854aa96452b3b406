"""NumPy's arrays, in the form that the native code takes. Imported only when one is given."""

from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray


class Flat(NamedTuple):
    values: NDArray[Any]
    shape: tuple[int, ...]
    strides: tuple[int, int]
    is_transposed: bool


def flatten(value: Any, dimensions: int) -> Flat | None:
    """A stack of grids as one run of numbers, its shape, and the distances between grids and rows.

    A column-major grid is given as its transpose. None if the items must be read one by one, which
    finds any that is not a room, and says why.
    """
    if np.ma.is_masked(value):
        raise ValueError("the array has masked rooms; fill them, or give the mask to solve as walls")
    stack = np.asarray(value)
    if stack.ndim != dimensions:
        raise ValueError(f"the array is {stack.ndim}-D, with shape {stack.shape}; give one that is {dimensions}-D")
    if stack.dtype.kind not in "iufOU":
        raise TypeError(f"the array must hold whole numbers, not {stack.dtype}")
    if stack.dtype.kind in "OU" or stack.size == 0:
        return None
    # The solver reads the two common sizes of float itself.
    if stack.dtype.kind == "f" and stack.dtype.char not in "fd":
        with np.errstate(invalid="ignore"):
            whole = stack.astype(np.int32)
        if not np.array_equal(whole, stack):
            return None
        stack = whole

    stack = stack[np.newaxis] if dimensions == 2 else stack
    is_transposed = False
    if not _is_row_major(stack):
        swapped = stack.swapaxes(1, 2)
        is_transposed = dimensions == 2 and _is_row_major(swapped)
        stack = swapped if is_transposed else np.array(stack, stack.dtype.newbyteorder("="), order="C")
    (count, rows, cols), (grid_step, row_step) = stack.shape, _steps(stack)
    # The run spans any gaps between rows, which are part of the same buffer.
    length = (count - 1) * grid_step + (rows - 1) * row_step + cols
    run = stack.reshape(-1) if stack.flags.c_contiguous else as_strided(stack, (length,), (stack.itemsize,))
    return Flat(run, stack.shape, (grid_step, row_step), is_transposed)


def _steps(stack: NDArray[Any]) -> tuple[int, int]:
    """NumPy may give any stride to an axis of length 1."""
    (count, rows, cols), (grids, lines, _) = stack.shape, stack.strides
    return grids // stack.itemsize if count > 1 else 0, lines // stack.itemsize if rows > 1 else cols


def _is_row_major(stack: NDArray[Any]) -> bool:
    (grid_step, row_step), cols = _steps(stack), stack.shape[2]
    is_even = all(stride % stack.itemsize == 0 for stride in stack.strides)
    is_packed = cols == 1 or stack.strides[2] == stack.itemsize
    return (
        stack.dtype.isnative and stack.flags.aligned and is_even and is_packed and grid_step >= 0 and row_step >= cols
    )


def mask(value: Any) -> tuple[int, NDArray[np.uint8]] | None:
    """The columns of a 2-D array of booleans, and a byte for each value; None for any other array."""
    walls = np.asarray(value)
    is_mask = walls.dtype == np.bool_ and walls.ndim == 2 and not np.ma.is_masked(value)
    return (walls.shape[1], walls.ravel().view(np.uint8)) if is_mask else None


def strings(array: NDArray[Any]) -> list[Any] | None:
    """An array that holds text, as lists of str; None for any other array."""
    holds_text = array.dtype.kind in "SUT" or (array.dtype.kind == "O" and isinstance(next(array.flat, 0), str))
    if not holds_text or array.ndim == 0:
        return None
    rows: list[Any] = (array.astype(str) if array.dtype.kind == "S" else array).tolist()
    return rows
