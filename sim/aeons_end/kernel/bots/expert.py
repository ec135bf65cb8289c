"""The `expert` bot: `steady`, but where a choice may decide the game, it plays the options out.

Each round guesses the hidden cards afresh and plays every option on that same guess, with `steady`
for the rest of the game. Options that fall behind drop out, and `steady`'s own choice stands unless
another is clearly ahead. Work is counted in decisions, so results repeat.
"""

from sim.aeons_end.kernel.bots.at_random import list_choices
from sim.aeons_end.kernel.bots.steady import choose_steadily
from sim.aeons_end.kernel.flow import advance, apply
from sim.aeons_end.kernel.hidden import resample_hidden
from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.kernel.margins import goal_share_left, is_won, job_left, margin, team_life
from sim.aeons_end.kernel.mind import Mind, roll
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.terms import NONE, Act, Ask
from sim.core.compiling import compiled
from sim.core.racing import add_lead, drop_trial, enter_trial, lead_within, winning_choice
from sim.core.references import copy_record

_QUESTIONS = sum(
    1 << kind for kind in (Ask.MOVE, Ask.TARGET, Ask.BRANCH, Ask.YES_NO, Ask.PLAYER, Ask.ABILITY)
)
_SPENDING = sum(
    1 << act
    for act in (Act.BUY, Act.CHARGE, Act.FOCUS, Act.OPEN, Act.ABILITY, Act.BUY_OFF, Act.PUSH_BACK)
)


@compiled
def choose_expertly(kit: Kit, game: Game, mind: Mind) -> int:
    usual = choose_steadily(kit, game, mind)
    search = kit.brain.search
    mind.credit += search.allowance
    if not _QUESTIONS >> game.decision.kind & 1 or mind.credit <= 0:
        return usual
    if _share_to_go(kit, game) > search.horizon:
        return usual
    _list_trials(kit, game, mind, usual)
    if mind.race.n_trials < 2:
        return usual
    copy_record(mind.real_outlook, mind.outlook)
    best = _race(kit, game, mind)
    copy_record(mind.outlook, mind.real_outlook)
    return best


@compiled
def _share_to_go(kit: Kit, game: Game) -> float:
    """How far the game is from its nearest end, won or lost."""
    share = min(job_left(kit, game) / max(game.full_job, 1), goal_share_left(kit, game))
    share = min(share, game.gravehold_life / kit.gravehold_life)
    return min(share, team_life(kit, game) / (kit.n_players * kit.player_life))


@compiled
def _list_trials(kit: Kit, game: Game, mind: Mind, usual: int) -> None:
    """In the main phase, only the ways to spend are tried against each other."""
    is_move = game.decision.kind == Ask.MOVE
    mind.race.n_trials = 0
    if is_move and usual and not _SPENDING >> (usual & 15) & 1:
        return
    enter_trial(mind.race, usual)
    list_choices(kit, game, mind)
    for place in range(mind.n_choices):
        choice = mind.choices[place]
        if choice != usual and (not is_move or _SPENDING >> (choice & 15) & 1):
            enter_trial(mind.race, choice)


@compiled
def _race(kit: Kit, game: Game, mind: Mind) -> int:
    search, race, rounds = kit.brain.search, mind.race, 0
    while race.n_trials > 1 and rounds < search.most_rounds and mind.credit > 0:
        luck = roll(mind)
        usual = _play_out(kit, game, mind, race.trials[0].choice, luck)
        rounds += 1
        for place in range(race.n_trials - 1, 0, -1):
            trial = race.trials[place]
            add_lead(trial, _play_out(kit, game, mind, trial.choice, luck) - usual)
            is_hopeless = lead_within(trial, search.hope) < search.least_lead * rounds
            if rounds >= search.least_rounds and is_hopeless:
                drop_trial(race, place)
    return winning_choice(race, search.caution)


@compiled
def _play_out(kit: Kit, game: Game, mind: Mind, choice: int, luck: int) -> float:
    guess = mind.guess
    copy_record(guess, game)
    guess.logging = False
    guess.pause_at = NONE
    resample_hidden(kit, guess, mind.spare, luck)
    copy_record(mind.outlook, mind.real_outlook)
    while True:
        mind.credit -= 1
        apply(kit, guess, choice)
        advance(kit, guess)
        if guess.ending:
            return margin(kit, guess) + (kit.brain.search.win if is_won(guess) else 0.0)
        choice = choose_steadily(kit, guess, mind)
