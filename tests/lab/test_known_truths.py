"""The studies find what arithmetic says of the dice game."""

import polars as pl
import pytest

import sim
from sim.core import shelves
from sim.games import GAMES
from tests.commands import untimed
from tests.lab import dice


@pytest.fixture(autouse=True)
def content(tmp_path, monkeypatch):
    monkeypatch.setitem(GAMES, "dice", dice.Dice())
    (tmp_path / "dice.toml").write_text(dice.CONTENT)
    return tmp_path / "dice.toml"


def by(frame, column):
    return {row[column]: row for row in frame.to_dicts()}


def test_strengths_ranks_prices_and_synergies(content):
    study = sim.cards("dice", content=content, precision=0.005)
    rows = by(study.summary, "card")
    truths = {"sword": 0.12, "twin": 0.12, "pebble": 0, "flint": 0, "tinder": 0, "anvil": -0.1}
    assert {id_: row["delta"] for id_, row in rows.items()} == pytest.approx(truths, abs=0.008)
    assert max(row["high"] - row["low"] for row in rows.values()) <= 0.01
    said = {
        id_: (r["first_rank"], r["last_rank"], r["verdict"], r["price"]) for id_, r in rows.items()
    }
    assert said["sword"] == said["twin"] == (1, 2, "strong", "underpriced")
    assert said["pebble"] == (3, 5, "too close to call", None)
    assert said["anvil"] == (6, 6, "weak", "overpriced")
    assert "too close to call against" in study.finding
    (pair,) = study.synergies.filter("confirmed").to_dicts()
    assert {pair["card"], pair["partner"]} == {"flint", "tinder"}
    assert pair["delta"] == pytest.approx(0.2, abs=0.02)


def test_a_level_is_chosen_on_separate_games_unless_the_user_gives_one(content):
    study = sim.cards("dice", "sword", content=content, games=400)
    # The rat is beaten 95%, 85% and 50% of the time, and the ogre 50%.
    assert study.by_opponent["level"].to_list() == ["brutal", "normal"]
    ogre = study.games.filter(game=0).group_by("stage").agg("margin")
    assert not set.intersection(*map(set, ogre["margin"]))
    easy = sim.cards("dice", "sword", content=content, games=4000, level="normal")
    assert easy.by_opponent["level"].to_list() == ["normal", "normal"]
    assert easy.by_opponent["delta"][0] == pytest.approx(0.05, abs=0.015)
    assert "% against Rat. Outside 20% to 80%" in easy.to_dict()["warnings"][0]


def test_a_change_is_measured_where_it_applies(content):
    study = sim.compare("dice", "foe.ogre.life=58", content=content, precision=0.004)
    (row,) = study.summary.to_dicts()
    assert (row["foe"], row["verdict"]) == ("ogre", "harder")
    assert (row["delta"], row["margin_delta"]) == pytest.approx((-0.08, -0.08), abs=0.006)


def test_a_second_set_up_has_a_mean_and_a_row_for_each_opponent(content):
    study = sim.compare("dice", versus="--level hard", content=content, games=5000)
    assert study.summary["foe"].to_list() == ["all", "rat", "ogre"]
    assert study.summary["games"].to_list() == [10_000, 5000, 5000]
    assert study.summary["delta"].to_list() == pytest.approx([-0.1] * 3, abs=0.012)
    assert study.to_dict()["games"] == study.games.height == 20_000


def test_versus_adds_its_changes_to_those_of_both_sides(content):
    versus = {"changes": {"foe.ogre.life": 30}}
    study = sim.compare("dice", "foe.ogre.life=70", versus=versus, content=content, games=9000)
    assert study.summary.select("before", "after").row(0) == pytest.approx((0.3, 0.7), abs=0.015)


@pytest.mark.parametrize("change", [{"changes": "foe.ogre.life=50"}, {"versus": "--level normal"}])
def test_no_change_gives_exactly_0(content, change):
    study = sim.compare("dice", content=content, **change)
    assert set(study.summary.select("delta", "low", "high", "margin_delta").rows()) == {(0,) * 4}
    assert "exactly 0" in study.finding


