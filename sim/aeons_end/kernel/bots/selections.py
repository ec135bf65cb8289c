"""What the instructions that pick cards, spells, piles or breaches are worth at their best."""

from sim.aeons_end.kernel.amounts import amount_of
from sim.aeons_end.kernel.bots.harms import gravehold_cost, supply_cost
from sim.aeons_end.kernel.bots.holdings import (
    breach_loss,
    casting_worth,
    destroying_worth,
    focusing_worth,
    hand_worth,
    moving_worth,
    unprepping_worth,
)
from sim.aeons_end.kernel.bots.outlook import owning_worth, playing_worth, prices_of
from sim.aeons_end.kernel.bots.picks import WORST
from sim.aeons_end.kernel.do_breaches import breaches_to_focus, spells_to_prep
from sim.aeons_end.kernel.kit import Instruction, Kit
from sim.aeons_end.kernel.mind import Mind
from sim.aeons_end.kernel.opcodes import Flag, Op, Quantity
from sim.aeons_end.kernel.options import cards_to_move, spells_to_pick
from sim.aeons_end.kernel.state import Frame, Game
from sim.aeons_end.kernel.supply import pile_card, piles_to_devour, piles_to_gain
from sim.aeons_end.kernel.terms import CardType, Zone
from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import lowest_bit


@compiled
def candidates(kit: Kit, game: Game, frame: Frame, instruction: Instruction, seat: int) -> Mask:
    op, player = instruction.op, game.players[seat]
    if op == Op.MOVE:
        return cards_to_move(game, instruction, seat)
    if op == Op.MOVE_SPELLS or op == Op.CAST:
        return spells_to_pick(kit, game, instruction, seat)
    if op == Op.FOCUS:
        return breaches_to_focus(kit, game, instruction, seat)
    if op == Op.GAIN:
        return piles_to_gain(
            game, frame, instruction, amount_of(kit, game, frame, instruction, seat)
        )
    if op == Op.DEVOUR:
        return piles_to_devour(game, instruction)
    if op == Op.PREP:
        return spells_to_prep(kit, game, frame, instruction, seat)
    if op == Op.PLAY_GEM:
        return player.hand.kinds & game.of_type[CardType.GEM]
    return player.opened | player.closed


@compiled
def pick_worth(
    kit: Kit, game: Game, mind: Mind, frame: Frame, instruction: Instruction, seat: int, pick: int
) -> float:
    """The worth of picking one of the instruction's candidates."""
    op, weights = instruction.op, kit.brain.weights
    if op == Op.MOVE:
        return moving_worth(kit, game, mind, instruction, seat, pick)
    if op == Op.MOVE_SPELLS:
        return unprepping_worth(kit, game, mind, instruction.to, pick)
    if op == Op.CAST:
        return casting_worth(kit, game, instruction, pick)
    if op == Op.FOCUS:
        return focusing_worth(kit, game, mind, seat, pick)
    if op == Op.DESTROY_BREACH:
        return -breach_loss(kit, game, mind, seat, pick)
    prices = prices_of(kit, game, mind, seat)
    if op == Op.GAIN:
        worth = owning_worth(kit, game, prices, pile_card(game, pick))
        return worth - weights.supply_buying * supply_cost(kit, game, pick, 1)
    if op == Op.PREP:
        return weights.turn_spell * playing_worth(kit, game, prices, pick)
    amount = amount_of(kit, game, frame, instruction, seat)
    if op == Op.PLAY_GEM:
        worth = (amount - 1) * hand_worth(kit, game, mind, seat, pick, False)
        return worth + destroying_worth(kit, game, mind, seat, pick)
    cost = supply_cost(kit, game, pick, amount)
    cost += weights.supply_wanted * max(owning_worth(kit, game, prices, pick), 0.0)
    return -cost - gravehold_cost(kit, game, 2 * max(amount - game.stock[pick], 0))


@compiled
def sequel_worth(
    kit: Kit, game: Game, instruction: Instruction, end: int, card: int, moved: int
) -> float:
    """What moving a card adds to the next instruction, where that counts what was moved."""
    if instruction.end >= end:
        return 0.0
    sequel = kit.code[instruction.end]
    if sequel.per != Quantity.MOVED and sequel.per != Quantity.LAST_COST:
        return 0.0
    change = sequel.bonus * (1 if sequel.per == Quantity.MOVED else game.costs[card])
    if sequel.op == Op.HURT_GRAVEHOLD:
        feared = sequel.amount + sequel.bonus * moved
        return gravehold_cost(kit, game, feared) - gravehold_cost(kit, game, feared + change)
    return change / sequel.divisor if sequel.op == Op.DAMAGE else 0.0


@compiled
def selection_worth(
    kit: Kit, game: Game, mind: Mind, frame: Frame, instruction: Instruction, end: int, wanted: int
) -> float:
    """The worth of the best picks. They are noted in the frame's results, as the rules would."""
    op, seat, shares = instruction.op, frame.seat, 1
    if op == Op.MOVE and instruction.mode == Zone.DECK_TOP:
        return (
            0.0 if instruction.flags & Flag.OPTIONAL else -wanted * _unseen(kit, game, mind, seat)
        )
    if op == Op.MOVE and instruction.flags & Flag.TEAM:
        shares = min(kit.n_players, max(wanted, 1))
        wanted = (wanted + shares - 1) // shares
    moves = op == Op.MOVE or op == Op.MOVE_SPELLS
    left = candidates(kit, game, frame, instruction, seat)
    wanted = wanted if moves or op == Op.CAST else 1
    total, moved, cost = 0.0, 0, 0
    while left and moved < wanted:
        best, most, own, rest = 0, WORST, 0.0, left
        while rest:
            pick = lowest_bit(rest)
            rest &= rest - 1
            worth = pick_worth(kit, game, mind, frame, instruction, seat, pick)
            card = pick if op == Op.MOVE else game.spells[pick] if moves else 0
            gain = worth + (
                sequel_worth(kit, game, instruction, end, card, moved) if moves else 0.0
            )
            if gain > most:
                best, most, own = pick, gain, worth
        if most <= 0 and instruction.flags & Flag.OPTIONAL:
            break
        copies = 1
        if op == Op.MOVE:
            cost = game.costs[best]
            if instruction.mode == Zone.HAND:
                copies = min(game.players[seat].hand.counts[best], wanted - moved)
        total += copies * own
        moved += copies
        left &= ~(1 << best)
    frame.results.moved = shares * moved
    frame.results.cost = cost
    return shares * total


@compiled
def _unseen(kit: Kit, game: Game, mind: Mind, seat: int) -> float:
    """The top of a deck may be hidden, so its cards are taken as average."""
    return prices_of(kit, game, mind, seat).draw
