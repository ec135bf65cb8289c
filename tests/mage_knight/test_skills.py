"""Each skill that can matter in a fight."""

import pytest

from tests.mage_knight.fights import (
    BLANK,
    COLOURS,
    CONTENT,
    Attack,
    Block,
    Blocks,
    Defeats,
    Ends,
    Foe,
    Influence,
    Mana,
    Move,
    Paid,
    any_points,
    can_matter,
    case,
    fight,
    ranged,
    siege,
)


def skill(id_, *claims, beside=(), **situation):
    return case(id_, *claims, skills=[id_, *beside], **situation)


def by_day_and_night(id_, points, day, night):
    yield skill(id_, points(day))
    yield skill(id_, points(night), night=True)


def motivation(hero, colour):
    id_ = f"{hero}-motivation"
    yield skill(id_, Attack(4), Mana(never=colour), draw_pile="3x rage")
    yield skill(id_, Mana(colour), draw_pile=[BLANK] * 2, last_in_fame=True)


ARYTHEA = [
    *by_day_and_night("dark-paths", Move, 1, 2),
    skill("burning-power", siege(1), siege(1, "fire")),
    skill("hot-swordsmanship", Attack(2), Attack(2, "fire")),
    *by_day_and_night("dark-negotiation", Influence, 2, 3),
    skill("dark-fire-magic", Mana("red red", never="black")),
    skill("dark-fire-magic", Mana("red black", never="black black"), night=True),
    skill("power-of-pain", *any_points(2), hand="wound, wound"),
    # With no wound to block with, the one that the foe deals is there to attack with.
    skill("power-of-pain", Blocks(0), Defeats(2)),
    skill("invocation", Mana("red", "black", never="white"), hand="wound, wound", night=True),
    skill("invocation", Mana("white", "green", never="red"), hand=[BLANK] * 2),
    skill("invocation", Ends(Foe(15), win=1, wounds=1), points=[Paid("red")]),
    skill("polarization", Mana("blue", never="green"), mana="red"),
    skill("polarization", Mana("blue red", never="white"), mana="blue, blue"),
    skill("polarization", Mana("white green"), crystals="green, green"),
    skill("polarization", Mana("green"), source="white"),
    skill("polarization", Mana(*COLOURS, never="black"), source="black"),
    skill("polarization", Mana(never="red"), source="black", night=True),
    skill("polarization", siege(8, "fire"), hand="fireball", mana="red", source="gold", night=True),
    *motivation("arythea", "red"),
    skill("arythea-motivation", Attack(4), beside=["tovak-motivation"], draw_pile="4x rage"),
    skill("arythea-motivation", Ends(Foe(3), win=2 / 4), draw_pile="rage, march, march, stamina"),
]

GOLDYX = [
    skill("freezing-power", siege(1), siege(1, "ice")),
    skill("potion-making", Ends(Foe(attack=4), wounds=2)),
    skill("white-crystal-craft", Mana("blue white", never="white white")),
    skill("green-crystal-craft", Mana("blue green", never="green green")),
    skill("red-crystal-craft", Mana("blue red", never="red red")),
    skill("universal-power", Attack(1), hand=BLANK),
    skill("universal-power", *any_points(3), hand=BLANK, mana="red"),
    skill("universal-power", *any_points(4), hand=BLANK, mana="green"),
    skill("universal-power", Attack(4), hand="threaten", mana="red"),
    skill("universal-power", Attack(4), hand="stamina", mana="blue"),
    skill("universal-power", Attack(4), hand="promise", mana="white"),
    skill("universal-power", Attack(4), hand="restoration", source="gold"),
    skill("universal-power", Attack(3), hand="golden-grail", mana="green"),
    skill("universal-power", Attack(3), hand=BLANK, mana="black", night=True),
    *motivation("goldyx", "green"),
    skill("source-opening", Ends(Foe(15), win=2 / 6), source="blue", points=[Paid("red")]),
]

