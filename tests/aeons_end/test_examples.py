"""The rules sheet's worked examples and its deck-cycling trace."""

import numpy as np
import polars as pl
import pytest

from tests.aeons_end.table import Table
from tests.aeons_end.test_random_play import ending_at, match_of


@pytest.fixture
def table():
    return Table(market="jade, ignite, searing-ruby, burning-opal, dark-fire")


@pytest.fixture
def kadir(table):
    return table.players[0]


@pytest.mark.parametrize(
    ("mages", "sizes"),
    [
        ("kadir", (4, 6, 10)),
        ("kadir, jian", (6, 8, 10)),
        ("kadir, jian, lash", (8, 9, 10)),
        ("kadir, jian, lash, mist", (11, 10, 10)),
    ],
)
def test_1_the_nemesis_deck_is_stacked_by_tier(mages, sizes):
    table = Table(mages=mages)
    deck = table.nemesis_deck
    tiers = [table.content.nemesis_cards[card].tier for card in deck]
    assert tiers == [1] * sizes[0] + [2] * sizes[1] + [3] * sizes[2]
    assert len(set(deck)) == len(deck)
    assert set(table.kit.nemesis.cards) <= set(deck)


@pytest.mark.parametrize(("players", "chance"), [(1, 2 / 5), (2, 2 / 6), (3, 2 / 6), (4, 2 / 6)])
@pytest.mark.many_games
def test_2_the_nemesis_can_go_first(players, chance):
    match, games = match_of(content=ending_at(2), players=players), 4000
    first = match.turns(1, np.arange(games)).filter(pl.col("turn") == 1)
    error = (chance * (1 - chance) / games) ** 0.5
    assert (first["whose"] == "nemesis").mean() == pytest.approx(chance, abs=4 * error)


@pytest.mark.parametrize(
    ("moves", "cost"),
    [(["open III"], 9), (["focus III", "open III"], 10), (["focus III"] * 4, 12)],
)
def test_3_three_ways_to_open_breach_iii(table, kadir, moves, cost):
    kadir.breaches = "O 0 0 0"
    table.main_phase(kadir)
    table.aether = 20
    table.answer(*moves)
    assert (table.aether, kadir.breaches) == (20 - cost, "O 0 O 0")


def test_4_flexing_dagger_lowers_the_cost_of_opening(table, kadir):
    kadir.breaches = "O 0 0 1"
    table.main_phase(kadir)
    table.aether = 7
    table.play("flexing-dagger", 0, "open IV")
    assert (table.aether, kadir.breaches) == (0, "O 0 0 O")


@pytest.mark.parametrize(
    ("breaches", "answers", "damage"), [("O 0 O 0", ["spark"], 2), ("O 0 0 0", [], 1)]
)
def test_5_only_an_open_breach_adds_damage(table, kadir, breaches, answers, damage):
    kadir.breaches = breaches
    kadir.prep("spark", "III")
    table.begin_turn(kadir, *answers)
    assert table.nemesis_life == 70 - damage


def test_6_planar_insight_from_open_iii(table, kadir):
    kadir.breaches = "O O O 0"
    kadir.prep("planar-insight", "III")
    table.begin_turn(kadir, "planar-insight")
    assert table.nemesis_life == 70 - 6


@pytest.mark.parametrize(("first", "damage"), [([], 7), (["I spark", "III spark"], 3)])
def test_7_chaos_arc_counts_spells_still_prepped(table, kadir, first, damage):
    kadir.breaches = "O O O 0"
    for spell, breach in [("spark", "I"), ("chaos-arc", "II"), ("spark", "III")]:
        kadir.prep(spell, breach)
    table.begin_turn(kadir, *first)
    before = table.nemesis_life
    table.answer("chaos-arc")
    assert before - table.nemesis_life == damage


def test_8_overkill_is_lost(table, kadir):
    table.put_in_play("needlemaw", life=4)
    kadir.prep("sages-brand", "I")
    kadir.breaches = "O O 0 0"
    table.begin_turn(kadir, "sages-brand", "needlemaw")
    assert (table.in_play, table.nemesis_discards, table.nemesis_life) == ([], ["needlemaw"], 70)


def test_9_three_diamond_clusters(table, kadir):
    table.main_phase(kadir, "diamond-cluster*3")
    totals = []
    for _ in range(3):
        table.play("diamond-cluster")
        totals.append(table.aether)
    assert totals == [2, 6, 8]


def test_10_restricted_aether_joins_free_aether(table, kadir):
    table.main_phase(kadir, "searing-ruby, crystal*2")
    table.answer("play searing-ruby", "play-plain")
    assert table.can("buy dark-fire")
    assert not table.can("buy burning-opal")


