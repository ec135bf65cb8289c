"""What every result offers."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from sim.api.records import Record
from sim.core.content import PathLike
from sim.core.errors import InputError
from sim.core.runs import GAMES_FILE, Provenance, check_destination, has_its_games, save_run

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl
    from matplotlib.figure import Figure
    from rich.console import RenderableType

    from sim.reports.sections import Page

_Answer = TypeVar("_Answer")


class _SavedGames:
    """Scans the games of a run folder, for as long as it holds the same ones."""

    def __init__(self, folder: Path, command: str) -> None:
        self.folder = folder
        self._file = folder / GAMES_FILE
        self._command = command
        self._opened = self._stamp()

    def _stamp(self) -> tuple[int, int] | None:
        file = self._file
        return (file.stat().st_ino, file.stat().st_mtime_ns) if file.is_file() else None

    @cached_property
    def _is_intact(self) -> bool:
        return has_its_games(self.folder)

    def __call__(self) -> "pl.LazyFrame":
        import polars as pl

        if self._stamp() != self._opened:
            raise InputError(f"{self.folder} has changed since it was opened. Load it again.")
        with suppress(OSError, pl.exceptions.PolarsError):
            if self._is_intact:
                frame = pl.scan_parquet(self._file, glob=False)
                frame.collect_schema()
                return frame
        raise InputError(f"{self._file} is missing or damaged. Make the run again: {self._command}")


class Result(ABC, Generic[_Answer]):
    """Get one from a function of `sim`. Heavy libraries load only once a method needs them."""

    def __init__(
        self,
        answer: _Answer,
        games: Callable[[], "pl.DataFrame | pl.LazyFrame"],
        provenance: Provenance,
    ) -> None:
        self._answer = answer
        self._make_games = games
        self._provenance = provenance

    @classmethod
    def _reopen(cls, folder: Path, provenance: Provenance, answer: _Answer) -> Self:
        return cls(answer, _SavedGames(folder, provenance.command), provenance)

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
        return self._make_games().lazy().collect()

    def scan(self) -> "pl.LazyFrame":
        """`games` as a lazy frame. A large or reopened run is read from disk only as needed."""
        return self.games.lazy() if "games" in vars(self) else self._make_games().lazy()

    def to_pandas(self, games: bool = False) -> "pd.DataFrame":
        """`summary`, or else `games`, as a pandas frame."""
        return (self.games if games else self.summary).to_pandas()

    def to_dict(self) -> Record:
        """What `--json` prints."""
        page = self._page()
        words = {"setting": list(page.setting), "warnings": list(page.warnings)}
        return self._record() | {"finding": page.finding} | words

    @abstractmethod
    def _record(self) -> Record:
        """The JSON's rows and figures."""

    @abstractmethod
    def _page(self) -> "Page":
        """All that the result has to say, for the report, Jupyter and the terminal."""

    @property
    def finding(self) -> str:
        """The answer, in a paragraph."""
        return self._page().finding

    @property
    def setting(self) -> list[str]:
        """The set-up and the method, with any bot and seed, in sentences."""
        return list(self._page().setting)

    @property
    def warnings(self) -> list[str]:
        """What to bear in mind about the answer, in sentences."""
        return list(self._page().warnings)

    def plot(self) -> "Figure":
        """The report's first figure."""
        return self._page().plot()

    def _next_command(self) -> str:
        return ""

    def _html(self, whole_page: bool) -> str:
        from sim.reports.pages import page_html

        return page_html(self._page(), self._next_command(), self._provenance, whole_page)

    def _view(self, in_full: bool) -> "RenderableType":
        from sim.reports.sections import page_view

        return page_view(self._page(), self._next_command(), in_full)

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
        folder = save_run(path, self._provenance, self._answer, self.scan(), self.summary, report)
        if isinstance(self._make_games, _SavedGames) and self._make_games.folder == folder:
            self._make_games = _SavedGames(folder, self.command)
        return folder


_Result = TypeVar("_Result", bound=Result[Any])


def check_folder(out: PathLike | None) -> None:
    """Refuse a folder before the work, where saving would only do so after it."""
    if out is not None:
        check_destination(out)


def saved_in(out: PathLike | None, result: _Result) -> _Result:
    if out is not None:
        result.save(out)
    return result
