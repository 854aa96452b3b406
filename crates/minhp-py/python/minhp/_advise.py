"""What a level's designer could change."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from . import _native
from ._solve import Solution, checked, with_events
from ._types import Grid, Legend, Map, Mask, Meaning, Path


@dataclass(frozen=True)
class Thing:
    """A room, or an editor's object, that has a `once` value or a fight, gives an item, opens another or has a lock."""

    place: tuple[int, int]
    """The first of its `places`."""
    symbol: str
    """The symbol of the room, or the name of the editor's object."""
    places: list[tuple[int, int]] = field(repr=False, hash=False)
    """Every room in which it lies."""


@dataclass(frozen=True)
class Removal:
    """A thing or a hazard, and how solving would end if it were plain floor."""

    place: tuple[int, int]
    symbol: str
    status: str
    min_health: int | None
    id: int | str | None = field(default=None, repr=False)
    """For an editor's object, its id there: a number in Tiled, and text in LDtk."""


@dataclass(frozen=True)
class Kind:
    """All the rooms and objects of one symbol that changes health."""

    symbol: str
    count: int
    on_route: int | None
    """What they add to health along the route that needs least, before the cap; None without a route."""
    enough: int | None
    """If `health` dies, the nearest number for this symbol at which it survives, if one is known."""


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
    hazards: list[Removal] = field(repr=False, hash=False)
    """The same for each room or object that acts on every entry, and is no thing, start or exit."""
    kinds: list[Kind] = field(repr=False, hash=False)
    """One for each symbol that changes health."""
    fewest_removals: list[tuple[int, int]] | None = field(repr=False, hash=False)
    """If `health` dies, a smallest set of harmful things and hazards, locks aside, without which it survives."""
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


for _class in (Advice, Kind, Removal, ShutLock, Thing):
    _class.__module__ = "minhp"


def removal(place: tuple[int, int], symbol: str, status: str, min_health: int | None, id: str | None) -> Removal:
    return Removal(place, symbol, status, min_health, int(id) if id and id.isdecimal() else id)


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
    up to 65,536 things and 262,144 hazards.

    >>> advise("SMPE", legend={"M": -10, "P": 10}).things[0]
    Removal(place=(0, 1), symbol='M', status='solved', min_health=1)
    """
    fields = with_events(_native.advise(level, checked(locals())))
    for name in "things", "hazards":
        fields[name] = [removal(*values) for values in fields[name]]
    fields["kinds"] = [Kind(*kind) for kind in fields["kinds"]]
    fields["locks_in_the_way"] = [ShutLock(*lock) for lock in fields["locks_in_the_way"]]
    return Advice(**fields)
