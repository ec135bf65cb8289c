"""Shields on sites and cities, and what they are worth."""

from sim.core.compiling import compiled
from sim.mage_knight.scenarios.kernel.atlas import Reward
from sim.mage_knight.scenarios.kernel.clock import meet_goal
from sim.mage_knight.scenarios.kernel.heroes import are_rivals, gain_fame
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.piles import put
from sim.mage_knight.scenarios.kernel.state import City, Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import N_SIDES, NONE, Event, Goal, Role
from sim.mage_knight.scenarios.kernel.tiles import clear_site


@compiled
def promise(table: Table, game: Game, seat: int, reward: Reward) -> None:
    """Its fame comes at once, and the rest when the turn ends (MK-G32)."""
    due = game.heroes[seat].turn.reward
    gain_fame(table, game, seat, reward.fame)
    due.random_crystals += reward.random_crystals
    due.crystal_sets += reward.crystal_sets
    due.artifacts += reward.artifacts
    due.treasures += reward.treasures
    due.spells += reward.spells
    due.actions += reward.actions
    due.units += reward.units


@compiled
def add_shield(city: City, seat: int) -> None:
    """MK-G75."""
    if not city.shields[seat]:
        city.first_shield[seat] = city.n_shields
    city.shields[seat] += 1
    city.n_shields += 1


@compiled
def _leader(game: Game, city: City, conqueror: int) -> int:
    """MK-G76."""
    leader = conqueror
    for seat in range(game.n_seats):
        lead = city.shields[seat] - city.shields[leader]
        if lead > 0 or (lead == 0 and city.first_shield[seat] < city.first_shield[leader]):
            leader = seat
    return leader


@compiled
def cities_conquered(game: Game) -> int:
    conquered = 0
    for place in range(game.n_cities):
        conquered += game.hexes[game.cities[place].hex].is_won
    return conquered


@compiled
def conquer(table: Table, game: Game, seat: int, number: int) -> None:
    hero, hex_, scenario = game.heroes[seat], game.hexes[number], table.atlas.scenario
    role = hex_.role
    if role == Role.DUNGEON and hex_.is_won:
        return  # MK-G72
    note(table, game, Event.CONQUERS, seat, hex_.site, number)
    if hex_.is_won:
        game.heroes[hex_.owner].conquests -= 1
    else:
        promise(table, game, seat, table.atlas.sites[hex_.site].reward)
    hex_.is_won, hex_.owner = 1, seat
    if role == Role.CITY:
        hex_.owner = _leader(game, game.cities[hex_.city], seat)
        if scenario.goal == Goal.CONQUER_CITIES and cities_conquered(game) == scenario.n_cities:
            meet_goal(table, game, seat)
    elif role == Role.KEEP or role == Role.TOWER or role == Role.MONASTERY:
        hero.conquests += 1
    else:
        hero.adventures += 1
    if role == Role.MONASTERY:
        clear_site(hex_)
    elif role == Role.RUINS:
        promise(table, game, seat, table.atlas.ruins[hex_.ruin].reward)
        put(game.ruins.discard, hex_.ruin)
        hex_.ruin = NONE


@compiled
def hand_bonus(table: Table, game: Game, seat: int, number: int) -> int:
    """MK-G35, MK-G104: for a turn that ends on a hex."""
    by_keep, city_bonus = False, 0
    for side in range(N_SIDES + 1):
        near = number if side == N_SIDES else game.hexes[number].neighbours[side]
        if near == NONE or not game.hexes[near].is_won:
            continue
        hex_ = game.hexes[near]
        if hex_.role == Role.KEEP:
            by_keep |= not are_rivals(table, seat, hex_.owner)
        elif hex_.role == Role.CITY and game.cities[hex_.city].shields[seat]:
            city_bonus = max(city_bonus, 2 if hex_.owner == seat else 1)
    keeps = 0
    for other in range(game.n_hexes if by_keep else 0):
        keeps += game.hexes[other].role == Role.KEEP and game.hexes[other].owner == seat
    return max(keeps, city_bonus)
