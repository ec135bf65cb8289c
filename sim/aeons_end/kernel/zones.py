"""Where player cards lie: hands, decks, discard piles and the play area (AE-39)."""

from sim.aeons_end.kernel.kit import Card, Instruction, Kit
from sim.aeons_end.kernel.log import log, log_card
from sim.aeons_end.kernel.luck import next_stream
from sim.aeons_end.kernel.opcodes import Rule
from sim.aeons_end.kernel.passives import has_rule
from sim.aeons_end.kernel.rows import put_at_bottom
from sim.aeons_end.kernel.stack import push_card
from sim.aeons_end.kernel.state import Bag, Game, Player
from sim.aeons_end.kernel.terms import KIND, MAX_OWNED, N_TYPES, NONE, UNPLACED, Event, Stream, Zone
from sim.core.compiling import compiled
from sim.core.luck import below, mix
from sim.core.records import Mask
from sim.core.references import lowest_bit

_RING = MAX_OWNED - 1
_DEAREST = 99


@compiled
def card_of(kit: Kit, game: Game, card: int) -> Card:
    return kit.cards[game.kinds[card]]


@compiled
def add_to(bag: Bag, card: int) -> None:
    bag.counts[card] += 1
    bag.kinds |= 1 << card
    bag.total += 1


@compiled
def take_from(bag: Bag, card: int) -> None:
    bag.counts[card] -= 1
    bag.total -= 1
    if not bag.counts[card]:
        bag.kinds &= ~(1 << card)


@compiled
def count_in(bag: Bag, cards: Mask) -> int:
    total = 0
    cards &= bag.kinds
    while cards:
        total += bag.counts[lowest_bit(cards)]
        cards &= cards - 1
    return total


@compiled
def ring_place(player: Player, depth: int) -> int:
    return player.top + depth & _RING


@compiled
def card_at(player: Player, depth: int) -> int:
    """The card that is drawn after `depth` others, whether or not the players know it."""
    return player.ring[ring_place(player, depth)] & KIND


@compiled
def cards_between(player: Player, start: int, stop: int) -> Mask:
    cards = 0
    for depth in range(start, stop):
        cards |= 1 << card_at(player, depth)
    return cards


@compiled
def cards_in(game: Game, seat: int, zone: int, depth: int) -> Mask:
    """The cards of a zone. The deck's top is its first `depth` cards."""
    player = game.players[seat]
    owned = player.n_deck + player.n_discard
    if zone == Zone.HAND:
        return player.hand.kinds
    if zone == Zone.PLAYED:
        return game.turn.played.kinds if seat == game.active else 0
    if zone == Zone.DECK_TOP:
        return cards_between(player, 0, min(depth, owned))
    if zone == Zone.TOP_DISCARD:
        return cards_between(player, max(owned - 1, player.n_deck), owned)
    return cards_between(player, player.n_deck, owned)


@compiled
def _turn_over(player: Player) -> None:
    player.n_deck += player.n_discard
    player.n_discard = 0


@compiled
def reveal(player: Player, count: int) -> None:
    if player.n_deck < count:
        _turn_over(player)
    for depth in range(min(count, player.n_deck)):
        player.ring[ring_place(player, depth)] &= KIND


@compiled
def draw(kit: Kit, game: Game, seat: int, count: int) -> None:
    player = game.players[seat]
    for _ in range(min(count, player.n_deck + player.n_discard)):
        if not player.n_deck:
            _turn_over(player)
        card = card_at(player, 0)
        player.top = ring_place(player, 1)
        player.n_deck -= 1
        add_to(player.hand, card)
        log_card(kit, game, Event.DRAW, seat, card, 1)


@compiled
def discard(player: Player, card: int) -> None:
    player.ring[ring_place(player, player.n_deck + player.n_discard)] = card
    player.n_discard += 1


@compiled
def place(game: Game, seat: int, zone: int, card: int) -> None:
    """Put a card in a hand, on a deck or on a discard pile."""
    player = game.players[seat]
    if zone == Zone.HAND:
        add_to(player.hand, card & KIND)
    elif zone == Zone.DECK_TOP:
        player.top = ring_place(player, -1)
        player.ring[player.top] = card
        player.n_deck += 1
    else:
        discard(player, card & KIND)


