"""Effects on players, rings and the conflict."""

from sim.core.compiling import compiled
from sim.l5r.kernel.changes import changes, seat_for
from sim.l5r.kernel.decisions import PASS, ask, ask_number, begin, card_of, number_of
from sim.l5r.kernel.kit import Instruction, Kit
from sim.l5r.kernel.lasting import add_lasting
from sim.l5r.kernel.log import log, log_all
from sim.l5r.kernel.opcodes import Op, Picking, To
from sim.l5r.kernel.pools import (
    add_ring_fate,
    change_fate,
    change_honor,
    give_honor,
    take_ring_fate,
    unclaimed_rings,
)
from sim.l5r.kernel.selecting import amount, slot_bit
from sim.l5r.kernel.state import Frame, Game
from sim.l5r.kernel.tasks import start_discards, start_rings
from sim.l5r.kernel.terms import ALL_RINGS, CONFLICT, MAX_AMOUNT, NONE, Ask, Event, Exit, Zone
from sim.l5r.kernel.zones import (
    bit_of,
    discard_at_random,
    disclose,
    draw,
    offer_kinds,
    owner_of,
    put_under_deck,
    refill,
    send,
    shuffle,
    top_card,
    turn_faceup,
)


@compiled
def step_on_players(kit: Kit, game: Game, frame: Frame, step: Instruction) -> bool:
    """Whether the instruction is done. It may have started a task."""
    if not frame.step and not changes(kit, game, frame, frame.pc):
        frame.failed = True
        return True
    op, seat = step.op, seat_for(game, frame, step.who)
    if op == Op.SEARCH:
        return _search(kit, game, frame, step, seat)
    if Op.SWITCH_RING <= op <= Op.FORBID_RING and op != Op.SWITCH_TYPE:
        return _pick_ring(kit, game, frame, op)
    if op == Op.IMPOSE or op == Op.DISCOUNT:
        add_lasting(kit, game, frame, slot_bit(game, frame.bearer))
        return True
    player, count = game.players[seat], amount(kit, game, frame, step.amount)
    if op == Op.CHANGE_BID:
        player.bid = max(0, min(player.bid + count, MAX_AMOUNT))
        log_all(kit, game, Event.CHANGE_BID, seat, NONE, NONE, count, player.bid)
        return True
    count = max(0, count)
    if op == Op.LOSE_FATE:
        return _lose_fate(kit, game, frame, step.mode, seat, min(count, player.fate))
    if op == Op.GAIN_FATE:
        change_fate(kit, game, seat, count)
    elif op == Op.LOSE_HONOR and step.mode == To.OTHER_PLAYER:
        give_honor(kit, game, seat, count)
    elif op == Op.GAIN_HONOR or op == Op.LOSE_HONOR:
        change_honor(kit, game, seat, count if op == Op.GAIN_HONOR else -count)
    elif op == Op.DRAW:
        draw(kit, game, seat, count)
    elif op == Op.DISCARD_FROM_HAND and step.mode == Picking.RANDOM:
        for _ in range(count):
            discard_at_random(kit, game, seat)
    elif op == Op.DISCARD_FROM_HAND:
        start_discards(kit, game, seat, seat ^ int(step.mode == Picking.OTHER), count)
    else:
        _change_game(kit, game, frame, step, seat)
    return True


