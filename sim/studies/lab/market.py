"""Searching the markets of Aeon's End for the easiest, the hardest or a chosen difficulty."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
from msgspec import structs

from sim.aeons_end import pools
from sim.aeons_end.setups import piles_of
from sim.core.errors import InputError
from sim.core.labs import MARGIN, Arena
from sim.studies.lab.answers import MarketSearch, Offer
from sim.studies.lab.bench import MAIN, Bench, Trial, fresh_seed
from sim.studies.lab.effects import check_other_bots
from sim.studies.lab.plans import plan_for
from sim.studies.lab.question import Question

Goal = Literal["easiest", "hardest"] | float
_Market = tuple[str, ...]

_CANDIDATES = 48
_DRAFTS = 600
_SWAP_ROUNDS = 2
_FINALISTS = 3
_WORK_FOR_A_MARKET = 20
_FIRST_HEAT = 1 / 64
"""The share of a finalist's games that every candidate gets."""
_MARGIN_WEIGHT = 0.5
"""Where nearly every game is won or lost, the margin tells markets apart."""
_RIDGE = 10.0


class MarketStudy:
    """Random markets show what each card is worth; markets built on that are then raced."""

    def __init__(self, question: Question, goal: Goal) -> None:
        self._question, self._goal = question, goal
        self._arenas = question.lab.arenas(question.content, question.choices)
        self._piles = piles_of(question.content, self._arenas[0].setup)
        self._cards = sorted({card for pile in self._piles for card in pile})
        if len(self._cards) == len(self._piles):
            raise InputError("--market leaves no pile to choose. Name fewer cards, or add a set.")
        self._luck = np.random.default_rng(fresh_seed(question.sampling, "candidates"))
        self._raced: dict[_Market, Trial] = {}

    def run(self, bench: Bench, with_other_bots: bool) -> MarketSearch:
        question, content = self._question, self._question.content
        plan = plan_for(question, _WORK_FOR_A_MARKET)
        at_random = Trial((bench.side("scouting", "random", content, self._arenas),))
        # The search gets as many games as even odds would need, however lopsided the odds are.
        even_odds = (
            math.ceil(1 / plan.precision**2 / at_random.width) if plan.precision else math.inf
        )
        deals = int(min(even_odds, plan.most_deals(at_random.width, at_random.cost)))
        bench.play({at_random: 2 * deals}, "Scouting")
        order = self._race(bench, self._candidates(bench, at_random), deals)
        for _ in range(_SWAP_ROUNDS):
            order = self._race(bench, [*order[:_FINALISTS], *self._swaps(order[0])], deals)
        fresh = {m: self._trial(bench, "confirming", m, self._arenas) for m in order[:_FINALISTS]}
        bench.measure(list(fresh.values()), plan, "Confirming")

        def trials_of(bot: str) -> dict[str, Trial]:
            arenas = question.lab.arenas(content, {**question.choices, "bot": bot})
            return {
                "This market": self._trial(bench, "bots", order[0], arenas),
                "A random market": Trial((bench.side("bots", "random", content, arenas),)),
            }

        checks = list(check_other_bots(bench, trials_of, deals)) if with_other_bots else []
        several = f"{len(self._arenas)} nemeses"
        return MarketSearch(
            work=bench.work(question.setting(content, self._arenas), checks),
            against=self._arenas[0].name if len(self._arenas) == 1 else several,
            goal=self._goal,
            offers=tuple(self._offer(bench, market, trial) for market, trial in fresh.items()),
            at_random=bench.read(at_random).estimate,
            raced=len(self._raced),
        )

    def _trial(self, bench: Bench, stage: str, market: _Market, arenas: Sequence[Arena]) -> Trial:
        fixed = [replace(each, setup=structs.replace(each.setup, market=market)) for each in arenas]
        return Trial((bench.side(stage, ",".join(market), self._question.content, fixed),))

    def _candidates(self, bench: Bench, at_random: Trial) -> list[_Market]:
        """Markets that the cards' worths, taken as adding up, put nearest to the goal."""
        columns = self._question.lab.company("card")
        dealt = bench.rows(at_random.plus[0][:1], at_random.deals).select(columns).collect()
        holds = np.zeros((dealt.height, len(self._cards)))
        for column in dealt:
            places = np.searchsorted(self._cards, column.cast(str).to_numpy().astype(str))
            holds[np.arange(dealt.height), places] = 1
        results, shares = self._results(bench, at_random), holds.mean(axis=0)
        holds -= shares
        squares = holds.T @ holds + _RIDGE * np.eye(len(self._cards))
        worths = np.linalg.solve(squares, holds.T @ (results - results.mean()))
        # Rounded, so that no machine's last digits pick another market.
        worths, base = worths.round(9), results.mean() - round(float(shares @ worths), 9)
        leanings = {"easiest": (0.5, 5.0), "hardest": (-5.0, -0.5)}.get(
            str(self._goal), (-3.0, 3.0)
        )
        drafts = {
            self._draft(leaning * worths / (worths.std() or 1)): None
            for leaning in self._luck.uniform(*leanings, _DRAFTS)
        }
        worth_of = dict(zip(self._cards, worths.tolist(), strict=True))
        return sorted(drafts, key=lambda m: self._miss(base + sum(map(worth_of.__getitem__, m))))[
            :_CANDIDATES
        ]

    def _draft(self, appeal: np.ndarray) -> _Market:
        liked = dict(zip(self._cards, appeal + self._luck.gumbel(size=len(appeal)), strict=True))
        picks = pools.distinct_picks(
            [sorted(pile, key=lambda c: -liked[c]) for pile in self._piles]
        )
        assert picks is not None
        return self._in_order(picks)

    def _in_order(self, cards: Sequence[str]) -> _Market:
        entries = self._question.content.cards
        return tuple(sorted(cards, key=lambda id_: (entries[id_].type, entries[id_].cost, id_)))

    def _swaps(self, market: _Market) -> Iterator[_Market]:
        """Some legal markets that differ in one pile, to find what does not add up."""
        swapped = [
            self._in_order([*(card for card in market if card != out), new])
            for out in market
            for new in self._cards
            if new not in market
        ]
        legal = [
            each
            for each in swapped
            if pools.distinct_picks(
                [[card for card in pile if card in each] for pile in self._piles]
            )
        ]
        return (legal[place] for place in self._luck.permutation(len(legal))[:_CANDIDATES])

    def _race(self, bench: Bench, markets: Sequence[_Market], most_deals: int) -> list[_Market]:
        """Halve the field and double its games, until the finalists are left, the best first."""
        field, deals = list(dict.fromkeys(markets)), math.ceil(most_deals * _FIRST_HEAT)
        for market in field:
            self._raced.setdefault(market, self._trial(bench, MAIN, market, self._arenas))
        while True:
            is_final = len(field) <= _FINALISTS
            deals = most_deals if is_final else min(deals, most_deals)
            bench.play({self._raced[market]: deals for market in field}, "Racing")
            misses: Mapping[_Market, float] = {
                market: self._miss(
                    self._results(bench, replace(self._raced[market], deals=deals)).mean()
                )
                for market in field
            }
            field.sort(key=misses.__getitem__)
            if is_final:
                return field
            field, deals = field[: max(_FINALISTS, len(field) // 2)], 2 * deals

    def _results(self, bench: Bench, trial: Trial) -> np.ndarray:
        wins = bench.read(trial).by_deal
        if isinstance(self._goal, float):
            return wins
        return wins + _MARGIN_WEIGHT * bench.read(trial, MARGIN).by_deal

    def _miss(self, result: float) -> float:
        if isinstance(self._goal, float):
            return abs(result - self._goal)
        return -result if self._goal == "easiest" else result

    def _offer(self, bench: Bench, market: _Market, trial: Trial) -> Offer:
        cards = [self._question.content.cards[id_] for id_ in market]
        return Offer(
            ids=market,
            names=tuple(card.name for card in cards),
            types=tuple(card.type for card in cards),
            costs=tuple(card.cost for card in cards),
            games=trial.games,
            win_rate=bench.read(trial).estimate,
            margin=bench.read(trial, MARGIN).estimate,
        )
