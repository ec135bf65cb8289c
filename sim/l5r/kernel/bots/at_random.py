"""The random bot."""

from sim.core.compiling import compiled
from sim.core.luck import below
from sim.l5r.kernel.mind import Mind, roll
from sim.l5r.kernel.state import Game


@compiled
def choose_at_random(game: Game, mind: Mind) -> int:
    return below(roll(mind), game.decision.n_options)