@compiled
def lift(game: Game, seat: int, zone: int, card: int, oldest: bool) -> bool:
    """Take a card out of a zone, if it is there: of a discard pile, its oldest or newest copy."""
    player = game.players[seat]
    if zone == Zone.HAND or zone == Zone.PLAYED:
        bag = player.hand if zone == Zone.HAND else game.turn.played
        if not bag.counts[card]:
            return False
        take_from(bag, card)
        return True
    owned = player.n_deck + player.n_discard
    in_deck = zone == Zone.DECK_TOP
    found = NONE
    for depth in range(0 if in_deck else player.n_deck, player.n_deck if in_deck else owned):
        if card_at(player, depth) == card:
            found = depth
            if in_deck or oldest:
                break
    if found == NONE:
        return False
    for depth in range(found, owned - 1):
        player.ring[ring_place(player, depth)] = player.ring[ring_place(player, depth + 1)]
    if in_deck:
        player.n_deck -= 1
    else:
        player.n_discard -= 1
    return True


@compiled
def shuffle_unplaced(player: Player, stream: int) -> None:
    """Shuffle the deck's cards whose places are unknown, sorted first to leave no trace."""
    ring = player.ring
    for depth in range(player.n_deck):
        for deeper in range(depth + 1, player.n_deck):
            here, there = ring_place(player, depth), ring_place(player, deeper)
            if ring[here] & ring[there] & UNPLACED and ring[there] < ring[here]:
                ring[here], ring[there] = ring[there], ring[here]
    count = 0
    for depth in range(player.n_deck):
        here = ring_place(player, depth)
        if ring[here] & UNPLACED:
            there = _unplaced_at(player, below(mix(stream, count), count + 1))
            ring[here], ring[there] = ring[there], ring[here]
            count += 1


@compiled
def _unplaced_at(player: Player, skipped: int) -> int:
    for depth in range(player.n_deck):
        if player.ring[ring_place(player, depth)] & UNPLACED:
            if not skipped:
                return ring_place(player, depth)
            skipped -= 1
    return player.top


@compiled
def shuffle_deck(kit: Kit, game: Game, seat: int) -> None:
    player = game.players[seat]
    _turn_over(player)
    for depth in range(player.n_deck):
        player.ring[ring_place(player, depth)] |= UNPLACED
    shuffle_unplaced(player, next_stream(game, Stream.PLAYER_DECK + seat))
    log(kit, game, Event.SHUFFLE, seat, NONE, 0, 0)


@compiled
def send(kit: Kit, game: Game, seat: int, zone: int, card: int) -> None:
    """Put a lifted card in a player's zone, or destroy it."""
    if zone == Zone.GONE:
        _destroy(kit, game, seat, card)
        return
    place(game, seat, zone, card)
    if zone == Zone.HAND:
        log_card(kit, game, Event.TO_HAND, seat, card, 1)
    elif zone == Zone.DECK_TOP:
        log_card(kit, game, Event.TO_DECK, seat, card, 1)
    else:
        log_card(kit, game, Event.DISCARD, seat, card, 1)


@compiled
def _destroy(kit: Kit, game: Game, seat: int, card: int) -> None:
    log_card(kit, game, Event.DESTROY, seat, card, 1)
    if not game.cursed >> card & 1:
        game.n_destroyed += 1
    elif has_rule(game.rules, Rule.CURSES_LINGER):
        discard(game.players[seat], card)
        push_card(kit, game, kit.routines.to_any_discard, seat, card, Zone.DISCARD)
    else:
        put_at_bottom(game.curses, card)


@compiled
def matching(game: Game, instruction: Instruction, cards: Mask) -> Mask:
    """Those of the cards that an instruction applies to."""
    cards = of_types(game, instruction, cards)
    if instruction.low <= 0 and instruction.high >= _DEAREST:
        return cards
    return costing(game, cards, instruction.low, instruction.high)


@compiled
def of_types(game: Game, instruction: Instruction, cards: Mask) -> Mask:
    """Those of the cards that an instruction applies to, whatever they cost."""
    allowed = 0
    for card_type in range(N_TYPES):
        allowed |= game.of_type[card_type] & -(instruction.types >> card_type & 1)
    if instruction.card != NONE:
        for card in range(game.n_kinds):
            if game.kinds[card] != instruction.card:
                allowed &= ~(1 << card)
    return cards & allowed


@compiled
def costing(game: Game, cards: Mask, low: int, high: int) -> Mask:
    rest = cards
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        if not low <= game.costs[card] <= high:
            cards &= ~(1 << card)
    return cards


@compiled
def highest_cost(game: Game, cards: Mask) -> int:
    """NONE if there is no card."""
    cost = NONE
    while cards:
        cost = max(cost, game.costs[lowest_bit(cards)])
        cards &= cards - 1
    return cost
