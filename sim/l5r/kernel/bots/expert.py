"""The `expert` bot: `steady`, but it plays its best options out to the end of the round.

Each pass guesses the hidden cards afresh and plays every option on that same guess, with `steady`
in both seats. Options that fall behind drop out, and `steady`'s own choice stands unless another is
clearly ahead. Work is counted in decisions, so results repeat.
"""

from sim.core.compiling import compiled
from sim.core.racing import (
    MAX_TRIALS,
    add_lead,
    drop_trial,
    enter_trial,
    lead_within,
    winning_choice,
)
from sim.core.references import copy_record, count_bits, lowest_bit
from sim.l5r.kernel.bots.notes import WORST, Notes
from sim.l5r.kernel.bots.prices import chance, is_open, power_of, rounds_left, side, survey
from sim.l5r.kernel.bots.steady import choose_steadily
from sim.l5r.kernel.flow import advance, apply
from sim.l5r.kernel.hidden import resample_hidden
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.mind import Mind, roll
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
    if mind.race.n_trials == 1:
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
    mind.race.n_trials = 0
    while choice != NONE and mind.race.n_trials < min(search.width, MAX_TRIALS):
        enter_trial(mind.race, choice)
        scores[choice], choice, most = WORST, NONE, floor
        for index in range(game.decision.n_options):
            if scores[index] > most:
                choice, most = index, scores[index]


@compiled
def _race(kit: Kit, game: Game, mind: Mind) -> int:
    seat, passes = game.decision.seat, 0
    search = kit.brains[seat].search
    while mind.race.n_trials > 1 and passes < search.most_passes and mind.credit[seat] > 0:
        luck = roll(mind)
        copy_record(mind.guess, game)
        mind.guess.logging = False
        resample_hidden(kit, mind.guess, mind.shuffler, luck)
        mind.credit[seat] -= _GUESS_COST
        usual = _play_out(kit, mind, mind.race.trials[0].choice)
        passes += 1
        for place in range(mind.race.n_trials - 1, 0, -1):
            trial = mind.race.trials[place]
            add_lead(trial, _play_out(kit, mind, trial.choice) - usual)
            is_hopeless = lead_within(trial, search.hope) <= search.least_lead * passes
            if passes >= search.least_passes and is_hopeless:
                drop_trial(mind.race, place)
    return winning_choice(mind.race, search.caution)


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
