"""The vocabulary that player cards, mages and nemeses are written in.

An effect is a TOML table whose `do` key names it. A list of effects does them in order.
The docstrings here are the text of docs/aeons-end-vocabulary.md.
"""

# An effect with no fields of its own takes one line.
# fmt: off
# ruff: noqa: E701

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, field

from sim.core.models import Label, Model, Word, hyphenate, refers_to

Amount = Annotated[int, Meta(ge=0, le=99)]
Bound = Annotated[int, Meta(ge=0, le=999)]
Bonus = Annotated[int, Meta(ge=0, le=20)]
CardId = Annotated[Label, refers_to("card")]
Numeral = Literal["I", "II", "III", "IV"]
CardType = Literal["gem", "relic", "spell", "corruption"]
Who = Literal[
    "you", "any", "ally", "another", "that", "each", "each-ally", "active", "owner", "next",
    "lowest-life", "most-life", "most-charges", "most-open-breaches", "most-prepped-spells",
]
Place = Literal["hand", "discard", "deck-top"]


class BaseEffect(Model, frozen=True, tag_field="do", tag=hyphenate):
    """An effect; its `do` word is its class name with hyphens."""


class Counted(BaseEffect, frozen=True):
    """n is `amount`, plus `bonus` for each of `per`, that part divided by `divide`, rounded up.

    It is never below 0. `amount` is 1 if left out, or 0 beside `per`. `per` is a count, or a list
    of two to add.
    """

    amount: Amount | None = None
    per: Word | Annotated[tuple[Word, ...], Meta(min_length=1, max_length=2)] | None = None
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
    """One of the `options`, each a list. From a nemesis, one that can be completed."""

    options: Annotated[tuple[Effects, ...], Meta(min_length=2, max_length=8)]


class May(BaseEffect, frozen=True):
    """If the player agrees and can do all of `pay`: that, and `then`. Else `otherwise`."""

    pay: Effects = ()
    then: Effects = ()
    otherwise: Effects = ()


class Tested(BaseEffect, frozen=True):
    count: Word
    at_least: Bound | None = None
    at_most: Bound | None = None
    then: Effects = ()

    def conflicts(self) -> Iterator[str]:
        if self.at_least is None and self.at_most is None:
            yield "give `at_least`, `at_most` or both"


class If(Tested, frozen=True):
    """`then` if `count` is within `at_least` and `at_most`, else `otherwise`."""

    otherwise: Effects = ()


class While(Tested, frozen=True):
    """`then`, as long as `count` is within `at_least` and `at_most`."""


class Row(Model, frozen=True):
    """A row of a `table` effect: `then`, for a count of `at_least` this."""

    at_least: Bound
    then: Effects


class Table(BaseEffect, frozen=True):
    """Of the `rows`, the highest that `count` reaches."""

    count: Word
    rows: Annotated[tuple[Row, ...], Meta(min_length=1, max_length=12)]


class Repeat(Counted, frozen=True):
    """`then`, n times."""

    then: Effects = ()


class Run(Counted, frozen=True, kw_only=True):
    """The nemesis's `routine`, n times."""

    routine: Word


class Player(BaseEffect, frozen=True):
    """`then`, by one player or each.

    With a `count`, only by those with `at_least` that; `who` may then be `most`. `card` narrows
    `cards-in-hand`.
    """

    who: Literal[Who, "most"]
    then: Effects
    count: Word | None = None
    card: CardId | None = None
    at_least: Bound = 0

    def conflicts(self) -> Iterator[str]:
        if self.who == "most" and not self.count:
            yield '`who = "most"` needs a `count`'
        if self.count and self.who.startswith(("most-", "lowest-")):
            yield 'with a `count`, write `who = "most"` or `who = "any"`'


class Minion(BaseEffect, frozen=True):
    """`then`, about side minions.

    `which` may be `kin`, those of this one's kind, or `new`, those that this card brought in.
    """

    which: Literal["any", "strongest", "weakest", "each", "kin", "new"]
    then: Effects


# Aether, damage, charges and life


class Aether(Counted, frozen=True):
    """Gain n aether, perhaps `only` for some things."""

    only: Literal["gems", "relics", "spells", "cards", "no-relics-or-spells"] | None = None


class Damage(Counted, frozen=True):
    """Deal n damage to a `target`: as one hit, or `split` freely."""

    target: Literal["any", "minion", "another", "another-minion"] = "any"
    split: bool = False


class LoseCharges(CountedPersonal, frozen=True):
    """Lose n charges, or `all`."""

    all: bool = False


class Hurt(Counted, frozen=True):
    """Take n damage."""

    who: Literal[Who, "team"] = "you"


class PayAether(Counted, frozen=True):
    """Pay n aether. A branch or while-prepped effect that starts with this needs the aether."""
