"""Rounds dealt and played one by one."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from sim.core import streams
from sim.core.records import Records
from sim.core.streams import Indices
from sim.mage_knight.content import WOUND
from sim.mage_knight.cycling.mana import without
from sim.mage_knight.cycling.measuring import Gauges
from sim.mage_knight.cycling.round import MAX_HAND_LIMIT, Round
from sim.mage_knight.cycling.ways import MEASURES

QUANTITIES = ("cards", "wounds", "deck", "rest", "need", *MEASURES)
NO_CARD = -1
_TURN = np.dtype(
    [
        ("game", np.int32),
        ("turn", np.int16),
        ("hand", np.int8, MAX_HAND_LIMIT),
        ("roll", np.int16),
        *((name, np.int16) for name in QUANTITIES),
    ]
)


def deal_rounds(round_: Round, gauges: Gauges, seed: int, games: Indices) -> Records:
    """A record for each turn of each game. `hand` holds places in the round's deck."""
    decks = streams.shuffle(seed, "deck", games, round_.deck).tolist()
    rolls = _rolls(gauges, seed, games, turns=len(round_.deck)).tolist()
    turns = [
        (game, *turn)
        for game, deck, rolled in zip(games.tolist(), decks, rolls, strict=True)
        for turn in _play(round_, gauges, deck, rolled)
    ]
    return np.array(turns, _TURN)


def _rolls(gauges: Gauges, seed: int, games: Indices, turns: int) -> Indices:
    """The Source on each turn (columns) of each game (rows)."""
    rolls = [streams.choose(seed, "source", games, gauges.source.at_start)]
    limits = gauges.source.to_next_turn.cumsum(axis=1)
    for turn in range(2, turns + 1):
        luck = streams.uniform(seed, f"source {turn}", games)
        rolls.append((limits[rolls[-1], :-1] <= luck[:, None]).sum(axis=1))
    return np.stack(rolls, axis=1)


def _play(
    round_: Round, gauges: Gauges, deck: list[int], rolls: list[int]
) -> Iterator[tuple[object, ...]]:
    hand: list[int] = []
    crystals = round_.crystals
    for turn, roll in enumerate(rolls, start=1):
        owed = round_.hand_limit - len(hand)
        hand, deck = hand + deck[:owed], deck[owed:]
        ids = [round_.deck[card] for card in hand]
        wounds = [card for card in hand if round_.deck[card] == WOUND]
        others = [card for card in hand if card not in wounds]
        if not deck and not others:
            return
        met = gauges.meets_need(ids, crystals, roll)
        pays = met and round_.spend == "need"
        rests = not pays and round_.rests(len(wounds), len(others))
        points = [reach.of(ids, crystals)[roll] for reach in gauges.reach.values()]
        padded = hand + [NO_CARD] * (MAX_HAND_LIMIT - len(hand))
        yield turn, padded, roll, len(others), len(wounds), len(deck), rests, met, *points
        if pays:
            crystals = _pay_need(round_, gauges, others, len(wounds), crystals, roll)
            hand = _heal(round_, others, wounds)
        else:
            healing = sum(round_.healing.get(id_, 0) for id_ in ids)
            hand = wounds[: round_.wounds_kept(len(wounds), len(others), healing)]


def _pay_need(
    round_: Round, gauges: Gauges, cards: list[int], wounds: int, held: tuple[str, ...], roll: int
) -> tuple[str, ...]:
    """Take the fewest cards that meet the need out of `cards`, and return the crystals left.

    No crystal is spent that can be spared. Of equally few cards, those held longest go.
    """

    def enough(played: tuple[int, ...], crystals: tuple[str, ...]) -> bool:
        ids = [*(round_.deck[card] for card in played), *[WOUND] * wounds]
        return gauges.meets_need(ids, crystals, roll)

    spent: tuple[str, ...] = () if enough(tuple(cards), ()) else held
    for crystal in spent:
        if enough(tuple(cards), without(spent, crystal)):
            spent = without(spent, crystal)
    plays = (play for size in range(1, len(cards) + 1) for play in combinations(cards, size))
    for card in next(play for play in plays if enough(play, spent)):
        cards.remove(card)
    for crystal in spent:
        held = without(held, crystal)
    return held


def _heal(round_: Round, cards: list[int], wounds: list[int]) -> list[int]:
    """The hand that is kept, once its healing cards have been used on its wounds."""
    kept = []
    for card in cards:
        if wounds and round_.deck[card] in round_.healing:
            wounds = wounds[round_.healing[round_.deck[card]] :]
        else:
            kept.append(card)
    return kept + wounds
