"""Plays that no plan holds: lasting gains before the turn is planned, and spare ones after it."""

from sim.core.compiling import compiled
from sim.mage_knight.combat.kernel.terms import BASICS, N_BASICS, N_FACES, Face
from sim.mage_knight.scenarios.kernel.bots.brain import Brain
from sim.mage_knight.scenarios.kernel.bots.effect_worths import (
    best_of_colours,
    effect_worth,
    is_opening,
    ready_worth,
    spending_price,
)
from sim.mage_knight.scenarios.kernel.bots.view import View
from sim.mage_knight.scenarios.kernel.bots.worths import (
    card_price,
    colour_worth,
    crystal_worth,
    gain_worth,
    skill_price,
)
from sim.mage_knight.scenarios.kernel.decisions import act_of, first_of, second_of
from sim.mage_knight.scenarios.kernel.deeds.partners import lent_bill, suits, waives_side
from sim.mage_knight.scenarios.kernel.deeds.paying import can_afford, due
from sim.mage_knight.scenarios.kernel.deeds.records import Span, Use
from sim.mage_knight.scenarios.kernel.deeds.terms import BASIC, Op, Partner, Play
from sim.mage_knight.scenarios.kernel.deeds.uses import at_stage, facts_of, influence_of, is_allowed
from sim.mage_knight.scenarios.kernel.piles import place_of
from sim.mage_knight.scenarios.kernel.state import Game, Hero
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE, CardType, Stage

_NEVER = -1e9
_TRIFLE = 0.05
_OPENERS = (
    1 << Op.GAIN | 1 << Op.RECRUIT | 1 << Op.ROLL_CRYSTALS | 1 << Op.READY | 1 << Op.READY_ALL
    | 1 << Op.HOLD_DIE | 1 << Op.TRASH_WOUNDS | 1 << Op.BANNER
)  # fmt: skip
"""Steps that serve the turn's plan, or whose card the plan would waste."""


@compiled
def _hand_price(brain: Brain, view: View, hero: Hero, card: int) -> float:
    """Before the plan, a card is also missed in this turn."""
    sooner = brain.price.card * brain.cards[card].quality * is_opening(hero, view)
    return max(sooner, card_price(brain, view, card))


@compiled
def _least_price(brain: Brain, view: View, hero: Hero) -> float:
    least = -_NEVER
    for place in range(hero.hand.n):
        least = min(least, _hand_price(brain, view, hero, hero.hand.kinds[place]))
    return least


@compiled
def _mana_price(game: Game, brain: Brain, view: View, hero: Hero, bill: int) -> float:
    """After the plan, tokens and the die would be lost anyway."""
    mana, price = hero.turn.mana, 0.0
    dice, golds = mana.die_uses + mana.wild_die_uses, mana.tokens[Face.GOLD] * (1 - game.night)
    for face in range(N_FACES - 1, -1, -1):
        lack = 0 if mana.unlimited >> face & 1 else due(bill, 4 * face)
        price += lack * view.crystal / 2 * is_opening(hero, view)
        showing = game.source[face] + game.source[Face.GOLD] * (1 - game.night)
        for paid in range(lack - mana.tokens[face]):
            if golds:
                golds -= 1
            elif dice and paid < showing:
                dice -= 1
            elif face < N_BASICS:
                price += crystal_worth(brain, view, max(0, hero.crystals[face] - 1))
    return price


@compiled
def _item_price(table: Table, brain: Brain, view: View, hero: Hero, use: Use) -> float:
    if use.act == Play.CARD:
        loss = max(0.0, gain_worth(table, brain, view, use.kind)) if use.is_trashed else 0.0
        return _hand_price(brain, view, hero, use.kind) + loss
    if use.act == Play.UNIT:
        return spending_price(brain, view, hero, use.kind)
    return skill_price(table, brain, view, use.kind) if use.act == Play.SKILL else 0.0


@compiled
def partner_worth(
    table: Table, game: Game, brain: Brain, view: View, use: Use, kind: int, lent: int
) -> float:
    """What a partner adds to a use, with the use that it lends or 0, and all their mana."""
    hero, worth, bill = game.heroes[view.seat], 0.0, use.bill
    if lent:
        inner = table.deeds.uses[lent]
        if inner.partner or inner.discards or inner.leap.spaces:
            return _NEVER / 2
        worth += effect_worth(table, game, brain, view, inner) * (1 + 0.7 * (use.repeats - 1))
        bill += use.repeats * lent_bill(use, inner)
    if use.partner != Partner.BORROW:
        worth -= _hand_price(brain, view, hero, kind)
    if use.partner == Partner.TRASH or use.partner == Partner.REPEAT:
        own = table.atlas.cards[kind].colour
        worth -= gain_worth(table, brain, view, kind)
        for colour in range(N_BASICS):
            count = use.own_crystals if colour == own else use.other_crystals
            worth += count * colour_worth(brain, view, hero, colour)
        for index in range(use.steps.start, use.steps.stop):
            step = table.deeds.steps[index]
            if step.op == Op.GAIN:
                worth += best_of_colours(table, game, brain, view, step.amount, 1 << own)
    return worth - _mana_price(game, brain, view, hero, bill)


@compiled
def _best_lent(
    table: Table, game: Game, brain: Brain, view: View, use: Use, kind: int, span: Span
) -> float:
    best = _NEVER
    for index in range(span.start, span.stop):
        lent = table.deeds.uses[index]
        bill = use.bill + use.repeats * lent_bill(use, lent)
        if is_allowed(lent, view.facts) and can_afford(table, game, view.seat, bill):
            best = max(best, partner_worth(table, game, brain, view, use, kind, index))
    return best


