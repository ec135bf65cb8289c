"""Passing a decision to its seat's bot."""

from sim.core.compiling import compiled
from sim.core.luck import below, mix
from sim.core.references import copy_record
from sim.mage_knight.scenarios.kernel.bots.expert import Rehearsal, rehearse
from sim.mage_knight.scenarios.kernel.bots.notes import Notes
from sim.mage_knight.scenarios.kernel.bots.steady import decide, wipe
from sim.mage_knight.scenarios.kernel.fights.records import Desk
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table, brain_of
from sim.mage_knight.scenarios.kernel.terms import Ask


class Mind:
    """One thread's room for plans and look-ahead."""

    notes: Notes
    rehearsal: Rehearsal


@compiled
def forget(mind: Mind) -> None:
    """Before each game, so that none depends on the one before."""
    wipe(mind.notes)
    wipe(mind.rehearsal.notes)


@compiled
def choose(table: Table, game: Game, desk: Desk, mind: Mind) -> int:
    """The index of an option of `game.decision`."""
    notes, brain = mind.notes, brain_of(table, game, game.decision.seat)
    if brain.is_random and game.decision.kind != Ask.FIGHT:
        return below(mix(game.bot_luck, game.n_decisions), game.decision.n_options)
    copy_record(notes.own_view.effort, brain.effort)
    notes.n_finalists = 0
    index = decide(table, game, desk, notes)
    if notes.n_finalists > 1:
        rehearse(table, game, desk, notes, mind.rehearsal)
        index = decide(table, game, desk, notes)
    return index
