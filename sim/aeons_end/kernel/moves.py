"""The main phase: what the active player may do, and doing it (AE-27 to AE-35)."""

from sim.aeons_end.kernel.breaches import focus, open_breach, prep, room_for, spots_of
from sim.aeons_end.kernel.casting import (
    is_charged,
    mage_of,
    resolve_played,
    to_play_area,
    use_ability,
)
from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.kernel.life import add_charges
from sim.aeons_end.kernel.log import log, log_card
from sim.aeons_end.kernel.opcodes import Rule
from sim.aeons_end.kernel.options import COMPLETE, can_start, share_doable
from sim.aeons_end.kernel.passives import holders_of, threat_in
from sim.aeons_end.kernel.stack import blank_frame, push_card, push_slot
from sim.aeons_end.kernel.state import Frame, Game, Player
from sim.aeons_end.kernel.supply import OTHER_USE, aether_for, gain, pay, pile_card, take_from_pile
from sim.aeons_end.kernel.terms import (
    DEVOURED,
    N_BREACHES,
    NONE,
    Act,
    CardType,
    Event,
    Phase,
    Timing,
    Zone,
)
from sim.aeons_end.kernel.threats import leave_play, move_counter
from sim.aeons_end.kernel.zones import card_of, take_from
from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import lowest_bit


@compiled
def move(act: int, what: int, where: int) -> int:
    """A move as one number. `Act` says what `what` is; `where` is the breach to prep in."""
    return act | what << 4 | where << 10


@compiled
def active_player(game: Game) -> Player:
    return game.players[game.active]


@compiled
def playable_cards(game: Game) -> Mask:
    types = game.of_type[CardType.GEM] | game.of_type[CardType.RELIC]
    return active_player(game).hand.kinds & types


@compiled
def spells_in_hand(game: Game) -> Mask:
    return active_player(game).hand.kinds & game.of_type[CardType.SPELL]


@compiled
def can_buy(kit: Kit, game: Game, pile: int) -> bool:
    if not game.stock[pile]:
        return False
    card = card_of(kit, game, pile_card(game, pile))
    return card.cost <= aether_for(game, card.type)


@compiled
def can_charge(kit: Kit, game: Game) -> bool:
    return not is_charged(game, game.active) and kit.charge_cost <= aether_for(game, OTHER_USE)


@compiled
def focus_cost(kit: Kit, game: Game, breach: int) -> int:
    return max(kit.breaches[breach].focus_cost - game.turn.discount, 0)


@compiled
def open_cost(kit: Kit, game: Game, breach: int) -> int:
    cost = kit.breaches[breach].open_costs[active_player(game).steps[breach]]
    return max(cost - game.turn.discount, 0)


@compiled
def can_focus(kit: Kit, game: Game, breach: int) -> bool:
    closed = active_player(game).closed >> breach & 1 != 0
    return closed and focus_cost(kit, game, breach) <= aether_for(game, OTHER_USE)


@compiled
def can_open(kit: Kit, game: Game, breach: int) -> bool:
    closed = active_player(game).closed >> breach & 1 != 0
    return closed and open_cost(kit, game, breach) <= aether_for(game, OTHER_USE)


@compiled
def breaches_to_prep(kit: Kit, game: Game, card: int) -> Mask:
    """Where a spell may be prepped now (AE-17)."""
    return room_for(kit, game, game.active, card, active_player(game).opened | game.turn.focused)


@compiled
def _spare_frame(game: Game) -> Frame:
    """A frame for the active player to try a price in. The stack is empty in the main phase."""
    blank_frame(game.stack[0], game.active)
    return game.stack[0]


@compiled
def usable_spells(kit: Kit, game: Game) -> Mask:
    """The spots whose while-prepped effect can be used now (AE-33)."""
    usable, spots = 0, game.watchful & spots_of(game.active) & ~game.turn.used
    while spots:
        spot = lowest_bit(spots)
        spots &= spots - 1
        use = card_of(kit, game, game.spells[spot]).use
        if use and can_start(kit, game, _spare_frame(game), use):
            usable |= 1 << spot
    return usable


@compiled
def can_use_ability(kit: Kit, game: Game, seat: int) -> bool:
    if not is_charged(game, seat):
        return False
    timing = mage_of(kit, game, seat).timing
    own = timing == Timing.OWN_MAIN_PHASE and seat == game.active
    return own or timing == Timing.ANY_MAIN_PHASE


@compiled
def can_buy_off(kit: Kit, game: Game, slot: int) -> bool:
    """AE-34."""
    if not game.powers >> slot & 1:
        return False
    price, frame = threat_in(kit, game, slot).to_discard, _spare_frame(game)
    frame.slot = slot
    return price > 0 and share_doable(kit, game, frame, price + 1, kit.code[price].end) == COMPLETE


@compiled
def can_push_back(kit: Kit, game: Game, index: int) -> bool:
    counter = kit.nemesis.counters[index]
    if not counter.push_cost or not counter.least < game.counters[index] < counter.most:
        return False
    affordable = counter.push_cost <= aether_for(game, OTHER_USE)
    return affordable and not holders_of(kit, game, Rule.LOCKS_COUNTERS)


