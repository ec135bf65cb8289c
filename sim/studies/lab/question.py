"""What any balance study is asked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sim.core.content import SavedFile
from sim.core.labs import Arena, Choices, Lab, Metric, Subject
from sim.core.sampling import Sampling
from sim.studies.findings import custom_content


@dataclass(frozen=True)
class Question:
    """`content` has all of the user's files and changes."""

    game: str
    lab: Lab
    content: Any
    choices: Choices
    metric: Metric
    sampling: Sampling

    def reload(self, changes: Iterable[str], n_files: int | None = None) -> Any:
        """The content of the same files, or of the first few, with other changes."""
        files = [SavedFile(*file) for file in self.content.library.custom_files[:n_files]]
        return self.lab.game.load_content(files, list(changes))

    def arranged(
        self,
        content: Any,
        arenas: Sequence[Arena],
        present: Sequence[Subject] = (),
        absent: Sequence[Subject] = (),
    ) -> list[Arena]:
        return [
            replace(arena, setup=self.lab.arrange(content, arena.setup, present, absent))
            for arena in arenas
        ]

    def setting(
        self, content: Any, arenas: Sequence[Arena], subjects: Sequence[Subject] = ()
    ) -> list[str]:
        against = arenas[0].name
        if len(arenas) > 1:
            against = f"{len(arenas)} {self.lab.opponent[1]}, which count alike"
        lines = self.lab.setting(content, arenas)
        caveats = self.lab.caveats(content, arenas, subjects) if subjects else []
        return [f"Against {against}.", *lines, *caveats, *custom_content(content.library)]
