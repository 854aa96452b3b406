"""What a level's designer could change."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from . import _native
from ._solve import Solution, checked, with_events
from ._types import Grid, Legend, Map, Mask, Meaning, Path


@dataclass(frozen=True)
class Thing:
    """A room, or an editor's object, that has a `once` value, gives an item or has a lock."""

    place: tuple[int, int]
    """The first of its `places`."""
    symbol: str
    """The symbol of the room, or the name of the editor's object."""
    places: list[tuple[int, int]] = field(repr=False, hash=False)
    """Every room in which it lies."""


@dataclass(frozen=True)
class Removal:
    """A thing, and how solving would end if it were plain floor."""

    place: tuple[int, int]
    symbol: str
    status: str
    min_health: int | None


@dataclass(frozen=True)
class ShutLock:
    """A lock that cannot be opened, with one item that it lacks."""

    place: tuple[int, int]
    symbol: str
    item: str
    lacking: int
    """How many more of the item would open it."""


@dataclass(frozen=True, kw_only=True)
class Advice(Solution):
    """What `advise` found: a `Solution`, with the further keys of `minhp advise --json`.

    It draws itself in a notebook, and can `save` its picture.
    """

    things: list[Removal] = field(repr=False, hash=False)
    """One for each of the level's things, one row after another."""
    least_cap: int | None
    """For cap-too-low, the least cap under which the level can be survived, if that is decided."""
    trap: str
    """found if, health aside, some walk leads to where no exit can be reached; none; or undecided."""
    trap_route: list[tuple[int, int]] | None = field(repr=False, hash=False)
    """Such a walk from the start."""
    walls_in_the_way: list[tuple[int, int]] = field(repr=False, hash=False)
    """If walls cut off every exit, the fewest to remove."""
    locks_in_the_way: list[ShutLock] = field(repr=False, hash=False)
    """If only locks do, those that stop the player who gets nearest to an exit."""
    report: str = field(repr=False)
    """What `minhp advise` prints; for people."""


for _class in (Advice, Removal, ShutLock, Thing):
    _class.__module__ = "minhp"


def advise(
    level: Grid | Map | _native.Level,
    *,
    health: int | None = None,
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
) -> Advice:
    """Solves a level, and works out what its designer could change. The arguments are those of `solve`.

    One `budget` bounds all of it, and whatever that does not reach is undecided. A level may have
    up to 65,536 things.

    >>> advise("SMPE", legend={"M": -10, "P": 10}).things[0]
    Removal(place=(0, 1), symbol='M', status='solved', min_health=1)
    """
    fields = with_events(_native.advise(level, checked(locals())))
    fields["things"] = [Removal(*removal) for removal in fields["things"]]
    fields["locks_in_the_way"] = [ShutLock(*lock) for lock in fields["locks_in_the_way"]]
    return Advice(**fields)
