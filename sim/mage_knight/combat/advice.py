"""What the other goal would give, and what one more crystal or point would change."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from sim.core.batches import Workers
from sim.core.streams import Indices
from sim.mage_knight import effects as fx
from sim.mage_knight.combat.aims import HARMS
from sim.mage_knight.combat.estimating import Solved, solve_again
from sim.mage_knight.combat.kernel.terms import MAX_CRYSTALS, Measure
from sim.mage_knight.combat.kit import SEARCH_BUDGET, PackedSituation
from sim.mage_knight.combat.odds import WhatIf
from sim.mage_knight.combat.play import Outcome
from sim.mage_knight.combat.situation import Situation
from sim.mage_knight.content import BASIC_COLOURS

_BUDGET = SEARCH_BUDGET // 5
_POSITION_ALLOWANCE = 2 * SEARCH_BUDGET
"""Side questions are skipped where their fights took more positions, or were cut short."""
_ALLOWANCE_WITH_DRAWS = SEARCH_BUDGET // 2
"""Their positions take longer."""
_TOLERANCE = 1e-9


def trades(outcome: Outcome, other: Outcome) -> bool:
    """Whether two plays' results differ in a way that is a matter of taste."""
    harms = ("wounds", "units_destroyed", "units_wounded")
    harm = any(abs(getattr(outcome, name) - getattr(other, name)) > _TOLERANCE for name in harms)
    gain = abs(outcome.win - other.win) + abs(outcome.enemy_fame - other.enemy_fame)
    return harm and gain > _TOLERANCE


def _affordable(solved: Solved, chosen: Indices) -> bool:
    fights = np.flatnonzero(np.bincount(solved.fight_of[chosen]))
    if not (len(chosen) and solved.verdicts["exact"][fights].all()):
        return False
    allowance = _ALLOWANCE_WITH_DRAWS if solved.packed.can_draw else _POSITION_ALLOWANCE
    return bool(solved.verdicts["nodes"][fights].sum() <= allowance)


def _lost_deals(solved: Solved) -> Indices:
    wins = solved.results[solved.fight_of[solved.playable], Measure.WIN]
    lost: Indices = solved.playable[wins < 1 - _TOLERANCE]
    return lost


def under_other_goal(solved: Solved, jobs: Workers) -> Solved | None:
    situation = solved.packed.situation
    chosen = _lost_deals(solved)
    if situation.goal == "win":
        harms = solved.results[:, HARMS].sum(axis=1)[solved.fight_of[solved.playable]]
        chosen = solved.playable[harms > _TOLERANCE]
    if situation.prices is not None or not _affordable(solved, chosen):
        return None
    other = replace(situation, goal="safe" if situation.goal == "win" else "win")
    return solve_again(solved, PackedSituation(other, _BUDGET), chosen, jobs)


def what_if(change: str, solved: Solved) -> WhatIf:
    return WhatIf(change=change, **vars(solved.figures(solved.playable)))


def find_advice(solved: Solved, jobs: Workers) -> tuple[WhatIf, ...] | None:
    """The changes that raise the chance to win or the fame, best first."""
    if not len(_lost_deals(solved)) or not _affordable(solved, solved.playable):
        return None
    before = solved.figures(solved.playable).expected
    helpful = []
    for change, situation in _small_changes(solved.packed):
        packed = PackedSituation(situation, _BUDGET)
        after = what_if(change, solve_again(solved, packed, solved.playable, jobs))
        gains = after.p_win - before.win, after.expected.enemy_fame - before.enemy_fame
        if gains[0] > _TOLERANCE or (gains[0] > -_TOLERANCE and gains[1] > _TOLERANCE):
            helpful.append(after)
    return tuple(sorted(helpful, key=lambda each: (-each.p_win, each.expected_wounds)))


def _small_changes(packed: PackedSituation) -> Iterator[tuple[str, Situation]]:
    situation = packed.situation
    for colour in BASIC_COLOURS:
        if colour in packed.repertoire.wanted and situation.crystals.count(colour) < MAX_CRYSTALS:
            crystals = tuple(sorted((*situation.crystals, colour)))
            yield f"one more {colour} crystal", replace(situation, crystals=crystals)
    gifts: dict[str, fx.Effect] = {
        "attack": fx.Attack(amount=1),
        "block": fx.Block(amount=1),
        "ranged attack": fx.Attack(amount=1, reach="ranged"),
    }
    if situation.site.fortified or any("fortified" in e.abilities for e in packed.tokens.enemies):
        gifts["siege attack"] = fx.Attack(amount=1, reach="siege")
    for name, gift in gifts.items():
        yield f"one more point of {name}", replace(situation, gift=(gift,))
