"""The walkthrough's examples (W), further ones (F), and the combat rules (MK-C) that they miss."""

import pytest

import sim
from tests.mage_knight.fights import (
    COLOURS,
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
    brown_pile,
    case,
    fight,
    ranged,
    siege,
)


def fights(name, enemy, *points, **outcome):
    """One enemy against free points and nothing else."""
    return case(name, Ends(enemy, **outcome), points=points)


def soaks(name, units, foe, damage_left, wounded, **changes):
    """Spent units take an attack, and the hero what is left."""
    claim = Ends(foe, wounds=damage_left, units_wounded=wounded)
    spent = [f"{unit}:spent" for unit in units.split()]
    armor = {f"unit.{units}.{field}": value for field, value in changes.items()}
    return case(name, claim, units=spent, changes=THIN_SKIN | armor)


FOUR_DAMAGE = Foe(attack=4)
FIVE_DAMAGE = Foe(attack=5)
ICE_DAMAGE = Foe(attack=5, element="ice")
TWELVE_CRYSTALS = COLOURS * 3

WALKTHROUGH = [
    case("W2", Mana("red red red red"), hand="fire-bolt", crystals=TWELVE_CRYSTALS),
    case("W3", Move(6), hand="march, march, stamina"),
    case("W4", Move(6), hand="stamina, march", mana="blue"),
    case("W5", Move(4), hand="stamina", source="gold"),
    case("W6", Move(5), hand="rage, threaten, promise, fireball, golden-grail"),
    case("W7", Blocks(0, has="cumbersome"), hand="march, march, stamina", reserve="move=5"),
    case("W7", Blocks(2, has="cumbersome"), hand="march, march, stamina", reserve="move=4"),
    case("W8", Move(8), hand="concentration, stamina, march", mana="green"),
    case("W9", Move(8), hand="mana-draw, march, stamina", source="green, blue"),
    case("W10", Move(8), hand="mana-draw, march, march", source="white, red"),
    case("W11", Move(8), hand="improvisation, rage, stamina, promise", mana="red"),
    case("W12", Move(6), hand="march, stamina", units="peasants"),
    case("W13", ranged(5), hand="swiftness", mana="white", units="utem-crossbowmen"),
    case("W14", ranged(6), siege(4), units="utem-crossbowmen, savage-monks", mana="green"),
    case("W15", ranged(5), hand="concentration, swiftness", mana="green"),
    case("W16", ranged(3), hand="swiftness, rage, march", mana="white"),
    soaks("W17", "utem-guardsmen", FIVE_DAMAGE, damage_left=0, wounded=1),
    soaks("W17", "altem-guardians", FIVE_DAMAGE, damage_left=0, wounded=1),
    soaks("W18", "foresters peasants", FIVE_DAMAGE, damage_left=0, wounded=2),
    fights("W19", FIVE_DAMAGE, wounds=3),
    case("W20", Ends(FIVE_DAMAGE, wounds=2), level=3),
    soaks("W21", "foresters", FIVE_DAMAGE, damage_left=1, wounded=1),
    soaks("W22", "guardian-golems", Foe(attack=3), damage_left=0, wounded=0),
    soaks("W23", "guardian-golems", FOUR_DAMAGE, damage_left=0, wounded=1),
    soaks("W24", "guardian-golems", Foe(attack=8), damage_left=2, wounded=1),
    soaks("W25", "guardian-golems", FIVE_DAMAGE, damage_left=0, wounded=1),
    # The golems must stay unwounded to attack, so the hero takes all 5.
    case("W25", Ends(Foe(2, attack=5), win=1, wounds=3), units="guardian-golems"),
    fights("W26", "ironclads", Attack(6), win=1),
    fights("W26", "ironclads", Attack(5), win=0),
    fights("W26", "ironclads", Attack(3, "fire"), win=1),
    fights("W26", "ironclads", Attack(3, "ice"), win=1),
    case("W26", Ends("ironclads", win=1), hand="march, march", points=[Attack(2, "fire")]),
    case("W26", Ends("ironclads", win=0), hand="march", points=[Attack(2, "fire")]),
    fights("W27", "wolf-riders", Block(6), wounds=0),
    case("W27", Ends("wolf-riders", wounds=3), points=[Block(5)], changes=THIN_SKIN),
    fights("W28", Foe(attack=3, has="brutal"), Block(3), wounds=0),
    fights("W28", Foe(attack=3, has="brutal"), Block(2), wounds=3),
    case("W29", Ends("minotaur", win=0, wounds=5), hand="intimidate", mana="red"),
    case("W29", Ends("minotaur", win=1, wounds=4), hand="intimidate", mana="red", level=3),
    soaks("W30", "peasants", Foe(attack=4, has="poison"), damage_left=2, wounded=1),
    case("W31", Blocks(5, element="ice"), points=[Block(5, "fire")]),
    case("W31", Blocks(5, element="ice"), points=[Block(10)]),
    case("W31", Blocks(5, element="ice"), points=[Block(10, "ice")]),
    case("W31", Blocks(5, element="ice"), points=[Block(3, "fire"), Block(4)]),
    soaks("W32", "ice-mages", ICE_DAMAGE, damage_left=0, wounded=1, armor=3),
    soaks("W33", "ice-mages", ICE_DAMAGE, damage_left=0, wounded=0, armor=5),
    fights("W34", "ice-golems", Attack(4, "fire"), win=1),
    fights("W34", "ice-golems", Attack(3, "fire"), win=0),
    fights("W34", "ice-golems", Attack(2), Attack(6, "ice"), win=1),
    fights("W34", "ice-golems", Attack(1), Attack(6, "ice"), win=0),
    case("W35", Defeats(4, resists="fire"), hand="rage", mana="red"),
    case("W36", Defeats(2, resists="fire"), points=[Attack(4, "fire")]),
    case("W37", Defeats(1, resists="fire"), hand="demolish", mana="red, black", night=True),
    case(
        "W37",
        Defeats(3, early=True, resists="fire"),
        hand="demolish",
        mana="red",
        points=[ranged(3)],
    ),
    case(
        "W38",
        Defeats(3, early=True, resists="fire"),
        hand="demolish",
        mana="red",
        points=[ranged(3)],
        site="keep",
    ),
    case("W39", Ends("diggers", win=1, wounds=2), points=[siege(9)], site="keep"),
    case("W40", Ends("prowlers", "diggers", wounds=0), points=[siege(6)]),
    case("W40", Ends("prowlers", "diggers", win=1, wounds=4), points=[siege(5), ranged(1)]),
]