NOROWAS = [
    skill("forward-march", Move(2), units="2x catapults"),
    skill("forward-march", Move(3), units="2x catapults, 2x ice-golems"),
    skill("forward-march", Move(1), units="catapults, peasants:spent, peasants:wounded"),
    *by_day_and_night("day-sharpshooting", ranged, 2, 1),
    skill("inspiration", Defeats(0), units="peasants:spent"),
    *by_day_and_night("bright-negotiation", Influence, 3, 2),
    skill("leaves-in-the-wind", Mana("green white", never="white white")),
    skill("whispers-in-the-treetops", Mana("white green", never="green green")),
    skill("leadership", Attack(6), Block(7), units="peasants, peasants"),
    skill("leadership", ranged(3), Attack(5), units="utem-crossbowmen"),
    skill("leadership", siege(3), Attack(5), Blocks(0), units="catapults"),
    skill("leadership", Attack(6, "fire"), Block(7, "fire"), units="red-cape-monks", mana="red"),
    skill("leadership", Attack(2), hand="rage"),
    skill(
        "bonds-of-loyalty",
        Attack(2),
        Ends(Foe(attack=5), wounds=1, units_wounded=1),
        units="peasants:bonded, utem-crossbowmen",
        site="dungeon",
    ),
    # The bonded unit leaves the hero's one command token free for Call to Glory.
    skill(
        "bonds-of-loyalty",
        Attack(6),
        units="peasants:spent:bonded",
        hand="call-to-arms",
        mana="white, black",
        night=True,
        offer="utem-swordsmen",
    ),
    *motivation("norowas", "white"),
]

TOVAK = [
    *by_day_and_night("double-time", Move, 2, 1),
    *by_day_and_night("night-sharpshooting", ranged, 1, 2),
    skill("cold-swordsmanship", Attack(2), Attack(2, "ice")),
    skill("shield-mastery", Block(3), Block(2, "fire"), Block(2, "ice")),
    skill(
        "resistance-break",
        Defeats(4),
        Defeats(4 + 1, resists="physical"),
        Defeats(4 + 2, resists="physical fire"),
        Defeats(2 + 3, resists="physical fire ice"),
        Defeats(4, has="arcane-immunity", resists="physical"),
        points=[Attack(4, "coldfire")],
    ),
    skill("resistance-break", Defeats(0, resists="physical fire ice")),
    skill("i-feel-no-pain", Move(2), Defeats(0), hand="wound, wound", draw_pile="2x instinct"),
    skill("i-dont-give-a-damn", *any_points(2), hand=BLANK),
    skill("i-dont-give-a-damn", Attack(3), hand=[BLANK] * 2),
    *(
        skill("i-dont-give-a-damn", Attack(3), hand=card)
        for card in ("regeneration", "restoration", "golden-grail")
    ),
    skill("i-dont-give-a-damn", Defeats(0), hand="wound"),
    skill("who-needs-magic", *any_points(3), hand=BLANK),
    skill("who-needs-magic", Attack(2), hand=BLANK, die_used=True),
    skill("who-needs-magic", Attack(4 + 2), hand=["rage", BLANK], source="red"),
    skill("who-needs-magic", Attack(4 + 3), hand=["rage", BLANK], crystals="red"),
    # The bonus of the block would be lost to the die that the attack takes later.
    skill(
        "who-needs-magic",
        Ends(Foe(4, attack=3), win=1, wounds=2),
        hand=["rage", BLANK],
        source="red",
    ),
    skill("who-needs-magic", Attack(3), beside=["i-dont-give-a-damn"], hand=BLANK),
    *motivation("tovak", "blue"),
    skill("mana-exploit", Mana(*COLOURS, "black"), night=True),
    skill("mana-overload", Mana(*COLOURS, "black"), night=True),
]

CASES = ARYTHEA + GOLDYX + NOROWAS + TOVAK


@pytest.mark.parametrize("use", CASES, ids=str)
def test_skill(use):
    use.check()


def test_a_draw_from_an_unknown_pile_is_reported():
    result = fight(Foe(1), skills="tovak-motivation")
    assert result.p_win == 0
    assert any("Motivation" in sentence for sentence in result.omitted_effects)


def test_every_skill_is_tested():
    matter = {id_ for id_, entry in CONTENT["skill"].items() if can_matter(entry.effects)}
    assert not matter - {each.name for each in CASES}
