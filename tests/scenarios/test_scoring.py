"""The final score (MK-G80 to MK-G82, MK-G114 to MK-G117)."""

import pytest

from sim.mage_knight.scenarios.kernel.terms import Category
from tests.scenarios.scenes import FAR, HERE, NE, NW, SE, SW, E, W, hero, solo, team
from tests.scenarios.table import Table


def scored(*heroes, **table):
    """The last round is called at once, and nobody has anything left to do."""
    laid = Table(*(hero((0, 0), "", deck="", **has) for has in heroes), **{"round": 6, **table})
    laid.until(None)
    return laid


def points(player):
    pairs = zip(Category, player.points, strict=True)
    return {category.name.lower(): count for category, count in pairs if count}


def test_w22_every_category():
    has = {
        "discard": "fireball,chill,agility,ruby-ring,march,wound*3",
        "units": "peasants:wounded,altem-mages,catapults:wounded:banner-of-fear",
        "crystals": "red*3,blue*2",
    }
    sites = ("keep @a", "mage-tower @a", "dungeon @a", "ruins @a", "monster-den @a")
    table = scored({"fame": 40, **has}, hexes=dict(zip((HERE, NE, E, SE, SW), sites, strict=True)))
    (a,) = table.players
    assert points(a) == {
        "knowledge": 2 * 2 + 1,
        "loot": 2 * 2 + 5 // 2,
        "leader": 0 + 4 + 1,
        "conqueror": 4,
        "adventurer": 6,
        "beating": -6,
    }
    assert a.score == 40 + 20 + table.game.mission_points


def test_cards_count_wherever_they_are():
    table, a = solo(table={"round": 6}, hand="fireball,chill,wound", deck="wound,agility")
    table.game.dummy.deck.n = 0
    table.until(None)
    assert points(a) == {"knowledge": 5, "beating": -4}


@pytest.mark.parametrize(
    ("holdings", "titles"),
    [
        (("", "", ""), [0, 0, 0]),
        (("fireball", "agility", ""), [3, 0, 0]),
        (("fireball", "agility,ambush", "training"), [1, 1, 0]),
        (("wound*2", "wound", ""), [-3, 0, 0]),
        (("wound", "wound", "ruby-ring"), [-1, -1, 3]),
    ],
)
def test_titles(holdings, titles):
    table = scored(*({"discard": cards, "fame": 9} for cards in holdings))
    assert [player.points[Category.TITLES] for player in table.players] == titles
    assert all(player.score == 9 + sum(points(player).values()) for player in table.players)


@pytest.mark.parametrize(
    ("hexes", "scores"),
    [
        ({E: "red-city @a @a @b"}, [7 + 5, 4, 0]),
        ({E: "red-city @a @b", W: "blue-city @b @a"}, [11 + 2, 11 + 2, 0]),
        ({E: "red-city @a monks"}, [0, 0, 0]),
    ],
)
def test_rivals_score_for_conquered_cities(hexes, scores):
    assert [player.score for player in scored({}, {}, {}, hexes=hexes).players] == scores


def test_a_lost_solo_conquest_still_has_its_mission_points():
    table = scored({"fame": 50}, hexes={E: "red-city @a"})
    assert table.ending == "out-of-rounds"
    assert table.game.team_score == 50 + 10 + table.game.dummy.deck.n and table.game.dummy.deck.n


def test_a_won_solo_conquest():
    table, a = solo({E: "city red-city monks", W: "city blue-city @a"}, {"round": 4}, fame=100)
    a.walk(E)
    table.fight()
    table.until(None)
    assert a.score == 104 + 2 * 10 + 15 + 2 * 30 + 16 + 5


def test_a_solo_reconnaissance_has_no_mission_points_or_titles():
    table = scored({"fame": 9, "discard": "fireball"}, scenario="first-reconnaissance", round=4)
    assert table.game.team_score == 11


@pytest.mark.parametrize(("leader", "all_lead"), [("a", 0), ("b", 10)])
def test_a_team_scores_its_least_fame_and_its_best_and_worst_of_each_category(leader, all_lead):
    first = hero(fame=120, discard="fireball,wound", crystals="red*2")
    second = hero(FAR, fame=100, discard="agility,ruby-ring,wound*3")
    hexes = {E: "city red-city monks", W: "blue-city @a", NW: f"green-city @{leader}"}
    table, a, b = team(first, second, hexes=hexes, round=6)
    a.walk(E)
    table.fight()
    table.until(None)
    mission = 3 * 10 + 15 + all_lead + 16 + 5
    assert a.score == b.score == 100 + 2 + 2 - 6 + mission
