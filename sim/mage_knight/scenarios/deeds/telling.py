"""The events of cards, units, skills and mana in words."""

from functools import lru_cache

from sim.core.english import counted
from sim.mage_knight.content import FACES, Content
from sim.mage_knight.scenarios.deeds.listing import Listed, Listing
from sim.mage_knight.scenarios.kernel.deeds.terms import POWERED, Place, Play, Purse, Told
from sim.mage_knight.scenarios.kernel.terms import NONE, WOUND
from sim.mage_knight.scenarios.numbering import Numbering

RESULTS = (Told.PAYS, Told.TOKEN, Told.TAKES_DIE, Told.ATTACHES, Told.MOVE, Told.INFLUENCE)
"""They go on the line of their play."""
_PURSES = {
    Purse.UNLIMITED: "endless {} mana",
    Purse.TOKEN: "a {} token",
    Purse.DIE: "a {} die",
    Purse.WILD_DIE: "a {} die",
    Purse.CRYSTAL: "a {} crystal",
    Purse.INVOKED: "its {} mana",
}
_PLACES = {
    Place.HAND: "into the hand",
    Place.DISCARD_PILE: "into the discard pile",
    Place.DECK_TOP: "on top of the deck",
    Place.DECK_BOTTOM: "under the deck",
}


def tell_deed(
    content: Content, numbering: Numbering, event: int, first: int, second: int, third: int
) -> str:
    """A phrase without its subject."""

    def card(number: int) -> str:
        return "a wound" if number == WOUND else content.cards[[*numbering.cards][number]].name

    def unit(number: int) -> str:
        return content.units[[*numbering.units][number]].name

    match Told(event):
        case Told.USES:
            return _use(content, _uses(content)[first])
        case Told.SIDEWAYS:
            return f"plays {card(first)} sideways"
        case Told.PAYS:
            return f"pays {mana_words(first, second)}" + f" as {FACES[third]}" * (first != third)
        case Told.TOKEN:
            return f"gains {counted(second, f'{FACES[first]} token')}"
        case Told.HEALS:
            return "heals a wound" + ("" if first == NONE else f" of {unit(first)}")
        case Told.READIES:
            return f"readies {unit(first)}"
        case Told.TRASHES:
            return f"trashes {card(first)}"
        case Told.TAKES_DIE:
            return f"{'rerolls' if second else 'takes'} a {FACES[first]} die"
        case Told.ATTACHES:
            return f"gives it to {unit(second)}"
        case Told.MOVES_CARD:
            return f"puts {card(first)} {_PLACES[Place(second)]}"
        case Told.LOSES_CRYSTAL:
            return f"loses a {FACES[first]} crystal"
        case Told.TIRES:
            return f"has {unit(first)} spent"
        case Told.MOVE | Told.INFLUENCE:
            return f"{Told(event).name.lower()} {first}" + f" ({second})" * (first != second)
        case Told.BUYS_WITH_INFLUENCE:
            return f"pays {first} influence"


def mana_words(face: int, purse: int) -> str:
    return _PURSES[Purse(purse)].format(FACES[face])


@lru_cache(4)
def _uses(content: Content) -> list[Listed]:
    return Listing(content, Numbering(content)).uses


def _use(content: Content, use: Listed) -> str:
    name = (content.cards.get(use.id) or content.units.get(use.id) or content.skills[use.id]).name
    if use.act == Play.FOLLOW_UP:
        return f"follows up {name}"
    if use.act != Play.CARD:
        return f"uses {name}"
    if use.side != POWERED:
        return f"plays {name}"
    card = content.cards[use.id]
    return f"plays {card.powered_name or f'{name} powered'}" + " and trashes it" * (not card.colour)
