"""Whole games: what they conserve, that they repeat, and how they read back."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from random import Random

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from sim.mage_knight.scenarios.frames import CATEGORIES, WOUND_COLUMNS
from sim.mage_knight.scenarios.kernel.entries import Verb
from sim.mage_knight.scenarios.kernel.moving import is_safe
from sim.mage_knight.scenarios.kernel.terms import CLOSED, NONE, Ending
from sim.mage_knight.scenarios.playing import Match
from sim.mage_knight.scenarios.setups import Setup
from tests.scenarios.census import census, check_games, check_state
from tests.scenarios.position import Position, content_with
from tests.scenarios.scenes import frontier
from tests.scenarios.table import Table

CONTENT = content_with()
LAYOUTS = [(id_, players) for id_, each in CONTENT.scenarios.items() for players in each.layouts]
RIVALS = Setup("blitz-conquest", 3, ("goldyx",), "novice", pvp=True)


def open_country(position):
    """Cheap steps and strong heroes take random play to all corners of the rules."""
    atlas = position.packed.atlas
    atlas.scenario.start_fame, atlas.scenario.start_reputation = 40, 7
    for terrain in atlas.terrains:
        terrain.costs[:] = [CLOSED if cost == CLOSED else 1 for cost in terrain.costs]
    return position


def randomly(scenario, players):
    pvp = not CONTENT.scenarios[scenario].is_team(players)
    return Setup(scenario, players, bot="random", pvp=pvp)


@pytest.mark.parametrize(("scenario", "players"), LAYOUTS)
def test_random_games_end_and_conserve_everything(scenario, players):
    setup = randomly(scenario, players)
    for position in (Position(CONTENT, setup), open_country(Position(CONTENT, setup))):
        outcomes = check_games(position, 6)
        assert (outcomes["ending"] != Ending.UNFINISHED).all()
    assert outcomes["heroes"]["fights"].any() and outcomes["heroes"]["explored"].any()


@pytest.mark.parametrize("scenario", CONTENT.scenarios)
def test_steady_games_conserve_everything(scenario):
    players = min(CONTENT.scenarios[scenario].layouts)
    assert check_games(Position(CONTENT, Setup(scenario, players)), 1)["heroes"]["defeated"].any()


def wander(table, index):
    """Random play on a finished map, with heroes who are put down near its cities every round."""
    rng, game = Random(index), table.game
    table.redeal(index)
    while game.tile_deck.n and (slots := sorted(frontier(table))) and not game.goal_is_met:
        game.tile_deck.n -= 1
        table.command(Verb.LAY, game.tile_deck.kinds[game.tile_deck.n], *rng.choice(slots))
    start = census(game)
    while not table.ending:
        if table.asking == "tactic":
            seat, city = table.decider.seat, game.cities[rng.randrange(game.n_cities or 1)].hex
            near = rng.choice([game.hexes[city].neighbours[:], range(game.n_hexes)])
            safe = [n for n in near if n != NONE and is_safe(table.packed, game, seat, n)]
            table.decider.hero.hex = rng.choice(safe or [0])
        elif table.asking == "trim-hand" and rng.random() < 0.3:
            check_state(table, start)
        elif table.asking == "call-round":
            table.command(Verb.RESAMPLE, game.n_decisions)
            start["tiles"] = census(game)["tiles"]
        table.choose()
    check_state(table, start)


@pytest.mark.parametrize("scenario", ["full-cooperation", "blitz-conquest"])
def test_everything_is_conserved_between_turns_and_by_dealing_the_hidden_anew(scenario):
    table, fights = open_country(Table.dealt(randomly(scenario, 3))), 0
    for index in range(2):
        wander(table, index)
        fights += len(table.logged("battle"))
    assert fights > 5


@pytest.mark.parametrize(
    "setup", [RIVALS, Setup("first-reconnaissance", 1), randomly(*LAYOUTS[-1])]
)
def test_rows_are_the_same_in_any_batch_order_or_thread(setup):
    match = Match(CONTENT, setup)
    whole = match.play(3, range(4))
    Match(CONTENT, Setup("first-reconnaissance", 2)).play(3, [9])
    with ThreadPoolExecutor(2) as pool:
        parts = list(pool.map(lambda games: match.play(3, games), [[3], [2, 1], [], [0]]))
    assert_frame_equal(pl.concat(parts).sort("game"), whole)
    assert not whole["heroes"].equals(match.play(4, range(4))["heroes"])


@pytest.fixture(scope="module")
def played():
    match = Match(CONTENT, RIVALS)
    rows = match.play(0, range(3))
    return match, rows, rows.select("game", "heroes").explode("heroes").unnest("heroes")


def test_a_row_adds_up(played):
    _, rows, heroes = played
    assert (heroes["score"] == heroes.select(pl.sum_horizontal("fame", *CATEGORIES))["fame"]).all()
    assert (heroes["fame_by_round"].list.last() == heroes["fame"]).all()
    assert (heroes["fame_by_round"].list.len() == 4).all()
    tops = heroes.select(pl.col("score") == pl.col("score").max().over("game"))["score"]
    assert ((heroes["first_place"] > 0) == tops).all()
    assert heroes["first_place"].sum() == pytest.approx(3)
    focus = heroes.filter(hero="goldyx")
    assert_frame_equal(*(each.select("hero", "seat", "score", "fame") for each in (rows, focus)))


def test_the_turns_and_events_agree_with_the_rows(played):
    match, _, heroes = played
    turns = match.turns(0, range(3)).group_by("game", "seat")
    totals = turns.agg(
        pl.col("fame", "level", "reputation").last(),
        pl.col("explored", "defeated").sum(),
        turns=pl.len(),
    )
    assert_frame_equal(totals.sort("game", "seat"), heroes[totals.columns], check_dtypes=False)
    wounds = match.events(0, range(3)).filter(event="wounds")["amount"].sum()
    assert wounds == heroes.select(pl.sum_horizontal(WOUND_COLUMNS)).to_series().sum() > 0
    assert match.turns(0, []).schema == match.turns(0, [0]).schema
    assert match.events(0, []).schema == match.events(0, [0]).schema


def test_a_chart_follows_the_game(played):
    match, rows, heroes = played
    chart, turns = match.chart(0, 1), match.turns(0, [1])
    places = {(hex_.q, hex_.r) for hex_ in chart.hexes}
    assert len(places) == 7 * rows["tiles"][1] and chart.hexes[0].site == "portal"
    assert [route.hero for route in chart.routes] == heroes.filter(game=1)["hero"].to_list()
    for route in chart.routes:
        stops, own = route.stops, turns.filter(seat=route.seat)
        assert {(stop.q, stop.r) for stop in stops} <= places
        assert (stops[-1].q, stops[-1].r) == own.select("q", "r").row(-1)
        assert all((a.round, a.turn) <= (b.round, b.turn) for a, b in pairwise(stops))
        fights = own.filter(pl.col("action").is_in(["fight", "attack-hero"])).height
        assert sum(stop.fought for stop in stops) == fights


def test_a_replay_has_every_turn_and_score(played):
    match, _, heroes = played
    text = match.tell(0, 2)
    for hero in heroes.filter(game=2).iter_rows(named=True):
        name = hero["hero"].title()
        assert text.count(f"\n{name}, turn ") == hero["turns"]
        assert f"{name} (level {hero['level']}) scores {hero['score']}:" in text
    assert max(map(len, text.splitlines())) <= 100
