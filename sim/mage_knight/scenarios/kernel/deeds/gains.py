"""Gaining mana, and moving cards about."""

from sim.core.compiling import compiled
from sim.mage_knight.scenarios.kernel.deeds.terms import Boon, Place, Told
from sim.mage_knight.scenarios.kernel.heroes import (
    draw,
    gain_fame,
    put_in_discard,
    put_in_hand,
    store_crystal,
)
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.piles import put, put_under
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE

MOST = 99
"""A small count stops here, so that no home-made card overflows it."""


@compiled
def raised(count: int, more: int) -> int:
    return min(MOST, count + more)


@compiled
def gain_tokens(table: Table, game: Game, seat: int, face: int, count: int) -> None:
    turn = game.heroes[seat].turn
    if count:
        turn.mana.tokens[face] = raised(turn.mana.tokens[face], count)
        turn.effects.faces_gained |= 1 << face
        note(table, game, Told.TOKEN, seat, face, count)


@compiled
def gain_crystals(table: Table, game: Game, seat: int, colour: int, count: int) -> None:
    """MK-C3."""
    for _ in range(count):
        game.heroes[seat].turn.effects.faces_gained |= 1 << colour
        if not store_crystal(table, game, seat, colour):
            gain_tokens(table, game, seat, colour, 1)


@compiled
def place_card(table: Table, game: Game, seat: int, card: int, place: int) -> None:
    hero = game.heroes[seat]
    note(table, game, Told.MOVES_CARD, seat, card, place)
    if place == Place.HAND:
        put_in_hand(hero, card)
    elif place == Place.DISCARD_PILE:
        put_in_discard(hero, card)
    elif place == Place.DECK_TOP:
        put(hero.deck, card)
    else:
        put_under(hero.deck, card)


@compiled
def trash(table: Table, game: Game, seat: int, card: int) -> None:
    """A card that has left the hand."""
    put(game.trashed, card)
    note(table, game, Told.TRASHES, seat, card, 0)


@compiled
def spend_healing(table: Table, game: Game, seat: int, points: int) -> None:
    """The points that give fame are spent first."""
    turn = game.heroes[seat].turn
    famed = min(points, turn.effects.boons[Boon.FAMED_HEALING])
    turn.healing -= points
    turn.effects.boons[Boon.FAMED_HEALING] -= famed
    gain_fame(table, game, seat, famed)


@compiled
def heal_hand(table: Table, game: Game, seat: int) -> None:
    hero = game.heroes[seat]
    hero.hand_wounds -= 1
    note(table, game, Told.HEALS, seat, NONE, 0)
    spend_healing(table, game, seat, 1)
    draw(table, game, seat, hero.turn.effects.boons[Boon.HEALING_DRAWS])


@compiled
def heal_unit(table: Table, game: Game, seat: int, place: int) -> None:
    troop = game.heroes[seat].units[place]
    troop.wounds -= 1
    note(table, game, Told.HEALS, seat, troop.unit, 0)


@compiled
def ready_unit(table: Table, game: Game, seat: int, place: int) -> None:
    troop = game.heroes[seat].units[place]
    if troop.is_spent:
        troop.is_spent = 0
        note(table, game, Told.READIES, seat, troop.unit, 0)
