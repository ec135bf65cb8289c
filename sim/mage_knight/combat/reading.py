"""From the arguments of `sim.combat` to a checked situation."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from sim.core.errors import InputError
from sim.core.names import NameIndex, split_list
from sim.mage_knight.combat import parsing
from sim.mage_knight.combat.amounts import check_totals
from sim.mage_knight.combat.parsing import find_all
from sim.mage_knight.combat.situation import Situation
from sim.mage_knight.content import Content

_GOALS = NameIndex.of_words("goal", ("win", "safe"))
_EXPANSIONS = NameIndex(
    "expansion", {"lost-legion": ("The Lost Legion", "ll"), "home-made": (), "none": ("base",)}
)
_ONE_FIGHT_ONLY = {
    **dict.fromkeys(("hand", "deck", "draw_pile", "source", "city_level", "reserve", "prices")),
    **dict.fromkeys(("mana", "seen", "offer"), ()),
    **dict.fromkeys(("die_used", "night", "last_in_fame"), False),
}


def read_situation(content: Content, given: Mapping[str, Any]) -> Situation:
    def one(kind: str) -> str | None:
        return content.settings[kind].find(given[kind]) if given[kind] is not None else None

    site, hero, terrain = one("site"), one("hero"), one("terrain")
    hand, deck = _read_cards(content, given, hero)
    skills = parsing.read_skills(content, given["skills"], hero)
    source = given["source"]
    situation = Situation(
        content,
        parsing.read_enemies(content, given["enemy"], site, given["city_level"]),
        hand=hand,
        deck=deck,
        source=None if source is None else parsing.read_colours("--source", source),
        players=parsing.read_number("--players", given["players"], 1, parsing.MAX_PLAYERS),
        die_used=bool(given["die_used"]),
        crystals=parsing.read_crystals(given["crystals"]),
        mana=parsing.read_colours("--mana", given["mana"]),
        units=parsing.read_units(content, given["units"], skills),
        skills=skills,
        level_id=parsing.read_level(content, given["level"]),
        night=bool(given["night"]),
        site_id=site,
        terrain=(content.sites[site].terrain if site else None) or terrain,
        expansion=read_expansion(given["expansion"]),
        seen=find_all("--seen", given["seen"], content.index("enemy")),
        reserve=parsing.read_reserve(given["reserve"]),
        offer=_read_offer(content, given["offer"]),
        last_in_fame=bool(given["last_in_fame"]),
        goal=_GOALS.find(given["goal"]),
        prices=parsing.read_prices(given["prices"]),
    )
    if situation.prices is not None and situation.goal != "win":
        raise InputError("--prices takes the place of --goal. Keep one.")
    parsing.check_tokens(situation)
    check_totals(situation)
    return situation


def read_expansion(name: str | None) -> str | None:
    expansion = _EXPANSIONS.find(name or "none")
    return None if expansion == "none" else expansion


def _read_cards(
    content: Content, given: Mapping[str, Any], hero: str | None
) -> tuple[tuple[str, ...] | None, tuple[str, ...]]:
    """The hand if it is known, and the deck or draw pile."""
    hand, deck, pile = (
        None if given[name] is None else find_all(flag, given[name], content.held_cards)
        for name, flag in (("hand", "--hand"), ("deck", "--deck"), ("draw_pile", "--draw-pile"))
    )
    if pile is not None and (hand is None or deck is not None):
        raise InputError(
            "--draw-pile goes with --hand and without --deck: a dealt hand draws from the rest of "
            "its deck. Give --hand and --draw-pile, or --deck."
        )
    if hand is None:
        return None, content.starting_deck(hero) if deck is None else deck
    return hand, pile or tuple((Counter(deck) - Counter(hand)).elements())


def _read_offer(content: Content, names: Any) -> tuple[str, ...]:
    offer = find_all("--offer", names, content.index("card", "unit"))
    for id_ in offer:
        if id_ in content.cards and content.cards[id_].type not in ("advanced-action", "spell"):
            raise InputError(
                f"{id_} is never on offer. --offer takes advanced actions, spells and units."
            )
    return offer


def read_table(
    content: Content, given: Mapping[str, Any]
) -> tuple[Situation, list[str], list[str]]:
    """What all cells share, and the enemies and heroes in the content's order."""
    named = {content.index("enemy", "pile").find(name) for name in split_list(given["enemy"])}
    heroes = {content.index("hero").find(name) for name in split_list(given["hero"])}
    shared = {"enemy": next(iter(content.enemies)), "hero": None}
    situation = read_situation(content, {**_ONE_FIGHT_ONLY, **given, **shared})
    chosen = [id_ for id_ in content.heroes if id_ in heroes or not heroes]
    for hero in chosen:
        check_totals(replace(situation, deck=content.starting_deck(hero)))
    enemies = [
        id_
        for pile in content.piles
        for id_, enemy in content.enemies.items()
        if enemy.pile == pile
        and (not named or id_ in named or (pile in named and id_ in situation.tokens_in(pile)))
    ]
    if not enemies:
        raise InputError("These piles hold no tokens. Name others in --enemy.")
    return situation, enemies, chosen
