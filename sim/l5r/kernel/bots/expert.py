"""The `expert` bot: `steady`, but it plays its best options out to the end of the round.

Each pass guesses the hidden cards afresh and plays every option on that same guess, with `steady`
in both seats. Options that fall behind drop out, and `steady`'s own choice stands unless another is
clearly ahead. Work is counted in decisions, so results repeat.
"""

import math

from sim.core.compiling import compiled
from sim.core.references import clear_record, copy_record, count_bits, lowest_bit
from sim.l5r.kernel.bots.notes import WORST, Notes
from sim.l5r.kernel.bots.prices import chance, is_open, power_of, rounds_left, side, survey
from sim.l5r.kernel.bots.steady import choose_steadily
from sim.l5r.kernel.flow import advance, apply
from sim.l5r.kernel.hidden import resample_hidden
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.mind import MAX_TRIALS, Mind, roll
from sim.l5r.kernel.state import Game
from sim.l5r.kernel.terms import NONE, Ask, Phase
from sim.l5r.kernel.zones import hand_of

_GUESS_COST = 4
"""Guessing the hidden cards takes about as long as this many decisions."""


@compiled
def choose_expertly(kit: Kit, game: Game, mind: Mind) -> int:
    seat, kind = game.decision.seat, game.decision.kind
    search = kit.brains[seat].search
    usual = choose_steadily(kit, game, mind)
    mind.credit[seat] += search.allowance
    if not search.questions >> kind & 1 or (kind == Ask.ACTION and not game.conflict.active):
        return usual
    is_late = is_open(kit, game, 0) or is_open(kit, game, 1)
    if mind.credit[seat] <= (0.0 if is_late else search.savings):
        return usual
    _list_trials(kit, game, mind, usual)
    if mind.n_trials == 1:
        return usual
    choice = _race(kit, game, mind)
    # No party that was picked on a guess may be kept.
    mind.notes.muster.occasion = 0
    return choice


@compiled
def _list_trials(kit: Kit, game: Game, mind: Mind, usual: int) -> None:
    """The options that `steady` scored best, its own choice first."""
    search, scores = kit.brains[game.decision.seat].search, mind.notes.scores
    choice, floor = usual, scores[usual] - search.window
    mind.n_trials = 0
    while choice != NONE and mind.n_trials < min(search.width, MAX_TRIALS):
        clear_record(mind.trials[mind.n_trials])
        mind.trials[mind.n_trials].choice = choice
        mind.n_trials += 1
        scores[choice], choice, most = WORST, NONE, floor
        for index in range(game.decision.n_options):
            if scores[index] > most:
                choice, most = index, scores[index]


@compiled
def _race(kit: Kit, game: Game, mind: Mind) -> int:
    """Trial 0 is the usual choice; the others record their lead over it."""
    seat, passes = game.decision.seat, 0
    search = kit.brains[seat].search
    while mind.n_trials > 1 and passes < search.most_passes and mind.credit[seat] > 0:
        luck = roll(mind)
        copy_record(mind.guess, game)
        mind.guess.logging = False
        resample_hidden(kit, mind.guess, mind.shuffler, luck)
        mind.credit[seat] -= _GUESS_COST
        usual = _play_out(kit, mind, mind.trials[0].choice)
        passes += 1
        for place in range(mind.n_trials - 1, 0, -1):
            trial = mind.trials[place]
            lead = _play_out(kit, mind, trial.choice) - usual
            trial.lead += lead
            trial.square += lead * lead
            hope = trial.lead + search.hope * math.sqrt(trial.square)
            if passes >= search.least_passes and hope <= search.least_lead * passes:
                mind.n_trials -= 1
                copy_record(trial, mind.trials[mind.n_trials])
    best, most = mind.trials[0].choice, 0.0
    for place in range(1, mind.n_trials):
        trial = mind.trials[place]
        safe_lead = trial.lead - search.caution * math.sqrt(trial.square)
        if safe_lead > most:
            best, most = trial.choice, safe_lead
    return best


@compiled
def _play_out(kit: Kit, mind: Mind, choice: int) -> float:
    """The seat's chance to win, once the next round begins."""
    game, seat = mind.future, mind.guess.decision.seat
    copy_record(game, mind.guess)
    mind.notes.muster.occasion = 0
    while True:
        mind.credit[seat] -= 1
        apply(game, choice)
        advance(kit, game)
        if game.ending:
            return 0.5 if game.winner == NONE else 1.0 if game.winner == seat else 0.0
        if game.round > mind.guess.round or game.phase == Phase.REGROUP:
            survey(kit, game, mind.notes)
            lead = side(mind.notes, seat) * _standing(kit, game, mind.notes)
            return chance(lead, kit.brains[seat].search.scale)
        choice = choose_steadily(kit, game, mind)


@compiled
def _standing(kit: Kit, game: Game, notes: Notes) -> float:
    """How far the deciding seat is ahead between two rounds."""
    brain, lead = kit.brains[notes.brain], 0.0
    search = brain.search
    for seat in range(2):
        player, cards = game.players[seat], count_bits(hand_of(game, seat))
        worth = search.honor * brain.honor[min(player.honor, kit.winning_honor)]
        worth += search.fate * player.fate + brain.price.favor * (game.favor == seat)
        worth += search.hand * cards / (1 + brain.price.crowd * cards / 2)
        broken = min(count_bits(player.broken), kit.provinces_to_break)
        worth -= broken * (search.province + search.growth * broken)
        slots = game.characters & game.sides[seat]
        while slots:
            slot = lowest_bit(slots)
            slots &= slots - 1
            rounds = rounds_left(game, notes, game.pieces[slot].fate)
            worth += search.board * power_of(brain, game, slot) * rounds
        lead += side(notes, seat) * worth
    return lead
