"""A fight's events in words."""

from collections.abc import Iterable
from itertools import groupby

from sim.core.english import counted, listing, tallied
from sim.mage_knight.combat.kernel.terms import Origin, Phase
from sim.mage_knight.content import FACES, Content
from sim.mage_knight.scenarios.deeds.loans import loans_of
from sim.mage_knight.scenarios.kernel.fights.terms import Code, Report
from sim.mage_knight.scenarios.kernel.terms import MAX_KINDS
from sim.mage_knight.scenarios.logs import Log, Note
from sim.mage_knight.scenarios.numbering import Numbering

_ORIGINS = {Origin.UNLIMITED: "mana", Origin.TOKEN: "token", Origin.CRYSTAL: "crystal"}
_PHASES = {Phase.RANGED: "from afar", Phase.BLOCK: "in defence", Phase.ATTACK: "in attack"}
_VERBS = {
    Report.PHASE: "fights",
    Report.PLAYS: "plays",
    Report.SPENDS: "spends",
    Report.SIDEWAYS: "spends",
    Report.PAYS: "pays",
}
_RESULTS = {
    Report.SUMMONED: "meets the summoned {}",
    Report.BLOCKS: "blocks {}",
    Report.STRIKES_DOWN: "fells {}",
    Report.HAND_LOST: "is {}",
    Report.TAKES: "takes {} from the offer",
}
_HARMS = ("shields with {}", "has {} wounded", "has {} killed")


def tell_fight_event(
    content: Content, numbering: Numbering, event: int, first: int, second: int, third: int
) -> str:
    words = _words(content, numbering, event, first, second, third)
    return (
        f"{_VERBS[Report(event)]} {words}" if event in _VERBS else _result(event, second, [words])
    )


def tell_fight(log: Log, notes: Iterable[Note]) -> str:
    """A stretch of a fight, as one sentence."""
    steps: list[str] = []
    phase = ""
    plays: dict[bool, list[str]] = {False: [], True: []}

    def close(*results: str) -> None:
        nonlocal phase
        means = [f"plays {' + '.join(plays[False])}"] * bool(plays[False])
        means += [f"pays {listing(tallied(plays[True]))}"] * bool(plays[True])
        if means or results:
            steps.append(phase + listing([*means, *results]))
            phase, plays[False], plays[True] = "", [], []

    for (event, second), run in groupby(notes, lambda note: (note.event, note.second)):
        numbers = [(note.first, note.second, note.third) for note in run]
        if event == Report.SIDEWAYS:
            numbers = [(sum(first for first, _, _ in numbers), second, 0)]
        words = [_words(log.content, log.numbering, event, *three) for three in numbers]
        if event == Report.PHASE:
            close()
            phase = f"{words[-1]} "
        elif event in _VERBS:
            plays[event == Report.PAYS] += words
        else:
            close(_result(event, second, words))
    close()
    return "; ".join(steps)


def _result(event: int, second: int, names: list[str]) -> str:
    phrase = _HARMS[second] if event == Report.UNIT_HIT else _RESULTS[Report(event)]
    return phrase.format(listing(tallied(names)))


def _words(
    content: Content, numbering: Numbering, event: int, first: int, second: int, third: int
) -> str:
    match event:
        case Report.PHASE:
            return _PHASES.get(Phase(first), "at the end")
        case Report.PLAYS:
            return _item(content, numbering, first) + " powered" * second + " (trashed)" * third
        case Report.SPENDS:
            return _item(content, numbering, first) + (" (trashed)" if second else " (spent)")
        case Report.SIDEWAYS:
            return f"{counted(first, 'card')} {'spent' if second else 'sideways'}"
        case Report.PAYS:
            return f"{FACES[first]} {_ORIGINS.get(Origin(second), 'die')}"
        case Report.UNIT_HIT:
            return _item(content, numbering, Code.UNIT + first)
        case Report.HAND_LOST:
            return "knocked out" if first else "paralyzed"
        case Report.TAKES:
            return _item(content, numbering, first)
    return content.enemies[[*numbering.enemies][first]].name


def _item(content: Content, numbering: Numbering, code: int) -> str:
    kind = code % MAX_KINDS
    if code < Code.UNIT:
        return content.card_name([*numbering.cards][kind])
    if code < Code.SKILL:
        return content.units[[*numbering.units][kind]].name
    if code < Code.EARNED:
        return sorted(loans_of(content).content.skills.items())[kind][1].name
    return "the attack that a block earned"
