"""Movement, provoking and assaults (MK-G36 to MK-G42), with the walkthrough's examples."""

import pytest

from tests.scenarios.scenes import (
    FAR,
    HERE,
    NE,
    NW,
    SE,
    SW,
    E,
    W,
    challenge,
    hero,
    rivals,
    solo,
    step,
    team,
)
from tests.scenarios.table import Table


@pytest.mark.parametrize(
    ("terrain", "costs"),
    [("plains", (2, 2)), ("hills", (3, 3)), ("forest", (3, 5)), ("wasteland", (4, 4)),
     ("desert", (5, 3)), ("swamp", (5, 5)), ("city", (2, 2))],
)  # fmt: skip
def test_what_a_step_costs(terrain, costs):
    for round_, cost in enumerate(costs, 1):
        _, a = solo({E: terrain}, {"round": round_})
        a.gain(move=cost - 1)
        assert not a.can(step(E))
        a.gain(move=1)
        a.do(step(E))
        assert (a.at, a.move) == (E, 0)


def test_lakes_mountains_the_sea_and_rampagers_cannot_be_entered():
    table, a = solo({E: "lake", SE: "mountain", SW: "sea", W: "orcs", NW: "monster-den medusa"})
    a.gain(move=120)
    assert {label for label in table.options if "step" in label} == {step(NE), step(NW)}
    a.do(step(NE), step(NW), step(NE))
    assert a.n_fights == 0


@pytest.mark.parametrize(
    ("hand", "source", "plays", "move"),
    [
        ("march,stamina,swiftness", "", "march basic;stamina basic;swiftness basic", 6),
        ("march,stamina", "green", "march powered;stamina basic", 6),
        ("rage,threaten,promise,crystallize,determination", "", "SIDEWAYS", 5),
        (
            "concentration,stamina,march",
            "green",
            "concentration powered;stamina powered;march basic",
            8,
        ),
        (
            "mana-draw,march,stamina",
            "green,blue",
            "mana-draw basic;march powered;stamina powered",
            8,
        ),
        (
            "improvisation,stamina,rage,promise",
            "red",
            "improvisation powered move;rage;stamina basic;sideways promise move",
            8,
        ),
    ],
    ids=["W5", "W5-powered", "W6", "W8", "W9", "W10"],
)
def test_the_walkthroughs_sums_of_move(hand, source, plays, move):
    _, a = solo(table={"source": source}, hand=hand)
    sideways = [f"sideways {card} move" for card in hand.split(",")]
    a.do(*sideways if plays == "SIDEWAYS" else plays.split(";"))
    assert a.move == move


def test_w9_mana_draw_turns_a_die_into_two_green():
    table, a = solo(table={"source": "white,red"}, hand="mana-draw,march,march,rage")
    a.do("mana-draw powered green-token")
    assert a.mana == ["green", "green"]
    a.do("march powered", "march powered")
    assert a.move == 8
    a.end_turn()
    assert len(table.source) == 2 and "green" in table.source


def test_w7_move_left_over_is_lost():
    _, a = solo({E: "swamp"})
    a.gain(move=6)
    a.do(step(E))
    assert a.move == 1
    a.end_turn()
    assert (a.n_turns, a.move) == (2, 0)


def test_w11_more_move_comes_from_a_new_card():
    tiles = {(0, 1): "countryside-1", (1, 0): "countryside-2"}
    start = hero((4, -2), "march,stamina,swiftness,stamina")
    table = Table(start, tiles=tiles, tile_deck="countryside-3", source="green")
    (a,) = table.players
    a.do("pass", "march basic", "stamina basic", "swiftness basic", step((4, -3)), "explore 1,1")
    assert (a.move, table[4, -4].terrain) == (1, "hills")
    assert not a.can(step((4, -4))) and not a.can("march")
    a.do("stamina basic", step((4, -4)))
    assert a.move == 0


def test_w14_a_step_along_an_orc_provokes_it():
    table, a = solo({E: "village", NE: "orcs prowlers"})
    a.walk(E)
    assert (table.battle, a.at, a.move) == (["prowlers"], E, 0)
    table.fight("")
    assert a.at == E and table[NE].enemies == ["prowlers"] and not a.can("interact")


def test_w15_arriving_beside_an_orc_provokes_nothing():
    _, a = solo({W: "orcs", (3, -3): "orcs"})
    a.walk(E)
    assert a.n_fights == 0 and a.can(challenge((3, -3)))


