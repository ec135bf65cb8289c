"""Random numbers: one stream for each purpose and reshuffle, all derived from `Game.luck`."""

from sim.aeons_end.kernel.state import Game, Row
from sim.aeons_end.kernel.terms import UNSEEN
from sim.core.compiling import compiled

_GOLDEN = 0x9E3779B97F4A7C15 - (1 << 64)
_FIRST = 0xBF58476D1CE4E5B9 - (1 << 64)
_SECOND = 0x94D049BB133111EB - (1 << 64)


@compiled
def mix(word: int, other: int) -> int:
    """A hash of two words, by SplitMix64's finaliser. The masks make the shifts unsigned."""
    word ^= ~other * _GOLDEN
    word = (word ^ word >> 30 & (1 << 34) - 1) * _FIRST
    word = (word ^ word >> 27 & (1 << 37) - 1) * _SECOND
    return word ^ word >> 31 & (1 << 33) - 1


@compiled
def below(word: int, limit: int) -> int:
    """A number from 0 up to the limit."""
    return (word & (1 << 40) - 1) * limit >> 40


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
