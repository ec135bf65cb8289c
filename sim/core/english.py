"""Small pieces of English."""

from collections import Counter
from collections.abc import Iterable, Sequence


def listing(words: Iterable[str], conjunction: str = "and") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def some_of(names: Sequence[str], most: int = 4) -> str:
    if len(names) > most + 1:
        return listing([*names[:most], f"{len(names) - most} more"])
    return listing(names)


def tallied(names: Iterable[str]) -> list[str]:
    """Each name once, as `Rage` or `2x March`."""
    counts = Counter(names).items()
    return [name if n == 1 else f"{n}x {name.removeprefix('a ')}" for name, n in counts]


def counted(count: float, noun: str, plural: str = "") -> str:
    return f"{count:,.10g} {noun if count == 1 else plural or noun + 's'}"


def capitalised(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}"


def sentence(text: str) -> str:
    return f"{capitalised(text)}."


def percent(chance: float) -> str:
    """Never rounded to a certainty that it is not."""
    if 1e-9 < chance < 0.0005:
        return "<0.1%"
    if 0.9995 <= chance < 1 - 1e-9:
        return ">99.9%"
    return f"{chance:.1%}".replace(".0%", "%")
