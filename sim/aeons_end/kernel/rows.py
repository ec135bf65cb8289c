"""Decks and discard piles other than the players'."""

from sim.aeons_end.kernel.state import Row
from sim.aeons_end.kernel.terms import FACE
from sim.core.compiling import compiled


@compiled
def put_on_top(row: Row, card: int) -> None:
    row.cards[row.n] = card
    row.n += 1


@compiled
def put_at_bottom(row: Row, card: int) -> None:
    for place in range(row.n, 0, -1):
        row.cards[place] = row.cards[place - 1]
    row.cards[0] = card
    row.n += 1


@compiled
def take_at(row: Row, place: int) -> int:
    """Take a card out, face up."""
    card = row.cards[place]
    row.n -= 1
    for above in range(place, row.n):
        row.cards[above] = row.cards[above + 1]
    return card & FACE


@compiled
def take_top(row: Row) -> int:
    row.n -= 1
    return row.cards[row.n] & FACE
