"""A match's set-up: two whole decks, and who plays them."""

from collections.abc import Mapping

import msgspec

from sim.core.bots import DEFAULT_BOT
from sim.core.errors import InputError
from sim.core.names import NameIndex, quoted
from sim.l5r.models import MAX_DECK, MAX_PROVINCES, Card

BID_POLICIES = ("bot", "always-1", "always-2", "always-3", "always-4", "always-5", "random")
"""How a side bids in the draw phase. In duels its bot always decides."""

Counts = tuple[tuple[str, int], ...]
"""Cards' ids, each once, with their numbers of copies."""


class Deck(msgspec.Struct, frozen=True):
    """A player's cards, by id. The first province goes under the stronghold."""

    name: str
    stronghold: str
    role: str | None
    provinces: tuple[str, ...]
    dynasty: Counts
    conflict: Counts

    @property
    def fixed(self) -> tuple[str, ...]:
        """The cards that start on the table."""
        return (*self.provinces, self.stronghold, *([self.role] if self.role else []))


class Setup(msgspec.Struct, frozen=True):
    """What is fixed for a run of games. Results are told from the side of `deck`."""

    deck: Deck
    against: Deck
    bot: str = DEFAULT_BOT
    against_bot: str = DEFAULT_BOT
    second_player_fate: bool = True
    bid_policy: str = BID_POLICIES[0]
    against_bid_policy: str = BID_POLICIES[0]


def read_bid_policy(name: str) -> str:
    return NameIndex.of_words("bid policy", BID_POLICIES).find(str(name))


def obstacle(cards: Mapping[str, Card], deck: Deck) -> str | None:
    """Why the engine cannot deal a deck, whatever the deck-building rules say of it."""
    places = [
        ("stronghold", "type", [deck.stronghold]),
        ("role", "type", [deck.role] if deck.role else []),
        ("province", "type", list(deck.provinces)),
        ("dynasty", "side", [id_ for id_, _ in deck.dynasty]),
        ("conflict", "side", [id_ for id_, _ in deck.conflict]),
    ]
    for place, field, ids in places:
        for id_ in ids:
            if id_ not in cards:
                advice = NameIndex.of_words("card", cards).advice(id_)
                return f"unknown card {quoted(id_)}. {advice}"
            if getattr(cards[id_], field) != place:
                return f"{id_} is not a {place} card; move it or take it out."
    if len(deck.provinces) != MAX_PROVINCES:
        return f"it has {len(deck.provinces)} provinces; give it {MAX_PROVINCES}."
    for side, counts in (("dynasty", deck.dynasty), ("conflict", deck.conflict)):
        if len(dict(counts)) < len(counts) or any(copies < 1 for _, copies in counts):
            return f"list each {side} card once, with 1 or more copies."
        if (size := sum(copies for _, copies in counts)) > MAX_DECK:
            return f"its {side} deck has {size} cards; cut it to {MAX_DECK} or fewer."
    return None


def check_deck(cards: Mapping[str, Card], deck: Deck) -> None:
    if problem := obstacle(cards, deck):
        raise InputError(f"The deck {quoted(deck.name)} cannot be played: {problem}")
