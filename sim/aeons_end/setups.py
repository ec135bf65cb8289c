"""A game's set-up, and reading one from what a person types."""

from collections import Counter
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any

import msgspec

from sim.aeons_end import pools
from sim.aeons_end.content import Content
from sim.aeons_end.kernel.terms import MAX_PLAYERS
from sim.core.bots import DEFAULT_BOT, read_bot
from sim.core.content import Entry, name_index
from sim.core.errors import InputError
from sim.core.names import Names, split_list

_USUAL_PLAYERS = 2
VARIANTS = {"extra-turn": 1, "paired-turns": 4}
"""The turn-order variants of AE-13, and the number of players that each is for."""


class Setup(msgspec.Struct, frozen=True):
    """What is fixed for a run of games; the rest is drawn for each game.

    `mages`, `market` and `basics` hold ids: entries that are in every game, and the sets that the
    others are drawn from. The market may hold a template. Empty, each means the base game at
    random. Entries that are `left_out` are never drawn. Named entries that are `replaced` only keep
    a place: for a random other mage or card of their type, drawn last, or for a blank basic card.
    `read_setup` takes all of these back.
    """

    nemesis: str
    players: int = 2
    level: str = "normal"
    mages: tuple[str, ...] = ()
    market: tuple[str, ...] = ()
    basics: tuple[str, ...] = ()
    bot: str = DEFAULT_BOT
    variants: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    replaced: tuple[tuple[str, str], ...] = ()
    """Kinds and ids."""

    def replaced_of(self, kind: str) -> list[str]:
        return [id_ for each, id_ in self.replaced if each == kind]


def read_setup(
    content: Content,
    nemesis: str,
    players: int = 2,
    level: str = "normal",
    mages: Names | None = (),
    market: Names | None = (),
    basics: Names | None = (),
    bot: str = DEFAULT_BOT,
    variants: Names | None = (),
    left_out: Names | None = (),
    replaced: Iterable[tuple[str, str]] = (),
) -> Setup:
    """A set-up that can be played.

    Args:
        content: The loaded entries.
        nemesis: Its name.
        players: From 1 to 4.
        level: `beginner`, `normal`, `expert` or `extinction`.
        mages: Mages for the first seats. The others are drawn from the base game and any set that
            is named too; `all` is every set, and `only` leaves the base game out.
        market: Cards, sets as for `mages`, and `random` (the default) or a template.
        basics: Basic nemesis cards, and the sets to draw the others from instead of the base game.
        bot: Who plays.
        variants: `extra-turn` for one player, or `paired-turns` for four.
        left_out: Mages, supply cards and basic cards that are never drawn.
        replaced: The kinds and ids of named entries that only keep a place.

    Raises:
        InputError: A name is unknown or repeated, or the game cannot be dealt.
    """
    if isinstance(players, bool) or not isinstance(players, Integral) or not 1 <= players <= 4:
        raise InputError(
            f"Aeon's End is for 1 to 4 players, not {players!r:.40}. Give 1, 2, 3 or 4."
        )
    sets = _sets(content)
    everything = {**content.mages, **content.supply, **content.basics}
    setup = Setup(
        nemesis=content.index("nemesis").find(str(nemesis)),
        players=int(players),
        level=content.index("level").find(str(level)),
        mages=_read_mages(content, mages),
        market=_read("supply card", market, {**sets, **content.markets, **content.supply}),
        basics=_read("basic card", basics, {**sets, **content.basics}),
        bot=read_bot(bot),
        variants=_read("variant", variants, _words(*VARIANTS)),
        left_out=_read("entry", left_out, everything),
        replaced=tuple(replaced),
    )
    for variant in setup.variants:
        if VARIANTS[variant] != players:
            raise InputError(
                f"The variant {variant} is for games of {VARIANTS[variant]}, not {players}. "
                "Leave it out, or change the number of players."
            )
    check_dealt(content, setup)
    return setup


def read_setups(
    content: Content, names: Names = (), players: int | None = None, **choices: Any
) -> list[Setup]:
    """A set-up for each named nemesis, or else for all. `choices` go to `read_setup`."""
    nemeses = [content.index("nemesis").find(name) for name in split_list(names)]
    for nemesis in nemeses:
        if nemeses.count(nemesis) > 1:
            raise InputError(f"The nemesis {nemesis} is named twice. Name each only once.")
    if players is None:
        choices["mages"] = _read_mages(content, choices.get("mages"))
        named = pools.named_in(choices["mages"], content.mages)
        players = min(max(_USUAL_PLAYERS, len(named)), MAX_PLAYERS)
    first, *others = nemeses or content.nemeses
    setup = read_setup(content, first, players, **choices)
    return [setup, *(msgspec.structs.replace(setup, nemesis=each) for each in others)]


def check_dealt(content: Content, setup: Setup) -> None:
    """Refuse a set-up whose seats, piles or tiers cannot be filled."""
    seats_of(content, setup)
    piles_of(content, setup)
    pools.tier_pools(content, setup.basics, setup.players, setup.left_out)


def seats_of(content: Content, setup: Setup) -> list[list[str]]:
    replaced = setup.replaced_of("mage")
    return pools.seat_pools(content, setup.mages, setup.players, setup.left_out, replaced)


def piles_of(content: Content, setup: Setup) -> list[list[str]]:
    return pools.pile_pools(content, setup.market, setup.left_out, setup.replaced_of("card"))


def _sets(content: Content) -> dict[str, Entry]:
    return {**content.sets, **_words(pools.ALL, pools.ONLY, pools.RANDOM)}


def _read_mages(content: Content, names: Names | None) -> tuple[str, ...]:
    return _read("mage", names, {**_sets(content), **content.mages})


def _words(*words: str) -> dict[str, Entry]:
    return {word: Entry(name=word) for word in words}


def _read(noun: str, names: Names | None, entries: Mapping[str, Entry]) -> tuple[str, ...]:
    if names is None:
        return ()
    several = isinstance(names, Iterable) and not isinstance(names, str)
    texts: list[Any] = list(names) if several else [names]
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f"{names!r:.60} is not a list of names. Give each {noun} as text.")
    typed = split_list(texts)
    ids = tuple(map(name_index(noun, entries).find, typed)) if typed else ()
    for id_, times in Counter(ids).items():
        if times > 1:
            raise InputError(f"The {noun} {id_} is named {times} times. Name each only once.")
    return ids
