"""Every card, unit and skill outside combat, with the sheets' values."""

import pytest

from tests.scenarios.cases import read_cases, run
from tests.scenarios.position import content_with

CASES = list(read_cases())


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.play} | {case.setup}")
def test_entry(case):
    run(case)


def test_every_entry_has_a_case():
    content = content_with()
    sides = {f"{id_} {side}" for id_ in content.cards for side in ("basic", "powered")}
    assert {*sides, *content.units, *content.skills} == {case.name for case in CASES}
