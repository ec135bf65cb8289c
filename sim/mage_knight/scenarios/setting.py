"""A set-up in words."""

from sim.core.english import counted, listing
from sim.mage_knight.content import Content
from sim.mage_knight.scenarios.setups import Setup, city_levels_of, rounds_of


def goal_in_words(content: Content, setup: Setup) -> str:
    """As in "to find the city"."""
    scenario = content.scenarios[setup.scenario]
    cities = scenario.layouts[setup.players].cities
    if scenario.goal == "find-city":
        return f"to find {'the' if cities == 1 else 'a'} city"
    return f"to conquer {({1: 'the city', 2: 'both cities'}).get(cities, f'all {cities} cities')}"


def setup_in_words(content: Content, setup: Setup) -> str:
    who = "One hero has"
    if setup.players > 1:
        is_team = content.scenarios[setup.scenario].cooperative
        who = f"A team of {setup.players} has" if is_team else f"{setup.players} rivals have"
    levels = city_levels_of(content, setup)
    at_levels = ""
    if levels:
        at_levels = f", of level {listing(map(str, levels if len({*levels}) > 1 else levels[:1]))}"
    rounds = counted(rounds_of(content, setup), "round")
    return f"{who} {rounds} {goal_in_words(content, setup)}{at_levels}."
