"""The paired effect of a change to the content, or of a second set-up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sim.core.comparisons import beyond_luck
from sim.core.english import listing, some_of
from sim.core.errors import InputError
from sim.core.labs import MARGIN, WIN_RATE, Arena, Choices
from sim.studies.lab.answers import Comparison
from sim.studies.lab.bench import MAIN, Bench, Trial
from sim.studies.lab.effects import check_other_bots, effects_of
from sim.studies.lab.plans import plan_for
from sim.studies.lab.question import Question

_WORK = 800


@dataclass(frozen=True)
class Versus:
    """A second set-up: its own choices, and how many of the last files and changes are its own."""

    words: str
    choices: Choices
    n_files: int
    n_changes: int


class CompareStudy:
    """The question's content is that of the second side, which has all that the first has."""

    def __init__(self, question: Question, versus: Versus | None) -> None:
        self._question, self._versus = question, versus
        self._after = question.content
        self._before, self._change = _first_side(question, versus)
        entries_before = self._before.library.entries
        self._changed = [
            (kind, id_)
            for kind, entries in self._after.library.entries.items()
            for id_, entry in entries.items()
            if entries_before[kind].get(id_) != entry
        ]
        if not self._changed:
            self._after = self._before
        self._arenas = self._both_arenas({})

    def _both_arenas(self, overrides: Choices) -> tuple[list[Arena], list[Arena]]:
        lab, before, after = self._question.lab, self._before, self._after
        kept = [(kind, id_) for kind, id_ in self._changed if id_ in before.library.entries[kind]]
        added = [entry for entry in self._changed if entry not in kept]
        own = {**self._question.choices, **overrides}
        other = {**own, **(self._versus.choices if self._versus else {})}
        second = lab.arenas(after, lab.involve(after, other, kept + added))
        try:
            first = lab.arenas(before, lab.involve(before, own, kept))
        except InputError:
            if self._versus or not added:
                raise
            first = []
        ids = [[arena.id for arena in side] for side in (first, second)]
        one, many = lab.opponent
        if self._versus is None and ids[0] != ids[1]:
            raise InputError(
                f"The set-up needs what only {self._change} has, so there is no unchanged game to "
                f"compare with. Name any {one} that both have, or say what to change with --set. "
                f"To set a new {one} beside an old one, name the new one in --versus."
            )
        if len(first) != len(second):
            raise InputError(
                f"The two set-ups have {len(first)} and {len(second)} {many}. Name as many in each."
            )
        return first, second

    def _trial(self, bench: Bench, stage: str, arenas: tuple[list[Arena], list[Arena]]) -> Trial:
        before = bench.side(stage, "before", self._before, arenas[0])
        return Trial((bench.side(stage, "after", self._after, arenas[1]),), (before,))

    def run(self, bench: Bench, with_other_bots: bool) -> Comparison:
        question, trial = self._question, self._trial(bench, MAIN, self._arenas)
        bench.measure([trial], plan_for(question, _WORK, each_opponent=True), "Playing")
        arenas = list(map(_merged, *self._arenas))
        overall, each = effects_of(bench, trial, arenas)
        reading, rows = bench.read(trial), [overall]
        is_real = beyond_luck([reading.difference])
        if len(each) > 1:
            rows += each
            is_real += beyond_luck([reading.against(n).difference for n in range(len(each))])

        def trials_of(bot: str) -> dict[str, Trial]:
            return {"The change": self._trial(bench, "bots", self._both_arenas({"bot": bot}))}

        is_about_bots = self._versus is not None and "bot" in self._versus.choices
        checks = []
        if with_other_bots and not is_about_bots and not reading.is_exactly_zero:
            checks = list(check_other_bots(bench, trials_of, trial.deals))
        return Comparison(
            work=bench.work(self._setting(), checks),
            change=self._change,
            rows=tuple(rows),
            is_real=tuple(is_real),
            margin_is_real=beyond_luck([bench.read(trial, MARGIN).difference])[0],
            is_identical=reading.is_exactly_zero,
            wins=effects_of(bench, trial, arenas, WIN_RATE)[0]
            if question.metric.is_reward
            else None,
        )

    def _setting(self) -> Sequence[str]:
        first = self._question.setting(self._before, self._arenas[0])
        second = self._question.lab.setting(self._after, self._arenas[1])
        ids = [[arena.id for arena in side] for side in self._arenas]
        if ids[0] != ids[1]:
            second = [f"Against {some_of([arena.name for arena in self._arenas[1]])}.", *second]
        return [*first, *(f"Second set-up: {line}" for line in second if line not in first)]


def _first_side(question: Question, versus: Versus | None) -> tuple[Any, str]:
    """The content before the change, and the change in words."""
    library = question.content.library
    files, changes = library.custom_files, library.changes
    if versus is not None:
        own = changes[: len(changes) - versus.n_changes]
        return question.reload(own, len(files) - versus.n_files), versus.words
    if changes:
        return question.reload(()), listing(changes)
    return question.reload((), 0), listing(path for path, _ in files) or "no change"


def _merged(before: Arena, after: Arena) -> Arena:
    return after if before.id == after.id else replace(after, name=f"{before.name} to {after.name}")
