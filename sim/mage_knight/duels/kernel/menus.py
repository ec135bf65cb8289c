"""The moves that the actor can make. DONE comes first, and copies of a card are offered once."""

from typing import Annotated

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import count_bits, lowest_bit
from sim.mage_knight.combat.kernel.effects import can_play
from sim.mage_knight.combat.kernel.records import Option, State
from sim.mage_knight.combat.kernel.tasks import INFLUENCE_RULES, move_per_attack, reaches
from sim.mage_knight.combat.kernel.terms import MAX_UNITS, N_BASICS, Points, Reach, Rule, Trait
from sim.mage_knight.duels.kernel.payments import Purse, find_payments
from sim.mage_knight.duels.kernel.records import Arena, Duel, Move
from sim.mage_knight.duels.kernel.terms import MAX_MOVES, THEFT_PRICE, Act, Stage
from sim.mage_knight.duels.kernel.units import affected_units, exposed_units, wounding_price

_SOLVER_TWINS = Trait.FOR_BONUS | Trait.BEFORE_REROLL
"""Options that only repeat another, for the sake of the solver's order."""


class Menu:
    n_moves: int
    moves: Annotated[list[Move], MAX_MOVES]
    purse: Purse


@compiled
def _offer(menu: Menu, act: int, what: int, target: Mask, payments: int) -> None:
    if menu.n_moves < MAX_MOVES:
        move = menu.moves[menu.n_moves]
        move.act, move.what, move.target, move.payments = act, what, target, payments
        menu.n_moves += 1


@compiled
def is_midway(duel: Duel) -> bool:
    """Whether an option still waits for a discard or a colour."""
    state = duel.fighters[duel.actor].state
    return state.owed + state.gold_rolls > 0


@compiled
def list_moves(arena: Arena, duel: Duel, menu: Menu) -> None:
    kit, state = arena.kits[duel.actor], duel.fighters[duel.actor].state
    menu.n_moves = 0
    if state.owed:
        _offer_cards(arena, duel, menu, Act.DISCARD)
        return
    if state.gold_rolls:
        for colour in range(N_BASICS):
            _offer(menu, Act.CRYSTAL, colour, 0, 0)
        return
    _offer(menu, Act.DONE, 0, 0, 0)
    if duel.stage == Stage.SPEND:
        _offer_spending(arena, duel, menu)
        return
    if duel.stage == Stage.BLOCK or reaches(state, Reach.MELEE):
        _offer_cards(arena, duel, menu, Act.SIDEWAYS)
    for index in range(kit.n_options):
        option = kit.options[index]
        if option.n_needs and not option.needs[0] & state.ready:
            continue
        if can_play(kit, state, option) and _suits(duel, state, option):
            _offer_option(arena, duel, menu, index)


@compiled
def _offer_cards(arena: Arena, duel: Duel, menu: Menu, act: int) -> None:
    kit = arena.kits[duel.actor]
    cards = duel.fighters[duel.actor].state.ready & kit.cards
    while cards:
        item = lowest_bit(cards)
        cards &= ~(kit.copies[item] | 1 << item)
        _offer(menu, act, item, 0, 0)


@compiled
def _suits(duel: Duel, state: State, option: Option) -> bool:
    """Whether an option's points count in this go."""
    if option.traits & _SOLVER_TWINS:
        return False
    if option.points == Points.ATTACK:
        return reaches(state, option.reach)
    if option.points == Points.INFLUENCE:
        return (state.rules | option.rules) & INFLUENCE_RULES != 0
    if option.points == Points.MOVE and duel.stage == Stage.STRIKE:
        converts = option.rules & (Rule.MOVE_AS_ATTACK | Rule.MOVE_AS_RANGED)
        return converts + move_per_attack(state) != 0
    return option.points != Points.MOVE or count_bits(duel.exchange.attackers) > 1


@compiled
def _possible_targets(arena: Arena, duel: Duel, option: Option) -> Mask:
    """MK-G101, MK-G102."""
    effect = option.on_picked
    attackers = duel.exchange.attackers if duel.stage == Stage.BLOCK else 0
    if option.points == Points.WEAKEN:
        return attackers
    units, cuts = 0, effect.cut + effect.cut_if_fortified + effect.cut_per_resistance
    if option.traits & Trait.ON_BLOCKED:
        units = attackers & duel.fighters[duel.striker].state.shields if effect.acts else 0
    elif effect.destroys or effect.strips or cuts:
        units = duel.fighters[1 - duel.actor].state.shields
    if effect.stops or option.traits & Trait.CANCELS:
        units |= attackers
    return affected_units(arena, duel, option, units)


@compiled
def _offer_option(arena: Arena, duel: Duel, menu: Menu, index: int) -> None:
    kit, purse = arena.kits[duel.actor], menu.purse
    option = kit.options[index]
    units = _possible_targets(arena, duel, option)
    does_more = (option.points and option.points != Points.WEAKEN) or option.on_all.acts
    if not units and (option.picks or option.points == Points.WEAKEN) and not does_more:
        return
    find_payments(kit, duel.fighters[duel.actor].state, option, purse)
    chosen = units
    while purse.n_ways:
        picked = count_bits(chosen)
        move_due = picked * (picked - 1) // 2 if option.traits & Trait.RISING_MOVE else 0
        if picked <= max(1, option.picks) and move_due <= duel.exchange.block_move:
            for way in range(purse.n_ways):
                _offer(menu, Act.PLAY, index, chosen, purse.ways[way])
        chosen = chosen - 1 & units
        if not chosen:
            break


@compiled
def _offer_spending(arena: Arena, duel: Duel, menu: Menu) -> None:
    """MK-G98, MK-G99."""
    victim, damage = 1 - duel.striker, duel.exchange.damage
    fighter = duel.fighters[victim]
    if damage >= arena.kits[victim].hero_armor:
        _offer(menu, Act.WOUND_HERO, 0, 0, 0)
    units = exposed_units(duel, victim)
    while units:
        unit = lowest_bit(units)
        units &= units - 1
        if damage >= wounding_price(arena, duel, victim, unit, duel.exchange.elements):
            _offer(menu, Act.WOUND_UNIT, unit, 0, 0)
    if duel.is_melee and damage >= THEFT_PRICE:
        for place in range(fighter.n_loose):
            _offer(menu, Act.STEAL, place, 0, 0)
        for unit in range(MAX_UNITS):
            if fighter.state.banners[unit] and not fighter.state.shields >> unit & 1:
                _offer(menu, Act.STEAL_BANNER, unit, 0, 0)
    if duel.is_melee and 0 <= arena.corners[victim].retreat_cost <= damage:
        _offer(menu, Act.RETREAT, 0, 0, 0)
