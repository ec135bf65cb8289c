"""Keeping the best of some options. The first of equals stays."""

from sim.aeons_end.kernel.bots.notes import Pick
from sim.aeons_end.kernel.terms import PASS
from sim.core.compiling import compiled

WORST = -1e30


@compiled
def start(pick: Pick) -> None:
    pick.option = PASS
    pick.value = WORST


@compiled
def consider(pick: Pick, option: int, value: float) -> None:
    pick.option += (value > pick.value) * (option - pick.option)  # No branch to guess wrong.
    pick.value = max(pick.value, value)
