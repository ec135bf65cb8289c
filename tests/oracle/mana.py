"""Gaining and paying mana (MK-C1 to MK-C9)."""

from tests.oracle.notation import FACES
from tests.oracle.state import distinct, minus, plus

OPPOSITES = {"red": "blue", "blue": "red", "green": "white", "white": "green"}
CRYSTALS_PER_COLOUR = 3
OWED = {f"owes-{face}" for face in FACES}


def with_tokens(hero, *colours):
    return hero._replace(tokens=plus(hero.tokens, *colours))


def with_crystals(hero, *colours):
    for colour in colours:
        if hero.crystals.count(colour) >= CRYSTALS_PER_COLOUR:
            hero = with_tokens(hero, colour)
        else:
            hero = hero._replace(gained_crystals=plus(hero.gained_crystals, colour))
    return hero


def may_take_dice(hero):
    return "dice-forgone" not in hero.lasting


def without_die(hero, face):
    hero = hero._replace(source=minus(hero.source, face))
    return hero if "die-used" in hero.lasting else hero.gaining("die-used")


def owes_mana(hero):
    """Whether a token that must be spent at once is still there."""
    return not OWED.isdisjoint(hero.lasting)


def pays_plainly(face, colour, hero, night):
    if face == "gold":
        return colour != "black" and (not night or "gold-usable" in hero.lasting)
    if face == "black":
        return colour == "black" and (night or "black-usable" in hero.lasting)
    return face == colour


def pays_polarized(face, colour, night, for_spell):
    if face == "black":
        return not night and colour != "black"
    if face == "gold":
        return night and colour == "black" and for_spell
    return OPPOSITES[face] == colour


def mana_at_hand(hero):
    """Each origin and face that could be spent."""
    for face in distinct(hero.tokens):
        yield "token", face
    for face in distinct(hero.crystals):
        yield "crystal", face
    rings = [effect.removesuffix("-ring") for effect in hero.lasting if effect.endswith("-ring")]
    for face in [*rings, "black"] if rings else ():
        yield "unlimited", face
    for allowance in ("die", "pulled-die"):
        if allowance in hero.lasting and may_take_dice(hero):
            for face in distinct(hero.source):
                yield allowance, face


def spend(hero, origin, face):
    if origin == "unlimited":
        return hero
    if origin == "token":
        owed = f"owes-{face}"
        lasting = minus(hero.lasting, owed) if owed in hero.lasting else hero.lasting
        return hero._replace(tokens=minus(hero.tokens, face), lasting=lasting)
    if origin != "crystal":
        return without_die(hero._replace(lasting=minus(hero.lasting, origin)), face)
    if face in hero.gained_crystals:
        return hero._replace(gained_crystals=minus(hero.gained_crystals, face))
    return hero._replace(
        own_crystals=minus(hero.own_crystals, face), crystals_spent=hero.crystals_spent + 1
    )


def payments(hero, colour, night, for_spell=False):
    """Each way to pay one mana: the hero afterwards, and (colour, origin, face, skill)."""
    for origin, face in mana_at_hand(hero):
        is_die = origin in ("die", "pulled-die")
        stormy = is_die and "storm" in hero.lasting and face in ("gold", "black")
        pulled = origin == "pulled-die" and face == "black"
        shown = "die" if is_die else origin
        if pays_plainly(face, colour, hero, night) or ((stormy or pulled) and colour != "black"):
            yield spend(hero, origin, face), (colour, shown, face, None)
        if "polarization" in hero.skills and pays_polarized(face, colour, night, for_spell):
            polarizing = hero._replace(skills=minus(hero.skills, "polarization"))
            yield spend(polarizing, origin, face), (colour, shown, face, "polarization")
