"""Which enemies pay too much or too little fame for their danger.

Danger has two parts: the wounds that a fight costs, and the chance that it is not won. The enemies
themselves set the going rate for each, by a least-squares fit of their fame. An enemy that is
hardly ever beaten is left out, since the table cannot tell how far out of reach it is.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal

import numpy as np

from sim.mage_knight.combat.odds import Cell, Table

LEAST_WIN_RATE = 0.01
NOTABLE_FAME = 1.0
FEWEST_ENEMIES = 8

Verdict = Literal["pays too much", "pays too little", "fair", "out of reach", "not judged"]


@dataclass(frozen=True)
class JudgedEnemy:
    """An enemy's means over heroes and times of day."""

    enemy: str
    name: str
    pile: str
    expansion: str | None
    fame: int
    p_win: float
    p_clean: float
    expected_wounds: float
    fair_fame: float | None = None
    verdict: Verdict = "not judged"

    @property
    def surplus(self) -> float:
        return 0.0 if self.fair_fame is None else self.fame - self.fair_fame


@dataclass(frozen=True)
class GoingRate:
    base: float
    per_wound: float
    per_loss: float
    typical_miss: float
    """The standard deviation of fame around the fit."""


@dataclass(frozen=True)
class Judgement:
    enemies: list[JudgedEnemy]
    rate: GoingRate | None
    """None if too few enemies are in reach to set one."""

    def with_verdict(self, verdict: Verdict) -> list[JudgedEnemy]:
        chosen = [enemy for enemy in self.enemies if enemy.verdict == verdict]
        return sorted(chosen, key=lambda enemy: -abs(enemy.surplus))


def judge_fame(table: Table) -> Judgement:
    enemies = _means(table)
    in_reach = [enemy for enemy in enemies if enemy.verdict != "out of reach"]
    if len(in_reach) < FEWEST_ENEMIES:
        return Judgement(enemies, None)
    dangers = np.array([[1.0, enemy.expected_wounds, 1 - enemy.p_win] for enemy in in_reach])
    fames = np.array([enemy.fame for enemy in in_reach])
    rates = np.linalg.lstsq(dangers, fames)[0]
    fair = dangers @ rates
    miss = float(np.sqrt(((fames - fair) ** 2).sum() / (len(fames) - len(rates))))
    judged = {e.enemy: _judged(e, fame) for e, fame in zip(in_reach, fair.tolist(), strict=True)}
    base, per_wound, per_loss = rates.tolist()
    rate = GoingRate(base, per_wound, per_loss, miss)
    return Judgement([judged.get(enemy.enemy, enemy) for enemy in enemies], rate)


def _means(table: Table) -> list[JudgedEnemy]:
    cells: dict[str, list[Cell]] = defaultdict(list)
    for cell in table.rows:
        cells[cell.enemy].append(cell)
    enemies = []
    for id_, label in table.enemies.items():
        p_win = fmean(cell.p_win for cell in cells[id_])
        enemy = JudgedEnemy(
            id_,
            **vars(label),
            p_win=p_win,
            p_clean=fmean(cell.p_clean for cell in cells[id_]),
            expected_wounds=fmean(cell.expected_wounds for cell in cells[id_]),
            verdict="out of reach" if p_win < LEAST_WIN_RATE else "not judged",
        )
        enemies.append(enemy)
    return enemies


def _judged(enemy: JudgedEnemy, fair_fame: float) -> JudgedEnemy:
    enemy = replace(enemy, fair_fame=fair_fame, verdict="fair")
    if abs(enemy.surplus) < NOTABLE_FAME:
        return enemy
    return replace(enemy, verdict="pays too much" if enemy.surplus > 0 else "pays too little")
