"""What the difficulty study finds. Saved runs hold these records, so their fields must last."""

from dataclasses import dataclass

from sim.core.statistics import Estimate
from sim.studies.findings import Contrast

WINS = ("nemesis-slain", "outlasted")
LOSSES = ("gravehold-fell", "all-exhausted", "nemesis-goal")
ENDINGS = (*WINS, *LOSSES, "unfinished")
DEALT = ("mage", "card")
VARIED = ("players", "level", "bot")
FEWEST_TO_DESCRIBE = 20
"""Fewer wins, or losses, than this say too little of what they are like."""

Breakdowns = dict[str, tuple[Contrast, ...]]
"""Contrasts by what they are of: one of `DEALT` or `VARIED`."""


@dataclass(frozen=True, kw_only=True)
class Ending:
    """The games that ended one way. `example` is the index of the first."""

    games: int
    by_player_turns: dict[int, int]
    example: int


@dataclass(frozen=True, kw_only=True)
class Closeness:
    """What was left at the end. A mean is None if too few games were won, or lost."""

    wins_by_gravehold_life: dict[int, int]
    gravehold_life_in_wins: Estimate | None
    wins_with_exhaustion: Estimate | None
    nemesis_life_in_losses: Estimate | None


@dataclass(frozen=True, kw_only=True)
class Row:
    """One nemesis. Its games start at `first_index` among the run's."""

    nemesis: str
    name: str
    rating: int | None
    first_index: int
    games: int
    win_rate: Estimate
    player_turns: Estimate
    margin: Estimate
    first_rank: int
    last_rank: int
    too_close_to: tuple[str, ...]
    endings: dict[str, Ending]
    closeness: Closeness
    dealt: Breakdowns

    def count(self, *endings: str) -> int:
        return sum(self.endings[ending].games for ending in endings if ending in self.endings)


@dataclass(frozen=True, kw_only=True)
class Course:
    """Life after each player turn, from the first, as lower quartile, median and upper quartile."""

    gravehold: tuple[tuple[float, float, float], ...]
    nemesis: tuple[tuple[float, float, float], ...]


@dataclass(frozen=True, kw_only=True)
class Harm:
    """The damage that one nemesis card deals in a mean game, whether or not it is drawn."""

    card: str
    name: str
    to_gravehold: float
    to_players: float
    total: Estimate


@dataclass(frozen=True, kw_only=True)
class CloserLook:
    """The side studies of one nemesis. `course` and `harms` come from `replayed` games."""

    varied: Breakdowns
    replayed: int
    course: Course
    harms: tuple[Harm, ...]


@dataclass(frozen=True, kw_only=True)
class SideStudies:
    """`varied` holds means over the nemeses, and `games` counts only the varied set-ups."""

    nemeses: dict[str, CloserLook]
    varied: Breakdowns
    games: int


@dataclass(frozen=True, kw_only=True)
class Difficulty:
    """Rows run from the easiest nemesis to the hardest. `dealt` holds means over them."""

    rows: tuple[Row, ...]
    dealt: Breakdowns
    rating_correlation: Estimate | None
    players: int
    level: str
    bot: str
    setting: tuple[str, ...]
    seed: int
    seconds: float
    resumed_games: int
    side_studies: SideStudies | None = None

    @property
    def games(self) -> int:
        return sum(row.games for row in self.rows)

    @property
    def precision(self) -> float:
        """The half-width of the widest interval of a win rate."""
        return max(row.win_rate.half_width for row in self.rows)
