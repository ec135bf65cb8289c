"""Playing the fights of one set-up, and reading them back as frames or as text."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sim.core import streams
from sim.core.records import Records
from sim.core.streams import Indices
from sim.mage_knight.combat.aims import HARMS
from sim.mage_knight.combat.frames import bag_column
from sim.mage_knight.combat.kernel.solver import KERNEL
from sim.mage_knight.combat.kernel.terms import N_MEASURES, Measure
from sim.mage_knight.combat.kit import PackedSituation
from sim.mage_knight.combat.replaying import play_of
from sim.mage_knight.combat.solving import solve_all, solve_with_plan
from sim.mage_knight.content import Content
from sim.mage_knight.fights import telling
from sim.mage_knight.fights.dealing import Dealer
from sim.mage_knight.fights.setups import Setup, check_setup, full_situation

ENDINGS = ("won", "lost", "unfinished", "not-reached")

_HALVING_HARM = 5
"""The wounds that halve the margin of a win: a first hand's worth."""
_DIGITS = 9
"""Equal results of different searches differ in their last bits."""


class Match:
    """The fights of one set-up. A seed and an index make a fight; threads can share a match."""

    def __init__(self, content: Content, setup: Setup) -> None:
        check_setup(content, setup)
        self._setup = setup
        self._packed = PackedSituation(full_situation(content, setup))
        self._packed.ignore_costs()
        self._dealer = Dealer(self._packed, setup)
        self._fame = np.array([content.enemies[each.id].fame for each in self._dealer.opponents])

    def play(self, seed: int, games: Indices) -> pl.DataFrame:
        """One row for each fight.

        Columns: `game`, `enemies`, `hand`, `source`, `p_win`, `p_clean`, `expected_wounds`,
        `expected_fame`, `won` (as summons, draws and rolls then fell), `unfinished` (the search
        stopped at its budget, so a better play may exist), `ending` and `margin`.
        """
        games = np.asarray(games, np.int64)
        if not len(games):
            return self.play(seed, np.zeros(1, np.int64)).clear()
        dealer = self._dealer
        dealt = dealer.deal(seed, games)
        fights, fight_of = dealer.distinct_fights(dealt)
        verdicts = solve_all(self._packed, fights, jobs=1, label=None)
        figures = {name: each[fight_of] for name, each in self._figures(fights, verdicts).items()}
        margin = figures.pop("margin")
        won = _luck(seed, games) < figures["p_win"]
        reached = verdicts["playable"][fight_of] != 0
        unfinished = (verdicts["exact"][fight_of] == 0) | (not self._packed.complete)
        ending = np.select([won, unfinished, ~reached], [0, 2, 3], 1)
        return pl.DataFrame(
            {
                "game": games,
                "enemies": _lists([str(each) for each in dealer.opponents], dealt.lineups),
                "hand": _lists(dealer.cards, dealt.hands),
                "source": bag_column(dealer.sources, dealt.sources),
                **figures,
                "won": won,
                "unfinished": unfinished,
                "ending": pl.Series(ENDINGS, dtype=pl.Enum(ENDINGS)).gather(ending),
                "margin": margin,
            }
        )

    def turns(self, seed: int, games: Indices) -> pl.DataFrame:
        """One row for each fight, which is one turn, as its chances fell.

        Columns: `game`, `turn`, `won`, and the other fields of `Outcome`.
        """
        return telling.turns(self._stories(seed, games))

    def events(self, seed: int, games: Indices) -> pl.DataFrame:
        """One row for each step of the best play, and for each chance as it fell.

        Columns: `game`, `turn`, `phase`, `event` (a `Step.action` or a `Branch.chance`), `ids`
        (what was used, drawn or rolled) and `text`.
        """
        return telling.events(self._stories(seed, games))

    def tell(self, seed: int, index: int) -> str:
        """One fight and its best play."""
        (story,) = self._stories(seed, np.array([index]))
        return telling.tell(self._packed.situation, story)

    def _figures(self, fights: Records, verdicts: Records) -> dict[str, NDArray[np.float64]]:
        measures = np.abs(verdicts["value"]["parts"][:, :N_MEASURES])
        measures[verdicts["playable"] == 0] = 0
        p_win, enemy_fame = measures[:, Measure.WIN], measures[:, Measure.ENEMY_FAME]
        at_stake = self._fame[fights["enemies"][:, : len(self._setup.enemies)]].sum(axis=1)
        share = np.where(at_stake > 0, enemy_fame / np.maximum(at_stake, 1), p_win)
        figures = {
            "p_win": p_win,
            "p_clean": verdicts["p_clean"],
            "expected_wounds": measures[:, Measure.WOUNDS],
            "expected_fame": enemy_fame + measures[:, Measure.CARD_FAME],
            "margin": _margin(p_win, share, measures[:, HARMS].sum(axis=1)),
        }
        return {name: each.round(_DIGITS) for name, each in figures.items()}

    @cached_property
    def _thrifty(self) -> PackedSituation:
        """A row needs no costs, but a play that is told should waste nothing."""
        return PackedSituation(self._packed.situation)

    def _stories(self, seed: int, games: Indices) -> Iterator[telling.Story]:
        games = np.asarray(games, np.int64)
        dealer, packed = self._dealer, self._thrifty
        dealt = dealer.deal(seed, games)
        fights = dealer.exact_fights(dealt)
        KERNEL.load()
        for place, luck in enumerate(_luck(seed, games).tolist()):
            fight = fights[place : place + 1]
            lineup = tuple(dealer.opponents[number] for number in dealt.lineups[place])
            verdicts, plan = solve_with_plan(packed, fight)
            yield telling.Story(
                game=int(games[place]),
                lineup=lineup,
                hand=tuple(dealer.cards[number] for number in dealt.hands[place]),
                draw_pile=tuple(dealer.cards[number] for number in dealt.draw_piles[place]),
                source=dealer.sources[dealt.sources[place]],
                play=play_of(packed, lineup, fight, plan) if plan else None,
                exact=packed.complete and bool(verdicts["exact"][0]),
                luck=luck,
            )


def _luck(seed: int, games: Indices) -> NDArray[np.float64]:
    """One number settles all of a fight's chances: it is won if that is below `p_win`."""
    return streams.uniform(seed, "luck", games)


def _margin(
    p_win: NDArray[np.float64], fame_share: NDArray[np.float64], harm: NDArray[np.float64]
) -> NDArray[np.float64]:
    """A win counts 1 less the pain. A loss counts minus the mean of pain and the fame not won."""
    pain = harm / (harm + _HALVING_HARM)
    return p_win * (1 - pain) - ((1 - p_win) * pain + 1 - fame_share) / 2


def _lists(ids: Sequence[str], rows: Indices) -> pl.Series:
    if not rows.size:
        return bag_column([()], np.zeros(len(rows), np.int64))
    return pl.Series(ids, dtype=pl.String).gather(rows.ravel()).reshape(rows.shape).arr.to_list()
