"""Steps and exploring (MK-G36 to MK-G44)."""

from sim.core.compiling import compiled
from sim.mage_knight.scenarios.kernel.clock import is_ending
from sim.mage_knight.scenarios.kernel.decisions import offer, push
from sim.mage_knight.scenarios.kernel.heroes import (
    are_rivals,
    gain_fame,
    gain_reputation,
    take_wounds,
)
from sim.mage_knight.scenarios.kernel.hexes import distance, next_tiles, slot_beyond
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.piles import take_top
from sim.mage_knight.scenarios.kernel.sighting import reveal_around
from sim.mage_knight.scenarios.kernel.state import Game, Turn
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import (
    CLOSED,
    EXPLORING_COST,
    MAX_PATH,
    N_SIDES,
    NONE,
    Act,
    Cause,
    Event,
    Meeting,
    Role,
    Stage,
    Task,
)
from sim.mage_knight.scenarios.kernel.tiles import lay_tile


@compiled
def hero_on(game: Game, seat: int, number: int) -> int:
    """Another hero who stands in the way, or NONE. The portal and cities hold any number."""
    role = game.hexes[number].role
    if role != Role.PORTAL and role != Role.CITY:
        for other in range(game.n_seats):
            if other != seat and game.heroes[other].hex == number:
                return other
    return NONE


@compiled
def may_attack(table: Table, game: Game, seat: int, other: int) -> bool:
    """MK-G91."""
    if not table.atlas.scenario.hero_combat or is_ending(game):
        return False
    return are_rivals(table, seat, other) and not game.heroes[other].is_face_down


@compiled
def starts_assault(table: Table, game: Game, seat: int, number: int) -> bool:
    hex_ = game.hexes[number]
    if hex_.role == Role.KEEP and hex_.is_won:
        return are_rivals(table, seat, hex_.owner)
    is_held = hex_.role == Role.KEEP or hex_.role == Role.TOWER or hex_.role == Role.CITY
    return is_held and not hex_.is_won


@compiled
def usual_cost(table: Table, game: Game, number: int) -> int:
    return table.atlas.terrains[game.hexes[number].terrain].costs[game.night]


@compiled
def is_safe(table: Table, game: Game, seat: int, number: int) -> bool:
    """MK-G42."""
    if usual_cost(table, game, number) >= CLOSED or game.hexes[number].role == Role.RAMPAGER:
        return False
    return not starts_assault(table, game, seat, number) and hero_on(game, seat, number) == NONE


@compiled
def rampagers_around(game: Game, number: int) -> int:
    """The sides of a hex, one bit each."""
    sides = 0
    for side in range(N_SIDES):
        neighbour = game.hexes[number].neighbours[side]
        sides |= (neighbour != NONE and game.hexes[neighbour].role == Role.RAMPAGER) << side
    return sides


@compiled
def provoked_by(game: Game, start: int, end: int) -> int:
    """MK-G38: the sides of the hex entered, one bit each, whose rampagers a step provokes."""
    for side in range(N_SIDES):
        if game.hexes[end].neighbours[side] == start:
            flanks = 1 << (side + 1) % N_SIDES | 1 << (side - 1) % N_SIDES
            return rampagers_around(game, end) & flanks
    return 0


@compiled
def may_enter(table: Table, game: Game, seat: int, number: int, provoked: int) -> bool:
    """Whatever its terrain costs."""
    hex_ = game.hexes[number]
    if hex_.role == Role.RAMPAGER or table.atlas.terrains[hex_.terrain].is_sea:
        return False
    if hex_.role == Role.CITY:
        return not table.atlas.scenario.cities_closed
    other = hero_on(game, seat, number)
    if other == NONE:
        return True
    if provoked:
        return False
    if hex_.role == Role.KEEP and hex_.owner == other:
        return may_attack(table, game, seat, other)
    return not starts_assault(table, game, seat, number)


@compiled
def offer_step(table: Table, game: Game, seat: int, number: int) -> None:
    hero = game.heroes[seat]
    cost = hero.turn.costs[game.hexes[number].terrain]
    if cost < CLOSED and cost <= hero.turn.move and hero.turn.n_path < MAX_PATH:
        provoked = 0 if hero.turn.far_reach else provoked_by(game, hero.hex, number)
        if may_enter(table, game, seat, number, provoked):
            offer(game, Act.STEP, number, 0)


