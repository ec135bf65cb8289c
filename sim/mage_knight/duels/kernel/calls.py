"""A duel as other kernels call it. Python gives them `entry.duel_address()`."""

from sim.core.compiling import compiled
from sim.core.linking import call_entry
from sim.mage_knight.duels.kernel.records import Arena, Duel
from sim.mage_knight.duels.kernel.search import Mind


@compiled
def fight_out_at(address: int, arena: Arena, duel: Duel, mind: Mind) -> None:
    call_entry(address, (arena, duel, mind), (1, 1, 1))
