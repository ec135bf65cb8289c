"""What a bot keeps to itself."""

from typing import Annotated

from sim.aeons_end.kernel.luck import mix
from sim.aeons_end.kernel.state import Row
from sim.aeons_end.kernel.terms import MAX_MOVES
from sim.core.compiling import compiled
from sim.core.records import Int16


class Mind:
    """A bot's own luck, and its room to work in. One serves all seats of a game."""

    luck: int
    n_rolls: int
    spare: Row
    n_choices: int
    choices: Annotated[list[Int16], MAX_MOVES]


@compiled
def roll(mind: Mind) -> int:
    """The next word of the bot's own stream."""
    mind.n_rolls += 1
    return mix(mind.luck, mind.n_rolls)
