"""A solved fight as text, and as the frames of its turn and its events."""

from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, fields, replace
from functools import cached_property
from typing import Any

import polars as pl

from sim.core.english import sentence
from sim.mage_knight.combat.describing import describe, lineup_title
from sim.mage_knight.combat.outline import expectation, outline_play
from sim.mage_knight.combat.play import Branch, Outcome, Play
from sim.mage_knight.combat.situation import Lineup, Situation
from sim.mage_knight.fights.setups import Ids

_COUNTS = [field.name for field in fields(Outcome)[1:]]
_KEYS = {"game": pl.Int64, "turn": pl.Int16}
_TURNS: dict[str, Any] = {**_KEYS, "won": pl.Boolean, **dict.fromkeys(_COUNTS, pl.Int16)}
_EVENTS: dict[str, Any] = {
    **_KEYS,
    "phase": pl.String,
    "event": pl.String,
    "ids": pl.List(pl.String),
    "text": pl.String,
}
_NO_FIGHT = Play((), (), Outcome(*[0.0] * len(fields(Outcome))))


@dataclass(frozen=True)
class Story:
    """A fight as it was dealt and solved. It has no `play` if the move to it cannot be paid."""

    game: int
    lineup: Lineup
    hand: Ids
    draw_pile: Ids
    source: Ids
    play: Play | None
    exact: bool
    luck: float

    @cached_property
    def chances(self) -> tuple[Branch, ...]:
        """How each chance fell. Won courses come first, so that low luck wins."""
        courses = sorted(
            _courses(self.play or _NO_FIGHT),
            key=lambda course: -course[1][-1].play.outcome.win if course[1] else 0,
        )
        left = self.luck
        for probability, branches in courses:
            left -= probability
            if left < 0:
                return branches
        return courses[-1][1]

    @property
    def end(self) -> Play:
        return self.chances[-1].play if self.chances else self.play or _NO_FIGHT


def _courses(play: Play) -> Iterator[tuple[float, tuple[Branch, ...]]]:
    if not play.branches:
        yield 1.0, ()
    for branch in play.branches:
        for probability, later in _courses(branch.play):
            yield branch.probability * probability, (branch, *later)


def tell(situation: Situation, story: Story) -> str:
    """Of a play with chances in it, the course that this fight took."""
    known = replace(situation, hand=story.hand, deck=story.draw_pile, source=story.source)
    lines = [
        f"A fight against {lineup_title(situation.content, story.lineup)}",
        *describe(known),
        "",
    ]
    if story.play is None:
        lines.append("The move cannot be paid, so there is no fight.")
    else:
        lines += [
            line.indented() for line in outline_play(_as_it_fell(story.play, story.chances), 0)
        ]
    if story.play and story.play.branches:
        lines += ["", sentence(f"over all chances: {expectation(story.play.outcome)}")]
    if not story.exact:
        lines += ["", "The search stopped at its budget, so a better play may exist."]
    return "\n".join(lines)


def _as_it_fell(play: Play, chances: tuple[Branch, ...]) -> Play:
    if not chances:
        return play
    branch = replace(chances[0], play=_as_it_fell(chances[0].play, chances[1:]))
    return replace(play, branches=(branch,))


def turns(stories: Iterable[Story]) -> pl.DataFrame:
    rows = []
    for story in stories:
        win, *counts = astuple(story.end.outcome)
        rows.append((story.game, 1, bool(win), *map(int, counts)))
    return pl.DataFrame(rows, _TURNS, orient="row")


def events(stories: Iterable[Story]) -> pl.DataFrame:
    rows = [(story.game, 1, *event) for story in stories for event in _events(story)]
    return pl.DataFrame(rows, _EVENTS, orient="row")


def _events(story: Story) -> Iterator[tuple[str | None, str, list[str], str]]:
    yield from _steps(story.play or _NO_FIGHT)
    for branch in story.chances:
        yield None, branch.chance, list(branch.drawn), sentence(branch.text)
        yield from _steps(branch.play)


def _steps(play: Play) -> Iterator[tuple[str, str, list[str], str]]:
    for step in play.steps:
        used = [id_ for use in step.uses for id_ in (use.id, *use.others)]
        yield step.phase, step.action, used, step.text
