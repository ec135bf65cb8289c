"""The vocabulary that player cards, mages and nemeses are written in.

An effect is a TOML table whose `do` key names it. A list of effects does them in order.
docs/aeons-end-content.md says what each one does.
"""

# An effect with no fields of its own takes one line.
# fmt: off

from __future__ import annotations

import re
from typing import Annotated, Literal

from msgspec import Meta, field

from sim.core.content import Label, Model

Amount = Annotated[int, Meta(ge=0, le=99)]
Bound = Annotated[int, Meta(ge=0, le=999)]
Bonus = Annotated[int, Meta(ge=0, le=20)]
Numeral = Literal["I", "II", "III", "IV"]
CardType = Literal["gem", "relic", "spell", "corruption"]
Who = Literal[
    "you",
    "any",
    "ally",
    "another",
    "that",
    "each",
    "each-ally",
    "active",
    "owner",
    "next",
    "lowest-life",
    "most-life",
    "most-charges",
    "most-open-breaches",
    "most-prepped-spells",
]
Place = Literal["hand", "discard", "deck-top"]


def _hyphenate(class_name: str) -> str:
    return re.sub("(?<=.)([A-Z])", r"-\1", class_name).lower()


class BaseEffect(Model, frozen=True, tag_field="do", tag=_hyphenate):
    """An effect; its `do` word is its class name with hyphens."""


class Counted(BaseEffect, frozen=True):
    """`amount` plus `bonus` for each of `per`, that part divided by `divide` and rounded up."""

    amount: Amount | None = None
    per: Label | Annotated[tuple[Label, ...], Meta(min_length=1, max_length=2)] | None = None
    bonus: Annotated[int, Meta(ge=-99, le=99)] = 1
    divide: Annotated[int, Meta(ge=1, le=99)] = 1

    @property
    def base(self) -> int:
        return self.amount if self.amount is not None else 0 if self.per else 1

    @property
    def quantities(self) -> tuple[str, ...]:
        return (self.per,) if isinstance(self.per, str) else self.per or ()


class Personal(BaseEffect, frozen=True):
    who: Who = "you"


class CountedPersonal(Counted, frozen=True):
    who: Who = "you"


# Control


class Choose(BaseEffect, frozen=True):
    options: Annotated[tuple[Effects, ...], Meta(min_length=2, max_length=8)]


class May(BaseEffect, frozen=True):
    pay: Effects = ()
    then: Effects = ()
    otherwise: Effects = ()


class Tested(BaseEffect, frozen=True):
    count: Label
    at_least: Bound | None = None
    at_most: Bound | None = None
    then: Effects = ()

    def __post_init__(self) -> None:
        if self.at_least is None and self.at_most is None:
            raise ValueError("give `at_least`, `at_most` or both")


class If(Tested, frozen=True):
    otherwise: Effects = ()


class While(Tested, frozen=True):
    pass


class Row(Model, frozen=True):
    at_least: Bound
    then: Effects


class Table(BaseEffect, frozen=True):
    count: Label
    rows: Annotated[tuple[Row, ...], Meta(min_length=1, max_length=12)]


class Repeat(Counted, frozen=True):
    then: Effects = ()


class Run(Counted, frozen=True, kw_only=True):
    routine: Label


class Player(BaseEffect, frozen=True):
    who: Literal[Who, "most"]
    then: Effects
    count: Label | None = None
    card: Label | None = None
    at_least: Bound = 0

    def __post_init__(self) -> None:
        if self.who == "most" and not self.count:
            raise ValueError('`who = "most"` needs a `count`')
        if self.count and self.who.startswith(("most-", "lowest-")):
            raise ValueError('with a `count`, write `who = "most"` or `who = "any"`')


class Minion(BaseEffect, frozen=True):
    which: Literal["any", "strongest", "weakest", "each", "kin", "new"]
    then: Effects


# Aether, damage, charges and life


class Aether(Counted, frozen=True):
    only: Literal["gems", "relics", "spells", "cards", "no-relics-or-spells"] | None = None


class Damage(Counted, frozen=True):
    target: Literal["any", "minion", "another", "another-minion"] = "any"
    split: bool = False


class LoseCharges(CountedPersonal, frozen=True):
    all: bool = False


class Hurt(Counted, frozen=True):
    who: Literal[Who, "team"] = "you"


class PayAether(Counted, frozen=True): ...
class Charge(CountedPersonal, frozen=True): ...
class Heal(CountedPersonal, frozen=True): ...
class HealGravehold(Counted, frozen=True): ...
class HurtGravehold(Counted, frozen=True): ...
class Trophy(CountedPersonal, frozen=True): ...
class Protect(BaseEffect, frozen=True): ...


# Breaches


class Focus(Personal, frozen=True):
    breach: Literal["any", "cheapest", Numeral] = "any"
    optional: bool = False


class DestroyBreach(Personal, frozen=True):
    that: bool = False


class UpgradeBreach(Personal, frozen=True, kw_only=True):
    breaches: Annotated[tuple[Numeral, ...], Meta(min_length=1)]
    extra: Bonus


class Prep(Personal, frozen=True):
    source: Literal["hand", "discard", "this"] = field(default="hand", name="from")
    closed: bool = False
    optional: bool = False


class Cast(Counted, frozen=True):
    whose: Literal["any", "own"] = "any"
    fresh: bool = False
    extra: Bonus = 0
    twice: bool = False
    to: Literal["discard", "prepped", "hand", "ally-hand"] = "discard"
    optional: bool = False


class Discount(Counted, frozen=True): ...
class DoublePrep(Personal, frozen=True): ...


