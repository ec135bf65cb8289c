"""What each effect that involves no other card adds to a way."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement

from sim.mage_knight import effects as fx
from sim.mage_knight.combat.kernel.terms import Phase
from sim.mage_knight.combat.way import REACHES, UNCHANGED, Bonuses, FoeChange, Gain, Way
from sim.mage_knight.content import BASIC_COLOURS, FACES

_COLOUR_GROUPS = {"basic": BASIC_COLOURS, "non-gold": (*BASIC_COLOURS, "black"), "any": FACES}


class CannotCombineError(Exception):
    """Two effects that the solver cannot play as one."""


@dataclass(frozen=True)
class Palette:
    """The colours worth choosing where an effect leaves the choice."""

    wanted: frozenset[str]
    gold_is_best: bool

    def token_colours(self, group: str) -> tuple[str, ...]:
        allowed = _COLOUR_GROUPS.get(group, (group,))
        if self.gold_is_best and group == "any":
            return ("gold", "black") if "black" in self.wanted else ("gold",)
        return tuple(colour for colour in allowed if colour in self.wanted) or allowed[:1]


def with_points(way: Way, gain: Gain) -> Way:
    had = way.points
    if had is None:
        return way._replace(points=gain)
    if had.kind != gain.kind or had.antiswift != gain.antiswift:
        raise CannotCombineError("it gives points of two kinds at once")
    if had.per and gain.per and had.per != gain.per:
        raise CannotCombineError("it counts two different things")
    had = had._replace(reach=min(had.reach, gain.reach, key=REACHES.index))
    if had.element != gain.element:
        if gain.per or (had.extra and had.extra_element != gain.element):
            raise CannotCombineError("it mixes too many elements")
        return way._replace(
            points=had._replace(extra=had.extra + gain.amount, extra_element=gain.element)
        )
    return way._replace(
        points=had._replace(
            amount=had.amount + gain.amount,
            per=had.per or gain.per,
            bonus=had.bonus + gain.bonus,
            counted_limit=had.counted_limit + gain.counted_limit,
        )
    )


def gain_of(effect: fx.Points, terrain_cost: int) -> Gain:
    gain = Gain(
        type(effect).__name__.lower(),
        effect.amount,
        getattr(effect, "element", "physical"),
        getattr(effect, "reach", "melee"),
        antiswift=getattr(effect, "antiswift", False),
    )
    if effect.per == "terrain-cost":
        return gain._replace(amount=effect.given(terrain_cost))
    if effect.per:
        room = max(0, effect.limit - effect.amount)
        return gain._replace(per=effect.per, bonus=effect.bonus, counted_limit=room)
    return gain


def _more(had: tuple[str, ...], *added: str) -> tuple[str, ...]:
    return tuple(sorted((*had, *added), key=(*FACES, "any").index))


def with_cost(way: Way, *colours: str) -> Way:
    return way._replace(costs=_more(way.costs, *colours))


def with_crystals(way: Way, *colours: str) -> Way:
    return way._replace(crystals=_more(way.crystals, *colours))


def with_mana_effect(way: Way, effect: fx.Effect, palette: Palette) -> Iterator[Way]:
    match effect:
        case fx.Token(colour, count, at_once):
            way = way.marked("AT_ONCE") if at_once else way
            for colours in combinations_with_replacement(palette.token_colours(colour), count):
                yield way._replace(tokens=_more(way.tokens, *colours))
        case fx.Crystal("held", count):
            for held in palette.token_colours("basic"):
                yield with_crystals(way._replace(held=_more(way.held, held)), *[held] * count)
        case fx.Crystal(colour, count):
            for colours in combinations_with_replacement(palette.token_colours(colour), count):
                converts = "PAYS_EXTRA" in way.marks and colour in way.costs
                yield with_crystals(way.marked("CONVERTS") if converts else way, *colours)
        case fx.RollCrystals(dice):
            yield way._replace(crystal_rolls=way.crystal_rolls + dice)
        case fx.ExtraDie(count, True):
            yield way._replace(wild_dice=way.wild_dice + count)
        case fx.ExtraDie(count):
            yield way._replace(extra_dice=way.extra_dice + count)
        case fx.TakeDie(face, reroll):
            if way.takes and reroll != ("REROLLS_TAKEN" in way.marks):
                raise CannotCombineError("it rerolls only some of the dice that it takes")
            way = way.marked("REROLLS_TAKEN") if reroll else way
            yield way._replace(takes=_more(way.takes, face))
        case fx.RerollSource():
            yield way.marked("REROLLS_SOURCE")
        case fx.UnlimitedMana(colour, spell_fame):
            famed = [colour] * (spell_fame or 0) if colour in BASIC_COLOURS else []
            unlimited = _more(way.unlimited, colour)
            yield way._replace(unlimited=unlimited, spell_fame=_more(way.spell_fame, *famed))


MANA_EFFECTS = (
    fx.Token | fx.Crystal | fx.RollCrystals | fx.ExtraDie | fx.TakeDie | fx.RerollSource
    | fx.UnlimitedMana
)  # fmt: skip


def _on_foes(way: Way, target: str, change: FoeChange, picks: int = 1) -> Way:
    had = way.on_all if target == "all" else way.on_picked
    merged = FoeChange(
        had.stops or change.stops,
        had.destroys or change.destroys,
        had.strips | change.strips,
        had.cut + change.cut,
        had.cut_if_fortified + change.cut_if_fortified,
        had.cut_per_resistance + change.cut_per_resistance,
    )
    if target == "all":
        return way._replace(on_all=merged)
    picks = 0 if target == "blocked" else picks
    if (had != UNCHANGED or way.picks) and (picks != way.picks or "CANCELS" in way.marks):
        raise CannotCombineError("its effects on enemies pick their targets in different ways")
    way = way._replace(on_picked=merged, picks=picks)
    return way if picks else way.marked("ON_BLOCKED")


def _with_bonuses(way: Way, more: Bonuses) -> Way:
    return way._replace(bonuses=Bonuses(*map(sum, zip(way.bonuses, more, strict=True))))


def _only_in(way: Way, phase: Phase) -> Way:
    return way._replace(phases=way.phases & {phase})


def with_certain_effect(way: Way, effect: fx.Effect) -> Way:
    """An effect that leaves nothing to choose. One with no bearing on a fight adds nothing."""
    match effect:
        case fx.Discard("wound"):
            return way._replace(wound_discards=way.wound_discards + 1)
        case fx.Discard():
            return way._replace(discards=way.discards + 1)
        case fx.Wound(None):
            return way._replace(wounds=way.wounds + 1)
        case fx.Wound(colour):
            return way._replace(wounds_per_crystal=colour)
        case fx.RollWounds(dice):
            return way._replace(wound_rolls=way.wound_rolls + dice)
        case fx.Stop(enemies, rising_move, unfortified_only):
            marks = ["RISING_MOVE"] * rising_move + ["UNFORTIFIED_ONLY"] * unfortified_only
            return _on_foes(way.marked(*marks), "one", FoeChange(stops=True), enemies)
        case fx.CancelAttack():
            if way.picks or way.on_picked != UNCHANGED:
                raise CannotCombineError("it cancels an attack and also picks an enemy")
            return _only_in(way._replace(picks=1).marked("CANCELS"), Phase.BLOCK)
        case fx.LowerArmor(amount, target, _, True):
            return _on_foes(way, target, FoeChange(cut_per_resistance=amount))
        case fx.LowerArmor(amount, target, if_fortified):
            fortified = amount if if_fortified is None else if_fortified
            return _on_foes(way, target, FoeChange(cut=amount, cut_if_fortified=fortified))
        case fx.Strip(lose, target):
            return _on_foes(way, target, FoeChange(strips=frozenset(lose)))
        case fx.Destroy(target):
            way = _only_in(way, Phase.ATTACK) if target == "one" else way
            return _on_foes(way, target, FoeChange(destroys=True))
        case fx.FollowUp():
            if way.follow_up:
                raise CannotCombineError("it earns two later attacks")
            return way._replace(follow_up=effect).marked("ON_BLOCKED")
        case fx.Rule(rule):
            return way._replace(rules=way.rules | {rule})
        case fx.FirstCardBonus(attack, block):
            return _with_bonuses(way, Bonuses(attack=attack, block=block))
        case fx.MoveCardBonus(amount, cards):
            more = Bonuses(next_move=amount) if cards == "next" else Bonuses(move=amount)
            return _with_bonuses(way, more)
        case fx.UnitBonus(points, armor, fame):
            return _with_bonuses(way, Bonuses(unit_points=points, unit_armor=armor, unit_fame=fame))
        case fx.Fame(amount, True):
            return way._replace(fame_per_enemy=way.fame_per_enemy + amount)
        case fx.Fame(amount):
            return way._replace(fame=way.fame + amount)
        case fx.Reputation(amount):
            return way._replace(reputation=way.reputation + amount)
        case fx.AtCombatStart():
            return _only_in(way._replace(barred_by=way.barred_by | {"attack-made"}), Phase.RANGED)
    return way
