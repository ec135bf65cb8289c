"""What the bots keep to themselves."""

from sim.core.compiling import compiled
from sim.core.luck import mix
from sim.l5r.kernel.hidden import Shuffler


class Mind:
    """The bots' own luck, and their room to work in. One serves both seats of a game."""

    luck: int
    n_rolls: int
    shuffler: Shuffler


@compiled
def start_mind(mind: Mind, luck: int) -> None:
    """Forget the last game."""
    mind.luck, mind.n_rolls = luck, 0


@compiled
def roll(mind: Mind) -> int:
    """The next word of the bots' own stream."""
    mind.n_rolls += 1
    return mix(mind.luck, mind.n_rolls)
