"""A fight's events in words."""

from collections.abc import Iterable
from itertools import groupby

from sim.core.english import counted, listing, tallied
from sim.mage_knight.combat.kernel.terms import Phase
from sim.mage_knight.content import Content
from sim.mage_knight.models import Enemy
from sim.mage_knight.phrases import points
from sim.mage_knight.scenarios.deeds.loans import loans_of
from sim.mage_knight.scenarios.deeds.telling import mana_words
from sim.mage_knight.scenarios.kernel.fights.terms import Code, Report
from sim.mage_knight.scenarios.kernel.terms import MAX_KINDS
from sim.mage_knight.scenarios.logs import Log, Note
from sim.mage_knight.scenarios.numbering import Numbering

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
    Report.BLOCKS: "blocks {} with {second} of {third} needed",
    Report.STRIKES_DOWN: "fells {} with {second} of {third} needed",
    Report.STRUCK: "is hit by {} for {second}",
    Report.HAND_LOST: "is {}",
    Report.TAKES: "takes {} from the offer",
}
_HARMS = ("shields with {}", "has {} wounded", "has {} killed")


def tell_fight_event(
    content: Content, numbering: Numbering, event: int, first: int, second: int, third: int
) -> str:
    words = _words(content, numbering, event, first, second, third)
    if event in _VERBS:
        return f"{_VERBS[Report(event)]} {words}"
    return _result(event, second, third, [words])


def tell_fight(log: Log, notes: Iterable[Note]) -> list[str]:
    """A stretch of a fight: a phrase for each attack, block and hit."""
    steps: list[str] = []
    phase, plays, payments = "", list[str](), list[str]()

    def close(*results: str) -> None:
        nonlocal phase
        means = [f"plays {' + '.join(plays)}"] * bool(plays)
        means += [f"pays {listing(payments)}"] * bool(payments)
        if means or results:
            steps.append(phase + "; ".join([*means, *results]))
            phase, plays[:], payments[:] = "", [], []

    for (event, second, third), run in groupby(notes, lambda n: (n.event, n.second, n.third)):
        firsts = [note.first for note in run]
        firsts = [sum(firsts)] if event == Report.SIDEWAYS else firsts
        words = [_words(log.content, log.numbering, event, each, second, third) for each in firsts]
        if event == Report.PHASE:
            close()
            phase = f"{words[-1]} "
        elif event in _VERBS:
            (payments if event == Report.PAYS else plays).extend(words)
        elif event in (Report.UNIT_HIT, Report.HAND_LOST) and steps and not plays:
            steps[-1] += f"; {_result(event, second, third, words)}"
        else:
            close(_result(event, second, third, words))
    close()
    return steps


def enemy_in_brief(enemy: Enemy) -> str:
    """As its token shows it, without what a site adds."""
    attacks = [points("attack", each.amount, each.element) for each in enemy.attacks]
    traits = [*sorted(enemy.abilities), *(f"resists {each}" for each in sorted(enemy.resistances))]
    facts = [f"armor {enemy.armor}", *(attacks or ["summons"]), *traits]
    return f"{enemy.name} ({', '.join(facts)})"


def _result(event: int, second: int, third: int, names: list[str]) -> str:
    phrase = _HARMS[second] if event == Report.UNIT_HIT else _RESULTS[Report(event)]
    if event == Report.STRIKES_DOWN and not second:
        phrase = "destroys {}"
    return phrase.format(listing(tallied(names)), second=second, third=third)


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
            return counted(first, "discard") if second else f"{counted(first, 'card')} sideways"
        case Report.PAYS:
            return mana_words(first, second)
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
