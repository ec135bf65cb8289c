"""A logged game as text that a player can follow on a table."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from sim.core.english import capitalised, counted, listing, tallied
from sim.mage_knight.scenarios.deeds.telling import RESULTS
from sim.mage_knight.scenarios.fight_wording import enemy_in_brief, tell_fight
from sim.mage_knight.scenarios.kernel.deeds.terms import Told
from sim.mage_knight.scenarios.kernel.fights.terms import Report
from sim.mage_knight.scenarios.kernel.terms import NO_SITE, NONE, Category, Ending, Event
from sim.mage_knight.scenarios.logs import Log, Note
from sim.mage_knight.scenarios.setups import city_levels_of
from sim.mage_knight.scenarios.wording import LISTED, SUBJECTS, phrase, run_of, where

_WIDTH = 100
_BETWEEN_TURNS = (Event.TACTIC, Event.SKIPS, Event.CALLS, Event.DUMMY_TURN, Event.PLUNDERS)
_SIGHTS = (Event.REVEALED, Event.RUIN)
_OF_FIGHTS = frozenset(Report)
_RESULTS = (
    *(Event.FAME, Event.REPUTATION, Event.WOUNDS, Event.CRYSTAL, Event.SKILL, Event.GAINS),
    *(Event.FACES, Event.CONQUERS, Event.RECRUITS, Event.DISBANDS, Event.RESERVES),
    *(Event.NO_ROOM, *RESULTS),
)
"""They go on the line of what caused them."""
_MOVES_CARDS = (
    *(Event.TACTIC, Event.USES_TACTIC, Event.PLUNDERS, Event.RESTS),
    *(Told.USES, Told.PAYS, *Report),
)
"""So does a discard or a draw that comes straight after one of these."""


def tell(log: Log) -> str:
    lines = [*_heading(log), *_Teller(log).lines(), "", *_ending(log)]
    return "\n".join(map(_wrapped, lines)) + "\n"


def _wrapped(line: str) -> str:
    indent = " " * (len(line) - len(line.lstrip()) + 2)
    return textwrap.fill(line, _WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def _heading(log: Log) -> Iterator[str]:
    setup, focus = log.setup, log.outcome["focus"]
    yield f"{log.content.scenarios[setup.scenario].name}, game {log.outcome['index']}"
    bots = [setup.against_bot or setup.bot] * setup.players
    bots[focus] = setup.bot
    yield f"Heroes: {listing(f'{log.who(seat)} ({bot})' for seat, bot in enumerate(bots))}"
    if (dummy := log.game["dummy"]["kind"]) != NONE:
        yield f"Dummy player: {log.name('heroes', dummy)}"
    if levels := city_levels_of(log.content, setup):
        yield f"City levels: {listing(map(str, levels))}"


def _run_key(numbered: tuple[int, Note]) -> tuple[int, ...]:
    """Neighbours with the same key are told together."""
    place, note = numbered
    if note.event in _SIGHTS:
        return (Event.REVEALED,)
    if note.event in _OF_FIGHTS:
        return (Report.PHASE, note.seat)
    is_joined = note.event in LISTED or note.event in (Event.STEP, Event.FAME)
    return (note.event, note.seat) if is_joined else (note.event, note.seat, place)


class _Teller:
    """A turn is a heading with indented lines, in which its own hero goes unnamed."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._lines: list[str] = []
        self._active = NONE
        self._speaker = NONE
        """Whose line the last one is, if more can go on it."""

    def lines(self) -> list[str]:
        notes = [note for note in self._log.notes if note.event != Event.SCORE]
        runs = [[note for _, note in run] for _, run in groupby(enumerate(notes), _run_key)]
        for before, run, after in zip(runs[:1] + runs, runs, [*runs[1:], []], strict=False):
            if run[0].event == Event.ROUND:
                self._start_round(run[0])
            elif run[0].event == Event.TURN:
                self._start_turn(run[0], [note for note in after if note.event == Event.HOLDS])
            elif run[0].event != Event.HOLDS:
                self._tell(run, before[-1])
        return self._lines

    def _start_round(self, note: Note) -> None:
        log = self._log
        self._lines += ["", f"=== {phrase(log, note)} ==="]
        if note.first > 1:
            self._lines += [_standing(log, seat, note.first) for seat in range(len(log.heroes))]
        self._active = self._speaker = NONE

    def _start_turn(self, note: Note, held: list[Note]) -> None:
        log = self._log
        hand = tallied(sorted(log.name("cards", each.first) for each in held))
        hand += [counted(note.second, "wound")] * bool(note.second)
        self._lines += [
            "",
            f"{log.who(note.seat)}, turn {note.turn}, on {where(log, note.first)}",
            f"  Hand: {', '.join(hand) or 'empty'}",
        ]
        self._active, self._speaker = note.seat, NONE

    def _tell(self, run: list[Note], before: Note) -> None:
        note = run[0]
        if note.event in _BETWEEN_TURNS and self._active != NONE:
            self._lines.append("")
            self._active = self._speaker = NONE
        if note.event == Event.BATTLE and note.first == NO_SITE:
            self._speaker = NONE
        elif note.event in _OF_FIGHTS:
            for step in tell_fight(self._log, run):
                self._say(note.seat, step, follows=False)
        elif text := _words(self._log, run):
            is_card = note.event in (Event.DISCARDS, Event.DRAWS)
            follows = note.event in _RESULTS or (is_card and before.event in _MOVES_CARDS)
            self._say(note.seat, text, follows)

    def _say(self, seat: int, text: str, follows: bool) -> None:
        if follows and seat == self._speaker != NONE:
            self._lines[-1] += f"; {text}"
            return
        subject = "" if seat in (NONE, self._active) else f"{self._log.who(seat)} "
        self._lines.append("  " * (self._active != NONE) + capitalised(subject + text))
        self._speaker = seat


