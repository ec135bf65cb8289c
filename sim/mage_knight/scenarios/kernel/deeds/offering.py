"""Listing the plays that a hero can make outside combat."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.mage_knight.scenarios.kernel.decisions import is_first_copy, offer
from sim.mage_knight.scenarios.kernel.deeds.partners import (
    TARGETED,
    find_partners,
    has_target,
    offer_of,
)
from sim.mage_knight.scenarios.kernel.deeds.paying import ONE_CARD, can_afford
from sim.mage_knight.scenarios.kernel.deeds.standing import serves
from sim.mage_knight.scenarios.kernel.deeds.terms import (
    BASIC,
    POWERED,
    SIDEWAYS_INFLUENCE,
    SIDEWAYS_MOVE,
    Op,
    Play,
)
from sim.mage_knight.scenarios.kernel.deeds.uses import facts_of, is_allowed
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE, CardType, Stage


@compiled
def offer_plays(table: Table, game: Game, seat: int) -> None:
    """Every play, sideways card and use of healing that the hero's `turn.stage` allows."""
    hero, deeds, facts = game.heroes[seat], table.deeds, facts_of(table, game, seat)
    for place in range(hero.hand.n):
        card = hero.hand.kinds[place]
        if is_first_copy(hero.hand, place):
            sides = deeds.cards[card].sides
            start, stop = sides[BASIC].start, sides[POWERED].stop
            _offer_uses(table, game, seat, facts, Play.CARD, card, start, stop, place)
            for index in range(SIDEWAYS_MOVE, SIDEWAYS_INFLUENCE + 1):
                if is_allowed(deeds.uses[index], facts):
                    offer(game, Play.SIDEWAYS, card, index)
    for place in range(hero.n_units):
        troop = hero.units[place]
        if not troop.is_spent and not troop.wounds:
            span = deeds.units[troop.unit].uses
            _offer_uses(table, game, seat, facts, Play.UNIT, place, span.start, span.stop, NONE)
            if troop.banner != NONE:
                span = deeds.cards[troop.banner].banner
                _offer_uses(table, game, seat, facts, Play.UNIT, place, span.start, span.stop, NONE)
    for place in range(hero.n_skills):
        if not hero.used_skills >> place & 1:
            skill = hero.skills[place]
            span = deeds.skills[skill].uses
            _offer_uses(table, game, seat, facts, Play.SKILL, skill, span.start, span.stop, NONE)
    if hero.turn.stage != Stage.WAITING:
        _offer_follow_ups(table, game, seat, facts)
        _offer_purchases(table, game, seat)


@compiled
def _offer_uses(
    table: Table,
    game: Game,
    seat: int,
    facts: Mask,
    act: int,
    first: int,
    start: int,
    stop: int,
    own: int,
) -> None:
    """`own` is the card's place in the hand, or NONE."""
    for index in range(start, stop):
        use = table.deeds.uses[index]
        if not is_allowed(use, facts):
            continue
        bill = use.bill + ONE_CARD * (own != NONE)
        if use.bill and not can_afford(table, game, seat, bill):
            continue
        if use.partner and not find_partners(table, game, seat, use, facts, bill, own, False):
            continue
        if not use.ops & TARGETED or has_target(table, game, seat, use):
            offer(game, act, first, index)


@compiled
def _offer_follow_ups(table: Table, game: Game, seat: int, facts: Mask) -> None:
    for owner in range(game.n_seats):
        effects = game.heroes[owner].effects
        for place in range(effects.n_standing):
            step = table.deeds.steps[effects.standing[place].step]
            if step.op == Op.PASS_ON and serves(game, effects.standing[place], owner, seat):
                start, stop = step.amount, step.detail
                _offer_uses(table, game, seat, facts, Play.FOLLOW_UP, owner, start, stop, NONE)


@compiled
def _offer_purchases(table: Table, game: Game, seat: int) -> None:
    """What healing, influence and banners can be spent on (MK-G55)."""
    hero, turn, effects = game.heroes[seat], game.heroes[seat].turn, game.heroes[seat].turn.effects
    if turn.healing and hero.hand_wounds:
        offer(game, Play.HEAL_HERO, 0, 0)
    for place in range(hero.n_units):
        troop = hero.units[place]
        level = table.atlas.units[troop.unit].level
        if troop.wounds and level <= turn.healing:
            offer(game, Play.HEAL_UNIT, place, 0)
        if troop.is_spent:
            has_banner = troop.banner != NONE and not troop.banner_is_used
            if has_banner and table.deeds.cards[troop.banner].banner_readies:
                offer(game, Play.RAISE_BANNER, place, 0)
            if level <= effects.rally_level and level * effects.rally_price <= turn.influence:
                offer(game, Play.RALLY, place, 0)
    if effects.n_studies and effects.study_price <= turn.influence:
        cards = offer_of(game, CardType.ADVANCED_ACTION)
        for place in range(cards.n):
            offer(game, Play.STUDY, cards.kinds[place], 0)
