"""Finding the deck that a user means: a reference deck, or a list in a file."""

import difflib
import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from sim.core.content import PathLike, read_text
from sim.core.documents import is_file
from sim.core.english import listing
from sim.core.errors import InputError
from sim.core.mistakes import MAX_MISTAKES, ContentError, Fault, Mistake, file_error
from sim.core.names import quoted, slug
from sim.core.progress import notify
from sim.l5r.content import Content, load_content
from sim.l5r.deck_formats import MAX_COPIES, Line, Listing, is_json, is_link, is_toml, read_listing
from sim.l5r.deck_rules import SMALLEST_DECK, SMALLEST_SINGLE_CORE_DECK, Bag, copies_in
from sim.l5r.setups import Counts, Deck, check_deck

MANUAL = "docs/l5r-decks.md"
MAX_TITLE_LENGTH = 60

_SINGLE_CORE = "single-core"
_OUR_FORMATS = ("", "standard", "stronghold", _SINGLE_CORE)
_CORE_PRINTING = re.compile(r"\b(?:core|kit|promos?|gen-?con|worlds?|championships?)\b|^$")
_NO_LINKS = "a link holds no cards. Open it, and save the deck's text or JSON in a file."
_CANNOT_BE_DEALT = "Such a deck cannot be dealt, even with --allow-illegal."
_HOW_TO_DEFINE = (
    "Only the Core Set is built in. Mend the spelling, or define the card as [card.{id}] in a "
    "TOML file and add --content FILE. A line that is no card can start with #."
)


@dataclass(frozen=True)
class Reading:
    """A deck that can be dealt, the rules that it breaks, and what its owner should know."""

    source: str
    deck: Deck
    breaches: tuple[str, ...]
    notes: tuple[str, ...] = ()

    def accepted(self, allow_illegal: bool) -> Deck:
        """The deck, once its notes and any breaches that are allowed have been told."""
        if self.breaches and not allow_illegal:
            raise DeckError(self.source, self.breaches, "--allow-illegal plays the deck as it is.")
        for note in (*self.notes, *(f"illegal, but played: {each}" for each in self.breaches)):
            notify(f"{self.source}: {note}")
        return self.deck


class DeckError(ContentError):
    """All that is wrong with a deck, and what to do about it."""

    def __init__(self, source: str, problems: Sequence[str], advice: str) -> None:
        super().__init__([Mistake(source, Fault(problem)) for problem in problems])
        self.args = (source, problems, advice)

    def __str__(self) -> str:
        return f"{super().__str__()}\n{self.args[2]} See {MANUAL}."


def find_deck(content: Content, clan_or_file: PathLike, allow_illegal: bool = False) -> Deck:
    """A reference deck by clan or id, or else the deck in a file.

    Raises:
        InputError: With every unknown card and every breach of the deck-building rules. With
            `allow_illegal`, breaches are told on stderr, unless the deck cannot be dealt.
    """
    return read_deck(content, clan_or_file).accepted(allow_illegal)


def read_deck(content: Content, clan_or_file: PathLike) -> Reading:
    """As `find_deck`, but it prints nothing and leaves breaches to the caller."""
    if id_ := deck_id(content, clan_or_file):
        deck = content.decks[id_]
        breaches = Bag(content.cards, copies_in(deck)).breaches()
        return Reading(f"deck {id_}", deck, tuple(breach.problem for breach in breaches))
    return parse_deck(content, read_text(Path(clan_or_file)), os.fspath(clan_or_file))


def deck_id(content: Content, clan_or_file: PathLike) -> str | None:
    """The id of the content's deck that is meant, or None for a file."""
    if isinstance(clan_or_file, os.PathLike):
        return None
    if not isinstance(clan_or_file, str) or "\0" in clan_or_file:
        raise InputError(f"A deck cannot be {clan_or_file!r:.60}. Give a clan or a file's path.")
    if is_link(clan_or_file):
        raise file_error(quoted(clan_or_file), _NO_LINKS)
    if clan_or_file in content.decks:
        return clan_or_file
    if is_file(clan_or_file):
        return None
    index = content.index("deck")
    name = re.sub(r"(?i)[ _-]clan$", "", clan_or_file.strip())
    looks_like_path = re.search(r"[/\\]|\.\w+$", name)
    if index.matches(name) and not looks_like_path:
        return index.find(name)
    if looks_like_path:
        return None
    raise InputError(f"{quoted(clan_or_file)} is neither a deck nor a file. {index.advice(name)}")


def is_deck_list(path: PathLike) -> bool:
    """Whether a file is meant as a deck list, and not as content."""
    if Path(path).suffix.lower() == ".toml":
        return False
    try:
        text = read_text(Path(path))
    except InputError:
        return False
    return is_json(text) or (bool(text.strip()) and not is_toml(text))


