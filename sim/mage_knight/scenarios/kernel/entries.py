"""The kernel's entry point."""

from enum import auto
from pathlib import Path

from sim.core import racing
from sim.core.compiling import compiled
from sim.core.kernels import Kernel
from sim.core.luck import mix
from sim.core.packing import Word
from sim.core.records import Records, zeros
from sim.core.references import clear_record, record_at
from sim.mage_knight.combat import kernel as combat
from sim.mage_knight.combat.kernel import solver
from sim.mage_knight.duels import kernel as duels
from sim.mage_knight.scenarios.kernel.bots.choosing import Mind, choose, forget
from sim.mage_knight.scenarios.kernel.dealing import deal_game
from sim.mage_knight.scenarios.kernel.fights.records import Desk
from sim.mage_knight.scenarios.kernel.fights.weighing import arm, fill_purse, weigh
from sim.mage_knight.scenarios.kernel.flow import advance, apply
from sim.mage_knight.scenarios.kernel.hidden import resample_hidden
from sim.mage_knight.scenarios.kernel.rows import Outcome, fill_outcome
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE
from sim.mage_knight.scenarios.kernel.tiles import lay_tile

_BORROWED = [Path(str(package.__file__)).parent for package in (combat, duels)]
KERNEL = Kernel(
    "Mage Knight scenarios",
    Path(__file__).parent,
    *_BORROWED,
    racing.FOLDER,
    linked=solver.__name__,
)


class Verb(Word):
    """What `step` can do to a game."""

    DEAL = auto()  # the seed, and the index
    ADVANCE = auto()
    APPLY = auto()  # the option's index
    CHOOSE = auto()
    RESAMPLE = auto()  # the luck
    WEIGH = auto()  # the seat, for `game.battle`; it fills `desk.outlook`
    LAY = auto()  # a tile, and its slot's a and b


class Command:
    verb: int
    first: int
    second: int
    third: int
    result: int


def play(
    tables: Records,
    games: Records,
    desks: Records,
    minds: Records,
    outcomes: Records,
    is_logged: bool,
) -> None:
    """Play a game for each outcome. The last stays in `games`, and in the table's log if asked."""
    games["is_logged"] = is_logged
    _run(tables, games, desks, minds, zeros(Command, 0), outcomes)


def step(
    tables: Records, games: Records, desks: Records, minds: Records, commands: Records
) -> None:
    """Carry out commands on one game."""
    _run(tables, games, desks, minds, commands, zeros(Outcome, 0))


@KERNEL.entry(Table, Game, Desk, Mind, Command, Outcome)
def _run(
    tables: Records,
    games: Records,
    desks: Records,
    minds: Records,
    commands: Records,
    outcomes: Records,
) -> None:
    """One entry point serves both, since each would be compiled with its own copy of the rules."""
    table, game = record_at(tables, 0), record_at(games, 0)
    desk, mind = record_at(desks, 0), record_at(minds, 0)
    for index in range(len(commands)):
        command = record_at(commands, index)
        command.result = _obey(table, game, desk, mind, command)
    for index in range(len(outcomes)):
        outcome = record_at(outcomes, index)
        _start(table, game, mind, mix(outcome.seed, outcome.index), game.is_logged)
        _play_out(table, game, desk, mind)
        fill_outcome(table, game, outcome)


@compiled
def _start(table: Table, game: Game, mind: Mind, luck: int, is_logged: int) -> None:
    clear_record(game)
    game.luck, game.bot_luck, game.is_logged = mix(luck, 0), mix(luck, 1), is_logged
    if is_logged:
        table.n_logged = 0
    forget(mind)
    deal_game(table, game)


@compiled
def _play_out(table: Table, game: Game, desk: Desk, mind: Mind) -> None:
    while True:
        advance(table, game, desk)
        if game.ending:
            return
        index = choose(table, game, desk, mind)
        if not 0 <= index < game.decision.n_options:
            raise ValueError("the bot made an illegal choice")
        apply(game, index)


@compiled
def _obey(table: Table, game: Game, desk: Desk, mind: Mind, command: Command) -> int:
    verb, first = command.verb, command.first
    if verb == Verb.DEAL:
        _start(table, game, mind, mix(first, command.second), 1)
    elif verb == Verb.ADVANCE:
        advance(table, game, desk)
    elif verb == Verb.APPLY:
        if game.ending or not game.is_asking or not 0 <= first < game.decision.n_options:
            return 0
        apply(game, first)
    elif verb == Verb.CHOOSE:
        return choose(table, game, desk, mind)
    elif verb == Verb.RESAMPLE:
        resample_hidden(table, game, first)
    elif verb == Verb.WEIGH:
        arm(table, game, desk, first, game.heroes[first].hand)
        fill_purse(game, first, desk.purse)
        weigh(table, game, desk, desk.purse, game.battle, desk.outlook)
    else:
        lay_tile(table, game, NONE, first, command.second, command.third)
    return 1
