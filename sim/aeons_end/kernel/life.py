"""The life of the players and of Gravehold, charges, and exhaustion (AE-54 to AE-57)."""

from sim.aeons_end.kernel.breaches import fire_hook, spots_of
from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.kernel.log import end_game, log
from sim.aeons_end.kernel.stack import push
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.terms import NONE, Ending, Event, Hook
from sim.aeons_end.kernel.zones import card_of
from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import lowest_bit


@compiled
def all_seats(kit: Kit) -> Mask:
    return (1 << kit.n_players) - 1


@compiled
def allies_of(kit: Kit, seat: int) -> Mask:
    """AE-53: a lone mage is their own ally."""
    return all_seats(kit) & ~(1 << seat) if kit.n_players > 1 else 1


@compiled
def hurt_gravehold(kit: Kit, game: Game, amount: int) -> None:
    if game.turn.protected or not amount:
        return
    game.gravehold_life = max(game.gravehold_life - amount, 0)
    log(kit, game, Event.HURT_GRAVEHOLD, NONE, NONE, amount, game.gravehold_life)
    if not game.gravehold_life:
        end_game(kit, game, Ending.GRAVEHOLD_FELL)


@compiled
def heal_gravehold(kit: Kit, game: Game, amount: int) -> None:
    amount = min(amount, kit.gravehold_life - game.gravehold_life)
    if amount > 0:
        game.gravehold_life += amount
        log(kit, game, Event.HEAL_GRAVEHOLD, NONE, NONE, amount, game.gravehold_life)


@compiled
def hurt_after_wards(kit: Kit, game: Game, seat: int, amount: int) -> int:
    """What is left of a hit on a player. Wards never take it below 1."""
    if game.turn.protected or not amount:
        return 0
    spots = game.watchful & spots_of(seat)
    while spots:
        amount -= card_of(kit, game, game.spells[lowest_bit(spots)]).ward
        spots &= spots - 1
    return max(amount, 1)


@compiled
def hurt(kit: Kit, game: Game, seat: int, amount: int) -> None:
    player = game.players[seat]
    amount = hurt_after_wards(kit, game, seat, amount)
    taken = min(amount, player.life)
    if amount:
        player.life -= taken
        log(kit, game, Event.HURT, seat, NONE, taken, player.life)
        hurt_gravehold(kit, game, 2 * (amount - taken))  # AE-56
    if not taken:
        return
    if not player.life:
        game.exhausted |= 1 << seat
        log(kit, game, Event.EXHAUSTED, seat, NONE, 0, 0)
        if game.exhausted == all_seats(kit) and kit.n_players > 1:
            end_game(kit, game, Ending.ALL_EXHAUSTED)
        push(kit, game, kit.routines.exhaustion, seat)
    fire_hook(kit, game, seat, Hook.ON_HURT)


@compiled
def heal(kit: Kit, game: Game, seat: int, amount: int) -> None:
    player = game.players[seat]
    amount = min(amount, kit.player_life - player.life)
    if amount > 0 and player.life:  # AE-57
        player.life += amount
        log(kit, game, Event.HEAL, seat, NONE, amount, player.life)


@compiled
def add_charges(kit: Kit, game: Game, seat: int, amount: int) -> None:
    """Gain charges, or lose them."""
    player = game.players[seat]
    amount = min(max(amount, -player.charges), player.capacity - player.charges)
    if amount:
        player.charges += amount
        log(kit, game, Event.CHARGES, seat, NONE, amount, player.charges)
