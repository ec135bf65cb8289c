"""A game of the real engine in which the nemesis does nothing, driven one decision at a time."""

import copy
from typing import Any, NamedTuple

import numpy as np

from sim.aeons_end.cycling.plans import Plan, Study
from sim.aeons_end.kernel import entries
from sim.aeons_end.kernel.entries import Command, Verb
from sim.aeons_end.kernel.mind import Mind
from sim.aeons_end.kernel.opcodes import Rule
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.terms import (
    KIND,
    MAX_KINDS,
    MAX_NEMESIS_LIFE,
    MAX_OWNED,
    N_PILES,
    N_TIERS,
    NONE,
    YES,
    Act,
    ThreatType,
)
from sim.aeons_end.kits import PackedKit
from sim.aeons_end.setups import Setup
from sim.core.outcomes import private_copy
from sim.core.packing import key_of
from sim.core.records import Records, zeros

SEAT = 0
"""The mage's. An ally sits in the next one."""
SPOTS = range(8)
_KINDS = np.arange(MAX_KINDS)


class Move(NamedTuple):
    """A choice of the main phase, unpacked as `moves.move` packs it."""

    act: Act
    what: int
    where: int
    choice: int


def practice_kit(study: Study, plan: Plan) -> PackedKit:
    """A kit whose nemesis cards are blanks. They keep their tiers, which some gems count."""
    content = study.content
    mages = (study.mage, *filter(None, [study.ally]))
    market = tuple(study.bought(plan))
    setup = Setup(next(iter(content.nemeses)), len(mages), mages=mages, market=market, bot="random")
    kit = PackedKit(content, setup)
    nemesis, threats = kit.records["nemesis"], kit.records["threats"]
    nemesis[:] = np.zeros(1, nemesis.dtype)
    nemesis["life"], nemesis["token_counter"] = MAX_NEMESIS_LIFE, NONE
    threats["type"], threats["effect"] = ThreatType.ATTACK, 0
    # The last tier goes back under the deck, so that it is never outlasted.
    threats["rules"] = (threats["tier"] == N_TIERS) << int(Rule.RECYCLES)
    return kit


class Practice:
    """One game. It has no piles but the plan's, so that no random pile can be gained from."""

    def __init__(self, kit: PackedKit, seed: int, index: int) -> None:
        self.kit = kit
        self._minds, self._commands = zeros(Mind), zeros(Command, 3)
        self._mind, self._log = self._minds[0], kit.records[0]["log"]
        self._notes = self._log["notes"][["event", "seat", "subject"]]
        self._commands["verb"] = Verb.DEAL, Verb.ADVANCE, Verb.LIST_CHOICES
        self._commands["first"][0], self._commands["second"][0] = key_of(str(seed)), index
        self._look_at(zeros(Game))
        entries.step(kit.records, self._games, self._minds, self._commands[:1])
        piles = len(kit.setup.market)
        self.game["stock"][piles:N_PILES], self.game["stocked"] = 0, (1 << piles) - 1
        self.game["pause_at"] = 0
        self._commands["verb"][0] = Verb.APPLY
        self._step(self._commands[1:])
        entries_in_play = self.game["kinds"][: self.game["n_kinds"]]
        self.cards: Records = kit.records["cards"][0][entries_in_play]
        self.ids: list[str] = [kit.cards[entry] for entry in entries_in_play]

    def _look_at(self, games: Records) -> None:
        self._games = games
        self.game: Any = games[0]
        self.player: Any = self.game["players"][SEAT]
        self.turn: Any = self.game["turn"]
        self._decision: Any = self.game["decision"]

    def _step(self, commands: Records) -> None:
        entries.step(self.kit.records, self._games, self._minds, commands)
        self.asking = 0 if self.game["ending"] else int(self._decision["kind"])
        self.choices: list[int] = self._mind["choices"][: self._mind["n_choices"]].tolist()

    def answer(self, choice: int) -> None:
        assert choice in self.choices
        self._commands["first"][0] = choice
        self._step(self._commands)

    def after(self, choice: int) -> "Practice":
        """A copy of the game in which this choice was made."""
        trial = copy.copy(self)
        trial._look_at(private_copy(self._games))
        trial.game["logging"] = False
        trial.answer(choice)
        return trial

    def begin_next_turn(self) -> None:
        """Carry on from a pause, and have the game pause again after one turn."""
        self._commands["first"][0] = YES
        entries.step(self.kit.records, self._games, self._minds, self._commands[:1])
        self.game["pause_at"] = self.game["n_turns"] + 1
        self._step(self._commands[1:])

    def moves(self, *acts: Act) -> list[Move]:
        wanted = (choice for choice in self.choices if choice & 15 in acts)
        return [Move(Act(c & 15), c >> 4 & 63, c >> 10, c) for c in wanted]

    def notes(self) -> list[tuple[int, int]]:
        """The mage's events since the last call, each with its subject."""
        notes = self._notes[: self._log["n_notes"]].tolist()
        self._log["n_notes"] = 0
        return [(event, subject) for event, seat, subject in notes if seat == SEAT]

    @property
    def hand(self) -> list[int]:
        return _listed(self.player["hand"])

    @property
    def played(self) -> list[int]:
        return _listed(self.turn["played"])

    @property
    def to_draw(self) -> list[int]:
        """The deck and then the discard pile, in the order in which they will be drawn."""
        top, count = int(self.player["top"]), int(self.player["n_deck"] + self.player["n_discard"])
        ring = self.player["ring"].tolist()
        return [ring[place % MAX_OWNED] & KIND for place in range(top, top + count)]

    @property
    def prepped(self) -> dict[int, int]:
        """The mage's spells by spot."""
        filled, spells = int(self.game["prepped"]), self.game["spells"].tolist()
        return {spot: spells[spot] for spot in SPOTS if filled >> spot & 1}


def _listed(bag: Any) -> list[int]:
    listed: list[int] = _KINDS.repeat(bag["counts"]).tolist()
    return listed
