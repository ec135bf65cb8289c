"""The event log, which costs one test of a flag when it is off, and the end of the game."""

from sim.core.compiling import compiled
from sim.core.references import count_bits
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.state import Game
from sim.l5r.kernel.terms import CONFLICT, MAX_EVENTS, NONE, Ending, Event, Task, Zone


@compiled
def log(kit: Kit, game: Game, event: int, seat: int, card: int, amount: int) -> None:
    if game.logging:
        _write(kit, game, event, seat, card, NONE, amount, 0)


@compiled
def log_all(
    kit: Kit, game: Game, event: int, seat: int, card: int, other: int, amount: int, after: int
) -> None:
    if game.logging:
        _write(kit, game, event, seat, card, other, amount, after)


@compiled
def _write(
    kit: Kit, game: Game, event: int, seat: int, card: int, other: int, amount: int, after: int
) -> None:
    # A full log keeps overwriting its last note, so that the ending is always there.
    kit.log.n_notes = min(kit.log.n_notes + 1, MAX_EVENTS)
    note = kit.log.notes[kit.log.n_notes - 1]
    note.round = game.round
    note.event = event
    note.seat = seat
    note.card = card
    note.other = other
    note.amount = amount
    note.after = after
    note.source = NONE
    for depth in range(game.depth):
        if game.stack[depth].task == Task.ABILITY:
            note.source = game.stack[depth].source


@compiled
def log_round(kit: Kit, game: Game) -> None:
    if not game.logging:
        return
    note = kit.log.rounds[game.round]
    note.round = game.round
    note.first = game.first
    for seat in range(2):
        player, standing = game.players[seat], note.players[seat]
        standing.honor = player.honor
        standing.fate = player.fate
        standing.hand = count_bits(game.piles[2 * seat + CONFLICT].zones[Zone.HAND])
        standing.characters = count_bits(game.characters & game.sides[seat])
        standing.broken = count_bits(player.broken)
        standing.bid = player.draw_bid
        standing.conflicts = count_bits(player.declared)
        standing.favor = game.favor == seat


@compiled
def end_game(kit: Kit, game: Game, winner: int, ending: int) -> None:
    """L5R-4: the first ending stands, and nothing is logged after it."""
    if game.ending:
        return
    game.ending = ending
    game.winner = winner
    log(kit, game, Event.END, winner, NONE, ending)
    log_round(kit, game)
    game.logging = False


@compiled
def give_up(kit: Kit, game: Game) -> None:
    """End a game that has outgrown a capacity."""
    end_game(kit, game, NONE, Ending.UNFINISHED)
