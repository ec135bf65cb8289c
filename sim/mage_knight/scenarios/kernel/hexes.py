"""The map's geometry, in axial coordinates, and where tiles may lie (MK-G44 to MK-G47)."""

from sim.core.compiling import compiled
from sim.core.references import count_bits, lowest_bit
from sim.mage_knight.scenarios.kernel.atlas import Pile, Scenario
from sim.mage_knight.scenarios.kernel.state import Game, Hex
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import MAX_TILES, N_SIDES, NONE, TILE_SIZE

_Q_STEPS = 0x100122
_R_STEPS = 0x012210
"""A digit for each side, the first lowest: its step plus 1."""
_PLACES = 0x5341620
"""A digit for each value of (q + 5r) mod 7: the hex's place in its tile."""


@compiled
def q_step(side: int) -> int:
    return (_Q_STEPS >> 4 * side & 15) - 1


@compiled
def r_step(side: int) -> int:
    return (_R_STEPS >> 4 * side & 15) - 1


@compiled
def _length(q: int, r: int) -> int:
    """Slots touch by the same six steps as hexes, so this measures both."""
    return (abs(q) + abs(r) + abs(q + r)) >> 1


@compiled
def distance(game: Game, start: int, end: int) -> int:
    here, there = game.hexes[start], game.hexes[end]
    return _length(here.q - there.q, here.r - there.r)


@compiled
def slot_beyond(hex_: Hex, side: int, axis: int) -> int:
    """The a (axis 0) or the b (axis 1) of the slot that holds a hex's neighbour."""
    q, r = hex_.q + q_step(side), hex_.r + r_step(side)
    place = _PLACES >> 4 * ((q + 5 * r) % TILE_SIZE) & 15
    if place:
        q, r = q - q_step(place - 1), r - r_step(place - 1)
    return -(2 * q + 3 * r) // TILE_SIZE if axis else (3 * q + r) // TILE_SIZE


@compiled
def add_hexes(game: Game, a: int, b: int) -> None:
    """Seven empty hexes in a slot, linked to their neighbours."""
    game.slots[2 * game.n_tiles], game.slots[2 * game.n_tiles + 1] = a, b
    game.n_tiles += 1
    for place in range(TILE_SIZE):
        hex_ = game.hexes[game.n_hexes]
        hex_.q = 3 * a + b + (q_step(place - 1) if place else 0)
        hex_.r = -2 * a - 3 * b + (r_step(place - 1) if place else 0)
        hex_.owner = hex_.city = hex_.ruin = NONE
        for side in range(N_SIDES):
            hex_.neighbours[side] = NONE
        for other in range(game.n_hexes):
            if distance(game, game.n_hexes, other) == 1:
                _link(game, game.n_hexes, other)
        game.n_hexes += 1


@compiled
def _link(game: Game, new: int, old: int) -> None:
    here, there = game.hexes[new], game.hexes[old]
    for side in range(N_SIDES):
        if there.q - here.q == q_step(side) and there.r - here.r == r_step(side):
            here.neighbours[side] = old
            there.neighbours[(side + N_SIDES // 2) % N_SIDES] = new


@compiled
def _touching(game: Game, a: int, b: int) -> int:
    """The tiles that touch a slot, one bit each."""
    tiles = 0
    for tile in range(game.n_tiles):
        tiles |= (_length(game.slots[2 * tile] - a, game.slots[2 * tile + 1] - b) == 1) << tile
    return tiles


@compiled
def _is_inland(scenario: Scenario, a: int, b: int) -> bool:
    if scenario.is_wedge:
        return a >= 0 and b >= 0
    return a >= 0 and a + b >= 0 and scenario.first_column <= b <= scenario.last_column


@compiled
def next_tiles(game: Game) -> Pile:
    """The pile that exploring takes from."""
    return game.tile_deck if game.tile_deck.n else game.spare_tiles


@compiled
def may_lie(table: Table, game: Game, a: int, b: int) -> bool:
    """Whether the next tile, by its back, may lie in an empty slot."""
    scenario, pile = table.atlas.scenario, next_tiles(game)
    if not pile.n or game.n_tiles == MAX_TILES or not _is_inland(scenario, a, b):
        return False
    if scenario.free_placement:
        return True
    is_core = table.atlas.tiles[pile.kinds[pile.n - 1]].is_core
    if is_core and scenario.is_wedge and not (a and b):
        return False
    touching = _touching(game, a, b)
    if not game.tile_deck.n:
        return count_bits(touching) >= 3
    if is_core or count_bits(touching) != 1:
        return count_bits(touching) >= 2
    only = lowest_bit(touching)
    return count_bits(_touching(game, game.slots[2 * only], game.slots[2 * only + 1])) >= 2


@compiled
def mark_frontier(table: Table, game: Game) -> None:
    """Each slot that a hex faces is marked on one side only."""
    for number in range(game.n_hexes):
        hex_ = game.hexes[number]
        hex_.frontier = 0
        for side in range(N_SIDES):
            if hex_.neighbours[side] != NONE:
                continue
            a, b = slot_beyond(hex_, side, 0), slot_beyond(hex_, side, 1)
            before = (side - 1) % N_SIDES
            repeats = a == slot_beyond(hex_, before, 0) and b == slot_beyond(hex_, before, 1)
            hex_.frontier |= (not repeats and may_lie(table, game, a, b)) << side
