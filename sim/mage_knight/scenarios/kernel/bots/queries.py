"""The questions that effects put, where no plan has an answer."""

from sim.core.compiling import compiled
from sim.mage_knight.combat.kernel.terms import N_BASICS, Face
from sim.mage_knight.scenarios.kernel.bots.brain import Brain
from sim.mage_knight.scenarios.kernel.bots.effect_worths import (
    cure_worth,
    effect_worth,
    ready_worth,
)
from sim.mage_knight.scenarios.kernel.bots.knacks import partner_worth
from sim.mage_knight.scenarios.kernel.bots.view import View
from sim.mage_knight.scenarios.kernel.bots.worths import (
    card_price,
    colour_worth,
    crystal_worth,
    gain_worth,
    unit_worth,
)
from sim.mage_knight.scenarios.kernel.decisions import first_of, second_of, third_of, top_frame
from sim.mage_knight.scenarios.kernel.deeds.terms import Mend, Purse, Query
from sim.mage_knight.scenarios.kernel.state import Game, Hero
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE, WOUND, Act, CardType

_NUDGE = 0.01


@compiled
def _payment_worth(table: Table, brain: Brain, view: View, hero: Hero, chosen: int) -> float:
    """Gold and the die can pay for more, so they are kept where a plain token will do."""
    face, purse = first_of(chosen), second_of(chosen)
    price = _NUDGE * (purse + (face == Face.GOLD))
    if purse == Purse.CRYSTAL:
        price += crystal_worth(brain, view, hero.crystals[face] - 1)
    elif purse == Purse.DIE or purse == Purse.WILD_DIE:
        price += brain.price.die
    if third_of(chosen):
        use = table.deeds.uses[third_of(chosen)]
        price += brain.price.die - use.wound_discards * view.clog
        price += use.discards * brain.price.card * max(1.0, view.deck_quality)
    return -price


@compiled
def _token_worth(table: Table, game: Game, brain: Brain, hero: Hero, face: int) -> float:
    """By the cards in hand that it could power, and that lack a token."""
    if face >= N_BASICS and face != Face.GOLD + game.night:
        return 0.0
    worth = _NUDGE
    for place in range(hero.hand.n):
        card = table.atlas.cards[hero.hand.kinds[place]]
        fits = card.colour == face or (face == Face.GOLD and card.colour != NONE)
        if fits or (face == Face.BLACK and card.type == CardType.SPELL):
            worth += brain.cards[hero.hand.kinds[place]].quality
    return worth / (1 + 2 * hero.turn.mana.tokens[face])


@compiled
def _unit_answer_worth(table: Table, game: Game, brain: Brain, view: View, chosen: int) -> float:
    hero = game.heroes[view.seat]
    troop = hero.units[first_of(chosen)]
    if game.decision.kind == Query.BANNER:
        return brain.units[troop.unit].quality - 20 * (troop.banner != NONE) - 10 * troop.wounds
    worth = 0.0 if second_of(chosen) else ready_worth(brain, view, hero, troop)
    if second_of(chosen) or table.deeds.steps[top_frame(game).second].detail == Mend.READY_AND_HEAL:
        worth += cure_worth(table, brain, view, troop)
    return _NUDGE + worth


@compiled
def query_worth(table: Table, game: Game, brain: Brain, view: View, chosen: int) -> float:
    """Of an answer to a `Query`. PASS is worth 0."""
    kind, hero = game.decision.kind, game.heroes[view.seat]
    first, second = first_of(chosen), second_of(chosen)
    if chosen == Act.PASS:
        return 0.0
    if kind == Query.PAY:
        return _payment_worth(table, brain, view, hero, chosen)
    if kind == Query.SPEND or kind == Query.YIELD_CARD:
        return -brain.cards[first].quality
    if kind == Query.PARTNER:
        use = table.deeds.uses[top_frame(game).first]
        return partner_worth(table, game, brain, view, use, first, second)
    if kind == Query.REPEAT:
        return effect_worth(table, game, brain, view, table.deeds.uses[second])
    if kind == Query.TAKE_DIE:
        return game.source[first] + N_BASICS * (first == Face.BLACK - game.night)
    if kind == Query.TOKEN:
        return _token_worth(table, game, brain, hero, first)
    if kind == Query.CRYSTAL or kind == Query.KEEP_CRYSTAL:
        return _NUDGE + colour_worth(brain, view, hero, first)
    if kind == Query.GAIN or kind == Query.STEAL:
        return gain_worth(table, brain, view, first)
    if kind == Query.RECALL:
        return -1.0 if first == WOUND else brain.cards[first].quality
    if kind == Query.RECRUIT:
        return unit_worth(table, brain, view, first) + second
    if kind == Query.UNIT or kind == Query.BANNER:
        return _unit_answer_worth(table, game, brain, view, chosen)
    if kind == Query.RETURN:
        price = card_price(brain, view, second) if second != WOUND else -view.clog
        return card_price(brain, view, first) - price
    if kind == Query.HARVEST:
        price = card_price(brain, view, first) + brain.price.card * brain.cards[first].quality
        return colour_worth(brain, view, hero, second) - price
    if kind == Query.TIRE:
        return brain.units[game.heroes[second].units[first].unit].quality
    if kind == Query.VICTIM:
        return game.heroes[first].fame
    return first if kind == Query.TRASH_WOUNDS else -first
