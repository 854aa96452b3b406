"""Any level, under any rules."""

from collections.abc import Callable, Sequence
from dataclasses import InitVar, dataclass, field
from os import fspath
from os.path import splitext
from typing import Any

from . import _native
from ._types import Grid, Legend, Map, Mask, Meaning, Path


@dataclass(frozen=True, kw_only=True)
class Event:
    """An item that is given, a lock that is opened, a fight or a jump, along a route."""

    step: int
    """When it happens, as an index into the route."""
    place: tuple[int, int]
    symbol: str
    """The symbol of the room, or the name of the editor's object."""
    kind: str
    """gives for +ITEM, takes for -ITEM, needs, fights or jumps. A jump lands in the route's next room."""
    item: str | None
    """None for a fight or a jump."""
    count: int | None
    """How many of the item, or the damage of a fight."""
    stats: dict[str, int] | None = field(default=None, repr=False, hash=False)
    """For a fight, the attack, defense and shield with which it is fought."""


@dataclass(frozen=True, kw_only=True)
class Solution:
    """What `solve` found. The attributes are the keys of `minhp solve --json`.

    Places are (row, col), counted from 0. What was not asked for, or is not known, is None.
    One made with `route=True` draws itself in a notebook, and can `save` its picture.
    """

    status: str
    """solved, walled-off, cap-too-low or undecided."""
    rows: int
    cols: int
    min_health: int | None
    """The least starting health that survives."""
    bounds: tuple[int, int | None] | None
    """If undecided: less than the first dies, and the second survives."""
    survives: bool | None
    """Whether `health` is enough; None if that is undecided."""
    margin: int | None
    """`health - min_health`."""
    best_finish: int | None = field(default=None, repr=False)
    """With `finish`, the most health that `health` can end with; None if it dies or that is undecided."""
    finish_bounds: tuple[int | None, int] | None = field(default=None, repr=False)
    """If that is undecided: the best that is known, if any, and what cannot be passed."""
    route: list[tuple[int, int]] | None = field(default=None, repr=False)
    """Every room entered, from the start to the exit."""
    start_health: int | None = field(default=None, repr=False)
    """`health` if it survives; else the least that is known to."""
    health_after: list[int] | None = field(default=None, repr=False)
    """The health after each room of the route."""
    tightest: tuple[int, int] | None = field(default=None, repr=False)
    """The first room of the route after which health is lowest."""
    table: list[list[int | None]] | None = field(default=None, repr=False)
    """For every room, the least health if it were the start."""
    events: list[Event] | None = field(default=None, repr=False)
    """The items, locks, fights and jumps along the route, in order, if it has any."""
    _draw: InitVar[Callable[[str], bytes] | None] = None

    def __post_init__(self, _draw: Callable[[str], bytes] | None) -> None:
        # It is no field, so that `dataclasses.asdict` gives plain data.
        vars(self)["_draw"] = _draw

    def _repr_svg_(self) -> str | None:
        draw = vars(self)["_draw"]
        return draw("svg").decode() if draw else None

    def save(self, path: Path) -> None:
        """Writes its picture, as `minhp show -o` would. The name must end in .svg or .png."""
        format = splitext(fspath(path))[1][1:].lower()
        if format not in ("svg", "png"):
            raise ValueError(f"{fspath(path)!r}: the name of a picture must end in .svg or .png")
        draw = vars(self)["_draw"]
        if draw is None:
            raise ValueError("this solution has no picture; solve with route=True")
        picture = draw(format)
        with open(path, "wb") as file:
            file.write(picture)


Event.__module__ = "minhp"
Solution.__module__ = "minhp"

NOTHING_FOUND = dict.fromkeys(Solution.__annotations__)


def solve(
    level: Grid | Map | _native.Level,
    *,
    health: int | None = None,
    finish: bool = False,
    route: bool = False,
    table: bool = False,
    rules: Path | None = None,
    moves: int | str | None = None,
    start: Sequence[int] | None = None,
    exits: Sequence[Sequence[int]] | None = None,
    walls: Mask | None = None,
    cap: int | None = None,
    step_cost: int | None = None,
    rooms: str | None = None,
    legend: Legend | None = None,
    others: Meaning | None = None,
    blank: Meaning | None = None,
    budget: int | None = None,
    strict: bool | None = None,
) -> Solution:
    """Solves a grid, a character map, or a `Level`.

    A map is a string, a list of strings with one for each row, or a 2-D array of characters.

    Args:
        health: also ask whether this starting health survives.
        finish: also find the most health that `health` can end with. The route is then that one.
        route: also find the route, with its events.
        table: also find every room's need. A level that needs a search has none.
        rules: the path of a rules file. Keywords win over it, and it wins over a `Level`'s own.
        moves: "right-down", 4 or 8. By default right-down for plain numbers, and 4 for a map.
            Numbers with a start, an exit or a wall have no default.
        start: (row, col). By default the marked room, or the top left of a grid of numbers.
        exits: a list of (row, col). By default the marked rooms, or the bottom right of a grid of numbers.
        walls: True for each room that is a wall.
        cap: the most health that can be had.
        step_cost: the health lost on every move.
        rooms: "once", the default, or "repeat".
        legend: each symbol's meaning: a number, "wall", "floor", "start", "exit", "N:once" or
            "N:repeat". "+ITEM" gives an item, "-ITEM" is a lock that takes one, "needs ITEM" is a
            lock that takes nothing, and "to SYMBOL" is a jump. "fight H/A/D" is a monster with that
            health, attack and defense, and "within N" lets a thing act N steps away. Commas join
            several, as in "exit, needs 3 gem".
        others: the meaning of every symbol that has none.
        blank: the meaning of the places where a map draws no room, such as beyond a short row.
        budget: the work that a search may do before it is undecided. The default ends within
            about ten seconds. Ctrl-C ends it too.
        strict: where `others` gave a symbol its meaning, raise ValueError for an entry of the
            legend that matches nothing, since it may be a typo.

    >>> solve("P.SME", legend={"M": -10, "P": 10}, step_cost=1).min_health
    7
    >>> solve("kMSDE", legend={"k": "+key", "D": "-key", "M": -10}).min_health
    11
    """
    found = with_events(_native.solve(level, checked(locals())))
    # A frozen dataclass sets each field by a call, which takes longer than solving a small level.
    solution = object.__new__(Solution)
    vars(solution).update(NOTHING_FOUND, **found)
    return solution


def checked(arguments: dict[str, Any]) -> dict[str, Any]:
    """The arguments of `solve` or `advise`, as the native module wants them."""
    if hasattr(arguments["level"], "__fspath__"):
        raise TypeError("this takes no path; give it minhp.read(path)")
    arguments["route"], arguments["table"] = bool(arguments["route"]), bool(arguments["table"])
    return arguments


def with_events(fields: dict[str, Any]) -> dict[str, Any]:
    if "events" in fields:
        fields["events"] = [Event(**event) for event in fields["events"]]
    return fields
