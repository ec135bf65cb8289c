"""The worked examples of the rules. A is named first, and B is the opponent."""

import textwrap
from math import comb

import pytest

from sim.l5r.content import load_content
from sim.l5r.setups import Setup
from tests.l5r import table as harness
from tests.l5r.table import Side, Table


def test_the_harness_does_what_its_example_says():
    example = harness.__doc__.split("\n\n")[1]
    exec(textwrap.dedent(example), {"Table": Table, "Side": Side})


def test_the_higher_bidder_pays_the_difference():
    table = Table(Side(honor=10), Side(honor=11), phase="draw")
    table.answer(5, 2)
    assert [(each.honor, len(each.hand)) for each in table.players] == [(7, 5), (14, 2)]


def test_a_bid_can_lose_the_game_before_the_draw():
    table = Table(Side(honor=3), phase="draw")
    table.answer(5, 1)
    assert (table.ending, table.winner, table.a.hand) == ("dishonor", table.b, [])


def test_a_raised_bid_leaves_the_dial():
    table = Table(Side("bayushi-manipulator"), phase="draw")
    table.answer(5, 1, "bayushi-manipulator")
    assert (table.a.honor, len(table.a.hand), table.a.dial) == (5, 6, 5)


def test_a_bid_can_fall_to_nothing():
    table = Table(Side(hand="contingency-plan"), phase="draw")
    table.answer(1, 3, "contingency-plan", "change-bid #2")
    assert (table.a.honor, table.a.hand) == (13, [])


@pytest.mark.parametrize(("extra", "fates"), [(True, [8, 8]), (False, [8, 7])])
def test_fate_after_both_pass_at_once(extra, fates):
    content = load_content()
    decks = content.decks["crab"], content.decks["lion"]
    table = Table.dealt(content, Setup(*decks, second_player_fate=extra))
    table.pass_until("bid")
    assert [each.fate for each in table.players] == fates


def test_two_extra_fate_keep_a_character_for_three_rounds():
    table = Table(Side(row="akodo-toturi", fate=0), phase="dynasty")
    table.a.do("akodo-toturi", 2)
    assert table.a.fate == 0
    while table.a.characters:
        table.choose(0)
    assert (table.game.round, table.phase) == (3, "fate")


def fight(attackers, defenders="", ring="air", row="", **options):
    table = Table(Side(attackers), Side(defenders, row=row), **options)
    table.attack("military", ring, attackers, defenders)
    return table


def test_a_tie_goes_to_the_attacker():
    table = fight("intimidating-hida", "hiruma-yojimbo")
    table.resolve()
    table.answer("air", "gain-honor")
    assert (table.b.broken, table.a.honor, table.a.claimed) == ([], 12, ["air"])


@pytest.mark.parametrize(("row", "broken"), [("", [0]), ("imperial-storehouse", [])])
def test_a_holding_adds_to_its_province(row, broken):
    table = fight("hida-kisada", "doji-challenger", row=row)
    table.finish_conflict()
    assert table.b.broken == broken


def test_a_winning_defender_claims_the_ring_without_its_effect():
    table = fight("brash-samurai", "togashi-yokuni")
    table.resolve()
    assert (table.conflict, table.b.claimed, table.b.honor) == (None, ["air"], 10)
    assert table.a["brash-samurai"].bowed and table.b["togashi-yokuni"].bowed


def test_nobody_wins_at_nothing_each():
    table = fight("eager-scout", ring_fate={"air": 2})
    table.resolve()
    assert (table.b.honor, table.a.fate, table.a.claimed, table.b.claimed) == (10, 12, [], [])
    assert table.a["eager-scout"].bowed and table.ring_fate["air"] == 0


def test_unopposed_and_air():
    table = fight("doji-challenger")
    table.resolve()
    table.answer("air", "lose-honor")
    assert (table.b.broken, table.a.honor, table.b.honor) == ([], 11, 8)


