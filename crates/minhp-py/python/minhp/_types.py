"""What the functions take, for type checkers."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Protocol, SupportsFloat, TypeAlias


class HasArray(Protocol):
    def __array__(self) -> Any: ...


class HasArrayInterface(Protocol):
    @property
    def __array_interface__(self) -> Any: ...


# A NumPy array, or anything that NumPy makes one of, such as a data frame or an image.
Array: TypeAlias = HasArray | HasArrayInterface | memoryview
Grid: TypeAlias = Sequence[Sequence[SupportsFloat] | Array] | Array
Map: TypeAlias = str | Sequence[str] | Sequence[Sequence[str]] | Array
Mask: TypeAlias = Sequence[Sequence[bool] | Array] | Array
Path: TypeAlias = str | PathLike[str]
Meaning: TypeAlias = int | str
# A symbol is a str or an int. Saying so here would refuse a dict[str, int].
Legend: TypeAlias = Mapping[Any, Meaning]
