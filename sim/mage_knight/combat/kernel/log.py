"""The log that a replay writes for the narrator."""

from sim.core.compiling import compiled
from sim.mage_knight.combat.kernel.records import Kit


@compiled
def note(kit: Kit, event: int, first: int, second: int) -> None:
    if kit.logging:
        entry = kit.log[kit.n_logged]
        entry.event = event
        entry.first = first
        entry.second = second
        kit.n_logged += 1
