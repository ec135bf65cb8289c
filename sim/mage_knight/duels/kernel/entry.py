"""The kernel's entry point, and the loop in which two bots fight."""

from pathlib import Path

from sim.core.compiling import compiled
from sim.core.kernels import Kernel
from sim.core.luck import below, mix
from sim.core.records import Records
from sim.core.references import record_at
from sim.mage_knight.duels.kernel.flow import apply, start
from sim.mage_knight.duels.kernel.menus import list_moves
from sim.mage_knight.duels.kernel.records import Arena, Duel, Move
from sim.mage_knight.duels.kernel.search import Mind, plan_go
from sim.mage_knight.duels.kernel.strengths import draw_up_profiles
from sim.mage_knight.duels.kernel.terms import Stage

_FOLDER = Path(__file__).parent
KERNEL = Kernel("the rules of duels", _FOLDER, _FOLDER.parents[1] / "combat" / "kernel")


@KERNEL.entry(Arena, Duel, Mind)
def fight_out(arenas: Records, duels: Records, minds: Records) -> None:
    """Play each duel, which is set up as `flow.start` wants it, to its end."""
    arena, mind = record_at(arenas, 0), record_at(minds, 0)
    for seat in range(2):
        draw_up_profiles(arena.kits[seat], mind.judge.profiles[seat])
    for index in range(len(duels)):
        _fight(arena, record_at(duels, index), mind)


@compiled
def _fight(arena: Arena, duel: Duel, mind: Mind) -> None:
    """Every attack uses something up, and two passes end a phase, so this ends."""
    start(arena, duel)
    mind.n_planned = n_decisions = 0
    while duel.stage != Stage.OVER:
        n_decisions += 1
        apply(arena, duel, choose(arena, duel, mind, mix(duel.bot_luck, n_decisions)))


@compiled
def choose(arena: Arena, duel: Duel, mind: Mind, luck: int) -> Move:
    menu = mind.menu
    if not mind.n_planned:
        list_moves(arena, duel, menu)
        if menu.n_moves == 1 or not arena.corners[duel.actor].brain.budget:
            return menu.moves[below(luck, menu.n_moves)]
        plan_go(arena, duel, mind, luck)
    mind.n_planned -= 1
    return mind.plan[mind.n_planned]
