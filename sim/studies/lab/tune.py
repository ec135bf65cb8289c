"""The value of a parameter that meets a target: a bisection that plays on only while in doubt."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from typing import Any

import numpy as np

from sim.core.errors import InputError
from sim.core.labs import MARGIN, Subject
from sim.core.mistakes import ContentError
from sim.studies.lab.answers import Outcome, Point, Tuning
from sim.studies.lab.bench import MAIN, Bench, Trial
from sim.studies.lab.effects import (
    at_levels_of,
    at_telling_levels,
    check_other_bots,
    strength_trial,
)
from sim.studies.lab.parameters import locate, read_range
from sim.studies.lab.plans import Plan, plan_for
from sim.studies.lab.question import Question

_CURVE_POINTS = 9
_WORK_FOR_A_VALUE = 60
_CLEAR = 1.5
"""In half-widths. A wrong turn cannot be undone, so it takes about three standard errors."""


class TuneStudy:
    def __init__(
        self, question: Question, vary: str, target: float | None, strength: float | None
    ) -> None:
        path, self._least, self._most = read_range(vary)
        kind, id_, self._path, self._now = locate(question.content, path)
        self._question = question
        self._content_at = cache(self._load)
        spread = np.linspace(self._least, self._most, _CURVE_POINTS)
        self._grid = sorted(set(map(round, spread.tolist())))
        for value in self._grid:
            self._content_at(value)
        lab, content = question.lab, question.content
        self._entry = content.library.entries[kind][id_].name
        self._subject = _subject_for(question, kind, id_, target, strength)
        if self._subject is None:
            self._target = _read_target(question, target)
            self._choices = lab.involve(content, question.choices, [(kind, id_)])
        else:
            self._target = strength or 0.0
            self._choices = lab.widen(content, question.choices, self._subject.kind)
        self._arenas = lab.arenas(content, self._choices)
        question.arranged(content, self._arenas, [self._subject] if self._subject else [])
        self._plan = plan_for(question, _WORK_FOR_A_VALUE)
        self._tried: dict[int, Trial] = {}

    def _load(self, value: int) -> Any:
        changes = self._question.content.library.changes
        try:
            return self._question.reload([*changes, f"{self._path}={value}"])
        except ContentError as error:
            # The mistake names a --set that the user never typed.
            first = error.mistakes[0]
            problem = str(first).removeprefix(f"{first.file}: ")
            raise InputError(
                f"--vary cannot try {value}: {problem} Give a range without it."
            ) from None

    def _trial(self, bench: Bench, stage: str, value: int, **overrides: str) -> Trial:
        content = self._content_at(value)
        # A set-up may hold a copy of what is varied, as of a deck's list.
        arenas = at_levels_of(bench, content, {**self._choices, **overrides}, self._arenas)
        if (subject := self._subject) is None:
            return Trial((bench.side(stage, str(value), content, arenas),))
        trial = strength_trial(bench, stage, content, arenas, subject, f" at {value}")
        kind = self._question.lab.kinds[subject.kind]
        if kind.is_never_bought_if_absent and self._path.endswith(".cost"):
            # All costs share one baseline, which saves nearly half of the games.
            now = self._question.content
            absent = self._question.arranged(now, arenas, absent=[subject])
            trial.minus = (bench.side(stage, f"without {subject.id}", now, absent),)
        return trial

    def run(self, bench: Bench, with_other_bots: bool) -> Tuning:
        content = self._question.content
        if self._subject is not None:
            self._arenas = at_telling_levels(bench, content, self._arenas)
        finalists, crossings = self._search(bench)
        best = min(
            finalists, key=lambda value: (abs(self._miss(bench, value)), self._from_now(value))
        )
        confirmed = self._confirm(bench, "confirming", best, finalists, crossings)
        answer, nearest = confirmed[0], min(confirmed, key=partial(self._distance, bench))
        if not self._meets(answer) and nearest is not answer:
            # These games have now picked a value, so yet others must measure it.
            best = nearest.value
            confirmed = self._confirm(bench, "confirming again", best, finalists, crossings)

        def trials_of(bot: str) -> dict[str, Trial]:
            return {f"At {best}": self._trial(bench, "bots", best, bot=bot)}

        checks = (
            list(check_other_bots(bench, trials_of, confirmed[0].games // len(self._arenas)))
            if with_other_bots
            else []
        )
        on_trial = [self._subject] if self._subject else []
        return Tuning(
            work=bench.work(self._question.setting(content, self._arenas, on_trial), checks),
            path=self._path,
            entry=self._entry,
            now=self._now,
            target=self._target,
            baseline=self._question.lab.kinds[self._subject.kind].baseline
            if self._subject
            else None,
            outcome=self._outcome(bench, confirmed[0], crossings),
            confirmed=tuple(confirmed),
            curve=tuple(self._point(bench, *pair) for pair in sorted(self._tried.items())),
            crossings=crossings,
        )

    def _search(self, bench: Bench) -> tuple[list[int], int]:
        """The values between which the target lies, or the nearest; and how often it is crossed."""
        grid = self._grid
        self._settle(bench, grid)
        brackets = [pair for pair in pairwise(grid) if self._straddle(bench, *pair)]
        if not brackets:
            return grid, 0
        low, high = min(brackets, key=lambda pair: min(map(self._from_now, pair)))
        while high - low > 1:
            middle = (low + high) // 2
            self._settle(bench, [middle])
            low, high = (low, middle) if self._straddle(bench, low, middle) else (middle, high)
        bench.measure([self._tried[low], self._tried[high]], self._plan, "Searching")
        clear = [value for value in grid if self._is_clear(bench, value)]
        return [low, high], max(1, sum(self._straddle(bench, *pair) for pair in pairwise(clear)))

    def _settle(self, bench: Bench, values: Iterable[int]) -> None:
        """Play each value until it is clearly on one side of the target, or meets the plan."""
        for value in values:
            self._tried[value] = self._trial(bench, MAIN, value)
        while more := {
            trial: deals
            for value, trial in self._tried.items()
            if not (trial.deals and self._is_clear(bench, value))
            and (deals := self._next_deals(bench, trial)) > trial.deals
        }:
            bench.play(more, "Searching")

    def _next_deals(self, bench: Bench, trial: Trial) -> int:
        step = 3 * trial.deals or Plan().first_deals(trial.width, trial.cost)
        return min(step, bench.next_deals(trial, self._plan))

    def _miss(self, bench: Bench, value: int) -> float:
        return bench.read(self._tried[value]).estimate.value - self._target

    def _is_clear(self, bench: Bench, value: int) -> bool:
        half_width = bench.read(self._tried[value]).estimate.half_width
        return abs(self._miss(bench, value)) > _CLEAR * half_width

    def _straddle(self, bench: Bench, one: int, other: int) -> bool:
        return (self._miss(bench, one) < 0) != (self._miss(bench, other) < 0)

    def _from_now(self, value: int) -> int:
        return abs(value - (self._now or 0))

    def _confirm(
        self, bench: Bench, stage: str, best: int, finalists: Sequence[int], crossings: int
    ) -> list[Point]:
        """The answer, then both neighbours of a strength, or else the one beyond the target."""

        def measured(values: Sequence[int]) -> list[Point]:
            fresh = {value: self._trial(bench, stage, value) for value in values}
            bench.measure(list(fresh.values()), self._plan, "Confirming")
            return [self._point(bench, value, trial) for value, trial in fresh.items()]

        near = [value for value in (best - 1, best + 1) if self._least <= value <= self._most]
        usual = [value for value in near if self._subject is not None or value in finalists]
        points = measured([best, *usual])
        is_one_sided = len({point.figure.value < self._target for point in points}) == 1
        if crossings and is_one_sided and not self._meets(points[0]):
            # Luck put the search one step off, so the target lies the other way.
            points += measured([value for value in near if value not in usual])
        return points

    def _distance(self, bench: Bench, point: Point) -> float:
        """From the target, on the fresh games and those of the search together."""
        total, games = (point.figure.value - self._target) * point.games, point.games
        if searched := self._tried.get(point.value):
            total += self._miss(bench, point.value) * searched.games
            games += searched.games
        return abs(total / games)

    def _meets(self, point: Point) -> bool:
        return point.figure.low <= self._target <= point.figure.high

    def _point(self, bench: Bench, value: int, trial: Trial) -> Point:
        level = bench.level(trial.plus[0], trial.deals).estimate
        strength = bench.read(trial).estimate if trial.minus else None
        return Point(value=value, games=trial.games, level=level, strength=strength)

    def _outcome(self, bench: Bench, answer: Point, crossings: int) -> Outcome:
        deals = min(trial.deals for trial in self._tried.values())
        # Where every game is won at every value, only the margin shows that they differ.
        first, *others = (
            [bench.read(replace(trial, deals=deals), metric).table for metric in (None, MARGIN)]
            for trial in self._tried.values()
        )
        if all(np.array_equal(first, table) for table in others):
            return "no effect"
        if self._meets(answer):
            return "met"
        return "between" if crossings else "out of range"


def _subject_for(
    question: Question, entries: str, id_: str, target: float | None, strength: float | None
) -> Subject | None:
    """The entry whose strength is the target: if one is given, or by default where 0 is fair."""
    lab, metric = question.lab, question.metric
    if target is not None and strength is not None:
        raise InputError("--target and --strength both set the target. Keep one.")
    if not math.isfinite(target or strength or 0):
        raise InputError(f"The target cannot be {target or strength}. Give a number.")
    if strength is not None and metric.is_rate and not -1 < strength < 1:
        raise InputError(f"--strength is from -1 to 1, not {strength}. For 5 points, write 0.05.")
    if strength is not None and metric == MARGIN and not -2 < strength < 2:
        raise InputError(f"A margin changes by 2 at most, not {strength:g}. Lower --strength.")
    for word, kind in lab.kinds.items():
        is_wanted = strength is not None or (target is None and kind.is_zero_sum)
        for subject in lab.subjects(question.content, word) if kind.entries == entries else ():
            if subject.id == id_ and is_wanted:
                return subject
    if strength is not None:
        raise InputError(f"{entries}.{id_} has no strength to measure. Use --target instead.")
    return None


def _read_target(question: Question, target: float | None) -> float:
    metric = question.metric
    if target is None:
        if not metric.is_rate:
            raise InputError(f"Say which mean {metric.noun} you want, with --target.")
        return 0.5
    if metric.is_rate and not 0 < target < 1:
        raise InputError(
            f"--target is a {metric.name} between 0 and 1, not {target:g}. For 50%, write 0.5."
        )
    if target < metric.floor or (metric == MARGIN and target > metric.most):
        ends = f"from {metric.least:g} {f'to {metric.most:g}' if metric == MARGIN else 'up'}"
        raise InputError(f"--target is a {metric.noun} {ends}, not {target:g}.")
    return target
