"""The going rate of fame, on made-up tables whose rate is known."""

import pytest

from sim.mage_knight.combat.odds import Cell, EnemyLabel, Table
from sim.studies.fame_for_danger import judge_fame

AT_THE_RATE = {
    f"{p_win} {wounds}": (p_win, wounds, round(2 + wounds + 4 * (1 - p_win)))
    for p_win in (0.5, 0.75, 1)
    for wounds in (0, 1, 2)
}


def judge(enemies):
    labels, cells = {}, []
    for id_, (p_win, wounds, fame) in enemies.items():
        labels[id_] = EnemyLabel(name=id_, pile="green", expansion=None, fame=fame)
        figures = {"p_win": p_win, "p_clean": 0, "expected_wounds": wounds, "expected_fame": 0}
        rest = {"games": 1, "hero": "tovak", "time": "day", "exact": True}
        cells.append(Cell(enemy=id_, **figures, **rest))
    unused = dict.fromkeys(Table.__dataclass_fields__)
    return judge_fame(Table(**unused | {"enemies": labels, "rows": cells}))


def test_the_rate_is_recovered_and_outliers_are_named():
    odd = {"rich": (0.75, 1, 6), "poor": (0.75, 1, 2), "giant": (0, 5, 50)}
    judgement = judge(AT_THE_RATE | odd)
    rate = judgement.rate
    assert (rate.base, rate.per_wound, rate.per_loss) == pytest.approx((2, 1, 4))
    verdicts = {e.enemy: e.verdict for e in judgement.enemies if e.verdict != "fair"}
    assert verdicts == {"rich": "pays too much", "poor": "pays too little", "giant": "out of reach"}


def test_too_few_enemies_are_not_judged():
    judgement = judge(dict(list(AT_THE_RATE.items())[:7]))
    assert {enemy.verdict for enemy in judgement.enemies} == {"not judged"}
