"""The turn-order deck (AE-8 to AE-13)."""

from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.kernel.life import all_seats
from sim.aeons_end.kernel.luck import shuffle_face_down
from sim.aeons_end.kernel.rows import put_on_top
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.terms import (
    FACE,
    FIRST_PAIR,
    N_TURN_CARDS,
    NEMESIS_TURN,
    SECOND_PAIR,
    WILD_TURN,
    Stream,
)
from sim.core.compiling import compiled
from sim.core.records import Mask

PLAYER_TURNS = (1 << NEMESIS_TURN) - 1


@compiled
def spent_cards(game: Game) -> Mask:
    cards = 0
    for card in range(N_TURN_CARDS):
        if game.spent[card]:
            cards |= 1 << card
    return cards


@compiled
def return_spent(game: Game, card: int, count: int) -> None:
    """Move discarded cards to the deck, which the caller then shuffles."""
    game.spent[card] -= count
    for _ in range(count):
        put_on_top(game.turn_deck, card)


@compiled
def shuffle_turn_deck(game: Game) -> None:
    shuffle_face_down(game, game.turn_deck, Stream.TURN_ORDER)


@compiled
def reveal_turn_card(game: Game) -> int:
    deck = game.turn_deck
    if not deck.n:  # AE-10
        for card in range(N_TURN_CARDS):
            return_spent(game, card, game.spent[card])
        shuffle_turn_deck(game)
    deck.cards[deck.n - 1] &= FACE
    return deck.cards[deck.n - 1]


@compiled
def spend_turn_card(game: Game) -> int:
    card = reveal_turn_card(game)
    game.turn_deck.n -= 1
    game.spent[card] += 1
    return card


@compiled
def owners_of(kit: Kit, card: int) -> Mask:
    """The seats that a turn-order card may stand for."""
    if card == NEMESIS_TURN:
        return 0
    if card == WILD_TURN:
        return all_seats(kit)
    return 3 << 2 * (card - FIRST_PAIR) if card > WILD_TURN else 1 << card


@compiled
def is_pair(card: int) -> bool:
    return FIRST_PAIR <= card <= SECOND_PAIR


@compiled
def takers_of(kit: Kit, game: Game, card: int) -> Mask:
    """Who may take the turn of a card just drawn. AE-13: a pair's second goes to the other."""
    seats = owners_of(kit, card)
    if is_pair(card) and game.spent[card] == 2:
        seats &= ~(1 << game.last_of_pair[card - FIRST_PAIR])
    return seats
