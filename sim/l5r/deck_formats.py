"""The lines of a deck list, as deck-building sites export it or people type it.

Nothing here knows which cards exist. docs/l5r-decks.md shows the formats.
"""

import json
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sim.core.mistakes import ContentError, Fault, Mistake, file_error
from sim.core.names import quoted, slug

MAX_LINES = 500
MAX_LINE_LENGTH = 300
MAX_COPIES = 99

_SECTION = (
    r"(?:(?:dynasty|conflict)[ -]?)?(?:deck|cards?|characters?|holdings?|events?|attachments?)"
    r"|dynasty|conflict|stronghold(?: province)?|strongholds|roles?|provinces?|splash"
)
_HEADING = re.compile(rf"\W*(?:{_SECTION})\W*(?:\d+(?:\W+\d+)?(?: cards?)?\W*)?", re.IGNORECASE)
_LABEL = re.compile(rf"({_SECTION}) ?(?:\(\d+\))? ?: ?(.+)", re.IGNORECASE)
_NOISE = re.compile(
    r"(?:by|author|influence(?: spent| used)?|minimum|maximum|total(?: cards)?|version"
    r"|(?:primary |secondary |splash )?clan)(?: ?:.*|\W+\d.*)|sort by\b.*|#.*|//.*|```.*|[\W_]*",
    re.IGNORECASE,
)
_AUTHOR = re.compile(r"by[: ].*", re.IGNORECASE)
_SETTING = re.compile(r"(format|title|(?:deck ?)?name) ?: ?(.+)", re.IGNORECASE)
_AROUND_JSON = re.compile(r"^[ \t]*+(?:```|//|#).*", re.MULTILINE)
_LINK = re.compile(r"(?:https?://|www\.)\S+", re.IGNORECASE)
_TIMES = "x*\N{MULTIPLICATION SIGN}"
_COUNT_FIRST = re.compile(
    rf"[{_TIMES}]?(\d{{1,3}})(?:[{_TIMES}]| [{_TIMES}] |[ ,;])[ ,;]*(?P<name>.+)", re.IGNORECASE
)
_COUNT_LAST = re.compile(
    rf"(?P<name>.+?)(?: [{_TIMES}] ?(\d{{1,3}})| (\d{{1,3}})x| ?[(\[]x?(\d{{1,3}})x?[)\]]"
    r"| ?[,;] ?(\d{1,3}))(?P<rest> \(.*)?",
    re.IGNORECASE,
)
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_BULLET = re.compile(r"^[-*+\N{BULLET}\N{EN DASH}] ")
_ELEMENT_LAST = re.compile(r"(.+?)\W+(?:air|earth|fire|water|void)\W*", re.IGNORECASE)
_UNDER_STRONGHOLD = ("stronghold", "stronghold-province", "under-stronghold")


class Line(NamedTuple):
    """What seems to be a card. `copies` is None if the line gives no count."""

    number: int
    name: str
    copies: int | None = None
    pack: str = ""
    is_under_stronghold: bool = False


@dataclass
class Listing:
    """A deck list whose names have not been looked up."""

    lines: list[Line] = field(default_factory=list)
    title: str = ""
    format: str = ""


def is_link(text: str) -> bool:
    return bool(_LINK.fullmatch(text.strip()))


def is_json(text: str) -> bool:
    return bool(re.match(r"\s*+(?:\[\s*+)?\{", _AROUND_JSON.sub("", text)))


def is_toml(text: str) -> bool:
    return bool(re.search(r"^[ \t]*(?:\[\w+\.|[\w-]+[ \t]*=)", text, re.MULTILINE))


def read_listing(text: str, file: str, is_card: Callable[[str], bool]) -> Listing:
    """`is_card` settles where a name ends, as in `Keeper of Fire` and `Night Raid Fire`."""
    if is_json(text):
        return _from_json(_AROUND_JSON.sub("", text), file)
    return _from_text(text, file, is_card)


