"""The kernel's entry point."""

from enum import auto
from pathlib import Path
from typing import Annotated

from sim.core import racing
from sim.core.compiling import compiled
from sim.core.kernels import Kernel
from sim.core.luck import mix
from sim.core.packing import Word
from sim.core.records import Int8, Int16, Int32, Mask, Records, zeros
from sim.core.references import copy_record, count_bits, lowest_bit, record_at
from sim.l5r.kernel.choosing import choose
from sim.l5r.kernel.constants import refresh, strength_of
from sim.l5r.kernel.dealing import deal
from sim.l5r.kernel.flow import advance, apply
from sim.l5r.kernel.hidden import resample_hidden
from sim.l5r.kernel.kit import Kit, Note, RoundNote
from sim.l5r.kernel.margins import margin
from sim.l5r.kernel.mind import Mind, start_mind
from sim.l5r.kernel.pieces import attach, enter_play
from sim.l5r.kernel.state import Game
from sim.l5r.kernel.terms import N_RINGS, Stream, Zone
from sim.l5r.kernel.zones import move, put_in_province, put_on_deck

KERNEL = Kernel("Legend of the Five Rings", Path(__file__).parent, racing.FOLDER)


class Result:
    """One player's game."""

    held: Annotated[list[Mask], 2]
    used: Annotated[list[Mask], 2]
    """For each side, masks of `Card.line`."""
    honor: Int16
    bids_total: Int16
    bids_made: Int8
    broken: Int8
    rings: Annotated[list[Int8], N_RINGS]


class Outcome:
    """One game. The caller gives `seed` and `index`."""

    seed: int
    index: int
    margin: float
    n_notes: Int32
    decisions: Int32
    ending: Int8
    winner: Int8
    rounds: Int8
    players: Annotated[list[Result], 2]


class Verb(Word):
    """What `step` can do to a game. Those from MOVE on lay out and read positions."""

    DEAL = auto()
    ADVANCE = auto()
    APPLY = auto()
    CHOOSE = auto()
    RESAMPLE = auto()
    MOVE = auto()
    ENTER_PLAY = auto()
    ATTACH = auto()
    REFRESH = auto()
    STRENGTH = auto()


class Command:
    verb: int
    first: int
    second: int
    third: int
    result: int


_NO_GAMES = (zeros(Outcome, 0), zeros(Note, 0), zeros(RoundNote, 0))


def play(kits: Records, outcomes: Records, notes: Records, rounds: Records) -> None:
    """Play a game for each outcome.

    Given room for notes, it writes to the kit's log, and copies each game's notes and rounds out,
    one game after another.
    """
    _run(kits, zeros(Game), zeros(Mind), zeros(Command, 0), outcomes, notes, rounds)


def step(kits: Records, games: Records, minds: Records, commands: Records) -> None:
    """Carry out commands on one game."""
    _run(kits, games, minds, commands, *_NO_GAMES)


@KERNEL.entry(Kit, Game, Mind, Command, Outcome, Note, RoundNote)
def _run(
    kits: Records,
    games: Records,
    minds: Records,
    commands: Records,
    outcomes: Records,
    notes: Records,
    rounds: Records,
) -> None:
    """One entry point serves both, since each would be compiled with its own copy of the rules."""
    kit, game, mind = record_at(kits, 0), record_at(games, 0), record_at(minds, 0)
    for index in range(len(commands)):
        command = record_at(commands, index)
        command.result = _obey(kit, game, mind, command)
    n_notes = n_rounds = 0
    for index in range(len(outcomes)):
        outcome = record_at(outcomes, index)
        _start(kit, game, mind, outcome.seed, outcome.index, len(notes) > 0)
        _play_out(kit, game, mind)
        _fill(kit, game, outcome)
        if len(notes):
            outcome.n_notes = kit.log.n_notes
            for number in range(kit.log.n_notes):
                copy_record(record_at(notes, n_notes + number), kit.log.notes[number])
            for number in range(game.round):
                copy_record(record_at(rounds, n_rounds + number), kit.log.rounds[number + 1])
            n_notes += kit.log.n_notes
            n_rounds += game.round


@compiled
def _start(kit: Kit, game: Game, mind: Mind, seed: int, index: int, logging: bool) -> None:
    """Two games in a row share their shuffles, and swap the first player."""
    luck = mix(seed, index >> 1)
    deal(kit, game, luck, index & 1)
    start_mind(mind, mix(luck, (index & 1) << 4 | Stream.BOT))
    if logging:
        game.logging = True
        kit.log.n_notes = 0


@compiled
def _play_out(kit: Kit, game: Game, mind: Mind) -> None:
    while True:
        advance(kit, game)
        if game.ending:
            return
        index = choose(kit, game, mind)
        if not 0 <= index < game.decision.n_options:
            raise ValueError("the bot made an illegal choice")
        apply(game, index)


@compiled
def _lines(kit: Kit, pack: int, cards: int) -> int:
    lines = 0
    while cards:
        lines |= 1 << kit.cards[pack << 6 | lowest_bit(cards)].line
        cards &= cards - 1
    return lines


@compiled
def _fill(kit: Kit, game: Game, outcome: Outcome) -> None:
    outcome.margin = margin(kit, game)
    outcome.ending, outcome.winner = game.ending, game.winner
    outcome.rounds, outcome.decisions = game.round, game.n_decisions
    for seat in range(2):
        player, result = game.players[seat], outcome.players[seat]
        result.honor, result.broken = player.honor, count_bits(player.broken)
        result.bids_total, result.bids_made = player.bids_total, player.bids_made
        for ring in range(N_RINGS):
            result.rings[ring] = player.rings_declared[ring]
        for side in range(2):
            piles = game.piles[2 * seat + side]
            result.held[side] = _lines(kit, 2 * seat + side, piles.held | piles.used)
            result.used[side] = _lines(kit, 2 * seat + side, piles.used)


@compiled
def _obey(kit: Kit, game: Game, mind: Mind, command: Command) -> int:
    verb, first, second, third = command.verb, command.first, command.second, command.third
    if verb == Verb.DEAL:
        _start(kit, game, mind, first, second, True)
    elif verb == Verb.ADVANCE:
        advance(kit, game)
    elif verb == Verb.APPLY:
        if game.ending or not game.decision.kind or not 0 <= first < game.decision.n_options:
            return 0
        apply(game, first)
    elif verb == Verb.CHOOSE:
        return choose(kit, game, mind)
    elif verb == Verb.RESAMPLE:
        resample_hidden(kit, game, mind.shuffler, first)
    elif verb == Verb.MOVE and second == Zone.DECK:
        put_on_deck(kit, game, first)
    elif verb == Verb.MOVE and (second == Zone.FACEUP or second == Zone.FACEDOWN):
        put_in_province(kit, game, first, third, second)
    elif verb == Verb.MOVE:
        move(kit, game, first, second)
    elif verb == Verb.ENTER_PLAY:
        return enter_play(kit, game, first, second, False)
    elif verb == Verb.ATTACH:
        attach(kit, game, first, second, third)
    elif verb == Verb.REFRESH:
        refresh(kit, game)
    elif verb == Verb.STRENGTH:
        return strength_of(kit, game, first, second)
    return 1
