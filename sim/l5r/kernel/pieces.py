"""Characters and attachments: entering and leaving play, fate, status and control."""

from sim.core.compiling import compiled
from sim.core.references import clear_record, lowest_bit
from sim.l5r.kernel.constants import has_rule
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.log import give_up, log, log_all
from sim.l5r.kernel.opcodes import Fact, Mark, Rule, Trigger
from sim.l5r.kernel.pools import change_fate, change_honor
from sim.l5r.kernel.selecting import select, slot_bit
from sim.l5r.kernel.stack import fail, happen, happen_so, interrupt, look_from, pop, push
from sim.l5r.kernel.state import Frame, Game
from sim.l5r.kernel.terms import MAX_AMOUNT, MAX_PIECES, NONE, Event, Exit, Task, Type, Zone
from sim.l5r.kernel.zones import bit_of, draw, move, owner_of, send


@compiled
def twin_in_play(kit: Kit, game: Game, seat: int, card: int) -> int:
    """L5R-59: the slot of another unique card of this name that a seat owns or controls."""
    slots = game.unique if kit.cards[card].unique else 0
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        piece = game.pieces[slot]
        alike = piece.card != card and kit.cards[piece.card].kind == kit.cards[card].kind
        if alike and (piece.seat == seat or owner_of(piece.card) == seat):
            return slot
    return NONE


@compiled
def _new_piece(kit: Kit, game: Game, seat: int, card: int) -> int:
    slot = lowest_bit(~(game.characters | game.attachments))
    if slot >= MAX_PIECES:
        give_up(kit, game)
        return NONE
    move(kit, game, card, Zone.PLAY)
    game.place[card] = slot
    game.piles[card >> 6].used |= bit_of(card)
    piece, entry = game.pieces[slot], kit.cards[card]
    clear_record(piece)
    piece.card, piece.seat, piece.traits = card, seat, entry.traits
    piece.host = piece.borrowed = NONE
    game.sides[seat] |= 1 << slot
    game.strays |= int(seat != owner_of(card)) << slot
    game.unique |= entry.unique << slot
    game.fussy |= entry.fussy << slot
    game.radiant |= int(entry.end_constant > entry.first_constant) << slot
    game.early |= entry.early << slot
    game.shaken |= entry.early
    return slot


@compiled
def enter_play(kit: Kit, game: Game, seat: int, card: int, fighting: bool) -> int:
    place = game.place[card] if game.zone[card] == Zone.FACEUP else NONE
    slot = _new_piece(kit, game, seat, card)
    if slot == NONE:
        return NONE
    game.characters |= 1 << slot
    game.fighting |= int(fighting) << slot
    for skill in range(2):
        game.dashed[skill] |= (kit.cards[card].dashes >> skill & 1) << slot
    facts = int(place != NONE) << Fact.FROM_PROVINCE
    happen_so(kit, game, Trigger.ENTERED_PLAY, seat, card, facts, place)
    return slot


@compiled
def attach(kit: Kit, game: Game, seat: int, card: int, host: int) -> None:
    """Put a card on a host, from outside play or from another host."""
    if game.zone[card] != Zone.PLAY and _new_piece(kit, game, seat, card) == NONE:
        return
    slot = game.place[card]
    piece, entry = game.pieces[slot], kit.cards[card]
    if piece.host != NONE:
        game.pieces[piece.host].attached &= ~(1 << slot)
    piece.host = host
    if entry.type == Type.ATTACHMENT:
        piece.military, piece.political = entry.military, entry.political
    game.pieces[host].attached |= 1 << slot
    game.attachments |= 1 << slot
    game.strays |= int(game.pieces[host].seat != owner_of(card)) << slot
    game.newest = slot
    game.stale = game.shaken = True
    log_all(kit, game, Event.ATTACH, seat, card, game.pieces[host].card, 0, 0)
    happen(kit, game, Trigger.ATTACHED, seat, card)


@compiled
def legal_hosts(kit: Kit, game: Game, seat: int, card: int) -> int:
    """The characters that could bear a card under a seat's control (L5R-58, L5R-60)."""
    entry, hosts = kit.cards[card], game.characters
    if entry.host != NONE:
        look_from(game, game.viewer, seat, card)
        hosts &= select(kit, game, game.viewer, entry.host)
    slots = hosts & game.fussy & ~game.marked[Mark.BLANK]
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        if not kit.cards[game.pieces[slot].card].only_attachments & entry.traits:
            hosts ^= 1 << slot
    slots = game.attachments & ~slot_bit(game, card) if entry.one_per_host else 0
    while slots:
        other = game.pieces[lowest_bit(slots)]
        slots &= slots - 1
        if kit.cards[other.card].kind == entry.kind:
            hosts &= ~(1 << other.host)
    return hosts


@compiled
def set_controller(kit: Kit, game: Game, slot: int, seat: int) -> None:
    game.pieces[slot].seat = seat
    game.sides[seat] |= 1 << slot
    game.sides[1 - seat] &= ~(1 << slot)
    game.strays |= 1 << slot | game.pieces[slot].attached
    game.stale = game.shaken = True
    log(kit, game, Event.CONTROL, seat, game.pieces[slot].card, 0)


