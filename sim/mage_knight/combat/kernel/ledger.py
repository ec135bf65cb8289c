"""Carrying the prices of a position's open scenarios through the moves that follow it.

Each scenario has an account that starts at its surplus. A move is charged what it uses up beyond
what it achieves, and one that overdraws every account need not be made.
"""

from sim.core.compiling import compiled
from sim.core.references import copy_record, lowest_bit
from sim.mage_knight.combat.kernel.effects import has_bonus
from sim.mage_knight.combat.kernel.mana import FACE_BITS, ORIGIN_SHIFT, POLARIZED
from sim.mage_knight.combat.kernel.market import fixed_earnings, surplus
from sim.mage_knight.combat.kernel.records import Kit, Move, State
from sim.mage_knight.combat.kernel.task_moves import may_hinder
from sim.mage_knight.combat.kernel.terms import (
    N_FACES,
    Act,
    Face,
    Job,
    Origin,
    Phase,
    Stage,
    Window,
)
from sim.mage_knight.combat.kernel.workspace import (
    MAX_WEIGHED,
    Account,
    Frame,
    Lane,
    Ledger,
    Workspace,
)

_OVERDRAWN = -1e-6


@compiled
def open_accounts(kit: Kit, work: Workspace, frame: Frame) -> None:
    """Work out the charges for the scenarios that the frame's bound left open."""
    market, field, ledger = work.market, work.field, work.ledgers[frame.ledger]
    ledger.n_foes = field.n_foes
    ledger.n_blows = field.n_blows
    for lane in range(MAX_WEIGHED):
        ledger.targets[lane] = field.foes[lane]
        ledger.targets[MAX_WEIGHED + lane] = field.blows[lane].strike
    for number in range(market.n_open):
        account = ledger.accounts[number]
        copy_record(work.scenario, market.open_scenarios[number])
        copy_record(account.scenario, work.scenario)
        frame.balances[number] = surplus(kit, work, frame.state)
        frame.rates[number] = 0
        _list_charges(kit, work, frame, account)
    frame.solvent = (1 << market.n_open) - 1
    frame.due = 0


@compiled
def _list_charges(kit: Kit, work: Workspace, frame: Frame, account: Account) -> None:
    state, market, prices = frame.state, work.market, work.scenario.prices.lanes
    work.effort += market.n_bids
    cheapest = 0.0 if work.survey.prospects.bonuses.draws + state.draws else 1e9
    cards = market.at_hand & kit.cards
    while cards:
        cheapest = min(cheapest, market.worths[lowest_bit(cards)])
        cards &= cards - 1
    account.sideways = cheapest + prices[Lane.CARDS]
    for place in range(frame.first_live, frame.end_live):
        option = kit.options[work.live[place]]
        charge = option.discards * cheapest - fixed_earnings(kit, work, state, option, 0)
        for need in range(option.n_needs):
            item = lowest_bit(work.survey.prospects.items & option.needs[need])
            charge += max(market.worths[item], cheapest if kit.cards >> item & 1 else 0.0)
        account.charges[work.live[place]] = charge
    for face in range(N_FACES):
        account.mana[face] = prices[market.gold_lane if face == Face.GOLD else Lane.MANA + face]
    account.die = prices[market.die_lane]
    account.crystal = market.crystal_price
    account.polarizer = market.polarizer_price


@compiled
def can_afford(kit: Kit, work: Workspace, frame: Frame, child: Frame, move: Move) -> bool:
    """Charge the move to the child's copy of the accounts."""
    state, ledger, act = frame.state, work.ledgers[frame.ledger], move.act
    child.due = frame.due
    if state.stage == Stage.BUILD:
        child.due = _due_after(kit, state, move)
    child.solvent = 0
    numbers = frame.solvent
    while numbers:
        number = lowest_bit(numbers)
        numbers &= numbers - 1
        account = ledger.accounts[number]
        balance, rate = frame.balances[number], frame.rates[number]
        if act == Act.PLAY:
            balance -= account.charges[move.what]
        elif act == Act.PAY:
            balance -= _overpayment(kit, state, account, move.what)
        elif act == Act.FILL and not (
            has_bonus(state) or state.move_bonus or state.task.spare_cards
        ):
            weight = state.task.plain_weight
            balance -= account.sideways * ((state.task.deficit + weight - 1) // weight)
        elif act == Act.OPEN and move.what != Job.MOVE:
            if not _open_task(kit, ledger, account, child, number, state, move):
                continue
            balance += child.balances[number]
            rate = child.rates[number]
        if balance - rate * child.due / 2 > _OVERDRAWN:
            child.solvent |= 1 << number
            child.balances[number] = balance
            child.rates[number] = rate
    return child.solvent != 0


@compiled
def _due_after(kit: Kit, state: State, move: Move) -> int:
    """At least how many half points later options must give, where nothing else can lower that."""
    if move.act != Act.PLAY:
        return 0
    if has_bonus(state) or state.move_bonus or state.windows & Window.FRESH:
        return 0
    return 0 if state.ready & kit.any_order_items else max(0, state.task.deficit - move.gain)


@compiled
def _overpayment(kit: Kit, state: State, account: Account, payment: int) -> float:
    """An option is charged the price of its colour, and then the rest of what pays for that."""
    pending = state.pending[state.n_pending - 1]
    face, origin = payment & FACE_BITS, payment >> ORIGIN_SHIFT & FACE_BITS
    worth = account.mana[face]
    if origin == Origin.DIE or origin == Origin.WILD_DIE:
        worth = account.die
    elif origin == Origin.CRYSTAL and state.crystals[face] == state.own_crystals[face]:
        worth = max(worth, account.crystal)
    worth += account.polarizer if payment & POLARIZED else 0.0
    return worth - account.mana[kit.options[pending.option].costs[pending.paid]]


@compiled
def _open_task(
    kit: Kit, ledger: Ledger, account: Account, child: Frame, number: int, state: State, move: Move
) -> bool:
    """Whether the scenario has this task. The child gets its price as a balance, and its rate."""
    scenario, prices = account.scenario, account.scenario.prices.lanes
    lanes = 0
    if move.what == Job.ATTACK:
        for lane in range(ledger.n_foes):
            lanes |= (move.target >> ledger.targets[lane] & 1) << lane
        if lanes & ~(scenario.early if state.phase == Phase.RANGED else scenario.late):
            return False
    else:
        for lane in range(MAX_WEIGHED, MAX_WEIGHED + ledger.n_blows):
            lanes |= (ledger.targets[lane] == move.target) << lane
        lanes &= scenario.blocked << MAX_WEIGHED
        if not lanes and not may_hinder(kit, state, move.target):
            return False
    price = rate = 0.0
    while lanes:
        lane = lowest_bit(lanes)
        lanes &= lanes - 1
        price += prices[lane] * scenario.needs[lane]
        rate = max(rate, prices[lane])
    child.balances[number] = price
    child.rates[number] = rate
    return True
