"""Instructions that move player cards."""

from sim.aeons_end.kernel.amounts import amount_of, begin_counting
from sim.aeons_end.kernel.breaches import breaches_of, unprep
from sim.aeons_end.kernel.casting import resolve_played, to_play_area
from sim.aeons_end.kernel.kit import Instruction, Kit
from sim.aeons_end.kernel.log import log_card
from sim.aeons_end.kernel.opcodes import Flag, Rank
from sim.aeons_end.kernel.options import cards_to_move, spells_to_pick
from sim.aeons_end.kernel.stack import ask, is_answered, or_pass, push_card, push_times, take_answer
from sim.aeons_end.kernel.state import Frame, Game
from sim.aeons_end.kernel.supply import (
    devour,
    gain,
    piles_to_devour,
    piles_to_gain,
    ranked_piles,
    take_from_pile,
)
from sim.aeons_end.kernel.terms import DEVOURED, KIND, PASS, WAIT, Ask, CardType, Event, Zone
from sim.aeons_end.kernel.zones import (
    card_of,
    cards_in,
    lift,
    of_types,
    place,
    reveal,
    send,
    take_from,
)
from sim.core.compiling import compiled


@compiled
def _deliver(
    kit: Kit, game: Game, frame: Frame, instruction: Instruction, seat: int, card: int
) -> bool:
    """Send one of a player's lifted cards where the instruction says, and count it."""
    frame.left -= 1
    frame.step = 1
    frame.results.moved += 1
    frame.results.cost = game.costs[card]
    if instruction.to == Zone.YOUR_HAND:
        send(kit, game, frame.user, Zone.HAND, card)
    else:
        send(kit, game, seat, instruction.to, card)
    on_destroy = card_of(kit, game, card).on_destroy
    if on_destroy and instruction.to == Zone.GONE:
        push_card(kit, game, on_destroy, seat, card, Zone.GONE)
    return frame.left == 0


