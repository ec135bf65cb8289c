"""Playing each nemesis and ranking them."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

import polars as pl

from sim.aeons_end.game import AeonsEnd
from sim.core.comparisons import rank_correlation
from sim.core.playing import Arm, Run, read_in_parts, scan
from sim.core.shelves import Shelf
from sim.core.statistics import rate_estimate
from sim.studies.contrasts import Trial, judge, mean_trial
from sim.studies.difficulty.answer import DEALT, Breakdowns, Difficulty, Row, SideStudies
from sim.studies.difficulty.question import Question
from sim.studies.difficulty.side_studies import side_studies
from sim.studies.difficulty.tallies import Tallies
from sim.studies.ranking import Standing, standings
from sim.studies.replays import with_index

_Trials = Mapping[str, Mapping[str, Trial]]
"""By kind and id."""


class Study:
    def __init__(self, question: Question, shelf: Shelf) -> None:
        self._question = question
        self._run = Run(question.sampling, shelf)
        self._arms = {
            setup.nemesis: Arm.of(AeonsEnd(), question.content, setup) for setup in question.setups
        }
        for arm in self._arms.values():
            arm.recipe.build()  # A set-up that cannot be played is refused before the long work.

    def scan(self) -> pl.LazyFrame:
        """The games of the ranking, nemesis by nemesis."""
        return with_index(scan(self._arms.values()))

    def rank(self) -> Difficulty:
        run, arms, base = self._run, self._arms, self._question.setups[0]
        run.sample(list(arms.values()), self._question.budget().default, "Playing")
        places = standings({nemesis: arm.won for nemesis, arm in arms.items()})
        starts = accumulate((arm.n_games for arm in arms.values()), initial=0)
        counted = [
            self._count(nemesis, first_index, places[nemesis])
            for nemesis, first_index in zip(arms, starts, strict=False)
        ]
        rows = [row for row, _ in counted]
        rows.sort(key=lambda row: (row.win_rate.value, row.margin.value), reverse=True)
        rated = {row.nemesis: row.rating for row in rows if row.rating is not None}
        losses = [1 - row.win_rate.value for row in rows if row.nemesis in rated]
        return Difficulty(
            rows=tuple(rows),
            dealt=self._judge(_means([trials for _, trials in counted])),
            rating_correlation=rank_correlation(losses, list(rated.values())),
            players=base.players,
            level=base.level,
            bot=base.bot,
            setting=tuple(self._question.setting()),
            seed=run.sampling.seed,
            seconds=run.seconds,
            resumed_games=run.resumed_games,
        )

    def look_closer(self) -> SideStudies:
        """The side studies, once the nemeses are ranked."""
        return side_studies(self._question, self._run, self._arms)

    def _count(self, nemesis: str, first_index: int, standing: Standing) -> tuple[Row, _Trials]:
        arm, entry = self._arms[nemesis], self._question.content.nemeses[nemesis]
        tallies = Tallies(read_in_parts(arm), first_index)
        trials = {kind: tallies.trials(kind) for kind in DEALT}
        row = Row(
            nemesis=nemesis,
            name=entry.name,
            rating=entry.rating,
            first_index=first_index,
            games=arm.n_games,
            win_rate=rate_estimate(int(arm.won.sum()), arm.n_games),
            player_turns=tallies.player_turns(),
            margin=tallies.margin(),
            **standing._asdict(),
            endings=tallies.endings(),
            closeness=tallies.closeness(),
            dealt=self._judge(trials),
        )
        return row, trials

    def _judge(self, trials: _Trials) -> Breakdowns:
        """Each kind's contrasts, the most helpful first."""
        breakdowns = {}
        for kind, own in trials.items():
            entries = self._question.content.library.entries[kind]
            contrasts = judge(own, {id_: entries[id_].name for id_ in own})
            contrasts.sort(key=lambda each: (-each.delta.value, -each.margin_delta.value))
            breakdowns[kind] = tuple(contrasts)
        return breakdowns


def _means(trials: Sequence[_Trials]) -> _Trials:
    """Means over the nemeses, of whatever was tried against them all."""
    return {
        kind: {
            id_: mean_trial([own[kind][id_] for own in trials])
            for id_ in trials[0][kind]
            if all(id_ in own[kind] for own in trials)
        }
        for kind in DEALT
    }
