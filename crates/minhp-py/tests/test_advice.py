"""`advise`, and looking into a `Level`."""

import dataclasses
import json
import pickle
import subprocess
import sys

import minhp
import numpy as np
import pytest

LEGEND = {"M": -10, "P": 10, "k": "+key", "D": "-key", "~": "-6:repeat"}


@pytest.mark.parametrize("text", ["DkSDME", "PSMME", "S#E", "SkDDE", "S~M~E"])
def test_the_attributes_are_the_keys_of_the_command(command, text):
    flags = [f"--legend={symbol}={meaning}" for symbol, meaning in LEGEND.items()]
    printed = json.loads(command("advise", "--json", "--route", "--health=9", *flags, input=text).stdout)
    advice = minhp.advise(text, legend=LEGEND, route=True, health=9)
    fields = json.loads(json.dumps(dataclasses.asdict(advice)))
    del printed["source"], printed["index"]
    for removal in fields["things"] + fields["hazards"]:
        assert removal.pop("id") is None
    assert {key: fields[key] for key in printed} == printed
    assert advice.report + "\n" == command("advise", "--health=9", *flags, input=text).stdout


def test_each_removal_is_what_solving_a_copy_gives():
    level = minhp.Level(np.random.default_rng(1).integers(-9, 6, (4, 5)), moves=4, step_cost=1)
    advice = minhp.advise(level)
    assert [thing.place for thing in advice.things] == [thing.place for thing in level.things] != []
    for thing in advice.things:
        assert minhp.solve(level.with_room(thing.place, "floor")).min_health == thing.min_health


def test_a_level_can_be_looked_into():
    level = minhp.Level(["S#k", ".ME"], legend=LEGEND)
    assert level.symbols == [["S", "#", "k"], [".", "M", "E"]]
    assert level.walls == [[False, True, False], [False, False, False]]
    assert (level.start, level.exits) == ((0, 0), [(1, 2)])
    assert level.things == [minhp.Thing((0, 2), "k", [(0, 2)]), minhp.Thing((1, 1), "M", [(1, 1)])]


@pytest.mark.parametrize(
    ("content", "symbol", "least"), [("P", "P", 1), (".", ".", 11), ("floor", ".", 11), (-10, "M", 21), (-4, "-4", 15)]
)
def test_a_room_is_replaced_in_a_copy(content, symbol, least):
    level = minhp.Level("SMME", legend=LEGEND)
    copy = pickle.loads(pickle.dumps(level.with_room((0, 1), content)))
    assert (copy.symbols[0][1], minhp.solve(copy).min_health) == (symbol, least)
    assert minhp.solve(level).min_health == 21


def test_a_level_does_not_share_the_array_that_it_was_made_of():
    grid = np.array([[0, -5]])
    level = minhp.Level(grid)
    grid[0, 1] = -9
    assert minhp.solve(level).min_health == 6


def test_bad_arguments_are_named():
    level = minhp.Level("S.E")
    with pytest.raises(ValueError, match="row 3, column 0"):
        level.with_room((3, 0), "#")
    with pytest.raises(ValueError, match="Q"):
        level.with_room((0, 1), "Q")
    with pytest.raises(TypeError, match="health"):
        minhp.Level("S.E", health=3)


@pytest.mark.parametrize("level", ["SME", [[0] * 299 + [-1]] * 300], ids=["small", "large"])
@pytest.mark.parametrize("ask", [minhp.solve, minhp.advise])
def test_a_result_saves_its_picture_even_after_pickling(tmp_path, level, ask):
    result = ask(level, legend={"M": -1} if level == "SME" else None, route=True, budget=1000)
    for copy in (result, pickle.loads(pickle.dumps(result))):
        copy.save(tmp_path / "picture.SVG")
        copy.save(str(tmp_path / "picture.png"))
        assert (tmp_path / "picture.SVG").read_text("utf-8") == result._repr_svg_()
        assert (tmp_path / "picture.png").read_bytes().startswith(b"\x89PNG")


def test_saving_says_what_it_lacks(tmp_path):
    with pytest.raises(ValueError, match="route=True"):
        minhp.solve("SE").save(tmp_path / "picture.svg")
    with pytest.raises(ValueError, match=r"\.svg or \.png"):
        minhp.advise("SE").save(tmp_path / "picture.jpg")
    assert not list(tmp_path.iterdir())


def test_the_example_repairs_its_levels(root):
    printed = subprocess.check_output([sys.executable, root / "examples/python/repair.py"], text=True)
    levels = [block.split("\n", 1)[1] for block in printed.strip().split("\n\n")]
    assert len(levels) == 3
    for text in levels:
        advice = minhp.advise(text, legend={**LEGEND, "m": -3, "P": 7}, health=20)
        assert advice.trap == "none"
        assert advice.margin in range(2, 7)
