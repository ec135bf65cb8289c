"""The result of `sim.matchup`."""

from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import msgspec

from sim.api.played_result import PlayedResult, unless_brief
from sim.api.records import Record, columns, fields, figure, flat, frame_of
from sim.core.errors import InputError
from sim.l5r.game import L5R
from sim.studies.matchups.answer import RINGS, Matchups, Profile

if TYPE_CHECKING:
    import polars as pl

    from sim.reports.sections import Page
    from sim.studies.matchups.study import Study
    from sim.studies.replays import Played, Replays


class MatchupResult(PlayedResult[Matchups]):
    """How often each deck beats each opponent, and how. docs/matchups.md lists the columns."""

    _study: "Study | None" = None
    """Still able to play more, unless the run is brief or reopened."""

    @cached_property
    def summary(self) -> "pl.DataFrame":
        """A row for each deck against each opponent."""
        return frame_of(self._rows())

    @cached_property
    def ranking(self) -> "pl.DataFrame":
        """A row for each deck against the field, from the strongest down."""
        return frame_of(self._ranking(), too_close_to=list[str])

    @cached_property
    def card_use(self) -> "pl.DataFrame":
        """How often each card was used in the games in which it was held, the least used first."""
        return frame_of(self._card_use())

    def card_strength(self) -> "pl.DataFrame":
        """What each card adds to a single deck's win rate. It is played on first use."""
        if len(self._answer.decks) > 1:
            raise InputError("Cards are tried in one deck at a time. Name one with `deck`.")
        self._try_cards()
        unless_brief(self._answer.card_trials, "only the table")
        return frame_of(self._card_strength())

    def other_bots(self) -> "pl.DataFrame":
        """Each deck against the field with a weaker and a stronger bot, played on first use."""
        self._look_closer()
        unless_brief(self._answer.side_studies, "only the table")
        return frame_of(self._other_bots())

    def bid_policies(self) -> "pl.DataFrame":
        """Ways to bid honor against each other, played on first use."""
        self._look_closer()
        unless_brief(self._answer.side_studies, "only the table")
        return frame_of(self._bid_policies())

    def _record(self) -> Record:
        study = self._answer
        extra = (study.side_studies, study.card_trials)
        return {
            "rows": self._rows(),
            "ranking": self._ranking(),
            "overall": _course(study.overall),
            "card_use": self._card_use(),
            "card_strength": self._card_strength(),
            "other_bots": self._other_bots(),
            "bid_policies": self._bid_policies(),
            **fields(study, "bot", "against_bot", "second_player_fate"),
            **self._run_record(),
            "side_study_games": sum(each.games for each in extra if each),
        }

    def _complete(self) -> Matchups:
        self._try_cards()
        self._look_closer()
        return self._answer

    def _try_cards(self) -> None:
        if self._study and not self._answer.card_trials and len(self._answer.decks) == 1:
            self._answer = replace(self._answer, card_trials=self._study.try_cards())

    def _look_closer(self) -> None:
        if self._study and not self._answer.side_studies:
            self._answer = replace(self._answer, side_studies=self._study.look_closer())

    def _rows(self) -> list[Record]:
        names = self._answer.names
        return [
            {"deck": cell.deck, "against": cell.against}
            | {"name": names[cell.deck], "against_name": names[cell.against]}
            | _standing(cell.profile)
            | {"too_close_to_call": cell.too_close_to_call, "reflected": cell.reflected}
            for cell in self._answer.cells
        ]

    def _ranking(self) -> list[Record]:
        return [
            {"deck": place.deck, "name": self._answer.names[place.deck]}
            | {"first_rank": place.first_rank, "last_rank": place.last_rank}
            | {"too_close_to": list(place.too_close_to)}
            | _standing(place.profile)
            for place in self._answer.places
        ]

    def _card_use(self) -> list[Record]:
        return [flat(use, "share") for use in self._answer.card_use]

    def _card_strength(self) -> list[Record]:
        trials = self._answer.card_trials
        return [flat(worth, "delta") for worth in trials.cards] if trials else []

    def _other_bots(self) -> list[Record]:
        side = self._answer.side_studies
        return [
            {"deck": deck, "bot": check.bot, "against_bot": check.against_bot}
            | flat(shift, "win_rate")
            for check in (side.bots if side else ())
            for deck, shift in check.decks.items()
        ]

    def _bid_policies(self) -> list[Record]:
        side = self._answer.side_studies
        return [flat(cell, "win_rate") for cell in side.bids.cells] if side else []

    @property
    def _game(self) -> L5R:
        return L5R()

    @cached_property
    def _replays(self) -> "Replays":
        from sim.studies.replays import Replays

        # A match gives its decks' names, where the run has their ids.
        return Replays(self._as_played(), lambda: self.scan().drop("deck", "against"))

    def _played(self, content: Any) -> list["Played"]:
        from sim.studies.replays import Played

        game, run = self._game, self._provenance.setup
        shared = {name: run[name] for name in ("bot", "against_bot", "second_player_fate")}
        played = []
        for cell in self._answer.played:
            decks = {"deck": run["lists"][cell.deck], "against": run["lists"][cell.against]}
            match = partial(game.match, content, msgspec.convert(decks | shared, game.setup_type))
            played.append(Played(match, run["seed"], cell.profile.games))
        return played

    def _page(self) -> "Page":
        from sim.reports.matchups.page import matchup_page

        return matchup_page(self._answer)

    def __repr__(self) -> str:
        study = self._answer
        what = f"{len(study.cells)} matchups"
        if len(study.cells) == 1:
            (cell,) = study.cells
            what = f"{cell.deck} against {cell.against}, win_rate={cell.profile.win_rate.value:.4g}"
        return f"<MatchupResult {what}, {study.games:,} games, {study.bot} bot>"


def _course(profile: Profile) -> Record:
    figures = {
        **profile.endings,
        "mean_rounds": profile.rounds,
        "first_player": profile.first_player,
        "mean_bid": profile.bid,
        **{ring: profile.rings.get(ring) for ring in RINGS},
    }
    return {key: value for each in figures.items() for key, value in figure(*each).items()}


def _standing(profile: Profile) -> Record:
    figures = {
        "when_first": profile.when_first,
        "when_second": profile.when_second,
        "mean_margin": profile.margin,
        **{f"won_by_{victory}": share for victory, share in profile.won_by.items()},
    }
    return {
        "games": profile.games,
        **columns("win_rate", profile.win_rate, is_main=True),
        **_course(profile),
        **{key: value for each in figures.items() for key, value in columns(*each).items()},
    }
