"""LDtk projects."""

import pickle
from pathlib import Path

import minhp
import pytest

LEVELS = Path(__file__).parents[3] / "examples/levels"
TOWER = LEVELS / "tower.ldtk"
RULES = LEVELS / "tower.toml"


def test_levels_keep_their_names() -> None:
    levels = pickle.loads(pickle.dumps(minhp.read_all(TOWER, rules=RULES)))
    assert [level.name for level in levels] == ["Hall", "Vault"]
    assert minhp.read(TOWER, rules=RULES, level="Vault").name == "Vault"
    assert minhp.read(LEVELS.parent / "classic.csv").name is None


def test_a_world_is_one_grid() -> None:
    assert minhp.solve(minhp.read(TOWER, rules=RULES, world=True)).min_health == 19


def test_errors_name_the_keyword() -> None:
    with pytest.raises(ValueError, match='give level= one of "Hall", "Vault"'):
        minhp.read(TOWER, level="Attic")
    with pytest.raises(ValueError, match="level=NAME or world=True"):
        minhp.read(TOWER, rules=RULES)
    with pytest.raises(TypeError, match="a level's name"):
        minhp.read(TOWER, level=1)  # type: ignore[arg-type]
