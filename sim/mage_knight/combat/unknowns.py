"""What a fight may turn out to be: its face-down tokens, its Source and its hand."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from sim.core import streams
from sim.core.streams import Indices
from sim.mage_knight.combat.situation import Lineup, Opponent, Situation
from sim.mage_knight.content import BASIC_COLOURS, FACES

_Value = TypeVar("_Value")

Bag = tuple[str, ...]
"""Ids in a fixed order, since the order in which they were drawn is of no account."""


@dataclass(frozen=True)
class Deals:
    """Fights, each given by its places in `lineups`, `hands` and `sources`, with its weight."""

    lineups: list[Lineup]
    hands: list[Bag]
    sources: list[Bag]
    lineup: Indices
    hand: Indices
    source: Indices
    weight: NDArray[np.float64]


def draws(copies: Mapping[str, int], count: int) -> dict[Bag, float]:
    """The chance of each bag that can be drawn without replacement."""
    total = left = sum(copies.values())
    bags: list[tuple[Bag, int]] = [((), 1)] if count <= total else []
    for id_, n in sorted(copies.items()):
        left -= n
        bags = [
            (bag + (id_,) * taken, ways * comb(n, taken))
            for bag, ways in bags
            for taken in range(min(n, count - len(bag)), max(0, count - len(bag) - left) - 1, -1)
        ]
    n_draws = comb(total, count)
    return {bag: ways / n_draws for bag, ways in bags}


def count_draws(copies: Mapping[str, int], count: int) -> int:
    """How many bags `draws` would list."""
    bags = [1] + [0] * count
    for n in copies.values():
        bags = [sum(bags[max(0, size - n) : size + 1]) for size in range(count + 1)]
    return bags[count]


def _rolls(faces: Bag, dice: int) -> dict[Bag, float]:
    return {
        roll: factorial(dice) / prod(map(factorial, Counter(roll).values())) / len(faces) ** dice
        for roll in combinations_with_replacement(faces, dice)
    }


def fresh_sources(dice: int) -> dict[Bag, float]:
    """MK-C4: gold and black dice are rerolled until at least half the dice are basic."""
    basic = len(BASIC_COLOURS) / len(FACES)
    chances = [1.0] + [0.0] * dice
    for had in range((dice + 1) // 2):
        rolled = dice - had
        some = 1 - (1 - basic) ** rolled
        for more in range(1, rolled + 1):
            chance = comb(rolled, more) * basic**more * (1 - basic) ** (rolled - more)
            chances[had + more] += chances[had] * chance / some
    return {
        basics + specials: chances[n] * p_basics * p_specials
        for n in range((dice + 1) // 2, dice + 1)
        for basics, p_basics in _rolls(BASIC_COLOURS, n).items()
        for specials, p_specials in _rolls(("gold", "black"), dice - n).items()
    }


class Unknowns:
    """Lists or samples the fights that a situation stands for."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self.named = [o for o in situation.enemies if o.id in situation.content.enemies]
        self.face_down: dict[str, list[Opponent]] = {}
        for opponent in situation.enemies:
            if opponent not in self.named:
                self.face_down.setdefault(opponent.id, []).append(opponent)
        self._hand_size = min(situation.level.hand_limit, len(situation.deck))
        self.sources = self._possible_sources()

    def _possible_sources(self) -> dict[Bag, float]:
        situation = self._situation
        if situation.source is not None:
            return {tuple(sorted(situation.source, key=FACES.index)): 1.0}
        sources = fresh_sources(situation.players + 2)
        if not situation.die_used:
            return sources
        left: dict[Bag, float] = {}
        for source, chance in sources.items():
            for used in range(len(source)):
                rest = source[:used] + source[used + 1 :]
                left[rest] = left.get(rest, 0.0) + chance / len(source)
        return left

    def count(self) -> int:
        """At most how many fights `every_deal` lists."""
        situation = self._situation
        lineups = prod(
            count_draws(situation.face_down(pile), count)
            for pile, opponents in self.face_down.items()
            for count in Counter(opponents).values()
        )
        dealt = count_draws(Counter(situation.deck), self._hand_size)
        return lineups * len(self.sources) * (dealt if situation.hand is None else 1)

    def every_deal(self) -> Deals:
        situation = self._situation
        lineups = self._every_lineup()
        hands = {situation.hand or (): 1.0}
        if situation.hand is None:
            hands = draws(Counter(situation.deck), self._hand_size)
        chances = [np.array(list(each.values())) for each in (lineups, hands, self.sources)]
        lineup, hand, source = np.indices([len(each) for each in chances]).reshape(3, -1)
        weight = chances[0][lineup] * chances[1][hand] * chances[2][source]
        return Deals(list(lineups), list(hands), list(self.sources), lineup, hand, source, weight)

    def _every_lineup(self) -> dict[Lineup, float]:
        lineups: dict[Lineup, float] = {}
        for piles in product(*(self._pile_draws(pile) for pile in self.face_down)):
            lineup = tuple(sorted([*self.named, *(o for drawn, _ in piles for o in drawn)]))
            lineups[lineup] = prod(chance for _, chance in piles)
        return lineups

    def _pile_draws(self, pile: str) -> list[tuple[list[Opponent], float]]:
        copies = Counter(self._situation.face_down(pile))
        n_rampaging = sum(opponent.rampaging for opponent in self.face_down[pile])
        return [
            ([*(Opponent(False, i) for i in first), *(Opponent(True, i) for i in second)], p * q)
            for first, p in draws(copies, len(self.face_down[pile]) - n_rampaging).items()
            for second, q in draws(copies - Counter(first), n_rampaging).items()
        ]

    def sample(self, seed: int, n_games: int) -> Deals:
        """The first games of the seed's run."""
        situation, games = self._situation, np.arange(n_games)
        drawn = [list(self.named) for _ in games]
        for pile, opponents in self.face_down.items():
            tokens = list(Counter(situation.face_down(pile)).elements())
            order = streams.shuffle(seed, f"pile {pile}", games, tokens)[:, : len(opponents)]
            for lineup, places in zip(drawn, order.tolist(), strict=True):
                lineup += [
                    Opponent(o.rampaging, tokens[p]) for o, p in zip(opponents, places, strict=True)
                ]
        lineups, lineup_places = numbered([tuple(sorted(lineup)) for lineup in drawn])
        dealt = [situation.hand or ()] * n_games
        if situation.hand is None:
            order = streams.shuffle(seed, "deck", games, situation.deck)[:, : self._hand_size]
            dealt = [tuple(situation.deck[p] for p in places) for places in np.sort(order).tolist()]
        hands, hand_places = numbered(dealt)
        source = streams.choose(seed, "source", games, np.array(list(self.sources.values())))
        weight = np.full(n_games, 1 / n_games)
        return Deals(lineups, hands, list(self.sources), lineup_places, hand_places, source, weight)


def numbered(values: list[_Value]) -> tuple[list[_Value], Indices]:
    """The distinct values, and the place among them of each."""
    places: dict[_Value, int] = {}
    numbers = [places.setdefault(value, len(places)) for value in values]
    return list(places), np.array(numbers)
