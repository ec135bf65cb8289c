"""What one thing does to a win rate: a mage or card that was dealt, or a changed set-up."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.core.comparisons import (
    Difference,
    beyond_luck,
    paired_difference,
    unpaired_difference,
)
from sim.core.statistics import Estimate, Moments, mean_estimate, rate_estimate
from sim.studies.findings import Contrast


class Sums(NamedTuple):
    """Some games, as the sums of their wins and margins."""

    wins: Moments
    margins: Moments


class Sample(NamedTuple):
    """Games in order. In a mean over several set-ups, `wins` holds shares."""

    wins: NDArray[Any]
    margins: NDArray[np.float64]


@dataclass(frozen=True)
class Trial:
    """A contrast that has yet to be judged, with the others of its family."""

    games: int
    win_rate: Estimate
    wins: Difference
    margins: Difference
    used: Estimate | None = None


def with_against_without(part: Sums, whole: Sums, used: int | None = None) -> Trial:
    """The games that were dealt something against the rest. `used` counts those that used it."""
    games = part.wins.games
    return Trial(
        games,
        rate_estimate(part.wins.total, games),
        unpaired_difference(part.wins, whole.wins.less(part.wins)),
        unpaired_difference(part.margins, whole.margins.less(part.margins), least=-1),
        None if used is None else rate_estimate(used, games),
    )


def changed_against_base(changed: Sample, base: Sample) -> Trial:
    """Two set-ups on the same luck."""
    # Margins run from -1 to 1, and a paired difference takes values from 0 to 1.
    halved = paired_difference((changed.margins + 1) / 2, (base.margins + 1) / 2)
    return Trial(
        len(changed.wins),
        win_rate_of(changed),
        paired_difference(changed.wins, base.wins),
        Difference(*(2 * figure for figure in halved)),
    )


def win_rate_of(sample: Sample) -> Estimate:
    wins = sample.wins
    if wins.dtype == np.bool_:
        return rate_estimate(int(wins.sum()), len(wins))
    return mean_estimate(Moments.of(wins), least=0, most=1)


def mean_sample(samples: Sequence[Sample]) -> Sample:
    """Set-ups on one seed share their deals, so each deal counts once, with its mean result."""
    games = min(len(sample.wins) for sample in samples)
    return Sample(
        np.mean([sample.wins[:games] for sample in samples], axis=0),
        np.mean([sample.margins[:games] for sample in samples], axis=0),
    )


def mean_trial(trials: Sequence[Trial]) -> Trial:
    """The mean over set-ups. Averaging their errors too is safe however they are correlated."""
    used = [trial.used for trial in trials if trial.used is not None]
    return Trial(
        sum(trial.games for trial in trials),
        _mean_estimate([trial.win_rate for trial in trials]),
        Difference(*_means(trial.wins for trial in trials)),
        Difference(*_means(trial.margins for trial in trials)),
        _mean_estimate(used) if used else None,
    )


def _mean_estimate(estimates: Iterable[Estimate]) -> Estimate:
    return Estimate(*_means((each.value, each.low, each.high) for each in estimates))


def _means(records: Iterable[Sequence[float]]) -> list[float]:
    return [fmean(figures) for figures in zip(*records, strict=True)]


def judge(trials: Mapping[str, Trial], names: Mapping[str, str]) -> list[Contrast]:
    """Contrasts that a reader sees together, corrected for how many they are."""
    verdicts = beyond_luck([trial.wins for trial in trials.values()])
    return [
        Contrast(
            id=id_,
            name=names[id_],
            games=trial.games,
            win_rate=trial.win_rate,
            delta=trial.wins.estimate.within(1),
            margin_delta=trial.margins.estimate.within(2),
            too_close_to_call=not is_real,
            used=trial.used,
        )
        for (id_, trial), is_real in zip(trials.items(), verdicts, strict=True)
    ]
