"""Keeping the ways that can matter in a fight, each with the phases in which it can."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sim.mage_knight import effects as fx
from sim.mage_knight.combat.expansion import SIDEWAYS_KINDS, Expander
from sim.mage_knight.combat.inventory import Inventory
from sim.mage_knight.combat.kernel.terms import Phase
from sim.mage_knight.combat.simple_effects import Palette
from sim.mage_knight.combat.way import (
    ALL_PHASES,
    BOOKKEEPING_RULES,
    MANA_RULES,
    NO_BONUSES,
    Gain,
    Item,
    Way,
)
from sim.mage_knight.content import BASIC_COLOURS, FACES

AFTERMATH_RULES = frozenset(("crystals-return", "wounds-are-trashed"))
_FIGHT_PHASES = frozenset((Phase.RANGED, Phase.BLOCK, Phase.ATTACK))
_UNIT_RULES = frozenset(("units-take-no-damage", "units-resist-all"))
_IDLE_BANNERS = (fx.Banner(), fx.Banner(readies=True))
_INFLUENCE_RULES = frozenset(f"influence-as-{kind}block" for kind in ("", "fire-", "ice-"))


@dataclass(frozen=True)
class Repertoire:
    """What can be played in a fight. It is `complete` unless some combinations were left out."""

    ways: list[Way]
    polarizers: list[Item]
    wanted: frozenset[str]
    """The faces that can pay for something."""
    complete: bool


def find_repertoire(inventory: Inventory, cumbersome: bool) -> Repertoire:
    """A first pass finds the colours that are ever due, so that the second offers only those."""
    situation = inventory.situation
    polarizers = [
        Item("skill", id_)
        for id_ in situation.skills
        if any(isinstance(e, fx.Polarize) for e in situation.content.skills[id_].effects)
    ]
    ways, _ = _expand(inventory, Palette(frozenset(), gold_is_best=False))
    ways = list(_Sieve(inventory, ways, cumbersome).relevant(ways))
    wanted = _wanted_faces(inventory, ways, bool(polarizers))
    gold_is_best = not situation.night_rules
    ways, complete = _expand(inventory, Palette(wanted, gold_is_best))
    sieve = _Sieve(inventory, ways, cumbersome)
    kept = [way for way in sieve.relevant(ways) if _has_a_use(way, wanted, sieve.uses_wounds)]
    kept = _without_lesser_mana(kept, gold_is_best)
    return Repertoire([*kept, *sieve.sideways(kept)], polarizers, wanted, complete)


def _expand(inventory: Inventory, palette: Palette) -> tuple[list[Way], bool]:
    arriving = inventory.situation.rules_change_on_arrival
    in_fight = Expander(inventory, palette, on_the_way=False)
    ways = list(in_fight.ways())
    if arriving:
        on_the_way = Expander(inventory, palette, on_the_way=True).ways()
        ways = [way._replace(phases=way.phases - {Phase.MOVE}) for way in ways]
        ways += [way._replace(phases=way.phases & {Phase.MOVE}) for way in on_the_way]
    follow_ups = dict.fromkeys(follow_up_way(way) for way in ways if way.follow_up)
    return [*ways, *follow_ups], in_fight.complete


def follow_up_way(block: Way) -> Way:
    """The attack that a successful block earns."""
    assert block.follow_up is not None
    item = Item("follow-up", block.offer[0] if block.offer else block.item.id)
    gain = Gain("attack", block.follow_up.amount, block.follow_up.element)
    return Way(item, "ability", points=gain, phases=frozenset({Phase.ATTACK}))


def _wanted_faces(inventory: Inventory, ways: list[Way], polarizes: bool) -> frozenset[str]:
    if not any(
        way.costs and (way.points or way.changes_fight or way.hurts or way.draws) for way in ways
    ):
        return frozenset()
    if polarizes:
        return frozenset(FACES)
    situation = inventory.situation
    rules = {rule for way in ways for rule in way.rules}
    wanted = {face for way in ways for face in way.costs + way.takes if face in FACES}
    if wanted & {*BASIC_COLOURS} and (not situation.night or "gold-usable" in rules):
        wanted.add("gold")
    if not situation.night_rules and "black-usable" not in rules:
        wanted.discard("black")
    return frozenset(wanted)


def _has_a_use(way: Way, wanted: frozenset[str], uses_wounds: bool) -> bool:
    if "black" in way.costs and "black" not in wanted and way.spell and len(wanted) < len(FACES):
        return False
    if way.points or way.changes_fight or way.draws or (way.hurts and uses_wounds):
        return True
    if (
        way.extra_dice
        or way.wild_dice
        or way.crystal_rolls
        or way.rerolls
        or way.rules & MANA_RULES
    ):
        return bool(wanted)
    return not wanted.isdisjoint(way.tokens + way.crystals + way.unlimited)


class _Sieve:
    def __init__(self, inventory: Inventory, ways: list[Way], cumbersome: bool) -> None:
        self._inventory = inventory
        self._situation = situation = inventory.situation
        self._rules = {rule for way in ways for rule in way.rules}
        self.uses_wounds = any(
            way.wound_discards or (way.points and way.points.per == "wound") for way in ways
        )
        # Paying a mana for a crystal of its colour gains nothing, unless time or form matters.
        self._converts = situation.rules_change_on_arrival or any(
            way.held or way.rerolls or "AT_ONCE" in way.marks for way in ways
        )
        self._all_siege = "attacks-are-siege" in self._rules
        agile = not self._rules.isdisjoint(("move-as-attack", "move-as-ranged"))
        wings = any("RISING_MOVE" in way.marks for way in ways)
        shoots = "move-as-ranged" in self._rules or (agile and self._all_siege)
        moves = {
            Phase.MOVE: situation.reserve > 0,
            Phase.RANGED: wings or shoots,
            Phase.BLOCK: wings or cumbersome,
            Phase.ATTACK: agile,
        }
        self._move_phases = frozenset(phase for phase, matters in moves.items() if matters)

    def relevant(self, ways: Iterable[Way]) -> Iterator[Way]:
        phases: dict[Way, frozenset[Phase]] = {}
        for way in ways:
            if not self._converts and way.converts:
                continue
            way = self._without_idle_parts(way)
            alone = way.points and (way.changes_fight or way.makes_mana)
            variants = [way, way._replace(points=None)] if alone else [way]
            for variant in variants:
                key = variant._replace(phases=ALL_PHASES)
                phases[key] = phases.get(key, frozenset()) | variant.phases & self._phases(variant)
        return (way._replace(phases=open_in) for way, open_in in phases.items() if open_in)

    def _without_idle_parts(self, way: Way) -> Way:
        if not way.acts_on_foes and way.colour:
            way = way._replace(colour=None)
        if not self._move_phases and way.bonuses != NO_BONUSES:
            way = way._replace(bonuses=way.bonuses._replace(next_move=0, move=0))
        if "crystals-return" in way.rules and not self._situation.crystals:
            way = way._replace(rules=way.rules - {"crystals-return"})
        if not self._inventory.units and way.changes_fight:
            bonuses = way.bonuses._replace(unit_points=0, unit_armor=0, unit_fame=0)
            way = way._replace(rules=way.rules - _UNIT_RULES, bonuses=bonuses)
        if way.banner and self._inventory.banners[way.banner] in _IDLE_BANNERS:
            way = way._replace(banner="")
        return way

    def _phases(self, way: Way) -> frozenset[Phase]:
        allowed = _FIGHT_PHASES if way.acts_on_foes or not self._situation.reserve else ALL_PHASES
        gain = way.points
        if gain is None:
            return self._effect_phases(way) & (allowed | {Phase.AFTER})
        if way.is_chance or way.gains or (gain.amount == 0 and not gain.per):
            return frozenset()
        if gain.kind == "move":
            return self._move_phases & allowed
        if gain.kind == "attack":
            early = gain.reach != "melee" or self._all_siege
            return frozenset({Phase.ATTACK, Phase.RANGED} if early else {Phase.ATTACK})
        useless = gain.kind == "influence" and self._rules.isdisjoint(_INFLUENCE_RULES)
        return frozenset(() if useless else {Phase.BLOCK})

    def _effect_phases(self, way: Way) -> frozenset[Phase]:
        if "ON_BLOCKED" in way.marks or way.wound_rolls:
            return frozenset()
        if not way.changes_fight:
            useful = way.makes_mana or way.draws or way.hurts
            return ALL_PHASES if useful else frozenset()
        rules = way.rules - BOOKKEEPING_RULES
        if rules and rules <= AFTERMATH_RULES and not way.acts_on_foes:
            phases = set(ALL_PHASES)
        elif way.on_picked.stops and way.on_picked._replace(stops=False) == way.on_all:
            phases = {Phase.RANGED, Phase.BLOCK}
        else:
            phases = {Phase.MOVE, *_FIGHT_PHASES}
        helps_to_move = way.gains or way.is_chance or way.bonuses.move or way.bonuses.next_move
        if not (helps_to_move or self._situation.rules_change_on_arrival):
            phases.discard(Phase.MOVE)
        return frozenset(phases)

    def sideways(self, ways: list[Way]) -> Iterator[Way]:
        """Cards laid sideways in ways that filling up a task does not cover."""
        bonuses = [way.bonuses for way in ways]
        for kind in SIDEWAYS_KINDS:
            way = Way(Item("sideways", ""), "sideways", discards=1, points=Gain(kind, 1))
            phases = self._phases(way)
            if kind in ("attack", "block"):
                way = way.marked("FOR_BONUS")
                phases = phases if any(b.attack or b.block for b in bonuses) else frozenset()
            elif kind == "move" and not any(b.next_move or b.move for b in bonuses):
                agile = any(r.startswith("move-as") for r in self._rules)
                phases &= {Phase.BLOCK, Phase.RANGED} if agile else {Phase.BLOCK}
            elif kind == "influence" and self._rules.isdisjoint(
                _INFLUENCE_RULES - {"influence-as-block"}
            ):
                phases = frozenset()
            if phases:
                yield way._replace(phases=phases).marked("CARD")


def _without_lesser_mana(ways: list[Way], gold_is_best: bool) -> list[Way]:
    """Where nothing counts crystals they are as good as tokens, and by day gold is best of all."""
    if any(way.held or way.wounds_per_crystal for way in ways):
        return ways
    alike: dict[Way, dict[tuple[str, ...], Way]] = {}
    for way in ways:
        rest = way._replace(tokens=(), crystals=())
        alike.setdefault(rest, {}).setdefault(tuple(sorted(way.tokens + way.crystals)), way)
    return [
        way
        for choices in alike.values()
        for mana, way in choices.items()
        if not (gold_is_best and (gilded := _as_gold(mana)) != mana and gilded in choices)
    ]


def _as_gold(mana: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted("gold" if face in BASIC_COLOURS else face for face in mana))
