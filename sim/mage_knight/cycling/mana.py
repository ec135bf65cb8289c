"""The mana of one turn, and the ways to pay from it.

The Source's faces are left open. A payment with a die only notes which faces would do, so one
search of a hand serves every roll.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, TypeVar

from sim.mage_knight.content import BASIC_COLOURS
from sim.mage_knight.cycling.source import FACE_BITS, Demand

_Item = TypeVar("_Item")


class Mana(NamedTuple):
    """Within a turn a crystal is as good as a token. A token may leave its colour open."""

    tokens: tuple[str, ...]
    dice: tuple[bool, ...]
    """For each Source die that may still be used, whether a black one is wild."""
    rules: frozenset[str]


class Appetite(NamedTuple):
    """The most mana that some cards could use: of each colour, and in all."""

    colours: tuple[str, ...]
    total: int


def mana_at_start(crystals: tuple[str, ...], night: bool) -> Mana:
    """MK-C5, MK-C7."""
    return Mana(crystals, (False,), frozenset({"black-usable" if night else "gold-usable"}))


def usable_part(mana: Mana, appetite: Appetite) -> Mana:
    """The mana without what cannot be used, so that more turns are alike."""
    tokens = []
    for token in dict.fromkeys(mana.tokens):
        fixed = token in BASIC_COLOURS or token == "black"
        most = appetite.colours.count(token) if fixed else appetite.total
        tokens += [token] * min(most, mana.tokens.count(token))
    return Mana(tuple(tokens), mana.dice[::-1][: appetite.total][::-1], mana.rules)


def without(items: tuple[_Item, ...], item: _Item) -> tuple[_Item, ...]:
    place = items.index(item)
    return items[:place] + items[place + 1 :]


@lru_cache(maxsize=1 << 16)
def payments(mana: Mana, colours: tuple[str, ...]) -> tuple[tuple[Mana, Demand], ...]:
    """Each way to pay: the mana left, and the dice taken."""
    if not colours:
        return ((mana, ()),)
    ways = (
        (left, tuple(sorted(die + dice)))
        for after, die in _pay_one(mana, colours[0])
        for left, dice in payments(after, colours[1:])
    )
    return tuple(dict.fromkeys(ways))


def _pay_one(mana: Mana, colour: str) -> Iterator[tuple[Mana, Demand]]:
    basic = colour in BASIC_COLOURS
    usable = basic or "black-usable" in mana.rules
    if usable and f"endless-{colour}" in mana.rules:
        yield mana, ()
        return
    if usable and colour in mana.tokens:
        # Whatever else could pay now could as well pay in this token's place later.
        yield mana._replace(tokens=without(mana.tokens, colour)), ()
        return
    gold = basic and "gold-usable" in mana.rules
    stand_ins = {"basic": basic, "gold": gold, "any": usable, "non-gold": usable}
    for token in dict.fromkeys(mana.tokens):
        if stand_ins.get(token):
            yield mana._replace(tokens=without(mana.tokens, token)), ()
    specials = basic and "special-dice-are-wild" in mana.rules
    for black_is_wild in dict.fromkeys(mana.dice if usable else ()):
        faces = FACE_BITS[colour]
        faces |= FACE_BITS["gold"] * (gold or specials)
        faces |= FACE_BITS["black"] * (black_is_wild or specials)
        yield mana._replace(dice=without(mana.dice, black_is_wild)), (faces,)
