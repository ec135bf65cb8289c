"""The results of `sim.cards`, `sim.compare`, `sim.tune` and `sim.market`."""

import shlex
from abc import abstractmethod
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

import msgspec

from sim.api.played_result import PlayedResult
from sim.api.provenance import as_flags, custom_flags
from sim.api.records import Record, columns, fields, frame_of
from sim.core.content import SavedFile
from sim.core.errors import InputError
from sim.core.games import Match, PlayableGame, StudiedGame
from sim.core.statistics import Estimate
from sim.games import GAMES
from sim.studies.lab.answers import (
    Answer,
    Comparison,
    Effect,
    MarketSearch,
    Outcome,
    PlayedArm,
    Point,
    Ranking,
    Strength,
    Tuning,
)

if TYPE_CHECKING:
    import polars as pl

    from sim.reports.sections import Page
    from sim.studies.replays import Played

_Answer = TypeVar("_Answer", bound=Answer)


class LabResult(PlayedResult[_Answer]):
    """`games` holds every game of the study, with its `stage` and its `side`."""

    @abstractmethod
    def _rows(self) -> list[Record]: ...

    @abstractmethod
    def _figures(self) -> list[Estimate]:
        """Those whose precision was asked for."""

    @cached_property
    def summary(self) -> "pl.DataFrame":
        """The rows that `--json` prints. docs/balance.md lists the columns."""
        return frame_of(self._rows(), cost=int, price=str)

    def other_bots(self) -> "pl.DataFrame":
        """The main figures with a weaker and a stronger bot, which play if `out` is given."""
        if not self._answer.work.other_bots:
            raise InputError(
                "Other bots play only where the game has bots, `out` is given and `brief` is not."
            )
        return frame_of(self._other_bots())

    def _other_bots(self) -> list[Record]:
        checks = self._answer.work.other_bots
        return [fields(check, "bot", "label", "games") | vars(check.figure) for check in checks]

    def _record(self) -> Record:
        work = self._answer.work
        return {
            "rows": self._rows(),
            "metric": work.metric.name,
            "other_bots": self._other_bots(),
            "precision": self._precision,
            **fields(work, "seed", "games", "seconds", "resumed_games", "unfinished"),
        }

    @property
    def _precision(self) -> float:
        return max(figure.half_width for figure in self._figures())

    def _work_done(self) -> str:
        from sim.reports.work import in_points, work_done

        work, metric = self._answer.work, self._answer.work.metric
        if metric.is_rate:
            return work_done(work, in_points(self._precision))
        return work_done(work, f"{self._precision:.{metric.decimals}f} of {metric.name}")

    @property
    def _game(self) -> PlayableGame[Any, Any]:
        setup = self._provenance.setup
        return cast(StudiedGame, GAMES[setup["game"]]).lab(setup["choices"]).game

    def _played(self, content: Any) -> list["Played"]:
        from sim.studies.replays import Played

        game, files = self._game, [SavedFile(*file) for file in self._provenance.custom_content]

        @cache
        def load(n_files: int, changes: tuple[str, ...]) -> Any:
            return game.load_content(files[:n_files], changes)

        def match(arm: PlayedArm) -> Match:
            setup = msgspec.convert(arm.setup, game.setup_type)
            return game.match(load(arm.n_files, arm.changes), setup)

        return [Played(partial(match, arm), arm.seed, arm.games) for arm in self._answer.work.arms]

    def _next_command(self) -> str:
        step = self._page().next_step
        run = self._provenance
        if step is None:
            return ""
        flags = {**run.setup["choices"], **step.flags}
        # `sim nemesis` takes its names without a flag.
        names = flags.pop("nemesis") if step.command == ("nemesis",) else []
        custom = custom_flags(run.custom_content, run.changes)
        return shlex.join(["sim", *step.command, *names, *as_flags(flags), *custom])

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._page().title}, {self._answer.work.games:,} games>"


def _effect_row(effect: Effect) -> Record:
    return {
        "games": effect.games,
        **columns("delta", effect.delta, is_main=True),
        **columns("margin_delta", effect.margin_delta),
        **columns("before", effect.before),
        **columns("after", effect.after),
    }


