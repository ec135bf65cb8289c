"""A duel's set-up once its names are resolved, and reading it from what people type."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sim.core.bots import DEFAULT_BOT, read_bot
from sim.core.errors import InputError
from sim.core.names import NameIndex, slug
from sim.mage_knight.combat import parsing
from sim.mage_knight.combat.amounts import check_totals
from sim.mage_knight.combat.situation import Situation, Troop
from sim.mage_knight.content import WOUND, Content

ATTENDANCES = ("full", "partial")
PREFIXES = ("", "against_")
"""Of the aggressor's arguments and columns, and of the defender's."""
SIDE_LISTS = ("hand", "deck", "discard", "units", "skills", "crystals", "mana")
_SIDE_FLAGS = re.compile(rf"--({'|'.join([*SIDE_LISTS, 'level', 'fame'])})\b")
_MOST_FAME = 999
_MOST_ARTIFACTS = 16
_DEFAULT_RETREAT = "plains"

Ids = tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Side:
    """One hero. `deck` is all that the other has not seen, less a known `hand`."""

    hero: str | None = None
    hand: Ids | None = None
    deck: Ids = ()
    discard: Ids = ()
    level: str = "1"
    fame: int = 0
    units: tuple[Troop, ...] = ()
    skills: Ids = ()
    crystals: Ids = ()
    mana: Ids = ()
    bot: str = DEFAULT_BOT


@dataclass(frozen=True, kw_only=True)
class Setup:
    """`sides` are the aggressor and the defender. With no `retreat`, no safe hex is near."""

    sides: tuple[Side, Side]
    attend: str = "full"
    source: Ids | None = None
    players: int = 2
    die_used: bool = False
    night: bool = False
    site: str | None = None
    terrain: str | None = None
    retreat: str | None = _DEFAULT_RETREAT

    def situation(self, content: Content, seat: int) -> Situation:
        """One hero's, as the combat solver packs it. A site's other rules hold only inside it."""
        side = self.sides[seat]
        return Situation(
            content,
            enemies=(),
            deck=tuple(sorted((*(side.hand or ()), *side.deck))),
            source=self.source,
            players=self.players,
            die_used=self.die_used and not seat,
            crystals=side.crystals,
            mana=side.mana,
            units=side.units,
            skills=side.skills,
            level_id=side.level,
            night=self.night,
            terrain=self.terrain,
            last_in_fame=side.fame < self.sides[1 - seat].fame,
        )

    def retreat_cost(self, content: Content) -> int | None:
        if self.retreat is None:
            return None
        terrain = content.terrains[self.retreat]
        return terrain.night_cost if self.night else terrain.day_cost

    def names(self, content: Content) -> tuple[str, str]:
        """The heroes' own, unless that would not tell them apart."""
        first, second = (side.hero and content.heroes[side.hero].name for side in self.sides)
        if first and second and first != second:
            return first, second
        return "Aggressor", "Defender"


def read_setups(content: Content, given: Mapping[str, Any]) -> list[Setup]:
    """One for each way to attend. `given` has the arguments of `sim.duel` that are not left out."""
    source = given.get("source")
    shared: dict[str, Any] = {
        "sides": tuple(_read_named_side(content, given, prefix) for prefix in PREFIXES),
        "source": None if source is None else parsing.read_colours("--source", source),
        "players": parsing.read_number(
            "--players", given.get("players", 2), 2, parsing.MAX_PLAYERS
        ),
        "die_used": given.get("die_used", False),
        "night": given.get("night", False),
        "site": _read_site(content, given.get("site")),
        "terrain": _read_open_terrain(content, "--terrain", given.get("terrain", "none")),
        "retreat": _read_open_terrain(content, "--retreat", given.get("retreat", _DEFAULT_RETREAT)),
    }
    attendances = _read_attendances(given.get("attend", ()), shared["sides"][1])
    setups = [Setup(attend=attend, **shared) for attend in attendances]
    for seat in range(2):
        check_totals(setups[0].situation(content, seat))
    return setups


