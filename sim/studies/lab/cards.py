"""The strength of entries: what putting each into the game does, on paired games."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from sim.core.comparisons import beyond_luck
from sim.core.content import name_index
from sim.core.english import listing, some_of
from sim.core.errors import InputError
from sim.core.labs import Arena, Subject
from sim.core.names import NameIndex, slug
from sim.core.statistics import Estimate
from sim.studies.lab.answers import BotCheck, Price, Ranking, Strength, Verdict
from sim.studies.lab.bench import MAIN, Bench, Trial
from sim.studies.lab.effects import (
    LEVELS,
    at_levels_of,
    at_telling_levels,
    check_other_bots,
    effects_of,
    strength_trial,
)
from sim.studies.lab.plans import plan_for
from sim.studies.lab.question import Question
from sim.studies.lab.readings import share_of
from sim.studies.lab.synergies import find_synergies
from sim.studies.ranking import rank_by

SELDOM_USED = 0.1
WORTH_REPRICING = 0.02
"""As a share of the metric's range."""

_WORK = 1600
_FEWEST_COSTS = 3


class CardStudy:
    def __init__(self, question: Question, kind: str | None, names: Sequence[str]) -> None:
        lab, content = question.lab, question.content
        kind, self._subjects = _find_subjects(question, kind, names)
        self._kind = lab.kinds[kind]
        self._question = replace(question, choices=lab.widen(content, question.choices, kind))
        self._arenas = lab.arenas(content, self._question.choices)
        self._sign = 1 if question.metric.more_is_better != self._kind.is_hostile else -1
        self._keep_those_with_room(must_all_fit=bool(names))

    def _keep_those_with_room(self, must_all_fit: bool) -> None:
        question, refusals = self._question, {}
        for subject in self._subjects:
            try:
                question.arranged(question.content, self._arenas[:1], present=[subject])
                question.arranged(question.content, self._arenas[:1], absent=[subject])
            except InputError as error:
                refusals[subject] = f"The set-up has no room to try {subject.name}. {error}"
        if refusals and (must_all_fit or len(refusals) == len(self._subjects)):
            raise InputError(next(iter(refusals.values())))
        self._subjects = [subject for subject in self._subjects if subject not in refusals]
        self._left_out = [subject.name for subject in refusals]

    def run(self, bench: Bench, with_other_bots: bool) -> Ranking:
        question, content = self._question, self._question.content
        arenas = at_telling_levels(bench, content, self._arenas)
        trials = {
            subject: strength_trial(bench, MAIN, content, arenas, subject)
            for subject in self._subjects
        }
        plan = plan_for(question, _WORK / max(len(trials), 8))
        bench.measure(list(trials.values()), plan, "Playing")
        rows = self._priced(self._rank(bench, trials, arenas))
        by_id = {subject.id: subject for subject in trials}
        ranked = {by_id[row.id]: trials[by_id[row.id]] for row in rows}
        synergies = find_synergies(bench, arenas, ranked, self._sign)
        checks = self._other_bots(bench, arenas, ranked) if with_other_bots else []
        setting = question.setting(content, arenas, self._subjects)
        if self._left_out:
            setting.append(f"The set-up has no room for {some_of(self._left_out)}.")
        work = bench.work(setting, checks)
        return Ranking(
            work=work,
            kind=self._kind,
            rows=tuple(rows),
            synergies=tuple(synergies),
            levels_were_chosen=any(arm.stage == LEVELS for arm in work.arms),
        )

    def _rank(
        self, bench: Bench, trials: Mapping[Subject, Trial], arenas: Sequence[Arena]
    ) -> list[Strength]:
        readings = {subject.id: bench.read(trial) for subject, trial in trials.items()}
        gaps = {
            pair if self._sign > 0 else pair[::-1]: readings[pair[0]].less(readings[pair[1]])
            for pair in combinations(readings, 2)
        }
        standings = rank_by(list(readings), gaps)
        real = beyond_luck([reading.difference for reading in readings.values()])
        rows = []
        for (subject, trial), is_real in zip(trials.items(), real, strict=True):
            overall, each = effects_of(bench, trial, arenas)
            used = self._used(bench, subject, trial)
            row = Strength(
                id=subject.id,
                name=subject.name,
                group=subject.group,
                cost=subject.cost,
                copies=subject.copies,
                overall=overall,
                by_opponent=tuple(each),
                used=used,
                first_rank=standings[subject.id].first_rank,
                last_rank=standings[subject.id].last_rank,
                verdict=_verdict(self._sign * overall.delta.value if is_real else 0, used),
            )
            rows.append(row)
        margin_sign = -1 if self._kind.is_hostile else 1
        return sorted(
            rows,
            key=lambda row: (
                -self._sign * row.overall.delta.value,
                -margin_sign * row.overall.margin_delta.value,
            ),
        )

    def _used(self, bench: Bench, subject: Subject, trial: Trial) -> Estimate | None:
        if (used := self._question.lab.used(subject)) is None:
            return None
        column = (
            bench.rows(trial.plus[0], trial.deals).select(used.cast(float)).collect().to_numpy()
        )
        return share_of(column.reshape(trial.width, -1), trial.stride)

    def _priced(self, rows: list[Strength]) -> list[Strength]:
        """An entry that pays its own price is fair at 0; others, on the line of their peers."""
        metric = self._question.metric
        costed = [(row.cost, row.overall.delta.value) for row in rows if row.cost is not None]
        tolerance = WORTH_REPRICING * (metric.most - metric.least)
        line = np.zeros(1)
        if not self._kind.is_zero_sum:
            if len({cost for cost, _ in costed}) < _FEWEST_COSTS:
                return rows
            costs, deltas = np.array(costed).T
            line = np.polyfit(costs, deltas, 1)
            tolerance = max(tolerance, float(np.std(deltas - np.polyval(line, costs))))

        def priced(row: Strength) -> Strength:
            if row.cost is None:
                return row
            fair, delta = float(np.polyval(line, row.cost)), row.overall.delta
            surpluses = sorted(self._sign * (end - fair) for end in (delta.low, delta.high))
            price: Price | None = None
            if row.verdict != "untried" and surpluses[0] > tolerance:
                price = "underpriced"
            elif row.verdict != "untried" and surpluses[1] < -tolerance and row.cost:
                price = "overpriced"
            return replace(row, fair=fair, price=price)

        return list(map(priced, rows))

    def _other_bots(
        self, bench: Bench, arenas: Sequence[Arena], ranked: Mapping[Subject, Trial]
    ) -> list[BotCheck]:
        content, subjects = self._question.content, list(ranked)

        def trials_of(bot: str) -> dict[str, Trial]:
            own = at_levels_of(bench, content, {**self._question.choices, "bot": bot}, arenas)
            return {
                subject.name: strength_trial(bench, "bots", content, own, subject)
                for subject in (subjects[0], subjects[-1])
            }

        return list(check_other_bots(bench, trials_of, ranked[subjects[0]].deals))


