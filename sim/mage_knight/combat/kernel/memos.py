"""Remembering positions that other lines of play reach too."""

from sim.core.compiling import compiled
from sim.core.records import words_before
from sim.core.references import copy_record, word_at, wrapped
from sim.mage_knight.combat.kernel.records import Aim, Kit, State
from sim.mage_knight.combat.kernel.terms import Goal, Measure
from sim.mage_knight.combat.kernel.values import add, price, tally_value
from sim.mage_knight.combat.kernel.workspace import MAX_MEMOS, Frame, Memo, Workspace

_KEY_WORDS = words_before(State, "pending")
_MIXER = 0x2545F4914F6CDD1D
_EFFORT_PER_MEMO = 16
FIRST_KEY = 0x1E3779B97F4A7C15


@compiled
def mix(key: int, word: int) -> int:
    return wrapped((key ^ key >> 29 ^ word) * _MIXER)


@compiled
def position_key(kit: Kit, work: Workspace, state: State) -> int:
    key = FIRST_KEY
    if (state.ready | state.draw_pile | state.offer) & kit.wound_trashers:
        key += state.tally[Measure.WOUNDS]
    other = key
    # Two chains, since each multiplication waits for the one before it.
    for word in range(0, _KEY_WORDS - 1, 2):
        key = mix(key, word_at(state, word))
        other = mix(other, word_at(state, word + 1))
    return mix(mix(mix(key, word_at(state, _KEY_WORDS - 1)), 0), other ^ other >> 32) | 1


@compiled
def memo_for(work: Workspace, key: int) -> Memo:
    """The table grows with the search, so that a small fight stays in the processor's cache."""
    size = 64
    while size < MAX_MEMOS and size * _EFFORT_PER_MEMO < work.effort:
        size *= 8
    return work.memos[key >> 24 & min(size, MAX_MEMOS) - 1]


@compiled
def _add_tally(aim: Aim, work: Workspace, frame: Frame, memo: Memo, factor: float) -> None:
    tally_value(frame.state, work.hope)
    if aim.goal == Goal.PRICES:
        price(aim, work.hope)
    add(frame.value if factor > 0 else memo.value, work.hope, factor)


@compiled
def remember(aim: Aim, work: Workspace, frame: Frame) -> None:
    memo = memo_for(work, frame.key)
    memo.key = frame.key ^ work.salt
    memo.plan = frame.plan
    memo.exact = frame.raised
    copy_record(memo.value, frame.value)
    _add_tally(aim, work, frame, memo, -1.0)


@compiled
def recall(aim: Aim, work: Workspace, frame: Frame) -> bool:
    """Put what is known of the position into the frame; `raised` says whether it is exact."""
    memo = memo_for(work, frame.key)
    if memo.key != frame.key ^ work.salt:
        return False
    frame.plan = memo.plan
    frame.raised = memo.exact
    copy_record(frame.value, memo.value)
    _add_tally(aim, work, frame, memo, 1.0)
    return True
