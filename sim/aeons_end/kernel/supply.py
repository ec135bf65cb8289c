"""Aether, the supply piles and the devoured pile (AE-29, AE-35)."""

from sim.aeons_end.kernel.kit import Instruction, Kit
from sim.aeons_end.kernel.log import log
from sim.aeons_end.kernel.opcodes import Rank
from sim.aeons_end.kernel.stack import push_card, push_times
from sim.aeons_end.kernel.state import Frame, Game
from sim.aeons_end.kernel.terms import (
    DEVOURED,
    MAX_AMOUNT,
    N_PILES,
    N_PURSES,
    NONE,
    CardType,
    Event,
    Purse,
    Zone,
)
from sim.aeons_end.kernel.zones import card_of, costing, highest_cost, of_types, place
from sim.core.compiling import compiled
from sim.core.records import Mask

OTHER_USE = 3
"""Spending on anything but a card; for a card, the use is its type."""


@compiled
def add_aether(kit: Kit, game: Game, amount: int, purse: int) -> None:
    turn = game.turn
    amount = min(amount, MAX_AMOUNT - turn.aether - turn.restricted)
    turn.earned = min(turn.earned + amount, MAX_AMOUNT)
    if purse == Purse.ANYTHING:
        turn.aether += amount
    else:
        turn.restricted += amount
        turn.purses[purse] += amount
    log(kit, game, Event.AETHER, game.active, purse, amount, turn.aether + turn.restricted)


@compiled
def _pays_for(purse: int, use: int) -> bool:
    if purse == Purse.CARDS:
        return use != OTHER_USE
    if purse == Purse.NO_RELICS_OR_SPELLS:
        return use == OTHER_USE or use == CardType.GEM
    return purse == use


@compiled
def aether_for(game: Game, use: int) -> int:
    """The aether that may be spent on a type of card, or on OTHER_USE."""
    aether = game.turn.aether
    if game.turn.restricted:
        for purse in range(N_PURSES):
            if _pays_for(purse, use):
                aether += game.turn.purses[purse]
    return aether


@compiled
def pay(kit: Kit, game: Game, cost: int, use: int) -> None:
    """Spend aether, the most restricted first."""
    turn, owed = game.turn, cost
    if turn.restricted:
        for purse in range(N_PURSES):
            if _pays_for(purse, use):
                part = min(owed, turn.purses[purse])
                turn.purses[purse] -= part
                turn.restricted -= part
                owed -= part
    turn.aether -= owed
    log(kit, game, Event.PAY, game.active, NONE, cost, turn.aether + turn.restricted)


@compiled
def pile_card(game: Game, pile: int) -> int:
    """The top card of a pile that is not empty."""
    return game.devoured[game.stock[DEVOURED] - 1] if pile == DEVOURED else pile


@compiled
def take_from_pile(game: Game, pile: int) -> int:
    card = pile_card(game, pile)
    game.stock[pile] -= 1
    if not game.stock[pile]:
        game.stocked &= ~(1 << pile)
    return card


@compiled
def gain(kit: Kit, game: Game, seat: int, card: int, zone: int) -> None:
    """Give a player a card that was taken from a pile."""
    turn, earlier = game.turn, 0
    game.bought[card] += 1
    place(game, seat, zone, card)
    if seat == game.active:
        earlier = turn.gained >> card & 1
        turn.gained |= 1 << card
        if turn.next_gain == Zone.ALLY_DISCARD:
            push_card(kit, game, kit.routines.to_ally_discard, seat, card, zone)
        elif turn.next_gain == Zone.DECK_TOP:
            push_card(kit, game, kit.routines.maybe_to_deck, seat, card, zone)
        turn.next_gain = 0
    on_gain = card_of(kit, game, card).on_gain
    if on_gain:
        push_card(kit, game, on_gain, seat, card, zone).earlier = earlier


@compiled
def devour(kit: Kit, game: Game, pile: int, amount: int) -> None:
    eaten = min(amount, game.stock[pile])
    for _ in range(eaten):
        game.devoured[game.stock[DEVOURED]] = take_from_pile(game, pile)
        game.stock[DEVOURED] += 1
        game.stocked |= 1 << DEVOURED
    log(kit, game, Event.DEVOUR, NONE, game.kinds[pile], eaten, game.stock[pile])
    push_times(kit, game, kit.nemesis.shortage, game.active, amount - eaten)


@compiled
def ranked_piles(game: Game, piles: Mask, rank: int) -> Mask:
    """Those of some supply piles that tie for a rank by cost."""
    if rank == Rank.ANY or rank == Rank.OWN or not piles:
        return piles
    cost = highest_cost(game, piles)
    if rank == Rank.SECOND_DEAREST:
        dearest = costing(game, piles, cost, cost)
        cost = highest_cost(game, piles & ~(dearest & -dearest))
    elif rank == Rank.CHEAPEST:
        for pile in range(N_PILES):
            if piles >> pile & 1:
                cost = min(cost, game.costs[pile])
    return costing(game, piles, cost, cost)


@compiled
def piles_to_devour(game: Game, instruction: Instruction) -> Mask:
    piles = of_types(game, instruction, game.stocked & ~(1 << DEVOURED))
    return ranked_piles(game, piles, instruction.mode)


@compiled
def piles_to_gain(game: Game, frame: Frame, instruction: Instruction, max_cost: int) -> Mask:
    cards = costing(game, of_types(game, instruction, (1 << N_PILES) - 1), 0, max_cost)
    if instruction.mode == Rank.OWN:
        cards &= 1 << frame.card if frame.card != NONE else 0
    piles = ranked_piles(game, cards & game.stocked, instruction.mode)
    if instruction.mode == Rank.ANY and game.stock[DEVOURED]:
        piles |= (cards >> pile_card(game, DEVOURED) & 1) << DEVOURED
    return piles
