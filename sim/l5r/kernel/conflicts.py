"""One conflict opportunity, from the declaration to going home (L5R-24 to L5R-37)."""

from enum import auto

from sim.core.compiling import compiled
from sim.core.packing import Word
from sim.core.references import clear_record, count_bits, lowest_bit
from sim.l5r.kernel.constants import has_rule, strength_of, unable
from sim.l5r.kernel.decisions import (
    PASS,
    answered_slot,
    ask,
    ask_number,
    ask_piece,
    begin,
    card_of,
    number_of,
    offer_card,
)
from sim.l5r.kernel.interpreter import start_delayed
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.lasting import expire
from sim.l5r.kernel.log import log, log_all
from sim.l5r.kernel.opcodes import Fact, Mark, Rule, Trigger
from sim.l5r.kernel.pieces import can_change_status, change_status
from sim.l5r.kernel.pools import change_honor, take_ring_fate, unclaimed_rings
from sim.l5r.kernel.selecting import attacked_province
from sim.l5r.kernel.stack import happen, happen_so, pop, push
from sim.l5r.kernel.state import Frame, Game
from sim.l5r.kernel.tasks import start_break, start_rings
from sim.l5r.kernel.terms import (
    KEEP,
    MILITARY,
    N_PROVINCES,
    NONE,
    ROLE,
    Ask,
    Event,
    Period,
    Task,
    Zone,
)
from sim.l5r.kernel.zones import move


class Stage(Word):
    """What a conflict's frame does next."""

    OPPORTUNITY = auto()
    RING = auto()
    PROVINCE = auto()
    ATTACKER = auto()
    COVERT = auto()
    DEFENCE = auto()
    DEFENDER = auto()
    COMPARE = auto()
    PRIDE = auto()
    UNOPPOSED = auto()
    BREAK = auto()
    RING_EFFECT = auto()
    CLAIM = auto()
    GO_HOME = auto()
    END = auto()


@compiled
def able_attackers(game: Game, seat: int, type_: int) -> int:
    """The characters that a seat could declare in a conflict of a type."""
    marked = game.marked
    barred = marked[Mark.NEVER_DECLARED_ATTACKER] | marked[Mark.NEVER_ATTACKS]
    barred |= marked[Mark.NEVER_MILITARY + type_] | game.bowed | game.fighting
    return game.characters & game.sides[seat] & ~barred


@compiled
def able_defenders(game: Game, seat: int, type_: int) -> int:
    barred = game.marked[Mark.NEVER_DECLARED_DEFENDER] | game.marked[Mark.NEVER_MILITARY + type_]
    barred |= game.bowed | game.fighting | game.conflict.covered
    return game.characters & game.sides[seat] & ~barred


@compiled
def open_provinces(kit: Kit, game: Game, seat: int) -> int:
    """L5R-26: the places where a seat can be attacked."""
    broken = game.players[seat].broken
    places = N_PROVINCES if count_bits(broken) >= kit.provinces_to_break else KEEP
    return (1 << places) - 1 & ~broken


@compiled
def step_conflict(kit: Kit, game: Game, frame: Frame) -> None:
    if frame.step <= Stage.COVERT:
        _step_declaration(kit, game, frame)
    elif frame.step <= Stage.DEFENDER:
        _step_defence(kit, game, frame)
    else:
        _step_resolution(kit, game, frame)


