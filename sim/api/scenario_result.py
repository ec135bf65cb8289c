"""The result of `sim.scenario`."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import msgspec

from sim.api.arguments import one_name
from sim.api.maps import map_at, save_map
from sim.api.played_result import PlayedResult, unless_brief
from sim.api.records import Record, columns, fields, figure, flat, frame_of
from sim.core.content import PathLike
from sim.core.names import NameIndex
from sim.mage_knight.scenarios.game import Scenarios
from sim.studies.scenarios.answer import (
    VARIED,
    Place,
    Profile,
    ScenarioDifficulty,
    ScenarioRow,
)

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.figure import Figure

    from sim.reports.sections import Page
    from sim.studies.replays import Played
    from sim.studies.scenarios.study import Study

_PLAYED_APART = (*VARIED, "tactic")
_BREAKDOWNS = ("scenario", "seat", "round", "wounds", *_PLAYED_APART)


class ScenarioResult(PlayedResult[ScenarioDifficulty]):
    """How each hero fares in each scenario. docs/scenarios.md lists the columns."""

    _study: "Study | None" = None
    """Still able to play more, unless the run is reopened."""
    _is_brief = True

    @cached_property
    def summary(self) -> "pl.DataFrame":
        """A row for each hero in each scenario."""
        return frame_of(self._rows(), too_close_to=list[str])

    def breakdown(self, by: str) -> "pl.DataFrame":
        """The figures by something other than the hero. It has no rows where `by` does not apply.

        Args:
            by: `scenario`, `seat`, `round` (fame) or `wounds` (their causes); or one of the side
                studies, which are played on first use: `players`, `city_levels`, `bot`, `tactic`.
        """
        by = NameIndex.of_words("breakdown", _BREAKDOWNS).find(one_name("by", by))
        if by in _PLAYED_APART:
            self._look_closer()
            unless_brief(self._answer.scenarios[0].side_studies, f"no games by {by}")
        return frame_of(self._breakdown(by))

    def other_bots(self) -> "pl.DataFrame":
        """The same as `breakdown("bot")`."""
        return self.breakdown("bot")

    def map(self, index: int | None = None, path: PathLike | None = None) -> "Figure":
        """One game's map, with the heroes' routes.

        Args:
            index: A value of the column `index` in `games`. Left out: a typical game.
            path: Also write the figure to this `.svg`, `.png` or `.pdf` file.

        Raises:
            InputError: As `replay` does, or if the file cannot be written.
        """
        from sim.reports.scenarios.map_figure import game_map

        first = self._answer.scenarios[0]
        chosen = first.typical_map if index is None else None
        chosen = chosen or map_at(self, first.typical if index is None else index)
        return game_map(chosen) if path is None else save_map(chosen, path)

    def _record(self) -> Record:
        study = self._answer
        sides = [row.side_studies for row in study.scenarios if row.side_studies]
        return {
            "rows": self._rows(),
            **{f"by_{by}": self._breakdown(by) for by in _BREAKDOWNS},
            **fields(study, "bot", "against_bot", "pvp"),
            **self._run_record(),
            "side_study_games": sum(side.games for side in sides),
        }

    def _work_done(self) -> str:
        from sim.reports.work import in_points, work_done

        study = self._answer
        reached = f"{in_points(study.precision)} of goal rate"
        # One game says nothing of how scores scatter.
        if all(hero.profile.games > 1 for hero in study.heroes):
            reached += f", and {study.score_precision:.1f} of score"
        return work_done(study, reached)

    def _complete(self) -> ScenarioDifficulty:
        self._look_closer()
        if self._study and not self._answer.scenarios[0].typical_map:
            self._answer = self._study.chart(self._answer)
        return self._answer

    def _look_closer(self) -> None:
        if self._study and not (self._is_brief or self._answer.scenarios[0].side_studies):
            self._answer = self._study.look_closer(self._answer)

    def _rows(self) -> list[Record]:
        return [
            {"scenario": row.scenario, "players": row.players}
            | {"hero": hero.id, "name": hero.name, "bot": hero.bot}
            | _standing(hero)
            | {"too_close_to": list(hero.too_close_to)}
            for row in self._answer.scenarios
            for hero in row.heroes
        ]

    def _breakdown(self, by: str) -> list[Record]:
        rows = self._answer.scenarios
        return [{"scenario": row.scenario} | each for row in rows for each in _records(row, by)]

    @property
    def _game(self) -> Scenarios:
        return Scenarios()

    def _played(self, content: Any) -> list["Played"]:
        from sim.studies.replays import Played

        game, study = self._game, self._answer
        setups = [each for row in study.scenarios for each in row.played]
        return [
            Played(
                partial(game.match, content, msgspec.convert(each.setup, game.setup_type)),
                study.seed,
                each.games,
            )
            for each in setups
        ]

    def _page(self) -> "Page":
        from sim.reports.scenarios.page import scenario_page

        return scenario_page(self._answer)

    def __repr__(self) -> str:
        study, first = self._answer, self._answer.scenarios[0]
        what = f"{len(study.scenarios)} scenarios"
        if len(study.scenarios) == 1:
            what = f"{first.scenario}, win_rate={first.profile.win_rate.value:.4g}"
        return f"<ScenarioResult {what}, {study.games:,} games, {study.bot} bot>"


def _figures(profile: Profile) -> Record:
    return {
        "games": profile.games,
        **columns("win_rate", profile.win_rate, is_main=True),
        **figure("first_place_rate", profile.first_place),
        **columns("mean_score", profile.score),
        **columns("mean_fame", profile.fame),
        **columns("mean_rounds", profile.rounds),
        **columns("mean_margin", profile.margin),
        "unfinished": profile.unfinished / profile.games,
    }


def _standing(place: Place) -> Record:
    return _figures(place.profile) | {"first_rank": place.first_rank, "last_rank": place.last_rank}


def _records(row: ScenarioRow, by: str) -> Iterator[Record]:
    side = row.side_studies
    if by == "scenario":
        own = {"name": row.name, "players": row.players, "city_levels": list(row.city_levels)}
        yield own | _figures(row.profile) | {"typical": row.typical}
    elif by == "seat":
        yield from ({"seat": int(seat.id)} | _standing(seat) for seat in row.seats)
    elif by == "round":
        for hero in row.heroes:
            for number, fame in enumerate(hero.course.fame_by_round, 1):
                yield {"hero": hero.id, "round": number} | columns("mean_fame", fame, is_main=True)
    elif by == "wounds":
        for hero in row.heroes:
            for cause, mean in hero.course.wounds.items():
                yield {"hero": hero.id, "cause": cause} | columns("mean_wounds", mean, is_main=True)
    elif by == "tactic":
        yield from (flat(each, "delta") for each in (side.tactics if side else ()))
    else:
        for each in side.varied.get(by, ()) if side else ():
            yield (
                {by: int(each.value) if by == "players" else each.value}
                | _figures(each.profile)
                | figure("delta", each.delta)
                | figure("score_delta", each.score_delta)
                | {"moves_goal": each.moves_goal, "moves_score": each.moves_score}
            )
