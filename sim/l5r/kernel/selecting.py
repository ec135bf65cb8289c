"""Cards, amounts and conditions, from a frame's point of view. Nothing here changes the game."""

from sim.core.compiling import compiled
from sim.core.references import count_bits, lowest_bit
from sim.l5r.kernel.kit import Amount, Condition, Filter, Kit
from sim.l5r.kernel.opcodes import SHARED_FACTS, Fact, Quantity, Ref, Stat, State, Whose
from sim.l5r.kernel.pools import unclaimed_rings
from sim.l5r.kernel.state import Frame, Game
from sim.l5r.kernel.terms import MAX_AMOUNT, N_PACKS, N_RINGS, NONE, Type, Zone
from sim.l5r.kernel.zones import hand_of, owner_of


@compiled
def slot_bit(game: Game, card: int) -> int:
    """A card as a set of pieces, which is empty if it is not one."""
    return 1 << game.place[card] if card != NONE and game.zone[card] == Zone.PLAY else 0


@compiled
def controller_of(game: Game, card: int) -> int:
    return game.pieces[game.place[card]].seat if game.zone[card] == Zone.PLAY else owner_of(card)


@compiled
def ref_card(game: Game, frame: Frame, ref: int, nth: int) -> int:
    """The cards of a ref, counted from 0, and then NONE."""
    if ref <= Ref.SUBJECT:
        if nth:
            return NONE
        return frame.card if ref == Ref.SELF else frame.bearer if ref == Ref.HOST else frame.subject
    last = ref
    if ref == Ref.ITS_TARGETS:
        frame = game.stack[game.happened[frame.happening].detail]
        ref, last = ref + 1, ref + 2
    for index in range(frame.n_picks):
        if ref <= frame.picks[index] >> 8 <= last:
            if not nth:
                return frame.picks[index] & 255
            nth -= 1
    return NONE


@compiled
def ref_slots(game: Game, frame: Frame, ref: int) -> int:
    slots = nth = 0
    while True:
        card = ref_card(game, frame, ref, nth)
        if card == NONE:
            return slots
        slots |= slot_bit(game, card)
        nth += 1


@compiled
def ref_has(game: Game, frame: Frame, ref: int, card: int) -> bool:
    nth = 0
    while True:
        other = ref_card(game, frame, ref, nth)
        if other == NONE or other == card:
            return other != NONE
        nth += 1


@compiled
def in_state(game: Game, state: int) -> int:
    conflict, fighting = game.conflict, game.fighting
    if state == State.PARTICIPATING:
        return fighting
    if state == State.ATTACKING:
        return fighting & game.sides[conflict.attacker]
    if state == State.DEFENDING:
        return fighting & ~game.sides[conflict.attacker]
    if state == State.ALONE:
        one, other = fighting & game.sides[0], fighting & game.sides[1]
        return (0 if one & one - 1 else one) | (0 if other & other - 1 else other)
    if state == State.WINNING:
        return fighting & game.sides[conflict.winner] if conflict.winner != NONE else 0
    if state == State.BOWED:
        return game.bowed
    if state == State.HONORED:
        return game.honored
    if state == State.DISHONORED:
        return game.dishonored
    if state == State.DASHED:
        return game.dashed[0] | game.dashed[1]
    return game.unique if state == State.UNIQUE else 0


@compiled
def stat_of(kit: Kit, game: Game, card: int, stat: int) -> int:
    entry = kit.cards[card]
    if stat == Stat.COST:
        return entry.cost
    if game.zone[card] != Zone.PLAY:
        if stat > Stat.GLORY:
            return 0
        if stat == Stat.GLORY:
            return entry.glory
        return entry.military if stat == Stat.MILITARY else entry.political
    piece = game.pieces[game.place[card]]
    if stat == Stat.MILITARY:
        return piece.military
    if stat == Stat.POLITICAL:
        return piece.political
    if stat == Stat.GLORY:
        return piece.glory
    return piece.fate if stat == Stat.FATE else count_bits(piece.attached)


@compiled
def _seat_of(game: Game, frame: Frame, whose: int) -> int:
    if whose == Whose.SUBJECT:
        return controller_of(game, frame.subject)
    return frame.seat if whose == Whose.MINE else 1 - frame.seat


