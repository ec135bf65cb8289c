"""Numbering a hero's items for the kit, with those that could join them in the fight."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import copy_record
from sim.mage_knight.combat.kernel.facts import Fact
from sim.mage_knight.combat.kernel.terms import MAX_ITEMS
from sim.mage_knight.scenarios.kernel.atlas import Pile
from sim.mage_knight.scenarios.kernel.fights.records import Armoury, Arms, Desk
from sim.mage_knight.scenarios.kernel.fights.terms import MAX_FIGHTING_UNITS, N_CODES, Code, Power
from sim.mage_knight.scenarios.kernel.state import Game, Hero
from sim.mage_knight.scenarios.kernel.terms import MAX_KINDS, WOUND

_ROOM = MAX_ITEMS - 2
"""The rest is for attacks that blocks earn."""
_FROM_SPELLS = Power.GAINS_SPELL | Power.CASTS_FROM_OFFER


@compiled
def add_item(arms: Arms, code: int) -> Mask:
    item = 1 << arms.n_items
    arms.codes[arms.n_items] = code
    arms.items[code] |= item
    arms.n_items += 1
    return item


@compiled
def lay_out(armoury: Armoury, game: Game, desk: Desk) -> Mask:
    """Return the facts that the items bring. Without room, the offers and the deck stay out."""
    arms = desk.arms
    hero = game.heroes[arms.seat]
    for item in range(arms.n_items):
        arms.items[arms.codes[item]] = 0
    for suit in range(Code.SUIT, N_CODES):
        arms.items[suit] = 0
    arms.n_items = arms.offer = arms.deck = 0

    powers = _powers_of(armoury, arms.hand, Code.CARD)
    for place in range(hero.n_units):
        add_item(arms, Code.UNIT + hero.units[place].unit)
        powers |= armoury.entries[Code.UNIT + hero.units[place].unit].powers
    for place in range(hero.n_skills):
        if arms.skills >> place & 1:
            powers |= armoury.entries[Code.SKILL + hero.skills[place]].powers
    # Banked cards lie face down, so the hero does not know what is left in the deck.
    draws = powers & Power.DRAWS and arms.given & Fact.TAKES_CHANCES and not hero.banked.n
    powers |= _powers_of(armoury, hero.deck, Code.CARD) if draws else 0
    powers |= _powers_of(armoury, game.spell_offer, Code.CARD) if powers & _FROM_SPELLS else 0
    if powers & Power.GAINS_ACTION:
        powers |= _powers_of(armoury, game.action_offer, Code.CARD)

    if powers & Power.RECRUITS:
        _add_offer(arms, game.unit_offer, Code.UNIT, MAX_FIGHTING_UNITS)
    arms.n_units = arms.first_skill = arms.n_items
    for place in range(hero.n_skills):
        add_item(
            arms, Code.SKILL + hero.skills[place] if arms.skills >> place & 1 else Code.SIDEWAYS
        )
    arms.first_card = arms.n_items
    for place in range(min(arms.hand.n, _ROOM - arms.n_items)):
        add_item(arms, arms.hand.kinds[place])
    arms.held = (1 << arms.n_items) - (1 << arms.first_card)
    if draws and arms.n_items + hero.deck.n <= _ROOM:
        _add_deck(arms, hero.deck)
    if powers & Power.GAINS_ACTION:
        _add_offer(arms, game.action_offer, Code.CARD, _ROOM)
    if powers & Power.GAINS_SPELL:
        _add_offer(arms, game.spell_offer, Code.CARD, _ROOM)
    return _describe_items(armoury, hero, desk)


@compiled
def _powers_of(armoury: Armoury, pile: Pile, first_code: int) -> Mask:
    powers = 0
    for place in range(pile.n):
        powers |= armoury.entries[first_code + pile.kinds[place]].powers
    return powers


@compiled
def _add_offer(arms: Arms, offer: Pile, first_code: int, room: int) -> None:
    for place in range(offer.n):
        code = first_code + offer.kinds[place]
        if arms.n_items < room and not arms.items[code] & arms.offer:
            arms.offer |= add_item(arms, code)


@compiled
def _add_deck(arms: Arms, deck: Pile) -> None:
    """By kind, so that its order cannot show in a play."""
    kind = WOUND
    while kind < MAX_KINDS:
        following = MAX_KINDS
        for place in range(deck.n):
            if deck.kinds[place] == kind:
                arms.deck |= add_item(arms, kind)
            elif deck.kinds[place] > kind:
                following = min(following, deck.kinds[place])
        kind = following


@compiled
def _describe_items(armoury: Armoury, hero: Hero, desk: Desk) -> Mask:
    arms, kit = desk.arms, desk.kit
    kit.cards = kit.polarizers = arms.banners = 0
    kit.units = (1 << arms.n_units) - 1
    for item in range(arms.n_items):
        code = arms.codes[item]
        entry = armoury.entries[code]
        kit.copies[item] = 1 << item if item < arms.first_card else arms.items[code]
        if item < arms.n_units:
            copy_record(kit.unit_bodies[item], entry.body)
        elif item < arms.first_card:
            kit.polarizers |= (entry.powers & Power.POLARIZES != 0) << item
        elif code != WOUND:
            kit.cards |= 1 << item
            arms.items[entry.suit] |= arms.items[code] & -arms.items[code]
            arms.banners |= 1 << entry.banner
    for place in range(hero.n_units):
        if hero.units[place].banner >= 0:
            arms.banners |= 1 << armoury.entries[hero.units[place].banner].banner
    arms.banners &= ~1
    for banner in range(1, armoury.n_banners + 1 if arms.banners else 0):
        copy_record(kit.banners[banner], armoury.banners[banner])
    facts = Fact.HAS_UNITS * (arms.n_units > 0) | Fact.POLARIZES * (kit.polarizers != 0)
    return facts | Fact.MANY_BANNERS * (arms.banners & arms.banners - 1 != 0)
