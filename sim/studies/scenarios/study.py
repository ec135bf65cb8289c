"""Playing each scenario, and ranking its heroes and seats."""

import math
from dataclasses import replace
from itertools import accumulate

import msgspec
import numpy as np
import polars as pl
from joblib import delayed

from sim.core.batches import in_parallel
from sim.core.playing import scan
from sim.core.recipes import MatchRecipe
from sim.core.sampling import CHECK_STEP, next_check
from sim.core.shelves import Shelf
from sim.mage_knight.scenarios.setting import goal_in_words, setup_in_words
from sim.mage_knight.scenarios.setups import city_levels_of
from sim.studies.findings import custom_content
from sim.studies.replays import INDEX, with_index
from sim.studies.scenarios.answer import (
    GameMap,
    HeroRow,
    PlayedSetup,
    ScenarioDifficulty,
    ScenarioRow,
)
from sim.studies.scenarios.maps import map_of
from sim.studies.scenarios.question import Lineup, Question
from sim.studies.scenarios.sheets import Sheet, places
from sim.studies.scenarios.side_studies import side_studies
from sim.studies.scenarios.venue import Venue, studied

# Counts, never seconds, so that a run is the same on every machine.
_WORK = 600
"""What a run may cost if no size is asked for, in batches: two minutes of one core."""
_MOST_GAMES = 2000
_FEWEST_GAMES = 2


class Study:
    def __init__(self, question: Question, shelf: Shelf) -> None:
        self._question = question
        self._venue = Venue(question, shelf)
        self._arms = [self._venue.arm(each) for own in question.lineups for each in own.setups]
        for arm in self._arms:
            arm.recipe.build()  # What cannot be played is refused before the long work.

    def scan(self) -> pl.LazyFrame:
        """The run's own games, set-up by set-up."""
        return with_index(scan(self._arms))

    def tabulate(self) -> ScenarioDifficulty:
        question, run = self._question, self._venue.run
        lineups, base = question.lineups, question.lineups[0].base
        while more := {each: deals for each in lineups if (deals := self._next_deals(each))}:
            wanted = {setup: deals for lineup, deals in more.items() for setup in lineup.setups}
            self._venue.play(wanted, "Playing")
        starts = accumulate((self._deals(each) * len(each.setups) for each in lineups), initial=0)
        return ScenarioDifficulty(
            scenarios=tuple(map(self._row, lineups, starts)),
            bot=base.bot,
            against_bot=base.against_bot,
            pvp=base.pvp,
            custom=tuple(custom_content(question.content.library)),
            seed=run.sampling.seed,
            seconds=run.seconds,
            resumed_games=run.resumed_games,
        )

    def look_closer(self, answer: ScenarioDifficulty) -> ScenarioDifficulty:
        """The answer with its side studies."""
        sides = side_studies(self._venue, self._question.lineups)
        rows = (replace(r, side_studies=s) for r, s in zip(answer.scenarios, sides, strict=True))
        return replace(answer, scenarios=tuple(rows))

    def chart(self, answer: ScenarioDifficulty) -> ScenarioDifficulty:
        """The answer with the maps of its typical games."""
        sampling, calls = self._question.sampling, []
        for lineup, row in zip(self._question.lineups, answer.scenarios, strict=True):
            place, game = divmod(row.typical - row.first_index, self._deals(lineup))
            recipe = self._venue.arm(lineup.setups[place]).recipe
            calls.append(delayed(_chart)(recipe, sampling.seed, game, row.typical))
        with in_parallel(calls, sampling.workers) as results:
            maps = {each.index: each for each in results}
        rows = (replace(row, typical_map=maps[row.typical]) for row in answer.scenarios)
        return replace(answer, scenarios=tuple(rows))

    def _deals(self, lineup: Lineup) -> int:
        return self._venue.arm(lineup.base).n_games

    def _next_deals(self, lineup: Lineup) -> int:
        """The deals that a lineup needs next, or 0 once every hero has enough games."""
        sampling, deals = self._question.sampling, self._deals(lineup)
        share = lineup.base.players / len(lineup.heroes) if lineup.is_drawn else 1
        sheets = self._of_each_hero(lineup) if deals else {}
        shortfalls = []
        for hero in lineup.heroes:
            won = sheets[hero].lines["won"] if sheets else pl.Series(dtype=pl.Boolean)
            if sampling.precision is not None:
                # A drawn hero's games overshoot, and checks come only at whole steps.
                games = len(won) - len(won) % CHECK_STEP
                wins = round(int(won.sum()) * games / max(1, len(won)))
                wanted = next_check(wins, games, sampling.precision)
            elif sampling.games is not None:
                wanted = sampling.games
            else:
                wanted = _FEWEST_GAMES if deals else self._default_games(lineup, share)
            shortfalls.append(wanted - len(won))
        return deals + math.ceil(max(shortfalls) / share) if max(shortfalls) > 0 else 0

    def _default_games(self, lineup: Lineup, share: float) -> int:
        work = _WORK / len(self._question.lineups)
        games = min(_MOST_GAMES, int(share * work / self._venue.cost(lineup.setups)))
        return max(_FEWEST_GAMES, games - games % 10 if games > 10 else games)

    def _of_each_hero(self, lineup: Lineup) -> dict[str, Sheet]:
        """Where heroes are drawn, one that came up more often than asked keeps its first games."""
        sheet = self._venue.sheet(lineup.setups)
        sheet = sheet.focus() if len(lineup.setups) > 1 else sheet
        is_asked = pl.int_range(pl.len()) < (self._question.sampling.games or pl.len())
        return {hero: sheet.of_heroes([hero]).where(is_asked) for hero in lineup.heroes}

    def _row(self, lineup: Lineup, first_index: int) -> ScenarioRow:
        content, base = self._question.content, lineup.base
        whole = self._venue.sheet(lineup.setups)
        sheet, unfinished = studied(whole, lineup.setups), whole.first_unfinished()
        return ScenarioRow(
            scenario=base.scenario,
            name=content.scenarios[base.scenario].name,
            players=base.players,
            city_levels=city_levels_of(content, base),
            goal=goal_in_words(content, base),
            setting=setup_in_words(content, base),
            first_index=first_index,
            played=tuple(
                PlayedSetup(setup=msgspec.to_builtins(setup), games=self._deals(lineup))
                for setup in lineup.setups
            ),
            profile=sheet.profile(),
            course=sheet.course(),
            parts=(sheet if sheet.has_rivals else whole).parts(),
            heroes=self._heroes(lineup),
            seats=whole.seats(),
            typical=first_index + whole.typical(),
            first_unfinished=None if unfinished is None else first_index + unfinished,
        )

    def _heroes(self, lineup: Lineup) -> tuple[HeroRow, ...]:
        sheets, base = self._of_each_hero(lineup), lineup.base
        names = {hero: self._question.content.heroes[hero].name for hero in sheets}
        bots = dict.fromkeys(base.heroes[1:], base.against_bot)
        rows = [
            HeroRow(
                **vars(each), bot=bots.get(each.id) or base.bot, course=sheets[each.id].course()
            )
            for each in places(sheets, names)
        ]
        return tuple(sorted(rows, key=lambda row: -row.profile.score.value))


def _chart(recipe: MatchRecipe, seed: int, game: int, index: int) -> GameMap:
    match = recipe.build()
    row = match.play(seed, np.array([game])).row(0, named=True)
    return map_of(recipe.content.load(), match, seed, row | {INDEX: index})
