"""What a use asks and yields as things stand. Nothing here changes a game."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.mage_knight.combat.kernel.terms import N_BASICS, Rule
from sim.mage_knight.scenarios.kernel.deeds.records import Step, Use
from sim.mage_knight.scenarios.kernel.deeds.terms import Count, Fact, Op
from sim.mage_knight.scenarios.kernel.state import Game, Hero
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import CLOSED

_STAGES = (1 << Fact.NIGHT) - 1


@compiled
def facts_of(table: Table, game: Game, seat: int) -> Mask:
    hero = game.heroes[seat]
    rules, effects = hero.turn.mana.rules, hero.turn.effects
    facts = 1 << Fact.ALWAYS | 1 << hero.turn.stage | game.night << Fact.NIGHT
    facts |= 1 << Fact.TERRAIN + game.hexes[hero.hex].terrain
    facts |= (rules & Rule.DIE_USED != 0) << Fact.DIE_USED
    facts |= (rules & Rule.NO_DIE != 0) << Fact.DIE_FORSWORN
    facts |= (rules & Rule.EXCLUSIVE_DRAW_USED != 0 or hero.effects.drew_before != 0) << Fact.DREW
    facts |= (hero.deck.n > 0) << Fact.HAS_DECK
    facts |= (effects.n_studies + effects.rally_level > 0) << Fact.SPENDS_INFLUENCE
    if hero.hand_wounds:
        facts |= 1 << Fact.HAND_WOUND | 1 << Fact.WOUNDED
    for place in range(hero.n_units):
        facts |= 1 << Fact.HAS_UNIT | (hero.units[place].is_spent != 0) << Fact.SPENT_UNIT
        if hero.units[place].wounds:
            facts |= 1 << Fact.WOUNDED_UNIT | 1 << Fact.WOUNDED
    for colour in range(N_BASICS):
        facts |= (hero.crystals[colour] > 0) << Fact.CRYSTAL + colour
    if game.n_seats > 1:
        facts |= (not table.atlas.scenario.is_team) << Fact.HAS_RIVALS
        facts |= _is_last_in_fame(game, seat) << Fact.LAST_IN_FAME
    return facts


@compiled
def _is_last_in_fame(game: Game, seat: int) -> bool:
    for other in range(game.n_seats):
        if other != seat and game.heroes[other].fame <= game.heroes[seat].fame:
            return False
    return True


@compiled
def at_stage(facts: Mask, stage: int) -> Mask:
    """The same facts at another stage of the turn."""
    return facts & ~_STAGES | 1 << stage


@compiled
def is_allowed(use: Use, facts: Mask) -> bool:
    return use.wants & facts != 0 and use.needs & ~facts == 0 and use.bars & facts == 0


@compiled
def move_of(table: Table, game: Game, seat: int, use: Use) -> int:
    """Before a boost, and before `turn.mana`'s bonuses for move cards."""
    return use.move + _counted(table, game, seat, use) if use.gives_move else 0


@compiled
def influence_of(table: Table, game: Game, seat: int, use: Use) -> int:
    """Before a boost."""
    return use.influence + _counted(table, game, seat, use) if use.gives_influence else 0


@compiled
def _counted(table: Table, game: Game, seat: int, use: Use) -> int:
    if use.per == Count.NOTHING:
        return 0
    hero = game.heroes[seat]
    if use.per == Count.TERRAIN_COST:
        count = table.atlas.terrains[game.hexes[hero.hex].terrain].costs[game.night] % CLOSED
    else:
        count = _count_held(hero, use.per)
    return min(use.most_bonus, count * use.bonus)


@compiled
def _count_held(hero: Hero, per: int) -> int:
    count = hero.hand_wounds if per == Count.WOUND else 0
    if per == Count.CRYSTAL_COLOUR:
        for colour in range(N_BASICS):
            count += hero.crystals[colour] > 0
        return count
    for place in range(hero.n_units):
        troop = hero.units[place]
        count += troop.wounds if per == Count.WOUND else int(troop.wounds + troop.is_spent == 0)
    return count


@compiled
def cost_after(table: Table, use: Use, terrain: int, cost: int) -> int:
    """What a terrain that has this cost would cost after the use, leaving out one-hex savings."""
    for index in range(use.steps.start, use.steps.stop):
        step = table.deeds.steps[index]
        if step.op == Op.LOWER_COSTS or step.op == Op.SET_COSTS:
            cost = stepped_cost(step, terrain, cost)
    return cost


@compiled
def stepped_cost(step: Step, terrain: int, cost: int) -> int:
    """No effect raises its own hero's costs, and only a set cost opens a closed terrain."""
    if not step.mask >> terrain & 1:
        return cost
    if step.op == Op.SET_COSTS:
        return min(cost, step.amount) if cost < CLOSED or step.detail else cost
    return cost if cost >= CLOSED else min(cost, max(step.detail, cost - step.amount))


@compiled
def leap_cost(use: Use, spaces: int) -> int:
    return max(0, spaces - use.leap.free_spaces) * use.leap.move_each
