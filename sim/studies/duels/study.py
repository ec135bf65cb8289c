"""Playing a duel for each way to attend, and with other bots."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import polars as pl

from sim.core.bots import neighbours_of
from sim.core.comparisons import paired_difference
from sim.core.playing import Arm, Run, scan
from sim.core.sampling import Sampling
from sim.core.shelves import Shelf
from sim.core.statistics import Estimate, Moments, mean_estimate, rate_estimate
from sim.mage_knight.content import Content
from sim.mage_knight.duels.describing import describe_setup, omitted_effects
from sim.mage_knight.duels.game import Duels
from sim.mage_knight.duels.setups import PREFIXES, Setup
from sim.studies.duels.answer import TOLLS, DuelOdds, OtherBot, Row
from sim.studies.findings import custom_content
from sim.studies.replays import with_index

DEFAULT_GAMES = 2000
_GAMES_FOR_OTHER_BOTS = 300


class Study:
    """The set-ups differ only in how the defender attends."""

    def __init__(
        self, content: Content, setups: Sequence[Setup], sampling: Sampling, shelf: Shelf
    ) -> None:
        self._content, self._setups = content, setups
        self._run = Run(sampling, shelf)
        self._arms = [Arm.of(Duels(), content, setup) for setup in setups]

    def scan(self) -> pl.LazyFrame:
        return with_index(scan(self._arms))

    def answer(self, brief: bool) -> DuelOdds:
        run, arms, content, setup = self._run, self._arms, self._content, self._setups[0]
        run.sample(arms, DEFAULT_GAMES, "Playing")
        seconds, resumed_games = run.seconds, run.resumed_games
        return DuelOdds(
            rows=tuple(map(_row, self._setups, arms)),
            names=setup.names(content),
            bots=(setup.sides[0].bot, setup.sides[1].bot),
            attendance_delta=_delta(arms[1], arms[0]) if len(arms) > 1 else None,
            other_bots=() if brief else tuple(self._other_bots()),
            setting=(*describe_setup(content, setup), *custom_content(content.library)),
            warnings=tuple(omitted_effects(content, setup)),
            seed=run.sampling.seed,
            seconds=seconds,
            resumed_games=resumed_games,
        )

    def _other_bots(self) -> Iterator[OtherBot]:
        """The next weaker and the next stronger, against the same defender."""
        setup, base = self._setups[0], self._arms[0]
        aggressor, defender = setup.sides
        games = min(base.n_games, _GAMES_FOR_OTHER_BOTS)
        for bot in neighbours_of(aggressor.bot):
            varied = replace(setup, sides=(replace(aggressor, bot=bot), defender))
            arm = Arm.of(Duels(), self._content, varied)
            self._run.extend({arm: games}, f"Playing the {bot} bot")
            delta = paired_difference(1.0 * arm.won, 1.0 * base.won[:games]).estimate.within(1)
            win_rate = rate_estimate(int(arm.won.sum()), games)
            yield OtherBot(bot=bot, games=games, win_rate=win_rate, delta=delta)


def _delta(first: Arm, second: Arm) -> Estimate:
    return paired_difference(1.0 * first.won, 1.0 * second.won).estimate.within(1)


def _row(setup: Setup, arm: Arm) -> Row:
    counts = pl.col([prefix + toll for prefix in PREFIXES for toll in TOLLS])
    sums = (
        scan([arm])
        .select(
            counts.sum(),
            (counts * counts).sum().name.suffix("_squared"),
            lost=(pl.col("ending") == "lost").sum(),
        )
        .collect(engine="streaming")
        .row(0, named=True)
    )
    games, wins = arm.n_games, int(arm.won.sum())
    own, other = (
        {
            toll: mean_estimate(
                Moments(games, sums[prefix + toll], sums[f"{prefix}{toll}_squared"]), least=0.0
            )
            for toll in TOLLS
        }
        for prefix in PREFIXES
    )
    return Row(
        attend=setup.attend,
        games=games,
        win_rate=rate_estimate(wins, games),
        loss_rate=rate_estimate(sums["lost"], games),
        stand_off_rate=rate_estimate(games - wins - sums["lost"], games),
        tolls=(own, other),
    )
