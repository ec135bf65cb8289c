"""What an interaction offers, and the best basket that a hero can pay for."""

from typing import Annotated

from sim.core.compiling import compiled
from sim.core.references import copy_record
from sim.mage_knight.scenarios.kernel.atlas import Pile
from sim.mage_knight.scenarios.kernel.bots.brain import Brain
from sim.mage_knight.scenarios.kernel.bots.outlays import (
    INFLUENCE,
    Outlay,
    Tariff,
    Till,
    fill_tariff,
    pay,
)
from sim.mage_knight.scenarios.kernel.bots.view import View
from sim.mage_knight.scenarios.kernel.bots.worths import (
    artifact_worth,
    gain_worth,
    room_price,
    unit_worth,
)
from sim.mage_knight.scenarios.kernel.decisions import act_of, is_first_copy, option
from sim.mage_knight.scenarios.kernel.heroes import bond_of, free_command_tokens
from sim.mage_knight.scenarios.kernel.interacting import recruit_price, standing
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE, Act

MAX_WARES = 32
MAX_PURCHASES = 12


class Ware:
    option: int
    count: int
    """How often it is bought: a unit's wound takes several points of healing."""
    price: int
    colour: int
    """Of the mana that it costs as well, or NONE."""
    worth: float


class Basket:
    n: int
    purchases: Annotated[list[int], MAX_PURCHASES]
    outlay: Outlay


class Market:
    n_wares: int
    wares: Annotated[list[Ware], MAX_WARES]
    tariff: Tariff
    trial: Outlay


@compiled
def _stock(market: Market, chosen: int, count: int, price: int, colour: int, worth: float) -> None:
    if market.n_wares < MAX_WARES and worth > 0 and price >= 0:
        ware = market.wares[market.n_wares]
        ware.option, ware.count, ware.price, ware.colour = chosen, count, price * count, colour
        ware.worth = worth
        market.n_wares += 1


@compiled
def _stock_cards(
    table: Table, brain: Brain, view: View, market: Market, act: int, cards: Pile, price: int
) -> None:
    for place in range(cards.n if price else 0):
        card = cards.kinds[place]
        colour = table.atlas.cards[card].colour if act == Act.BUY_SPELL else NONE
        worth = gain_worth(table, brain, view, card)
        _stock(market, option(act, card, 0, 0), 1, price, colour, worth)


@compiled
def list_wares(
    table: Table, game: Game, brain: Brain, view: View, market: Market, where: int
) -> None:
    hero, site = game.heroes[view.seat], table.atlas.sites[game.hexes[where].site]
    market.n_wares = 0
    is_bonded = bond_of(table, hero) != NONE
    for place in range(game.unit_offer.n):
        unit = game.unit_offer.kinds[place]
        if table.atlas.units[unit].icons & site.recruits and is_first_copy(game.unit_offer, place):
            worth = unit_worth(table, brain, view, unit) - room_price(table, brain, view, hero)
            price = recruit_price(table, hero, unit, is_bonded)
            _stock(market, option(Act.RECRUIT, unit, is_bonded, 0), 1, price, NONE, worth)
    _stock_cards(table, brain, view, market, Act.BUY_SPELL, game.spell_offer, site.spell_price)
    _stock_cards(table, brain, view, market, Act.BUY_LESSON, game.lessons, site.lesson_price)
    _stock_cards(table, brain, view, market, Act.BUY_ACTION, game.action_offer, site.action_price)
    if site.artifact_price and game.artifacts.n:
        _stock(market, Act.BUY_ARTIFACT, 1, site.artifact_price, NONE, artifact_worth(brain, view))
    if site.healing_price:
        for _ in range(hero.hand_wounds):
            _stock(market, Act.BUY_HEALING, 1, site.healing_price, NONE, view.wound + view.clog)
        for place in range(hero.n_units):
            unit = hero.units[place].unit
            if hero.units[place].wounds == 1:
                worth = brain.price.unit_wound * unit_worth(table, brain, view, unit)
                level = table.atlas.units[unit].level
                _stock(market, Act.BUY_HEALING, level, site.healing_price, NONE, worth)


@compiled
def shop(
    table: Table,
    game: Game,
    brain: Brain,
    view: View,
    till: Till,
    market: Market,
    where: int,
    basket: Basket,
) -> float:
    """Add the best purchases one by one to `basket.outlay`, and return what they are worth."""
    hero, tariff, trial = game.heroes[view.seat], market.tariff, market.trial
    fill_tariff(table, brain, view, till, basket.outlay, INFLUENCE, 0, tariff)
    due = -standing(table, game, view.seat, where)
    n_recruits = 1 if bond_of(table, hero) != NONE else max(1, free_command_tokens(table, hero))
    basket.n, total, mana, bought = 0, 0.0, NONE, 0
    while True:
        best, most = NONE, 0.0
        for index in range(market.n_wares):
            ware = market.wares[index]
            amount = max(0, due + ware.price)
            if bought >> index & 1 or amount > tariff.most or basket.n + ware.count > MAX_PURCHASES:
                continue
            is_second_spell = mana != NONE and ware.colour != NONE
            if is_second_spell or (act_of(ware.option) == Act.RECRUIT and not n_recruits):
                continue
            copy_record(trial, tariff.outlays[amount])
            colour = max(mana, ware.colour)
            if colour == NONE or pay(table, brain, view, till, trial, colour):
                gain = ware.worth - trial.price + basket.outlay.price
                if gain > most:
                    best, most = index, gain
        if best == NONE:
            return total
        ware = market.wares[best]
        bought |= 1 << best
        due, total, mana = due + ware.price, total + ware.worth, max(mana, ware.colour)
        n_recruits -= act_of(ware.option) == Act.RECRUIT
        copy_record(basket.outlay, tariff.outlays[max(0, due)])
        if mana != NONE:
            pay(table, brain, view, till, basket.outlay, mana)
        for _ in range(ware.count):
            basket.purchases[basket.n] = ware.option
            basket.n += 1
