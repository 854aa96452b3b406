"""The search beside OR-Tools CP-SAT on one worker, on small levels that are open or dense.

Both models leave the order of the walk out, and ask only for its least net cost. That is the answer on these
levels, and much easier for CP-SAT than a model with health at each stop. Only CP-SAT's `solve` is timed, and not
the building of its model. minhp's time is that of the whole process.
"""

import json
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from ortools.sat.python import cp_model
from processes import ROOT, solve
from report import print_header, print_row, race

Place = tuple[int, int]
SECONDS_ALLOWED = 20


def neighbours(place: Place, rooms: dict[Place, int]) -> Iterator[Place]:
    row, col = place
    return (other for other in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)) if other in rooms)


def steps_from(source: Place, rooms: dict[Place, int]) -> dict[Place, int]:
    steps, queue = {source: 0}, [source]
    for place in queue:
        for other in neighbours(place, rooms):
            if other not in steps:
                steps[other] = steps[place] + 1
                queue.append(other)
    return steps


def tour(rooms: dict[Place, int]) -> cp_model.CpModel:
    """An arena with a step cost of 1: a circuit from the start to the exit, on which each potion is optional."""
    model = cp_model.CpModel()
    stops = [min(rooms), max(rooms), *(place for place, value in rooms.items() if value > 0)]
    arcs = [(1, 0, model.new_constant(1))]
    costs = []
    for tail, place in enumerate(stops):
        steps = steps_from(place, rooms)
        for head, other in enumerate(stops):
            if tail != 1 and head != 0:
                arcs.append((tail, head, is_taken := model.new_bool_var("")))
                costs.append((rooms[place] if head == tail else steps[other]) * is_taken)
    model.add_circuit(arcs)
    model.minimize(1 - sum(rooms.values()) + sum(costs))
    return model


def tree(rooms: dict[Place, int]) -> cp_model.CpModel:
    """A grid of numbers: a tree from the start, in which depth grows along each arc.

    One unit flows along it to the exit, which makes the linear bound far better. A flow to each potion as well
    is slower.
    """
    model = cp_model.CpModel()
    start, end = min(rooms), max(rooms)
    pairs = [(tail, head) for tail in rooms for head in neighbours(tail, rooms) if tail != end and head != start]
    is_arc = {pair: model.new_bool_var("") for pair in pairs}
    is_used = {place: model.new_bool_var("") for place in rooms}
    model.add_bool_and(is_used[start], is_used[end])
    into = {place: [(tail, head) for tail, head in pairs if head == place] for place in rooms}
    out_of = {place: [(tail, head) for tail, head in pairs if tail == place] for place in rooms}
    flows = {pair: model.new_bool_var("") for pair in pairs}
    depths = {place: model.new_int_var(0, len(rooms), "") for place in rooms}
    for (tail, head), arc in is_arc.items():
        model.add(depths[head] > depths[tail]).only_enforce_if(arc)
        model.add(arc + is_arc.get((head, tail), 0) <= is_used[tail])
        model.add_implication(flows[tail, head], arc)
    for place in sorted(rooms.keys() - {start}):
        model.add(sum(is_arc[pair] for pair in into[place]) == is_used[place])
        kept = sum(flows[pair] for pair in into[place]) - sum(flows[pair] for pair in out_of[place])
        model.add(kept == int(place == end))
        if rooms[place] < 0 and place != end:
            model.add(sum(is_arc[pair] for pair in out_of[place]) >= is_used[place])
    model.minimize(1 + max(rooms[end], 0) - sum(value * is_used[place] for place, value in rooms.items()))
    return model


def model_of(text: str, arguments: list[str]) -> cp_model.CpModel:
    if "--moves=4" in arguments:
        rows = enumerate(line.split(",") for line in text.split())
        return tree({(row, col): int(value) for row, values in rows for col, value in enumerate(values)})
    entries = (argument.split("=") for argument in arguments if argument.startswith("--legend"))
    legend = {symbol: int(value) for _, symbol, value in entries}
    symbols = {(row, col): symbol for row, line in enumerate(text.split()) for col, symbol in enumerate(line)}
    return tour({place: legend.get(symbol, 0) for place, symbol in symbols.items() if symbol != "#"})


def best_time(model: cp_model.CpModel, expected: int) -> float | None:
    """The best of up to three runs, or None if it gives up."""
    times: list[float] = []
    while len(times) < 3 and sum(times) < 1:
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.linearization_level = 2
        solver.parameters.max_time_in_seconds = SECONDS_ALLOWED
        start = time.perf_counter()
        if solver.solve(model) != cp_model.OPTIMAL:
            return None
        times.append(time.perf_counter() - start)
        assert solver.objective_value == expected, "a wrong answer"
    return min(times)


def main() -> None:
    print_header()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "level.txt")
        for line in (ROOT / "crates/minhp/tests/data/open.jsonl").read_text().splitlines():
            level = json.loads(line)
            path.write_text(level["input"])
            (ours,) = race(f"{level['min_health']}\n", solve(str(path), *level["args"]), rounds=3)
            theirs = best_time(model_of(level["input"], level["args"]), level["min_health"])
            print_row(level["id"], ours, "CP-SAT" if theirs else "CP-SAT, which gives up", theirs or SECONDS_ALLOWED)


if __name__ == "__main__":
    main()
