"""Logged games as tidy frames."""

from collections.abc import Iterable, Iterator
from typing import Any

import polars as pl

from sim.core.packing import word_of
from sim.mage_knight.content import FACES
from sim.mage_knight.scenarios.kernel.terms import DUMMY, NO_SITE, NONE, Act, Cause, Event
from sim.mage_knight.scenarios.logs import Log, Note
from sim.mage_knight.scenarios.wording import HEXES, SUBJECTS, event_word, phrase

_WHEN = {"game": pl.Int64, "round": pl.Int16, "turn": pl.Int16, "seat": pl.Int16, "hero": pl.String}
_PLACE = dict.fromkeys(("q", "r"), pl.Int16)
_AMOUNTS = {
    **dict.fromkeys([Event.FAME, Event.REPUTATION, Event.WOUNDS, Event.RESTS], "first"),
    **dict.fromkeys([Event.LEVEL, Event.SCORE, Event.DUMMY_TURN], "first"),
    **dict.fromkeys([Event.STEP, Event.BUYS, Event.INTERACTS, Event.JOINS], "second"),
}
_ACTIONS = {
    Event.RESTS: "rest",
    Event.INTERACTS: "interact",
    Event.BATTLE: "fight",
    Event.WORSHIPS: "altar",
    Event.ATTACKS_HERO: "attack-hero",
}
_COUNTED = {Event.STEP: "steps", Event.TILE: "explored", Event.DEFEATS: "defeated"}
_SUMMED = {Event.STEP: "move", Event.WOUNDS: "wounds", Event.FAME: "fame_gained"}
_TOTALS = ("hand", "hand_wounds", *_COUNTED.values(), *_SUMMED.values())
_STANDING = ("fame", "reputation", "level")


def events(logs: Iterable[Log]) -> pl.DataFrame:
    """One row for each event.

    Columns: `game`, `round` (0 for the set-up), `turn` (the seat's own so far in the round), `seat`
    (from 1), `hero` (or `dummy`), `event`, `subject` (the id of what it is about), `q`, `r`,
    `amount` and `text`. Those that do not apply are null.
    """
    schema = {**_WHEN, "event": pl.String, "subject": pl.String, **_PLACE}
    rows = [_event(log, note) for log in logs for note in log.notes]
    return pl.DataFrame(rows, {**schema, "amount": pl.Int32, "text": pl.String})


def turns(logs: Iterable[Log]) -> pl.DataFrame:
    """One row for each turn of a hero, up to that hero's next.

    Columns: `game`, `round`, `turn`, `seat`, `hero`, `night`, `action` (or null), the `hand` and
    its `hand_wounds` at the start, `steps`, `explored`, `defeated`, `move` (paid for steps),
    `wounds` (taken) and `fame_gained`; and afterwards `fame`, `reputation`, `level`, `q` and `r`.
    """
    numbers = dict.fromkeys((*_TOTALS, *_STANDING), pl.Int16)
    schema = {**_WHEN, "night": pl.Boolean, "action": pl.String, **numbers, **_PLACE}
    return pl.DataFrame([row for log in logs for row in _turns(log)], schema)


def _when(log: Log, note: Note) -> dict[str, Any]:
    when: dict[str, Any] = {"game": int(log.outcome["index"]), "round": note.round}
    if note.seat == DUMMY:
        return when | {"turn": note.turn, "hero": "dummy"}
    if note.seat == NONE:
        return when
    return when | {"turn": note.turn, "seat": note.seat + 1, "hero": log.heroes[note.seat]}


def _event(log: Log, note: Note) -> dict[str, Any]:
    row = _when(log, note) | {"event": event_word(note.event), "text": phrase(log, note) or None}
    event: Any = note.event
    if event in HEXES:
        row["q"], row["r"] = log.place(getattr(note, HEXES[event]))
    elif event == Event.TILE:
        row["q"], row["r"] = note.second, note.third
    if event in _AMOUNTS:
        row["amount"] = getattr(note, _AMOUNTS[event])
    return row | {"subject": _subject(log, note)}


def _subject(log: Log, note: Note) -> str | None:
    match note.event:
        case Event.BATTLE if note.first == NO_SITE:
            return None
        case Event.CRYSTAL | Event.NO_ROOM | Event.RESERVES:
            return FACES[note.first]
        case Event.WOUNDS:
            return word_of(Cause(note.second))
        case Event.BUYS:
            return word_of(Act(note.first))
        case Event.ATTACKS_HERO | Event.WINS_DUEL:
            return log.heroes[note.first]
        case event if event in SUBJECTS:
            return log.id(SUBJECTS[Event(event)], note.first)
    return None


def _turns(log: Log) -> Iterator[dict[str, Any]]:
    scenario = log.content.scenarios[log.setup.scenario]
    start = {"fame": scenario.start_fame, "reputation": scenario.start_reputation, "level": 1}
    blank = {**dict.fromkeys(_TOTALS, 0), "action": None}
    latest: list[dict[str, Any]] = [{**start, **blank, "q": 0, "r": 0} for _ in log.heroes]
    rows = []
    for note in log.notes:
        if note.seat in (NONE, DUMMY):
            continue
        if note.event == Event.TURN:
            held = {"hand": note.second, "hand_wounds": note.second, "night": note.round % 2 == 0}
            latest[note.seat] = {**latest[note.seat], **blank, **_when(log, note), **held}
            rows.append(latest[note.seat])
        else:
            _count(log, note, latest[note.seat])
    return iter(rows)


def _count(log: Log, note: Note, row: dict[str, Any]) -> None:
    event: Any = note.event
    row["hand"] += event == Event.HOLDS
    row["action"] = _ACTIONS.get(event, row["action"])
    if event in _COUNTED:
        row[_COUNTED[event]] += 1
    if event in _SUMMED:
        row[_SUMMED[event]] += getattr(note, _AMOUNTS[event])
    if event in (Event.STEP, Event.RETREATS):
        row["q"], row["r"] = log.place(note.first)
    elif event in (Event.FAME, Event.REPUTATION):
        row[word_of(Event(event))] = note.second
    elif event == Event.LEVEL:
        row["level"] = note.first
