"""What an effect on one card is worth. Each function adds to `notes.tally`."""

from sim.core.compiling import compiled
from sim.l5r.kernel.bots.equipping import (
    FOR_GOOD,
    MUTED,
    change_skills,
    equip,
    equip_best,
    is_free,
    marks_worth,
)
from sim.l5r.kernel.bots.notes import Notes
from sim.l5r.kernel.bots.prices import (
    card_power,
    chance,
    hold_price,
    honor_gain,
    power_of,
    province_worth,
    readiness,
    ready_worth,
    rounds_left,
    row_worth,
    side,
    total_skill,
    types_left,
)
from sim.l5r.kernel.changes import new_hosts
from sim.l5r.kernel.conflicts import able_defenders
from sim.l5r.kernel.constants import skill_of
from sim.l5r.kernel.kit import Instruction, Kit
from sim.l5r.kernel.opcodes import Change, Mark, Op, To
from sim.l5r.kernel.plays import affordable_hosts
from sim.l5r.kernel.selecting import amount, has_facts, ref_slots, slot_bit
from sim.l5r.kernel.stack import look_from
from sim.l5r.kernel.state import Frame, Game
from sim.l5r.kernel.terms import CONFLICT, KEEP, NONE, Period, Phase, Zone
from sim.l5r.kernel.zones import is_known, owner_of


@compiled
def _count_in(game: Game, notes: Notes, slot: int, direction: int) -> None:
    """Add a character's skill to its side, or take it away."""
    sign = side(notes, game.pieces[slot].seat)
    notes.tally.swing += direction * sign * skill_of(game, slot, game.conflict.type)


@compiled
def shift_status(kit: Kit, game: Game, notes: Notes, slot: int, direction: int) -> None:
    brain, piece = kit.brains[notes.brain], game.pieces[slot]
    change = direction * piece.glory
    change_skills(brain, game, notes, slot, change, change, FOR_GOOD)
    honor = honor_gain(kit, game, notes, piece.seat, direction)
    notes.tally.value += side(notes, piece.seat) * brain.price.status * honor / (1 + piece.fate)


@compiled
def remove(kit: Kit, game: Game, notes: Notes, slot: int, direction: int) -> None:
    """Take a piece out of play, or with -1 save it."""
    brain, piece = kit.brains[notes.brain], game.pieces[slot]
    if piece.host != NONE:
        equip(kit, game, notes, piece.seat, piece.card, piece.host, -direction)
        return
    worth = power_of(brain, game, slot) * rounds_left(game, notes, piece.fate)
    if game.phase == Phase.CONFLICT and is_free(game, slot):
        worth += readiness(brain, game, notes, slot)
    if (game.fighting & ~game.bowed) >> slot & 1:
        _count_in(game, notes, slot, -direction)
    notes.tally.value -= direction * side(notes, piece.seat) * worth


@compiled
def _opposition(kit: Kit, game: Game, notes: Notes, seat: int, slots: int) -> float:
    """The honor that these characters of a seat's would save it by being its only defenders."""
    if (
        not notes.live
        or seat == game.conflict.attacker
        or game.fighting & game.sides[seat] & ~slots
    ):
        return 0.0
    return -honor_gain(kit, game, notes, seat, -kit.unopposed_honor)


@compiled
def bring_in(kit: Kit, game: Game, notes: Notes, seat: int, card: int, fighting: bool) -> None:
    """A character enters play with no fate."""
    brain, entry, sign = kit.brains[notes.brain], kit.cards[card], side(notes, seat)
    worth = card_power(kit, brain, card) * rounds_left(game, notes, 0)
    worth += brain.body.now * brain.cards[card].ability
    if fighting:
        notes.tally.swing += sign * (entry.political if game.conflict.type else entry.military)
        worth += _opposition(kit, game, notes, seat, 0)
    elif game.phase == Phase.CONFLICT:
        worth += ready_worth(brain, notes, seat, entry.military, entry.political, entry.glory)
    notes.tally.value += sign * worth


@compiled
def add_fate(kit: Kit, game: Game, notes: Notes, slot: int, change: int) -> None:
    piece = game.pieces[slot]
    rounds = rounds_left(game, notes, piece.fate + change) - rounds_left(game, notes, piece.fate)
    power = power_of(kit.brains[notes.brain], game, slot)
    notes.tally.value += side(notes, piece.seat) * power * rounds


