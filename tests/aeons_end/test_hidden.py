"""`resample_hidden` changes only what the players cannot know."""

from collections import Counter

import numpy as np
import pytest

from tests.aeons_end.table import Table
from tests.aeons_end.test_random_play import CONTENT, random_table, step


def visible(table):
    curses = set(table.kit.nemesis.curses)

    def backs(cards):
        return sorted("curse" if card in curses else card for card in cards)

    players = [
        (p.life, p.charges, p.hand, p.discard, p.prepped, p.breaches, backs(p.deck))
        for p in table.players
    ]
    tiers = [table.content.nemesis_cards[card].tier for card in table.nemesis_deck]
    decks = sorted(table.turn_deck), sorted(table.side_deck), len(table.curses), tiers
    face_up = table.in_play, table.nemesis_discards, table.side_discards, table.turn_discards
    return players, decks, face_up, table.supply, table.counters, table.asking, table.options


def guesses(table, read, times=60):
    found = []
    for luck in range(times):
        table.resample_hidden(luck)
        found.append(tuple(read()))
    return set(found)


@pytest.mark.parametrize("nemesis", CONTENT.nemeses)
def test_a_guess_keeps_what_is_visible_and_owes_nothing_to_the_truth(nemesis):
    for seed in range(4):
        table = random_table(nemesis, seed)
        while not table.ending:
            before, games = visible(table), table.games.view(np.uint8)
            truth = games.copy()
            table.resample_hidden(1)
            guess = games.copy()
            assert visible(table) == before
            assert len(set(table.nemesis_deck + table.nemesis_discards)) == len(
                table.nemesis_deck + table.nemesis_discards
            )
            games[:] = truth
            table.resample_hidden(2)
            shuffles = table.record["shuffles"].copy()
            table.record["shuffles"] = truth.view(table.games.dtype)[0]["shuffles"]
            table.resample_hidden(1)
            assert (table.record["shuffles"] == shuffles).all()
            assert (games == guess).all()
            for _ in range(23):
                if not table.ending:
                    step(table)


def test_a_peeked_turn_order_card_stays_where_it_was_put():
    table = Table(mages="lash, jian")
    table.main_phase(table.players[0])
    peeked = table.turn_deck[0]
    table.play("quartz-shard", "yes")
    orders = guesses(table, lambda: table.turn_deck)
    assert {order[-1] for order in orders} == {peeked}
    assert len(orders) > 1


def test_scried_nemesis_cards_stay_and_the_rest_are_dealt_again():
    table = Table()
    kadir = table.players[0]
    first, second = table.nemesis_deck[:2]
    kadir.prep("scrying-bolt", "I")
    kadir.charges = 1
    table.begin_turn(kadir, "scrying-bolt", "yes", second)
    decks = guesses(table, lambda: table.nemesis_deck)
    assert {deck[:2] for deck in decks} == {(second, first)}
    base = {id_ for id_, card in CONTENT.basics.items() if card.set == "base"}
    assert {card for deck in decks for card in deck} == base | set(table.kit.nemesis.cards)
    assert all(set(table.kit.nemesis.cards) <= set(deck) for deck in decks)


def test_only_a_shuffled_deck_is_hidden():
    table = Table()
    kadir, jian = table.players
    kadir.discard = "jade*3, ignite*3"
    table.resolve("gather-darkness", kadir)
    assert len(guesses(table, lambda: jian.deck)) == 1
    decks = guesses(table, lambda: kadir.deck)
    assert len(decks) > 1
    assert all(Counter(deck) == Counter(kadir.deck) for deck in decks)


def test_an_unseen_corruption_could_be_any_unseen_one():
    table = Table("crooked-mask")
    kadir = table.players[0]
    table.resolve("burden", kadir, kadir, kadir, "II")
    assert len(guesses(table, lambda: kadir.deck[:1], 200)) == 11
    assert len(guesses(table, lambda: kadir.deck[2:])) == 1


def test_later_shuffles_are_guessed_too():
    def first_strike(luck):
        table = Table()
        table.resample_hidden(luck)
        table.run_routine("strike")
        return table.log[0]

    assert len({first_strike(luck) for luck in range(60)}) == 6
