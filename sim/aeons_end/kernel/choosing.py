"""Where the game loop meets the bots."""

from sim.aeons_end.kernel.bot_random import choose_at_random
from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.kernel.mind import Mind
from sim.aeons_end.kernel.state import Game
from sim.core.compiling import compiled


@compiled
def choose(kit: Kit, game: Game, mind: Mind) -> int:
    """The answer of the bot `kit.bot` to `game.decision`."""
    return choose_at_random(kit, game, mind)