@compiled
def things_for(kit: Kit, game: Game, act: int) -> Mask:
    """Each `what` that an act may take now; bit 0 for an act that takes none."""
    if act == Act.PLAY:
        return playable_cards(game)
    if act == Act.PREP:
        return spells_in_hand(game)
    if act == Act.USE:
        return usable_spells(kit, game)
    things = 0
    if act == Act.END:
        things = 1
    elif act == Act.PLAY_PLAIN:
        things |= playable_cards(game) & game.plain != 0
    elif act == Act.CHARGE:
        things |= can_charge(kit, game)
    elif act == Act.BUY:
        for pile in range(DEVOURED + 1):
            things |= can_buy(kit, game, pile) << pile
    elif act == Act.FOCUS:
        for breach in range(N_BREACHES):
            things |= can_focus(kit, game, breach) << breach
    elif act == Act.OPEN:
        for breach in range(N_BREACHES):
            things |= can_open(kit, game, breach) << breach
    elif act == Act.ABILITY:
        for seat in range(kit.n_players):
            things |= can_use_ability(kit, game, seat) << seat
    elif act == Act.PUSH_BACK:
        for index in range(kit.nemesis.n_counters):
            things |= can_push_back(kit, game, index) << index
    elif act == Act.BUY_OFF:
        slots = game.powers
        while slots:
            things |= can_buy_off(kit, game, lowest_bit(slots)) << lowest_bit(slots)
            slots &= slots - 1
    return things


@compiled
def places_for(kit: Kit, game: Game, act: int, what: int) -> Mask:
    """Each `where` that may go with a legal `what`."""
    return breaches_to_prep(kit, game, what) if act == Act.PREP else 1


@compiled
def is_legal_move(kit: Kit, game: Game, choice: int) -> bool:
    act, what, where = choice & 15, choice >> 4 & 63, choice >> 10
    if not (0 <= where < N_BREACHES and things_for(kit, game, act) >> what & 1):
        return False
    return places_for(kit, game, act, what) >> where & 1 != 0


@compiled
def make_move(kit: Kit, game: Game, choice: int) -> None:
    act, what, seat = choice & 15, choice >> 4 & 63, game.active
    game.blame = NONE
    if act == Act.END:
        game.phase = Phase.LATE_CORRUPTIONS
    elif act == Act.PLAY or act == Act.PLAY_PLAIN:
        _play(kit, game, what, act == Act.PLAY_PLAIN)
    elif act == Act.BUY:
        _buy(kit, game, what)
    elif act == Act.CHARGE:
        pay(kit, game, kit.charge_cost, OTHER_USE)
        add_charges(kit, game, seat, 1)
    elif act == Act.FOCUS:
        _pay_for_breach(kit, game, focus_cost(kit, game, what))
        focus(kit, game, seat, what)
    elif act == Act.OPEN:
        _pay_for_breach(kit, game, open_cost(kit, game, what))
        open_breach(kit, game, seat, what)
    elif act == Act.PREP:
        take_from(active_player(game).hand, what)
        prep(kit, game, seat, what, choice >> 10)
    elif act == Act.USE:
        _use_spell(kit, game, what)
    elif act == Act.ABILITY:
        use_ability(kit, game, what)
    elif act == Act.BUY_OFF:
        log(kit, game, Event.BUY_OFF, seat, game.slots[what].threat, 0, 0)
        push_slot(kit, game, threat_in(kit, game, what).to_discard, seat, what)
        leave_play(kit, game, what, False)
    else:
        pay(kit, game, kit.nemesis.counters[what].push_cost, OTHER_USE)
        move_counter(kit, game, what, -1, seat)


@compiled
def _play(kit: Kit, game: Game, card: int, all_plain: bool) -> None:
    hand = active_player(game).hand
    while True:
        if all_plain:
            card = lowest_bit(hand.kinds & game.plain)
        to_play_area(game, card)
        resolve_played(kit, game, card)
        if not (all_plain and hand.kinds & game.plain):
            return


@compiled
def _buy(kit: Kit, game: Game, pile: int) -> None:
    card = take_from_pile(game, pile)
    entry = card_of(kit, game, card)
    pay(kit, game, entry.cost, entry.type)
    log_card(kit, game, Event.BUY, game.active, card, entry.cost)
    gain(kit, game, game.active, card, Zone.DISCARD)


@compiled
def _pay_for_breach(kit: Kit, game: Game, cost: int) -> None:
    pay(kit, game, cost, OTHER_USE)
    game.turn.discount = 0


@compiled
def _use_spell(kit: Kit, game: Game, spot: int) -> None:
    card = game.spells[spot]
    spell = card_of(kit, game, card)
    if not spell.at_will:
        game.turn.used |= 1 << spot
    log_card(kit, game, Event.USE, game.active, card, spot)
    push_card(kit, game, spell.use, game.active, card, Zone.PREPPED).spot = spot
