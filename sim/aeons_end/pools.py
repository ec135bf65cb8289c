"""What each seat, pile and tier of a set-up is drawn from.

A pool is written as a list of ids: entries that are always there, and sets that the rest is drawn
from. A market may also name a template.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Protocol, TypeVar

from sim.aeons_end.content import BASE, Content
from sim.aeons_end.kernel.terms import N_PILES
from sim.aeons_end.models import MarketSlot
from sim.core.errors import InputError
from sim.core.names import slug

ALL = "all"
ONLY = "only"
RANDOM = "random"

_T = TypeVar("_T")


class _Boxed(Protocol):
    @property
    def set(self) -> str: ...


def named_in(words: Sequence[str], entries: Mapping[str, _Boxed]) -> list[str]:
    """The entries that are always there. Each has the seat or pile of its place in this list."""
    return [word for word in words if word in entries]


def _split(
    content: Content,
    words: Sequence[str],
    entries: Mapping[str, _Boxed],
    left_out: Sequence[str],
    widen: bool,
) -> tuple[list[str], list[str]]:
    """The named entries, and those that the rest is drawn from."""
    named = named_in(words, entries)
    sets = {word for word in words if word in content.sets and word not in entries}
    if ALL in words:
        sets = set(content.sets)
    elif not sets or (widen and ONLY not in words):
        sets.add(BASE)
    drawn = (id_ for id_, entry in entries.items() if slug(entry.set) in sets)
    return named, sorted(id_ for id_ in drawn if id_ not in named and id_ not in left_out)


def seat_pools(
    content: Content,
    words: Sequence[str],
    players: int,
    left_out: Sequence[str],
    replaced: Sequence[str] = (),
) -> list[list[str]]:
    """For each seat, the mages that may take it."""
    named, others = _split(content, words, content.mages, left_out, widen=True)
    if len(named) > players:
        raise InputError(
            f"{len(named)} mages are named for {players} player{'s' * (players > 1)}. "
            "Name fewer, or raise the number of players."
        )
    if len(named + others) - len(replaced) < players:
        raise InputError(f"There are too few mages for {players} players. Add a set, such as all.")
    seats = [others if id_ in replaced else [id_] for id_ in named]
    return seats + [others] * (players - len(named))


def tier_pools(
    content: Content, words: Sequence[str], players: int, left_out: Sequence[str]
) -> list[tuple[list[str], list[str]]]:
    """For each tier, the basic cards that are always dealt and those that may be."""
    pools = _split(content, words, content.basics, left_out, widen=False)
    tiers = []
    for tier, size in enumerate(content.rules.basics[players - 1], 1):
        named, others = ([id_ for id_ in ids if content.basics[id_].tier == tier] for ids in pools)
        needs = f"With {players} player{'s' * (players > 1)}, tier {tier} takes {size} basic"
        needs += f" card{'s' * (size != 1)}"
        if len(named) > size:
            raise InputError(f"{needs}, but {len(named)} are named. Name fewer.")
        if len(named + others) < size:
            raise InputError(
                f"{needs}, but there are {len(named + others)}. Add a set, such as all."
            )
        tiers.append((named, others))
    return tiers


def pile_pools(
    content: Content, words: Sequence[str], left_out: Sequence[str], replaced: Sequence[str] = ()
) -> list[list[str]]:
    """For each pile, the cards that it may hold. Named cards come first, in their order."""
    named, others = _split(content, words, content.supply, left_out, widen=True)
    if len(named) > N_PILES:
        raise InputError(f"A market has {N_PILES} piles, but {len(named)} are named. Name fewer.")
    templates = [word for word in words if word in content.markets and word not in named]
    if len(templates) > 1:
        raise InputError(f"The market names {' and '.join(templates)}. Keep one of them.")
    template = templates[0] if templates else RANDOM
    slots = content.markets[template].slots
    if template == RANDOM:
        slots = _make_room(slots, [content.cards[id_].type for id_ in named])
    # Named cards go where there is least choice, which leaves the most for the others.
    fitting = [[id_ for id_ in others if slot.fits(content.cards[id_])] for slot in slots]
    order = sorted(range(N_PILES), key=lambda place: len(fitting[place]))
    homes = [[place for place in order if slots[place].fits(content.cards[id_])] for id_ in named]
    taken = distinct_picks(homes)
    if taken is None:
        raise InputError(f"The named cards do not all fit {template}. Name fewer, or use random.")
    pools = [
        [other for other in others if content.cards[other].type == content.cards[id_].type]
        if id_ in replaced
        else [id_]
        for id_ in named
    ]
    pools += [fitting[place] for place in range(N_PILES) if place not in taken]
    if distinct_picks(pools) is None:
        raise InputError(
            f"The market {template} cannot be filled from these sets. Add a set, such as all."
        )
    return pools


def _make_room(slots: Sequence[MarketSlot], named_types: Sequence[str]) -> tuple[MarketSlot, ...]:
    """The slots, changed if more cards of a type are named than it has. Any mix is legal (AE-4)."""
    changed = list(slots)
    for wanted in dict.fromkeys(named_types):
        while True:
            spare = Counter[str](slot.type for slot in changed)
            spare.subtract(named_types)
            if spare[wanted] >= 0:
                break
            ((richest, _),) = spare.most_common(1)
            place = max(place for place, slot in enumerate(changed) if slot.type == richest)
            changed[place] = MarketSlot(wanted)  # type: ignore[arg-type]
    return tuple(changed)


def distinct_picks(pools: Sequence[Sequence[_T]]) -> list[_T] | None:
    """A different member of each pool, if there is a way. Earlier members are preferred."""
    holders: dict[_T, int] = {}

    def seat(number: int, tried: set[_T]) -> bool:
        for pick in sorted(pools[number], key=holders.__contains__):
            if pick not in tried:
                tried.add(pick)
                if pick not in holders or seat(holders[pick], tried):
                    holders[pick] = number
                    return True
        return False

    if not all(seat(number, set()) for number in range(len(pools))):
        return None
    return sorted(holders, key=holders.__getitem__)
