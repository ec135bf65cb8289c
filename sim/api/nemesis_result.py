"""The result of `sim.nemesis`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import msgspec

from sim.aeons_end.game import AeonsEnd
from sim.api.arguments import one_name
from sim.api.played_result import PlayedResult, unless_brief
from sim.api.records import Record, columns, fields, frame_of
from sim.core.names import NameIndex
from sim.studies.difficulty.answer import (
    DEALT,
    ENDINGS,
    VARIED,
    Breakdowns,
    Difficulty,
    Row,
    SideStudies,
)
from sim.studies.findings import Contrast

if TYPE_CHECKING:
    import polars as pl

    from sim.reports.sections import Page
    from sim.studies.replays import Played


class NemesisResult(PlayedResult[Difficulty]):
    """How often a bot beats each nemesis, and what helps."""

    _play_side_studies: Callable[[], SideStudies] | None = None

    @cached_property
    def summary(self) -> "pl.DataFrame":
        """A row for each nemesis, from the easiest to the hardest."""
        return frame_of(map(_summary_row, self._answer.rows), rating=int, too_close_to=list[str])

    def breakdown(self, by: str) -> "pl.DataFrame":
        """What each `mage`, `card`, number of `players`, `level` or `bot` does to each win rate.

        `delta` is the win rate with a mage or card less that without, or the win rate of a changed
        set-up less this run's. The last three need the side studies, which are played on first use.
        """
        import polars as pl

        by = NameIndex.of_words("breakdown", (*DEALT, *VARIED)).find(one_name("by", by))
        if by in VARIED:
            unless_brief(self._complete().side_studies, f"only one {by}")
        figures = ["win_rate", "low", "high", "delta", "delta_low", "delta_high", "margin_delta"]
        figures += ["margin_delta_low", "margin_delta_high"]
        figures += ["bought", "bought_low", "bought_high"] * (by == "card")
        schema: dict[str, Any] = dict.fromkeys(("nemesis", by, "name"), pl.String)
        schema |= {"games": pl.Int64, **dict.fromkeys(figures, pl.Float64)}
        records = [
            {"nemesis": nemesis, **_contrast_row(by, contrast)}
            for nemesis, breakdowns in self._breakdowns()
            for contrast in breakdowns.get(by, ())
        ]
        return pl.DataFrame(records, schema | {"too_close_to_call": pl.Boolean})

    def other_bots(self) -> "pl.DataFrame":
        """The same as `breakdown("bot")`."""
        return self.breakdown("bot")

    def _breakdowns(self) -> Iterator[tuple[str, Breakdowns]]:
        side = self._answer.side_studies
        for row in self._answer.rows:
            yield row.nemesis, row.dealt | (side.nemeses[row.nemesis].varied if side else {})

    def _record(self) -> Record:
        study = self._answer
        correlation = study.rating_correlation
        rows = [
            _summary_row(row)
            | {
                f"by_{by}": [_contrast_row(by, each) for each in breakdowns[by]]
                for by in breakdowns
            }
            for row, (_, breakdowns) in zip(study.rows, self._breakdowns(), strict=True)
        ]
        return {
            "rows": rows,
            "rating_correlation": vars(correlation) if correlation else None,
            **fields(study, *VARIED),
            **self._run_record(),
            "side_study_games": study.side_studies.games if study.side_studies else 0,
        }

    def _page(self) -> "Page":
        from sim.reports.difficulty.page import difficulty_page

        return difficulty_page(self._answer)

    def _complete(self) -> Difficulty:
        if self._play_side_studies and not self._answer.side_studies:
            self._answer = replace(self._answer, side_studies=self._play_side_studies())
        return self._answer

    @property
    def _game(self) -> AeonsEnd:
        return AeonsEnd()

    def _played(self, content: Any) -> list["Played"]:
        from sim.studies.replays import Played

        game, run = self._game, self._provenance.setup
        rows = sorted(self._answer.rows, key=lambda row: row.first_index)
        setups = (msgspec.convert(each, game.setup_type) for each in run["setups"])
        return [
            Played(partial(game.match, content, setup), run["seed"], row.games)
            for setup, row in zip(setups, rows, strict=True)
        ]

    def __repr__(self) -> str:
        study = self._answer
        if len(study.rows) == 1:
            against = f"{study.rows[0].nemesis}, win_rate={study.rows[0].win_rate.value:.4g}"
        else:
            against = f"{len(study.rows)} nemeses"
        return f"<NemesisResult {against}, {study.games:,} games, {study.bot} bot>"


def _summary_row(row: Row) -> Record:
    return {
        **fields(row, "nemesis", "name", "rating", "games"),
        **columns("win_rate", row.win_rate, is_main=True),
        **fields(row, "first_rank", "last_rank"),
        "too_close_to": list(row.too_close_to),
        **columns("mean_player_turns", row.player_turns),
        **columns("mean_margin", row.margin),
        **{ending.replace("-", "_"): row.count(ending) / row.games for ending in ENDINGS},
    }


def _contrast_row(by: str, contrast: Contrast) -> Record:
    return {
        by: contrast.id,
        "name": contrast.name,
        "games": contrast.games,
        **columns("win_rate", contrast.win_rate, is_main=True),
        **columns("delta", contrast.delta),
        **columns("margin_delta", contrast.margin_delta),
        **(columns("bought", contrast.used) if contrast.used else {}),
        "too_close_to_call": contrast.too_close_to_call,
    }
