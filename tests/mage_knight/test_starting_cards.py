"""Both sides of each basic action, the heroes' own included."""

import pytest

from tests.mage_knight.fights import (
    BLANK,
    COLOURS,
    THIN_SKIN,
    Attack,
    Block,
    Blocks,
    Ends,
    Foe,
    Influence,
    Mana,
    Move,
    any_points,
    basic,
    brown_pile,
    powered,
    ranged,
    siege,
    untested_sides,
)


def crystallizes(id_):
    # Crystal Mastery copies only a crystal, which tells it from the token that paid for it.
    for colour in COLOURS:
        yield basic(id_, Mana(f"{colour} {colour}"), hand="crystal-mastery", mana=colour)
    yield basic(id_, Mana(never="red, blue"))
    yield powered(id_, Mana("red", "green", "white", never="black"), night=True)


def draws_only_before_the_fight(id_):
    yield basic(id_, Move(2), Attack(1), draw_pile="3x instinct")
    yield powered(id_, Move(4), Attack(1), draw_pile="3x instinct")


COMMON = [
    basic("rage", Attack(2), Block(2)),
    powered("rage", Attack(4), Block(1)),
    basic("threaten", Influence(2)),
    powered("threaten", Influence(5)),
    basic("improvisation", *any_points(3), Ends(Foe(3), cards_played=2), hand=BLANK),
    powered("improvisation", *any_points(5), hand=BLANK),
    powered("improvisation", Attack(1)),
    basic("determination", Attack(2), Block(2)),
    powered("determination", Block(5), Attack(1)),
    basic("stamina", Move(2)),
    powered("stamina", Move(4)),
    *crystallizes("crystallize"),
    basic("march", Move(2)),
    powered("march", Move(4)),
    *draws_only_before_the_fight("tranquility"),
    basic("concentration", Mana("blue", "white", "red", never="green")),
    powered("concentration", Attack(6), hand="rage"),
    powered("concentration", Block(7), hand="determination"),
    powered("concentration", Move(6), hand="stamina"),
    powered("concentration", Influence(6), hand="promise"),
    powered("concentration", ranged(5, "fire"), hand="fire-bolt"),
    # A spell is not an action card, and a boosted card still pays its own costs.
    powered("concentration", Attack(2), hand="fireball"),
    powered("concentration", Attack(3), hand="improvisation"),
    powered("concentration", Attack(7), hand=["improvisation", BLANK]),
    basic("swiftness", Move(2)),
    powered("swiftness", ranged(3)),
    basic("promise", Influence(2)),
    powered("promise", Influence(4)),
    basic("mana-draw", Mana("red blue", never="red blue green"), source="red, blue, green"),
    basic("mana-draw", Mana("red", never="red blue"), source="red, blue", die_used=True),
    powered("mana-draw", Mana(*(f"{c} {c}" for c in COLOURS), never="green blue"), source="red"),
    powered("mana-draw", Mana("black black"), source="red", night=True),
    powered("mana-draw", Mana("red red"), source="black"),
    powered("mana-draw", Mana("red red blue"), source="blue, green"),
    powered("mana-draw", Mana(never="red")),
]

HEROES = [
    basic("battle-versatility", Attack(2), Block(2), ranged(1)),
    powered("battle-versatility", Attack(4), Attack(3, "fire"), ranged(3), siege(2)),
    powered("battle-versatility", Block(4), Block(3, "fire")),
    basic("mana-pull", Mana("red blue", never="red blue green"), source="red, blue, green"),
    basic("mana-pull", Mana(*COLOURS), source="black, black"),
    basic("mana-pull", Mana("red black"), source="black, black", night=True),
    powered("mana-pull", Mana("green blue", "white white"), source="red, red"),
    powered("mana-pull", Mana("black blue"), source="red, gold", night=True),
    basic("will-focus", Mana(*COLOURS)),
    powered("will-focus", Attack(7), hand="rage"),
    powered("will-focus", Block(8), hand="determination"),
    *crystallizes("crystal-joy"),
    basic("noble-manners", Influence(2)),
    powered("noble-manners", Influence(4)),
    *draws_only_before_the_fight("rejuvenate"),
    basic("rejuvenate", Mana(never="green")),
    basic("rejuvenate", Move(4), hand="march"),
    basic("cold-toughness", Attack(2, "ice"), Block(3, "ice")),
    powered("cold-toughness", Blocks(5), Blocks(6, element="fire"), Blocks(3, element="ice")),
    powered("cold-toughness", Blocks(9, has="fortified brutal", resists="physical ice")),
    powered("cold-toughness", Blocks(7, "orc-trackers")),
    powered("cold-toughness", Blocks(5), site="red-city"),
    # The summoned Gargoyle's resistance counts, for block 6.
    *(
        powered(
            "cold-toughness",
            Ends("orc-summoners", wounds=wounds),
            seen=brown_pile("gargoyle"),
            changes={"enemy.gargoyle.attacks.0.amount": attack},
        )
        for attack, wounds in [(6, 0), (7, 4)]
    ),
    basic("instinct", *any_points(2)),
    powered("instinct", *any_points(4)),
    basic("swift-reflexes", Move(2), ranged(1)),
    basic("swift-reflexes", Ends(Foe(attack=4), wounds=3), changes=THIN_SKIN),
    basic("swift-reflexes", Blocks(4, has="swift"), points=[Block(6)]),
    powered("swift-reflexes", Move(4), ranged(3), Ends("hydra", wounds=2)),
    powered("swift-reflexes", Ends(Foe(attack=4), wounds=2), changes=THIN_SKIN),
    powered(
        "concentration", Ends(Foe(attack=6), wounds=4), hand="swift-reflexes", changes=THIN_SKIN
    ),
    basic("tirelessness", Move(2)),
    basic("tirelessness", Move(2 + 3 + 2), hand="march, march"),
    basic("tirelessness", Move(2 + 2), hand=BLANK),
    powered("tirelessness", Move(4)),
    powered("tirelessness", Move(4 + 3 + 3 + 2), hand=["march", "march", BLANK]),
    powered("tirelessness", Move(4 + 2 + 2), units="peasants", skills="double-time"),
    basic("savage-harvesting", Move(2)),
    powered("savage-harvesting", Move(4)),
    basic("ruthless-coercion", Influence(2)),
    powered("ruthless-coercion", Influence(6)),
    basic("one-with-the-land", Move(2), Block(2)),
    powered("one-with-the-land", Move(4)),
    powered("one-with-the-land", Block(3, "fire"), terrain="forest"),
    powered("one-with-the-land", Block(5, "ice"), terrain="forest", night=True),
    powered("one-with-the-land", Block(4, "ice"), terrain="wasteland", site="dungeon"),
    powered("one-with-the-land", Block(2, "fire"), site="white-city"),
    basic("druidic-paths", Move(2)),
    powered("druidic-paths", Move(4)),
]


@pytest.mark.parametrize("side", COMMON + HEROES, ids=str)
def test_card(side):
    side.check()


def test_every_side_is_tested():
    assert not untested_sides("basic-action", COMMON + HEROES)
