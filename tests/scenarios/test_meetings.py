"""Joint assaults (MK-G105 to MK-G107), and all around a fight of heroes (MK-G91 to MK-G100)."""

import pytest

from sim.mage_knight.scenarios.kernel import hero_combat
from sim.mage_knight.scenarios.kernel.entries import Verb
from sim.mage_knight.scenarios.kernel.terms import NONE, Task
from tests.scenarios.scenes import FAR, HERE, NE, SE, SW, E, W, hero, rivals, step, team, turn_order
from tests.scenarios.table import Table

CITY = {E: "city red-city monks medusa gunners"}


def storm(table, player, defeated="all"):
    """Pay the step into the city, and fight. Gives the enemies met."""
    player.do("march basic", step(E))
    met = table.battle
    table.fight(defeated)
    if table.decider is player and table.asking == "turn":
        player.do("pass")
    return met


def test_a_joint_assault_shares_the_defenders_and_takes_the_partners_turn():
    table, a, b = team(second=hero(SE), hexes=CITY)
    assert [label for label in table.options if "propose" in label] == [
        "propose a=2 b=1",
        "propose a=1 b=2",
    ]
    a.do("propose a=1")
    b.do("yes")
    first, second = storm(table, a), storm(table, b)
    assert len(first) == 1 and sorted(first + second) == ["gunners", "medusa", "monks"]
    assert (table[E].owner, table[E].shields[:2]) == (b, [1, 2])
    assert (a.at, b.at, a.reputation, b.reputation) == (E, E, -1, -1)
    a.end_turn()
    b.end_turn()
    assert (len(a.hand), len(b.hand)) == (6, 7)
    assert [seat for seat, *_ in table.logged("skips")] == [1] and table.decider is a


def test_a_failed_joint_assault_sends_everyone_back():
    table, a, b = team(second=hero(SE), hexes=CITY)
    a.do("propose a=2", "yes")
    storm(table, a)
    left = storm(table, b, "")
    assert (a.at, b.at, table[E].enemies, table[E].owner) == (HERE, SE, left, None)
    assert table[E].shields[:2] == [2, 0] and not a.hand_wounds


def test_dice_return_only_when_all_have_fought():
    start = {"hand": "march,march,rage"}
    table, a, b = team(hero(**start), hero(SE, **start), hexes=CITY, source="green,green")
    a.do("propose a=2", "yes", "march powered")
    storm(table, a)
    assert table.source == ["green"]
    b.do("march powered")
    storm(table, b)
    a.end_turn()
    b.end_turn()
    assert len(table.source) == 2


def test_a_refusal_leaves_the_turn_as_it_was():
    table, a, b = team(second=hero(SE), hexes=CITY)
    a.do("propose a=2", "pass")
    assert table.decider is a and a.can("rest") and not b.is_face_down


def test_three_fight_in_the_order_of_the_track():
    table = Table(hero(), hero(SE), hero(NE), scenario="full-cooperation", hexes=CITY)
    a, b, c = table.players
    table.game.order[1:3] = [c.seat, b.seat]
    assert len(table.matching("propose")) == 5
    a.do("propose a=1 b=1 c=1", "yes", "yes")
    for player in (a, c, b):
        assert len(storm(table, player)) == 1
    assert table[E].owner is a


@pytest.mark.parametrize(
    "spoil",
    [
        lambda table, b: setattr(b.hero, "hex", table.number_at(W)),
        lambda table, b: setattr(b.hero, "is_face_down", 1),
        lambda table, b: b.equip(hero(SE, "wound*3")),
        lambda table, b: setattr(table.game, "turns_left", 1),
    ],
    ids=["far", "face-down", "only-wounds", "round-called"],
)
def test_when_no_joint_assault_can_be_proposed(spoil):
    table, a, b = team(second=hero(SE), hexes=CITY)
    spoil(table, b)
    table.ask_again()
    assert not a.can("propose")


def attacking(first=None, second=None, **table):
    """`a` has stepped onto the hex of `b`, who is asked how to attend."""
    laid, a, b = rivals(first, second or hero(E), pvp=True, **table)
    a.walk(E)
    if a.can("attack-hero"):
        a.do("attack-hero")
    return laid, a, b


