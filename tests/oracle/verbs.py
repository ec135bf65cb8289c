"""The clauses of the content tables that touch only the hero.

A verb takes the moment, the deed so far and the clause's words. It yields each way to carry the
clause out, so it yields nothing where the clause is illegal.
"""

from itertools import combinations
from typing import NamedTuple

from tests.oracle import mana, tokens
from tests.oracle.cards import ACTIONS, CARDS
from tests.oracle.notation import BASIC_COLOURS, FACES, Points
from tests.oracle.state import Fight, Hero, Record, Unit, distinct, minus, plus
from tests.oracle.troops import UNITS

VERBS = {}
COLOUR_GROUPS = {"basic": BASIC_COLOURS, "non-gold": (*BASIC_COLOURS, "black"), "any": FACES}
SCOPES_ON_ENEMIES = ("one", "one-unfortified", "up-to-three", "paid-for", "all", "others", "site")
SCOPES_AFTER_POINTS = ("blocked", "fully-blocked", "later")


class Moment(NamedTuple):
    fight: Fight
    phase: str
    sorts: frozenset
    """The sorts of points to consider."""

    @property
    def night(self):
        return self.fight.is_night(self.phase)


class Effect(NamedTuple):
    """What a deed leaves to be done once it is part of a step."""

    scope: str
    changes: tuple
    colour: str


class Deed(Record):
    """One card, unit or skill played in one way."""

    hero: Hero
    name: tuple
    """The id, kind and mode."""
    colour: str = ""
    points: tuple = ()
    effects: tuple = ()
    chance: tuple = ()
    notes: tuple = ()
    """The choices made, as pairs of a field of the solver's `Use` and one item of it."""

    def then(self, hero, field=None, *items):
        notes = self.notes + tuple([(field, item) for item in items])
        return Deed(hero, self.name, self.colour, self.points, self.effects, self.chance, notes)


def verb(function):
    VERBS[function.__name__.replace("_", "-")] = function
    return function


def colours(moment, words):
    allowed = COLOUR_GROUPS.get(words[0], words)
    return [c for c in allowed if c in moment.fight.colours_to_choose] or allowed[:1]


def played(hero, card):
    return hero._replace(hand=minus(hero.hand, card), cards_played=hero.cards_played + 1)


def trashed(hero):
    return hero._replace(cards_trashed=hero.cards_trashed + 1)


def give_up(deed, among=CARDS, trash=False):
    """Each card that could leave the hand as a cost, and the deed once it has."""
    for card in distinct(deed.hero.hand):
        if card in among:
            hero = played(deed.hero, card)
            yield card, deed.then(trashed(hero) if trash else hero, "others", card)


def counted_now(moment, hero, trait):
    if trait == "+ready-units":
        return min(3, sum(not (u.spent or u.wounds or u.destroyed) for u in hero.units))
    if trait == "+terrain":
        return tokens.MOVE_COSTS_BY_DAY_AND_NIGHT[moment.fight.terrain][moment.night]
    wounds = hero.hand.count("wound") + sum(u.wounds for u in hero.units if not u.destroyed)
    return wounds * (2 if trait == "+wounds-twice" else 1)


@verb
def points(moment, deed, gained):
    if gained.sort not in moment.sorts or any(p.kind != gained.kind for p in deed.points):
        return
    if gained.trait == "+terrain" and not moment.fight.terrain:
        return
    if gained.trait in ("+ready-units", "+terrain", "+wounds", "+wounds-twice"):
        amount = gained.amount + counted_now(moment, deed.hero, gained.trait)
        gained = gained._replace(amount=amount, trait="")
    if deed.name[1] == "card":
        gained = gained._replace(on_card=True)
    yield deed._replace(points=(*deed.points, gained))


@verb
def sideways(moment, deed, amount):
    for kind in ("move", "influence", "attack", "block"):
        gained = Points(kind, amount, on_card=True)
        if gained.sort in moment.sorts:
            yield deed._replace(points=(gained,))


@verb
def sideways_for_mana(moment, deed, amount, matching_amount):
    for card, laid in give_up(deed):
        for colour in (*BASIC_COLOURS, "black"):
            worth = matching_amount if colour == CARDS[card].colour else amount
            for paid in pay(moment, laid, colour):
                yield from sideways(moment, paid, worth)


@verb
def discard_for_attack(moment, deed, each):
    cards = [card for card in deed.hero.hand if card != "wound"]
    for count in range(len(cards) + 1):
        for chosen in distinct(combinations(cards, count)):
            hero = deed.hero
            for card in chosen:
                hero = played(hero, card)
            gained = Points("attack", each * count)
            yield from points(moment, deed.then(hero, "others", *chosen), gained)


@verb
def during(moment, deed, phase):
    if moment.phase == phase:
        yield deed


@verb
def by_day(moment, deed):
    if not moment.night:
        yield deed


@verb
def by_night(moment, deed):
    if moment.night:
        yield deed


@verb
def colour(moment, deed, name):
    yield deed._replace(colour=name)


@verb
def lasting(moment, deed, name, strength=1):
    yield deed.then(deed.hero.gaining(*[name] * strength))


VERBS["also"] = lasting  # Not worth playing without the option's points.


@verb
def fame(moment, deed, amount):
    yield deed.then(deed.hero._replace(card_fame=deed.hero.card_fame + amount))


@verb
def wound(moment, deed):
    yield deed.then(moment.fight.wounded(deed.hero, 1, moment.phase))


@verb
def wound_unit(moment, deed):
    if deed.name[1] == "unit":
        yield deed.then(deed.hero.with_unit(dict(deed.notes)["unit"], wounds=1))


@verb
def discard(moment, deed, *types):
    for card, after in give_up(deed):
        if not types or CARDS[card].type in types:
            yield after


