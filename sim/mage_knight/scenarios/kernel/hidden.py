"""Dealing anew all that the deciding seat cannot see, for look-ahead."""

from sim.core.compiling import compiled
from sim.mage_knight.scenarios.kernel.atlas import Pile
from sim.mage_knight.scenarios.kernel.dealing import shuffle_supplies
from sim.mage_knight.scenarios.kernel.heroes import are_rivals
from sim.mage_knight.scenarios.kernel.piles import (
    Stream,
    deal,
    luck_of,
    put,
    shuffle,
    take_at,
    take_top,
)
from sim.mage_knight.scenarios.kernel.state import Game, Hex
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import WOUND
from sim.mage_knight.scenarios.kernel.tiles import stack_tiles


@compiled
def resample_hidden(table: Table, game: Game, luck: int) -> None:
    """The result depends only on the new luck and on what is in sight.

    It forgets the little that a player could know of a deck's order, such as a card just gained.
    """
    game.luck = luck
    for number in range(game.n_hexes):
        _gather(table, game, game.hexes[number])
    shuffle_supplies(table, game)
    for number in range(game.n_hexes):
        _redeal(table, game, game.hexes[number])
    stack_tiles(table, game)
    shuffle(game, game.dummy.deck, table.atlas.card_hashes, luck_of(game, Stream.DUMMY, game.round))
    for seat in range(game.n_seats):
        _redeal_cards(table, game, seat)


@compiled
def _pile_of(table: Table, game: Game, enemy: int) -> Pile:
    return game.tokens[table.atlas.enemies[enemy].pile].pile


@compiled
def _gather(table: Table, game: Game, hex_: Hex) -> None:
    if hex_.ruin_is_hidden:
        put(game.ruins.pile, hex_.ruin)
    for place in range(hex_.enemies.n):
        if hex_.hidden >> place & 1:
            put(_pile_of(table, game, hex_.enemies.kinds[place]), hex_.enemies.kinds[place])


@compiled
def _redeal(table: Table, game: Game, hex_: Hex) -> None:
    if hex_.ruin_is_hidden:
        hex_.ruin = take_top(game.ruins.pile)
    for place in range(hex_.enemies.n):
        if hex_.hidden >> place & 1:
            hex_.enemies.kinds[place] = take_top(_pile_of(table, game, hex_.enemies.kinds[place]))


@compiled
def _redeal_cards(table: Table, game: Game, seat: int) -> None:
    """A rival's wounds in hand are known, and the other cards there are not."""
    hero = game.heroes[seat]
    n_banked = hero.banked.n
    n_held = hero.hand.n if are_rivals(table, game.decision.seat, seat) else 0
    deal(hero.banked, hero.deck, n_banked)
    deal(hero.hand, hero.deck, n_held)
    shuffle(game, hero.deck, table.atlas.card_hashes, luck_of(game, Stream.HERO_DECK + seat, 0))
    place = hero.deck.n
    while n_held:
        place -= 1
        if hero.deck.kinds[place] != WOUND:
            put(hero.hand, take_at(hero.deck, place))
            n_held -= 1
    if are_rivals(table, game.decision.seat, seat):
        shuffle(game, hero.deck, table.atlas.card_hashes, luck_of(game, Stream.HERO_DECK + seat, 1))
    deal(hero.deck, hero.banked, n_banked)
