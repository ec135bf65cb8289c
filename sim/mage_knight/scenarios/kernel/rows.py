"""What is kept of a finished game."""

from typing import Annotated

from sim.core.compiling import compiled
from sim.core.records import Int8, Int16
from sim.mage_knight.scenarios.kernel.conquests import cities_conquered
from sim.mage_knight.scenarios.kernel.scoring import WOUND_POINTS
from sim.mage_knight.scenarios.kernel.state import Game, Hero
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import (
    MAX_ROUNDS,
    MAX_SEATS,
    N_CATEGORIES,
    N_CAUSES,
    Category,
    Goal,
)

_EXPLORING_SHARE = 0.25
"""Of the way to a conquest."""


class Result:
    """One hero's game."""

    kind: Int16
    score: Int16
    fame: Int16
    level: Int16
    reputation: Int16
    turns: Int16
    fights: Int16
    defeated: Int16
    explored: Int16
    units: Int16
    wounds: Int16
    points: Annotated[list[Int16], N_CATEGORIES]
    wounds_by_cause: Annotated[list[Int16], N_CAUSES]
    fame_by_round: Annotated[list[Int16], MAX_ROUNDS]
    tactic_by_round: Annotated[list[Int8], MAX_ROUNDS]


class Outcome:
    """One game. The caller gives `seed` and `index`."""

    seed: int
    index: int
    margin: float
    ending: Int16
    focus: Int16
    rounds: Int16
    tiles: Int16
    cities: Int16
    mission_points: Int16
    heroes: Annotated[list[Result], MAX_SEATS]


@compiled
def fill_outcome(table: Table, game: Game, outcome: Outcome) -> None:
    outcome.margin = _margin(table, game)
    outcome.ending, outcome.focus, outcome.rounds = game.ending, game.focus, game.round
    outcome.tiles, outcome.mission_points = game.n_tiles, game.mission_points
    outcome.cities = cities_conquered(game)
    for seat in range(game.n_seats):
        _fill_result(game, game.heroes[seat], outcome.heroes[seat])


@compiled
def _fill_result(game: Game, hero: Hero, result: Result) -> None:
    result.kind, result.score, result.fame = hero.kind, hero.score, hero.fame
    result.level, result.reputation, result.units = hero.level, hero.reputation, hero.n_units
    result.turns, result.fights = hero.n_turns, hero.n_fights
    result.defeated, result.explored = hero.n_defeated, hero.n_explored
    result.wounds = hero.points[Category.BEATING] // WOUND_POINTS
    for category in range(N_CATEGORIES):
        result.points[category] = hero.points[category]
    for cause in range(N_CAUSES):
        result.wounds_by_cause[cause] = hero.wounds_by_cause[cause]
    for past in range(MAX_ROUNDS):
        is_over = past + 1 < game.round
        result.fame_by_round[past] = hero.fame_by_round[past] if is_over else hero.fame
        result.tactic_by_round[past] = hero.tactic_by_round[past]


@compiled
def _margin(table: Table, game: Game) -> float:
    """Above 0, the share of rounds left, this one included. Below, the share of the way to go."""
    scenario = table.atlas.scenario
    if game.goal_is_met:
        return (scenario.rounds - game.round + 1) / scenario.rounds
    opening = 2 if scenario.is_wedge else 3
    to_explore = scenario.n_countryside + scenario.n_core + scenario.n_cities - opening
    unexplored = game.tile_deck.n / to_explore
    if scenario.goal == Goal.FIND_CITY:
        return -unexplored
    standing = float(scenario.n_cities - game.n_cities)
    for place in range(game.n_cities):
        city = game.cities[place]
        defenders = game.hexes[city.hex].enemies.n
        standing += defenders / max(1, defenders + city.n_shields)
    return -_EXPLORING_SHARE * unexplored - (1 - _EXPLORING_SHARE) * standing / scenario.n_cities
