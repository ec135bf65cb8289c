"""Where the game loop meets the bots."""

from sim.aeons_end.kernel.bots.at_random import choose_at_random
from sim.aeons_end.kernel.bots.expert import choose_expertly
from sim.aeons_end.kernel.bots.novice import choose_greedily
from sim.aeons_end.kernel.bots.steady import choose_steadily
from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.kernel.mind import Mind
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.terms import Bot
from sim.core.compiling import compiled


@compiled
def choose(kit: Kit, game: Game, mind: Mind) -> int:
    """The answer of the bot `kit.bot` to `game.decision`."""
    if kit.bot == Bot.STEADY:
        return choose_steadily(kit, game, mind)
    if kit.bot == Bot.EXPERT:
        return choose_expertly(kit, game, mind)
    if kit.bot == Bot.NOVICE:
        return choose_greedily(kit, game, mind)
    return choose_at_random(kit, game, mind)
