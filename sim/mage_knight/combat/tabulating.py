"""Every enemy against every hero's starting deck, by day and by night."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np
import polars as pl

from sim.core.batches import run_batches
from sim.core.sampling import Sampling
from sim.mage_knight.combat.describing import describe_table
from sim.mage_knight.combat.estimating import POSITION_ALLOWANCE, Solved
from sim.mage_knight.combat.frames import hands_frame
from sim.mage_knight.combat.kernel.solver import KERNEL
from sim.mage_knight.combat.kit import PackedSituation
from sim.mage_knight.combat.merging import merged_fights
from sim.mage_knight.combat.odds import Cell, EnemyLabel, Table
from sim.mage_knight.combat.omissions import omitted_effects
from sim.mage_knight.combat.situation import Opponent, Situation
from sim.mage_knight.combat.solving import solve_all
from sim.mage_knight.combat.unknowns import Deals, Unknowns

_TIMES: tuple[Literal["day", "night"], ...] = ("day", "night")
_PILOT_GAMES = 8
_MIN_GAMES = 32
_MAX_GAMES = 10_000
_ALLOWANCE = 2 * POSITION_ALLOWANCE

_Part = tuple[list[Cell], list[pl.DataFrame]]


def tabulate(
    situation: Situation, enemies: Sequence[str], heroes: Sequence[str], sampling: Sampling
) -> tuple[Table, pl.DataFrame]:
    """The table, and a frame of how each hand fares."""
    content = situation.content
    KERNEL.load()
    started = time.perf_counter()
    allowance = _ALLOWANCE / (len(enemies) * len(heroes) * len(_TIMES))
    batches = [
        partial(_solve_group, situation, group, hero, when, sampling, allowance)
        for hero in heroes
        for when in _TIMES
        for group in _groups(situation, enemies)
    ]
    parts = run_batches(batches, sampling.jobs, "Solving the table")
    rows = [cell for cells, _ in parts for cell in cells]
    rows.sort(key=lambda cell: (enemies.index(cell.enemy), heroes.index(cell.hero), cell.time))
    frame = pl.concat(frame for _, frames in parts for frame in frames)
    decks = tuple(card for hero in heroes for card in content.starting_deck(hero))
    sampled = any(cell.intervals for cell in rows)
    table = Table(
        setting=tuple(describe_table(situation)),
        goal=situation.goal,
        method="bounded" if not frame["exact"].all() else "sampled" if sampled else "exact",
        enemies={id_: _label(situation, id_) for id_ in enemies},
        heroes={id_: content.heroes[id_].name for id_ in heroes},
        rows=tuple(rows),
        omitted_effects=omitted_effects(replace(situation, deck=decks)),
        games=sum(cell.games for cell in rows),
        seed=sampling.seed,
        seconds=time.perf_counter() - started,
    )
    return table, frame


def _label(situation: Situation, id_: str) -> EnemyLabel:
    enemy = situation.content.enemies[id_]
    return EnemyLabel(name=enemy.name, pile=enemy.pile, expansion=enemy.expansion, fame=enemy.fame)


def _groups(situation: Situation, enemies: Sequence[str]) -> Iterator[list[str]]:
    """Against all but cumbersome enemies move cards are alike, which leaves far fewer hands."""
    entries = situation.content.enemies
    for cumbersome in (False, True):
        if group := [e for e in enemies if ("cumbersome" in entries[e].abilities) == cumbersome]:
            yield group


def _solve_group(
    situation: Situation,
    enemies: list[str],
    hero: str,
    when: Literal["day", "night"],
    sampling: Sampling,
    allowance: float,
) -> _Part:
    """Every enemy meets the same deals, so that sampled cells are compared on the same luck."""
    opponents = tuple(Opponent(False, id_) for id_ in enemies)
    deck = situation.content.starting_deck(hero)
    situation = replace(situation, enemies=opponents, deck=deck, night=when == "night")
    packed = PackedSituation(situation)
    unknowns = Unknowns(replace(situation, enemies=opponents[:1]))
    deals = unknowns.every_deal()
    n_fights = len(merged_fights(packed, deals)[0])
    games = sampling.games
    if games is None:
        pilot = _against_each(packed, unknowns.sample(sampling.seed, _PILOT_GAMES), True)
        games = int(allowance / np.mean([solved.verdicts["nodes"] for solved in pilot]))
        games = games if games >= n_fights else min(max(games, _MIN_GAMES), _MAX_GAMES)
    if games < n_fights:
        deals = unknowns.sample(sampling.seed, games)
    cells, frames = [], []
    for id_, solved in zip(enemies, _against_each(packed, deals, games < n_fights), strict=True):
        exact = solved.is_exact(solved.playable) and not solved.sampled
        figures = vars(solved.figures(solved.playable))
        cells.append(Cell(**figures, enemy=id_, hero=hero, time=when, exact=exact))
        frames.append(hands_frame(solved, enemy=id_, hero=hero, time=when))
    return cells, frames


def _against_each(packed: PackedSituation, deals: Deals, sampled: bool) -> Iterator[Solved]:
    fights, fight_of = merged_fights(packed, deals)
    for opponent in packed.situation.enemies:
        fights["enemies"][:, 0] = packed.tokens.numbers[opponent]
        yield Solved(
            packed, deals, fight_of, solve_all(packed, fights, jobs=1, label=None), sampled
        )
