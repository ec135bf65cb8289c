"""What is wrong with a user's content, and where."""

import difflib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from sim.core.english import listing
from sim.core.errors import InputError
from sim.core.names import quoted, slug

MAX_MISTAKES = 100
"""Checking stops once it has found so many."""
_MOST_CHOICES_SHOWN = 16
_MOST_COMPARED = 600

Place = tuple[str | int, ...]
"""The steps from an entry to one of its values, as in a path for `--set`."""


class Fault(NamedTuple):
    """A problem in one entry. It is a sentence or two, the first without its capital."""

    problem: str
    field: Place = ()
    nearest: str | None = None
    """The valid word that is most like an unknown one."""

    def at(self, *field: str | int) -> "Fault":
        return self._replace(field=field)


@dataclass(frozen=True)
class Mistake:
    """A fault, with its file and entry. One about a whole file has no `kind` or `id`."""

    file: str
    fault: Fault
    kind: str | None = None
    id: str | None = None

    def __str__(self) -> str:
        if self.kind is None:
            return f"{self.file}: {self.fault.problem}"
        path = dotted((self.kind.replace("_", "-"), self.id or "", *self.fault.field))
        return f"{self.file}: {path}: {self.fault.problem}"

    def to_dict(self) -> dict[str, str | None]:
        return {
            "file": self.file,
            "kind": self.kind,
            "id": self.id,
            "field": dotted(self.fault.field) or None,
            "problem": self.fault.problem,
            "nearest": self.fault.nearest,
        }


class ContentError(InputError):
    """Every mistake that was found in some content."""

    def __init__(self, mistakes: Sequence[Mistake], manual: str = "") -> None:
        super().__init__(mistakes, manual)
        self.mistakes = tuple(mistakes[:MAX_MISTAKES])
        self.manual = manual

    def __str__(self) -> str:
        see = [f"See {self.manual}."] if self.manual else []
        if len(self.mistakes) == 1:
            return " ".join([str(self.mistakes[0]), *see])
        first = "the first " * (len(self.mistakes) == MAX_MISTAKES)
        lines = (f"  {mistake}" for mistake in self.mistakes)
        return "\n".join([f"{first}{len(self.mistakes)} mistakes.", *lines, *see])


def file_error(file: object, problem: str) -> ContentError:
    return ContentError([Mistake(str(file), Fault(problem))])


def dotted(place: Iterable[str | int]) -> str:
    return ".".join(str(step)[:80] for step in place)


def close_words(word: str, known: Iterable[str], cutoff: float = 0.6) -> list[str]:
    """Up to three of the known words that a word may have been meant as, the likeliest first."""
    forms = {slug(each): each for each in islice(known, _MOST_COMPARED)}
    typed = slug(word[:80])
    close = difflib.get_close_matches(typed, forms, n=3, cutoff=cutoff)
    longer = (form for form in forms if typed and typed in form.split("-"))
    return [forms[form] for form in dict.fromkeys([*close, *longer])][:3]


def unknown(noun: str, word: str, known: Iterable[str]) -> Fault:
    """The fault of a word that is none of the known ones."""
    known = list(known)
    close = close_words(word, known)
    nearest = close or close_words(word, known, cutoff=0)
    if close:
        advice = f"Did you mean {close[0]}?"
    elif len(known) > _MOST_CHOICES_SHOWN:
        advice = f"The nearest are {listing(nearest)}."
    else:
        advice = f"Choose from: {', '.join(known)}." if known else "There are none here."
    return Fault(f"unknown {noun} {quoted(word)}. {advice}", nearest=next(iter(nearest), None))


def _inside(value: Any) -> Iterable[tuple[str | int, Any]]:
    if isinstance(value, msgspec.Struct):
        return zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True)
    if isinstance(value, Mapping):
        return value.items()
    return enumerate(value) if isinstance(value, tuple | list) else ()


def parts_of(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """A checked value and all that it holds, each with its place."""
    yield place, value
    for step, part in _inside(value):
        yield from parts_of(part, (*place, step))


def part_at(value: Any, place: Place) -> Any:
    """What a checked value holds at a place, or None."""
    for wanted in place:
        value = next((part for step, part in _inside(value) if step == wanted), None)
    return value
