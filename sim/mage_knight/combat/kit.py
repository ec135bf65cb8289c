"""A situation packed for the kernel, with the tables that turn its numbers back into names."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from sim.core.errors import InputError
from sim.core.records import Records, layout, words_before, zeros
from sim.mage_knight.combat.aims import pack_aims
from sim.mage_knight.combat.facts import face_bits, union
from sim.mage_knight.combat.inventory import Inventory
from sim.mage_knight.combat.kernel.facts import Fact
from sim.mage_knight.combat.kernel.records import Kit, Option
from sim.mage_knight.combat.kernel.terms import (
    MAX_BANNERS,
    MAX_DRAWS,
    MAX_ITEMS,
    MAX_OPTIONS,
    MAX_RIVALS,
    MAX_UNITS,
    N_GAINS_AND_HARMS,
    Phase,
    Rule,
    Window,
)
from sim.mage_knight.combat.packing import (
    counts,
    lesser_amount,
    mana_swaps,
    pack_banners,
    pack_option,
    rivals_of,
    rule_bits,
    unit_body,
)
from sim.mage_knight.combat.relevance import AFTERMATH_RULES, find_repertoire
from sim.mage_knight.combat.scheduling import Scheduler, schedule
from sim.mage_knight.combat.situation import Situation
from sim.mage_knight.combat.tokens import TokenTable, count_icons
from sim.mage_knight.combat.way import Item, Way, remembered
from sim.mage_knight.content import BASIC_COLOURS, FACES, WOUND
from sim.mage_knight.duels.kernel.terms import MOST_ICONS

SEARCH_BUDGET = 20_000_000
"""The positions that one search may visit."""
PATIENCE = 300
"""The positions after which a search is long enough for priced bounds to pay for themselves."""
_PATIENCE_WITH_DRAWS = 100
"""So many times more, since each result of a draw is a small search of its own."""


class PackedSituation:
    """`items[n]` is the item that bit n stands for, and `ways[n]` the way behind option n."""

    def __init__(self, situation: Situation, budget: int = SEARCH_BUDGET) -> None:
        self.situation = situation
        self.inventory = inventory = Inventory(situation)
        self.tokens = TokenTable(situation)
        cumbersome = any("cumbersome" in enemy.abilities for enemy in self.tokens.enemies)
        self.repertoire = find_repertoire(inventory, cumbersome)
        scheduler = Scheduler(self.repertoire.facts, inventory.banners)
        ways = schedule(scheduler, self._tightened(self.repertoire.ways))
        self.complete = self.repertoire.complete and len(ways) <= MAX_OPTIONS
        if len(ways) > MAX_OPTIONS:
            simplest = set(sorted(ways, key=lambda way: len(way.others))[:MAX_OPTIONS])
            ways = [way for way in ways if way in simplest][:MAX_OPTIONS]
        self.ways = ways
        self.can_draw = any(way.draws for way in ways)
        self._number_items()
        self.array = zeros(Kit)
        kit = self.array[0]
        kit["budget"] = budget
        kit["patience"] = PATIENCE * (_PATIENCE_WITH_DRAWS if self.can_draw else 1)
        pack_aims(kit, situation)
        self.tokens.pack(kit)
        self._pack_rules(kit)
        self._pack_start(kit["start"])
        self._pack_units(kit)
        self._pack_options(kit)
        for name, mask in self._item_masks().items():
            kit[name] = mask

    def copy_array(self) -> Records:
        """As bytes, and without the room for more options: NumPy would copy field by field."""
        used = 8 * words_before(Kit, "options") + len(self.ways) * layout(Option).itemsize
        copy = zeros(Kit)
        copy.view(np.uint8)[:used] = self.array.view(np.uint8)[:used]
        return copy

    def ignore_costs(self) -> None:
        """Stop the search at the gains and harms, unless the costs can decide a card's fame."""
        if not any(way.may_give_fame for way in self.ways) and not self.inventory.banners:
            self.array[0]["aim"]["n_ranked"] = N_GAINS_AND_HARMS

    def _tightened(self, ways: list[Way]) -> list[Way]:
        """Drop what only splits equal positions, and cap counts by what the tokens can give."""
        counts_spells = Fact.COUNTS_SPELLS in self.repertoire.facts
        icons = max(map(count_icons, self.tokens.enemies), default=MOST_ICONS)
        tightened = []
        for way in ways:
            if way.points and way.points.per == "icon":
                limit = min(way.points.counted_limit, way.points.bonus * icons)
                way = way._replace(points=way.points._replace(counted_limit=limit))
            if max(way.draws, way.crystal_rolls) > MAX_DRAWS // 2:
                names = " with ".join(dict.fromkeys(item.id for item in way.items))
                raise InputError(
                    f"{names} would draw or roll more than {MAX_DRAWS // 2} at once, which is past "
                    "the solver's limit. Lower the amount, or leave one of them out."
                )
            tightened.append(way._replace(spell=None) if way.spell and not counts_spells else way)
        return tightened

    def _number_items(self) -> None:
        inventory = self.inventory
        self._earned: Counter[Item] = Counter()
        blockers = {way.item for way in self.ways if way.follow_up}
        for way in self.ways:
            if way.item.kind == "follow-up":
                self._earned[way.item] = sum(inventory.counts[item] for item in blockers)
        self.items = list((inventory.counts + self._earned).elements())
        if len(self.items) > MAX_ITEMS or len(inventory.units) > MAX_UNITS:
            raise InputError(
                f"A fight holds at most {MAX_ITEMS} cards, units and skills, the draw pile and the "
                f"offer included, and {MAX_UNITS} units. Shorten --deck, --draw-pile or --offer."
            )
        self.masks: dict[Item, int] = defaultdict(int)
        for bit, item in enumerate(self.items):
            self.masks[item] |= 1 << bit

    def mask_of(self, cards: Mapping[str, int], taken: int = 0) -> int:
        """The first copies of some cards that are not yet taken."""
        mask = 0
        for id_, count in cards.items():
            free = self.masks[Item(WOUND if id_ == WOUND else "card", id_)] & ~taken
            for _ in range(count):
                mask |= free & -free
                free &= free - 1
        return mask

    def _of_kind(self, kind: str) -> int:
        return union(mask for item, mask in self.masks.items() if item.kind == kind)

    def _pack_rules(self, kit: Any) -> None:
        situation = self.situation
        kit["hero_armor"] = situation.level.armor
        kit["hand_limit"] = situation.level.hand_limit
        kit["night"] = situation.night_rules
        kit["night_on_the_way"] = situation.night
        kit["reserve"] = situation.reserve
        kit["useful_faces"] = face_bits(FACES if self._any_face_helps else self.repertoire.wanted)
        kit["possible_rules"] = rule_bits({rule for way in self.ways for rule in way.rules})
        kit["cards"] = self._of_kind("card")
        kit["units"] = self._of_kind("unit")
        kit["barred_units"] = self._barred_units()
        kit["copies"][: len(self.items)] = [self.masks[item] for item in self.items]

    @property
    def _any_face_helps(self) -> bool:
        wild = any(way.wild_dice or "special-dice-are-wild" in way.rules for way in self.ways)
        return wild or bool(self.repertoire.polarizers)

    def _barred_units(self) -> int:
        """MK-C27. A recruit takes the bond if it is free, or has just become so."""
        situation, inventory = self.situation, self.inventory
        if not situation.site.units_barred:
            return 0
        bonded = sum(troop.bonded for troop in situation.units)
        joins_bond = inventory.bonds > bonded or (bonded and not inventory.free_command_tokens)
        barred = [n for n, troop in enumerate(situation.units) if not troop.bonded]
        barred += [] if joins_bond else [unit.unit for unit in inventory.recruits]
        return union(1 << unit for unit in barred)

    def _pack_start(self, start: Any) -> None:
        situation, inventory = self.situation, self.inventory
        unhurt = [n for n, troop in enumerate(situation.units) if not troop.wounded]
        ready = union(1 << n for n in unhurt if not situation.units[n].spent)
        start["ready"] = ready | self._of_kind("skill")
        start["shields"] = union(1 << n for n in unhurt) & ~self._barred_units()
        start["unit_wounds"] = len(situation.units) - len(unhurt)
        owned = self.mask_of(Counter((*(situation.hand or ()), *inventory.deck)))
        on_offer = union(self.masks[item] for item in inventory.offered) & ~owned
        start["offer"] = on_offer | self._of_kind("follow-up")
        start["die_uses"] = not situation.die_used
        start["rules"] = Rule.DIE_USED * situation.die_used
        start["tokens"] = counts(situation.mana)
        start["crystals"] = start["own_crystals"] = counts(situation.crystals, BASIC_COLOURS)

    def _pack_units(self, kit: Any) -> None:
        banners = self.inventory.banners
        if len(banners) >= MAX_BANNERS:
            raise InputError(f"A fight holds fewer than {MAX_BANNERS} kinds of banner.")
        pack_banners(kit["banners"], banners.values())
        for item in self.inventory.units:
            kit["unit_bodies"][item.unit] = unit_body(self.situation.content.units[item.id])
        for number, troop in enumerate(self.situation.units):
            if troop.banner:
                kit["start"]["banners"][number] = list(banners).index(troop.banner) + 1

    def _pack_options(self, kit: Any) -> None:
        siblings = defaultdict(list)
        for way in self.ways:
            siblings[way.item, way.others].append(way)
        banners = list(self.inventory.banners)
        places = {way: place for place, way in enumerate(self.ways)}
        for record, way in zip(kit["options"], self.ways, strict=False):
            pack_option(record, way, self.masks, banners)
            same_items = siblings[way.item, way.others] + siblings.get((way.item, ()), [])
            record["lesser"] = lesser_amount(way, same_items)
            rivals = [places[rival] for rival in rivals_of(way, same_items)][:MAX_RIVALS]
            record["rivals"][: len(rivals)] = rivals
            record["n_rivals"] = len(rivals)
        makers = [way for way in self.ways if way.makes_mana]
        all_swaps = mana_swaps(makers, any(way.counts_crystals for way in makers))
        for record, swaps in zip(kit["options"], all_swaps, strict=False):
            record["swaps"] = swaps
        kit["n_options"] = len(self.ways)
        kit["n_mana_options"] = len(makers)

    def _item_masks(self) -> dict[str, int]:
        """Each mask holds the first item of every way that passes a test."""
        masks = dict.fromkeys(ITEM_TESTS, 0)
        for way in self.ways:
            for name in _tests_passed(way):
                masks[name] |= self.masks[way.items[0]]
        polarizers = union(self.masks[item] for item in self.repertoire.polarizers)
        masks["polarizers"] = polarizers
        masks["subtle_items"] |= polarizers
        if any(
            not way.rules.isdisjoint(("attacks-are-siege", "move-as-ranged")) for way in self.ways
        ):
            masks["ranged_items"] |= self._of_kind("card")
        return masks