def parse_deck(content: Content, text: str, file: str) -> Reading:
    """The deck in a list of any known format."""
    if is_link(text):
        raise file_error(file, _NO_LINKS)
    if not is_json(text) and is_toml(text) and Path(file).suffix.lower() == ".toml":
        raise file_error(file, "it is content. Give it with --content, and its deck's id here.")
    names = _Names(content)
    listed = read_listing(text, file, names.knows)
    found = [(line, names.id_of(line)) for line in listed.lines]
    known = [(line, id_) for line, id_ in found if id_]
    if not known and not any(line.copies for line in listed.lines):
        raise file_error(file, "it lists no cards. Write one on each line, as in: 3 Fine Katana")
    copies = Counter[str]()
    for line, id_ in known:
        copies[id_] += 1 if line.copies is None else min(line.copies, MAX_COPIES)
    smallest = SMALLEST_SINGLE_CORE_DECK if listed.format == _SINGLE_CORE else SMALLEST_DECK
    breaches = Bag(content.cards, copies).breaches(smallest)

    # What stands above the first card is a title, unless it may be a card that the deck lacks.
    above = [] if any(b.is_fatal and b.is_shortfall for b in breaches) else _above(found, names)
    unknown = [line for line, id_ in found if not id_ and line.copies != 0 and line not in above]
    if unknown:
        problems = [f"line {at.number}: {names.complaint(at)}" for at in unknown[:MAX_MISTAKES]]
        problems += [breach.problem for breach in breaches if not breach.is_shortfall]
        raise DeckError(file, problems, _HOW_TO_DEFINE.format(id=names.meant_id(unknown[0])))
    if any(breach.is_fatal for breach in breaches):
        raise DeckError(file, [breach.problem for breach in breaches], _CANNOT_BE_DEALT)

    title = listed.title or (above[0].name if above else "") or Path(file).stem
    marked = [id_ for line, id_ in known if line.is_under_stronghold]
    deck = _deck(content, title, +copies, marked)
    check_deck(content.cards, deck)
    notes = _notes(content, deck, listed, above, deck.provinces[0] in marked)
    return Reading(file, deck, tuple(breach.problem for breach in breaches), tuple(notes))


class _Names:
    """Cards by their whole names. A prefix will not do: it may be a card of a later pack."""

    def __init__(self, content: Content) -> None:
        self._content = content
        self._ids = {
            _key(name): id_
            for id_, card in reversed(list(content.cards.items()))
            for name in (card.name, *card.aliases)
        } | {_key(id_): id_ for id_ in content.cards}

    def knows(self, name: str) -> bool:
        return self._find(name) is not None

    def id_of(self, line: Line) -> str | None:
        id_ = self._find(line.name)
        return self._find(f"{id_}-2") if id_ and self._is_later_namesake(id_, line) else id_

    def nearest(self, name: str, cutoff: float = 0.7) -> list[str]:
        keys = difflib.get_close_matches(_key(name), self._ids, n=2, cutoff=cutoff)
        return list(dict.fromkeys(self._content.cards[self._ids[key]].name for key in keys))

    def meant_id(self, line: Line) -> str:
        id_ = self._find(line.name)
        return f"{id_}-2" if id_ else slug(line.name)[:MAX_TITLE_LENGTH] or "my-card"

    def complaint(self, line: Line) -> str:
        name = quoted(line.name)
        if self.knows(line.name):
            return (
                f"{name} of {quoted(line.pack)} is not the Core Set card of that name. "
                "If you mean that one, take the pack's name off."
            )
        if (first := re.fullmatch(r"(.+)-\d", line.name)) and self.knows(first[1]):
            return f"{name} is a later card than the Core Set's {quoted(first[1])}."
        nearest = listing(self.nearest(line.name), "or")
        return f"unknown card {name}." + f" Did you mean {nearest}?" * bool(nearest)

    def _find(self, name: str) -> str | None:
        # FiveRingsDB has put `01-` before the ids of the Core Set since 2024.
        return self._ids.get(_key(name)) or self._ids.get(_key(name.removeprefix("01-")))

    def _is_later_namesake(self, id_: str, line: Line) -> bool:
        """Later packs reuse the names of unique characters for other cards."""
        card, pack = self._content.cards[id_], slug(line.pack)
        is_remark = pack.isdecimal() or pack in (card.clan, card.type, card.side, "unique")
        is_home_made = id_ not in load_content().cards
        return card.unique and not (is_remark or is_home_made or _CORE_PRINTING.search(pack))


def _key(name: str) -> str:
    return slug(name.replace("\N{MODIFIER LETTER APOSTROPHE}", "")).replace("-", "")


def _above(found: Sequence[tuple[Line, str | None]], names: _Names) -> list[Line]:
    above = []
    for line, id_ in found:
        if id_ or line.copies is not None or names.nearest(line.name, cutoff=0.85):
            break
        above.append(line)
    return above


def _deck(content: Content, title: str, copies: Counter[str], marked: Sequence[str]) -> Deck:
    """In an order of its own, so that a deck plays the same games however it was written."""

    def of_type(type_: str) -> list[str]:
        return [id_ for id_ in copies.elements() if content.cards[id_].type == type_]

    def side(name: str) -> Counts:
        return tuple(
            sorted((id_, n) for id_, n in copies.items() if content.cards[id_].side == name)
        )

    first, *others = sorted(of_type("province"), key=lambda id_: id_ not in marked)
    printable = "".join(letter for letter in " ".join(title.split()) if letter.isprintable())
    return Deck(
        name=printable[:MAX_TITLE_LENGTH].strip() or "My deck",
        stronghold=of_type("stronghold")[0],
        role=next(iter(of_type("role")), None),
        provinces=(first, *sorted(others)),
        dynasty=side("dynasty"),
        conflict=side("conflict"),
    )


def _notes(
    content: Content, deck: Deck, listed: Listing, above: Sequence[Line], is_marked: bool
) -> Iterable[str]:
    is_plain_title = len(above) == 1 and not listed.title and deck.role
    for line in () if is_plain_title else above:
        yield f"line {line.number}: {quoted(line.name)} is no card, so it is read as a title."
    if listed.format not in _OUR_FORMATS:
        yield f"its format is {quoted(listed.format)}, but the Core Set's standard rules apply."
    if not is_marked:
        first = content.cards[deck.provinces[0]].name
        yield f"{first} goes under the stronghold, as the first province listed."
