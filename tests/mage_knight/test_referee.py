"""The referee accepts sound plays, and rejects each of them once it is tampered with."""

from dataclasses import replace

import pytest

from sim.mage_knight.combat.play import Branch, Outcome, Payment, Play, Step, Use
from tests.oracle.referee import IllegalPlayError, referee
from tests.oracle.state import MEASURES


def outcome(**measures):
    return Outcome(**dict.fromkeys(MEASURES, 0) | measures)


def sideways(card, points):
    return Use(card, "card", "sideways", points=points, amount=1)


RED_DIE = Payment("red", "die", "red")
RAGE = Use("rage", "card", "powered", mana=(RED_DIE,), points="attack", amount=4)
DETERMINATION = Use("determination", "card", "basic", points="attack", amount=2)
PEASANTS = Use("peasants", "unit", "ability", unit=0, points="block", amount=2)

TWO_ORCS = {
    "enemy": ["prowlers", "diggers"],
    "hand": ["rage", "determination", "march"],
    "units": ["peasants"],
    "source": ["red", "blue"],
}
BLOCK = Step("block", "block", uses=(PEASANTS, sideways("march", "block")), enemies=(1,))
DAMAGE = Step("damage", "damage", enemies=(0,), units=(0,))
ATTACK = Step("attack", "attack", uses=(RAGE, DETERMINATION), enemies=(0, 1))
VICTORY = outcome(win=1, enemy_fame=4, wounds=1, units_wounded=1, units_spent=1, cards_played=3)
TWO_ORCS_PLAY = Play((BLOCK, DAMAGE, ATTACK), (), VICTORY)


def attacking_with(*uses):
    return BLOCK, DAMAGE, replace(ATTACK, uses=uses)


def test_sound_play_is_accepted():
    referee(TWO_ORCS, TWO_ORCS_PLAY)


BLUE_DIE = Payment("blue", "die", "blue")
SECOND_DIE = Use("determination", "card", "powered", mana=(BLUE_DIE,), points="block", amount=5)
TAMPERED_STEPS = {
    "a card played twice": (attacking_with(RAGE, RAGE), "rage cannot be played"),
    "an inflated amount": (attacking_with(replace(RAGE, amount=6)), "rage cannot be played"),
    "another element": (
        attacking_with(replace(RAGE, element="fire"), DETERMINATION),
        "rage cannot be played",
    ),
    "no mana": (attacking_with(replace(RAGE, mana=()), DETERMINATION), "rage cannot be played"),
    "mana of the wrong colour": (
        attacking_with(replace(RAGE, mana=(Payment("red", "die", "blue"),)), DETERMINATION),
        "rage cannot be played",
    ),
    "a second die": ((replace(BLOCK, uses=(SECOND_DIE,)), DAMAGE, ATTACK), "rage cannot be played"),
    "too little attack": (attacking_with(RAGE), "the attack fails"),
    "a close attack at range": ((replace(ATTACK, phase="ranged"),), "the attack fails"),
    "too little block": ((replace(BLOCK, uses=(PEASANTS,)), DAMAGE, ATTACK), "no block"),
    "a unit activated twice": (
        attacking_with(RAGE, replace(PEASANTS, points="attack")),
        "peasants cannot be played",
    ),
    "damage left out": ((BLOCK, ATTACK), "damage phase cannot end"),
    "damage from a blocked attack": (
        (BLOCK, replace(DAMAGE, enemies=(1,)), ATTACK),
        "no such attack",
    ),
    "a unit damaged twice": ((BLOCK, replace(DAMAGE, units=(0, 0)), ATTACK), "do not allow"),
    "phases out of order": ((DAMAGE, BLOCK, ATTACK), "block phase is over"),
    "the last attack left out": ((BLOCK, DAMAGE), "win is 0"),
}


@pytest.mark.parametrize("name", TAMPERED_STEPS)
def test_tampered_steps_are_rejected(name):
    steps, objection = TAMPERED_STEPS[name]
    with pytest.raises(IllegalPlayError, match=objection):
        referee(TWO_ORCS, replace(TWO_ORCS_PLAY, steps=steps))


@pytest.mark.parametrize(
    ("change", "objection"),
    [
        ({"hand": ["rage", "determination"]}, "march cannot be played"),
        ({"source": ["blue"]}, "rage cannot be played"),
        ({"source": ["red"], "die_used": True}, "rage cannot be played"),
        ({"units": ["peasants:spent"]}, "peasants cannot be played"),
        ({"site": "dungeon"}, "peasants cannot be played"),
        ({"site": "white-city"}, "the attack fails"),
        ({"site": "red-city"}, "wounds is 3"),
        ({"reserve": "move=2"}, "move phase cannot end"),
    ],
)
def test_play_of_another_fight_is_rejected(change, objection):
    with pytest.raises(IllegalPlayError, match=objection):
        referee(TWO_ORCS | change, TWO_ORCS_PLAY)


@pytest.mark.parametrize("measure", MEASURES)
def test_false_outcome_is_rejected(measure):
    claimed = replace(VICTORY, **{measure: getattr(VICTORY, measure) + 1})
    with pytest.raises(IllegalPlayError, match=measure):
        referee(TWO_ORCS, replace(TWO_ORCS_PLAY, outcome=claimed))


# Two Gargoyles and a Werewolf are left in the pile.
SUMMONER = {
    "enemy": ["orc-summoners"],
    "hand": [],
    "seen": ["minotaur", "medusa", "crypt-worm"] * 2 + ["werewolf"],
}


def summoned(token, probability, wounds):
    play = Play((Step("damage", "damage", enemies=(1,)),), (), outcome(wounds=wounds))
    return Branch("summon", (token,), probability, "", play)


GARGOYLE = summoned("gargoyle", 2 / 3, wounds=3)
WEREWOLF = summoned("werewolf", 1 / 3, wounds=4)
SUMMONER_PLAY = Play((), (GARGOYLE, WEREWOLF), outcome(wounds=10 / 3))


def test_sound_branches_are_accepted():
    referee(SUMMONER, SUMMONER_PLAY)


@pytest.mark.parametrize(
    ("branches", "objection"),
    [
        ((), "block phase cannot end"),
        ((GARGOYLE,), "results of chance"),
        ((GARGOYLE, WEREWOLF, WEREWOLF), "results of chance"),
        ((GARGOYLE, summoned("medusa", 1 / 3, wounds=3)), "results of chance"),
        ((GARGOYLE, replace(WEREWOLF, probability=1 / 2)), "probability 1/3"),
        ((GARGOYLE, replace(WEREWOLF, chance="draw")), "the chance is summon"),
        ((GARGOYLE, summoned("werewolf", 1 / 3, wounds=3)), "wounds is 4"),
    ],
)
def test_tampered_branches_are_rejected(branches, objection):
    with pytest.raises(IllegalPlayError, match=objection):
        referee(SUMMONER, replace(SUMMONER_PLAY, branches=branches))


def test_false_expectation_is_rejected():
    with pytest.raises(IllegalPlayError, match="wounds is"):
        referee(SUMMONER, replace(SUMMONER_PLAY, outcome=outcome(wounds=3)))
