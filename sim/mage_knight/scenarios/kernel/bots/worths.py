"""What cards, units, skills, crystals and wounds are worth to a hero."""

from sim.core.compiling import compiled
from sim.mage_knight.combat.kernel.terms import N_BASICS
from sim.mage_knight.scenarios.kernel.atlas import Reward
from sim.mage_knight.scenarios.kernel.bots.brain import Brain
from sim.mage_knight.scenarios.kernel.bots.view import View
from sim.mage_knight.scenarios.kernel.heroes import bond_of, free_command_tokens
from sim.mage_knight.scenarios.kernel.scoring import (
    ACTION_POINTS,
    ARTIFACT_POINTS,
    SPELL_POINTS,
    card_points,
)
from sim.mage_knight.scenarios.kernel.state import Game, Hero, Troop
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import MAX_CRYSTALS, NONE, WOUND


@compiled
def growth_worth(brain: Brain, view: View, quality: float) -> float:
    """What a new card does in the turns to come."""
    return brain.price.card_growth * view.future * (quality - brain.price.card_floor)


@compiled
def gain_worth(table: Table, brain: Brain, view: View, card: int) -> float:
    """Of owning a card for the rest of the game."""
    if card == WOUND:
        return -view.wound
    return card_points(table, card) + growth_worth(brain, view, brain.cards[card].quality)


@compiled
def artifact_worth(brain: Brain, view: View) -> float:
    """Of one that is not yet seen."""
    return ARTIFACT_POINTS + growth_worth(brain, view, brain.artifact_quality)


@compiled
def keep_worth(brain: Brain, view: View, quality: float) -> float:
    """Of a card left in hand. It saves a draw, which matters only while cards are scarce."""
    spare = (1 - view.scarcity) * view.deck_quality
    return brain.price.card * view.goes_on * (quality - spare)


@compiled
def card_price(brain: Brain, view: View, card: int) -> float:
    """Of using a card of the hand. It is never quite free, so that the weakest goes first."""
    quality = brain.cards[card].quality
    return max(0.0, keep_worth(brain, view, quality)) + 0.01 * quality


@compiled
def crystal_worth(brain: Brain, view: View, held: int) -> float:
    """Of one more crystal, to a hero who holds so many of its colour."""
    if held >= MAX_CRYSTALS:
        return 0.0
    return view.crystal * max(0.1, 1 - brain.price.surplus * held)


@compiled
def colour_worth(brain: Brain, view: View, hero: Hero, colour: int) -> float:
    """The same, with a nudge towards the colours that the hero's cards ask for."""
    nudge = 0.85 + 0.05 * view.demand[colour]
    return nudge * crystal_worth(brain, view, hero.crystals[colour])


@compiled
def draw_worth(brain: Brain, view: View, hero: Hero, cards: int) -> float:
    """A card drawn now is missed later, as far as cards are scarce."""
    haste = 1 - view.scarcity * view.goes_on + brain.price.draw
    return min(cards, hero.deck.n) * brain.price.card * view.deck_quality * haste


@compiled
def clog_price(brain: Brain, view: View, wounds: float) -> float:
    """Of holding so many wounds in hand."""
    return view.clog * wounds * (1 + brain.price.crowding * min(wounds, view.hand_limit))


@compiled
def unit_worth(table: Table, brain: Brain, view: View, unit: int) -> float:
    growth = brain.price.unit_growth * view.future * brain.units[unit].quality
    return table.atlas.units[unit].level + growth


@compiled
def unit_price(brain: Brain, view: View, unit: int) -> float:
    """Of spending a unit for the round."""
    return 0.02 + brain.price.unit_use * brain.units[unit].quality * min(view.turns, 3.0) / 3


@compiled
def skill_price(table: Table, brain: Brain, view: View, skill: int) -> float:
    """Of using it."""
    if table.deeds.skills[skill].each_turn:
        return 0.0
    return brain.price.skill_use * min(view.turns, 3.0) / 3


@compiled
def best_recruit_worth(table: Table, game: Game, brain: Brain, view: View) -> float:
    best = 0.0
    for place in range(game.unit_offer.n):
        best = max(best, unit_worth(table, brain, view, game.unit_offer.kinds[place]))
    return best


@compiled
def troop_worth(table: Table, brain: Brain, view: View, troop: Troop) -> float:
    worth = unit_worth(table, brain, view, troop.unit)
    if troop.is_spent:
        worth -= unit_price(brain, view, troop.unit)
    return worth * (1 - min(0.9, brain.price.unit_wound * troop.wounds))


@compiled
def room_price(table: Table, brain: Brain, view: View, hero: Hero) -> float:
    """Of making room for a unit."""
    if free_command_tokens(table, hero) > 0 or bond_of(table, hero) != NONE:
        return 0.0
    least = 1e9
    for place in range(hero.n_units):
        if not hero.units[place].is_bonded:
            least = min(least, troop_worth(table, brain, view, hero.units[place]))
    return least


@compiled
def reward_worth(table: Table, game: Game, brain: Brain, view: View, reward: Reward) -> float:
    artifact = artifact_worth(brain, view)
    spell = SPELL_POINTS + growth_worth(brain, view, brain.spell_quality)
    action = ACTION_POINTS + growth_worth(brain, view, brain.action_quality)
    worth = reward.fame * view.fame + reward.actions * action
    worth += (reward.artifacts + reward.treasures * 2 / 3) * artifact
    worth += (reward.spells + reward.treasures / 3) * spell
    crystals = reward.random_crystals + N_BASICS * reward.crystal_sets
    worth += crystals * crystal_worth(brain, view, 1)
    best = best_recruit_worth(table, game, brain, view) if reward.units else 0.0
    return worth + max(0.0, best - room_price(table, brain, view, game.heroes[view.seat]))
