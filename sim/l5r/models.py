"""The kinds of entry in L5R's content files: cards, decks, rings and the rules' numbers."""

# The words are grouped by meaning.
# fmt: off

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from sim.core.content import Entry, Label, Model
from sim.l5r.effects import Duration, Effects, Keyword, Marks, Rules
from sim.l5r.selectors import Amount, Cards, Conditions, Element, Number, Pick, Ref, Traits

MAX_DECK = 56
"""The cards of a dynasty or a conflict deck that the engine has room for."""
MAX_PROVINCES = 5

Count = Annotated[int, Meta(ge=0, le=99)]
Limit = Annotated[int, Meta(ge=1, le=9)]
Clan = Literal["crab", "crane", "dragon", "lion", "phoenix", "scorpion", "unicorn", "neutral"]
CardType = Literal["character", "attachment", "event", "holding", "province", "stronghold", "role"]
Side = Literal["dynasty", "conflict", "province", "role"]
Before = Literal[
    "taking-effect", "leaving-play", "changing-status", "province-breaking",
    "conflict-phase-ending", "passing-first-player",
]
"""What can be interrupted. `taking-effect` is about an event or a triggered ability."""
After = Literal[
    "dynasty-phase-started", "draw-phase-started", "conflict-phase-started", "fate-phase-started",
    "dials-revealed", "conflict-declared", "conflict-passed", "province-revealed",
    "conflict-won", "conflict-lost", "province-broken", "ring-claimed", "conflict-ended",
    "card-played", "entered-play", "left-play", "attached", "fate-placed",
    "honored", "dishonored", "bowed", "joined", "committed",
]
"""What can be reacted to. A character has `joined` when moved into a conflict, and is `committed`
then or when declared. `province-broken` and `conflict-ended` are the attacker's doing."""

_SIDES: Mapping[str, tuple[str, ...]] = {
    "character": ("dynasty", "conflict"), "attachment": ("conflict",), "event": ("conflict",),
    "holding": ("dynasty",), "province": ("province",), "stronghold": ("province",),
    "role": ("role",),
}


def a_card_of(type_: str) -> str:
    return f"{'an' if type_ in ('attachment', 'event') else 'a'} {type_}"


class Ability(Model, frozen=True, kw_only=True):
    """What actions, reactions and interrupts share.

    Attributes:
        effects: What it does.
        if: Conditions, which must all hold.
        pay: Its costs, beside an event's fate cost.
        target, second_target: Picked after the costs. Two are different cards in play, and the
            effects must change at least one.
        repeat_for: Costs that I may then pay to resolve it once more.
        limit, per: How often one copy can use it. An event has no limit.
        max, max_per: How often all my copies together can use it.
        from: Where it works. By default in play, or for an event in hand.
        granted: This attachment's host has the ability.
        as_attachment: It works only if this character was played as an attachment.
    """

    effects: Effects
    if_: Conditions = field(default=(), name="if")
    pay: Effects = ()
    target: Pick | None = None
    second_target: Pick | None = None
    repeat_for: Effects = ()
    limit: Limit | Literal["none"] = 1
    per: Duration = "round"
    max: Limit | None = None
    max_per: Duration = "round"
    from_: Annotated[
        tuple[Literal["play", "hand", "provinces", "discard"], ...], Meta(max_length=4)
    ] = field(default=(), name="from")
    granted: bool = False
    as_attachment: bool = False


class Action(Ability, frozen=True, kw_only=True):
    """An ability used as a turn in an action window, or in the dynasty phase."""


class Triggered(Ability, frozen=True, kw_only=True):
    """An ability that answers a trigger.

    Attributes:
        by: The player that the trigger is about.
        subject: The card that the trigger must be about.
        forced: It is not a choice.
    """

    by: Literal["me", "opponent", "anyone"] = "me"
    subject: Ref | Cards | None = None
    forced: bool = False


class Reaction(Triggered, frozen=True, kw_only=True):
    """An ability used just after something happens: `when`."""

    when: After


class Interrupt(Triggered, frozen=True, kw_only=True):
    """An ability used just before something happens: `when`."""

    when: Before


class Constant(Model, frozen=True):
    """What holds while the card is in play.

    Attributes:
        if: Conditions, which must all hold.
        each: The characters that it changes. By default, the bearer.
        military, political, glory: Added to theirs.
        gain, traits: They have these too.
        strength: Added to this province's.
        rules, who: What holds for a player.
        element: The contested ring has this element too.
        as_attachment: It holds only if this character was played as an attachment.
    """

    if_: Conditions = field(default=(), name="if")
    each: Cards | None = None
    military: Amount = 0
    political: Amount = 0
    glory: Amount = 0
    gain: Marks = ()
    traits: Traits = ()
    strength: Amount = 0
    rules: Rules = ()
    who: Literal["me", "opponent", "both"] = "opponent"
    element: Element | None = None
    as_attachment: bool = False


