"""What a game costs, for studies that must end in good time. It changes no game."""

from sim.mage_knight.content import Content
from sim.mage_knight.scenarios.setups import Setup, rounds_of

_BATCH_SECONDS = 0.2
# One hero's round on one core, in seconds: about a fifth more than was measured.
_SEEKING = {"random": 0.00015, "novice": 0.001, "steady": 0.0025, "expert": 0.1}
_CONQUERING_AS_RIVALS = {"random": 0.00015, "novice": 0.0022, "steady": 0.0065, "expert": 0.12}
_CONQUERING_AS_A_TEAM = {**_CONQUERING_AS_RIVALS, "steady": 0.011}
"""A team meets higher cities, whose fights take the solver longer."""


def work_of_a_game(content: Content, setup: Setup) -> float:
    """In batches."""
    scenario = content.scenarios[setup.scenario]
    seconds = _CONQUERING_AS_A_TEAM if scenario.is_team(setup.players) else _CONQUERING_AS_RIVALS
    seconds = _SEEKING if scenario.goal == "find-city" else seconds
    others = (setup.players - 1) * seconds[setup.against_bot or setup.bot]
    return rounds_of(content, setup) * (seconds[setup.bot] + others) / _BATCH_SECONDS
