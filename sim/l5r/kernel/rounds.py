"""The five phases of a round (L5R-16 to L5R-23, L5R-38, L5R-44, L5R-48)."""

from enum import auto

from sim.core.compiling import compiled
from sim.core.packing import Word
from sim.core.references import count_bits, lowest_bit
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
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.lasting import expire
from sim.l5r.kernel.log import give_up, log, log_all, log_round
from sim.l5r.kernel.moments import next_to_declare
from sim.l5r.kernel.opcodes import Mark, Trigger
from sim.l5r.kernel.pieces import change_card_fate, dismiss
from sim.l5r.kernel.pools import add_ring_fate, change_fate, unclaimed_rings
from sim.l5r.kernel.stack import happen, interrupt, push
from sim.l5r.kernel.state import Frame, Game
from sim.l5r.kernel.tasks import start_bids
from sim.l5r.kernel.terms import (
    KEEP,
    MAX_ROUNDS,
    N_PACKS,
    N_RINGS,
    NONE,
    STRONGHOLD,
    Ask,
    Event,
    Exit,
    Period,
    Phase,
    Task,
    Zone,
)
from sim.l5r.kernel.zones import draw, send, turn_faceup


class Step(Word):
    """What the round's frame does next."""

    DYNASTY = auto()
    DRAW = auto()
    BID = auto()
    DRAW_CARDS = auto()
    CONFLICT = auto()
    WINDOW = auto()
    OPPORTUNITY = auto()
    FAVOR = auto()
    FATE = auto()
    DOOM = auto()
    FADE = auto()
    FADED = auto()
    REGROUP = auto()
    READY = auto()
    CLEAR = auto()
    CLEARED = auto()
    PASS_TOKEN = auto()


@compiled
def step_round(kit: Kit, game: Game, frame: Frame) -> None:
    step = frame.step
    frame.step += 1
    if step == Step.DYNASTY:
        _start_round(kit, game)
    elif step == Step.DRAW:
        _start_phase(kit, game, Phase.DRAW)
    elif step == Step.BID:
        start_bids(kit, game, Ask.BID, False)
    elif step == Step.DRAW_CARDS:
        # L5R-4: if both run out of cards and honor, the first player wins.
        for turn in range(2):
            seat = game.first ^ 1 ^ turn
            draw(kit, game, seat, game.players[seat].bid)
        push(kit, game, Task.ACTIONS, game.first, NONE)
    elif step == Step.CONFLICT:
        _start_phase(kit, game, Phase.CONFLICT)
        game.players[0].opportunities = game.players[1].opportunities = 2
        game.next_attacker = game.first
    elif step == Step.WINDOW:
        if not game.hasty:
            push(kit, game, Task.ACTIONS, game.first, NONE)
        game.hasty = False
    elif step == Step.OPPORTUNITY:
        _next_opportunity(kit, game, frame)
    elif step == Step.FAVOR:
        if game.answer != PASS:
            game.favor, game.favor_type, game.stale = frame.seat, number_of(game.answer), True
            log(kit, game, Event.FAVOR, game.favor, NONE, game.favor_type)
        interrupt(kit, game, Trigger.CONFLICT_PHASE_ENDING, NONE, NONE, 0, NONE)
    elif step <= Step.FADED:
        _step_fate(kit, game, frame, step)
    else:
        _step_regroup(kit, game, frame, step)


@compiled
def _start_phase(kit: Kit, game: Game, phase: int) -> None:
    expire(kit, game, Period.PHASE)
    game.phase = phase
    log(kit, game, Event.PHASE, NONE, NONE, phase)
    if phase != Phase.REGROUP:
        happen(kit, game, Trigger.DYNASTY_PHASE_STARTED + phase - Phase.DYNASTY, NONE, NONE)


@compiled
def _start_round(kit: Kit, game: Game) -> None:
    if game.round == MAX_ROUNDS:
        give_up(kit, game)
        return
    game.round += 1
    log(kit, game, Event.ROUND, game.first, NONE, game.round)
    game.military_conflicts = game.n_discards = 0
    for pack in range(N_PACKS):
        game.piles[pack].n_shuffles = 0
    _start_phase(kit, game, Phase.DYNASTY)
    for turn in range(2):
        seat = game.first ^ turn
        player = game.players[seat]
        player.played_limited = player.declared = player.losses = player.draw_bid = 0
        for place in range(KEEP):
            card = player.provinces[place].holds
            if card != NONE and game.zone[card] == Zone.FACEDOWN:
                turn_faceup(kit, game, card)
        change_fate(kit, game, seat, kit.cards[seat << 7 | STRONGHOLD].fate)
    push(kit, game, Task.DYNASTY, game.first, NONE)


