"""Flags that mean the same. A command that has one of a group takes the others too."""

from collections.abc import Container

_GROUPS = (
    ("--all-plays", "--full"),
    ("--card", "--cards"),
    ("--city-level", "--city-levels"),
    ("--enemy", "--enemies"),
    ("--hero", "--heroes"),
    ("--mage", "--mages"),
    ("--nemesis", "--nemeses"),
    ("--scenario", "--scenarios"),
    ("--skill", "--skills"),
    ("--unit", "--units"),
    ("--variant", "--variants"),
)


def synonyms_of(flag: str, taken: Container[str]) -> list[str]:
    """The other spellings of a flag, but for those that the command has `taken` already."""
    group = next((group for group in _GROUPS if flag in group), ())
    return [other for other in group if other != flag and other not in taken]
