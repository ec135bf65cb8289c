"""Instructions that aim damage, or share it out."""

from sim.aeons_end.kernel.amounts import amount_of, begin_counting
from sim.aeons_end.kernel.damage import hit, targets_for
from sim.aeons_end.kernel.kit import Instruction, Kit
from sim.aeons_end.kernel.life import all_seats, hurt
from sim.aeons_end.kernel.opcodes import Aim, Flag
from sim.aeons_end.kernel.stack import ask
from sim.aeons_end.kernel.state import Frame, Game
from sim.aeons_end.kernel.terms import NEMESIS, NONE, PASS, TOKEN, WAIT, Ask
from sim.core.compiling import compiled
from sim.core.records import Mask

_LARGEST_PART = PASS - 1


@compiled
def _targets(kit: Kit, game: Game, frame: Frame, aim: int, amount: int) -> Mask:
    targets = targets_for(kit, game, amount)
    if aim == Aim.MINION or aim == Aim.ANOTHER_MINION:
        targets &= ~(1 << NEMESIS)
    # Token minions are many, so another of them is always another target.
    if aim >= Aim.ANOTHER and NONE < frame.results.target <= NEMESIS:
        targets &= ~(1 << frame.results.target)
    return targets


@compiled
def _strike(kit: Kit, game: Game, frame: Frame, target: int, amount: int) -> None:
    frame.results.target = target
    frame.results.kills = hit(kit, game, frame.user, target, amount, frame.reach)


@compiled
def do_damage(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    if instruction.flags & Flag.SPLIT:
        return _split_damage(kit, game, frame, instruction)
    if instruction.flags & Flag.ONLY_BONUS and frame.results.dealt:
        return True
    amount = amount_of(kit, game, frame, instruction, frame.seat) + frame.bonus
    if not amount:
        return True
    targets = _targets(kit, game, frame, instruction.mode, amount)
    target = ask(game, Ask.TARGET, frame.user, targets, amount)
    if target == WAIT:
        return False
    if target != PASS:
        frame.results.dealt = True
        _strike(kit, game, frame, target, amount)
    return True


@compiled
def _ask_part(game: Game, frame: Frame, has_others: bool) -> int:
    """How much of what is left goes to `frame.held`. The last in line takes it all."""
    if not has_others:
        return frame.left
    parts = (2 << min(frame.left, _LARGEST_PART)) - 2
    return ask(game, Ask.AMOUNT, frame.user, parts, frame.left)


@compiled
def _split_damage(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    """One instance for each target. `pending` holds the slots already hit."""
    if not frame.step:
        begin_counting(kit, game, frame, instruction)
        frame.left += frame.bonus
        frame.pending = 0
        frame.results.dealt = True
    if not frame.left:
        return True
    # The field has 32 bits, and NEMESIS is its sign.
    struck = frame.pending & (2 << NEMESIS) - 1
    targets = _targets(kit, game, frame, instruction.mode, 0) & ~struck
    if frame.step == 1:
        target = ask(game, Ask.TARGET, frame.user, targets, frame.left)
        if target == WAIT or target == PASS:
            return target == PASS
        frame.held = target
        frame.step = 2
    target = frame.held
    part = _ask_part(game, frame, target == TOKEN or targets != 1 << target)
    if part == WAIT:
        return False
    frame.left -= part
    frame.step = 1
    if target != TOKEN:
        frame.pending |= 1 << target
    _strike(kit, game, frame, target, part)
    return frame.left == 0


@compiled
def do_team_hurt(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    """One hit for each player who takes a part. `pending` holds the others."""
    if not frame.step:
        begin_counting(kit, game, frame, instruction)
        frame.pending = all_seats(kit)
    if not frame.left:
        return True
    if frame.step == 1:
        seat = ask(game, Ask.PLAYER, frame.seat, frame.pending, frame.left)
        if seat == WAIT:
            return False
        frame.held = seat
        frame.pending &= ~(1 << seat)
        frame.step = 2
    part = _ask_part(game, frame, frame.pending != 0)
    if part == WAIT:
        return False
    frame.left -= part
    frame.step = 1
    hurt(kit, game, frame.held, part)
    return frame.left == 0
