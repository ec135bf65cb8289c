"""Whether an attack on a hero pays, and whether to attend one fully. No hand is looked at."""

from sim.core.compiling import compiled
from sim.core.references import clear_record
from sim.mage_knight.combat.kernel.terms import N_BASICS
from sim.mage_knight.scenarios.kernel.atlas import Pile
from sim.mage_knight.scenarios.kernel.bots.brain import Brain, Might
from sim.mage_knight.scenarios.kernel.bots.view import View, add_item, add_might, ramp
from sim.mage_knight.scenarios.kernel.decisions import top_frame
from sim.mage_knight.scenarios.kernel.fights.duel_setting import fame_for_beating, nearest_refuge
from sim.mage_knight.scenarios.kernel.moving import usual_cost
from sim.mage_knight.scenarios.kernel.scoring import SHIELD_POINTS
from sim.mage_knight.scenarios.kernel.state import Game, Hero
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import CLOSED, NONE, Role


@compiled
def _add_cards(brain: Brain, might: Might, pile: Pile, share: float, powered: float) -> None:
    for place in range(pile.n):
        add_item(might, brain.cards[pile.kinds[place]], share, powered)


@compiled
def _size_up(brain: Brain, hero: Hero, is_known: bool, has_turn: bool, might: Might) -> None:
    """An unknown hand is a mean one of the cards in hand and deck."""
    clear_record(might)
    mana = 1 if has_turn else 0
    for colour in range(N_BASICS):
        mana += hero.crystals[colour] > 0
    powered = min(1.0, brain.duel.appetite.mana * mana / max(1, hero.hand.n))
    share = 1.0 if is_known else hero.hand.n / max(1, hero.hand.n + hero.deck.n)
    for is_deck in range(1 if is_known else 2):
        _add_cards(brain, might, hero.deck if is_deck else hero.hand, share, powered)
    for place in range(hero.n_units):
        troop = hero.units[place]
        add_item(might, brain.units[troop.unit], 1.0 * (not troop.is_spent + troop.wounds), powered)
    for place in range(hero.n_skills if has_turn else 0):
        add_might(
            might, brain.skills[hero.skills[place]].plain, 1.0 - (hero.used_skills >> place & 1)
        )


@compiled
def _drives_off(
    table: Table, game: Game, brain: Brain, surplus: float, victim: int, where: int
) -> float:
    """The chance, for an attack with this expected surplus over the victim's block."""
    refuge = nearest_refuge(table, game, victim, where)
    cost = CLOSED if refuge == NONE else usual_cost(table, game, refuge)
    return ramp(surplus - cost + 0.5, brain.duel.appetite.doubt)


@compiled
def _keep_worth(game: Game, brain: Brain, view: View, where: int) -> float:
    is_keep = game.hexes[where].role == Role.KEEP
    return SHIELD_POINTS + brain.price.keep_growth * view.future if is_keep else 0.0


@compiled
def attack_worth(
    table: Table,
    game: Game,
    brain: Brain,
    view: View,
    other: int,
    own: Might,
    stake: float,
    theirs: Might,
) -> float:
    """With this might left, which it costs `stake` to use. `theirs` is room for the other's."""
    hero, rival = game.heroes[view.seat], game.heroes[other]
    where, appetite, spite = rival.hex, brain.duel.appetite, 1 / (game.n_seats - 1)
    _size_up(brain, rival, False, True, theirs)
    wins = _drives_off(table, game, brain, own.attack - theirs.block, other, where)
    loses = (1 - wins) * _drives_off(
        table, game, brain, theirs.attack - own.block, view.seat, where
    )
    keep = _keep_worth(game, brain, view, where)
    prize = view.fame * fame_for_beating(hero, rival) + keep * (1 + spite)
    worth = wins * prize - loses * (view.wound + spite * view.fame * fame_for_beating(rival, hero))
    worth += spite * appetite.nuisance * min(own.attack, theirs.block) - stake
    return worth - view.reputation if keep else worth


@compiled
def attendance_worth(
    table: Table, game: Game, brain: Brain, view: View, own: Might, theirs: Might
) -> float:
    """Of attending fully, over attending partly."""
    hero, appetite = game.heroes[view.seat], brain.duel.appetite
    aggressor = top_frame(game).seat
    rival = game.heroes[aggressor]
    _size_up(brain, rival, False, True, theirs)
    loss = view.wound + _keep_worth(game, brain, view, hero.hex)
    loss += view.fame * fame_for_beating(rival, hero) / (game.n_seats - 1)
    prize, worth, sign = view.fame * fame_for_beating(hero, rival), 0.0, -1.0
    for is_full in range(2):
        _size_up(brain, hero, True, is_full != 0, own)
        loses = _drives_off(table, game, brain, theirs.attack - own.block, view.seat, hero.hex)
        wins = _drives_off(table, game, brain, own.attack - theirs.block, aggressor, hero.hex)
        worth += sign * ((1 - loses) * wins * prize - loses * loss)
        sign = 1.0
    # A turn is worth little if the block has used up the hand that it would be played with.
    left = max(0.0, 1 - theirs.attack / max(1.0, own.block))
    return worth - appetite.turn * left
