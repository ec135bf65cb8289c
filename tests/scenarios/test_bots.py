"""The scenario bots: what they may see, plain positions, and their order of strength."""

import numpy as np
import pytest

from sim.mage_knight.scenarios.appraising import card_profile, foe_profile
from sim.mage_knight.scenarios.bots import WEIGHTS
from sim.mage_knight.scenarios.kernel.entries import Verb
from sim.mage_knight.scenarios.playing import Match
from sim.mage_knight.scenarios.setups import Setup
from tests.scenarios.position import Hero, content_with
from tests.scenarios.table import Table

NORTH, BEYOND = (0, -1), (0, -2)


def play_turn(table):
    """The bot plays the first hero's turn. Returns the options that it took."""
    if table.asking == "window":
        table.answer("pass")
    hero, taken = table.players[0], []
    assert table.asking == "turn"
    turns = hero.n_turns
    while hero.turn.stage and hero.n_turns == turns and not table.ending:
        index = table.command(Verb.CHOOSE)
        taken.append(table.options[index])
        table.choose(index)
    return taken


def bytes_of(records):
    return records.view(np.uint8)


@pytest.mark.parametrize(
    ("setup", "n_decisions"),
    [
        (Setup("solo-conquest", 1), 900),
        (Setup("solo-conquest", 1, bot="novice"), 300),
        (Setup("first-reconnaissance", 1, bot="expert"), 70),
        (Setup("blitz-conquest", 3, pvp=True), 900),
        (Setup("full-cooperation", 2), 400),
    ],
    ids=lambda value: f"{value.scenario}-{value.bot}" if isinstance(value, Setup) else "",
)
def test_a_choice_is_the_same_whatever_is_hidden(setup, n_decisions):
    table = Table.dealt(setup, seed=3)
    game, mind = bytes_of(table.room.games), bytes_of(table.room.minds)
    for count in range(n_decisions):
        if table.ending:
            break
        real_game, real_mind = game.copy(), mind.copy()
        table.command(Verb.RESAMPLE, count)
        assert (game != real_game).any()
        guessing = table.command(Verb.CHOOSE)
        game[:], mind[:] = real_game, real_mind
        assert table.command(Verb.CHOOSE) == guessing, f"decision {count}: {table.options}"
        table.choose(guessing)


@pytest.mark.parametrize(
    "setup",
    [Setup("solo-conquest", 1), Setup("first-reconnaissance", 1, bot="expert")],
    ids=lambda setup: setup.bot,
)
def test_a_game_does_not_depend_on_the_one_before(setup):
    match = Match(content_with(), setup)
    forwards, backwards = match.play(1, [0, 1]), match.play(1, [1, 0])
    assert forwards.equals(backwards.reverse())


def test_each_bot_outscores_the_one_below():
    def score(bot):
        match = Match(content_with(), Setup("solo-conquest", 1, bot=bot))
        return match.play(0, range(30))["score"].mean()

    assert score("random") + 30 < score("novice") < score("steady") - 20


def test_steady_finds_the_city_and_scores():
    rows = Match(content_with(), Setup("first-reconnaissance", 1)).play(0, range(40))
    assert rows["won"].mean() >= 0.9
    assert rows["score"].mean() >= 30


def test_it_shoots_an_orc_that_it_can_kill_unhurt():
    table = Table(
        Hero("swiftness,promise", at=NORTH), hexes={BEYOND: "orcs prowlers"}, source="white"
    )
    play_turn(table)
    (a,) = table.players
    assert (a.fame, a.hand_wounds) == (2, 0)


def test_it_leaves_a_dragon_alone_with_a_weak_hand():
    table = Table(Hero("promise,rage", at=NORTH), hexes={BEYOND: "draconum high-dragon"})
    play_turn(table)
    assert table.players[0].n_fights == 0


def test_it_saves_the_die_for_the_fight_and_walks_without():
    """After the March, attack 5 and block 2 take all three other cards and the red die."""
    table = Table(
        Hero("march,rage,rage,determination", at=NORTH),
        hexes={BEYOND: "keep golems"},
        source="green,red",
        changes=["enemy.golems.resistances=[]"],
    )
    play_turn(table)
    (a,) = table.players
    assert table[BEYOND].owner is a
    assert a.hand_wounds == 0


def test_it_recruits_the_stronger_unit_that_it_can_pay_for():
    table = Table(
        Hero("promise,threaten", at=NORTH),
        hexes={NORTH: "village"},
        source="white",
        unit_offer="herbalists,utem-guardsmen",
    )
    assert "recruit utem-guardsmen" in play_turn(table)


def test_it_heals_a_wound_in_hand():
    table = Table(Hero("tranquility,wound", at=NORTH))
    play_turn(table)
    assert table.players[0].hand_wounds + table.players[0].discard_wounds == 0


def test_it_rests_with_a_hand_full_of_wounds():
    table = Table(Hero("promise,wound*4", at=NORTH))
    assert "rest" in play_turn(table)
    assert table.players[0].discard_wounds == 4


def test_it_pays_an_altar_from_its_crystals():
    table = Table(
        Hero("promise", at=NORTH, crystals="red,red,red"), hexes={NORTH: "ruins red-altar"}
    )
    play_turn(table)
    assert table.players[0].fame == 7


def test_allies_share_a_city_that_neither_could_take_alone():
    hand = "march,fireball,rage,rage,determination"
    table = Table(
        Hero(hand, at=NORTH, fame=48, crystals="red,red,red"),
        Hero(hand.replace("fireball", "snowstorm"), at=(1, -2), fame=48, crystals="blue,red,red"),
        scenario="full-cooperation",
        round=5,
        hexes={BEYOND: "red-city gunners freezers"},
    )
    assert "propose a=1 b=1" in play_turn(table)


def test_a_card_is_judged_by_its_effects():
    weights = WEIGHTS.of("steady")["effect"]
    plain = card_profile(content_with().cards["rage"], weights)
    stronger = card_profile(content_with("card.rage.powered.0.amount=6").cards["rage"], weights)
    assert (plain.plain.attack, plain.powered.attack, stronger.powered.attack) == (2, 4, 6)
    assert stronger.quality > plain.quality


def test_a_swift_enemy_takes_twice_the_block_and_a_brutal_one_deals_twice_the_damage():
    content, weights = content_with(), WEIGHTS.of("steady")["fight"]
    werewolf, minotaur = (
        foe_profile(content, content.enemies[id_], weights) for id_ in ("werewolf", "minotaur")
    )
    assert (werewolf.block, werewolf.damage) == (14, 7)
    assert (minotaur.block, minotaur.damage) == (5, 10)