def test_11_a_power_resolves_before_the_draw_of_its_last_turn(table):
    table.nemesis_turn(draw="eye-of-nothing")
    assert table.in_play == [("eye-of-nothing", 2)]
    table.nemesis_turn()
    assert table.in_play == [("eye-of-nothing", 1)]
    table.nemesis_turn(draw="provoker")
    assert (table.in_play, table.tokens) == ([("provoker", 5)], 3)
    assert table.log.index("Eye of Nothing acts") < len(table.log) - 2


def test_12_haze_spewer_burns_itself_out(table):
    table.put_in_play("haze-spewer")
    lives = []
    for _ in range(5):
        table.nemesis_turn()
        lives.append(table.gravehold)
    assert (lives, table.in_play) == ([25, 21, 18, 16, 15], [])


def test_13_exhaustion():
    table = Table(changes=["nemesis-card.convoke.effect.0.amount=5"])
    kadir = table.players[0]
    kadir.life, kadir.charges = 2, 3
    table.resolve("convoke", kadir, "IV")
    assert (kadir.life, table.gravehold, table.tokens) == (0, 24, 3)
    assert (kadir.breaches, kadir.charges) == ("O 2 1 -", 0)


def test_14_damage_to_the_exhausted_is_doubled_on_gravehold(table, kadir):
    kadir.exhaust()
    table.gravehold = 20
    table.resolve("skewer", kadir)
    assert table.gravehold == 14


def test_15_lowest_life_skips_the_exhausted():
    table = Table(mages="kadir, jian, lash")
    table.players[0].exhaust()
    table.players[1].life, table.players[2].life = 4, 7
    table.resolve("eviscerate")
    assert [player.life for player in table.players] == [0, 2, 7]


@pytest.mark.parametrize(
    ("level", "before", "after"), [("normal", 8, 10), ("beginner", 8, 12), ("normal", 0, 0)]
)
def test_16_healing_stops_at_starting_life(level, before, after):
    table = Table(mages="brama", level=level)
    (brama,) = table.players
    brama.life, brama.charges = before, 5
    table.main_phase(brama)
    table.answer("ability")
    assert brama.life == after


def test_17_an_empty_deck_unleashes_three_times(table):
    table.put_in_play("needlemaw")
    table.nemesis_deck, table.side_deck, table.gravehold = [], ["seize"], 10
    table.nemesis_turn(draw=None)
    assert (table.gravehold, table.tokens) == (8, 1)
    assert "Fury: +1 (4)" in table.log
    assert table.log.count("Seize acts") == 1


def test_18_a_branch_that_cannot_be_completed_is_not_offered(table, kadir):
    table.put_in_play("venomite")
    kadir.prep("spark", "I")
    kadir.life = 9
    table.resolve("venomite")
    assert (table.asking, kadir.life, kadir.prepped) == ("pause", 7, [("I", "spark")])


def test_19_carapace_queen_on_extinction():
    table = Table("carapace-queen", level="extinction")
    table.unleash()
    assert [player.life for player in table.players] == [8, 8]
    assert (table.gravehold, table.nemesis_life, table.tokens) == (25, 70, 2 + 3)


def test_the_deck_cycling_trace(table, kadir):
    names = {"C": "crystal", "S": "spark", "E": "emerald-shard", "I": "ignite", "J": "jade"}

    def check(hand, deck, discard, prepped):
        assert kadir.hand == sorted(map(names.get, hand))
        assert kadir.deck == [*map(names.get, deck)]
        assert kadir.discard == [*map(names.get, discard)]
        assert kadir.prepped == [*zip(("I", "II"), map(names.get, prepped), strict=False)]

    table.begin_turn(kadir, "prep spark I", "play-plain", "play emerald-shard", 0, "buy ignite")
    table.end_turn("emerald-shard")
    check("CCCSS", "", "IECCC", "S")
    table.begin_turn(kadir, "spark", "play-plain", "open II", "prep spark I", "prep spark II")
    table.end_turn()
    check("IECCC", "SCCC", "", "SS")
    table.begin_turn(kadir, "spark", "spark", "prep ignite I", "play-plain")
    table.play("emerald-shard", 0, "buy jade", "charge")
    table.end_turn("crystal", "crystal", "crystal")
    check("SCCCS", "SJCCCE", "", "I")
    table.begin_turn(kadir, "ignite", "prep spark I", "prep spark II", "play-plain", "focus III")
    table.end_turn()
    check("SJCCC", "E", "ICCC", "SS")
    assert (table.nemesis_life, kadir.breaches) == (70 - 5, "O O 2 2")
