"""What the result of any run of whole games offers, beyond `Result`."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import msgspec

from sim.api.provenance import versions_of
from sim.api.records import Record, fields
from sim.api.results import Result
from sim.core.content import PathLike, SavedFile
from sim.core.errors import InputError
from sim.core.games import PlayableGame
from sim.core.runs import Provenance, changes_since, check_destination
from sim.core.shelves import ScratchShelf, Shelf

if TYPE_CHECKING:
    import polars as pl

    from sim.studies.replays import Played, Replays

_Answer = TypeVar("_Answer")
_Chosen: TypeAlias = "int | Iterable[int] | pl.DataFrame | None"
_REPLAYED_BY_DEFAULT = 100
_SETUPS_BY_DEFAULT = 30


class PlayedResult(Result[_Answer]):
    """Games are replayed from the run's own record, so a reopened run needs no other file."""

    @property
    @abstractmethod
    def _game(self) -> PlayableGame[Any, Any]: ...

    @abstractmethod
    def _played(self, content: Any) -> Sequence["Played"]:
        """The set-ups, in the order of `games`."""

    def replay(self, index: int) -> str:
        """The game with this `index` in `games`, turn by turn, in words.

        Raises:
            InputError: If there is no such game, or it no longer plays as it was stored, as after
                a change to the rules, the bots or the shipped content.
        """
        return self._replays.tell(read_index(index))

    def turns(self, indices: _Chosen = None) -> "pl.DataFrame":
        """A row for each turn of some games, rebuilt by playing them again.

        Args:
            indices: Some rows of `games`, or values of its column `index`. Left out: the first 100
                games of each of the first 30 set-ups.
        """
        return self._replays.turns(self._chosen(indices))

    def events(self, indices: _Chosen = None) -> "pl.DataFrame":
        """A row for each event of some games, which are chosen as for `turns`."""
        return self._replays.events(self._chosen(indices))

    @abstractmethod
    def other_bots(self) -> "pl.DataFrame":
        """The main figures with a weaker and a stronger bot."""

    def save(self, path: PathLike) -> Path:
        """Write a run folder that `sim.load` reopens, with `report.html`, and return its path.

        Unless the run is brief, any side studies of its report are played first. An earlier run in
        that place is replaced. A folder that holds anything else is refused.
        """
        check_destination(path)
        self._complete()
        return super().save(path)

    def _run_record(self) -> Record:
        return fields(self._answer, "seed", "games", "precision", "seconds", "resumed_games")

    def _work_done(self) -> str:
        from sim.reports.work import in_points, work_done

        answer: Any = self._answer
        return work_done(answer, in_points(answer.precision))

    def _complete(self) -> _Answer:
        """The answer, with all that its report shows."""
        return self._answer

    def _load_content(self) -> Any:
        files = [SavedFile(*file) for file in self._provenance.custom_content]
        return self._game.load_content(files, self._provenance.changes)

    def _chosen(self, indices: Any) -> list[int]:
        if indices is None:
            return self._replays.first(_REPLAYED_BY_DEFAULT, _SETUPS_BY_DEFAULT)
        if "index" in getattr(indices, "columns", ()):
            indices = indices["index"]
        listed: list[Any] = list(indices) if isinstance(indices, Iterable) else [indices]
        if not all(map(_is_index, listed)):
            raise InputError(
                '`indices` must be whole numbers, such as games["index"], or rows of games.'
            )
        return list(map(int, listed))

    @cached_property
    def _replays(self) -> "Replays":
        from sim.studies.replays import Replays

        return Replays(self._as_played(), self.scan)

    def _as_played(self) -> Sequence["Played"]:
        """The run's set-ups, if they would still give the same games."""
        then = self._provenance
        try:
            content = self._load_content()
            changes = changes_since(then, replace(then, **versions_of(self._game, content)))
            if not changes:
                return self._played(content)
        except (InputError, KeyError, msgspec.ValidationError) as error:
            changes = f"its set-up or content has stopped loading ({error})"
        raise InputError(
            f"Cannot replay this run: {changes} since it was played. Its figures stand; to read "
            f"its games, install the version that made it (tabletop-sim {then.version}) or run it "
            f"again: {then.command}"
        )


_Result = TypeVar("_Result", bound=PlayedResult[Any])


def play_and_save(
    play: Callable[[Shelf], _Result], out: PathLike | None, provenance: Provenance
) -> _Result:
    """Play a run on a scratch shelf, or else in the folder `out`, where it can be resumed."""
    if out is None:
        return play(ScratchShelf())
    from sim.core.resuming import unfinished_run

    with unfinished_run(out, provenance) as saving:
        result = play(saving)
        answer = result._complete()
        folder = saving.finish(answer, result.scan(), result.summary, result._html(whole_page=True))
    return result._reopen(folder, provenance, answer)


def unless_brief(side_study: object, lacking: str) -> None:
    if not side_study:
        raise InputError(f"This run is brief, so it has {lacking}. Leave out `brief`.")


def read_index(index: Any) -> int:
    if not _is_index(index):
        raise InputError(f"`index` cannot be {index!r:.60}. Give one whole number.")
    return int(index)


def _is_index(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)
