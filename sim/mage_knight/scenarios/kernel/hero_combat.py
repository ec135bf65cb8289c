"""What comes before and after a fight between heroes (MK-G91 to MK-G94, MK-G100)."""

from sim.core.compiling import compiled
from sim.mage_knight.scenarios.kernel.conquests import conquer
from sim.mage_knight.scenarios.kernel.decisions import (
    ask,
    offer_pass,
    offer_pick,
    pop,
    push,
    take_answer,
)
from sim.mage_knight.scenarios.kernel.fights.duel_setting import fame_for_beating
from sim.mage_knight.scenarios.kernel.heroes import gain_fame
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.moving import starts_assault, step_back
from sim.mage_knight.scenarios.kernel.sighting import reveal_around
from sim.mage_knight.scenarios.kernel.state import Frame, Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE, Act, Ask, Event, Stage, Task
from sim.mage_knight.scenarios.kernel.turn_start import start_turn

_WINDOW, _ATTEND, _FIGHT, _OUTCOME = range(4)


@compiled
def run_hero_combat(table: Table, game: Game, frame: Frame) -> None:
    """`second` comes to say whether the defender attends fully."""
    seat, other, step = frame.seat, frame.first, frame.step
    frame.step += 1
    if step == _WINDOW:
        push(game, Task.WINDOW, other, 0, 0)
    elif step == _ATTEND:
        offer_pass(game)
        if game.heroes[other].hand.n:
            offer_pick(game, 0)
        ask(game, Ask.ATTEND, other)
    elif step == _FIGHT:
        frame.second = take_answer(game) != Act.PASS
        note(table, game, Event.ATTACKS_HERO, seat, other, frame.second)
        game.heroes[seat].turn.healing = 0
        game.duel.winner = NONE
        push(game, Task.DUEL, seat, other, frame.second)
        if frame.second:
            game.heroes[other].is_face_down = 1
            start_turn(table, game, other, Stage.DONE)
    else:
        attended = frame.second
        pop(game)
        _settle(table, game, seat, other)
        if attended:
            push(game, Task.END_TURN, other, 0, 0)
            push(game, Task.MAIN, other, 0, 0)


@compiled
def _settle(table: Table, game: Game, seat: int, other: int) -> None:
    winner, here = game.duel.winner, game.heroes[seat].hex
    if winner == NONE:
        step_back(table, game, seat)
        return
    loser = seat + other - winner
    note(table, game, Event.WINS_DUEL, winner, loser, 0)
    game.heroes[loser].hex = game.duel.retreat
    note(table, game, Event.RETREATS, loser, game.duel.retreat, 0)
    reveal_around(table, game, loser)
    gain_fame(table, game, winner, fame_for_beating(game.heroes[winner], game.heroes[loser]))
    if winner == seat and starts_assault(table, game, seat, here):
        conquer(table, game, seat, here)
