"""Solving every fight that a situation stands for, or a sample where those are too many."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from sim.core.batches import Workers
from sim.core.progress import duration, notify
from sim.core.records import Records
from sim.core.sampling import MAX_GAMES, Sampling
from sim.core.statistics import count_interval, wilson_interval
from sim.core.streams import Indices
from sim.mage_knight.combat.kernel.terms import N_MEASURES, Measure
from sim.mage_knight.combat.kit import PackedSituation
from sim.mage_knight.combat.merging import merged_fights
from sim.mage_knight.combat.odds import Figures
from sim.mage_knight.combat.play import Outcome
from sim.mage_knight.combat.solving import Plan, solve_all, solve_with_plan
from sim.mage_knight.combat.unknowns import Deals, Unknowns

MAX_LISTED_DEALS = 3_000_000
DEFAULT_GAMES = 10_000
POSITION_ALLOWANCE = 300_000_000
"""What a run may cost before it is sampled instead: about a minute on two cores."""
_PILOT_GAMES = 32
_FIRST_CHECK = 256
_POSITIONS_PER_SECOND = 4e6


@dataclass(frozen=True)
class Solved:
    """Deals and their verdicts: deal n has verdict `fight_of[n]`."""

    packed: PackedSituation
    deals: Deals
    fight_of: Indices
    verdicts: Records
    sampled: bool
    plan: Plan | None = None
    """The plan, where there is only one deal."""

    @cached_property
    def results(self) -> NDArray[np.float64]:
        """For each fight, its expected measures as counts, and last its chance of a clean win."""
        measures = np.abs(self.verdicts["value"]["parts"][:, :N_MEASURES])
        return np.column_stack([measures, self.verdicts["p_clean"]])

    @cached_property
    def playable(self) -> Indices:
        """The deals in which the reserve can be paid."""
        return np.flatnonzero(self.verdicts["playable"][self.fight_of])

    def is_exact(self, chosen: Indices) -> bool:
        return self.packed.complete and bool(self.verdicts["exact"][self.fight_of[chosen]].all())

    def figures(self, chosen: Indices) -> Figures:
        fights, weights = self.fight_of[chosen], self.deals.weight[chosen]
        per_fight = np.bincount(fights, weights, len(self.verdicts))
        met = np.flatnonzero(per_fight)
        *measures, p_clean = np.round(
            per_fight[met] @ self.results[met] / weights.sum(), 12
        ).tolist()
        expected = Outcome(*measures)
        intervals = {}
        if self.sampled:
            results = self.results[fights]
            fame = results[:, Measure.ENEMY_FAME] + results[:, Measure.CARD_FAME]
            intervals = {
                "p_win": wilson_interval(expected.win, len(chosen)),
                "p_clean": wilson_interval(p_clean, len(chosen)),
                "expected_wounds": count_interval(results[:, Measure.WOUNDS]),
                "expected_fame": count_interval(fame),
            }
        return Figures(
            p_win=expected.win,
            p_clean=p_clean,
            expected_wounds=expected.wounds,
            expected_fame=expected.fame,
            expected=expected,
            intervals=intervals,
            games=len(chosen) if self.sampled else len(met),
        )


def solve_deals(packed: PackedSituation, deals: Deals, sampled: bool, jobs: Workers) -> Solved:
    return _solve_merged(packed, deals, *merged_fights(packed, deals), sampled, jobs)


def _solve_merged(
    packed: PackedSituation,
    deals: Deals,
    fights: Records,
    fight_of: Indices,
    sampled: bool,
    jobs: Workers,
) -> Solved:
    if len(deals.weight) == 1:
        verdicts, plan = solve_with_plan(packed, fights)
        return Solved(packed, deals, fight_of, verdicts, sampled, plan)
    return Solved(packed, deals, fight_of, solve_all(packed, fights, jobs), sampled)


def solve_situation(packed: PackedSituation, sampling: Sampling) -> Solved:
    unknowns = Unknowns(packed.situation)

    def sample(games: int) -> Solved:
        return solve_deals(packed, unknowns.sample(sampling.seed, games), True, sampling.workers)

    n_fights, solve_every = 0, None
    if unknowns.count() <= MAX_LISTED_DEALS:
        deals = unknowns.every_deal()
        fights, fight_of = merged_fights(packed, deals)
        n_fights = len(fights)
        solve_every = partial(_solve_merged, packed, deals, fights, fight_of, False)
    if solve_every and n_fights <= (sampling.games or 2 * _PILOT_GAMES):
        return solve_every(sampling.workers)
    if sampling.games:
        return sample(sampling.games)
    pilot = sample(_PILOT_GAMES)
    cost = float(pilot.verdicts["nodes"].mean())
    if solve_every and n_fights * cost <= POSITION_ALLOWANCE:
        _announce(f"Solving all {n_fights:,} distinct fights", n_fights * cost)
        return solve_every(sampling.workers)
    if sampling.precision is None:
        games = min(DEFAULT_GAMES, int(POSITION_ALLOWANCE / cost))
        if games <= 2 * _PILOT_GAMES:
            return pilot
        _announce(f"Sampling {games:,} fights", games * cost)
        return sample(games)
    games = _FIRST_CHECK
    while True:
        _announce(f"Sampling {games:,} fights", games * cost)
        solved = sample(games)
        if games == MAX_GAMES or _half_width(solved) <= sampling.precision:
            return solved
        games = min(2 * games, MAX_GAMES)


def _half_width(solved: Solved) -> float:
    if not len(solved.playable):
        return 0.0
    low, high = solved.figures(solved.playable).intervals["p_win"]
    return (high - low) / 2


def _announce(work: str, positions: float) -> None:
    seconds = positions / _POSITIONS_PER_SECOND
    if seconds >= 10:
        notify(f"{work}, about {duration(round(seconds, -1))} of one core's time.")


def solve_again(solved: Solved, packed: PackedSituation, chosen: Indices, jobs: Workers) -> Solved:
    """The same deals in a changed situation. Only the chosen ones are expected to change."""
    deals = solved.deals
    some = replace(
        deals,
        lineup=deals.lineup[chosen],
        hand=deals.hand[chosen],
        source=deals.source[chosen],
        weight=deals.weight[chosen],
    )
    changed = solve_deals(packed, some, solved.sampled, jobs)
    fight_of = solved.fight_of.copy()
    fight_of[chosen] = changed.fight_of + len(solved.verdicts)
    verdicts = np.concatenate([solved.verdicts, changed.verdicts])
    plan = changed.plan if len(fight_of) == 1 else None
    return Solved(packed, deals, fight_of, verdicts, solved.sampled, plan)
