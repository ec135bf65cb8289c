"""A frame's picks: targets, cards for costs, and cards picked inside an effect."""

from sim.core.compiling import compiled
from sim.core.references import lowest_bit
from sim.l5r.kernel.changes import pickable, pickable_others, seat_for, would_change
from sim.l5r.kernel.decisions import PASS, ask, begin, card_of, offer_card, offer_pieces
from sim.l5r.kernel.kit import Instruction, Kit
from sim.l5r.kernel.log import give_up, log
from sim.l5r.kernel.opcodes import Ref
from sim.l5r.kernel.selecting import ref_card, ref_slots
from sim.l5r.kernel.state import Frame, Game
from sim.l5r.kernel.terms import MAX_PICKS, N_PACKS, N_PROVINCES, Ask, Event, Zone
from sim.l5r.kernel.zones import bit_of, offer_kinds


@compiled
def clear_picks(frame: Frame, ref: int) -> None:
    """Leave a ref picked for, and empty."""
    kept = 0
    for index in range(frame.n_picks):
        if frame.picks[index] >> 8 != ref:
            frame.picks[kept] = frame.picks[index]
            kept += 1
    frame.n_picks = kept
    frame.filled |= 1 << ref


@compiled
def add_pick(kit: Kit, game: Game, frame: Frame, ref: int, card: int) -> None:
    if frame.n_picks == MAX_PICKS:
        give_up(kit, game)
        return
    frame.picks[frame.n_picks] = ref << 8 | card
    frame.n_picks += 1
    frame.filled |= 1 << ref


@compiled
def step_pick(kit: Kit, game: Game, frame: Frame, pick: Instruction) -> bool:
    """Whether the picking is done. `cursor` counts the picks, and `count` adds up their costs."""
    picker = seat_for(game, frame, pick.who)
    if not frame.step:
        frame.step, frame.count = 1, 0
        clear_picks(frame, pick.ref)
    elif game.answer == PASS:
        return True
    else:
        card = card_of(game.answer)
        add_pick(kit, game, frame, pick.ref, card)
        if pick.ref <= Ref.SECOND_TARGET:
            log(kit, game, Event.TARGET, picker, card, 0)
        frame.count += kit.cards[card].cost
        frame.cursor += 1
        if frame.cursor == pick.count:
            return True
    begin(game, frame.cursor > 0 or _may_skip(kit, game, frame, pick))
    slots = pickable(kit, game, frame, frame.pc)
    offer_pieces(game, slots & ~ref_slots(game, frame, pick.ref) if frame.cursor else slots)
    for pack in range(N_PACKS):
        if kit.filters[pick.filter].zones[pack & 1]:
            _offer_others(kit, game, frame, pick, pack, picker)
    ask(game, Ask.PICK, picker)
    return False


@compiled
def _may_skip(kit: Kit, game: Game, frame: Frame, pick: Instruction) -> bool:
    if not pick.optional or pick.ref > Ref.SECOND_TARGET:
        return pick.optional != 0
    ability = kit.abilities[frame.ability]
    return would_change(kit, game, frame, ability.effects, ability.end)


@compiled
def _offer_others(
    kit: Kit, game: Game, frame: Frame, pick: Instruction, pack: int, picker: int
) -> None:
    cards = rest = pickable_others(kit, game, frame, frame.pc, pack)
    for nth in range(frame.cursor):
        card = ref_card(game, frame, pick.ref, nth)
        if card >> 6 == pack:
            seen = game.zone[card] != Zone.FACEDOWN
            cards &= ~(kit.cards[card].copies if kit.cards[card].unique and seen else bit_of(card))
    while rest:
        if frame.count + kit.cards[pack << 6 | lowest_bit(rest)].cost > pick.budget:
            cards &= ~(rest & -rest)
        rest &= rest - 1
    zones = game.piles[pack].zones
    game.piles[pack].known[picker] |= cards & zones[Zone.HAND]
    offer_kinds(kit, game, pack, cards & zones[Zone.HAND])
    offer_kinds(kit, game, pack, cards & zones[Zone.DISCARD])
    # These go by place, so that their order says nothing of facedown cards.
    for place in range(N_PROVINCES):
        province = game.players[pack >> 1].provinces[place]
        if province.card >> 6 == pack and cards & bit_of(province.card):
            offer_card(game, province.card)
        if province.holds >> 6 == pack and cards & bit_of(province.holds):
            offer_card(game, province.holds)
