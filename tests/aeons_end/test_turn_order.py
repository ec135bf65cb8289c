"""The turn-order deck and its variants (AE-5, AE-8 to AE-13)."""

import numpy as np
import polars as pl
import pytest

from tests.aeons_end.table import Table
from tests.aeons_end.test_random_play import ending_at, match_of

MAGES = ["kadir", "jian", "lash", "mist"]


@pytest.mark.parametrize(
    ("players", "variants", "cards"),
    [
        (1, (), ["kadir"] * 3),
        (1, "extra-turn", ["kadir"] * 4),
        (2, (), ["kadir", "jian"] * 2),
        (3, (), ["kadir", "jian", "lash", "wild"]),
        (4, (), MAGES),
        (4, "paired-turns", ["1/2", "3/4"] * 2),
    ],
)
def test_the_deck_fits_the_players(players, variants, cards):
    table = Table(mages=", ".join(MAGES[:players]), variants=variants)
    assert sorted(table.turn_deck) == sorted([*cards, "nemesis", "nemesis"])


def test_the_team_picks_who_takes_the_wild_card():
    table = Table(mages="kadir, jian, lash")
    table.begin_turn("wild")
    assert (table.asking, table.options) == ("whose-turn", MAGES[:3])
    table.answer("lash")
    assert table.can("play quartz-shard")


def test_the_second_card_of_a_pair_goes_to_the_other_player():
    table = Table(mages=", ".join(MAGES), variants="paired-turns")
    table.begin_turn("3/4")
    assert table.options == ["lash", "mist"]
    table.answer("mist")
    table.end_turn()
    table.begin_turn("3/4")
    assert table.can("play quartz-shard")


def test_all_orders_of_a_round_are_equally_likely():
    turns = match_of(content=ending_at(6), mages="kadir, jian").turns(1, np.arange(9000))
    rounds = turns.filter(pl.col("turn") <= 5).group_by("game").agg(pl.col("whose").cast(str))
    counts = rounds["whose"].list.join(" ").value_counts()
    # 6! / (2! 2! 2!) orders, each expected 100 times; chi-squared on 89 degrees is below 140.
    assert len(counts) == 90
    assert ((counts["count"].cast(int) - 100) ** 2 / 100).sum() < 140
