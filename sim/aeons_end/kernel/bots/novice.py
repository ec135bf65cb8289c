"""The `novice` bot: it plays all that it holds, buys the dearest card, and hits minions first."""

from sim.aeons_end.kernel.bots.answers import answer
from sim.aeons_end.kernel.bots.outlook import look_around
from sim.aeons_end.kernel.bots.picks import consider, start
from sim.aeons_end.kernel.bots.steady import best_prep
from sim.aeons_end.kernel.damage import damage_through
from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.kernel.mind import Mind
from sim.aeons_end.kernel.moves import (
    can_buy,
    can_buy_off,
    can_charge,
    can_focus,
    can_open,
    can_use_ability,
    move,
    playable_cards,
    spells_in_hand,
    usable_spells,
)
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.supply import pile_card
from sim.aeons_end.kernel.terms import N_BREACHES, NEMESIS, TOKEN, Act, Ask, CardType
from sim.aeons_end.kernel.zones import card_of
from sim.core.compiling import compiled
from sim.core.references import lowest_bit

_TURNS_OF_GEMS = 2
_FAVOURITE = 1.5


@compiled
def choose_greedily(kit: Kit, game: Game, mind: Mind) -> int:
    look_around(kit, game, mind)
    kind = game.decision.kind
    if kind == Ask.MOVE:
        return _free_move(kit, game, mind) or _purchase(kit, game, mind)
    if kind == Ask.TARGET:
        return _weakest_minion(kit, game, mind)
    if kind == Ask.CAST or kind == Ask.DISCARD_ORDER:
        return lowest_bit(game.decision.options)
    return answer(kit, game, mind)


@compiled
def _weakest_minion(kit: Kit, game: Game, mind: Mind) -> int:
    """Or a token, for a hit of 1; or else the nemesis."""
    targets, amount = game.decision.options, game.decision.amount
    start(mind.pick)
    while targets:
        target = lowest_bit(targets)
        targets &= targets - 1
        if target >= NEMESIS:
            consider(mind.pick, target, -1000.0 + (target == TOKEN and amount <= 2))
        elif damage_through(kit, game, target, amount, 0):
            consider(mind.pick, target, -game.slots[target].life)
        else:
            consider(mind.pick, target, -2000.0)
    return mind.pick.option


@compiled
def _free_move(kit: Kit, game: Game, mind: Mind) -> int:
    prep, cards = best_prep(kit, game, mind), playable_cards(game)
    if prep:
        return prep
    if cards & ~game.plain:
        return move(Act.PLAY, lowest_bit(cards & ~game.plain), 0)
    if cards:
        return Act.PLAY_PLAIN.value
    spots = usable_spells(kit, game)
    while spots:
        if not card_of(kit, game, game.spells[lowest_bit(spots)]).at_will:
            return move(Act.USE, lowest_bit(spots), 0)
        spots &= spots - 1
    return move(Act.ABILITY, game.active, 0) if can_use_ability(kit, game, game.active) else 0


@compiled
def _purchase(kit: Kit, game: Game, mind: Mind) -> int:
    """A power about to resolve, a breach for a waiting spell, a card, a charge: in that order."""
    slots = game.powers
    while slots:
        if game.slots[lowest_bit(slots)].life == 1 and can_buy_off(kit, game, lowest_bit(slots)):
            return move(Act.BUY_OFF, lowest_bit(slots), 0)
        slots &= slots - 1
    for breach in range(N_BREACHES if spells_in_hand(game) else 0):
        if can_open(kit, game, breach):
            return move(Act.OPEN, breach, 0)
        if can_focus(kit, game, breach) and not game.turn.focused:
            return move(Act.FOCUS, breach, 0)
    is_early = game.n_player_turns <= _TURNS_OF_GEMS * kit.n_players
    favourites = game.of_type[CardType.GEM] if is_early else game.of_type[CardType.SPELL]
    mind.pick.option, mind.pick.value = Act.CHARGE.value if can_charge(kit, game) else 0, 0.0
    piles = game.stocked
    while piles:
        pile = lowest_bit(piles)
        piles &= piles - 1
        card = pile_card(game, pile)
        if can_buy(kit, game, pile) and (is_early or game.costs[card] > kit.charge_cost):
            appeal = game.costs[card] + _FAVOURITE * (favourites >> card & 1)
            consider(mind.pick, move(Act.BUY, pile, 0), appeal)
    return mind.pick.option
