"""Answering a question about a round: by counting if that is affordable, or else from a sample."""

import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from sim.core.batches import in_order
from sim.core.progress import progress_bar
from sim.core.records import Records
from sim.core.sampling import MAX_GAMES, Sampling
from sim.core.statistics import wilson_interval
from sim.core.tallies import Tally
from sim.mage_knight.cycling import describing
from sim.mage_knight.cycling.counting import count_hands, count_rounds
from sim.mage_knight.cycling.dealers import Dealer
from sim.mage_knight.cycling.dealing import NO_CARD, QUANTITIES, deal_rounds
from sim.mage_knight.cycling.findings import HandTurn, RoundCycle
from sim.mage_knight.cycling.measuring import Gauges, Weights, no_weights
from sim.mage_knight.cycling.round import Round
from sim.mage_knight.cycling.ways import MEASURES

if TYPE_CHECKING:
    import polars as pl

DEFAULT_GAMES = 2000
MOST_HANDS = 8000
_AFFORDABLE_POSITIONS = 150_000
_BATCH = 200
_EXAMPLE_GAMES = 200
_MEANS = ("cards", "wounds", "deck", *MEASURES)


def answer(round_: Round, sampling: Sampling) -> tuple[RoundCycle, Callable[[], "pl.DataFrame"]]:
    """The findings, and what makes the frame of games. An exact answer deals some as examples."""
    started = time.perf_counter()
    gauges = Gauges(round_)
    countable = round_.spend == "all" and count_hands(round_, gauges) <= MOST_HANDS
    if countable and sampling.games is None:
        weights, dealt, games = count_rounds(round_, gauges), None, 0
    else:
        weights, dealt = _sample(round_, gauges, sampling)
        games = int(dealt["game"][-1]) + 1
    rows = _rows(round_, weights, games)
    lengths = {
        "mean_turns": _length(weights, len(rows), games, least_in_deck=0),
        "deck_lasts": _length(weights, len(rows), games, least_in_deck=1),
    }
    findings = RoundCycle(
        title=describing.title(round_),
        setting=tuple(describing.setting(round_)),
        policy=tuple(describing.policy(round_)),
        omitted_effects=tuple(describing.omissions(round_)),
        need=round_.need,
        rows=rows,
        mean_turns=lengths["mean_turns"].mean,
        deck_lasts=lengths["deck_lasts"].mean,
        intervals={name: tally.mean_interval() for name, tally in lengths.items() if games},
        method="sampled" if games else "exact",
        games=games,
        seed=sampling.seed,
        seconds=time.perf_counter() - started,
    )

    def make_games() -> "pl.DataFrame":
        examples = np.arange(_EXAMPLE_GAMES)
        turns = deal_rounds(round_, gauges, sampling.seed, examples) if dealt is None else dealt
        return _frame(round_, gauges, turns)

    return findings, make_games


def _sample(round_: Round, gauges: Gauges, sampling: Sampling) -> tuple[Weights, Records]:
    most = sampling.games or (MAX_GAMES if sampling.precision else DEFAULT_GAMES)
    expected = min(most, round(sampling.precision**-2)) if sampling.precision else most
    dealer = Dealer(round_, gauges, sampling.seed)
    spans = [range(first, min(most, first + _BATCH)) for first in range(0, most, _BATCH)]
    batches = [partial(dealer.deal, span) for span in spans]
    label: str | None = "Dealing rounds"
    if not (sampling.games or sampling.precision):
        # The cost so far decides the size, and it depends on what one search has remembered.
        batches, label = [partial(dealer.deal_within, _AFFORDABLE_POSITIONS, spans)], None
    weights, dealt = no_weights(), []
    with (
        progress_bar(label, expected) as count_done,
        in_order(batches, sampling.python_workers) as results,
    ):
        for turns in results:
            dealt.append(turns)
            for name in QUANTITIES:
                pairs, counts = np.unique(turns[["turn", name]], return_counts=True)
                for (turn, value), count in zip(pairs.tolist(), counts.tolist(), strict=True):
                    weights[turn, name][value] += count
            count_done(int(turns["game"][-1] - turns["game"][0]) + 1)
            if sampling.precision and _half_width(round_, weights) <= sampling.precision:
                break
    return weights, np.concatenate(dealt)


def _half_width(round_: Round, weights: Weights) -> float:
    """The widest interval of a chance on a turn that at least half the rounds have."""
    names = ("need",) if round_.need else MEASURES
    tallies = [Tally.of(each) for (_, name), each in weights.items() if name in names]
    games = max(tally.total for tally in tallies)
    intervals = (
        wilson_interval(tally.at_least(value), int(tally.total))
        for tally in tallies
        if 2 * tally.total >= games
        for value in range(len(tally.weights))
    )
    return max(high - low for low, high in intervals) / 2


def _rows(round_: Round, weights: Weights, games: int) -> tuple[HandTurn, ...]:
    rows = []
    for turn in sorted({turn for turn, _ in weights}):
        tallies = {name: Tally.of(weights[turn, name]) for name in QUANTITIES}
        reached = tallies["cards"].total
        chances = {"p_rest": tallies["rest"].mean}
        chances |= {"p_need": tallies["need"].mean} if round_.need else {}
        figures: dict[str, Any] = {"p_need": None, **chances}
        figures |= {name: tallies[name].mean for name in _MEANS}
        intervals = {}
        if games:
            intervals["p_reached"] = wilson_interval(reached / games, games)
            intervals |= {name: wilson_interval(p, int(reached)) for name, p in chances.items()}
            intervals |= {name: tallies[name].mean_interval() for name in _MEANS}
        rows.append(
            HandTurn(
                turn=turn,
                p_reached=min(1.0, reached / (games or 1)),
                distribution={name: tallies[name].chances for name in MEASURES},
                games=int(reached) if games else 0,
                intervals=intervals,
                **figures,
            )
        )
    return tuple(rows)


def _length(weights: Weights, turns: int, games: int, least_in_deck: int) -> Tally:
    """How many turns of a round begin with so many cards in the deck."""
    lasting = [float(games or 1)]
    for turn in range(1, turns + 1):
        lasting.append(sum(w for left, w in weights[turn, "deck"].items() if left >= least_in_deck))
    return Tally(tuple(max(0.0, now - later) for now, later in pairwise([*lasting, 0.0])))


def _frame(round_: Round, gauges: Gauges, turns: Records) -> "pl.DataFrame":
    import polars as pl

    names = pl.List(pl.String)
    hands = [[round_.deck[c] for c in hand if c != NO_CARD] for hand in turns["hand"].tolist()]
    frame = pl.DataFrame({name: turns[name].astype(np.int64) for name in ("game", "turn", *_MEANS)})
    frame.insert_column(2, pl.Series("hand", hands, names))
    rolls = pl.Series("source", [list(roll) for roll in gauges.source.rolls], names)
    frame.insert_column(3, rolls.gather(turns["roll"].astype(np.int64)))
    flags = {"rests": turns["rest"], **({"meets_need": turns["need"]} if round_.need else {})}
    return frame.with_columns(pl.Series(name, flag > 0) for name, flag in flags.items())
