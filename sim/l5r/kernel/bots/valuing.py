"""Weighing code: it is walked as things stand, and each player chooses in their own favor.

Kernels cannot recurse, so there are three levels. `weigh` tries each target, `walk` tries each
branch, and `run` goes straight through, taking the first of any branches that lie deeper.
Each adds to `notes.tally`, from the point of view of `notes.frame`.
"""

from sim.core.compiling import compiled
from sim.core.references import clear_record, copy_record, lowest_bit
from sim.l5r.kernel.bots.notes import WORST, Notes
from sim.l5r.kernel.bots.on_cards import affect
from sim.l5r.kernel.bots.on_players import act
from sim.l5r.kernel.bots.prices import chance, province_worth, score, side
from sim.l5r.kernel.changes import (
    affectable,
    can_affect,
    can_pay,
    pickable,
    pickable_others,
    seat_for,
    would_change,
)
from sim.l5r.kernel.constants import has_rule, skill_of
from sim.l5r.kernel.kit import Instruction, Kit
from sim.l5r.kernel.moments import lacks_to_break, lacks_to_win
from sim.l5r.kernel.opcodes import DUEL_FACTS, Fact, Op, Ref, Rule
from sim.l5r.kernel.picking import clear_picks
from sim.l5r.kernel.selecting import holds, ref_card, ref_has, select, slot_bit
from sim.l5r.kernel.stack import look_from
from sim.l5r.kernel.state import Frame, Game
from sim.l5r.kernel.terms import MAX_AMOUNT, MAX_PICKS, N_PACKS, NONE, Zone
from sim.l5r.kernel.zones import is_known

_PICKS, _BRANCHES, _TARGETS = range(3)
_PIECES = N_PACKS
"""Candidates come in groups: the cards of each pack, and then the pieces."""


@compiled
def try_pick(frame: Frame, ref: int, card: int) -> None:
    """With no room left, it takes the place of the last pick."""
    frame.n_picks = min(frame.n_picks + 1, MAX_PICKS)
    frame.picks[frame.n_picks - 1] = ref << 8 | card
    frame.filled |= 1 << ref


@compiled
def meant_for(kit: Kit, game: Game, notes: Notes, pc: int, slots: int) -> int:
    """A picker helps their own pieces and harms the opponent's, if any can be picked."""
    lean = kit.brains[notes.brain].aims[pc].lean
    meant = slots & game.sides[seat_for(game, notes.frame, kit.code[pc].who) ^ int(lean < 0)]
    return meant if lean and meant else slots


@compiled
def _first_group(kit: Kit, pick: Instruction) -> int:
    zones = kit.filters[pick.filter].zones
    return 0 if zones[0] | zones[1] else _PIECES


@compiled
def _candidates(kit: Kit, game: Game, notes: Notes, pc: int, group: int) -> int:
    frame, test = notes.frame, kit.filters[kit.code[pc].filter]
    if group == _PIECES:
        slots = pickable(kit, game, frame, pc) & ~notes.tally.gone if test.in_play else 0
        return meant_for(kit, game, notes, pc, slots)
    if not test.zones[group & 1]:
        return 0
    piles = game.piles[group]
    unseen = piles.zones[Zone.HAND] & ~piles.known[notes.seat]
    return pickable_others(kit, game, frame, pc, group) & ~unseen


@compiled
def _card_in(game: Game, group: int, members: int) -> int:
    number = lowest_bit(members)
    return game.pieces[number].card if group == _PIECES else group << 6 | number


@compiled
def _apply(kit: Kit, game: Game, notes: Notes, step: Instruction) -> None:
    frame = notes.frame
    if step.op > Op.BREAK:
        act(kit, game, notes, frame, step)
    elif step.ref == NONE:
        slots = affectable(kit, game, frame, step, select(kit, game, frame, step.filter))
        while slots:
            affect(kit, game, notes, frame, step, game.pieces[lowest_bit(slots)].card)
            slots &= slots - 1
    else:
        for nth in range(MAX_PICKS):
            card = ref_card(game, frame, step.ref, nth)
            if card == NONE:
                break
            if not is_known(game, notes.seat, card) or can_affect(kit, game, frame, step, card):
                affect(kit, game, notes, frame, step, card)


@compiled
def _try_on(kit: Kit, game: Game, notes: Notes, pc: int, card: int) -> None:
    """All the effects on one picked card."""
    frame, pick = notes.frame, kit.code[pc]
    use = pc + 1 if pick.is_cost else pick.next_use
    # A candidate is changed by some effect on it, so a lone effect needs no test.
    is_lone = not pick.is_cost and pick.other == NONE
    is_lone = is_lone and use != NONE and kit.code[use].next_use == NONE
    while use != NONE:
        step = kit.code[use]
        if is_lone or can_affect(kit, game, frame, step, card):
            affect(kit, game, notes, frame, step, card)
        use = pick.next_use if step.is_cost else step.next_use


