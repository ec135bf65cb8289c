"""What a use is worth apart from its move and influence, which are for plans to judge."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.mage_knight.combat.kernel.terms import N_BASICS, Face, Rule
from sim.mage_knight.scenarios.kernel.bots.brain import Brain
from sim.mage_knight.scenarios.kernel.bots.view import View
from sim.mage_knight.scenarios.kernel.bots.worths import (
    best_recruit_worth,
    clog_price,
    colour_worth,
    crystal_worth,
    draw_worth,
    gain_worth,
    room_price,
    unit_price,
    unit_worth,
)
from sim.mage_knight.scenarios.kernel.deeds.records import Step, Use
from sim.mage_knight.scenarios.kernel.deeds.terms import Boon, Mend, Op
from sim.mage_knight.scenarios.kernel.heroes import are_rivals, count_crystals
from sim.mage_knight.scenarios.kernel.state import Game, Hero, Troop
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import MAX_CRYSTALS, NONE, CardType, Stage

_TOKEN_SHARE = 0.4
"""Of a crystal, for a token that comes in a later turn."""


@compiled
def is_opening(hero: Hero, view: View) -> bool:
    """Whether the turn's plan is still to be made."""
    return view.is_opening != 0 and hero.turn.stage == Stage.MOVING


@compiled
def spending_price(brain: Brain, view: View, hero: Hero, unit: int) -> float:
    """Before the plan, a unit can still serve in this turn too."""
    sooner = brain.price.unit_use * brain.units[unit].quality * is_opening(hero, view)
    return max(sooner, unit_price(brain, view, unit))


@compiled
def ready_worth(brain: Brain, view: View, hero: Hero, troop: Troop) -> float:
    """No more than it costs to spend the unit, or two would ready each other for ever."""
    if not troop.is_spent or troop.wounds:
        return 0.0
    return spending_price(brain, view, hero, troop.unit)


@compiled
def cure_worth(table: Table, brain: Brain, view: View, troop: Troop) -> float:
    share = brain.price.unit_wound / troop.wounds if troop.wounds else 0.0
    return share * unit_worth(table, brain, view, troop.unit)


@compiled
def _healing_worth(table: Table, brain: Brain, view: View, hero: Hero, points: int) -> float:
    worth = min(points, hero.hand_wounds) * (view.wound + view.clog)
    points -= hero.hand_wounds
    for place in range(hero.n_units):
        level = table.atlas.units[hero.units[place].unit].level
        if hero.units[place].wounds and points >= level:
            points -= level
            worth += cure_worth(table, brain, view, hero.units[place])
    return worth


@compiled
def best_of_colours(
    table: Table, game: Game, brain: Brain, view: View, card_type: int, colours: Mask
) -> float:
    """On offer."""
    cards, best = game.spell_offer if card_type == CardType.SPELL else game.action_offer, 0.0
    for place in range(cards.n):
        if colours >> table.atlas.cards[cards.kinds[place]].colour & 1:
            best = max(best, gain_worth(table, brain, view, cards.kinds[place]))
    return best


@compiled
def _mending_worth(table: Table, brain: Brain, view: View, hero: Hero, step: Step) -> float:
    total, best, levels = 0.0, 0.0, step.amount
    for place in range(hero.n_units):
        troop = hero.units[place]
        level = table.atlas.units[troop.unit].level
        if level > step.amount:
            continue
        worth = ready_worth(brain, view, hero, troop)
        if step.detail == Mend.READY_OR_HEAL or step.detail == Mend.READY_AND_HEAL:
            worth += cure_worth(table, brain, view, troop)
        best = max(best, worth)
        if step.op == Op.READY_ALL or (step.detail == Mend.LEVELS and worth and level <= levels):
            total += worth
            levels -= level
    return max(total, best)


@compiled
def _rival_loss(table: Table, brain: Brain, view: View, step: Step, rival: Hero) -> float:
    """At this hero's own prices, and from what it can see."""
    op, turns = step.op, min(view.turns, 3.0)
    if op == Op.WOUND_RIVALS:
        return view.wound * (1 if step.detail == NONE else rival.crystals[step.detail])
    if op == Op.DRAIN:
        return view.crystal if count_crystals(rival) else view.wound
    if op == Op.RIVALS_DISCARD:
        return brain.price.card * view.deck_quality * (rival.hand.n > 0)
    if op == Op.TIRE:
        best = 0.0
        for place in range(rival.n_units):
            troop = rival.units[place]
            if not troop.is_spent and table.atlas.units[troop.unit].level <= step.amount:
                best = max(best, unit_price(brain, view, troop.unit))
        return best
    if op == Op.CURSE:
        return view.wound * turns / N_BASICS
    return view.crystal if op == Op.EXPLOIT or op == Op.FREEZE or op == Op.HINDER else 0.0