@compiled
def glory_count(game: Game, seat: int) -> int:
    count = count_bits(game.players[seat].claimed)
    slots = game.characters & game.sides[seat] & ~game.bowed
    while slots:
        count += game.pieces[lowest_bit(slots)].glory
        slots &= slots - 1
    return count


@compiled
def _next_opportunity(kit: Kit, game: Game, frame: Frame) -> None:
    seat = next_to_declare(game)
    if game.players[seat].opportunities:
        game.players[seat].opportunities -= 1
        game.next_attacker, frame.step = 1 - seat, Step.WINDOW
        push(kit, game, Task.CONFLICT, seat, NONE)
        return
    mine, theirs = glory_count(game, 0), glory_count(game, 1)
    log_all(kit, game, Event.GLORY, 0, NONE, NONE, mine, theirs)
    frame.seat = theirs > mine
    ask_number(game, Ask.FAVOR, frame.seat, 3 * (mine != theirs), False)


@compiled
def _step_fate(kit: Kit, game: Game, frame: Frame, step: int) -> None:
    """`todo` holds the characters that have yet to be discarded."""
    if step == Step.FATE:
        _start_phase(kit, game, Phase.FATE)
    elif step == Step.DOOM:
        frame.todo = game.characters & ~game.fated
    elif step == Step.FADED:
        frame.step = Step.FADE
        frame.todo &= ~(1 << answered_slot(game))
        dismiss(kit, game, card_of(game.answer), Exit.DISCARD)
    else:
        slots = frame.todo & ~game.fated & ~game.marked[Mark.NEVER_DISCARDED]
        if slots:
            seat = game.first if slots & game.sides[game.first] else 1 - game.first
            ask_piece(game, Ask.FADE, seat, slots & game.sides[seat], False)
            return
        frame.step = Step.REGROUP
        slots = game.fated & ~game.marked[Mark.KEEPS_FATE]
        while slots:
            change_card_fate(kit, game, lowest_bit(slots), -1)
            slots &= slots - 1
        for ring in range(N_RINGS):
            add_ring_fate(game, ring, unclaimed_rings(game) >> ring & 1)
        push(kit, game, Task.ACTIONS, game.first, NONE)


@compiled
def _step_regroup(kit: Kit, game: Game, frame: Frame, step: int) -> None:
    """`count` is the number of players who are done with their provinces."""
    if step == Step.REGROUP:
        _start_phase(kit, game, Phase.REGROUP)
        push(kit, game, Task.ACTIONS, game.first, NONE)
    elif step == Step.READY:
        game.bowed = game.players[0].stronghold_bowed = game.players[1].stronghold_bowed = 0
        game.stale |= kit.watchful
        frame.count = 0
    elif step == Step.CLEAR and frame.count < 2:
        _ask_to_clear(kit, game, game.first ^ frame.count)
    elif step == Step.CLEAR:
        frame.step = Step.PASS_TOKEN
        game.players[0].claimed = game.players[1].claimed = 0
        game.stale = True
        interrupt(kit, game, Trigger.PASSING_FIRST_PLAYER, game.first, NONE, 0, NONE)
    elif step == Step.CLEARED and game.answer != PASS:
        frame.step = Step.CLEARED
        send(kit, game, card_of(game.answer), Exit.DISCARD)
        _ask_to_clear(kit, game, game.first ^ frame.count)
    elif step == Step.CLEARED:
        frame.step, frame.count = Step.CLEAR, frame.count + 1
    else:
        frame.step = Step.DYNASTY
        log_round(kit, game)
        game.first ^= 1 - game.prevented
        expire(kit, game, Period.ROUND)


@compiled
def _ask_to_clear(kit: Kit, game: Game, seat: int) -> None:
    player = game.players[seat]
    begin(game, True)
    for place in range(KEEP):
        card = player.provinces[place].holds
        if card == NONE:
            player.vacant |= 1 << place
        elif game.zone[card] == Zone.FACEUP and player.broken >> place & 1:
            send(kit, game, card, Exit.DISCARD)
        elif game.zone[card] == Zone.FACEUP:
            offer_card(game, card)
    ask(game, Ask.REGROUP, seat)
