"""A hero's turn, up to its end (MK-G18 to MK-G30)."""

from sim.core.compiling import compiled
from sim.mage_knight.scenarios.kernel.actions import offer_effects, use_effect
from sim.mage_knight.scenarios.kernel.clock import call_round
from sim.mage_knight.scenarios.kernel.decisions import (
    ask,
    ask_whether,
    offer,
    offer_pass,
    pop,
    push,
    take_answer,
)
from sim.mage_knight.scenarios.kernel.deeds.standing import age_standing
from sim.mage_knight.scenarios.kernel.heroes import hand_size
from sim.mage_knight.scenarios.kernel.interacting import may_plunder, plunder
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.state import Frame, Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.tactics import knack_of
from sim.mage_knight.scenarios.kernel.terms import NONE, Act, Ask, Event, Knack, Stage, Task
from sim.mage_knight.scenarios.kernel.turn_start import start_turn

_ARRIVE, _CALL, _END, _AGAIN = range(4)


@compiled
def run_turn(table: Table, game: Game, frame: Frame) -> None:
    seat, hero, answer = frame.seat, game.heroes[frame.seat], take_answer(game)
    step = frame.step
    frame.step += 1
    if step == _ARRIVE:
        age_standing(table, game, seat)
        if hero.is_face_down:
            hero.is_face_down = 0
            note(table, game, Event.SKIPS, seat, 0, 0)
            frame.step = _AGAIN
        else:
            _open_window(table, game, seat)
    elif step == _CALL:
        may_call = not hero.deck.n and game.caller == NONE
        if may_call and hand_size(hero) and answer == NONE:
            frame.step = _CALL
            ask_whether(game, Ask.CALL_ROUND, seat)
        elif may_call and answer != Act.PASS:
            call_round(table, game, seat)
            pop(game)
        elif hero.deck.n or hand_size(hero):
            must_rest = hero.hand_wounds and not hero.hand.n
            push(game, Task.MAIN, seat, 0, 0)
            start_turn(table, game, seat, Stage.RESTING if must_rest else Stage.MOVING)
        else:
            note(table, game, Event.SKIPS, seat, 0, 0)
            pop(game)
    elif step == _END:
        if hero.turn.stage != Stage.WAITING:  # A joint assault ends its turns itself.
            push(game, Task.END_TURN, seat, 0, 0)
    elif hero.turn.goes_again:
        hero.turn.goes_again -= 1
        frame.step = _ARRIVE
    else:
        pop(game)


@compiled
def _open_window(table: Table, game: Game, seat: int) -> None:
    push(game, Task.WINDOW, seat, 0, 0)
    if knack_of(table, game.heroes[seat]) == Knack.BANK_CARDS:
        push(game, Task.USE_TACTIC, seat, Knack.BANK_CARDS, 0)


@compiled
def run_window(table: Table, game: Game, frame: Frame) -> None:
    """MK-G21. A defender's window (MK-G92) is the same one as that before the next turn."""
    seat, answer = frame.seat, take_answer(game)
    turn = game.heroes[seat].turn
    if answer == NONE:
        offer_pass(game)
        if not turn.has_plundered and may_plunder(table, game, seat):
            offer(game, Act.PLUNDER, 0, 0)
        offer_effects(table, game, seat)
        ask(game, Ask.WINDOW, seat)
    elif answer == Act.PASS:
        pop(game)
    elif answer == Act.PLUNDER:
        turn.has_plundered = 1
        plunder(table, game, seat)
    else:
        use_effect(table, game, seat, answer)
