"""Paying mana outside combat, against a search of every way to pay."""

import random
from itertools import permutations

from sim.mage_knight.combat.kernel.terms import Rule
from sim.mage_knight.content import BASIC_COLOURS, FACES
from sim.mage_knight.scenarios.kernel.deeds.paying import can_afford, one_mana
from sim.mage_knight.scenarios.kernel.deeds.terms import Bill
from tests.scenarios.position import count_into
from tests.scenarios.table import Hero, Table

OPPOSITE = {"red": "blue", "blue": "red", "green": "white", "white": "green"}


def fits(face, colour, night):
    """MK-C7."""
    return (
        night and face == "black" if colour == "black" else face in (colour, "gold" * (not night))
    )


def fits_turned(face, colour, night):
    if colour == "black":
        return night and face == "gold"
    return face == OPPOSITE[colour] or (face == "black" and not night)


def can_pay_by_search(due, stock, dice, uses, wild_uses, night, polarizes, wounds):
    """Give each mana that is due a source of its own, in every way."""
    sources = [("held", face) for face in stock] + [("die", face) for face in dice]
    sources += [("wound", "")] * bool(wounds)
    for picked in permutations(sources, len(due)):
        turned = wild = 0
        for (origin, face), colour in zip(picked, due, strict=True):
            if origin == "wound":
                turned += 9 * (colour != "red" and (colour, night) != ("black", True))
            elif not fits(face, colour, night):
                if origin == "die" and face == "black" != colour and wild < wild_uses:
                    wild += 1
                else:
                    turned += 1 if fits_turned(face, colour, night) else 9
        n_dice = sum(origin == "die" for origin, _ in picked)
        if turned <= polarizes and n_dice <= uses + wild_uses:
            return True
    return False


def test_a_bill_is_affordable_just_when_some_way_pays_it():
    table, luck, answers = Table(Hero(skills="polarization,invocation")), random.Random(0), []
    (a,), game = table.players, table.game
    for _ in range(1500):
        due = luck.choices([*BASIC_COLOURS, "black"], k=luck.randint(1, 3))
        tokens, dice = luck.choices(FACES, k=luck.randint(0, 2)), luck.choices(FACES, k=3)
        crystals = luck.choices(BASIC_COLOURS, k=luck.randint(0, 1))
        uses, wild, night, polarizes, wounds = (luck.randint(0, most) for most in (2, 1, 1, 1, 1))
        count_into(a.turn.mana.tokens, tokens)
        count_into(a.hero.crystals, crystals)
        count_into(game.source, dice)
        a.turn.mana.die_uses, a.turn.mana.wild_die_uses, game.night = uses, wild, night
        a.hero.hand.n, a.hero.hand_wounds, a.hero.used_skills = 0, wounds, 1 - polarizes
        bill = sum(one_mana(FACES.index(colour)) for colour in due) + (1 << Bill.SPELLS)
        case = due, tokens + crystals, dice, uses, wild, bool(night), polarizes, wounds
        answers.append(can_pay_by_search(*case))
        assert can_afford(table.packed, game, 0, bill) == answers[-1], case
    assert 0.3 < sum(answers) / len(answers) < 0.7


def test_a_payment_that_would_leave_the_rest_unpaid_is_not_offered():
    table = Table(Hero("pure-magic,rage", crystals="blue"), source="blue,green")
    (a,) = table.players
    a.do("pure-magic powered")
    assert (a.move, a.crystals, table.source) == (7, [], ["blue"])


def test_the_die_that_an_effect_takes_cannot_pay_for_it():
    table = Table(Hero("mana-claim"), source="blue,red")
    assert table.matching("mana-claim red-token") and not table.matching("mana-claim blue-token")


def test_wild_dice_pay_for_any_basic_colour_at_night():
    table = Table(Hero("march,stamina,rage"), source="gold,black", round=2)
    (a,) = table.players
    assert not a.can("powered")
    a.turn.mana.rules, a.turn.mana.die_uses = Rule.SPECIAL_DICE_ARE_WILD, 2
    table.ask_again()
    a.do("march powered", "gold", "stamina powered")
    assert (a.move, table.source) == (8, [])
