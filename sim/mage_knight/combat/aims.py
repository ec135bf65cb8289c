"""The goals that the solver can play for."""

from typing import Any

from sim.mage_knight.combat.kernel.terms import N_MEASURES, Goal, Measure
from sim.mage_knight.combat.situation import Situation

_GAINS = (Measure.WIN, Measure.ENEMY_FAME)
HARMS = [Measure.WOUNDS, Measure.UNITS_DESTROYED, Measure.UNITS_WOUNDED]
_COSTS = (Measure.CARDS_TRASHED, Measure.CRYSTALS_SPENT, Measure.UNITS_SPENT, Measure.CARDS_PLAYED)
RANKINGS = {
    "win": (*_GAINS, *HARMS, *_COSTS, Measure.CARD_FAME),
    "safe": (*HARMS, *_GAINS, *_COSTS, Measure.CARD_FAME),
}

_TIE_BREAKING_PRICE = 1e-6


def pack_aims(kit: Any, situation: Situation) -> None:
    aim = kit["aim"]
    if situation.prices is None:
        ranking = RANKINGS[situation.goal]
        aim["goal"] = Goal[situation.goal.upper()]
        aim["n_ranked"] = N_MEASURES
        aim["ranking"][:N_MEASURES] = ranking
    else:
        _rank_by_worth(aim, Goal.PRICES)
        for measure in RANKINGS["win"]:
            price = situation.prices.get(measure.name.lower(), 0.0)
            aim["prices"][measure] = max(price, _TIE_BREAKING_PRICE)
    _rank_by_worth(kit["clean_aim"], Goal.CLEAN)


def _rank_by_worth(aim: Any, goal: Goal) -> None:
    aim["goal"] = goal
    aim["n_ranked"] = 1
    aim["ranking"][0] = Measure.WORTH