def test_one_step_provokes_two_and_a_third_can_be_challenged():
    hexes = {NE: "orcs prowlers", SE: "draconum fire-dragon", (3, -3): "orcs diggers"}
    table, a = solo(hexes)
    a.walk(E)
    a.do("3,-3")
    assert table.battle == ["diggers", "fire-dragon", "prowlers"]
    table.fight("diggers,fire-dragon")
    assert (a.fame, a.reputation) == (2 + 8, 1 + 2)
    assert [table[place].site for place in hexes] == ["orcs", None, None]


def test_a_draconum_on_a_mountain_is_challenged_from_next_door():
    table, a = solo({E: "mountain draconum ice-dragon", W: "orcs diggers"})
    assert len(table.matching("challenge")) == 3
    a.do(challenge(E))
    assert table.battle == ["ice-dragon"]


def test_w19_reputation_stops_at_seven():
    table, a = solo({E: "orcs prowlers"}, reputation=7)
    a.do(challenge(E))
    table.fight()
    assert (a.reputation, a.fame, table[E].owner) == (7, 2, None)


def test_w16_assaulting_the_tower_in_the_desert():
    table = Table(hero(SE), tiles={(0, 1): "countryside-4"})
    (a,) = table.players
    a.do("pass")
    a.gain(move=5)
    a.do(step(HERE))
    assert (a.move, a.reputation, table[HERE].piles) == (0, -1, ["violet"])


def test_a_failed_assault_steps_back_without_a_wound_and_the_dead_stay_dead():
    table, a = solo({E: "city red-city medusa monks"})
    a.walk(E)
    table.fight("monks")
    assert (a.at, a.reputation, a.hand, a.fame) == (HERE, -1, ["march", "rage"], 4)
    assert (table[E].enemies, table[E].shields[0], table[E].owner) == (["medusa"], 1, None)


def test_a_rampager_joins_an_assault_unfortified_and_need_not_die():
    table, a = solo({E: "keep guardsmen", NE: "orcs prowlers"})
    a.walk(E)
    assert table.battle == ["guardsmen", "prowlers"] and table.game.battle.defenders == 1
    table.fight("guardsmen")
    assert (table[E].owner, a.at, table[NE].enemies) == (a, E, ["prowlers"])


def test_no_rampager_joins_at_an_adventure_site():
    table, a = solo({HERE: "monster-den medusa", NE: "orcs"})
    a.do("enter")
    assert (table.asking, table.battle) == ("fight", ["medusa"])


def test_nothing_moves_after_the_action():
    table, a = solo({E: "village"}, hand="march,promise")
    a.walk(E)
    a.gain(influence=5)
    a.do("interact")
    assert (a.move, a.influence) == (0, 0)
    a.gain(move=9)
    assert not any(table.matching(act) for act in ("step", "explore", "rest", "interact"))


def test_another_heros_hex_is_crossed_or_explored_from_but_is_no_place_to_stop():
    _, a, _ = rivals(second=hero(E), hexes={E: "village"})
    a.gain(move=6)
    a.do(step(E))
    assert not any(map(a.can, ["pass", "interact", "attack-hero"])) and a.can("explore 1,1")
    a.do(step(SE), "pass")
    assert a.at == SE


def test_a_forced_withdrawal_costs_a_wound_for_each_hex():
    table = Table(hero(W), hero(HERE), hero(E))
    a = table.players[0]
    a.gain(move=4)
    a.do(step(HERE), step(E))
    a.end_turn()
    assert (a.at, a.hand.count("wound")) == (W, 2)


def test_a_keep_with_its_owner_in_it_cannot_be_crossed():
    for scene in (rivals, team):
        _, a, _ = scene(second=hero(E), hexes={E: "keep @b"})
        a.gain(move=9)
        assert not a.can(step(E)) and a.can(step(W))


@pytest.mark.parametrize("place", [(0, 0), SW])
def test_the_portal_and_conquered_cities_hold_several_heroes(place):
    _, a, b = rivals(hero((0, -1)), hero(place), hexes={SW: "city red-city @b"}, pvp=True)
    a.walk(place)
    assert not a.can("attack-hero")
    a.end_turn()
    assert a.at == b.at and a.reputation == 0 and "wound" not in a.hand


def test_the_city_of_the_first_reconnaissance_is_closed_and_empty():
    table, a = solo({E: "city red-city", FAR: "keep"}, {"scenario": "first-reconnaissance"})
    a.gain(move=9)
    assert not a.can(step(E)) and not table[E].enemies
