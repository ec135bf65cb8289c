"""Each event of a log in words: a phrase that follows its hero's name, or else a sentence."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from sim.core.english import counted, listing, tallied
from sim.core.packing import word_of
from sim.mage_knight.content import FACES, Content
from sim.mage_knight.scenarios.deeds.telling import tell_deed
from sim.mage_knight.scenarios.duel_wording import DuelReport, tell_duel_event
from sim.mage_knight.scenarios.fight_wording import tell_fight_event
from sim.mage_knight.scenarios.kernel.deeds.terms import Told
from sim.mage_knight.scenarios.kernel.fights.terms import Report
from sim.mage_knight.scenarios.kernel.terms import NO_SITE, NONE, Act, Cause, Event
from sim.mage_knight.scenarios.logs import Log, Note
from sim.mage_knight.scenarios.numbering import Numbering


class Voice(NamedTuple):
    """The wording of a part of the kernel that has events of its own.

    `tell` takes the content, its numbering, the event and its three numbers. It gives a phrase
    without a subject, such as `plays March`, or nothing to keep the event out of a replay.
    """

    events: type[IntEnum]
    tell: Callable[[Content, Numbering, int, int, int, int], str]


VOICES = [
    Voice(Report, tell_fight_event),
    Voice(Told, tell_deed),
    Voice(DuelReport, tell_duel_event),
]

_VOICE_OF = {int(event): voice for voice in VOICES for event in voice.events}

SUBJECTS = {
    **dict.fromkeys([Event.TACTIC, Event.USES_TACTIC], "tactics"),
    **dict.fromkeys([Event.HOLDS, Event.GAINS, Event.DISCARDS, Event.DRAWS], "cards"),
    **dict.fromkeys([Event.REVEALED, Event.FACES, Event.DEFEATS], "enemies"),
    **dict.fromkeys([Event.RUIN, Event.WORSHIPS], "ruins"),
    **dict.fromkeys([Event.INTERACTS, Event.BATTLE, Event.CONQUERS], "sites"),
    **dict.fromkeys([Event.RECRUITS, Event.DISBANDS], "units"),
    Event.TILE: "tiles",
    Event.SKILL: "skills",
}
"""The kind of entry that an event's first number stands for."""
HEXES = {
    **dict.fromkeys([Event.TURN, Event.STEP, Event.RETREATS, Event.JOINS], "first"),
    **dict.fromkeys([Event.REVEALED, Event.RUIN, Event.BATTLE, Event.CONQUERS], "second"),
}
"""Which of an event's numbers is a hex."""
LISTED = {
    Event.HOLDS: "holds {}",
    Event.DRAWS: "draws {}",
    Event.DISCARDS: "discards {}",
    Event.FACES: "faces {}",
    Event.DEFEATS: "defeats {}",
    Event.GAINS: "gains {}",
}
"""A run of one of these reads as one phrase."""

_PHRASES = {
    **{event: phrase.format("{name}") for event, phrase in LISTED.items()},
    Event.TACTIC: "takes {name}",
    Event.USES_TACTIC: "uses {name}",
    Event.TURN: "starts a turn on {where}",
    Event.SKIPS: "skips a turn",
    Event.CALLS: "calls the end of the round",
    Event.DUMMY_TURN: "discards {first}, and has {second} left",
    Event.REVEALED: "{name} on {where}",
    Event.STEP: "moves to {where} for {second}",
    Event.RETREATS: "falls back to {where}",
    Event.PLUNDERS: "plunders the village",
    Event.INTERACTS: "interacts at the {name}, starting from {second} influence",
    Event.RECRUITS: "recruits {name}",
    Event.DISBANDS: "loses {name}",
    Event.CONQUERS: "conquers the {name}",
    Event.WORSHIPS: "pays at the {name}",
    Event.FAME: "gains {first} fame ({second})",
    Event.GLADE_HEALS: "loses a wound in the glade",
    Event.LEVEL: "reaches level {first}",
    Event.SKILL: "learns {name}",
    Event.JOINS: "joins the assault on {where}, against {second} of its defenders",
    Event.MINES: "works the mine",
    Event.GOAL: "meets the scenario's goal",
    Event.SCORE: "scores {first}",
}
_WARES = {
    Act.RECRUIT: "a unit",
    Act.BUY_HEALING: "healing",
    Act.BUY_SPELL: "a spell",
    Act.BUY_LESSON: "a lesson",
    Act.BUY_ACTION: "an advanced action",
    Act.BUY_ARTIFACT: "an artifact",
    Act.BUY_ELITE: "an elite unit to join the offer",
}
_CAUSES = {Cause.OWN_CARD: " from an own effect", Cause.WITHDRAWAL: " for the forced withdrawal"}