@compiled
def _pieces(kit: Kit, game: Game, frame: Frame, test: Filter, bound: int) -> int:
    if not test.in_play:
        return 0
    slots = game.characters if test.types & 1 << Type.CHARACTER else 0
    if test.types & 1 << Type.ATTACHMENT:
        slots |= game.attachments
    if test.whose:
        slots &= game.sides[_seat_of(game, frame, test.whose)]
    states = test.states | test.not_states
    while states:
        state = lowest_bit(states)
        states &= states - 1
        slots &= in_state(game, state) ^ -(test.not_states >> state & 1)
    if test.among != NONE:
        slots &= ref_slots(game, frame, test.among)
    refs = test.but
    while refs and slots:
        slots &= ~ref_slots(game, frame, lowest_bit(refs))
        refs &= refs - 1
    if test.on != NONE:
        slots &= attachments_on(game, ref_slots(game, frame, test.on))
    rest = slots if test.traits | test.not_traits or test.stat != NONE else 0
    while rest:
        slot = lowest_bit(rest)
        rest &= rest - 1
        piece = game.pieces[slot]
        traits, attached = piece.traits, piece.attached * test.or_attached
        while attached:
            traits |= game.pieces[lowest_bit(attached)].traits
            attached &= attached - 1
        if not _passes(kit, game, test, piece.card, traits, bound):
            slots ^= 1 << slot
    return slots


@compiled
def _passes(kit: Kit, game: Game, test: Filter, card: int, traits: int, bound: int) -> bool:
    if test.traits & ~traits or test.not_traits & traits:
        return False
    if test.stat == NONE:
        return True
    return test.sign * (stat_of(kit, game, card, test.stat) - bound) >= test.gap


@compiled
def attachments_on(game: Game, hosts: int) -> int:
    slots = 0
    while hosts:
        slots |= game.pieces[lowest_bit(hosts)].attached
        hosts &= hosts - 1
    return slots


@compiled
def _fits(kit: Kit, game: Game, frame: Frame, test: Filter, card: int, bound: int) -> bool:
    """For a card that is not a piece, in whatever zone."""
    entry, zone = kit.cards[card], game.zone[card]
    if not test.types >> entry.type & 1 or test.on != NONE:
        return False
    if test.whose and owner_of(card) != _seat_of(game, frame, test.whose):
        return False
    states = entry.unique << State.UNIQUE | int(entry.dashes != 0) << State.DASHED
    if zone == Zone.FACEDOWN or zone == Zone.HIDDEN:
        states = 1 << State.FACEDOWN
    if zone == Zone.FACEUP or zone == Zone.FACEDOWN or zone == Zone.BROKEN:
        states |= (game.players[owner_of(card)].broken >> game.place[card] & 1) << State.BROKEN
    if test.states & ~states or test.not_states & states:
        return False
    if test.among != NONE and not ref_has(game, frame, test.among, card):
        return False
    refs = test.but
    while refs:
        if ref_has(game, frame, lowest_bit(refs), card):
            return False
        refs &= refs - 1
    return _passes(kit, game, test, card, entry.traits, bound)


@compiled
def _others(kit: Kit, game: Game, frame: Frame, test: Filter, pack: int, bound: int) -> int:
    zones, cards = test.zones[pack & 1], 0
    if not zones or (test.whose and pack >> 1 != _seat_of(game, frame, test.whose)):
        return 0
    while zones:
        cards |= game.piles[pack].zones[lowest_bit(zones)]
        zones &= zones - 1
    if count_bits(test.types) == 1:
        cards &= kit.packs[pack].types[lowest_bit(test.types)]
    rest = cards
    while rest:
        number = lowest_bit(rest)
        rest &= rest - 1
        if not _fits(kit, game, frame, test, pack << 6 | number, bound):
            cards ^= 1 << number
    return cards


@compiled
def _tally(kit: Kit, game: Game, measure: Amount, card: int, so_far: int) -> int:
    value = stat_of(kit, game, card, measure.stat) if measure.stat != NONE else 1
    return max(so_far, value) if measure.best else so_far + value


@compiled
def _measure_cards(kit: Kit, game: Game, frame: Frame, measure: Amount) -> int:
    """The bound of a filter inside an amount is a plain number, so nothing recurses."""
    test, value = kit.filters[measure.of], 0
    bound = kit.amounts[test.bound].plus
    slots = _pieces(kit, game, frame, test, bound)
    while slots:
        value = _tally(kit, game, measure, game.pieces[lowest_bit(slots)].card, value)
        slots &= slots - 1
    for pack in range(N_PACKS if test.zones[0] | test.zones[1] else 0):
        cards = _others(kit, game, frame, test, pack, bound)
        while cards:
            value = _tally(kit, game, measure, pack << 6 | lowest_bit(cards), value)
            cards &= cards - 1
    return value


