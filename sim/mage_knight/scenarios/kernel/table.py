"""All that stays the same across a batch of games."""

from typing import Annotated

from sim.core.compiling import compiled
from sim.core.records import Int16, Int32
from sim.mage_knight.scenarios.kernel.atlas import Atlas
from sim.mage_knight.scenarios.kernel.bots.brain import Brain
from sim.mage_knight.scenarios.kernel.deeds.records import Deeds
from sim.mage_knight.scenarios.kernel.fights.records import Armoury
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.terms import MAX_EVENTS, MAX_SEATS


class LogEntry:
    event: Int16
    seat: Int16
    first: Int32
    second: Int32
    third: Int32


class Table:
    atlas: Atlas
    deeds: Deeds
    armoury: Armoury
    brains: Annotated[list[Brain], MAX_SEATS]
    """The focus's first, and then those of the seats after it."""
    duel_address: int
    """Of the kernel of duels, in games with hero combat."""
    n_logged: int
    log: Annotated[list[LogEntry], MAX_EVENTS]
    """Written only in a copy of the table, by a game that `is_logged`."""


@compiled
def brain_of(table: Table, game: Game, seat: int) -> Brain:
    return table.brains[(seat - game.focus + game.n_seats) % game.n_seats]
