"""The effects that abilities, their costs and the rings are written in.

An effect is a TOML table whose `do` key names it. A list of effects does them in order.
`wording` says what each fixed word means.
"""

# The words are grouped by meaning.
# fmt: off

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, field

from sim.core.content import Model
from sim.core.models import hyphenate
from sim.l5r.selectors import Amount, Cards, Conditions, Fact, Pick, Ref, Who

Duration = Literal["conflict", "phase", "round"]
Keyword = Literal["covert", "courtesy", "sincerity", "pride", "restricted", "limited", "ancestral"]
Mark = Literal[
    "covert", "courtesy", "sincerity", "pride",
    "blank", "silenced", "extra-use", "stays-ready", "immovable", "safe-from-events",
    "never-declared-attacker", "never-declared-defender", "never-attacks",
    "never-military", "never-political",
    "no-extra-fate", "keeps-fate", "never-discarded", "doomed", "doomed-at-no-political",
]
Rule = Literal[
    "no-events", "no-hand-characters", "no-joining", "no-dishonor", "one-defender",
    "first-action-cancelled", "blank-province", "no-ring-effects", "seizes-ring",
]
Marks = Annotated[tuple[Mark, ...], Meta(max_length=20)]
Rules = Annotated[tuple[Rule, ...], Meta(max_length=9)]


class BaseEffect(Model, frozen=True, tag_field="do", tag=hyphenate):
    """An effect; its `do` word is its class name with hyphens."""


class OnCards(BaseEffect, frozen=True):
    """An effect on a `card`, known or picked now, or on `each` of some cards in play.

    With neither, it is on the ability's target. In a cost, or with no target, it is on this card.
    """

    card: Ref | Pick | None = None
    each: Cards | None = None

    def conflicts(self) -> Iterator[str]:
        if self.card is not None and self.each is not None:
            yield "give `card` or `each`, not both"


class OnPlayer(BaseEffect, frozen=True):
    """An effect of some `amount` on `who`."""

    amount: Amount = 1
    who: Who = "me"


# Control


class Choose(BaseEffect, frozen=True):
    """`decider` picks one of the `options` that would change something."""

    options: Annotated[tuple[Effects, ...], Meta(min_length=2, max_length=8)]
    decider: Who = "me"


class May(BaseEffect, frozen=True):
    """I may `pay` the costs, if there are any, and `then` do the effects."""

    then: Effects
    pay: Effects = ()


class If(BaseEffect, frozen=True):
    """Do `then` if every condition of `test` holds, and else do `otherwise`."""

    test: Conditions
    then: Effects = ()
    otherwise: Effects = ()


class Later(BaseEffect, frozen=True):
    """Do `effects` `when` this conflict ends or I win it, if the target is still in play."""

    when: Literal["conflict-ended", "conflict-won"]
    effects: Effects


class Duel(OnCards, frozen=True):
    """The bearer duels a character in a `skill`. Unless it is a tie, `then` follows.

    So does `if_won` or `if_lost`. With `cards_for_honor`, the higher bidder may discard as many
    cards in place of giving honor.
    """

    skill: Literal["military", "political"] = "military"
    then: Effects = ()
    if_won: Effects = ()
    if_lost: Effects = ()
    cards_for_honor: bool = False


class Cancel(BaseEffect, frozen=True):
    """In an interrupt: what was about to happen does not."""


class Redirect(OnCards, frozen=True):
    """In an interrupt to `changing-status`: it happens to this character instead."""


# Cards


class Bow(OnCards, frozen=True):
    """Bow a character, an attachment or a stronghold."""


class Ready(OnCards, frozen=True):
    """Ready a character, an attachment or a stronghold."""


class Honor(OnCards, frozen=True):
    """Move a character's status one step up."""


class Dishonor(OnCards, frozen=True):
    """Move a character's status one step down."""


class MakeOrdinary(OnCards, frozen=True):
    """A character is no longer honored or dishonored."""


class AddFate(OnCards, frozen=True):
    """Put an `amount` of fate from the bank on a character."""

    amount: Amount = 1


class RemoveFate(OnCards, frozen=True):
    """Move an `amount` of fate from a character `to` the bank, its owner's pool or the bearer."""

    amount: Amount = 1
    to: Literal["bank", "owner", "bearer"] = "bank"


class Discard(OnCards, frozen=True):
    """A card goes to its owner's discard pile. As a cost, this is a sacrifice."""


class ReturnToHand(OnCards, frozen=True):
    """A conflict card goes to its owner's hand."""


class ReturnToDeck(OnCards, frozen=True):
    """A card goes back into its deck, and `where` says how."""

    where: Literal["top", "bottom", "shuffled"] = "shuffled"


class Join(OnCards, frozen=True):
    """Move a character from home into the conflict."""


class SendHome(OnCards, frozen=True):
    """Move a character out of the conflict."""


class PutIntoPlay(OnCards, frozen=True):
    """A character enters play on my side for free, and `where` says whether it participates."""

    where: Literal["conflict", "home"] = "conflict"


class Play(OnCards, frozen=True):
    """Play an attachment from wherever it is, paying its cost."""


class TakeControl(OnCards, frozen=True):
    """I control a character `until` the conflict, phase or round ends."""

    until: Duration = "conflict"


class MoveAttachment(OnCards, frozen=True):
    """Move an attachment to another of my characters that can bear it."""


class StealAttachment(OnCards, frozen=True):
    """An attachment becomes mine and moves `to` a character. If it cannot, it is discarded."""

    to: Ref = "self"