@remembered
def _tests_passed(way: Way) -> list[str]:
    return [name for name, test in ITEM_TESTS.items() if way.items and test(way)]


def _orders(way: Way, phases: set[Phase]) -> bool:
    """Whether the order of the tasks in these phases matters while a way can be played."""
    affects_later_tasks = "MIXED" in way.marks and (
        "ON_BLOCKED" not in way.marks or way.on_picked.destroys
    )
    return not phases.isdisjoint(way.phases) and bool(
        affects_later_tasks
        or way.hurts
        or way.windows & (Window.BETWEEN | Window.DIE_SPENT)
        or way.counted in ("enemy", "ready-unit", "wound")
    )


ITEM_TESTS: dict[str, Callable[[Way], object]] = {
    "subtle_items": lambda way: (
        way.held
        or way.rerolls
        or way.wounds_per_crystal
        or "AT_ONCE" in way.marks
        or {*way.takes} - {"any"}
        or (way.hurts and way.windows & Window.BETWEEN)
    ),
    "spending_items": lambda way: (
        way.wounds_per_crystal or (way.hurts and way.windows & Window.BETWEEN)
    ),
    "ranged_items": lambda way: (
        Phase.RANGED in way.phases and (way.points or way.windows & Window.BETWEEN)
    ),
    "effect_items": lambda way: way.windows & ~(Window.MANA_DUE | Window.SALVAGE),
    "salvage_items": lambda way: way.windows & Window.SALVAGE,
    "weakening_items": lambda way: way.points and way.points.kind == "weaken",
    "rider_items": lambda way: "ON_BLOCKED" in way.marks,
    "chance_items": lambda way: "CHANCE" in way.marks,
    "reopening_items": lambda way: way.marks & {"CHANCE", "REOPENS"},
    "reroll_items": lambda way: "REROLLS_SOURCE" in way.marks,
    "mana_items": lambda way: way.makes_mana,
    "dice_items": lambda way: way.takes or way.extra_dice or way.wild_dice or way.rerolls,
    "wild_dice_items": lambda way: way.wild_dice,
    "any_order_items": lambda way: "ANY_ORDER" in way.marks and way.points,
    "attack_orderers": lambda way: _orders(way, {Phase.RANGED, Phase.ATTACK}),
    "block_orderers": lambda way: _orders(way, {Phase.BLOCK}),
    "wound_items": lambda way: (
        way.hurts
        or way.wound_discards
        or way.banner
        or "WOUNDS_UNIT" in way.marks
        or way.counted == "wound"
    ),
    "wound_trashers": lambda way: "wounds-are-trashed" in way.rules,
    "aftermath_items": lambda way: way.rules & AFTERMATH_RULES,
}
