"""A guess at the hidden cards keeps all that a player knows, and uses nothing else."""

import random

import pytest

from sim.l5r.content import load_content
from sim.l5r.kernel.entries import Verb
from tests.l5r.decks import random_setup
from tests.l5r.position import bits
from tests.l5r.table import Side, Table
from tests.l5r.test_random_play import check_cards

CONTENT = load_content()


def layout(table):
    game = table.game
    decks = [piles.deck[: piles.n_deck] for piles in game.piles]
    provinces = [(each.card, each.holds) for player in game.players for each in player.provinces]
    options = game.decision.options[: game.decision.n_options]
    return bytes(game.zone), decks, provinces, options, game.sealed_bid, game.luck


def seen(table):
    game, seat = table.game, table.game.decision.seat
    known = [
        pack << 6 | n for pack, piles in enumerate(game.piles) for n in bits(piles.known[seat])
    ]
    sizes = [[zone.bit_count() for zone in piles.zones[:]] for piles in game.piles]
    zones, places = game.zone[:], game.place[:]
    return [(card, zones[card], places[card]) for card in known], sizes


def guesses(table, read, count=30):
    found = set()
    for luck in range(count):
        table.command(Verb.RESAMPLE, luck)
        found.add(read())
    return found


@pytest.mark.parametrize("seed", range(3))
def test_a_guess_depends_only_on_what_is_known_and_can_be_played_on(seed):
    table, rng = Table.dealt(CONTENT, random_setup(CONTENT, seed), seed), random.Random(seed)
    while table.asking:
        before, luck = seen(table), rng.getrandbits(60)
        table.command(Verb.RESAMPLE, luck)
        first = layout(table)
        table.command(Verb.RESAMPLE, luck + 1)
        assert layout(table) != first
        table.command(Verb.RESAMPLE, luck)
        assert layout(table) == first and seen(table) == before
        check_cards(table)
        table.choose(1 if table.asking == "bid" else rng.randrange(table.game.decision.n_options))
    assert table.ending != "unfinished"


def test_the_opponents_hand_is_hidden_and_ones_own_is_not():
    table = Table(Side(hand="banzai"), Side(hand="charge", deck="rout*10"))
    assert guesses(table, lambda: (*table.a.hand, *table.b.hand)) >= {
        ("banzai", "rout"),
        ("banzai", "blank-conflict"),
    }
    assert guesses(table, lambda: tuple(table.a.hand)) == {("banzai",)}


def test_the_first_bid_is_hidden_from_the_second_bidder():
    table = Table(phase="draw")
    table.answer(4)
    assert table.a.dial == 0
    assert guesses(table, lambda: table.game.sealed_bid) == {1, 2, 3, 4, 5}


def test_ones_own_facedown_dynasty_cards_are_hidden():
    table = Table(Side(row="eager-scout:facedown", deck="kaiu-envoy*10"))
    assert len(guesses(table, lambda: table.a.row[0])) > 1


def test_a_card_returned_to_hand_stays_known():
    table = Table(Side(), Side("adept-of-shadows"))
    table.b.use("adept-of-shadows")
    assert table.decider is table.a
    assert guesses(table, lambda: tuple(table.b.hand)) == {("adept-of-shadows",)}


def test_a_province_that_was_looked_at_stays_known():
    table = Table(Side(hand="iuchi-wayfinder"), Side(provinces="pilgrimage, night-raid"))
    table.a.do("iuchi-wayfinder", 0, "iuchi-wayfinder", "pilgrimage", "pass")
    provinces = table.b.record.provinces
    assert guesses(table, lambda: table.ids[provinces[0].card]) == {"pilgrimage"}
    assert len(guesses(table, lambda: table.ids[provinces[1].card])) == 2
