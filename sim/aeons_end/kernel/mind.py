"""What a bot keeps to itself."""

from typing import Annotated

from sim.aeons_end.kernel.bots.notes import (
    MAX_LEVELS,
    MAX_WARES,
    Level,
    Outlook,
    Pick,
    Stock,
    Ware,
)
from sim.aeons_end.kernel.state import Frame, Game, Row
from sim.aeons_end.kernel.terms import MAX_MOVES
from sim.core.compiling import compiled
from sim.core.luck import mix
from sim.core.racing import Race
from sim.core.records import Int16


class Mind:
    """A bot's own luck, and its room to work in. One serves all seats of a game."""

    luck: int
    n_rolls: int
    spare: Row
    """Room to reshuffle hidden cards in."""
    n_choices: int
    choices: Annotated[list[Int16], MAX_MOVES]

    outlook: Outlook
    stock: Stock
    frame: Frame
    pick: Pick
    target: Pick
    own_damage: float
    team_damage: float
    """These two are prepped: still to be cast in this turn, and by anyone."""
    more_damage: int
    more_damage_worth: float
    """The damage that the latest option would add to a hit, and what that is worth."""
    levels: Annotated[list[Level], MAX_LEVELS]
    n_wares: int
    wares: Annotated[list[Ware], MAX_WARES]

    credit: int
    """The decisions that a look-ahead may still play out."""
    race: Race
    real_outlook: Outlook
    guess: Game


@compiled
def roll(mind: Mind) -> int:
    """The next word of the bot's own stream."""
    mind.n_rolls += 1
    return mix(mind.luck, mind.n_rolls)
