"""A fight between heroes within a whole game: what it leaves with each of them."""

import random

import pytest

from tests.scenarios.census import census, dice_of
from tests.scenarios.position import Hero, content_with
from tests.scenarios.table import Table

HERE, THERE = (0, -1), (0, -2)


def fight(aggressor, defender, attends="pass", **settings):
    return attack(facing(aggressor, defender, **settings), attends)


def facing(aggressor, defender, **settings):
    return Table(Hero(**aggressor, at=HERE), Hero(**defender, at=THERE), pvp=True, **settings)


def attack(table, attends):
    """The aggressor steps onto the defender's hex, and the bots fight."""
    a, b = table.players
    while table.asking == "window":
        table.choose(0)
    a.walk(THERE)
    if a.can("attack-hero"):
        a.do("attack-hero")
    while table.asking == "window":
        table.choose(0)
    if table.asking == "attend":
        table.choose(attends != "pass")
    return table, a, b


SEVEN = {"hand": "intimidate,wound", "crystals": "red"}


def test_the_winner_pays_for_the_attack_and_the_loser_goes_to_the_cheapest_safe_hex():
    hexes = dict.fromkeys([HERE, (1, -2), (0, -3)], "desert")
    _, a, b = fight(SEVEN, {"hand": "wound", "fame": 8}, hexes=hexes)
    assert (a.at, b.at) == (THERE, (1, -3))
    assert (a.fame, a.reputation, a.crystals) == (1 + 2 * 2, -2, [])
    assert b.hand == ["wound"] * (1 + (7 - 2) // 3)


def test_a_stolen_artifact_changes_discard_piles():
    _, a, b = fight(SEVEN, {"hand": "wound", "discard": "ruby-ring,march"})
    assert "ruby-ring" in a.discard and "ruby-ring" not in b.discard and "march" in b.discard


def test_a_banner_is_taken_off_its_wounded_unit():
    _, a, b = fight(SEVEN, {"hand": "wound", "units": "peasants:wounded:banner-of-glory"})
    assert "banner-of-glory" in a.discard and b.units == ["peasants:wounded"]


def test_a_partial_defence_spends_cards_and_units_but_keeps_its_skills_and_die():
    defender = {"hand": "determination", "units": "foresters", "crystals": "blue"}
    defender |= {"skills": "dark-fire-magic", "id": "arythea"}
    aggressor = {"hand": "intimidate,wound", "crystals": "red", "fame": 0}
    table, a, b = fight(aggressor, defender | {"deck": "march*9"}, source="blue")
    assert (a.at, b.at) == (HERE, THERE)
    assert (b.played, b.units, b.crystals) == (["determination"], ["foresters:spent"], [])
    assert not b.used_skills and not b.turn.mana.rules and sum(table.game.source) == 1


@pytest.mark.parametrize(("attends", "ends_at"), [("fully", HERE), ("pass", THERE)])
def test_only_a_full_defence_has_the_die_that_it_takes_to_stay(attends, ends_at):
    defender = {"hand": "determination", "units": "foresters", "deck": "march*9"}
    _, a, _ = fight(SEVEN, defender, attends, source="blue")
    assert a.at == ends_at


def random_hero(luck):
    content = content_with()
    cards = luck.sample(sorted(content.cards), 12)
    skills = [id_ for id_, skill in sorted(content.skills.items()) if skill.use != "always"]
    return {
        "hand": [*cards[:7], "wound"],
        "deck": [*cards[7:10], "wound"],
        "discard": [*cards[10:], "ruby-ring"],
        "units": [f"{id_}:banner-of-glory" for id_ in luck.sample(sorted(content.units), 2)],
        "skills": luck.sample(skills, 3),
        "crystals": "red,blue,green,white",
    }


@pytest.mark.parametrize("seed", range(12))
def test_a_duel_between_any_heroes_conserves_cards_units_and_dice(seed):
    luck = random.Random(seed)
    settings = {"bot": "random", "against_bot": luck.choice(["random", "novice"])}
    settings |= {"source": "red,blue,gold,black", "round": luck.choice([1, 2]), "seed": seed}
    table = facing(random_hero(luck), random_hero(luck), **settings)
    before = census(table.game), dice_of(table)
    _, a, b = attack(table, luck.choice(["fully", "pass"]))
    while table.asking not in ("turn", "trim-hand"):
        table.choose(0)
    assert (census(table.game), dice_of(table)) == before
    assert a.hero.hand.n + b.hero.hand.n < 14 and min(a.hand_wounds, b.hand_wounds) >= 0
