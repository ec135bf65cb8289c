"""Set-up, rounds, offers, the dummy player and the end of the game (MK-G1 to MK-G23, MK-G83 on)."""

from collections import Counter

import pytest

from sim.mage_knight.scenarios.kernel.dummy import play_dummy
from sim.mage_knight.scenarios.kernel.terms import DUMMY
from sim.mage_knight.scenarios.playing import Match
from sim.mage_knight.scenarios.setups import Setup
from tests.scenarios.position import content_with, spelt
from tests.scenarios.scenes import (
    FAR,
    E,
    W,
    hero,
    next_round,
    rivals,
    solo,
    turn_order,
)
from tests.scenarios.table import Table

CONTENT = content_with()
COMPETITIVE_SPELLS = {"mana-meltdown", "mana-claim", "mind-read", "energy-flow"}
LAST_CITY = {E: "city red-city monks", W: "city blue-city @a"}


def cards_in(table, *piles):
    return {id_ for pile in piles for id_ in table.read(getattr(table.game, pile))}


@pytest.mark.parametrize(
    ("scenario", "players", "rounds", "countryside", "cities", "core", "levels"),
    [
        ("first-reconnaissance", 1, 4, 8, 1, 2, []),
        ("first-reconnaissance", 2, 3, 8, 1, 2, []),
        ("first-reconnaissance", 3, 3, 9, 1, 2, []),
        ("first-reconnaissance", 4, 3, 11, 1, 2, []),
        ("solo-conquest", 1, 6, 7, 2, 2, [5, 8]),
        ("full-conquest", 2, 6, 8, 2, 1, [4] * 2),
        ("full-conquest", 3, 6, 9, 3, 2, [4] * 3),
        ("full-conquest", 4, 6, 11, 4, 3, [4] * 4),
        ("blitz-conquest", 2, 4, 6, 2, 1, [3] * 2),
        ("blitz-conquest", 3, 4, 7, 3, 2, [3] * 3),
        ("blitz-conquest", 4, 4, 9, 4, 3, [3] * 4),
        ("full-cooperation", 2, 6, 8, 3, 2, [5, 5, 8]),
        ("full-cooperation", 3, 6, 10, 4, 3, [5, 5, 5, 11]),
    ],
)
def test_w1_each_set_up(scenario, players, rounds, countryside, cities, core, levels):
    table = Table.dealt(Setup(scenario, players))
    game, packed = table.game, table.packed.atlas.scenario
    tiles = table.read(game.tiles, "tiles")[-2::-1] + table.read(game.tile_deck, "tiles")
    types = [CONTENT.tiles[id_].type for id_ in tiles]
    assert types[:countryside] == ["countryside"] * countryside
    assert sorted(types[countryside:]) == ["city"] * cities + ["core"] * core
    assert (packed.rounds, [*filter(None, packed.city_levels)]) == (rounds, levels)
    blitz, is_team = scenario == "blitz-conquest", players == 1 or "coop" in scenario
    assert len(table.source) == len(table.offer("unit_offer")) == players + 2 + blitz
    assert (game.round, game.night, game.n_order) == (1, 0, players + is_team)
    assert (COMPETITIVE_SPELLS & cards_in(table, "spells", "spell_offer") == set()) == is_team
    first = scenario == "first-reconnaissance"
    assert len(cards_in(table, "actions", "action_offer", "lessons")) == (16 if first else 28)
    assert game.action_offer.n == game.spell_offer.n == (0 if first and players > 1 else 3)
    for player in table.players:
        assert (player.fame, player.reputation, player.at) == (blitz, 2 * blitz, (0, 0))
        assert (len(player.hand), len(player.deck)) == (5, 11)
        kinds = Counter(
            CONTENT.skills[s].interactive for s in table.read(player.skill_pile, "skills")
        )
        assert kinds == {None: 9, "cooperative" if is_team else "competitive": 1}
    ids = {player.id for player in table.players} | {table.id_of("heroes", game.dummy.kind)}
    assert len(ids) == players + 1 and ids <= {"arythea", "goldyx", "norowas", "tovak", None}


