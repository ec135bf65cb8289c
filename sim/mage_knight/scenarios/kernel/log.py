"""The log that a replay writes."""

from sim.core.compiling import compiled
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import MAX_EVENTS


@compiled
def note(table: Table, game: Game, event: int, seat: int, first: int, second: int) -> None:
    note_three(table, game, event, seat, first, second, 0)


@compiled
def note_three(
    table: Table, game: Game, event: int, seat: int, first: int, second: int, third: int
) -> None:
    if game.is_logged and table.n_logged < MAX_EVENTS:
        entry = table.log[table.n_logged]
        entry.event, entry.seat = event, seat
        entry.first, entry.second, entry.third = first, second, third
        table.n_logged += 1
