"""What can be counted without a running effect, and the passives that rest on it."""

from sim.aeons_end.kernel.kit import Goal, Instruction, Kit, Threat
from sim.aeons_end.kernel.log import end_game
from sim.aeons_end.kernel.opcodes import FIRST_COUNTER, Quantity, Rule
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.terms import (
    DEVOURED,
    FIRST_PAIR,
    MAX_AMOUNT,
    N_BREACHES,
    N_PILES,
    N_TURN_CARDS,
    NEMESIS,
    NEMESIS_TURN,
    SECOND_PAIR,
    WILD_TURN,
    Ending,
)
from sim.core.compiling import compiled, compiled_apart
from sim.core.records import Mask
from sim.core.references import count_bits, lowest_bit


@compiled
def has_rule(rules: Mask, rule: int) -> bool:
    return rules >> rule & 1 != 0


@compiled
def threat_in(kit: Kit, game: Game, slot: int) -> Threat:
    return kit.threats[game.slots[slot].threat]


@compiled
def count_on_table(kit: Kit, game: Game, quantity: int) -> int:
    if quantity >= FIRST_COUNTER:
        return game.counters[quantity - FIRST_COUNTER]
    return _count_rarer(kit, game, quantity) if quantity else 0


@compiled_apart
def _count_rarer(kit: Kit, game: Game, quantity: int) -> int:
    if quantity == Quantity.PLAYERS:
        return kit.n_players
    if quantity == Quantity.GRAVEHOLD_LIFE:
        return game.gravehold_life
    if quantity == Quantity.NEMESIS_LIFE:
        return game.nemesis_life
    if quantity == Quantity.NEMESIS_TIER:
        return game.tier
    if quantity == Quantity.NEMESIS_DECK:
        return game.deck.n
    if quantity == Quantity.EMPTY_PILES:
        return N_PILES - count_bits(game.stocked & ~(1 << DEVOURED))
    if quantity == Quantity.NEMESIS_TURN_CARDS:
        return game.spent[NEMESIS_TURN]
    if quantity == Quantity.SHARED_TURN_CARDS:
        return game.spent[WILD_TURN] + game.spent[FIRST_PAIR] + game.spent[SECOND_PAIR]
    if quantity == Quantity.PLAYER_NEXT:
        # An unseen card counts as a player's, so that looking ahead reveals nothing.
        deck = game.turn_deck
        return 0 if deck.n and deck.cards[deck.n - 1] == NEMESIS_TURN else 1
    if quantity == Quantity.CURSES:
        return game.curses.n
    if quantity == Quantity.SIDE_MINIONS:
        return count_bits(game.side_minions)
    total = 0
    if quantity == Quantity.TURN_CARDS:
        for card in range(N_TURN_CARDS):
            total += game.spent[card]
    elif quantity == Quantity.FULL_COUNTERS:
        for counter in range(kit.nemesis.n_counters):
            total += game.counters[counter] == kit.nemesis.counters[counter].most
    elif quantity == Quantity.MOST_PREPPED_SPELLS:
        for seat in range(kit.n_players):
            total = max(total, count_bits(game.prepped >> 8 * seat & 255))
    return total


@compiled
def scaled(instruction: Instruction, count: int) -> int:
    """An instruction's amount, given what its quantities add up to."""
    share = instruction.bonus * count
    if instruction.divisor > 1:
        share = -(-share // instruction.divisor)
    return min(max(instruction.amount + share, 0), MAX_AMOUNT)


@compiled
def own_rule(kit: Kit, game: Game, target: int, rule: int) -> int:
    """The amount of a passive of the nemesis or of a card in play; 0 if it has no such passive."""
    if not has_rule(game.rules, rule):
        return 0
    rules = kit.nemesis.rules if target == NEMESIS else threat_in(kit, game, target).rules
    return _add_up_rule(kit, game, target, rule) if has_rule(rules, rule) else 0


@compiled_apart
def _add_up_rule(kit: Kit, game: Game, target: int, rule: int) -> int:
    always = kit.nemesis.always if target == NEMESIS else threat_in(kit, game, target).always
    total = 0
    for pc in range(always + 1, kit.code[always].end):
        passive = kit.code[pc]
        if passive.mode == rule:
            total += scaled(passive, count_on_table(kit, game, passive.per))
    return min(total, MAX_AMOUNT)


@compiled
def holders_of(kit: Kit, game: Game, rule: int) -> Mask:
    """The slots, and NEMESIS, whose passive of this kind holds now."""
    return _find_holders(kit, game, rule) if has_rule(game.rules, rule) else 0


@compiled_apart
def _find_holders(kit: Kit, game: Game, rule: int) -> Mask:
    holders, rest = 0, game.minions | game.powers | 1 << NEMESIS
    while rest:
        target = lowest_bit(rest)
        rest &= rest - 1
        if own_rule(kit, game, target, rule):
            holders |= 1 << target
    return holders


@compiled
def total_rule(kit: Kit, game: Game, rule: int) -> int:
    """The amount of a passive, over the nemesis and all its cards in play."""
    total, holders = 0, holders_of(kit, game, rule)
    while holders:
        total += own_rule(kit, game, lowest_bit(holders), rule)
        holders &= holders - 1
    return min(total, MAX_AMOUNT)


@compiled
def aligned_breaches(kit: Kit, game: Game, target: int) -> Mask:
    """The breaches whose spells are aligned with a target: all, unless it has a position."""
    position = own_rule(kit, game, target, Rule.POSITION)
    return 1 << (position - 1) % N_BREACHES if position else (1 << N_BREACHES) - 1


@compiled
def check_goals(kit: Kit, game: Game) -> None:
    """AE-59: the nemesis's own ways to win."""
    for index in range(kit.nemesis.n_goals):
        goal = kit.nemesis.goals[index]
        if goal.at_once and distance_to(kit, game, goal) <= 0:
            end_game(kit, game, Ending.NEMESIS_GOAL)


@compiled
def distance_to(kit: Kit, game: Game, goal: Goal) -> int:
    return (goal.limit - count_on_table(kit, game, goal.quantity)) * goal.direction
