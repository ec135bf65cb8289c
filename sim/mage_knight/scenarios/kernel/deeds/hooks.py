"""All that the world's rules ask of cards, units, skills and mana."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.mage_knight.scenarios.kernel.decisions import pop
from sim.mage_knight.scenarios.kernel.state import Frame, Game
from sim.mage_knight.scenarios.kernel.table import Table


@compiled
def offer_plays(table: Table, game: Game, seat: int) -> None:
    """Offer every play, sideways card and use of healing that the hero's `turn.stage` allows."""


@compiled
def begin_play(table: Table, game: Game, seat: int, chosen: int) -> None:
    """Carry out such an option, pushing frames for what needs further choices."""


@compiled
def run_deed(table: Table, game: Game, frame: Frame) -> None:
    """A frame whose task is from PAY up to FIGHT."""
    pop(game)


@compiled
def can_pay(table: Table, game: Game, seat: int, colour: int, count: int) -> bool:
    """Whether so many PAY tasks can be met from the mana at hand, however the first are paid."""
    return False


@compiled
def on_round_start(table: Table, game: Game, seat: int) -> None:
    """Lasting effects lapse. Skills, units and dice are reset by the caller."""


@compiled
def on_place_reached(table: Table, game: Game, seat: int) -> None:
    """MK-G23: the seat's place in the order has come round, or its extra turn is due."""


@compiled
def on_turn_start(table: Table, game: Game, seat: int) -> None:
    """Also for a turn taken early. `turn.costs` and one die use are set, and may be changed."""


@compiled
def on_step(table: Table, game: Game, seat: int) -> None:
    """The hero has entered a hex."""


@compiled
def on_interaction(table: Table, game: Game, seat: int) -> None:
    """An interaction has begun."""


@compiled
def on_recruit(table: Table, game: Game, seat: int) -> None:
    """A unit has joined."""


@compiled
def on_fight_play(
    table: Table, game: Game, seat: int, act: int, kind: int, side: int, faces: Mask
) -> None:
    """A fight has played a card's side, a unit or a skill, by its `Play`. This may push frames.

    `faces` are those of the tokens and crystals that the play gained.
    """


@compiled
def on_mana_used(table: Table, game: Game, seat: int, colour: int) -> None:
    """One mana has paid for this colour."""