class Modify(OnCards, frozen=True):
    """Change characters `until` the conflict, phase or round ends, but only `while` facts hold.

    It adds `military`, `political` and `glory`, makes a `change`, and lets them `gain` marks.
    """

    military: Amount = 0
    political: Amount = 0
    glory: Amount = 0
    change: Literal["double-base-military", "swap-base-skills", "double-military"] | None = None
    gain: Marks = ()
    until: Duration = "conflict"
    while_: Annotated[tuple[Fact, ...], Meta(max_length=8)] = field(default=(), name="while")


class CopyAbility(OnCards, frozen=True):
    """The bearer has one of a character's printed triggered abilities until the phase ends."""


class TurnFaceup(OnCards, frozen=True):
    """Turn a facedown dynasty card faceup."""


class TradeProvinces(OnCards, frozen=True):
    """This holding and a dynasty card of mine trade provinces."""


class PlaceInProvince(OnCards, frozen=True):
    """A card from my dynasty discard pile goes faceup into the province that a cost emptied."""


class Peek(OnCards, frozen=True):
    """I look at a facedown province, which stays facedown."""


class Break(OnCards, frozen=True):
    """Break the attacked province, as if the attacker had."""


# Players


class GainFate(OnPlayer, frozen=True):
    """A player gains fate from the bank."""


class LoseFate(OnPlayer, frozen=True):
    """A player's fate goes `to` the bank, the other player, or an unclaimed ring that they pick."""

    to: Literal["bank", "other-player", "ring"] = "bank"


class GainHonor(OnPlayer, frozen=True):
    """A player gains honor from the bank."""


class LoseHonor(OnPlayer, frozen=True):
    """A player's honor goes `to` the bank or the other player."""

    to: Literal["bank", "other-player"] = "bank"


class Draw(OnPlayer, frozen=True):
    """A player draws conflict cards."""


class DiscardFromHand(OnPlayer, frozen=True):
    """A player discards cards, whose `pick` is their `own`, `random`, or the `other` player's."""

    pick: Literal["own", "random", "other"] = "own"


class Search(BaseEffect, frozen=True):
    """I look at the `top` cards of `who`'s conflict deck, and pick one of a `type` for their hand.

    I may pick none, unless it is `required`. It is `shown` or not. The `rest` are shuffled back, or
    go to the bottom.
    """

    top: Annotated[int, Meta(ge=1, le=99)] = 5
    type: Literal["character", "attachment", "event", "any"] = "any"
    who: Who = "me"
    required: bool = False
    shown: bool = False
    rest: Literal["shuffled", "bottom"] = "shuffled"


class ShowTopCard(BaseEffect, frozen=True):
    """Show my top conflict card. For this phase I can play it from there as if from hand."""


class ChangeBid(OnPlayer, frozen=True):
    """After `dials-revealed`: add to a player's bid, which cannot fall below 0."""


class Discount(BaseEffect, frozen=True):
    """My next card of a `type` in this phase costs an `amount` less.

    With `onto_bearer`, that is the next one played onto the bearer.
    """

    type: Literal["character", "attachment", "event"]
    amount: Annotated[int, Meta(ge=1, le=99)] = 1
    onto_bearer: bool = False


class Impose(BaseEffect, frozen=True):
    """`rules` hold for `who` `until` the conflict, phase or round ends."""

    rules: Rules
    who: Literal["me", "opponent", "both"] = "opponent"
    until: Duration = "conflict"


class RefillFaceup(BaseEffect, frozen=True):
    """After `entered-play`: the province that the character came from is refilled faceup."""


# Rings and conflicts


class ResolveRing(BaseEffect, frozen=True):
    """`who` resolves the contested ring's effect, as a winning attacker would."""

    who: Literal["me", "attacker"] = "me"


class ResolveUnclaimedRings(BaseEffect, frozen=True):
    """I resolve the effects of `up_to` so many different unclaimed rings."""

    up_to: Annotated[int, Meta(ge=1, le=5)] = 1


class SwitchRing(BaseEffect, frozen=True):
    """I pick an unclaimed ring to be contested instead, and the attacker takes its fate."""


class SwitchType(BaseEffect, frozen=True):
    """A military conflict becomes political, or the reverse."""


class ExchangeRing(BaseEffect, frozen=True):
    """I give back a ring that I have claimed, and take an unclaimed one with its fate."""


class ForbidRing(BaseEffect, frozen=True):
    """I pick a ring, with which the opponent declares no conflict in this phase."""


class DeclareNext(BaseEffect, frozen=True):
    """After `conflict-ended`: my next conflict opportunity comes at once."""


Control = Choose | May | If | Later | Duel | Cancel | Redirect
CardEffect = (
    Bow | Ready | Honor | Dishonor | MakeOrdinary | AddFate | RemoveFate
    | Discard | ReturnToHand | ReturnToDeck | Join | SendHome | PutIntoPlay | Play
    | TakeControl | MoveAttachment | StealAttachment | Modify | CopyAbility
    | TurnFaceup | TradeProvinces | PlaceInProvince | Peek | Break
)
PlayerEffect = (
    GainFate | LoseFate | GainHonor | LoseHonor | Draw | DiscardFromHand | Search | ShowTopCard
    | ChangeBid | Discount | Impose | RefillFaceup
)
RingEffect = (
    ResolveRing | ResolveUnclaimedRings | SwitchRing | SwitchType | ExchangeRing | ForbidRing
    | DeclareNext
)
Effect = Control | CardEffect | PlayerEffect | RingEffect
Effects = Annotated[tuple[Effect, ...], Meta(max_length=12)]
GROUPS = {
    "Control": Control,
    "Cards": CardEffect,
    "Players": PlayerEffect,
    "Rings and conflicts": RingEffect,
}
