"""Which triggered abilities a player can use now, and starting one (L5R-61, L5R-64)."""

from sim.core.compiling import compiled
from sim.core.references import lowest_bit
from sim.l5r.kernel.changes import awaits_pick, can_pay, can_pick, would_change
from sim.l5r.kernel.constants import has_rule, is_blank_province
from sim.l5r.kernel.decisions import ability_of, card_of, happening_of, offer, use_option
from sim.l5r.kernel.kit import FEW_FATE, Ability, Kit
from sim.l5r.kernel.lasting import count_uses
from sim.l5r.kernel.log import log
from sim.l5r.kernel.opcodes import SHARED_FACTS, Mark, Op, Rule, Trigger, Who
from sim.l5r.kernel.plays import cost_of, may_play
from sim.l5r.kernel.selecting import holds, matches, ref_has, slot_bit
from sim.l5r.kernel.stack import look_from, push
from sim.l5r.kernel.state import Frame, Game
from sim.l5r.kernel.terms import N_CARDS, N_PACKS, NONE, Event, Moment, Task, Type, Zone
from sim.l5r.kernel.zones import bit_of, disclose, owner_of


@compiled
def describe_use(kit: Kit, game: Game, frame: Frame, seat: int, option: int) -> None:
    """Make a frame the point of view of an option's ability, before its costs."""
    look_from(game, frame, seat, card_of(option))
    frame.ability, frame.happening = ability_of(option), happening_of(option)
    ability = kit.abilities[frame.ability]
    frame.pc = ability.costs
    if ability.granted:
        frame.card = frame.bearer
    if frame.happening != NONE:
        happening = game.happened[frame.happening]
        frame.subject, frame.facts = happening.card, happening.facts


@compiled
def use(kit: Kit, game: Game, seat: int, option: int) -> None:
    card = card_of(option)
    disclose(game, card)
    if game.logging:
        played = is_played(kit, card)
        log(kit, game, Event.PLAY if played else Event.USE, seat, card, 0)
    describe_use(kit, game, push(kit, game, Task.ABILITY, seat, NONE), seat, option)


@compiled
def is_played(kit: Kit, card: int) -> bool:
    """Whether using a card's ability is playing it."""
    return kit.cards[card].type == Type.EVENT


@compiled
def _user_of(kit: Kit, game: Game, card: int, ability: Ability, printed: bool) -> int:
    zone = game.zone[card]
    if zone == Zone.DECK and kit.cards[card].type == Type.EVENT:
        zone = Zone.HAND.value
    if not ability.zones >> zone & 1:
        return NONE
    if zone != Zone.PLAY:
        return NONE if zone == Zone.TABLE and is_blank_province(game, card) else owner_of(card)
    slot = game.place[card]
    piece = game.pieces[slot]
    disguised = piece.host != NONE and kit.cards[card].type == Type.CHARACTER
    if ability.as_attachment != disguised or (printed and game.marked[Mark.BLANK] >> slot & 1):
        return NONE
    if ability.granted:
        slot = piece.host
    return NONE if game.marked[Mark.SILENCED] >> slot & 1 else game.pieces[slot].seat


@compiled
def _is_within_limits(kit: Kit, game: Game, frame: Frame, ability: Ability) -> bool:
    source = frame.source
    if ability.limit and game.piles[source >> 6].spent & bit_of(source):
        extra = int(game.marked[Mark.EXTRA_USE] & slot_bit(game, frame.card) != 0)
        if count_uses(game, source, frame.ability) >= ability.limit + extra:
            return False
    return not ability.most or count_uses(game, N_CARDS + frame.seat, frame.ability) < ability.most


@compiled
def _is_about_subject(kit: Kit, game: Game, frame: Frame, ability: Ability) -> bool:
    if ability.subject_ref != NONE:
        return ref_has(game, frame, ability.subject_ref, frame.subject)
    return ability.subject == NONE or matches(kit, game, frame, ability.subject, frame.subject)