def _from_text(text: str, file: str, is_card: Callable[[str], bool]) -> Listing:
    rows = [(number, row) for number, row in enumerate(text.split("\n"), 1) if row.strip()]
    if len(rows) > MAX_LINES:
        raise file_error(file, f"it has over {MAX_LINES} lines; keep one deck to a file.")
    for number, row in rows:
        if len(row.strip()) > MAX_LINE_LENGTH and not row.lstrip().startswith(("#", "//")):
            problem = f"over {MAX_LINE_LENGTH} characters long; put one card on a line."
            raise file_error(file, f"line {number}: {problem}")
    rows = [(number, _tidy(row)) for number, row in rows]
    listing = Listing()
    if len(rows) > 1 and _AUTHOR.fullmatch(rows[1][1]):
        listing.title, rows = rows[0][1], rows[2:]
    for number, row in rows:
        if setting := _SETTING.fullmatch(row):
            if slug(setting[1]) == "format":
                listing.format = slug(setting[2])
            else:
                listing.title = setting[2]
        elif is_card(row) or not (_NOISE.fullmatch(row) or _HEADING.fullmatch(row) or is_link(row)):
            listing.lines += _lines(number, row, is_card)
    return listing


def _tidy(row: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFKC", row).split())
    visible = "".join(letter for letter in spaced if unicodedata.category(letter) != "Cf")
    return _BULLET.sub("", visible.strip(' ,;"'))


def _lines(number: int, row: str, is_card: Callable[[str], bool]) -> Iterator[Line]:
    row = re.sub(r" (?:#|// ?\w).*", "", row) if not is_card(row) else row
    label = _LABEL.fullmatch(row)
    whole = _line(number, label[2] if label else row, is_card)
    if label and slug(label[1]) in _UNDER_STRONGHOLD:
        whole = whole._replace(is_under_stronghold=True)
    if label and not is_card(whole.name):
        yield from (_line(number, part.strip(), is_card) for part in re.split("[,;]", label[2]))
    else:
        yield whole


def _line(number: int, row: str, is_card: Callable[[str], bool]) -> Line:
    copies, name = None, row
    if not is_card(row) and (found := _COUNT_FIRST.fullmatch(row) or _COUNT_LAST.fullmatch(row)):
        copies = next(int(group) for group in found.groups() if group and group.isdecimal())
        name = found["name"] + (found.groupdict().get("rest") or "")
    if is_card(name):
        return Line(number, name, copies)
    remarks = _BRACKETS.findall(name)
    packs = [remark for remark in remarks if slug(remark) not in _UNDER_STRONGHOLD]
    name = _BRACKETS.sub("", name).strip(" */")
    if not is_card(name) and (found := _ELEMENT_LAST.fullmatch(name)) and is_card(found[1]):
        name = found[1]
    return Line(number, name, copies, " ".join(packs), len(packs) < len(remarks))


def _from_json(text: str, file: str) -> Listing:
    try:
        deck = json.loads(text, object_pairs_hook=lambda pairs: _without_repeats(pairs, file))
    except ContentError:
        raise
    except (ValueError, RecursionError) as error:
        raise file_error(file, f"not valid JSON: {error}. Save the deck again.") from None
    if isinstance(deck, list) and len(deck) == 1:
        (deck,) = deck
    for wrapper in ("record", "head"):
        if isinstance(deck, dict) and "cards" not in deck:
            deck = deck.get(wrapper, deck)
    if not isinstance(deck, dict) or not isinstance(deck.get("cards"), dict):
        raise file_error(
            file,
            'it has no "cards" table of ids and counts. Give one deck from FiveRingsDB or '
            "Emerald DB.",
        )
    if len(deck["cards"]) > MAX_LINES:
        raise file_error(file, f"it has over {MAX_LINES} cards; keep one deck to a file.")
    lines, mistakes = [], []
    start = max(text.find('"cards"'), 0)
    for id_, count in deck["cards"].items():
        number = text.count("\n", 0, max(text.find(f'"{id_}"', start), start)) + 1
        if copies := re.fullmatch(r"\s*(\d{1,3})(?:\.0)?\s*", str(count)):
            lines.append(Line(number, id_[:MAX_LINE_LENGTH], int(copies[1])))
        else:
            problem = f"{quoted(str(count))} is no count for {quoted(id_)}; give a whole number."
            mistakes.append(Mistake(file, Fault(f"line {number}: {problem}")))
    if mistakes:
        raise ContentError(mistakes)
    title, format_ = (deck.get(key) for key in ("name", "format"))
    return Listing(lines, str(title or ""), slug(str(format_ or "")[:MAX_LINE_LENGTH]))


def _without_repeats(pairs: list[tuple[str, Any]], file: str) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise file_error(file, f"{quoted(key)} is given twice; keep one.")
        table[key] = value
    return table