class _Entry(Entry, frozen=True, kw_only=True):
    manual: ClassVar[str] = "docs/l5r-vocabulary.md"


class Card(_Entry, frozen=True, kw_only=True):
    """Any card.

    Attributes:
        type, side, clan: What it is, and for which deck.
        cost: In fate.
        military, political: A character's skills; left out, a dash. An attachment adds its own.
        glory: A character's.
        strength: A province's. That of a holding or a stronghold is added to its province's.
        element: A province's or a role's.
        traits: Any words.
        unique: A player has only one of its name in play.
        honor, fate: A stronghold's starting honor, and its fate each round.
        influence: What a copy costs a deck of another clan. With none, it cannot be splashed.
        influence_pool: What a stronghold or a role gives its deck to spend.
        deck_limit: The copies that a deck may hold.
        needs_role: A trait that the deck's role must have.
        extra_province: This role allows a second province of its element.
        keywords: As in the rules.
        play_if: Conditions for playing it.
        discount, discount_if: It costs so much less while these conditions hold.
        host: The characters that can bear this attachment.
        one_per_host: A character bears one copy at most.
        only_attachments: This character bears only attachments with one of these traits.
        also_attachment: This character can be played as an attachment.
        action, reaction, interrupt, constant: Its abilities.
    """

    type: CardType
    side: Side
    clan: Clan = "neutral"
    cost: Count = 0
    military: Number | None = None
    political: Number | None = None
    glory: Count = 0
    strength: Number = 0
    element: Element | None = None
    traits: Traits = ()
    unique: bool = False
    honor: Count = 0
    fate: Count = 0
    influence: Count | None = None
    influence_pool: Count = 0
    deck_limit: Count = 3
    needs_role: Label | None = None
    extra_province: bool = False
    keywords: Annotated[tuple[Keyword, ...], Meta(max_length=7)] = ()
    play_if: Conditions = ()
    discount: Count = 0
    discount_if: Conditions = ()
    host: Cards | None = None
    one_per_host: bool = False
    only_attachments: Traits | None = None
    also_attachment: bool = False
    action: Annotated[tuple[Action, ...], Meta(max_length=3)] = ()
    reaction: Annotated[tuple[Reaction, ...], Meta(max_length=3)] = ()
    interrupt: Annotated[tuple[Interrupt, ...], Meta(max_length=3)] = ()
    constant: Annotated[tuple[Constant, ...], Meta(max_length=4)] = ()

    def conflicts(self) -> Iterator[str]:
        if self.side not in _SIDES[self.type]:
            yield f"the `side` of {a_card_of(self.type)} is {' or '.join(_SIDES[self.type])}"
        if self.type == "province" and self.element is None:
            yield "a province needs an `element`"
        if self.type == "stronghold" and not self.honor:
            yield "a stronghold needs starting `honor`"

    @property
    def abilities(self) -> tuple[Action | Reaction | Interrupt, ...]:
        return (*self.action, *self.reaction, *self.interrupt)


class DeckList(_Entry, frozen=True, kw_only=True):
    """A deck.

    Attributes:
        stronghold, role: Their ids.
        provinces: Five. The first goes under the stronghold.
        dynasty, conflict: The copies of each card.
    """

    stronghold: Label
    provinces: Annotated[tuple[Label, ...], Meta(max_length=20)]
    dynasty: dict[str, Count]
    conflict: dict[str, Count]
    role: Label | None = None


class Ring(_Entry, frozen=True, kw_only=True):
    """The `effects` that a winning attacker may resolve. Its id is its element."""

    effects: Effects


class Numbers(_Entry, frozen=True, kw_only=True):
    """The numbers of the rules, in `[rules.standard]`.

    `winning_honor` wins the game. An unopposed defender loses `unopposed_honor`, and a player whose
    deck runs out `reshuffle_honor`. The first to pass in the dynasty phase gains `passing_fate`.
    The stronghold can be attacked once `provinces_to_break` others are broken. `opening_hand` is
    the number of conflict cards dealt.
    """

    winning_honor: Annotated[int, Meta(ge=2, le=99)] = 25
    unopposed_honor: Count = 1
    reshuffle_honor: Count = 5
    passing_fate: Count = 1
    opening_hand: Annotated[int, Meta(ge=0, le=20)] = 4
    provinces_to_break: Annotated[int, Meta(ge=0, le=4)] = 3


MODELS: Mapping[str, type[Entry]] = {"card": Card, "deck": DeckList, "ring": Ring, "rules": Numbers}
