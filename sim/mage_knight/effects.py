"""The vocabulary that cards, units and skills are written in.

An effect is a TOML table whose `do` key names it. A list of effects does them all.
The docstrings here are the text of docs/mage-knight-vocabulary.md.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from sim.core.models import Model, hyphenate

Amount = Annotated[int, Meta(ge=0, le=99)]
Count = Annotated[int, Meta(ge=1, le=5)]
BasicColour = Literal["red", "blue", "green", "white"]
Colour = Literal[BasicColour, "gold", "black"]
Element = Literal["physical", "fire", "ice", "coldfire"]
Resistance = Literal["physical", "fire", "ice"]
Reach = Literal["melee", "ranged", "siege"]


class BaseEffect(Model, frozen=True, tag_field="do", tag=hyphenate):
    """An effect; its `do` word is its class name with hyphens."""


# Points


class Points(BaseEffect, frozen=True):
    """n is `amount`, plus `bonus` for each of `per`, to at most `limit`.

    `enemy` counts the undefeated, `icon` those on the blocked token, and `wound` those in hand or
    on a unit.
    """

    amount: Amount = 0
    bonus: Amount = 1
    per: Literal["enemy", "icon", "wound", "ready-unit", "terrain-cost"] | None = None
    limit: Amount = 99


class Attack(Points, frozen=True):
    """Attack n, of an `element` and a `reach`."""

    element: Element = "physical"
    reach: Reach = "melee"


class Block(Points, frozen=True):
    """Block n, of an `element`. With `antiswift`, it counts double against a swift attack."""

    element: Element = "physical"
    antiswift: bool = False


class Move(Points, frozen=True):
    """Move n. It pays the reserve, lowers a cumbersome attack, or feeds a rule."""


class Influence(Points, frozen=True):
    """Influence n. In a fight it matters only under a rule."""


class Weaken(Points, frozen=True):
    """Lower one enemy attack by n."""


class Sideways(BaseEffect, frozen=True):
    """Play one `card` sideways for `amount`; with `no_die`, only in a turn with no Source die.

    `advanced` is all but basic actions.
    """

    amount: Amount
    card: Literal["any", "wound", "advanced", BasicColour] = "any"
    no_die: bool = False


# Costs


class Pay(BaseEffect, frozen=True):
    """Pay one more `mana`."""

    mana: Literal[BasicColour, "black"]


class Discard(BaseEffect, frozen=True):
    """Discard another `card`, or a wound."""

    card: Literal["any", "wound"] = "any"


class Wound(BaseEffect, frozen=True):
    """Take a wound into hand, or one for each crystal held of the colour `per_crystal`."""

    per_crystal: BasicColour | None = None


class WoundUnit(BaseEffect, frozen=True):
    """The unit that uses this ability takes a wound."""


class RollWounds(BaseEffect, frozen=True):
    """Roll mana `dice`, and take a wound for each red or black."""

    dice: Count = 1


# Mana


class Token(BaseEffect, frozen=True):
    """Gain `count` mana tokens, each its own choice of `colour`; with `at_once`, to spend now."""

    colour: Literal[Colour, "basic", "non-gold", "any"]
    count: Count = 1
    at_once: bool = False


class Crystal(BaseEffect, frozen=True):
    """Gain `count` crystals of a `colour`; `held` is one of which a crystal is held already."""

    colour: Literal[BasicColour, "basic", "held"]
    count: Count = 1


class RollCrystals(BaseEffect, frozen=True):
    """Roll mana `dice`: a basic colour gives that crystal, gold any crystal, black 1 fame."""

    dice: Count = 1


class ExtraDie(BaseEffect, frozen=True):
    """Use `count` more Source dice; with `black_is_wild`, a black one pays as any colour."""

    count: Count = 1
    black_is_wild: bool = False


class TakeDie(BaseEffect, frozen=True):
    """Take a die that shows `face` out of the Source; with `reroll`, roll it back in."""

    face: Literal[BasicColour, "any"] = "any"
    reroll: bool = False


class RerollSource(BaseEffect, frozen=True):
    """Reroll every die in the Source."""


class UnlimitedMana(BaseEffect, frozen=True):
    """Endless mana of one `colour` this turn, and `spell_fame` for each spell of that colour."""

    colour: Literal[BasicColour, "black"]
    spell_fame: Count | None = None


class Polarize(BaseEffect, frozen=True):
    """One mana pays as its opposite. Only a skill can have this, as its one effect."""


# On enemies


class Stop(BaseEffect, frozen=True):
    """Up to so many `enemies` do not attack, perhaps `unfortified_only`.

    With `rising_move`, the second costs 1 move, the third 2 more, and so on.
    """

    enemies: Annotated[int, Meta(ge=1, le=20)] = 1
    rising_move: bool = False
    unfortified_only: bool = False


class CancelAttack(BaseEffect, frozen=True):
    """In the block phase, cancel one attack of one enemy."""


class LowerArmor(BaseEffect, frozen=True):
    """Lower a `target`'s armor by `amount`, by `if_fortified` instead, or `per_resistance`."""

    amount: Amount
    target: Literal["one", "all", "blocked"] = "one"
    if_fortified: Amount | None = None
    per_resistance: bool = False


