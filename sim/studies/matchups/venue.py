"""Playing set-ups in whole pairs, each only once."""

from collections.abc import Iterable, Mapping

import msgspec

from sim.core.playing import Arm, Run
from sim.core.shelves import Shelf
from sim.l5r.game import L5R
from sim.l5r.setups import Setup
from sim.studies.matchups.question import Question
from sim.studies.matchups.tallies import Tally, View


class Venue:
    """Where both seats have the same bot, a set-up and its mirror image share their games."""

    def __init__(self, question: Question, shelf: Shelf) -> None:
        self.question = question
        self.run = Run(question.sampling, shelf)
        self._tallies: dict[Setup, Tally] = {}

    @property
    def games(self) -> int:
        return sum(tally.arm.n_games for tally in self._tallies.values())

    def view(self, setup: Setup, with_cards: bool = False) -> View:
        if setup not in self._tallies:
            if setup.bot == setup.against_bot and (image := self._tallies.get(_reflected(setup))):
                return View(image, 1)
            arm = Arm.of(L5R(), self.question.content, setup)
            self._tallies[setup] = Tally(arm, setup, with_cards)
        return View(self._tallies[setup], 0)

    def play(self, n_games: Mapping[Tally, int], label: str) -> bool:
        """Give each tally at least so many games, and say whether any had fewer."""
        wanted = {tally: games + games % 2 for tally, games in n_games.items()}
        short = {tally: games for tally, games in wanted.items() if games > tally.arm.n_games}
        self.run.extend({tally.arm: games for tally, games in short.items()}, label)
        for tally in short:
            tally.catch_up()
        return bool(short)

    def play_each(self, views: Iterable[View], n_games: int, label: str) -> None:
        self.play({view.tally: n_games for view in views}, label)


def _reflected(setup: Setup) -> Setup:
    return msgspec.structs.replace(
        setup,
        deck=setup.against,
        against=setup.deck,
        bid_policy=setup.against_bid_policy,
        against_bid_policy=setup.bid_policy,
    )
