"""The stack of running effects, and how a rule asks for a decision."""

from sim.aeons_end.kernel.kit import Instruction, Kit
from sim.aeons_end.kernel.log import end_game
from sim.aeons_end.kernel.opcodes import Flag
from sim.aeons_end.kernel.state import Frame, Game
from sim.aeons_end.kernel.terms import MAX_DEPTH, NONE, PASS, WAIT, Ending
from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import clear_record, copy_record, lowest_bit


@compiled
def ask(game: Game, kind: int, seat: int, options: Mask, amount: int) -> int:
    """The option picked, PASS if there is none, or WAIT.

    A rule that gets WAIT returns at once. It is run again after `apply`, and then gets the answer.
    """
    if not options & options - 1:
        return lowest_bit(options) if options else PASS
    if is_answered(game):
        return take_answer(game)
    decision = game.decision
    decision.kind = kind
    decision.seat = seat
    decision.options = options
    decision.amount = amount
    decision.pc = top_frame(game).pc if game.depth else 0
    return WAIT


@compiled
def is_answered(game: Game) -> bool:
    """A rule that is run again can skip working out its options, and call `take_answer`."""
    return game.answer != NONE


@compiled
def take_answer(game: Game) -> int:
    answer = game.answer
    game.answer = NONE
    return answer


@compiled
def or_pass(instruction: Instruction, options: Mask) -> Mask:
    return options | 1 << PASS if instruction.flags & Flag.OPTIONAL else options


@compiled
def top_frame(game: Game) -> Frame:
    return game.stack[game.depth - 1]


@compiled
def blank_frame(frame: Frame, seat: int) -> None:
    """Make a frame that of an effect which belongs to no card."""
    clear_record(frame)
    frame.seat = frame.user = frame.owner = max(seat, 0)
    frame.card = frame.spot = frame.slot = NONE
    frame.results.seat = frame.results.target = NONE


@compiled
def _grow(kit: Kit, game: Game) -> Frame:
    if game.depth == MAX_DEPTH:
        end_game(kit, game, Ending.UNFINISHED)
    else:
        game.depth += 1
    return top_frame(game)


@compiled
def _start(kit: Kit, frame: Frame, head: int) -> None:
    frame.head = head
    frame.pc = head + 1
    frame.end = kit.code[head].end


@compiled
def push(kit: Kit, game: Game, effect: int, seat: int) -> Frame:
    """Start an effect. The last one pushed runs first."""
    frame = _grow(kit, game)
    blank_frame(frame, seat)
    _start(kit, frame, effect)
    return frame


@compiled
def push_times(kit: Kit, game: Game, effect: int, seat: int, times: int) -> None:
    if effect and times > 0:
        push(kit, game, effect, seat).again = times - 1


@compiled
def push_card(kit: Kit, game: Game, effect: int, seat: int, card: int, home: int) -> Frame:
    """Start an effect that is about a player's card, which lies in their zone `home`."""
    frame = push(kit, game, effect, seat)
    frame.card = card
    frame.home = home
    return frame


@compiled
def push_slot(kit: Kit, game: Game, effect: int, seat: int, slot: int) -> None:
    if effect:
        push(kit, game, effect, seat).slot = slot


@compiled
def enter(kit: Kit, game: Game, parent: Frame, head: int) -> Frame:
    """Start the body of an instruction, as a part of the effect that holds it."""
    frame = _grow(kit, game)
    if not game.ending:
        copy_record(frame, parent)
    frame.nested = True
    frame.step = frame.again = 0
    _start(kit, frame, head)
    return frame


@compiled
def leave(game: Game, frame: Frame) -> None:
    """End one run of the top frame's block."""
    if frame.again:
        frame.again -= 1
        frame.pc = frame.head + 1
        return
    game.depth -= 1
    if frame.nested:
        copy_record(top_frame(game).results, frame.results)
