"""Playing set-ups of scenarios, each only once, and what their games cost."""

from collections.abc import Iterable, Mapping, Sequence

from sim.core.playing import Arm, Run, scan
from sim.core.shelves import Shelf
from sim.mage_knight.scenarios.game import Scenarios
from sim.mage_knight.scenarios.pacing import work_of_a_game
from sim.mage_knight.scenarios.setups import Setup
from sim.studies.scenarios.question import Question
from sim.studies.scenarios.sheets import Sheet


class Venue:
    def __init__(self, question: Question, shelf: Shelf) -> None:
        self.content = question.content
        self.run = Run(question.sampling, shelf)
        self._arms: dict[Setup, Arm] = {}

    def arm(self, setup: Setup) -> Arm:
        if setup not in self._arms:
            self._arms[setup] = Arm.of(Scenarios(), self.content, setup)
            self._arms[setup].known_work = work_of_a_game(self.content, setup)
        return self._arms[setup]

    def play(self, deals: Mapping[Setup, int], label: str) -> None:
        """Give each set-up at least so many games."""
        arms = {self.arm(setup): count for setup, count in deals.items()}
        self.run.extend({arm: count for arm, count in arms.items() if count > arm.n_games}, label)

    def sheet(self, setups: Iterable[Setup]) -> Sheet:
        return Sheet.of(scan(map(self.arm, setups)))

    def cost(self, setups: Sequence[Setup]) -> float:
        """Of one deal, in batches."""
        return sum(self.arm(setup).work for setup in setups)


def studied(sheet: Sheet, setups: Sequence[Setup]) -> Sheet:
    """The lines that an overall figure counts: those of the named heroes with the run's own bot."""
    base = setups[0]
    if len(setups) > 1 or base.against_bot is not None:
        return sheet.focus()
    return sheet.of_heroes(base.heroes) if base.heroes else sheet
