"""Honor, fate and the rings' fate."""

from sim.core.compiling import compiled
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.log import end_game, log_all
from sim.l5r.kernel.opcodes import Fact
from sim.l5r.kernel.state import Game
from sim.l5r.kernel.terms import ALL_RINGS, MAX_AMOUNT, NONE, Ending, Event

_STANDING = 1 << Fact.MORE_HONOR | 1 << Fact.LESS_HONOR


@compiled
def change_honor(kit: Kit, game: Game, seat: int, change: int) -> None:
    if game.ending or not change:
        return
    player = game.players[seat]
    player.honor = max(0, player.honor + change)
    log_all(kit, game, Event.HONOR, seat, NONE, NONE, change, player.honor)
    _judge_honor(kit, game, seat)


@compiled
def give_honor(kit: Kit, game: Game, seat: int, amount: int) -> None:
    """L5R-4: a transfer that ends the game both ways counts as dishonor."""
    giver = game.players[seat]
    amount = min(amount, giver.honor)
    if game.ending or not amount:
        return
    giver.honor -= amount
    game.players[1 - seat].honor += amount
    log_all(kit, game, Event.GIVE_HONOR, seat, NONE, NONE, amount, giver.honor)
    _judge_honor(kit, game, seat)
    _judge_honor(kit, game, 1 - seat)


@compiled
def _judge_honor(kit: Kit, game: Game, seat: int) -> None:
    lead = game.players[seat].honor - game.players[1 - seat].honor
    standing = int(lead > 0) << Fact.MORE_HONOR | int(lead < 0) << Fact.LESS_HONOR
    game.stale |= kit.watchful | int(game.players[seat].facts & _STANDING != standing)
    if not game.players[seat].honor:
        end_game(kit, game, 1 - seat, Ending.DISHONOR)
    elif game.players[seat].honor >= kit.winning_honor:
        end_game(kit, game, seat, Ending.HONOR)


@compiled
def change_fate(kit: Kit, game: Game, seat: int, change: int) -> None:
    if change:
        player = game.players[seat]
        player.fate = min(player.fate + change, MAX_AMOUNT)
        game.stale |= kit.watchful
        log_all(kit, game, Event.FATE, seat, NONE, NONE, change, player.fate)


@compiled
def unclaimed_rings(game: Game) -> int:
    rings = ALL_RINGS & ~(game.players[0].claimed | game.players[1].claimed)
    return rings & ~(1 << game.conflict.ring) if game.conflict.active else rings


@compiled
def add_ring_fate(game: Game, ring: int, amount: int) -> None:
    game.ring_fate[ring] = min(game.ring_fate[ring] + amount, MAX_AMOUNT)
    game.stale = True


@compiled
def take_ring_fate(kit: Kit, game: Game, seat: int, ring: int) -> None:
    change_fate(kit, game, seat, game.ring_fate[ring])
    game.ring_fate[ring] = 0
    game.stale = True
