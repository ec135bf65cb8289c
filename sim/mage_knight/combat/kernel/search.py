"""Branch and bound over the player's moves, with expected values over chance.

Frames stand in for recursion. A frame's `alpha` is the value that it must beat to matter. A chance
first probes each result for a bound, and from those works out what each result must beat.
"""

import math

from sim.core.compiling import compiled
from sim.core.references import copy_record, count_bits
from sim.mage_knight.combat.kernel.bound import set_bound
from sim.mage_knight.combat.kernel.flow import forget, step
from sim.mage_knight.combat.kernel.foes import enemies_left
from sim.mage_knight.combat.kernel.ledger import can_afford, open_accounts
from sim.mage_knight.combat.kernel.memos import position_key, recall, remember
from sim.mage_knight.combat.kernel.moves import list_moves
from sim.mage_knight.combat.kernel.probes import share_effort, shuffle_moves
from sim.mage_knight.combat.kernel.prospects import list_live, may_draw
from sim.mage_knight.combat.kernel.records import Aim, Kit, Move, State
from sim.mage_knight.combat.kernel.survey import take_survey
from sim.mage_knight.combat.kernel.terms import (
    N_GAINS_AND_HARMS,
    N_PARTS,
    Act,
    Goal,
    Measure,
    Stage,
)
from sim.mage_knight.combat.kernel.values import (
    DEAD,
    FLOOR,
    TOLERANCE,
    add,
    compare,
    is_real,
    price,
    set_level,
    tally_value,
)
from sim.mage_knight.combat.kernel.workspace import (
    MAX_ACCOUNTS,
    MAX_CELLS,
    MAX_CHARGED_OPTIONS,
    MAX_LEDGERS,
    NODE_EFFORT,
    Frame,
    Workspace,
)

_GRACE = 500 * NODE_EFFORT
_MOST_FAME = 1e4
_MOST_BOUNDED_IN_PROBES = 3


@compiled
def search(kit: Kit, aim: Aim, work: Workspace) -> None:
    """Search the first frame, whose state, `alpha` and `deadline` are set."""
    root = work.frames[0]
    root.first_move = root.next_move = root.first_live = root.probing = root.cut_short = 0
    root.raised = root.key = root.solvent = root.aspires = root.renewable = root.ledger = 0
    root.end_move = 1
    root.end_live = kit.n_options
    root.mana = 1 << 20
    work.moves[0].act = Act.BEGIN
    set_level(aim, root.value, DEAD)
    set_level(aim, root.bound, -FLOOR)
    root.gross = -FLOOR
    depth = 0
    while True:
        frame, child = work.frames[depth], work.frames[depth + 1]
        if work.effort > frame.deadline and depth:
            _hurry(aim, work, frame)
        if frame.next_move < frame.end_move:
            if _open(kit, aim, work, frame, child):
                depth += 1
                continue
        elif frame.aspires and not frame.raised and _lower_aim(kit, aim, work, frame):
            continue
        elif depth:
            _close(aim, work, frame)
            depth -= 1
            frame, child = work.frames[depth], frame
        else:
            return
        frame.cut_short |= child.cut_short
        if frame.state.stage == Stage.CHANCE:
            _take_in_result(aim, work, frame, child)
        else:
            _take_in_choice(kit, aim, work, frame, child)


@compiled
def _hurry(aim: Aim, work: Workspace, frame: Frame) -> None:
    """Past its deadline a frame gives up, unless no whole play is known yet."""
    if frame.next_move >= frame.end_move:
        return
    if is_real(aim, frame.alpha):
        frame.cut_short = 1
        frame.next_move = frame.end_move
        if frame.state.stage == Stage.CHANCE:
            set_level(aim, frame.value, DEAD)
    elif work.effort > frame.deadline + _GRACE and frame.state.stage != Stage.CHANCE:
        frame.cut_short |= frame.next_move < frame.end_move - 1
        frame.next_move = frame.end_move - 1


