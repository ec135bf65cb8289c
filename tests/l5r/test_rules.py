"""The rules that the worked examples leave out."""

import pytest

from sim.l5r.content import load_content
from sim.l5r.setups import Setup
from tests.l5r.table import Side, Table

THREE_BROKEN = "blank-province:broken*3"


def test_the_stronghold_needs_three_broken_provinces_and_its_fall_wins():
    table = Table(Side("hida-kisada"), Side(provinces="blank-province:broken*2"))
    table.pass_until("declare")
    table.answer("military air")
    assert [label.split()[-1] for label in table.options] == ["place-2", "place-3"]
    table = Table(Side("hida-kisada"), Side(provinces=THREE_BROKEN))
    table.attack("military", "air", "hida-kisada", place=4)
    table.resolve()
    assert (table.ending, table.winner) == ("conquest", table.a)


def test_the_unopposed_loss_comes_before_the_break():
    table = Table(Side("hida-kisada"), Side(provinces=THREE_BROKEN, honor=1))
    table.attack("military", "air", "hida-kisada", place=4)
    table.resolve()
    assert (table.ending, table.winner) == ("dishonor", table.a)


@pytest.mark.parametrize(("honor", "ending"), [(10, "honor"), (4, "dishonor")])
def test_a_transfer_that_wins_both_ways_is_dishonor(honor, ending):
    table = Table(Side(honor=21), Side(honor=honor), phase="draw")
    table.answer(1, 5)
    assert (table.ending, table.winner) == (ending, table.a)


@pytest.mark.parametrize("first", "ab")
def test_the_first_player_wins_when_both_run_out_together(first):
    table = Table(Side(honor=5, fillers=0), Side(honor=5, fillers=0), phase="draw", first=first)
    table.answer(1, 1)
    assert table.winner.name == first


def test_with_no_cards_at_all_the_honor_is_lost_once():
    table = Table(Side(fillers=0), phase="draw")
    table.answer(3, 3)
    assert (table.a.honor, table.a.hand) == (5, [])


def test_a_mulligan_draws_before_it_shuffles():
    content = load_content()
    table = Table.dealt(content, Setup(content.decks["crab"], content.decks["lion"]))
    table.answer("pass", "pass")
    hand, deck = table.a.hand, table.a.conflict_deck
    table.answer(hand[0], "pass")
    assert table.a.hand == sorted([*hand[1:], deck[0]]) and len(table.a.conflict_deck) == 36


def test_the_dynasty_phase_takes_no_cards_from_hand_and_a_pass_is_final():
    a = Side("doji-challenger", hand="fine-katana, steward-of-law, way-of-the-crane")
    table = Table(a, Side(row="eager-scout, kaiu-envoy"), phase="dynasty")
    assert table.options == ["pass", "use way-of-the-crane"]
    table.answer("pass", "eager-scout", 0, "kaiu-envoy", 0)
    assert table.decider is table.b and table.b.row[:2] == ["blank-dynasty:facedown"] * 2
    table.answer("pass")
    assert (table.a.fate, table.b.fate) == (18, 16)


def test_a_unique_card_in_play_makes_its_copies_duplicates():
    b = Side(row="doji-hotaru")
    table = Table(Side("doji-hotaru", row="doji-hotaru"), b, phase="dynasty")
    assert table.options == ["pass", "duplicate doji-hotaru"]
    table.answer("duplicate")
    assert table.a["doji-hotaru", 1].fate == 1 and table.b.can("play doji-hotaru")


def test_one_limited_card_a_round():
    table = Table(Side(row="doomed-shugenja*2"), phase="dynasty")
    table.a.do("doomed-shugenja")
    assert not table.a.can("doomed-shugenja")


def test_opportunities_alternate_and_each_type_is_declared_once():
    table, order = Table(Side("doji-challenger*2"), Side("doji-challenger*2"), first="b"), []
    for ring in ("air", "earth", "fire", "water"):
        table.pass_until("declare")
        order.append((table.decider.name, {label.split()[0] for label in table.options[1:]}))
        table.attack(min(order[-1][1]), ring, "doji-challenger", by=table.decider)
    both = {"military", "political"}
    assert order == [("b", both), ("a", both), ("b", {"political"}), ("a", {"political"})]


def test_the_defender_acts_first_and_a_pass_does_not_lock_out():
    table = Table(Side("doji-challenger", hand="fine-katana"), Side(hand="steward-of-law"))
    table.attack("military", "air", "doji-challenger")
    assert table.decider is table.b
    table.answer("pass", "fine-katana", "conflict steward-of-law", 0)
    assert (table.a.total, table.b.total) == (5, 1)


def test_covert_keeps_out_a_character_without_covert():
    b = Side("doji-challenger, brash-samurai, unassuming-yojimbo")
    table = Table(Side("kaiu-shuichi"), b)
    table.pass_until("declare")
    table.answer("military air", "place-0")
    assert table.options == ["pass", "doji-challenger b", "brash-samurai b"]
    table.answer("doji-challenger")
    assert table.options == ["pass", "brash-samurai b", "unassuming-yojimbo b"]


