"""How long the game will last, and from that, what cards, aether and breaches are worth.

A deck's output a turn is what its cards give, over the turns that it takes to cycle. That time
grows with the number of cards, and with the spells that wait for each breach. A price is the slope
of the output, times the turns left.
"""

import math

from sim.aeons_end.kernel.bots.brain import Profile
from sim.aeons_end.kernel.bots.harms import life_price
from sim.aeons_end.kernel.bots.notes import Outlook, Prices
from sim.aeons_end.kernel.breaches import spots_of
from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.kernel.margins import goal_share_left, job_left
from sim.aeons_end.kernel.mind import Mind
from sim.aeons_end.kernel.opcodes import Rule
from sim.aeons_end.kernel.passives import own_rule
from sim.aeons_end.kernel.state import Bag, Game
from sim.aeons_end.kernel.terms import KIND, NEMESIS, NONE, UNSEEN
from sim.aeons_end.kernel.threats import n_token_minions
from sim.aeons_end.kernel.zones import ring_place
from sim.core.compiling import compiled, compiled_apart
from sim.core.references import clear_record, count_bits, lowest_bit

_SPARE_CHANGE = 0.01
"""A charge is always better than aether left unspent."""


@compiled
def profile_of(kit: Kit, game: Game, card: int) -> Profile:
    return kit.brain.cards[game.kinds[card]]


@compiled
def look_around(kit: Kit, game: Game, mind: Mind) -> None:
    """Start a turn's notes, unless they have been started."""
    if mind.outlook.turn != game.n_turns:
        _look_afresh(kit, game, mind)


@compiled_apart
def _look_afresh(kit: Kit, game: Game, mind: Mind) -> None:
    """A player's prices stand until their next turn, and the rest until the nemesis has acted."""
    outlook = mind.outlook
    if game.active != NONE:
        outlook.priced &= ~(1 << game.active)
    outlook.turn = game.n_turns
    outlook.declined_cards = outlook.declined_spots = 0
    outlook.declined_seats = outlook.declined_slots = 0
    outlook.armor = own_rule(kit, game, NEMESIS, Rule.ARMOR)
    nemesis_turns = game.n_turns - game.n_player_turns
    if game.active == NONE or outlook.estimated != nemesis_turns:
        outlook.estimated = NONE if game.active == NONE else nemesis_turns
        outlook.weighed = 0
        _estimate_length(kit, game, outlook)


@compiled
def _estimate_length(kit: Kit, game: Game, outlook: Outlook) -> None:
    weights = kit.brain.weights
    pace = weights.race_pace + weights.race_growth * game.n_player_turns / kit.n_players
    pace /= 1 + weights.team_crowd_pace * max(kit.n_players - 2, 0)
    outlook.race = job_left(kit, game) * (1 + weights.race_armor * outlook.armor) / pace
    safety = min(game.gravehold_life / kit.gravehold_life, goal_share_left(kit, game))
    turns = min(outlook.race, weights.race_deck * (game.deck.n + 1))
    outlook.nemesis_turns = turns / (1 + weights.race_peril * (1 - safety))


@compiled
def prices_of(kit: Kit, game: Game, mind: Mind, seat: int) -> Prices:
    if not mind.outlook.priced >> seat & 1:
        _set_prices(kit, game, mind, seat)
    return mind.outlook.prices[seat]


@compiled_apart
def _set_prices(kit: Kit, game: Game, mind: Mind, seat: int) -> None:
    mind.outlook.priced |= 1 << seat
    _take_stock(kit, game, mind, seat)
    _price_deck(kit, game, mind, seat)
    _price_charges(kit, game, mind, seat)


@compiled
def _count(kit: Kit, game: Game, mind: Mind, card: int, copies: int) -> None:
    stock, profile = mind.stock, profile_of(kit, game, card)
    stock.aether += copies * profile.aether
    stock.points += copies * (profile.damage + profile.support)
    stock.thinning += copies * profile.thinning
    stock.cards += copies
    stock.spells += copies * profile.is_spell
    stock.starters += copies * (game.costs[card] == 0)


@compiled
def _count_bag(kit: Kit, game: Game, mind: Mind, bag: Bag) -> None:
    cards = bag.kinds
    while cards:
        _count(kit, game, mind, lowest_bit(cards), bag.counts[lowest_bit(cards)])
        cards &= cards - 1


