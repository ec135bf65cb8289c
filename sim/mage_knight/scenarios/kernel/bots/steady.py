"""Taking a decision: plan a turn, follow the plan, and plan again on news."""

from sim.core.compiling import compiled
from sim.core.references import count_bits
from sim.mage_knight.scenarios.kernel.bots.answers import answer, wants_tactic
from sim.mage_knight.scenarios.kernel.bots.brain import Brain
from sim.mage_knight.scenarios.kernel.bots.fighting import give_orders, name_stakes
from sim.mage_knight.scenarios.kernel.bots.knacks import best_play
from sim.mage_knight.scenarios.kernel.bots.means import CARDS
from sim.mage_knight.scenarios.kernel.bots.notes import Notes
from sim.mage_knight.scenarios.kernel.bots.outlays import NEVER
from sim.mage_knight.scenarios.kernel.bots.planning import plan_turn
from sim.mage_knight.scenarios.kernel.bots.scripts import (
    follow,
    index_of,
    news_of,
    scripted_answer,
    write_script,
)
from sim.mage_knight.scenarios.kernel.bots.threats import allies_at, size_up_battle
from sim.mage_knight.scenarios.kernel.bots.view import look_ahead
from sim.mage_knight.scenarios.kernel.decisions import act_of, first_of, second_of
from sim.mage_knight.scenarios.kernel.fights.records import Desk
from sim.mage_knight.scenarios.kernel.joint_assaults import SHARE_BITS
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table, brain_of
from sim.mage_knight.scenarios.kernel.terms import MAX_HEXES, NONE, Act, Ask, Stage


@compiled
def wipe(notes: Notes) -> None:
    notes.script.news = notes.script.n_lines = notes.is_scripted = 0
    notes.own_view.is_opening = 0
    for target in range(MAX_HEXES + 1):
        notes.bearings.distances[target].stamp = 0


@compiled
def _fairest_proposal(table: Table, game: Game, seat: int, city: int) -> int:
    """The index of the one that shares the defenders best by the cards in hand, or NONE."""
    members = allies_at(table, game, seat, city) | 1 << seat
    best, least = NONE, NEVER
    for index in range(game.decision.n_options if count_bits(members) > 1 else 0):
        chosen = game.decision.options[index]
        if act_of(chosen) == Act.PROPOSE and first_of(chosen) == city:
            strain = 0.0
            for other in range(game.n_seats):
                share, hero = second_of(chosen) >> SHARE_BITS * other & 15, game.heroes[other]
                items = hero.hand.n + hero.n_units if members >> other & 1 else 0
                strain += share * share / (items + 0.1)
            if strain < least:
                best, least = index, strain
    return best


@compiled
def _follow(table: Table, game: Game, notes: Notes) -> int:
    index = follow(game, notes.script)
    notes.is_scripted = index != NONE
    if index != NONE and act_of(game.decision.options[index]) == Act.STEP:
        where = first_of(game.decision.options[index])
        proposal = _fairest_proposal(table, game, game.decision.seat, where)
        if proposal != NONE:
            return proposal
    return index


@compiled
def _take_turn(table: Table, game: Game, desk: Desk, brain: Brain, notes: Notes) -> int:
    seat, script, view = game.decision.seat, notes.script, notes.own_view
    stage = game.heroes[seat].turn.stage
    is_moving = stage == Stage.MOVING or stage == Stage.JOINING
    news = news_of(game, seat) if is_moving else script.news
    is_stale = news != script.news
    if not is_stale and (is_moving or stage == Stage.INTERACTING):
        index = _follow(table, game, notes)
        if index != NONE:
            return index
        is_stale = is_moving and 0 < script.next_line < script.n_lines
    notes.is_scripted = script.n_lines = 0
    look_ahead(table, game, seat, view)
    tactic = index_of(game, Act.TACTIC)
    if tactic != NONE and wants_tactic(table, game, view, not is_stale):
        return tactic
    if is_stale:
        index = best_play(table, game, brain, view, True)
        if index != NONE:
            script.news = 0
            return index
        plan_turn(table, game, desk, brain, notes)
        script.news = news
        if notes.best.worth > -NEVER:
            write_script(game, seat, notes)
            index = _follow(table, game, notes)
            if index != NONE:
                return index
        if tactic != NONE and wants_tactic(table, game, view, True):
            return tactic
    return max(0, best_play(table, game, brain, view, False))


@compiled
def decide(table: Table, game: Game, desk: Desk, notes: Notes) -> int:
    """The index of an option of `game.decision`."""
    decision, view = game.decision, notes.own_view
    brain = brain_of(table, game, decision.seat)
    if decision.kind == Ask.TURN:
        return _take_turn(table, game, desk, brain, notes)
    if notes.is_scripted and Ask.PAY <= decision.kind < Ask.FIGHT and decision.seat == view.seat:
        index = scripted_answer(game, notes.script)
        if index != NONE:
            return index
    notes.is_scripted &= decision.seat == view.seat
    look_ahead(table, game, decision.seat, view)
    if decision.kind != Ask.FIGHT:
        return answer(table, game, brain, notes)
    notes.is_scripted = 0
    cards = (1 << game.heroes[decision.seat].hand.n) - 1 & CARDS
    give_orders(table, game, brain, view, cards, desk.orders)
    fame = size_up_battle(table, game, brain, view, notes.threat)
    name_stakes(view, notes.threat, fame, desk.orders)
    desk.orders.budget = view.effort.fighting_nodes
    return 0
