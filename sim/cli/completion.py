"""Shell completion of games, kinds and the names of content."""

from collections.abc import Iterable, Mapping
from typing import Any

from sim.core.bots import BOTS
from sim.core.errors import InputError
from sim.core.games import StudiedGame
from sim.core.starters import starter_files
from sim.games import GAMES, find_game

_GAME_OF_COMMAND = {
    **dict.fromkeys(["combat", "scenario", "duel"], "mage-knight"),
    **dict.fromkeys(["nemesis", "market"], "aeons-end"),
    "matchup": "l5r",
}
_CARDS = ("hand", "discard", "holding", "add", "draw_pile", "buy", "plans")
_KINDS = {
    **dict.fromkeys(_CARDS, ("card",)),
    "against": ("deck", "hero"),
    "ally": ("mage",),
    "basics": ("nemesis_card", "set"),
    "card": ("card", "unit", "skill", "mage"),
    "enemy": ("enemy", "pile"),
    "gifts": ("card", "unit", "skill"),
    "mages": ("mage", "set"),
    "market": ("card", "set", "market"),
    "offer": ("card", "unit"),
    "retreat": ("terrain",),
    "seen": ("enemy",),
    "skills": ("skill",),
    "units": ("unit",),
}
"""The kinds of entry that a flag names, where its own name does not say."""
_COLOURS = ("red", "blue", "green", "white", "gold", "black")
_WORDS = {
    "bot": BOTS,
    **dict.fromkeys(["mana", "source"], _COLOURS),
    "attend": ("full", "partial"),
    "crystals": _COLOURS[:4],
    "expansion": ("lost-legion", "home-made"),
    "variants": ("extra-turn", "paired-turns"),
}


def complete(context: Any, param: Any, typed: str) -> list[str]:
    """The ways to finish the last name of a list. With none, the shell offers files."""
    start, comma, last = typed.rpartition(",")
    given = dict(context.params)
    if "game" in given and context.args:  # A flag without its value leaves the arguments unread.
        given["game"] = context.args[0]
    try:
        words = _words_for(param.name.removeprefix("against_"), context.command.name, given)
    except InputError:
        return []
    return [f"{start}{comma}{word}" for word in sorted(set(words)) if word.startswith(last.lower())]


def _words_for(flag: str, command: str, given: Mapping[str, Any]) -> Iterable[str]:
    if flag == "game":
        return GAMES
    if flag in _WORDS:
        return _WORDS[flag]
    if flag == "goal":
        return ("easiest", "hardest") if command == "market" else ("win", "safe")
    game = find_game(given.get("game") or _GAME_OF_COMMAND.get(command, command))
    if command == "new":
        return starter_files(game) if flag == "kind" else ()
    if (
        flag in ("kind", "metric")
        and command != "list"
        and isinstance(rules := GAMES[game], StudiedGame)
    ):
        lab = rules.lab({"scenario": given["scenario"]} if given.get("scenario") else {})
        return lab.kinds if flag == "kind" else lab.metrics
    entries = GAMES[game].load_content(given.get("content") or (), ()).library.entries
    if flag == "kind":
        return (kind.replace("_", "-") for kind in entries)
    if flag in ("changes", "vary"):
        return (f"{kind}.{id_}." for kind, own in entries.items() for id_ in own)
    if flag in ("name", "names"):
        flag = (given.get("kind") or command).replace("-", "_")
    # Where a deck is no kind of entry, it is a list of cards.
    kinds = ("card",) if flag == "deck" and flag not in entries else _KINDS.get(flag, (flag,))
    return (id_ for kind in kinds for id_ in entries.get(kind, ()))
