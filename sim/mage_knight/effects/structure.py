"""Lasting effects, those that use other cards, and those that hold other effects."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from sim.mage_knight.effects.base import (
    Amount,
    BaseEffect,
    Count,
    Resistance,
    Small,
    Unknown,
)
from sim.mage_knight.effects.basics import COSTS, MANA, ON_ENEMIES, POINTS
from sim.mage_knight.effects.world import LATER, ON_THE_MAP, TRADE, WITH_OTHERS, WorldEffect
from sim.mage_knight.fields import TerrainId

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
    `ability`. With `readies`, it can be readied once a round, outside combat.
    """

    resistances: tuple[Resistance, ...] = ()
    ability: tuple[Effect, ...] = ()
    readies: bool = False


class Lead(BaseEffect, frozen=True):
    """Raise the `attack`, `block` or `ranged` attack of one unit's activation."""

    attack: Amount
    block: Amount
    ranged: Amount


class Bond(BaseEffect, frozen=True):
    """One more unit can be commanded, and it fights even where units are barred.

    Its cost is lower by `discount`. When the skill is gained, so many regular `units` join the
    offer.
    """

    discount: Amount = 5
    units: Small = 2


class Fame(BaseEffect, frozen=True):
    """Gain `amount` fame: once, or `per_enemy` defeated this turn."""

    amount: Annotated[int, Meta(ge=1, le=9)]
    per_enemy: bool = False


class Reputation(BaseEffect, frozen=True):
    """Gain `amount` reputation. A fight reports it, and no goal weighs it."""

    amount: Annotated[int, Meta(ge=-14, le=14)]


# Other cards


class Draw(BaseEffect, frozen=True):
    """Draw `amount` cards; with `exclusive`, only if no other such draw was used this turn."""

    amount: Annotated[int, Meta(ge=1, le=3)]
    exclusive: bool = False


class Boost(BaseEffect, frozen=True):
    """Play an action card as powered, without its mana, with `amount` more points."""

    amount: Amount

    def fits(self, colour: str | None, gives_points: bool) -> bool:
        """Whether it takes such a play of an action card."""
        return True


class TrashToRepeat(BaseEffect, frozen=True):
    """Trash an action card, and use one `side` of it several `times` without its mana."""

    side: Literal["basic", "powered"]
    times: Annotated[int, Meta(ge=1, le=3)]


class TrashToGain(BaseEffect, frozen=True):
    """Trash an action card.

    Gain `crystals` of its colour, `other_crystals` of each other colour, or a card of its colour
    from an `offer`, which goes `to` the hand or the discard pile.
    """

    crystals: Annotated[int, Meta(ge=0, le=5)] = 0
    other_crystals: Annotated[int, Meta(ge=0, le=5)] = 0
    offer: Literal["advanced-action", "spell"] | None = None
    to: Literal["hand", "discard-pile"] = "hand"

    @property
    def helps_this_turn(self) -> bool:
        return self.to == "hand" or bool(self.crystals or self.other_crystals)


class CastFromOffer(BaseEffect, frozen=True):
    """Discard a card, and cast a spell of its colour from the offer at the usual cost."""


class BorrowUnit(BaseEffect, frozen=True):
    """Use one ability of a unit in the offer."""


class Recruit(BaseEffect, frozen=True):
    """Take a unit from the offer for free. In a fight it needs a free command token."""


class Heal(BaseEffect, frozen=True):
    """Heal `amount`; with `hand_only`, trash up to so many wounds in hand at once.

    With `famed`, each point spent gives 1 fame. With `draws`, each wound healed from the hand this
    turn draws a card. This does nothing in a fight.
    """

    amount: Amount
    hand_only: bool = False
    famed: bool = False
    draws: bool = False


class Ready(BaseEffect, frozen=True):
    """Ready `units` of at most `level`: `one`, `all`, or a `total` of so many levels.

    One unit may get `healing` `instead`, or `too`. This does nothing in a fight.
    """

    level: Count
    units: Literal["one", "all", "total"] = "one"
    healing: Literal["instead", "too"] | None = None


