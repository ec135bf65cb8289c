"""The kinds of entry in L5R's content files: cards, decks, rings and the rules' numbers."""

# The words are grouped by meaning.
# fmt: off

from collections.abc import Mapping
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


class Ability(Model, frozen=True, kw_only=True):
    """What actions, reactions and interrupts share.

    If every condition of `if` holds, I `pay` the costs, pick the `target` and `second_target`, and
    do the `effects`. With `repeat_for`, I may then pay that to resolve it once more. A copy uses it
    `limit` times `per` round, phase or conflict, and all my copies together `max` times a
    `max_per`. It works `from` play, or from hand on an event. An attachment's ability that is
    `granted` is its host's. One that is `as_attachment` needs the character to be played as one.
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
    """An ability that answers something done `by` or to a player, about a `subject` card.

    One that is `forced` is not a choice.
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
    """What holds while the card is in play and every condition of `if` holds.

    The bearer, or `each` of some characters, has more skill and glory, and can `gain` marks and
    `traits`. A province has more `strength`. `rules` hold for `who`. The contested ring also has an
    `element`. With `as_attachment`, it needs the character to be played as one.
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
    manual: ClassVar[str] = "docs/l5r.md"


class Card(_Entry, frozen=True, kw_only=True):
    """Any card. A character with no `military` or `political` has a dash there.

    An attachment's skills are added to its host's, and the `strength` of a holding or stronghold to
    its province's. A stronghold gives starting `honor` and `fate` each round. It and a role give an
    `influence_pool`, from which each copy of another clan's card takes its `influence`; a card
    with none cannot be splashed. A deck holds `deck_limit` copies, and only with a role that has
    the trait `needs_role`. A role's `extra_province` allows a second province of its `element`.

    A card is played only if `play_if` holds, and costs `discount` less if `discount_if` does. An
    attachment goes on a `host` that fits, and with `one_per_host` not beside a copy. A character
    with `only_attachments` bears only those with one of these traits, and one that is
    `also_attachment` can be played as one.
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

    def __post_init__(self) -> None:
        if self.side not in _SIDES[self.type]:
            raise ValueError(f"the `side` of a {self.type} is {' or '.join(_SIDES[self.type])}")
        if self.type == "province" and self.element is None:
            raise ValueError("a province needs an `element`")
        if self.type == "stronghold" and not self.honor:
            raise ValueError("a stronghold needs starting `honor`")

    @property
    def abilities(self) -> tuple[Action | Reaction | Interrupt, ...]:
        return (*self.action, *self.reaction, *self.interrupt)


class DeckList(_Entry, frozen=True, kw_only=True):
    """A deck. The first of its `provinces` goes under the stronghold.

    `dynasty` and `conflict` give the number of copies of each card.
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
    The stronghold can be attacked once `provinces_to_break` others are broken.
    """

    winning_honor: Annotated[int, Meta(ge=2, le=99)] = 25
    unopposed_honor: Count = 1
    reshuffle_honor: Count = 5
    passing_fate: Count = 1
    opening_hand: Annotated[int, Meta(ge=0, le=20)] = 4
    provinces_to_break: Annotated[int, Meta(ge=0, le=4)] = 3


MODELS: Mapping[str, type[Entry]] = {"card": Card, "deck": DeckList, "ring": Ring, "rules": Numbers}