class Charge(CountedPersonal, frozen=True): """Gain n charges."""
class Heal(CountedPersonal, frozen=True): """Gain n life."""
class HealGravehold(Counted, frozen=True): """Gravehold gains n life, up to its start."""
class HurtGravehold(Counted, frozen=True): """Gravehold takes n damage."""
class Trophy(CountedPersonal, frozen=True): """Gain n trophies."""
class Protect(BaseEffect, frozen=True): """Players and Gravehold take no damage this turn."""


# Breaches


class Focus(Personal, frozen=True):
    """Focus a `breach`. If `optional`, the player may decline."""

    breach: Literal["any", "cheapest", Numeral] = "any"
    optional: bool = False


class DestroyBreach(Personal, frozen=True):
    """Destroy a breach. With `that`, one that the spell just moved was in."""

    that: bool = False


class UpgradeBreach(Personal, frozen=True, kw_only=True):
    """One open breach of `breaches` now adds `extra` damage. Its spells go to hand."""

    breaches: Annotated[tuple[Numeral, ...], Meta(min_length=1)]
    extra: Bonus


class Prep(Personal, frozen=True):
    """Prep a spell `from` a place, in an open breach or also a `closed` one; may be `optional`."""

    source: Literal["hand", "discard", "this"] = field(default="hand", name="from")
    closed: bool = False
    optional: bool = False


class Cast(Counted, frozen=True):
    """Cast n prepped spells, `whose` they may be, or only `fresh` ones (prepped this turn).

    Each deals `extra` damage, may be cast `twice`, and then goes `to` a place. If `optional`, the
    player may stop early.
    """

    whose: Literal["any", "own"] = "any"
    fresh: bool = False
    extra: Bonus = 0
    twice: bool = False
    to: Literal["discard", "prepped", "hand", "ally-hand"] = "discard"
    optional: bool = False


class Discount(Counted, frozen=True): """The next focus or opening this turn costs n less."""
class DoublePrep(Personal, frozen=True):
    """The active player's open breaches hold two spells this turn."""


# Player cards


class Moving(Counted, frozen=True):
    """Takes n cards, or `all`, `from` a place; from the deck, `among` its top few.

    They are narrowed by `type`, `card`, `min_cost`, `max_cost`, and whether a prepped spell is
    `aligned`. With `dearest`, the costliest go first. If `optional`, the player may stop early.
    """

    who: Literal[Who, "team"] = "you"
    source: Literal[
        "hand", "discard", "hand-or-discard", "top-discard", "deck-top", "played", "prepped"
    ] = field(default="hand", name="from")
    among: Annotated[int, Meta(ge=1, le=9)] = 1
    type: Literal[CardType, "non-corruption"] | None = None
    card: CardId | None = None
    min_cost: Amount = 0
    max_cost: Amount = 99
    dearest: bool = False
    aligned: bool | None = None
    all: bool = False
    optional: bool = False

    def conflicts(self) -> Iterator[str]:
        if self.aligned is not None and self.source != "prepped":
            yield '`aligned` needs `from = "prepped"`'
        if self.among > 1 and self.source != "deck-top":
            yield '`among` needs `from = "deck-top"`'
        if self.source == "hand-or-discard" and (self.all or self.dearest or self.who == "team"):
            yield "`all`, `dearest` and the team need a single place to take from"
        if self.who == "team" and self.dearest and self.source != "prepped":
            yield "only prepped spells can be the team's `dearest`"


class Move(Moving, frozen=True, kw_only=True):
    """Move cards `to` a place."""

    to: Literal["hand", "your-hand", "deck-top"]


class MoveThis(Personal, frozen=True, kw_only=True):
    """This card goes `to` a place of that player's."""

    to: Place


class Gain(CountedPersonal, frozen=True):
    """Gain one supply card of a `type` and a `pile`, `to` a place, costing at most n if given.

    It may be `optional`. In `then`, the card gained is this card.
    """

    type: Literal["gem", "relic", "spell"] | None = None
    pile: Literal["any", "cheapest", "own"] = "any"
    to: Place = "discard"
    optional: bool = False
    then: Effects = ()

    @property
    def base(self) -> int:
        return 99 if self.amount is None and not self.per else self.amount or 0


class NextGain(BaseEffect, frozen=True):
    """The next card gained this turn may go `to` `deck-top`, or must go to `ally-discard`."""

    to: Literal["deck-top", "ally-discard"]


class Curse(CountedPersonal, frozen=True):
    """Take the top n curses `to` a place."""

    to: Place = "discard"


class Devour(Counted, frozen=True):
    """Remove n cards from a supply `pile` of a `type`."""

    type: Literal["gem", "relic", "spell"] | None = None
    pile: Literal["any", "cheapest", "dearest", "second-dearest", "each"] = "any"


class Draw(CountedPersonal, frozen=True): """Draw n cards."""
class Discard(Moving, frozen=True): """Discard cards."""
class Destroy(Moving, frozen=True): """Destroy cards."""
class DestroyThis(BaseEffect, frozen=True): """Destroy this card, wherever it lies."""
class PlayGem(Counted, frozen=True): """Play a gem from hand n times, then destroy it."""
class ShuffleDeck(Personal, frozen=True): """Shuffle deck and discard pile together."""
class KeepCurses(Counted, frozen=True): """Remove all but n curses from the game."""


