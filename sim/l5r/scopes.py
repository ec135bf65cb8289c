"""What an effect can refer to where it stands. All else is refused on loading."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import get_args

from sim.core.assembling import Unplayable
from sim.core.english import listing
from sim.l5r import effects as fx
from sim.l5r.models import Before, CardType
from sim.l5r.selectors import Cards

Types = frozenset[str]
ANY_TYPE: Types = frozenset(get_args(CardType))
CHARACTER: Types = frozenset({"character"})
ATTACHMENT: Types = frozenset({"attachment"})
PROVINCE: Types = frozenset({"province"})
PIECES = CHARACTER | ATTACHMENT
DECK_CARDS = PIECES | {"event", "holding"}
_DYNASTY = CHARACTER | {"holding"}

SUBJECTS: Mapping[str, Types] = {
    "taking-effect": ANY_TYPE,
    "card-played": PIECES | {"event"},
    "attached": PIECES,
    **dict.fromkeys(
        ["province-breaking", "province-broken", "province-revealed", "conflict-declared"], PROVINCE
    ),
    **dict.fromkeys(["leaving-play", "changing-status", "entered-play", "left-play"], CHARACTER),
    **dict.fromkeys(["fate-placed", "honored", "dishonored", "bowed"], CHARACTER),
    **dict.fromkeys(["joined", "committed"], CHARACTER),
}
"""The triggers that are about a card, and its possible types."""

_TRIGGERS_OF: Mapping[str, tuple[str, ...]] = {
    "an-event": ("taking-effect", "card-played"),
    "a-character": ("card-played",),
    "from-hand": ("card-played",),
    "from-province": ("card-played", "entered-play"),
    "ring-held-fate": ("conflict-declared",),
    "role-element": ("ring-claimed",),
    "by-opponent-or-ring": ("bowed",),
    "broke-province": ("conflict-ended",),
    "cancel": tuple(word for word in get_args(Before) if word != "conflict-phase-ending"),
    "redirect": ("changing-status",),
    "change-bid": ("dials-revealed",),
    "refill-faceup": ("entered-play",),
    "declare-next": ("conflict-ended",),
}
"""Facts and effects that make sense only in answer to certain triggers."""

ACTS_ON: Mapping[type[fx.OnCards], Types] = {
    fx.Bow: PIECES | {"stronghold"},
    fx.Ready: PIECES | {"stronghold"},
    fx.Discard: DECK_CARDS,
    fx.ReturnToDeck: DECK_CARDS,
    fx.ReturnToHand: PIECES | {"event"},
    fx.Play: ATTACHMENT,
    fx.MoveAttachment: ATTACHMENT,
    fx.StealAttachment: ATTACHMENT,
    fx.TurnFaceup: _DYNASTY,
    fx.TradeProvinces: _DYNASTY,
    fx.PlaceInProvince: _DYNASTY,
    fx.Peek: PROVINCE,
    fx.Break: PROVINCE,
}
"""The types that each effect can change. The others change characters."""

COSTS = (
    *(fx.Bow, fx.Honor, fx.Dishonor, fx.MakeOrdinary, fx.RemoveFate, fx.SendHome, fx.Break),
    *(fx.Discard, fx.ReturnToHand, fx.ReturnToDeck, fx.LoseFate, fx.LoseHonor, fx.DiscardFromHand),
)

_WHERE = {
    "self": "on a card",
    "host": "on a character or an attachment",
    "subject": "in answer to a trigger that is about a card",
    "its-targets": "in an interrupt to `taking-effect`",
    "target": "once the ability has picked a `target`",
    "second-target": "once the ability has picked a `second_target`",
    "paid": "once a cost has picked a card",
    "winner": "in what follows a duel",
    "loser": "in what follows a duel",
}


@dataclass(frozen=True)
class Scope:
    refs: Mapping[str, Types] = field(default_factory=dict)
    """The cards that are known here, and their possible types."""
    trigger: str | None = None
    constant: bool = False

    def knowing(self, refs: Mapping[str, Types]) -> "Scope":
        return replace(self, refs={**self.refs, **refs})

    def later(self) -> "Scope":
        """A delayed effect remembers only its card and its target."""
        return Scope({ref: self.refs[ref] for ref in ("self", "target") if ref in self.refs})

    def types_of(self, ref: str) -> Types:
        if ref not in self.refs:
            raise Unplayable(f"`{ref}` has a meaning only {_WHERE[ref]}.")
        return self.refs[ref]

    def allow(self, word: str) -> None:
        triggers = _TRIGGERS_OF.get(word)
        if triggers and self.trigger not in triggers:
            raise Unplayable(f"`{word}` needs `when` to be {listing(triggers, 'or')}.")

    def allow_reading(self, number: str) -> None:
        if self.constant and number in (
            *("military", "political", "glory", "my-total", "opponent-total"),
        ):
            raise Unplayable(f"a constant cannot depend on `{number}`, which constants change.")


def types_in(cards: Cards) -> Types:
    return DECK_CARDS if cards.type == "any" else frozenset({cards.type})


def is_in_play(cards: Cards) -> bool:
    """Whether it takes only characters and attachments in play."""
    return set(cards.places) == {"play"} and cards.type in (*PIECES, "any")
