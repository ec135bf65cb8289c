"""What a bot makes of the position after its go, against the hands that the other may hold."""

from typing import Annotated

from sim.core.compiling import compiled
from sim.core.luck import mix
from sim.core.records import Mask
from sim.core.references import lowest_bit
from sim.mage_knight.combat.kernel.terms import Measure
from sim.mage_knight.duels.kernel.brain import MAX_SAMPLES, Judgement, Prices
from sim.mage_knight.duels.kernel.exchanges import attack_elements, attack_value
from sim.mage_knight.duels.kernel.hidden import guess_hand
from sim.mage_knight.duels.kernel.records import Arena, Duel, Fighter
from sim.mage_knight.duels.kernel.strengths import Might, Profiles, best_surplus, measure
from sim.mage_knight.duels.kernel.terms import AGGRESSOR, NONE, THEFT_PRICE, Stage
from sim.mage_knight.duels.kernel.units import exposed_units, wounding_price

_OUT_OF_REACH = 1000


class Judge:
    seat: int
    luck: int
    guessed_for: Mask
    """The other's ready items when the guesses were made."""
    own: Might
    """In the position last judged."""
    profiles: Annotated[list[Profiles], 2]
    guesses: Annotated[list[Might], MAX_SAMPLES]


@compiled
def _guess(arena: Arena, judge: Judge, duel: Duel) -> None:
    other = 1 - judge.seat
    kit, state = arena.kits[other], duel.fighters[other].state
    judge.guessed_for = state.ready
    for sample in range(arena.corners[judge.seat].brain.samples):
        items = state.ready & ~kit.cards | guess_hand(arena, duel, other, mix(judge.luck, sample))
        measure(kit, judge.profiles[other], state, items, True, judge.guesses[sample])


@compiled
def _harm(arena: Arena, price: Prices, duel: Duel, seat: int) -> float:
    state = duel.fighters[seat].state
    harm = (
        price.wound * state.tally[Measure.WOUNDS]
        + price.unit_wound * state.tally[Measure.UNITS_WOUNDED]
    )
    return harm + price.knock_out * (state.wounds_taken >= arena.kits[seat].hand_limit)


@compiled
def _outlay(price: Prices, fighter: Fighter) -> float:
    tally = fighter.state.tally
    return (
        price.trashed * tally[Measure.CARDS_TRASHED]
        + price.crystal * tally[Measure.CRYSTALS_SPENT]
        + price.unit_spent * tally[Measure.UNITS_SPENT]
        + price.card * tally[Measure.CARDS_PLAYED]
        - price.fame * tally[Measure.CARD_FAME]
    )


@compiled
def _harm_of_damage(
    arena: Arena, price: Prices, duel: Duel, victim: int, damage: int, elements: Mask
) -> float:
    """Spent greedily: on a theft, on each unit that is worth its price, and on the hero."""
    kit, fighter = arena.kits[victim], duel.fighters[victim]
    harm = 0.0
    if duel.is_melee and fighter.n_loose and damage >= THEFT_PRICE:
        harm, damage = price.artifact, damage - THEFT_PRICE
    units = exposed_units(duel, victim)
    while units:
        due = wounding_price(arena, duel, victim, lowest_bit(units), elements)
        units &= units - 1
        forgone = damage // kit.hero_armor - (damage - due) // kit.hero_armor
        if due <= damage and price.unit_wound > forgone * price.wound:
            harm, damage = harm + price.unit_wound, damage - due
    wounds, taken = damage // kit.hero_armor, fighter.state.wounds_taken
    return (
        harm + wounds * price.wound + price.knock_out * (taken < kit.hand_limit <= taken + wounds)
    )


@compiled
def _retreat_cost(arena: Arena, seat: int) -> int:
    cost = arena.corners[seat].retreat_cost
    return _OUT_OF_REACH if cost == NONE else max(1, cost)


@compiled
def _chance(judgement: Judgement, surplus: float) -> float:
    """That an attack gets through with this estimated surplus over the block and the retreat."""
    return min(1.0, max(0.0, 0.5 + (surplus + 0.5) / judgement.doubt))


