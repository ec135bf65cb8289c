"""The stack of frames, and the questions that they put."""

from sim.core.compiling import compiled
from sim.mage_knight.scenarios.kernel.atlas import Pile
from sim.mage_knight.scenarios.kernel.state import Frame, Game
from sim.mage_knight.scenarios.kernel.terms import MAX_OPTIONS, NONE, Act

_FIELD = (1 << 16) - 1


@compiled
def push(game: Game, task: int, seat: int, first: int, second: int) -> None:
    frame = game.frames[game.n_frames]
    frame.task, frame.seat, frame.step = task, seat, 0
    frame.first, frame.second, frame.third = first, second, 0
    game.n_frames += 1


@compiled
def pop(game: Game) -> None:
    """The frame's fields last until the next `push`."""
    game.n_frames -= 1


@compiled
def top_frame(game: Game) -> Frame:
    return game.frames[game.n_frames - 1]


@compiled
def option(act: int, first: int, second: int, third: int) -> int:
    """The numbers are from 0 to 65,535."""
    return act | first << 8 | second << 24 | third << 40


@compiled
def act_of(packed: int) -> int:
    return packed & 0xFF


@compiled
def first_of(packed: int) -> int:
    return packed >> 8 & _FIELD


@compiled
def second_of(packed: int) -> int:
    return packed >> 24 & _FIELD


@compiled
def third_of(packed: int) -> int:
    return packed >> 40 & _FIELD


@compiled
def offer_option(game: Game, packed: int) -> None:
    decision = game.decision
    if decision.n_options < MAX_OPTIONS:
        decision.options[decision.n_options] = packed
        decision.n_options += 1


@compiled
def offer(game: Game, act: int, first: int, second: int) -> None:
    offer_option(game, option(act, first, second, 0))


@compiled
def offer_pass(game: Game) -> None:
    offer_option(game, Act.PASS)


@compiled
def offer_pick(game: Game, first: int) -> None:
    offer(game, Act.PICK, first, 0)


@compiled
def is_first_copy(pile: Pile, place: int) -> bool:
    for earlier in range(place):
        if pile.kinds[earlier] == pile.kinds[place]:
            return False
    return True


@compiled
def offer_each(game: Game, pile: Pile) -> None:
    """A PICK of each kind in a pile."""
    for place in range(pile.n):
        if is_first_copy(pile, place):
            offer_pick(game, pile.kinds[place])


@compiled
def ask(game: Game, kind: int, seat: int) -> None:
    """Put the options offered so far. With none, the answer is PASS."""
    game.decision.kind, game.decision.seat = kind, seat
    game.is_asking = 1


@compiled
def ask_whether(game: Game, kind: int, seat: int) -> None:
    offer_pass(game)
    offer_pick(game, 0)
    ask(game, kind, seat)


@compiled
def take_answer(game: Game) -> int:
    """The option just chosen for the top frame, once; or NONE."""
    answer = game.answer
    game.answer = NONE
    return answer