def _words(log: Log, run: list[Note]) -> str:
    event = run[0].event
    if event in _SIGHTS:
        return f"Face up: {'; '.join(phrase(log, note) for note in run)}"
    if event == Event.FACES:
        enemies = (log.content.enemies[log.id("enemies", note.first)] for note in run)
        return f"faces {listing(tallied(map(enemy_in_brief, enemies)))}"
    if event == Event.STEP:
        route = " > ".join(where(log, note.first) for note in run)
        return f"moves for {sum(note.second for note in run)}: {route}"
    if event == Event.FAME:
        return phrase(log, run[-1]._replace(first=sum(note.first for note in run)))
    return run_of(log, run) if event in LISTED else phrase(log, run[0])


def _standing(log: Log, seat: int, round_: int) -> str:
    """What a hero has as a round begins."""
    scenario = log.content.scenarios[log.setup.scenario]
    past = [note for note in log.notes if note.seat == seat and note.round < round_]

    def last(event: Event, start: int) -> int:
        return [start, *(note.second for note in past if note.event == event)][-1]

    def names(event: Event) -> Counter[str]:
        return Counter(log.name(SUBJECTS[event], n.first) for n in past if n.event == event)

    level = 1 + sum(note.event == Event.LEVEL for note in past)
    fame = last(Event.FAME, scenario.start_fame)
    reputation = last(Event.REPUTATION, scenario.start_reputation)
    held = {"units": names(Event.RECRUITS) - names(Event.DISBANDS), "skills": names(Event.SKILL)}
    lists = (f"; {noun} {listing(tallied(own.elements()))}" for noun, own in held.items() if own)
    return f"{log.who(seat)}: level {level}, fame {fame}, reputation {reputation:+}{''.join(lists)}"


def _ending(log: Log) -> Iterator[str]:
    outcome = log.outcome
    verdicts = {
        Ending.GOAL: "The goal is met in",
        Ending.OUT_OF_ROUNDS: "The goal is not met by the end of",
        Ending.UNFINISHED: "The game is cut off, unfinished, in",
    }
    yield f"=== {verdicts[Ending(outcome['ending'])]} round {outcome['rounds']} ==="
    is_team = log.content.scenarios[log.setup.scenario].is_team(log.setup.players)
    for seat, result in enumerate(outcome["heroes"][: log.setup.players]):
        parts = [f"fame {result['fame']}"] + [
            f"{category.name.lower()} {points:+}"
            for category, points in zip(Category, result["points"], strict=True)
            if points
        ]
        score = "" if is_team else f" scores {result['score']}"
        yield f"{log.who(seat)} (level {result['level']}){score}: {', '.join(parts)}"
    if is_team:
        mission = outcome["mission_points"]
        share = f", with {counted(mission, 'mission point')}" * bool(mission)
        yield f"Score: {outcome['heroes'][0]['score']}{share}"
