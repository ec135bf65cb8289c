"""How `steady` spends its aether: on what is worth most, together with what the change buys."""

from sim.aeons_end.kernel.bots.harms import supply_cost, token_cost
from sim.aeons_end.kernel.bots.holdings import focusing_worth, opening_worth, prepping_worth
from sim.aeons_end.kernel.bots.outlook import owning_worth, prices_of
from sim.aeons_end.kernel.bots.picks import consider
from sim.aeons_end.kernel.bots.targets import threat_worth
from sim.aeons_end.kernel.casting import is_charged
from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.kernel.mind import Mind
from sim.aeons_end.kernel.moves import can_buy_off, can_push_back, focus_cost, move, open_cost
from sim.aeons_end.kernel.opcodes import Op
from sim.aeons_end.kernel.passives import threat_in
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.supply import OTHER_USE, aether_for, pile_card
from sim.aeons_end.kernel.terms import DEVOURED, N_PILES, Act
from sim.aeons_end.kernel.zones import card_of
from sim.core.compiling import compiled
from sim.core.references import lowest_bit


@compiled
def best_purchase(kit: Kit, game: Game, mind: Mind) -> int:
    """The move to make, or END."""
    mind.n_wares = 0
    _list_cards(kit, game, mind)
    n_repeatable = mind.n_wares
    _list_breaches(kit, game, mind)
    _list_remedies(kit, game, mind)
    if mind.n_wares <= 1:
        return mind.wares[0].move if mind.n_wares else Act.END.value
    budget = game.turn.aether + game.turn.restricted
    mind.pick.option, mind.pick.value = Act.END.value, 0.0
    for place in range(mind.n_wares):
        ware, change = mind.wares[place], 0.0
        left = min(budget - ware.cost, game.turn.aether)
        for other in range(n_repeatable if left > 1 else 0):
            change = max(change, mind.wares[other].worth * (mind.wares[other].cost <= left))
        consider(mind.pick, ware.move, ware.worth + kit.brain.weights.turn_second_buy * change)
    return mind.pick.option


@compiled
def _offer(mind: Mind, act: int, what: int, cost: int, worth: float) -> None:
    ware = mind.wares[mind.n_wares]
    ware.move, ware.cost, ware.worth = move(act, what, 0), cost, worth
    mind.n_wares += worth > 0


@compiled
def _list_cards(kit: Kit, game: Game, mind: Mind) -> None:
    prices, piles = prices_of(kit, game, mind, game.active), game.stocked & 1 << DEVOURED
    most = game.turn.aether + game.turn.restricted
    for pile in range(N_PILES):
        piles |= game.stocked & (game.costs[pile] <= most) << pile
    while piles:
        pile = lowest_bit(piles)
        piles &= piles - 1
        card = pile_card(game, pile)
        cost = game.costs[card]
        if cost <= game.turn.aether or cost <= aether_for(game, card_of(kit, game, card).type):
            worth = owning_worth(kit, game, prices, card)
            worth -= kit.brain.weights.supply_buying * supply_cost(kit, game, pile, 1)
            _offer(mind, Act.BUY, pile, cost, worth)
    if not is_charged(game, game.active) and kit.charge_cost <= aether_for(game, OTHER_USE):
        _offer(mind, Act.CHARGE, 0, kit.charge_cost, prices.charge)


@compiled
def _list_breaches(kit: Kit, game: Game, mind: Mind) -> None:
    seat, aether = game.active, aether_for(game, OTHER_USE)
    breaches = game.players[seat].closed
    while breaches:
        breach = lowest_bit(breaches)
        breaches &= breaches - 1
        if open_cost(kit, game, breach) <= aether:
            worth = opening_worth(kit, game, mind, seat, breach)
            worth += prepping_worth(kit, game, mind, seat, breach)
            _offer(mind, Act.OPEN, breach, open_cost(kit, game, breach), worth)
        if focus_cost(kit, game, breach) <= aether:
            worth = focusing_worth(kit, game, mind, seat, breach)
            _offer(mind, Act.FOCUS, breach, focus_cost(kit, game, breach), worth)


@compiled
def relief(kit: Kit, game: Game, mind: Mind, slot: int) -> float:
    """What buying off a power is worth now. With time left, a teammate may do it instead."""
    weights, tokens = kit.brain.weights, game.slots[slot].life
    urgency = weights.power_harm / (1 + weights.power_patience * (tokens - 1))
    return threat_worth(kit, game, mind, slot) * urgency * min(mind.outlook.race / tokens, 1.0)


@compiled
def costs_aether(kit: Kit, game: Game, slot: int) -> bool:
    return kit.code[threat_in(kit, game, slot).to_discard + 1].op == Op.PAY_AETHER


@compiled
def _list_remedies(kit: Kit, game: Game, mind: Mind) -> None:
    slots = game.powers
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        price = kit.code[threat_in(kit, game, slot).to_discard + 1].amount
        affordable = price <= game.turn.aether + game.turn.restricted
        if affordable and costs_aether(kit, game, slot) and can_buy_off(kit, game, slot):
            _offer(mind, Act.BUY_OFF, slot, price, relief(kit, game, mind, slot))
    for index in range(kit.nemesis.n_counters):
        if can_push_back(kit, game, index):
            worth = -kit.brain.weights.token_push * token_cost(kit, game, index, -1)
            _offer(mind, Act.PUSH_BACK, index, kit.nemesis.counters[index].push_cost, worth)