def _read_attendances(names: Any, defender: Side) -> list[str]:
    """MK-G93: it takes a card that is no wound to attend fully."""
    index = NameIndex("way to attend", {"full": ("fully",), "partial": ("partly",)})
    named = parsing.find_all("--attend", names, index)
    held = defender.deck if defender.hand is None else defender.hand
    possible = ATTENDANCES if {*held} - {WOUND} else ATTENDANCES[1:]
    if "full" in named and "full" not in possible:
        raise InputError(
            "A defender with no card but wounds cannot attend fully. Use --attend partial."
        )
    return [attend for attend in possible if attend in named or not named]


def _read_site(content: Content, name: str | None) -> str | None:
    """MK-G91."""
    if name is None:
        return None
    site = content.index("site").find(name)
    if content.sites[site].role in ("portal", "city"):
        raise InputError(f"Heroes cannot fight each other at the {site}. Choose another --site.")
    return site


def _read_open_terrain(content: Content, flag: str, name: str) -> str | None:
    if slug(name) == "none":
        return None
    terrain = content.index("terrain").find(name)
    if content.terrains[terrain].closed:
        raise InputError(f"No hero can stay on {terrain}. Give {flag} another terrain, or none.")
    return terrain


def _read_named_side(content: Content, given: Mapping[str, Any], prefix: str) -> Side:
    """The defender's mistakes name the defender's flags."""
    if not prefix:
        return _read_side(content, given)
    own = {name.removeprefix(prefix): given[name] for name in given if name.startswith(prefix)}
    shared = {"hero": given.get("against"), "bot": given.get("bot", DEFAULT_BOT)}
    try:
        return _read_side(content, shared | own)
    except InputError as error:
        raise InputError(_SIDE_FLAGS.sub(r"--against-\1", str(error))) from None


def _read_side(content: Content, given: Mapping[str, Any]) -> Side:
    hero = None if given.get("hero") is None else content.index("hero").find(given["hero"])
    hand, deck, discard = (
        parsing.find_all(f"--{name}", given[name], content.held_cards) if name in given else None
        for name in ("hand", "deck", "discard")
    )
    whole = content.starting_deck(hero) if deck is None else deck
    left = Counter(whole) - Counter((*(hand or ()), *(discard or ())))
    if len(artifacts_in(content, discard or ())) > _MOST_ARTIFACTS:
        raise InputError(f"--discard takes at most {_MOST_ARTIFACTS} artifacts. Leave some out.")
    skills = parsing.read_skills(content, given.get("skills", ()), hero)
    level, fame = _read_standing(content, given.get("level"), given.get("fame"))
    return Side(
        hero=hero,
        hand=hand,
        deck=tuple(left.elements()),
        discard=discard or (),
        level=level,
        fame=fame,
        units=parsing.read_units(content, given.get("units", ()), skills),
        skills=skills,
        crystals=parsing.read_crystals(given.get("crystals", ())),
        mana=parsing.read_colours("--mana", given.get("mana", ())),
        bot=read_bot(given.get("bot", DEFAULT_BOT)),
    )


def artifacts_in(content: Content, cards: Ids) -> list[str]:
    return [id_ for id_ in cards if id_ != WOUND and content.cards[id_].type == "artifact"]


def _read_standing(content: Content, level: int | None, fame: int | None) -> tuple[str, int]:
    """Either of level and fame gives the other."""
    levels = content.levels
    if fame is None:
        id_ = parsing.read_level(content, 1 if level is None else level)
        return id_, levels[id_].fame
    parsing.read_number("--fame", fame, 0, _MOST_FAME)
    reached = max((id_ for id_ in levels if levels[id_].fame <= fame), key=int, default="1")
    if level is not None and parsing.read_level(content, level) != reached:
        raise InputError(f"--fame {fame} is level {reached}, not {level}. Leave --level out.")
    return reached, fame
