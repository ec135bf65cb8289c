"""The result of `sim.duel`."""

from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import msgspec

from sim.api.played_result import PlayedResult, unless_brief
from sim.api.records import Record, columns, flat, frame_of
from sim.core.games import PlayableGame
from sim.studies.duels.answer import DuelOdds, Row

if TYPE_CHECKING:
    import polars as pl

    from sim.reports.sections import Page
    from sim.studies.replays import Played


class DuelResult(PlayedResult[DuelOdds]):
    """How a fight between two heroes ends, as the aggressor sees it."""

    @cached_property
    def summary(self) -> "pl.DataFrame":
        """A row for each way in which the defender attends."""
        return frame_of(map(_summary_row, self._answer.rows))

    def other_bots(self) -> "pl.DataFrame":
        """The first row's win rate with a weaker and a stronger bot for the aggressor."""
        unless_brief(self._answer.other_bots, "only one bot")
        return frame_of(self._other_bots())

    def _other_bots(self) -> list[Record]:
        return [flat(each, "win_rate") for each in self._answer.other_bots]

    def _record(self) -> Record:
        odds = self._answer
        return {
            "rows": list(map(_summary_row, odds.rows)),
            "bot": odds.bots[0],
            "against_bot": odds.bots[1],
            "attendance_delta": vars(odds.attendance_delta) if odds.attendance_delta else None,
            "other_bots": self._other_bots(),
            **self._run_record(),
        }

    def _page(self) -> "Page":
        from sim.reports.duels.page import duel_page

        return duel_page(self._answer)

    @property
    def _game(self) -> PlayableGame[Any, Any]:
        from sim.mage_knight.duels.game import Duels

        return Duels()

    def _played(self, content: Any) -> list["Played"]:
        from sim.studies.replays import Played

        game, run = self._game, self._provenance.setup
        setups = (msgspec.convert(each, game.setup_type) for each in run["setups"])
        return [
            Played(partial(game.match, content, setup), run["seed"], row.games)
            for setup, row in zip(setups, self._answer.rows, strict=True)
        ]

    def __repr__(self) -> str:
        odds = self._answer
        rates = ", ".join(f"{row.attend} win_rate={row.win_rate.value:.4g}" for row in odds.rows)
        return f"<DuelResult {' against '.join(odds.names)}, {rates}, {odds.games:,} games>"


def _summary_row(row: Row) -> Record:
    record: Record = {"attend": row.attend, "games": row.games}
    record |= columns("win_rate", row.win_rate, is_main=True)
    record |= columns("loss_rate", row.loss_rate) | columns("stand_off_rate", row.stand_off_rate)
    for prefix, tolls in zip(("", "against_"), row.tolls, strict=True):
        for toll, mean in tolls.items():
            record |= columns(f"{prefix}mean_{toll}", mean)
    return record
