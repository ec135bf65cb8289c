"""Playing the best plans of a turn on to the end of the round, on guesses at what is hidden."""

from sim.core.compiling import compiled
from sim.core.luck import mix
from sim.core.racing import Race, add_lead, drop_trial, enter_trial, lead_within, winning_choice
from sim.core.references import copy_record
from sim.mage_knight.combat.kernel.terms import N_BASICS
from sim.mage_knight.scenarios.kernel.atlas import Pile
from sim.mage_knight.scenarios.kernel.bots.bearings import pull_at, take_bearings
from sim.mage_knight.scenarios.kernel.bots.brain import Brain
from sim.mage_knight.scenarios.kernel.bots.notes import Notes
from sim.mage_knight.scenarios.kernel.bots.scripts import write_script
from sim.mage_knight.scenarios.kernel.bots.steady import decide
from sim.mage_knight.scenarios.kernel.bots.view import View, look_ahead
from sim.mage_knight.scenarios.kernel.bots.worths import (
    crystal_worth,
    gain_worth,
    troop_worth,
)
from sim.mage_knight.scenarios.kernel.fights.records import Desk
from sim.mage_knight.scenarios.kernel.flow import advance, apply
from sim.mage_knight.scenarios.kernel.heroes import are_rivals
from sim.mage_knight.scenarios.kernel.hidden import resample_hidden
from sim.mage_knight.scenarios.kernel.scoring import SHIELD_POINTS
from sim.mage_knight.scenarios.kernel.state import Game, Hero
from sim.mage_knight.scenarios.kernel.table import Table, brain_of
from sim.mage_knight.scenarios.kernel.terms import NONE, Role


class Rehearsal:
    race: Race
    guess: Game
    game: Game
    notes: Notes


@compiled
def _cards_worth(table: Table, brain: Brain, view: View, pile: Pile) -> float:
    worth = 0.0
    for place in range(pile.n):
        worth += gain_worth(table, brain, view, pile.kinds[place])
    return worth


@compiled
def _belongings(table: Table, brain: Brain, view: View, hero: Hero) -> float:
    worth = hero.fame * view.fame + hero.reputation * view.reputation
    worth += SHIELD_POINTS * (hero.conquests + hero.adventures) + hero.n_explored * view.explore
    worth -= (hero.hand_wounds + hero.discard_wounds) * view.wound
    for pile in (hero.hand, hero.deck, hero.discard, hero.banked, hero.aside):
        worth += _cards_worth(table, brain, view, pile)
    for place in range(hero.n_units):
        worth += troop_worth(table, brain, view, hero.units[place])
        if hero.units[place].banner != NONE:
            worth += gain_worth(table, brain, view, hero.units[place].banner)
    for colour in range(N_BASICS):
        for held in range(hero.crystals[colour]):
            worth += crystal_worth(brain, view, held)
    return worth


@compiled
def _wealth(table: Table, game: Game, brain: Brain, view: View) -> float:
    """All that the hero and any allies have won, at the prices of a view."""
    worth = float(game.mission_points * game.goal_is_met)
    for seat in range(game.n_seats):
        if not are_rivals(table, view.seat, seat):
            worth += _belongings(table, brain, view, game.heroes[seat])
            # The planner counts the fame for a tile within `explore`.
            worth -= game.heroes[seat].n_explored * table.atlas.scenario.exploring_fame * view.fame
            for place in range(game.n_cities):
                worth += view.defender * game.cities[place].shields[seat]
    for where in range(game.n_hexes):
        here = game.hexes[where]
        if here.is_won and not are_rivals(table, view.seat, here.owner):
            worth += view.city * (here.role == Role.CITY)
            worth += brain.price.keep_growth * view.future * (here.role == Role.KEEP)
    return worth


@compiled
def _play_on(table: Table, desk: Desk, brain: Brain, view: View, rehearsal: Rehearsal) -> float:
    """To the end of the round, when the hand and the deck no longer matter."""
    game, notes = rehearsal.game, rehearsal.notes
    last_round = game.round
    while not game.ending and game.round == last_round:
        apply(game, decide(table, game, desk, notes))
        advance(table, game, desk)
    worth = _wealth(table, game, brain, view)
    if not game.ending:
        later = notes.own_view
        look_ahead(table, game, view.seat, later)
        take_bearings(table, game, brain, later, notes.bearings)
        worth += pull_at(brain, later, notes.bearings, game.heroes[view.seat].hex, NONE, 0)
        worth += brain.price.hand_bonus * (
            game.heroes[view.seat].hand.n + game.heroes[view.seat].hand_wounds - later.hand_limit
        )
    return worth


@compiled
def _adopt(game: Game, notes: Notes, finalist: int) -> None:
    copy_record(notes.best, notes.finalists[finalist])
    write_script(game, game.decision.seat, notes)


@compiled
def rehearse(table: Table, game: Game, desk: Desk, notes: Notes, rehearsal: Rehearsal) -> None:
    """Race the finalists against the best by its worth, and write the winner's script."""
    view, race = notes.own_view, rehearsal.race
    brain = brain_of(table, game, view.seat)
    search, top = brain.search, 0
    for place in range(notes.n_finalists):
        if notes.finalists[place].worth > notes.finalists[top].worth:
            top = place
    race.n_trials = 0
    enter_trial(race, top)
    for place in range(notes.n_finalists):
        gap = notes.finalists[top].worth - notes.finalists[place].worth
        if place != top and gap < view.effort.slack:
            enter_trial(race, place)
            race.trials[race.n_trials - 1].lead = -gap * search.trust
    copy_record(rehearsal.notes.own_view.effort, brain.hasty)
    spent = n_guesses = 0
    while race.n_trials > 1 and spent < search.decisions and n_guesses < search.guesses:
        n_guesses += 1
        copy_record(rehearsal.guess, game)
        rehearsal.guess.is_logged = 0
        resample_hidden(
            table, rehearsal.guess, mix(mix(game.bot_luck, game.n_decisions), n_guesses)
        )
        usual = 0.0
        for place in range(race.n_trials):
            _adopt(game, notes, race.trials[place].choice)
            copy_record(rehearsal.notes.script, notes.script)
            copy_record(rehearsal.game, rehearsal.guess)
            rehearsal.notes.own_view.seat, rehearsal.notes.own_view.is_opening = view.seat, 0
            worth = _play_on(table, desk, brain, view, rehearsal)
            spent += rehearsal.game.n_decisions - game.n_decisions
            usual = usual if place else worth
            add_lead(race.trials[place], worth - usual)
        for place in range(race.n_trials - 1 if n_guesses >= search.first_guesses else 0, 0, -1):
            if lead_within(race.trials[place], search.patience) <= 0:
                drop_trial(race, place)
    _adopt(game, notes, winning_choice(race, search.caution))