@compiled
def _open(kit: Kit, aim: Aim, work: Workspace, frame: Frame, child: Frame) -> bool:
    """Make the frame's next move. Return whether the child needs a search to find its value."""
    move, state = work.moves[frame.next_move], child.state
    child.plan = child.key = child.raised = child.cut_short = 0
    child.solvent = child.aspires = child.interrupted = 0
    if frame.solvent and not can_afford(kit, work, frame, child, move):
        work.effort += NODE_EFFORT // 4
        set_level(aim, child.value, DEAD)
        return False
    work.effort += NODE_EFFORT
    child.n_steps = 0
    copy_record(state, frame.state)
    step(kit, state, move)
    if state.stage == Stage.ILLEGAL:
        set_level(aim, child.value, DEAD)
        return False
    if state.stage == Stage.END or (aim.goal == Goal.CLEAN and _is_harmed_for_good(kit, state)):
        tally_value(state, child.value)
        child.value.parts[Measure.WIN] = not enemies_left(state)
        price(aim, child.value)
        child.raised = 1
        return False
    _set_alpha(aim, work, frame, child)
    child.first_live = frame.first_live
    child.end_live = frame.end_live
    child.renewable = state.stage == Stage.CHOOSE or (frame.renewable and state.stage <= Stage.PAY)
    child.ledger = frame.ledger + (state.stage == Stage.CHOOSE)
    if state.stage != Stage.BUILD and state.stage != Stage.PAY:
        child.solvent = 0
    child.mana = frame.mana - (move.act == Act.PAY and frame.state.n_pending == 1)
    if not _estimate(kit, aim, work, frame, child) or frame.probing:
        return False
    child.first_move = child.next_move = child.end_move = frame.end_move
    child.deadline = frame.deadline
    if work.rough:
        share_effort(work, frame, child)
    child.probing = state.stage == Stage.CHANCE
    set_level(aim, child.value, 0 if child.probing else DEAD)
    is_first = move.act == Act.BEGIN or move.act == Act.LUCK or move.act == Act.CRYSTAL
    if (
        is_first
        and state.stage == Stage.CHOOSE
        and work.market.is_open
        and not work.rough
        and aim.goal <= Goal.SAFE
    ):
        copy_record(child.floor, child.alpha)
        child.aspires = 1
        _aim_at_bound(kit, aim, work, child)
    _list(kit, work, child)
    return True


@compiled
def _list(kit: Kit, work: Workspace, frame: Frame) -> None:
    if frame.state.stage == Stage.CHOOSE and frame.solvent:
        copy_record(frame.value, work.market.best_closed)
    frame.next_move = frame.end_move = frame.first_move
    list_moves(kit, work, frame)
    if work.rough:
        shuffle_moves(work, frame)


@compiled
def _aim_at_bound(kit: Kit, aim: Aim, work: Workspace, frame: Frame) -> None:
    """Ask for the bound's gains and harms, at any cost. Few scenarios are open against that."""
    alpha, bound = frame.alpha, frame.bound
    while True:
        whole = True
        for rank in range(aim.n_ranked):
            part = aim.ranking[rank]
            alpha.parts[part] = -_MOST_FAME
            if whole and rank < N_GAINS_AND_HARMS:
                alpha.parts[part] = math.floor(bound.parts[part] + TOLERANCE)
                whole = bound.parts[part] - alpha.parts[part] < TOLERANCE
        if compare(aim, alpha, frame.floor) <= 0 or compare(aim, alpha, bound) >= 0:
            copy_record(alpha, frame.floor)
            frame.aspires = 0
        _appraise(kit, aim, work, frame, False)
        if not frame.aspires or compare(aim, bound, alpha) > 0:
            return


@compiled
def _lower_aim(kit: Kit, aim: Aim, work: Workspace, frame: Frame) -> bool:
    """After falling short of its aim, a frame tries again for the best that is still possible."""
    if frame.cut_short:
        copy_record(frame.value, frame.floor)
    if compare(aim, frame.value, frame.floor) <= 0:
        return False
    if compare(aim, frame.value, frame.bound) < 0:
        copy_record(frame.bound, frame.value)
    _aim_at_bound(kit, aim, work, frame)
    set_level(aim, frame.value, DEAD)
    _list(kit, work, frame)
    return True