@pytest.mark.parametrize(("players", "basic"), [(1, 2), (2, 2), (3, 3), (4, 3)])
@pytest.mark.many_games
def test_half_the_source_is_basic_and_the_first_offer_has_a_village_unit(players, basic):
    table, fewest = Table.dealt(Setup("first-reconnaissance", players)), 9
    for index in range(150):
        table.redeal(index)
        fewest = min(fewest, sum(table.game.source[:4]))
        assert any("village" in CONTENT.units[id_].recruit_at for id_ in table.offer("unit_offer"))
    assert fewest == basic


def test_the_first_reconnaissance_deals_its_offers_when_they_are_needed():
    table, a, _ = rivals(hero((4, -3)), scenario="first-reconnaissance", tile_deck="countryside-4")
    next_round(table)
    assert not table.offer("spell_offer") and not table.offer("action_offer")
    table, a, _ = rivals(hero((4, -3)), scenario="first-reconnaissance", tile_deck="countryside-4")
    a.gain(move=2, fame=2)
    a.do("explore 2,0")
    assert len(table.offer("spell_offer")) == 3 and not table.offer("action_offer")
    table.until("skill")
    assert len(table.offer("action_offer")) == 3


def test_tactics_are_picked_from_the_last_seat_and_set_the_order():
    table = Table.dealt(Setup("full-conquest", 3))
    a, b, c = table.players
    c.do("planning")
    assert not b.can("planning")
    b.do("the-right-moment")
    a.do("great-start")
    assert table.game.order[:3] == [c.seat, a.seat, b.seat] and table.decider is c


def test_the_least_fame_picks_first_and_then_the_later_in_the_order():
    table = Table(hero(fame=1), hero(E, fame=2), hero(W, fame=1))
    next_round(table)
    pickers = []
    for tactic in ("from-the-dusk", "long-night", "mana-search"):
        pickers.append(table.decider.name)
        table.answer(tactic)
    assert pickers == ["c", "a", "b"]


def test_a_new_round_readies_and_shuffles_everything():
    has = {"hand": "march,rage,wound", "discard": "promise*6,wound", "skills": "tovak-motivation"}
    start = hero(units="peasants:spent:wounded", **has)
    table, a, _ = rivals(start, hexes={E: "keep @a"})
    a.hero.used_skills = 1
    next_round(table)
    assert (table.game.night, a.units, a.used_skills) == (1, ["peasants:wounded"], 0)
    assert Counter(a.hand + a.deck) == {"march": 1, "rage": 1, "promise": 6, "wound": 2}
    assert len(a.hand) == 6 and not a.discard and len(table.source) == 4


def test_a_banner_may_go_back_among_the_cards():
    table, a, _ = rivals(hero(deck="", hand="", units="peasants:banner-of-fear"))
    table.until("return-banner")
    a.do("peasants")
    assert (a.units, a.hand) == (["peasants"], ["banner-of-fear"])


def test_the_oldest_cards_of_the_offers_go_under_their_decks():
    offers = {"action_offer": "agility,ambush,training", "spell_offer": "chill,tremor,expose"}
    table, *_ = rivals(**offers, unit_offer="foresters")
    action, spell = table.read(table.game.actions)[0], table.read(table.game.spells)[0]
    next_round(table)
    assert table.offer("action_offer") == ["ambush", "training", action]
    assert table.offer("spell_offer") == ["tremor", "expose", spell]
    piles = (("actions", "cards"), ("spells", "cards"), ("regulars", "units"))
    bottoms = [table.read(getattr(table.game, pile), kind)[-1] for pile, kind in piles]
    assert bottoms == ["agility", "chill", "foresters"]


@pytest.mark.parametrize(
    ("scenario", "tile", "elites", "lessons"),
    [
        ("full-conquest", "countryside-5", [0, 0, 0, 0, 0], 1),
        ("full-conquest", "core-3", [1, 0, 1, 0, 1], 0),
        ("first-reconnaissance", "core-1", [0, 0, 0, 0, 0], 1),
    ],
)
def test_elite_units_come_with_the_core(scenario, tile, elites, lessons):
    table = Table(*[hero((0, 0))] * 3, scenario=scenario, tiles={(0, 1): tile})
    next_round(table)
    assert [CONTENT.units[id_].elite for id_ in table.offer("unit_offer")] == elites
    assert len(table.offer("lessons")) == lessons


