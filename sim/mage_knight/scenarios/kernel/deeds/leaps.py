"""Moving several hexes at once by an effect."""

from sim.core.compiling import compiled
from sim.mage_knight.combat.kernel.terms import Rule
from sim.mage_knight.scenarios.kernel.decisions import offer, push
from sim.mage_knight.scenarios.kernel.deeds.records import Use
from sim.mage_knight.scenarios.kernel.deeds.terms import Boon, Job
from sim.mage_knight.scenarios.kernel.deeds.uses import leap_cost
from sim.mage_knight.scenarios.kernel.moving import (
    arrive,
    hero_on,
    is_safe,
    may_attack,
    may_enter,
    starts_assault,
)
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import MAX_PATH, N_SIDES, NONE, Act, Stage, Task


@compiled
def mark_leaps(table: Table, game: Game, seat: int, use: Use) -> None:
    """Write in `game.ranks` the hexes that a leap takes to each hex, or 0 where it cannot end."""
    spaces = game.ranks
    for number in range(game.n_hexes):
        spaces[number] = NONE
    spaces[game.heroes[seat].hex] = 0
    for reach in range(use.leap.spaces):
        for number in range(game.n_hexes):
            for side in range(N_SIDES if spaces[number] == reach else 0):
                beyond = game.hexes[number].neighbours[side]
                if beyond != NONE and spaces[beyond] == NONE:
                    terrain = game.hexes[beyond].terrain
                    if not (use.leap.avoids >> terrain & 1 or table.atlas.terrains[terrain].is_sea):
                        spaces[beyond] = reach + 1
    for number in range(game.n_hexes):
        if spaces[number] <= 0 or not _may_end(table, game, seat, use, number):
            spaces[number] = 0


@compiled
def _may_end(table: Table, game: Game, seat: int, use: Use, number: int) -> bool:
    if not may_enter(table, game, seat, number, 0):
        return False
    if not use.leap.assaults:
        return is_safe(table, game, seat, number)
    other = hero_on(game, seat, number)
    if other != NONE:
        return may_attack(table, game, seat, other)
    return starts_assault(table, game, seat, number)


@compiled
def find_leaps(table: Table, game: Game, seat: int, use: Use, offers: bool) -> bool:
    """Whether the hero can afford any. With `offers`, each becomes an option."""
    turn, found = game.heroes[seat].turn, False
    move = turn.move if offers else turn.move + use.move
    if turn.stage != Stage.MOVING or turn.n_path >= MAX_PATH or leap_cost(use, 1) > move:
        return False
    mark_leaps(table, game, seat, use)
    for number in range(game.n_hexes):
        if game.ranks[number] and leap_cost(use, game.ranks[number]) <= move:
            found = True
            if offers:
                offer(game, Act.PICK, number, leap_cost(use, game.ranks[number]))
    return found


@compiled
def leap(table: Table, game: Game, seat: int, use: Use, number: int, cost: int) -> None:
    turn = game.heroes[seat].turn
    if use.leap.assaults:
        turn.mana.rules |= Rule.IGNORE_SITE_FORTIFICATION
    arrive(table, game, seat, number, cost)
    if use.leap.assaults and turn.stage == Stage.MOVING:  # On a hero, with no site to assault.
        turn.stage, turn.move = Stage.DONE, 0
        push(game, Task.HERO_COMBAT, seat, hero_on(game, seat, number), 0)
    offer_harvest(game, seat)


@compiled
def offer_harvest(game: Game, seat: int) -> None:
    if game.heroes[seat].turn.effects.boons[Boon.HARVESTS]:
        push(game, Job.HARVEST, seat, 0, 0)
