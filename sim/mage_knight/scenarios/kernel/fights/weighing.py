"""What a bot can learn of a fight before it picks one. Nothing here reads what is hidden.

    arm(table, game, desk, seat, hero.hand)
    fill_purse(game, seat, purse)
    purse.cards &= ~spent_on_moving
    weigh(table, game, desk, purse, battle, outlook)

One `arm` serves any number of purses and battles, until the hand, units or skills change or a real
fight is played at the desk. Against a face-down token, weigh each kind that `count_unseen` gives.
"""

from sim.core.compiling import compiled
from sim.core.references import clear_record
from sim.mage_knight.scenarios.kernel.atlas import Pile
from sim.mage_knight.scenarios.kernel.fights.records import Census, Desk, Outlook, Purse
from sim.mage_knight.scenarios.kernel.state import Battle, Game
from sim.mage_knight.scenarios.kernel.table import Table


@compiled
def arm(table: Table, game: Game, desk: Desk, seat: int, hand: Pile) -> None:
    """Lay out the seat's units and skills, with its real hand or an imagined one."""


@compiled
def fill_purse(game: Game, seat: int, purse: Purse) -> None:
    """All that the hero has now, in the hero's turn."""
    clear_record(purse)


@compiled
def fill_fresh_purse(game: Game, seat: int, hand: Pile, purse: Purse) -> None:
    """For a later turn: this whole hand, every skill and unwounded unit, and one die to use."""
    clear_record(purse)


@compiled
def weigh(
    table: Table, game: Game, desk: Desk, purse: Purse, battle: Battle, outlook: Outlook
) -> None:
    """Solve a battle from a purse, at `desk.orders`.

    Of the battle it reads `site`, `terrain`, `defenders` and the enemies. It is quickest to weigh
    all battles under night rules together, and likewise all that bar units.
    """
    clear_record(outlook)


@compiled
def count_unseen(table: Table, game: Game, pile: int, census: Census) -> None:
    """The tokens of a pile that could be face down or be drawn next."""
    census.total = census.n = 0
