"""Mana in words."""

from collections import Counter
from collections.abc import Iterable

from sim.core.english import listing


def coloured(colours: Iterable[str], noun: str, plural: str = "") -> str:
    """Such as `a red token and 2 blue tokens`."""
    return listing(
        f"a {colour} {noun}" if count == 1 else f"{count} {colour} {plural or noun + 's'}"
        for colour, count in Counter(colours).items()
    )