# Player cards


class Moving(Counted, frozen=True):
    who: Literal[Who, "team"] = "you"
    source: Literal[
        "hand", "discard", "hand-or-discard", "top-discard", "deck-top", "played", "prepped"
    ] = field(default="hand", name="from")
    among: Annotated[int, Meta(ge=1, le=9)] = 1
    type: Literal[CardType, "non-corruption"] | None = None
    card: Label | None = None
    min_cost: Amount = 0
    max_cost: Amount = 99
    dearest: bool = False
    aligned: bool | None = None
    all: bool = False
    optional: bool = False

    def __post_init__(self) -> None:
        if self.aligned is not None and self.source != "prepped":
            raise ValueError('`aligned` needs `from = "prepped"`')
        if self.among > 1 and self.source != "deck-top":
            raise ValueError('`among` needs `from = "deck-top"`')
        if self.source == "hand-or-discard" and (self.all or self.dearest or self.who == "team"):
            raise ValueError("`all`, `dearest` and the team need a single place to take from")
        if self.who == "team" and self.dearest and self.source != "prepped":
            raise ValueError("only prepped spells can be the team's `dearest`")


class Move(Moving, frozen=True, kw_only=True):
    to: Literal["hand", "your-hand", "deck-top"]


class MoveThis(Personal, frozen=True, kw_only=True):
    to: Place


class Gain(CountedPersonal, frozen=True):
    """The amount is the most that the card may cost."""

    type: Literal["gem", "relic", "spell"] | None = None
    pile: Literal["any", "cheapest", "own"] = "any"
    to: Place = "discard"
    optional: bool = False
    then: Effects = ()

    @property
    def base(self) -> int:
        return 99 if self.amount is None and not self.per else self.amount or 0


class NextGain(BaseEffect, frozen=True):
    to: Literal["deck-top", "ally-discard"]


class Curse(CountedPersonal, frozen=True):
    to: Place = "discard"


class Devour(Counted, frozen=True):
    type: Literal["gem", "relic", "spell"] | None = None
    pile: Literal["any", "cheapest", "dearest", "second-dearest", "each"] = "any"


class Draw(CountedPersonal, frozen=True): ...
class Discard(Moving, frozen=True): ...
class Destroy(Moving, frozen=True): ...
class DestroyThis(BaseEffect, frozen=True): ...
class PlayGem(Counted, frozen=True): ...
class ShuffleDeck(Personal, frozen=True): ...
class KeepCurses(Counted, frozen=True): ...


# Turn order


class ReturnTurnCard(BaseEffect, frozen=True):
    whose: Literal["player", "not-wild", "nemesis"]
    all: bool = False


class Peek(BaseEffect, frozen=True): ...
class BuryTurnCard(BaseEffect, frozen=True): ...
class SkipTurnCard(BaseEffect, frozen=True): ...
class ResetTurnOrder(BaseEffect, frozen=True): ...
class OrderTurnDeck(BaseEffect, frozen=True): ...


# The nemesis


class Tokens(Counted, frozen=True):
    counter: Label | None = None


class Revive(Counted, frozen=True):
    type: Literal["minion", "power"] = "minion"


class Unleash(Counted, frozen=True): ...
class AddTokens(Tokens, frozen=True): ...
class RemoveTokens(Tokens, frozen=True): ...
class SetTokens(Tokens, frozen=True): ...
class HealNemesis(Counted, frozen=True): ...
class HurtMinion(Counted, frozen=True): ...
class HealMinion(Counted, frozen=True): ...
class SetMinionLife(Counted, frozen=True): ...
class RepeatAttack(BaseEffect, frozen=True): ...
class Mill(Counted, frozen=True): ...
class OrderNemesisDeck(Counted, frozen=True): ...
class Recycle(BaseEffect, frozen=True): ...
class ExtraDraw(Counted, frozen=True): ...
class CancelCard(BaseEffect, frozen=True): ...
class Lose(BaseEffect, frozen=True): ...


# The side deck


class ReshuffleSide(Counted, frozen=True):
    all: bool = False


class Activate(BaseEffect, frozen=True):
    entry: bool = False
    spare: bool = False


class Dismiss(BaseEffect, frozen=True):
    to: Literal["discard", "deck-bottom"] = "discard"


class SideAttack(BaseEffect, frozen=True): ...
class Summon(Counted, frozen=True): ...
class MillSide(Counted, frozen=True): ...
class JoinSide(BaseEffect, frozen=True): ...


Effect = (
    Choose | May | If | While | Table | Repeat | Run | Player | Minion
    | Aether | PayAether | Damage | Charge | LoseCharges | Heal | Hurt
    | HealGravehold | HurtGravehold | Trophy | Protect
    | Discount | Focus | DestroyBreach | UpgradeBreach | Prep | DoublePrep | Cast
    | Draw | Discard | Destroy | Move | DestroyThis | MoveThis | PlayGem | ShuffleDeck
    | Gain | NextGain | Curse | KeepCurses | Devour
    | Peek | BuryTurnCard | SkipTurnCard | ReturnTurnCard | ResetTurnOrder | OrderTurnDeck
    | Unleash | AddTokens | RemoveTokens | SetTokens | HealNemesis
    | HurtMinion | HealMinion | SetMinionLife | Revive | RepeatAttack | Mill | OrderNemesisDeck
    | Recycle | ExtraDraw | CancelCard | Lose
    | SideAttack | Summon | MillSide | ReshuffleSide | Activate | Dismiss | JoinSide
)
Effects = tuple[Effect, ...]
