"""One way to play a card, unit or skill, with every choice made but targets and payments."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct

from sim.mage_knight import effects as fx
from sim.mage_knight.combat.kernel.terms import Phase

ALL_PHASES = frozenset(Phase)
REACHES = ("melee", "ranged", "siege")
MANA_RULES = frozenset(("gold-usable", "black-usable", "special-dice-are-wild"))
UNIT_RULES = frozenset(("units-take-no-damage", "units-resist-all"))
BOOKKEEPING_RULES = frozenset(("no-die", "exclusive-draw-used", "recruited"))

remembered = lru_cache(maxsize=4096)
"""For functions of a way alone: the what-ifs of a fight, and a study's fights, share most ways."""


class Item(NamedTuple):
    """A card with all its copies, one unit, a skill, or an attack that a block can earn."""

    kind: str
    id: str
    unit: int = -1


class Gain(NamedTuple):
    """Points of one kind. `extra` ones are in a second element."""

    kind: str
    amount: int
    element: str = "physical"
    reach: str = "melee"
    per: str | None = None
    bonus: int = 0
    counted_limit: int = 0
    antiswift: bool = False
    extra: int = 0
    extra_element: str = "physical"


class FoeChange(NamedTuple):
    stops: bool = False
    destroys: bool = False
    strips: frozenset[str] = frozenset()
    cut: int = 0
    cut_if_fortified: int = 0
    cut_per_resistance: int = 0


class Bonuses(NamedTuple):
    """Lasting bonuses, which add up."""

    attack: int = 0
    block: int = 0
    next_move: int = 0
    move: int = 0
    unit_points: int = 0
    unit_armor: int = 0
    unit_fame: int = 0

    @property
    def for_units(self) -> bool:
        return bool(self.unit_points or self.unit_armor or self.unit_fame)


UNCHANGED = FoeChange()
NO_BONUSES = Bonuses()


class Way(Struct, frozen=True, cache_hash=True, gc=False):
    """Ways are copied and hashed by the thousand, which a struct does faster than a named tuple."""

    item: Item
    mode: str
    others: tuple[Item, ...] = ()
    """Named items that are used up with it."""
    inner_sides: tuple[tuple[Item, str], ...] = ()
    """Those of them that it plays for their effects, each with its side."""
    phases: frozenset[Phase] = ALL_PHASES
    colour: str | None = None
    """The colour that an enemy's resistance may cancel (MK-C40)."""
    marks: frozenset[str] = frozenset()
    """Names of the kernel's traits."""

    costs: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()
    discards: int = 0
    wound_discards: int = 0
    trashes: tuple[Item, ...] = ()
    wounds: int = 0
    wound_rolls: int = 0
    wounds_per_crystal: str | None = None
    spell: str | None = None

    points: Gain | None = None
    fame: int = 0
    fame_per_enemy: int = 0
    reputation: int = 0

    tokens: tuple[str, ...] = ()
    crystals: tuple[str, ...] = ()
    held: tuple[str, ...] = ()
    unlimited: tuple[str, ...] = ()
    spell_fame: tuple[str, ...] = ()
    extra_dice: int = 0
    wild_dice: int = 0
    crystal_rolls: int = 0
    draws: int = 0

    picks: int = 0
    on_picked: FoeChange = UNCHANGED
    on_all: FoeChange = UNCHANGED
    rules: frozenset[str] = frozenset()
    barred_by: frozenset[str] = frozenset()
    required: frozenset[str] = frozenset()
    bonuses: Bonuses = NO_BONUSES
    unit: int = -1
    banner: str = ""
    needs_banner: str = ""
    follow_up: fx.FollowUp | None = None
    offer: tuple[str, ...] = ()
    gains: Item | None = None

    windows: int = 0

    if TYPE_CHECKING:

        def _replace(self, **changes: Any) -> "Way": ...

    else:
        _replace = Struct.__replace__

    @property
    def items(self) -> tuple[Item, ...]:
        """What it uses up. A skill that strengthens a unit comes first, as the scarce part."""
        if self.item.kind == "sideways":
            return ()
        items = (self.item, *self.others)
        return items[::-1] if self.item.kind == "unit" else items

    @property
    def n_cards(self) -> int:
        return sum(item.kind == "card" for item in self.items) + self.discards

    @property
    def trashed(self) -> int:
        return len(self.trashes)

    @property
    def counted(self) -> str | None:
        return self.points.per if self.points else None

    @property
    def counts_crystals(self) -> bool:
        return bool(self.held or self.wounds_per_crystal)

    @property
    def rerolls(self) -> bool:
        return not self.marks.isdisjoint(("REROLLS_TAKEN", "REROLLS_SOURCE"))

    @property
    def is_chance(self) -> bool:
        return bool(self.draws or self.crystal_rolls or self.rerolls)

    @property
    def makes_mana(self) -> bool:
        return bool(
            self.tokens
            or self.crystals
            or self.unlimited
            or self.extra_dice + self.wild_dice + self.crystal_rolls
            or self.rerolls
            or self.rules & MANA_RULES
        )

    @property
    def acts_on_foes(self) -> bool:
        return bool(self.picks) or self.on_picked != UNCHANGED or self.on_all != UNCHANGED

    @property
    def changes_fight(self) -> bool:
        """Whether it does more than give points, mana and fame."""
        return bool(
            self.acts_on_foes
            or self.rules - MANA_RULES - BOOKKEEPING_RULES
            or self.bonuses != NO_BONUSES
            or self.banner
            or self.gains
            or self.follow_up
        )

    @property
    def converts(self) -> bool:
        """Whether it pays a mana only to get a crystal of the same colour."""
        swaps = self.costs == self.crystals != () and not (self.tokens or self.others)
        return (swaps or "CONVERTS" in self.marks) and not (self.points or self.changes_fight)

    @property
    def may_give_fame(self) -> bool:
        earns = self.fame or self.fame_per_enemy or self.spell_fame or self.bonuses.unit_fame
        return bool(earns or self.crystal_rolls)

    @property
    def hurts(self) -> bool:
        return bool(self.wounds or self.wound_rolls or self.wounds_per_crystal)

    def joined_by(self, item: Item) -> "Way":
        return self._replace(others=tuple(sorted((*self.others, item))))

    def marked(self, *marks: str) -> "Way":
        return self._replace(marks=self.marks.union(marks))
