"""Taking turns: the dynasty phase, action windows, and reactions and interrupts."""

from sim.core.compiling import compiled
from sim.l5r.kernel.abilities import offer_actions, offer_answers, use
from sim.l5r.kernel.decisions import PASS, act_of, ask, begin, card_of
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.log import give_up, log
from sim.l5r.kernel.moments import asked_at
from sim.l5r.kernel.plays import discard_duplicate, offer_dynasty_plays, offer_hand_plays, play
from sim.l5r.kernel.pools import change_fate
from sim.l5r.kernel.stack import pop
from sim.l5r.kernel.state import Frame, Game
from sim.l5r.kernel.terms import MAX_ANSWERS, NONE, Act, Ask, Event, Moment


@compiled
def _take_turn(kit: Kit, game: Game, seat: int) -> None:
    act, card = act_of(game.answer), card_of(game.answer)
    if act == Act.USE:
        use(kit, game, seat, game.answer)
    elif act == Act.DUPLICATE:
        discard_duplicate(kit, game, seat, card)
    else:
        play(kit, game, seat, card, act)


@compiled
def step_dynasty(kit: Kit, game: Game, frame: Frame) -> None:
    """L5R-17 and L5R-19. `count` is the number of players who have passed."""
    seat = frame.seat
    frame.step ^= 1
    if frame.step:
        begin(game, True)
        offer_dynasty_plays(kit, game, seat)
        offer_actions(kit, game, seat, asked_at(kit, game, seat))
        ask(game, Ask.DYNASTY, seat)
        return
    if not frame.count:
        frame.seat = 1 - seat
    if game.answer != PASS:
        _take_turn(kit, game, seat)
        return
    log(kit, game, Event.PASS, seat, NONE, 0)
    frame.count += 1
    if frame.count == 1:
        change_fate(kit, game, seat, kit.passing_fate)
    else:
        pop(game)


@compiled
def step_actions(kit: Kit, game: Game, frame: Frame) -> None:
    """L5R-29 and L5R-62. `count` is the number of passes in a row."""
    if frame.step:
        frame.step = 0
        frame.seat ^= 1
        if game.answer != PASS:
            frame.count = 0
            _take_turn(kit, game, 1 - frame.seat)
            return
        frame.count += 1
    while frame.count < 2:
        begin(game, True)
        moment = asked_at(kit, game, frame.seat)
        if moment != Moment.QUIET:
            offer_actions(kit, game, frame.seat, moment)
            offer_hand_plays(kit, game, frame.seat, moment)
        if game.decision.n_options > 1:
            frame.step = 1
            ask(game, Ask.ACTION, frame.seat)
            return
        frame.seat ^= 1
        frame.count += 1
    pop(game)


@compiled
def _answer(kit: Kit, game: Game, seat: int, option: int) -> None:
    if game.n_answers == MAX_ANSWERS:
        give_up(kit, game)
        return
    game.answers[game.n_answers] = option
    game.n_answers += 1
    use(kit, game, seat, option)


@compiled
def _start_forced(kit: Kit, game: Game, frame: Frame) -> bool:
    for happening in range(frame.cursor, game.n_heard):
        for turn in range(2 * (kit.forced >> game.happened[happening].trigger & 1)):
            begin(game, False)
            offer_answers(kit, game, game.first ^ turn, happening, True)
            if game.decision.n_options:
                _answer(kit, game, game.first ^ turn, game.decision.options[0])
                return True
    return False


@compiled
def step_window(kit: Kit, game: Game, frame: Frame) -> None:
    """L5R-63, for the happenings from `cursor` on. `todo` says whether they are yet to happen."""
    first = game.happened[frame.cursor]
    if frame.step:
        frame.step = 0
        frame.seat ^= 1
        if game.answer != PASS:
            frame.count = 0
            _answer(kit, game, 1 - frame.seat, game.answer)
            return
        frame.count += 1
    elif kit.forced and not first.cancelled and _start_forced(kit, game, frame):
        return
    while frame.count < 2 and not first.cancelled:
        begin(game, True)
        for happening in range(frame.cursor, game.n_heard):
            offer_answers(kit, game, frame.seat, happening, False)
        if game.decision.n_options > 1:
            frame.step = 1
            ask(game, Ask.INTERRUPT if frame.todo else Ask.REACTION, frame.seat)
            return
        frame.seat ^= 1
        frame.count += 1
    game.prevented, game.victim, game.resuming = first.cancelled, first.card, frame.todo
    game.n_happened, game.n_heard, game.n_answers = frame.cursor, frame.held, frame.pc
    pop(game)