def event_word(event: int) -> str:
    """As the `events` frame has it."""
    return word_of(_VOICE_OF[event].events(event) if event in _VOICE_OF else Event(event))


def where(log: Log, number: int) -> str:
    """A hex, by what its tile shows. A rampager is no landmark, since it does not stay."""
    laid, (q, r) = log.laid(number), log.place(number)
    site = log.content.sites[laid.site] if laid.site else None
    name = site.name if site and site.role != "rampager" else laid.terrain
    return f"{name} ({q},{r})"


def phrase(log: Log, note: Note) -> str:
    if voice := _VOICE_OF.get(note.event):
        numbers = note.first, note.second, note.third
        return voice.tell(log.content, log.numbering, note.event, *numbers)
    event = Event(note.event)
    if event not in _PHRASES:
        return _worked_out(log, note)
    return _PHRASES[event].format(
        name=log.name(SUBJECTS[event], note.first) if event in SUBJECTS else "",
        where=where(log, getattr(note, HEXES[event])) if event in HEXES else "",
        first=note.first,
        second=note.second,
    )


def _worked_out(log: Log, note: Note) -> str:
    first, second = note.first, note.second
    match note.event:
        case Event.ROUND:
            return f"Round {first}, {'night' if second else 'day'}"
        case Event.SOURCE:
            dice = (face for at, face in enumerate(FACES) for _ in range(first >> 4 * at & 15))
            return f"Source: {', '.join(tallied(dice)) or 'empty'}"
        case Event.TILE:
            name, place = log.name("tiles", first), f"at ({second},{note.third})"
            return f"{name} lies {place}" if note.seat == NONE else f"explores {name} {place}"
        case Event.RUIN:
            ruin = log.content.ruins[log.id("ruins", first)]
            return f"{ruin.name}{' enemies' * (not ruin.altar)} in {where(log, second)}"
        case Event.RESTS:
            return "rests" + f", discarding {counted(first, 'wound')}" * bool(first)
        case Event.BUYS:
            return f"pays {second} influence for {_WARES[Act(first)]}"
        case Event.BATTLE:
            return f"fights {'on' if first == NO_SITE else 'at the'} {where(log, second)}"
        case Event.REPUTATION:
            return f"{'gains' if first > 0 else 'loses'} {abs(first)} reputation ({second:+})"
        case Event.WOUNDS:
            return f"takes {counted(first, 'wound')}{_CAUSES.get(Cause(second), '')}"
        case Event.CRYSTAL:
            return f"gains a {FACES[first]} crystal"
        case Event.NO_ROOM:
            return f"has no room for a fourth {FACES[first]} crystal"
        case Event.RESERVES:
            return f"sets a {FACES[first]} die aside, to spend as a token"
        case Event.ATTACKS_HERO:
            return f"attacks {log.who(first)}, who attends {'fully' if second else 'partly'}"
    return f"drives {log.who(first)} off"


def run_of(log: Log, notes: list[Note]) -> str:
    """Several notes of one `LISTED` event."""
    event = Event(notes[0].event)
    return LISTED[event].format(listing(tallied(log.name(SUBJECTS[event], n.first) for n in notes)))