@compiled
def _change_game(kit: Kit, game: Game, frame: Frame, step: Instruction, seat: int) -> None:
    op, conflict = step.op, game.conflict
    if op == Op.CANCEL:
        game.happened[frame.happening].cancelled = True
    elif op == Op.SHOW_TOP_CARD:
        card = top_card(game, 2 * seat + CONFLICT, 0)
        piles = game.piles[card >> 6]
        game.players[seat].shown = card
        piles.live |= bit_of(card) * (kit.cards[card].live_zones >> Zone.HAND & 1)
        piles.held |= bit_of(card)
        disclose(game, card)
        log(kit, game, Event.SHOW, seat, card, 0)
    elif op == Op.REFILL_FACEUP:
        owner, place = owner_of(frame.subject), game.happened[frame.happening].detail
        refill(kit, game, owner, place)
        if game.players[owner].provinces[place].holds != NONE:
            turn_faceup(kit, game, game.players[owner].provinces[place].holds)
    elif op == Op.RESOLVE_RING:
        start_rings(kit, game, seat, conflict.elements, 1)
    elif op == Op.RESOLVE_UNCLAIMED_RINGS:
        start_rings(kit, game, seat, unclaimed_rings(game), step.count)
    elif op == Op.SWITCH_TYPE:
        conflict.type ^= 1
        game.stale = True
        log(kit, game, Event.SWITCH_TYPE, seat, NONE, conflict.type)
    elif op == Op.DECLARE_NEXT:
        game.next_attacker, game.hasty = seat, True


@compiled
def _lose_fate(kit: Kit, game: Game, frame: Frame, to: int, seat: int, count: int) -> bool:
    if to == To.RING and not frame.step:
        frame.step = 1
        ask_number(game, Ask.RING, seat, unclaimed_rings(game), False)
        return False
    change_fate(kit, game, seat, -count)
    if to == To.OTHER_PLAYER:
        change_fate(kit, game, 1 - seat, count)
    elif to == To.RING:
        add_ring_fate(game, number_of(game.answer), count)
        log_all(kit, game, Event.RING_FATE, seat, NONE, NONE, number_of(game.answer), count)
    return True


@compiled
def _search(kit: Kit, game: Game, frame: Frame, step: Instruction, seat: int) -> bool:
    pack = 2 * seat + CONFLICT
    piles = game.piles[pack]
    seen = min(step.count, piles.n_deck)
    if not frame.step:
        frame.step, cards = 1, 0
        for depth in range(seen):
            cards |= bit_of(top_card(game, pack, depth))
        piles.known[frame.seat] |= cards
        piles.known[1 - frame.seat] |= cards * step.flag
        if step.mode != NONE:
            cards &= kit.packs[pack].types[step.mode]
        begin(game, step.optional != 0)
        offer_kinds(kit, game, pack, cards)
        ask(game, Ask.SEARCH, frame.seat)
        return False
    if game.answer != PASS:
        send(kit, game, card_of(game.answer), Exit.HAND)
        seen -= 1
    if step.early:
        for _ in range(seen):
            put_under_deck(kit, game, top_card(game, pack, 0))
    else:
        shuffle(kit, game, pack)
    return True


@compiled
def _pick_ring(kit: Kit, game: Game, frame: Frame, op: int) -> bool:
    """An exchange asks for the ring to give back, kept in `held`, and then for the new one."""
    seat, ring = frame.seat, number_of(game.answer)
    player, opponent = game.players[seat], game.players[1 - seat]
    frame.step += 1
    if frame.step <= 1 + int(op == Op.EXCHANGE_RING):
        rings = ALL_RINGS & ~opponent.forbidden if op == Op.FORBID_RING else unclaimed_rings(game)
        if op == Op.EXCHANGE_RING and frame.step == 1:
            rings = player.claimed
        frame.held = ring if frame.step == 2 else NONE
        ask_number(game, Ask.RING, seat, rings, False)
        return False
    if op == Op.FORBID_RING:
        opponent.forbidden |= 1 << ring
        log(kit, game, Event.FORBID_RING, 1 - seat, NONE, ring)
    elif op == Op.SWITCH_RING:
        game.conflict.ring = ring
        log(kit, game, Event.SWITCH_RING, seat, NONE, ring)
        take_ring_fate(kit, game, game.conflict.attacker, ring)
    else:
        player.claimed ^= 1 << frame.held | 1 << ring
        log(kit, game, Event.RETURN_RING, seat, NONE, frame.held)
        log(kit, game, Event.CLAIM, seat, NONE, ring)
        take_ring_fate(kit, game, seat, ring)
    return True
