"""What life, and the nemesis's tokens and hunger, cost the team. Each is dearer near its end."""

from sim.aeons_end.kernel.bots.brain import Role
from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.kernel.life import all_seats, hurt_after_wards
from sim.aeons_end.kernel.opcodes import FIRST_COUNTER
from sim.aeons_end.kernel.passives import distance_to
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.terms import N_PILES
from sim.core.compiling import compiled


@compiled
def _span(high: int, low: int, price: float, scarcity: float) -> float:
    """The worth of the life between two levels."""
    return (high - low) * (price + 2 * scarcity / (high + low + 2))


@compiled
def gravehold_cost(kit: Kit, game: Game, amount: int) -> float:
    """A negative amount heals."""
    weights, life = kit.brain.weights, game.gravehold_life
    left = min(max(life - amount, 0), kit.gravehold_life)
    cost = _span(life, left, weights.life_gravehold, weights.life_gravehold_low)
    return cost if left else cost + weights.life_defeat + amount


@compiled
def hurt_cost(kit: Kit, game: Game, seat: int, amount: int) -> float:
    weights, life = kit.brain.weights, game.players[seat].life
    amount = hurt_after_wards(kit, game, seat, amount)
    cost = _span(life, max(life - amount, 0), weights.life_player, weights.life_player_low)
    cost *= weights.team_solo_life if kit.n_players == 1 else 1.0
    if amount < life:
        return cost
    if life:
        is_last = kit.n_players > 1 and game.exhausted | 1 << seat == all_seats(kit)
        cost += weights.life_defeat if is_last else weights.life_exhaustion
    return cost + gravehold_cost(kit, game, 2 * (amount - life))


@compiled
def heal_worth(kit: Kit, game: Game, seat: int, amount: int) -> float:
    weights, life = kit.brain.weights, game.players[seat].life
    healed = min(life + amount, kit.player_life) if life else 0
    worth = _span(healed, life, weights.life_player, weights.life_player_low)
    return worth * (weights.team_solo_life if kit.n_players == 1 else 1.0)


@compiled
def life_price(kit: Kit, game: Game) -> float:
    """What a point of life is worth, whoever's it is."""
    weights, life = kit.brain.weights, 0
    for seat in range(kit.n_players):
        life += game.players[seat].life
    player = weights.life_player + weights.life_player_low * kit.n_players / (life + kit.n_players)
    return (player + _gravehold_price(kit, game)) / 2


@compiled
def _gravehold_price(kit: Kit, game: Game) -> float:
    weights = kit.brain.weights
    return weights.life_gravehold + weights.life_gravehold_low / (game.gravehold_life + 1)


@compiled
def token_cost(kit: Kit, game: Game, index: int, change: int) -> float:
    """What it costs when a counter moves; negative if that helps."""
    weights, counter, role = kit.brain.weights, kit.nemesis.counters[index], kit.brain.roles[index]
    before = game.counters[index]
    after = min(max(before + change, counter.least), counter.most)
    price = 0.0
    if role == Role.MINIONS:
        share = (before + after) / (2 * counter.most)
        price = weights.token_minion + weights.token_swarm * share * share
    elif role == Role.ARMOR:
        price = weights.token_armor
    elif role != Role.HARMLESS:
        price = weights.token_marked if role == Role.MARKED else weights.token_plain
    cost = price * (change if counter.overflow and change > 0 else after - before)
    for number in range(kit.nemesis.n_goals):
        goal = kit.nemesis.goals[number]
        if goal.at_once and goal.quantity == FIRST_COUNTER + index:
            distance = distance_to(kit, game, goal)
            left = max(distance - (after - before) * goal.direction, 0)
            cost += _span(distance, left, weights.token_goal, weights.token_goal_near)
            cost += 0.0 if left else weights.life_defeat
    return cost


@compiled
def supply_cost(kit: Kit, game: Game, pile: int, amount: int) -> float:
    """What it costs that cards leave a supply pile, where the nemesis wins by emptying them."""
    if not kit.brain.minds_supply or pile >= N_PILES:
        return 0.0
    weights, left = kit.brain.weights, 0
    for each in range(N_PILES):
        left += game.stock[each]
    taken = min(amount, game.stock[pile])
    cost = _span(left, left - taken, weights.supply_card, weights.supply_scarce)
    if taken == left:
        return cost + weights.life_defeat
    return cost + (weights.supply_empty_pile if taken == game.stock[pile] else 0.0)