@compiled
def _modify(kit: Kit, game: Game, notes: Notes, frame: Frame, step: Instruction, slot: int) -> None:
    brain, piece = kit.brains[notes.brain], game.pieces[slot]
    glory = max(-piece.glory, amount(kit, game, frame, step.glory))
    status = glory * ((game.honored >> slot & 1) - (game.dishonored >> slot & 1))
    military = amount(kit, game, frame, step.military) + status
    political = amount(kit, game, frame, step.political) + status
    if step.mode == Change.DOUBLE_BASE_MILITARY:
        military += piece.base_military
    elif step.mode == Change.DOUBLE_MILITARY:
        military += piece.military
    elif step.mode == Change.SWAP_BASE_SKILLS:
        military += piece.base_political - piece.base_military
        political += piece.base_military - piece.base_political
    if step.marks >> Mark.DOOMED_AT_NO_POLITICAL & 1 and piece.political + political <= 0:
        remove(kit, game, notes, slot, 1)
        return
    change_skills(brain, game, notes, slot, military, political, step.until)
    if game.phase != Phase.CONFLICT:
        return
    free, worth = is_free(game, slot), 0.0
    if free and step.until > Period.CONFLICT:
        worth += glory * notes.glory
    if step.marks >> Mark.STAYS_READY & 1:
        look_from(game, notes.viewer, piece.seat, piece.card)
        would_tire = (game.fighting & ~game.bowed) >> slot & 1 and not free
        if would_tire and has_facts(game, notes.viewer, step.condition.facts):
            worth += readiness(brain, game, notes, slot)
    elif step.marks & MUTED or (step.marks and free and types_left(game, piece.seat)):
        worth += brain.body.now * marks_worth(brain, game, slot, step.marks)
    notes.tally.value += side(notes, piece.seat) * worth


@compiled
def _on_piece(
    kit: Kit, game: Game, notes: Notes, frame: Frame, step: Instruction, slot: int
) -> None:
    brain, piece, tally, op = kit.brains[notes.brain], game.pieces[slot], notes.tally, step.op
    sign, fighting = side(notes, piece.seat), game.fighting >> slot & 1
    if op == Op.MODIFY:
        _modify(kit, game, notes, frame, step, slot)
    elif op == Op.BOW or op == Op.READY:
        direction = 1 if op == Op.READY else -1
        if fighting:
            _count_in(game, notes, slot, direction)
        if piece.host == NONE and (not fighting or game.marked[Mark.STAYS_READY] >> slot & 1):
            tally.value += direction * sign * readiness(brain, game, notes, slot)
    elif op == Op.HONOR or op == Op.DISHONOR:
        shift_status(kit, game, notes, slot, 1 if op == Op.HONOR else -1)
    elif op == Op.MAKE_ORDINARY:
        shift_status(kit, game, notes, slot, -1 if game.honored >> slot & 1 else 1)
    elif op == Op.REDIRECT:
        direction = game.happened[frame.happening].detail
        shift_status(kit, game, notes, slot, direction)
        if slot_bit(game, frame.subject):
            shift_status(kit, game, notes, game.place[frame.subject], -direction)
    elif op == Op.ADD_FATE:
        add_fate(kit, game, notes, slot, amount(kit, game, frame, step.amount))
    elif op == Op.REMOVE_FATE:
        count = min(amount(kit, game, frame, step.amount), piece.fate)
        add_fate(kit, game, notes, slot, -count)
        if step.mode == To.OWNER:
            tally.value += sign * count * brain.price.fate
        elif step.mode == To.BEARER and slot_bit(game, frame.bearer):
            add_fate(kit, game, notes, game.place[frame.bearer], count)
    elif op == Op.JOIN or op == Op.SEND_HOME:
        direction = 1 if op == Op.JOIN else -1
        tally.value += direction * sign * _opposition(kit, game, notes, piece.seat, 1 << slot)
        if not game.bowed >> slot & 1:
            _count_in(game, notes, slot, direction)
            tally.value -= direction * sign * readiness(brain, game, notes, slot)
    elif op == Op.COPY_ABILITY:
        share = brain.body.now if game.phase == Phase.CONFLICT else 0.0
        tally.value += side(notes, frame.seat) * share * brain.cards[piece.card].ability
    elif op == Op.TAKE_CONTROL and step.until == Period.CONFLICT:
        _count_in(game, notes, slot, -2 * ((game.fighting & ~game.bowed) >> slot & 1))
    else:
        _take_away(kit, game, notes, frame, step, slot)


