"""The small decisions of the world's rules: each option gets a worth, and the best is taken."""

from sim.core.compiling import compiled
from sim.mage_knight.combat.kernel.terms import N_BASICS, Face
from sim.mage_knight.scenarios.kernel.bots.bearings import pull_at, take_bearings
from sim.mage_knight.scenarios.kernel.bots.brain import Brain
from sim.mage_knight.scenarios.kernel.bots.notes import Notes
from sim.mage_knight.scenarios.kernel.bots.queries import query_worth
from sim.mage_knight.scenarios.kernel.bots.rivalry import attendance_worth
from sim.mage_knight.scenarios.kernel.bots.view import View
from sim.mage_knight.scenarios.kernel.bots.worths import (
    colour_worth,
    draw_worth,
    gain_worth,
    keep_worth,
    room_price,
    troop_worth,
    unit_worth,
)
from sim.mage_knight.scenarios.kernel.decisions import first_of, second_of
from sim.mage_knight.scenarios.kernel.heroes import hand_size
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.tactics import knack_of
from sim.mage_knight.scenarios.kernel.terms import NONE, WOUND, Act, Ask, Knack, Stage

_NEAR = 4
"""The move within which a fight is next."""
_FULL_BANK = 3


@compiled
def _quality_now(brain: Brain, view: View, card: int) -> float:
    """With regard to whether a fight or a march comes next."""
    profile, usual = brain.cards[card], view.usual
    if view.fight_is_next:
        points = (profile.plain.total + profile.powered.total) / 2 - usual.total / view.hand_limit
        return profile.quality + brain.pull.fight_focus * points
    points = (profile.plain.move + profile.powered.move) / 2 - usual.move / view.hand_limit
    return profile.quality + brain.pull.move_focus * points


@compiled
def _tactic_worth(table: Table, game: Game, brain: Brain, view: View, chosen: int) -> float:
    tactic, wounds = table.atlas.tactics[chosen], game.heroes[view.seat].hand_wounds
    worth = brain.tactics[tactic.knack] - brain.early * tactic.number
    if tactic.knack == Knack.RETHINK or tactic.knack == Knack.SWAP_CARDS:
        worth += brain.price.clog * wounds
    return worth


@compiled
def wants_tactic(table: Table, game: Game, view: View, is_closing: bool) -> bool:
    """Whether to use it now, where it is offered."""
    hero = game.heroes[view.seat]
    knack = knack_of(table, hero)
    if knack == Knack.EXTRA_TURN:
        return (
            is_closing and (view.turns < 2.5 or not hero.deck.n) and hero.deck.n + hero.hand.n > 1
        )
    if knack == Knack.SWAP_CARDS:
        return hero.hand_wounds > 1 and hero.deck.n > hero.hand_wounds
    if knack == Knack.REROLL_DICE:
        specials = game.source[Face.GOLD] + game.source[Face.BLACK]
        return specials > 0 and hero.turn.stage == Stage.MOVING
    return not is_closing


@compiled
def _worth(table: Table, game: Game, brain: Brain, view: View, chosen: int) -> float:
    """PASS is worth 0."""
    kind, first, hero = game.decision.kind, first_of(chosen), game.heroes[view.seat]
    if kind >= Ask.PAY:
        return query_worth(table, game, brain, view, chosen)
    if chosen == Act.PASS:
        return 0.0
    if kind == Ask.TRIM_HAND:
        is_replaced = hero.deck.n > view.hand_limit - hand_size(hero)
        return -keep_worth(brain, view, _quality_now(brain, view, first)) if is_replaced else -1.0
    if kind == Ask.DISCARD:
        return -_quality_now(brain, view, first)
    if kind == Ask.WINDOW:
        if chosen == Act.PLUNDER:
            cards = table.atlas.sites[game.hexes[hero.hex].site].plunder_draws
            return draw_worth(brain, view, hero, cards) - view.reputation - brain.price.plunder
        return 1.0 if chosen == Act.TACTIC and wants_tactic(table, game, view, False) else -1.0
    if kind == Ask.TACTIC:
        return _tactic_worth(table, game, brain, view, first)
    if kind == Ask.RETIRE_TACTIC:
        return -_tactic_worth(table, game, brain, view, first)
    if kind == Ask.GAIN_CARD or kind == Ask.SEARCH_DECK:
        return gain_worth(table, brain, view, first) + 0.01 * brain.cards[first].quality
    if kind == Ask.SKILL:
        return brain.skills[first].quality - brain.price.pooled_skill * second_of(chosen)
    if kind == Ask.GAIN_UNIT:
        room = room_price(table, brain, view, hero)
        return unit_worth(table, brain, view, first) - room + second_of(chosen)
    if kind == Ask.DISBAND:
        return -troop_worth(table, brain, view, hero.units[first])
    if kind == Ask.CRYSTAL or kind == Ask.RESERVE_DIE:
        return colour_worth(brain, view, hero, first)
    if kind == Ask.SWAP_CARD:
        return 9.0 if first == WOUND else view.deck_quality - 0.3 - brain.cards[first].quality
    if kind == Ask.REROLL_DIE:
        return 1.0 if first >= N_BASICS else game.source[first] - 1.5
    if kind == Ask.BANK:
        is_due = (
            view.turns < 1.5
            or hero.deck.n < 3
            or (view.fight_is_next and hero.banked.n >= _FULL_BANK)
        )
        return 1.0 if is_due else -1.0
    if kind == Ask.CALL_ROUND:
        is_racing = game.n_seats > 1 and not table.atlas.scenario.is_team
        return 1.0 if is_racing and hero.hand.n < brain.price.idle else -1.0
    if kind == Ask.GLADE:
        return 2.0 - first
    if kind == Ask.RETURN_BANNER:
        return hero.units[first].wounds - 0.5
    return -1.0 if kind == Ask.CHALLENGE else 1.0 + first


@compiled
def answer(table: Table, game: Game, brain: Brain, notes: Notes) -> int:
    view, bearings, decision = notes.own_view, notes.bearings, game.decision
    if decision.kind == Ask.ATTEND:
        worth = attendance_worth(table, game, brain, view, notes.might, notes.rival_might)
        return 1 if worth > 0 else 0
    if decision.kind == Ask.TRIM_HAND or decision.kind == Ask.DISCARD or decision.kind == Ask.BANK:
        where = game.heroes[view.seat].hex
        take_bearings(table, game, brain, view, bearings)
        pull_at(brain, view, bearings, where, NONE, 0)
        if bearings.best != NONE:
            target = bearings.targets[bearings.best]
            is_near = bearings.distances[target.hex].to_go[where] <= _NEAR
            view.fight_is_next = target.is_fight and is_near
    best, most = 0, 0.0
    for index in range(decision.n_options):
        worth = _worth(table, game, brain, view, decision.options[index])
        if not index or worth > most:
            best, most = index, worth
    return best