@compiled
def _step_declaration(kit: Kit, game: Game, frame: Frame) -> None:
    seat, stage, conflict = frame.seat, frame.step, game.conflict
    player = game.players[seat]
    if stage == Stage.OPPORTUNITY:
        frame.step, choices = Stage.RING, 0
        for type_ in range(2):
            if not player.declared >> type_ & 1 and able_attackers(game, seat, type_):
                choices |= (unclaimed_rings(game) & ~player.forbidden) << 8 * type_
        ask_number(game, Ask.DECLARE, seat, choices, True)
    elif stage == Stage.RING and game.answer == PASS:
        pop(game)
        log(kit, game, Event.PASS_CONFLICT, seat, NONE, 0)
        happen(kit, game, Trigger.CONFLICT_PASSED, seat, NONE)
    elif stage == Stage.RING:
        frame.step = Stage.PROVINCE
        conflict.type, conflict.ring = number_of(game.answer) >> 3, number_of(game.answer) & 7
        frame.todo = able_attackers(game, seat, conflict.type)
        conflict.active, conflict.attacker = True, seat
        begin(game, False)
        places = open_provinces(kit, game, 1 - seat)
        while places:
            offer_card(game, game.players[1 - seat].provinces[lowest_bit(places)].card)
            places &= places - 1
        game.stale = True
        ask(game, Ask.PROVINCE, seat)
    elif stage == Stage.PROVINCE:
        frame.step, conflict.place = Stage.ATTACKER, game.place[card_of(game.answer)]
        game.stale = True
        ask_piece(game, Ask.ATTACKER, seat, frame.todo, False)
    elif stage == Stage.ATTACKER and game.answer != PASS:
        game.fighting |= 1 << answered_slot(game)
        game.stale = True
        ask_piece(game, Ask.ATTACKER, seat, frame.todo & ~game.fighting, True)
    else:
        _step_covert(kit, game, frame)


@compiled
def _step_covert(kit: Kit, game: Game, frame: Frame) -> None:
    """L5R-51. `count` is the number of picks left."""
    conflict, covert = game.conflict, game.marked[Mark.COVERT]
    if frame.step == Stage.ATTACKER:
        frame.step, frame.count = Stage.COVERT, count_bits(game.fighting & covert)
    elif game.answer == PASS:
        frame.count = 0
    else:
        conflict.covered |= 1 << answered_slot(game)
        frame.count -= 1
    if frame.count:
        slots = game.characters & game.sides[1 - frame.seat] & ~(covert | conflict.covered)
        ask_piece(game, Ask.COVERT, frame.seat, slots, True)
    else:
        frame.step = Stage.DEFENCE
        _announce(kit, game, frame.seat)


@compiled
def _commit(kit: Kit, game: Game, event: int, seat: int, slots: int) -> None:
    while slots:
        card = game.pieces[lowest_bit(slots)].card
        slots &= slots - 1
        log(kit, game, event, seat, card, 0)
        if event != Event.COVERT:
            happen(kit, game, Trigger.COMMITTED, seat, card)


@compiled
def _announce(kit: Kit, game: Game, seat: int) -> None:
    """L5R-27."""
    conflict, player, province = game.conflict, game.players[seat], attacked_province(game)
    player.declared |= 1 << conflict.type
    player.rings_declared[conflict.ring] += 1
    game.players[0].acted = game.players[1].acted = False
    game.stale = True
    log_all(kit, game, Event.DECLARE, seat, province, NONE, conflict.ring, conflict.type)
    facts = int(game.ring_fate[conflict.ring] > 0) << Fact.RING_HELD_FATE
    if game.zone[province] == Zone.HIDDEN:
        move(kit, game, province, Zone.TABLE)
        log(kit, game, Event.REVEAL, 1 - seat, province, 0)
        happen(kit, game, Trigger.PROVINCE_REVEALED, 1 - seat, province)
    _commit(kit, game, Event.ATTACK, seat, game.fighting)
    _commit(kit, game, Event.COVERT, seat, conflict.covered)
    take_ring_fate(kit, game, seat, conflict.ring)
    happen_so(kit, game, Trigger.CONFLICT_DECLARED, seat, province, facts, NONE)


@compiled
def _step_defence(kit: Kit, game: Game, frame: Frame) -> None:
    """L5R-28. `todo` holds those declared so far."""
    seat = 1 - frame.seat
    if frame.step == Stage.DEFENCE:
        frame.step, frame.todo = Stage.DEFENDER, 0
    elif game.answer == PASS:
        frame.step = Stage.COMPARE
        _commit(kit, game, Event.DEFEND, seat, frame.todo)
        push(kit, game, Task.ACTIONS, seat, NONE)
        return
    else:
        frame.todo |= 1 << answered_slot(game)
        game.fighting |= frame.todo
        game.stale = True
    slots = able_defenders(game, seat, game.conflict.type) & ~unable(game)
    full = frame.todo != 0 and has_rule(game, seat, Rule.ONE_DEFENDER)
    ask_piece(game, Ask.DEFENDER, seat, 0 if full else slots, True)


