"""Pairs that are worth more together: picked from a study's games, then tried on fresh ones."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import combinations

import numpy as np
import polars as pl

from sim.core.comparisons import beyond_luck
from sim.core.errors import InputError
from sim.core.labs import MARGIN, Arena, Subject
from sim.studies.lab.answers import Synergy
from sim.studies.lab.bench import MAIN, Bench, Trial

_Pair = tuple[Subject, Subject]
_MOST_CONFIRMED = 6
_SUBJECTS_FOR_EACH_CONFIRMED = 8
_FEWEST_CONFIRMED = 2
_STRONGEST_PAIRED = 8
_FEWEST_DEALS_TOGETHER = 5


def find_synergies(
    bench: Bench, arenas: Sequence[Arena], ranked: Mapping[Subject, Trial], sign: int
) -> list[Synergy]:
    """`ranked` runs from the strongest, and `sign` is that of a strong entry's change."""
    deals = int(np.median([trial.deals for trial in ranked.values()]))
    if bench.question.lab.company(next(iter(ranked)).kind):
        promise = _promise_in_company(bench, ranked)
    else:
        strongest = list(ranked)[:_STRONGEST_PAIRED]
        tried = _try(bench, MAIN, arenas, list(combinations(strongest, 2)), math.ceil(deals / 8))
        promise = {
            pair: sign * bench.read(trial).difference.centre for pair, trial in tried.items()
        }
    count = min(_MOST_CONFIRMED, _FEWEST_CONFIRMED + len(ranked) // _SUBJECTS_FOR_EACH_CONFIRMED)
    best = sorted((pair for pair in promise if promise[pair] > 0), key=lambda pair: -promise[pair])
    trials = _try(bench, "synergies", arenas, best[:count], math.ceil(deals * 2 / 3))
    differences = [bench.read(trial).difference for trial in trials.values()]
    synergies = [
        Synergy(
            ids=(one.id, other.id),
            names=(one.name, other.name),
            games=trial.games,
            delta=difference.estimate,
            is_confirmed=is_real and sign * difference.value > 0,
        )
        for ((one, other), trial), difference, is_real in zip(
            trials.items(), differences, beyond_luck(differences), strict=True
        )
    ]
    return sorted(synergies, key=lambda synergy: -sign * synergy.delta.value)


def _try(
    bench: Bench, stage: str, arenas: Sequence[Arena], pairs: Sequence[_Pair], deals: int
) -> dict[_Pair, Trial]:
    """Both and neither, less each alone."""
    question, trials = bench.question, {}
    for pair in pairs:
        with suppress(InputError):  # The set-up has no room for both.
            sides = []
            for present in (pair, (), pair[:1], pair[1:]):
                absent = [subject for subject in pair if subject not in present]
                words = (f"{'with' if each in present else 'without'} {each.id}" for each in pair)
                arranged = question.arranged(question.content, arenas, present, absent)
                sides.append(bench.side(stage, ", ".join(words), question.content, arranged))
            trials[pair] = Trial(tuple(sides[:2]), tuple(sides[2:]))
    bench.play(dict.fromkeys(trials.values(), deals), "Trying pairs")
    return trials


def _promise_in_company(bench: Bench, trials: Mapping[Subject, Trial]) -> dict[_Pair, float]:
    """How much more each entry added where another happened to be dealt, in standard errors.

    The margin is read, since it varies less with luck than a win does.
    """
    lab, kind = bench.question.lab, next(iter(trials)).kind
    peers = {peer.id: peer for peer in lab.subjects(bench.question.content, kind)}
    surplus: dict[_Pair, float] = defaultdict(float)
    variance: dict[_Pair, float] = defaultdict(float)
    for subject, trial in trials.items():
        gains = bench.read(trial, MARGIN).by_deal
        # A deal brings the same company against every opponent.
        dealt = bench.rows(trial.plus[0][:1], trial.deals).select(
            pl.col(lab.company(kind)).cast(str)
        )
        company = (
            dealt.collect()[:: trial.stride]
            .with_row_index("deal")
            .unpivot(index="deal")
            .drop_nulls()
        )
        for id_, deals in company.group_by("value").agg("deal").sort("value").iter_rows():
            if id_ != subject.id and _FEWEST_DEALS_TOGETHER <= len(deals) < len(gains):
                one, other = sorted((subject, peers[id_]), key=lambda each: each.id)
                surplus[one, other] += (gains[deals] - gains.mean()).sum()
                variance[one, other] += len(deals) * gains.var()
    return {pair: surplus[pair] / math.sqrt(variance[pair]) for pair in surplus if variance[pair]}
