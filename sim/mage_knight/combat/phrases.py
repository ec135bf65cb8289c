"""Small pieces of English."""

from collections import Counter
from collections.abc import Iterable


def listing(words: Iterable[str], conjunction: str = "and") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def tallied(names: Iterable[str]) -> list[str]:
    """Each name once, as `Rage` or `2x March`."""
    counts = Counter(names).items()
    return [name if n == 1 else f"{n}x {name.removeprefix('a ')}" for name, n in counts]


def counted(count: float, noun: str, plural: str = "") -> str:
    return f"{count:,.10g} {noun if count == 1 else plural or noun + 's'}"


def coloured(colours: Iterable[str], noun: str, plural: str = "") -> str:
    """Such as `a red token and 2 blue tokens`."""
    return listing(
        f"a {colour} {noun}" if count == 1 else f"{count} {colour} {plural or noun + 's'}"
        for colour, count in Counter(colours).items()
    )


def points(kind: str, amount: int, element: str = "physical", reach: str = "melee") -> str:
    """Such as `ranged fire attack 3`."""
    if kind == "weaken":
        return f"lower the attack by {amount}"
    words = [word for word in (reach, element) if word not in ("melee", "physical")]
    return " ".join([*words, kind, str(amount)])


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def percent(chance: float) -> str:
    """Never rounded to a certainty that it is not."""
    if 1e-9 < chance < 0.0005:
        return "<0.1%"
    if 0.9995 <= chance < 1 - 1e-9:
        return ">99.9%"
    return f"{chance:.1%}".replace(".0%", "%")
