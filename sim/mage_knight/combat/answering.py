"""From a situation to its odds, rows, plays and advice."""

import time
from functools import partial

import numpy as np

from sim.core.batches import run_batches, warm_up
from sim.core.errors import InputError
from sim.core.sampling import Sampling
from sim.core.streams import Indices
from sim.mage_knight.combat.advice import find_advice, trades, under_other_goal, what_if
from sim.mage_knight.combat.conditions import conditional_plays
from sim.mage_knight.combat.describing import describe, lineup_title
from sim.mage_knight.combat.estimating import Solved, solve_situation
from sim.mage_knight.combat.kit import PackedSituation
from sim.mage_knight.combat.odds import Odds, Row
from sim.mage_knight.combat.omissions import omitted_effects
from sim.mage_knight.combat.situation import Situation
from sim.mage_knight.combat.solving import load_solver

_OTHER_GOALS = {"win": "playing safe", "safe": "playing to win"}
_POSITIONS_WORTH_THREADS = 10_000
"""A play is searched for, and then put in words, which holds the GIL."""


def answer(situation: Situation, sampling: Sampling, advice: bool) -> tuple[Odds, Solved]:
    packed = PackedSituation(situation)
    load_solver()  # Plays are written here, even if a cluster solves the fights.
    warm_up(load_solver, sampling.workers)
    started = time.perf_counter()
    solved = solve_situation(packed, sampling)
    playable, deals = solved.playable, solved.deals
    if not len(playable):
        raise InputError(
            f"These cards, units and skills cannot pay --reserve move={situation.reserve}. "
            "Lower the reserve, or add what pays it."
        )
    figures = solved.figures(playable)
    other = under_other_goal(solved, sampling.workers) if advice else None
    other_goal = what_if(_OTHER_GOALS[situation.goal], other) if other else None
    by_lineup = playable[np.argsort(deals.lineup[playable], kind="stable")]
    groups = np.split(by_lineup, np.flatnonzero(np.diff(deals.lineup[by_lineup])) + 1)
    total = float(deals.weight[playable].sum())
    batches = [partial(_row, solved, other, chosen, total) for chosen in groups]
    is_costly = solved.verdicts["nodes"].max() > _POSITIONS_WORTH_THREADS
    rows = run_batches(batches, sampling.jobs if is_costly else 1, "Writing plays")
    searched_in_full = solved.is_exact(np.arange(len(deals.weight)))
    odds = Odds(
        **vars(figures),
        title=lineup_title(situation.content, situation.enemies),
        setting=tuple(describe(situation)),
        goal="prices" if situation.prices is not None else situation.goal,
        method="bounded" if not searched_in_full else "sampled" if solved.sampled else "exact",
        rows=tuple(sorted(rows, key=lambda row: (-row.probability, row.enemies))),
        units=tuple(map(str, situation.units)),
        other_goal=other_goal
        if other_goal and trades(figures.expected, other_goal.expected)
        else None,
        advice=find_advice(solved, sampling.workers) if advice else None,
        p_unpayable=round(max(0.0, 1 - total), 12),
        omitted_effects=omitted_effects(situation),
        seed=sampling.seed,
        seconds=time.perf_counter() - started,
    )
    return odds, solved


def _row(solved: Solved, other_goal: Solved | None, chosen: Indices, total: float) -> Row:
    lineup = solved.deals.lineups[solved.deals.lineup[chosen[0]]]
    return Row(
        **vars(solved.figures(chosen)),
        enemies=tuple(map(str, lineup)),
        title=lineup_title(solved.packed.situation.content, lineup),
        probability=round(float(solved.deals.weight[chosen].sum()) / total, 12),
        exact=solved.is_exact(chosen) and not solved.sampled,
        plays=conditional_plays(solved, other_goal, chosen),
    )