# Structure


class Choose(BaseEffect, frozen=True):
    """Do one of the `options`, each an effect or a list of effects."""

    options: Annotated[tuple[Effect | tuple[Effect, ...], ...], Meta(min_length=1)]

    @property
    def lists(self) -> list[Effects]:
        """Each option as a list of effects."""
        return [option if isinstance(option, tuple) else (option,) for option in self.options]


class UpTo(BaseEffect, frozen=True):
    """Do the `effects` any number of `times` up to this, zero included."""

    times: Annotated[int, Meta(ge=1, le=24)]
    effects: tuple[Effect, ...]


class When(BaseEffect, frozen=True):
    """Do the `effects` only under a `condition`.

    For a fight, `outside-combat` is while `--reserve` is paid. `moving` and `interacting` hold only
    in a scenario.
    """

    condition: Literal["day", "night", "outside-combat", "last-in-fame", "moving", "interacting"]
    effects: tuple[Effect, ...]


class OnTerrain(WorldEffect, frozen=True):
    """Do the `effects` only on a hex of this `terrain`, in a scenario and outside combat."""

    terrain: TerrainId
    effects: tuple[Effect, ...]


class PassOn(WorldEffect, frozen=True):
    """One other player may use these `effects` before this hero's next turn.

    In a solo game, this hero may during the next turn. In a fight, only those with a `sideways`
    can be used.
    """

    effects: tuple[Effect, ...]

    @property
    def rests_on(self) -> Unknown:
        return "map" if {*map(unknown_to_fights, self.effects)} == {"map"} else "previous-turn"


class AtCombatStart(BaseEffect, frozen=True):
    """What stands beside this can be played only before the fight's first attack."""


class Needs(BaseEffect, frozen=True):
    """Nothing. A fight says that a part resting on `what` is not counted. Scenarios refuse it."""

    what: Unknown


_Lasting = (
    Rule | FirstCardBonus | MoveCardBonus | UnitBonus | Banner | Lead | Bond | Fame | Reputation
)
_OtherCards = (
    Draw | Boost | TrashToRepeat | TrashToGain | CastFromOffer | BorrowUnit | Recruit | Heal | Ready
)
_Structure = Choose | UpTo | When | OnTerrain | AtCombatStart | Needs
_WithOthers = WITH_OTHERS | PassOn
_InFights = POINTS | COSTS | MANA | ON_ENEMIES | _Lasting | _OtherCards | _Structure
Effect = _InFights | ON_THE_MAP | TRADE | LATER | _WithOthers
Effects = tuple[Effect, ...]
GROUPS = {
    "Structure": _Structure,
    "Points": POINTS,
    "Costs": COSTS,
    "Mana": MANA,
    "On enemies": ON_ENEMIES,
    "For the rest of the turn": _Lasting,
    "Other cards and units": _OtherCards,
    "In scenarios: the map": ON_THE_MAP,
    "In scenarios: influence and offers": TRADE,
    "In scenarios: later turns": LATER,
    "In scenarios: other players": _WithOthers,
}
_INNER_EFFECTS: dict[type, str] = {
    Choose: "options",
    UpTo: "effects",
    When: "effects",
    OnTerrain: "effects",
    Banner: "ability",
}


def walk(effects: tuple[Effect | Effects, ...]) -> Iterator[Effect]:
    """Every effect in a list, however deeply it is nested, but for those passed on."""
    for effect in effects:
        if isinstance(effect, tuple):
            yield from walk(effect)
            continue
        yield effect
        if field := _INNER_EFFECTS.get(type(effect)):
            yield from walk(getattr(effect, field))


def unknown_to_fights(effect: Effect) -> Unknown | None:
    """What an effect rests on, if it could bear on a fight that cannot count it."""
    if isinstance(effect, Needs):
        return effect.what
    return effect.rests_on if isinstance(effect, WorldEffect) else None
