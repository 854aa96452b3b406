"""What could be meant another way is refused, and the message says how to settle it."""

import io

import minhp
import numpy as np
import pandas as pd
import pytest

ROOMS = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]
FRAME = pd.DataFrame(ROOMS, columns=list("abc"), index=list("xyz"))


def read_back(text, **keywords):
    return pd.read_csv(io.StringIO(text), **keywords)


@pytest.mark.parametrize(
    "frame",
    [FRAME, pd.DataFrame(ROOMS), read_back(pd.DataFrame(ROOMS).to_csv(), index_col=0), FRAME.astype("Int64")],
)
def test_a_plain_frame_is_its_values(frame):
    assert minhp.min_health(frame) == minhp.solve(frame).min_health == 7


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (read_back(pd.DataFrame(ROOMS).to_csv()), "may be the frame's index"),
        (pd.DataFrame(ROOMS).reset_index(), "may be the frame's index"),
        (read_back("n,a\n7,-1\n8,-5\n9,-2"), "may be row numbers"),
        (read_back("-2,-3,3\n-5,-10,1"), "header=None"),
        (read_back("5,5,5\n-5,-10,1"), "header=None"),
        (read_back("0,1,2\n-5,-10,1", header=None), "may be a header"),
        (FRAME.assign(d=FRAME.sum(axis=1)), "last column is the sum"),
        (pd.concat([FRAME, FRAME.sum().to_frame().T]), "last row is the sum"),
    ],
)
def test_an_unclear_frame_is_refused_until_it_is_an_array(frame, cause):
    for call in [minhp.min_health, minhp.solve, minhp.Level, lambda frame: minhp.min_health_many([frame])]:
        with pytest.raises(ValueError, match=f"{cause}.*to_numpy"):
            call(frame)
    assert minhp.min_health(frame.to_numpy()) == minhp.min_health(frame.to_numpy().tolist())


@pytest.mark.parametrize(
    "text",
    ["ID,a\n17,-1\n4,-5\n", "序号,a\n17,-1\n4,-5\n", "a,b,Mean\n-1,-2,-2\n-4,-9,-6\n", ",a,b\nx,-1,-2\n平均,-1,-2\n"],
)
def test_a_frame_is_refused_for_the_same_labels_as_its_file(text, tmp_path):
    (tmp_path / "grid.csv").write_text(text, "utf-8")
    with pytest.raises(ValueError, match="labels|totals"):
        minhp.read(tmp_path / "grid.csv")
    with pytest.raises(ValueError, match="index|totals"):
        minhp.min_health(read_back(text, index_col=0 if text.startswith(",") else None))


def test_a_column_of_booleans_is_no_rooms():
    with pytest.raises(TypeError, match="'seen' holds True and False"):
        minhp.min_health(FRAME.assign(seen=True))


def test_a_mask_that_is_a_frame_is_matched_by_label():
    shuffled = (FRAME == 3).loc[list("zxy"), list("cab")]
    assert minhp.Level(FRAME, walls=shuffled).walls == (np.array(ROOMS) == 3).tolist()
    for level in [ROOMS, FRAME.rename(columns=str.upper)]:
        with pytest.raises(ValueError, match=r"walls.to_numpy\(\)"):
            minhp.Level(level, walls=shuffled)


def test_exits_are_places_and_not_axes():
    mask = np.isin(ROOMS, [3, 30])
    with pytest.raises(ValueError, match="argwhere"):
        minhp.Level(ROOMS, exits=np.where(mask), moves=4)
    assert minhp.Level(ROOMS, exits=np.argwhere(mask), moves=4).exits == [(0, 2), (2, 1)]


def test_a_path_is_no_map(tmp_path):
    (tmp_path / "SE").write_text("SE")
    for path in ["SE.txt", str(tmp_path / "SE")]:
        with pytest.raises(ValueError, match=r"minhp.read\(path\)"):
            minhp.solve(path, others="floor")


def test_the_library_s_refusals_name_keywords():
    with pytest.raises(ValueError, match='moves="4".*moves="right-down"'):
        minhp.solve(ROOMS, start=(1, 1))
    with pytest.raises(ValueError, match="lacks 7"):
        minhp.solve([[0, 7], [1, 0]], legend={0: "floor", 1: "wall"})
    with pytest.raises(ValueError, match='blank="wall"'):
        minhp.solve("S..\n\n..E")
    assert minhp.solve("S..\n\n..E", blank="wall").status == "walled-off"


def test_no_encoding_is_guessed(tmp_path):
    path = tmp_path / "level.txt"
    path.write_bytes(b"S\xe9M.E")
    rules = {"legend": {"M": -10}, "others": "floor"}
    with pytest.raises(ValueError, match='encoding="latin1"'):
        minhp.read(path, **rules)
    assert minhp.solve(minhp.read(path, encoding="latin1", **rules)).min_health == 11


@pytest.mark.parametrize(("level", "legend"), [("SoE", {"0": -1}), ([[0, 5]], {6: -1})])
def test_strict_refuses_what_may_be_a_typo(tmp_path, level, legend):
    rules = tmp_path / "rules.toml"
    rules.write_text("strict = true")
    with pytest.raises(ValueError, match="strict=True"):
        minhp.solve(level, legend=legend, others="floor", rules=rules)
    assert minhp.solve(level, legend=legend, others="floor", rules=rules, strict=False).min_health == 1
