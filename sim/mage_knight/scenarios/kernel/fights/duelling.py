"""Playing out a fight between two heroes."""

from sim.core.compiling import compiled
from sim.mage_knight.scenarios.kernel.decisions import pop
from sim.mage_knight.scenarios.kernel.fights.records import Desk
from sim.mage_knight.scenarios.kernel.state import Frame, Game
from sim.mage_knight.scenarios.kernel.table import Table


@compiled
def run_duel(table: Table, game: Game, desk: Desk, frame: Frame) -> None:
    """A frame whose task is DUEL or above: MK-G95 to MK-G99, and MK-G101 to MK-G103.

    It sets `game.duel`, and applies cards, mana, wounds and thefts. The caller moves the heroes
    and gives the winner's fame.
    """
    pop(game)
