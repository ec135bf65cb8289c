"""What foes and strikes cost to overcome, and what an option is worth towards that, at best."""

from sim.core.compiling import compiled
from sim.core.references import clear_record, count_bits, lowest_bit
from sim.mage_knight.combat.kernel.foes import (
    armor,
    enemies_left,
    resisted_elements,
    strike_of,
    strikes_of,
)
from sim.mage_knight.combat.kernel.records import FoeEffect, Kit, Option, State, Strike
from sim.mage_knight.combat.kernel.tasks import INFLUENCE_RULES, efficient_blocks
from sim.mage_knight.combat.kernel.terms import (
    Ability,
    Defence,
    Element,
    Per,
    Phase,
    Points,
    Reach,
    Rule,
    Trait,
)
from sim.mage_knight.combat.kernel.workspace import Rates, Survey, Use, Worth


@compiled
def armor_rate(state: State, survey: Survey, foe: int) -> int:
    return 4 if state.defences[foe] & ~survey.prospects.strips & Defence.PHYSICAL else 2


@compiled
def foe_cost(kit: Kit, state: State, survey: Survey, foe: int) -> int:
    return armor(kit, state, foe, True) * armor_rate(state, survey, foe)


@compiled
def strike_rate(strike: Strike) -> int:
    return (4 if strike.element else 2) * (2 if strike.abilities & Ability.SWIFT else 1)


