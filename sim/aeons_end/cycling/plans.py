"""The mage and the plans that a question is about, read from the arguments of `sim.cycle`."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from sim.aeons_end.assembling import NUMERALS
from sim.aeons_end.content import Content
from sim.aeons_end.kernel.terms import LAST_STEP, N_PILES
from sim.aeons_end.models import Mage
from sim.core.errors import InputError
from sim.core.names import NameIndex, slug, split_list

GAIN = "gain:"
"""Marks the action of gaining a card for free."""
MAX_TURNS = 40
MAX_PLANS = 8
MAX_STEPS = 40
_ENTRIES_KEPT = 256
_SPARE = NameIndex.of_words("use of --spare aether", ("breaches", "none"))
_DISCARD = NameIndex.of_words("--discard order", ("best-first", "best-last"))
_LUCK = {
    "shuffle-deck", "return-turn-card", "next", "nemesis-tier", "nemesis-deck", "turn-cards",
    "nemesis-turn-cards", "own-turn-cards", "player-next", "milled-tier",
}  # fmt: skip
"""The effects and counts through which a shuffle or the turn order reaches the mage."""


class Step(NamedTuple):
    """`act` is buy, focus, open or charge."""

    act: str
    card: str = ""
    breach: int | None = None


Plan = tuple[str, ...]
"""The ids of steps."""


@dataclass(frozen=True)
class Study:
    content: Content
    mage: str
    ally: str | None
    plans: tuple[Plan, ...]
    steps: Mapping[str, Step]
    turns: int
    spare_to_breaches: bool
    best_first: bool

    def name(self, id_: str) -> str:
        if id_.startswith(GAIN):
            return f"free {self.name(id_.removeprefix(GAIN))}"
        if id_ in self.content.cards:
            return self.content.cards[id_].name
        act, _, breach = self.steps.get(id_, Step(id_))
        return act if breach is None else f"{act} {NUMERALS[breach]}"

    def bought(self, plan: Plan) -> list[str]:
        return list(dict.fromkeys(id_ for id_ in plan if self.steps[id_].card))

    def cards(self, plan: Plan) -> list[str]:
        """Every card that the mage can come to own."""
        mage = self.content.mages[self.mage]
        return list(dict.fromkeys([*map(slug, mage.hand + mage.deck), *self.bought(plan)]))

    def depends_on_luck(self, plan: Plan) -> bool:
        cards = (self.content.cards[id_] for id_ in self.cards(plan))
        ability = self.content.mages[self.mage].ability
        return any(_LUCK & words_in(effects) for effects in (ability, *cards))


@lru_cache(_ENTRIES_KEPT)
def words_in(effects: Hashable) -> frozenset[str]:
    """The words that an entry, or a list of effects, is written with."""

    def walk(value: object) -> Iterator[str]:
        if isinstance(value, str):
            yield slug(value)
        elif isinstance(value, dict):
            yield from walk([item for key, item in value.items() if key not in ("name", "aliases")])
        elif isinstance(value, list | tuple):
            for item in value:
                yield from walk(item)

    return frozenset(walk(msgspec.to_builtins(effects)))


def read_study(content: Content, given: Mapping[str, Any]) -> Study:
    if given["mage"] is None:
        raise InputError("There is no mage. Name one, such as --mage kadir.")
    mage = content.index("mage").find(given["mage"])
    if not 1 <= given["turns"] <= MAX_TURNS:
        raise InputError(f"--turns must be from 1 to {MAX_TURNS}, not {given['turns']}.")
    if given["solo"] and given["ally"] is not None:
        raise InputError("A mage who plays --solo has no --ally. Keep one.")
    ally = next(id_ for id_ in content.mages if id_ != mage)
    if given["ally"] is not None and (ally := content.index("mage").find(given["ally"])) == mage:
        raise InputError("--ally names the mage again. Name another, or play --solo.")
    steps = _possible_steps(content)
    aliases = {id_: (card.name, *card.aliases) for id_, card in content.cards.items()}
    index = NameIndex("supply card or step", dict.fromkeys(steps, ()) | aliases)
    found = ([index.find(name) for name in names] for names in _typed_plans(given))
    plans = tuple(tuple(_with_breaches(content.mages[mage], steps, plan)) for plan in found)
    study = Study(
        content,
        mage,
        None if given["solo"] else ally,
        plans,
        steps,
        given["turns"],
        _SPARE.find(given["spare"]) == "breaches",
        _DISCARD.find(given["discard"]) == "best-first",
    )
    for plan in plans:
        _check_plan(study, plan)
    return study


def _possible_steps(content: Content) -> dict[str, Step]:
    steps = {act: Step(act) for act in ("focus", "open", "charge")}
    for breach, numeral in enumerate(NUMERALS):
        steps |= {slug(f"{act} {numeral}"): Step(act, "", breach) for act in ("focus", "open")}
    return steps | {id_: Step("buy", id_) for id_ in content.supply}


def _typed_plans(given: Mapping[str, Any]) -> list[list[str]]:
    others = given["plans"]
    typed = [given["buy"], *others] if given["buy"] or not others else others
    if len(typed) > MAX_PLANS:
        raise InputError(f"At most {MAX_PLANS} plans are compared, not {len(typed)}. Name fewer.")
    return [[name for name in split_list(plan) if slug(name) != "none"] for plan in typed]


def _with_breaches(mage: Mage, steps: Mapping[str, Step], plan: list[str]) -> Iterator[str]:
    """A bare focus or open means the lowest breach that the plan's earlier steps leave closed."""
    closed = {breach: step for breach, step in enumerate(mage.breaches) if isinstance(step, int)}
    for id_ in plan:
        act, _, breach = steps.get(id_, Step("buy"))
        if act not in ("focus", "open"):
            yield id_
            continue
        breach = min(closed, default=None) if breach is None else breach
        if breach not in closed:
            which = "" if breach is None else f" {NUMERALS[breach]}"
            raise InputError(
                f"By the step {id_}, {mage.name} has no closed breach{which}. Leave that step out."
            )
        closed[breach] += 1
        if act == "open" or closed[breach] > LAST_STEP:
            del closed[breach]
        yield slug(f"{act} {NUMERALS[breach]}")


def _check_plan(study: Study, plan: Plan) -> None:
    content = study.content
    if len(plan) > MAX_STEPS:
        raise InputError(f"A plan has at most {MAX_STEPS} steps, not {len(plan)}. Shorten it.")
    for id_ in set(plan) - study.steps.keys():
        raise InputError(f"{id_} is not for sale. `sim list aeons-end card` shows the supply.")
    if (piles := len(study.bought(plan))) > N_PILES:
        raise InputError(f"A market has {N_PILES} piles, but a plan buys from {piles}. Name fewer.")
    for id_, count in Counter(plan).items():
        card = study.steps[id_].card
        if card and count > (pile := getattr(content.rules, f"{content.cards[card].type}_pile")):
            raise InputError(
                f"The pile of {card} holds {pile}, but a plan buys {count}. Buy fewer."
            )
