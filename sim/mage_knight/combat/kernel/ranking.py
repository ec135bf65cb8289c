"""Short lists of numbers, kept from high to low."""

from sim.core.compiling import compiled
from sim.mage_knight.combat.kernel.workspace import Ranking


@compiled
def rank(ranking: Ranking, number: int) -> None:
    place = ranking.count
    ranking.count += 1
    while place and ranking.entries[place - 1] < number:
        ranking.entries[place] = ranking.entries[place - 1]
        place -= 1
    ranking.entries[place] = number


@compiled
def sum_of_top(ranking: Ranking, count: int) -> int:
    total = 0
    for place in range(min(count, ranking.count)):
        total += ranking.entries[place]
    return total


@compiled
def count_to_reach(ranking: Ranking, skipped: int, goal: int) -> int:
    """How many entries, after the first `skipped`, it takes to add up to the goal."""
    place = skipped
    while goal > 0 and place < ranking.count:
        goal -= ranking.entries[place]
        place += 1
    return place - skipped