@compiled
def set_rates(kit: Kit, state: State, survey: Survey) -> None:
    rates, rules = survey.rates, survey.prospects.rules
    clear_record(rates)
    foes = enemies_left(state)
    while foes:
        foe = lowest_bit(foes)
        foes &= foes - 1
        rate = armor_rate(state, survey, foe)
        resisted = resisted_elements(state.defences[foe] & ~survey.prospects.strips)
        if rules & Rule.ATTACKS_ARE_COLDFIRE and not resisted >> Element.COLDFIRE:
            resisted = 0
        for element in range(4):
            rates.attack[element] = max(rates.attack[element], rate >> (resisted >> element & 1))
        rates.armor = max(rates.armor, rate)
        rates.all_armor += rate
        rates.dearest_foe = max(rates.dearest_foe, foe_cost(kit, state, survey, foe))
    if rules & Rule.DOUBLE_PHYSICAL_ATTACKS:
        rates.attack[Element.PHYSICAL] *= 2
    rates.best_attack = max(rates.attack[Element.PHYSICAL], rates.attack[Element.COLDFIRE])
    for foe in range(state.n_foes if state.strikes else 0):
        cost = 0
        strikes = state.strikes & strikes_of(foe)
        while strikes:
            strike = strike_of(kit, state, lowest_bit(strikes))
            strikes &= strikes - 1
            _rate_strike(rates, strike, (rules & INFLUENCE_RULES) // Rule.INFLUENCE_AS_BLOCK)
            cost += strike.amount * strike_rate(strike)
        rates.dearest_strikes = max(rates.dearest_strikes, cost)


@compiled
def _rate_strike(rates: Rates, strike: Strike, influence_elements: int) -> None:
    rate = 4 if strike.element else 2
    efficient = efficient_blocks(strike.element)
    for element in range(4):
        worth = rate if efficient >> element & 1 else rate // 2
        rates.block[element] = max(rates.block[element], worth)
        if influence_elements >> element & 1:
            rates.influence = max(rates.influence, worth)
        worth *= 2 if strike.abilities & Ability.SWIFT else 1
        rates.antiswift[element] = max(rates.antiswift[element], worth)
    rates.best_block = max(rates.best_block, strike_rate(strike))
    if strike.abilities & Ability.CUMBERSOME:
        rates.cumbersome = max(rates.cumbersome, strike_rate(strike))


@compiled
def _add_points(
    survey: Survey, worth: Worth, points: int, rate: int, reach: int, amount: int
) -> None:
    """`rate` is for attack and block points; the other kinds have their own."""
    rates, rules = survey.rates, survey.prospects.rules
    attack = block = 0
    if points == Points.ATTACK:
        attack = amount * rate
    elif points == Points.BLOCK:
        block = amount * rate
    elif points == Points.MOVE:
        block = amount * rates.cumbersome
        if rules & (Rule.MOVE_AS_ATTACK | Rule.MOVE_AS_RANGED):
            attack = amount * rates.attack[Element.PHYSICAL]
        if rules & Rule.MOVE_AS_RANGED:
            worth.uses[Use.RANGED] = max(worth.uses[Use.RANGED], (attack + 1) // 2)
    else:
        block = amount * (rates.influence if points == Points.INFLUENCE else rates.best_block)
    if reach == Reach.SIEGE or rules & Rule.ATTACKS_ARE_SIEGE:
        worth.uses[Use.SIEGE] = max(worth.uses[Use.SIEGE], attack)
    if reach or rules & Rule.ATTACKS_ARE_SIEGE:
        worth.uses[Use.RANGED] = max(worth.uses[Use.RANGED], attack)
    worth.uses[Use.ATTACK] = max(worth.uses[Use.ATTACK], attack)
    worth.uses[Use.BLOCK] = max(worth.uses[Use.BLOCK], block)
    worth.uses[Use.EITHER] = max(worth.uses[Use.EITHER], attack, block)


@compiled
def most_move_bonus(state: State, survey: Survey) -> int:
    return state.move_bonus + state.next_move_bonus + survey.prospects.bonuses.move


@compiled
def appraise_sideways(kit: Kit, state: State, survey: Survey) -> None:
    worth, rates = survey.sideways, survey.rates
    move = 1 + most_move_bonus(state, survey)
    clear_record(worth)
    _add_points(survey, worth, Points.ATTACK, rates.attack[Element.PHYSICAL], Reach.MELEE, 1)
    _add_points(survey, worth, Points.BLOCK, rates.block[Element.PHYSICAL], Reach.MELEE, 1)
    _add_points(survey, worth, Points.MOVE, 0, Reach.MELEE, move)
    _add_points(survey, worth, Points.INFLUENCE, 0, Reach.MELEE, 1)
    cards = count_bits(survey.prospects.items & kit.cards)
    survey.movement = move * cards
    survey.weakening = 0


@compiled
def most_points(kit: Kit, state: State, survey: Survey, option: Option) -> int:
    amount = option.amount
    if option.per == Per.ENEMY:
        amount += min(option.counted_limit, option.bonus * count_bits(enemies_left(state)))
    elif option.per:
        amount += option.counted_limit
    if option.traits & Trait.UNIT and option.points <= Points.BLOCK:
        amount += state.unit_bonus.points + kit.banners[state.banners[option.unit]].points
        amount += survey.prospects.bonuses.unit_points + survey.prospects.banner_points
    if option.traits & Trait.CARD and option.points == Points.MOVE:
        amount += most_move_bonus(state, survey)
    return amount


@compiled
def _most_cut(effect: FoeEffect) -> int:
    return max(effect.cut, effect.cut_if_fortified) + 3 * effect.cut_per_resistance


@compiled
def appraise(kit: Kit, state: State, survey: Survey, option: Option) -> None:
    """Put the option's worth into `survey.option`."""
    worth, rates = survey.option, survey.rates
    clear_record(worth)
    worth.uses[Use.MANA] = option.mana_gain
    if option.points:
        rate = rates.attack[option.element]
        if option.points == Points.BLOCK:
            antiswift = option.traits & Trait.ANTISWIFT
            rate = rates.antiswift[option.element] if antiswift else rates.block[option.element]
        amount = most_points(kit, state, survey, option) + option.extra
        if option.extra:
            rate = max(rates.best_attack, rates.best_block)
        _add_points(survey, worth, option.points, rate, option.reach, amount)
        if not option.n_cards:
            worth.uses[Use.KEPT] = worth.uses[Use.ATTACK]
    if not option.traits & Trait.LASTING:
        return
    picked, picks = option.on_picked, max(1, option.picks)
    cut = _most_cut(picked) * rates.armor * picks + _most_cut(option.on_all) * rates.all_armor
    attack = cut + picked.destroys * rates.dearest_foe
    stops = picked.stops or option.traits & Trait.CANCELS
    stops = stops or (picked.destroys and option.traits & Trait.ON_BLOCKED)
    block = picks * rates.dearest_strikes if stops else 0
    worth.uses[Use.EITHER] += attack + block
    worth.uses[Use.ATTACK] += attack
    worth.uses[Use.KEPT] += attack
    worth.uses[Use.BLOCK] += block
    if option.phases >> Phase.RANGED & 1:
        worth.uses[Use.RANGED] += cut
        worth.uses[Use.SIEGE] += cut
