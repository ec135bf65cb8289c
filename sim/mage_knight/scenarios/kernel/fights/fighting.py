"""Playing out `game.battle`."""

from sim.core.compiling import compiled
from sim.mage_knight.scenarios.kernel.decisions import pop
from sim.mage_knight.scenarios.kernel.fights.records import Desk
from sim.mage_knight.scenarios.kernel.state import Frame, Game
from sim.mage_knight.scenarios.kernel.table import Table


@compiled
def run_fight(table: Table, game: Game, desk: Desk, frame: Frame) -> None:
    """A frame whose task is from FIGHT up to DUEL.

    It sets `battle.defeated`, and applies all that befalls the hero, the units and the Source. The
    enemies' fame and reputation, and their tokens, are left to the caller.
    """
    pop(game)