class Strip(BaseEffect, frozen=True):
    """Enemies, the `target`, `lose` resistances or fortification."""

    lose: tuple[Literal[Resistance, "fortification"], ...]
    target: Literal["one", "all"] = "one"


class Destroy(BaseEffect, frozen=True):
    """Defeat a `target`: one enemy in the attack phase, or the one whose attack this blocks."""

    target: Literal["one", "blocked"] = "one"


class FollowUp(BaseEffect, frozen=True):
    """If this block succeeds, gain an attack of `amount` and `element` for the attack phase."""

    amount: Amount
    element: Element = "physical"


# For the rest of the turn

RuleName = Literal[
    "move-as-attack",
    "move-as-ranged",
    "influence-as-block",
    "influence-as-fire-block",
    "influence-as-ice-block",
    "attacks-are-coldfire",
    "attacks-are-siege",
    "double-physical-attacks",
    "ignore-site-fortification",
    "units-take-no-damage",
    "units-resist-all",
    "gold-usable",
    "black-usable",
    "special-dice-are-wild",
    "crystals-return",
    "wounds-are-trashed",
]


class Rule(BaseEffect, frozen=True):
    """Change a `rule` for the rest of the turn."""

    rule: RuleName


class FirstCardBonus(BaseEffect, frozen=True):
    """The next `attack` card or the next `block` card, whichever comes first, is stronger."""

    attack: Amount
    block: Amount


class MoveCardBonus(BaseEffect, frozen=True):
    """Move `cards` give `amount` more: the next, or every later one."""

    amount: Count
    cards: Literal["next", "all"]


class UnitBonus(BaseEffect, frozen=True):
    """All units gain attack and block `points`, `armor`, and `fame` when they attack or block."""

    points: Annotated[int, Meta(ge=0, le=9)] = 0
    armor: Annotated[int, Meta(ge=0, le=9)] = 0
    fame: Annotated[int, Meta(ge=0, le=9)] = 0


class Banner(UnitBonus, frozen=True):
    """Attach this card to a unit.

    It gains what `points`, `armor` and `fame` give in `unit-bonus`, `resistances`, and one more
    `ability`.
    """

    resistances: tuple[Resistance, ...] = ()
    ability: tuple[Effect, ...] = ()


class Lead(BaseEffect, frozen=True):
    """Raise the `attack`, `block` or `ranged` attack of one unit's activation."""

    attack: Amount
    block: Amount
    ranged: Amount


class Bond(BaseEffect, frozen=True):
    """One more unit can be commanded, and it fights even where units are barred."""


class Fame(BaseEffect, frozen=True):
    """Gain `amount` fame: once, or `per_enemy` defeated this turn."""

    amount: Annotated[int, Meta(ge=1, le=9)]
    per_enemy: bool = False


class Reputation(BaseEffect, frozen=True):
    """Gain `amount` reputation. It is reported at the end of a play; no goal weighs it."""

    amount: Annotated[int, Meta(ge=-14, le=14)]


# Other cards


