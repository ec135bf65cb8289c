"""What is fixed for a run of fights, and reading it from the set-up flags."""

from collections import Counter
from dataclasses import replace
from typing import Any

import msgspec

from sim.core.english import counted
from sim.core.errors import InputError
from sim.core.labs import Choices
from sim.mage_knight.choices import CHOICES
from sim.mage_knight.combat import parsing
from sim.mage_knight.combat.amounts import check_totals
from sim.mage_knight.combat.reading import read_expansion, read_situation
from sim.mage_knight.combat.situation import Lineup, Situation, Troop
from sim.mage_knight.content import Content

Ids = tuple[str, ...]

_NOT_GIVEN: dict[str, Any] = {
    **dict.fromkeys((*(choice.name for choice in CHOICES), "prices")),
    **dict.fromkeys(("enemy", "crystals", "mana", "units", "skills", "seen", "offer"), ()),
    **{"holding": (), "players": 1, "level": 1, "goal": "win"},
}
_OWN_FIELDS = ("holding", "swapped_in")


class Setup(msgspec.Struct, frozen=True, omit_defaults=True):
    """A `Situation` without its content, and the cards that are put into every hand.

    Attributes:
        holding: Cards that every hand holds. One that is not among the deck's or the known hand's
            comes from outside.
        swapped_in: What replaces the first card dealt, the second and so on. An empty id leaves
            that card alone. A replaced card is set aside, so the draw pile stays as it was.
    """

    enemies: Lineup
    hand: Ids | None = None
    deck: Ids = ()
    holding: Ids = ()
    swapped_in: Ids = ()
    source: Ids | None = None
    players: int = 1
    die_used: bool = False
    crystals: Ids = ()
    mana: Ids = ()
    units: tuple[Troop, ...] = ()
    skills: Ids = ()
    level_id: str = "1"
    night: bool = False
    site_id: str | None = None
    terrain: str | None = None
    expansion: str | None = None
    seen: Ids = ()
    reserve: int = 0
    offer: Ids = ()
    last_in_fame: bool = False
    goal: str = "win"

    @property
    def shuffled(self) -> Ids:
        """The cards that the rest of a hand is dealt from."""
        cards = self.deck if self.hand is None else self.hand
        return tuple((Counter(cards) - Counter(self.holding)).elements())

    def count_dealt(self, content: Content) -> int:
        """The cards of a hand beside those that it is `holding`."""
        limit = min(content.levels[self.level_id].hand_limit, len(self.deck))
        return (limit if self.hand is None else len(self.hand)) - len(self.holding)


_SHARED_FIELDS = [name for name in Setup.__struct_fields__ if name not in _OWN_FIELDS]


def read_setup(content: Content, choices: Choices) -> Setup:
    """The one fight that the flags describe."""
    given = {**_NOT_GIVEN, **choices}
    situation = read_situation(content, given)
    holding = parsing.find_all("--holding", given["holding"], content.held_cards)
    setup = Setup(**{name: getattr(situation, name) for name in _SHARED_FIELDS}, holding=holding)
    check_setup(content, setup)
    return setup


def stocked_piles(content: Content, choices: Choices) -> list[str]:
    """The piles that have a token left to draw."""
    situation = Situation(
        content,
        (),
        expansion=read_expansion(choices.get("expansion")),
        seen=parsing.find_all("--seen", choices.get("seen") or (), content.index("enemy")),
    )
    return [pile for pile in content.piles if any(situation.tokens_in(pile).values())]


def plain_situation(content: Content, setup: Setup) -> Situation:
    """The situation before any card is put into the hand."""
    return Situation(content, **{name: getattr(setup, name) for name in _SHARED_FIELDS})


def full_situation(content: Content, setup: Setup) -> Situation:
    """The situation whose deck, or known hand, has every card that a hand could hold."""
    cards = tuple(sorted((*setup.shuffled, *setup.holding, *filter(None, setup.swapped_in))))
    situation = plain_situation(content, setup)
    return replace(situation, deck=cards) if setup.hand is None else replace(situation, hand=cards)


def check_setup(content: Content, setup: Setup) -> None:
    missing = len(setup.swapped_in) - setup.count_dealt(content)
    if missing > 0:
        wanted = len(setup.swapped_in) + len(setup.holding)
        raise InputError(
            f"A hand of {counted(wanted - missing, 'card')} has no room for the {wanted} that are "
            "studied or named in --holding. Give a larger --hand or --level, or hold fewer."
        )
    for flag, items in (("--units", setup.units), ("--skills", setup.skills)):
        if len(items) > parsing.LIMITS[flag]:
            raise InputError(
                f"With those that are studied, {flag} comes to {len(items)}, and the most is "
                f"{parsing.LIMITS[flag]}. Leave some out."
            )
    check_totals(full_situation(content, setup))
