"""One course of effects as the fields and steps of a use."""

from collections import Counter
from typing import NamedTuple

from sim.core.assembling import Unplayable, member, word_for
from sim.mage_knight import effects as fx
from sim.mage_knight.combat.kernel.terms import Rule
from sim.mage_knight.content import BASIC_COLOURS, FACES
from sim.mage_knight.scenarios.deeds.courses import COLOUR_GROUPS, Course
from sim.mage_knight.scenarios.kernel.deeds.terms import (
    MAX_DUE,
    Bill,
    Boon,
    Count,
    Fact,
    Mend,
    Op,
    Partner,
    Place,
    Suit,
)
from sim.mage_knight.scenarios.kernel.terms import NONE, CardType, Stage

_MOVING = 1 << Stage.MOVING | 1 << Stage.JOINING
_TRADING = 1 << Stage.INTERACTING | 1 << Fact.SPENDS_INFLUENCE
_ALWAYS = 1 << Fact.ALWAYS
_WANTS = {
    **dict.fromkeys((Op.LOWER_COSTS, Op.SET_COSTS, Op.LOWER_COST_ONCE, Op.FAR_REACH), _MOVING),
    **dict.fromkeys((Op.DISCOUNT, Op.RECRUIT_BONUS), 1 << Stage.INTERACTING),
    **dict.fromkeys((Op.READY, Op.READY_ALL), 1 << Fact.SPENT_UNIT),
    **dict.fromkeys((Op.DRAIN, Op.TIRE, Op.HINDER, Op.RIVALS_DISCARD), 1 << Fact.HAS_RIVALS),
    **dict.fromkeys((Op.BOON, Op.GIVE_WOUND), 0),
    Op.TRASH_WOUNDS: 1 << Fact.HAND_WOUND,
}
"""When a step does any good. The rest always may."""
_RULES_OUTSIDE_COMBAT = (
    Rule.GOLD_USABLE | Rule.BLACK_USABLE | Rule.SPECIAL_DICE_ARE_WILD | Rule.CRYSTALS_RETURN
    | Rule.WOUNDS_ARE_TRASHED
)  # fmt: skip
_COUNTS = {"wound": Count.WOUND, "ready-unit": Count.READY_UNIT, "terrain-cost": Count.TERRAIN_COST}
_MENDS = {None: Mend.READY, "instead": Mend.READY_OR_HEAL, "too": Mend.READY_AND_HEAL}
_BARE_OPS = {
    fx.FarReach: Op.FAR_REACH,
    fx.DaySight: Op.DAY_SIGHT,
    fx.ExtraTurn: Op.EXTRA_TURN,
    fx.RerollSource: Op.REROLL_SOURCE,
    fx.Recruit: Op.RECRUIT,
    fx.DrainCrystals: Op.DRAIN,
    fx.GiveWound: Op.GIVE_WOUND,
    fx.Curse: Op.CURSE,
    fx.Exploit: Op.EXPLOIT,
    fx.FreezeSource: Op.FREEZE,
    fx.LendDie: Op.LEND_CRYSTAL,
}
_ENDLESS = 99


class Step(NamedTuple):
    op: Op
    amount: int = 0
    detail: int = 0
    mask: int = 0
    lender: fx.PassOn | fx.Overload | None = None