@compiled
def _can_use(kit: Kit, game: Game, seat: int, option: int) -> bool:
    frame, card, ability = game.probe, card_of(option), kit.abilities[ability_of(option)]
    describe_use(kit, game, frame, seat, option)
    if not _is_about_subject(kit, game, frame, ability):
        return False
    if not holds(kit, game, frame, ability.condition):
        return False
    if not _is_within_limits(kit, game, frame, ability):
        return False
    spare = game.players[seat].fate - ability.fate
    if is_played(kit, card):
        if kit.cards[card].cost > spare and cost_of(kit, game, seat, card, NONE) > spare:
            return False
        if has_rule(game, seat, Rule.NO_EVENTS) or not may_play(kit, game, seat, card):
            return False
    if spare < 0 or not can_pay(kit, game, frame, ability.costs):
        return False
    pc = ability.targets
    while kit.code[pc].op == Op.PICK:
        pick = kit.code[pc]
        # The first of two targets has made sure of the second.
        is_sure = pc != ability.targets and pick.other != NONE
        if not is_sure and not awaits_pick(frame, pick) and not can_pick(kit, game, frame, pc):
            if not pick.optional:
                return False
            frame.filled |= 1 << pick.ref
        pc += 1
    return would_change(kit, game, frame, ability.effects, ability.end)


@compiled
def _has_answered(game: Game, option: int) -> bool:
    for index in range(game.n_answers):
        if game.answers[index] == option:
            return True
    return False


@compiled
def _consider(
    kit: Kit, game: Game, seat: int, option: int, trigger: int, forced: bool, printed: bool
) -> None:
    ability, happening = kit.abilities[ability_of(option)], happening_of(option)
    if ability.trigger != trigger or ability.forced != forced:
        return
    if ability.condition.facts & SHARED_FACTS & ~game.players[seat].facts:
        return
    if happening != NONE:
        doer = game.happened[happening].seat
        if doer != NONE and ability.by != Who.BOTH and ability.by != doer ^ seat:
            return
        if _has_answered(game, option):
            return
    if _user_of(kit, game, card_of(option), ability, printed) != seat:
        return
    if _can_use(kit, game, seat, option):
        offer(game, option)


@compiled
def offer_actions(kit: Kit, game: Game, seat: int, moment: int) -> None:
    row = Trigger.MILITARY_ACTION + game.conflict.type if game.conflict.active else 0
    _offer_row(kit, game, seat, row, NONE, False, moment)


@compiled
def offer_answers(kit: Kit, game: Game, seat: int, happening: int, forced: bool) -> None:
    row = game.happened[happening].trigger
    _offer_row(kit, game, seat, row, happening, forced, Moment.ANY)


@compiled
def _ruled_out(kit: Kit, game: Game, pack: int) -> int:
    """Cards that a few masks show to be of no use now."""
    masks, player, conflict = kit.packs[pack], game.players[pack >> 1], game.conflict
    cards = masks.local
    if conflict.active and conflict.attacker != pack >> 1 and conflict.place != NONE:
        province = player.provinces[conflict.place]
        cards &= ~bit_of(province.card) & ~bit_of(province.holds)
    if not game.marked[Mark.EXTRA_USE]:
        cards |= game.piles[pack].exhausted
    if player.fate < FEW_FATE and not game.n_lasting:
        cards |= masks.too_dear[player.fate]
    return cards


@compiled
def _offer_row(
    kit: Kit, game: Game, seat: int, row: int, happening: int, forced: bool, moment: int
) -> None:
    """From a row of `kit.listeners`."""
    trigger = Trigger.ACTION.value if happening == NONE else row
    first, end = (0, N_PACKS) if game.strays else (2 * seat, 2 * seat + 2)
    for pack in range(first, end):
        piles = game.piles[pack]
        cards = kit.listeners[row].packs[pack] & piles.live
        cards &= kit.brains[seat].heeded[moment].uses[pack]
        if not cards:
            continue
        cards &= ~_ruled_out(kit, game, pack)
        if pack >> 1 != seat:
            cards &= piles.zones[Zone.PLAY]
        while cards:
            card = pack << 6 | lowest_bit(cards)
            cards &= cards - 1
            entry, zone = kit.cards[card], game.zone[card]
            for ability in range(entry.first_ability, entry.end_ability):
                option = use_option(card, ability, happening)
                _consider(kit, game, seat, option, trigger, forced, True)
                # One copy stands for all that lie with it, until it has had its turn.
                alike = zone == Zone.HAND or zone == Zone.DISCARD
                if alike and not _has_answered(game, option) and not piles.spent & bit_of(card):
                    cards &= ~(entry.copies & piles.zones[zone])
    slots = game.borrowers & game.sides[seat]
    while slots:
        piece = game.pieces[lowest_bit(slots)]
        slots &= slots - 1
        option = use_option(piece.card, piece.borrowed, happening)
        _consider(kit, game, seat, option, trigger, forced, False)
