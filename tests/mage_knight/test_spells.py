"""Both sides of each spell."""

import pytest

from tests.mage_knight.fights import (
    COLOURS,
    Attack,
    Block,
    Defeats,
    Ends,
    Foe,
    Mana,
    Move,
    basic,
    brown_pile,
    powered,
    ranged,
    siege,
    untested_sides,
)

HITTER = Foe(attack=4)
"""It deals two wounds unless it is stopped."""


def walled(armor):
    return Foe(armor, has="fortified")


CASES = [
    basic("fireball", ranged(5, "fire"), Ends(Foe(5), wounds=0)),
    powered("fireball", siege(8, "fire"), Ends(Foe(8), wounds=1)),
    basic("snowstorm", ranged(5, "ice"), Ends(Foe(5), wounds=0)),
    powered("snowstorm", siege(8, "ice"), Ends(Foe(8), wounds=1)),
    basic("expose", Defeats(2, early=True, has="fortified", resists="physical"), site="keep"),
    basic(
        "expose",
        Defeats(8, resists="physical fire ice"),
        points=[Attack(3, "fire"), Attack(3, "ice")],
    ),
    basic("expose", Ends(walled(1), walled(1), win=1, wounds=2)),
    powered("expose", Defeats(3, early=True, has="fortified"), site="keep"),
    powered("expose", Defeats(3, early=True, resists="physical")),
    powered("expose", Defeats(1, early=True, has="fortified", resists="physical")),
    powered("expose", Ends(walled(1), walled(2), win=1, wounds=0)),
    powered(
        "expose",
        Ends(Foe(3, resists="physical"), Foe(4, resists="fire"), win=1),
        points=[Attack(4, "fire")],
    ),
    basic("tremor", Defeats(5), Defeats(5, has="fortified"), points=[Attack(2)]),
    basic("tremor", Ends(Foe(4), Foe(4), win=1), Ends(Foe(4), Foe(5), win=0), points=[Attack(4)]),
    powered("tremor", Defeats(5), Defeats(8, has="fortified"), points=[Attack(2)]),
    powered("tremor", Defeats(8), Defeats(5, has="unfortified"), points=[Attack(2)], site="keep"),
    powered(
        "tremor",
        Ends(walled(6), Foe(4), win=1),
        Ends(walled(7), Foe(4), win=0),
        Ends(walled(6), Foe(5), win=0),
        points=[Attack(4)],
    ),
    basic("flame-wall", Attack(5, "fire"), Block(7, "fire")),
    powered("flame-wall", Attack(7, "fire"), Block(9, "fire")),
    powered("flame-wall", Ends(Foe(4), Foe(5), win=1), Ends(Foe(5), Foe(5), win=0)),
    powered(
        "flame-wall", Ends(Foe(attack=11), Foe(), wounds=1), Ends(Foe(attack=12), Foe(), wounds=6)
    ),
    # An enemy shot down no longer counts, so for armor 8 it has to live and strike.
    powered(
        "flame-wall",
        Ends(Foe(1), Foe(7), win=1, wounds=1),
        Ends(Foe(1), Foe(8), win=1, wounds=2),
        points=[ranged(1)],
    ),
    basic("mana-bolt", Attack(1)),
    basic("mana-bolt", Attack(8, "ice"), mana="blue"),
    basic("mana-bolt", Attack(7, "coldfire"), mana="red"),
    basic("mana-bolt", ranged(6, "ice"), mana="white"),
    basic("mana-bolt", siege(5, "ice"), mana="green"),
    powered("mana-bolt", Attack(11, "ice"), mana="blue"),
    powered("mana-bolt", Attack(10, "coldfire"), mana="red"),
    powered("mana-bolt", ranged(9, "ice"), mana="white"),
    powered("mana-bolt", siege(8, "ice"), mana="green"),
    basic("whirlwind", Ends(HITTER, wounds=0), Ends(Foe(attack=9), HITTER, wounds=2)),
    basic("whirlwind", Ends("orc-summoners", wounds=0)),
    powered("whirlwind", Ends(HITTER, win=1, wounds=2), Ends(Foe(), Foe(), enemy_fame=1)),
    powered("whirlwind", Ends(Foe(attack=10), win=0)),
    basic("burning-shield", Block(4, "fire")),
    basic("burning-shield", Defeats(4, attack=4, resists="physical ice"), Defeats(1, attack=5)),
    basic("burning-shield", Defeats(2, attack=4, resists="fire")),
    # The attack it earns goes to another enemy, and outlasts a knock-out.
    basic("burning-shield", Ends(HITTER, Foe(4, attack=10), enemy_fame=1, wounds=5)),
    powered("burning-shield", Block(4, "fire"), Ends(HITTER, win=1), Ends(Foe(attack=5), win=0)),
    powered("burning-shield", Ends(Foe(attack=4, resists="fire"), win=0, wounds=0)),
    powered("burning-shield", Ends("hydra", win=1, wounds=0)),
    powered(
        "burning-shield",
        Ends("orc-summoners", enemy_fame=0, wounds=0),
        points=[Block(1)],
        seen=brown_pile("gargoyle"),
    ),
    basic("chill", Ends(HITTER, wounds=0), Ends(HITTER, HITTER, wounds=2)),
    basic("chill", Defeats(6, resists="fire"), points=[Attack(6, "fire")]),
    basic("chill", Defeats(3, resists="physical"), points=[Attack(6)]),
    # Both parts go to the same enemy.
    basic(
        "chill",
        Ends(HITTER, Foe(4, resists="fire"), enemy_fame=1, wounds=2),
        points=[Attack(4, "fire")],
    ),
    powered("chill", Ends(HITTER, wounds=0), Defeats(6), points=[Attack(2)]),
    powered("chill", Ends(HITTER, Foe(6), enemy_fame=1, wounds=2), points=[Attack(2)]),
    powered("wings-of-wind", Ends(HITTER, wounds=0), Ends(HITTER, HITTER, wounds=2)),
    *(
        powered("wings-of-wind", Ends(*[HITTER] * enemies, wounds=wounds), points=[Move(move)])
        for enemies, move, wounds in [(2, 1, 0), (3, 2, 2), (3, 3, 0), (4, 5, 2), (4, 6, 0)]
    ),
    powered("restoration", Attack(1), units="peasants:spent"),
    basic(
        "demolish",
        Defeats(4, early=True),
        Defeats(0, early=True, has="fortified"),
        points=[ranged(3)],
        site="keep",
    ),
    basic("demolish", Ends(Foe(3), Foe(3), win=1), Ends(Foe(3), Foe(4), win=0), points=[Attack(4)]),
    powered("demolish", Ends(HITTER, win=1, wounds=2)),
    powered(
        "demolish",
        Ends(Foe(), Foe(3), Foe(3), win=1),
        Ends(Foe(), Foe(3), Foe(4), win=0),
        points=[Attack(4)],
    ),
    basic("call-to-arms", Attack(3), Block(3), ranged(2), offer="utem-crossbowmen"),
    basic("call-to-arms", siege(5, "fire"), offer="catapults", mana="red"),
    basic("call-to-arms", Ends(Foe(attack=5), wounds=3), offer="utem-guardsmen"),
    basic("call-to-arms", Attack(3), offer="utem-swordsmen"),
    basic("call-to-arms", Attack(2), offer="peasants", skills="leadership"),
    basic("call-to-arms", Attack(1), offer="utem-crossbowmen", site="dungeon"),
    powered("call-to-arms", Attack(6), offer="utem-swordsmen"),
    powered("call-to-arms", Ends(Foe(attack=5), wounds=0, units_wounded=1), offer="utem-guardsmen"),
    powered("call-to-arms", Attack(1), offer="utem-swordsmen", units="peasants:spent"),
    powered("call-to-arms", Attack(6), offer="utem-swordsmen", units="peasants:spent", level=3),
    powered("mana-meltdown", Mana(*(f"{c} {c}" for c in COLOURS), never="blue green")),
    # Pure Magic's block 7 takes two blue at once, so a blue crystal cannot be spent beforehand.
    powered("mana-meltdown", Ends(Foe(attack=7), wounds=0), hand="pure-magic", crystals="green"),
    powered("mana-meltdown", Ends(Foe(attack=7), wounds=1), hand="pure-magic", crystals="blue"),
    *(
        side("mana-claim", Mana(f"{colour} {colour} {colour}"), source=colour)
        for side in (basic, powered)
        for colour in ("red", "green", "white")
    ),
    # The claimed die is gone, and the other one is the turn's own.
    basic("mana-claim", Mana("blue blue blue red"), source="blue, red"),
    basic("mana-claim", Mana("red"), source="gold"),
    basic("mind-read", Mana("red", "blue", "green")),
    powered("mind-read", Mana("red", "blue", "green")),
    powered("energy-flow", Attack(1), units="peasants:spent"),
]


@pytest.mark.parametrize("side", CASES, ids=str)
def test_card(side):
    side.check()


def test_every_side_is_tested():
    assert not untested_sides("spell", CASES)
