"""The hero's cards, units and skills, and what could join them in the fight."""

from collections import Counter
from functools import cached_property

from sim.mage_knight import effects as fx
from sim.mage_knight.combat.parsing import count_bonds
from sim.mage_knight.combat.situation import Situation
from sim.mage_knight.combat.way import Item
from sim.mage_knight.content import WOUND

GIFT = Item("skill", "")


class Inventory:
    """`counts` holds the copies of each item; `offered` says how many of them are in the offer."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        content = situation.content
        hand = situation.hand or ()
        self.own_units = [Item("unit", troop.id, n) for n, troop in enumerate(situation.units)]
        deck = situation.deck
        if deck and situation.hand is not None and not self._can(fx.Draw, hand):
            deck = ()
        cards = (*hand, *deck)
        offered_cards = [id_ for id_ in situation.offer if id_ in content.cards]
        offered_units = [id_ for id_ in dict.fromkeys(situation.offer) if id_ in content.units]
        recruitable = offered_units if offered_units and self._can(fx.Recruit, cards) else []
        self.recruits = [
            Item("unit", id_, n) for n, id_ in enumerate(recruitable, start=len(self.own_units))
        ]
        can_gain = offered_cards and self._can(fx.TrashToGain, cards, in_offer=False)
        gainable = offered_cards if can_gain else []
        self.offered = Counter([*self.recruits, *(Item("card", id_) for id_ in gainable)])
        self.counts = Counter([*self.own_units, *self.recruits])
        self.counts.update(Item("card", id_) for id_ in sorted((*cards, *gainable)) if id_ != WOUND)
        self.counts.update(Item("skill", id_) for id_ in situation.skills)
        self.counts.update([GIFT] if situation.gift else [])
        self.counts.update(Item("wound", WOUND) for id_ in deck if id_ == WOUND)
        self.deck = deck
        self.most_held = len(cards) + len(gainable)

    @property
    def units(self) -> list[Item]:
        return [*self.own_units, *self.recruits]

    def _can(self, effect: type, cards: tuple[str, ...], in_offer: bool = True) -> bool:
        """Whether one of these cards, a unit, a skill or something on offer has such an effect."""
        situation, content = self.situation, self.situation.content
        offer = situation.offer if in_offer else ()
        lists = [
            *(content.skills[id_].effects for id_ in situation.skills),
            *(content.units[unit.id].abilities for unit in self.own_units),
            *(content.units[id_].abilities for id_ in offer if id_ in content.units),
            *(c.basic + c.powered for id_ in (*cards, *offer) if (c := content.cards.get(id_))),
        ]
        return any(isinstance(found, effect) for found in fx.walk(tuple(lists)))

    def offered_cards(self, card_type: str, colour: str | None) -> list[str]:
        cards = self.situation.content.cards
        return [
            id_
            for id_ in dict.fromkeys(self.situation.offer)
            if id_ in cards and (cards[id_].type, cards[id_].colour) == (card_type, colour)
        ]

    @cached_property
    def banners(self) -> dict[str, fx.Banner]:
        """The banners that are attached or could be, by card."""
        attached = [troop.banner for troop in self.situation.units if troop.banner]
        cards = self.situation.content.cards
        return {
            id_: effect
            for id_ in [*attached, *(item.id for item in self.counts if item.kind == "card")]
            for effect in cards[id_].basic
            if isinstance(effect, fx.Banner)
        }

    @cached_property
    def bonds(self) -> int:
        return count_bonds(self.situation.content, self.situation.skills)

    @property
    def free_command_tokens(self) -> int:
        """Below 0 if the hero has more units than tokens."""
        troops = self.situation.units
        bonded = sum(troop.bonded for troop in troops)
        ordinary = self.situation.level.command_tokens - (len(troops) - bonded)
        return max(0, ordinary) + self.bonds - bonded if self.bonds else ordinary
