"""Playing games of one set-up, and reading them back as frames or as text."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from sim.core.bots import BOTS, read_bot
from sim.core.columns import Words, repeated
from sim.core.outcomes import LogPart, blank_outcomes, play_logged
from sim.core.packing import word_of
from sim.core.records import Records, zeros
from sim.l5r import telling
from sim.l5r.content import ELEMENTS, Content
from sim.l5r.kernel import entries
from sim.l5r.kernel.entries import Outcome
from sim.l5r.kernel.kit import Note, RoundNote
from sim.l5r.kernel.terms import (
    CONFLICT,
    DECK_CARDS,
    DYNASTY,
    FIRST_PROVINCE,
    MAX_EVENTS,
    MAX_ROUNDS,
    NONE,
    Ending,
    Event,
)
from sim.l5r.kits import PackedKit
from sim.l5r.setups import Deck, Setup

RULES_VERSION = 2
"""Raised whenever the same seed and set-up would give another game."""
ENDINGS = tuple(word_of(ending) for ending in Ending if ending)
EVENTS = tuple(word_of(event) for event in Event)
SIDES = ("deck", "against")

_PREFIXES = ("", "against_")
_ENDINGS = Words(ENDINGS)
_BOT_TYPE = pl.Enum(BOTS)
_LOG = (LogPart(Note, MAX_EVENTS, "n_notes"), LogPart(RoundNote, MAX_ROUNDS, "rounds"))


class Match:
    """The games of one set-up. A seed and an index make a game; threads can share a match.

    Games 2k and 2k + 1 are a pair on the same shuffles, and `deck` begins the even one.
    """

    def __init__(self, content: Content, setup: Setup) -> None:
        self.content, self.setup = content, setup
        bots = [read_bot(setup.bot), read_bot(setup.against_bot)]
        self.kit = PackedKit(content, setup)
        self._fixed = pl.DataFrame(
            {
                "deck": [setup.deck.name],
                "against": [setup.against.name],
                "bot": pl.Series(bots[:1], dtype=_BOT_TYPE),
                "against_bot": pl.Series(bots[1:], dtype=_BOT_TYPE),
            }
        )

    def play(self, seed: int, games: ArrayLike) -> pl.DataFrame:
        """One row for each game, from the side of `deck`.

        Columns: `game`, `pair`, `deck`, `against`, `bot`, `against_bot`, `first` (whether `deck`
        began), `won`, `unfinished`, `ending`, `margin`, `rounds` and `decisions` (those in which
        a bot was offered several options). Then for `deck`, and again with `against_` in front:
        `honor`, `broken` (its own provinces), `mean_bid` (in draw phases), `declared_air` to
        `declared_void`, and the masks that `card_use` reads: `held_` and `used_` with `dynasty`,
        `conflict` and `fixed`.
        """
        rows = blank_outcomes(Outcome, seed, games)
        entries.play(self.kit.records, rows, zeros(Note, 0), zeros(RoundNote, 0))
        columns = {
            "game": rows["index"],
            "pair": rows["index"] >> 1,
            **repeated(self._fixed, len(rows)),
            "first": rows["index"] & 1 == 0,
            "won": rows["winner"] == 0,
            "unfinished": rows["ending"] == Ending.UNFINISHED,
            "ending": _ENDINGS(rows["ending"] - 1),
            "margin": rows["margin"].astype(np.float32),
            "rounds": rows["rounds"].astype(np.int16),
            "decisions": rows["decisions"],
        }
        for seat, prefix in enumerate(_PREFIXES):
            columns |= {prefix + name: each for name, each in _side(rows["players"][:, seat])}
        return pl.DataFrame(columns)

    def turns(self, seed: int, games: ArrayLike) -> pl.DataFrame:
        """One row for each round, as things stood at its end.

        Columns: `game`, `round`, `first` (whether `deck` was first player), and for `deck` and
        again with `against_` in front: `honor`, `fate`, `hand`, `characters`, `broken`, `bid`
        (0 if the game ended before it), `conflicts` (declared) and `favor`.
        """
        return pl.concat(_rounds(rows, rounds) for rows, _, rounds in self._logged(seed, games))

    def events(self, seed: int, games: ArrayLike) -> pl.DataFrame:
        """One row for each event.

        Columns: `game`, `round` (0 for the set-up), `event`, `side` (`deck` or `against`), `card`,
        `other` (a host, or the other duellist), `source` (the card whose ability is resolving),
        `ring`, `type`, `amount` and `after` (what results). `telling` gives each event's meaning.
        """
        return pl.concat(self._events(rows, notes) for rows, notes, _ in self._logged(seed, games))

    def tell(self, seed: int, index: int) -> str:
        """One game, round by round."""
        ((_, notes, rounds),) = self._logged(seed, [index])
        return telling.tell(self.kit, index, notes, rounds)

    def _logged(self, seed: int, games: ArrayLike) -> Iterator[tuple[Records, ...]]:
        outcomes = blank_outcomes(Outcome, seed, games)
        return play_logged(entries.play, self.kit.records, outcomes, _LOG)

    def _events(self, rows: Records, notes: Records) -> pl.DataFrame:
        cards = Words(self.kit.ids, sorted(self.content.cards))
        event, amount = notes["event"], notes["amount"]
        typed = np.where(np.isin(event, telling.TYPE_EVENTS), amount, NONE)
        return pl.DataFrame(
            {
                "game": np.repeat(rows["index"], rows["n_notes"]),
                "round": notes["round"],
                "event": Words(EVENTS)(event),
                "side": Words(SIDES)(notes["seat"]),
                **{name: cards(notes[name]) for name in ("card", "other", "source")},
                "ring": Words(ELEMENTS)(
                    np.where(np.isin(event, telling.RING_EVENTS), amount, NONE)
                ),
                "type": Words(telling.TYPES)(
                    np.where(event == Event.DECLARE, notes["after"], typed)
                ),
                "amount": amount,
                "after": notes["after"],
            }
        )


def card_use(rows: pl.DataFrame, deck: Deck, against: bool = False) -> pl.DataFrame:
    """For each `card` of one side's deck, the games in which it was `held`, and `used`.

    A card is held once it is in hand or faceup, and used once it has been played, been put into
    play or had an ability triggered. Bit n of a mask is entry n of that part of the deck.
    """
    parts = {
        "dynasty": [id_ for id_, _ in deck.dynasty],
        "conflict": [id_ for id_, _ in deck.conflict],
        "fixed": list(deck.fixed),
    }
    counts: dict[str, list[Any]] = {"card": [id_ for ids in parts.values() for id_ in ids]}
    for what in ("held", "used"):
        counts[what] = []
        for part, ids in parts.items():
            masks = rows[f"{_PREFIXES[against]}{what}_{part}"].to_numpy().astype(np.int64)
            counts[what] += [int((masks >> line & 1).sum()) for line in range(len(ids))]
    return pl.DataFrame(counts)


def _side(results: Records) -> Iterator[tuple[str, Any]]:
    yield "honor", results["honor"]
    yield "broken", results["broken"].astype(np.int16)
    means = results["bids_total"] / np.where(results["bids_made"], results["bids_made"], np.nan)
    yield "mean_bid", pl.Series(means.astype(np.float32), nan_to_null=True)
    for ring, element in enumerate(ELEMENTS):
        yield f"declared_{element}", results["rings"][:, ring].astype(np.int16)
    for what in ("held", "used"):
        yield f"{what}_dynasty", results[what][:, DYNASTY] & DECK_CARDS
        yield f"{what}_conflict", results[what][:, CONFLICT]
        yield f"{what}_fixed", (results[what][:, DYNASTY] >> FIRST_PROVINCE).astype(np.int8)


def _rounds(rows: Records, rounds: Records) -> pl.DataFrame:
    standings = rounds["players"]
    return pl.DataFrame(
        {
            "game": np.repeat(rows["index"], rows["rounds"]),
            "round": rounds["round"],
            "first": rounds["first"] == 0,
            **{
                prefix + name: standings[name][:, seat].astype(bool if name == "favor" else "i2")
                for seat, prefix in enumerate(_PREFIXES)
                for name in standings.dtype.names or ()
            },
        }
    )