@compiled
def quantity_of(game: Game, seat: int, quantity: int) -> int:
    if quantity <= Quantity.OPPONENT_LOSSES:
        theirs = quantity - Quantity.MY_HONOR & 1
        seat, quantity = seat ^ theirs, quantity - theirs
    player = game.players[seat]
    if quantity == Quantity.MY_HONOR:
        return player.honor
    if quantity == Quantity.MY_FATE:
        return player.fate
    if quantity == Quantity.MY_HAND:
        return count_bits(hand_of(game, seat))
    if quantity == Quantity.MY_DIAL:
        return player.dial
    if quantity == Quantity.MY_TOTAL:
        return player.total
    if quantity == Quantity.MY_CONFLICTS:
        return count_bits(player.declared)
    if quantity == Quantity.MY_LOSSES:
        return player.losses
    if quantity == Quantity.MARGIN:
        return game.conflict.margin
    if quantity == Quantity.CLAIMED_RINGS:
        return count_bits(game.players[0].claimed | game.players[1].claimed)
    if quantity == Quantity.UNCLAIMED_RINGS:
        return count_bits(unclaimed_rings(game))
    if quantity == Quantity.RING_FATE:
        fate, rings = 0, unclaimed_rings(game)
        for ring in range(N_RINGS):
            fate += game.ring_fate[ring] * (rings >> ring & 1)
        return fate
    return game.military_conflicts


@compiled
def _measure(kit: Kit, game: Game, frame: Frame, measure: Amount) -> int:
    value = nth = 0
    if measure.quantity == Quantity.CARDS:
        value = _measure_cards(kit, game, frame, measure)
    elif measure.quantity == Quantity.REF:
        while ref_card(game, frame, measure.of, nth) != NONE:
            value = _tally(kit, game, measure, ref_card(game, frame, measure.of, nth), value)
            nth += 1
    else:
        value = quantity_of(game, frame.seat, measure.quantity)
    return max(-MAX_AMOUNT, min(value * measure.times + measure.plus, measure.cap))


@compiled
def amount(kit: Kit, game: Game, frame: Frame, index: int) -> int:
    measure = kit.amounts[index]
    return _measure(kit, game, frame, measure) if measure.quantity else measure.plus


@compiled
def select(kit: Kit, game: Game, frame: Frame, index: int) -> int:
    """The pieces that pass a filter."""
    test = kit.filters[index]
    # Spelled out, since a `_measure` with one caller would be inlined and make `amount` slow.
    measure = kit.amounts[test.bound]
    bound = _measure(kit, game, frame, measure) if measure.quantity else measure.plus
    return _pieces(kit, game, frame, test, bound)


@compiled
def select_others(kit: Kit, game: Game, frame: Frame, index: int, pack: int) -> int:
    """The cards of a pack that pass a filter and are not pieces."""
    test = kit.filters[index]
    return _others(kit, game, frame, test, pack, amount(kit, game, frame, test.bound))


@compiled
def matches(kit: Kit, game: Game, frame: Frame, index: int, card: int) -> bool:
    if game.zone[card] == Zone.PLAY:
        return select(kit, game, frame, index) & slot_bit(game, card) != 0
    test = kit.filters[index]
    return _fits(kit, game, frame, test, card, amount(kit, game, frame, test.bound))


@compiled
def attacked_province(game: Game) -> int:
    conflict = game.conflict
    if not conflict.active or conflict.place == NONE:
        return NONE
    return game.players[1 - conflict.attacker].provinces[conflict.place].card


@compiled
def has_facts(game: Game, frame: Frame, facts: int) -> bool:
    missing = facts & ~(game.players[frame.seat].facts | frame.facts)
    if missing & SHARED_FACTS:
        return False
    while missing:
        fact = lowest_bit(missing)
        missing &= missing - 1
        if fact == Fact.HERE:
            province = attacked_province(game)
            if province == NONE or frame.card == NONE:
                return False
            holds = game.players[owner_of(province)].provinces[game.conflict.place].holds
            if frame.card != province and frame.card != holds:
                return False
        elif fact > Fact.WINNING or not in_state(game, fact - Fact.PARTICIPATING) & slot_bit(
            game, frame.bearer
        ):
            return False
    return True


@compiled
def holds(kit: Kit, game: Game, frame: Frame, condition: Condition) -> bool:
    if condition.facts and not has_facts(game, frame, condition.facts):
        return False
    for index in range(condition.first, condition.end):
        test = kit.tests[index]
        if amount(kit, game, frame, test.high) - amount(kit, game, frame, test.low) < test.gap:
            return False
    return True
