"""The machine: run to the next decision, and take its answer."""

from sim.core.compiling import compiled
from sim.l5r.kernel.conflicts import step_conflict
from sim.l5r.kernel.constants import refresh
from sim.l5r.kernel.dealing import step_mulligan
from sim.l5r.kernel.interpreter import step_ability
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.log import give_up
from sim.l5r.kernel.pieces import step_leave, step_status
from sim.l5r.kernel.plays import step_play
from sim.l5r.kernel.rounds import step_round
from sim.l5r.kernel.settling import settle, step_restrict
from sim.l5r.kernel.stack import top_frame
from sim.l5r.kernel.state import Frame, Game
from sim.l5r.kernel.tasks import step_bids, step_break, step_discards, step_rings
from sim.l5r.kernel.terms import MAX_STEPS, Ask, Task
from sim.l5r.kernel.windows import step_actions, step_dynasty, step_window
from sim.l5r.kernel.zones import refill_all


@compiled
def advance(kit: Kit, game: Game) -> None:
    """Run until the game is over, or `game.decision` has several options."""
    while not game.ending:
        if game.stale:
            refresh(kit, game)
        if game.decision.kind:
            return
        game.n_steps += 1
        if game.n_steps > MAX_STEPS:
            give_up(kit, game)
            return
        frame = top_frame(game)
        if frame.task <= Task.WINDOW and not game.resuming:
            if settle(kit, game):
                continue
            if frame.task != Task.WINDOW and game.players[0].vacant | game.players[1].vacant:
                # L5R-20: the reactions to the departure are done.
                refill_all(kit, game, 1 - game.first)
                refill_all(kit, game, game.first)
                continue
        game.resuming = False
        _step(kit, game, frame)


@compiled
def apply(game: Game, index: int) -> None:
    """Answer the decision with one of its options."""
    game.answer = game.decision.options[index]
    game.decision.kind = Ask.NOTHING
    game.n_decisions += 1


@compiled
def _step(kit: Kit, game: Game, frame: Frame) -> None:
    task = frame.task
    if task == Task.ABILITY:
        step_ability(kit, game, frame)
    elif task == Task.ACTIONS:
        step_actions(kit, game, frame)
    elif task == Task.WINDOW:
        step_window(kit, game, frame)
    elif task == Task.CONFLICT:
        step_conflict(kit, game, frame)
    elif task == Task.ROUND:
        step_round(kit, game, frame)
    elif task == Task.DYNASTY:
        step_dynasty(kit, game, frame)
    elif task == Task.PLAY:
        step_play(kit, game, frame)
    elif task == Task.LEAVE:
        step_leave(kit, game, frame)
    elif task == Task.STATUS:
        step_status(kit, game, frame)
    elif task == Task.BREAK:
        step_break(kit, game, frame)
    elif task == Task.BID:
        step_bids(kit, game, frame)
    elif task == Task.RING:
        step_rings(kit, game, frame)
    elif task == Task.DISCARD:
        step_discards(kit, game, frame)
    elif task == Task.RESTRICT:
        step_restrict(kit, game, frame)
    else:
        step_mulligan(kit, game, frame)