@verb
def discard_wound(moment, deed):
    if "wound" in deed.hero.hand:
        yield deed.then(deed.hero._replace(hand=minus(deed.hero.hand, "wound")), "others", "wound")


@verb
def pay(moment, deed, colour, for_spell=False):
    for hero, payment in mana.payments(deed.hero, colour, moment.night, for_spell):
        yield deed.then(hero, "mana", payment)


def gain_tokens(deed, *gained):
    return deed.then(mana.with_tokens(deed.hero, *gained), "tokens", *gained)


def gain_crystals(deed, *gained):
    return deed.then(mana.with_crystals(deed.hero, *gained), "crystals", *gained)


def several_tokens(moment, deed, count, *words):
    for choice in colours(moment, words):
        yield gain_tokens(deed, *[choice] * count)


VERBS["tokens"] = several_tokens


@verb
def token(moment, deed, *words):
    return several_tokens(moment, deed, 1, *words)


@verb
def fleeting_token(moment, deed, *words):
    for choice in words:
        yield gain_tokens(deed.then(deed.hero.gaining(f"owes-{choice}")), choice)


@verb
def crystal(moment, deed, *words):
    for choice in colours(moment, words):
        yield gain_crystals(deed, choice)


@verb
def crystallize(moment, deed):
    for choice in colours(moment, ("basic",)):
        for paid in pay(moment, deed, choice):
            yield gain_crystals(paid, choice)


@verb
def copy_crystal(moment, deed):
    for choice in distinct(deed.hero.crystals):
        yield gain_crystals(deed, choice)


@verb
def radiance(moment, deed):
    for choice in BASIC_COLOURS:
        hurt = moment.fight.wounded(deed.hero, deed.hero.crystals.count(choice), moment.phase)
        yield gain_crystals(deed.then(hurt), choice, choice)


@verb
def decompose(moment, deed, which):
    for card, after in give_up(deed, ACTIONS, trash=True):
        own = CARDS[card].colour
        gained = [own, own] if which == "own" else [c for c in BASIC_COLOURS if c != own]
        yield gain_crystals(after, *gained)


@verb
def forgo_dice(moment, deed):
    if "die-used" not in deed.hero.lasting:
        yield deed.then(deed.hero.gaining("dice-forgone"))


@verb
def take_die(moment, deed):
    if mana.may_take_dice(deed.hero):
        for face in distinct(deed.hero.source):
            yield deed.then(mana.without_die(deed.hero, face), "dice", face)


@verb
def claim_die(moment, deed):
    for taken in take_die(moment, deed):
        _, face = taken.notes[-1]
        if face in BASIC_COLOURS:
            yield gain_tokens(taken, face, face, face)


def by_chance(deed, name, count):
    return deed._replace(chance=(*deed.chance, (name, count))) if count else deed


@verb
def reroll_die(moment, deed):
    for face in distinct(deed.hero.source):
        hero = deed.hero._replace(source=minus(deed.hero.source, face))
        yield by_chance(deed.then(hero, "dice", face), "source", 1)


@verb
def harvest_die(moment, deed):
    for picked in reroll_die(moment, deed):
        _, face = picked.notes[-1]
        if face in BASIC_COLOURS:
            yield gain_crystals(picked, face)


@verb
def reroll_source(moment, deed):
    yield by_chance(deed.then(deed.hero._replace(source=())), "source", len(deed.hero.source))


@verb
def roll_crystals(moment, deed, dice):
    yield by_chance(deed, "crystals", dice)


@verb
def draw(moment, deed, cards):
    yield by_chance(deed, "draw", min(cards, len(deed.hero.draw_pile)))


@verb
def motivate(moment, deed, reward):
    if "motivated" not in deed.hero.lasting:
        deed = deed.then(deed.hero.gaining("motivated"))
        yield from draw(moment, gain_tokens(deed, reward) if moment.fight.last_in_fame else deed, 2)


@verb
def trade(moment, deed, card_type):
    """Trash an action for an offered card of its colour. A spell comes with a crystal."""
    for card, after in give_up(deed, ACTIONS, trash=True):
        own = CARDS[card].colour
        for name in distinct(after.hero.offer):
            if name in CARDS and CARDS[name][:2] == (card_type, own):
                hero = after.hero
                hero = hero._replace(hand=plus(hero.hand, name), offer=minus(hero.offer, name))
                taken = after.then(hero, "offer", name)
                yield gain_crystals(taken, own) if card_type == "spell" else taken


@verb
def attach(moment, deed, banner):
    for index, unit in enumerate(deed.hero.units):
        if not unit.destroyed:
            yield deed.then(deed.hero.with_unit(index, banner=banner), "unit", index)


@verb
def recruit_unit(moment, deed):
    hero = deed.hero
    bonds = [unit.bonded for unit in hero.units if not unit.destroyed]
    slots = [False] if bonds.count(False) < tokens.COMMAND_TOKENS[moment.fight.level] else []
    if "bonds-of-loyalty" in hero.skills and not any(bonds):
        slots.append(True)
    for name in distinct(hero.offer):
        for bonded in slots if name in UNITS else ():
            units = (*hero.units, Unit(name, bonded=bonded))
            yield deed.then(
                hero._replace(units=units, offer=minus(hero.offer, name)), "offer", name
            )


def leave_for_the_step(scope):
    def leave(moment, deed, *changes):
        if moment.phase not in ("move", "after"):
            yield deed._replace(effects=(*deed.effects, Effect(scope, changes, deed.colour)))

    return leave


VERBS |= {scope: leave_for_the_step(scope) for scope in SCOPES_ON_ENEMIES + SCOPES_AFTER_POINTS}
