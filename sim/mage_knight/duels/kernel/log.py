"""The log of a duel."""

from sim.core.compiling import compiled
from sim.mage_knight.duels.kernel.records import Arena, Duel
from sim.mage_knight.duels.kernel.terms import MAX_EVENTS


@compiled
def note(arena: Arena, duel: Duel, event: int, seat: int, first: int, second: int) -> None:
    note_three(arena, duel, event, seat, first, second, 0)


@compiled
def note_three(
    arena: Arena, duel: Duel, event: int, seat: int, first: int, second: int, third: int
) -> None:
    if duel.is_logged and arena.n_logged < MAX_EVENTS:
        entry = arena.log[arena.n_logged]
        entry.event, entry.seat = event, seat
        entry.first, entry.second, entry.third = first, second, third
        arena.n_logged += 1
