"""The `random` bot, and the list of legal choices that it picks from."""

from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.kernel.mind import Mind, roll
from sim.aeons_end.kernel.moves import (
    move,
    places_for,
    things_for,
)
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.terms import N_ACTS, Act, Ask
from sim.core.compiling import compiled
from sim.core.luck import below
from sim.core.references import lowest_bit

_ENDS_REFUSED = 2


@compiled
def _offer(mind: Mind, choice: int) -> None:
    mind.choices[mind.n_choices] = choice
    mind.n_choices += 1


@compiled
def list_choices(kit: Kit, game: Game, mind: Mind) -> None:
    """Write every legal answer to the decision into `mind.choices`."""
    mind.n_choices = 0
    if game.decision.kind == Ask.MOVE:
        _list_moves(kit, game, mind)
        return
    options = game.decision.options
    while options:
        _offer(mind, lowest_bit(options))
        options &= options - 1


@compiled
def _list_moves(kit: Kit, game: Game, mind: Mind) -> None:
    for act in range(N_ACTS):
        things = things_for(kit, game, act)
        while things:
            what = lowest_bit(things)
            things &= things - 1
            places = places_for(kit, game, act, what)
            while places:
                _offer(mind, move(act, what, lowest_bit(places)))
                places &= places - 1


@compiled
def choose_at_random(kit: Kit, game: Game, mind: Mind) -> int:
    """Any legal choice. It is slow to end its turn, so that its games reach more of the rules."""
    list_choices(kit, game, mind)
    choice = 0
    for _ in range(1 + _ENDS_REFUSED):
        choice = mind.choices[below(roll(mind), mind.n_choices)]
        if game.decision.kind != Ask.MOVE or choice != Act.END:
            break
    return choice
