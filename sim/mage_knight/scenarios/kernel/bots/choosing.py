"""Passing a decision to its seat's bot."""

from sim.core.compiling import compiled
from sim.core.luck import below, mix
from sim.mage_knight.scenarios.kernel.fights.records import Desk
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table


class Mind:
    """One thread's room for plans and look-ahead."""

    n_plans: int


@compiled
def forget(mind: Mind) -> None:
    """Before each game, so that none depends on the one before."""
    mind.n_plans = 0


@compiled
def choose(table: Table, game: Game, desk: Desk, mind: Mind) -> int:
    """The index of an option of `game.decision`."""
    return below(mix(game.bot_luck, game.n_decisions), game.decision.n_options)
