"""What an effect on a player, the rings or the conflict is worth. It is added to `notes.tally`."""

from sim.core.compiling import compiled
from sim.core.references import count_bits, lowest_bit
from sim.l5r.kernel.bots.notes import Notes
from sim.l5r.kernel.bots.on_cards import remove, shift_status
from sim.l5r.kernel.bots.prices import (
    draw_gain,
    hold_price,
    honor_gain,
    province_worth,
    side,
    total_skill,
    types_left,
)
from sim.l5r.kernel.changes import seat_for
from sim.l5r.kernel.constants import skill_of
from sim.l5r.kernel.kit import Instruction, Kit
from sim.l5r.kernel.opcodes import Op, Picking, Rule, To, Trigger, Who
from sim.l5r.kernel.pools import unclaimed_rings
from sim.l5r.kernel.selecting import amount, slot_bit
from sim.l5r.kernel.state import Frame, Game
from sim.l5r.kernel.terms import CONFLICT, MAX_AMOUNT, Ask, Phase, Task
from sim.l5r.kernel.zones import hand_of

_WIDEST_SEARCH = 6


@compiled
def transfer_gain(kit: Kit, game: Game, notes: Notes, seat: int, honor: int) -> float:
    """What a seat gains by giving the other some honor, or with less than 0 by taking it."""
    own = honor_gain(kit, game, notes, seat, -honor)
    return own - honor_gain(kit, game, notes, 1 - seat, honor)


@compiled
def discard_loss(kit: Kit, game: Game, notes: Notes, seat: int, count: int, how: int) -> float:
    price, hand = kit.brains[notes.brain].price, hand_of(game, seat)
    count, each = min(count, count_bits(hand)), price.draw * notes.scarcity[seat]
    if how == Picking.OTHER:
        each *= 1 + price.search
    while how == Picking.OWN and seat == notes.seat and hand:
        card = (2 * seat + CONFLICT) << 6 | lowest_bit(hand)
        each = min(each, hold_price(kit, game, notes, card))
        hand &= hand - 1
    return count * each


@compiled
def ring_fate(game: Game, sign: int) -> int:
    """The most fate on an unclaimed ring, or with -1 the least."""
    rings, most = unclaimed_rings(game), -MAX_AMOUNT
    while rings:
        most = max(most, sign * game.ring_fate[lowest_bit(rings)])
        rings &= rings - 1
    return 0 if most == -MAX_AMOUNT else sign * most


@compiled
def _rebid_gain(kit: Kit, game: Game, notes: Notes, seat: int, change: int) -> float:
    bid, other = game.players[seat].bid, game.players[1 - seat].bid
    change = max(change, -bid)
    gain = transfer_gain(kit, game, notes, seat, bid + change - other)
    gain -= transfer_gain(kit, game, notes, seat, bid - other)
    depth = game.depth - 1
    while depth and game.stack[depth].task != Task.BID:
        depth -= 1
    if game.stack[depth].task != Task.BID:
        return 0.0
    if game.stack[depth].held == Ask.BID:
        gain += draw_gain(kit, game, notes, seat, bid + change)
        return gain - draw_gain(kit, game, notes, seat, bid)
    duel = game.duel
    if not slot_bit(game, duel.challenger) or not slot_bit(game, duel.challenged):
        return gain
    lead = skill_of(game, game.place[duel.challenger], duel.skill)
    lead -= skill_of(game, game.place[duel.challenged], duel.skill)
    lead = bid - other + (lead if game.stack[depth - 1].seat == seat else -lead)
    result = max(-1, min(lead + change, 1)) - max(-1, min(lead, 1))
    return gain + kit.brains[notes.brain].bid.duel * result


@compiled
def _cancel(kit: Kit, game: Game, notes: Notes, frame: Frame) -> None:
    happening, tally = game.happened[frame.happening], notes.tally
    trigger, slots = happening.trigger, slot_bit(game, happening.card)
    if trigger == Trigger.TAKING_EFFECT:
        tally.value -= notes.cancelled.value
        tally.swing -= notes.cancelled.swing
    elif trigger == Trigger.LEAVING_PLAY and slots:
        remove(kit, game, notes, lowest_bit(slots), -1)
    elif trigger == Trigger.CHANGING_STATUS and slots:
        shift_status(kit, game, notes, lowest_bit(slots), -happening.detail)
    elif trigger == Trigger.PROVINCE_BREAKING:
        worth = province_worth(kit, game, notes, happening.seat, happening.detail)
        tally.value += side(notes, happening.seat) * worth
    elif trigger == Trigger.PASSING_FIRST_PLAYER:
        tally.value += side(notes, happening.seat) * kit.brains[notes.brain].price.first


