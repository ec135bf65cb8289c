"""Random numbers: one stream for each purpose and reshuffle, all derived from `Game.luck`."""

from sim.aeons_end.kernel.state import Game, Row
from sim.aeons_end.kernel.terms import UNSEEN
from sim.core.compiling import compiled
from sim.core.luck import below, mix


@compiled
def next_stream(game: Game, purpose: int) -> int:
    game.shuffles[purpose] += 1
    return mix(game.luck, game.shuffles[purpose] << 8 | purpose)


@compiled
def shuffle(row: Row, stream: int) -> None:
    """Shuffle a row. It is sorted first, so that the old order leaves no trace."""
    cards = row.cards
    for place in range(1, row.n):
        card = cards[place]
        while place and cards[place - 1] > card:
            cards[place] = cards[place - 1]
            place -= 1
        cards[place] = card
    for place in range(1, row.n):
        other = below(mix(stream, place), place + 1)
        cards[place], cards[other] = cards[other], cards[place]


@compiled
def shuffle_face_down(game: Game, row: Row, purpose: int) -> None:
    for place in range(row.n):
        row.cards[place] |= UNSEEN
    shuffle(row, next_stream(game, purpose))
