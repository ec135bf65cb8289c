"""What ends a round or the game (MK-G18, MK-G20). Whichever comes first fixes who still plays."""

from sim.core.compiling import compiled
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE, Event


@compiled
def is_ending(game: Game) -> bool:
    return game.turns_left != NONE


@compiled
def call_round(table: Table, game: Game, seat: int) -> None:
    note(table, game, Event.CALLS, seat, 0, 0)
    game.caller = seat
    if not is_ending(game):
        game.turns_left = game.n_order - 1


@compiled
def meet_goal(table: Table, game: Game, seat: int) -> None:
    if not game.goal_is_met:
        note(table, game, Event.GOAL, seat, 0, 0)
        game.goal_is_met = 1
        if not is_ending(game):
            game.turns_left = game.n_order
