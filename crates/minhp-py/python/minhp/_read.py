"""Levels from files."""

from . import _native
from ._native import Level
from ._types import Legend, Meaning, Path


def read_all(
    path: Path,
    *,
    format: str | None = None,
    rules: Path | None = None,
    legend: Legend | None = None,
    others: Meaning | None = None,
    header: bool | None = None,
    labels: bool | None = None,
    blank: Meaning | None = None,
    sheet: str | None = None,
    level: str | None = None,
    world: bool | None = None,
    encoding: str | None = None,
    strict: bool | None = None,
) -> list[Level]:
    """Every grid in a file, in the order written.

    The content decides the format, unless `format` is one of literal, table, sized, cases, npy,
    xlsx, map, tiled and ldtk. `rules`, `legend`, `others` and `strict` are as for `solve`, and stay
    with the level. `header` and `labels` settle a table's unclear first row and column, `blank` is the
    meaning of its empty cells, and `sheet` names a workbook's sheet. `level` names a level of an
    LDtk project, and `world=True` joins its levels by their places. `encoding` is a label such as
    "latin1", "gbk" or "shift_jis".

    A file that cannot be opened raises OSError. One that is bad, or that can be read in two ways,
    raises ValueError; its message names the keyword, here or in `solve`, that settles it. An error
    about the start, the exits or the moves waits for `solve`, which may be given them.
    """
    return _native.read_all(path, locals())


def read(
    path: Path,
    *,
    format: str | None = None,
    rules: Path | None = None,
    legend: Legend | None = None,
    others: Meaning | None = None,
    header: bool | None = None,
    labels: bool | None = None,
    blank: Meaning | None = None,
    sheet: str | None = None,
    level: str | None = None,
    world: bool | None = None,
    encoding: str | None = None,
    strict: bool | None = None,
) -> Level:
    """The one grid or map in a file. The keywords are those of `read_all`."""
    levels = _native.read_all(path, locals())
    if len(levels) > 1:
        remedy = "read_all" if levels[0].name is None else "read_all, level=NAME or world=True"
        raise ValueError(f"{path}: this holds {len(levels)} grids; use {remedy}")
    return levels[0]
