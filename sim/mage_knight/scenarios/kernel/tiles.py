"""The tile deck, and laying tiles (MK-G6, MK-G7, MK-G43)."""

from sim.core.compiling import compiled
from sim.mage_knight.scenarios.kernel.atlas import Pile
from sim.mage_knight.scenarios.kernel.clock import meet_goal
from sim.mage_knight.scenarios.kernel.hexes import add_hexes, mark_frontier
from sim.mage_knight.scenarios.kernel.log import note_three
from sim.mage_knight.scenarios.kernel.offers import deal_spells
from sim.mage_knight.scenarios.kernel.piles import (
    Stream,
    deal,
    luck_of,
    place_of,
    put,
    refill_tokens,
    shuffle,
    take_top,
)
from sim.mage_knight.scenarios.kernel.sighting import (
    garrison,
    reveal_around,
    reveal_enemies,
    reveal_ruin,
    sees_by_day,
)
from sim.mage_knight.scenarios.kernel.state import Game, Hex
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NO_SITE, NONE, TILE_SIZE, Event, Goal, Role


@compiled
def _draw_tiles(table: Table, game: Game, tiles: Pile, count: int, luck: int) -> None:
    """What the map lacks of a count goes on the deck, and the rest on the spare tiles."""
    spare = game.spare_tiles
    drawn = game.sifted
    drawn.n = 0
    for place in range(tiles.n):
        if place_of(game.tiles, tiles.kinds[place]) == NONE:
            put(drawn, tiles.kinds[place])
        else:
            count -= 1
    if luck:
        shuffle(game, drawn, table.atlas.tile_hashes, luck)
    for place in range(drawn.n):
        put(game.tile_deck if place >= drawn.n - count else spare, drawn.kinds[place])


@compiled
def stack_tiles(table: Table, game: Game) -> None:
    """From the tiles that are not on the map, so that it serves a resampled game too."""
    atlas, scenario = table.atlas, table.atlas.scenario
    luck = luck_of(game, Stream.TILES, 0) | 1
    game.tile_deck.n = 0
    _draw_tiles(table, game, atlas.city_tiles, scenario.n_cities, luck)
    game.spare_tiles.n = 0
    _draw_tiles(table, game, atlas.core, scenario.n_core, luck)
    shuffle(game, game.tile_deck, atlas.tile_hashes, luck_of(game, Stream.TILES, 1))
    luck *= not scenario.tiles_in_order
    _draw_tiles(table, game, atlas.countryside, scenario.n_countryside, luck)
    if scenario.free_placement:
        game.spare_tiles.n = 0


@compiled
def lay_opening(table: Table, game: Game) -> None:
    scenario = table.atlas.scenario
    lay_tile(table, game, NONE, scenario.start_tile, 0, 0)
    for place in range(min(2 if scenario.is_wedge else 3, game.tile_deck.n)):
        lay_tile(table, game, NONE, take_top(game.tile_deck), min(place, 1), 1 - place)


@compiled
def lay_tile(table: Table, game: Game, seat: int, kind: int, a: int, b: int) -> None:
    tile, first = table.atlas.tiles[kind], game.n_hexes
    put(game.tiles, kind)
    add_hexes(game, a, b)
    note_three(table, game, Event.TILE, seat, kind, game.hexes[first].q, game.hexes[first].r)
    game.core_is_out |= tile.is_core
    for place in range(TILE_SIZE):
        hex_ = game.hexes[first + place]
        hex_.terrain, hex_.site = tile.terrains[place], tile.sites[place]
        hex_.role = table.atlas.sites[hex_.site].role
        _furnish(table, game, seat, first + place)
    mark_frontier(table, game)
    for other in range(game.n_seats):
        reveal_around(table, game, other)


@compiled
def clear_site(hex_: Hex) -> None:
    hex_.site, hex_.role = NO_SITE, Role.NONE


@compiled
def _furnish(table: Table, game: Game, seat: int, number: int) -> None:
    hex_ = game.hexes[number]
    role = hex_.role
    if role == Role.RAMPAGER or role == Role.KEEP or role == Role.TOWER:
        garrison(table, game, number, table.atlas.sites[hex_.site].garrisons[0])
    if role == Role.RAMPAGER:
        reveal_enemies(table, game, number)
        if not hex_.enemies.n:
            clear_site(hex_)
    elif role == Role.TOWER:
        deal_spells(game)
    elif role == Role.MONASTERY:
        deal(game.actions, game.lessons, 1)
    elif role == Role.RUINS:
        refill_tokens(game, game.ruins, table.atlas.ruin_hashes, Stream.RUINS)
        hex_.ruin = take_top(game.ruins.pile)
        hex_.ruin_is_hidden = hex_.ruin != NONE
        if sees_by_day(game, seat):
            reveal_ruin(table, game, number)
    elif role == Role.CITY:
        _found_city(table, game, seat, number)


@compiled
def _found_city(table: Table, game: Game, seat: int, number: int) -> None:
    scenario, hex_, city = table.atlas.scenario, game.hexes[number], game.cities[game.n_cities]
    hex_.city, city.hex, city.level = game.n_cities, number, scenario.city_levels[game.n_cities]
    game.n_cities += 1
    if not scenario.cities_closed:
        garrison(table, game, number, table.atlas.sites[hex_.site].garrisons[city.level - 1])
    if scenario.goal == Goal.FIND_CITY:
        meet_goal(table, game, seat)
