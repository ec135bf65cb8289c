"""The deck-building rules, L5R-5 to L5R-11."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sim.core.english import counted, listing
from sim.core.names import slug
from sim.l5r.content import ELEMENTS
from sim.l5r.models import MAX_DECK, MAX_PROVINCES, Card
from sim.l5r.setups import Deck

SMALLEST_DECK = 40
SMALLEST_SINGLE_CORE_DECK = 30
LARGEST_DECK = 45
MOST_CONFLICT_CHARACTERS = 10


class Breach(NamedTuple):
    """A broken rule, in a sentence without its capital.

    With a fatal one the deck cannot even be dealt. A shortfall is one that more cards might mend.
    """

    problem: str
    is_fatal: bool = False
    is_shortfall: bool = False


class Splash(NamedTuple):
    """The other clans of a conflict deck, and the influence that they take from its pool."""

    clans: tuple[str, ...]
    spent: int
    pool: int


def copies_in(deck: Deck) -> Counter[str]:
    """All of a deck's cards, by id."""
    return Counter(deck.fixed) + Counter(dict(deck.dynasty)) + Counter(dict(deck.conflict))


class Bag:
    """Cards by id with their numbers of copies, which may or may not make a deck."""

    def __init__(self, cards: Mapping[str, Card], copies: Mapping[str, int]) -> None:
        self._held = [(cards[id_], count) for id_, count in copies.items() if count]
        self._strongholds = self._of_type("stronghold")
        self._roles = self._of_type("role")
        self._clan = self._strongholds[0].clan if len(self._strongholds) == 1 else None

    def breaches(self, smallest: int = SMALLEST_DECK) -> list[Breach]:
        """Every rule that the cards break. Those about clans need one stronghold."""
        return [
            *self._stronghold_and_role(),
            *self._provinces(),
            *self._sizes(smallest),
            *self._copies(),
            *self._clans(),
            *self._roles_needed(),
        ]

    def splash(self) -> Splash:
        foreign = self._foreign("conflict")
        return Splash(
            clans=tuple(sorted({card.clan for card, _ in foreign})),
            spent=sum((card.influence or 0) * count for card, count in foreign),
            pool=sum(card.influence_pool for card in (*self._strongholds, *self._roles)),
        )

    def _of_type(self, type_: str) -> list[Card]:
        return [card for card, count in self._held if card.type == type_ for _ in range(count)]

    def _foreign(self, side: str) -> list[tuple[Card, int]]:
        own = (self._clan, "neutral")
        return [(card, n) for card, n in self._held if card.side == side and card.clan not in own]

    def _stronghold_and_role(self) -> Iterator[Breach]:
        if not self._strongholds:
            yield Breach("it has no stronghold; add one.", is_fatal=True, is_shortfall=True)
        for noun, held in (("stronghold", self._strongholds), ("role", self._roles)):
            if len(held) > 1:
                problem = f"it has {counted(len(held), noun)} ({_names(held)}); keep one."
                yield Breach(problem, is_fatal=True)

    def _provinces(self) -> Iterator[Breach]:
        provinces = self._of_type("province")
        if len(provinces) != MAX_PROVINCES:
            yield Breach(
                f"it has {counted(len(provinces), 'province')}; give it {MAX_PROVINCES}.",
                is_fatal=True,
                is_shortfall=len(provinces) < MAX_PROVINCES,
            )
        elements = Counter[str | None](card.element for card in provinces)
        allowed = Counter[str | None](ELEMENTS)
        allowed.update(role.element for role in self._roles if role.extra_province)
        for element in elements - allowed:
            alike = _names([card for card in provinces if card.element == element])
            missing = listing((each for each in ELEMENTS if not elements[each]), "or")
            yield Breach(
                f"it has {elements[element]} {element} provinces ({alike}) and may have "
                f"{allowed[element]}; " + (f"swap one for {missing}." if missing else "cut one.")
            )

    def _sizes(self, smallest: int) -> Iterator[Breach]:
        for side in ("dynasty", "conflict"):
            size = sum(count for card, count in self._held if card.side == side)
            has = f"its {side} deck has {counted(size, 'card')}"
            if size < smallest:
                problem = f"{has} and needs {smallest}; add {smallest - size}."
                yield Breach(problem, is_shortfall=True)
            elif size > LARGEST_DECK:
                room = f" Even an illegal deck holds at most {MAX_DECK}." * (size > MAX_DECK)
                problem = f"{has} and may have {LARGEST_DECK}; cut {size - LARGEST_DECK}.{room}"
                yield Breach(problem, is_fatal=size > MAX_DECK)
        characters = sum(
            n for card, n in self._held if (card.side, card.type) == ("conflict", "character")
        )
        if characters > MOST_CONFLICT_CHARACTERS:
            yield Breach(
                f"its conflict deck has {characters} characters and may have "
                f"{MOST_CONFLICT_CHARACTERS}; cut {characters - MOST_CONFLICT_CHARACTERS}."
            )

    def _copies(self) -> Iterator[Breach]:
        namesakes: dict[str, list[tuple[Card, int]]] = {}
        for card, count in self._held:
            if card.type not in ("stronghold", "role"):
                namesakes.setdefault(slug(card.name), []).append((card, count))
        for held in namesakes.values():
            copies = sum(count for _, count in held)
            limit = min(1 if card.type == "province" else card.deck_limit for card, _ in held)
            if copies > limit:
                yield Breach(
                    f"it has {counted(copies, 'copy', 'copies')} of {held[0][0].name} and may "
                    f"have {limit}; cut {copies - limit}."
                )

    def _clans(self) -> Iterator[Breach]:
        if self._clan is None:
            return
        own = self._clan.title()
        for side, noun in (("province", "province"), ("dynasty", "dynasty card")):
            for card, _ in self._foreign(side):
                yield Breach(
                    f"{card.name} is a {card.clan.title()} {noun}; use a {own} or neutral one."
                )
        for card, _ in self._foreign("conflict"):
            if card.influence is None:
                yield Breach(
                    f"{card.name} has no influence cost, so only a {card.clan.title()} deck may "
                    "hold it; take it out."
                )
        clans, spent, pool = self.splash()
        if len(clans) > 1:
            others = listing(clan.title() for clan in clans)
            yield Breach(f"its conflict deck has cards of {others}; keep one clan beside {own}.")
        if spent > pool:
            yield Breach(
                f"its cards of other clans cost {spent} influence and it has {pool}; "
                f"cut {spent - pool} influence.",
                is_shortfall=not self._roles,
            )

    def _roles_needed(self) -> Iterator[Breach]:
        traits = {trait for role in self._roles for trait in role.traits}
        for card, _ in self._held:
            if card.needs_role and card.needs_role not in traits:
                yield Breach(
                    f"{card.name} needs a {card.needs_role} role; take one, or take the card out.",
                    is_shortfall=not self._roles,
                )


def _names(cards: list[Card]) -> str:
    return listing(dict.fromkeys(card.name for card in cards))
