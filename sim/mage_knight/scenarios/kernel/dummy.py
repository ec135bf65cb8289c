"""The dummy player (MK-G83 to MK-G86)."""

from sim.core.compiling import compiled
from sim.mage_knight.scenarios.kernel.clock import call_round
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.piles import Stream, deal, luck_of, shuffle
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import DUMMY, MAX_PILE, NONE, Event

DUMMY_CARDS = 3


@compiled
def shuffle_dummy(table: Table, game: Game) -> None:
    dummy = game.dummy
    deal(dummy.discard, dummy.deck, MAX_PILE)
    shuffle(game, dummy.deck, table.atlas.card_hashes, luck_of(game, Stream.DUMMY, game.round))


@compiled
def play_dummy(table: Table, game: Game) -> None:
    dummy, before = game.dummy, game.dummy.deck.n
    if game.goal_is_met:
        return
    if not before:
        if game.caller == NONE:
            call_round(table, game, DUMMY)
        return
    deal(dummy.deck, dummy.discard, DUMMY_CARDS)
    colour = table.atlas.cards[dummy.discard.kinds[dummy.discard.n - 1]].colour
    if colour != NONE:
        deal(dummy.deck, dummy.discard, dummy.crystals[colour])
    note(table, game, Event.DUMMY_TURN, DUMMY, before - dummy.deck.n, dummy.deck.n)
