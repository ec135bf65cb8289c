"""A deck with a card put in or taken out, whatever the deck-building rules say of that."""

from collections.abc import Mapping

from msgspec import structs

from sim.l5r.deck_rules import copies_in
from sim.l5r.models import Card
from sim.l5r.setups import Deck

DRAWN = ("dynasty", "conflict")
"""The sides of the cards that are shuffled. The others start on the table."""


def with_card(cards: Mapping[str, Card], deck: Deck, id_: str) -> Deck:
    """A drawn card joins with all the copies that a deck may hold. Any other takes a place."""
    card = cards[id_]
    if id_ in copies_in(deck):
        return deck
    if card.side in DRAWN:
        counts = (*getattr(deck, card.side), (id_, max(card.deck_limit, 1)))
        return structs.replace(deck, **{card.side: counts})
    if card.type != "province":
        return structs.replace(deck, **{card.type: id_})
    provinces = list(deck.provinces)
    provinces[_place_for(cards, deck, card)] = id_
    return structs.replace(deck, provinces=tuple(provinces))


def without_card(deck: Deck, id_: str) -> Deck:
    """For a drawn card. Nothing takes its place, so the deck's other cards come up sooner."""
    kept = {side: tuple(pair for pair in getattr(deck, side) if pair[0] != id_) for side in DRAWN}
    return structs.replace(deck, **kept)


def _place_for(cards: Mapping[str, Card], deck: Deck, province: Card) -> int:
    """That of the last province of its element, or else of a seeker's second one."""
    elements = [cards[id_].element for id_ in deck.provinces]
    return max(
        range(len(elements)),
        key=lambda at: (elements[at] == province.element, elements.count(elements[at]), at),
    )
