"""The words that abilities use for cards, numbers and conditions.

"My" is whoever uses the ability. The bearer is the card itself, or an attachment's host.
`wording` says what each fixed word means.
"""

# The words are grouped by meaning.
# fmt: off

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, field

from sim.core.content import Label, Model

Number = Annotated[int, Meta(ge=-99, le=99)]
Traits = Annotated[tuple[Label, ...], Meta(max_length=12)]
Element = Literal["air", "earth", "fire", "water", "void"]
Who = Literal["me", "opponent"]

Ref = Literal[
    "self", "host", "subject", "its-targets",
    "target", "second-target", "paid", "winner", "loser",
]

State = Literal[
    "participating", "attacking", "defending", "alone", "winning",
    "bowed", "honored", "dishonored", "dashed",
    "unique", "facedown", "broken",
]

Stat = Literal["military", "political", "glory", "cost", "fate", "attachments"]

Place = Literal["play", "hand", "provinces", "facedown", "dynasty-discard", "conflict-discard"]

Quantity = Literal[
    "my-honor", "opponent-honor", "my-fate", "opponent-fate", "my-hand", "opponent-hand",
    "my-dial", "opponent-dial", "my-total", "opponent-total",
    "my-conflicts", "opponent-conflicts", "my-losses", "opponent-losses",
    "margin", "claimed-rings", "unclaimed-rings", "ring-fate", "earlier-military-conflicts",
]

Fact = Literal[
    "conflict", "no-conflict", "military", "political", "air", "earth", "fire", "water", "void",
    "attacker", "defender", "unopposed", "conflict-phase",
    "first-player", "more-honor", "less-honor", "opponent-has-favor",
    "claimed-air", "claimed-earth", "claimed-fire", "claimed-water", "claimed-void",
    "here", "participating", "attacking", "defending", "alone", "winning",
    "an-event", "a-character", "from-hand", "from-province", "ring-held-fate", "role-element",
    "by-opponent-or-ring", "broke-province",
]


class Cards(Model, frozen=True):
    """The cards that pass every test given: by default, all characters in play.

    Attributes:
        type: `any` is any dynasty or conflict card.
        zones: Where they are; by default, in play. `provinces` holds the faceup dynasty cards, and
            `facedown` the rest.
        whose: Their controller. `subject` is whoever controls the card that the trigger is about.
        among: Only these cards.
        but: Not these cards.
        on: Only the attachments of this card.
        is, is_not: All of the first, and none of the second.
        traits, not_traits: Likewise. A clan and a province's element count as traits.
        or_attached: The traits of a character's attachments count as its own.
        with: A number of the card's to compare. Skills and glory are current, and cost is printed.
        at_least, at_most, less_than: What to compare it with; one of these.
    """

    type: Literal["character", "attachment", "holding", "event", "province", "any"] = "character"
    zones: Annotated[tuple[Place, ...], Meta(max_length=6)] = ()
    whose: Literal["any", "mine", "opponent", "subject"] = "any"
    among: Ref | None = None
    but: Annotated[tuple[Ref, ...], Meta(max_length=9)] = ()
    on: Ref | None = None
    is_: Annotated[tuple[State, ...], Meta(max_length=12)] = field(default=(), name="is")
    is_not: Annotated[tuple[State, ...], Meta(max_length=12)] = ()
    traits: Traits = ()
    not_traits: Traits = ()
    or_attached: bool = False
    with_: Stat | None = field(default=None, name="with")
    at_least: Amount | None = None
    at_most: Amount | None = None
    less_than: Amount | None = None

    @property
    def places(self) -> tuple[Place, ...]:
        return tuple(dict.fromkeys(self.zones)) or ("play",)

    def conflicts(self) -> Iterator[str]:
        bounds = sum(bound is not None for bound in (self.at_least, self.at_most, self.less_than))
        if bounds != (self.with_ is not None):
            yield "`with` goes with one of `at_least`, `at_most` and `less_than`"


class Pick(Cards, frozen=True):
    """A card that is picked, among those that the effects can change.

    Attributes:
        picker: Who picks.
        up_to: Several may be picked.
        total_cost: Their printed costs add up to this at most.
        optional: None may be picked.
    """

    picker: Who = "me"
    up_to: Annotated[int, Meta(ge=1, le=12)] = 1
    total_cost: Annotated[int, Meta(ge=0, le=99)] | None = None
    optional: bool = False


class Measure(Model, frozen=True):
    """An amount that is worked out when it is needed.

    Attributes:
        of: A quantity, or cards, which are counted.
        total, best: Take the sum or the highest of this number of the cards instead.
        times, plus, at_most: Then multiply, add and cap, in this order.
    """

    of: Quantity | Ref | Cards
    total: Stat | None = None
    best: Stat | None = None
    times: Number = 1
    plus: Number = 0
    at_most: Number = 99

    def conflicts(self) -> Iterator[str]:
        if self.total and self.best:
            yield "give `total` or `best`, not both"


Amount = Number | Quantity | Measure


class Compare(Model, frozen=True):
    """A condition that is not a single word.

    Attributes:
        any: There is such a card.
        value: An amount to compare.
        at_least, at_most, more_than, less_than: What to compare it with; one of these.
    """

    any: Cards | None = None
    value: Amount | None = None
    at_least: Amount | None = None
    at_most: Amount | None = None
    more_than: Amount | None = None
    less_than: Amount | None = None

    def conflicts(self) -> Iterator[str]:
        bounds = (self.at_least, self.at_most, self.more_than, self.less_than)
        valued = self.value is not None
        if valued == (self.any is not None) or sum(b is not None for b in bounds) != valued:
            yield (
                "give `any`, or `value` with one of `at_least`, `at_most`, `more_than` and "
                "`less_than`"
            )


Conditions = Annotated[tuple[Fact | Compare, ...], Meta(max_length=8)]
