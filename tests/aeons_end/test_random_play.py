"""Seeded random play over all content, with bounds checks on."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from sim.aeons_end.content import load_content
from sim.aeons_end.kernel.entries import Verb
from sim.aeons_end.kernel.terms import NONE
from sim.aeons_end.playing import Match
from sim.aeons_end.setups import read_setup
from tests.aeons_end.table import Table

CONTENT = load_content()
EVERYTHING = {"mages": "all", "market": "all", "basics": "all"}
# Games last long enough to reach tier 3, and the random bot can win some.
STURDY = ("level.normal.player_life=60", "level.normal.gravehold_life=300")
STURDY_CONTENT = load_content((), STURDY)


def match_of(nemesis="rageborne", content=CONTENT, **setup):
    return Match(content, read_setup(content, nemesis, **{"bot": "random", **setup}))


def ending_at(turn_cards):
    """Content in which Rageborne wins once so many turn-order cards have been drawn."""
    goal = {"count": "turn-cards", "at_least": turn_cards}
    return load_content((), {"nemesis.rageborne.goals": [goal]})


def random_table(nemesis, seed):
    """A table of random mages and cards that plays on by itself."""
    mages = np.random.default_rng(seed).choice(sorted(CONTENT.mages), seed % 4 + 1, replace=False)
    level = "expert" if seed % 3 == 2 else "normal"
    table = Table(
        nemesis,
        ", ".join(mages),
        seed=seed,
        level=level,
        market="all",
        basics="all",
        changes=STURDY,
    )
    table.record["pause_at"] = NONE
    table.answer(table.options[0])
    return table


def step(table):
    assert table.command(Verb.APPLY, table.command(Verb.CHOOSE))
    table.command(Verb.ADVANCE)


def player_cards(table):
    cards = Counter(table.played + table.devoured + table.curses) + Counter(table.supply)
    for player in table.players:
        cards.update(player.hand + player.deck + player.discard)
        cards.update(spell for _, spell in player.prepped)
    return cards


def nemesis_cards(table):
    cards = table.nemesis_deck + table.nemesis_discards + table.side_deck + table.side_discards
    drawn = [table.threat_id(table.record["drawn"])] if table.record["drawn"] != NONE else []
    turn_cards = table.turn_deck + table.turn_discards
    return Counter(cards + drawn + [name for name, _ in table.in_play] + turn_cards)


@pytest.mark.parametrize("nemesis", CONTENT.nemeses)
def test_no_card_appears_or_vanishes(nemesis):
    for seed in range(8):
        table = random_table(nemesis, seed)
        cards, threats = player_cards(table), nemesis_cards(table)
        total = cards.total() + table.record["n_destroyed"]
        while not table.ending:
            for _ in range(5):
                if not table.ending:
                    step(table)
            now = player_cards(table)
            assert now <= cards
            assert now.total() + table.record["n_destroyed"] == total
            assert nemesis_cards(table) == threats
            assert table.turn["aether"] >= 0
            cards = now


@pytest.mark.parametrize("nemesis", CONTENT.nemeses)
@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_every_game_ends_as_its_row_says(nemesis, players):
    for level in CONTENT.levels:
        rows = match_of(nemesis, players=players, level=level, **EVERYTHING).play(1, np.arange(80))
        ending = rows["ending"]
        assert not rows["unfinished"].any()
        assert ((ending == "gravehold-fell") == (rows["gravehold_life"] == 0)).all()
        assert ((ending == "nemesis-slain") == (rows["nemesis_life"] == 0)).all()
        assert (rows.filter(ending == "all-exhausted")["exhausted"] == players).all()
        assert ((rows["margin"] > 0) == rows["won"]).all()
        assert rows["margin"].is_between(-1, 1).all()


@pytest.mark.parametrize("nemesis", CONTENT.nemeses)
def test_long_games_stay_in_bounds(nemesis):
    for players, variant in [(1, "extra-turn"), (2, ()), (3, ()), (4, "paired-turns")]:
        match = match_of(nemesis, STURDY_CONTENT, players=players, variants=variant, **EVERYTHING)
        assert match.play(2, np.arange(60))["unfinished"].mean() < 0.02
        assert match.tell(2, 0).startswith("Game 0: ")


def test_a_game_is_the_same_in_any_batch_and_on_any_thread():
    match, games = match_of("crooked-mask", **EVERYTHING), np.arange(600)
    whole = match.play(3, games)
    with ThreadPoolExecutor(2) as pool:
        parts = pool.map(lambda part: match.play(3, part), np.array_split(games[::-1], 7))
    assert_frame_equal(pl.concat(parts).reverse(), whole)
    assert not match.play(4, games).equals(whole)


def test_turns_and_events_agree_with_the_rows():
    match, games = match_of(players=3, **EVERYTHING), np.arange(300)
    rows, turns, events = match.play(5, games), match.turns(5, games), match.events(5, games)
    last = turns.group_by("game", maintain_order=True).last()
    for column in ("gravehold_life", "nemesis_life"):
        assert last[column].equals(rows[column])
    assert last["turn"].to_list() == rows["turns"].to_list()
    assert (last["life_1"] + last["life_2"] + last["life_3"] == rows["player_life"]).all()
    assert last["life_4"].is_null().all()
    bought = rows.select(pl.sum_horizontal(pl.col("^bought_.*$").cast(int))).to_series().sum()
    assert events["event"].is_in(["buy", "gain"]).sum() == bought
    assert turns["damage"].sum() == events.filter(pl.col("event") == "damage")["amount"].sum()


def test_an_unleash_is_blamed_on_the_card_that_ordered_it():
    events = match_of("umbra-titan", basics="slaughter").events(6, np.arange(50))
    blamed = events.filter(pl.col("blame") == "slaughter", pl.col("event") == "hurt-gravehold")
    # Slaughter itself deals 3, and the Titan's unleash 2.
    assert {2, 3} <= set(blamed["harm"])


def test_frames_of_different_matches_concatenate():
    frames = [match_of("rageborne").play(1, [0]), match_of("gate-witch", players=4).play(1, [0])]
    assert pl.concat(frames)["mage_4"].is_null().to_list() == [True, False]


def test_set_ups_that_differ_in_one_pile_share_their_luck():
    games = np.arange(200)
    one, other = (
        match_of(mages="kadir, jian", market=gem, left_out="jade, burning-opal")
        for gem in ("jade", "burning-opal")
    )
    shared = [f"pile_{n}" for n in range(2, 10)]
    assert_frame_equal(one.play(7, games)[shared], other.play(7, games)[shared])

    def first_draws(match):
        drawn = match.events(7, games).filter(pl.col("event") == "nemesis-draw")
        return drawn.group_by("game", maintain_order=True).head(3)["game", "turn", "nemesis_card"]

    assert_frame_equal(first_draws(one), first_draws(other))


def test_each_mage_and_card_is_drawn_as_often_as_another():
    rows = match_of(content=ending_at(0)).play(8, np.arange(20_000))
    for column, choices in [
        ("mage_1", 8),
        ("mage_2", 8),
        ("pile_1", 7),
        ("pile_5", 6),
        ("pile_9", 14),
    ]:
        shares = rows[column].value_counts(normalize=True)["proportion"]
        assert shares.to_list() == pytest.approx([1 / choices] * choices, abs=0.012)
