"""What a list of effects gives, roughly, in a few common measures. The bots judge by these."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from sim.mage_knight import effects as fx

Yield = Mapping[str, float]
"""Amounts by the words of a bot's `effect` table. `mana-red` and the like tell a cost's colour."""

POINTS = ("attack", "block", "move", "influence")
_MOST_YIELDS = 64
_USUAL_COUNT = {"enemy": 1.5, "icon": 1.5, "wound": 1.5, "ready-unit": 2, "terrain-cost": 3}
_CHANCE = {"day": 0.5, "night": 0.5, "last-in-fame": 0.2}
_USUAL_ATTACK, _USUAL_ARMOR, _USUAL_GROUP, _USUAL_STEP = 6.0, 7.0, 1.5, 3.0
"""Of an enemy, of a fight and of a hex."""


@lru_cache(1024)
def yields_of(effects: fx.Effects) -> tuple[Yield, ...]:
    """One for each way to make the choices."""
    found: list[Yield] = [{}]
    for effect in effects:
        sums = (_sum(so_far, more) for so_far in found for more in _choices(effect))
        found = _distinct(sums)[:_MOST_YIELDS]
    return tuple(found)


def _distinct(yields: Iterable[Yield]) -> list[Yield]:
    return list({tuple(sorted(each.items())): each for each in yields}.values())


def _sum(first: Yield, second: Yield) -> Yield:
    total = defaultdict(float, first)
    for word, amount in second.items():
        total[word] += amount
    return dict(total)


def _scaled(effects: fx.Effects, factor: float) -> list[Yield]:
    return [{word: factor * n for word, n in each.items()} for each in yields_of(effects)]


def _each_kind(amount: float) -> list[Yield]:
    return [{word: amount} for word in POINTS]


def _choices(effect: fx.Effect) -> list[Yield]:
    match effect:
        case fx.Choose(options=options):
            lists = (each if isinstance(each, tuple) else (each,) for each in options)
            return [found for each in lists for found in yields_of(each)]
        case fx.When():
            return _scaled(effect.effects, _CHANCE.get(effect.condition, 1.0))
        case fx.UpTo():
            return _scaled(effect.effects, min(effect.times, 2))
        case fx.OnTerrain() | fx.PassOn():
            return _scaled(effect.effects, 0.2)
        case fx.Sideways():
            return _each_kind(effect.amount - (effect.card != "wound"))
        case fx.Boost():
            return _each_kind(effect.amount + 2)
        case fx.TrashToRepeat():
            return [{**each, "discard": 1} for each in _each_kind(effect.times + 1)]
        case fx.Lead():
            return [{"attack": effect.attack * 0.6}, {"block": effect.block * 0.6}]
    return [_in_a_fight(effect) or _elsewhere(effect)]


def _amount(points: fx.Points) -> float:
    counted = points.bonus * _USUAL_COUNT.get(points.per, 1) if points.per else 0
    return min(points.limit, points.amount + counted)


def _in_a_fight(effect: fx.Effect) -> Yield | None:
    match effect:
        case fx.Attack():
            n, is_elemental = _amount(effect), effect.element != "physical"
            reach = {
                "ranged": n * (effect.reach != "melee"),
                "siege": n * (effect.reach == "siege"),
            }
            return {"attack": n, "element": n * is_elemental, **reach}
        case fx.Block():
            n = _amount(effect)
            return {"block": n, "element": n * (effect.element != "physical" or effect.antiswift)}
        case fx.Weaken():
            return {"block": _amount(effect)}
        case fx.Stop():
            block = _USUAL_ATTACK * min(effect.enemies, _USUAL_GROUP)
            return {"block": block / (1 + effect.unfortified_only), "element": block / 2}
        case fx.CancelAttack():
            return {"block": _USUAL_ATTACK}
        case fx.Destroy():
            return {"attack": _USUAL_ARMOR, "element": _USUAL_ARMOR}
        case fx.LowerArmor():
            cut = effect.amount * (_USUAL_GROUP if effect.target == "all" else 1)
            return {"attack": cut * (0.6 if effect.per_resistance else 1), "element": cut}
        case fx.Strip():
            return {"attack": min(2.0, len(effect.lose) * 0.75)}
        case fx.FollowUp():
            return {"attack": effect.amount * 0.7}
        case fx.FirstCardBonus():
            return {"attack": effect.attack * 0.6}
        case fx.Banner():
            return {"other": 3 + effect.points + effect.fame + bool(effect.ability)}
        case fx.UnitBonus():
            return {"attack": effect.points, "block": effect.points}
    return None


def _elsewhere(effect: fx.Effect) -> Yield:
    match effect:
        case fx.Move():
            return {"move": _amount(effect)}
        case fx.Influence():
            return {"influence": _amount(effect)}
        case fx.CrystalInfluence():
            return {"influence": effect.amount * 2}
        case fx.TerrainCost():
            return {"terrain": min(3, len(effect.terrains) or 3) * (effect.lower or 2) / 3}
        case fx.Leap():
            return {"leap": min(effect.hexes, 3) * (_USUAL_STEP - effect.move)}
        case fx.Pay():
            return {"mana": 1, f"mana-{effect.mana}": 1}
        case fx.Discard():
            return {"discard": 1} if effect.card == "any" else {"heal": 0.3}
        case fx.Wound() | fx.WoundUnit():
            return {"wound": 1}
        case fx.RollWounds():
            return {"wound": effect.dice / 3}
        case fx.Token() | fx.ExtraDie():
            return {"token": effect.count}
        case fx.UnlimitedMana() | fx.Polarize():
            return {"token": 0.7}
        case fx.Crystal():
            return {"crystal": effect.count}
        case fx.RollCrystals():
            return {"crystal": effect.dice}
        case fx.Heal():
            return {"heal": effect.amount}
        case fx.Draw() | fx.HandLimit():
            return {"draw": effect.amount}
        case fx.Fame():
            return {"fame": effect.amount}
        case fx.Reputation():
            return {"reputation": effect.amount}
        case fx.Ready():
            return {"ready": effect.level}
        case fx.Bond():
            return {"command": 1}
        case fx.TakeDie() | fx.AtCombatStart() | fx.Needs() | fx.OutOfTurn():
            return {}
    return {"other": 1}