@compiled
def _compare(kit: Kit, game: Game, frame: Frame) -> None:
    """L5R-31 and L5R-32."""
    conflict, seat = game.conflict, frame.seat
    attack, defence = game.players[seat].total, game.players[1 - seat].total
    log_all(kit, game, Event.TOTALS, seat, NONE, NONE, attack, defence)
    if not attack and not defence:
        frame.step = Stage.GO_HOME
        return
    winner = seat if attack >= defence else 1 - seat
    conflict.winner, conflict.margin = winner, abs(attack - defence)
    conflict.unopposed = winner == seat and not game.fighting & game.sides[1 - seat]
    game.players[1 - winner].losses += 1
    game.stale = True
    frame.step, frame.todo = Stage.PRIDE, game.fighting & game.marked[Mark.PRIDE]


@compiled
def _step_resolution(kit: Kit, game: Game, frame: Frame) -> None:
    conflict, seat, stage = game.conflict, frame.seat, frame.step
    won = conflict.winner == seat
    if stage == Stage.COMPARE:
        _compare(kit, game, frame)
    elif stage == Stage.PRIDE and frame.todo:
        # L5R-54: forced, so before the optional reactions.
        slot = lowest_bit(frame.todo)
        frame.todo &= frame.todo - 1
        direction = 1 if game.pieces[slot].seat == conflict.winner else -1
        if can_change_status(game, direction) >> slot & 1:
            change_status(kit, game, slot, direction)
    elif stage == Stage.PRIDE:
        if not start_delayed(kit, game, Trigger.CONFLICT_WON, conflict.winner):
            frame.step = Stage.UNOPPOSED
            happen(kit, game, Trigger.CONFLICT_WON, conflict.winner, NONE)
            happen(kit, game, Trigger.CONFLICT_LOST, 1 - conflict.winner, NONE)
    elif stage == Stage.UNOPPOSED:
        frame.step = Stage.BREAK if won else Stage.CLAIM
        change_honor(kit, game, 1 - seat, -kit.unopposed_honor * conflict.unopposed)
    elif stage == Stage.BREAK:
        frame.step = Stage.RING_EFFECT
        strength = strength_of(kit, game, 1 - seat, conflict.place)
        if not conflict.broke and conflict.margin >= strength:
            start_break(kit, game)
    elif stage == Stage.RING_EFFECT:
        frame.step = Stage.CLAIM
        start_rings(kit, game, _claimant(game), conflict.elements, 1)
    elif stage == Stage.CLAIM:
        frame.step = Stage.GO_HOME
        _claim(kit, game, _claimant(game))
    elif stage == Stage.GO_HOME:
        frame.step = Stage.END
        game.bowed |= game.fighting & ~game.marked[Mark.STAYS_READY]
        game.fighting = 0
        game.stale = True
    elif not start_delayed(kit, game, Trigger.CONFLICT_ENDED, NONE):
        pop(game)
        game.military_conflicts += int(conflict.type == MILITARY)
        facts = conflict.broke << Fact.BROKE_PROVINCE
        log(kit, game, Event.END_CONFLICT, seat, NONE, 0)
        clear_conflict(game)
        expire(kit, game, Period.CONFLICT)
        happen_so(kit, game, Trigger.CONFLICT_ENDED, seat, NONE, facts, NONE)


@compiled
def _claimant(game: Game) -> int:
    defender = 1 - game.conflict.attacker
    return defender if has_rule(game, defender, Rule.SEIZES_RING) else game.conflict.winner


@compiled
def _claim(kit: Kit, game: Game, seat: int) -> None:
    conflict, role = game.conflict, seat << 7 | ROLE
    game.players[seat].claimed |= 1 << conflict.ring
    game.stale = True
    log(kit, game, Event.CLAIM, seat, NONE, conflict.ring)
    element = kit.cards[role].element if game.zone[role] == Zone.TABLE else NONE
    facts = (conflict.elements >> element & 1) << Fact.ROLE_ELEMENT if element != NONE else 0
    happen_so(kit, game, Trigger.RING_CLAIMED, seat, NONE, facts, conflict.ring)


@compiled
def clear_conflict(game: Game) -> None:
    clear_record(game.conflict)
    game.conflict.place = game.conflict.winner = NONE
    game.fighting = 0
