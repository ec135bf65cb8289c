"""The words that abilities use for cards, numbers and conditions.

"My" is whoever uses the ability. The bearer is the card itself, or an attachment's host.
"""

# The words are grouped by meaning.
# fmt: off

from __future__ import annotations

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
"""A card already known. `subject` is the one that the trigger is about, `its-targets` are those of
the ability being interrupted, `paid` was picked for a cost, and `winner` and `loser` duelled."""

State = Literal[
    "participating", "attacking", "defending", "alone", "winning",
    "bowed", "honored", "dishonored", "dashed",
    "unique", "facedown", "broken",
]
"""`alone` is the only participant of its side, `winning` is on the side that has won, and `dashed`
has a dash for a skill. `broken` is a broken province, or a dynasty card in one."""

Stat = Literal["military", "political", "glory", "cost", "fate", "attachments"]
"""Skills and glory are current, `cost` is printed, and `attachments` counts those on the card."""

Place = Literal["play", "hand", "provinces", "facedown", "dynasty-discard", "conflict-discard"]
"""`provinces` holds the faceup dynasty cards, and `facedown` the others."""

Quantity = Literal[
    "my-honor", "opponent-honor", "my-fate", "opponent-fate", "my-hand", "opponent-hand",
    "my-dial", "opponent-dial", "my-total", "opponent-total",
    "my-conflicts", "opponent-conflicts", "my-losses", "opponent-losses",
    "margin", "claimed-rings", "unclaimed-rings", "ring-fate", "earlier-military-conflicts",
]
"""`conflicts` were declared and `losses` lost in this round. `ring-fate` is on unclaimed rings."""

Fact = Literal[
    "conflict", "no-conflict", "military", "political", "air", "earth", "fire", "water", "void",
    "attacker", "defender", "unopposed", "conflict-phase",
    "first-player", "more-honor", "less-honor", "opponent-has-favor",
    "claimed-air", "claimed-earth", "claimed-fire", "claimed-water", "claimed-void",
    "here", "participating", "attacking", "defending", "alone", "winning",
    "an-event", "a-character", "from-hand", "from-province", "ring-held-fate", "role-element",
    "by-opponent-or-ring", "broke-province",
]
"""Up to `claimed-void`, these are about the conflict and me. `here` says that this province is
attacked, and the five after it are about the bearer. The rest are about the trigger."""


class Cards(Model, frozen=True):
    """The cards that pass every test given: by default, all characters in play.

    `among` starts from a known card, and `but` leaves some out. `whose = "subject"` means the
    subject's controller. `traits` must all be there, and clans and a province's element count as
    traits; with `or_attached`, an attachment's will do. `on` takes the attachments of a card.
    `with` names a number that must be `at_least`, `at_most` or `less_than` an amount.
    """

    type: Literal["character", "attachment", "holding", "event", "province", "any"] = "character"
    zones: Annotated[tuple[Place, ...], Meta(min_length=1, max_length=6)] = ("play",)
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

    def __post_init__(self) -> None:
        bounds = sum(bound is not None for bound in (self.at_least, self.at_most, self.less_than))
        if bounds != (self.with_ is not None):
            raise ValueError("`with` goes with one of `at_least`, `at_most` and `less_than`")


class Pick(Cards, frozen=True):
    """A card that `picker` picks, among those that the effects can change.

    `up_to` allows several, whose costs add up to `total_cost` at most. `optional` allows none.
    """

    picker: Who = "me"
    up_to: Annotated[int, Meta(ge=1, le=12)] = 1
    total_cost: Annotated[int, Meta(ge=0, le=99)] | None = None
    optional: bool = False


class Measure(Model, frozen=True):
    """A number: a quantity, how many cards there are, or their `total` or `best` of something.

    It is multiplied by `times`, has `plus` added, and is capped by `at_most`.
    """

    of: Quantity | Ref | Cards
    total: Stat | None = None
    best: Stat | None = None
    times: Number = 1
    plus: Number = 0
    at_most: Number = 99

    def __post_init__(self) -> None:
        if self.total and self.best:
            raise ValueError("give `total` or `best`, not both")


Amount = Number | Quantity | Measure


class Compare(Model, frozen=True):
    """A condition: there is `any` such card, or a `value` stands in one relation to an amount."""

    any: Cards | None = None
    value: Amount | None = None
    at_least: Amount | None = None
    at_most: Amount | None = None
    more_than: Amount | None = None
    less_than: Amount | None = None

    def __post_init__(self) -> None:
        bounds = (self.at_least, self.at_most, self.more_than, self.less_than)
        valued = self.value is not None
        if valued == (self.any is not None) or sum(b is not None for b in bounds) != valued:
            raise ValueError(
                "give `any`, or `value` with one of `at_least`, `at_most`, `more_than` and "
                "`less_than`"
            )


Conditions = Annotated[tuple[Fact | Compare, ...], Meta(max_length=8)]
