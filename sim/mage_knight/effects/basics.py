"""Points, costs, mana, and effects on enemies."""

from typing import Annotated, Literal

from msgspec import Meta

from sim.mage_knight.effects.base import (
    Amount,
    BaseEffect,
    BasicColour,
    Colour,
    Count,
    Element,
    Reach,
    Resistance,
)

# Points


class Points(BaseEffect, frozen=True):
    """n is `amount`, plus `bonus` for each of `per` until it reaches `limit`.

    `enemy` counts the undefeated, `icon` those on the blocked token, and `wound` those in hand or
    on a unit.
    """

    amount: Amount = 0
    bonus: Amount = 1
    per: Literal["enemy", "icon", "wound", "ready-unit", "terrain-cost"] | None = None
    limit: Amount = 99

    def given(self, count: int) -> int:
        """The points where there are so many of `per`."""
        return max(self.amount, min(self.limit, self.amount + self.bonus * count))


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
    """Take a wound into hand, or one for each crystal held of the colour `per_crystal`.

    With `rivals_too`, so does each rival.
    """

    per_crystal: BasicColour | None = None
    rivals_too: bool = False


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
    """Take a die that shows `face` out of the Source; with `reroll`, roll it back in.

    Otherwise it is rolled back in as the turn ends, unless it is `then` `turned` to the colour of
    a token gained beside it, or `held` for the round.
    """

    face: Literal[BasicColour, "any"] = "any"
    reroll: bool = False
    then: Literal["turned", "held"] | None = None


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


POINTS = Attack | Block | Move | Influence | Weaken | Sideways
COSTS = Pay | Discard | Wound | WoundUnit | RollWounds
MANA = Token | Crystal | RollCrystals | ExtraDie | TakeDie | RerollSource | UnlimitedMana | Polarize
ON_ENEMIES = Stop | CancelAttack | LowerArmor | Strip | Destroy | FollowUp
