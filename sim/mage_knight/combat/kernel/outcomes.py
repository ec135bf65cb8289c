"""Every result of a chance, with its probability. The order of what is drawn does not matter."""

from sim.core.compiling import compiled
from sim.mage_knight.combat.kernel.chance import WOUND_ODDS, chance_due, fill_urn
from sim.mage_knight.combat.kernel.offers import offer
from sim.mage_knight.combat.kernel.records import Kit
from sim.mage_knight.combat.kernel.terms import DRAW_BITS, Act, Chance
from sim.mage_knight.combat.kernel.workspace import Frame, Workspace


@compiled
def list_outcomes(kit: Kit, work: Workspace, frame: Frame) -> None:
    chance = chance_due(frame.state)
    if chance == Chance.WOUNDS:
        _list_wound_counts(work, frame)
        return
    urn, digits = work.urn, work.digits
    fill_urn(kit, frame.state, chance, urn)
    for place in range(urn.draws):
        digits[place] = 0
    while True:
        work.effort += 1
        _offer_draw(work, frame)
        place = urn.draws - 1
        while place >= 0 and digits[place] == urn.n_kinds - 1:
            place -= 1
        if place < 0:
            return
        digits[place] += 1
        for later in range(place + 1, urn.draws):
            digits[later] = digits[place]


@compiled
def _offer_draw(work: Workspace, frame: Frame) -> None:
    """The kinds in `work.digits`, which stand in rising order."""
    urn, digits = work.urn, work.digits
    left = drawn = alike = 0
    for kind in range(urn.n_kinds):
        left += urn.copies[kind]
    probability = 1.0
    for place in range(urn.draws):
        alike = alike + 1 if place and digits[place] == digits[place - 1] else 0
        copies = urn.copies[digits[place]] - (0 if urn.replaces else alike)
        probability *= copies / left * (place + 1) / (alike + 1)
        left -= 0 if urn.replaces else 1
        drawn |= urn.kinds[digits[place]] << place * DRAW_BITS
    if probability > 0:
        offer(work, frame, Act.LUCK, urn.draws, drawn)
        work.moves[frame.end_move - 1].probability = probability


@compiled
def _list_wound_counts(work: Workspace, frame: Frame) -> None:
    dice = frame.state.wound_rolls
    probability = 1.0
    for _ in range(dice):
        probability *= 1 - WOUND_ODDS
    for wounds in range(dice + 1):
        offer(work, frame, Act.LUCK, wounds, 0)
        work.moves[frame.end_move - 1].probability = probability
        probability *= (dice - wounds) / (wounds + 1) * WOUND_ODDS / (1 - WOUND_ODDS)