def test_after_a_call_every_other_player_has_one_more_turn():
    table = Table(hero(), hero(E, deck=""), hero(W, deck=""), hexes={E: "mine-red"})
    a, b, c = table.players
    a.end_turn()
    b.do("yes")
    assert table.asking == "turn"
    c.end_turn()
    a.end_turn()
    assert (turn_order(table), table.game.round, b.crystals) == ("abca", 2, [])


def test_a_call_needs_an_empty_deck_and_may_be_declined():
    table, a, _ = rivals(hero(deck="promise"))
    assert table.asking == "turn"
    table, a, _ = rivals(hero(deck=""))
    a.do("pass")
    assert (table.asking, a.n_turns) == ("turn", 1)


def test_without_cards_the_call_is_forced_and_later_turns_are_skipped():
    empty = {"hand": "", "deck": "", "discard": "march"}
    table, a, b = rivals(hero(**empty), hero(E, **empty), hexes={E: "mine-red"})
    assert [seat for seat, *_ in table.logged("calls", "skips")] == [0, 1]
    assert (table.game.round, a.n_turns, b.n_turns, b.crystals) == (2, 0, 0, [])


def test_the_game_ends_after_its_last_round():
    table, *_ = rivals(round=6)
    next_round(table)
    assert (table.ending, table.game.round) == ("out-of-rounds", 6)


def test_the_last_city_gives_everyone_one_more_turn():
    table, a, b = rivals(hexes=LAST_CITY)
    a.walk(E)
    table.fight()
    for player in (a, b, a):
        assert not table.ending
        player.end_turn()
    assert (table.ending, turn_order(table)) == ("goal", "aba")


def test_a_round_that_was_called_first_cuts_the_last_turns_short():
    table, _, b = rivals(hero(FAR, deck=""), hero(), hexes=LAST_CITY)
    table.answer("yes")
    b.walk(E)
    table.fight()
    b.end_turn()
    assert (table.ending, table.game.round, turn_order(table)) == ("goal", 1, "ab")


def test_a_call_after_the_goal_adds_no_turns():
    table = Table(
        hero(), hero(FAR), hero((0, 0), deck=""), hexes=LAST_CITY | {(4, -2): "green-city @a"}
    )
    a, b, c = table.players
    a.walk(E)
    table.fight()
    a.end_turn()
    b.end_turn()
    c.do("yes")
    a.end_turn()
    assert (table.ending, turn_order(table)) == ("goal", "abca")


def test_finding_the_city_gives_the_player_a_last_turn_and_the_dummy_none():
    table, a = solo(table={"scenario": "first-reconnaissance", "tile_deck": "core-5"}, at=E)
    a.gain(move=2)
    a.do("explore 1,1")
    a.end_turn()
    a.end_turn()
    assert (table.ending, turn_order(table), table.game.dummy.deck.n) == ("goal", "aa", 16)


def test_the_first_of_several_cities_is_all_that_is_to_be_found():
    changes = ["scenario.first-reconnaissance.one_player.cities=2"]
    given = {"scenario": "first-reconnaissance", "tile_deck": "core-5,core-6", "changes": changes}
    table, a = solo(table=given, at=E)
    a.gain(move=2)
    a.do("explore 1,1")
    assert table.game.goal_is_met


@pytest.mark.parametrize(
    ("deck", "left"),
    [
        ("rage,rage,march,stamina*5", 3),
        ("march,march,stamina,march*5", 4),
        ("march,march,rage,march", 1),
        ("march,march", 0),
    ],
)
def test_the_dummy_discards_three_and_one_for_each_matching_crystal(deck, left):
    table, a = solo()
    dummy = table.game.dummy
    dummy.crystals[:] = [0, 1, 2, 0]
    table.write(dummy.deck, deck)
    a.end_turn()
    assert dummy.deck.n == left and not table.logged("calls")


