"""What a game costs, for studies that must end in good time. It changes no game."""

from sim.mage_knight.content import Content
from sim.mage_knight.scenarios.setups import Setup, rounds_of

_WORK_OF_A_ROUND = {"find-city": 0.0125, "conquer-cities": 0.083}
"""For one hero and the steady bot. A conquest has larger hands, and larger fights."""
_WORK_OF_BOTS = {"random": 0.03, "novice": 0.4, "steady": 1.0, "expert": 50.0}


def work_of_a_game(content: Content, setup: Setup) -> float:
    """In fifths of a second on one core."""
    others = (setup.players - 1) * _WORK_OF_BOTS[setup.against_bot or setup.bot]
    rounds = rounds_of(content, setup) * _WORK_OF_A_ROUND[content.scenarios[setup.scenario].goal]
    return rounds * (_WORK_OF_BOTS[setup.bot] + others)
