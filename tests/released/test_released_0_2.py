"""What release 0.2.0 added to the command and to the Python package.

NEVER EDIT THIS FILE, nor `inputs-0.2`. They stand for users' scripts, so a change that fails here
breaks a promise. Only promises are pinned. Objects may gain keys, and prose and pictures may change.
"""

import json
import sys
from pathlib import Path

import minhp
import pytest

HERE = Path(__file__).parent
TOWER = HERE / "inputs-0.2/tower.ldtk"
TOWER_ANSWER = 19
LEGEND = {"k": "+key", "D": "-key", "M": -10}
FLAGS = [f"--legend={symbol}={meaning}" for symbol, meaning in LEGEND.items()]
NO_START = "..#\n...\n"


@pytest.fixture
def ask(command):
    def run(*arguments, **options):
        done = command(*arguments, "--json", env={"PYTHON": sys.executable}, **options)
        return done.returncode, *map(json.loads, done.stdout.splitlines())

    return run


def holds(found, **keys):
    return {key: found[key] for key in keys} == keys


def test_events_and_advice(ask):
    code, found = ask("advise", *FLAGS, "--route", "--health", 11, input="kMSDE")
    assert code == 0 and holds(found, min_health=11, least_cap=None, trap="none", trap_route=None)
    assert holds(found["events"][0], step=2, place=[0, 0], symbol="k", kind="gives", item="key", count=1)
    assert holds(found["things"][1], place=[0, 1], symbol="M", status="solved", min_health=1)

    code, found = ask("advise", *FLAGS, input="SkDDE")
    assert code == 1 and holds(found, status="walled-off", trap="found", trap_route=[[0, 0]])
    assert holds(found["locks_in_the_way"][0], place=[0, 3], symbol="D", item="key", lacking=1)
    assert ask("advise", input="S#E")[1]["walls_in_the_way"] == [[0, 1]]
    assert ask("advise", *FLAGS, "--cap", 5, input="SME")[1]["least_cap"] == 11


def test_doubts(ask):
    code, found = ask("solve", input=NO_START)
    assert code == 0 and found["doubts"][0]["kind"] == "corners" and found["doubts"][0]["message"]
    assert ask("solve", "--lang", "zh", input=NO_START) == (code, found)
    assert ask("solve", "--strict", input=NO_START)[0] == 2


def test_reading_flags(ask, tmp_path):
    (tmp_path / "map.txt").write_bytes(b"S\xe9E")
    assert ask("solve", tmp_path / "map.txt", "--encoding", "latin1", "--legend", "é=-4")[1]["min_health"] == 5
    rules = TOWER.with_suffix(".toml")
    assert ask("solve", TOWER, "--rules", rules, "--world")[1]["min_health"] == TOWER_ANSWER
    one = ask("solve", TOWER, "--others", "floor", "--start", "3,1", "--exit", "1,1", "--level", "Vault")
    assert len(one) == 2 and one[1]["level"] == "Vault"
    assert minhp.solve(minhp.read(TOWER, rules=rules, world=True)).min_health == TOWER_ANSWER
    assert minhp.read(TOWER, others="floor", level="Vault", encoding="utf-8", strict=False).name == "Vault"


def test_checking_several(ask):
    right, wrong = HERE / "solutions/accepted.py", HERE / "solutions/no-floor.py"
    code, first, second = ask("check", right, wrong, "--judge", "spoj", "--time-limit", 20)
    assert code == 1 and holds(first, verdict="accepted", source=str(right))
    assert holds(second, verdict="wrong-answer", source=str(wrong))
    code, found = ask("check", "-", "--judge", "leetcode", "--time-limit", 20, input=right.read_text())
    assert code == 0 and found["source"] == "-"


def test_the_package(tmp_path):
    level = minhp.Level(["kMSDE#"], legend=LEGEND, strict=True)
    assert (level.start, level.exits, level.symbols[0][1], level.walls[0][5]) == ((0, 2), [(0, 4)], "M", True)
    assert isinstance(level.things[1], minhp.Thing)
    assert holds(vars(level.things[1]), place=(0, 1), symbol="M", places=[(0, 1)])
    assert minhp.solve(level.with_room((0, 1), -3)).min_health == 4

    advice = minhp.advise(level, route=True)
    assert isinstance(advice, minhp.Advice) and isinstance(advice, minhp.Solution) and advice.report
    assert holds(vars(advice), least_cap=None, trap="none", trap_route=None, walls_in_the_way=[], doubts=None)
    assert isinstance(advice.events[0], minhp.Event) and isinstance(advice.things[1], minhp.Removal)
    assert holds(vars(advice.events[0]), step=2, place=(0, 0), symbol="k", kind="gives", item="key", count=1)
    assert holds(vars(advice.things[1]), place=(0, 1), symbol="M", status="solved", min_health=1)
    advice.save(tmp_path / "advice.png")
    assert (tmp_path / "advice.png").read_bytes().startswith(b"\x89PNG")

    [lock] = minhp.advise("SkDDE", legend=LEGEND).locks_in_the_way
    assert isinstance(lock, minhp.ShutLock) and holds(vars(lock), place=(0, 3), symbol="D", item="key", lacking=1)


def test_the_packages_doubts():
    with pytest.warns(minhp.DoubtWarning) as caught:
        assert minhp.solve(NO_START).doubts[0]["kind"] == "corners"
    assert caught[0].message.kind == "corners"
    with pytest.raises(ValueError):
        minhp.solve(NO_START, strict=True)
