"""The `random` bot, and the list of legal choices that it picks from."""

from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.kernel.life import all_seats
from sim.aeons_end.kernel.mind import Mind, roll
from sim.aeons_end.kernel.moves import (
    active_player,
    is_legal_move,
    move,
    playable_cards,
    spells_in_hand,
)
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.terms import N_ACTS, N_BREACHES, Act, Ask
from sim.core.compiling import compiled
from sim.core.luck import below
from sim.core.records import Mask
from sim.core.references import lowest_bit

_ENDS_REFUSED = 2


@compiled
def _offer(kit: Kit, game: Game, mind: Mind, act: int, things: Mask) -> None:
    while things:
        for where in range(N_BREACHES if act == Act.PREP else 1):
            choice = move(act, lowest_bit(things), where)
            if is_legal_move(kit, game, choice):
                mind.choices[mind.n_choices] = choice
                mind.n_choices += 1
        things &= things - 1


@compiled
def list_choices(kit: Kit, game: Game, mind: Mind) -> None:
    """Write every legal answer to the decision into `mind.choices`."""
    mind.n_choices = 0
    if game.decision.kind == Ask.MOVE:
        for act in range(N_ACTS):
            _offer(kit, game, mind, act, _things_to_try(kit, game, act))
        return
    options = game.decision.options
    while options:
        mind.choices[mind.n_choices] = lowest_bit(options)
        mind.n_choices += 1
        options &= options - 1


@compiled
def _things_to_try(kit: Kit, game: Game, act: int) -> Mask:
    if act == Act.PLAY:
        return playable_cards(game)
    if act == Act.PREP:
        return spells_in_hand(game)
    if act == Act.BUY:
        return game.stocked
    if act == Act.FOCUS or act == Act.OPEN:
        return active_player(game).closed
    if act == Act.USE:
        return game.watchful
    if act == Act.ABILITY:
        return all_seats(kit)
    if act == Act.BUY_OFF:
        return game.powers
    if act == Act.PUSH_BACK:
        return (1 << kit.nemesis.n_counters) - 1
    return 1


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
