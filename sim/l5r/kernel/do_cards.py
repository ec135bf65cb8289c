"""Effects on cards. Each takes one card at a time, since any may start a task or ask."""

from sim.core.compiling import compiled
from sim.core.references import lowest_bit
from sim.l5r.kernel.changes import affectable, can_affect, can_copy, new_hosts
from sim.l5r.kernel.constants import skill_of
from sim.l5r.kernel.decisions import (
    answered_slot,
    ask,
    ask_piece,
    begin,
    number_of,
    offer,
    option,
)
from sim.l5r.kernel.kit import Instruction, Kit
from sim.l5r.kernel.lasting import add_lasting
from sim.l5r.kernel.log import log, log_all
from sim.l5r.kernel.opcodes import DUEL_FACTS, Fact, Op, Ref, To, Trigger
from sim.l5r.kernel.picking import add_pick, clear_picks
from sim.l5r.kernel.pieces import (
    attach,
    change_card_fate,
    change_status,
    dismiss,
    enter_play,
    legal_hosts,
    remove_piece,
    set_controller,
    set_status,
)
from sim.l5r.kernel.plays import play
from sim.l5r.kernel.pools import change_fate
from sim.l5r.kernel.selecting import amount, ref_card, ref_slots, select, slot_bit
from sim.l5r.kernel.stack import happen, happen_so
from sim.l5r.kernel.state import Frame, Game
from sim.l5r.kernel.tasks import start_bids, start_break
from sim.l5r.kernel.terms import NONE, Act, Ask, Event, Exit, Zone
from sim.l5r.kernel.zones import bit_of, owner_of, put_in_province, turn_faceup

_NEXT = 1
_WAITING = 2


@compiled
def step_on_cards(kit: Kit, game: Game, frame: Frame, step: Instruction) -> int:
    """The next instruction, or NONE while this one goes on."""
    if step.op == Op.MODIFY:
        _modify(kit, game, frame, step)
        return step.end
    if not frame.step:
        frame.step = _NEXT
        frame.todo = select(kit, game, frame, step.filter) if step.ref == NONE else 0
    elif frame.step == _WAITING:
        frame.step = _NEXT
        if step.op == Op.DUEL:
            return frame.pc + 1 if _end_duel(kit, game, frame, step) else step.end
        _take_answer(kit, game, frame, step)
    if step.ref == NONE:
        card = game.pieces[lowest_bit(frame.todo)].card if frame.todo else NONE
        frame.todo &= frame.todo - 1
    else:
        card = ref_card(game, frame, step.ref, frame.cursor)
    if card == NONE:
        frame.failed |= int(frame.cursor == 0)
        return step.end
    frame.cursor += 1
    if can_affect(kit, game, frame, step, card):
        frame.held = card
        _affect(kit, game, frame, step, card)
    else:
        frame.failed = True
    return NONE


@compiled
def _modify(kit: Kit, game: Game, frame: Frame, step: Instruction) -> None:
    each = step.ref == NONE
    slots = select(kit, game, frame, step.filter) if each else ref_slots(game, frame, step.ref)
    slots = affectable(kit, game, frame, step, slots)
    if not slots:
        return
    lasting = add_lasting(kit, game, frame, slots)
    lasting.military = amount(kit, game, frame, step.military)
    lasting.political = amount(kit, game, frame, step.political)
    lasting.glory = amount(kit, game, frame, step.glory)
    while slots and game.logging and lasting.military | lasting.political:
        piece = game.pieces[lowest_bit(slots)]
        slots &= slots - 1
        log_all(
            kit,
            game,
            Event.MODIFY,
            piece.seat,
            piece.card,
            NONE,
            lasting.military,
            lasting.political,
        )


@compiled
def _affect(kit: Kit, game: Game, frame: Frame, step: Instruction, card: int) -> None:
    op, seat, slot = step.op, frame.seat, game.place[card]
    if op == Op.BOW or op == Op.READY:
        _set_bowed(kit, game, frame, card, op == Op.BOW)
    elif op == Op.HONOR or op == Op.DISHONOR:
        change_status(kit, game, slot, 1 if op == Op.HONOR else -1)
    elif op == Op.MAKE_ORDINARY:
        set_status(kit, game, slot, 0)
    elif op == Op.REDIRECT:
        game.happened[frame.happening].card = card
    elif op == Op.ADD_FATE:
        change_card_fate(kit, game, slot, max(0, amount(kit, game, frame, step.amount)))
    elif op == Op.REMOVE_FATE:
        _remove_fate(kit, game, frame, step, slot)
    elif op == Op.DISCARD or op == Op.RETURN_TO_HAND or op == Op.RETURN_TO_DECK:
        if card >> 6 == 2 * seat and Zone.FACEUP <= game.zone[card] <= Zone.FACEDOWN:
            frame.place = game.place[card]
        dismiss(kit, game, card, step.mode)
    elif op == Op.JOIN or op == Op.SEND_HOME:
        _move(kit, game, slot, op == Op.JOIN)
    elif op == Op.PUT_INTO_PLAY:
        log(kit, game, Event.ENTER, seat, card, step.mode)
        enter_play(kit, game, seat, card, step.mode != 0)
    elif op == Op.PLAY:
        play(kit, game, seat, card, Act.ATTACH)
    elif op == Op.TAKE_CONTROL:
        add_lasting(kit, game, frame, 1 << slot)
        set_controller(kit, game, slot, seat)
    elif op == Op.STEAL_ATTACHMENT:
        _steal(kit, game, seat, card, ref_slots(game, frame, step.mode))
    elif op == Op.TURN_FACEUP:
        turn_faceup(kit, game, card)
    elif op == Op.TRADE_PROVINCES:
        _trade(kit, game, frame.card, card)
    elif op == Op.PLACE_IN_PROVINCE:
        if frame.place != NONE and game.players[seat].provinces[frame.place].holds == NONE:
            put_in_province(kit, game, card, frame.place, Zone.FACEUP)
            log(kit, game, Event.TO_PROVINCE, seat, card, frame.place)
    elif op == Op.PEEK:
        game.piles[card >> 6].known[seat] |= bit_of(card)
        log(kit, game, Event.PEEK, seat, card, 0)
    elif op == Op.BREAK:
        start_break(kit, game)
    else:
        frame.step = _WAITING
        _start_asking(kit, game, frame, step, card)


