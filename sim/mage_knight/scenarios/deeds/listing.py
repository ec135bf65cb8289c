"""Every use of a content's cards, units and skills, in the order of their numbers."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby

from sim.core.assembling import Unplayable
from sim.mage_knight import effects as fx
from sim.mage_knight.content import FACES, Content
from sim.mage_knight.models import Card
from sim.mage_knight.scenarios.deeds.courses import Course, Speller, refuse_combat
from sim.mage_knight.scenarios.deeds.drafts import Draft
from sim.mage_knight.scenarios.deeds.refusals import check_use
from sim.mage_knight.scenarios.kernel.deeds.terms import POWERED, Bill, Op, Play
from sim.mage_knight.scenarios.kernel.terms import NONE
from sim.mage_knight.scenarios.numbering import Numbering

_RIDERS = frozenset((
    Op.RECRUIT_BONUS, Op.HAND_LIMIT, Op.RETURN_CARD, Op.EXTRA_TURN, Op.WOUND_RIVALS, Op.TURN_DICE,
    Op.HOLD_DIE, Op.CURSE, Op.EXPLOIT, Op.FREEZE, Op.HINDER, Op.OVERLOAD, Op.PASS_ON, Op.RECALL,
    Op.DRAIN, Op.RIVALS_DISCARD, Op.TIRE, Op.STUDY, Op.RALLY,
))  # fmt: skip
"""The steps that the solver passes over, and that still matter once a fight is over."""


@dataclass
class Listed:
    """A use, with the id of its entry. `passed_on` has the uses of each of its PASS_ON steps."""

    draft: Draft
    act: Play
    id: str = ""
    side: int = 0
    side_bill: int = 0
    spell: int = NONE
    passed_on: list[range] = field(default_factory=list)


class Listing:
    """`spans` holds the numbers of an entry's uses, by its kind, its id and the record's field."""

    def __init__(self, content: Content, numbering: Numbering) -> None:
        self.uses: list[Listed] = []
        self.spans: dict[tuple[str, str, str], list[range]] = {}
        self._content, self._terrains = content, numbering.terrains
        self._outside = Speller(content, numbering.terrains)
        self._in_fight = Speller(content, numbering.terrains, in_fight=True)
        for points in (fx.Move(1), fx.Influence(1)):
            self.uses.append(Listed(self._draft(Course((points,))), Play.SIDEWAYS))
        for id_ in sorted(content.cards):
            with self._blaming("card", id_):
                self._add_card(id_, content.cards[id_])
        for id_ in numbering.units:
            with self._blaming("unit", id_):
                self._add_ability("unit", id_, Play.UNIT, content.units[id_].abilities)
        for id_ in numbering.skills:
            with self._blaming("skill", id_):
                self._add_ability("skill", id_, Play.SKILL, content.skills[id_].effects)

    @contextmanager
    def _blaming(self, kind: str, id_: str) -> Iterator[None]:
        first = len(self.uses)
        try:
            yield
            self._add_follow_ups(first)
        except Unplayable as error:
            problem = f"a scenario cannot play this: {error}."
            raise self._content.library.complain(kind, id_, problem) from None

    def _draft(self, course: Course) -> Draft:
        return Draft(course, self._terrains)

    def _add(self, uses: Iterable[Listed]) -> range:
        start = len(self.uses)
        self.uses += uses
        return range(start, len(self.uses))

    def _playable(self, effects: fx.Effects, act: Play, id_: str) -> Iterator[Listed]:
        for course in self._outside.courses(effects):
            draft = self._draft(course)
            check_use(draft, act)
            if draft.wants and not _pays(draft):
                yield Listed(draft, act, id_)

    def _add_card(self, id_: str, card: Card) -> None:
        sides = card.basic, card.powered
        self.spans["card", id_, "sides"] = [
            self._add(_at_its_cost(use, card, side) for use in self._playable(each, Play.CARD, id_))
            for side, each in enumerate(sides)
        ]
        self.spans["card", id_, "riders"] = [
            self._add(self._riders(each, Play.CARD, id_)) for each in sides
        ]
        for banner in card.basic:
            if isinstance(banner, fx.Banner):
                uses = self._playable(banner.ability, Play.UNIT, id_)
                self.spans["card", id_, "banner"] = [self._add(uses)]

    def _add_ability(self, kind: str, id_: str, act: Play, effects: fx.Effects) -> None:
        self.spans[kind, id_, "uses"] = [self._add(self._playable(effects, act, id_))]
        self.spans[kind, id_, "riders"] = [self._add(self._riders(effects, act, id_))]
        if kind == "skill":
            drafts = filter(_pays, map(self._draft, self._outside.courses(effects)))
            self.spans[kind, id_, "payments"] = [self._add(Listed(d, act, id_) for d in drafts)]

    def _riders(self, effects: fx.Effects, act: Play, id_: str) -> Iterator[Listed]:
        """A fight tells only the colour gained, so what is left is what such courses share."""
        drafts = sorted(map(self._draft, self._in_fight.courses(effects)), key=_occasion)
        for _, group in groupby(drafts, _occasion):
            draft, *others = group
            draft.steps = [
                step
                for step in draft.steps
                if step.op in _RIDERS and all(step in other.steps for other in others)
            ]
            if draft.steps:
                yield Listed(draft, act, id_)

    def _add_follow_ups(self, first: int) -> None:
        for use in self.uses[first:]:
            for step in use.draft.steps:
                if isinstance(step.lender, fx.PassOn):
                    refuse_combat(step.lender.effects, "in `pass-on`")
                    uses = self._playable(step.lender.effects, Play.FOLLOW_UP, use.id)
                    use.passed_on.append(self._add(uses))


def _occasion(draft: Draft) -> tuple[int, int, int]:
    """Those with a colour come first, since the first that fits is taken."""
    return -draft.colour, draft.needs, draft.bars


def _pays(draft: Draft) -> bool:
    """Whether it is an answer to PAY, and no play."""
    return any(isinstance(e, fx.Polarize) or getattr(e, "at_once", False) for e in draft.effects)


def _at_its_cost(use: Listed, card: Card, side: int) -> Listed:
    """MK-C10 to MK-C12."""
    draft, use.side = use.draft, side
    extra = draft.bill()
    draft.fields["is_card"] = 1
    if card.colour is None:
        draft.fields["is_trashed"] = side
    elif card.type == "spell":
        use.spell = FACES.index(card.colour)
        draft.pay(card.colour)
        if side == POWERED:
            draft.pay("black")
            draft.costs[Bill.SPELLS] = 1
    elif side == POWERED:
        draft.pay(card.colour)
    use.side_bill = draft.bill() - extra
    return use
