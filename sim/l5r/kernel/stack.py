"""The stack of tasks, and the happenings that reactions and interrupts answer (L5R-63)."""

from sim.core.compiling import compiled
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.log import give_up
from sim.l5r.kernel.state import Frame, Game
from sim.l5r.kernel.terms import MAX_DEPTH, MAX_HAPPENINGS, NONE, Task, Zone


@compiled
def top_frame(game: Game) -> Frame:
    return game.stack[game.depth - 1]


@compiled
def look_from(game: Game, frame: Frame, seat: int, card: int) -> None:
    """Make a frame the point of view of a seat's card, with nothing picked."""
    frame.seat = seat
    frame.card = frame.source = frame.bearer = card
    frame.subject = frame.happening = NONE
    frame.facts = frame.filled = frame.n_picks = 0
    if card != NONE and game.zone[card] == Zone.PLAY:
        host = game.pieces[game.place[card]].host
        if host != NONE:
            frame.bearer = game.pieces[host].card


@compiled
def push(kit: Kit, game: Game, task: int, seat: int, card: int) -> Frame:
    if game.depth < MAX_DEPTH:
        game.depth += 1
    else:
        give_up(kit, game)
    frame = top_frame(game)
    look_from(game, frame, seat, card)
    frame.task = task
    frame.step = frame.todo = frame.cursor = frame.count = frame.held = frame.failed = 0
    frame.ability = frame.place = NONE
    return frame


@compiled
def pop(game: Game) -> None:
    game.depth -= 1


@compiled
def fail(game: Game) -> None:
    """End a task that did not happen as asked. If it was a cost, that is then unpaid."""
    pop(game)
    top_frame(game).failed = True


@compiled
def is_heard(kit: Kit, game: Game, trigger: int) -> bool:
    packs, piles = kit.listeners[trigger].packs, game.piles
    listening = packs[0] & piles[0].live | packs[1] & piles[1].live
    return (listening | packs[2] & piles[2].live | packs[3] & piles[3].live | game.borrowers) != 0


@compiled
def happen(kit: Kit, game: Game, trigger: int, seat: int, card: int) -> None:
    """Note something for the next reaction window, if any card could answer it."""
    if is_heard(kit, game, trigger):
        _note(kit, game, trigger, seat, card, 0, NONE)


@compiled
def happen_so(
    kit: Kit, game: Game, trigger: int, seat: int, card: int, facts: int, detail: int
) -> None:
    if is_heard(kit, game, trigger):
        _note(kit, game, trigger, seat, card, facts, detail)


@compiled
def _note(
    kit: Kit, game: Game, trigger: int, seat: int, card: int, facts: int, detail: int
) -> None:
    if game.n_happened < MAX_HAPPENINGS:
        game.n_happened += 1
    else:
        give_up(kit, game)
    happening = game.happened[game.n_happened - 1]
    happening.trigger = trigger
    happening.seat = seat
    happening.card = card
    happening.facts = facts
    happening.detail = detail
    happening.cancelled = False


@compiled
def open_window(kit: Kit, game: Game, first: int, interrupting: bool) -> None:
    """A window for the happenings from `first` on. Earlier ones wait until it has closed."""
    frame = push(kit, game, Task.WINDOW, game.first, NONE)
    frame.cursor = first
    frame.held = game.n_heard
    frame.pc = game.n_answers
    frame.todo = interrupting
    game.n_heard = game.n_happened


@compiled
def interrupt(
    kit: Kit, game: Game, trigger: int, seat: int, card: int, facts: int, detail: int
) -> None:
    """The top frame's next step finds the result in `game.prevented` and `game.victim`."""
    game.prevented = False
    game.victim = card
    if is_heard(kit, game, trigger):
        _note(kit, game, trigger, seat, card, facts, detail)
        open_window(kit, game, game.n_happened - 1, True)
    else:
        game.resuming = True
