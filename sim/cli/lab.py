"""`sim cards`, `sim compare`, `sim tune` and `sim market`."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument

import sim
from sim.cli import options
from sim.cli.commands import Command, HelpRow
from sim.cli.options import RUN, SETUP, Names, flag, keywords, option
from sim.cli.output import deliver_played
from sim.core.english import listing
from sim.core.errors import InputError
from sim.core.games import StudiedGame
from sim.core.labs import Choice, flag_of
from sim.games import GAMES, find_game

if TYPE_CHECKING:
    from sim.api.lab_results import LabResult

_STUDY = "The study"
_STUDIED = {id_: game for id_, game in GAMES.items() if isinstance(game, StudiedGame)}
_Study = Callable[..., "LabResult[Any]"]

# fmt: off
_HELP_BY_GAME = {
    "--kind": {
        "mage-knight": "card (the default), unit or skill; with --scenario also advanced-action, spell or artifact.",
        "aeons-end": "card (the default), mage or basic.",
        "l5r": "card (the default) or province.",
    },
    "--metric": {
        "mage-knight": "win (the default), margin, clean, wounds or fame; with --scenario, score (the default), goal, fame or margin.",
        **dict.fromkeys(["aeons-end", "l5r"], "win (the default) or margin."),
    },
}
_SHARED = {
    "content": options.Content,
    "changes": Annotated[Names, option(RUN, "PATH=VALUE", "Change one field. sim list GAME KIND NAME shows the paths.", "--set")],
    "games": Annotated[int | None, option(RUN, "N", "Games for each row.")],
    "precision": Annotated[float | None, option(RUN, "X", "Play until each row has this half-width. Default: 0.01, as far as a few minutes allow.")],
    "seed": options.Seed,
    "jobs": options.Jobs,
    "cluster": options.Cluster,
    "out": options.ResumableOut,
    "brief": Annotated[bool, flag(RUN, "--brief", "Skip the report's side study: a weaker and a stronger bot.")],
    "full": options.Full,
    "as_json": options.Json,
}
# fmt: on


class StudyCommand(Command):
    """Once a game is named, its help leaves out what belongs to the other games."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # `--help` is answered before the arguments are read.
        ctx.meta["first word"] = args[0] if args else ""
        return super().parse_args(ctx, args)

    def help_parts(self, ctx: Any) -> tuple[list[str], list[HelpRow]]:
        examples, rows = super().help_parts(ctx)
        try:
            game = find_game(ctx.meta["first word"])
        except InputError:
            return examples, rows
        texts = {flag_of(choice.name): choice.help for choice in _STUDIED[game].choices}
        texts |= {name: own[game] for name, own in _HELP_BY_GAME.items() if game in own}
        own_rows = []
        for topic, label, text in rows:
            name, is_setup = label.split()[0], topic.startswith(SETUP)
            if topic != "Arguments" and (name in texts or not is_setup):
                own_rows.append(HelpRow(SETUP if is_setup else topic, label, texts.get(name, text)))
        return [each for each in examples if each.split()[2] == game], own_rows


def _for_each_game(texts: Mapping[str, str]) -> str:
    """One flag's help. Games that have the same words share them."""
    games_of: dict[str, list[str]] = {}
    for game, text in texts.items():
        games_of.setdefault(text, []).append(game)
    if len(games_of) == 1:
        return next(iter(games_of))
    return " ".join(f"In {' and '.join(games)}: {text}" for text, games in games_of.items())


def _setup_flags(games: Sequence[str], but: Sequence[str]) -> Iterator[tuple[str, Any]]:
    """The games' set-up flags, as parameters. Those that several games have come first."""
    by_name: dict[str, dict[str, Choice]] = {}
    for game in games:
        for choice in _STUDIED[game].choices:
            if choice.name not in but:
                by_name.setdefault(choice.name, {})[game] = choice
    for name, choices in sorted(by_name.items(), key=lambda pair: len(pair[1]) == 1):
        (game, first), *others = choices.items()
        topic = f"{SETUP} in {game}" if len(games) > 1 and not others else SETUP
        text = _for_each_game({game: choice.help for game, choice in choices.items()})
        if first.takes == "nothing":
            yield name, Annotated[bool, flag(topic, flag_of(name), text)]
            continue
        takes = {choice.takes for choice in choices.values()}
        metavar = "N" if takes == {"number"} else "NAMES" if takes == {"names"} else name
        kind: Any = Names if "names" in takes else str | None
        yield name, Annotated[kind, option(topic, metavar.split("_")[-1].upper(), text)]


def _command(*games: str) -> Callable[[_Study], Callable[..., None]]:
    """Add the games' set-up flags and those of any run to a function, and print its result."""

    def decorate(study: _Study) -> Callable[..., None]:
        @wraps(study)
        def command(**flags: Any) -> None:
            result = study(**keywords(flags))
            deliver_played(result, flags["as_json"], flags["full"], flags["out"])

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


_Game = Annotated[
    str, Argument(help=f"{listing(_STUDIED, 'or')}. Name it before --help to see only its flags.")
]
_Metric = Annotated[str | None, option(_STUDY, "METRIC", _for_each_game(_HELP_BY_GAME["--metric"]))]


# fmt: off
@_command(*_STUDIED)
def cards(
    game: _Game,
    card: Annotated[Names, option(_STUDY, "NAMES", "The entries to study. Default: all of the kind.")] = None,
    kind: Annotated[str | None, option(_STUDY, "KIND", _for_each_game(_HELP_BY_GAME["--kind"]))] = None,
    metric: _Metric = None,
    **shared: Any,
) -> "sim.CardsResult":
    """How strong each card is, and whether its cost is fair.

    Try: sim cards aeons-end --card ignite
    Try: sim cards aeons-end --content ember-lance.toml --card ember-lance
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
    Try: sim compare l5r --deck old.txt --versus '--deck new.txt'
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
    Try: sim tune aeons-end --vary card.ignite.cost=2:7
    Try: sim tune mage-knight --vary enemy.prowlers.armor=1:10 --target 0.5
    Try: sim tune l5r --vary card.doji-hotaru.cost=2:7 --strength 0
    """
    return sim.tune(game, vary, target=target, strength=strength, metric=metric, **shared)


@_command("aeons-end")
def market(
    nemesis: Annotated[Names, option(_STUDY, "NAME", "The nemesis.")] = None,
    goal: Annotated[str | None, option(_STUDY, "GOAL", "easiest (the default) or hardest.")] = None,
    target: Annotated[float | None, option(_STUDY, "X", "The win rate to meet instead, such as 0.5.")] = None,
    **shared: Any,
) -> "sim.MarketResult":
    """The market of Aeon's End that makes a game easiest, hardest, or as hard as you like.

    Try: sim market --nemesis rageborne --mages kadir,jian --goal hardest
    """
    return sim.market(nemesis or (), goal=goal, target=target, **shared)  # type: ignore[arg-type]
