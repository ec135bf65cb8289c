"""What the scenario study finds. Saved runs hold these records, so their fields must last."""

from dataclasses import dataclass
from typing import Any

from sim.core.statistics import Estimate

CAUSES = ("rampager", "stronghold", "adventure", "city", "own_card", "withdrawal", "rival")
CATEGORIES = ("knowledge", "loot", "leader", "conqueror", "adventurer", "beating")
PARTS = ("fame", *CATEGORIES, "cities", "titles", "mission_points")
VARIED = ("players", "city_levels", "bot")


@dataclass(frozen=True, kw_only=True)
class Profile:
    """How some heroes' games went. `first_place` is None where they have no rivals.

    `scores` counts the heroes that ended with each score, and `scores_at_goal` those of them whose
    game reached the goal.
    """

    games: int
    unfinished: int
    win_rate: Estimate
    first_place: Estimate | None
    score: Estimate
    fame: Estimate
    rounds: Estimate
    margin: Estimate
    scores: dict[int, int]
    scores_at_goal: dict[int, int]

    def score_quantile(self, share: float) -> int:
        """The lowest score that at least this share of heroes did not pass."""
        wanted, seen = share * sum(self.scores.values()), 0
        for score in sorted(self.scores):
            seen += self.scores[score]
            if seen >= wanted:
                break
        return score


@dataclass(frozen=True, kw_only=True)
class Course:
    """Mean fame after each round, and the mean wounds that each cause dealt in a game."""

    fame_by_round: tuple[Estimate, ...]
    wounds: dict[str, Estimate]


@dataclass(frozen=True, kw_only=True)
class Place:
    """A hero or a seat, ranked by score among its like."""

    id: str
    name: str
    first_rank: int
    last_rank: int
    too_close_to: tuple[str, ...]
    profile: Profile


@dataclass(frozen=True, kw_only=True)
class HeroRow(Place):
    bot: str
    course: Course


@dataclass(frozen=True, kw_only=True)
class Variation:
    """The scenario with one of `VARIED` at another value. The run's own value has no changes."""

    value: str
    name: str
    profile: Profile
    delta: Estimate | None = None
    score_delta: Estimate | None = None
    moves_goal: bool = False
    moves_score: bool = False
    seats: tuple[Place, ...] = ()


@dataclass(frozen=True, kw_only=True)
class TacticWorth:
    """Taking a tactic at the first chance, less taking another of the same time of day.

    `taken` is the share of its games in which that chance came, and `picked` the share of the
    run's own games in which the bot took it.
    """

    tactic: str
    name: str
    night: bool
    games: int
    delta: Estimate
    win_delta: Estimate
    too_close_to_call: bool
    taken: Estimate
    picked: Estimate


@dataclass(frozen=True, kw_only=True)
class SideStudies:
    """`varied` is by one of `VARIED`, and `tactics` run from the best of each time of day."""

    varied: dict[str, tuple[Variation, ...]]
    tactics: tuple[TacticWorth, ...]
    games: int


@dataclass(frozen=True, kw_only=True)
class Spot:
    """A hex. `site` is a name and `role` its kind; `owner` is a place in `GameMap.trails`."""

    q: int
    r: int
    tile: str
    terrain: str
    site: str
    role: str
    is_won: bool
    owner: int | None


@dataclass(frozen=True, kw_only=True)
class Step:
    q: int
    r: int
    round: int
    turn: int
    fought: bool


@dataclass(frozen=True, kw_only=True)
class Trail:
    hero: str
    steps: tuple[Step, ...]


@dataclass(frozen=True, kw_only=True)
class GameMap:
    """The map as a game left it, with all that it takes to draw it."""

    index: int
    title: str
    spots: tuple[Spot, ...]
    trails: tuple[Trail, ...]


@dataclass(frozen=True, kw_only=True)
class PlayedSetup:
    setup: dict[str, Any]
    games: int


@dataclass(frozen=True, kw_only=True)
class ScenarioRow:
    """One scenario. Its games start at `first_index` among the run's, set-up by set-up.

    `heroes` run from the highest score. `parts` has each one's mean points. `typical` is the index
    of a game with the commoner outcome and its median score, and `first_unfinished` an index too.
    """

    scenario: str
    name: str
    players: int
    city_levels: tuple[int, ...]
    goal: str
    setting: str
    first_index: int
    played: tuple[PlayedSetup, ...]
    profile: Profile
    course: Course
    parts: dict[str, Estimate]
    heroes: tuple[HeroRow, ...]
    seats: tuple[Place, ...]
    typical: int
    first_unfinished: int | None
    typical_map: GameMap | None = None
    side_studies: SideStudies | None = None


@dataclass(frozen=True, kw_only=True)
class ScenarioDifficulty:
    """`scenarios` are in the order in which they were asked for and played."""

    scenarios: tuple[ScenarioRow, ...]
    bot: str
    against_bot: str | None
    pvp: bool
    custom: tuple[str, ...]
    seed: int
    seconds: float
    resumed_games: int

    @property
    def games(self) -> int:
        return sum(each.games for row in self.scenarios for each in row.played)

    @property
    def heroes(self) -> list[HeroRow]:
        return [hero for row in self.scenarios for hero in row.heroes]

    @property
    def precision(self) -> float:
        """The half-width of the widest interval of a hero's goal rate."""
        return max(hero.profile.win_rate.half_width for hero in self.heroes)

    @property
    def score_precision(self) -> float:
        return max(hero.profile.score.half_width for hero in self.heroes)