@compiled
def _pick(kit: Kit, game: Game, notes: Notes, pc: int) -> int:
    """Where to go on. That is past the effects on the picked card, if trying it has added them."""
    brain, frame, pick = kit.brains[notes.brain], notes.frame, kit.code[pc]
    start, kept = notes.starts[_PICKS], notes.bests[_PICKS]
    sign, budget = side(notes, seat_for(game, frame, pick.who)), pick.budget
    clear_picks(frame, pick.ref)
    copy_record(start, notes.tally)
    for nth in range(pick.count):
        best, most = NONE, WORST
        if nth or pick.optional:
            most = sign * score(brain, notes, notes.tally)
        for group in range(_first_group(kit, pick), _PIECES + 1):
            members = _candidates(kit, game, notes, pc, group)
            while members:
                card = _card_in(game, group, members)
                members &= members - 1
                if nth and ref_has(game, frame, pick.ref, card):
                    continue
                if not is_known(game, notes.seat, card) or kit.cards[card].cost <= budget:
                    _try_on(kit, game, notes, pc, card)
                    gain = sign * score(brain, notes, notes.tally)
                    if gain > most:
                        best, most = card, gain
                        copy_record(kept, notes.tally)
                    copy_record(notes.tally, start)
        if best == NONE:
            break
        try_pick(frame, pick.ref, best)
        if brain.aims[pc].after:
            copy_record(notes.tally, kept)
            return brain.aims[pc].after
        budget -= kit.cards[best].cost if is_known(game, notes.seat, best) else 0
    return pc + 1


@compiled
def run(kit: Kit, game: Game, notes: Notes, pc: int, end: int) -> None:
    while pc < end:
        step = kit.code[pc]
        op, after = step.op, step.end
        if op >= Op.DUEL:
            _apply(kit, game, notes, step)
        elif op == Op.END:
            return
        elif op == Op.PICK:
            after = _pick(kit, game, notes, pc)
        elif op == Op.IF:
            after = pc + 1 if holds(kit, game, notes.frame, step.condition) else step.other
        elif op == Op.CHOOSE:
            after = pc + 2
        elif op == Op.OPTION:
            after = step.other
        elif op == Op.MAY:
            after = pc + 1
        pc = after


@compiled
def duel_result(kit: Kit, game: Game, notes: Notes, pc: int, rival: int, won: bool) -> float:
    """The score if the DUEL at `pc` is won or lost by its challenger. The tally stays as it is."""
    frame = notes.frame
    frame.facts = frame.facts & ~DUEL_FACTS | 1 << Fact.WON_DUEL + int(not won)
    n_picks = frame.n_picks
    try_pick(frame, Ref.WINNER, frame.bearer if won else rival)
    try_pick(frame, Ref.LOSER, rival if won else frame.bearer)
    copy_record(notes.starts[_BRANCHES], notes.tally)
    run(kit, game, notes, pc + 1, kit.code[pc].end)
    result = score(kit.brains[notes.brain], notes, notes.tally)
    copy_record(notes.tally, notes.starts[_BRANCHES])
    frame.n_picks = min(n_picks, frame.n_picks)
    return result


@compiled
def _duel(kit: Kit, game: Game, notes: Notes, pc: int) -> None:
    brain, frame, step = kit.brains[notes.brain], notes.frame, kit.code[pc]
    rival = ref_card(game, frame, step.ref, 0)
    if not slot_bit(game, rival) or not slot_bit(game, frame.bearer):
        return
    lead = skill_of(game, game.place[frame.bearer], step.mode)
    odds = chance(lead - skill_of(game, game.place[rival], step.mode), brain.bid.duel_doubt)
    result = odds * duel_result(kit, game, notes, pc, rival, True)
    result += (1 - odds) * duel_result(kit, game, notes, pc, rival, False)
    notes.tally.value += result - score(brain, notes, notes.tally)


@compiled
def _branch(kit: Kit, game: Game, notes: Notes, pc: int) -> None:
    """Take the best option of a CHOOSE, or the better of doing a MAY and leaving it."""
    brain, frame, step = kit.brains[notes.brain], notes.frame, kit.code[pc]
    start, best, optional = notes.starts[_BRANCHES], notes.bests[_BRANCHES], step.op == Op.MAY
    sign = side(notes, seat_for(game, frame, step.who))
    most = sign * score(brain, notes, notes.tally) if optional else WORST
    copy_record(start, notes.tally)
    copy_record(best, start)
    pc += int(not optional)
    while pc < step.end:
        end, first = kit.code[pc].end, kit.code[pc + 1]
        # An option that is one pick shows whether it can be taken by finding a card.
        is_pick = not optional and first.op == Op.PICK and first.end == end and not first.optional
        if is_pick or (
            can_pay(kit, game, frame, pc + 1)
            if optional
            else would_change(kit, game, frame, pc + 1, end)
        ):
            run(kit, game, notes, pc + 1, end)
            gain = sign * score(brain, notes, notes.tally)
            if gain > most and not (is_pick and ref_card(game, frame, first.ref, 0) == NONE):
                most = gain
                copy_record(best, notes.tally)
            copy_record(notes.tally, start)
        pc = end
    copy_record(notes.tally, best)


