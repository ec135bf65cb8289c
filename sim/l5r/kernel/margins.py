"""How near each player came to winning."""

from sim.core.compiling import compiled
from sim.core.references import count_bits
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.state import Game
from sim.l5r.kernel.terms import STRONGHOLD

_NEARLY = 0.95


@compiled
def progress(kit: Kit, game: Game, seat: int) -> float:
    """The share of the way that a seat has gone to its nearest victory, from 0 to 1."""
    if game.winner == seat:
        return 1.0
    player, opponent = game.players[seat], game.players[1 - seat]
    start = kit.cards[seat << 7 | STRONGHOLD].honor
    needed = kit.provinces_to_break
    conquest = min(count_bits(opponent.broken), needed) / (needed + 1)
    honor = (player.honor - start) / max(1, kit.winning_honor - start)
    dishonor = 1 - opponent.honor / kit.cards[(1 - seat) << 7 | STRONGHOLD].honor
    return min(max(conquest, honor, dishonor), _NEARLY)


@compiled
def margin(kit: Kit, game: Game) -> float:
    """For seat 0."""
    return progress(kit, game, 0) - progress(kit, game, 1)
