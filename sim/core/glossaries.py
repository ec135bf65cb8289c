"""What a game's vocabulary page says beyond its models' docstrings.

A game that has a module `glossary`, with a `GLOSSARY` in it, gets such a page.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class WordList:
    """Words that several fields take. A field that takes them all links here."""

    title: str
    introduction: str
    meanings: Mapping[str, str]
    """By a word, or by several with commas between them."""

    @property
    def words(self) -> set[str]:
        return {word for words in self.meanings for word in words.split(", ")}


@dataclass(frozen=True)
class Glossary:
    """The parts of a vocabulary page.

    Attributes:
        groups: A union of effects under each heading.
        shared: A heading for each base class whose fields are explained once, for all its effects.
        notes: Markdown under each heading, for the end of the page.
    """

    title: str
    groups: Mapping[str, object]
    shared: Mapping[type, str] = field(default_factory=dict)
    word_lists: Sequence[WordList] = ()
    notes: Mapping[str, str] = field(default_factory=dict)
