"""Each unit's abilities, armor and resistances."""

import pytest

from tests.mage_knight.fights import (
    BLANK,
    CONTENT,
    ELEMENTS,
    THIN_SKIN,
    Attack,
    Block,
    Blocks,
    Defeats,
    Ends,
    Foe,
    Influence,
    Mana,
    Move,
    case,
    fight,
    ranged,
    siege,
)


def unit(id_, *claims, beside=(), **situation):
    return case(id_, *claims, units=[id_, *beside], **situation)


def assassin(attack, has=""):
    """A foe whose damage no unit can take."""
    return Foe(attack=attack, has=f"assassination {has}")


CASES = [
    unit("peasants", Attack(2), Block(2), Influence(2), Move(2)),
    unit("herbalists", Mana("green", never="red"), Defeats(0), Blocks(0)),
    unit("herbalists", Defeats(0), beside=["peasants:spent"]),
    unit("foresters", Move(2), Block(3), Defeats(0)),
    unit("utem-crossbowmen", Attack(3), Block(3), ranged(2)),
    unit("utem-guardsmen", Attack(2), Block(4), Blocks(4, has="swift")),
    # MK-C45: only the unit's own points count double, and they are then halved as usual.
    unit("utem-guardsmen", Blocks(6, has="swift"), points=[Block(4)]),
    unit("utem-guardsmen", Blocks(2, has="swift", element="fire")),
    unit("utem-swordsmen", Attack(6), Block(6)),
    unit("utem-swordsmen", Ends(Foe(3), win=1, units_wounded=0), Ends(Foe(4), units_wounded=1)),
    unit("utem-swordsmen", Ends(assassin(3), wounds=0, units_wounded=0)),
    unit("utem-swordsmen", Ends(assassin(4), wounds=0, units_wounded=1)),
    unit("guardian-golems", Attack(2), Block(2)),
    unit("guardian-golems", Block(4, "fire"), mana="red"),
    unit("guardian-golems", Block(4, "ice"), mana="blue"),
    unit("illusionists", Influence(4), Mana("white", never="red"), Ends(assassin(4), wounds=2)),
    unit("illusionists", Ends(assassin(4), wounds=0), mana="white"),
    unit("illusionists", Ends(assassin(4, "fortified"), wounds=2), mana="white"),
    unit("illusionists", Ends(assassin(4), wounds=2), mana="white", site="keep"),
    unit(
        "illusionists", Ends(assassin(4), wounds=0), mana="white, red", site="keep", hand="demolish"
    ),
    unit("red-cape-monks", Attack(3), Block(3)),
    unit("red-cape-monks", Attack(4, "fire"), Block(4, "fire"), mana="red"),
    unit("northern-monks", Attack(3), Block(3)),
    unit("northern-monks", Attack(4, "ice"), Block(4, "ice"), mana="blue"),
    unit("savage-monks", Attack(3), Block(3)),
    unit("savage-monks", siege(4), mana="green"),
    unit("fire-golems", Attack(3), Block(3)),
    unit("fire-golems", ranged(4, "fire"), mana="red"),
    unit("ice-golems", Attack(3), Block(3)),
    unit("ice-golems", Attack(6, "ice"), mana="blue"),
    unit("fire-mages", ranged(3, "fire"), Blocks(0), Mana("red red", never="blue")),
    unit("fire-mages", Attack(6, "fire"), Block(6, "fire"), mana="red"),
    unit("ice-mages", Attack(4, "ice"), Block(4, "ice"), Mana("blue blue", never="red")),
    unit("ice-mages", siege(4, "ice"), mana="blue"),
    unit("amotep-gunners", Attack(5), Block(5)),
    unit("amotep-gunners", ranged(6, "fire"), mana="red"),
    unit("amotep-freezers", Attack(5), Block(5), Ends(assassin(8), wounds=4)),
    unit("amotep-freezers", Ends(assassin(8), wounds=0), mana="blue"),
    unit(
        "amotep-freezers",
        Defeats(5, early=True),
        Defeats(2, early=True, resists="ice"),
        mana="blue",
        points=[ranged(2)],
    ),
    unit("catapults", siege(3), Blocks(0)),
    unit("catapults", siege(5, "fire"), mana="red"),
    unit("catapults", siege(5, "ice"), mana="blue"),
    unit(
        "altem-mages", Mana("red blue", "green white"), Attack(5, "coldfire"), Block(5, "coldfire")
    ),
    unit("altem-mages", Mana("black black"), night=True),
    unit("altem-mages", Attack(7, "coldfire"), Block(7, "coldfire"), mana="red, red"),
    unit("altem-mages", Attack(7, "coldfire"), Block(7, "coldfire"), mana="blue"),
    unit("altem-mages", Attack(9, "coldfire"), Block(9, "coldfire"), mana="red, blue"),
    # Every attack, the sideways card's too, becomes coldfire or siege, but not both.
    unit(
        "altem-mages",
        Attack(17, "coldfire"),
        siege(17),
        Defeats(8, early=True, resists="physical"),
        hand=BLANK,
        points=[Attack(16)],
        mana="black",
        night=True,
    ),
    unit("altem-mages", Defeats(0, early=True), points=[Attack(16)], night=True),
    unit("altem-guardians", Attack(5), Block(8), Blocks(8, has="swift")),
    unit(
        "altem-guardians",
        Ends(Foe(attack=7, element="coldfire"), wounds=0, units_wounded=0),
        Ends(Foe(attack=14), wounds=0, units_wounded=1),
        Ends(Foe(attack=20), wounds=0, units_wounded=2),
        Ends(Foe(attack=21), wounds=1),
        beside=["peasants:spent"],
        mana="green",
    ),
    unit("altem-guardians", Ends(Foe(attack=10), units_wounded=2), beside=["peasants:spent"]),
]

DEFENCES = {
    "peasants": (3, ""),
    "herbalists": (2, ""),
    "foresters": (4, ""),
    "utem-crossbowmen": (4, ""),
    "utem-guardsmen": (5, ""),
    "utem-swordsmen": (4, ""),
    "guardian-golems": (3, "physical"),
    "illusionists": (2, "physical"),
    "red-cape-monks": (4, ""),
    "northern-monks": (4, ""),
    "savage-monks": (4, ""),
    "fire-golems": (4, "physical fire"),
    "ice-golems": (4, "physical ice"),
    "fire-mages": (4, "fire"),
    "ice-mages": (4, "ice"),
    "amotep-gunners": (6, ""),
    "amotep-freezers": (6, ""),
    "catapults": (4, ""),
    "altem-mages": (5, "fire ice coldfire"),
    "altem-guardians": (7, ""),
}


@pytest.mark.parametrize("ability", CASES, ids=str)
def test_ability(ability):
    ability.check()


@pytest.mark.parametrize("id_", DEFENCES)
def test_damage_taken(id_):
    armor, resisted = DEFENCES[id_]
    for element in ELEMENTS:
        result = fight(Foe(attack=15, element=element), units=f"{id_}:spent", changes=THIN_SKIN)
        assert result.expected_wounds == 15 - armor * (2 if element in resisted.split() else 1)


def test_every_unit_is_tested():
    assert {each.name for each in CASES} == set(DEFENCES) == set(CONTENT["unit"])
