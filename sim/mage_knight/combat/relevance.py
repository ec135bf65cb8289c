"""Keeping the ways that can matter in a fight, each with the phases in which it can."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from sim.mage_knight import effects as fx
from sim.mage_knight.combat.expansion import SIDEWAYS_KINDS, Expander
from sim.mage_knight.combat.facts import (
    Facts,
    Known,
    cost_facts,
    face_bits,
    fight_facts,
    kept_facts,
    raw_facts,
    union,
)
from sim.mage_knight.combat.inventory import Inventory
from sim.mage_knight.combat.kernel.facts import Fact, wanted_faces
from sim.mage_knight.combat.kernel.terms import ANY_COLOUR, Phase
from sim.mage_knight.combat.simple_effects import Palette
from sim.mage_knight.combat.way import (
    ALL_PHASES,
    BOOKKEEPING_RULES,
    MANA_RULES,
    UNIT_RULES,
    Gain,
    Item,
    Way,
)
from sim.mage_knight.content import BASIC_COLOURS, FACES

AFTERMATH_RULES = frozenset(("crystals-return", "wounds-are-trashed"))
_FIGHT_PHASES = frozenset((Phase.RANGED, Phase.BLOCK, Phase.ATTACK))
_IDLE_BANNERS = (fx.Banner(), fx.Banner(readies=True))


@dataclass(frozen=True)
class Repertoire:
    """What can be played in a fight. It is `complete` unless some combinations were left out."""

    ways: list[Way]
    polarizers: list[Item]
    wanted: frozenset[str]
    """The faces that can pay for something."""
    complete: bool
    facts: Facts


def find_repertoire(inventory: Inventory, cumbersome: bool) -> Repertoire:
    """A first pass finds the colours that are ever due, so that the second offers only those."""
    situation = inventory.situation
    skills = situation.content.skills
    polarizers = [Item("skill", id_) for id_ in situation.skills if polarizes(skills[id_].effects)]
    facts = fight_facts(inventory, cumbersome) | Fact.POLARIZES * bool(polarizers)
    ways, _ = _expand(inventory, Palette(frozenset(), gold_is_best=False))
    sieve = Sieve(Known(facts | union(map(raw_facts, ways))), inventory.banners)
    faces = wanted_faces(facts | union(map(cost_facts, sieve.relevant(ways))), not situation.night)
    wanted = frozenset(face for bit, face in enumerate(FACES) if faces >> bit & 1)
    gold_is_best = not situation.night_rules
    ways, complete = _expand(inventory, Palette(wanted, gold_is_best))
    facts |= union(map(raw_facts, ways))
    sieve = Sieve(Known(facts), inventory.banners)
    kept = [way for way in sieve.relevant(ways) if sieve.has_a_use(way, faces)]
    if not any(way.counts_crystals for way in kept):
        kept = without_lesser_mana(kept, gold_is_best)
    known = Known(facts | union(map(kept_facts, kept)))
    kept += Sieve(known, inventory.banners).sideways()
    return Repertoire(kept, polarizers, wanted, complete, known)


def polarizes(effects: fx.Effects) -> bool:
    return any(isinstance(effect, fx.Polarize) for effect in effects)


def _expand(inventory: Inventory, palette: Palette) -> tuple[list[Way], bool]:
    in_fight = Expander(inventory, palette, on_the_way=False)
    on_the_way = Expander(inventory, palette, on_the_way=True)
    ways = list(in_fight.ways())
    if inventory.situation.rules_change_on_arrival:
        ways = [way._replace(phases=way.phases - {Phase.MOVE}) for way in ways]
        ways += [way._replace(phases=way.phases & {Phase.MOVE}) for way in on_the_way.ways()]
    follow_ups = dict.fromkeys(follow_up_way(way) for way in ways if way.follow_up)
    return [*ways, *follow_ups], in_fight.complete and on_the_way.complete


def follow_up_way(block: Way) -> Way:
    """The attack that a successful block earns."""
    assert block.follow_up is not None
    item = Item("follow-up", block.offer[0] if block.offer else block.item.id)
    gain = Gain("attack", block.follow_up.amount, block.follow_up.element)
    return Way(item, "ability", points=gain, phases=frozenset({Phase.ATTACK}))


def needs_black(way: Way) -> bool:
    return bool(way.spell) and "black" in way.costs


class Sieve:
    """A fact is read only where it makes a difference, since the armoury tries each both ways."""

    def __init__(self, facts: Facts, banners: Mapping[str, fx.Banner]) -> None:
        self._facts, self._banners = facts, banners

    def has_a_use(self, way: Way, wanted: int) -> bool:
        if needs_black(way) and not wanted & face_bits(["black"]):
            return False
        served = self.faces_served(way)
        return served is None or bool(served & wanted)

    def faces_served(self, way: Way) -> int | None:
        """For a way that only makes mana, the faces of which one must be wanted."""
        if way.points or way.changes_fight or way.draws:
            return None
        if way.hurts and Fact.NEEDS_WOUNDS in self._facts:
            return None
        if way.extra_dice or way.wild_dice or way.is_chance or way.rules & MANA_RULES:
            return ANY_COLOUR
        return face_bits(way.tokens + way.crystals + way.unlimited)

    @property
    def _rules_change(self) -> bool:
        return Fact.RULES_CHANGE in self._facts

    def _move_phases(self) -> frozenset[Phase]:
        facts = self._facts
        agile, wings = Fact.AGILE in facts, Fact.WINGS in facts
        moves = {
            Phase.MOVE: Fact.RESERVE in facts,
            Phase.RANGED: wings
            or (agile and (Fact.MOVE_AS_RANGED in facts or Fact.ALL_SIEGE in facts)),
            Phase.BLOCK: wings or Fact.CUMBERSOME in facts,
            Phase.ATTACK: agile,
        }
        return frozenset(phase for phase, matters in moves.items() if matters)

    def relevant(self, ways: Iterable[Way]) -> Iterator[Way]:
        phases: dict[Way, frozenset[Phase]] = {}
        for way in ways:
            if way.converts and not (Fact.CONVERTS in self._facts or self._rules_change):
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
        if (way.bonuses.next_move or way.bonuses.move) and not self._move_phases():
            way = way._replace(bonuses=way.bonuses._replace(next_move=0, move=0))
        if "crystals-return" in way.rules and Fact.HAS_CRYSTALS not in self._facts:
            way = way._replace(rules=way.rules - {"crystals-return"})
        helps_units = way.bonuses.for_units or way.rules & UNIT_RULES
        if helps_units and Fact.HAS_UNITS not in self._facts:
            bonuses = way.bonuses._replace(unit_points=0, unit_armor=0, unit_fame=0)
            way = way._replace(rules=way.rules - UNIT_RULES, bonuses=bonuses)
        if way.banner and self._banners[way.banner] in _IDLE_BANNERS:
            way = way._replace(banner="")
        return way

    def _phases(self, way: Way) -> frozenset[Phase]:
        on_the_way = Fact.RESERVE in self._facts and not way.acts_on_foes
        allowed = ALL_PHASES if on_the_way else _FIGHT_PHASES
        gain = way.points
        if gain is None:
            return self._effect_phases(way) & (allowed | {Phase.AFTER})
        if way.is_chance or way.gains or (gain.amount == 0 and not gain.per):
            return frozenset()
        if gain.kind == "move":
            return self._move_phases() & allowed
        if gain.kind == "attack":
            early = gain.reach != "melee" or Fact.ALL_SIEGE in self._facts
            return frozenset({Phase.ATTACK, Phase.RANGED} if early else {Phase.ATTACK})
        useless = gain.kind == "influence" and Fact.INFLUENCE_BLOCKS not in self._facts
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
        if not (helps_to_move or self._rules_change):
            phases.discard(Phase.MOVE)
        return frozenset(phases)

    def sideways(self, kinds: Iterable[str] = SIDEWAYS_KINDS) -> Iterator[Way]:
        """Cards laid sideways in ways that filling up a task does not cover."""
        facts = self._facts
        for kind in kinds:
            way = Way(Item("sideways", ""), "sideways", discards=1, points=Gain(kind, 1))
            phases = self._phases(way)
            if kind in ("attack", "block"):
                way = way.marked("FOR_BONUS")
                phases = phases if Fact.CARD_BONUS in facts else frozenset()
            elif kind == "move" and Fact.MOVE_BONUS not in facts:
                phases &= {Phase.BLOCK, Phase.RANGED} if Fact.AGILE in facts else {Phase.BLOCK}
            elif kind == "influence" and Fact.ELEMENTAL_INFLUENCE not in facts:
                phases = frozenset()
            if phases:
                yield way._replace(phases=phases).marked("CARD")


def without_lesser_mana(ways: list[Way], gold_is_best: bool) -> list[Way]:
    """Where nothing counts crystals they are as good as tokens, and by day gold is best of all."""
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
