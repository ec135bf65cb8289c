"""What a use needs beyond its bill: a second card, a card on offer, or somewhere to go."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.mage_knight.scenarios.kernel.atlas import Pile
from sim.mage_knight.scenarios.kernel.decisions import is_first_copy, offer
from sim.mage_knight.scenarios.kernel.deeds.leaps import find_leaps
from sim.mage_knight.scenarios.kernel.deeds.paying import ONE_CARD, can_afford
from sim.mage_knight.scenarios.kernel.deeds.records import Span, Use
from sim.mage_knight.scenarios.kernel.deeds.terms import Op, Partner, Suit
from sim.mage_knight.scenarios.kernel.deeds.uses import is_allowed
from sim.mage_knight.scenarios.kernel.heroes import has_room
from sim.mage_knight.scenarios.kernel.offers import deal_actions, deal_spells
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE, Act, CardType

TARGETED = 1 << Op.LEAP | 1 << Op.GAIN | 1 << Op.RECRUIT


@compiled
def offer_of(game: Game, card_type: int) -> Pile:
    """MK-G112: an offer is dealt once a card needs it."""
    if card_type == CardType.SPELL:
        deal_spells(game)
        return game.spell_offer
    deal_actions(game)
    return game.action_offer


@compiled
def _finds_gain(table: Table, game: Game, use: Use, colours: Mask) -> bool:
    for index in range(use.steps.start, use.steps.stop):
        step = table.deeds.steps[index]
        if step.op == Op.GAIN:
            cards = offer_of(game, step.amount)
            for place in range(cards.n):
                if (step.mask or colours) >> table.atlas.cards[cards.kinds[place]].colour & 1:
                    return True
    return False


@compiled
def has_target(table: Table, game: Game, seat: int, use: Use) -> bool:
    if use.ops >> Op.LEAP & 1:
        return find_leaps(table, game, seat, use, False)
    if use.ops >> Op.RECRUIT & 1:
        hero = game.heroes[seat]
        return game.unit_offer.n > 0 and (has_room(table, hero, 0) or has_room(table, hero, 1))
    if use.ops >> Op.GAIN & 1 and use.partner != Partner.TRASH:
        return _finds_gain(table, game, use, 0)
    return True


@compiled
def suits(table: Table, game: Game, use: Use, kind: int) -> bool:
    card = table.atlas.cards[kind]
    if use.partner == Partner.SIDEWAYS:
        is_advanced = use.suit == Suit.ADVANCED and card.type != CardType.BASIC_ACTION
        return use.suit == Suit.ANY or use.suit == card.colour or is_advanced
    if use.partner == Partner.CAST:
        return card.colour != NONE
    if card.type > CardType.ADVANCED_ACTION:
        return False
    if use.partner != Partner.TRASH or use.own_crystals + use.other_crystals:
        return True
    return _finds_gain(table, game, use, 1 << card.colour)


@compiled
def lent_bill(use: Use, lent: Use) -> int:
    """What one play of a lent use costs."""
    return lent.bill - (lent.side_bill if waives_side(use) else 0)


@compiled
def waives_side(use: Use) -> bool:
    return use.partner == Partner.BOOST or use.partner == Partner.REPEAT


@compiled
def find_partners(
    table: Table, game: Game, seat: int, use: Use, facts: Mask, bill: int, own: int, offers: bool
) -> bool:
    """Whether a partner can be paid for on top of the bill. With `offers`, each is an option.

    `own` is the place of the use's own card while that is in the hand, or NONE.
    """
    hand, found = game.heroes[seat].hand, False
    cards = game.unit_offer if use.partner == Partner.BORROW else hand
    if use.partner != Partner.BORROW:
        bill += ONE_CARD
    for place in range(cards.n):
        kind = cards.kinds[place]
        if offers and not is_first_copy(cards, place):
            continue
        if use.partner == Partner.BORROW:
            span = table.deeds.units[kind].uses
            found |= find_lent(
                table, game, seat, use, kind, span, facts, bill, own, NONE, 1, offers
            )
        elif place == own or not suits(table, game, use, kind):
            continue
        elif waives_side(use):
            span = table.deeds.cards[kind].sides[use.repeated_side]
            found |= find_lent(
                table, game, seat, use, kind, span, facts, bill, own, place, use.repeats, offers
            )
        elif use.partner == Partner.CAST:
            spells = offer_of(game, CardType.SPELL)
            for number in range(2 * spells.n):
                spell = spells.kinds[number // 2]
                if table.atlas.cards[spell].colour == table.atlas.cards[kind].colour:
                    span = table.deeds.cards[spell].sides[number % 2]
                    found |= find_lent(
                        table, game, seat, use, kind, span, facts, bill, own, place, 1, offers
                    )
        elif can_afford(table, game, seat, bill):
            found = True
            if offers:
                offer(game, Act.PICK, kind, 0)
        if found and not offers:
            break
    return found


@compiled
def find_lent(
    table: Table,
    game: Game,
    seat: int,
    use: Use,
    kind: int,
    span: Span,
    facts: Mask,
    bill: int,
    own: int,
    partner: int,
    times: int,
    offers: bool,
) -> bool:
    """The same for the uses that one partner lends. `own` and `partner` are places in the hand."""
    found = False
    for index in range(span.start, span.stop):
        lent = table.deeds.uses[index]
        if not is_allowed(lent, facts) or lent.wounds_unit:
            continue
        total = bill + times * lent_bill(use, lent)
        if lent.partner:
            if not _could_pair(table, game, seat, lent, own, partner):
                continue
            total += ONE_CARD * (lent.partner != Partner.BORROW)
        if can_afford(table, game, seat, total) and has_target(table, game, seat, lent):
            found = True
            if offers:
                offer(game, Act.PICK, kind, index)
    return found


@compiled
def _could_pair(table: Table, game: Game, seat: int, use: Use, own: int, partner: int) -> bool:
    """A lent use that takes a partner of its own looks only at the cards, not at their costs."""
    hand = game.heroes[seat].hand
    if use.partner == Partner.BORROW:
        return game.unit_offer.n > 0
    for place in range(hand.n):
        if place != own and place != partner and suits(table, game, use, hand.kinds[place]):
            return True
    return False
