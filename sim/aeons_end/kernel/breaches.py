"""Breaches, and the spells prepped in them (AE-14 to AE-21)."""

from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.kernel.log import log, log_card
from sim.aeons_end.kernel.stack import push_card
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.terms import LAST_STEP, N_BREACHES, NONE, Event, Hook, Zone
from sim.aeons_end.kernel.zones import card_of, send
from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import lowest_bit

ALL_BREACHES = (1 << N_BREACHES) - 1


@compiled
def spots_of(seat: int) -> Mask:
    return 255 << 8 * seat


@compiled
def spots_in(game: Game, seat: int, breaches: Mask) -> Mask:
    """The spells that sit, at least in part, in some of a player's breaches."""
    spots = (breaches | breaches << N_BREACHES) << 8 * seat
    return game.prepped & spots | game.wide & spots >> 1


@compiled
def breaches_of(game: Game, spot: int) -> Mask:
    return (3 if game.wide >> spot & 1 else 1) << (spot & 3)


@compiled
def spells_at(game: Game, spots: Mask) -> Mask:
    cards = 0
    while spots:
        cards |= 1 << game.spells[lowest_bit(spots)]
        spots &= spots - 1
    return cards


@compiled
def spots_holding(game: Game, spots: Mask, cards: Mask) -> Mask:
    found = 0
    while spots:
        spot = lowest_bit(spots)
        spots &= spots - 1
        found |= (cards >> game.spells[spot] & 1) << spot
    return found


@compiled
def breach_bonus(game: Game, spot: int) -> int:
    """The damage that a prepped spell's open breaches add (AE-19, AE-21)."""
    player, breach = game.players[spot >> 3], spot & 3
    bonus = player.bonuses[breach] * (player.opened >> breach & 1)
    if game.wide >> spot & 1 and player.opened >> breach + 1 & 1:
        bonus += player.bonuses[breach + 1]
    return bonus


@compiled
def _taken(game: Game, seat: int) -> Mask:
    return (game.prepped | game.wide << 1) >> 8 * seat & 255


@compiled
def empty_breaches(game: Game, seat: int) -> Mask:
    player, taken = game.players[seat], _taken(game, seat)
    return (player.opened | player.closed) & ~(taken | taken >> N_BREACHES)


@compiled
def room_for(kit: Kit, game: Game, seat: int, card: int, ready: Mask) -> Mask:
    """Where among the `ready` breaches a spell fits. A wide one is placed by its lower breach."""
    player, spell, taken = game.players[seat], card_of(kit, game, card), _taken(game, seat)
    room = empty_breaches(game, seat) & (ALL_BREACHES if spell.any_breach else ready)
    if seat == game.active:
        half_full = (taken ^ taken >> N_BREACHES) & ALL_BREACHES
        if game.turn.doubled:
            room |= half_full & player.opened
        hosts = game.watchful & spots_of(seat)
        while hosts:
            spot = lowest_bit(hosts)
            hosts &= hosts - 1
            if card_of(kit, game, game.spells[spot]).shares_with == game.kinds[card]:
                room |= half_full & breaches_of(game, spot)
    if spell.wide:
        pairs = ~taken & ~taken >> 1
        room &= room >> 1 & (pairs | pairs >> N_BREACHES)
    return room


@compiled
def prep(kit: Kit, game: Game, seat: int, card: int, breach: int) -> None:
    """Put a lifted spell in a breach that has room for it."""
    spell = card_of(kit, game, card)
    spot = 8 * seat + breach
    if _taken(game, seat) >> breach & (3 if spell.wide else 1):
        spot += N_BREACHES
    game.spells[spot] = card
    game.prepped |= 1 << spot
    game.wide |= spell.wide << spot
    game.watchful |= spell.watchful << spot
    game.turn.fresh |= 1 << spot
    log_card(kit, game, Event.PREP, seat, card, breach)


@compiled
def unprep(game: Game, spot: int) -> int:
    """Lift a spell out of its breach."""
    others = ~(1 << spot)
    game.prepped &= others
    game.wide &= others
    game.watchful &= others
    game.turn.used &= others
    return game.spells[spot]


@compiled
def clear_breach(kit: Kit, game: Game, seat: int, breach: int, zone: int) -> None:
    spots = spots_in(game, seat, 1 << breach)
    while spots:
        send(kit, game, seat, zone, unprep(game, lowest_bit(spots)))
        spots &= spots - 1


@compiled
def fire_hook(kit: Kit, game: Game, seat: int, hook: int) -> None:
    """Start what a player's prepped spells do at this moment."""
    spots = game.watchful & spots_of(seat)
    while spots:
        spot = lowest_bit(spots)
        spots &= spots - 1
        effect = card_of(kit, game, game.spells[spot]).hooks[hook]
        if effect:
            push_card(kit, game, effect, seat, game.spells[spot], Zone.PREPPED).spot = spot


@compiled
def open_breach(kit: Kit, game: Game, seat: int, breach: int) -> None:
    player = game.players[seat]
    player.closed &= ~(1 << breach)
    player.opened |= 1 << breach
    log(kit, game, Event.OPEN, seat, NONE, breach, 0)
    if seat == game.active:
        fire_hook(kit, game, seat, Hook.ON_FOCUS)


@compiled
def focus(kit: Kit, game: Game, seat: int, breach: int) -> None:
    player = game.players[seat]
    if player.steps[breach] == LAST_STEP:
        open_breach(kit, game, seat, breach)
        return
    player.steps[breach] += 1
    log(kit, game, Event.FOCUS, seat, NONE, breach, player.steps[breach])
    if seat == game.active:  # AE-18
        game.turn.focused |= 1 << breach
        fire_hook(kit, game, seat, Hook.ON_FOCUS)