class Draft:
    """`fields` and `rows` are named as in the `Use` record."""

    def __init__(self, course: Course, terrains: dict[str, int]) -> None:
        self.effects = course.effects
        self.needs, self.bars, self.wants = course.needs, course.bars | 1 << Stage.WAITING, 0
        self.fields: Counter[str] = Counter()
        self.rows: Counter[tuple[str, int]] = Counter()
        self.costs: Counter[int] = Counter()
        """By their shifts in a bill."""
        self.steps: list[Step] = []
        self.leap: fx.Leap | None = None
        self.colour = NONE
        self._terrains = terrains
        for effect in course.effects:
            for add in (self._points, self._mana, self._lasting, self._others, self._world):
                add(effect)
        self.steps.sort(key=lambda step: step.op not in (Op.TOKENS, Op.CRYSTALS))

    def bill(self) -> int:
        if max(self.costs.values(), default=0) > MAX_DUE:
            raise Unplayable(f"one use pays over {MAX_DUE} of one cost; make it cheaper")
        return sum(count << shift for shift, count in self.costs.items())

    def pay(self, colour: str) -> None:
        self.rows["mana", FACES.index(colour)] += 1
        self.costs[Bill.MANA + 4 * FACES.index(colour)] += 1

    def terrain_mask(self, ids: tuple[str, ...]) -> int:
        return sum(1 << self._terrains[id_] for id_ in {*ids})

    def _gain(self, wants: int, **amounts: int) -> None:
        self.fields.update(amounts)
        self.wants |= wants if any(amount > 0 for amount in amounts.values()) else 0

    def _step(self, op: Op, amount: int = 0, detail: int = 0, mask: int = 0) -> None:
        """Some steps are one with an earlier one of their kind, and grow by the amount."""
        self.wants |= _WANTS.get(op, _ALWAYS)
        adds_up = op == Op.TURN_DICE or (op, detail) == (Op.READY, Mend.LEVELS)
        for place, had in enumerate(self.steps):
            if adds_up and (had.op, had.detail) == (op, detail):
                self.steps[place] = had._replace(amount=had.amount + amount)
                return
        self.steps.append(Step(op, amount, detail, mask))

    def _points(self, effect: fx.Effect) -> None:
        match effect:
            case fx.Move(amount, bonus, per, limit) | fx.Influence(amount, bonus, per, limit):
                kind = word_for(effect)
                self.fields[kind] += amount
                self.fields[f"gives_{kind}"] = 1
                self.wants |= _MOVING if kind == "move" else _TRADING
                if per in _COUNTS:
                    self._count(_COUNTS[per], bonus, max(0, limit - amount))
            case fx.CrystalInfluence(amount):
                self.fields["gives_influence"] = 1
                self.needs |= 1 << Stage.INTERACTING
                self.wants |= sum(1 << Fact.CRYSTAL + n for n in range(len(BASIC_COLOURS)))
                self._count(Count.CRYSTAL_COLOUR, amount, _ENDLESS)
            case fx.Sideways(_, card, no_die):
                self.fields["is_card"] = 1
                self.bars |= no_die << Fact.DIE_USED
                self.fields["rules"] |= Rule.NO_DIE * no_die
                if card == "wound":
                    return self._points(fx.Discard("wound"))
                self._partner(Partner.SIDEWAYS)
                self.fields["suit"] = FACES.index(card) if card in FACES else Suit[card.upper()]
            case fx.Discard(card):
                self.fields["wound_discards" if card == "wound" else "discards"] += 1
                self.costs[Bill.WOUNDS if card == "wound" else Bill.CARDS] += 1
            case fx.Wound(None):
                self.fields["wounds"] += 1
            case fx.Wound(colour):
                self.rows["wounds_per_crystal", FACES.index(str(colour))] += 1
            case fx.WoundUnit():
                self.fields["wounds_unit"] = 1
        if isinstance(effect, fx.Wound) and effect.rivals_too:
            self._step(Op.WOUND_RIVALS, 0, FACES.index(c) if (c := effect.per_crystal) else NONE)

    def _count(self, per: Count, bonus: int, most: int) -> None:
        if self.fields["per"] not in (Count.NOTHING, per):
            raise Unplayable("it counts two different things; use `choose`")
        self.fields["per"] = per
        self.fields.update(bonus=bonus, most_bonus=most)

    def _partner(self, partner: Partner, **fields: int) -> None:
        if self.fields["partner"]:
            raise Unplayable("one use plays two other cards; use `choose`")
        self.fields.update(fields, partner=partner)
        self.wants |= _ALWAYS * (partner != Partner.SIDEWAYS)

    def _mana(self, effect: fx.Effect) -> None:
        match effect:
            case fx.Pay(colour):
                self.pay(colour)
            case fx.Token(colour, count) if colour in COLOUR_GROUPS:
                faces = sum(1 << FACES.index(each) for each in COLOUR_GROUPS[colour])
                self.fields["free_tokens"] += count
                self.fields["free_faces"] |= faces
                self._step(Op.TOKENS, count, 0, faces)
            case fx.Crystal("basic", count):
                self.fields["free_crystals"] += count
                self._step(Op.CRYSTALS, count)
            case fx.Token(colour, count) | fx.Crystal(colour, count):
                self.rows[f"{word_for(effect)}s", FACES.index(colour)] += count
                self.wants |= _ALWAYS
                self._tint(colour)
            case fx.RollCrystals(dice):
                self._step(Op.ROLL_CRYSTALS, dice)
            case fx.ExtraDie(count, is_wild):
                self._gain(_ALWAYS, **{"wild_dice" if is_wild else "extra_dice": count})
            case fx.TakeDie():
                self._take_die(effect)
            case fx.UnlimitedMana(colour, fame):
                self.fields["unlimited"] |= 1 << FACES.index(colour)
                self.wants |= _ALWAYS
                if fame and colour != "black":
                    self.rows["spell_fame", FACES.index(colour)] += fame

    def _tint(self, colour: str) -> None:
        if self.colour == NONE:
            self.colour = FACES.index(colour)

    def _take_die(self, effect: fx.TakeDie) -> None:
        if self.fields["takes_dice"] and self.fields["rerolls_dice"] != effect.reroll:
            raise Unplayable("it rerolls only some of the dice that it takes; use `choose`")
        if effect.reroll and effect.then:
            raise Unplayable("a die is either rerolled or kept; drop `reroll` or `then`")
        self.fields["takes_dice"] += 1
        self.fields["rerolls_dice"] = effect.reroll
        self.bars |= (not effect.reroll) << Fact.DIE_FORSWORN
        self.wants |= _ALWAYS * effect.reroll
        if effect.face == "any":
            self.costs[Bill.ANY_DIE] += 1
        else:
            self.costs[Bill.DICE + 4 * FACES.index(effect.face)] += 1
            self._tint(effect.face)
        if effect.then:
            self._step(*((Op.TURN_DICE, 1) if effect.then == "turned" else (Op.HOLD_DIE, 0)))

    def _lasting(self, effect: fx.Effect) -> None:
        match effect:
            case fx.Rule(name):
                rule = member(Rule, name)
                self.fields["rules"] |= rule
                self.wants |= _ALWAYS * bool(rule & _RULES_OUTSIDE_COMBAT)
            case fx.FirstCardBonus(attack, block):
                self._gain(0, attack_bonus=attack, block_bonus=block)
            case fx.MoveCardBonus(amount, cards):
                self._gain(_MOVING, **{"next_" * (cards == "next") + "move_bonus": amount})
            case fx.Banner():
                self.needs |= 1 << Fact.HAS_UNIT
                self._step(Op.BANNER)
            case fx.UnitBonus(points, armor, fame):
                self._gain(0, unit_points=points, unit_armor=armor, unit_fame=fame)
            case fx.Fame(amount, True):
                self._gain(0, fame_per_enemy=amount)
            case fx.Fame(amount):
                self._gain(_ALWAYS, fame=amount)
            case fx.Reputation(amount):
                self._gain(_ALWAYS, reputation=amount)

    def _others(self, effect: fx.Effect) -> None:
        match effect:
            case fx.Draw(amount, exclusive):
                self._gain(1 << Fact.HAS_DECK, draws=amount)
                self.bars |= exclusive << Fact.DREW
                self.fields["rules"] |= Rule.EXCLUSIVE_DRAW_USED * exclusive
            case fx.Boost(amount):
                self._partner(Partner.BOOST, boost=amount, repeats=1, repeated_side=1)
            case fx.TrashToRepeat(side, times):
                self._partner(Partner.REPEAT, repeats=times, repeated_side=side == "powered")
            case fx.TrashToGain(own, others, offer, to):
                self._partner(Partner.TRASH, own_crystals=own, other_crystals=others)
                if offer:
                    self._step(Op.GAIN, member(CardType, offer), member(Place, to))
            case fx.CastFromOffer():
                self._partner(Partner.CAST, repeats=1)
            case fx.BorrowUnit():
                self._partner(Partner.BORROW, repeats=1)
            case fx.Heal(amount, True):
                self._step(Op.TRASH_WOUNDS, amount)
            case fx.Heal(amount):
                self._gain(1 << Fact.WOUNDED, healing=amount)
            case fx.Ready(level, "all"):
                self._step(Op.READY_ALL, level)
            case fx.Ready(level, units, healing):
                self._step(Op.READY, level, Mend.LEVELS if units == "total" else _MENDS[healing])
                self.wants |= bool(healing) << Fact.WOUNDED_UNIT
        if isinstance(effect, fx.Heal) and effect.famed:
            self._step(Op.BOON, effect.amount, Boon.FAMED_HEALING)
        if isinstance(effect, fx.Heal) and effect.draws:
            self._step(Op.BOON, 1, Boon.HEALING_DRAWS)

    def _world(self, effect: fx.Effect) -> None:
        match effect:
            case fx.TerrainCost():
                self._terrain_cost(effect)
            case fx.Leap():
                self.leap = effect
                self.needs |= 1 << Stage.MOVING
                self._step(Op.LEAP)
            case fx.Harvest(once):
                self._step(Op.BOON, 1 if once else _ENDLESS, Boon.HARVESTS)
                self.wants |= _MOVING
            case fx.Discount(amount, reputation):
                self._step(Op.DISCOUNT, amount, reputation)
            case fx.RecruitBonus(fame, reputation):
                self._step(Op.RECRUIT_BONUS, fame, reputation)
            case fx.Rally(level, price):
                self._step(Op.RALLY, price, level)
            case fx.Study(price, to):
                self._step(Op.STUDY, price, member(Place, to))
            case fx.BuySpell(to):
                paid = self.effects[self.effects.index(effect) - 1]
                assert isinstance(paid, fx.Pay)
                self._step(Op.GAIN, CardType.SPELL, member(Place, to), 1 << FACES.index(paid.mana))
            case fx.ReturnCard(to, discard):
                price = (None, "card", "card-or-wound").index(discard)
                self._step(Op.RETURN_CARD, member(Place, to), price)
            case fx.Recall(cards, chosen):
                self._step(Op.RECALL, cards, chosen)
            case fx.HandLimit(amount):
                self._step(Op.HAND_LIMIT, amount)
            case fx.ClaimDie(tokens):
                self._step(Op.HOLD_DIE, tokens)
            case fx.OutOfTurn():
                self.bars &= ~(1 << Stage.WAITING)
            case fx.RivalsDiscard(steal):
                self._step(Op.RIVALS_DISCARD, steal)
            case fx.SpendRivalUnits(level):
                self._step(Op.TIRE, level)
            case fx.Hinder(amount, maximum):
                self._step(Op.HINDER, amount, maximum)
            case fx.Overload(amount):
                self.steps.append(Step(Op.OVERLOAD, amount, lender=effect))
            case fx.PassOn():
                self.wants |= _ALWAYS
                self.steps.append(Step(Op.PASS_ON, lender=effect))
            case _ if type(effect) in _BARE_OPS:
                self._step(_BARE_OPS[type(effect)])

    def _terrain_cost(self, effect: fx.TerrainCost) -> None:
        mask = self.terrain_mask(effect.terrains or (*self._terrains,))
        self.fields["changes_costs"] = 1
        if effect.to is None:
            op = Op.LOWER_COST_ONCE if effect.only == "one-hex" else Op.LOWER_COSTS
            self._step(op, effect.lower, effect.minimum, mask)
        elif effect.lower or effect.minimum or effect.only:
            raise Unplayable("`to` cannot stand beside `lower`, `minimum` or `only`")
        else:
            self._step(Op.SET_COSTS, effect.to, bool(effect.terrains), mask)
