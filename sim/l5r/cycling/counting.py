"""Exact chances for one deck, through its mulligan (L5R-14, L5R-15) and later cards."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import comb, prod
from typing import NamedTuple


class Pile(NamedTuple):
    """A deck of `size` that deals `dealt`, of which up to `mulligan` may be set aside.

    A player who lacks a wanted card sets aside unwanted ones. Their replacements are dealt before
    they are shuffled back, so they can come up again, but not at once.
    """

    size: int
    dealt: int
    mulligan: int

    @property
    def hand(self) -> int:
        return min(self.dealt, self.size)

    @property
    def rest(self) -> int:
        return self.size - self.hand

    def set_aside(self, wanted_in_hand: int) -> int:
        return min(self.mulligan, self.hand - wanted_in_hand, self.rest)


def copies_seen(pile: Pile, copies: int, later: int) -> tuple[float, ...]:
    """The chance of having seen 0, 1, 2... copies, once `later` more cards have come up."""
    chances = [0.0] * (copies + 1)
    for first, p_first in _draws(pile.size, copies, pile.hand):
        swapped = 0 if first else pile.set_aside(0)
        for second, p_second in _draws(pile.rest, copies - first, swapped):
            for third, p_third in _draws(pile.rest, copies - first - second, later):
                chances[first + second + third] += p_first * p_second * p_third
    return tuple(chances)


def chance_of_all(pile: Pile, copies: Sequence[int], later: int) -> float:
    """Of having seen a copy of each of several cards, by inclusion and exclusion."""
    ways, others = 0.0, pile.size - sum(copies)
    for held in product(*(range(min(count, pile.hand) + 1) for count in copies)):
        if sum(held) > pile.hand:
            continue
        hands = prod(map(comb, copies, held)) * comb(others, pile.hand - sum(held))
        missing = [count for count, in_hand in zip(copies, held, strict=True) if not in_hand]
        swapped = pile.set_aside(sum(held))
        ways += hands and hands * sum(
            (-1) ** n * _miss(pile.rest, sum(some), swapped) * _miss(pile.rest, sum(some), later)
            for n in range(len(missing) + 1)
            for some in combinations(missing, n)
        )
    return min(1.0, max(0.0, ways / comb(pile.size, pile.hand)))


def _draws(size: int, copies: int, drawn: int) -> Iterator[tuple[int, float]]:
    """The hypergeometric distribution. A deck that runs out has shown every card."""
    drawn = min(drawn, size)
    for hits in range(max(0, drawn - (size - copies)), min(copies, drawn) + 1):
        yield hits, comb(copies, hits) * comb(size - copies, drawn - hits) / comb(size, drawn)


def _miss(size: int, copies: int, drawn: int) -> float:
    drawn = min(drawn, size)
    return comb(size - copies, drawn) / comb(size, drawn)