@compiled
def _best_partner(table: Table, game: Game, brain: Brain, view: View, use: Use) -> float:
    hand, deeds, best = game.heroes[view.seat].hand, table.deeds, _NEVER
    if use.partner == Partner.BORROW:
        for place in range(game.unit_offer.n):
            unit = game.unit_offer.kinds[place]
            best = max(
                best, _best_lent(table, game, brain, view, use, unit, deeds.units[unit].uses)
            )
        return best
    own = place_of(hand, use.kind) if use.act == Play.CARD else NONE
    for place in range(hand.n):
        kind = hand.kinds[place]
        if place == own or not suits(table, game, use, kind):
            continue
        if waives_side(use):
            span = deeds.cards[kind].sides[use.repeated_side]
            best = max(best, _best_lent(table, game, brain, view, use, kind, span))
        elif use.partner == Partner.CAST:
            for number in range(2 * game.spell_offer.n):
                spell = game.spell_offer.kinds[number // 2]
                if table.atlas.cards[spell].colour == table.atlas.cards[kind].colour:
                    span = deeds.cards[spell].sides[number % 2]
                    best = max(best, _best_lent(table, game, brain, view, use, kind, span))
        else:
            best = max(best, partner_worth(table, game, brain, view, use, kind, 0))
    return best


@compiled
def _study_margin(
    table: Table, game: Game, brain: Brain, view: View, short: int, besides: int
) -> float:
    """The best advanced action on offer, less the cards that would raise so much influence."""
    hero, reach, price = game.heroes[view.seat], 0.0, 0.0
    own = place_of(hero.hand, besides)
    for place in range(hero.hand.n):
        card = hero.hand.kinds[place]
        if place != own and table.atlas.cards[card].type <= CardType.ADVANCED_ACTION:
            reach += int(brain.cards[card].plain.influence)
            price += _hand_price(brain, view, hero, card)
    for place in range(hero.n_skills):
        reach += int(brain.skills[hero.skills[place]].plain.influence) * (
            1 - (hero.used_skills >> place & 1)
        )
    if reach < short:
        return _NEVER
    gain = best_of_colours(table, game, brain, view, CardType.ADVANCED_ACTION, BASICS)
    return gain - price * max(0, short) / max(1.0, reach)


@compiled
def _influence_worth(table: Table, game: Game, brain: Brain, view: View, use: Use) -> float:
    """As a step towards an advanced action that an effect sells."""
    turn, points = game.heroes[view.seat].turn, influence_of(table, game, view.seat, use)
    for index in range(use.steps.start, use.steps.stop):
        step = table.deeds.steps[index]
        if step.op == Op.STUDY:
            short = step.amount - turn.influence - points
            return max(0.0, _study_margin(table, game, brain, view, short, use.kind))
    short = turn.effects.study_price - turn.influence
    if not turn.effects.n_studies or short <= 0:
        return 0.0
    if _study_margin(table, game, brain, view, short, NONE) <= 0:
        return 0.0
    gain = best_of_colours(table, game, brain, view, CardType.ADVANCED_ACTION, BASICS)
    return gain * min(1.0, points / short)


@compiled
def _play_worth(table: Table, game: Game, brain: Brain, view: View, chosen: int) -> float:
    act, first, hero = act_of(chosen), first_of(chosen), game.heroes[view.seat]
    if act == Play.STUDY:
        return 100 + gain_worth(table, brain, view, first)
    if act == Play.HEAL_HERO or act == Play.HEAL_UNIT:
        return 100.0 if act == Play.HEAL_HERO else 10 + brain.units[hero.units[first].unit].quality
    if act == Play.RAISE_BANNER or act == Play.RALLY:
        return ready_worth(brain, view, hero, hero.units[first])
    use = table.deeds.uses[second_of(chosen)]
    if act == Play.FOLLOW_UP:
        is_basic = 0 <= use.colour < N_BASICS
        return 1 + use.gives_move + (view.demand[use.colour] if is_basic else 0.0)
    worth = _influence_worth(table, game, brain, view, use) if use.gives_influence else 0.0
    if act == Play.SIDEWAYS:
        return worth - _hand_price(brain, view, hero, first)
    if use.leap.spaces or use.wounds_unit:
        return _NEVER
    is_due = use.draws or use.healing or (use.fame and not use.gives_influence)
    if view.is_opening and not (worth or is_due or use.ops & _OPENERS):
        return _NEVER
    worth += effect_worth(table, game, brain, view, use) - _item_price(
        table, brain, view, hero, use
    )
    if use.discards:
        worth -= use.discards * _least_price(brain, view, hero)
    if use.partner:
        return worth + _best_partner(table, game, brain, view, use)
    return worth - _mana_price(game, brain, view, hero, use.bill)


@compiled
def best_play(table: Table, game: Game, brain: Brain, view: View, opens: bool) -> int:
    """The index of a play to make before the turn is planned, or else before it ends; or NONE."""
    best, most = NONE, _TRIFLE
    view.is_opening, view.facts = opens, facts_of(table, game, view.seat)
    for index in range(game.decision.n_options):
        if act_of(game.decision.options[index]) >= Play.CARD:
            worth = _play_worth(table, game, brain, view, game.decision.options[index])
            if worth > most:
                best, most = index, worth
    return best


@compiled
def spare_worth(table: Table, game: Game, brain: Brain, view: View, card: int) -> float:
    """What a card would give for nothing after the plan, and so costs a plan that uses it up."""
    span, best = table.deeds.cards[card].sides[BASIC], 0.0
    facts = at_stage(view.facts, Stage.DONE)
    for index in range(span.start, span.stop):
        use = table.deeds.uses[index]
        if is_allowed(use, facts) and not (use.bill or use.partner or use.draws):
            best = max(best, effect_worth(table, game, brain, view, use))
    return brain.price.spare * best
