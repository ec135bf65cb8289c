"""What playing one card does to a turn."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from sim.mage_knight import effects as fx
from sim.mage_knight.content import BASIC_COLOURS
from sim.mage_knight.cycling.mana import Mana, payments
from sim.mage_knight.cycling.source import ANY_FACE, FACE_BITS, Demand
from sim.mage_knight.cycling.ways import CONVERSIONS, DOUBLING, Bonus, Way


class Turn(NamedTuple):
    """A turn that seeks points of `measure`, and must also pay what is `owed` of others."""

    measure: str
    owed: tuple[tuple[str, int], ...]
    mana: Mana
    wounds: int
    crystal_colours: frozenset[str] | None
    """None if no card asks which crystals are held."""
    discards: int = 0
    """Cards still to be discarded as a cost."""
    bonuses: tuple[Bonus, ...] = ()


def play(way: Way, turn: Turn) -> Iterator[tuple[Turn, Demand, int]]:
    """Each outcome of a way: the turn after it, the dice that it takes, and its points."""
    extra, lasting = _card_bonus(way.measure, turn.bonuses)
    yield from _play(way._replace(amount=way.amount + extra), turn._replace(bonuses=lasting))
    if lasting != turn.bonuses and way.is_plain:
        # Plain cards are searched in one order, so each may leave a bonus to a later one.
        extra, _ = _card_bonus(way.measure, lasting)
        yield from _play(way._replace(amount=way.amount + extra), turn)


def _play(way: Way, turn: Turn) -> Iterator[tuple[Turn, Demand, int]]:
    held = turn.crystal_colours
    if way.wound_discards > turn.wounds or not {*way.needs_crystals} <= (held or set()):
        return
    taken = tuple(FACE_BITS.get(face, ANY_FACE) for face in way.takes_dice)
    if held is not None:
        held = held.union(BASIC_COLOURS if "basic" in way.crystals else way.crystals)
    bonuses = turn.bonuses + way.bonuses
    amount = way.amount + sum(each.given(turn.wounds) for each in way.per_wound)
    wounds, discards = turn.wounds - way.wound_discards, turn.discards + way.discards
    for left, dice in payments(turn.mana, way.pay):
        mana = Mana(
            tuple(sorted(left.tokens + way.tokens + way.crystals)),
            tuple(sorted(left.dice + way.extra_dice)),
            left.rules.union(way.rules),
        )
        for use in _uses_of_points(way.measure, mana.rules, turn):
            points = amount * (
                1 + (use == "attack" and DOUBLING in mana.rules and not way.elemental)
            )
            debts = ((name, n - points * (name == use)) for name, n in turn.owed)
            owed = tuple(debt for debt in debts if debt[1] > 0)
            after = Turn(turn.measure, owed, mana, wounds, held, discards, bonuses)
            yield after, tuple(sorted(dice + taken)), points * (use == turn.measure)


def may_be_better(new: Turn, old: Turn) -> bool:
    """False only if the new turn is the old one with no more mana."""
    pairs = ((new.mana.tokens, old.mana.tokens), (new.mana.dice, old.mana.dice))
    more_mana = any(Counter(now) - Counter(before) for now, before in pairs)
    return more_mana or new.mana.rules != old.mana.rules or new._replace(mana=old.mana) != old


def _uses_of_points(measure: str, rules: frozenset[str], turn: Turn) -> set[str]:
    """A card's points go whole to one measure (MK-C15), or to none."""
    converted = (CONVERSIONS[rule] for rule in rules if rule in CONVERSIONS)
    uses = {measure, *(new for old, new in converted if old == measure)}
    return uses & {turn.measure, *dict(turn.owed)} or {""}


def _card_bonus(measure: str, bonuses: tuple[Bonus, ...]) -> tuple[int, tuple[Bonus, ...]]:
    """What earlier cards add to a card of this measure, and the bonuses that outlast it."""
    extra, lasting = 0, []
    for bonus in bonuses:
        if isinstance(bonus, fx.MoveCardBonus):
            extra += bonus.amount * (measure == "move")
            used_up = measure == "move" and bonus.cards == "next"
        else:
            extra += {"attack": bonus.attack, "block": bonus.block}.get(measure, 0)
            used_up = measure in ("attack", "block")
        lasting += [bonus] * (not used_up)
    return extra, tuple(lasting)
