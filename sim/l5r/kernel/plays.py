"""Playing cards: what they cost, which can be played, and bringing them in (L5R-17, 18, 60)."""

from sim.core.compiling import compiled
from sim.core.references import lowest_bit
from sim.l5r.kernel.constants import can_enter_conflict, has_rule, marks_on_entry
from sim.l5r.kernel.decisions import (
    answered_slot,
    ask,
    ask_piece,
    begin,
    number_of,
    offer,
    offer_number,
    option,
)
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.lasting import remove_lasting
from sim.l5r.kernel.log import log
from sim.l5r.kernel.opcodes import Fact, Mark, Op, Rule, Trigger
from sim.l5r.kernel.pieces import attach, change_card_fate, enter_play, legal_hosts, twin_in_play
from sim.l5r.kernel.pools import change_fate
from sim.l5r.kernel.selecting import holds
from sim.l5r.kernel.stack import happen_so, look_from, pop, push
from sim.l5r.kernel.state import Frame, Game, Lasting
from sim.l5r.kernel.terms import CONFLICT, KEEP, NONE, Act, Ask, Event, Task, Type, Zone
from sim.l5r.kernel.zones import bit_of, hand_of, move


@compiled
def _discounts(kit: Kit, lasting: Lasting, seat: int, type_: int, host: int) -> bool:
    step = kit.code[lasting.pc]
    if step.op != Op.DISCOUNT or lasting.seat != seat or step.mode != type_:
        return False
    return not step.flag or (host != NONE and lasting.targets >> host & 1 != 0)


@compiled
def cost_of(kit: Kit, game: Game, seat: int, card: int, host: int) -> int:
    """What a card costs to play: onto a host's slot, or with NONE as its own type."""
    entry = kit.cards[card]
    cost, type_ = entry.cost, entry.type if host == NONE else Type.ATTACHMENT.value
    if entry.discount:
        look_from(game, game.viewer, seat, card)
        if holds(kit, game, game.viewer, entry.discount_if):
            cost -= entry.discount
    for index in range(game.n_lasting if cost > 0 else 0):
        if _discounts(kit, game.lasting[index], seat, type_, host):
            cost -= kit.code[game.lasting[index].pc].count
    return max(0, cost)


@compiled
def pay_for(kit: Kit, game: Game, seat: int, card: int, host: int) -> None:
    entry, player = kit.cards[card], game.players[seat]
    cost = min(cost_of(kit, game, seat, card, host), player.fate)
    player.played_limited |= entry.limited
    change_fate(kit, game, seat, -cost)
    type_ = entry.type if host == NONE else Type.ATTACHMENT.value
    for index in range(game.n_lasting - 1, -1, -1):
        if _discounts(kit, game.lasting[index], seat, type_, host):
            remove_lasting(game, index)


@compiled
def may_play(kit: Kit, game: Game, seat: int, card: int) -> bool:
    """Whether anything but its cost and its host stops a card (L5R-56, L5R-59)."""
    entry = kit.cards[card]
    if entry.limited and game.players[seat].played_limited:
        return False
    if entry.unique and twin_in_play(kit, game, seat, card) != NONE:
        return False
    if not entry.play_if.facts | entry.play_if.end:
        return True
    look_from(game, game.viewer, seat, card)
    return holds(kit, game, game.viewer, entry.play_if)


@compiled
def affordable_hosts(kit: Kit, game: Game, seat: int, card: int) -> int:
    fate = game.players[seat].fate
    if kit.cards[card].cost <= fate:
        return legal_hosts(kit, game, seat, card)
    if not game.n_lasting and not kit.cards[card].discount:
        return 0
    hosts = slots = legal_hosts(kit, game, seat, card)
    while slots:
        if cost_of(kit, game, seat, card, lowest_bit(slots)) > fate:
            hosts ^= slots & -slots
        slots &= slots - 1
    return hosts


@compiled
def _can_afford(kit: Kit, game: Game, seat: int, card: int) -> bool:
    fate = game.players[seat].fate
    return kit.cards[card].cost <= fate or cost_of(kit, game, seat, card, NONE) <= fate


