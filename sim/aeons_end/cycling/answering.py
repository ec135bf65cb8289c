"""Playing each plan: once if luck has no part in it, or else many times on the same turn orders."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from sim.aeons_end.cycling import describing
from sim.aeons_end.cycling.findings import PlanCycle, PlanTotal, PlanTurn, StepTiming
from sim.aeons_end.cycling.following import Course, Follower, TurnPlayed
from sim.aeons_end.cycling.plans import Study
from sim.aeons_end.cycling.practice import Practice, practice_kit
from sim.aeons_end.kernel.entries import KERNEL
from sim.core.batches import in_order, warm_up
from sim.core.comparisons import Difference, beyond_luck
from sim.core.errors import InputError
from sim.core.progress import progress_bar
from sim.core.sampling import Sampling
from sim.core.statistics import (
    Z_95,
    Interval,
    Moments,
    count_interval,
    mean_estimate,
    wilson_interval,
)
from sim.core.tallies import Tally

if TYPE_CHECKING:
    import polars as pl

DEFAULT_GAMES = 100
MAX_GAMES = 20_000
_BATCH = 25
_GAMES_BETWEEN_CHECKS = 50
_Values = NDArray[np.float64]


def answer(study: Study, sampling: Sampling) -> tuple[PlanCycle, Callable[[], "pl.DataFrame"]]:
    if (sampling.games or 0) > MAX_GAMES:
        raise InputError(f"--games is at most {MAX_GAMES:,} here. Ask for fewer.")
    warm_up(_load_engine, sampling.python_workers)
    started = time.perf_counter()
    played = _play(study, sampling)
    ids = {id_ for plan in study.plans for id_ in (*plan, *study.cards(plan))}
    ids |= {
        id_ for games in played for game in games for t in game.turns for id_ in t.hand + t.actions
    }
    sampled = any(len(games) > 1 for games in played)
    findings = PlanCycle(
        title=describing.title(study),
        setting=tuple(describing.setting(study)),
        policy=tuple(describing.policy(study)),
        omitted_effects=describing.OMISSIONS,
        names={id_: study.name(id_) for id_ in sorted(ids)},
        turns=study.turns,
        plans=_totals(study, played),
        rows=tuple(
            _row(number, turn, games)
            for number, games in enumerate(played, start=1)
            for turn in range(1, study.turns + 1)
        ),
        method="sampled" if sampled else "exact",
        games=sum(map(len, played)),
        seed=sampling.seed,
        seconds=time.perf_counter() - started,
    )
    return findings, lambda: _frame(played)


def _load_engine() -> None:
    KERNEL.load()


def _play(study: Study, sampling: Sampling) -> list[list[Course]]:
    lucky = [number for number, plan in enumerate(study.plans) if study.depends_on_luck(plan)]
    most = sampling.games or (MAX_GAMES if sampling.precision else DEFAULT_GAMES)
    spans = [range(max(1, start), min(start + _BATCH, most)) for start in range(0, most, _BATCH)]
    batches = [partial(_follow, study, range(len(study.plans)), sampling.seed, range(1))]
    batches += [partial(_follow, study, lucky, sampling.seed, span) for span in spans if lucky]
    played: list[list[Course]] = [[] for _ in study.plans]
    with (
        progress_bar("Playing", len(batches)) as count_done,
        in_order(batches, sampling.python_workers) as results,
    ):
        for courses in results:
            for number, games in courses.items():
                played[number] += games
            count_done(1)
            is_check = sampling.precision and max(map(len, played)) % _GAMES_BETWEEN_CHECKS == 0
            if is_check and all(_spread(played[n]) <= (sampling.precision or 0) for n in lucky):
                break
    return played


def _follow(study: Study, plans: Sequence[int], seed: int, games: range) -> dict[int, list[Course]]:
    """Some games of the plans with these numbers."""
    courses = {}
    for number in plans:
        plan = study.plans[number]
        kit = practice_kit(study, plan)
        courses[number] = [Follower(study, plan, Practice(kit, seed, n)).play() for n in games]
    return courses


def _spread(games: list[Course]) -> float:
    """The half-width of the total damage, as a share of it."""
    estimate = mean_estimate(Moments.of(_sums(games, "damage")), least=0)
    return estimate.half_width / max(1, estimate.value)


def _sums(games: list[Course], name: str, turns: int | None = None) -> _Values:
    return np.array([sum(getattr(t, name) for t in game.turns[:turns]) for game in games], float)


def _intervals(samples: dict[str, _Values]) -> dict[str, Interval]:
    return {name: count_interval(values) for name, values in samples.items() if len(values) > 1}


def _row(plan: int, turn: int, games: list[Course]) -> PlanTurn:
    turns = [game.turns[turn - 1] for game in games]
    (((hand, actions), typical),) = Counter((t.hand, t.actions) for t in turns).most_common(1)
    samples = {n: np.array([getattr(t, n) for t in turns], float) for n in TurnPlayed._fields[2:]}
    samples["total_damage"] = _sums(games, "damage", turn)
    return PlanTurn(
        plan=plan,
        turn=turn,
        hand=hand,
        actions=actions,
        p_typical=typical / len(games),
        distribution={
            name: Tally.of(Counter(getattr(t, name) for t in turns)).chances
            for name in ("aether", "damage")
        },
        games=len(games),
        intervals=_intervals(samples),
        **{name: float(values.mean()) for name, values in samples.items()},
    )


def _totals(study: Study, played: list[list[Course]]) -> tuple[PlanTotal, ...]:
    damages = [_sums(games, "damage") for games in played]
    best = int(np.argmax([damage.mean() for damage in damages]))
    behind = _behind(damages, best)
    totals = []
    for number, (plan, games) in enumerate(zip(study.plans, played, strict=True)):
        samples = {f"total_{name}": _sums(games, name) for name in TurnPlayed._fields[2:]}
        gaps, intervals = damages[number] - damages[best], _intervals(samples)
        if len(gaps) > 1 and number != best:
            estimate = mean_estimate(Moments.of(gaps), least=-math.inf)
            intervals["delta"] = estimate.low, estimate.high
        totals.append(
            PlanTotal(
                plan=number + 1,
                steps=tuple(_timing(study, id_, place, games) for place, id_ in enumerate(plan)),
                delta=float(gaps.mean()),
                behind=behind[number],
                intervals=intervals,
                **{name: float(values.mean()) for name, values in samples.items()},
            )
        )
    return tuple(totals)


def _behind(damages: Sequence[_Values], best: int) -> list[bool]:
    """Which plans deal less than the best. The sample picked it, so all pairs are tested."""
    pairs = [(one, other) for one in range(len(damages)) for other in range(one)]
    gaps = {pair: damages[pair[0]] - damages[pair[1]] for pair in pairs}
    real = {pair: bool(gap.any()) for pair, gap in gaps.items()}
    lucky = [pair for pair in pairs if len(gaps[pair]) > 1]
    estimates = (mean_estimate(Moments.of(gaps[pair]), least=-math.inf) for pair in lucky)
    differences = [Difference(e.value, e.value, e.half_width / Z_95) for e in estimates]
    real |= zip(lucky, beyond_luck(differences), strict=True)
    return [real.get((max(n, best), min(n, best)), False) for n in range(len(damages))]


def _timing(study: Study, id_: str, place: int, games: list[Course]) -> StepTiming:
    def within(turns: Iterable[int | None]) -> _Values:
        return np.array([turn for turn in turns if turn and turn <= study.turns], float)

    paid = within(game.paid.get(place) for game in games)
    in_hand = within(game.in_hand.get(place) for game in games)
    chances = {"p_paid": len(paid) / len(games), "p_in_hand": len(in_hand) / len(games)}
    chances["p_passed_over"] = sum(place in game.passed_over for game in games) / len(games)
    intervals = _intervals({"paid_turn": paid, "in_hand_turn": in_hand})
    if len(games) > 1:
        intervals |= {name: wilson_interval(chance, len(games)) for name, chance in chances.items()}
    return StepTiming(
        step=id_,
        is_card=bool(study.steps[id_].card),
        paid_turn=float(paid.mean()) if len(paid) else None,
        in_hand_turn=float(in_hand.mean()) if len(in_hand) else None,
        intervals=intervals,
        **chances,
    )


def _frame(played: list[list[Course]]) -> "pl.DataFrame":
    import polars as pl

    records = [
        (plan, index, number, list(turn.hand), list(turn.actions), *turn[2:])
        for plan, games in enumerate(played, start=1)
        for index, game in enumerate(games)
        for number, turn in enumerate(game.turns, start=1)
    ]
    columns = ("plan", "game", "turn", *TurnPlayed._fields)
    lists = dict.fromkeys(("hand", "actions"), pl.List(pl.String))
    return pl.DataFrame(records, columns, schema_overrides=lists, orient="row")
