"""Both sides of each artifact."""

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
    Paid,
    Parley,
    basic,
    case,
    powered,
    ranged,
    siege,
    untested_sides,
)

HITTER = Foe(attack=4)
"""It deals two wounds unless it is stopped."""
ARCHERS = "utem-crossbowmen, utem-crossbowmen"


def ring(id_, colour, other, spell, armor):
    """The `spell` and one more point of attack defeat this `armor`."""
    yield basic(id_, Mana(f"{colour} {colour}", never=other))
    yield basic(id_, Ends(Foe(15), win=1, card_fame=1, cards_trashed=0), points=[Paid(colour)])
    plenty = [Paid(colour)] * 4 + [Paid("black")] * 2
    yield powered(
        id_, Ends(Foe(90), win=1, card_fame=0, cards_trashed=1), points=plenty, night=True
    )
    yield powered(id_, Mana(never=f"{other}, black"))
    yield powered(id_, Ends(Foe(armor), win=1, card_fame=1), hand=spell, points=[ranged(1)])


CASES = [
    basic("banner-of-glory", ranged(5), Ends(Foe(5), wounds=0, card_fame=1), units=ARCHERS),
    basic(
        "banner-of-glory",
        Ends(HITTER, wounds=0),
        Ends(Foe(attack=5), wounds=1),
        units="peasants:spent",
    ),
    case(
        "banner-of-glory:attached",
        Attack(3),
        Block(3),
        Ends(Foe(attack=3), card_fame=1),
        units="peasants:banner-of-glory",
    ),
    powered("banner-of-glory", ranged(6), Block(8), units=ARCHERS),
    powered("banner-of-glory", Ends(Foe(8), card_fame=2, cards_trashed=1), units=ARCHERS),
    powered(
        "banner-of-glory",
        Ends(Foe(attack=8), wounds=0),
        Ends(Foe(attack=9), wounds=1),
        units="peasants:spent, peasants:spent",
    ),
    basic(
        "banner-of-fear",
        Ends(Foe(attack=9), wounds=0, card_fame=1, units_spent=1),
        Ends("magic-familiars", wounds=2),
        Ends("sorcerers", wounds=6),
        units="herbalists",
    ),
    basic("banner-of-fear", Ends("orc-trackers", wounds=2), units="herbalists:spent"),
    # A cancelled attack is not blocked, so the elusive armor stays.
    case(
        "banner-of-fear:attached",
        Ends("orc-trackers", win=0, wounds=0),
        units="herbalists:banner-of-fear",
        points=[Attack(5)],
    ),
    powered("banner-of-fear", Ends(*[HITTER] * 3, wounds=0, cards_trashed=1)),
    powered("banner-of-fear", Ends(*[HITTER] * 4, wounds=2), Ends("sorcerers", wounds=6)),
    *(
        basic(
            "banner-of-protection",
            Ends(Foe(attack=4, element=element), wounds=0, units_wounded=0),
            Ends(Foe(attack=5, element=element), wounds=0, units_wounded=1),
            units="peasants:spent",
        )
        for element in ("fire", "ice", "coldfire")
    ),
    case(
        "banner-of-protection:attached",
        Ends(HITTER, wounds=0, units_wounded=1),
        Ends(Foe(attack=5), wounds=1),
        units="peasants:spent:banner-of-protection",
    ),
    powered("banner-of-protection", Ends(Foe(attack=12, has="poison"), wounds=0, cards_trashed=1)),
    powered(
        "banner-of-protection",
        Ends(Foe(8), win=1, wounds=0),
        hand="fireball",
        mana="red, black",
        night=True,
    ),
    # The wounds go only at the end of the turn, so they still knock the hero out.
    powered("banner-of-protection", Ends(Foe(2, attack=10), win=0, wounds=0), hand="rage"),
    basic("banner-of-courage", Attack(1), units="peasants:spent"),
    powered("banner-of-courage", Attack(1), units="peasants:spent"),
    *ring("ruby-ring", "red", "blue", "fireball", armor=6),
    *ring("sapphire-ring", "blue", "red", "snowstorm", armor=6),
    *ring("diamond-ring", "white", "green", "expose", armor=3),
    *ring("emerald-ring", "green", "white", "tremor", armor=4),
    powered(
        "ruby-ring",
        Ends(Foe(15), win=1, card_fame=2),
        hand="fireball, flame-wall, snowstorm",
        mana="blue",
    ),
    basic("sword-of-justice", Attack(3), hand=[BLANK, "wound"]),
    basic("sword-of-justice", Attack(12), hand=[BLANK] * 4),
    basic("sword-of-justice", Ends(Foe(3), Foe(3), win=1, card_fame=2), hand=[BLANK] * 2),
    powered("sword-of-justice", Attack(6), Defeats(6, resists="physical"), hand=["rage", BLANK]),
    powered("sword-of-justice", Attack(8), units="peasants", skills="hot-swordsmanship"),
    powered("sword-of-justice", Defeats(3 + 2 * 2), points=[Attack(3, "fire"), Attack(2)]),
    powered("sword-of-justice", ranged(3), Attack(6), points=[ranged(3)]),
    powered(
        "sword-of-justice",
        Defeats(4, has="arcane-immunity", resists="physical"),
        points=[Attack(4)],
    ),
    powered(
        "sword-of-justice",
        Ends(Foe(1), Foe(4), card_fame=2, wounds=1, cards_trashed=1),
        points=[ranged(1), Attack(2)],
    ),
    # Two faces of six wound.
    basic("horn-of-wrath", siege(5), Ends(Foe(5), wounds=1 / 3, cards_trashed=0)),
    powered("horn-of-wrath", siege(10), Ends(Foe(5), wounds=0, cards_trashed=1)),
    powered("horn-of-wrath", Ends(Foe(7, attack=4), wounds=2 / 3), Ends(Foe(10), wounds=5 / 3)),
    basic("endless-bag-of-gold", Influence(4)),
    basic("endless-bag-of-gold", Ends(HITTER, wounds=0, card_fame=2), points=[Parley()]),
    powered("endless-bag-of-gold", Influence(9)),
    powered("endless-bag-of-gold", Ends(HITTER, wounds=0, card_fame=3), points=[Parley()]),
    # Each die gives red on red or gold, and fame on black.
    basic(
        "endless-gem-pouch",
        Ends(Foe(15), win=1 - (4 / 6) ** 2, card_fame=2 / 6),
        points=[Paid("red")],
    ),
    basic(
        "endless-gem-pouch",
        Ends(Foe(30), win=7 / 36),
        points=[Paid("red"), Paid("blue")],
        night=True,
    ),
    powered("endless-gem-pouch", Mana("red blue green white red", "blue blue", never="black")),
    powered("endless-gem-pouch", Mana("red blue green white black"), night=True),
    powered("golden-grail", Attack(1), hand="wound", draw_pile="rage"),
    basic(
        "book-of-wisdom", ranged(3, "fire"), hand="rage", mana="red", offer="fire-bolt, fireball"
    ),
    basic("book-of-wisdom", Defeats(0, early=True), hand="march", mana="red", offer="fire-bolt"),
    powered(
        "book-of-wisdom",
        ranged(5, "fire"),
        Ends(Foe(5), cards_trashed=2),
        hand="rage",
        offer="fireball",
    ),
    powered("book-of-wisdom", Defeats(0, early=True), hand="march", mana="red", offer="fireball"),
    basic("amulet-of-the-sun", Mana(*COLOURS)),
    basic("amulet-of-the-sun", Mana("red blue", never="black"), source="gold", night=True),
    powered("amulet-of-the-sun", Mana("red blue green")),
    powered("amulet-of-the-sun", Mana("red blue green white"), source="gold", night=True),
    basic("amulet-of-darkness", Mana(*COLOURS, "black")),
    basic("amulet-of-darkness", Mana("black black"), source="black"),
    basic("amulet-of-darkness", siege(8, "fire"), hand="fireball", mana="red"),
    powered("amulet-of-darkness", Mana("red blue black")),
    powered("amulet-of-darkness", Mana("black black black black"), source="black"),
]


@pytest.mark.parametrize("side", CASES, ids=str)
def test_card(side):
    side.check()


def test_every_side_is_tested():
    assert not untested_sides("artifact", CASES)
