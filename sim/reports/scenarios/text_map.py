"""A game's map in plain ASCII, two lines to a row of hexes."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable, Sequence

from sim.studies.scenarios.answer import GameMap, Spot, Trail

_WIDTH = 80
_HALF_HEX = 2
_TERRAINS = {
    "plains": ".",
    "hills": "^",
    "forest": "&",
    "wasteland": "%",
    "desert": ":",
    "swamp": ",",
    "city": "#",
    "lake": "~",
    "mountain": "/",
    "sea": "=",
}
_HOME_MADE = "?"
_ROLES = {
    "portal": "P",
    "village": "V",
    "glade": "G",
    "mine": "X",
    "rampager": "O",
    "keep": "K",
    "tower": "T",
    "city": "C",
    "monastery": "M",
    "lair": "L",
    "dungeon": "D",
    "ruins": "R",
}


def text_map(game: GameMap) -> str:
    letters = _letters(game.trails)
    visits = _visits(game.trails, letters)
    left = min(2 * spot.q + spot.r for spot in game.spots)
    lines = []
    for r in sorted({spot.r for spot in game.spots}):
        above = below = ""
        for spot in sorted((each for each in game.spots if each.r == r), key=lambda each: each.q):
            column = _HALF_HEX * (2 * spot.q + spot.r - left)
            above = above.ljust(column) + _face(spot)
            below = below.ljust(column) + visits.get((spot.q, spot.r), "")
        lines += [above, below.rstrip()]
    return "\n".join(["\n".join(lines).rstrip(), "", *_legend(game, letters)])


def _face(spot: Spot) -> str:
    ground = _TERRAINS.get(spot.terrain, _HOME_MADE)
    site = _ROLES.get(spot.role, ground)
    return f"{ground}{site}{'*' if spot.is_won else ground}"


def _letters(trails: Sequence[Trail]) -> str:
    """The heroes' initials, if those tell them apart."""
    initials = "".join(trail.hero[:1].lower()[:1] for trail in trails)
    is_plain = initials.isascii() and initials.isalpha() and len(set(initials)) == len(trails)
    return initials if is_plain else "abcd"[: len(trails)]


def _visits(trails: Sequence[Trail], letters: str) -> dict[tuple[int, int], str]:
    """By hex: the hero that came, with its round and turn, or only the heroes if several."""
    turns: defaultdict[tuple[int, int], dict[str, str]] = defaultdict(dict)
    for trail, letter in zip(trails, letters, strict=True):
        for step in trail.steps:
            when = f"{step.round}{step.turn}" * (0 < step.turn < 10 and step.round < 10)
            turns[step.q, step.r].setdefault(letter, when)
    marks = {}
    for place, own in turns.items():
        (letter, when), *others = own.items()
        marks[place] = "all" if len(own) > 3 else "".join(own) if others else letter + when
    return marks


def _legend(game: GameMap, letters: str) -> Iterable[str]:
    grounds = {_TERRAINS.get(spot.terrain, _HOME_MADE): spot.terrain for spot in game.spots}
    roles = {spot.role for spot in game.spots}
    keys = (
        [f"{sign * 3} {'other' if sign == _HOME_MADE else name}" for sign, name in grounds.items()],
        [*(f"{sign} {role}" for role, sign in _ROLES.items() if role in roles), "* won"],
    )
    for entries in keys:
        unbroken = "  ".join(entry.replace(" ", "\0") for entry in entries)
        yield textwrap.fill(unbroken, _WIDTH).replace("\0", " ")
    heroes = ", ".join(f"{a} is {each.hero}" for a, each in zip(letters, game.trails, strict=True))
    example = f"{letters[0]}23 first came in round 2, turn 3"
    yield textwrap.fill(f"Under a hex is who came there: {heroes}, and {example}.", _WIDTH)