class CardsResult(LabResult[Ranking]):
    """Each entry's strength, from the strongest down."""

    def _page(self) -> "Page":
        from sim.reports.lab.cards import ranking_page

        return ranking_page(self._answer)

    def _figures(self) -> list[Estimate]:
        return [row.overall.delta for row in self._answer.rows]

    def _rows(self) -> list[Record]:
        return [
            {"card": row.id, "name": row.name, "type": row.group, "cost": row.cost}
            | ({"copies": row.copies} if row.copies else {})
            | _effect_row(row.overall)
            | (columns(self._answer.kind.use, row.used) if row.used else {})
            | fields(row, "first_rank", "last_rank", "verdict", "price")
            for row in self._answer.rows
        ]

    def _against_each(self, row: Strength) -> list[Record]:
        opponent = self._answer.work.opponent[0]
        return [
            {opponent: each.opponent, "level": each.level or None, **_effect_row(each)}
            for each in row.by_opponent
        ]

    @cached_property
    def by_opponent(self) -> "pl.DataFrame":
        """A row for each entry against each nemesis or enemy pile."""
        rows = self._answer.rows
        records = ({"card": row.id, **each} for row in rows for each in self._against_each(row))
        return frame_of(records, level=str)

    def _pairs(self) -> list[Record]:
        return [
            {"card": each.ids[0], "partner": each.ids[1], "games": each.games}
            | columns("delta", each.delta, is_main=True)
            | {"confirmed": each.is_confirmed}
            for each in self._answer.synergies
        ]

    @cached_property
    def synergies(self) -> "pl.DataFrame":
        """The most promising pairs, with what each adds beyond its parts on fresh games."""
        import polars as pl

        figures = dict.fromkeys(("delta", "low", "high"), float)
        schema = {"card": str, "partner": str, "games": int, **figures, "confirmed": bool}
        return pl.DataFrame(self._pairs(), schema)

    def _record(self) -> Record:
        record, key = super()._record(), f"by_{self._answer.work.opponent[0]}"
        for shown, row in zip(record["rows"], self._answer.rows, strict=True):
            shown[key] = self._against_each(row)
        return record | {"synergies": self._pairs()}


class CompareResult(LabResult[Comparison]):
    """The second side less the first. With several opponents, the first row is their mean."""

    def _page(self) -> "Page":
        from sim.reports.lab.compare import comparison_page

        return comparison_page(self._answer)

    def _figures(self) -> list[Estimate]:
        return [row.delta for row in self._answer.rows]

    def _rows(self) -> list[Record]:
        from sim.reports.lab.compare import verdict

        study = self._answer
        return [
            {study.work.opponent[0]: row.opponent, "name": row.name}
            | _effect_row(row)
            | {"verdict": verdict(study, place)}
            for place, row in enumerate(study.rows)
        ]


class TuneResult(LabResult[Tuning]):
    """The answer in the first row and its neighbours after it, all on fresh games."""

    @property
    def value(self) -> int:
        """The value nearest to the target. See `outcome` for whether it meets it."""
        return self._answer.confirmed[0].value

    @property
    def outcome(self) -> Outcome:
        """`met`; `between` two values; `out of range`; or `no effect`."""
        return self._answer.outcome

    @cached_property
    def curve(self) -> "pl.DataFrame":
        """A row for each value that the search tried, with the columns of `summary`."""
        return frame_of(map(self._point_row, self._answer.curve))

    def _page(self) -> "Page":
        from sim.reports.lab.tune import tuning_page

        return tuning_page(self._answer)

    def _figures(self) -> list[Estimate]:
        return [point.figure for point in self._answer.confirmed]

    def _rows(self) -> list[Record]:
        return list(map(self._point_row, self._answer.confirmed))

    def _point_row(self, point: Point) -> Record:
        level = columns(self._answer.work.metric.key, point.level, is_main=True)
        strength = columns("delta", point.strength) if point.strength else {}
        return {"value": point.value, "games": point.games, **level, **strength}

    def _record(self) -> Record:
        study = self._answer
        return super()._record() | {
            **fields(study, "path", "now", "target", "outcome"),
            "value": self.value,
            "curve": list(map(self._point_row, study.curve)),
        }


class MarketResult(LabResult[MarketSearch]):
    """The winner of the race in the first row and the other finalists after it, on fresh games."""

    @property
    def market(self) -> list[str]:
        """The winner's nine cards, as `sim.nemesis` takes them."""
        return list(self._answer.offers[0].ids)

    def _page(self) -> "Page":
        from sim.reports.lab.market import market_page

        return market_page(self._answer)

    def _figures(self) -> list[Estimate]:
        return [offer.win_rate for offer in self._answer.offers]

    def _rows(self) -> list[Record]:
        return [
            {"market": list(offer.ids), "games": offer.games}
            | columns("win_rate", offer.win_rate, is_main=True)
            | columns("mean_margin", offer.margin)
            for offer in self._answer.offers
        ]

    def _record(self) -> Record:
        at_random = columns("win_rate", self._answer.at_random, is_main=True)
        return super()._record() | {"market": self.market, "random_market": at_random}