@compiled
def offer_steps(table: Table, game: Game, seat: int) -> None:
    hero = game.heroes[seat]
    if hero.turn.far_reach:
        for number in range(game.n_hexes):
            if 0 < distance(game, hero.hex, number) <= 2:
                offer_step(table, game, seat, number)
        return
    for side in range(N_SIDES):
        if game.hexes[hero.hex].neighbours[side] != NONE:
            offer_step(table, game, seat, game.hexes[hero.hex].neighbours[side])


@compiled
def offer_exploring(game: Game, seat: int) -> None:
    hero = game.heroes[seat]
    if hero.turn.move < EXPLORING_COST:
        return
    _offer_slots(game, hero.hex)
    for side in range(N_SIDES if hero.turn.far_reach else 0):
        if game.hexes[hero.hex].neighbours[side] != NONE:
            _offer_slots(game, game.hexes[hero.hex].neighbours[side])


@compiled
def _offer_slots(game: Game, number: int) -> None:
    for side in range(N_SIDES):
        if game.hexes[number].frontier >> side & 1:
            offer(game, Act.EXPLORE, number, side)


@compiled
def explore(table: Table, game: Game, seat: int, number: int, side: int) -> None:
    hero, hex_ = game.heroes[seat], game.hexes[number]
    hero.turn.move -= EXPLORING_COST
    hero.turn.has_moved = 1
    hero.n_explored += 1
    tile = take_top(next_tiles(game))
    lay_tile(table, game, seat, tile, slot_beyond(hex_, side, 0), slot_beyond(hex_, side, 1))
    gain_fame(table, game, seat, table.atlas.scenario.exploring_fame)


@compiled
def step(table: Table, game: Game, seat: int, number: int) -> None:
    turn = game.heroes[seat].turn
    cost = turn.costs[game.hexes[number].terrain]
    turn.move -= cost
    note(table, game, Event.STEP, seat, number, cost)
    _enter(table, game, seat, number, not turn.far_reach)


@compiled
def arrive(table: Table, game: Game, seat: int, number: int, cost: int) -> None:
    """Enter a hex by an effect, which provokes nobody."""
    game.heroes[seat].turn.move -= cost
    note(table, game, Event.STEP, seat, number, cost)
    _enter(table, game, seat, number, False)


@compiled
def start_action(turn: Turn, stage: int) -> None:
    """MK-G27."""
    turn.stage = stage
    turn.move = turn.influence = 0


@compiled
def _enter(table: Table, game: Game, seat: int, number: int, provokes: bool) -> None:
    hero, turn = game.heroes[seat], game.heroes[seat].turn
    provoked = provoked_by(game, hero.hex, number) if provokes else 0
    if turn.n_path < MAX_PATH:
        turn.path[turn.n_path] = hero.hex
        turn.n_path += 1
    hero.hex, turn.has_moved = number, 1
    reveal_around(table, game, seat)
    if starts_assault(table, game, seat, number):
        start_action(turn, Stage.DONE)
        gain_reputation(table, game, seat, table.atlas.sites[game.hexes[number].site].reputation)
        owner = hero_on(game, seat, number)
        if owner == NONE:
            push(game, Task.ENCOUNTER, seat, Meeting.ASSAULT, provoked)
        else:
            push(game, Task.HERO_COMBAT, seat, owner, 0)
    elif provoked:
        start_action(turn, Stage.DONE)
        push(game, Task.ENCOUNTER, seat, Meeting.PROVOKED, provoked)


@compiled
def step_back(table: Table, game: Game, seat: int) -> None:
    hero = game.heroes[seat]
    if hero.turn.n_path:
        hero.turn.n_path -= 1
        hero.hex = hero.turn.path[hero.turn.n_path]
        note(table, game, Event.RETREATS, seat, hero.hex, 0)


@compiled
def withdraw(table: Table, game: Game, seat: int) -> None:
    """MK-G42."""
    hero = game.heroes[seat]
    while hero.turn.n_path and not is_safe(table, game, seat, hero.hex):
        step_back(table, game, seat)
        take_wounds(table, game, seat, 1, 0, Cause.WITHDRAWAL)
