"""The round that a question is about, read from the arguments of `sim.cycle`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sim.core.errors import InputError
from sim.core.names import NameIndex, quoted
from sim.mage_knight.combat import parsing
from sim.mage_knight.content import FACES, WOUND, Content
from sim.mage_knight.cycling.ways import MEASURES, free_healing
from sim.mage_knight.models import Card

MAX_DECK = parsing.LIMITS["--deck"]
MAX_HAND_LIMIT = 10
MAX_NEED = 99
_MEASURES = NameIndex.of_words("measure", MEASURES)
_SPENDING = NameIndex.of_words("--spend policy", ("all", "need"))


@dataclass(frozen=True)
class Round:
    content: Content
    hero: str | None
    deck: tuple[str, ...]
    hand_limit: int
    night: bool
    players: int
    source: tuple[str, ...] | None
    crystals: tuple[str, ...]
    need: dict[str, int]
    spend: str
    rest_at: int

    @cached_property
    def cards(self) -> dict[str, Card]:
        return {id_: self.content.cards[id_] for id_ in self.deck if id_ != WOUND}

    @cached_property
    def healing(self) -> dict[str, int]:
        """The cards that heal for free, and by how much."""
        amounts = {id_: free_healing(card, self.night) for id_, card in self.cards.items()}
        return {id_: amount for id_, amount in amounts.items() if amount}

    def rests(self, wounds: int, others: int) -> bool:
        """Whether a hand that is used up whole is used for a rest."""
        return wounds >= self.rest_at or not others

    def wounds_kept(self, wounds: int, others: int, healing: int) -> int:
        """The wounds left of a hand that is used up whole (MK-G30)."""
        if self.rests(wounds, others):
            return 0 if others else wounds - 1
        return max(0, wounds - healing)


def read_round(content: Content, given: Mapping[str, Any]) -> Round:
    hero = None if given["hero"] is None else content.index("hero").find(given["hero"])
    hand_limit = given["hand_limit"]
    level = content.levels[parsing.read_level(content, given["level"])]
    hand_limit = level.hand_limit if hand_limit is None else hand_limit
    parsing.read_number("--hand-limit", hand_limit, 1, MAX_HAND_LIMIT)
    rest_at = hand_limit // 2 + 1 if given["rest_at"] is None else given["rest_at"]
    source = given["source"]
    if source is not None:
        source = tuple(sorted(parsing.read_colours("--source", source), key=FACES.index))
    need, spend = _read_need(given["need"]), _SPENDING.find(given["spend"])
    if spend == "need" and not need:
        raise InputError("--spend need pays for a need. Name one, such as --need move=5.")
    return Round(
        content,
        hero,
        _read_deck(content, given, hero),
        hand_limit,
        given["night"],
        parsing.read_number("--players", given["players"], 1, parsing.MAX_PLAYERS),
        source,
        parsing.read_crystals(given["crystals"]),
        need,
        spend,
        parsing.read_number("--rest-at", rest_at, 1, MAX_HAND_LIMIT),
    )


def _read_deck(content: Content, given: Mapping[str, Any], hero: str | None) -> tuple[str, ...]:
    deck = content.starting_deck(hero)
    if given["deck"] is not None:
        if hero is not None:
            raise InputError(
                "--deck is the whole deck, in place of a hero's. To add cards to the hero's "
                "starting deck, name them with --add."
            )
        deck = parsing.find_all("--deck", given["deck"], content.held_cards)
    deck += parsing.find_all("--add", given["add"], content.held_cards)
    deck += (WOUND,) * parsing.read_number("--wounds", given["wounds"], 0, MAX_DECK)
    if len(deck) > MAX_DECK:
        raise InputError(
            f"A deck holds at most {MAX_DECK} cards, wounds included, not {len(deck)}. "
            "Leave some out."
        )
    if not set(deck) - {WOUND}:
        raise InputError("The deck has no card to play. Name some in --deck, or leave it out.")
    return tuple(sorted(deck))


def _read_need(typed: str | list[str]) -> dict[str, int]:
    need: dict[str, int] = {}
    for item in re.split("[,;+]", typed if isinstance(typed, str) else ",".join(typed)):
        if not item.strip():
            continue
        match = re.fullmatch(r"\s*([a-zA-Z]+)\s*(?:>?=|:)?\s*(\d{1,6})\s*", item)
        if not match:
            raise InputError(f"Cannot read --need {quoted(item)}. Write it as move=5,attack=3.")
        measure = _MEASURES.find(match[1])
        if measure in need:
            raise InputError(f"--need names {measure} twice. Give its total once.")
        need[measure] = parsing.read_number(f"--need {measure}", int(match[2]), 1, MAX_NEED)
    return {measure: need[measure] for measure in MEASURES if measure in need}
