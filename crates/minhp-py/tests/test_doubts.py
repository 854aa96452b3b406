"""Doubts are warnings at the caller's line, or errors if strict."""

import pickle
import warnings

import minhp
import numpy as np
import pytest

pytestmark = pytest.mark.filterwarnings("error")

TILE_IDS = {0: "floor", 1: "wall"}
# As GB18030, the accented letter swallows the monster.
LATIN1_MAP = b"S\xe9M.E"
MONSTERS = {"legend": {"M": -10}, "others": "floor"}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="level.txt"):
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    return save


def kinds(call):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        call()
    assert all((each.category, each.filename) == (minhp.DoubtWarning, __file__) for each in caught)
    return [each.message.kind for each in caught]


@pytest.mark.parametrize("make", [list, np.array])
def test_a_forgotten_tile_id(make):
    grid = make([[0, 7], [1, 0]])
    assert kinds(lambda: minhp.solve(grid, legend=TILE_IDS)) == ["numbers-left-over"]
    with pytest.raises(ValueError, match=r"health: 7.*others="):
        minhp.solve(grid, legend=TILE_IDS, strict=True)
    assert minhp.solve(grid, legend=TILE_IDS | {7: -3}, strict=True).min_health == 4
    assert minhp.solve(grid, legend=TILE_IDS, walls=np.equal(grid, 7)).doubts is None


def test_a_solution_lists_its_doubts():
    with pytest.warns(minhp.DoubtWarning, match=r"start=\(0, 0\) and exits=\[\(0, 2\)\]") as caught:
        solution = minhp.solve("...")
    assert solution.doubts == [{"kind": "corners", "message": str(caught[0].message)}]
    assert pickle.loads(pickle.dumps(caught[0].message)).kind == "corners"
    assert solution in {solution}


def test_a_file_s_doubt_is_issued_once_and_stays_with_its_level(saved):
    path = saved(LATIN1_MAP)
    assert kinds(lambda: minhp.read_all(path, **MONSTERS)) == ["encoding"]
    assert kinds(lambda: minhp.solve(minhp.read(path, **MONSTERS))) == ["encoding"]
    with pytest.warns(minhp.DoubtWarning, match="level.txt"):
        level = pickle.loads(pickle.dumps(minhp.read(path, **MONSTERS)))
    for refused in [lambda: minhp.solve(level, strict=True), lambda: minhp.read(path, strict=True, **MONSTERS)]:
        with pytest.raises(ValueError, match="encoding=LABEL"):
            refused()
    assert minhp.solve(minhp.read(path, encoding="latin1", strict=True, **MONSTERS)).min_health == 11


def test_the_corners_wait_for_solve(saved):
    path = saved(b"..\n#.")
    assert kinds(lambda: minhp.solve(minhp.read(path))) == ["corners"]
    level = minhp.read(path, strict=True)
    assert minhp.solve(level, start=(0, 0), exits=[(1, 1)]).min_health == 1
    with pytest.raises(ValueError, match="no start or exit"):
        minhp.solve(level)


def test_the_keyword_wins_over_a_strict_rules_file(saved):
    rules = saved(b"strict = true", "rules.toml")
    with pytest.raises(ValueError, match="strict=True"):
        minhp.solve("...", rules=rules)
    assert kinds(lambda: minhp.solve("...", rules=rules, strict=False)) == ["corners"]
