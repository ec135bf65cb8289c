"""Any entry read back in plain English."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from sim.aeons_end import models
from sim.aeons_end.assembling import NUMERALS
from sim.aeons_end.content import Content
from sim.aeons_end.effects import Effects
from sim.aeons_end.phrases import Phrasing, condition, plain, quantity
from sim.core.names import slug

_HEADINGS = {
    "play": "Play",
    "cast": "Cast",
    "on_gain": "When gained",
    "on_destroy": "When another effect destroys it",
    "once_per_turn": "While prepped, once a turn",
    "at_will": "While prepped, at will",
    "on_casting_start": "While prepped, as your casting phase starts",
    "on_casting_end": "While prepped, as your casting phase ends",
    "on_focus": "While prepped, when you focus or open a breach",
    "on_hurt": "While prepped, when you take damage",
    "immediately": "Immediately",
    "to_discard": "To discard",
    "effect": "Effect",
    "persistent": "Persistent",
    "on_hit": "When a player hits it",
    "on_death": "When it dies",
    "setup": "Set-up",
    "unleash": "Unleash",
    "start_of_turn": "As its turn starts",
    "end_of_turn": "As its turn ends",
    "on_exhaustion": "On exhaustion, instead of unleashing",
    "on_side_death": "When a side minion dies",
    "shortage": "For each card that is missing",
}
_RULES = {
    "immune": "it takes no damage",
    "armor": "hits on it are smaller by {n}",
    "hit-cap": "a hit on it counts as {n} at most",
    "position": "spells are aligned with it in the breach numbered {n}",
    "misaligned-cap": "a misaligned spell deals {n} at most",
    "taunt": "all damage must go to it",
    "side-taunt": "all damage must go to a side minion, if there is one",
    "shields-nemesis": "the nemesis takes no damage",
    "fragile": "it is discarded when the nemesis takes damage",
    "recycles": "it goes to the bottom of its deck when discarded",
    "token-life": "token minions have {n} more life",
    "side-life": "side minions enter with {n} more life",
    "locks-counters": "counters cannot be pushed back",
    "no-life-cap": "its life has no cap",
    "curses-linger": "a destroyed curse goes to any player's discard pile",
    "falls-with-side-deck": "it is slain when a turn ends with no side minion in play",
}
_TIMINGS = {
    "own-main-phase": "in your main phase",
    "any-main-phase": "in any player's main phase",
    "turn-start": "as any turn starts",
    "nemesis-draw": "as the nemesis draws an attack or power",
}


def describe(content: Content, kind: str, id_: str) -> list[str]:
    """What an entry is and does, a sentence to a line."""
    reader, entry = _Reader(content), content.library.entries[kind][id_]
    return [f"{line[0].upper()}{line[1:]}." for line in getattr(reader, kind)(entry)]


def _tallied(names: Iterable[str]) -> str:
    """Names in their order, with runs counted."""
    runs = ((name, len(list(run))) for name, run in groupby(names))
    return ", ".join(name if count == 1 else f"{count} x {name}" for name, count in runs) or "none"


class _Reader:
    """Has a method for each kind of entry."""

    def __init__(self, content: Content) -> None:
        self._content = content
        self._phrasing = Phrasing(self._card_name)

    def _card_name(self, id_: str) -> str:
        return self._content.cards[slug(id_)].name

    def _effects(self, entry: object) -> Iterator[str]:
        for passive in getattr(entry, "always", None) or ():
            parts = [str(passive.amount)] if passive.amount is not None else []
            amount = " + ".join(parts + ([quantity(passive.per)] if passive.per else [])) or "1"
            during = f" while {condition(passive.during, 1, None)}" if passive.during else ""
            yield f"Always{during}: {_RULES[passive.rule].format(n=amount)}"
        for field, heading in _HEADINGS.items():
            if effects := getattr(entry, field, None):
                yield f"{heading}: {self._phrasing.steps(effects)}"

    def card(self, card: models.Card) -> Iterator[str]:
        yield f"{card.type}, cost {card.cost}" + ", not in the supply" * (not card.supply)
        if card.wide:
            yield "It fills two adjacent breaches"
        if card.any_breach:
            yield "It may be prepped in a closed breach that has not been focused"
        if card.shares_with:
            yield f"One {self._card_name(card.shares_with)} may be prepped in the same breach"
        if card.ward:
            yield f"While prepped: hits on you are smaller by {card.ward}, but at least 1"
        if card.extra_draw:
            yield f"While prepped: draw {card.extra_draw} more in your draw phase"
        yield from self._effects(card)

    def mage(self, mage: models.Mage) -> Iterator[str]:
        states = {"open": "open", "none": "missing"}
        breaches = (
            f"{numeral} {states.get(str(state), f'at step {state}')}"
            for numeral, state in zip(NUMERALS, mage.breaches, strict=True)
        )
        yield f"Hand: {_tallied(map(self._card_name, mage.hand))}"
        yield f"Deck, from the top: {_tallied(map(self._card_name, mage.deck))}"
        yield f"Breaches: {', '.join(breaches)}"
        yield (
            f"{mage.ability_name} ({mage.charges} charges, {_TIMINGS[mage.timing]}): "
            f"{self._phrasing.steps(mage.ability)}"
        )

    def nemesis_card(self, card: models.NemesisCard) -> Iterator[str]:
        deck = f"tier {card.tier}" if card.tier else "side-deck"
        size = f", life {card.life}" if card.life else f", tokens {card.tokens}" * bool(card.tokens)
        yield f"{'basic ' * card.basic}{deck} {card.type}{size}"
        content = self._content
        listed = (id_ for each in content.nemeses.values() for id_ in each.cards + each.side_deck)
        if not card.basic and not any(content.nemesis_cards[id_] is card for id_ in listed):
            yield "It is never dealt: it is not `basic`, and no nemesis lists it"
        yield from self._effects(card)

    def nemesis(self, nemesis: models.Nemesis) -> Iterator[str]:
        yield f"Life {nemesis.life}" + f", rated {nemesis.rating} of 10" * bool(nemesis.rating)
        yield from self._mechanics(nemesis, nemesis.counters, nemesis.routines)
        for goal in nemesis.goals:
            test = condition(goal.count, goal.at_least, goal.at_most)
            yield f"The players {'lose' if goal.at_once else 'are about to lose'} when {test}"
        for heading, ids in (("Cards", nemesis.cards), ("Side deck", nemesis.side_deck)):
            if ids:
                names = (self._content.nemesis_cards[slug(id_)].name for id_ in ids)
                yield f"{heading}: {_tallied(names)}"
        if nemesis.curses:
            yield f"Curses: {_tallied(map(self._card_name, nemesis.curses))}"
        for name, variant in (("easy", nemesis.easy), ("hard", nemesis.hard)):
            if variant.extra_life:
                yield f"Under {name} rules, its life is {variant.extra_life:+}"
            for line in self._mechanics(variant, variant.counters, variant.routines):
                yield f"Under {name} rules, {line[0].lower()}{line[1:]}"

    def _mechanics(
        self, rules: object, counters: Mapping[str, models.Counter], routines: Mapping[str, Effects]
    ) -> Iterator[str]:
        for name, counter in counters.items():
            yield f"{plain(name)}: {'; '.join(self._counter(counter))}"
        yield from self._effects(rules)
        for name, routine in routines.items():
            yield f"{plain(name)}: {self._phrasing.steps(routine)}"

    def _counter(self, counter: models.Counter) -> Iterator[str]:
        bounded = (counter.least, counter.most) != (0, models.Counter().most)
        yield f"starts at {counter.start}" + f", from {counter.least} to {counter.most}" * bounded
        if counter.minion_life:
            yield f"each is a minion with {counter.minion_life} life"
        if counter.sweep_price is not None:
            yield f"a player may take {counter.sweep_price} damage to spread a hit over them"
        if counter.push_cost:
            yield f"a player may pay {counter.push_cost} aether to take 1 off, unless it is full"
        for mark in counter.marks:
            yield f"on reaching {mark.at}, [{self._phrasing.steps(mark.then)}]"
        if counter.overflow:
            yield f"for each that does not fit, [{self._phrasing.steps(counter.overflow)}]"

    def level(self, level: models.Level) -> Iterator[str]:
        yield f"Players have {level.player_life} life, and Gravehold {level.gravehold_life}"
        if level.extra_nemesis_life:
            yield f"The nemesis's life is {level.extra_nemesis_life:+}"
        if level.variant:
            yield f"The nemesis plays by its {level.variant} rules"

    def market(self, market: models.Market) -> Iterator[str]:
        for kind in dict.fromkeys(slot.type for slot in market.slots):
            yield f"{kind}s costing: {_costs([s for s in market.slots if s.type == kind])}"

    def set(self, box: models.Set) -> Iterator[str]:
        content = self._content
        kinds: dict[str, Mapping[str, Any]] = {
            "nemeses": content.nemeses,
            "mages": content.mages,
            "supply cards": content.supply,
            "basic cards": content.basics,
        }
        counts = Counter(
            kind
            for kind, entries in kinds.items()
            for entry in entries.values()
            if content.sets[slug(entry.set)] is box
        )
        yield ", ".join(f"{kind}: {counts[kind]}" for kind in kinds)

    def rules(self, rules: models.Rules) -> Iterator[str]:
        yield f"A hand is {rules.hand_size} cards, and a charge costs {rules.charge_cost}"
        piles = f"{rules.gem_pile} gems, {rules.relic_pile} relics or {rules.spell_pile} spells"
        yield f"A pile holds {piles}"
        for numeral, breach in zip(NUMERALS, rules.breaches, strict=True):
            opening = " / ".join(map(str, breach.open))
            yield f"Breach {numeral}: focus {breach.focus}, open {opening}, damage +{breach.extra}"
        for players, basics in enumerate(rules.basics, 1):
            yield f"Basic cards by tier in a game of {players}: {' / '.join(map(str, basics))}"


def _costs(slots: Sequence[models.MarketSlot]) -> str:
    def cost(low: int, high: int) -> str:
        if high == 99:
            return f"{low} or more" if low else "any"
        return str(low) if low == high else f"{low} to {high}" if low else f"{high} or less"

    return ", ".join(cost(slot.min_cost, slot.max_cost) for slot in slots)
