"""The steps that several studies share: paired changes, telling levels, and other bots."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sim.core.labs import MARGIN, Arena, Choices, Metric, Subject
from sim.studies.findings import TELLING_WIN_RATES
from sim.studies.lab.answers import BotCheck, Effect
from sim.studies.lab.bench import Bench, Side, Trial
from sim.studies.lab.plans import Plan
from sim.studies.lab.readings import Reading

OVERALL = "all"
LEVELS = "levels"
_LEVEL_PLAN = Plan(precision=0.04, work=2)
_WORK_FOR_A_BOT = 48


def strength_trial(
    bench: Bench,
    stage: str,
    content: Any,
    arenas: Sequence[Arena],
    subject: Subject,
    note: str = "",
) -> Trial:
    """An entry against its baseline."""
    present = bench.question.arranged(content, arenas, present=[subject])
    absent = bench.question.arranged(content, arenas, absent=[subject])

    def side(word: str, arranged: list[Arena]) -> Side:
        # A side that the entry does not change is shared with other entries.
        is_plain = arranged == list(arenas) and not note
        label = "unchanged" if is_plain else f"{word} {subject.id}{note}"
        return bench.side(stage, label, content, arranged)

    return Trial((side("with", present),), (side("without", absent),))


def effects_of(
    bench: Bench, trial: Trial, arenas: Sequence[Arena], metric: Metric | None = None
) -> tuple[Effect, list[Effect]]:
    """A paired change as a mean over the opponents, and against each."""
    before, after = (bench.level(side, trial.deals, metric) for side in (*trial.minus, *trial.plus))
    readings = before, after, bench.read(trial, metric), bench.read(trial, MARGIN)
    each = [
        _effect(arena, *(reading.against(place) for reading in readings))
        for place, arena in enumerate(arenas)
    ]
    if len(arenas) == 1:
        return each[0], each
    return _effect(Arena(OVERALL, "Mean", None), *readings), each


def _effect(
    arena: Arena, before: Reading, after: Reading, delta: Reading, margin: Reading
) -> Effect:
    return Effect(
        opponent=arena.id,
        name=arena.name,
        level=arena.level,
        games=delta.table.size,
        before=before.estimate,
        after=after.estimate,
        delta=delta.estimate,
        margin_delta=margin.estimate,
        differed=int(((delta.table != 0) | (margin.table != 0)).sum()),
    )


def at_telling_levels(bench: Bench, content: Any, arenas: Sequence[Arena]) -> list[Arena]:
    """Each opponent at the nearest level where a change can show, unless the user chose one.

    The games that choose are used for nothing else.
    """
    question = bench.question
    if "level" in question.choices:
        return list(arenas)
    ladders = [[arena, *question.lab.other_levels(content, arena)] for arena in arenas]
    rates: list[list[float]] = [[] for _ in arenas]
    low, high = TELLING_WIN_RATES
    while trials := {
        place: Trial((bench.side(LEVELS, rung.level, content, [rung]),))
        for place, (ladder, seen) in enumerate(zip(ladders, rates, strict=True))
        if len(ladder) > 1 and not any(low <= rate <= high for rate in seen)
        for rung in ladder[len(seen) : len(seen) + 1]
    }:
        bench.measure(list(trials.values()), _LEVEL_PLAN, "Choosing levels")
        for place, trial in trials.items():
            rates[place].append(float(trial.plus[0][0].arm.won.mean()))
    return [
        min(zip(ladder, seen or [0.5], strict=False), key=lambda pair: abs(pair[1] - 0.5))[0]
        for ladder, seen in zip(ladders, rates, strict=True)
    ]


def at_levels_of(
    bench: Bench, content: Any, choices: Choices, like: Sequence[Arena]
) -> list[Arena]:
    """The arenas of other choices, each at the level that it has in `like`."""
    lab = bench.question.lab
    return [
        next(rung for rung in (arena, *lab.other_levels(content, arena)) if rung.level == own.level)
        for arena, own in zip(lab.arenas(content, choices), like, strict=True)
    ]


def check_other_bots(
    bench: Bench, trials_of: Callable[[str], Mapping[str, Trial]], most_deals: int
) -> Iterator[BotCheck]:
    """A weaker and a stronger bot on the labelled trials that a function builds for each."""
    metric = bench.question.metric
    for bot in bench.question.lab.other_bots(bench.question.choices):
        trials = trials_of(bot)
        plan = Plan(
            precision=(metric.most - metric.least) / 100, work=_WORK_FOR_A_BOT / len(trials)
        )
        first = next(iter(trials.values()))
        if most_deals < plan.most_deals(first.width, first.cost):
            plan = replace(plan, games=most_deals * first.width)
        bench.measure(list(trials.values()), plan, f"The {bot} bot")
        for label, trial in trials.items():
            level = bench.level(trial.minus[0], trial.deals).estimate if trial.minus else None
            figure = bench.read(trial).estimate
            yield BotCheck(bot=bot, label=label, games=trial.games, figure=figure, level=level)
