"""A turn's frame: resting, its end, the hand limit and level-ups (MK-G25 to MK-G35, MK-G87)."""

import pytest

from sim.mage_knight.scenarios.kernel.heroes import level_of
from tests.scenarios.scenes import FAR, HERE, NE, E, W, challenge, hero, rivals, solo, team

ACTIONS = {"action_offer": "agility,ambush,training"}


def test_an_idle_turn_still_costs_a_card_and_the_hand_is_drawn_up():
    table, a = solo()
    a.do("pass")
    assert (table.asking, sorted(table.options)) == ("discard", ["march", "rage"])
    a.do("rage", "pass")
    assert (a.hand, a.discard) == (["march", *["stamina"] * 4], ["rage"])


def test_played_cards_and_tokens_go_and_the_die_comes_back():
    table, a = solo(table={"source": "green,red,red"})
    a.do("march powered")
    assert table.source == ["red", "red"] and not a.can("rage powered")
    a.gain(mana="blue")
    a.end_turn()
    assert (a.discard, a.mana, len(table.source)) == (["march"], [], 3)


def test_any_card_but_a_wound_can_be_discarded_before_the_draw():
    table, a = solo(hand="march,rage,promise,wound")
    a.do("pass", "march")
    assert sorted(table.options) == ["pass", "promise", "rage"]
    a.do("rage", "promise")
    assert a.hand == [*["stamina"] * 4, "wound"]


def test_a_hand_above_the_limit_is_kept_and_an_empty_deck_is_not_reshuffled():
    _, a = solo(hand="march*8")
    a.end_turn()
    assert a.hand == ["march"] * 7
    _, a = solo(deck="promise", discard="stamina*5")
    a.end_turn()
    assert len(a.hand) == 2 and not a.deck


def test_a_rest_discards_one_card_and_any_wounds():
    table, a = solo("mine-red", hand="march,rage,wound*3")
    a.do("rest")
    assert table.options == ["0", "1", "2", "3"]
    a.do("2", "rage")
    a.end_turn()
    assert (a.discard, a.hand_wounds, a.crystals) == (["rage", "wound", "wound"], 1, ["red"])


def test_a_hand_of_wounds_can_only_discard_one():
    _, a, _ = rivals(hero(hand="wound*5"), hexes={E: "orcs"})
    assert (a.n_turns, a.discard, a.hand_wounds) == (1, ["wound"], 4)


def test_the_slow_rest_is_open_once_the_last_card_is_played():
    _, a = solo(hand="tranquility,wound*3")
    a.do("tranquility basic heal", "heal-hero", "rest")
    assert (a.hand_wounds, a.discard) == (1, ["tranquility", "wound"])


def test_no_rest_after_moving():
    _, a = solo()
    a.walk(E)
    assert not a.can("rest")


def test_healing_is_lost_as_a_fight_starts():
    _, a = solo({E: "orcs"})
    a.gain(healing=2)
    a.do(challenge(E))
    assert a.healing == 0


@pytest.mark.parametrize(
    ("hexes", "limit"),
    [
        ({E: "keep @a", FAR: "keep @a", (4, -2): "keep @a"}, 8),  # W17
        ({HERE: "keep @a", FAR: "keep @b"}, 6),
        ({E: "keep @b", FAR: "keep @a"}, 5),
        ({E: "mage-tower @a", FAR: "keep @a"}, 5),
        ({E: "red-city @a"}, 7),
        ({E: "red-city @b @a"}, 6),
        ({E: "red-city @b"}, 5),
        ({E: "red-city @a monks"}, 5),
        ({E: "red-city @a", W: "keep @a"}, 7),
        ({E: "red-city @b @a", W: "keep @a", NE: "keep @a", FAR: "keep @a"}, 8),
    ],
)
def test_keeps_and_cities_raise_the_hand_limit_but_not_together(hexes, limit):
    _, a, _ = rivals(second=hero((0, 0)), hexes=hexes)
    a.end_turn()
    assert len(a.hand) == limit


def test_near_an_allys_keep_only_own_keeps_count():
    hexes = {E: "keep @b", W: "keep @b", FAR: "keep @a"}
    _, a, _ = team(second=hero((0, 0)), hexes=hexes)
    a.end_turn()
    assert len(a.hand) == 6


@pytest.mark.parametrize(
    ("fame", "level", "armor", "limit", "tokens"),
    [(2, 1, 2, 5, 1), (3, 2, 2, 5, 1), (8, 3, 3, 5, 2), (24, 5, 3, 6, 3), (150, 10, 4, 7, 5)],
)
def test_w3_w4_levels_come_at_the_end_of_the_turn(fame, level, armor, limit, tokens):
    table, a, _ = rivals()
    a.gain(fame=fame)
    assert a.level == 1
    a.end_turn()
    stats = level_of(table.packed, a.hero)
    assert (a.level, stats.armor, len(a.hand), stats.command_tokens) == (
        level,
        armor,
        limit,
        tokens,
    )
    assert (
        len(a.skills) == len(table.offer("skill_pool")) == len(table.logged("gains")) == level // 2
    )


def levelling(**table):
    laid, a, _ = rivals(**ACTIONS, **table)
    laid.write(a.hero.skill_pile, "double-time,shield-mastery,i-feel-no-pain", "skills")
    a.gain(fame=3)
    laid.until("skill")
    return laid, a


def test_an_own_skill_comes_with_any_advanced_action():
    table, a = levelling(skill_pool="flight,who-needs-magic")
    assert sorted(table.options) == ["double-time", "flight pooled", "shield-mastery"]
    a.do("shield-mastery", "training")
    assert (a.skills, a.deck[0]) == (["shield-mastery"], "training")
    assert table.offer("skill_pool") == ["flight", "who-needs-magic", "double-time"]


def test_a_pooled_skill_comes_with_the_oldest_advanced_action():
    table, a = levelling(skill_pool="flight")
    a.do("flight")
    assert (a.skills, a.deck[0]) == (["flight"], "agility")
    assert sorted(table.offer("skill_pool")) == ["double-time", "shield-mastery"]
    assert table.offer("action_offer")[:2] == ["ambush", "training"]


@pytest.mark.parametrize(("players", "pooled"), [(1, 1), (2, 0)])
def test_only_a_solo_game_pools_the_dummys_skills(players, pooled):
    table, a = (solo() if players == 1 else team())[:2]
    a.gain(fame=3)
    table.until("skill")
    assert not table.matching("pooled")
    a.end_turn()
    owners = [table.content.skills[id_].hero for id_ in table.offer("skill_pool")]
    assert owners == [a.id] + [table.id_of("heroes", table.game.dummy.kind)] * pooled


def test_blitz_fame_for_a_threshold_can_cross_the_next():
    hexes = {E: "orcs ironclads"}
    table, a, _ = rivals(hero(fame=3), scenario="blitz-conquest", hexes=hexes)
    a.do(challenge(E))
    table.fight()
    assert a.fame == 7
    table, a, _ = rivals(hero(fame=2), scenario="blitz-conquest", hexes={E: "draconum medusa"})
    a.do(challenge(E))
    table.fight()
    assert a.fame == 2 + 5 + 1 + 1
