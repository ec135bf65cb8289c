"""Plays that no plan holds, and the questions that effects put."""

from sim.core.compiling import compiled
from sim.mage_knight.combat.kernel.terms import N_BASICS, Face
from sim.mage_knight.scenarios.kernel.bots.brain import Brain
from sim.mage_knight.scenarios.kernel.bots.view import View
from sim.mage_knight.scenarios.kernel.bots.worths import (
    card_price,
    clog_price,
    colour_worth,
    crystal_worth,
    draw_worth,
    gain_worth,
    unit_price,
    unit_worth,
)
from sim.mage_knight.scenarios.kernel.decisions import act_of, first_of, second_of, third_of
from sim.mage_knight.scenarios.kernel.deeds.records import Use
from sim.mage_knight.scenarios.kernel.deeds.terms import Op, Play, Purse, Query
from sim.mage_knight.scenarios.kernel.state import Game, Hero
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE, Act


@compiled
def _healing_worth(table: Table, brain: Brain, view: View, hero: Hero, points: int) -> float:
    worth = min(points, hero.hand_wounds) * (view.wound + view.clog)
    points -= hero.hand_wounds
    for place in range(hero.n_units):
        unit = hero.units[place].unit
        if hero.units[place].wounds and points >= table.atlas.units[unit].level:
            points -= table.atlas.units[unit].level
            worth += brain.price.unit_wound * unit_worth(table, brain, view, unit)
    return worth


@compiled
def _mana_price(game: Game, brain: Brain, view: View, hero: Hero, use: Use) -> float:
    """At the end of a turn, when tokens and the die would be lost."""
    mana, price = hero.turn.mana, 0.0
    for colour in range(N_BASICS):
        has_die = mana.die_uses and game.source[colour] + game.source[Face.GOLD] * (1 - game.night)
        if use.mana[colour] and not mana.tokens[colour] and not has_die:
            price += use.mana[colour] * crystal_worth(
                brain, view, max(0, hero.crystals[colour] - 1)
            )
    return price


@compiled
def _item_price(table: Table, brain: Brain, view: View, use: Use) -> float:
    if use.act == Play.CARD:
        return card_price(brain, view, use.kind)
    if use.act == Play.UNIT:
        return unit_price(brain, view, use.kind)
    is_free = table.deeds.skills[use.kind].each_turn
    return 0.0 if is_free else brain.price.skill_use * min(view.turns, 3.0) / 3


@compiled
def _closing_worth(table: Table, game: Game, brain: Brain, view: View, use: Use) -> float:
    hero = game.heroes[view.seat]
    worth = _healing_worth(table, brain, view, hero, use.healing + hero.turn.healing)
    worth += use.fame * view.fame + use.reputation * view.reputation
    worth += use.wound_discards * view.clog - use.wounds * view.wound
    worth -= clog_price(brain, view, use.wounds) + _mana_price(game, brain, view, hero, use)
    for colour in range(N_BASICS):
        worth += use.crystals[colour] * colour_worth(brain, view, hero, colour)
    worth += use.free_crystals * crystal_worth(brain, view, 0)
    if use.ops >> Op.ROLL_CRYSTALS & 1 or use.ops >> Op.BANNER & 1:
        worth += 2 * view.crystal
    if use.ops >> Op.TRASH_WOUNDS & 1:
        worth += min(2, hero.hand_wounds) * (view.wound + view.clog)
    return worth - _item_price(table, brain, view, use)


@compiled
def _best_play(table: Table, game: Game, brain: Brain, view: View, is_closing: bool) -> int:
    best, most = NONE, 0.05
    hero = game.heroes[view.seat]
    for index in range(game.decision.n_options):
        chosen = game.decision.options[index]
        act = act_of(chosen)
        if act == Play.HEAL_HERO or (act == Play.HEAL_UNIT and not hero.hand_wounds):
            return index
        if act != Play.CARD and act != Play.UNIT and act != Play.SKILL:
            continue
        use = table.deeds.uses[second_of(chosen)]
        if use.partner or use.discards or use.is_trashed or use.leap.spaces or use.wounds_unit:
            continue
        worth = 0.0
        if is_closing:
            worth = _closing_worth(table, game, brain, view, use)
        elif use.draws and not use.side and not (use.act == Play.CARD and hero.hand_wounds):
            worth = draw_worth(brain, view, hero, use.draws) + use.wound_discards * view.clog
            worth -= _item_price(table, brain, view, use)
        if worth > most:
            best, most = index, worth
    return best


@compiled
def opening_play(table: Table, game: Game, brain: Brain, view: View) -> int:
    """The index of a play to make before the turn is planned, or NONE."""
    return _best_play(table, game, brain, view, False)


@compiled
def closing_play(table: Table, game: Game, brain: Brain, view: View) -> int:
    """The index of a play to make before the turn ends, or NONE."""
    return _best_play(table, game, brain, view, True)


@compiled
def query_worth(table: Table, game: Game, brain: Brain, view: View, chosen: int) -> float:
    """Of an answer to a `Query`."""
    kind, first, hero = game.decision.kind, first_of(chosen), game.heroes[view.seat]
    if chosen == Act.PASS:
        return 0.0
    if kind == Query.PAY:
        price = view.crystal if second_of(chosen) >= Purse.CRYSTAL else 0.01 * second_of(chosen)
        return -price - (third_of(chosen) != 0)
    if kind == Query.SPEND or kind == Query.PARTNER or kind == Query.YIELD_CARD:
        return -brain.cards[first].quality
    if kind == Query.CRYSTAL or kind == Query.KEEP_CRYSTAL:
        return colour_worth(brain, view, hero, first)
    if kind == Query.GAIN or kind == Query.RECALL or kind == Query.STEAL:
        return gain_worth(table, brain, view, first)
    if kind == Query.RECRUIT:
        return unit_worth(table, brain, view, first)
    if kind == Query.UNIT or kind == Query.BANNER:
        return brain.units[hero.units[first].unit].quality
    if kind == Query.RETURN:
        return -1.0 if second_of(chosen) else 1.0
    return -1.0 if kind == Query.HARVEST else 0.01 * first
