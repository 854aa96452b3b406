"""Data frames, which go by the rules of a table in a file. Imported only when one is given."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# What pandas and Polars call a column that was saved or reset from an index, and what people call one.
INDEX_LABELS = ("unnamed: 0", "", "index", "level_0", "id", "no", "no.", "row", "行", "行号", "序号", "编号")
TOTAL_LABELS = ("total", "totals", "grand total", "sum", "mean", "average", "合计", "总计", "平均")


def check(frame: Any) -> None:
    """Raises an error if part of the grid may be in the labels, or part of the values may be no rooms."""
    labels = _columns(frame)
    types = frame.dtypes if hasattr(frame, "dtypes") else frame.schema.types
    for label, dtype in zip(labels, types, strict=True):
        if str(dtype).lower().startswith("bool"):
            raise TypeError(f"the column {label!r} holds True and False, not whole numbers; drop it, or convert it")
    problem = _problem_of_labels(frame, labels) or _problem_of_values(np.asarray(frame), labels)
    if problem:
        raise ValueError(f"{problem}, or give frame.to_numpy() to take its values as they stand")


def aligned(mask: Any, level: Any | None) -> NDArray[Any]:
    """A mask's values, in the order of a level's labels. A level that has none counts from 0."""
    wanted = [list(range(length)) for length in mask.shape] if level is None else [_rows(level), _columns(level)]
    orders = []
    for labels, want in zip([_rows(mask), _columns(mask)], wanted, strict=True):
        places = {label: at for at, label in enumerate(labels)}
        if labels == want:
            orders.append(list(range(len(labels))))
        elif len(labels) == len(want) == len(places) and places.keys() == set(want):
            orders.append([places[label] for label in want])
        else:
            raise ValueError("walls has other labels than the level; give walls.to_numpy() to match them by position")
    return np.asarray(mask)[np.ix_(*orders)]


def _rows(frame: Any) -> list[Any]:
    return list(getattr(frame, "index", range(len(frame))))


def _columns(frame: Any) -> list[Any]:
    return list(frame.schema.names if hasattr(type(frame), "column_names") else frame.columns)


def _problem_of_labels(frame: Any, labels: list[Any]) -> str | None:
    if labels and str(labels[0]).lower() in INDEX_LABELS:
        return f"the column {labels[0]!r} may be the frame's index; drop it"
    for name, last in (("row", getattr(frame, "index", [])[-1:]), ("column", labels[-1:])):
        if any(str(label).lower() in TOTAL_LABELS for label in last):
            return f"the frame's last {name} is called {last[0]!r}, so it may be totals; drop it"
    numbers = sorted(number for number in map(_number, labels) if number is not None)
    if numbers and not (_counts_up(np.array(numbers)) and (numbers[0] <= 1 or len(numbers) > 2)):
        return "the frame's column labels are numbers, so they may be its first row; read it with header=None"
    return None


def _number(label: Any) -> float | None:
    try:
        return float(str(label).replace("\N{MINUS SIGN}", "-").replace(",", ""))
    except ValueError:
        return None


def _problem_of_values(values: NDArray[Any], labels: list[Any]) -> str | None:
    try:
        rooms = values if values.dtype.kind in "iuf" else values.astype(float)
    except (TypeError, ValueError):
        return None  # It is a map, or its reader names the room that is no number.
    rows, cols = rooms.shape
    if rooms.size == 0:
        return None
    has_header = any(_number(label) is None for label in labels)
    is_index = cols > 1 and _counts_up(rooms[:, 0]) and (rows > 2 or (rows == 2 and has_header and rooms[0, 0] <= 1))
    is_header = rows > 1 and cols > 2 and _counts_up(rooms[0])
    if (is_index or is_header) and (_counts_up(rooms.ravel()) or _counts_up(rooms.T.ravel())):
        return None
    if is_index:
        return f"the column {labels[0]!r} counts up, so it may be row numbers; drop it"
    if is_header:
        return "the frame's first row counts up, so it may be a header; drop it"
    for name, lines in (("row", rooms), ("column", rooms.T)):
        if _is_sum(lines):
            return f"the frame's last {name} is the sum of the others, so it may be totals; drop it"
    return None


def _counts_up(numbers: NDArray[Any]) -> bool:
    return bool(numbers[0] >= 0 and np.array_equal(numbers, numbers[0] + np.arange(len(numbers))))


def _is_sum(lines: NDArray[Any]) -> bool:
    # One sum tells nearly every grid apart, so a large one is not read twice.
    is_possible = len(lines) > 2 and lines[:-1, 0].sum() == lines[-1, 0] and lines[-1].any()
    return bool(is_possible and np.array_equal(lines[:-1].sum(axis=0), lines[-1]))
