"""The event log, which costs one test of a flag when it is off."""

from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.terms import MAX_EVENTS, MAX_LISTED, NONE, Event
from sim.core.compiling import compiled, compiled_apart
from sim.core.references import clear_record


@compiled
def log(kit: Kit, game: Game, event: int, seat: int, subject: int, amount: int, after: int) -> None:
    if game.logging:
        _write(kit, game, event, seat, subject, amount, after)


@compiled
def log_card(kit: Kit, game: Game, event: int, seat: int, card: int, amount: int) -> None:
    if game.logging:
        _write(kit, game, event, seat, game.kinds[card], amount, 0)


@compiled
def log_threat(kit: Kit, game: Game, event: int, threat: int, after: int) -> None:
    log(kit, game, event, NONE, threat, 0, after)


@compiled_apart
def _write(
    kit: Kit, game: Game, event: int, seat: int, subject: int, amount: int, after: int
) -> None:
    # A full log keeps overwriting its last note, so that the ending is always there.
    kit.log.n_notes = min(kit.log.n_notes + 1, MAX_EVENTS)
    note = kit.log.notes[kit.log.n_notes - 1]
    source = game.stack[game.depth - 1].card if game.depth else NONE
    note.event = event
    note.seat = seat
    note.blame = game.blame
    note.turn = game.n_turns
    note.source = game.kinds[source] if source != NONE else NONE
    note.subject = subject
    note.amount = amount
    note.after = after
    turn = kit.log.turns[game.n_turns]
    gained = event == Event.BUY or event == Event.GAIN
    if gained and seat == game.active and turn.n_gained < MAX_LISTED:
        turn.gained[turn.n_gained] = subject
        turn.n_gained += 1


@compiled
def log_turn_start(kit: Kit, game: Game) -> None:
    turn = kit.log.turns[game.n_turns]
    clear_record(turn)
    turn.turn = game.n_turns
    turn.seat = game.active
    _write(kit, game, Event.TURN, game.active, game.turn.card, 0, 0)
    if game.active == NONE:
        return
    for card in range(game.n_kinds):
        for _ in range(min(game.players[game.active].hand.counts[card], MAX_LISTED - turn.n_hand)):
            turn.hand[turn.n_hand] = game.kinds[card]
            turn.n_hand += 1


@compiled
def log_turn_end(kit: Kit, game: Game) -> None:
    turn = kit.log.turns[game.n_turns]
    turn.gravehold_life = game.gravehold_life
    turn.nemesis_life = game.nemesis_life
    turn.tokens = 0
    for counter in range(kit.nemesis.n_counters):
        turn.tokens += game.counters[counter]
    turn.aether = game.turn.earned
    turn.damage = game.turn.dealt
    for seat in range(kit.n_players):
        turn.lives[seat] = game.players[seat].life


@compiled
def end_game(kit: Kit, game: Game, ending: int) -> None:
    """The first ending stands, and nothing is logged after it."""
    if game.ending:
        return
    game.ending = ending
    if game.logging:
        _write(kit, game, Event.END, NONE, ending, 0, 0)
        log_turn_end(kit, game)
        game.logging = False
