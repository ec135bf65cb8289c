"""How the answer moves with the players, the level and the bot; and a sample read in detail."""

from collections.abc import Mapping
from typing import Any

import msgspec
import numpy as np
from joblib import delayed

from sim.aeons_end.game import AeonsEnd
from sim.core.batches import in_parallel
from sim.core.playing import Arm, Run, scan
from sim.core.progress import progress_bar
from sim.core.recipes import MatchRecipe
from sim.core.statistics import Estimate
from sim.studies.contrasts import Sample, changed_against_base, judge, mean_sample, win_rate_of
from sim.studies.difficulty.answer import Breakdowns, CloserLook, SideStudies
from sim.studies.difficulty.question import Question
from sim.studies.difficulty.replayed import replay
from sim.studies.findings import Contrast

_FEWEST_VARIED_GAMES = 20
_MOST_MARGINS = 200_000
"""The varied set-ups have far fewer games, so reading more would sharpen no comparison."""
_NO_CHANGE = Estimate(0.0, 0.0, 0.0)

_Change = tuple[str, Any]
"""A field of the set-up, and its new value."""


def side_studies(question: Question, run: Run, main: Mapping[str, Arm]) -> SideStudies:
    """`main` holds each nemesis's games under the unchanged set-up."""
    variations, base = question.variations(), question.setups[0]
    changes = [
        (field, value)
        for field, values in variations.items()
        for value in values
        if value != getattr(base, field)
    ]
    fewest = min(arm.n_games for arm in main.values())
    arms: dict[tuple[str, _Change], Arm] = {}
    n_games = {}
    for setup in question.setups:
        for field, value in changes:
            varied = msgspec.structs.replace(setup, **{field: value})
            arm = arms[setup.nemesis, (field, value)] = Arm.of(AeonsEnd(), question.content, varied)
            n_games[arm] = _varied_games(question, varied.bot, fewest)
    run.extend(n_games, "Side studies")

    replayed = min(fewest, question.budget().replayed)
    details = _replay_each(question, main, replayed)
    unchanged = {nemesis: _sample(arm) for nemesis, arm in main.items()}
    changed = {key: _sample(arm) for key, arm in arms.items()}
    looks = {
        nemesis: CloserLook(
            varied=_compare(variations, sample, {each: changed[nemesis, each] for each in changes}),
            replayed=replayed,
            course=details[nemesis][0],
            harms=details[nemesis][1],
        )
        for nemesis, sample in unchanged.items()
    }
    if len(main) == 1:
        means = looks[base.nemesis].varied
    else:
        pooled = {each: mean_sample([changed[name, each] for name in main]) for each in changes}
        means = _compare(variations, mean_sample(list(unchanged.values())), pooled)
    return SideStudies(nemeses=looks, varied=means, games=sum(n_games.values()))


def _varied_games(question: Question, bot: str, main_games: int) -> int:
    """A quick main run gets quick side studies, above all where they call on a slower bot."""
    allowed, base_allowed = question.budget(bot).varied, question.budget().varied
    in_proportion = max(_FEWEST_VARIED_GAMES, main_games * allowed // base_allowed)
    return min(allowed, main_games, in_proportion)


def _replay_each(question: Question, main: Mapping[str, Arm], n_games: int) -> dict[str, Any]:
    seed, workers = question.sampling.seed, question.sampling.workers
    calls = (delayed(_replay)(name, arm.recipe, seed, n_games) for name, arm in main.items())
    details = {}
    with (
        progress_bar("Replaying", len(main)) as count_done,
        in_parallel(calls, workers) as results,
    ):
        for nemesis, detail in results:
            details[nemesis] = detail
            count_done(1)
    return details


def _replay(nemesis: str, recipe: MatchRecipe, seed: int, n_games: int) -> tuple[str, Any]:
    return nemesis, replay(recipe.content.load(), recipe.build(), seed, n_games)


def _sample(arm: Arm) -> Sample:
    margins = scan([arm]).select("margin").head(_MOST_MARGINS).collect()["margin"]
    return Sample(arm.won, margins.to_numpy().astype(np.float64))


def _compare(
    variations: Mapping[str, Mapping[Any, str]], base: Sample, changed: Mapping[_Change, Sample]
) -> Breakdowns:
    """Each field's values in their order, the unchanged one among them."""
    breakdowns = {}
    for field, values in variations.items():
        names = {str(value): name for value, name in values.items()}
        trials = {
            str(value): changed_against_base(changed[field, value], base)
            for value in values
            if (field, value) in changed
        }
        judged = {contrast.id: contrast for contrast in judge(trials, names)}
        breakdowns[field] = tuple(judged.get(id_) or _same(id_, names[id_], base) for id_ in names)
    return breakdowns


def _same(id_: str, name: str, base: Sample) -> Contrast:
    return Contrast(
        id=id_,
        name=name,
        games=len(base.wins),
        win_rate=win_rate_of(base),
        delta=_NO_CHANGE,
        margin_delta=_NO_CHANGE,
        too_close_to_call=False,
    )
