"""Every enemy against every hero's starting deck, by day and by night."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from functools import partial
from itertools import chain
from math import inf
from typing import Literal

import numpy as np
import polars as pl

from sim.core.batches import run_batches, warm_up
from sim.core.sampling import Sampling
from sim.mage_knight.combat.describing import describe_table
from sim.mage_knight.combat.estimating import POSITION_ALLOWANCE, Solved
from sim.mage_knight.combat.frames import hands_frame
from sim.mage_knight.combat.kit import PackedSituation
from sim.mage_knight.combat.merging import merged_fights
from sim.mage_knight.combat.odds import Cell, EnemyLabel, Headlines, Table
from sim.mage_knight.combat.omissions import omitted_effects
from sim.mage_knight.combat.situation import Opponent, Situation
from sim.mage_knight.combat.solving import load_solver, solve_all
from sim.mage_knight.combat.unknowns import Deals, Unknowns

_TIMES: tuple[Literal["day", "night"], ...] = ("day", "night")
_PILOT_GAMES = 8
_MIN_GAMES = 32
_MAX_GAMES = 10_000
_ALLOWANCE = 2 * POSITION_ALLOWANCE


def tabulate(
    situation: Situation, enemies: Sequence[str], heroes: Sequence[str], sampling: Sampling
) -> tuple[Table, pl.DataFrame]:
    """The table, and a frame of how each hand fares."""
    content = situation.content
    warm_up(load_solver, sampling.workers)
    started = time.perf_counter()
    pilots = [
        partial(_Block, situation, group, hero, when, sampling)
        for hero in heroes
        for when in _TIMES
        for group in _groups(situation, enemies)
    ]
    # The longest go first, so that the workers finish together.
    blocks = sorted(run_batches(pilots, sampling.workers, None), key=lambda block: -block.positions)
    affordable = sum(block.positions for block in blocks) <= _ALLOWANCE
    allowance = inf if affordable else _ALLOWANCE / (len(enemies) * len(heroes) * len(_TIMES))
    batches = [partial(block.solve, allowance) for block in blocks]
    parts = run_batches(batches, sampling.workers, "Solving the table")
    solved = sorted(
        chain.from_iterable(parts),
        key=lambda pair: (enemies.index(pair[0].enemy), heroes.index(pair[0].hero), pair[0].time),
    )
    rows = [cell for cell, _ in solved]
    frame = pl.concat(hands for _, hands in solved)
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


class _Block:
    """Some enemies against one hero at one time of day. They all meet the same deals."""

    def __init__(
        self,
        situation: Situation,
        enemies: list[str],
        hero: str,
        when: Literal["day", "night"],
        sampling: Sampling,
    ) -> None:
        self._enemies, self._hero, self._when, self._sampling = enemies, hero, when, sampling
        opponents = tuple(Opponent(False, id_) for id_ in enemies)
        deck = situation.content.starting_deck(hero)
        situation = replace(situation, enemies=opponents, deck=deck, night=when == "night")
        self._packed = PackedSituation(situation)
        self._packed.ignore_costs()
        self._unknowns = Unknowns(replace(situation, enemies=opponents[:1]))
        self._n_fights = len(merged_fights(self._packed, self._unknowns.every_deal())[0])
        pilot = self._against_each(self._unknowns.sample(sampling.seed, _PILOT_GAMES), True)
        self._mean_positions = float(np.mean([solved.verdicts["nodes"] for solved in pilot]))
        self.positions = self._mean_positions * self._n_fights * len(enemies)
        """A guess at what solving every fight costs."""

    def solve(self, allowance: float) -> list[tuple[Cell, pl.DataFrame]]:
        """Sample the cells if the allowance of positions for each is too small for them."""
        games = self._sampling.games or min(allowance / self._mean_positions, self._n_fights)
        sampled = games < self._n_fights
        if sampled:
            games = self._sampling.games or min(max(int(games), _MIN_GAMES), _MAX_GAMES)
            deals = self._unknowns.sample(self._sampling.seed, games)
        else:
            deals = self._unknowns.every_deal()
        cells = []
        for id_, solved in zip(self._enemies, self._against_each(deals, sampled), strict=True):
            exact = solved.is_exact(solved.playable) and not sampled
            figures = solved.figures(solved.playable)
            headlines = {field.name: getattr(figures, field.name) for field in fields(Headlines)}
            cell = Cell(**headlines, enemy=id_, hero=self._hero, time=self._when, exact=exact)
            cells.append((cell, hands_frame(solved, enemy=id_, hero=cell.hero, time=cell.time)))
        return cells

    def _against_each(self, deals: Deals, sampled: bool) -> Iterator[Solved]:
        packed = self._packed
        fights, fight_of = merged_fights(packed, deals)
        for opponent in packed.situation.enemies:
            fights["enemies"][:, 0] = packed.tokens.numbers[opponent]
            verdicts = solve_all(packed, fights, jobs=1, label=None)
            yield Solved(packed, deals, fight_of, verdicts, sampled)
