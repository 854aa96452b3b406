"""The least health with which to start a grid of rooms and get through alive.

>>> import minhp
>>> minhp.min_health([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])
7
>>> minhp.solve("SPMME", legend={"M": -10, "P": 10}, health=20).margin
9

Input that is bad, or could be meant another way, raises ValueError or TypeError, which names the
place and the remedy. Every function releases the GIL while it works.
"""

from ._advise import Advice, Kind, Removal, ShutLock, Thing, advise
from ._classic import min_health, min_health_many
from ._native import VERSION as _VERSION
from ._native import Level
from ._read import read, read_all
from ._solve import Event, Solution, solve

__all__ = [
    "Advice",
    "Event",
    "Kind",
    "Level",
    "Removal",
    "ShutLock",
    "Solution",
    "Thing",
    "advise",
    "min_health",
    "min_health_many",
    "read",
    "read_all",
    "solve",
]
__version__: str = _VERSION
