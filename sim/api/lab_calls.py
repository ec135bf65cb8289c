"""What the functions of the balance studies share: reading a call, running it, and saving it."""

import shlex
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from sim._version import __version__
from sim.api.arguments import check_out, one_name, sampling_of, truth
from sim.api.choices import hash_of_files, read_choices
from sim.api.lab_results import LabResult
from sim.api.played_result import play_and_save
from sim.api.provenance import as_flags, content_flags, custom_flags, size_of, versions_of
from sim.core.content import PathLike, Paths, SavedFile
from sim.core.documents import listed_files
from sim.core.errors import InputError
from sim.core.games import StudiedGame
from sim.core.labs import Choices
from sim.core.names import NameIndex
from sim.core.runs import Provenance
from sim.core.sampling import WIDEST_PRECISION
from sim.core.shelves import Shelf
from sim.games import GAMES, find_game
from sim.studies.lab.answers import Answer

if TYPE_CHECKING:
    from sim.studies.lab.bench import Bench

_Result = TypeVar("_Result", bound=LabResult[Any])
_FEWEST_HALF_WIDTHS = 20
"""In a metric's range. It lets a wide scale, such as a score's, have a coarser precision."""


class _Study(Protocol):
    def run(self, bench: "Bench", with_other_bots: bool) -> Answer: ...


def studied_game(name: object) -> tuple[str, StudiedGame]:
    game = find_game(one_name("game", name))
    rules = GAMES[game]
    if not isinstance(rules, StudiedGame):
        raise InputError(f"The balance studies do not cover {game}.")
    return game, rules


class Call:
    """`given` holds a public function's arguments. Later files and changes go on top of its own."""

    def __init__(
        self,
        command: str,
        given: Mapping[str, Any],
        later_files: Paths = (),
        later_changes: Sequence[str] = (),
        later_choices: Choices | None = None,
    ) -> None:
        self._command, self._out = command, given["out"]
        check_out(self._out)
        self._is_brief = given["brief"] is not None and truth("brief", given["brief"])
        game, rules = studied_game(given["game"])
        choices = read_choices(game, rules.choices, given["setup"])
        self._files_hash = hash_of_files(rules.choices, [choices, later_choices or {}])
        # Only now, so that bad arguments are refused at once.
        from sim.studies.lab.question import Question

        lab = rules.lab(choices)
        self._metric = given.get("metric")
        if self._metric is not None:
            words = {word: (each.column, each.name) for word, each in lab.metrics.items()}
            self._metric = NameIndex("metric", words).find(one_name("metric", self._metric))
        # A target is a rate unless the user says otherwise, whatever a strength is measured in.
        wants_rate = command == "tune" and given["strength"] is None
        usual = next(word for word, each in lab.metrics.items() if each.is_rate or not wants_rate)
        metric = lab.metrics[self._metric or usual]
        widest = max(WIDEST_PRECISION, (metric.most - metric.least) / _FEWEST_HALF_WIDTHS)
        sampling = sampling_of(given, widest=widest)
        content = lab.game.load_content(given["content"], given["changes"])
        own = content.library
        self._content_flags = content_flags(own)
        if later_files or later_changes:
            files: list[PathLike] = [SavedFile(*file) for file in own.custom_files]
            files += listed_files(later_files)
            content = lab.game.load_content(files, [*own.changes, *later_changes])
        later = content.library.custom_files[len(own.custom_files) :]
        self.n_later_files, self.later_flags = len(later), custom_flags(later, later_changes)
        self.question = Question(game, lab, content, choices, metric, sampling)

    def answer(self, study: _Study, result_type: type[_Result], own: Mapping[str, Any]) -> _Result:
        """Run a study. `own` holds the arguments that only its function has."""
        from sim.studies.lab.bench import Bench

        provenance = self._provenance(own)

        def play(shelf: Shelf) -> _Result:
            bench = Bench(self.question, shelf)
            answer = study.run(bench, with_other_bots=not (self._out is None or self._is_brief))
            return result_type(answer, bench.scan, provenance)

        return play_and_save(play, self._out, provenance)

    def _provenance(self, own: Mapping[str, Any]) -> Provenance:
        question, library = self.question, self.question.content.library
        asked = {**own, "metric": self._metric, **size_of(question.sampling)}
        asked = {name: value for name, value in asked.items() if value is not None}
        words = ["sim", self._command, *[question.game] * (self._command != "market")]
        words += [*as_flags(question.choices), *self._content_flags, *as_flags(asked)]
        words += ["--brief"] * self._is_brief
        return Provenance(
            kind=self._command,
            version=__version__,
            command=shlex.join(words),
            setup={"game": question.game, "choices": dict(question.choices), **asked},
            custom_content=library.custom_files,
            changes=library.changes,
            files_hash=self._files_hash,
            **versions_of(question.lab.game, question.content),
        )
