"""Profiles of cards, units, skills and enemies, from their effects and a bot's weights."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from sim.mage_knight.content import BASIC_COLOURS, Content
from sim.mage_knight.models import Card, Enemy, Skill, Unit
from sim.mage_knight.scenarios.kernel.terms import NONE
from sim.mage_knight.scenarios.yields import POINTS, Yield, yields_of

Table = Mapping[str, float]
"""One table of a bot's file."""

_COSTS = ("wound", "discard", "mana")
_UNPAID = 0.55
"""The share of its points that a play counts for if it needs one mana more."""
_SKILL_SHARE = 0.5
"""Of a usual turn, for a skill that works once a round."""


class Might(NamedTuple):
    attack: float = 0
    block: float = 0
    total: float = 0
    ranged: float = 0
    siege: float = 0
    magic: float = 0
    ward: float = 0
    move: float = 0
    influence: float = 0


class Profile(NamedTuple):
    quality: float = 0
    plain: Might = Might()
    powered: Might = Might()
    colour: int = NONE


class Foe(NamedTuple):
    armor: float
    resisted: float
    block: float
    elemental: float
    damage: float
    poison: float
    paralysis: float
    is_fortified: float


_SIDEWAYS = Might(attack=1, block=1, total=1, move=1, influence=1)


def _worth(found: Yield, weights: Table) -> float:
    return sum(weights.get(word, 0) * (-n if word in _COSTS else n) for word, n in found.items())


def _quality(yields: Sequence[Yield], weights: Table) -> float:
    """The best choice, and a little for the best of another kind."""
    best: dict[frozenset[str], float] = {}
    for found in yields:
        kind = frozenset(word for word in POINTS if found.get(word))
        best[kind] = max(best.get(kind, 0), _worth(found, weights))
    first, second, *_ = sorted([*best.values(), 0], reverse=True)
    return first + weights["second"] * second / 2


def _might(yields: Sequence[Yield], floor: Might, mana: int) -> Might:
    """With so much mana beside that of the side."""
    mights = [floor]
    for found in yields:
        get = found.get
        share = _UNPAID ** max(0, get("mana", 0) - mana)
        loss = get("discard", 0) + 2 * get("wound", 0)
        fighting = get("attack", 0) + get("block", 0)
        elemental = min(1, get("element", 0) / max(1, fighting))
        raw = Might(
            get("attack", 0),
            get("block", 0),
            fighting,
            get("ranged", 0),
            get("siege", 0),
            elemental * get("attack", 0),
            elemental * get("block", 0),
            get("move", 0),
            get("influence", 0),
        )
        mights.append(Might(*(share * (points - loss) for points in raw)))
    return Might(*map(max, zip(*mights, strict=True)))


def card_profile(card: Card, weights: Table) -> Profile:
    basic, powered = yields_of(card.basic), yields_of(card.powered)
    weak, strong = _quality(basic, weights), _quality(powered, weights)
    if card.colour is None:
        plain = _might(basic, _SIDEWAYS, 0)
        return Profile(max(1, weak + weights["trashed"] * strong), plain, plain)
    colour = BASIC_COLOURS.index(card.colour)
    if card.type == "spell":
        quality = weak - weights["mana"] + weights["night"] * max(0, strong - weak)
        return Profile(max(1, quality), _SIDEWAYS, _might(basic, _SIDEWAYS, 0), colour)
    plain, strong = _might(basic, _SIDEWAYS, 0), strong - weights["mana"]
    quality = max(1, weak, strong) + weights["second"] * max(0, min(weak, strong))
    return Profile(quality, plain, _might(powered, plain, 0), colour)


def unit_profile(unit: Unit, weights: Table) -> Profile:
    yields = yields_of(unit.abilities)
    plain = _might([found for found in yields if not found.get("mana")], Might(), 0)
    best = max(yields, key=lambda found: found.get("mana", 0) and _worth(found, weights))
    colours = (n for n, colour in enumerate(BASIC_COLOURS) if best.get(f"mana-{colour}"))
    body = weights["armor"] * unit.armor * (1 + ("physical" in unit.resistances))
    quality = _quality(yields, weights) + body
    return Profile(quality, plain, _might([best], plain, 1), next(colours, NONE))


def skill_profile(skill: Skill, weights: Table) -> Profile:
    yields = yields_of(skill.effects)
    might, quality = _might(yields, Might(), 0), _quality(yields, weights)
    if skill.use == "turn":
        return Profile(quality * weights["each_turn"], might, might)
    might = Might(*(_SKILL_SHARE * points for points in might))
    return Profile(quality, might, might)


def foe_profile(content: Content, enemy: Enemy, weights: Table) -> Foe:
    """A summoner attacks as the mean of the pile that it draws from."""
    has = enemy.abilities.__contains__
    damage = sum(attack.amount for attack in enemy.attacks)
    elemental = sum(attack.amount for attack in enemy.attacks if attack.element != "physical")
    foe = Foe(
        armor=enemy.armor,
        resisted=enemy.armor * weights["resistance"] * ("physical" in enemy.resistances),
        block=damage * (1 + has("swift")),
        elemental=elemental * (1 + has("swift")) * weights["element"],
        damage=damage * (1 + has("brutal")),
        poison=1 + has("poison"),
        paralysis=weights["paralysis"] * has("paralyze"),
        is_fortified=has("fortified"),
    )
    summoned = [
        foe_profile(content, other, weights)
        for other in (content.enemies.values() if enemy.summons else ())
        if content.piles[other.pile].summoned and not other.summons and not other.expansion
    ]
    if not summoned:
        return foe
    mean = Foe(*map(fmean, zip(*summoned, strict=True)))
    return foe._replace(
        block=enemy.summons * mean.block,
        damage=enemy.summons * mean.damage,
        poison=mean.poison,
        paralysis=mean.paralysis,
    )
