"""Writing the uses of cards, units and skills into the kernel's records."""

from typing import Any

from sim.core.errors import InputError
from sim.mage_knight import effects as fx
from sim.mage_knight.content import Content
from sim.mage_knight.scenarios.deeds.listing import Listed, Listing
from sim.mage_knight.scenarios.deeds.loans import loans_of
from sim.mage_knight.scenarios.kernel.deeds.terms import MAX_STEPS, MAX_USES, Op, Partner
from sim.mage_knight.scenarios.kernel.terms import MAX_KINDS, NONE
from sim.mage_knight.scenarios.numbering import Numbering

_PLAIN_PARTNERS = (Partner.NONE, Partner.SIDEWAYS, Partner.BOOST)
_NOT_PLAIN = frozenset((
    Op.FAR_REACH, Op.EXTRA_TURN, Op.REROLL_SOURCE, Op.READY_ALL, Op.ROLL_CRYSTALS, Op.READY,
    Op.BANNER, Op.LEAP, Op.GAIN, Op.RECRUIT, Op.RECALL, Op.TRASH_WOUNDS, Op.DRAIN,
))  # fmt: skip


def pack_deeds(record: Any, content: Content, numbering: Numbering) -> None:
    """Fill a zeroed `Deeds` record."""
    listing, loans = Listing(content, numbering), loans_of(content)
    n_steps = sum(len(use.draft.steps) for use in listing.uses)
    n_skills = len(loans.content.skills)
    if len(listing.uses) > MAX_USES or n_steps > MAX_STEPS or n_skills > MAX_KINDS:
        raise InputError(
            "The cards, units and skills have more uses outside combat than a scenario has room "
            "for. Load fewer, or give them fewer choices."
        )
    numbers = {"card": numbering.cards, "unit": numbering.units, "skill": numbering.skills}
    kinds = numbering.cards | numbering.units | numbering.skills
    first_step = 0
    for number, use in enumerate(listing.uses):
        _pack_use(record["uses"][number], use, kinds.get(use.id, 0), first_step)
        passed_on = iter(use.passed_on)
        for op, amount, detail, mask, lender in use.draft.steps:
            if lender:
                mask = loans.numbers.get(lender, NONE)
            if op == Op.PASS_ON:
                span = next(passed_on)
                amount, detail = span.start, span.stop
            record["steps"][first_step] = op, amount, detail, mask
            first_step += 1
    for (kind, id_, field), spans in listing.spans.items():
        ends = [(span.start, span.stop) for span in spans]
        record[f"{kind}s"][numbers[kind][id_]][field] = ends if len(ends) > 1 else ends[0]
    _pack_traits(record, content, numbering)
    record["first_loan"] = len(content.skills)
    record["skills"]["each_turn"][len(content.skills) : n_skills] = 1


def _pack_use(record: Any, use: Listed, kind: int, first_step: int) -> None:
    draft = use.draft
    ops = {step.op for step in draft.steps}
    counts_wounds = any(row == "wounds_per_crystal" for row, _ in draft.rows)
    fields = {
        **draft.fields,
        "needs": draft.needs,
        "bars": draft.bars,
        "wants": draft.wants,
        "bill": draft.bill(),
        "side_bill": use.side_bill,
        "act": use.act,
        "kind": kind,
        "side": use.side,
        "spell": use.spell,
        "colour": draft.colour,
        "is_plain": (
            draft.fields["partner"] in _PLAIN_PARTNERS and not (ops & _NOT_PLAIN or counts_wounds)
        ),
        "ops": sum(1 << op for op in ops),
    }
    for name, value in fields.items():
        record[name] = int(value)
    for (row, place), count in draft.rows.items():
        record[row][place] = count
    record["steps"] = first_step, first_step + len(draft.steps)
    if leap := draft.leap:
        avoided = draft.terrain_mask(leap.avoids)
        record["leap"] = leap.hexes, leap.free, leap.move, leap.assault, avoided


def _pack_traits(record: Any, content: Content, numbering: Numbering) -> None:
    for id_, card in content.cards.items():
        readies = any(isinstance(effect, fx.Banner) and effect.readies for effect in card.basic)
        record["cards"][numbering.cards[id_]]["banner_readies"] = readies
    for id_, number in numbering.units.items():
        record["units"][number]["recruit_fame"] = content.units[id_].recruit_fame
        record["units"][number]["recruit_reputation"] = content.units[id_].recruit_reputation
    for id_, number in numbering.skills.items():
        record["skills"][number]["each_turn"] = content.skills[id_].use != "round"
