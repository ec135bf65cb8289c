"""A logged game as text that a player can follow on a table."""

import textwrap
from collections.abc import Iterator
from itertools import groupby

from sim.core.english import capitalised, counted, listing, tallied
from sim.mage_knight.scenarios.deeds.telling import RESULTS
from sim.mage_knight.scenarios.fight_wording import tell_fight
from sim.mage_knight.scenarios.kernel.fights.terms import Report
from sim.mage_knight.scenarios.kernel.terms import DUMMY, NONE, Category, Ending, Event
from sim.mage_knight.scenarios.logs import Log, Note
from sim.mage_knight.scenarios.setups import city_levels_of
from sim.mage_knight.scenarios.wording import LISTED, phrase, run_of, where

_WIDTH = 100
_BETWEEN_TURNS = (Event.TACTIC, Event.SKIPS, Event.CALLS, Event.DUMMY_TURN, Event.PLUNDERS)
_GAINS = (Event.FAME, Event.REPUTATION, Event.WOUNDS, Event.CRYSTAL, Event.SKILL, Event.GAINS)
"""They go on the line of what caused them."""
_OF_FIGHTS = frozenset(Report)
_SIGHTS = (Event.REVEALED, Event.RUIN)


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
    place, note = numbered
    if note.event in _SIGHTS:
        return (Event.REVEALED,)
    if note.event in _OF_FIGHTS:
        return (Report.PHASE,)
    is_joined = note.event in LISTED or note.event == Event.STEP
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
        for _, numbered in groupby(enumerate(notes), _run_key):
            self._tell([note for _, note in numbered])
        return self._lines

    def _tell(self, run: list[Note]) -> None:
        log, note = self._log, run[0]
        if note.event == Event.ROUND:
            self._lines += ["", f"=== {phrase(log, note)} ==="]
            self._active = self._speaker = NONE
        elif note.event == Event.TURN:
            self._start_turn(note)
        elif note.event == Event.HOLDS:
            names = sorted(log.name("cards", each.first) for each in run)
            self._lines[-1] = self._lines[-1].removesuffix("empty")
            wounds = self._lines.pop().removeprefix("  Hand: ")
            self._lines.append(f"  Hand: {', '.join(filter(None, [*tallied(names), wounds]))}")
        elif note.event in _SIGHTS:
            self._say(NONE, f"Face up: {'; '.join(phrase(log, each) for each in run)}")
        elif note.event in _OF_FIGHTS:
            self._say(note.seat, tell_fight(log, run))
        elif note.event == Event.STEP:
            route = " > ".join(where(log, each.first) for each in run)
            self._say(note.seat, f"moves for {sum(each.second for each in run)}: {route}")
        else:
            if note.event in _BETWEEN_TURNS and self._active != NONE:
                self._lines.append("")
                self._active = self._speaker = NONE
            text = run_of(log, run) if note.event in LISTED else phrase(log, note)
            self._say(note.seat, text, note.event in (*_GAINS, *RESULTS, Event.FACES))

    def _start_turn(self, note: Note) -> None:
        log = self._log
        self._lines.append("")
        self._lines.append(f"{log.who(note.seat)}, turn {note.turn}, on {where(log, note.first)}")
        self._lines.append(f"  Hand: {counted(note.second, 'wound') if note.second else 'empty'}")
        self._active, self._speaker = note.seat, NONE

    def _say(self, seat: int, text: str, follows: bool = False) -> None:
        if not text:
            return
        if follows and seat == self._speaker != NONE:
            self._lines[-1] += f"; {text}"
            return
        subject = "" if seat in (NONE, self._active) else f"{self._log.who(seat)} "
        self._lines.append("  " * (self._active != NONE) + capitalised(subject + text))
        self._speaker = NONE if seat == DUMMY else seat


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
