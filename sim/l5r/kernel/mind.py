"""What the bots keep to themselves."""

from typing import Annotated

from sim.core.compiling import compiled
from sim.core.luck import mix
from sim.core.racing import Race
from sim.l5r.kernel.bots.notes import Notes
from sim.l5r.kernel.hidden import Shuffler
from sim.l5r.kernel.state import Game


class Mind:
    """The bots' own luck, and their room to work in. One serves both seats of a game."""

    luck: int
    n_rolls: int
    credit: Annotated[list[float], 2]
    """The decisions that each seat may yet spend on looking ahead."""
    race: Race
    notes: Notes
    shuffler: Shuffler
    guess: Game
    future: Game


@compiled
def start_mind(mind: Mind, luck: int) -> None:
    """Forget the last game."""
    mind.luck, mind.n_rolls = luck, 0
    mind.notes.muster.occasion = 0
    mind.credit[0] = mind.credit[1] = 0.0


@compiled
def roll(mind: Mind) -> int:
    """The next word of the bots' own stream."""
    mind.n_rolls += 1
    return mix(mind.luck, mind.n_rolls)