@compiled
def _start_asking(kit: Kit, game: Game, frame: Frame, step: Instruction, card: int) -> None:
    seat = frame.seat
    if step.op == Op.DUEL:
        game.duel.challenger, game.duel.challenged, game.duel.skill = frame.bearer, card, step.mode
        log_all(kit, game, Event.DUEL, seat, frame.bearer, card, step.mode, 0)
        start_bids(kit, game, Ask.DUEL_BID, step.flag)
    elif step.op == Op.MOVE_ATTACHMENT:
        ask_piece(game, Ask.NEW_HOST, seat, new_hosts(kit, game, seat, game.place[card]), False)
    else:
        begin(game, False)
        for ability in range(kit.cards[card].first_ability, kit.cards[card].end_ability):
            if can_copy(kit, ability):
                offer(game, option(Act.NUMBER, card, ability))
        ask(game, Ask.COPY, seat)


@compiled
def _take_answer(kit: Kit, game: Game, frame: Frame, step: Instruction) -> None:
    if step.op == Op.MOVE_ATTACHMENT:
        attach(kit, game, frame.seat, frame.held, answered_slot(game))
        return
    slot = game.place[frame.bearer]
    game.pieces[slot].borrowed = number_of(game.answer)
    game.borrowers |= 1 << slot
    log_all(kit, game, Event.COPY, frame.seat, frame.bearer, frame.held, 0, 0)


@compiled
def _end_duel(kit: Kit, game: Game, frame: Frame, step: Instruction) -> bool:
    """L5R-50: whether it has a winner."""
    mine, theirs = frame.bearer, frame.held
    if not slot_bit(game, mine) or not slot_bit(game, theirs):
        return False
    own = skill_of(game, game.place[mine], step.mode) + game.players[frame.seat].bid
    other = skill_of(game, game.place[theirs], step.mode) + game.players[1 - frame.seat].bid
    log_all(kit, game, Event.DUEL_RESULT, frame.seat, mine, theirs, own, other)
    if own == other:
        return False
    frame.facts = frame.facts & ~DUEL_FACTS | 1 << Fact.WON_DUEL + int(own < other)
    clear_picks(frame, Ref.WINNER)
    clear_picks(frame, Ref.LOSER)
    add_pick(kit, game, frame, Ref.WINNER, mine if own > other else theirs)
    add_pick(kit, game, frame, Ref.LOSER, theirs if own > other else mine)
    return True


@compiled
def _set_bowed(kit: Kit, game: Game, frame: Frame, card: int, bowed: bool) -> None:
    seat, bit = owner_of(card), slot_bit(game, card)
    game.stale |= kit.watchful | int(bit & game.fighting != 0)
    if bit:
        seat = game.pieces[game.place[card]].seat
        game.bowed ^= bit
    else:
        game.players[seat].stronghold_bowed = bowed
    log(kit, game, Event.BOW if bowed else Event.READY, seat, card, 0)
    if bowed and bit & game.characters:
        facts = int(frame.card == NONE or frame.seat != seat) << Fact.BY_OPPONENT_OR_RING
        happen_so(kit, game, Trigger.BOWED, seat, card, facts, NONE)


@compiled
def _remove_fate(kit: Kit, game: Game, frame: Frame, step: Instruction, slot: int) -> None:
    piece = game.pieces[slot]
    count = max(0, min(amount(kit, game, frame, step.amount), piece.fate))
    change_card_fate(kit, game, slot, -count)
    if step.mode == To.OWNER:
        change_fate(kit, game, owner_of(piece.card), count)
    elif step.mode == To.BEARER:
        change_card_fate(kit, game, game.place[frame.bearer], count)


@compiled
def _move(kit: Kit, game: Game, slot: int, joining: bool) -> None:
    piece = game.pieces[slot]
    game.fighting ^= 1 << slot
    game.stale = True
    log(kit, game, Event.JOIN if joining else Event.GO_HOME, piece.seat, piece.card, 0)
    if joining:
        happen(kit, game, Trigger.JOINED, piece.seat, piece.card)
        happen(kit, game, Trigger.COMMITTED, piece.seat, piece.card)


@compiled
def _steal(kit: Kit, game: Game, seat: int, card: int, hosts: int) -> None:
    set_controller(kit, game, game.place[card], seat)
    hosts &= legal_hosts(kit, game, seat, card)
    if hosts:
        attach(kit, game, seat, card, lowest_bit(hosts))
    else:
        remove_piece(kit, game, game.place[card], Exit.DISCARD)


@compiled
def _trade(kit: Kit, game: Game, card: int, other: int) -> None:
    provinces = game.players[owner_of(card)].provinces
    game.place[card], game.place[other] = game.place[other], game.place[card]
    provinces[game.place[card]].holds = card
    provinces[game.place[other]].holds = other
    game.stale = True
    log(kit, game, Event.TO_PROVINCE, owner_of(card), card, game.place[card])