def test_a_change_that_takes_no_part_is_not_claimed_to_be_exact(content):
    study = sim.compare("dice", "foe.ogre.legs=2", content=content)
    assert study.summary["delta"][0] == 0 < study.summary["high"][0]
    assert "made no difference" in study.finding


@pytest.mark.parametrize(("target", "life"), [(0.5, 50), (0.27, 73), (0.99, 1)])
def test_tuning_finds_the_value_and_spends_its_games_near_it(content, target, life):
    study = sim.tune("dice", "foe.ogre.life=0:100", target=target, content=content, precision=0.003)
    assert (study.value, study.outcome) == (life, "met")
    far = study.curve.filter((pl.col("value") - life).abs() > 10)
    assert far["games"].max() == 500 < study.curve["games"].max()
    stages = study.games.filter(side=str(life), game=0)
    assert stages["stage"].to_list() == ["main", "confirming"]
    assert stages["margin"].n_unique() == 2


def test_a_cost_is_tuned_to_a_strength_of_0_with_both_neighbours(content):
    study = sim.tune("dice", "Card.Sword.Cost=0:12", content=content)
    assert study.summary["value"].to_list() == [6, 5, 7]
    assert study.summary["delta"].to_list() == pytest.approx([0, 0.04, -0.04], abs=0.015)
    assert sim.tune("dice", "card.sword.cost=0:12", strength=0.16, content=content).value == 2


@pytest.mark.parametrize(
    ("vary", "strength", "outcome", "values"),
    [
        ("foe.ogre.life=10:30", None, "out of range", {30}),
        ("foe.ogre.life=90:70", None, "out of range", {70}),
        ("foe.rat.legs=1:8", None, "no effect", {4}),
        ("card.sword.cost=0:12", 0.02, "between", {5, 6}),
    ],
)
def test_tuning_says_when_no_value_meets_the_target(content, vary, strength, outcome, values):
    study = sim.tune("dice", vary, strength=strength, content=content)
    assert study.outcome == outcome
    assert study.value in values
    assert ("out of range" in study.finding) == (outcome == "out of range")


def test_a_study_is_the_same_on_any_workers_and_shelf_and_after_saving(
    content, tmp_path, monkeypatch
):
    def tune(**how):
        return sim.tune("dice", "foe.ogre.life=0:100", content=content, **how)

    first, saved = tune(jobs=1), tune(jobs=2, out=tmp_path / "run")
    monkeypatch.setattr(shelves, "_MOST_BYTES_IN_MEMORY", 30_000)
    spilled = tune()
    content.unlink()
    for other in (saved, spilled, sim.load(tmp_path / "run")):
        assert untimed(other.to_dict()) == untimed(first.to_dict())
        assert other.games.equals(first.games)
        assert other.replay(other.games.height - 1) == first.replay(first.games.height - 1)


def test_an_interrupted_study_resumes_with_the_same_rows(content, tmp_path, monkeypatch):
    def tune(**how):
        return sim.tune("dice", "foe.ogre.life=0:100", content=content, jobs=1, **how)

    whole, play = tune(), dice.Match.play

    def stop_at_fresh_luck(match, seed, games):
        if seed:
            raise KeyboardInterrupt
        return play(match, seed, games)

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(dice.Match, "play", stop_at_fresh_luck)
        tune(out=tmp_path / "run")
    resumed = tune(out=tmp_path / "run")
    assert resumed.games.equals(whole.games)
    assert resumed.to_dict()["resumed_games"] == whole.curve["games"].sum()


def test_an_answer_that_fresh_games_reject_gives_way_and_is_measured_again(content):
    moved = 0
    for seed in range(25):
        asked = {"precision": 0.012, "seed": seed, "jobs": 1}
        study = sim.tune("dice", "foe.ogre.life=45:53", content=content, **asked)
        games = study.games.filter(side=str(study.value))
        last = games.filter(stage=games["stage"][-1])
        assert last["won"].mean() == study.summary["win_rate"][0]
        assert abs(study.value - 50) <= 1
        moved += last["stage"][0] == "confirming again"
    assert 0 < moved < 8