# Turn order


class ReturnTurnCard(BaseEffect, frozen=True):
    """Shuffle back a discarded turn-order card (`whose`), or `all`. Its owner becomes `that`."""

    whose: Literal["player", "not-wild", "nemesis"]
    all: bool = False


class Peek(BaseEffect, frozen=True): """Show the next turn-order card."""
class BuryTurnCard(BaseEffect, frozen=True): """Put the next turn-order card at the bottom."""
class SkipTurnCard(BaseEffect, frozen=True): """Discard the next turn-order card."""
class ResetTurnOrder(BaseEffect, frozen=True): """Shuffle back all but one player card."""
class OrderTurnDeck(BaseEffect, frozen=True): """See the turn-order deck and reorder it."""


# The nemesis


class Tokens(Counted, frozen=True):
    counter: Word | None = None


class Revive(Counted, frozen=True):
    """The latest n discards of a `type` enter play again."""

    type: Literal["minion", "power"] = "minion"


class Unleash(Counted, frozen=True): """The nemesis's `unleash`, n times."""
class AddTokens(Tokens, frozen=True): """Add n to a `counter`; by default the first not full."""
class RemoveTokens(Tokens, frozen=True): """Take n from a `counter`; by default the first."""
class SetTokens(Tokens, frozen=True): """Set a `counter` to n; by default the first."""
class HealNemesis(Counted, frozen=True): """The nemesis gains n life, up to its start."""
class HurtMinion(Counted, frozen=True): """This minion loses n life, whatever its passives."""
class HealMinion(Counted, frozen=True): """This minion gains n life, up to its full life."""
class SetMinionLife(Counted, frozen=True): """This minion's life and full life become n."""
class RepeatAttack(BaseEffect, frozen=True): """Resolve the latest discarded attack again."""
class Mill(Counted, frozen=True): """Discard n cards from the nemesis deck, unresolved."""
class OrderNemesisDeck(Counted, frozen=True): """See and reorder the top n nemesis cards."""
class Recycle(BaseEffect, frozen=True): """Once resolved, this card goes under the deck."""
class ExtraDraw(Counted, frozen=True): """The nemesis draws n more cards this turn."""
class CancelCard(BaseEffect, frozen=True): """Discard the attack or power just drawn."""
class Lose(BaseEffect, frozen=True): """The players lose."""


# The side deck


class ReshuffleSide(Counted, frozen=True):
    """Shuffle the latest n side discards back, or `all`."""

    all: bool = False


class Activate(BaseEffect, frozen=True):
    """This minion's `effect`, or with `entry` its `immediately`; `spare` skips `hurt-minion`."""

    entry: bool = False
    spare: bool = False


class Dismiss(BaseEffect, frozen=True):
    """This minion goes `to` a place, without dying."""

    to: Literal["discard", "deck-bottom"] = "discard"


class SideAttack(BaseEffect, frozen=True):
    """Resolve a random side card, which stays in its deck."""
class Summon(Counted, frozen=True):
    """The top n side cards enter play; an attack resolves and is discarded."""
class MillSide(Counted, frozen=True): """Discard n cards from the side deck."""
class JoinSide(BaseEffect, frozen=True):
    """This minion counts as a side minion of the most numerous kind."""


_Control = Choose | May | If | While | Table | Repeat | Run | Player | Minion
_Resources = (
    Aether | PayAether | Damage | Charge | LoseCharges | Heal | Hurt
    | HealGravehold | HurtGravehold | Trophy | Protect
)
_Breaches = Discount | Focus | DestroyBreach | UpgradeBreach | Prep | DoublePrep | Cast
_Cards = (
    Draw | Discard | Destroy | Move | DestroyThis | MoveThis | PlayGem | ShuffleDeck
    | Gain | NextGain | Curse | KeepCurses | Devour
)
_Turns = Peek | BuryTurnCard | SkipTurnCard | ReturnTurnCard | ResetTurnOrder | OrderTurnDeck
_Nemesis = (
    Unleash | AddTokens | RemoveTokens | SetTokens | HealNemesis
    | HurtMinion | HealMinion | SetMinionLife | Revive | RepeatAttack | Mill | OrderNemesisDeck
    | Recycle | ExtraDraw | CancelCard | Lose
)
_Side = SideAttack | Summon | MillSide | ReshuffleSide | Activate | Dismiss | JoinSide
Effect = _Control | _Resources | _Breaches | _Cards | _Turns | _Nemesis | _Side
Effects = tuple[Effect, ...]
GROUPS = {
    "Control": _Control, "Aether, damage, charges and life": _Resources, "Breaches": _Breaches,
    "Player cards": _Cards, "Turn order": _Turns, "The nemesis": _Nemesis, "The side deck": _Side,
}
