"""What happens by itself between steps: illegal states end, then reactions come."""

from sim.core.compiling import compiled
from sim.core.references import count_bits, lowest_bit
from sim.l5r.kernel.constants import unable
from sim.l5r.kernel.decisions import answered_slot, ask_piece
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.log import log
from sim.l5r.kernel.opcodes import Mark
from sim.l5r.kernel.pieces import dismiss, legal_hosts, remove_piece
from sim.l5r.kernel.stack import open_window, pop, push
from sim.l5r.kernel.state import Frame, Game
from sim.l5r.kernel.terms import MOST_RESTRICTED, NONE, Ask, Event, Exit, Task


@compiled
def settle(kit: Kit, game: Game) -> bool:
    """Start one thing that is due, if any is. The top frame then has to try its step again."""
    marked = game.marked
    doubtful = marked[Mark.DOOMED] | marked[Mark.DOOMED_AT_NO_POLITICAL] | game.shaken
    if doubtful | game.fighting & unable(game) and _enforce(kit, game):
        return True
    if game.n_happened > game.n_heard:
        open_window(kit, game, game.n_heard, False)
        return True
    return False


@compiled
def _enforce(kit: Kit, game: Game) -> bool:
    if game.shaken and _shed_attachment(kit, game):
        return True
    game.shaken = False
    slots = game.fighting & unable(game)
    if slots:
        # L5R-47
        piece = game.pieces[lowest_bit(slots)]
        game.fighting ^= slots & -slots
        game.bowed |= slots & -slots
        game.stale = True
        log(kit, game, Event.GO_HOME, piece.seat, piece.card, 1)
        return True
    doomed = game.marked[Mark.DOOMED]
    slots = (doomed | game.marked[Mark.DOOMED_AT_NO_POLITICAL]) & game.characters
    slots &= ~(game.leaving | game.marked[Mark.NEVER_DISCARDED])
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        if doomed >> slot & 1 or not game.pieces[slot].political:
            dismiss(kit, game, game.pieces[slot].card, Exit.DISCARD)
            return True
    return False


@compiled
def _restricted_on(kit: Kit, game: Game, host: int) -> int:
    slots = rest = game.pieces[host].attached
    while rest:
        if not kit.cards[game.pieces[lowest_bit(rest)].card].restricted:
            slots ^= rest & -rest
        rest &= rest - 1
    return slots


@compiled
def _shed_attachment(kit: Kit, game: Game) -> bool:
    """L5R-55 and L5R-60."""
    slots = game.attachments
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        piece = game.pieces[slot]
        if not legal_hosts(kit, game, piece.seat, piece.card) >> piece.host & 1:
            remove_piece(kit, game, slot, Exit.DISCARD)
            return True
        if count_bits(game.pieces[piece.host].attached) > MOST_RESTRICTED:
            restricted = _restricted_on(kit, game, piece.host)
            if count_bits(restricted) > MOST_RESTRICTED:
                frame = push(kit, game, Task.RESTRICT, game.pieces[piece.host].seat, NONE)
                frame.todo = restricted & ~(1 << game.newest)
                return True
    return False


@compiled
def step_restrict(kit: Kit, game: Game, frame: Frame) -> None:
    if not frame.step:
        frame.step = 1
        ask_piece(game, Ask.RESTRICTED, frame.seat, frame.todo, False)
    else:
        pop(game)
        remove_piece(kit, game, answered_slot(game), Exit.DISCARD)
