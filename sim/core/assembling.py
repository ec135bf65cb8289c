"""What games share in turning the words of their content into a kernel's numbers."""

from collections.abc import Iterable
from enum import IntEnum
from typing import TypeVar

import msgspec

_Words = TypeVar("_Words", bound=IntEnum)


class Unplayable(Exception):
    """Something in an entry that the engine cannot honour where it stands."""


def word_for(effect: msgspec.Struct | type[msgspec.Struct]) -> str:
    """The `do` word of an effect, or of its class."""
    return str(effect.__struct_config__.tag)


def member(words: type[_Words], word: str) -> _Words:
    """The kernel's number for a word of the content files. `packing.word_of` leads back."""
    return words[word.upper().replace("-", "_")]


def mask(words: type[IntEnum], given: Iterable[str]) -> int:
    """A bit for each word that is given."""
    return sum({1 << member(words, word) for word in given})
