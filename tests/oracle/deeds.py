"""Every way to play one card, unit or skill, including cards that play other cards."""

from functools import cache

from tests.oracle.cards import ACTIONS, CARDS, NEVER_REPEATED
from tests.oracle.notation import Points
from tests.oracle.state import distinct, minus, without
from tests.oracle.troops import SKILLS, UNITS
from tests.oracle.verbs import VERBS, Deed, Effect, give_up, played, sideways, trashed, verb


def carry_out(moment, deeds, options):
    """Each way to continue one of the deeds with one of the options."""
    results = []
    for option in options_giving(options, moment.sorts) if deeds else ():
        partial = deeds
        for name, *words in option:
            partial = [after for deed in partial for after in VERBS[name](moment, deed, *words)]
        results += partial
    return results


@cache
def options_giving(options, sorts):
    return [
        option
        for option in options
        if all(clause[1].sort in sorts for clause in option if clause[0] == "points")
    ]


def card_effect(moment, deeds, name, mode):
    card = CARDS[name]
    deeds = [deed._replace(colour=card.colour) for deed in deeds]
    return carry_out(moment, deeds, getattr(card, mode))


def pay_for_card(moment, deed, name, mode):
    """MK-C10 to MK-C12."""
    card = CARDS[name]
    if card.type == "artifact":
        return [deed.then(trashed(deed.hero)) if mode == "powered" else deed]
    if card.type != "spell":
        return list(VERBS["pay"](moment, deed, card.colour)) if mode == "powered" else [deed]
    deeds = list(VERBS["pay"](moment, deed, card.colour))
    if mode == "powered":
        deeds = [paid for d in deeds for paid in VERBS["pay"](moment, d, "black", for_spell=True)]
    return [paid.then(paid.hero.gaining(f"{card.colour}-spell")) for paid in deeds]


@verb
def boost(moment, deed, amount):
    for card, laid in give_up(deed, ACTIONS):
        for after in card_effect(moment, [laid], card, "powered"):
            gained = after.points
            raisable = [
                i for i in range(len(deed.points), len(gained)) if gained[i].kind != "weaken"
            ]
            for i in raisable:
                raised = gained[i]._replace(amount=gained[i].amount + amount)
                yield after._replace(points=(*gained[:i], raised, *gained[i + 1 :]))
            if not raisable:
                yield after


@verb
def repeat(moment, deed, mode, times):
    for card, laid in give_up(deed, ACTIONS.difference(NEVER_REPEATED), trash=True):
        deeds = [laid]
        for _ in range(times):
            deeds = card_effect(moment, deeds, card, mode)
            deeds = list({in_any_order(after): after for after in deeds}.values())
        yield from deeds


def in_any_order(deed):
    return deed._replace(
        points=tuple(sorted(deed.points)), notes=tuple(sorted(deed.notes, key=str))
    )


@verb
def cast_from_offer(moment, deed):
    for card, laid in give_up(deed):
        for name in distinct(deed.hero.offer):
            if name in CARDS and CARDS[name][:2] == ("spell", CARDS[card].colour):
                chosen = laid.then(laid.hero, "offer", name)
                for mode in ("basic", "powered"):
                    paid = pay_for_card(moment, chosen, name, mode)
                    yield from card_effect(moment, paid, name, mode)


@verb
def borrow_unit(moment, deed):
    for name in distinct(deed.hero.offer):
        if name in UNITS and not moment.fight.bars_units(moment.phase):
            chosen = deed.then(deed.hero, "offer", name)
            yield from carry_out(moment, [chosen], UNITS[name].abilities)


def with_bonus(deed, bonus):
    first, *rest = deed.points
    return deed._replace(points=(first._replace(bonus=bonus), *rest))