def _verdict(strength: float, used: Estimate | None) -> Verdict:
    if used is not None and used.high < SELDOM_USED:
        return "untried"
    return "strong" if strength > 0 else "weak" if strength < 0 else "too close to call"


def _find_subjects(
    question: Question, kind: str | None, names: Sequence[str]
) -> tuple[str, list[Subject]]:
    lab, content = question.lab, question.content
    kinds = list(lab.kinds)
    if kind is not None:
        words = {each: (f"{each}s", lab.kinds[each].plural) for each in kinds}
        kinds = [NameIndex("kind", words).find(kind)]
    if not names:
        return kinds[0], [each for each in lab.subjects(content, kinds[0]) if each.is_usual]
    subjects = {each: {s.id: s for s in lab.subjects(content, each)} for each in kinds}
    entries = {
        each: {id_: content.library.entries[lab.kinds[each].entries][id_] for id_ in own}
        for each, own in subjects.items()
    }
    # Where kinds share an id, the first kind has it, and --kind reaches the others.
    everything = {id_: entry for own in reversed(entries.values()) for id_, entry in own.items()}
    index = name_index(listing(kinds, "or"), everything)
    known = {slug(word) for id_, e in everything.items() for word in (id_, e.name, *e.aliases)}
    for name in (name for name in names if slug(name) not in known):
        # Crystal is a starter, and must not pass for the beginning of Crystallize.
        for studied in lab.kinds.values():
            if entry := content.library.entries[studied.entries].get(slug(name)):
                plurals = listing([lab.kinds[word].plural for word in kinds], "or")
                raise InputError(
                    f"{entry.name} is not among the {plurals}, so it has no strength here. "
                    "`sim compare` measures a change to any entry."
                )
    ids = list(dict.fromkeys(map(index.find, names)))
    for each, own in subjects.items():
        if all(id_ in own for id_ in ids):
            return each, [own[id_] for id_ in ids]
    raise InputError(f"{listing(ids)} are not of one kind. Study each kind on its own.")
