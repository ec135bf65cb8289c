"""The kernel's entry point, and the loop in which two bots fight."""

from pathlib import Path

from sim.core.compiling import compiled
from sim.core.kernels import Kernel
from sim.core.luck import below, mix
from sim.core.records import Records
from sim.core.references import record_at
from sim.mage_knight.duels.kernel.flow import apply, start
from sim.mage_knight.duels.kernel.hidden import resample_hidden
from sim.mage_knight.duels.kernel.menus import list_moves
from sim.mage_knight.duels.kernel.records import Arena, Duel, Move
from sim.mage_knight.duels.kernel.search import Mind, plan_go
from sim.mage_knight.duels.kernel.strengths import draw_up_profiles
from sim.mage_knight.duels.kernel.terms import Stage, Verb

_FOLDER = Path(__file__).parent
KERNEL = Kernel("the rules of duels", _FOLDER, _FOLDER.parents[1] / "combat" / "kernel")


@KERNEL.entry(Arena, Duel, Mind)
def fight_out(arenas: Records, duels: Records, minds: Records) -> None:
    """Play each duel, which is set up as `flow.start` wants it, to its end.

    Under another `mind.verb` it takes one step, and leaves the next moves in `mind.menu`.
    """
    arena, mind = record_at(arenas, 0), record_at(minds, 0)
    for seat in range(2):
        draw_up_profiles(arena.kits[seat], mind.judge.profiles[seat])
    for index in range(len(duels)):
        if mind.verb == Verb.FIGHT_OUT:
            _fight(arena, record_at(duels, index), mind)
        else:
            _step(arena, record_at(duels, index), mind)


def duel_address() -> int:
    """Where `calls.fight_out_at` finds this kernel, which is loaded for it."""
    return KERNEL.address_of(fight_out)


@compiled
def _fight(arena: Arena, duel: Duel, mind: Mind) -> None:
    """Every attack uses something up, and two passes end a phase, so this ends."""
    start(arena, duel)
    mind.n_planned = n_decisions = 0
    while duel.stage != Stage.OVER:
        n_decisions += 1
        apply(arena, duel, _choose(arena, duel, mind, mix(duel.bot_luck, n_decisions)))


@compiled
def _step(arena: Arena, duel: Duel, mind: Mind) -> None:
    if mind.verb == Verb.START:
        start(arena, duel)
    elif mind.verb == Verb.APPLY:
        apply(arena, duel, mind.menu.moves[mind.number])
    elif mind.verb == Verb.CHOOSE:
        apply(arena, duel, _choose(arena, duel, mind, mind.number))
    else:
        resample_hidden(arena, duel, mind.number)
    list_moves(arena, duel, mind.menu)


@compiled
def _choose(arena: Arena, duel: Duel, mind: Mind, luck: int) -> Move:
    menu = mind.menu
    if not mind.n_planned:
        list_moves(arena, duel, menu)
        if menu.n_moves == 1 or not arena.corners[duel.actor].brain.budget:
            return menu.moves[below(luck, menu.n_moves)]
        plan_go(arena, duel, mind, luck)
    mind.n_planned -= 1
    return mind.plan[mind.n_planned]
