"""The kernel's outcomes as one row a game."""

from typing import Any

import numpy as np
import polars as pl

from sim.core.bots import BOTS
from sim.core.columns import Words
from sim.core.packing import word_of
from sim.core.records import Records
from sim.mage_knight.content import Content
from sim.mage_knight.scenarios.kernel.terms import Category, Cause, Ending
from sim.mage_knight.scenarios.numbering import Numbering
from sim.mage_knight.scenarios.setups import Setup, rounds_of

ENDINGS = tuple(word_of(ending) for ending in Ending if ending)
CATEGORIES = tuple(category.name.lower() for category in Category)
WOUND_COLUMNS = tuple(f"wounds_from_{cause.name.lower()}" for cause in Cause)

_COUNTS = ("turns", "fights", "defeated", "explored", "units", "wounds")


class Tabulator:
    """Makes the rows of one set-up."""

    def __init__(self, content: Content, numbering: Numbering, setup: Setup) -> None:
        self._setup = setup
        self._rounds = rounds_of(content, setup)
        self._is_team = content.scenarios[setup.scenario].is_team(setup.players)
        self._heroes = Words([*numbering.heroes], [*numbering.heroes])
        self._tactics = Words([*numbering.tactics], [*numbering.tactics])

    def rows(self, outcomes: Records) -> pl.DataFrame:
        setup, count = self._setup, len(outcomes)
        focus = outcomes["heroes"][np.arange(count), outcomes["focus"]]
        return pl.DataFrame(
            {
                "game": outcomes["index"],
                "won": outcomes["ending"] == Ending.GOAL,
                "unfinished": outcomes["ending"] == Ending.UNFINISHED,
                "ending": Words(ENDINGS, ENDINGS)(outcomes["ending"] - 1),
                "margin": outcomes["margin"].astype(np.float32),
                "scenario": pl.Series([setup.scenario] * count, dtype=pl.String),
                "players": np.full(count, setup.players, np.int16),
                "bot": pl.Series([setup.bot] * count, dtype=pl.Enum(BOTS)),
                **{n: outcomes[n] for n in ("rounds", "tiles", "cities", "mission_points")},
                "hero": self._heroes(focus["kind"]),
                "seat": outcomes["focus"] + np.int16(1),
                "score": focus["score"],
                "fame": focus["fame"],
                "heroes": self._seats(outcomes),
            }
        )

    def _seats(self, outcomes: Records) -> pl.Series:
        """A list of structs for each game."""
        players = self._setup.players
        by_game = outcomes["heroes"][:, :players]
        results = by_game.ravel()
        rounds_played = np.repeat(outcomes["rounds"], players)
        fame = results["fame_by_round"][:, : self._rounds]
        heroes = pl.DataFrame(
            {
                "hero": self._heroes(results["kind"]),
                "seat": np.tile(np.arange(1, players + 1, dtype=np.int16), len(outcomes)),
                **{name: results[name] for name in ("score", "fame", "level", "reputation")},
                "first_place": self._first_places(by_game["score"]),
                **{name: results[name] for name in _COUNTS},
                **dict(zip(CATEGORIES, results["points"].T, strict=True)),
                **dict(zip(WOUND_COLUMNS, results["wounds_by_cause"].T, strict=True)),
                "fame_by_round": pl.Series(fame).cast(pl.List(pl.Int16)),
                "tactics": self._tactics.lists(results["tactic_by_round"], rounds_played),
            }
        )
        games = pl.DataFrame(
            {"row": np.arange(len(results)) // players, "heroes": heroes.to_struct()}
        )
        return games.group_by("row", maintain_order=True).agg("heroes")["heroes"]

    def _first_places(self, scores: Any) -> pl.Series:
        """MK-G82: a tie is shared."""
        if self._is_team:
            return pl.Series([None] * scores.size, dtype=pl.Float64)
        is_top = scores == scores.max(axis=1, keepdims=True)
        return pl.Series((is_top / is_top.sum(axis=1, keepdims=True)).ravel())
