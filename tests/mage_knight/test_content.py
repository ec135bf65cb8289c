"""The shipped content has the printed game's components."""

from collections import Counter

import pytest

from sim.core.content import name_index
from sim.mage_knight import effects as fx
from sim.mage_knight.content import load_content
from sim.mage_knight.describing import describe
from tests.mage_knight.fights import COLOURS, CONTENT, Defeats, Foe, Move, fight

CARDS, ENEMIES, SKILLS, UNITS = (CONTENT[kind] for kind in ("card", "enemy", "skill", "unit"))


def cards_of(card_type):
    return [card for card in CARDS.values() if card.type == card_type]


@pytest.mark.parametrize(
    ("expansion", "kinds", "piles"),
    [
        (None, 29, {"green": 12, "grey": 10, "violet": 10, "brown": 10, "white": 10, "red": 8}),
        ("lost-legion", 22, {"green": 8, "grey": 8, "violet": 4, "brown": 6, "white": 6, "red": 6}),
    ],
)
def test_tokens_in_each_pile(expansion, kinds, piles):
    enemies = [enemy for enemy in ENEMIES.values() if enemy.expansion == expansion]
    assert len(enemies) == kinds
    assert Counter(enemy.pile for enemy in enemies for _ in range(enemy.copies)) == piles


def test_there_are_98_tokens():
    assert sum(enemy.copies for enemy in ENEMIES.values()) == 98


def test_only_brown_tokens_are_summoned():
    assert [id_ for id_, pile in CONTENT["pile"].items() if pile.summoned] == ["brown"]


@pytest.mark.parametrize(
    ("card_type", "first", "count"),
    [("advanced-action", 65, 28), ("spell", 93, 20), ("artifact", 113, 16)],
)
def test_cards_are_numbered_without_gaps(card_type, first, count):
    assert sorted(card.number for card in cards_of(card_type)) == list(range(first, first + count))


@pytest.mark.parametrize(
    ("card_type", "initials"),
    [("advanced-action", "rbwg" * 7), ("spell", "rbwg" * 5)],
)
def test_colours_in_order_of_number(card_type, initials):
    cards = sorted(cards_of(card_type), key=lambda card: card.number)
    assert "".join(card.colour[0] for card in cards) == initials


def test_four_spells_are_competitive():
    assert {card.number for card in CARDS.values() if card.competitive} == {109, 110, 111, 112}


def test_the_common_deck():
    decks = {colour: {} for colour in COLOURS}
    for id_, card in CARDS.items():
        if card.starting_copies:
            decks[card.colour][id_] = card.starting_copies
    assert decks == {
        "red": {"rage": 2, "threaten": 1, "improvisation": 1},
        "blue": {"determination": 1, "stamina": 2, "crystallize": 1},
        "green": {"march": 2, "tranquility": 1, "concentration": 1},
        "white": {"swiftness": 2, "promise": 1, "mana-draw": 1},
    }


@pytest.mark.parametrize(
    ("hero", "replaced"),
    [
        ("arythea", {"battle-versatility": "rage", "mana-pull": "mana-draw"}),
        ("goldyx", {"will-focus": "concentration", "crystal-joy": "crystallize"}),
        ("norowas", {"noble-manners": "promise", "rejuvenate": "tranquility"}),
        ("tovak", {"cold-toughness": "determination", "instinct": "improvisation"}),
        ("wolfhawk", {"swift-reflexes": "swiftness", "tirelessness": "stamina"}),
        ("krang", {"savage-harvesting": "march", "ruthless-coercion": "threaten"}),
        ("braevalar", {"one-with-the-land": "march", "druidic-paths": "stamina"}),
    ],
)
def test_a_heros_deck_has_16_cards_and_four_of_each_colour(hero, replaced):
    assert {id_: card.replaces for id_, card in CARDS.items() if card.hero == hero} == replaced
    deck = Counter({id_: card.starting_copies for id_, card in CARDS.items()})
    deck += Counter(replaced.keys())
    deck -= Counter(replaced.values())
    assert Counter(CARDS[id_].colour for id_ in deck.elements()) == dict.fromkeys(COLOURS, 4)


@pytest.mark.parametrize(("elite", "kinds", "levels"), [(False, 11, {1, 2}), (True, 9, {3, 4})])
def test_each_unit_deck_has_20_cards(elite, kinds, levels):
    units = [unit for unit in UNITS.values() if unit.elite == elite]
    assert len(units) == kinds
    assert sum(unit.copies for unit in units) == 20
    assert {unit.level for unit in units} == levels