@compiled
def _take_stock(kit: Kit, game: Game, mind: Mind, seat: int) -> None:
    player = game.players[seat]
    clear_record(mind.stock)
    _count_bag(kit, game, mind, player.hand)
    if seat == game.active:
        _count_bag(kit, game, mind, game.turn.played)
    for depth in range(player.n_deck + player.n_discard):
        card = player.ring[ring_place(player, depth)]
        if not card & UNSEEN:
            _count(kit, game, mind, card & KIND, 1)
    spots = game.prepped & spots_of(seat)
    while spots:
        _count(kit, game, mind, game.spells[lowest_bit(spots)], 1)
        spots &= spots - 1


@compiled
def _price_deck(kit: Kit, game: Game, mind: Mind, seat: int) -> None:
    weights, stock, player = kit.brain.weights, mind.stock, game.players[seat]
    prices = mind.outlook.prices[seat]
    turns = mind.outlook.nemesis_turns * weights.team_solo
    if kit.n_players > 1:
        turns = mind.outlook.nemesis_turns / (1 + weights.team_crowd * (kit.n_players - 2))
    turns += weights.deck_turns
    cards = max(stock.cards, kit.hand_size)
    breaches = count_bits(player.opened) + weights.deck_closed_breach
    to_draw = cards / kit.hand_size
    to_cast = weights.deck_crowding * stock.spells / breaches
    pace = 1 / math.sqrt(to_draw * to_draw + to_cast * to_cast)
    income = weights.deck_aether + weights.deck_aether_per_turn * turns
    income /= 1 + weights.deck_aether_glut * stock.aether * pace
    plays = max(turns * pace - weights.deck_delay, 0.0) + weights.deck_floor
    income += weights.deck_reach * turns / (1 + stock.aether * pace) ** 2
    output = (income * stock.aether + stock.points) * pace + weights.deck_ambition
    slope = plays * output * pace
    prices.turns = turns
    prices.plays = plays
    prices.income = plays * income
    prices.card = -weights.deck_dilution * slope * to_draw / kit.hand_size
    prices.spell = -weights.deck_clog * slope * to_cast / breaches
    prices.spell -= plays * weights.deck_armor * mind.outlook.armor
    if game.side_minions or n_token_minions(kit, game):
        prices.spell += plays * weights.deck_small_targets
    prices.breach = weights.breach_room * slope * to_cast * to_cast / (breaches + 1)
    prices.breach += weights.breach_any * turns
    prices.thinning = weights.deck_thinning * plays * plays * stock.starters / cards
    prices.thinning /= 1 + weights.deck_thinners * stock.thinning
    prices.life = life_price(kit, game)
    prices.aether = weights.turn_aether + weights.turn_aether_per_turn * turns
    prices.draw = weights.turn_draw * (prices.aether * stock.aether + stock.points) / cards


@compiled
def _price_charges(kit: Kit, game: Game, mind: Mind, seat: int) -> None:
    weights, player, prices = kit.brain.weights, game.players[seat], mind.outlook.prices[seat]
    ability = kit.brain.abilities[player.mage]
    prices.ability = ability.damage + ability.support + ability.aether * prices.aether
    prices.ability += weights.charge_life * ability.life * prices.life + ability.thinning
    prices.charge = (
        weights.charge_base + weights.charge_ability * prices.ability
    ) / player.capacity
    prices.charge = max(prices.charge, _SPARE_CHANGE) * (
        1 + weights.charge_late / (1 + prices.turns)
    )
    prices.charge *= 1 + weights.charge_progress * player.charges / player.capacity


@compiled
def owning_worth(kit: Kit, game: Game, prices: Prices, card: int) -> float:
    """What a card adds to a deck for the rest of the game."""
    profile = profile_of(kit, game, card)
    worth = prices.income * profile.aether + prices.thinning * profile.thinning
    worth += prices.card * profile.stays + prices.spell * profile.is_spell
    points = profile.appeal + kit.brain.weights.deck_life * profile.life * prices.life
    return worth + prices.plays * points


@compiled
def playing_worth(kit: Kit, game: Game, prices: Prices, card: int) -> float:
    """What one use of a card gives now."""
    profile = profile_of(kit, game, card)
    points = profile.damage + profile.support + profile.thinning
    return points + prices.aether * profile.aether + prices.life * profile.life
