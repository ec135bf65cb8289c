"""What a win is worth."""

from sim.core.compiling import compiled


@compiled
def winners_fame(level: int, fame: int, losers_level: int, losers_fame: int) -> int:
    """MK-G100."""
    if level < losers_level:
        return 1 + 2 * (losers_level - level)
    return 1 if level == losers_level and fame < losers_fame else 0
