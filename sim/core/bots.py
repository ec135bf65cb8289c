"""The four bots that every game has."""

from sim.core.names import NameIndex

BOTS = ("random", "novice", "steady", "expert")
"""From the weakest to the strongest."""
DEFAULT_BOT = "steady"
LOOK_AHEAD_BOT = "expert"


def read_bot(name: object) -> str:
    return NameIndex.of_words("bot", BOTS).find(str(name))


def neighbours_of(bot: str) -> list[str]:
    """The next weaker and the next stronger, where there are such."""
    rank = BOTS.index(read_bot(bot))
    return [other for place, other in enumerate(BOTS) if abs(place - rank) == 1]
