"""Names and lists as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from sim.core.errors import InputError

Names = str | Iterable[str]
"""One comma-separated string, or several."""

MAX_LIST_LENGTH = 200
_SHOWN_CHARACTERS = 40
_TIMES = "*\N{MULTIPLICATION SIGN}"
_COUNT_FIRST = re.compile(rf"(\d+)\s*(?:[{_TIMES}]|x\s|\s)\s*(\D.*)|(\d+)x(\D.*)", re.IGNORECASE)
_COUNT_LAST = re.compile(rf"(.+?)\s*(?:[{_TIMES}=]|\sx)\s*(\d+)", re.IGNORECASE)


@lru_cache(4096)
def slug(name: str) -> str:
    """The id form of a name: lower case and hyphens, without accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    bare = re.sub("['`\N{RIGHT SINGLE QUOTATION MARK}]", "", unicodedata.normalize("NFC", bare))
    return re.sub(r"[\W_]+", "-", bare).strip("-")


def quoted(text: str) -> str:
    """A user's text for a message: short, and with control characters escaped."""
    return repr(text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "...")


def split_list(names: Names) -> list[str]:
    """The items of a typed list, with `rage*2` and `2x rage` written out."""
    items: list[str] = []
    for text in [names] if isinstance(names, str) else names:
        for part in re.split(r"[,;\n\N{IDEOGRAPHIC COMMA}]", unicodedata.normalize("NFKC", text)):
            count, name = _count_and_name(part.strip())
            if len(items) + count > MAX_LIST_LENGTH:
                raise InputError(f"A list holds at most {MAX_LIST_LENGTH} items; shorten it.")
            items += [name] * count if name else []
    return items


def _count_and_name(part: str) -> tuple[int, str]:
    if len(part) > MAX_LIST_LENGTH:
        raise InputError(f"{quoted(part)} is too long for a name; separate names with commas.")
    if match := _COUNT_FIRST.fullmatch(part):
        return int(match[1] or match[3]), match[2] or match[4]
    if match := _COUNT_LAST.fullmatch(part):
        return int(match[2]), match[1]
    return 1, part


def _key(name: str) -> str:
    return slug(name).replace("-", "")


class NameIndex:
    """Finds the id that a typed name means: exact ids first, then aliases, then prefixes."""

    def __init__(self, noun: str, aliases: Mapping[str, Iterable[str]]) -> None:
        self._noun = noun
        self._ids = {id_: tuple(names) for id_, names in aliases.items()}

    @cached_property
    def _by_id(self) -> dict[str, str]:
        return {_key(id_): id_ for id_ in self._ids}

    @cached_property
    def _meanings(self) -> dict[str, set[str]]:
        meanings: dict[str, set[str]] = {}
        for id_, names in self._ids.items():
            for name in (id_, *names):
                meanings.setdefault(_key(name), set()).add(id_)
        return meanings

    @classmethod
    def of_words(cls, noun: str, words: Iterable[str]) -> "NameIndex":
        """An index of plain words that have no aliases."""
        return cls(noun, dict.fromkeys(words, ()))

    def matches(self, name: str) -> list[str]:
        """Every id that the name could mean."""
        key = _key(name)
        if not key:
            return []
        if name in self._ids:
            return [name]
        if key in self._by_id:
            return [self._by_id[key]]
        if key in self._meanings:
            return sorted(self._meanings[key])
        return sorted(
            {id_ for known, ids in self._meanings.items() if known.startswith(key) for id_ in ids}
        )

    def find(self, name: str) -> str:
        """The one id that the name means."""
        found = self.matches(name)
        if len(found) == 1:
            return found[0]
        if found:
            raise InputError(
                f"The {self._noun} {quoted(name)} is ambiguous. Name one of: {', '.join(found)}."
            )
        raise InputError(f"Unknown {self._noun} {quoted(name)}. {self.advice(name)}")

    def advice(self, name: str) -> str:
        """What to suggest for a name that matches nothing."""
        keys = difflib.get_close_matches(_key(name), self._meanings, n=3, cutoff=0.6)
        if not keys and len(self._ids) <= 15:
            return f"Choose from: {', '.join(self._ids)}."
        if keys:
            return f"Did you mean {' or '.join(self._ids_of(keys))}?"
        keys = difflib.get_close_matches(_key(name), self._meanings, n=3, cutoff=0)
        return f"The nearest are {', '.join(self._ids_of(keys))}; `sim list` shows them all."

    def _ids_of(self, keys: Iterable[str]) -> Iterable[str]:
        return dict.fromkeys(id_ for key in keys for id_ in sorted(self._meanings[key]))
