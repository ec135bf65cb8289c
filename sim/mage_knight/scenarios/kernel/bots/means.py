"""What a hero can play in this turn, and the cheapest ways to reach each number of points.

An item is a card in hand, a unit or a skill, and one bit of a mask.
"""

from typing import Annotated

from sim.core.compiling import compiled
from sim.core.records import Int8, Int16, Mask
from sim.core.references import copy_record
from sim.mage_knight.combat.kernel.terms import BASICS, N_BASICS, N_FACES, Face, Rule
from sim.mage_knight.scenarios.kernel.bots.brain import Brain, Profile
from sim.mage_knight.scenarios.kernel.bots.knacks import spare_worth
from sim.mage_knight.scenarios.kernel.bots.view import View
from sim.mage_knight.scenarios.kernel.bots.worths import (
    card_price,
    clog_price,
    crystal_worth,
    skill_price,
    unit_price,
)
from sim.mage_knight.scenarios.kernel.decisions import option
from sim.mage_knight.scenarios.kernel.deeds.partners import suits
from sim.mage_knight.scenarios.kernel.deeds.records import Span, Use
from sim.mage_knight.scenarios.kernel.deeds.terms import POWERED, Op, Partner, Play
from sim.mage_knight.scenarios.kernel.deeds.uses import (
    at_stage,
    facts_of,
    influence_of,
    is_allowed,
    move_of,
)
from sim.mage_knight.scenarios.kernel.state import Game, Hero
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import MAX_SKILLS, MAX_UNITS, NONE, CardType, Stage

FIRST_UNIT = 24
"""Cards in hand beyond so many are left out of plans."""
FIRST_SKILL = FIRST_UNIT + MAX_UNITS
N_ITEMS = FIRST_SKILL + MAX_SKILLS
CARDS = (1 << FIRST_UNIT) - 1
MAX_WAYS = 120


class Way:
    """A play that gives move, influence or mana."""

    option: int
    items: Mask
    price: float
    """Of its side effects, less what they gain."""
    use: Int16
    lent_use: Int16
    """The partner's, or 0."""
    item: Int8
    partner: Int8
    """Its place in the hand, or NONE."""
    points: Annotated[list[Int8], 2]
    """Move and influence."""
    discards: Int8
    helps: Int8
    """The colours that its mana can pay."""
    mana: Annotated[list[Int8], N_FACES]


class Item:
    price: float
    profile: Profile


class Means:
    held: Mask
    faces: Mask
    """Those that can be used at this time of day."""
    n_ways: int
    n_makers: int
    n_ranked: int
    items: Annotated[list[Item], N_ITEMS]
    ranked: Annotated[list[Int8], N_ITEMS]
    """The items that mana makes stronger in a fight, the most first."""
    ways: Annotated[list[Way], MAX_WAYS]
    """Those of an item stand together."""
    makers: Annotated[list[Int8], MAX_WAYS]
    """The ways that only make mana."""


@compiled
def _side_price(brain: Brain, view: View, hero: Hero, use: Use) -> float:
    price = use.wounds * view.wound + clog_price(brain, view, use.wounds)
    price -= use.fame * view.fame + use.reputation * view.reputation
    price -= min(use.healing, hero.hand_wounds) * view.wound
    price -= use.wound_discards * view.clog
    for colour in range(N_BASICS):
        price -= use.crystals[colour] * crystal_worth(brain, view, hero.crystals[colour])
    return price - use.free_crystals * crystal_worth(brain, view, 0)


@compiled
def _colours_made(use: Use) -> int:
    helps = use.unlimited | (use.free_faces if use.free_tokens else 0)
    if use.free_crystals + use.extra_dice + use.wild_dice + use.tokens[Face.GOLD]:
        helps |= BASICS
    for colour in range(N_BASICS):
        if use.tokens[colour] + use.crystals[colour] > use.mana[colour]:
            helps |= 1 << colour
    return helps


@compiled
def _add_way(
    table: Table, game: Game, brain: Brain, view: View, means: Means, index: int, item: int
) -> Way:
    """It is kept only once `n_ways` is raised."""
    hero, use = game.heroes[view.seat], table.deeds.uses[index]
    way = means.ways[min(means.n_ways, MAX_WAYS - 1)]
    first = item - FIRST_UNIT if use.act == Play.UNIT else use.kind
    way.option = option(use.act, first, index, 0)
    way.items, way.item, way.use, way.partner, way.lent_use = 1 << item, item, index, NONE, 0
    way.price, way.discards = _side_price(brain, view, hero, use), use.discards
    way.points[0] = move_of(table, game, view.seat, use)
    way.points[1] = influence_of(table, game, view.seat, use)
    way.helps = _colours_made(use)
    for face in range(N_FACES):
        way.mana[face] = use.mana[face]
    return way


