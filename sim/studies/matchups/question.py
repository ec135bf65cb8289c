"""What the matchup study is asked: which decks meet, and who plays them."""

import os
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count

import msgspec

from sim.core.content import PathLike, expanded
from sim.core.documents import names_or_files
from sim.core.errors import InputError
from sim.core.names import slug
from sim.core.sampling import Sampling
from sim.l5r.content import Content, load_content
from sim.l5r.decklists import deck_id, find_deck
from sim.l5r.setups import Deck, Setup

MAX_DECKS = 20

Pairing = tuple[str, str]
"""The ids of a deck and of its opponent."""


@dataclass(frozen=True, kw_only=True)
class Question:
    """`lists` has every deck by id, and `files` the path of each that was read from one."""

    content: Content
    lists: dict[str, Deck]
    files: dict[str, str]
    decks: tuple[str, ...]
    opponents: tuple[str, ...]
    bot: str
    against_bot: str
    second_player_fate: bool
    sampling: Sampling

    @property
    def pairings(self) -> list[Pairing]:
        return [(deck, against) for deck in self.decks for against in self.opponents]

    def field(self, deck: str) -> list[Pairing]:
        """A deck's opponents. An even match with itself would only pull its mean towards 50%."""
        others = [id_ for id_ in self.opponents if id_ != deck or self.bot != self.against_bot]
        return [(deck, against) for against in others or self.opponents]

    def setup(self, pairing: Pairing, **changed: object) -> Setup:
        deck, against = (self.lists[id_] for id_ in pairing)
        setup = Setup(deck, against, self.bot, self.against_bot, self.second_player_fate)
        return msgspec.structs.replace(setup, **changed)


class Entrants:
    """Reads the decks that are asked for, and gives each an id and a name of its own."""

    def __init__(self, content: Content, allow_illegal: bool) -> None:
        self.lists: dict[str, Deck] = {}
        self.files: dict[str, str] = {}
        self._content = content
        self._allow_illegal = allow_illegal

    def read(self, flag: str, given: Sequence[PathLike]) -> tuple[str, ...]:
        """The ids of some decks, or of the reference decks."""
        names: list[PathLike] = []
        for each in given:
            names += (names_or_files(each) or [each]) if isinstance(each, str) else [each]
        names = list(dict.fromkeys(names or load_content().decks))
        if len(names) > MAX_DECKS:
            raise InputError(
                f"A side of the table holds up to {MAX_DECKS} decks, not {len(names):,}. "
                f"Name fewer with {flag}."
            )
        return tuple(dict.fromkeys(map(self._enter, names)))

    def _enter(self, name: PathLike) -> str:
        content = self._content
        if id_ := deck_id(content, name):
            if id_ not in self.lists:
                deck = find_deck(content, id_, self._allow_illegal)
                self.lists[id_] = self._named(deck, self.lists.values(), id_)
            return id_
        for id_, path in self.files.items():
            if os.path.realpath(expanded(path)) == os.path.realpath(expanded(name)):
                return id_
        deck = find_deck(content, name, self._allow_illegal)
        others = {**content.decks, **self.lists}
        stem = slug(deck.name) or "deck"
        id_ = _first_free([stem], f"{stem}-", others)
        self.lists[id_] = self._named(deck, others.values(), expanded(name).name)
        self.files[id_] = os.fspath(name)
        return id_

    @staticmethod
    def _named(deck: Deck, others: Iterable[Deck], source: str) -> Deck:
        taken = {other.name for other in others}
        printable = "".join(filter(str.isprintable, source))
        names = [deck.name, f"{deck.name} ({printable})"]
        return msgspec.structs.replace(deck, name=_first_free(names, f"{deck.name} ", taken))


def _first_free(words: Sequence[str], stem: str, taken: Container[str]) -> str:
    numbered = (f"{stem}{number}" for number in count(2))
    return next(word for word in chain(words, numbered) if word not in taken)
