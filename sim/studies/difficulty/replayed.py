"""What takes a game's log to see: life over time, and which cards do the harm."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sim.aeons_end.content import Content
from sim.core.games import Match
from sim.core.names import slug
from sim.core.statistics import Moments, mean_estimate
from sim.studies.difficulty.answer import Course, Harm

_SHOWN_SHARE_OF_GAMES = 0.99
# No id has an underscore, so these cannot clash with a card's.
_NO_CARD = {"nemesis_rules": "The nemesis's own rules", "player_cards": "The mages' own plays"}


def replay(
    content: Content, match: Match, seed: int, n_games: int
) -> tuple[Course, tuple[Harm, ...]]:
    games = np.arange(n_games)
    return course(match.turns(seed, games)), harms(content, match.events(seed, games), n_games)


def course(turns: pl.DataFrame) -> Course:
    """A nemesis turn counts with the player turn before it, and an ended game stands still."""
    player_turns = pl.col("player").is_not_null().cum_sum().over("game").clip(lower_bound=1)
    states = turns.with_columns(step=player_turns).unique(["game", "step"], keep="last")
    states = states.sort("game", "step")
    lengths = states.group_by("game", maintain_order=True).len()["len"].to_numpy().astype(np.int64)
    steps = np.arange(int(np.quantile(lengths, _SHOWN_SHARE_OF_GAMES, method="higher")))
    places = (np.cumsum(lengths) - lengths)[:, None] + np.minimum(steps, lengths[:, None] - 1)
    return Course(
        gravehold=_quartiles(states["gravehold_life"].to_numpy()[places]),
        nemesis=_quartiles(states["nemesis_life"].to_numpy()[places]),
    )


def _quartiles(lives: NDArray[np.int64]) -> tuple[tuple[float, float, float], ...]:
    return tuple(map(tuple, np.quantile(lives, [0.25, 0.5, 0.75], axis=0).T.tolist()))


def harms(content: Content, events: pl.DataFrame, n_games: int) -> tuple[Harm, ...]:
    """Every source of damage, the worst first."""
    harm = pl.col("harm").cast(pl.Int64)
    blame, source = pl.col("blame").cast(pl.String), pl.col("source").cast(pl.String)
    # A curse is a player card, but it is the nemesis that deals it.
    curses = {slug(name) for nemesis in content.nemeses.values() for name in nemesis.curses}
    names = {id_: content.cards[id_].name for id_ in curses} | _NO_CARD
    names |= {id_: card.name for id_, card in content.nemesis_cards.items()}
    card = pl.coalesce(
        blame,
        pl.when(source.is_in(sorted(curses))).then(source),
        pl.when(source.is_null()).then(pl.lit("nemesis_rules")).otherwise(pl.lit("player_cards")),
    )
    sums = (
        events.filter(harm > 0)
        .group_by("game", card=card)
        .agg(harm.sum(), gravehold=harm.filter(pl.col("player").is_null()).sum())
        .group_by("card")
        .agg(harm.sum(), pl.col("gravehold").sum(), squares=(harm * harm).sum())
        .sort("harm", "card", descending=[True, False])
    )
    return tuple(
        Harm(
            card=id_,
            name=names[id_],
            to_gravehold=gravehold / n_games,
            to_players=(total - gravehold) / n_games,
            total=mean_estimate(Moments(n_games, total, squares), least=0.0),
        )
        for id_, total, gravehold, squares in sums.iter_rows()
    )
