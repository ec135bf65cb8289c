"""L5R-61: what an effect could change, which cards can be picked, and whether costs can be paid.

Nothing here changes the game, so a bot may call it on any frame.
"""

from sim.core.compiling import compiled
from sim.core.references import count_bits, lowest_bit
from sim.l5r.kernel.constants import can_enter_conflict, has_rule, unable
from sim.l5r.kernel.kit import Instruction, Kit
from sim.l5r.kernel.opcodes import Change, Mark, Op, Ref, Rule, To, Who
from sim.l5r.kernel.pieces import can_change_status, legal_hosts, twin_in_play
from sim.l5r.kernel.plays import affordable_hosts, may_play
from sim.l5r.kernel.pools import unclaimed_rings
from sim.l5r.kernel.selecting import (
    amount,
    attacked_province,
    holds,
    ref_card,
    ref_slots,
    select,
    select_others,
    slot_bit,
)
from sim.l5r.kernel.state import Frame, Game
from sim.l5r.kernel.terms import (
    ALL_RINGS,
    CONFLICT,
    MILITARY,
    N_PACKS,
    NONE,
    POLITICAL,
    Period,
    Type,
    Zone,
)
from sim.l5r.kernel.zones import bit_of, hand_of, owner_of

_IN_PROVINCE = 1 << Zone.FACEUP | 1 << Zone.FACEDOWN
_AT_HAND = 1 << Zone.HAND | 1 << Zone.DISCARD


@compiled
def seat_for(game: Game, frame: Frame, who: int) -> int:
    return game.conflict.attacker if who == Who.ATTACKER else frame.seat ^ who


@compiled
def new_hosts(kit: Kit, game: Game, seat: int, slot: int) -> int:
    piece = game.pieces[slot]
    return legal_hosts(kit, game, piece.seat, piece.card) & game.sides[seat] & ~(1 << piece.host)


@compiled
def can_copy(kit: Kit, ability: int) -> bool:
    entry = kit.abilities[ability]
    return entry.zones >> Zone.PLAY & 1 != 0 and not entry.as_attachment


@compiled
def _modifiable(kit: Kit, game: Game, frame: Frame, step: Instruction) -> int:
    if step.until == Period.CONFLICT and not game.conflict.active:
        return 0
    if step.marks or step.flag or amount(kit, game, frame, step.glory):
        return game.characters
    if step.mode == Change.SWAP_BASE_SKILLS:
        return ~(game.dashed[MILITARY] | game.dashed[POLITICAL])
    slots = ~game.dashed[MILITARY] if step.mode or amount(kit, game, frame, step.military) else 0
    return slots | (~game.dashed[POLITICAL] if amount(kit, game, frame, step.political) else 0)


@compiled
def _suits(kit: Kit, game: Game, frame: Frame, step: Instruction, slot: int) -> bool:
    piece = game.pieces[slot]
    if step.op == Op.REMOVE_FATE:
        return piece.fate >= amount(kit, game, frame, step.amount)
    if step.op == Op.MOVE_ATTACHMENT:
        return new_hosts(kit, game, frame.seat, slot) != 0
    if step.op == Op.COPY_ABILITY:
        entry = kit.cards[piece.card]
        for ability in range(entry.first_ability, entry.end_ability):
            if can_copy(kit, ability):
                return True
        return False
    return twin_in_play(kit, game, frame.seat, piece.card) == NONE


