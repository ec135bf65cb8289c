"""The kernel's entry points."""

from enum import auto
from pathlib import Path
from typing import Annotated

from numba.core import config

from sim.aeons_end.kernel.bots.at_random import list_choices
from sim.aeons_end.kernel.breaches import prep
from sim.aeons_end.kernel.choosing import choose
from sim.aeons_end.kernel.dealing import deal, kind_of
from sim.aeons_end.kernel.flow import advance, apply, is_legal
from sim.aeons_end.kernel.hidden import resample_hidden
from sim.aeons_end.kernel.kit import Kit, Note, TurnNote
from sim.aeons_end.kernel.margins import margin, team_life
from sim.aeons_end.kernel.mind import Mind
from sim.aeons_end.kernel.stack import push_slot
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.terms import MAX_PLAYERS, N_PILES, Stream
from sim.aeons_end.kernel.threats import enter_play
from sim.core import racing
from sim.core.compiling import compiled
from sim.core.kernels import Kernel
from sim.core.luck import mix
from sim.core.packing import Word
from sim.core.records import Int8, Int16, Int32, Records, zeros
from sim.core.references import copy_record, count_bits, record_at

KERNEL = Kernel("Aeon's End", Path(__file__).parent, racing.FOLDER)

_CHECKING = bool(config.BOUNDSCHECK)


class Outcome:
    """One game. The caller gives `seed` and `index`."""

    seed: int
    index: int
    margin: float
    n_notes: Int32
    ending: Int8
    exhausted: Int8
    turns: Int16
    player_turns: Int16
    gravehold_life: Int16
    nemesis_life: Int16
    player_life: Int16
    mages: Annotated[list[Int8], MAX_PLAYERS]
    piles: Annotated[list[Int16], N_PILES]
    bought: Annotated[list[Int8], N_PILES]


class Verb(Word):
    """What `step` can do to a game. The last four lay out positions."""

    DEAL = auto()
    ADVANCE = auto()
    APPLY = auto()
    LIST_CHOICES = auto()
    CHOOSE = auto()
    RESAMPLE = auto()
    ADD_KIND = auto()
    PREP = auto()
    ENTER_PLAY = auto()
    PUSH = auto()


class Command:
    verb: int
    first: int
    second: int
    third: int
    result: int


_NO_GAMES = (zeros(Outcome, 0), zeros(Note, 0), zeros(TurnNote, 0))


def play(
    kits: Records, games: Records, minds: Records, outcomes: Records, notes: Records, turns: Records
) -> None:
    """Play a game for each outcome.

    Given room for notes, it writes to the kit's log, and copies each game's notes and turns out,
    one game after another.
    """
    _run(kits, games, minds, zeros(Command, 0), outcomes, notes, turns)


def step(kits: Records, games: Records, minds: Records, commands: Records) -> None:
    """Carry out commands on one game."""
    _run(kits, games, minds, commands, *_NO_GAMES)


@KERNEL.entry(Kit, Game, Mind, Command, Outcome, Note, TurnNote)
def _run(
    kits: Records,
    games: Records,
    minds: Records,
    commands: Records,
    outcomes: Records,
    notes: Records,
    turns: Records,
) -> None:
    """One entry point serves both, since each would be compiled with its own copy of the rules."""
    kit, game, mind = record_at(kits, 0), record_at(games, 0), record_at(minds, 0)
    for index in range(len(commands)):
        command = record_at(commands, index)
        command.result = _obey(kit, game, mind, command)
    n_notes = n_turns = 0
    for index in range(len(outcomes)):
        outcome = record_at(outcomes, index)
        _start(kit, game, mind, outcome.seed, outcome.index, len(notes) > 0)
        _play_out(kit, game, mind)
        _fill(kit, game, outcome)
        if len(notes):
            outcome.n_notes = kit.log.n_notes
            for number in range(kit.log.n_notes):
                copy_record(record_at(notes, n_notes + number), kit.log.notes[number])
            for number in range(game.n_turns):
                copy_record(record_at(turns, n_turns + number), kit.log.turns[number + 1])
            n_notes += kit.log.n_notes
            n_turns += game.n_turns


@compiled
def _start(kit: Kit, game: Game, mind: Mind, seed: int, index: int, logging: bool) -> None:
    luck = mix(seed, index)
    deal(kit, game, luck)
    mind.luck = mix(luck, Stream.BOT)
    mind.n_rolls = mind.credit = mind.outlook.priced = 0
    mind.outlook.turn = mind.outlook.estimated = -1
    if logging:
        game.logging = True
        kit.log.n_notes = 0


@compiled
def _play_out(kit: Kit, game: Game, mind: Mind) -> None:
    while True:
        advance(kit, game)
        if game.ending:
            return
        choice = choose(kit, game, mind)
        if _CHECKING and not is_legal(kit, game, choice):
            raise ValueError("the bot made an illegal choice")
        apply(kit, game, choice)


@compiled
def _fill(kit: Kit, game: Game, outcome: Outcome) -> None:
    outcome.margin = margin(kit, game)
    outcome.ending = game.ending
    outcome.exhausted = count_bits(game.exhausted)
    outcome.turns = game.n_turns
    outcome.player_turns = game.n_player_turns
    outcome.gravehold_life = game.gravehold_life
    outcome.nemesis_life = game.nemesis_life
    outcome.player_life = team_life(kit, game)
    for seat in range(kit.n_players):
        outcome.mages[seat] = game.players[seat].mage
    for pile in range(N_PILES):
        outcome.piles[pile] = game.kinds[pile]
        outcome.bought[pile] = game.bought[pile]


@compiled
def _obey(kit: Kit, game: Game, mind: Mind, command: Command) -> int:
    verb, first = command.verb, command.first
    if verb == Verb.DEAL:
        _start(kit, game, mind, first, command.second, True)
    elif verb == Verb.ADVANCE:
        advance(kit, game)
    elif verb == Verb.APPLY:
        if game.ending or not game.decision.kind or not is_legal(kit, game, first):
            return 0
        apply(kit, game, first)
    elif verb == Verb.LIST_CHOICES:
        list_choices(kit, game, mind)
    elif verb == Verb.CHOOSE:
        return choose(kit, game, mind)
    elif verb == Verb.RESAMPLE:
        resample_hidden(kit, game, mind.spare, first)
    elif verb == Verb.ADD_KIND:
        return kind_of(kit, game, first)
    elif verb == Verb.PREP:
        prep(kit, game, first, command.second, command.third)
    elif verb == Verb.ENTER_PLAY:
        return enter_play(kit, game, first)
    elif verb == Verb.PUSH:
        push_slot(kit, game, first, game.active, command.second)
    return 1
