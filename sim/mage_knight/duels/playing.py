"""Playing the duels of one set-up, and reading them back as frames or as text."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sim.core.outcomes import private_copy
from sim.core.records import Records, zeros
from sim.core.streams import Indices
from sim.mage_knight.combat.frames import bag_column
from sim.mage_knight.combat.kernel.terms import Measure
from sim.mage_knight.content import Content
from sim.mage_knight.duels import telling
from sim.mage_knight.duels.dealing import Dealer
from sim.mage_knight.duels.kernel.entry import fight_out
from sim.mage_knight.duels.kernel.search import Mind
from sim.mage_knight.duels.kernel.terms import AGGRESSOR, DEFENDER
from sim.mage_knight.duels.kernel.victory import winners_fame
from sim.mage_knight.duels.setups import PREFIXES, Setup

ENDINGS = ("won", "lost", "stand-off")
_HALVING_HARM = 5
"""The lead in wounds that gives half of what harm can add to a margin."""


class Match:
    """The duels of one set-up. A seed and an index make a duel; threads can share a match."""

    def __init__(self, content: Content, setup: Setup) -> None:
        self._dealer = Dealer(content, setup)
        standings = [(int(side.level), side.fame) for side in setup.sides]
        self._prizes = [winners_fame(*standings[seat], *standings[1 - seat]) for seat in range(2)]

    def play(self, seed: int, games: Indices) -> pl.DataFrame:
        """One row for each duel. docs/mage-knight-duels.md lists the columns."""
        games, dealer = np.asarray(games, np.int64), self._dealer
        dealt = dealer.deal(seed, games)
        fight_out(dealer.arena, dealt.duels, zeros(Mind))
        winner = dealt.duels["winner"]
        won, lost = winner == AGGRESSOR, winner == DEFENDER
        sides = [self._figures(dealt.duels, seat) for seat in range(2)]
        own, other = (side["wounds"] + side["units_wounded"] for side in sides)
        lead = other - own
        columns: dict[str, Any] = {
            "game": games,
            "attend": pl.repeat(dealer.setup.attend, len(games), dtype=pl.String, eager=True),
            "won": won,
            "unfinished": np.zeros(len(games), np.bool_),
            "ending": pl.Series(ENDINGS, dtype=pl.Enum(ENDINGS)).gather(2 - 2 * won - lost),
            "margin": (1.0 * won - lost + lead / (np.abs(lead) + _HALVING_HARM)) / 2,
            "attacks": dealt.duels["n_attacks"].astype(np.int64),
            "source": bag_column(dealer.sources, dealt.sources),
        }
        for seat, prefix in enumerate(PREFIXES):
            columns[f"{prefix}hand"] = self._hands(seat, dealt.hands[seat])
            columns |= {prefix + name: values for name, values in sides[seat].items()}
        return pl.DataFrame(columns)

    def turns(self, seed: int, games: Indices) -> pl.DataFrame:
        """One row for each attack or pass.

        Columns: `game`, `turn`, `phase`, `striker`, `attack`, `block` and `damage`.
        """
        return telling.turns(self._stories(seed, games))

    def events(self, seed: int, games: Indices) -> pl.DataFrame:
        """One row for each thing played or suffered.

        Columns: `game`, `turn`, `phase`, `role`, `event` and `text`.
        """
        return telling.events(self._stories(seed, games))

    def tell(self, seed: int, index: int) -> str:
        (story,) = self._stories(seed, np.array([index]))
        return story.text(self._prizes)

    def _figures(self, duels: Records, seat: int) -> dict[str, NDArray[Any]]:
        fighters = duels["fighters"][:, seat]
        state = fighters["state"]
        tally, wounds = state["tally"].astype(np.int64), state["wounds_taken"].astype(np.int64)
        return {
            "fame": tally[:, Measure.CARD_FAME] + self._prizes[seat] * (duels["winner"] == seat),
            "wounds": wounds,
            "knocked_out": wounds >= self._dealer.packs[seat].situation.level.hand_limit,
            "units_wounded": tally[:, Measure.UNITS_WOUNDED],
            "thefts": fighters["n_thefts"].astype(np.int64),
            "cards_played": tally[:, Measure.CARDS_PLAYED],
        }

    def _hands(self, seat: int, hands: Indices) -> pl.Series:
        distinct, places = np.unique(hands, axis=0, return_inverse=True)
        items = self._dealer.packs[seat].items
        return bag_column([[items[item].id for item in hand] for hand in distinct], places.ravel())

    def _stories(self, seed: int, games: Indices) -> Iterator[telling.Story]:
        games, dealer = np.asarray(games, np.int64), self._dealer
        dealt, arena, mind = dealer.deal(seed, games), private_copy(dealer.arena), zeros(Mind)
        dealt.duels["is_logged"] = 1
        for place, game in enumerate(games.tolist()):
            arena["n_logged"] = 0
            fight_out(arena, dealt.duels[place : place + 1], mind)
            log = arena["log"][0, : arena["n_logged"][0]].tolist()
            hands = [hands[place].tolist() for hands in dealt.hands]
            yield telling.Story(dealer, game, hands, dealer.sources[dealt.sources[place]], log)
