"""The public function for the difficulty of Aeon's End."""

from typing import Any

from sim.aeons_end.game import AeonsEnd
from sim.api.arguments import one_name, plain_arguments, sampling_of
from sim.api.nemesis_result import NemesisResult
from sim.api.played_result import play_and_save
from sim.api.provenance import as_flags, played_run
from sim.core.changes import Changes
from sim.core.content import PathLike, Paths
from sim.core.names import Names
from sim.core.shelves import Shelf

_LISTS = ("names", "mages", "market", "basics", "variants")
_NOT_CHOICES = ("seed", "jobs", "cluster", "games", "precision", "brief")
_DEFAULTS = {"level": "normal", "bot": "steady"}


def nemesis(
    names: Names = (),
    *,
    players: int | None = None,
    mages: Names = (),
    market: Names = (),
    basics: Names = (),
    level: str = "normal",
    bot: str = "steady",
    variants: Names = (),
    content: Paths = (),
    changes: Changes = (),
    games: int | None = None,
    precision: float | None = None,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
    out: PathLike | None = None,
    brief: bool = False,
) -> NemesisResult:
    """How often a bot beats each nemesis of Aeon's End.

    A list of names is a list of strings or one string, as in `"Rageborne, Crooked Mask"`.

    Args:
        names: The nemeses. Left out: all.
        players: 1 to 4. Left out: 2, or as many as `mages` names.
        mages: Mages that are in every game. The other seats are dealt from the base game and from
            any set that is named too, or `all`.
        market: Cards that are in every market, sets as for `mages`, and a template. The rest of
            the 3 gems, 2 relics and 4 spells is dealt for each game.
        basics: Basic nemesis cards that are in every game, and the sets to deal the others from.
            Left out: the base game's.
        level: `beginner`, `normal`, `expert` or `extinction`.
        bot: `random`, `novice`, `steady` or `expert`.
        variants: `extra-turn` for one player, or `paired-turns` for four.
        content: TOML files that add or replace entries.
        changes: Changes such as `{"nemesis.rageborne.life": 80}`.
        games: The games against each nemesis. Left out: 10,000, or 500 for the expert bot.
        precision: In place of `games`, play until each win rate is known to this half-width.
        seed: Fixes all luck. Every nemesis meets the same mages and markets.
        jobs: Worker threads. Left out: one for each core. It never changes a result.
        cluster: The address of a Dask scheduler, `tcp://HOST:PORT`, whose workers play the games.
        out: Save the run here as it goes, so that the same call resumes it after an interruption.
        brief: Never play the side studies (other bots, levels and player counts), which are
            otherwise played when the run is saved or a `breakdown` needs them.

    Raises:
        InputError: With the cause and the mend, if an argument cannot be used or the disk is full.

    Example:
        >>> nemesis("rageborne", games=1000).summary["games"].to_list()
        [1000]
    """
    given = _plain(locals())
    sampling = sampling_of(given)
    # Only now, so that bad arguments are refused at once.
    from sim.studies.difficulty.question import read_question
    from sim.studies.difficulty.study import Study

    choices = {name: value for name, value in given.items() if name not in _NOT_CHOICES}
    question = read_question(AeonsEnd().load_content(content, changes), sampling, **choices)
    named = [setup.nemesis for setup in question.setups] if given.pop("names", None) else []
    words = ["nemesis", *named, *as_flags(given)]
    setup = {"setups": question.setups}
    provenance = played_run(words, setup, sampling, AeonsEnd(), question.content)

    def play(shelf: Shelf) -> NemesisResult:
        study = Study(question, shelf)
        result = NemesisResult(study.rank(), study.scan, provenance)
        if not given.get("brief"):
            result._play_side_studies = study.look_closer
        return result

    return play_and_save(play, out, provenance)


def _plain(arguments: dict[str, Any]) -> dict[str, Any]:
    """The arguments that are not left at their defaults, and the seed."""
    given = {name: value for name, value in arguments.items() if value is not None}
    # Here a level is a name, and in Mage Knight a number.
    level = {"level": one_name("level", given.pop("level"))} if "level" in given else {}
    given = plain_arguments(given | {"seed": given.get("seed", 0)}, _LISTS) | level
    return {name: value for name, value in given.items() if value not in ([], _DEFAULTS.get(name))}
