"""Drawing enemy tokens, and turning tokens up (MK-G48)."""

from sim.core.compiling import compiled
from sim.core.references import lowest_bit
from sim.mage_knight.scenarios.kernel.atlas import Group
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.piles import Stream, join, put, refill_tokens, take_top
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import N_SIDES, NONE, Event, Role


@compiled
def draw_enemy(table: Table, game: Game, pile: int) -> int:
    """NONE if the pile and its discards are both empty."""
    tokens = game.tokens[pile]
    refill_tokens(game, tokens, table.atlas.enemy_hashes, Stream.TOKENS + pile)
    return take_top(tokens.pile)


@compiled
def discard_enemy(table: Table, game: Game, enemy: int) -> None:
    put(game.tokens[table.atlas.enemies[enemy].pile].discard, enemy)


@compiled
def station(table: Table, game: Game, number: int, pile: int) -> None:
    """A token of a pile goes on a hex, face down."""
    hex_, enemy = game.hexes[number], draw_enemy(table, game, pile)
    if enemy != NONE:
        hex_.hidden |= 1 << hex_.enemies.n
        join(hex_.enemies, enemy)


@compiled
def garrison(table: Table, game: Game, number: int, piles: Group) -> None:
    for place in range(piles.n):
        station(table, game, number, piles.kinds[place])


@compiled
def reveal_enemies(table: Table, game: Game, number: int) -> None:
    hex_ = game.hexes[number]
    while hex_.hidden:
        note(table, game, Event.REVEALED, NONE, hex_.enemies.kinds[lowest_bit(hex_.hidden)], number)
        hex_.hidden &= hex_.hidden - 1


@compiled
def reveal_ruin(table: Table, game: Game, number: int) -> None:
    hex_ = game.hexes[number]
    if hex_.ruin_is_hidden:
        hex_.ruin_is_hidden = 0
        note(table, game, Event.RUIN, NONE, hex_.ruin, number)


@compiled
def sees_by_day(game: Game, seat: int) -> bool:
    return not game.night or (seat != NONE and game.heroes[seat].turn.sees_as_by_day != 0)


@compiled
def reveal_around(table: Table, game: Game, seat: int) -> None:
    here = game.heroes[seat].hex
    reveal_ruin(table, game, here)
    for side in range(N_SIDES):
        number = game.hexes[here].neighbours[side]
        if number != NONE and game.hexes[number].hidden:
            role = game.hexes[number].role
            is_manned = role == Role.KEEP or role == Role.TOWER
            if role == Role.CITY or (is_manned and sees_by_day(game, seat)):
                reveal_enemies(table, game, number)
