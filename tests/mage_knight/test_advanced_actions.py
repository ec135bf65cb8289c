"""Both sides of each advanced action."""

import pytest

from tests.mage_knight.fights import (
    BLANK,
    COLOURS,
    Attack,
    Block,
    Defeats,
    Ends,
    Foe,
    Influence,
    Mana,
    Move,
    Paid,
    basic,
    powered,
    ranged,
    siege,
    untested_sides,
)

NO_RANGED_ATTACK = Defeats(0, early=True)

CASES = [
    basic("fire-bolt", Mana("red", never="blue")),
    powered("fire-bolt", ranged(3, "fire")),
    basic("ice-bolt", Mana("blue", never="red")),
    powered("ice-bolt", ranged(3, "ice")),
    basic("swift-bolt", Mana("white", never="green")),
    powered("swift-bolt", ranged(4)),
    basic("crushing-bolt", Mana("green", never="white")),
    powered("crushing-bolt", siege(3)),
    # The foe deals one wound, and the stronger attack costs a second.
    basic("blood-rage", Attack(5), Ends(Foe(2), win=1, wounds=1), Ends(Foe(3), wounds=2)),
    powered("blood-rage", Attack(9), Ends(Foe(4), win=1, wounds=1), Ends(Foe(5), wounds=2)),
    basic("ice-shield", Block(3, "ice")),
    powered("ice-shield", Block(3, "ice"), Defeats(1)),
    powered("ice-shield", Defeats(7), Defeats(5, resists="ice"), points=[Attack(4)]),
    # MK-C46: the armor falls even if the block fails.
    powered("ice-shield", Defeats(7, attack=8), points=[Attack(4)]),
    basic("agility", Move(2), Attack(2), NO_RANGED_ATTACK),
    basic("agility", Attack(6), hand="march", units="peasants:spent, foresters"),
    powered("agility", Move(4), Attack(4), ranged(2)),
    powered("agility", ranged(2), hand=BLANK),
    powered("agility", ranged(3), hand=[BLANK] * 2),
    basic("refreshing-walk", Move(2)),
    powered("refreshing-walk", Move(4)),
    basic("intimidate", Influence(4), Attack(3)),
    powered("intimidate", Influence(8), Attack(7)),
    basic("frost-bridge", Move(2)),
    powered("frost-bridge", Move(4)),
    basic("song-of-wind", Move(2)),
    powered("song-of-wind", Move(2)),
    basic("path-finding", Move(2)),
    powered("path-finding", Move(4)),
    basic("blood-ritual", Mana("red red", "red blue", never="blue blue")),
    basic("blood-ritual", Mana("red black"), night=True),
    basic("blood-ritual", Ends(Foe(15), win=1, wounds=1), points=[Paid("blue")]),
    powered("blood-ritual", Mana("blue green white", "red red red")),
    powered("blood-ritual", Mana("black black black"), night=True),
    powered("blood-ritual", Mana("blue blue blue blue"), hand="crystal-mastery"),
    powered("blood-ritual", Ends(Foe(15), win=1, wounds=1), points=[Paid("blue")]),
    basic("pure-magic", Attack(1)),
    *(
        side("pure-magic", points(amount), mana=colour)
        for side, amount in [(basic, 4), (powered, 7)]
        for colour, points in [
            ("green", Move),
            ("white", Influence),
            ("blue", Block),
            ("red", Attack),
        ]
    ),
    basic("heroic-tale", Influence(3)),
    powered("heroic-tale", Influence(6)),
    powered("regeneration", Attack(1), units="peasants:spent"),
    basic("into-the-heat", Attack(8), Block(8), units="peasants, peasants"),
    basic("into-the-heat", ranged(4), units="utem-crossbowmen"),
    # MK-C26: Catapults have no block to raise, which leaves the card sideways.
    basic("into-the-heat", Block(1), siege(5), units="catapults"),
    # Only the win that needs the card keeps the damage from the Foresters.
    basic(
        "into-the-heat",
        Ends(Foe(3, attack=4), win=1, wounds=0),
        Ends(Foe(4, attack=4), win=1, wounds=2),
        units="peasants, foresters:spent",
    ),
    powered("into-the-heat", Attack(5), Block(5), units="peasants"),
    powered("into-the-heat", Ends(Foe(5, attack=4), wounds=2), units="peasants, foresters:spent"),
    basic("steady-tempo", Move(2)),
    powered("steady-tempo", Move(4)),
    basic("diplomacy", Block(2)),
    basic("diplomacy", Block(7), hand="threaten", mana="red"),
    powered("diplomacy", Block(4, "fire"), Block(4, "ice")),
    powered("diplomacy", Block(7, "ice"), hand=["threaten", BLANK]),
    # One element serves for the whole turn.
    powered(
        "diplomacy",
        Ends(Foe(attack=4, element="fire"), Foe(attack=2, element="ice"), wounds=1),
        hand="threaten",
    ),
    basic("in-need", Influence(3)),
    basic("in-need", Influence(6), hand="wound, wound", units="peasants:wounded"),
    powered("in-need", Influence(5)),
    powered("in-need", Influence(11), hand="wound, wound", units="peasants:wounded"),
    basic("decompose", Mana("green green", never="red"), hand="march"),
    basic("decompose", Mana(never="red"), hand="fireball"),
    basic("decompose", Ends(Foe(15), cards_trashed=1), hand="march", points=[Paid("green")]),
    powered("decompose", Mana("red blue white", never="green"), hand="march"),
    basic("crystal-mastery", Mana("red red", never="blue"), crystals="red"),
    basic("crystal-mastery", Mana("red"), mana="red"),
    *(
        side(
            "crystal-mastery",
            Ends(Foe(8), win=1, crystals_spent=spent),
            hand="2x rage",
            crystals="2x red",
            points=[Block(1)],
        )
        for side, spent in [(basic, 1), (powered, 0)]
    ),
    *(basic("mana-storm", Mana(colour), source=colour, die_used=True) for colour in COLOURS),
    basic("mana-storm", Mana(never="red"), source="gold", die_used=True),
    # The rerolled die pays on red or gold, and after the powered side on black too.
    basic("mana-storm", Ends(Foe(30), win=2 / 6), source="red", points=[Paid("red")] * 2),
    powered("mana-storm", Ends(Foe(15), win=3 / 6), source="blue", points=[Paid("red")]),
    powered(
        "mana-storm", Ends(Foe(15), win=1 / 2), source="blue", points=[Paid("red")], night=True
    ),
    powered(
        "mana-storm",
        Ends(Foe(60), win=(5 + 1) / 2**5),
        Ends(Foe(75), win=0),
        source="5x blue",
        players=3,
        points=[Paid("red")] * 5,
    ),
    basic("ambush", Move(2)),
    basic("ambush", ranged(4), hand="swiftness", mana="white"),
    basic("ambush", Block(4), hand="rage"),
    powered("ambush", Move(4)),
    powered("ambush", Attack(6), Block(8), Ends(Foe(4, attack=6), win=1, wounds=3), hand="2x rage"),
    powered("ambush", ranged(5, "fire"), hand="fire-bolt", mana="red"),
    powered("ambush", Attack(3), Block(5), hand=BLANK),
    powered("ambush", Attack(3), units="peasants"),
    basic("maximal-effect", Attack(6), Block(6), Ends(Foe(6), cards_trashed=1), hand="rage"),
    basic("maximal-effect", Move(6), hand="march"),
    basic("maximal-effect", Mana("red blue white"), hand="concentration"),
    basic("maximal-effect", Attack(9), hand=["improvisation", *[BLANK] * 3]),
    basic("maximal-effect", Attack(15), Ends(Foe(9), win=1, wounds=2), hand="blood-rage"),
    basic("maximal-effect", Attack(2), hand="fireball"),
    powered("maximal-effect", Attack(8), hand="rage"),
    powered("maximal-effect", ranged(6), hand="swiftness"),
    powered("concentration", Attack(10), hand="maximal-effect, rage"),
    basic("magic-talent", ranged(5, "fire"), hand="threaten", mana="red", offer="fireball"),
    basic(
        "magic-talent",
        siege(8, "fire"),
        hand="threaten",
        mana="red, black",
        offer="fireball",
        night=True,
    ),
    basic("magic-talent", NO_RANGED_ATTACK, hand="march", mana="red", offer="fireball"),
    basic("magic-talent", NO_RANGED_ATTACK, hand="threaten", offer="fireball"),
    basic("learning", Influence(2)),
    powered("learning", Influence(4)),
    basic("training", NO_RANGED_ATTACK, hand="rage", mana="red", offer="fire-bolt"),
    powered("training", ranged(3, "fire"), hand="rage", mana="red", offer="fire-bolt"),
    powered("training", NO_RANGED_ATTACK, hand="march", mana="red", offer="fire-bolt"),
]


@pytest.mark.parametrize("side", CASES, ids=str)
def test_card(side):
    side.check()


def test_every_side_is_tested():
    assert not untested_sides("advanced-action", CASES)
