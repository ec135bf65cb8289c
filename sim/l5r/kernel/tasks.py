"""Small tasks that both the rules and abilities start: bids, discards, breaks and ring effects."""

from sim.core.compiling import compiled
from sim.core.references import count_bits, lowest_bit
from sim.l5r.kernel.changes import would_change
from sim.l5r.kernel.constants import has_rule
from sim.l5r.kernel.decisions import (
    PASS,
    ask,
    ask_number,
    begin,
    card_of,
    number_of,
    offer_card,
)
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.log import end_game, log
from sim.l5r.kernel.opcodes import Rule, Trigger
from sim.l5r.kernel.pools import give_honor
from sim.l5r.kernel.selecting import attacked_province
from sim.l5r.kernel.settling import settle
from sim.l5r.kernel.stack import fail, happen, interrupt, look_from, pop, push
from sim.l5r.kernel.state import Frame, Game
from sim.l5r.kernel.terms import (
    CONFLICT,
    KEEP,
    MAX_BID,
    NONE,
    Ask,
    Ending,
    Event,
    Exit,
    Task,
    Zone,
)
from sim.l5r.kernel.zones import hand_of, move, offer_kinds, send

_BIDS = (1 << MAX_BID + 1) - 2


@compiled
def start_bids(kit: Kit, game: Game, kind: int, cards_for_honor: int) -> None:
    frame = push(kit, game, Task.BID, game.first, NONE)
    frame.held, frame.cursor = kind, cards_for_honor


@compiled
def step_bids(kit: Kit, game: Game, frame: Frame) -> None:
    """L5R-21 and L5R-22, up to the transfer of honor."""
    first = frame.seat
    if frame.step < 2:
        game.sealed_bid = number_of(game.answer) if frame.step else 0
        ask_number(game, frame.held, first ^ frame.step, _BIDS, False)
        frame.step += 1
        return
    if frame.step == 2:
        frame.step = 3
        _reveal_dial(kit, game, first, game.sealed_bid, frame.held)
        _reveal_dial(kit, game, 1 - first, number_of(game.answer), frame.held)
        game.sealed_bid = 0
        happen(kit, game, Trigger.DIALS_REVEALED, NONE, NONE)
        return
    gap = game.players[0].bid - game.players[1].bid
    higher, gap = int(gap < 0), abs(gap)
    if frame.step == 3:
        if not settle(kit, game):
            frame.step = 4
            able = frame.cursor != 0 and 0 < gap <= count_bits(hand_of(game, higher))
            ask_number(game, Ask.PAY_WITH_CARDS, higher, 1 << gap if able else 0, True)
        return
    pop(game)
    if game.answer == PASS:
        give_honor(kit, game, higher, gap)
    else:
        start_discards(kit, game, higher, higher, gap)


@compiled
def _reveal_dial(kit: Kit, game: Game, seat: int, bid: int, kind: int) -> None:
    player = game.players[seat]
    player.dial = player.bid = bid
    game.stale |= kit.watchful
    log(kit, game, Event.BID, seat, NONE, bid)
    if kind == Ask.BID:
        player.draw_bid = bid
        player.bids_made += 1
        player.bids_total += bid


@compiled
def start_discards(kit: Kit, game: Game, seat: int, picker: int, count: int) -> None:
    frame = push(kit, game, Task.DISCARD, seat, NONE)
    frame.held, frame.count = picker, count


@compiled
def step_discards(kit: Kit, game: Game, frame: Frame) -> None:
    if frame.step:
        send(kit, game, card_of(game.answer), Exit.DISCARD)
        frame.count -= 1
    pack, hand = 2 * frame.seat + CONFLICT, hand_of(game, frame.seat)
    game.piles[pack].known[frame.held] |= hand
    # An event cannot pay its own cost.
    playing = game.stack[game.depth - 2].card
    if playing >> 6 == pack:
        hand &= ~(1 << (playing & 63))
    if frame.count <= 0 or not hand:
        pop(game)
        return
    frame.step = 1
    begin(game, False)
    offer_kinds(kit, game, pack, hand & -hand if frame.count >= count_bits(hand) else hand)
    ask(game, Ask.DISCARD, frame.held)


@compiled
def start_break(kit: Kit, game: Game) -> None:
    push(kit, game, Task.BREAK, 1 - game.conflict.attacker, attacked_province(game))


@compiled
def step_break(kit: Kit, game: Game, frame: Frame) -> None:
    """L5R-34 and L5R-1."""
    seat, card, place = frame.seat, frame.card, game.conflict.place
    frame.step += 1
    if frame.step == 1:
        interrupt(kit, game, Trigger.PROVINCE_BREAKING, seat, card, 0, place)
    elif frame.step == 3:
        pop(game)
        if game.answer != PASS:
            send(kit, game, card_of(game.answer), Exit.DISCARD)
        happen(kit, game, Trigger.PROVINCE_BROKEN, 1 - seat, card)
    elif game.prevented or game.zone[card] == Zone.BROKEN:
        fail(game)
    else:
        move(kit, game, card, Zone.BROKEN)
        game.players[seat].broken |= 1 << place
        game.conflict.broke = True
        log(kit, game, Event.BREAK, 1 - seat, card, 0)
        if place == KEEP:
            end_game(kit, game, 1 - seat, Ending.CONQUEST)
        begin(game, True)
        if game.players[seat].provinces[place].holds != NONE:
            offer_card(game, game.players[seat].provinces[place].holds)
        ask(game, Ask.RAZE, 1 - seat)


@compiled
def start_rings(kit: Kit, game: Game, seat: int, rings: int, count: int) -> None:
    """Let a seat resolve the effects of some of these rings (L5R-35)."""
    if not has_rule(game, seat, Rule.NO_RING_EFFECTS):
        frame = push(kit, game, Task.RING, seat, NONE)
        frame.todo, frame.count = rings, count


@compiled
def step_rings(kit: Kit, game: Game, frame: Frame) -> None:
    if not frame.step and frame.count:
        frame.step = 1
        useful = rest = frame.todo
        look_from(game, game.probe, frame.seat, NONE)
        while rest:
            ring = lowest_bit(rest)
            rest &= rest - 1
            if not would_change(kit, game, game.probe, kit.rings[ring], kit.rings[ring + 1]):
                useful ^= 1 << ring
        ask_number(game, Ask.RING_EFFECT, frame.seat, useful, True)
    elif not frame.count or game.answer == PASS:
        pop(game)
    else:
        ring = number_of(game.answer)
        frame.step, frame.count, frame.todo = 0, frame.count - 1, frame.todo & ~(1 << ring)
        log(kit, game, Event.RING_EFFECT, frame.seat, NONE, ring)
        push(kit, game, Task.ABILITY, frame.seat, NONE).pc = kit.rings[ring]