@compiled
def affectable(kit: Kit, game: Game, frame: Frame, step: Instruction, slots: int) -> int:
    """Those of some pieces that an effect would change."""
    op, conflict, theirs = step.op, game.conflict, game.sides[1 - frame.seat]
    if op == Op.DISCARD:
        return slots & ~game.marked[Mark.NEVER_DISCARDED] & ~game.leaving
    if op == Op.RETURN_TO_HAND or op == Op.RETURN_TO_DECK:
        return slots & ~game.leaving
    if op == Op.READY:
        return slots & game.bowed
    fixed = game.marked[Mark.IMMOVABLE] & theirs if frame.card != NONE else 0
    if op == Op.BOW:
        return slots & ~game.bowed & ~fixed
    on_attachments = op == Op.MOVE_ATTACHMENT or op == Op.STEAL_ATTACHMENT
    slots &= game.attachments if on_attachments else game.characters
    if not slots or op == Op.ADD_FATE:
        return slots
    if op == Op.MODIFY:
        return slots & _modifiable(kit, game, frame, step)
    if op == Op.HONOR or op == Op.DISHONOR:
        return slots & can_change_status(game, 1 if op == Op.HONOR else -1)
    if op == Op.REDIRECT:
        return slots & can_change_status(game, game.happened[frame.happening].detail)
    if op == Op.MAKE_ORDINARY:
        return slots & (game.honored | game.dishonored)
    if op == Op.SEND_HOME:
        return slots & game.fighting & ~fixed
    if op == Op.JOIN:
        for seat in range(2):
            if has_rule(game, seat, Rule.NO_JOINING):
                fixed |= game.sides[seat]
        return slots & ~(game.fighting | fixed | unable(game)) if conflict.active else 0
    bearer = slot_bit(game, frame.bearer)
    if op == Op.DUEL:
        able = ~game.dashed[step.mode]
        return slots & able & ~bearer if bearer & able else 0
    if op == Op.REMOVE_FATE:
        slots &= game.fated & ~game.marked[Mark.KEEPS_FATE]
        if step.mode == To.BEARER:
            slots &= ~bearer if bearer else 0
        if not step.is_cost:
            return slots
    elif op == Op.COPY_ABILITY:
        slots &= ~game.marked[Mark.BLANK] if bearer else 0
    elif op == Op.TAKE_CONTROL:
        slots &= theirs if conflict.active or step.until != Period.CONFLICT else 0
    elif op == Op.STEAL_ATTACHMENT:
        slots &= theirs
    elif op != Op.MOVE_ATTACHMENT:
        return 0
    rest = slots
    while rest:
        if not _suits(kit, game, frame, step, lowest_bit(rest)):
            slots ^= rest & -rest
        rest &= rest - 1
    return slots


@compiled
def can_affect(kit: Kit, game: Game, frame: Frame, step: Instruction, card: int) -> bool:
    """Whether an effect would change a card, wherever it is."""
    op, zone, entry, seat = step.op, game.zone[card], kit.cards[card], frame.seat
    if zone == Zone.PLAY:
        return affectable(kit, game, frame, step, slot_bit(game, card)) != 0
    if op == Op.BOW or op == Op.READY:
        bowed = game.players[owner_of(card)].stronghold_bowed != 0
        return entry.type == Type.STRONGHOLD and bowed == (op == Op.READY)
    if op == Op.DISCARD:
        return (_IN_PROVINCE | 1 << Zone.HAND) >> zone & 1 != 0
    if op == Op.RETURN_TO_DECK:
        return (_IN_PROVINCE | _AT_HAND) >> zone & 1 != 0
    if op == Op.RETURN_TO_HAND:
        return (zone == Zone.DISCARD or zone == Zone.ASIDE) and card >> 6 & 1 == CONFLICT
    if op == Op.PUT_INTO_PLAY:
        if entry.type != Type.CHARACTER or not (_AT_HAND | 1 << Zone.FACEUP) >> zone & 1:
            return False
        if step.mode and not can_enter_conflict(kit, game, seat, card):
            return False
        return twin_in_play(kit, game, seat, card) == NONE
    if op == Op.PLAY:
        if entry.type != Type.ATTACHMENT or not _AT_HAND >> zone & 1:
            return False
        return may_play(kit, game, seat, card) and affordable_hosts(kit, game, seat, card) != 0
    if op == Op.TURN_FACEUP:
        return zone == Zone.FACEDOWN
    if op == Op.TRADE_PROVINCES:
        own = card != frame.card and card >> 6 == frame.card >> 6
        return own and _IN_PROVINCE >> zone & 1 != 0 and game.zone[frame.card] == Zone.FACEUP
    if op == Op.PLACE_IN_PROVINCE:
        return zone == Zone.DISCARD and card >> 6 == 2 * seat
    if op == Op.PEEK:
        return zone == Zone.HIDDEN
    return op == Op.BREAK and zone == Zone.TABLE and card == attacked_province(game)