def tireless(before, deed):
    """A move card gains from the Tirelessness that was played `before` it."""
    if not (deed.points and deed.points[0].kind == "move" and deed.points[0].on_card):
        return deed
    once = before.lasting.count("next-move")
    lasting = deed.hero.lasting
    for _ in range(once):
        lasting = minus(lasting, "next-move")
    deed = deed.then(deed.hero._replace(lasting=lasting))
    return with_bonus(deed, once + before.lasting.count("every-move"))


def card_deeds(moment, hero, name):
    if name == "wound" or name not in hero.hand:
        return []
    laid = played(hero, name)
    deeds = list(sideways(moment, Deed(laid, (name, "card", "sideways")), 1))
    for mode in ("basic", "powered"):
        if options_giving(getattr(CARDS[name], mode), moment.sorts):
            paid = pay_for_card(moment, Deed(laid, (name, "card", mode)), name, mode)
            deeds += card_effect(moment, paid, name, mode)
    return [tireless(hero, deed) for deed in deeds]


def skill_deeds(moment, hero, name):
    if name not in hero.skills:
        return []
    deed = Deed(hero._replace(skills=without(hero.skills, name)), (name, "skill", "ability"))
    return [tireless(hero, after) for after in carry_out(moment, [deed], SKILLS[name])]


def may_take_part(fight, phase, unit):
    """MK-C24, MK-C27, MK-C51."""
    return not unit.destroyed and not unit.wounds and (unit.bonded or not fight.bars_units(phase))


def glory(hero, unit):
    return hero.lasting.count("glory") + (unit.banner == "banner-of-glory")


def leadership_bonus(points, phase):
    if points.kind == "block":
        return 3
    return 2 if phase == "attack" else {"melee": 2, "ranged": 1, "siege": 0}[points.reach]


def with_unit_bonuses(moment, deed, unit):
    """The deed with bonuses for attacking and blocking units, without and with Leadership."""
    if not deed.points or deed.points[0].kind not in ("attack", "block"):
        return [deed]
    banners = glory(deed.hero, unit)
    hero = deed.hero._replace(card_fame=deed.hero.card_fame + banners)
    deed = with_bonus(deed.then(hero), banners + hero.lasting.count("heat"))
    (points,) = deed.points
    bonus = leadership_bonus(points, moment.phase)
    if "leadership" not in hero.skills or not bonus:
        return [deed]
    led = deed.then(hero._replace(skills=minus(hero.skills, "leadership")), "others", "leadership")
    return [deed, led._replace(points=(points._replace(amount=points.amount + bonus),))]


def unit_deeds(moment, hero, index):
    unit = hero.units[index]
    if unit.spent or not may_take_part(moment.fight, moment.phase, unit):
        return []
    spent = hero.with_unit(index, spent=True)
    start = Deed(spent, (unit.id, "unit", "ability"), notes=(("unit", index),))
    deeds = [
        raised
        for deed in carry_out(moment, [start], UNITS[unit.id].abilities)
        for raised in with_unit_bonuses(moment, deed, unit)
    ]
    if unit.banner == "banner-of-fear" and moment.phase == "block":
        famed = start.then(spent._replace(card_fame=spent.card_fame + 1))
        deeds.append(famed._replace(effects=(Effect("one-attack", (), ""),)))
    return deeds


def follow_up_deeds(moment, hero):
    if moment.phase != "attack" or "burning-shield" not in hero.lasting:
        return []
    hero = hero._replace(lasting=minus(hero.lasting, "burning-shield"))
    deed = Deed(hero, ("burning-shield", "follow-up", "ability"))
    return list(VERBS["points"](moment, deed, Points("attack", 4, "fire")))


def all_deeds(moment, hero):
    deeds = follow_up_deeds(moment, hero)
    for name in distinct(hero.hand):
        deeds += card_deeds(moment, hero, name)
    for name in hero.skills:
        deeds += skill_deeds(moment, hero, name)
    for index in range(len(hero.units)):
        deeds += unit_deeds(moment, hero, index)
    return deeds