@pytest.mark.parametrize(("defenders", "status"), [("", "honored"), ("hida-kisada", "dishonored")])
def test_pride(defenders, status):
    table = Table(Side("akodo-gunso"), Side("hida-kisada"))
    table.attack("military", "air", "akodo-gunso", defenders)
    table.finish_conflict()
    assert table.a["akodo-gunso"].status == status


def won_with(ring, b):
    table = Table(Side("doji-challenger"), b)
    table.attack("military", ring, "doji-challenger")
    table.resolve()
    table.answer(ring)
    return table


def test_the_earth_ring():
    table = won_with("earth", Side(hand="rout"))
    assert (table.a.hand, table.b.hand, table.b.discard) == (["blank-conflict"], [], ["rout"])


def test_the_fire_ring_moves_one_step():
    table = won_with("fire", Side("eager-scout:honored"))
    table.answer("dishonor", "eager-scout")
    assert table.b["eager-scout"].status == "ordinary"


def test_the_water_ring_bows_only_a_character_without_fate():
    table = won_with("water", Side("eager-scout:1, kaiu-envoy, hida-kisada:bowed"))
    table.answer("bow")
    assert table.options == ["doji-challenger a", "kaiu-envoy b"]


def test_the_void_ring():
    assert won_with("void", Side("eager-scout:2")).b["eager-scout"].fate == 1


def test_a_third_restricted_attachment_displaces_an_earlier_one():
    table = Table(Side("eager-scout+fine-katana+ornate-fan"), Side(hand="honored-blade"))
    table.b.do("honored-blade")
    assert table.decider is table.a and table.options == ["fine-katana a", "ornate-fan a"]
    table.answer("fine-katana")
    assert table.a["eager-scout"].attachments == ["honored-blade", "ornate-fan"]


def test_an_attachment_that_becomes_illegal_is_discarded():
    table = Table(Side("eager-scout+favored-mount+born-in-war"), Side(hand="let-go"))
    table.b.use("let-go", "favored-mount")
    assert table.a.discard == ["born-in-war", "favored-mount"]


def test_a_participant_that_changes_control_changes_side_until_the_conflict_ends():
    table = Table(Side("brash-samurai"), Side(hand="blackmail", honor=5))
    table.attack("military", "air", "brash-samurai")
    table.b.use("blackmail")
    assert (table.a.total, table.b.total) == (0, 2)
    table.finish_conflict()
    assert table.a.characters == ["brash-samurai"]


def test_the_fate_and_regroup_phases():
    a = Side(
        "eager-scout, doji-challenger:2:bowed",
        row="kaiu-envoy, hida-guardian, hida-kisada",
        provinces="blank-province:broken",
        claimed="air",
    )
    table = Table(a, phase="fate", ring_fate={"fire": 1})
    assert table.a.characters == ["doji-challenger"] and table.a["doji-challenger"].fate == 1
    assert table.ring_fate == {"air": 0, "earth": 1, "fire": 2, "water": 1, "void": 1}
    table.pass_until("regroup")
    table.answer("hida-guardian", "pass")
    assert table.a.discard == ["eager-scout", "hida-guardian", "kaiu-envoy"]
    assert table.a.row[:3] == ["blank-dynasty", "blank-dynasty", "hida-kisada"]
    assert (table.first, table.a.claimed) == (table.b, []) and not table.a["doji-challenger"].bowed


def test_the_glory_count_gives_the_favor():
    table = Table(Side("doji-hotaru:bowed"), Side("doji-whisperer"), favor="a military")
    table.pass_until("favor")
    table.b.do("political")
    assert table.favor == "b political"


def test_a_limit_is_for_each_copy_and_a_max_for_all():
    table = Table(Side("agasha-swordsmith:1*2", hand="the-mountain-does-not-fall*2"))
    table.a.use("agasha-swordsmith", "pass")
    table.a.use("agasha-swordsmith", "pass")
    table.a.use("the-mountain-does-not-fall", "agasha-swordsmith")
    assert not table.a.can("use")
    table.pass_until("dynasty")
    assert table.a.can("agasha-swordsmith") and table.a.can("the-mountain-does-not-fall")


def test_a_cancel_can_be_cancelled_and_costs_stay_paid():
    a = Side("doji-challenger:honored", hand="assassination, voice-of-honor")
    table = Table(a, Side("bayushi-liar", hand="forged-edict"))
    table.attack("military", "air", "doji-challenger")
    table.a.use("assassination")
    table.b.use("forged-edict")
    table.a.use("voice-of-honor")
    assert (table.b.characters, table.a.honor, table.b.honor) == ([], 7, 9)


def test_a_saved_sacrifice_leaves_the_cost_unpaid():
    table = Table(Side("eager-scout+reprieve", hand="way-of-the-crab"), Side("doji-hotaru"))
    table.a.use("way-of-the-crab", "reprieve")
    assert (table.a.hand, table.a.fate) == (["way-of-the-crab"], 10)
    assert table.b.characters == ["doji-hotaru"] and table.a.can("way-of-the-crab")


def test_an_ability_that_would_change_nothing_cannot_be_used():
    table = Table(Side("border-rider, doji-hotaru:honored", hand="way-of-the-crane, let-go"))
    assert table.options == ["pass"]