@compiled
def _useful(kit: Kit, game: Game, frame: Frame, pick: Instruction, slots: int) -> int:
    """Those of some pieces that any effect on a pick would change."""
    pc, useful = pick.next_use, 0
    if pc == NONE:
        return slots
    while pc != NONE and slots != useful:
        useful |= affectable(kit, game, frame, kit.code[pc], slots)
        pc = kit.code[pc].next_use
    return useful


@compiled
def _in_reach(kit: Kit, game: Game, frame: Frame, pick: Instruction) -> int:
    slots = select(kit, game, frame, pick.filter)
    if pick.ref <= Ref.SECOND_TARGET and kit.cards[frame.card].type == Type.EVENT:
        slots &= ~game.shielded[frame.seat]
    return slots


@compiled
def pickable(kit: Kit, game: Game, frame: Frame, pc: int) -> int:
    """The pieces that the PICK at `pc` can take."""
    pick = kit.code[pc]
    slots = _in_reach(kit, game, frame, pick)
    if not slots:
        return 0
    useful = _useful(kit, game, frame, pick, slots)
    if pick.is_cost:
        useful = affectable(kit, game, frame, kit.code[pc + 1], useful)
    if pick.other == NONE:
        return useful
    other = kit.code[pick.other]
    if pick.ref == Ref.SECOND_TARGET:
        first = ref_slots(game, frame, Ref.TARGET)
        return (slots if _useful(kit, game, frame, other, first) else useful) & ~first
    others = _in_reach(kit, game, frame, other)
    others_useful = _useful(kit, game, frame, other, others)
    if pick.is_cost:
        # A sacrifice must leave something to aim at.
        return useful & ~others_useful if count_bits(others_useful) == 1 else useful
    # Two targets are different cards, of which one must be changed.
    return useful & _beside(others) | slots & _beside(others_useful)


@compiled
def _beside(slots: int) -> int:
    """The pieces that leave another of these to pick."""
    return -1 if slots & slots - 1 else ~slots if slots else 0


@compiled
def pickable_others(kit: Kit, game: Game, frame: Frame, pc: int, pack: int) -> int:
    """The cards of a pack, other than pieces, that the PICK at `pc` can take."""
    pick = kit.code[pc]
    cards = rest = select_others(kit, game, frame, pick.filter, pack)
    while rest:
        card = pack << 6 | lowest_bit(rest)
        rest &= rest - 1
        use = pick.next_use
        useful = use == NONE
        while use != NONE and not useful:
            useful = can_affect(kit, game, frame, kit.code[use], card)
            use = kit.code[use].next_use
        if pick.is_cost and useful:
            playing = card == frame.card and game.zone[card] == Zone.HAND
            useful = not playing and can_affect(kit, game, frame, kit.code[pc + 1], card)
        if not useful or kit.cards[card].cost > pick.budget:
            cards ^= bit_of(card)
    return cards


@compiled
def can_pick(kit: Kit, game: Game, frame: Frame, pc: int) -> bool:
    test = kit.filters[kit.code[pc].filter]
    if test.in_play and pickable(kit, game, frame, pc):
        return True
    for pack in range(N_PACKS):
        if test.zones[pack & 1] and pickable_others(kit, game, frame, pc, pack):
            return True
    return False


@compiled
def _changes_cards(kit: Kit, game: Game, frame: Frame, step: Instruction) -> bool:
    if step.ref == NONE:
        return affectable(kit, game, frame, step, select(kit, game, frame, step.filter)) != 0
    if step.ref >= Ref.TARGET and not frame.filled >> step.ref & 1:
        return True
    nth = 0
    while True:
        card = ref_card(game, frame, step.ref, nth)
        if card == NONE or can_affect(kit, game, frame, step, card):
            return card != NONE
        nth += 1


