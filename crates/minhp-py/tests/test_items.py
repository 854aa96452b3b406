"""Items, locks and jumps."""

import dataclasses
import json
import pickle

import minhp
import pytest

LEGEND = {"M": -10, "k": "+key", "D": "-key", "T": "to T", "X": "exit, needs all gem", "g": "+2 gem"}


def test_events_are_those_of_the_command(command, tmp_path):
    path = tmp_path / "map.txt"
    path.write_text("kMSDT#TgX")
    solution = minhp.solve(minhp.read(path, legend=LEGEND), route=True)
    assert solution.min_health == 11
    assert [event.kind for event in solution.events] == ["gives", "takes", "jumps", "gives", "needs"]
    assert solution.events[-1] == minhp.Event(step=9, place=(0, 8), symbol="X", kind="needs", item="gem", count=2)
    assert pickle.loads(pickle.dumps(solution)) == solution

    flags = [f"--legend={symbol}={meaning}" for symbol, meaning in LEGEND.items()]
    printed = json.loads(command("solve", path, "--json", "--route", *flags).stdout)
    assert json.loads(json.dumps(dataclasses.asdict(solution)))["events"] == printed["events"]


def test_a_route_with_nothing_to_tell_has_no_events():
    assert minhp.solve("SME", legend=LEGEND, route=True).events is None
    assert minhp.solve("SkDE", legend=LEGEND).events is None


def test_a_level_takes_new_clauses_and_keeps_them_when_pickled(tmp_path):
    path = tmp_path / "map.txt"
    path.write_text("kMSDE")
    assert minhp.solve(minhp.read(path, legend=dict.fromkeys("kMD", "floor")), legend=LEGEND).min_health == 11
    locked = pickle.loads(pickle.dumps(minhp.read(path, legend=LEGEND)))
    assert minhp.solve(locked).min_health == 11
    assert minhp.solve(locked, legend={"D": "floor"}).min_health == 1


def test_numbers_may_be_keys_and_landings():
    legend = {1: "+key", 2: "-key, to 3", 9: "wall"}
    assert minhp.solve([[1, 2, 9, 3, 0]], legend=legend, others=-4).min_health == 9


@pytest.mark.parametrize(
    ("level", "keywords", "words"),
    [
        ("SkDE", {"moves": "right-down"}, 'moves="4"'),
        ("SkDE", {"table": True}, "no table"),
        ("STE", {}, "nowhere to land"),
        ("SkDE", {"start": (0, 2)}, "start=(ROW, COL)"),
        ("S?E", {}, "python -m minhp rules FILE"),
    ],
)
def test_errors_are_in_python_s_terms(level, keywords, words):
    with pytest.raises(ValueError) as error:
        minhp.solve(level, legend=LEGEND, **keywords)
    assert words in str(error.value)


TOWER = {"S": "start, +10 attack", "M": "fight 40/6/0", "P": 25}


def test_a_fight_tells_its_cost_and_its_stats():
    fight = minhp.solve("SME", legend=TOWER, route=True).events[-1]
    assert (fight.kind, fight.count, fight.stats) == ("fights", 18, {"attack": 10, "defense": 0, "shield": 0})


def test_the_best_finish_has_its_route_and_its_picture():
    best = minhp.solve("PMSE", legend=TOWER, health=20, finish=True, route=True)
    assert (best.best_finish, best.finish_bounds, best.health_after[-1]) == (27, None, 27)
    assert "is 27" in best._repr_svg_()
    assert minhp.solve("PMSE", legend=TOWER, health=18, finish=True).best_finish == 18
    with pytest.raises(ValueError, match="health"):
        minhp.solve("PMSE", legend=TOWER, finish=True)
