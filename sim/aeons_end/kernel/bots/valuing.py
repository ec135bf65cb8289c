"""What an effect is worth as things stand, with every choice in it made for the best."""

from sim.aeons_end.kernel.amounts import amount_of, holds
from sim.aeons_end.kernel.bots.notes import MAX_LEVELS, Level
from sim.aeons_end.kernel.bots.picks import WORST
from sim.aeons_end.kernel.bots.steps import step_worth
from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.kernel.mind import Mind
from sim.aeons_end.kernel.opcodes import Op, Who
from sim.aeons_end.kernel.options import (
    COMPLETE,
    branch_at,
    legal_branches,
    legal_seats,
    share_doable,
)
from sim.aeons_end.kernel.stack import blank_frame
from sim.aeons_end.kernel.state import Frame, Game
from sim.core.compiling import compiled
from sim.core.references import lowest_bit

_MOST_STEPS = 200
_TYPICAL_LOOPS = 2


@compiled
def fresh_frame(mind: Mind, seat: int) -> Frame:
    blank_frame(mind.frame, seat)
    return mind.frame


@compiled
def block_worth(kit: Kit, game: Game, mind: Mind, head: int) -> float:
    """The worth of the body at `head`, as the effect that `mind.frame` describes."""
    frame, depth = mind.frame, 0
    top = mind.levels[0]
    top.pc, top.end, top.seat, top.total = head + 1, kit.code[head].end, frame.seat, 0.0
    for _ in range(_MOST_STEPS):
        level = mind.levels[depth]
        if level.pc < level.end:
            pc, instruction = level.pc, kit.code[level.pc]
            level.pc = instruction.end
            frame.seat = level.seat
            if instruction.op > Op.UNLEASH or instruction.op == Op.MINION:
                level.total += step_worth(kit, game, mind, frame, instruction, level.end)
            elif depth + 1 < MAX_LEVELS:
                inner = mind.levels[depth + 1]
                _list_ways(kit, game, frame, inner, pc)
                if inner.ways:
                    _take_way(kit, frame, inner)
                    depth += 1
        elif not depth:
            break
        else:
            level.best = level.best + level.total if level.adds_up else max(level.best, level.total)
            if level.ways:
                _take_way(kit, frame, level)
            else:
                depth -= 1
                mind.levels[depth].total += level.times * level.best
    frame.seat = top.seat
    return top.total


@compiled
def _list_ways(kit: Kit, game: Game, frame: Frame, level: Level, pc: int) -> None:
    """The branches or seats that an instruction offers; 1 where it has only its body."""
    instruction = kit.code[pc]
    op = instruction.op
    level.holder, level.seat = pc, frame.seat
    level.ways, level.times, level.adds_up = 1, 1.0, False
    if op == Op.PLAYER:
        level.ways = legal_seats(kit, game, frame, pc)
        level.adds_up = instruction.mode == Who.EACH or instruction.mode == Who.EACH_ALLY
    elif op == Op.CHOOSE:
        level.ways = legal_branches(kit, game, frame, pc)
    elif op == Op.IF:
        level.ways = 1 if holds(kit, game, frame, instruction, frame.seat) else 2
    elif op == Op.MAY:
        level.ways = (
            3 if share_doable(kit, game, frame, pc + 2, instruction.link) == COMPLETE else 2
        )
    elif op == Op.WHILE:
        level.times = _TYPICAL_LOOPS * holds(kit, game, frame, instruction, frame.seat)
    else:
        level.times = amount_of(kit, game, frame, instruction, frame.seat)
        if op != Op.REPEAT:
            level.holder = instruction.link if op == Op.RUN else kit.nemesis.unleash
    level.best = 0.0 if level.adds_up else WORST


@compiled
def _take_way(kit: Kit, frame: Frame, level: Level) -> None:
    way, head = lowest_bit(level.ways), level.holder
    level.ways &= level.ways - 1
    op = kit.code[head].op
    if op == Op.PLAYER:
        level.seat = frame.results.seat = way
    elif op == Op.CHOOSE or op == Op.MAY or op == Op.IF:
        head = branch_at(kit, head, way)
    level.pc, level.end, level.total = head + 1, kit.code[head].end, 0.0