def test_the_dummy_calls_on_an_empty_deck_and_grows_with_the_offers():
    offers = {"action_offer": "agility,ambush,training", "spell_offer": "chill,tremor,expose"}
    table, a = solo(table=offers)
    dummy = table.game.dummy
    crystals, dummy.deck.n = spelt(dummy.crystals), 0
    table.write(dummy.discard, "march*2")
    a.end_turn()
    assert table.game.caller == DUMMY
    a.end_turn()
    assert sorted(table.read(dummy.deck)) == ["agility", "march", "march"]
    assert spelt(dummy.crystals) == sorted([*crystals, "blue"])
    assert table.read(table.game.spells)[-1] == "chill"


def test_the_dummys_crystals_follow_its_hero():
    table, seen = Table.dealt(Setup("solo-conquest", 1)), {}
    for index in range(30):
        table.redeal(index)
        seen[table.id_of("heroes", table.game.dummy.kind)] = " ".join(
            spelt(table.game.dummy.crystals)
        )
    assert seen == {
        "arythea": "red red white",
        "goldyx": "blue green green",
        "norowas": "green white white",
        "tovak": "blue blue red",
    }


@pytest.mark.many_games
def test_how_long_the_dummys_first_deck_lasts():
    table, games, lengths = Table.dealt(Setup("solo-conquest", 1)), 2000, Counter()
    for index in range(games):
        table.redeal(index)
        lengths[_dummy_turns(table)] += 1
    assert set(lengths) == {4, 5, 6}
    for turns, chance in ((4, 0.3593), (5, 0.6278), (6, 0.0128)):
        error = (chance * (1 - chance) / games) ** 0.5
        assert lengths[turns] / games == pytest.approx(chance, abs=3.5 * error)


def _dummy_turns(table):
    turns = 0
    while table.game.dummy.deck.n:
        play_dummy(table.packed, table.game)
        turns += 1
    return turns


def test_a_solo_game_uses_up_two_tactics_a_round():
    table, choices = Table.dealt(Setup("solo-conquest", 1)), []
    while not table.ending:
        choices.append(len(table.options))
        table.choose(0)
        table.until("turn")
        next_round(table)
    picked = [tactic for _, tactic, _ in table.logged("tactic")]
    assert choices == [6, 6, 4, 4, 2, 2] and len(set(picked)) == 12
    assert [seat for seat, *_ in table.logged("tactic")] == [0, DUMMY] * 6


def test_a_team_picks_after_the_dummy_and_retires_a_tactic_of_its_own():
    table = Table.dealt(Setup("full-cooperation", 2))
    assert [seat for seat, *_ in table.logged("tactic")] == [DUMMY] and len(table.options) == 5
    table.until("turn")
    used = sorted(player.tactic for player in table.players)
    for player in table.players:
        player.hero.deck.n = 0
    table.until("retire-tactic")
    assert table.options == used
    table.answer(used[0])
    table.until("turn")
    next_round(table)
    assert table.game.round == 3 and len(table.options) == 4 and used[0] not in table.options


def test_tactics_come_back_when_a_long_game_runs_out_of_them():
    content = content_with("scenario.solo-conquest.rounds=9")
    rows = Match(content, Setup("solo-conquest", 1, bot="random")).play(0, range(3))
    assert [len(seats[0]["tactics"]) for seats in rows["heroes"]] == [9] * 3


@pytest.mark.many_games
def test_seats_are_dealt_evenly():
    table, seats = Table.dealt(Setup("full-conquest", 3, ("tovak",))), Counter()
    for index in range(600):
        table.deal(0, index)
        assert table.players[table.game.focus].id == "tovak"
        seats[table.game.focus] += 1
    assert all(160 < seats[seat] < 240 for seat in range(3))


def test_the_focus_starts_with_its_gifts_and_takes_its_tactic():
    gifts = ("fireball", "catapults", "flight")
    table = Table.dealt(
        Setup("full-conquest", 2, ("tovak", "goldyx"), gifts=gifts, tactic="planning")
    )
    focus = table.players[table.game.focus]
    table.until("turn")
    assert "fireball" in focus.hand + focus.deck and "fireball" not in cards_in(table, "spells")
    assert (focus.units, focus.skills, focus.tactic) == (["catapults"], ["flight"], "planning")
    assert "flight" not in table.read(table.players[1 - focus.seat].skill_pile, "skills")
