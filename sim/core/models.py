"""What every game's content models are built from.

A model's docstring is its entry in the game's vocabulary page, `Attributes:` section included.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar

import msgspec

Label = Annotated[
    str, msgspec.Meta(min_length=1, max_length=80, pattern=r"\A[^\x00-\x1f\x7f-\x9f]*\Z")
]
Word = Annotated[Label, msgspec.Meta(extra={"word": True})]
"""A name that the game looks up itself. Loading gives it the form of an id."""


def refers_to(kind: str) -> msgspec.Meta:
    """Marks text as naming an entry of a kind. Loading checks it, and turns it into the id."""
    return msgspec.Meta(extra={"kind": kind})


def hyphenate(class_name: str) -> str:
    """The word for an effect's class: `HurtGravehold` is `hurt-gravehold`."""
    return re.sub("(?<=.)([A-Z])", r"-\1", class_name).lower()


class Model(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A checked table of a content file."""

    def conflicts(self) -> Iterable[str]:
        """Each way in which its fields do not fit together. Fields are named in backticks."""
        return ()

    def __post_init__(self) -> None:
        for conflict in self.conflicts():
            raise ValueError(conflict)


class Entry(Model, frozen=True, kw_only=True):
    """A named piece of content. Its id is the key of its table."""

    manual: ClassVar[str] = "docs/content.md"
    """The page that a mistake in such an entry points to."""
    as_copy: ClassVar[Mapping[str, object]] = {}
    """What an entry that extends one of another id has, in place of the original's values."""

    name: Label
    aliases: tuple[Label, ...] = ()
