"""The most points that a hand can reach, by a search of every play.

Plays that other cards depend on (mana, bonuses, discards) lead, in every order. The cards left
then only turn mana into points, so one order of them is enough. Hands share their smaller parts,
so every position is remembered, with turns and ways numbered to make the look-up cheap.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from sim.core.errors import InputError
from sim.mage_knight import effects as fx
from sim.mage_knight.content import BASIC_COLOURS, WOUND
from sim.mage_knight.cycling.mana import Appetite, mana_at_start, usable_part, without
from sim.mage_knight.cycling.roles import Role, appetite, find_roles
from sim.mage_knight.cycling.source import Demand, Source
from sim.mage_knight.cycling.turn import Turn, may_be_better, play
from sim.mage_knight.cycling.ways import Way, joined
from sim.mage_knight.models import Card

Hand = tuple[int, ...]
"""Roles, in rising order."""
_Best = dict[Demand, int]
"""The most points for each demand on the Source."""
_Value = TypeVar("_Value")

WOUND_ROLE = -1
_REMEMBERED = 1 << 18
_MOST_TURNS = 300_000
_DISCARDED = Way(discards=-1)


class _Numbered(Generic[_Value]):
    def __init__(self) -> None:
        self.values: list[_Value] = []
        self._numbers: dict[_Value, int] = {}

    def number(self, value: _Value) -> int:
        number = self._numbers.setdefault(value, len(self.values))
        if number == len(self.values):
            self.values.append(value)
            if number > _MOST_TURNS:
                raise InputError(
                    "These hands have too many ways to make and spend mana to search them all. "
                    "Lower --hand-limit, or leave out some crystals or mana cards."
                )
        return number


class Reach:
    """The most points of one measure, from the cards and mana left once `first` is paid."""

    def __init__(
        self,
        cards: Mapping[str, Card],
        source: Source,
        night: bool,
        measure: str,
        first: Mapping[str, int] | None = None,
    ) -> None:
        self._source, self._night, self._measure = source, night, measure
        self._first = tuple((first or {}).items())
        roles = find_roles(cards, {measure, *(first or ())}, night)
        self._roles = list(dict.fromkeys(roles.values()))
        self.role_of = {id_: self._roles.index(role) for id_, role in roles.items()}
        self.role_of[WOUND] = WOUND_ROLE
        ways = [way for role in self._roles for way in role.plain + role.leading]
        self._counts_wounds = any(way.per_wound or way.wound_discards for way in ways)
        self._counts_crystals = any(way.needs_crystals for way in ways)
        self._turns: _Numbered[Turn] = _Numbered()
        self._ways: _Numbered[Way] = _Numbered()
        self._appetites: _Numbered[Appetite] = _Numbered()
        self._plain = [[*map(self._ways.number, role.plain)] for role in self._roles]
        remember = lru_cache(maxsize=_REMEMBERED)
        self.of_roles = remember(self._find_most)
        self._best = remember(self._search_leads)
        self._best_plain = remember(self._search_plain)
        self._leads = remember(self._list_leads)
        self._appetite = remember(self._number_appetite)
        self._outcomes = cache(self._play)
        self._trimmed = cache(self._trim)
        turns = self._turns.values
        self._improves = cache(lambda new, old: may_be_better(turns[new], turns[old]))

    @property
    def positions(self) -> int:
        """How many positions have been searched."""
        return self._best.cache_info().misses + self._best_plain.cache_info().misses

    def of(self, hand: Iterable[str], crystals: tuple[str, ...]) -> NDArray[np.int16]:
        """The points with each roll of the Source, or -1 where `first` cannot be paid."""
        return self.of_roles(tuple(sorted(map(self.role_of.__getitem__, hand))), crystals)

    def _find_most(self, hand: Hand, crystals: tuple[str, ...]) -> NDArray[np.int16]:
        wounds = hand.count(WOUND_ROLE)
        turn = Turn(
            self._measure,
            self._first,
            mana_at_start(crystals, self._night),
            wounds * self._counts_wounds,
            frozenset(crystals) if self._counts_crystals else None,
        )
        best = self._best(hand[wounds:], self._turns.number(turn))
        if not best:
            return np.full(len(self._source.rolls), -1, np.int16)
        payable = np.array([self._source.can_pay(demand) for demand in best])
        points = np.array([*best.values()], np.int16)
        return np.asarray(np.where(payable, points[:, None], np.int16(-1)).max(axis=0))

    def _search_leads(self, hand: Hand, turn: int) -> _Best:
        best = dict(self._best_plain(hand, turn))
        for way, rest, wanted in self._leads(hand):
            unplayed = self._trimmed(turn, wanted)
            for after, dice, points in self._outcomes(way, turn):
                left = self._trimmed(after, wanted)
                # A lead that leaves the rest no better off is beaten by playing it sideways.
                if points or self._improves(left, unplayed):
                    _keep_best(best, self._best(rest, left), dice, points)
        return best

    def _search_plain(self, hand: Hand, turn: int) -> _Best:
        state = self._turns.values[turn]
        if not hand or state.discards > len(hand):
            return {} if state.owed or state.discards else {(): 0}
        best: _Best = {}
        rest = hand[1:]
        wanted = self._appetite(rest)
        for way in self._plain[hand[0]] + [self._ways.number(_DISCARDED)] * bool(state.discards):
            for after, dice, points in self._outcomes(way, turn):
                _keep_best(best, self._best_plain(rest, self._trimmed(after, wanted)), dice, points)
        return best

    def _list_leads(self, hand: Hand) -> list[tuple[int, Hand, int]]:
        """Each leading way, with the hand that it leaves and that hand's appetite."""
        return [
            (self._ways.number(way), rest, self._appetite(rest))
            for role in dict.fromkeys(hand)
            for lead in self._roles[role].leading
            for way, rest in self._with_second_card(lead, without(hand, role))
            if way.discards <= len(rest)
        ]

    def _with_second_card(self, way: Way, hand: Hand) -> Iterator[tuple[Way, Hand]]:
        """The way joined to each use of the card that it plays or trashes, and the hand left."""
        if not way.helper:
            yield way, hand
            return
        helper, own = way.helper[0], way._replace(helper=way.helper[1:])
        for role in dict.fromkeys(hand):
            for use in _uses(helper, self._roles[role]):
                for inner, rest in self._with_second_card(use, without(hand, role)):
                    if isinstance(helper, fx.Boost) and inner.measure:
                        inner = inner._replace(amount=inner.amount + helper.amount)
                    if whole := joined((own, inner)):
                        yield from self._with_second_card(whole, rest)

    def _play(self, way: int, turn: int) -> list[tuple[int, Demand, int]]:
        outcomes = play(self._ways.values[way], self._turns.values[turn])
        return [(self._turns.number(after), dice, points) for after, dice, points in outcomes]

    def _number_appetite(self, hand: Hand) -> int:
        return self._appetites.number(appetite([self._roles[role] for role in hand]))

    def _trim(self, turn: int, wanted: int) -> int:
        state = self._turns.values[turn]
        mana = usable_part(state.mana, self._appetites.values[wanted])
        return self._turns.number(state._replace(mana=mana))


def _uses(helper: fx.Effect, role: Role) -> Iterator[Way]:
    """What a card gives when another plays or trashes it."""
    if isinstance(helper, fx.Boost):
        yield from (w for w in role.powered if not any(isinstance(h, fx.Boost) for h in w.helper))
    elif isinstance(helper, fx.TrashToRepeat):
        side = role.basic if helper.side == "basic" else role.powered
        yield from filter(None, map(joined, combinations_with_replacement(side, helper.times)))
    elif isinstance(helper, fx.TrashToGain) and role.colour:
        others = tuple(colour for colour in BASIC_COLOURS if colour != role.colour)
        yield Way(crystals=(role.colour,) * helper.crystals + others * helper.other_crystals)


def _keep_best(best: _Best, later: _Best, dice: Demand, points: int) -> None:
    for demand, more in later.items():
        demand = tuple(sorted(dice + demand)) if dice else demand
        if best.get(demand, -1) < points + more:
            best[demand] = points + more
