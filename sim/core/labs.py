"""What the balance studies know of a game: its set-up flags, and how to put an entry on trial."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

if TYPE_CHECKING:
    import polars as pl

    from sim.core.games import PlayableGame

Choices = Mapping[str, Any]
"""The set-up flags that were given, by name: lists of strings, strings, numbers and True."""


class Choice(NamedTuple):
    """A set-up flag. `--die-used` is named `die_used`."""

    name: str
    takes: Literal["names", "name", "number", "nothing"]
    help: str
    may_be_file: bool = False
    are_numbers: bool = False


def flag_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"


@dataclass(frozen=True)
class Metric:
    """A column of the games whose mean can be studied. `least` and `most` are its usual ends.

    Its mean is never below `least`, unless it `is_unbounded`. A rate ignores `decimals`.
    One that `is_reward` can grow with the danger, so it does not say whether a game is easier.
    """

    column: str
    name: str
    least: float = 0.0
    most: float = 1.0
    is_rate: bool = True
    more_is_better: bool = True
    is_unbounded: bool = False
    decimals: int = 3
    is_reward: bool = False

    @property
    def floor(self) -> float:
        return -math.inf if self.is_unbounded else self.least

    @property
    def key(self) -> str:
        """What a result calls the mean, as in `win_rate`."""
        return self.name.replace(" ", "_")

    @property
    def noun(self) -> str:
        """The name in the singular, for a sentence."""
        return f"number of {self.name}" if self.name.endswith("s") else self.name


WIN_RATE = Metric("won", "win rate")
MARGIN = Metric("margin", "margin", least=-1.0, is_rate=False)


@dataclass(frozen=True)
class Kind:
    """Entries that are ranked together.

    Attributes:
        entries: Their kind in content files.
        plural: As in "supply cards".
        baseline: What one is compared with, as in "a random other card of its type".
        is_zero_sum: Whether an entry takes the place of a peer and pays its price, so that a fair
            one has a strength of 0.
        is_hostile: Whether an entry works against the player.
        use: What the player does with one that is at hand, as in "bought".
        is_never_bought_if_absent: Whether the baseline is the same games at any cost of the entry.
    """

    entries: str
    plural: str
    baseline: str
    is_zero_sum: bool = False
    is_hostile: bool = False
    use: str = "used"
    is_never_bought_if_absent: bool = False


@dataclass(frozen=True)
class Subject:
    """An entry on trial. `kind` is a key of `Lab.kinds`, and `group` a type, such as "spell".

    One that is not `is_usual` is studied only when it is named. `copies` is for entries that
    come in differing numbers.
    """

    kind: str
    id: str
    name: str
    group: str
    cost: int | None = None
    is_usual: bool = True
    copies: int | None = None


@dataclass(frozen=True)
class Arena:
    """One opponent, with the set-up in which it is met. An overall figure weighs all alike.

    Each `stride` games in a row share their luck, as two do that only swap seats, and so are one
    observation. All arenas of a study have the same. `work` is that of one game, in batches, where
    the game's batch size does not tell it.
    """

    id: str
    name: str
    setup: Any
    level: str = ""
    stride: int = 1
    work: float | None = None


class Lab(Protocol):
    """Methods raise `InputError` for what cannot be played. None plays a game."""

    @property
    def game(self) -> "PlayableGame[Any, Any]": ...

    @property
    def title(self) -> str:
        """As in "Aeon's End"."""

    @property
    def opponent(self) -> tuple[str, str]:
        """What an arena is, as in ("nemesis", "nemeses"). The first names a result's column."""

    @property
    def metrics(self) -> Mapping[str, Metric]:
        """By the word that `--metric` takes. The first is the default."""

    @property
    def kinds(self) -> Mapping[str, Kind]:
        """By the word that `--kind` takes. The first is the default."""

    def arenas(self, content: Any, choices: Choices) -> list[Arena]:
        """The opponents that the choices name, or else the usual ones."""

    def setting(self, content: Any, arenas: Sequence[Arena]) -> list[str]:
        """What the arenas have in common, in sentences."""

    def caveats(
        self, content: Any, arenas: Sequence[Arena], subjects: Sequence[Subject]
    ) -> list[str]:
        """What these games cannot show of the entries on trial, in sentences."""

    def other_levels(self, content: Any, arena: Arena) -> list[Arena]:
        """The same opponent at other levels of difficulty, the nearest first."""

    def other_bots(self, choices: Choices) -> list[str]:
        """A weaker and a stronger value for the choice `bot`, where there are such."""

    def subjects(self, content: Any, kind: str) -> list[Subject]: ...

    def widen(self, content: Any, choices: Choices, kind: str) -> Choices:
        """The choices under which all entries of a kind meet on equal terms."""

    def involve(
        self, content: Any, choices: Choices, changed: Sequence[tuple[str, str]]
    ) -> Choices:
        """The choices with changed entries, given by content kind and id, in every game."""

    def arrange(
        self, content: Any, setup: Any, present: Sequence[Subject], absent: Sequence[Subject]
    ) -> Any:
        """The set-up with some entries in every game, and their baselines in place of others.

        However the same entries are split between the two, all else must be dealt alike.
        """

    def used(self, subject: Subject) -> "pl.Expr | None":
        """Whether a game made use of a present entry. None if its row cannot tell.

        Games that had no chance to use it may be null, and then do not count.
        """

    def company(self, kind: str) -> Sequence[str]:
        """The columns that hold the ids of a kind's entries that a game happened to be dealt."""
