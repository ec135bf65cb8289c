"""Effects that only a whole game can honour. A fight passes over them."""

from typing import Annotated, Literal

from msgspec import Meta

from sim.mage_knight.effects.base import BaseEffect, Change, Count, Small, Unknown
from sim.mage_knight.fields import TerrainId

Price = Annotated[int, Meta(ge=0, le=30)]


class WorldEffect(BaseEffect, frozen=True):
    """An effect outside combat."""

    @property
    def rests_on(self) -> Unknown | None:
        """What a fight would have to know to count it, if it could bear on one."""
        return None


class _OnMap(WorldEffect, frozen=True):
    @property
    def rests_on(self) -> Unknown:
        return "map"


class _OnRivals(WorldEffect, frozen=True):
    @property
    def rests_on(self) -> Unknown:
        return "rival"


# The map


class TerrainCost(_OnMap, frozen=True):
    """This turn `terrains` (all, if none is named) cost less: by `lower`, to a `minimum`.

    With `to` they cost at most that, which opens a closed terrain that is named. `only` limits a
    lowering to `one-terrain` or `one-hex` of the hero's choice.
    """

    terrains: tuple[TerrainId, ...] = ()
    lower: Small = 0
    minimum: Small = 0
    to: Small | None = None
    only: Literal["one-terrain", "one-hex"] | None = None


class Leap(_OnMap, frozen=True):
    """Go up to so many `hexes` to a safe one, provoking nobody, by a way that `avoids` terrains.

    Each hex after the `free` ones costs `move`. With `assault`, it ends in an assault instead, and
    the site's walls do not count.
    """

    hexes: Count
    move: Small = 0
    free: Small = 0
    avoids: tuple[TerrainId, ...] = ()
    assault: bool = False


class FarReach(_OnMap, frozen=True):
    """This turn, hexes two apart are adjacent for moving and exploring, and no step provokes."""


class DaySight(_OnMap, frozen=True):
    """This turn, garrisons and ruins are revealed as by day."""


class Harvest(_OnMap, frozen=True):
    """On entering a hex, the hero may discard a card for a crystal of its colour: `once` or always.

    An artifact gives any colour.
    """

    once: bool = False


# Influence and offers


class CrystalInfluence(WorldEffect, frozen=True):
    """Influence `amount` for each colour of crystal held."""

    amount: Count = 1


class Discount(WorldEffect, frozen=True):
    """The next unit recruited this turn costs `amount` less, and then changes `reputation`."""

    amount: Small
    reputation: Change = 0


class RecruitBonus(WorldEffect, frozen=True):
    """Gain `fame` and `reputation` for each unit recruited this turn."""

    fame: Small = 0
    reputation: Change = 0


class Rally(WorldEffect, frozen=True):
    """This turn, units of at most `level` can be readied for a `price` in influence a level."""

    level: Count
    price: Count


class Study(WorldEffect, frozen=True):
    """Once this turn, an advanced action on offer can be had for a `price` in influence.

    It goes `to` the hand or the discard pile.
    """

    price: Price
    to: Literal["hand", "discard-pile"] = "discard-pile"


class BuySpell(WorldEffect, frozen=True):
    """Pay one basic mana, and gain a spell of its colour from the offer `to` a place."""

    to: Literal["hand", "discard-pile"] = "discard-pile"


# Later turns


class ReturnCard(WorldEffect, frozen=True):
    """As the turn ends this card may go `to` the hand or the deck, perhaps for a `discard`.

    An empty deck has no bottom.
    """

    to: Literal["hand", "deck-top", "deck-bottom"]
    discard: Literal["card", "card-or-wound"] | None = None


class ExtraTurn(WorldEffect, frozen=True):
    """The turn's other played cards return to the hand, and another turn follows with no draw.

    This card is set aside for the round.
    """


class Recall(WorldEffect, frozen=True):
    """So many `cards` of the discard pile, random or `chosen`, go to the deck's top or bottom."""

    cards: Count
    chosen: bool = False

    @property
    def rests_on(self) -> Unknown:
        return "discard-pile"


class HandLimit(WorldEffect, frozen=True):
    """The hand limit is higher by `amount` at the next draw."""

    amount: Count


class ClaimDie(WorldEffect, frozen=True):
    """Hold a Source die of a basic colour for the round, for so many `tokens` each later turn."""

    tokens: Count = 1


class OutOfTurn(WorldEffect, frozen=True):
    """What stands beside this can also be played between the hero's turns."""


# Other players


class DrainCrystals(_OnRivals, frozen=True):
    """Each rival loses a random crystal, or with none takes a wound. The hero may keep one."""


class RivalsDiscard(_OnRivals, frozen=True):
    """Each rival discards a card of the colour gained beside this, if able.

    With `steal`, the hero may take one such action card into the hand.
    """

    steal: bool = False


class SpendRivalUnits(WorldEffect, frozen=True):
    """The hero may spend one unit of at most `level` of each rival."""

    level: Count


class GiveWound(WorldEffect, frozen=True):
    """One of the wounds just trashed from the hand goes to the hand of the nearest rival."""


class Curse(WorldEffect, frozen=True):
    """This round, a rival that uses the colour of the die taken takes a wound, once a turn."""


class Exploit(WorldEffect, frozen=True):
    """Until the hero's next turn, a rival takes a wound for each colour used but the one gained."""


class FreezeSource(WorldEffect, frozen=True):
    """Rivals lose their usual die until the hero's next turn.

    Then the hero gains a crystal of a colour that the Source shows.
    """


class Hinder(_OnMap, frozen=True):
    """Until the hero's next turn, rivals' terrains cost `amount` more, up to a `maximum`."""

    amount: Count
    maximum: Small


class Overload(WorldEffect, frozen=True):
    """The next card that is powered with the colour gained gives `amount` more points.

    It serves the same players as `pass-on`.
    """

    amount: Small

    @property
    def rests_on(self) -> Unknown:
        return "previous-turn"


class LendDie(WorldEffect, frozen=True):
    """In `pass-on`: use one more Source die, of a basic colour. The owner gains such a crystal."""


ON_THE_MAP = TerrainCost | Leap | FarReach | DaySight | Harvest
TRADE = CrystalInfluence | Discount | RecruitBonus | Rally | Study | BuySpell
LATER = ReturnCard | ExtraTurn | Recall | HandLimit | ClaimDie | OutOfTurn
WITH_OTHERS = (
    DrainCrystals | RivalsDiscard | SpendRivalUnits | GiveWound | Curse | Exploit | FreezeSource
    | Hinder | Overload | LendDie
)  # fmt: skip