@compiled
def _switch_type(game: Game, notes: Notes) -> None:
    type_, ready = game.conflict.type, game.fighting & ~game.bowed
    for seat in range(2):
        slots = ready & game.sides[seat]
        change = total_skill(game, slots, 1 - type_) - total_skill(game, slots, type_)
        notes.tally.swing += side(notes, seat) * change


@compiled
def _on_rings(kit: Kit, game: Game, notes: Notes, step: Instruction, seat: int) -> float:
    """To the seat that the effect names."""
    price, op, conflict = kit.brains[notes.brain].price, step.op, game.conflict
    if op == Op.RESOLVE_RING:
        return max(price.minor, notes.rings[conflict.ring])
    if op == Op.RESOLVE_UNCLAIMED_RINGS:
        return step.count * price.ring
    if op == Op.SWITCH_RING and seat == conflict.attacker:
        return price.ring - notes.rings[conflict.ring] + price.fate * ring_fate(game, 1)
    if op == Op.SWITCH_RING:
        return notes.rings[conflict.ring] - price.ring / 2 - price.fate * ring_fate(game, -1)
    if op == Op.EXCHANGE_RING:
        return price.fate * ring_fate(game, 1)
    if op == Op.FORBID_RING:
        is_next = game.next_attacker != seat and not conflict.active
        if not is_next or not types_left(game, 1 - seat):
            return 0.0
        return price.minor + price.fate * ring_fate(game, 1)
    ready = game.characters & game.sides[seat] & ~game.bowed
    return price.minor + price.fate * ring_fate(game, 1) if ready else 0.0


@compiled
def act(kit: Kit, game: Game, notes: Notes, frame: Frame, step: Instruction) -> None:
    price, op = kit.brains[notes.brain].price, step.op
    seat = frame.seat if step.who == Who.BOTH else seat_for(game, frame, step.who)
    count, gain = amount(kit, game, frame, step.amount), 0.0
    if op == Op.GAIN_FATE:
        gain = price.fate * count
    elif op == Op.LOSE_FATE:
        gain = -price.fate * min(count, game.players[seat].fate)
        gain *= 2.0 if step.mode == To.OTHER_PLAYER else 1.0
    elif op == Op.LOSE_HONOR and step.mode == To.OTHER_PLAYER:
        gain = transfer_gain(kit, game, notes, seat, count)
    elif op == Op.GAIN_HONOR or op == Op.LOSE_HONOR:
        gain = honor_gain(kit, game, notes, seat, count if op == Op.GAIN_HONOR else -count)
    elif op == Op.DRAW:
        gain = draw_gain(kit, game, notes, seat, count)
    elif op == Op.DISCARD_FROM_HAND:
        gain = -discard_loss(kit, game, notes, seat, count, step.mode)
    elif op == Op.SEARCH:
        choice = price.search * min(step.count, _WIDEST_SEARCH) / _WIDEST_SEARCH
        gain = price.draw * notes.scarcity[seat]
        gain *= 1 + choice if seat == frame.seat else 1 / (1 + choice)
    elif op == Op.CHANGE_BID:
        gain = _rebid_gain(kit, game, notes, seat, count)
    elif op == Op.CANCEL:
        _cancel(kit, game, notes, frame)
    elif op == Op.SWITCH_TYPE:
        _switch_type(game, notes)
    elif op == Op.IMPOSE:
        seat, gain = frame.seat, price.minor if notes.live else 0.0
        if step.rules >> Rule.SEIZES_RING & 1:
            gain = 2 * (notes.rings[game.conflict.ring] + price.claim)
    elif op == Op.SHOW_TOP_CARD or op == Op.DISCOUNT:
        gain = price.minor if game.phase == Phase.CONFLICT else 0.0
    elif op == Op.REFILL_FACEUP:
        gain = price.minor
    else:
        gain = _on_rings(kit, game, notes, step, seat)
    notes.tally.value += side(notes, seat) * gain
