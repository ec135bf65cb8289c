"""What several reports say, in the same words."""

from collections.abc import Collection, Iterator, Sequence

from sim.core.english import counted, percent, some_of
from sim.reports.numerals import TOO_CLOSE
from sim.reports.sections import Section
from sim.studies.findings import TELLING_WIN_RATES

FIGURES = "The figures"
OTHER_BOTS = "With a weaker and a stronger bot"
LUCK_NOT_SKILL = (
    "An interval covers luck, not skill. These games show how far skill moves the answer."
)
TOO_CLOSE_NOTE = f"In a table, {TOO_CLOSE} is too close to call, allowing for the number compared."
RANK_NOTE = "A rank such as 2-4 spans the places that are too close to call."
MARGIN_NOTE = "The margin says how clearly a game ends: above 0 for a win, and below for a loss."
RANDOM_BOT = "The random bot plays blindly, so these figures say little of real games."


def games_played(counts: Collection[int]) -> str:
    most = counted(max(counts), "game")
    return most if min(counts) == max(counts) else f"{min(counts):,} to {most}"


def unfinished(count: int, games: int, which: str = "", first: int | None = None) -> str:
    return (
        f"Unfinished: {percent(count / games)} of games{which} ({count:,}) stopped at a limit on "
        "their length, and count as not won. With home-made content, look for an effect that sets "
        f"itself off.{f' The first is game {first}.' * (first is not None)}"
    )


def saturation(
    rates: Sequence[tuple[str, float]], metric: str, advice: str = "Read the margin too."
) -> Iterator[str]:
    """`rates` has each rate that changes are measured from, and where: `against Crab`, or ``."""
    low, high = TELLING_WIN_RATES
    outside = [
        f"{percent(rate)} {where}".strip() for where, rate in rates if not low <= rate <= high
    ]
    if outside:
        yield (
            f"The {metric} is {some_of(outside)}. Outside {low:.0%} to {high:.0%} it has little "
            f"room to move. {advice}"
        )


def brief_run(bot: str, lacking: str) -> Section:
    return Section(
        heading=OTHER_BOTS,
        text=f"This run is brief: it has only the {bot} bot, so it cannot say how much of the "
        f"answer is that bot's skill. Run it without --brief for other bots{lacking}.",
    )


def to_replay(index: object = "INDEX") -> str:
    return f"sim replay RUN {index}, where RUN is this report's folder"
