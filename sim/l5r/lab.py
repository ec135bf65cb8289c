"""L5R as the balance studies see it.

A card's strength is the deck's win rate with it, less that with its copies taken out. Each draw of
it is then a draw of another card of the deck, so a card as good as the rest has a strength of 0.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import ClassVar

import polars as pl
from msgspec import structs

from sim.core.bots import DEFAULT_BOT, neighbours_of, read_bot
from sim.core.content import read_text
from sim.core.documents import names_or_files
from sim.core.english import listing, some_of
from sim.core.errors import InputError
from sim.core.labs import MARGIN, WIN_RATE, Arena, Choices, Kind, Metric, Subject
from sim.core.names import slug
from sim.l5r.content import Content, load_content
from sim.l5r.deck_edits import DRAWN, with_card, without_card
from sim.l5r.deck_rules import copies_in
from sim.l5r.decklists import deck_id, parse_deck, read_deck
from sim.l5r.game import L5R
from sim.l5r.setups import Deck, Setup, check_deck

_PAIR = 2
_ADDED = "added"
"""A choice that only `involve` makes: the cards to put into the deck."""


class DeckLab:
    """Without a `deck` among the choices, each opponent meets itself."""

    game = L5R()
    title = "Legend of the Five Rings"
    opponent = ("opponent", "opponents")
    metrics: ClassVar[Mapping[str, Metric]] = {"win": WIN_RATE, "margin": MARGIN}
    kinds: ClassVar[Mapping[str, Kind]] = {
        "card": Kind("card", "cards", "an average card of the deck", is_zero_sum=True),
        "province": Kind("card", "provinces", "the deck's own"),
    }

    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self._text_of = cache(read_text)  # A file that is edited during a run changes nothing.
        self._told: set[tuple[str, ...]] = set()
        self._tried_in: dict[str, dict[str, Deck]] = defaultdict(dict)
        self._content = load_content()
        self._added: dict[Deck, list[str]] = {}

    def arenas(self, content: Content, choices: Choices) -> list[Arena]:
        bot = read_bot(choices.get("bot", DEFAULT_BOT))
        against_bot = read_bot(choices.get("against_bot", bot))
        has_fate = "no_second_player_fate" not in choices
        own = self._own_deck(content, choices)
        return [
            Arena(
                id_, deck.name, Setup(own or deck, deck, bot, against_bot, has_fate), stride=_PAIR
            )
            for id_, deck in self._opponents(content, choices).items()
        ]

    def _deck(self, content: Content, choices: Choices, name: str) -> Deck:
        reading = (
            read_deck(content, name)
            if deck_id(content, name)
            else parse_deck(content, self._text_of(Path(name)), name)
        )
        allow_illegal = "allow_illegal" in choices
        if (key := (reading.source, str(allow_illegal), *reading.breaches)) not in self._told:
            reading.accepted(allow_illegal)
            self._told.add(key)
        return reading.deck

    def _own_deck(self, content: Content, choices: Choices) -> Deck | None:
        if "deck" not in choices:
            return None
        deck = self._deck(content, choices, choices["deck"])
        for id_ in choices.get(_ADDED, ()):
            deck = with_card(content.cards, deck, id_)
        check_deck(content.cards, deck)
        if _ADDED in choices:
            self._added[deck] = choices[_ADDED]
        return deck

    def _opponents(self, content: Content, choices: Choices) -> dict[str, Deck]:
        opponents: dict[str, Deck] = {}
        for name in dict.fromkeys(names_or_files(choices.get("against", ())) or _clans()):
            deck = self._deck(content, choices, name)
            if deck in opponents.values():
                continue
            id_ = deck_id(content, name) or slug(deck.name) or name
            if id_ in opponents or deck.name in (other.name for other in opponents.values()):
                number = len(opponents) + 1
                id_, deck = f"{id_}-{number}", structs.replace(deck, name=f"{deck.name} {number}")
            opponents[id_] = deck
        return opponents

    def setting(self, content: Content, arenas: Sequence[Arena]) -> list[str]:
        setup: Setup = arenas[0].setup
        if "deck" not in self._choices and all(a.setup.deck == a.setup.against for a in arenas):
            lines = ["With no --deck, each deck meets itself."]
        else:
            added = [content.cards[id_].name for id_ in self._added.get(setup.deck, ())]
            lines = [f"The deck is {setup.deck.name}{f', with {some_of(added)}' * bool(added)}."]
        bots = f"The {setup.bot} bot plays it against the {setup.against_bot} bot"
        if setup.bot == setup.against_bot:
            bots = f"The {setup.bot} bot plays both sides"
        lines.append(f"{bots}, in pairs of games with the seats swapped.")
        if not setup.second_player_fate:
            lines.append("The second player gets no starting fate.")
        shipped = load_content().cards
        changed = [id_ for id_, card in shipped.items() if content.cards[id_] != card]
        if holders := [a.name for a in arenas if copies_in(a.setup.against).keys() & changed]:
            lines.append(f"A changed card is changed for the opponent too: {listing(holders)}.")
        return lines

    def caveats(
        self, content: Content, arenas: Sequence[Arena], subjects: Sequence[Subject]
    ) -> list[str]:
        lines = []
        clans = {content.cards[subject.id].clan for subject in subjects} - {"neutral"}
        if "deck" not in self._choices and clans:
            lines.append("A clan's card, though, is tried in that clan's reference deck.")
        if subjects[0].kind == "card":
            lines.append(
                "The deck is played with all of a card's copies and with none. A card's use is "
                "counted in the games in which it was held."
            )
        return lines

    def other_levels(self, content: Content, arena: Arena) -> list[Arena]:
        return []

    def other_bots(self, choices: Choices) -> list[str]:
        return neighbours_of(choices.get("bot", DEFAULT_BOT))

    def subjects(self, content: Content, kind: str) -> list[Subject]:
        own = self._own_deck(content, self._choices)
        subjects = []
        for id_, card in content.cards.items():
            if (card.side in DRAWN) != (kind == "card"):
                continue
            deck = own or content.decks.get(card.clan)
            held = copies_in(deck)[id_] if deck else 0
            if kind == "card":
                is_usual = own is None or held > 0
                copies = held or (max(card.deck_limit, 1) if deck else None)
            else:
                clans = ("neutral", content.cards[own.stronghold].clan) if own else (card.clan,)
                is_usual, copies = card.type == "province" and card.clan in clans and not held, None
            cost = card.cost if card.side in DRAWN and card.type != "holding" else None
            subjects.append(Subject(kind, id_, card.name, card.type, cost, is_usual, copies))
        return subjects

    def widen(self, content: Content, choices: Choices, kind: str) -> Choices:
        return choices

    def involve(
        self, content: Content, choices: Choices, changed: Sequence[tuple[str, str]]
    ) -> Choices:
        """A deck that meets itself wins half its games whatever is changed, so one is picked."""
        if not changed:
            return choices
        involved = {"deck": next(_decks_for(content, changed)), **choices}
        setups = [arena.setup for arena in self.arenas(content, involved)]
        at_table = sum((copies_in(s.deck) + copies_in(s.against) for s in setups), Counter[str]())
        for kind, id_ in changed:
            if kind == "card" and id_ not in at_table:
                more = involved | {_ADDED: [*involved.get(_ADDED, ()), id_]}
                with suppress(InputError):  # What the deck has no room for stays out.
                    self._own_deck(content, more)
                    involved = more
        return involved

    def arrange(
        self, content: Content, setup: Setup, present: Sequence[Subject], absent: Sequence[Subject]
    ) -> Setup:
        deck = self._host(content, setup, [*present, *absent])
        for subject in (*present, *absent):
            if subject.kind != "card" and subject.id in deck.fixed:
                raise InputError(
                    f"The deck has it, and cannot do without a {subject.group}. Try another in "
                    "its place."
                )
        for subject in absent:
            deck = without_card(deck, subject.id)
        for subject in sorted(present, key=lambda each: each.id):
            deck = with_card(content.cards, deck, subject.id)
        if not all(subject.id in copies_in(deck) for subject in present):
            raise InputError("They would take the same place.")
        check_deck(content.cards, deck)
        if len(present) == 1 and not absent:
            self._tried_in[present[0].id][deck.name], self._content = deck, content
        return structs.replace(setup, deck=deck)

    def _host(self, content: Content, setup: Setup, subjects: Sequence[Subject]) -> Deck:
        """The deck in which cards are tried."""
        if "deck" in self._choices or not subjects:
            return setup.deck
        clans = {content.cards[subject.id].clan for subject in subjects}
        if len(clans) > 1 or (clans == {"neutral"} and subjects[0].kind != "card"):
            raise InputError("Name a deck with --deck.")
        (clan,) = clans
        return setup.deck if clan == "neutral" else self._deck(content, self._choices, clan)

    def used(self, subject: Subject) -> pl.Expr | None:
        """Among the games in which it was held."""
        card = self._content.cards[subject.id]
        if subject.cost is None and not card.abilities:
            return None  # It works by being there.
        part = card.side if card.side in DRAWN else "fixed"
        lines = {
            name: list(dict(getattr(deck, part)) if card.side in DRAWN else deck.fixed)
            for name, deck in self._tried_in[subject.id].items()
        }
        bits = {name: 1 << ids.index(subject.id) for name, ids in lines.items()}
        bit = pl.col("deck").cast(str).replace_strict(bits, return_dtype=pl.Int64)
        held, used = (pl.col(f"{what}_{part}").cast(pl.Int64) & bit for what in ("held", "used"))
        return pl.when(held > 0).then(used > 0)

    def company(self, kind: str) -> list[str]:
        return []


def _clans() -> list[str]:
    """The shipped decks, so that a user's own deck does not join the field unasked."""
    return list(load_content().decks)


def _decks_for(content: Content, changed: Sequence[tuple[str, str]]) -> Iterator[str]:
    """The decks that changed entries matter to, the likeliest first."""
    yield from (id_ for kind, id_ in changed if kind == "deck")
    cards = [id_ for kind, id_ in changed if kind == "card"]
    yield from (clan for id_ in cards if (clan := content.cards[id_].clan) in content.decks)
    held = {clan: copies_in(content.decks[clan]) for clan in _clans()}
    yield max(held, key=lambda clan: sum(held[clan][id_] for id_ in cards))