@compiled
def _spite(table: Table, game: Game, brain: Brain, view: View, step: Step) -> float:
    loss = 0.0
    for other in range(game.n_seats):
        if are_rivals(table, view.seat, other):
            loss += _rival_loss(table, brain, view, step, game.heroes[other]) / (game.n_seats - 1)
    return brain.price.spite * loss


@compiled
def _step_worth(table: Table, game: Game, brain: Brain, view: View, step: Step) -> float:
    hero, op, price = game.heroes[view.seat], step.op, brain.price
    has_rivals = game.n_seats > 1 and not table.atlas.scenario.is_team
    if op == Op.READY or op == Op.READY_ALL:
        return _mending_worth(table, brain, view, hero, step)
    if op == Op.ROLL_CRYSTALS or op == Op.CRYSTALS:
        return step.amount * crystal_worth(brain, view, 1)
    if op == Op.BANNER:
        for place in range(hero.n_units):
            if hero.units[place].banner == NONE and not hero.units[place].wounds:
                return price.banner * view.horizon
    elif op == Op.GAIN:
        return best_of_colours(table, game, brain, view, step.amount, step.mask)
    elif op == Op.RECRUIT:
        return best_recruit_worth(table, game, brain, view) - room_price(table, brain, view, hero)
    elif op == Op.RECALL:
        cards = min(step.amount, hero.discard.n) - (0 if step.detail else hero.discard_wounds / 3)
        return cards * price.card * max(1.0, view.deck_quality) * view.goes_on * view.scarcity
    elif op == Op.HAND_LIMIT:
        return step.amount * price.hand_bonus * view.horizon
    elif op == Op.EXTRA_TURN:
        worth = price.turn
        for place in range(hero.played.n):
            worth += price.card * brain.cards[hero.played.kinds[place]].quality
        return worth * (hero.played.n + hero.hand.n > 1)
    elif op == Op.TRASH_WOUNDS:
        return min(step.amount, hero.hand_wounds) * (view.wound + view.clog)
    elif op == Op.GIVE_WOUND:
        return price.spite * view.wound * has_rivals
    elif op == Op.BOON and step.detail != Boon.HARVESTS:
        if step.detail == Boon.FAMED_HEALING:
            return min(step.amount, hero.hand_wounds) * view.fame
        return draw_worth(brain, view, hero, hero.hand_wounds)
    elif op == Op.HOLD_DIE:
        return step.amount * view.turns * view.crystal * _TOKEN_SHARE
    elif op == Op.PASS_ON or op == Op.OVERLOAD:
        return price.favour * view.goes_on * (not has_rivals)
    elif op == Op.FREEZE:
        return view.crystal * view.goes_on + _spite(table, game, brain, view, step)
    elif has_rivals:
        spoils = view.crystal * (op == Op.DRAIN or (op == Op.RIVALS_DISCARD and step.amount > 0))
        return spoils + _spite(table, game, brain, view, step)
    return 0.0


@compiled
def _keepsake_worth(brain: Brain, view: View, hero: Hero, rules: Mask) -> float:
    """Of getting back what this turn has cost."""
    turn, worth = hero.turn, 0.0
    rules &= ~turn.mana.rules
    if rules & Rule.WOUNDS_ARE_TRASHED:
        worth += view.wound * (min(turn.wounds_to_hand, hero.hand_wounds) + turn.wounds_to_discard)
    for colour in range(N_BASICS if rules & Rule.CRYSTALS_RETURN else 0):
        room = min(turn.crystals_spent[colour], MAX_CRYSTALS - hero.crystals[colour])
        worth += room * crystal_worth(brain, view, hero.crystals[colour])
    return worth


@compiled
def effect_worth(table: Table, game: Game, brain: Brain, view: View, use: Use) -> float:
    """Without its partner, its mana, and the card, unit or skill that it uses up."""
    hero, wounds = game.heroes[view.seat], use.wounds
    worth = use.fame * view.fame + use.reputation * view.reputation + use.wound_discards * view.clog
    if use.healing:
        worth += _healing_worth(table, brain, view, hero, hero.turn.healing + use.healing)
        worth -= _healing_worth(table, brain, view, hero, hero.turn.healing)
    for colour in range(N_BASICS):
        wounds += use.wounds_per_crystal[colour] * hero.crystals[colour]
        room = min(use.crystals[colour], MAX_CRYSTALS - hero.crystals[colour])
        worth += room * colour_worth(brain, view, hero, colour)
    worth -= wounds * view.wound + clog_price(brain, view, wounds)
    if is_opening(hero, view):
        worth += draw_worth(brain, view, hero, use.draws)
    if use.rerolls_dice and game.source[Face.BLACK - game.night]:
        worth += brain.price.die
    for index in range(use.steps.start, use.steps.stop):
        worth += _step_worth(table, game, brain, view, table.deeds.steps[index])
    return worth + _keepsake_worth(brain, view, hero, use.rules)