@compiled
def opens_ways(use: Use) -> bool:
    """Whether it changes where move can take the hero."""
    return use.changes_costs + use.leap.spaces + (use.ops >> Op.FAR_REACH & 1) > 0


@compiled
def _is_plannable(use: Use, hero: Hero, facts: Mask) -> bool:
    if use.is_trashed or use.wounds_unit or use.draws:
        return False
    return use.wound_discards <= hero.hand_wounds and (
        is_allowed(use, at_stage(facts, Stage.MOVING))
        or is_allowed(use, at_stage(facts, Stage.INTERACTING))
    )


@compiled
def _add_partnered(
    table: Table, game: Game, brain: Brain, view: View, means: Means, index: int, item: int
) -> None:
    """A boost with each card that it can power, or a skill with each that it can lay sideways."""
    hero, use = game.heroes[view.seat], table.deeds.uses[index]
    for place in range(min(hero.hand.n, FIRST_UNIT)):
        kind = hero.hand.kinds[place]
        card, lent = table.atlas.cards[kind], table.deeds.cards[kind].sides[POWERED]
        start, stop = lent.start, lent.stop
        if use.partner == Partner.SIDEWAYS:
            start, stop = 0, int(suits(table, game, use, kind))
        elif card.type > CardType.ADVANCED_ACTION or place == item:
            continue
        for lent_index in range(start, stop):
            way = _add_way(table, game, brain, view, means, index, item)
            way.items |= 1 << place
            way.partner = place
            if use.partner == Partner.BOOST:
                inner = table.deeds.uses[lent_index]
                if not inner.is_plain or inner.partner or inner.bill - inner.side_bill > 0:
                    continue
                way.lent_use = lent_index
                way.price += _side_price(brain, view, hero, inner)
                way.points[0] = inner.gives_move * (inner.move + use.boost)
                way.points[1] = inner.gives_influence * (inner.influence + use.boost)
            means.n_ways += way.points[0] + way.points[1] > 0 and means.n_ways < MAX_WAYS - 1


@compiled
def _add_uses(
    table: Table, game: Game, brain: Brain, view: View, means: Means, uses: Span, item: int
) -> None:
    hero = game.heroes[view.seat]
    for index in range(uses.start, uses.stop):
        use = table.deeds.uses[index]
        if not _is_plannable(use, hero, view.facts) or means.n_ways >= MAX_WAYS - 1:
            continue
        if use.partner == Partner.BOOST or use.partner == Partner.SIDEWAYS:
            _add_partnered(table, game, brain, view, means, index, item)
        elif not use.partner:
            way = _add_way(table, game, brain, view, means, index, item)
            if way.points[0] + way.points[1] or opens_ways(use):
                means.n_ways += 1
            elif way.helps and use.is_plain and not use.discards:
                means.makers[means.n_makers] = means.n_ways
                means.n_makers += 1
                means.n_ways += 1


@compiled
def _hold(means: Means, item: int, profile: Profile, price: float) -> None:
    means.held |= 1 << item
    means.items[item].price = price
    copy_record(means.items[item].profile, profile)
    gain = profile.powered.total - profile.plain.total
    if profile.colour != NONE and gain > 0:
        gap = means.n_ranked
        while gap:
            other = means.items[means.ranked[gap - 1]].profile
            if other.powered.total - other.plain.total >= gain:
                break
            means.ranked[gap] = means.ranked[gap - 1]
            gap -= 1
        means.ranked[gap] = item
        means.n_ranked += 1


@compiled
def list_means(table: Table, game: Game, brain: Brain, view: View, means: Means) -> None:
    hero = game.heroes[view.seat]
    view.facts = facts_of(table, game, view.seat)
    means.held = means.n_ways = means.n_makers = means.n_ranked = 0
    means.faces = BASICS | 1 << Face.GOLD + game.night
    if hero.turn.mana.rules & Rule.GOLD_USABLE:
        means.faces |= 1 << Face.GOLD
    for place in range(min(hero.hand.n, FIRST_UNIT)):
        card = hero.hand.kinds[place]
        price = max(card_price(brain, view, card), spare_worth(table, game, brain, view, card))
        _hold(means, place, brain.cards[card], price)
        for side in range(2):
            _add_uses(table, game, brain, view, means, table.deeds.cards[card].sides[side], place)
    for place in range(hero.n_units):
        unit, item = hero.units[place].unit, FIRST_UNIT + place
        if not hero.units[place].is_spent and not hero.units[place].wounds:
            _hold(means, item, brain.units[unit], unit_price(brain, view, unit))
            _add_uses(table, game, brain, view, means, table.deeds.units[unit].uses, item)
    for place in range(hero.n_skills):
        skill, item = hero.skills[place], FIRST_SKILL + place
        if not hero.used_skills >> place & 1:
            _hold(means, item, brain.skills[skill], skill_price(table, brain, view, skill))
            _add_uses(table, game, brain, view, means, table.deeds.skills[skill].uses, item)