FURTHER = [
    *(
        case(name, Blocks(amount, token), hand="cold-toughness", mana="blue")
        for name, token, amount in [
            ("F1", "high-dragon", 5),
            ("F2", "delphana-masters", 5),
            ("F3", "wolf-riders", 3),
            ("F4", "fire-dragon", 8),
            ("F5", "shadow", 2),
        ]
    ),
    fights("F6", "ironclads", wounds=4),
    case("F7", Ends("altem-mages", win=1, wounds=8), hand="mana-bolt", mana="blue, blue"),
    fights("F8", "dragon-summoner", wounds=2 * (5 + 3 + 3 + 3 + 4) / 5),
    case(
        "F8",
        Ends("dragon-summoner", wounds=4),
        points=[Block(5)],
        seen=brown_pile("gargoyle", "werewolf"),
    ),
    fights("F9", "freezers", Block(6, "fire"), wounds=0),
    fights("F9", "freezers", Block(12), wounds=0),
    fights("F9", "freezers", Block(11), wounds=2),
    fights("F9", "freezers", Block(3, "fire"), Block(5), wounds=2),
    fights("F9", "freezers", Block(3, "fire"), Block(6), wounds=0),
    case(
        "F10",
        Ends("orc-summoners", win=1, wounds=0, enemy_fame=4),
        points=[Block(5), Attack(4)],
        seen=brown_pile("minotaur"),
    ),
    case("F11", Ends("prowlers", "ironclads", win=1), points=[Attack(12)]),
    case("F11", Ends("prowlers", "ironclads", win=0), points=[Attack(11)]),
    case("F11", Ends("prowlers", "ironclads", win=1), points=[Attack(3), Attack(6)]),
    fights("F12", "ice-golems", Attack(3, "ice"), Attack(5), win=1),
    case("F13", Ends("fire-mages", "ice-mages", win=1), points=[Attack(11, "coldfire")]),
    case("F13", Ends("fire-mages", "ice-mages", win=0), points=[Attack(10, "coldfire")]),
    case("F14", Ends("diggers", "diggers", wounds=4)),
    fights("F15", "orc-trackers", ranged(6), win=1, wounds=0),
    fights("F15", "orc-trackers", ranged(5), win=0),
    fights("F15", "orc-trackers", Block(4), Attack(3), win=1),
    fights("F15", "orc-trackers", Block(4), Attack(2), win=0),
    fights("F15", "orc-trackers", Block(3), Attack(5), win=0),
    fights("F15", "orc-trackers", Attack(6), win=1, wounds=2),
    fights("F16", "orc-stonethrowers", Move(3), Block(4), wounds=0),
    case("F16", Ends("orc-stonethrowers", wounds=4), points=[Move(3), Block(3)], changes=THIN_SKIN),
]

