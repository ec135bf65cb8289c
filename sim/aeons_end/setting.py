"""Set-ups in words."""

from collections.abc import Mapping, Sequence
from typing import Any

from sim.aeons_end import pools
from sim.aeons_end.content import Content
from sim.aeons_end.setups import Setup, piles_of, seats_of
from sim.core.english import counted, listing
from sim.core.names import slug


def describe_setups(content: Content, setups: Sequence[Setup]) -> list[str]:
    """Set-ups that differ only in their nemesis, and perhaps its level."""
    base = setups[0]
    level = f"{content.levels[base.level].name} level"
    if any(setup.level != base.level for setup in setups):
        level = "a level for each nemesis"
    variants = "".join(f", {variant}" for variant in base.variants)
    tiers = pools.tier_pools(content, base.basics, base.players, base.left_out)
    template = "".join(
        f", by {content.markets[word].name}"
        for word in base.market
        if word in content.markets and word != pools.RANDOM
    )
    basics = [*([id_] for named, _ in tiers for id_ in named), *(rest for _, rest in tiers)]
    return [
        f"{counted(base.players, 'player')}, {level}, {base.bot} bot{variants}.",
        f"Mages: {_drawn(content, seats_of(content, base), content.mages)}. "
        f"Market: {_drawn(content, piles_of(content, base), content.cards)}{template}. "
        f"Basic cards: {_drawn(content, basics, content.nemesis_cards)}.",
    ]


def _drawn(content: Content, places: Sequence[Sequence[str]], entries: Mapping[str, Any]) -> str:
    """What is always there, and the sets that the rest is drawn from."""
    fixed = [entries[place[0]].name for place in places if len(place) == 1]
    drawn_from = {slug(entries[id_].set) for place in places if len(place) > 1 for id_ in place}
    sets = [each.name for id_, each in content.sets.items() if id_ in drawn_from]
    if not sets:
        return listing(fixed)
    is_all = len(sets) > 1 and drawn_from == {slug(entry.set) for entry in entries.values()}
    source = f"random ({'all sets' if is_all else ', '.join(sets)})"
    return f"{', '.join(fixed)}, the rest {source}" if fixed else source
