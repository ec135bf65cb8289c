"""The balance studies on fights, from the call to the saved run."""

import polars as pl
import pytest

import sim

SLEDGE = """
[card.sledge]
name = "Sledge"
type = "advanced-action"
colour = "red"
basic = [{ do = "attack", amount = 40, reach = "siege" }]

[card.fury]
extends = "rage"
name = "Fury"
"""


def exact(**setup):
    return sim.combat(**setup, advice=False)


@pytest.fixture(scope="module")
def against_brown():
    return exact(enemy="brown")


def is_near(row, truth):
    """Within twice the 95% interval, since one in twenty misses that."""
    return abs(truth - (row["low"] + row["high"]) / 2) < row["high"] - row["low"]


def test_a_planted_card_ranks_first_and_a_copy_ties_with_its_original(tmp_path):
    (path := tmp_path / "cards.toml").write_text(SLEDGE)
    names = "learning, fury, rage, horn-of-wrath, sledge"
    result = sim.cards("mage-knight", names, content=path, enemy="grey", games=1500)
    deltas = dict(result.summary.select("card", "delta").iter_rows())
    ranked = list(deltas)
    assert (ranked[0], ranked[-1]) == ("sledge", "learning")
    assert deltas["fury"] == deltas["rage"] > 0 > deltas["learning"]
    best = result.summary.row(0, named=True)
    assert is_near(best, 1 - exact(enemy="grey").p_win)


@pytest.mark.parametrize(
    ("metric", "figure", "flag", "entry"),
    [
        ("win", "p_win", "units", "peasants"),
        ("clean", "p_clean", "skills", "shield-mastery"),
        ("wounds", "expected_wounds", "units", "utem-guardsmen"),
        ("fame", "expected_fame", "skills", "cold-swordsmanship"),
    ],
)
def test_a_strength_is_near_the_exact_difference(metric, figure, flag, entry, against_brown):
    row = sim.cards("mk", entry, metric=metric, enemy="brown", games=4000).summary.row(
        0, named=True
    )
    after, before = exact(enemy="brown", **{flag: entry}), against_brown
    assert is_near(row, getattr(after, figure) - getattr(before, figure))
    assert row["low"] * row["high"] > 0


def test_a_changed_enemy_is_compared_saved_and_replayed(tmp_path):
    change = "enemy.prowlers.armor=8"
    result = sim.compare("mage-knight", changes=change, games=3000, out=tmp_path / "run")
    (row,) = result.summary.iter_rows(named=True)
    truth = exact(enemy="prowlers", changes=change).p_win - exact(enemy="prowlers").p_win
    assert is_near(row, truth)
    assert row["verdict"] == "harder"
    reopened = sim.load(tmp_path / "run")
    won = reopened.games.filter("won", pl.col("side") == "after")["index"][0]
    assert "Defeat Prowlers, armor 8" in reopened.replay(won)
    assert reopened.turns([won])["won"].to_list() == [True]


def test_tuning_finds_the_armor_whose_exact_odds_are_nearest():
    odds = {
        n: exact(enemy="prowlers", changes={"enemy.prowlers.armor": n}).p_win for n in (8, 9, 10)
    }
    assert odds[8] > 0.5 > odds[10]
    result = sim.tune("mage-knight", "enemy.prowlers.armor=1:10", target=0.5, games=2000)
    row = result.summary.row(0, named=True)
    assert row["value"] == min(odds, key=lambda armor: abs(odds[armor] - 0.5))
    assert is_near(row, odds[row["value"]])


def test_a_study_names_what_it_cannot_count():
    result = sim.cards("mage-knight", "magic-talent", enemy="prowlers", games=10)
    assert "For Magic Talent, its use of the offer is not counted" in " ".join(str(result).split())