def test_four_heroes_have_11_skills_of_which_two_are_interactive():
    assert Counter((skill.hero, skill.interactive) for skill in SKILLS.values()) == {
        (hero, interactive): count
        for hero in ("arythea", "goldyx", "norowas", "tovak")
        for interactive, count in ((None, 9), ("competitive", 1), ("cooperative", 1))
    }


def test_levels():
    levels = [CONTENT["level"][str(number)] for number in range(1, 11)]
    assert len(CONTENT["level"]) == 10
    assert [level.fame for level in levels] == [number**2 - 1 for number in range(1, 11)]
    assert [level.armor for level in levels] == [2, 2, 3, 3, 3, 3, 4, 4, 4, 4]
    assert [level.hand_limit for level in levels] == [5, 5, 5, 5, 6, 6, 6, 6, 7, 7]
    assert [level.command_tokens for level in levels] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]


@pytest.mark.parametrize(
    ("site", "garrisons"),
    [
        ("keep", "G"),
        ("mage-tower", "V"),
        ("monastery", "V"),
        ("monster-den", "B"),
        ("spawning-grounds", "BB"),
        ("dungeon", "B"),
        ("tomb", "R"),
        ("blue-city", "GV VV VW GVW VVW VWW GVVW VVWW VWWW GVVWW VVWWW"),
        ("green-city", "GB BB GGB GBW BBW GGBW GBBW BBWW GBBBW GBBWW BBWWW"),
        ("red-city", "W BV BW BVV BVW BBVV BVVW BVWW BBVVW BBVWW BVWWW"),
        ("white-city", "W GW WW GGW GWW GGGW GGWW GWWW GGGWW GGWWW GWWWW"),
    ],
)
def test_garrisons_by_level(site, garrisons):
    piles = {"G": "grey", "B": "brown", "V": "violet", "W": "white", "R": "red"}
    expected = tuple(tuple(piles[letter] for letter in level) for level in garrisons.split())
    assert CONTENT["site"][site].garrisons == expected


def test_terrain_costs_by_day_and_night():
    assert {id_: (each.day_cost, each.night_cost) for id_, each in CONTENT["terrain"].items()} == {
        "plains": (2, 2),
        "hills": (3, 3),
        "forest": (3, 5),
        "wasteland": (4, 4),
        "desert": (5, 3),
        "swamp": (5, 5),
        "city": (2, 2),
        **dict.fromkeys(["lake", "mountain", "sea"], (None, None)),
    }


@pytest.mark.parametrize(
    ("kind", "korean", "id_"),
    [
        ("pile", "오크", "green"),
        ("enemy", "늑대 조련사", "wolf-riders"),
        ("enemy", "철갑 오크", "ironclads"),
        ("card", "임시방편", "improvisation"),
        ("card", "시간 왜곡", "space-bending"),
        ("unit", "수호 골렘", "guardian-golems"),
    ],
)
def test_korean_names(kind, korean, id_):
    assert name_index(kind, CONTENT[kind]).find(korean) == id_


def is_partial(effects):
    return any(map(fx.unknown_to_fights, fx.walk(effects)))


LEFT_OUT = [
    *(("hand", id_) for id_, card in CARDS.items() if is_partial(card.basic + card.powered)),
    *(("skills", id_) for id_, skill in SKILLS.items() if is_partial(skill.effects)),
    *(("units", id_) for id_, unit in UNITS.items() if is_partial(unit.abilities)),
]


@pytest.mark.parametrize(("place", "id_"), LEFT_OUT)
def test_an_effect_that_is_left_out_is_reported(place, id_):
    entry = {"hand": CARDS, "skills": SKILLS, "units": UNITS}[place][id_]
    result = fight(Foe(), reserve="move=1", points=[Move(1)], night=True, **{place: id_})
    assert any(entry.name in sentence for sentence in result.omitted_effects)


def test_nothing_is_reported_when_nothing_is_left_out():
    result = fight("prowlers", hand="rage, march, fireball", units="peasants", skills="leadership")
    assert not result.omitted_effects


def test_a_limit_below_the_amount_is_read_back_as_it_is_played():
    changes = {"card.rage.basic": [{"do": "attack", "amount": 6, "limit": 3}]}
    Defeats(6).check({"hand": "rage", "changes": changes})
    assert "Basic: attack 6." in describe(load_content((), changes), "card", "rage")
