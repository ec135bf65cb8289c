"""Instructions about breaches and the spells in them."""

from sim.aeons_end.kernel.amounts import begin_counting
from sim.aeons_end.kernel.breaches import ALL_BREACHES, clear_breach, focus, prep, room_for
from sim.aeons_end.kernel.casting import cast
from sim.aeons_end.kernel.do_cards import is_at_home, lift_this
from sim.aeons_end.kernel.kit import Instruction, Kit
from sim.aeons_end.kernel.log import log
from sim.aeons_end.kernel.opcodes import Flag
from sim.aeons_end.kernel.options import spells_to_pick
from sim.aeons_end.kernel.stack import ask, or_pass, push_card
from sim.aeons_end.kernel.state import Frame, Game
from sim.aeons_end.kernel.terms import (
    MAX_AMOUNT,
    N_BREACHES,
    NONE,
    PASS,
    WAIT,
    Ask,
    CardType,
    Event,
    Zone,
)
from sim.aeons_end.kernel.zones import cards_in, lift
from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import lowest_bit


@compiled
def breaches_to_focus(kit: Kit, game: Game, instruction: Instruction, seat: int) -> Mask:
    """An instruction with no mask of breaches means the cheapest to focus."""
    closed = game.players[seat].closed
    if instruction.mode:
        return closed & instruction.mode
    cheapest, cost = 0, MAX_AMOUNT
    for breach in range(N_BREACHES):
        if closed >> breach & 1 and kit.breaches[breach].focus_cost < cost:
            cheapest, cost = 1 << breach, kit.breaches[breach].focus_cost
    return cheapest


@compiled
def do_focus(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    breaches = breaches_to_focus(kit, game, instruction, frame.seat)
    breach = ask(game, Ask.BREACH, frame.seat, or_pass(instruction, breaches), 1)
    if breach != WAIT and breach != PASS:
        focus(kit, game, frame.seat, breach)
    return breach != WAIT


@compiled
def do_destroy_breach(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    player = game.players[frame.seat]
    breaches = player.opened | player.closed
    if instruction.flags & Flag.THAT:
        breaches &= frame.results.breaches
    breach = ask(game, Ask.BREACH, frame.seat, breaches, 1)
    if breach != WAIT and breach != PASS:
        log(kit, game, Event.DESTROY_BREACH, frame.seat, NONE, breach, 0)
        clear_breach(kit, game, frame.seat, breach, Zone.DISCARD)
        player.opened &= ~(1 << breach)
        player.closed &= ~(1 << breach)
    return breach != WAIT


@compiled
def do_upgrade_breach(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    player = game.players[frame.seat]
    breach = ask(game, Ask.BREACH, frame.seat, player.opened & instruction.mode, instruction.extra)
    if breach != WAIT and breach != PASS:
        log(kit, game, Event.UPGRADE_BREACH, frame.seat, NONE, breach, instruction.extra)
        clear_breach(kit, game, frame.seat, breach, Zone.HAND)
        player.bonuses[breach] = instruction.extra
    return breach != WAIT


@compiled
def _room(kit: Kit, game: Game, instruction: Instruction, seat: int, card: int) -> Mask:
    ready = ALL_BREACHES if instruction.flags & Flag.CLOSED else game.players[seat].opened
    return room_for(kit, game, seat, card, ready)


@compiled
def spells_to_prep(kit: Kit, game: Game, frame: Frame, instruction: Instruction, seat: int) -> Mask:
    if instruction.mode == Zone.THIS:
        cards = 1 << frame.card if is_at_home(game, frame) and frame.home != Zone.PREPPED else 0
    else:
        cards = cards_in(game, seat, instruction.mode, 0)
    cards &= game.of_type[CardType.SPELL]
    rest = cards
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        if not _room(kit, game, instruction, seat, card):
            cards &= ~(1 << card)
    return cards


@compiled
def do_prep(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    seat = frame.seat
    if not frame.step:
        cards = spells_to_prep(kit, game, frame, instruction, seat)
        card = ask(game, Ask.CARD, seat, or_pass(instruction, cards), 1)
        if card == WAIT or card == PASS:
            return card == PASS
        frame.held = card
        frame.step = 1
    breach = ask(game, Ask.BREACH, seat, _room(kit, game, instruction, seat, frame.held), 1)
    if breach == WAIT:
        return False
    if instruction.mode == Zone.THIS:
        lift_this(game, frame, seat, Zone.GONE)
    else:
        lift(game, seat, instruction.mode, frame.held, False)
    prep(kit, game, seat, frame.held, breach)
    return True


@compiled
def do_cast(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    """At step 2, the spell at the spot `held` has been cast once of twice."""
    begin_counting(kit, game, frame, instruction)
    if not frame.left:
        return True
    spot = frame.held
    if frame.step == 1:
        spots = spells_to_pick(kit, game, instruction, frame.seat)
        spot = ask(game, Ask.SPELL, frame.seat, or_pass(instruction, spots), frame.left)
        if spot == WAIT or spot == PASS:
            return spot == PASS
        if instruction.flags & Flag.TWICE:
            frame.held = spot
            frame.step = 2
            cast(kit, game, frame.seat, spot, instruction.extra, True)
            return False
    frame.step = 1
    frame.left -= 1
    if game.prepped >> spot & 1:
        card, owner = game.spells[spot], spot >> 3
        if instruction.to == Zone.HAND:
            push_card(kit, game, kit.routines.to_hand, owner, card, Zone.DISCARD)
        elif instruction.to == Zone.ALLY_HAND:
            after = push_card(kit, game, kit.routines.to_ally_hand, frame.seat, card, Zone.DISCARD)
            after.owner = owner
        cast(kit, game, frame.seat, spot, instruction.extra, instruction.to == Zone.PREPPED)
    return frame.left == 0