EFFICIENT_BLOCKS = {
    "physical": ELEMENTS,
    "fire": ("ice", "coldfire"),
    "ice": ("fire", "coldfire"),
    "coldfire": ("coldfire",),
}
PARALYZER = Foe(2, attack=3, has="paralyze")
SUMMONS_GARGOYLE = brown_pile("gargoyle")

RULES = [
    case("C2", Ends(Foe(4), win=1, crystals_spent=1), hand="rage", crystals="red"),
    case("C2", Ends(Foe(4), win=1, crystals_spent=0), hand="rage", crystals="red", mana="red"),
    case("C5", Mana("red", "blue", never="red blue"), source="red, red, blue"),
    case("C5", Mana(never="red"), source="red", die_used=True),
    case("C5", Attack(2), hand="march, rage", source="green, red", reserve="move=4"),
    case("C7", Mana(*COLOURS, never="black"), source="gold, black"),
    case("C7", Mana("black", never="red"), source="gold, black", night=True),
    case("C7", Mana(never="red, black"), mana="gold", night=True),
    case("C7", Mana(never="red, black"), mana="black"),
    case("C9", Mana("black", never="red"), source="gold, black", site="dungeon"),
    case("C9", Mana("black", never="red"), source="gold, black", site="tomb"),
    case("C9", Mana("red", never="black"), source="gold, black", site="monastery"),
    case("C9", ranged(2), skills="night-sharpshooting", site="dungeon"),
    case("C10", Attack(2), hand="rage", mana="blue"),
    case("C11", Attack(1), hand="fireball"),
    case("C11", ranged(5, "fire"), hand="fireball", mana="red, black"),
    case("C11", ranged(5, "fire"), hand="fireball", mana="red, red", night=True),
    case("C11", siege(8, "fire"), hand="fireball", mana="red", source="black", site="tomb"),
    case("C12", Ends(Foe(6, attack=9), win=1, cards_trashed=1), hand="horn-of-wrath"),
    case("C13", Attack(1), Block(1), Move(1), Influence(1), hand="restoration"),
    case("C14", Defeats(0), Blocks(0), hand="wound, wound"),
    case("C15", Ends(Foe(2, attack=2), win=1, wounds=1), hand="rage"),
    case("C16", Attack(1), hand="improvisation, wound"),
    case("C18", Ends(FOUR_DAMAGE, wounds=2), hand="restoration", mana="green"),
    case("C18", Attack(1), hand="regeneration", units="peasants:spent"),
    case("C20", Attack(4), hand="agility, stamina", mana="blue", reserve="move=2"),
    case("C24", Defeats(0), Blocks(0), units="peasants:wounded, foresters:spent"),
    case("C24", Ends(Foe(2, attack=2), win=1, wounds=1, units_spent=1), units="peasants"),
    *(
        case("C27", Defeats(0), Ends(Foe(attack=2), wounds=1), units="peasants", site=site)
        for site in ("dungeon", "tomb", "monastery")
    ),
    case("C27", Attack(2), units="peasants", site="monster-den"),
    case("C29", Ends(FOUR_DAMAGE, FOUR_DAMAGE, wounds=2), points=[Block(8)]),
    case("C29", Ends(Foe(3), Foe(3, has="fortified"), win=1, wounds=2), points=[ranged(6)]),
    case("C31", Ends("prowlers", "ironclads", win=0, enemy_fame=2, wounds=4), points=[ranged(3)]),
    case("C33", Ends(Foe(2, resists="fire"), Foe(2), win=0), points=[Attack(7, "fire")]),
    case("C33", Ends(Foe(2, resists="fire"), Foe(2), win=1), points=[Attack(8, "fire")]),
    case("C34", Defeats(5, resists="fire ice"), points=[Attack(11, "coldfire")]),
    *(
        case("C37", Defeats(2, early=True), points=[siege(2), ranged(3)], site=site)
        for site in ("keep", "mage-tower", "red-city", "blue-city", "green-city")
    ),
    case("C38", Ends("prowlers:rampaging", win=1, wounds=0), points=[ranged(3)], site="keep"),
    *(
        case("C38", ranged(3), points=[ranged(3)], site=site)
        for site in ("monastery", "dungeon", "tomb", "monster-den", "spawning-grounds", "ruins")
    ),
    case(
        "C39",
        Defeats(7, has="fortified"),
        hand="march",
        points=[Attack(1), ranged(2), siege(3)],
        site="keep",
    ),
    case("C40", Ends(Foe(attack=4, resists="ice"), wounds=2), hand="chill", mana="blue"),
    case("C40", Ends(Foe(attack=4, resists="fire ice"), wounds=0), hand="whirlwind", mana="white"),
    case(
        "C41",
        Defeats(5, early=True),
        hand="tremor, demolish",
        mana="green, red",
        points=[ranged(1)],
    ),
    case("C41", Defeats(0, early=True), hand="tremor, demolish", mana="green, red"),
    *(
        case("C43", Blocks(7 if own in good else 3, element=theirs), points=[Block(7, own)])
        for theirs, good in EFFICIENT_BLOCKS.items()
        for own in ELEMENTS
    ),
    case("C43", Blocks(4, element="fire"), points=[Block(3), Block(5, "fire")]),
    case("C43", Blocks(4, resists="physical fire ice"), points=[Block(4)]),
    fights("C44", "prowlers", Block(3), wounds=2),
    fights("C47", "orc-summoners", wounds=(5 + 3 + 3 + 3 + 4) / 5),
    case("C47", Ends("orc-summoners", wounds=(18 + 2 + 4 + 3) / 8), expansion="lost-legion"),
    fights("C47", "orc-summoners", ranged(4), win=1, wounds=0),
    case("C47", Ends("dragon-summoner", wounds=3), seen=SUMMONS_GARGOYLE),
    case("C47", Ends("orc-summoners", wounds=0), seen=brown_pile()),
    # Minotaur knocks the hero out and Medusa paralyzes, so Rage is lost two times in five.
    case("C47", Ends("orc-summoners", win=3 / 5), hand="rage", mana="red"),
    case(
        "C48",
        Ends("orc-trackers", win=0, wounds=0),
        hand="whirlwind",
        mana="white",
        points=[Attack(3)],
    ),
    case("C51", Ends(Foe(attack=2), wounds=1), units="peasants:wounded"),
    case("C51", Ends(Foe(attack=3), Foe(attack=3), wounds=2), units="guardian-golems:spent"),
    case("C52", Ends(Foe(), wounds=0, units_wounded=1), units="altem-guardians:spent"),
    case("C53", Ends(Foe(2, attack=3), win=1, wounds=0, units_wounded=0), units="guardian-golems"),
    fights("C55", "cursed-hags", wounds=4),
    case("C56", Ends(PARALYZER, win=0, wounds=2), hand="rage"),
    case(
        "C56",
        Ends(PARALYZER, win=1, wounds=0, units_destroyed=1, units_wounded=0),
        hand="rage",
        units="peasants:spent",
    ),
    case(
        "C57", Ends(PARALYZER, win=1, units_destroyed=0), hand="rage", units="guardian-golems:spent"
    ),
    soaks("C57", "guardian-golems", Foe(attack=3, has="poison"), damage_left=0, wounded=0),
    case(
        "C58", Ends(Foe(2, attack=8), win=1), Ends(Foe(2, attack=9), win=0), hand="rage, 3x wound"
    ),
    case(
        "C58", Ends(Foe(2, attack=15), win=1), Ends(Foe(2, attack=16), win=0), hand="rage", level=5
    ),
    case("C58", Ends(Foe(1, attack=5), Foe(1, attack=3), enemy_fame=0), hand="rage"),
    # Blood Ritual's wound is the fifth, before its mana can be spent.
    case(
        "C58",
        Ends(Foe(5, attack=8), win=0),
        Ends(Foe(5, attack=6), win=1),
        hand="blood-ritual, flame-wall",
    ),
    case(
        "C59",
        Defeats(6, attack=12, has="assassination"),
        hand="rage",
        units="red-cape-monks",
        mana="red",
        skills="hot-swordsmanship",
    ),
    case("C60 white", Defeats(3), points=[Attack(4)], site="white-city"),
    case(
        "C60 blue",
        Blocks(8),
        Blocks(6, element="fire"),
        Blocks(6, element="ice"),
        Blocks(7, element="coldfire"),
        points=[Block(8, "coldfire")],
        site="blue-city",
    ),
    case("C60 red", Ends(Foe(attack=3), wounds=3), Ends(ICE_DAMAGE, wounds=3), site="red-city"),
    case("C60 green", Ends(Foe(attack=3), wounds=4), Ends(ICE_DAMAGE, wounds=3), site="green-city"),
    case(
        "C60 summons",
        Ends("illusionists", wounds=5),
        Ends("orc-summoners:rampaging", wounds=3),
        seen=SUMMONS_GARGOYLE,
        site="red-city",
    ),
    case("C60 rampaging", Ends("prowlers:rampaging", wounds=2), site="green-city"),
    case("C60 rampaging", Ends("prowlers:rampaging", win=1), points=[Attack(3)], site="white-city"),
    fights("C67", "hydra", Block(6), wounds=2),
    fights("C67", "hydra", Block(2), Block(2), Block(2), wounds=0),
    fights("C67", "heroes-fire", Block(4), Block(2), wounds=1),
    fights("C67", "heroes-fire", Block(4), Block(2, "ice"), wounds=0),
    fights("C67", "magic-familiars", wounds=6),
    case("C67", Ends("hydra", wounds=0), hand="whirlwind", mana="white"),
    case(
        "C68",
        Ends("orc-trackers", win=1, wounds=0),
        hand="tremor",
        mana="green",
        points=[ranged(3)],
    ),
    case(
        "C68",
        Ends("storm-dragon", win=1),
        hand="tremor",
        mana="green",
        points=[Block(8, "fire"), Attack(4)],
    ),
    fights("C68", "orc-trackers", Block(4), ranged(3), win=1, cards_played=0),
    case("C69", Blocks(5, has="cumbersome swift"), points=[Move(2), Block(6)]),
    fights("C69", Foe(attack=5, has="cumbersome brutal"), Move(2), wounds=3),
    case("C69", Blocks(3, has="cumbersome"), Blocks(0), points=[Move(3)]),
    case(
        "C69",
        Ends("orc-trackers", win=1),
        points=[Move(4), Attack(3)],
        changes={"enemy.orc-trackers.abilities": ["cumbersome"]},
    ),
    case("C70", Ends("orc-trackers", wounds=2, units_wounded=0), units="utem-guardsmen:spent"),
    case("C70", Ends("orc-trackers", wounds=0), units="utem-guardsmen"),
    case(
        "C71",
        Defeats(3, early=True, has="arcane-immunity"),
        hand="tremor",
        mana="green",
        points=[ranged(3)],
    ),
    case(
        "C71", Ends("sorcerers", win=0, wounds=6), hand="whirlwind", mana="white, black", night=True
    ),
    case(
        "C71",
        Defeats(1, early=True, has="arcane-immunity", resists="physical"),
        Defeats(0, early=True, has="arcane-immunity fortified"),
        hand="expose",
        mana="white",
    ),
    case("C71", Ends("sorcerers", wounds=4), hand="swift-reflexes", mana="white"),
    case("C72", Ends("shocktroops", win=1, wounds=0), points=[ranged(6)], site="keep"),
]


@pytest.mark.parametrize("example", WALKTHROUGH + FURTHER, ids=str)
def test_example(example):
    example.check()


@pytest.mark.parametrize("rule", RULES, ids=str)
def test_rule(rule):
    rule.check()


def test_w1_four_players_have_six_dice():
    games = sim.combat("prowlers", "rage", players=4, advice=False).games
    assert set(games["source"].list.len()) == {6}


def test_c4_a_fresh_source_is_at_least_half_basic():
    # Rerolling ends with three basic dice 11 times in 26, and otherwise with two.
    no_red_or_gold = 11 / 26 * (3 / 4) ** 3 + 15 / 26 * (3 / 4) ** 2 / 2
    assert fight(Foe(4), hand="rage", source=None).p_win == pytest.approx(1 - no_red_or_gold)


def test_no_example_is_missing():
    rows = {f"W{number}" for number in range(2, 41)} | {f"F{number}" for number in range(1, 17)}
    assert {example.name for example in WALKTHROUGH + FURTHER} == rows
