"""What cards, units and skills do across turns, in fights and in the bots' hands."""

from collections import Counter

import pytest

from sim.mage_knight.combat.kernel.terms import Measure
from sim.mage_knight.scenarios.deeds.packing import pack_deeds
from tests.scenarios.position import content_with, spelt
from tests.scenarios.table import Hero, Table

ORC = {(1, -1): "orcs prowlers"}
"""Armor 3, and attack 4."""


def solve(table):
    orders = table.desk.orders
    orders.budget = 10_000
    for measure, price in ((Measure.WIN, 20), (Measure.WOUNDS, 2), (Measure.CARDS_PLAYED, 0.1)):
        orders.prices[measure] = price
    assert table.asking == "fight"
    table.choose(0)


def test_motivation_before_a_turn_bars_another_until_that_turn_ends():
    table = Table(Hero(skills="tovak-motivation,goldyx-motivation", deck="stamina*12"))
    (a,) = table.players
    assert table.asking == "window"
    a.do("tovak-motivation")
    assert table.asking == "turn" and not a.can("goldyx-motivation")
    a.end_turn()
    assert table.asking == "window" and a.can("goldyx-motivation")


def test_the_gem_pouch_gives_a_crystal_or_fame_for_each_of_two_dice():
    table, gains = Table(Hero()), Counter()
    (a,) = table.players
    for _ in range(150):
        a.equip(Hero("endless-gem-pouch,rage"))
        a.hero.played.n = 0
        table.ask_again()
        a.do("endless-gem-pouch basic")
        while table.asking == "crystal":
            a.do("red")
        assert len(a.crystals) + a.fame == 2
        gains.update(a.crystals + ["fame"] * a.fame)
    # Of 300 dice, a sixth give each result, and gold gives red too.
    assert 75 < gains.pop("red") < 125 and all(30 < count < 70 for count in gains.values())


def test_a_rolled_crystal_without_room_is_a_token():
    table = Table(Hero())
    (a,) = table.players
    a.equip(Hero("endless-gem-pouch,rage", crystals="red*3,blue*3,green*3,white*3"))
    table.ask_again()
    a.do("endless-gem-pouch basic")
    while table.asking == "crystal":
        a.do("red")
    assert len(a.mana) == len(table.logged("no-room")) == 2 - a.fame > 0


def test_the_amulet_of_the_sun_shows_a_garrison_at_night():
    table = Table(Hero("amulet-of-the-sun,rage"), round=2, hexes={(1, -1): "keep"})
    assert table[1, -1].hidden
    table.answer("amulet-of-the-sun basic")
    assert not table[1, -1].hidden


def test_a_unit_can_give_fame_and_reputation_when_it_is_recruited():
    changes = "unit.peasants.recruit_fame=2", "unit.peasants.recruit_reputation=-1"
    table = Table(Hero(at=(1, -1)), hexes={(1, -1): "village"}, unit_offer="peasants")
    pack_deeds(table.tables[0]["deeds"], content_with(*changes), table.numbering)
    (a,) = table.players
    a.do("pass", "interact")
    a.gain(influence=4)
    a.do("recruit peasants")
    assert (a.fame, a.reputation) == (2, -1)


def test_a_move_card_played_on_the_way_strengthens_the_fight():
    table = Table(Hero("ambush,rage"), hexes=ORC)
    table.answer("ambush basic", "challenge")
    solve(table)
    assert table[1, -1].enemies == []


def test_the_grails_fame_is_lost_with_its_points_when_a_fight_starts():
    table = Table(Hero("golden-grail,tranquility,wound"), hexes=ORC)
    (a,) = table.players
    a.do("golden-grail basic", "challenge")
    table.fight(())
    a.do("tranquility heal", "heal-hero")
    assert a.fame == 0 and "wound" not in a.hand


def test_a_die_turned_in_a_fight_returns_on_its_new_face():
    table = Table(Hero("mana-draw,fire-bolt", crystals="white"), hexes=ORC, source="black")
    table.answer("challenge")
    solve(table)
    assert table[1, -1].enemies == [] and table.source == ["red"]


def test_a_card_played_in_a_fight_can_still_come_back():
    table = Table(Hero("crystal-joy,fire-bolt,wound", crystals="blue"), hexes=ORC)
    table.answer("challenge")
    solve(table)
    assert table.asking == "return" and table.matching("crystal-joy wound")


def test_mana_used_in_a_fight_is_punished_too():
    rival = Hero("fire-bolt", crystals="red")
    table = Table(Hero("march", skills="mana-exploit"), rival, hexes=ORC)
    a, b = table.players
    a.do("mana-exploit blue-token")
    a.end_turn()
    b.do("challenge")
    solve(table)
    assert b.hand.count("wound") == 1 and table[1, -1].enemies == []


@pytest.mark.parametrize(
    ("skill", "answers", "hand"),
    [
        ("ritual-of-pain", ("ritual-of-pain", "0"), "wound"),
        ("mana-overload", ("mana-overload red-token",), "rage"),
    ],
)
def test_a_fight_uses_a_follow_up_once(skill, answers, hand):
    """The enemy has armor 7: attack 4 with 3 for the wound, or with 4 more."""
    ally = Hero(f"rage,{hand}" if hand == "wound" else hand, crystals="red", fame=48)
    table = Table(
        Hero("march,wound", skills=skill),
        ally,
        scenario="full-cooperation",
        hexes=ORC,
        changes=("enemy.prowlers.armor=7",),
    )
    a, b = table.players
    a.do(*answers)
    a.end_turn()
    assert a.hero.effects.n_standing == 1
    b.do("challenge")
    solve(table)
    assert table[1, -1].enemies == [] and a.hero.effects.n_standing == 0
    while table.decider is b:
        table.choose(0)
    assert b.hero.n_skills == 0


def test_lasting_effects_end_with_the_round():
    table = Table(Hero("mana-claim", crystals="blue"), Hero("", deck=""), source="red,red")
    a, _ = table.players
    table.choose(table.matching("mana-claim basic")[-1])
    assert a.hero.effects.n_standing == 1
    while table.game.round == 1 or table.asking != "turn":
        table.choose(0)
    assert (
        len(table.source) == 4 and not a.hero.effects.n_standing and not spelt(a.turn.mana.tokens)
    )


def bot_turn(hero, **settings):
    table = Table(hero, **settings)
    (a,) = table.players
    while a.n_turns == 1 and a.turn.stage:
        table.choose()
    return a


def test_steady_attaches_a_banner():
    assert bot_turn(Hero("banner-of-glory", units="catapults")).units == [
        "catapults:banner-of-glory"
    ]


def test_steady_trains_a_weak_card_into_a_strong_one():
    a = bot_turn(Hero("training,promise"), action_offer="swift-bolt")
    assert "swift-bolt" in a.discard


def test_steady_heals_with_what_it_has_left():
    a = bot_turn(Hero("tranquility,wound*2", crystals="green"))
    assert "wound" not in a.hand + a.discard


def test_steady_flies_out_of_a_ring_of_lakes():
    lakes = dict.fromkeys([(1, -1), (1, 0), (0, -1)], "lake")
    assert bot_turn(Hero("march*2", skills="flight"), hexes=lakes).at != (0, 0)
