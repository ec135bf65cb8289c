"""Reading a fight's set-up as people type it, and refusing what cannot be."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import fields

from sim.core.errors import InputError
from sim.core.names import NameIndex, Names, quoted, slug, split_list
from sim.mage_knight import effects as fx
from sim.mage_knight.combat.kernel.terms import MAX_CRYSTALS, MAX_ENEMIES
from sim.mage_knight.combat.play import Outcome
from sim.mage_knight.combat.situation import Lineup, Opponent, Situation, Troop
from sim.mage_knight.content import BASIC_COLOURS, FACES, Content

MAX_PLAYERS = 5
MAX_RESERVE = 99
LIMITS = {
    "--enemy": MAX_ENEMIES,
    "--hand": 20,
    "--units": 8,
    "--skills": 12,
    "--deck": 40,
    "--draw-pile": 40,
    "--source": 8,
    "--mana": 24,
    "--offer": 12,
}

_COLOURS = NameIndex.of_words("mana colour", FACES)
_ENEMY_MARKS = NameIndex("mark on an enemy", {"rampaging": ("provoked",)})
_UNIT_MARKS = {"spent": ("exhausted", "used"), "wounded": (), "bonded": (), "ready": ()}


def listed(flag: str, names: Names) -> list[str]:
    """The items typed for a flag; `none` stands for no items."""
    items = [item for item in split_list(names) if slug(item) != "none"]
    _check_count(flag, len(items))
    return items


def _check_count(flag: str, count: int) -> None:
    if count > LIMITS.get(flag, count):
        raise InputError(f"{flag} takes at most {LIMITS[flag]}, not {count}. Leave some out.")


def find_all(flag: str, names: Names, index: NameIndex) -> tuple[str, ...]:
    return tuple(sorted(index.find(name) for name in listed(flag, names)))


def read_colours(flag: str, names: Names) -> tuple[str, ...]:
    return find_all(flag, names, _COLOURS)


def read_crystals(names: Names) -> tuple[str, ...]:
    """MK-C3."""
    crystals = read_colours("--crystals", names)
    for colour, count in Counter(crystals).items():
        if colour not in BASIC_COLOURS:
            raise InputError(
                f"There are no {colour} crystals, only red, blue, green and white ones. "
                f"For a token, use --mana {colour}."
            )
        if count > MAX_CRYSTALS:
            raise InputError(
                f"A hero holds at most {MAX_CRYSTALS} crystals of a colour, not {count} {colour}. "
                f"Give the others as tokens: --mana {colour}."
            )
    return crystals


def read_number(flag: str, number: int, lowest: int, highest: int) -> int:
    if not isinstance(number, int) or not lowest <= number <= highest:
        raise InputError(f"{flag} must be from {lowest} to {highest}, not {number!r}.")
    return number


def read_level(content: Content, level: int) -> str:
    if str(level) not in content.levels:
        raise InputError(
            f"There is no level {level}. --level is one of {', '.join(content.levels)}."
        )
    return str(level)


def read_enemies(
    content: Content, names: Names, site: str | None, city_level: int | None
) -> Lineup:
    """The enemies named. With none, or a city's level and no defender, the site's garrison."""
    enemies = []
    for item in listed("--enemy", names):
        name, *marks = item.split(":")
        for mark in marks:
            _ENEMY_MARKS.find(mark)
        enemies.append(Opponent(bool(marks), content.index("enemy", "pile").find(name)))
    garrisons = content.sites[site].garrisons if site else ()
    if city_level is not None:
        if len(garrisons) < 2:
            raise InputError("--city-level needs a city. Add one, such as --site red-city.")
        read_number("--city-level", city_level, 1, len(garrisons))
    if not enemies and (not garrisons or (len(garrisons) > 1 and not city_level)):
        other_way = ", or give --city-level" if garrisons else ""
        raise InputError(f"There is no enemy. Name one, such as --enemy orc{other_way}.")
    if not enemies or (city_level and all(enemy.rampaging for enemy in enemies)):
        enemies += [Opponent(False, pile) for pile in garrisons[(city_level or 1) - 1]]
    _check_count("--enemy", len(enemies))
    return tuple(sorted(enemies))


def read_skills(content: Content, names: Names, hero: str | None) -> tuple[str, ...]:
    index = content.index("skill")
    skills = []
    for name in listed("--skills", names):
        own = [id_ for id_ in index.matches(name) if content.skills[id_].hero == hero]
        skills.append(own[0] if len(own) == 1 else index.find(name))
    for id_, count in Counter(skills).items():
        if count > 1:
            raise InputError(f"The skill {id_} exists once. Name it once in --skills.")
    return tuple(sorted(skills))


def read_units(content: Content, names: Names, skills: tuple[str, ...]) -> tuple[Troop, ...]:
    troops = [_read_troop(content, item) for item in listed("--units", names)]
    if sum(troop.bonded for troop in troops) > count_bonds(content, skills):
        raise InputError("Each bonded unit needs its skill. Add --skills bonds-of-loyalty.")
    return tuple(sorted(troops))


def _read_troop(content: Content, item: str) -> Troop:
    name, *typed = item.split(":")
    marks = {_marks_on_units(content).find(mark) for mark in typed}
    banners = marks - _UNIT_MARKS.keys()
    if len(banners) > 1:
        raise InputError(f"{quoted(item)}: a unit carries one banner at most. Keep one.")
    return Troop(
        content.index("unit").find(name),
        spent="spent" in marks,
        wounded="wounded" in marks,
        bonded="bonded" in marks,
        banner=min(banners, default=""),
    )


def _marks_on_units(content: Content) -> NameIndex:
    banners = {
        id_: (card.name, *card.aliases, id_.removeprefix("banner-of-"))
        for id_, card in content.cards.items()
        if any(isinstance(effect, fx.Banner) for effect in card.basic)
    }
    return NameIndex("mark on a unit", {**_UNIT_MARKS, **banners})


def count_bonds(content: Content, skills: tuple[str, ...]) -> int:
    return sum(isinstance(e, fx.Bond) for id_ in skills for e in content.skills[id_].effects)


def read_reserve(reserve: str | int | None) -> int:
    match = re.fullmatch(r"(?:move-?)?(\d{1,6})", slug(str(reserve or 0)))
    if not match or "-" in str(reserve) or "." in str(reserve):
        raise InputError(f"Cannot read --reserve {quoted(str(reserve))}. Write it as move=3.")
    return read_number("--reserve", int(match[1]), 0, MAX_RESERVE)


def read_prices(prices: Mapping[str, float] | None) -> dict[str, float] | None:
    if prices is None:
        return None
    index = NameIndex.of_words("price", [field.name for field in fields(Outcome)])
    for name, price in prices.items():
        if not (math.isfinite(price) and 0 <= price <= 1000):
            raise InputError(f"The price of {name} must be from 0 to 1000, not {price}.")
    return {index.find(name): float(price) for name, price in prices.items()}


def check_tokens(situation: Situation) -> None:
    """Refuse more tokens than the game has."""
    content = situation.content
    in_fight = Counter(opponent.id for opponent in situation.enemies)
    for id_, count in (in_fight + Counter(situation.seen)).items():
        if id_ in content.enemies and count > content.enemies[id_].copies:
            raise InputError(
                f"The {content.enemies[id_].pile} pile holds {content.enemies[id_].copies} of "
                f"{id_}, but --enemy and --seen name {count}. Name fewer, or add copies with "
                f"--set enemy.{id_}.copies={count}."
            )
        if id_ in content.piles and count > (left := sum(situation.face_down(id_).values())):
            raise InputError(
                f"The {id_} pile has {left} tokens left to draw, but the fight needs {count}. "
                "Name fewer in --enemy or --seen."
            )
