"""A stand-in for the scenarios' match, whose truths are known by arithmetic.

A hero's score is the luck of the deal, plus the points below. The goal is reached with a chance of
1 less a twentieth of the city levels' sum.
"""

from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import polars as pl

from sim.core import recipes
from sim.core.games import Versions
from sim.core.streams import shuffle, uniform
from sim.mage_knight.scenarios.components import hero_pool
from sim.mage_knight.scenarios.game import Scenarios
from sim.mage_knight.scenarios.setups import city_levels_of, rounds_of
from sim.studies.scenarios.answer import CAUSES, PARTS

HEROES = {"tovak": 6, "arythea": 3}
BOTS = {"random": -60, "novice": -10, "steady": 0, "expert": 5}
TACTICS = {"planning": 10}
GIFTS = {"fireball": 8, "peasants": -3}
FIRST_SEAT = 4
"""Among rivals."""
MEAN_LUCK = 39.5
STUCK = 7
"""With the novice bot, this game is unfinished."""


class MadeUpMatch:
    def __init__(self, content, setup):
        self.content, self.setup = content, setup
        self.is_team = content.scenarios[setup.scenario].is_team(setup.players)

    def play(self, seed, games):
        setup = self.setup
        pool = hero_pool(self.content, setup.heroes)
        lucks = zip(
            games.tolist(),
            (20 + 40 * uniform(seed, "score", games)).astype(int).tolist(),
            uniform(seed, "goal", games).tolist(),
            shuffle(seed, "heroes", games, pool).tolist(),
            shuffle(seed, "seats", games, list(map(str, range(setup.players)))).tolist(),
            strict=True,
        )
        rows = pl.DataFrame([self._row(pool, *luck) for luck in lucks])
        heroes = pl.element().struct.with_fields(pl.field("first_place").cast(pl.Float64))
        return rows.with_columns(pl.col("heroes").list.eval(heroes))

    def _row(self, pool, game, luck, roll, drawn, order):
        setup, rounds = self.setup, rounds_of(self.content, self.setup)
        cast = [*setup.heroes, *(pool[place] for place in drawn)]
        seated = [cast[place] for place in order]
        focus = order.index(0) if setup.heroes else 0
        fames = [self._fame(luck, hero, seat, seat == focus) for seat, hero in enumerate(seated)]
        scores = [min(fames)] * len(fames) if self.is_team else fames
        shares = [(score == max(scores)) / scores.count(max(scores)) for score in scores]
        unfinished = setup.bot == "novice" and game == STUCK
        won = roll >= sum(city_levels_of(self.content, setup)) / 20 and not unfinished
        heroes = [
            dict.fromkeys([*PARTS[:-1], *(f"wounds_from_{cause}" for cause in CAUSES)], 0)
            | {"hero": hero, "seat": seat + 1, "score": scores[seat], "fame": luck}
            | {"knowledge": fames[seat] - luck, "wounds_from_city": 3, "wounds_from_rampager": 1}
            | {"first_place": None if self.is_team else shares[seat]}
            | {"fame_by_round": [luck * (each + 1) // rounds for each in range(rounds)]}
            | {"tactics": [setup.tactic or "rethink"]}
            for seat, hero in enumerate(seated)
        ]
        ending = "unfinished" if unfinished else "goal" if won else "out-of-rounds"
        return (
            {"game": game, "won": won, "unfinished": unfinished, "ending": ending}
            | {"margin": won - 0.5, "scenario": setup.scenario, "rounds": rounds}
            | {name: heroes[focus][name] for name in ("hero", "seat", "score", "fame")}
            | {"mission_points": 0, "heroes": heroes}
        )

    def _fame(self, luck, hero, seat, is_focus):
        setup = self.setup
        points = luck + HEROES.get(hero, 0) + FIRST_SEAT * (seat == 0 and not self.is_team)
        if not is_focus:
            return points + BOTS[setup.against_bot or setup.bot]
        gifts = sum(GIFTS.get(gift, 0) for gift in setup.gifts)
        return points + BOTS[setup.bot] + TACTICS.get(setup.tactic, 0) + gifts

    def tell(self, seed, index):
        return f"Game {index}"

    def chart(self, seed, index):
        """Three hexes in a row, and each hero walks from the first to the second."""
        sites = [("plains", "portal"), ("hills", "keep"), ("lake", None)]
        hexes = [
            SimpleNamespace(
                q=q, r=0, tile="start-a", terrain=terrain, site=site, is_won=q == 1, owner=None
            )
            for q, (terrain, site) in enumerate(sites)
        ]
        stops = [SimpleNamespace(q=q, r=0, round=1, turn=q, fought=q == 1) for q in (0, 1)]
        heroes = self.play(seed, np.array([index]))["heroes"][0]
        routes = [SimpleNamespace(seat=h["seat"], hero=h["hero"], stops=stops) for h in heroes]
        return SimpleNamespace(hexes=hexes, routes=routes)


@contextmanager
def made_up_games():
    recipes._build.cache_clear()
    with patch.multiple(
        Scenarios,
        match=lambda self, content, setup: MadeUpMatch(content, setup),
        versions=lambda self, content: Versions(0, 0, "made-up"),
        batch_size=lambda self, setup: 500,
    ):
        yield
    recipes._build.cache_clear()