@compiled
def do_move(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    begin_counting(kit, game, frame, instruction)
    if not frame.left:
        return True
    shared = instruction.flags & Flag.TEAM
    if frame.step == 1:
        seat = _ask_holder(kit, game, frame, instruction) if shared else frame.seat
        if seat == WAIT or seat == PASS:
            return seat == PASS
        frame.held = seat
        frame.step = 2
    seat, zone = frame.held, instruction.mode
    if zone == Zone.DECK_TOP:
        reveal(game.players[seat], instruction.extra)
    if is_answered(game):
        card = take_answer(game)
    else:
        cards = cards_to_move(game, instruction, seat)
        cards = cards if shared else or_pass(instruction, cards)
        card = ask(game, Ask.CARD, seat, cards, frame.left)
    if card == WAIT or card == PASS:
        return card == PASS
    # A player would destroy the copy that is drawn first, and take back the one drawn last.
    lift(game, seat, zone, card, zone == Zone.DISCARD and instruction.to == Zone.GONE)
    return _deliver(kit, game, frame, instruction, seat, card)


@compiled
def _ask_holder(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> int:
    holders = 0
    for seat in range(kit.n_players):
        if cards_to_move(game, instruction, seat):
            holders |= 1 << seat
    return ask(game, Ask.PLAYER, frame.seat, or_pass(instruction, holders), frame.left)


@compiled
def do_move_spells(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    begin_counting(kit, game, frame, instruction)
    if not frame.left:
        return True
    spots = spells_to_pick(kit, game, instruction, frame.seat)
    spot = ask(game, Ask.SPELL, frame.seat, or_pass(instruction, spots), frame.left)
    if spot == WAIT or spot == PASS:
        return spot == PASS
    frame.results.breaches = breaches_of(game, spot)
    return _deliver(kit, game, frame, instruction, spot >> 3, unprep(game, spot))


@compiled
def is_at_home(game: Game, frame: Frame) -> bool:
    """Whether the card that a frame belongs to still lies where it did."""
    if frame.home == Zone.GONE:
        return False
    if frame.home == Zone.PREPPED:
        return game.prepped >> frame.spot & 1 != 0 and game.spells[frame.spot] == frame.card
    depth = game.players[frame.owner].n_deck
    return cards_in(game, frame.owner, frame.home, depth) >> frame.card & 1 != 0


@compiled
def lift_this(game: Game, frame: Frame, seat: int, zone: int) -> None:
    """Lift a frame's card, and tell every effect about it where it is going."""
    card, owner, home = frame.card, frame.owner, frame.home
    if home == Zone.PREPPED:
        unprep(game, frame.spot)
    else:
        lift(game, owner, home, card, False)
    for depth in range(game.depth):
        other = game.stack[depth]
        if other.card == card and other.owner == owner and other.home == home:
            other.owner = seat
            other.home = zone


@compiled
def do_move_this(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> None:
    if is_at_home(game, frame):
        lift_this(game, frame, frame.seat, instruction.to)
        send(kit, game, frame.seat, instruction.to, frame.card)


@compiled
def do_play_gem(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    """Play a gem from hand several times, then destroy it."""
    begin_counting(kit, game, frame, instruction)
    if frame.step == 1:
        gems = game.players[frame.seat].hand.kinds & game.of_type[CardType.GEM]
        card = ask(game, Ask.CARD, frame.seat, gems if frame.seat == game.active else 0, frame.left)
        if card == WAIT or card == PASS:
            return card == PASS
        to_play_area(game, card)
        frame.held = card
        frame.pending = game.turn.played.counts[card]
        frame.step = 2
    card = frame.held
    if frame.left:
        frame.left -= 1
        resolve_played(kit, game, card)
        return False
    if game.turn.played.counts[card] >= frame.pending:
        take_from(game.turn.played, card)
        _deliver(kit, game, frame, instruction, frame.seat, card)
    return True


@compiled
def do_gain(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    seat = frame.seat
    max_cost = amount_of(kit, game, frame, instruction, seat)
    piles = piles_to_gain(game, frame, instruction, max_cost)
    pile = ask(game, Ask.PILE, seat, or_pass(instruction, piles), 1)
    if pile == WAIT or pile == PASS:
        return pile == PASS
    card = take_from_pile(game, pile)
    log_card(kit, game, Event.GAIN, seat, card, instruction.to)
    if instruction.end > frame.pc + 1:
        push_card(kit, game, frame.pc, seat, card, instruction.to).results.cost = game.costs[card]
    gain(kit, game, seat, card, instruction.to)
    return True


@compiled
def do_curse(kit: Kit, game: Game, seat: int, zone: int, amount: int) -> None:
    curses = game.curses
    given = min(amount, curses.n)
    for _ in range(given):
        curses.n -= 1
        place(game, seat, zone, curses.cards[curses.n])
        log_card(kit, game, Event.CURSE, seat, curses.cards[curses.n] & KIND, zone)
    push_times(kit, game, kit.nemesis.shortage, seat, amount - given)


@compiled
def do_devour(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    amount = amount_of(kit, game, frame, instruction, frame.seat)
    if not amount:
        return True
    if instruction.mode != Rank.EACH:
        frame.pending = piles_to_devour(game, instruction)
    elif not frame.step:
        frame.step = 1
        frame.pending = of_types(game, instruction, game.stocked & ~(1 << DEVOURED))
    piles = ranked_piles(game, frame.pending & game.stocked, Rank.DEAREST)
    pile = ask(
        game,
        Ask.PILE,
        frame.seat,
        piles if instruction.mode == Rank.EACH else frame.pending,
        amount,
    )
    if pile == WAIT or pile == PASS:
        return pile == PASS
    frame.pending &= ~(1 << pile)
    devour(kit, game, pile, amount)
    return instruction.mode != Rank.EACH
