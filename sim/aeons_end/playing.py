"""Playing games of one set-up, and reading them back as frames or as text."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from sim.aeons_end import telling
from sim.aeons_end.content import Content
from sim.aeons_end.kernel import entries
from sim.aeons_end.kernel.entries import Outcome
from sim.aeons_end.kernel.kit import Note, TurnNote
from sim.aeons_end.kernel.mind import Mind
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.terms import (
    MAX_EVENTS,
    MAX_PLAYERS,
    MAX_TURNS,
    N_PILES,
    NONE,
    Ending,
    Event,
)
from sim.aeons_end.kits import PackedKit
from sim.aeons_end.setups import Setup
from sim.core.bots import BOTS
from sim.core.columns import Words, repeated
from sim.core.outcomes import LogPart, blank_outcomes, play_logged
from sim.core.packing import word_of
from sim.core.records import Records, zeros

RULES_VERSION = 1
"""Raised whenever the same seed and set-up would give another game."""
ENDINGS = tuple(word_of(ending) for ending in Ending if ending)
EVENTS = tuple(word_of(event) for event in Event)

_KEPT = 64
_HARMS = (Event.HURT, Event.HURT_GRAVEHOLD)
_ENDINGS = Words(ENDINGS)
_LOG = (LogPart(Note, MAX_EVENTS, "n_notes"), LogPart(TurnNote, MAX_TURNS, "turns"))


def _play(kit: Records, outcomes: Records, notes: Records, turns: Records) -> None:
    entries.play(kit, zeros(Game), zeros(Mind), outcomes, notes, turns)


@lru_cache(_KEPT)
def _words(ids: tuple[str, ...], all_ids: tuple[str, ...]) -> Words:
    """Kept, since a study builds thousands of matches from the same entries."""
    return Words(ids, sorted(all_ids))


@lru_cache(_KEPT)
def _fixed_columns(
    content: Content, nemesis: str, level: str, players: int, bot: str
) -> list[pl.Series]:
    return [
        pl.Series("nemesis", [nemesis], pl.Enum(sorted(content.nemeses))),
        pl.Series("level", [level], pl.Enum(list(content.levels))),
        pl.Series("players", [players], pl.Int8),
        pl.Series("bot", [bot], pl.Enum(BOTS)),
    ]


class Match:
    """The games of one set-up. A seed and an index make a game; threads can share a match.

    Names are Enum columns over all of the content's ids, so frames of several matches concatenate.
    """

    def __init__(self, content: Content, setup: Setup) -> None:
        self.content, self.setup = content, setup
        self.kit = kit = PackedKit(content, setup)
        self._cards = _words(tuple(kit.cards), tuple(content.cards))
        self._mages = _words(tuple(kit.mages), tuple(content.mages))
        self._threats = _words(tuple(kit.threats), tuple(content.nemesis_cards))
        self._fixed = _fixed_columns(content, setup.nemesis, setup.level, setup.players, setup.bot)

    def play(self, seed: int, games: ArrayLike) -> pl.DataFrame:
        """One row for each game.

        Columns: `game`, `nemesis`, `level`, `players`, `bot`, `mage_1` to `mage_4`, `pile_1` to
        `pile_9`, `bought_1` to `bought_9` (copies gained), `won`, `unfinished`, `ending`, `turns`,
        `player_turns`, `nemesis_turns`, `gravehold_life`, `nemesis_life`, `player_life` (the sum),
        `exhausted` (how many) and `margin`. A won game's margin is the share left of whatever was
        nearest to losing it; another's is minus the share of the job still to do.
        """
        rows = blank_outcomes(Outcome, seed, games)
        _play(self.kit.records, rows, zeros(Note, 0), zeros(TurnNote, 0))
        rows["mages"][:, self.setup.players :] = NONE
        ending, count = rows["ending"], len(rows)
        mages, piles = self._mages(rows["mages"].T.ravel()), self._cards(rows["piles"].T.ravel())
        return pl.DataFrame(
            {
                "game": rows["index"],
                **repeated(self._fixed, count),
                **{f"mage_{n + 1}": mages.slice(n * count, count) for n in range(MAX_PLAYERS)},
                **{f"pile_{n + 1}": piles.slice(n * count, count) for n in range(N_PILES)},
                **{f"bought_{n + 1}": rows["bought"][:, n] for n in range(N_PILES)},
                "won": ending <= Ending.OUTLASTED,
                "unfinished": ending == Ending.UNFINISHED,
                "ending": _ENDINGS(ending - 1),
                "turns": rows["turns"],
                "player_turns": rows["player_turns"],
                "nemesis_turns": rows["turns"] - rows["player_turns"],
                "gravehold_life": rows["gravehold_life"],
                "nemesis_life": rows["nemesis_life"],
                "player_life": rows["player_life"],
                "exhausted": rows["exhausted"],
                "margin": rows["margin"].astype(np.float32),
            }
        )

    def turns(self, seed: int, games: ArrayLike) -> pl.DataFrame:
        """One row for each turn, as things stood at its end.

        Columns: `game`, `turn` (from 1), `whose` (a mage's id, or `nemesis`), `player` (from 1),
        `gravehold_life`, `nemesis_life`, `life_1` to `life_4`, `tokens` (all the nemesis's counters
        together), and for a player's turn `hand` (at its start), `aether` (gained), `damage`
        (dealt) and `gained`.
        """
        return pl.concat(self._turns(rows, turns) for rows, _, turns in self._logged(seed, games))

    def events(self, seed: int, games: ArrayLike) -> pl.DataFrame:
        """One row for each event.

        Columns: `game`, `turn` (0 for the set-up), `event`, `player` (from 1), `card` (the player
        card concerned), `nemesis_card` (the one concerned), `source` (the player card whose effect
        it is), `blame` (the nemesis card that is resolving, through any unleashes), `amount`,
        `after` (the life, charges or tokens that result) and `harm` (the life that a player or
        Gravehold lost).
        """
        return pl.concat(self._events(rows, notes) for rows, notes, _ in self._logged(seed, games))

    def tell(self, seed: int, index: int) -> str:
        """One game, turn by turn."""
        ((rows, notes, turns),) = self._logged(seed, [index])
        return telling.tell(self.kit, rows[0], notes, turns)

    def _logged(self, seed: int, games: ArrayLike) -> Iterator[tuple[Records, ...]]:
        return play_logged(_play, self.kit.records, blank_outcomes(Outcome, seed, games), _LOG)

    def _turns(self, rows: Records, turns: Records) -> pl.DataFrame:
        owners, seats = np.repeat(np.arange(len(rows)), rows["turns"]), turns["seat"]
        whose = Words([*self.kit.mages, "nemesis"], sorted({*self.content.mages, "nemesis"}))
        frame = pl.DataFrame(
            {
                "game": rows["index"][owners],
                "turn": turns["turn"],
                "whose": whose(
                    np.where(seats < 0, len(self.kit.mages), rows["mages"][owners, seats])
                ),
                "player": seats + 1,
                "gravehold_life": turns["gravehold_life"],
                "nemesis_life": turns["nemesis_life"],
                **{f"life_{n + 1}": turns["lives"][:, n] for n in range(MAX_PLAYERS)},
                "tokens": turns["tokens"],
                "hand": self._cards.lists(turns["hand"], turns["n_hand"]),
                "aether": turns["aether"],
                "damage": turns["damage"],
                "gained": self._cards.lists(turns["gained"], turns["n_gained"]),
            }
        )
        absent = range(self.setup.players, MAX_PLAYERS)
        return frame.with_columns(
            pl.when(pl.col("player") > 0).then(
                pl.col("player", "hand", "aether", "damage", "gained")
            ),
            *(pl.lit(None, pl.Int8).alias(f"life_{seat + 1}") for seat in absent),
        )

    def _events(self, rows: Records, notes: Records) -> pl.DataFrame:
        event, subject = notes["event"], notes["subject"]
        about_card = np.isin(event, telling.CARD_EVENTS)
        about_threat = np.isin(event, telling.THREAT_EVENTS)
        return pl.DataFrame(
            {
                "game": np.repeat(rows["index"], rows["n_notes"]),
                "turn": notes["turn"],
                "event": Words(EVENTS)(event),
                "player": pl.Series(notes["seat"] + 1).replace(0, None),
                "card": self._cards(np.where(about_card, subject, NONE)),
                "nemesis_card": self._threats(np.where(about_threat, subject, NONE)),
                "source": self._cards(notes["source"]),
                "blame": self._threats(notes["blame"]),
                "amount": notes["amount"],
                "after": notes["after"],
                "harm": notes["amount"] * np.isin(event, _HARMS),
            }
        )
