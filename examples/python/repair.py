"""Generates levels with a key and two doors, and repairs each until it has a chosen margin and no trap."""

import random
from itertools import count, islice

import minhp

ROWS, COLS = 5, 9
LEGEND: dict[str, int | str] = {"M": -10, "m": -3, "P": 7, "k": "+key", "D": "-key"}
HEALTH = 20
MARGINS = range(2, 7)
MAX_REPAIRS = 12


def generate(rng: random.Random) -> minhp.Level:
    rooms = rng.choices(".#MmP", weights=[30, 35, 22, 8, 5], k=ROWS * COLS)
    for room, symbol in zip(rng.sample(range(1, ROWS * COLS - 1), 3), "kDD", strict=True):
        rooms[room] = symbol
    rooms[0], rooms[-1] = "S", "E"
    return minhp.Level([rooms[row * COLS : (row + 1) * COLS] for row in range(ROWS)], legend=LEGEND)


def room_to_clear(advice: minhp.Advice) -> tuple[int, int] | None:
    """The room that should become floor next, or None if no removal would help."""
    if advice.walls_in_the_way:
        return advice.walls_in_the_way[0]
    if advice.locks_in_the_way:
        return advice.locks_in_the_way[0].place
    if advice.trap_route:
        return advice.trap_route[-1]  # the door on which the key can be wasted

    def miss(least: int | None) -> float:
        return min(abs(HEALTH - least - margin) for margin in MARGINS) if least else float("inf")

    best = min(advice.things, key=lambda thing: miss(thing.min_health), default=None)
    return best.place if best and miss(best.min_health) < miss(advice.min_health) else None


def repair(level: minhp.Level) -> minhp.Level | None:
    for _ in range(MAX_REPAIRS):
        advice = minhp.advise(level, health=HEALTH)
        if advice.margin in MARGINS and advice.trap == "none":
            return level
        place = room_to_clear(advice)
        if place is None:
            break
        level = level.with_room(place, ".")
    return None


repaired = (repair(generate(random.Random(seed))) for seed in count())
for level in islice(filter(None, repaired), 3):
    print(f"margin {minhp.solve(level, health=HEALTH).margin}", *map("".join, level.symbols), "", sep="\n")
