"""Instructions that hold other instructions.

Like all instructions, each returns whether it is finished. If not, it is run again: once its
decision has been answered, or once the effects that it pushed have ended.
"""

from sim.aeons_end.kernel.amounts import amount_of, holds
from sim.aeons_end.kernel.kit import Instruction, Kit
from sim.aeons_end.kernel.log import log
from sim.aeons_end.kernel.opcodes import Which, Who
from sim.aeons_end.kernel.options import (
    COMPLETE,
    branch_at,
    legal_branches,
    legal_seats,
    minions_meant,
    seats_meant,
    share_doable,
)
from sim.aeons_end.kernel.stack import ask, enter, is_answered, push, take_answer
from sim.aeons_end.kernel.state import Frame, Game
from sim.aeons_end.kernel.terms import NONE, PASS, WAIT, YES, Ask, Event
from sim.aeons_end.kernel.threats import oldest
from sim.core.compiling import compiled
from sim.core.references import lowest_bit


@compiled
def do_choose(kit: Kit, game: Game, frame: Frame) -> bool:
    if is_answered(game):
        branch = take_answer(game)
    else:
        branch = ask(game, Ask.BRANCH, frame.seat, legal_branches(kit, game, frame, frame.pc), 0)
    if branch == WAIT:
        return False
    enter(kit, game, frame, branch_at(kit, frame.pc, branch))
    return True


@compiled
def do_may(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    options = 1 << PASS
    if (
        is_answered(game)
        or share_doable(kit, game, frame, frame.pc + 2, instruction.link) == COMPLETE
    ):
        options |= 1 << YES
    answer = ask(game, Ask.YES_NO, frame.seat, options, 0)
    if answer == WAIT:
        return False
    _take_branch(kit, game, frame, answer == YES)
    return True


@compiled
def do_if(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    _take_branch(kit, game, frame, holds(kit, game, frame, instruction, frame.seat))
    return True


@compiled
def _take_branch(kit: Kit, game: Game, frame: Frame, first: bool) -> None:
    block = branch_at(kit, frame.pc, 0 if first else 1)
    if kit.code[block].end > block + 1:
        enter(kit, game, frame, block)


@compiled
def do_while(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    if not holds(kit, game, frame, instruction, frame.seat):
        return True
    enter(kit, game, frame, frame.pc)
    return False


@compiled
def do_times(kit: Kit, game: Game, frame: Frame, head: int, times: int) -> None:
    if times:
        enter(kit, game, frame, head).again = times - 1


@compiled
def do_unleash(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    if not frame.step:
        frame.step = 1
        frame.left = amount_of(kit, game, frame, instruction, frame.seat)
    if frame.left:
        frame.left -= 1
        log(kit, game, Event.UNLEASH, NONE, NONE, 1, 0)
        push(kit, game, kit.nemesis.unleash, game.active)
    return frame.left == 0


@compiled
def do_player(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    if instruction.mode == Who.EACH or instruction.mode == Who.EACH_ALLY:
        if not frame.step:
            frame.step = 1
            frame.pending = seats_meant(kit, game, frame, instruction)
        seat = lowest_bit(frame.pending) if frame.pending else PASS
        frame.pending &= frame.pending - 1
    elif is_answered(game):
        seat = take_answer(game)
    else:
        frame.pending = 0
        seat = ask(game, Ask.PLAYER, frame.seat, legal_seats(kit, game, frame, frame.pc), 0)
    if seat == WAIT:
        return False
    if seat != PASS:
        frame.results.seat = seat
        enter(kit, game, frame, frame.pc).seat = seat
    return frame.pending == 0


@compiled
def do_minion(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    if not frame.step:
        frame.step = 1
        frame.pending = minions_meant(game, frame, instruction.mode)
    if instruction.mode != Which.NEW:
        frame.pending &= game.side_minions
    if not frame.pending:
        return True
    if instruction.mode >= Which.EACH:
        slot = oldest(game, frame.pending)
        frame.pending &= ~(1 << slot)
    else:
        slot = ask(game, Ask.MINION, frame.seat, frame.pending, 0)
        if slot == WAIT:
            return False
        frame.pending = 0
    enter(kit, game, frame, frame.pc).slot = slot
    return frame.pending == 0
