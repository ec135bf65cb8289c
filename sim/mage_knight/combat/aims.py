"""The goals that the solver can play for."""

from typing import Any

from sim.mage_knight.combat.kernel.terms import N_MEASURES, Goal, Measure
from sim.mage_knight.combat.situation import Situation

_GAINS = (Measure.WIN, Measure.ENEMY_FAME)
_HARMS = (Measure.WOUNDS, Measure.UNITS_DESTROYED, Measure.UNITS_WOUNDED)
_COSTS = (Measure.CARDS_TRASHED, Measure.CRYSTALS_SPENT, Measure.UNITS_SPENT, Measure.CARDS_PLAYED)
RANKINGS = {
    "win": (*_GAINS, *_HARMS, *_COSTS, Measure.CARD_FAME),
    "safe": (*_HARMS, *_GAINS, *_COSTS, Measure.CARD_FAME),
}

_SPANS = {
    Measure.WIN: 2,
    Measure.ENEMY_FAME: 2048,
    Measure.WOUNDS: 8192,
    Measure.UNITS_WOUNDED: 32,
    Measure.CRYSTALS_SPENT: 64,
    Measure.UNITS_SPENT: 32,
    Measure.CARDS_PLAYED: 64,
}
"""The measures that a bound estimates, each with a number above its highest value."""

_TIE_BREAKING_PRICE = 1e-6


def pack_aims(kit: Any, situation: Situation) -> None:
    aim = kit["aim"]
    if situation.prices is None:
        ranking = RANKINGS[situation.goal]
        aim["goal"] = Goal[situation.goal.upper()]
        aim["n_ranked"] = N_MEASURES
        aim["ranking"][:N_MEASURES] = ranking
        weight = 1
        for measure in reversed(ranking):
            aim["weights"][measure] = weight
            weight *= _SPANS.get(measure, 1)
    else:
        _rank_by_worth(aim, Goal.PRICES)
        for measure in RANKINGS["win"]:
            price = situation.prices.get(measure.name.lower(), 0.0)
            aim["prices"][measure] = aim["weights"][measure] = max(price, _TIE_BREAKING_PRICE)
    clean = kit["clean_aim"]
    _rank_by_worth(clean, Goal.CLEAN)
    clean["weights"][Measure.WIN] = 1
    clean["weights"][list(_HARMS)] = 2


def _rank_by_worth(aim: Any, goal: Goal) -> None:
    aim["goal"] = goal
    aim["n_ranked"] = 1
    aim["ranking"][0] = Measure.WORTH
