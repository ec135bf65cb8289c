"""Every round, counted exactly, for a hero who uses up the whole hand each turn.

Only wounds and healing cards then steer the round. The other cards of a hand are a fair draw from
all the others of the deck, whichever turn it is, so they need not be followed one by one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.mage_knight.combat.unknowns import Bag, count_draws, draws
from sim.mage_knight.content import WOUND
from sim.mage_knight.cycling.measuring import Gauges, Weights, no_weights
from sim.mage_knight.cycling.reach import Reach
from sim.mage_knight.cycling.round import Round

_OTHER = ""


class _Position(NamedTuple):
    """The cards before a draw, with `_OTHER` for each that neither is a wound nor heals."""

    wounds_held: int
    deck: Bag


def count_hands(round_: Round, gauges: Gauges) -> int:
    """How many full hands an exact answer must search."""
    size = min(round_.hand_limit, len(round_.deck))
    return sum(
        count_draws(Counter(str(reach.role_of[id_]) for id_ in round_.deck), size)
        for reach in gauges.searches
    )


def count_rounds(round_: Round, gauges: Gauges) -> Weights:
    weights = no_weights()
    rolls = gauges.source.at_start
    searches = {**gauges.reach, **({"need": gauges.need} if gauges.need else {})}
    spreads: dict[tuple[Reach, Bag], NDArray[np.float64]] = {}
    for turn, hands in enumerate(_hands_by_turn(round_), start=1):
        for (hand, cards_left), chance in hands.items():
            wounds = hand.count(WOUND)
            facts = {"cards": len(hand) - wounds, "wounds": wounds, "deck": cards_left}
            facts["rest"] = round_.rests(wounds, len(hand) - wounds)
            for name, value in facts.items():
                weights[turn, name][value] += chance
            for name, reach in searches.items():
                if (reach, hand) not in spreads:
                    spreads[reach, hand] = _spread(round_, reach, hand)
                for points, share in enumerate((spreads[reach, hand] @ rolls).tolist(), start=-1):
                    value = points >= gauges.needed if name == "need" else points
                    weights[turn, name][value] += chance * share
        rolls = rolls @ gauges.source.to_next_turn
    return weights


def _hands_by_turn(round_: Round) -> Iterator[dict[tuple[Bag, int], float]]:
    """For each turn, the chance of each hand with each number of cards left in the deck."""
    steering = {WOUND, *round_.healing}
    deck = tuple(sorted(id_ if id_ in steering else _OTHER for id_ in round_.deck))
    positions = {_Position(0, deck): 1.0}
    while positions:
        hands: dict[tuple[Bag, int], float] = defaultdict(float)
        later: dict[_Position, float] = defaultdict(float)
        for (held, deck), chance in positions.items():
            copies = Counter(deck)
            for drawn, share in draws(copies, min(round_.hand_limit - held, len(deck))).items():
                hand = tuple(sorted(drawn + (WOUND,) * held))
                left = tuple((copies - Counter(drawn)).elements())
                wounds = hand.count(WOUND)
                if not left and wounds == len(hand):
                    continue
                hands[hand, len(left)] += chance * share
                healing = sum(round_.healing.get(id_, 0) for id_ in hand)
                kept = round_.wounds_kept(wounds, len(hand) - wounds, healing)
                later[_Position(kept, left)] += chance * share
        if hands:
            yield hands
        positions = later


def _spread(round_: Round, reach: Reach, hand: Bag) -> NDArray[np.float64]:
    """The chance of each number of points from -1 up (rows), given each roll (columns)."""
    known = [reach.role_of[id_] for id_ in hand if id_ != _OTHER]
    others = (id_ for id_ in round_.deck if id_ != WOUND and id_ not in round_.healing)
    bags = draws(Counter(str(reach.role_of[id_]) for id_ in others), hand.count(_OTHER))
    hands = (tuple(sorted([*known, *map(int, bag)])) for bag in bags)
    points = np.array([reach.of_roles(roles, round_.crystals) for roles in hands]) + 1
    spread = np.zeros((points.max() + 1, points.shape[1]))
    np.add.at(spread, (points, np.arange(points.shape[1])), np.array([*bags.values()])[:, None])
    return spread