@compiled
def _changes_game(kit: Kit, game: Game, frame: Frame, step: Instruction) -> bool:
    """For a cost, whether it can be paid in full."""
    op, active = step.op, game.conflict.active != 0
    seat = seat_for(game, frame, step.who & 1)
    player, count = game.players[seat], amount(kit, game, frame, step.amount)
    needed = max(count, 0) if step.is_cost else 1 if count > 0 else 1 << 16
    if op == Op.LOSE_FATE:
        return player.fate >= needed and (step.mode != To.RING or unclaimed_rings(game) != 0)
    if op == Op.LOSE_HONOR:
        return player.honor >= needed
    if op == Op.DISCARD_FROM_HAND:
        playing = frame.card != NONE and game.zone[frame.card] == Zone.HAND and seat == frame.seat
        return count_bits(hand_of(game, seat)) - int(playing) >= needed
    if op == Op.GAIN_FATE or op == Op.GAIN_HONOR or op == Op.DRAW:
        return count > 0
    if op == Op.CHANGE_BID:
        return max(0, player.bid + count) != player.bid
    if op == Op.SEARCH or op == Op.SHOW_TOP_CARD:
        shown = op == Op.SHOW_TOP_CARD and player.shown != NONE
        return game.piles[2 * seat + CONFLICT].n_deck > 0 and not shown
    if op == Op.IMPOSE:
        return active or step.until != Period.CONFLICT
    if op == Op.RESOLVE_RING or op == Op.SWITCH_TYPE:
        return active
    if op == Op.SWITCH_RING:
        return active and unclaimed_rings(game) != 0
    if op == Op.RESOLVE_UNCLAIMED_RINGS:
        return unclaimed_rings(game) != 0
    if op == Op.EXCHANGE_RING:
        return player.claimed != 0 and unclaimed_rings(game) != 0
    if op == Op.FORBID_RING:
        return game.players[1 - seat].forbidden != ALL_RINGS
    if op == Op.DECLARE_NEXT:
        return player.opportunities > 0 and not game.hasty
    if op == Op.REFILL_FACEUP:
        place = game.happened[frame.happening].detail
        return place != NONE and game.players[owner_of(frame.subject)].vacant >> place & 1 != 0
    return True


@compiled
def changes(kit: Kit, game: Game, frame: Frame, pc: int) -> bool:
    """Whether one pick, plain effect or LATER would do anything."""
    step = kit.code[pc]
    if step.op == Op.PICK:
        return can_pick(kit, game, frame, pc)
    if step.op == Op.LATER:
        skipped = frame.filled >> Ref.TARGET & 1 and ref_card(game, frame, Ref.TARGET, 0) == NONE
        return game.conflict.active != 0 and not (step.flag and skipped)
    if step.op <= Op.BREAK:
        return _changes_cards(kit, game, frame, step)
    return _changes_game(kit, game, frame, step)


@compiled
def can_pay(kit: Kit, game: Game, frame: Frame, pc: int) -> bool:
    """Whether the costs from `pc` on can be paid."""
    while kit.code[pc].is_cost:
        if not changes(kit, game, frame, pc):
            return False
        pc = kit.code[pc].end
    return True


@compiled
def awaits_pick(frame: Frame, step: Instruction) -> bool:
    """Whether an instruction cannot be judged yet, since it depends on a card to be picked."""
    return step.reads & ~frame.filled != 0


@compiled
def would_change(kit: Kit, game: Game, frame: Frame, pc: int, end: int) -> bool:
    """Whether any effect of a stretch of code would, or after some pick may, do anything."""
    while pc < end:
        step = kit.code[pc]
        op = step.op
        if awaits_pick(frame, step):
            return True
        if op == Op.IF:
            pc = pc + 1 if holds(kit, game, frame, step.condition) else step.other
        elif op == Op.MAY:
            pc = step.other if can_pay(kit, game, frame, pc + 1) else step.end
        elif op == Op.CHOOSE or op == Op.OPTION:
            pc += 1
        elif (op == Op.PICK or op >= Op.DUEL or op == Op.LATER) and changes(kit, game, frame, pc):
            return True
        else:
            pc = step.end
    return False