@compiled
def _outlook(
    arena: Arena, judge: Judge, guess: Might, left: float, first: int, last: bool
) -> float:
    """Of a melee in which the other has a share of the guess `left`, and `first` strikes next.

    If that is the `last` chance, a pass would end the fight.
    """
    seat, brain = judge.seat, arena.corners[judge.seat].brain
    surplus = best_surplus(judge.own, 1.0, guess, left) - _retreat_cost(arena, 1 - seat)
    shortfall = best_surplus(guess, left, judge.own, 1.0) - _retreat_cost(arena, seat)
    wins, loses = _chance(brain.judgement, surplus), _chance(brain.judgement, shortfall)
    if first == seat:
        loses *= 0.0 if last else 1 - wins
    else:
        wins *= 0.0 if last else 1 - loses
    return brain.judgement.later * (wins * brain.price.win - loses * brain.price.loss)


@compiled
def _mean_outlook(arena: Arena, judge: Judge, duel: Duel, first: int) -> float:
    samples, total = arena.corners[judge.seat].brain.samples, 0.0
    last = duel.is_melee != 0 and duel.passes > 0
    for sample in range(samples):
        guess = judge.guesses[sample]
        total += _outlook(arena, judge, guess, 1.0, first if duel.is_melee else AGGRESSOR, last)
    return total / samples


@compiled
def _after_striking(arena: Arena, judge: Judge, duel: Duel) -> float:
    """The other blocks what it takes to stay, if it can, and strikes back with the rest."""
    other, brain = 1 - judge.seat, arena.corners[judge.seat].brain
    attack, elements = attack_value(duel), attack_elements(duel)
    cost = _retreat_cost(arena, other) if duel.is_melee else _OUT_OF_REACH
    harm = _harm_of_damage(arena, brain.price, duel, other, min(attack, cost - 1), elements)
    harm *= brain.judgement.spite * brain.judgement.unblocked
    if not duel.is_melee:
        return harm + _mean_outlook(arena, judge, duel, other)
    per_point = brain.judgement.spite * brain.price.wound / arena.kits[other].hero_armor
    total = 0.0
    for sample in range(brain.samples):
        guess = judge.guesses[sample]
        block = guess.points[lowest_bit(elements)]
        surplus = attack - block - cost
        wins = _chance(brain.judgement, surplus) if attack >= cost else 0.0
        left = 1 - min(1.0, max(0, attack - cost + 1) / max(block, 0.5))
        total += wins * (brain.price.win + max(0.0, surplus) * per_point)
        total += (1 - wins) * (harm + _outlook(arena, judge, guess, left, other, False))
    return total / brain.samples


@compiled
def _after_blocking(arena: Arena, judge: Judge, duel: Duel) -> float:
    seat, exchange = judge.seat, duel.exchange
    price, damage = arena.corners[seat].brain.price, exchange.damage
    if duel.is_melee and damage >= _retreat_cost(arena, seat):
        damage -= _retreat_cost(arena, seat)
        rest = -price.loss
    else:
        rest = _mean_outlook(arena, judge, duel, seat)
    return rest - _harm_of_damage(arena, price, duel, seat, damage, exchange.elements)


@compiled
def appraise(arena: Arena, judge: Judge, duel: Duel) -> float:
    seat, other = judge.seat, 1 - judge.seat
    kit, brain, own = arena.kits[seat], arena.corners[seat].brain, duel.fighters[seat]
    price, state = brain.price, own.state
    value = brain.judgement.spite * _harm(arena, price, duel, other)
    value -= _harm(arena, price, duel, seat) + _outlay(price, own)
    value += price.artifact * (own.n_thefts - duel.fighters[other].n_thefts)
    unseen = duel.fighters[other].state.ready | duel.fighters[other].state.draw_pile
    meets_elements = unseen & judge.profiles[other].elemental != 0
    measure(kit, judge.profiles[seat], state, state.ready, meets_elements, judge.own)
    if duel.stage == Stage.OVER:
        return value + price.win * (duel.winner == seat)
    if judge.guessed_for != duel.fighters[other].state.ready:
        _guess(arena, judge, duel)
    if duel.stage == Stage.BLOCK:
        return value + _after_striking(arena, judge, duel)
    if duel.stage == Stage.SPEND:
        return value + _after_blocking(arena, judge, duel)
    return value + _mean_outlook(arena, judge, duel, duel.striker)
