"""Where the game loop meets the bots."""

from sim.core.compiling import compiled
from sim.l5r.kernel.bots.at_random import choose_at_random
from sim.l5r.kernel.bots.expert import choose_expertly
from sim.l5r.kernel.bots.novice import choose_greedily
from sim.l5r.kernel.bots.steady import choose_steadily
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.mind import Mind
from sim.l5r.kernel.state import Game
from sim.l5r.kernel.terms import BOT_BIDS, RANDOM_BIDS, Ask, Bot


@compiled
def choose(kit: Kit, game: Game, mind: Mind) -> int:
    """The index of the option that the deciding seat's bot, `kit.bots[seat]`, takes."""
    policy = kit.bid_policies[game.decision.seat]
    if game.decision.kind == Ask.BID and policy != BOT_BIDS:
        return choose_at_random(game, mind) if policy == RANDOM_BIDS else policy - 1
    bot, mind.notes.brain = kit.bots[game.decision.seat], game.decision.seat
    if bot == Bot.STEADY:
        return choose_steadily(kit, game, mind)
    if bot == Bot.NOVICE:
        return choose_greedily(kit, game, mind)
    if bot == Bot.EXPERT:
        return choose_expertly(kit, game, mind)
    return choose_at_random(game, mind)
