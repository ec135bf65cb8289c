"""A mage's deck under buying plans."""

from itertools import permutations

import polars as pl
import pytest
from pytest import approx

import sim
from sim.aeons_end.content import load_content

CONTENT = load_content()
C, S, E = "crystal", "spark", "emerald-shard"


def answer(mage="kadir", buy=(), **options):
    return sim.cycle("aeons-end", mage=mage, buy=buy, **options).to_dict()


def column(name, *arguments, **options):
    return [row[name] for row in answer(*arguments, **options)["rows"]]


def timings(*arguments, **options):
    steps = answer(*arguments, **options)["plans"][0]["steps"]
    return [(step["paid_turn"], step["in_hand_turn"]) for step in steps]


def test_the_trace_of_kadirs_first_turns():
    plan = "ignite, open, jade, charge, focus"
    found = answer(buy=plan, turns=4)
    assert [(r["hand"], r["actions"], r["aether"], r["damage"]) for r in found["rows"]] == [
        ([E, C, C, C, S], ["ignite"], 4, 0),
        ([C, C, C, S, S], ["open-ii"], 3, 1),
        (["ignite", E, C, C, C], ["jade", "charge"], 4, 2),
        ([C, C, C, S, S], ["focus-iii"], 3, 2),
    ]
    assert (found["exact"], found["plans"][0]["total_damage"]) == (True, 5)
    assert timings(buy=plan) == [(1, 3), (2, None), (3, 5), (3, None), (4, None)]
    # The trace discards the shard last on turn 3.
    assert column("hand", buy=plan, discard="best-last")[4] == ["jade", C, C, C, S]
    assert column("hand", buy=plan)[4] == ["jade", E, C, C, S]


def test_a_step_waits_and_holds_up_the_later_ones():
    assert timings(buy="jade, planar-insight, jade", turns=4) == [(1, 3), (3, None), (4, None)]
    text = str(sim.cycle("aeons-end", mage="kadir", buy="radiance"))
    assert "never pays for Radiance" in text


def test_spare_aether_makes_room_for_a_stuck_spell():
    assert column("actions", turns=2) == [[], ["open-ii"]]
    assert column("actions", turns=2, spare="none") == [[], []]
    assert column("unspent", turns=2, spare="none") == [4, 3]


def test_a_step_that_has_lost_its_point_is_passed_over():
    steps = answer("lash", "jade, ignite, open, jade", games=2)["plans"][0]["steps"]
    assert (steps[2]["step"], steps[2]["p_passed_over"], steps[3]["p_paid"]) == ("open-ii", 1, 1)


def test_a_bare_focus_or_open_follows_the_plans_earlier_steps():
    steps = answer(buy="focus*3, open, open")["plans"][0]["steps"]
    expected = ["focus-ii", "focus-ii", "focus-iii", "open-iii", "open-iv"]
    assert [step["step"] for step in steps] == expected


def test_each_copy_arrives_by_itself():
    plan = "jade*4"
    hands, found = column("hand", buy=plan), timings(buy=plan)
    assert found == [(1, 3), (1, 3), (2, 4), (3, 5)]
    assert [hand.count("jade") for hand in hands[:4]] == [0, 0, 2, 1]


def test_a_card_gained_to_the_deck_top_arrives_next_turn():
    assert timings(buy="vriswood-amber") == [(1, 2)]


def test_choices_inside_cards_go_for_damage_and_thinning():
    assert max(column("damage", "brama", "jade, dark-fire")) >= 6
    late = column("hand", buy="spectral-echo*2, jade*3", turns=30)[-6:]
    assert all({"jade", "spectral-echo"} & set(hand) for hand in late)
    assert sum(hand.count(C) + hand.count(S) for hand in late) <= 12


def test_a_free_card_comes_from_the_plans_piles_and_is_shown():
    actions = column("actions", "yan-magda", "jade, charge*5")
    assert any(acts[-2:] == ["ability", "gain:jade"] for acts in actions)


def test_a_lead_that_does_not_last_is_told():
    plans = ["ignite*2", "jade*2, planar-insight*3"]
    text = sim.cycle("aeons-end", mage="kadir", plans=plans, turns=16).finding
    assert "Plan 2 deals the most" in text and "Plan 1 is ahead of plan 2 as late as" in text


def test_a_lone_mage_is_their_own_ally():
    plan = "ignite*3, charge*2"
    assert ["ability"] not in column("actions", buy=plan, turns=20)
    assert any("ability" in acts for acts in column("actions", buy=plan, turns=20, solo=True))


def test_flare_meets_the_turn_order_as_often_as_counting_gives():
    orders = set(permutations("XXAANN"))
    chance = 0
    for order in orders:
        second = max(place for place, card in enumerate(order) if card == "X")
        chance += (4 / 6 if second == 5 else order[second + 1] != "N") / len(orders)
    found = answer("xaxos", turns=2, games=1500)
    low, high = found["rows"][1]["intervals"]["damage"]
    assert not found["exact"]
    assert found["rows"][1]["damage"] == approx(1 + 2 * chance, abs=high - low)


def test_plans_are_compared_on_the_same_turn_orders():
    found = answer("xaxos", plans=["ignite*2", ["ignite", "ignite"], "none"], games=30)
    first, same, idle = found["plans"]
    assert (first["behind"], same["behind"], idle["behind"]) == (False, False, True)
    assert same["delta"] == 0
    assert idle["intervals"]["delta"][1] < 0


def test_a_short_sample_is_the_start_of_a_long_one():
    def games(n, seed=1):
        return sim.cycle("aeons-end", mage="lash", games=n, seed=seed).games

    assert games(4).equals(games(9).filter(pl.col("game") < 4))
    assert not games(4).equals(games(4, seed=2))


def test_precision_is_a_share_of_the_total_damage():
    plan = answer("xaxos", turns=6, precision=0.04)["plans"][0]
    low, high = plan["intervals"]["total_damage"]
    assert 0.02 < (high - low) / 2 / plan["total_damage"] <= 0.04


def check_long_run(mage, plan, **options):
    """An answer that calls itself exact must not depend on the seed."""
    found = answer(mage, plan, turns=30, games=2, **options)
    assert len(found["rows"]) == 30
    if found["exact"]:
        assert found["rows"] == answer(mage, plan, turns=30, seed=1, **options)["rows"]
    return found["plans"][0]["steps"]


@pytest.mark.parametrize("mage", CONTENT.mages)
def test_every_mage_can_be_cycled(mage):
    check_long_run(mage, "jade, ignite, charge*8, ignite, charge*8")
    check_long_run(mage, "jade, ignite, charge*8", solo=True)


@pytest.mark.parametrize("card", CONTENT.supply)
def test_every_card_is_bought_and_arrives(card):
    steps = check_long_run("kadir", ["jade"] * 2 + ["burning-opal"] * 2 + [card, "charge", "open"])
    assert steps[4]["paid_turn"] <= steps[4]["in_hand_turn"]