def test_a_bowed_defender_opposes_and_has_the_favor():
    table = Table(Side("intimidating-hida"), Side("shinjo-outrider:bowed"), favor="b military")
    table.attack("military", "air", "intimidating-hida")
    table.b.use("shinjo-outrider")
    assert (table.a.total, table.b.total) == (4, 1)
    table.finish_conflict()
    assert (table.b.broken, table.b.honor) == ([], 10)


@pytest.mark.parametrize(("type_", "strength"), [("military", 13), ("political", 8)])
def test_the_stronghold_adds_to_its_province(type_, strength):
    b = Side(
        provinces="blank-province:broken*3",
        keep="entrenched-position",
        stronghold="shiro-nishiyama",
    )
    table = Table(Side("doji-challenger"), b)
    table.attack(type_, "air", "doji-challenger", place=4)
    assert table.b.strength(4) == strength


@pytest.mark.parametrize(
    ("character", "skills"),
    [
        ("doji-hotaru:honored", (6, 9)),
        ("doji-hotaru:dishonored", (0, 3)),
        ("serene-warrior:dishonored+fine-katana", (1, 0)),
    ],
)
def test_status_adds_glory(character, skills):
    assert Table(Side(character)).a[character.split(":")[0]].skills == skills


def test_a_doubled_base_comes_first():
    table = Table(Side("akodo-toturi:honored+fine-katana", hand="way-of-the-lion"))
    table.attack("military", "air", "akodo-toturi")
    table.a.use("way-of-the-lion")
    assert table.a.total == 17


def test_a_doubled_total_comes_last():
    table = Table(Side("vengeful-berserker+fine-katana, eager-scout", row="funeral-pyre"))
    table.attack("military", "air", "vengeful-berserker")
    table.a.use("funeral-pyre", "eager-scout", "vengeful-berserker")
    assert table.a.total == 10


def test_a_tied_glory_count_changes_nothing():
    a = Side("doji-challenger, doji-whisperer, doji-hotaru:bowed", claimed="air")
    table = Table(a, Side("hida-guardian", claimed="earth, fire, void"), favor="b political")
    table.pass_until("fate phase")
    assert "Glory: A 4, B 4" in table.story and table.favor == "b political"


def test_a_duel_adds_the_bids():
    table = fight("mirumoto-raitsugu", "brash-samurai")
    table.a.use("mirumoto-raitsugu", 1, 3)
    assert (table.a.characters, table.a.honor, table.b.honor) == ([], 12, 8)


def test_an_empty_deck_costs_five_honor():
    table = Table(Side(honor=8, fillers=2, discard="fine-katana*20"), phase="draw")
    table.answer(5, 5)
    assert (table.a.honor, len(table.a.hand), len(table.a.conflict_deck)) == (3, 5, 17)


def test_a_dash_goes_home_bowed_when_the_type_flips():
    table = Table(Side("matsu-berserker, doji-challenger"), Side(provinces="rally-to-the-cause"))
    table.attack("military", "air", "matsu-berserker")
    table.b.use("rally-to-the-cause")
    berserker = table.a["matsu-berserker"]
    assert berserker.bowed and not berserker.participating
    table.pass_until("declare")
    assert {label.split()[0] for label in table.options} == {"pass", "political"}


def test_leaving_play_sets_off_every_keyword():
    table = Table(Side("kaiu-envoy:honored+ancestral-daisho"), phase="fate")
    assert (table.a.honor, table.a.fate) == (11, 11)
    assert table.a.hand == ["ancestral-daisho", "blank-conflict"]


@pytest.mark.many_games
def test_the_chance_of_one_of_three_copies_in_the_opening_hand():
    content = load_content()
    setup = Setup(content.decks["crab"], content.decks["crab"], "random", "random")
    table, hands = Table.dealt(content, setup), []
    for seed in range(2000):
        table.command(harness.Verb.DEAL, seed, 0)
        hands += ["banzai" in each.conflict_deck[:4] for each in table.players]
    assert sum(hands) / len(hands) == pytest.approx(1 - comb(37, 4) / comb(40, 4), abs=0.022)