@compiled
def _set_alpha(aim: Aim, work: Workspace, frame: Frame, child: Frame) -> None:
    if frame.state.stage != Stage.CHANCE:
        copy_record(child.alpha, frame.alpha)
    elif frame.probing or not is_real(aim, frame.alpha):
        set_level(aim, child.alpha, FLOOR)
    else:
        hope, probability = work.hopes[frame.next_move], work.moves[frame.next_move].probability
        for part in range(N_PARTS):
            lead = frame.value.parts[part] - frame.alpha.parts[part]
            child.alpha.parts[part] = hope.parts[part] - lead / probability


@compiled
def _estimate(kit: Kit, aim: Aim, work: Workspace, frame: Frame, child: Frame) -> bool:
    """Set the child's bound, also as its value. Return whether it leaves anything to search for."""
    state = child.state
    _inherit_bound(kit, aim, work, frame, child)
    copy_record(child.value, child.bound)
    if compare(aim, child.bound, child.alpha) <= 0:
        return False
    if Stage.CHOOSE < state.stage < Stage.SALVAGE:
        return True
    if state.draw_pile and state.stage == Stage.CHOOSE and not may_draw(kit, work, child):
        # Different draws can then lead to the same position.
        state.draw_pile = 0
        forget(kit, state)
    child.key = position_key(kit, work, state)
    if recall(aim, work, child):
        if child.raised or compare(aim, child.value, child.alpha) <= 0:
            return False
        if compare(aim, child.value, child.bound) < 0:
            copy_record(child.bound, child.value)
    _appraise(kit, aim, work, child, frame.probing != 0)
    copy_record(child.value, child.bound)
    return compare(aim, child.bound, child.alpha) > 0


@compiled
def _appraise(kit: Kit, aim: Aim, work: Workspace, frame: Frame, probing: bool) -> None:
    """Tighten the frame's bound, and open accounts if it is to be searched."""
    state, market = frame.state, work.market
    work.effort += 2 * (frame.end_live - frame.first_live)
    list_live(kit, work, frame)
    take_survey(kit, work, frame)
    is_crowded = count_bits(enemies_left(state)) > _MOST_BOUNDED_IN_PROBES
    market.is_open = work.effort > kit.patience * NODE_EFFORT and not work.rough
    if work.rough and is_crowded and not work.is_hasty:
        frame.solvent = 0
        return
    market.keeps_accounts = (
        market.is_open
        and state.stage == Stage.CHOOSE
        and not (probing or (state.deferred and not state.strikes & ~state.deferred))
        and is_real(aim, frame.alpha)
        and frame.ledger < MAX_LEDGERS
        and kit.n_options <= MAX_CHARGED_OPTIONS
    )
    set_bound(kit, aim, work, frame)
    if compare(aim, work.bound, frame.bound) < 0:
        copy_record(frame.bound, work.bound)
    frame.gross = min(frame.gross, max(work.gross, work.bound.parts[Measure.WORTH]))
    frame.solvent = 0
    if market.keeps_accounts and 0 < market.n_open <= MAX_ACCOUNTS:
        open_accounts(kit, work, frame)


@compiled
def _inherit_bound(kit: Kit, aim: Aim, work: Workspace, frame: Frame, child: Frame) -> None:
    """The frame's bound, until the first harm or cost that the child has already exceeded."""
    state, bound = child.state, child.bound
    if frame.state.stage == Stage.CHANCE:
        set_level(aim, bound, -FLOOR)
    else:
        copy_record(bound, frame.bound)
    items = state.ready | state.draw_pile | state.offer | state.arriving
    child.gross = -FLOOR
    if kit.aftermath_items & (-1 if state.n_pending else items) or aim.goal == Goal.CLEAN:
        return
    if aim.goal == Goal.PRICES:
        _inherit_gross(aim, frame, child)
        return
    exceeded = False
    for rank in range(aim.n_ranked):
        part = aim.ranking[rank]
        if Measure.WOUNDS <= part <= Measure.CARDS_PLAYED:
            exceeded |= -state.tally[part] < bound.parts[part] - TOLERANCE
            bound.parts[part] = -state.tally[part] if exceeded else bound.parts[part]
        elif exceeded:
            bound.parts[part] = _MOST_FAME if part else 1


