"""What every result offers."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from sim.core.content import PathLike
from sim.core.errors import InputError
from sim.core.runs import GAMES_FILE, Provenance, save_run

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl
    from matplotlib.figure import Figure
    from rich.console import RenderableType

_Answer = TypeVar("_Answer")


class Result(ABC, Generic[_Answer]):
    """Get one from a function of `sim`. Heavy libraries load only once a method needs them."""

    def __init__(
        self, answer: _Answer, games: Callable[[], "pl.DataFrame"], provenance: Provenance
    ) -> None:
        self._answer = answer
        self._make_games = games
        self._provenance = provenance
        self._games_file: Path | None = None

    @classmethod
    def _reopen(cls, folder: Path, provenance: Provenance, answer: _Answer) -> Self:
        def read_games() -> "pl.DataFrame":
            import polars as pl

            try:
                return pl.read_parquet(folder / GAMES_FILE, glob=False)
            except (OSError, pl.exceptions.PolarsError) as error:
                raise InputError(
                    f"{folder / GAMES_FILE} is missing or damaged ({error}). "
                    f"Make the run again: {provenance.command}"
                ) from None

        result = cls(answer, read_games, provenance)
        result._games_file = folder / GAMES_FILE
        return result

    @property
    def command(self) -> str:
        """The command line that gives this result."""
        return self._provenance.command

    @property
    @abstractmethod
    def summary(self) -> "pl.DataFrame":
        """The result's rows."""

    @cached_property
    def games(self) -> "pl.DataFrame":
        """The games behind the rows. docs/python.md lists the columns."""
        return self._make_games()

    def scan(self) -> "pl.LazyFrame":
        """`games` as a lazy frame. A reopened run is read from disk only as needed."""
        import polars as pl

        if self._games_file is not None and self._games_file.is_file():
            return pl.scan_parquet(self._games_file, glob=False)
        return self.games.lazy()

    def to_pandas(self, games: bool = False) -> "pd.DataFrame":
        """`summary`, or else `games`, as a pandas frame."""
        return (self.games if games else self.summary).to_pandas()

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""

    @abstractmethod
    def plot(self) -> "Figure":
        """The result's main figure."""

    @abstractmethod
    def _html(self, whole_page: bool) -> str: ...

    @abstractmethod
    def _view(self, in_full: bool) -> "RenderableType": ...

    def __str__(self) -> str:
        from sim.reports.terminal import as_text

        return as_text(self._view(in_full=False))

    def _repr_html_(self) -> str:
        return self._html(whole_page=False)

    def save(self, path: PathLike) -> Path:
        """Write a run folder that `sim.load` reopens, with `report.html`, and return its path.

        An earlier run in that place is replaced. A folder that holds anything else is refused.
        """
        report = self._html(whole_page=True)
        return save_run(path, self._provenance, self._answer, self.games, self.summary, report)