@compiled
def _take_away(
    kit: Kit, game: Game, notes: Notes, frame: Frame, step: Instruction, slot: int
) -> None:
    piece, op = game.pieces[slot], step.op
    remove(kit, game, notes, slot, 1)
    notes.tally.gone |= 1 << slot
    if op == Op.RETURN_TO_HAND and piece.card >> 6 & 1 == CONFLICT:
        price = hold_price(kit, game, notes, piece.card)
        notes.tally.value += side(notes, owner_of(piece.card)) * price
    elif op == Op.MOVE_ATTACHMENT:
        equip_best(kit, game, notes, piece.seat, piece.card, new_hosts(kit, game, frame.seat, slot))
    elif op == Op.STEAL_ATTACHMENT:
        equip_best(kit, game, notes, frame.seat, piece.card, ref_slots(game, frame, step.mode))
    elif op == Op.TAKE_CONTROL:
        bring_in(kit, game, notes, frame.seat, piece.card, game.fighting >> slot & 1 != 0)


@compiled
def _is_attacked(game: Game, notes: Notes, card: int) -> bool:
    """Whether a card is in the province whose strength matters now."""
    conflict = game.conflict
    here = owner_of(card) != conflict.attacker and game.place[card] == conflict.place
    return notes.live != 0 and here


@compiled
def _on_other(
    kit: Kit, game: Game, notes: Notes, frame: Frame, step: Instruction, card: int
) -> None:
    brain, tally, op, zone = kit.brains[notes.brain], notes.tally, step.op, game.zone[card]
    sign, owner = side(notes, frame.seat), side(notes, owner_of(card))
    if zone == Zone.HAND:
        tally.value -= owner * hold_price(kit, game, notes, card)
    if op == Op.TURN_FACEUP or op == Op.PEEK:
        buying = game.phase == Phase.DYNASTY and game.players[frame.seat].fate > 1
        tally.value += sign * brain.price.minor * (2 if buying else 1)
    elif op == Op.TRADE_PROVINCES:
        moved = int(_is_attacked(game, notes, card)) - int(_is_attacked(game, notes, frame.card))
        other = kit.cards[card].strength if zone == Zone.FACEUP else 0
        tally.wall += sign * moved * (kit.cards[frame.card].strength - other)
    elif op == Op.BREAK:
        seat, conflict = owner_of(card), game.conflict
        help_ = total_skill(game, able_defenders(game, seat, conflict.type), conflict.type)
        lead = game.players[1 - seat].total - game.players[seat].total - help_ / 2
        safe = chance(kit.cards[card].strength - lead - 0.5, brain.plan.doubt)
        worth = safe * province_worth(kit, game, notes, seat, conflict.place)
        tally.value -= owner * (brain.price.win if conflict.place == KEEP else worth)
    elif not is_known(game, notes.seat, card):
        tally.value += sign * brain.price.draw * (op == Op.PUT_INTO_PLAY or op == Op.PLAY)
    elif op == Op.PUT_INTO_PLAY:
        bring_in(kit, game, notes, frame.seat, card, step.mode != 0)
    elif op == Op.PLAY:
        hosts = affordable_hosts(kit, game, frame.seat, card)
        equip_best(kit, game, notes, frame.seat, card, hosts)
        tally.value -= sign * brain.price.fate * kit.cards[card].cost
    elif op == Op.PLACE_IN_PROVINCE:
        tally.value += sign * (row_worth(kit, game, notes, card) + brain.buy.clear_holding)
    elif op == Op.RETURN_TO_HAND:
        tally.value += owner * hold_price(kit, game, notes, card)
    elif zone == Zone.FACEUP:
        tally.value -= owner * max(0.0, row_worth(kit, game, notes, card)) * brain.body.now
        tally.wall -= owner * kit.cards[card].strength * _is_attacked(game, notes, card)


@compiled
def affect(kit: Kit, game: Game, notes: Notes, frame: Frame, step: Instruction, card: int) -> None:
    """An effect on a card that it would change."""
    if game.zone[card] != Zone.PLAY:
        _on_other(kit, game, notes, frame, step, card)
    elif not notes.tally.gone & slot_bit(game, card) and step.op != Op.DUEL:
        _on_piece(kit, game, notes, frame, step, game.place[card])