@compiled
def change_card_fate(kit: Kit, game: Game, slot: int, change: int) -> None:
    if not change:
        return
    piece = game.pieces[slot]
    piece.fate = min(piece.fate + change, MAX_AMOUNT)
    game.fated = game.fated & ~(1 << slot) | int(piece.fate > 0) << slot
    game.stale |= kit.watchful
    log_all(kit, game, Event.CARD_FATE, piece.seat, piece.card, NONE, change, piece.fate)
    if change > 0:
        happen(kit, game, Trigger.FATE_PLACED, piece.seat, piece.card)


@compiled
def remove_piece(kit: Kit, game: Game, slot: int, way: int) -> None:
    piece, rest = game.pieces[slot], ~(1 << slot)
    if piece.host != NONE:
        game.pieces[piece.host].attached &= rest
    game.shaken |= game.early >> slot & 1
    game.characters &= rest
    game.attachments &= rest
    game.bowed &= rest
    game.fighting &= rest
    game.honored &= rest
    game.dishonored &= rest
    game.fated &= rest
    game.unique &= rest
    game.fussy &= rest
    game.radiant &= rest
    game.early &= rest
    game.strays &= rest
    game.borrowers &= rest
    game.conflict.covered &= rest
    for index in range(2):
        game.sides[index] &= rest
        game.dashed[index] &= rest
    for index in range(game.n_lasting):
        game.lasting[index].targets &= rest
    # The slot may be taken again before a task gets to it.
    for depth in range(game.depth):
        frame = game.stack[depth]
        if frame.task <= Task.CONFLICT or frame.task == Task.ABILITY:
            frame.todo &= rest
    send(kit, game, piece.card, way)


@compiled
def dismiss(kit: Kit, game: Game, card: int, way: int) -> None:
    """Send any card away. A character may yet be saved."""
    if game.zone[card] != Zone.PLAY:
        send(kit, game, card, way)
    elif game.attachments & slot_bit(game, card):
        remove_piece(kit, game, game.place[card], way)
    else:
        frame = push(kit, game, Task.LEAVE, game.pieces[game.place[card]].seat, card)
        frame.held, frame.place = way, game.place[card]
        game.leaving |= 1 << frame.place


@compiled
def step_leave(kit: Kit, game: Game, frame: Frame) -> None:
    card, slot = frame.card, frame.place
    if not frame.step:
        frame.step = 1
        interrupt(kit, game, Trigger.LEAVING_PLAY, frame.seat, card, 0, NONE)
        return
    game.leaving &= ~(1 << slot)
    if game.prevented:
        log(kit, game, Event.PREVENT, frame.seat, card, 0)
        fail(game)
        return
    pop(game)
    piece = game.pieces[slot]
    seat, honor = piece.seat, (game.honored >> slot & 1) - (game.dishonored >> slot & 1)
    attached = piece.attached
    remove_piece(kit, game, slot, frame.held)
    while attached:
        other = lowest_bit(attached)
        attached &= attached - 1
        ancestral = kit.cards[game.pieces[other].card].ancestral
        remove_piece(kit, game, other, Exit.HAND if ancestral else Exit.DISCARD)
    # L5R-45, L5R-52 and L5R-53. The marks are still those that it had in play.
    change_honor(kit, game, seat, honor)
    change_fate(kit, game, seat, game.marked[Mark.COURTESY] >> slot & 1)
    draw(kit, game, seat, game.marked[Mark.SINCERITY] >> slot & 1)
    happen(kit, game, Trigger.LEFT_PLAY, seat, card)


@compiled
def can_change_status(game: Game, direction: int) -> int:
    if direction > 0:
        return game.characters & ~game.honored
    slots = game.characters & ~game.dishonored
    for seat in range(2):
        if has_rule(game, seat, Rule.NO_DISHONOR):
            slots &= game.honored | ~game.sides[seat]
    return slots


@compiled
def change_status(kit: Kit, game: Game, slot: int, direction: int) -> None:
    piece = game.pieces[slot]
    push(kit, game, Task.STATUS, piece.seat, piece.card).held = direction


@compiled
def set_status(kit: Kit, game: Game, slot: int, status: int) -> None:
    game.honored = game.honored & ~(1 << slot) | int(status > 0) << slot
    game.dishonored = game.dishonored & ~(1 << slot) | int(status < 0) << slot
    game.stale = True
    log(kit, game, Event.STATUS, game.pieces[slot].seat, game.pieces[slot].card, status)


@compiled
def step_status(kit: Kit, game: Game, frame: Frame) -> None:
    direction = frame.held
    if not frame.step:
        frame.step = 1
        interrupt(kit, game, Trigger.CHANGING_STATUS, frame.seat, frame.card, 0, direction)
        return
    card = game.victim
    happens = not game.prevented and slot_bit(game, card) & can_change_status(game, direction) != 0
    if happens and card == frame.card:
        pop(game)
    else:
        fail(game)
    if happens:
        slot = game.place[card]
        status = (game.honored >> slot & 1) - (game.dishonored >> slot & 1)
        set_status(kit, game, slot, status + direction)
        trigger = Trigger.HONORED if direction > 0 else Trigger.DISHONORED
        happen(kit, game, trigger, game.pieces[slot].seat, card)