@compiled
def offer_hand_plays(kit: Kit, game: Game, seat: int, moment: int) -> None:
    """Attachments and characters; an event is offered as its ability."""
    pack, cards, shown = 2 * seat + CONFLICT, hand_of(game, seat), game.players[seat].shown
    if shown != NONE:
        cards |= bit_of(shown)
    cards &= kit.brains[seat].heeded[moment].plays[pack] & ~kit.packs[pack].types[Type.EVENT]
    while cards:
        card = pack << 6 | lowest_bit(cards)
        entry = kit.cards[card]
        cards &= ~bit_of(card) if card == shown else ~(entry.copies & hand_of(game, seat))
        if not may_play(kit, game, seat, card):
            continue
        attaches = entry.type == Type.ATTACHMENT or entry.also_attachment
        if attaches and affordable_hosts(kit, game, seat, card):
            offer(game, option(Act.ATTACH, card, 0))
        if entry.type != Type.CHARACTER or has_rule(game, seat, Rule.NO_HAND_CHARACTERS):
            continue
        if _can_afford(kit, game, seat, card):
            offer(game, option(Act.PLAY, card, 0))
            if game.conflict.active and can_enter_conflict(kit, game, seat, card):
                offer(game, option(Act.PLAY_INTO_CONFLICT, card, 0))


@compiled
def _offer_duplicate(kit: Kit, game: Game, seat: int, card: int) -> None:
    twin = twin_in_play(kit, game, seat, card)
    if twin != NONE and (game.characters & game.sides[seat]) >> twin & 1:
        offer(game, option(Act.DUPLICATE, card, 0))


@compiled
def offer_dynasty_plays(kit: Kit, game: Game, seat: int) -> None:
    for place in range(KEEP):
        card = game.players[seat].provinces[place].holds
        if card == NONE or game.zone[card] != Zone.FACEUP:
            continue
        if kit.cards[card].type == Type.CHARACTER:
            if _can_afford(kit, game, seat, card) and may_play(kit, game, seat, card):
                offer(game, option(Act.PLAY, card, 0))
            _offer_duplicate(kit, game, seat, card)
    pack = 2 * seat + CONFLICT
    cards = hand_of(game, seat) & kit.packs[pack].types[Type.CHARACTER]
    while cards:
        card = pack << 6 | lowest_bit(cards)
        cards &= ~kit.cards[card].copies
        _offer_duplicate(kit, game, seat, card)


@compiled
def discard_duplicate(kit: Kit, game: Game, seat: int, card: int) -> None:
    log(kit, game, Event.DUPLICATE, seat, card, 0)
    move(kit, game, card, Zone.DISCARD)
    change_card_fate(kit, game, twin_in_play(kit, game, seat, card), 1)


@compiled
def play(kit: Kit, game: Game, seat: int, card: int, act: int) -> None:
    log(kit, game, Event.PLAY, seat, card, 0)
    push(kit, game, Task.PLAY, seat, card).held = act


@compiled
def step_play(kit: Kit, game: Game, frame: Frame) -> None:
    seat, card, attaching = frame.seat, frame.card, frame.held == Act.ATTACH
    player, zone = game.players[seat], game.zone[card]
    if not frame.step:
        frame.step = 1
        if attaching:
            ask_piece(game, Ask.HOST, seat, affordable_hosts(kit, game, seat, card), False)
            return
        pay_for(kit, game, seat, card, NONE)
        barred = marks_on_entry(kit, game, seat, card) >> Mark.NO_EXTRA_FATE & 1
        begin(game, False)
        for extra in range(1 if barred and zone == Zone.FACEUP else player.fate + 1):
            offer_number(game, extra)
        ask(game, Ask.EXTRA_FATE, seat)
        return
    pop(game)
    facts = int(zone == Zone.FACEUP) << Fact.FROM_PROVINCE
    facts |= int(zone == Zone.HAND or zone == Zone.DECK) << Fact.FROM_HAND
    if attaching:
        pay_for(kit, game, seat, card, answered_slot(game))
        attach(kit, game, seat, card, answered_slot(game))
    else:
        facts |= 1 << Fact.A_CHARACTER
        fighting = frame.held == Act.PLAY_INTO_CONFLICT
        slot = enter_play(kit, game, seat, card, fighting)
        if slot == NONE:
            return
        if fighting:
            log(kit, game, Event.ENTER, seat, card, 1)
        change_fate(kit, game, seat, -number_of(game.answer))
        change_card_fate(kit, game, slot, number_of(game.answer))
    happen_so(kit, game, Trigger.CARD_PLAYED, seat, card, facts, NONE)
