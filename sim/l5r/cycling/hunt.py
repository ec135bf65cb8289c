"""What is asked: the cards that a player looks for, and how fast each deck turns over."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sim.core.english import listing
from sim.core.errors import InputError
from sim.core.names import quoted, split_list
from sim.l5r.content import Content
from sim.l5r.cycling.counting import Pile
from sim.l5r.deck_edits import DRAWN
from sim.l5r.deck_rules import SMALLEST_DECK, copies_in
from sim.l5r.decklists import find_deck
from sim.l5r.setups import Deck

ROW_PROVINCES = 4
BIDS = range(1, 6)
MAX_ROUNDS = 12
MAX_WANTED = 6
DEFAULT_BID = 3


class Wanted(NamedTuple):
    """A card, or several of which any will do. `copies` counts them all."""

    id: str
    name: str
    side: str
    copies: int


@dataclass(frozen=True)
class Hunt:
    """`bids` and `refills` have a number for each round."""

    deck_name: str | None
    piles: Mapping[str, Pile]
    wanted: tuple[Wanted, ...]
    together: bool
    bids: tuple[int, ...]
    refills: tuple[int, ...]

    def later(self, side: str, turn: int) -> int:
        """The cards that have come up since the set-up. A refill is turned up a round later."""
        return sum(self.bids[:turn] if side == "conflict" else self.refills[: max(turn - 1, 0)])


def read_hunt(content: Content, setup: Mapping[str, Any]) -> Hunt:
    rounds, mulligan, opening = setup["rounds"], setup["mulligan"], content.rules.opening_hand
    if not 1 <= rounds <= MAX_ROUNDS:
        raise InputError(f"--rounds must be from 1 to {MAX_ROUNDS}, not {rounds}.")
    most = max(opening, ROW_PROVINCES)
    if mulligan is not None and not 0 <= mulligan <= most:
        raise InputError(f"--mulligan must be from 0 to {most} cards, not {mulligan}.")
    deck = None
    if setup["deck"] is not None:
        deck = find_deck(content, setup["deck"], setup["allow_illegal"])
    piles = {
        side: Pile(
            sum(n for _, n in getattr(deck, side)) if deck else SMALLEST_DECK,
            dealt,
            dealt if mulligan is None else min(mulligan, dealt),
        )
        for side, dealt in zip(DRAWN, (ROW_PROVINCES, opening), strict=True)
    }
    groups = _groups(content, split_list(setup["card"]))
    if setup["together"] and (len(groups) < 2 or len(set().union(*groups)) < sum(map(len, groups))):
        raise InputError("--together needs two or more cards in --card, each named once.")
    wanted = [_wanted(content, deck, ids) for ids in groups] or _any_cards(deck)
    for side, pile in piles.items():
        if (sum if setup["together"] else max)([0, *_copies(wanted, side)]) > pile.size:
            raise InputError(f"A {side} deck of {pile.size} cannot hold so many. Name fewer cards.")
    return Hunt(
        deck_name=deck.name if deck else None,
        piles=piles,
        wanted=tuple(wanted),
        together=setup["together"],
        bids=_by_round("--bid", setup["bid"] or str(DEFAULT_BID), BIDS, rounds),
        refills=_by_round(
            "--refill", setup["refill"] or str(ROW_PROVINCES), range(ROW_PROVINCES + 1), rounds
        ),
    )


def _copies(wanted: Sequence[Wanted], side: str) -> list[int]:
    return [each.copies for each in wanted if each.side == side]


def _groups(content: Content, names: Sequence[str]) -> list[tuple[str, ...]]:
    find = content.index("card").find
    groups = [tuple(dict.fromkeys(map(find, name.split("/")))) for name in names]
    if len(set(groups)) < len(groups):
        raise InputError("--card names a card twice. Name it once: the deck says how many it has.")
    if len(groups) > MAX_WANTED:
        raise InputError(f"--card takes up to {MAX_WANTED} cards. Leave it out to cover them all.")
    return groups


def _wanted(content: Content, deck: Deck | None, ids: Sequence[str]) -> Wanted:
    cards = [content.cards[id_] for id_ in ids]
    for id_, card in zip(ids, cards, strict=True):
        if card.side not in DRAWN:
            raise InputError(f"{card.name} starts on the table. Name a dynasty or conflict card.")
        if deck and id_ not in copies_in(deck):
            raise InputError(
                f"The deck {quoted(deck.name)} has no {card.name}. Name a card of the deck, or "
                "leave --deck out."
            )
    name = listing((card.name for card in cards), "or")
    if len({card.side for card in cards}) > 1:
        raise InputError(f"{name}: they are in different decks. Separate them with a comma.")
    copies = [copies_in(deck)[id_] for id_ in ids] if deck else [c.deck_limit for c in cards]
    return Wanted("/".join(ids), f"{name} ({sum(copies)})", cards[0].side, sum(copies))


def _any_cards(deck: Deck | None) -> list[Wanted]:
    """Only a card's number of copies matters."""
    wanted = [
        Wanted(f"{copies}x {side}", f"{copies}x {side} card", side, copies)
        for side in DRAWN
        for copies in sorted({n for _, n in getattr(deck, side)} if deck else (1, 2, 3))[::-1]
    ]
    if not wanted:
        raise InputError("The deck has no cards to draw. Add some.")
    return wanted


def _by_round(flag: str, text: str, allowed: range, rounds: int) -> tuple[int, ...]:
    """The last number holds for the later rounds."""
    words = re.split(r"[,\s]+", text.strip(", "))
    if not set(words) <= set(map(str, allowed)):
        raise InputError(
            f"{flag} takes numbers from {allowed[0]} to {allowed[-1]}, one for each round, as in "
            f"4,4,2; not {quoted(text)}."
        )
    return tuple(int(words[min(place, len(words) - 1)]) for place in range(rounds))