def duel(table, attends, winner=None, retreat=SE):
    """Answer the attendance, and give the fight an outcome at no cost to either hero."""
    game = table.game
    assert table.asking == "attend"
    table.command(Verb.APPLY, table.options.index("yes" if attends else "pass"))
    frame = game.frames[game.n_frames - 1]
    hero_combat.run_hero_combat(table.packed, game, frame)
    assert game.frames[game.n_frames - 1].task == Task.DUEL
    game.n_frames -= 1
    game.duel.winner, game.duel.retreat = winner.seat if winner else NONE, table.number_at(retreat)
    table.command(Verb.ADVANCE)


def test_heroes_fight_only_with_pvp_and_not_after_a_call_or_face_down():
    for pvp, is_called, is_face_down in ((0, 0, 0), (1, 1, 0), (1, 0, 1), (1, 0, 0)):
        table, a, b = rivals(second=hero(E), pvp=bool(pvp))
        table.game.turns_left, b.hero.is_face_down = (1 if is_called else NONE), is_face_down
        a.walk(E)
        assert a.can("attack-hero") == (pvp and not is_called and not is_face_down)


def test_a_provoking_step_cannot_enter_a_heros_hex():
    _, a, _ = rivals(second=hero(E), pvp=True, hexes={NE: "orcs"})
    a.gain(move=2)
    assert not a.can(step(E)) and a.can(step(SW))


def test_with_no_retreat_the_aggressor_steps_back():
    table, a, b = attacking()
    duel(table, attends=False)
    assert (a.at, b.at, a.fame, b.fame, a.hand_wounds) == (HERE, E, 0, 0, 0)


def test_a_partial_defence_draws_nothing_and_keeps_its_turn_and_its_mana():
    table, a, b = attacking(hexes={E: "mine-red"})
    duel(table, attends=False)
    b.turn.mana.tokens[0] = 1
    assert (b.hand, b.crystals, b.is_face_down) == (["march", "rage"], [], 0)
    a.end_turn()
    assert (table.decider, table.asking, b.mana) == (b, "turn", ["red"])


def test_a_full_defence_is_the_next_turn():
    table, a, b = attacking(hexes={E: "glade"}, second=hero(E, discard="wound"))
    duel(table, attends=True)
    assert b.is_face_down and b.mana == ["gold"] and not b.can("step") and not b.can("rest")
    table.until("glade")
    b.end_turn("discard")
    assert (len(b.hand), b.discard) == (5, [])
    a.end_turn()
    assert turn_order(table) == "abba" and table.logged("skips") and not b.is_face_down


def test_a_hand_of_wounds_cannot_attend_fully():
    table, _, b = attacking(second=hero(E, "wound*2"))
    assert table.asking != "attend" and table.logged("attacks-hero") == [(0, 1, 0)]
    assert not b.is_face_down


def test_the_defender_may_plunder_first_but_not_again_before_its_turn():
    table, a, b = attacking(hexes={E: "village"})
    b.do("plunder")
    assert len(b.hand) == 4
    duel(table, attends=False)
    a.end_turn()
    assert table.decider is b and not b.can("plunder")


@pytest.mark.parametrize(
    ("winner", "loser", "gain"), [(0, 8, 5), (3, 8, 3), (3, 4, 1), (4, 4, 0), (5, 4, 0), (8, 3, 0)]
)
def test_the_winners_fame(winner, loser, gain):
    table, a, b = attacking(hero(fame=winner), hero(E, fame=loser))
    duel(table, attends=False, winner=a)
    assert (a.fame, b.fame, a.at, b.at) == (winner + gain, loser, E, SE)
    table, a, b = attacking(hero(fame=loser), hero(E, fame=winner))
    duel(table, attends=False, winner=b)
    assert (b.fame, b.at, a.at) == (winner + gain, E, SE)


@pytest.mark.parametrize("wins", [True, False])
def test_a_keep_goes_to_whoever_drives_its_owner_out(wins):
    table, a, b = attacking(hexes={E: "keep @b", FAR: "keep @b"})
    duel(table, attends=False, winner=a if wins else None)
    assert (a.reputation, table[E].owner, a.at) == ((-1, a, E) if wins else (-1, b, HERE))
    assert (a.conquests, b.conquests) == (wins, 2 - wins)