@compiled
def walk(kit: Kit, game: Game, notes: Notes, pc: int) -> None:
    """To the end of the ability."""
    while kit.code[pc].op != Op.END:
        step = kit.code[pc]
        op, after = step.op, step.end
        if op == Op.DUEL:
            _duel(kit, game, notes, pc)
        elif op == Op.CHOOSE or op == Op.MAY:
            _branch(kit, game, notes, pc)
        elif op == Op.IF:
            after = pc + 1 if holds(kit, game, notes.frame, step.condition) else step.other
        elif op == Op.OPTION:
            after = step.other
        elif op == Op.LATER:
            swing = notes.tally.swing
            run(kit, game, notes, pc + 1, step.end)
            notes.tally.swing = swing
        elif op == Op.PICK:
            after = _pick(kit, game, notes, pc)
        elif op > Op.DUEL:
            _apply(kit, game, notes, step)
        pc = after


@compiled
def weigh(kit: Kit, game: Game, notes: Notes, pc: int) -> None:
    """From any place in an ability, its costs included."""
    frame, start, best = notes.frame, notes.starts[_TARGETS], notes.bests[_TARGETS]
    if frame.ability != NONE and pc < kit.abilities[frame.ability].targets:
        run(kit, game, notes, pc, kit.abilities[frame.ability].targets)
        pc = kit.abilities[frame.ability].targets
    pick = kit.code[pc]
    is_single = pick.op == Op.PICK and pick.ref == Ref.TARGET and pick.count == 1
    if not is_single or pick.optional or kit.brains[notes.brain].is_plain[frame.ability]:
        walk(kit, game, notes, pc)
        return
    sign, most = side(notes, seat_for(game, frame, pick.who)), WORST
    copy_record(start, notes.tally)
    copy_record(best, start)
    for group in range(_first_group(kit, pick), _PIECES + 1):
        members = _candidates(kit, game, notes, pc, group)
        while members:
            clear_picks(frame, Ref.TARGET)
            try_pick(frame, Ref.TARGET, _card_in(game, group, members))
            members &= members - 1
            walk(kit, game, notes, pc + 1)
            gain = sign * score(kit.brains[notes.brain], notes, notes.tally)
            if gain > most:
                most = gain
                copy_record(best, notes.tally)
            copy_record(notes.tally, start)
    copy_record(notes.tally, best)


@compiled
def ring_worth(kit: Kit, game: Game, notes: Notes, seat: int, ring: int) -> float:
    """What a ring's effect would give a seat once a conflict is decided."""
    live, notes.live = notes.live, False
    look_from(game, notes.frame, seat, NONE)
    clear_record(notes.tally)
    notes.rings[ring] = 0.0
    walk(kit, game, notes, kit.rings[ring])
    notes.live = live
    notes.rings[ring] = max(0.0, side(notes, seat) * notes.tally.value)
    return notes.rings[ring]


@compiled
def win_worth(kit: Kit, game: Game, notes: Notes) -> float:
    """What winning the conflict under way gives its attacker, against losing it."""
    brain, conflict = kit.brains[notes.brain], game.conflict
    if has_rule(game, conflict.attacker, Rule.NO_RING_EFFECTS):
        notes.rings[conflict.ring] = 0.0
    elif brain.picky_rings >> conflict.ring & 1:
        notes.rings[conflict.ring] = brain.price.ring
    else:
        ring_worth(kit, game, notes, conflict.attacker, conflict.ring)
    return brain.stake.ring * notes.rings[conflict.ring] + 2 * brain.price.claim


@compiled
def weigh_stakes(kit: Kit, game: Game, notes: Notes) -> None:
    """What hangs on a conflict that has been announced, if there is one."""
    conflict, stakes = game.conflict, notes.stakes
    clear_record(notes.cancelled)
    if not conflict.active:
        return
    attacker, defender = conflict.attacker, 1 - conflict.attacker
    stakes.win = win_worth(kit, game, notes)
    stakes.province = province_worth(kit, game, notes, defender, conflict.place)
    stakes.province *= not conflict.broke
    to_win, to_break = lacks_to_win(game), lacks_to_break(kit, game)
    stakes.win_gap = to_win if attacker == notes.seat else 1 - to_win
    stakes.province_gap = to_break if attacker == notes.seat else 1 - to_break
    answers = 1 - notes.scarcity[1 - notes.seat]
    stakes.stick = 1 / (1 + kit.brains[notes.brain].stake.stick * answers)
    stakes.reach = MAX_AMOUNT