@compiled
def _inherit_gross(aim: Aim, frame: Frame, child: Frame) -> None:
    if frame.state.stage == Stage.CHANCE or frame.gross == -FLOOR:
        return
    child.gross = frame.gross
    for part in range(Measure.CARDS_TRASHED, Measure.CARDS_PLAYED + 1):
        child.gross -= aim.prices[part] * max(0, child.state.tally[part] - frame.state.tally[part])
    parts = child.bound.parts
    parts[Measure.WORTH] = min(
        parts[Measure.WORTH], max(child.gross, child.alpha.parts[Measure.WORTH])
    )


@compiled
def _is_harmed_for_good(kit: Kit, state: State) -> bool:
    items = -1 if state.n_pending else state.ready | state.draw_pile | state.offer
    if state.tally[Measure.WOUNDS] and not items & kit.wound_trashers:
        return True
    return state.tally[Measure.UNITS_DESTROYED] + state.tally[Measure.UNITS_WOUNDED] > 0


@compiled
def _add_cell(work: Workspace, move: Move, then: int, sibling: int) -> int:
    cell = work.cells[work.n_cells]
    copy_record(cell.move, move)
    cell.then = then
    cell.sibling = sibling
    work.n_cells += 1
    if work.n_cells == MAX_CELLS // 2:
        work.effort += 1 << 50
    return work.n_cells - 1


@compiled
def _take_in_choice(kit: Kit, aim: Aim, work: Workspace, frame: Frame, child: Frame) -> None:
    move = work.moves[frame.next_move]
    frame.next_move += not child.interrupted
    if compare(aim, child.value, frame.value) <= 0:
        return
    copy_record(frame.value, child.value)
    if compare(aim, child.value, frame.alpha) > 0:
        copy_record(frame.alpha, child.value)
        frame.raised = 1
        frame.plan = _add_cell(work, move, child.plan, 0)
        frame.n_steps = max(child.n_steps, frame.ledger + 1)
        stage = frame.state.stage
        renews = work.market.is_open and frame.next_move < frame.end_move
        if renews and stage == Stage.CHOOSE and compare(aim, child.value, frame.bound) < 0:
            _appraise(kit, aim, work, frame, False)
        if compare(aim, child.value, frame.bound) >= 0:
            frame.next_move = frame.end_move
        elif (
            (stage == Stage.BUILD or stage == Stage.PAY)
            and (renews or child.interrupted)
            and frame.renewable
        ):
            frame.interrupted = 1
            frame.next_move = frame.end_move


@compiled
def _take_in_result(aim: Aim, work: Workspace, frame: Frame, child: Frame) -> None:
    """A chance's value is the mean of the results known and of the hopes for the others."""
    move, hope = work.moves[frame.next_move], work.hopes[frame.next_move]
    frame.next_move += 1
    if not is_real(aim, child.value):
        set_level(aim, frame.value, DEAD)
        frame.next_move = frame.end_move
        return
    add(frame.value, child.value, move.probability)
    if frame.probing:
        copy_record(hope, child.value)
        if frame.next_move < frame.end_move:
            return
        frame.probing = frame.plan = 0
        frame.next_move = frame.first_move
    else:
        add(frame.value, hope, -move.probability)
        frame.plan = _add_cell(work, move, child.plan, frame.plan)
        if not child.raised and compare(aim, frame.value, frame.alpha) > 0:
            copy_record(frame.value, frame.alpha)  # Only rounding can bring this about.
    if compare(aim, frame.value, frame.alpha) <= 0:
        frame.next_move = frame.end_move
    elif frame.next_move == frame.end_move:
        frame.raised = 1


@compiled
def _close(aim: Aim, work: Workspace, frame: Frame) -> None:
    if not frame.raised and compare(aim, frame.bound, frame.value) < 0:
        copy_record(frame.value, frame.bound)
    if frame.key and not frame.cut_short:
        remember(aim, work, frame)
