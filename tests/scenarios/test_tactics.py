"""What each tactic does."""

from collections import Counter

import pytest

from sim.mage_knight.scenarios.setups import Setup
from tests.scenarios.position import count_into
from tests.scenarios.scenes import FAR, hero, next_round, rivals, solo, turn_order
from tests.scenarios.table import Table

DAY = ("early-bird", "rethink", "mana-steal", "planning", "great-start", "the-right-moment")
NIGHT = (
    *("from-the-dusk", "long-night", "mana-search"),
    *("midnight-meditation", "preparation", "sparing-power"),
)


def picking(tactic, source="red,blue,gold", **has):
    """A player who has just picked a tactic, from a hand and deck that the test names."""
    table, a = solo(table={"round": 1 + (tactic in DAY)})
    next_round(table)
    a.equip(hero(**has))
    count_into(table.game.source, source)
    a.do(tactic)
    return table, a


def holding(tactic, source="", **has):
    return rivals(hero(tactic=tactic, **has), round=1 + (tactic in NIGHT), source=source)


def test_the_tactics_numbers():
    tactics = Table.dealt(Setup("solo-conquest", 1)).content.tactics
    for time, ids in (("day", DAY), ("night", NIGHT)):
        assert [(tactics[id_].time, tactics[id_].number) for id_ in ids] == [
            (time, number) for number in range(1, 7)
        ]


@pytest.mark.parametrize("tactic", ["early-bird", "from-the-dusk"])
def test_the_first_tactics_only_go_first(tactic):
    table, a = picking(tactic)
    assert (table.game.order[0], a.hand, table.asking) == (0, ["march", "rage"], "turn")
    assert not a.can("tactic")


def test_rethink_draws_before_it_shuffles_the_discards_in():
    table, a = picking("rethink", hand="march,rage,wound,promise", deck="stamina*3")
    a.do("march", "wound", "rage")
    assert table.asking != "swap-card" and a.hand == ["promise", *["stamina"] * 3]
    assert sorted(a.deck) == ["march", "rage", "wound"] and not a.discard


def test_mana_steal_keeps_a_basic_die_as_an_extra_one_until_it_is_spent():
    table, a = picking("mana-steal", "green,blue,gold", hand="march,rage")
    assert table.options == ["blue", "green"]
    a.do("green")
    a.end_turn("rage")
    assert table.source == ["blue", "gold"]
    a.do("march powered", "green token", "stamina powered", "blue die")
    assert a.move == 8
    a.end_turn()
    assert len(table.source) == 3 and not a.mana


@pytest.mark.parametrize(
    ("hand", "drawn_to"), [("march*2", 5), ("march*2,wound", 6), ("march*7", 6)]
)
def test_planning_raises_the_limit_for_two_cards_kept(hand, drawn_to):
    _, a, _ = holding("planning", hand=hand)
    a.end_turn()
    assert len(a.hand) == drawn_to


def test_great_start_draws_two():
    assert picking("great-start")[1].hand == ["march", "rage", "stamina", "stamina"]


def test_the_right_moment_gives_one_extra_turn():
    table, a, _ = holding("the-right-moment")
    a.do("tactic")
    a.end_turn()
    assert len(a.hand) == 5 and table.decider is a and not a.can("tactic")
    a.end_turn()
    assert turn_order(table) == "aab"


def test_the_right_moment_is_gone_once_the_round_is_called():
    table, a, b = rivals(hero(deck=""), hero(FAR, tactic="the-right-moment"))
    a.do("yes")
    assert table.decider is b and not b.can("tactic")


def test_long_night_makes_a_deck_of_three_discards_once():
    table, a, _ = holding("long-night", deck="", discard="promise*4,wound")
    a.do("tactic")
    assert (len(a.deck), len(a.discard), table.asking) == (3, 2, "turn")
    assert Counter(a.deck + a.discard) == {"promise": 4, "wound": 1}
    a.end_turn()
    assert (len(a.hand), a.deck) == (4, [])


def test_long_night_works_in_the_middle_of_a_draw():
    table, a, _ = holding("long-night", deck="stamina", discard="promise*4")
    assert not a.can("tactic")
    table.until("recycle")
    a.do("yes")
    assert (len(a.hand), len(a.discard)) == (5, 2)


def test_mana_search_rerolls_two_dice_gold_first_once_a_turn():
    table, a, b = holding("mana-search", "gold,red,blue,blue")
    a.do("tactic")
    assert table.options == ["pass", "gold"]
    a.do("gold", "red")
    assert table.asking == "turn" and not a.can("tactic")
    assert len(table.source) == 4 and table.source.count("blue") >= 2
    a.end_turn()
    b.end_turn()
    assert a.can("tactic")


def test_mana_search_comes_before_the_turns_die():
    _, a, _ = holding("mana-search", "green,red")
    a.do("march powered")
    assert not a.can("tactic")


def test_midnight_meditation_shuffles_up_to_five_away_before_a_turn():
    table, a, b = holding("midnight-meditation", hand="wound*6,march", deck="promise*20")
    a.do("tactic", *["wound"] * 5)
    assert table.asking == "turn" and not a.can("tactic")
    assert len(a.hand) == 7 and a.hand_wounds < 6 and (a.hand + a.deck).count("wound") == 6
    assert not a.discard
    a.end_turn()
    b.end_turn()
    assert table.asking == "turn"


def test_preparation_takes_any_card_of_the_deck():
    table, a = picking("preparation", deck="stamina*3,fireball,promise")
    assert sorted(table.options) == ["fireball", "promise", "stamina"]
    a.do("fireball")
    assert a.hand == ["fireball", "march", "rage"] and len(a.deck) == 4


def test_sparing_power_banks_a_card_before_each_turn_until_it_is_cashed():
    has = {"hand": "march*9", "deck": "promise,rage,stamina"}
    table, a, b = holding("sparing-power", **has)
    for _ in range(2):
        assert table.asking == "bank"
        a.do("pass")
        a.end_turn()
        b.end_turn()
    a.do("yes")
    assert (a.hand[-2:], a.deck) == (["promise", "rage"], ["stamina"])
    a.end_turn()
    b.end_turn()
    assert table.asking == "turn"


def test_sparing_power_is_cashed_on_an_empty_deck_and_else_rejoins_the_deck():
    table, a, b = holding("sparing-power", hand="march*7", deck="promise")
    a.do("pass", "pass")
    a.end_turn()
    b.end_turn()
    assert "promise" in a.hand
    table, a, b = rivals(
        hero(deck=""), hero(FAR, tactic="sparing-power", deck="promise,stamina"), round=2
    )
    a.do("yes")
    b.do("pass")
    b.end_turn()
    assert table.game.round == 3 and "promise" in b.hand