class Draw(BaseEffect, frozen=True):
    """Draw `amount` cards; with `exclusive`, only if no other such draw was used this turn."""

    amount: Annotated[int, Meta(ge=1, le=3)]
    exclusive: bool = False


class Boost(BaseEffect, frozen=True):
    """Play an action card as powered, without its mana, with `amount` more points."""

    amount: Amount


class TrashToRepeat(BaseEffect, frozen=True):
    """Trash an action card, and use one `side` of it several `times` without its mana."""

    side: Literal["basic", "powered"]
    times: Annotated[int, Meta(ge=1, le=3)]


class TrashToGain(BaseEffect, frozen=True):
    """Trash an action card.

    Gain `crystals` of its colour, `other_crystals` of each other colour, or a card of its colour
    from an `offer`, to hand.
    """

    crystals: Annotated[int, Meta(ge=0, le=5)] = 0
    other_crystals: Annotated[int, Meta(ge=0, le=5)] = 0
    offer: Literal["advanced-action", "spell"] | None = None


class CastFromOffer(BaseEffect, frozen=True):
    """Discard a card, and cast a spell of its colour from the offer at the usual cost."""


class BorrowUnit(BaseEffect, frozen=True):
    """Use one ability of a unit in the offer."""


class Recruit(BaseEffect, frozen=True):
    """Take a unit from the offer for free, if a command token is free."""


class Heal(BaseEffect, frozen=True):
    """Heal `amount`. This does nothing in a fight."""

    amount: Amount


class Ready(BaseEffect, frozen=True):
    """Ready a unit of at most `level`. This does nothing in a fight."""

    level: Count


# Structure


class Choose(BaseEffect, frozen=True):
    """Do one of the `options`, each an effect or a list of effects."""

    options: Annotated[tuple[Effect | tuple[Effect, ...], ...], Meta(min_length=1)]


class UpTo(BaseEffect, frozen=True):
    """Do the `effects` any number of `times` up to this, zero included."""

    times: Annotated[int, Meta(ge=1, le=24)]
    effects: tuple[Effect, ...]


class When(BaseEffect, frozen=True):
    """Do the `effects` only under a `condition`. `outside-combat` is while `--reserve` is paid."""

    condition: Literal["day", "night", "outside-combat", "last-in-fame"]
    effects: tuple[Effect, ...]


class AtCombatStart(BaseEffect, frozen=True):
    """What stands beside this can be played only before the fight's first attack."""


class Needs(BaseEffect, frozen=True):
    """Nothing. The output says that a part which rests on `what` is not counted."""

    what: Literal["rival", "map", "discard-pile", "previous-turn"]


_Points = Attack | Block | Move | Influence | Weaken | Sideways
_Costs = Pay | Discard | Wound | WoundUnit | RollWounds
_Mana = (
    Token | Crystal | RollCrystals | ExtraDie | TakeDie | RerollSource | UnlimitedMana | Polarize
)
_OnEnemies = Stop | CancelAttack | LowerArmor | Strip | Destroy | FollowUp
_Lasting = (
    Rule | FirstCardBonus | MoveCardBonus | UnitBonus | Banner | Lead | Bond | Fame | Reputation
)
_OtherCards = (
    Draw | Boost | TrashToRepeat | TrashToGain | CastFromOffer | BorrowUnit | Recruit | Heal | Ready
)
_Structure = Choose | UpTo | When | AtCombatStart | Needs
Effect = _Points | _Costs | _Mana | _OnEnemies | _Lasting | _OtherCards | _Structure
Effects = tuple[Effect, ...]
GROUPS = {
    "Structure": _Structure,
    "Points": _Points,
    "Costs": _Costs,
    "Mana": _Mana,
    "On enemies": _OnEnemies,
    "For the rest of the turn": _Lasting,
    "Other cards and units": _OtherCards,
}


def walk(effects: tuple[Effect | Effects, ...]) -> Iterator[Effect]:
    """Every effect in a list, however deeply it is nested."""
    for effect in effects:
        if isinstance(effect, tuple):
            yield from walk(effect)
            continue
        yield effect
        for field in ("options", "effects", "ability"):
            yield from walk(getattr(effect, field, ()))
