"""Telling the solver what things are worth, and asking it about a planned fight."""

from sim.core.compiling import compiled
from sim.core.references import copy_record, count_bits, lowest_bit
from sim.mage_knight.combat.kernel.terms import N_BASICS, N_FACES, Measure, Origin, Rule
from sim.mage_knight.scenarios.kernel.bots.brain import Brain
from sim.mage_knight.scenarios.kernel.bots.means import CARDS, FIRST_SKILL, FIRST_UNIT
from sim.mage_knight.scenarios.kernel.bots.outlays import Outlay
from sim.mage_knight.scenarios.kernel.bots.threats import Outcome, Threat
from sim.mage_knight.scenarios.kernel.bots.view import View
from sim.mage_knight.scenarios.kernel.bots.worths import (
    artifact_worth,
    card_price,
    clog_price,
    crystal_worth,
    unit_price,
    unit_worth,
)
from sim.mage_knight.scenarios.kernel.fights.records import Desk, Orders, Outlook, Purse
from sim.mage_knight.scenarios.kernel.fights.weighing import fill_purse, weigh
from sim.mage_knight.scenarios.kernel.state import Battle, Game
from sim.mage_knight.scenarios.kernel.table import Table

_LEAST_PRICE = 0.02


class Scales:
    purse: Purse
    battle: Battle
    outlook: Outlook


@compiled
def give_orders(
    table: Table, game: Game, brain: Brain, view: View, cards: int, orders: Orders
) -> None:
    """The solver has one price for all cards and one for all units, so it is given their means."""
    hero, prices = game.heroes[view.seat], orders.prices
    card = use = unit = 0.0
    n_cards = count_bits(cards)
    while cards:
        card += card_price(brain, view, hero.hand.kinds[lowest_bit(cards)]) / n_cards
        cards &= cards - 1
    for place in range(hero.n_units):
        use += unit_price(brain, view, hero.units[place].unit) / hero.n_units
        unit += unit_worth(table, brain, view, hero.units[place].unit) / hero.n_units
    prices[Measure.WOUNDS] = view.wound + clog_price(brain, view, 2.0) / 2
    prices[Measure.UNITS_DESTROYED] = max(_LEAST_PRICE, unit)
    prices[Measure.UNITS_WOUNDED] = max(_LEAST_PRICE, unit * brain.price.unit_wound)
    prices[Measure.CARDS_TRASHED] = artifact_worth(brain, view)
    prices[Measure.CRYSTALS_SPENT] = crystal_worth(brain, view, 1)
    prices[Measure.UNITS_SPENT] = max(_LEAST_PRICE, use)
    prices[Measure.CARDS_PLAYED] = max(_LEAST_PRICE, card)
    prices[Measure.CARD_FAME] = view.fame
    orders.takes_chances = 0


@compiled
def name_stakes(view: View, threat: Threat, fame: float, orders: Orders) -> None:
    orders.prices[Measure.WIN] = max(_LEAST_PRICE, threat.prize)
    orders.prices[Measure.ENEMY_FAME] = view.fame + threat.bounty / max(1.0, fame)


@compiled
def _spend(game: Game, seat: int, outlay: Outlay, purse: Purse) -> None:
    fill_purse(game, seat, purse)
    purse.cards &= outlay.left | ~CARDS
    purse.units &= outlay.left >> FIRST_UNIT
    purse.skills &= outlay.left >> FIRST_SKILL
    for face in range(N_FACES):
        purse.dice[face], purse.mana.tokens[face] = outlay.dice[face], outlay.tokens[face]
    for colour in range(N_BASICS):
        purse.crystals[colour] = outlay.crystals[colour]
    purse.mana.die_uses, purse.mana.wild_die_uses = outlay.die_uses, 0
    for payment in range(outlay.n_payments):
        if outlay.payments[payment] // N_FACES == Origin.DIE:
            purse.mana.rules |= Rule.DIE_USED


@compiled
def check(
    table: Table,
    game: Game,
    desk: Desk,
    brain: Brain,
    view: View,
    threat: Threat,
    outlay: Outlay,
    scales: Scales,
    outcome: Outcome,
) -> None:
    """Solve each lineup that the estimate left open. The desk must be armed."""
    battle, outlook = scales.battle, scales.outlook
    _spend(game, view.seat, outlay, scales.purse)
    give_orders(table, game, brain, view, scales.purse.cards, desk.orders)
    desk.orders.budget = view.effort.weighing_nodes
    copy_record(battle, threat.battle)
    outcome.worth, outcome.done = -threat.toll, 0.0
    for index in range(threat.n_lineups):
        lineup = threat.lineups[index]
        if lineup.is_plain:
            outcome.worth += lineup.chance * lineup.worth
            outcome.done += lineup.chance * lineup.done
            continue
        for place in range(battle.n_enemies):
            battle.enemies[place] = lineup.enemies[place]
        name_stakes(view, threat, lineup.fame, desk.orders)
        weigh(table, game, desk, scales.purse, battle, outlook)
        # The solver's price for wounds is a straight line.
        crowding = (
            clog_price(brain, view, outlook.wounds)
            - outlook.wounds * clog_price(brain, view, 2.0) / 2
        )
        outcome.worth += lineup.chance * (outlook.worth - crowding)
        outcome.done += lineup.chance * outlook.fame / max(1.0, lineup.fame)
