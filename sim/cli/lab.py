"""`sim cards`, `sim compare`, `sim tune` and `sim market`."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument

import sim
from sim.cli.options import ClusterAddress, Names, flag, option
from sim.cli.output import deliver
from sim.core.games import StudiedGame
from sim.core.labs import Choice, flag_of
from sim.core.progress import notify
from sim.games import GAMES

if TYPE_CHECKING:
    from sim.api.lab_results import LabResult

_STUDY, _SETUP, _RUN = "The study", "The set-up", "The run"
_STUDIED = {id_: game for id_, game in GAMES.items() if isinstance(game, StudiedGame)}
_Study = Callable[..., "LabResult[Any]"]

# fmt: off
_Game = Annotated[str, Argument(help=" or ".join(_STUDIED), show_default=False)]
_Metric = Annotated[str | None, option(_STUDY, "WORD", "win (the default) or margin; in mage-knight also clean, wounds or fame. With --scenario: score (the default), goal, fame or margin.")]
_SHARED = {
    "content": Annotated[Names, option(_RUN, "FILE", "A TOML file that adds or replaces entries.")],
    "changes": Annotated[Names, option(_RUN, "PATH=VALUE", "Such as nemesis.rageborne.life=80.", "--set")],
    "games": Annotated[int | None, option(_RUN, "N", "Games for each row.")],
    "precision": Annotated[float | None, option(_RUN, "X", "Play until each row has this half-width. Default: 0.01, as far as a few minutes allow.")],
    "seed": Annotated[int | None, option(_RUN, "N", "Fixes all luck. Default: 0.")],
    "jobs": Annotated[int | None, option(_RUN, "N", "Worker threads. Default: one for each core.")],
    "cluster": ClusterAddress,
    "out": Annotated[Path | None, option(_RUN, "DIR", "Save the games and the HTML report, with other bots. If the run is stopped, the same command resumes it.")],
    "as_json": Annotated[bool | None, flag(_RUN, "--json", "Print one JSON object.")],
}
# fmt: on


def _setup_flags(games: Sequence[str], but: Sequence[str]) -> Iterator[tuple[str, Any]]:
    """One flag for each name, under the game that has it, or with a line of help for each game."""
    by_name: dict[str, dict[str, Choice]] = {}
    for game in games:
        for choice in _STUDIED[game].choices:
            by_name.setdefault(choice.name, {})[game] = choice
    for name, choices in sorted(by_name.items(), key=lambda pair: len(pair[1]) == 1):
        (game, first), *others = choices.items()
        panel = f"{_SETUP} in {game}" if len(games) > 1 and not others else _SETUP
        is_same = all(choice.help == first.help for choice in choices.values())
        text = first.help if is_same else " ".join(f"In {g}: {c.help}" for g, c in choices.items())
        if name in but:
            continue
        if first.takes == "nothing":
            yield name, Annotated[bool | None, flag(panel, flag_of(name), text)]
        else:
            kind: Any = Names if first.takes == "names" else str | None
            is_alike = all(choice.takes == first.takes for choice in choices.values())
            metavar = {"number": "N"}.get(first.takes, first.takes) if is_alike else name
            yield name, Annotated[kind, option(panel, metavar.upper(), text)]


def _command(*games: str) -> Callable[[_Study], Callable[..., None]]:
    """Add the games' set-up flags and those of any run to a function, and print its result."""

    def decorate(study: _Study) -> Callable[..., None]:
        @wraps(study)
        def command(as_json: bool | None, **given: Any) -> None:
            result = study(**{name: value for name, value in given.items() if value is not None})
            from sim.reports.lab.words import work_done

            notify(work_done(result._answer.work, result._figures()))
            if given["out"] is not None:
                notify(f"Saved. Open {given['out'] / 'report.html'}")
            deliver(result, bool(as_json), all_plays=False, out=None)

        *own, _ = inspect.signature(study).parameters.values()
        flags = [*_setup_flags(games, but=[each.name for each in own]), *_SHARED.items()]
        own += [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=hint)
            for name, hint in flags
        ]
        command.__signature__ = inspect.Signature(own)  # type: ignore[attr-defined]
        command.__annotations__ = {each.name: each.annotation for each in own}
        return command

    return decorate


# fmt: off
@_command(*_STUDIED)
def cards(
    game: _Game,
    card: Annotated[Names, option(_STUDY, "NAMES", "The entries to study. Default: all of the kind.")] = None,
    kind: Annotated[str | None, option(_STUDY, "KIND", "card (the default), mage or basic; in mage-knight card, unit or skill, and with --scenario also advanced-action, spell or artifact; in l5r card or province.")] = None,
    metric: _Metric = None,
    **shared: Any,
) -> "sim.CardsResult":
    """How strong each card is, and whether its cost is fair.

    Try: sim cards aeons-end --card ignite
    Try: sim cards mage-knight --kind unit --enemy grey
    Try: sim cards mage-knight --scenario solo-conquest --kind spell
    Try: sim cards l5r --deck crab --card fine-katana
    """
    return sim.cards(game, card or (), kind=kind, metric=metric, **shared)


@_command(*_STUDIED)
def compare(
    game: _Game,
    versus: Annotated[str | None, option(_STUDY, "'FLAGS'", "What a second set-up changes, such as '--level expert'. Default: compare the game with --set, or else with --content, against the game without.")] = None,
    metric: _Metric = None,
    **shared: Any,
) -> "sim.CompareResult":
    """The effect of a change, or of a second set-up.

    Try: sim compare aeons-end --set nemesis.rageborne.life=80
    Try: sim compare mage-knight --hero tovak --versus '--hero goldyx'
    """
    return sim.compare(game, versus=versus, metric=metric, **shared)


@_command(*_STUDIED)
def tune(
    game: _Game,
    vary: Annotated[str, option(_STUDY, "PATH=LOW:HIGH", "A whole number of the content, and its range.")],
    target: Annotated[float | None, option(_STUDY, "X", "The win rate to meet, or the mean of another --metric. Default: 0.5.")] = None,
    strength: Annotated[float | None, option(_STUDY, "X", "The strength to meet instead. Default for a supply card or a mage: 0.")] = None,
    metric: _Metric = None,
    **shared: Any,
) -> "sim.TuneResult":
    """The value of a number that meets a target, such as a fair cost.

    Try: sim tune aeons-end --vary nemesis.rageborne.life=40:160 --target 0.5
    """
    return sim.tune(game, vary, target=target, strength=strength, metric=metric, **shared)


@_command("aeons-end")
def market(
    nemesis: Annotated[Names, option(_STUDY, "NAME", "The nemesis.")] = None,
    goal: Annotated[str | None, option(_STUDY, "WORD", "easiest (the default) or hardest.")] = None,
    target: Annotated[float | None, option(_STUDY, "X", "The win rate to meet instead, such as 0.5.")] = None,
    **shared: Any,
) -> "sim.MarketResult":
    """The market of Aeon's End that makes a game easiest, hardest, or as hard as you like.

    Try: sim market --nemesis rageborne --mages kadir,jian --goal hardest
    """
    return sim.market(nemesis or (), goal=goal, target=target, **shared)  # type: ignore[arg-type]
