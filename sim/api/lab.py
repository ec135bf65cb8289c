"""The public functions of the balance studies."""

import shlex
from collections.abc import Mapping
from typing import Any, Literal

from sim.api.arguments import name_list, number, one_name
from sim.api.choices import parse_flags, read_choices
from sim.api.lab_calls import Call, studied_game
from sim.api.lab_results import CardsResult, CompareResult, MarketResult, TuneResult
from sim.api.provenance import as_flags
from sim.core.changes import Changes, spell_out
from sim.core.content import PathLike, Paths
from sim.core.errors import InputError
from sim.core.names import NameIndex, Names, split_list


def cards(
    game: str,
    card: Names = (),
    *,
    kind: str | None = None,
    metric: str | None = None,
    content: Paths = (),
    changes: Changes = (),
    games: int | None = None,
    precision: float | None = None,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
    out: PathLike | None = None,
    brief: bool = False,
    **setup: Any,
) -> CardsResult:
    """How strong entries are: the change that each makes when it is put into the game.

    Args:
        game: `aeons-end`, `mage-knight` or `l5r`.
        card: The entries to study. Left out: all of the kind.
        kind: `card` (the default), `mage` or `basic`; in Mage Knight `card`, `unit` or `skill`;
            in L5R `card` or `province`. With a `scenario`, `advanced-action`, `spell` and
            `artifact` are kinds too.
        metric: `win` (the default) or `margin`; in Mage Knight also `clean`, `wounds` or `fame`.
            With a `scenario`: `score` (the default), `goal`, `fame` or `margin`.
        content: TOML files that add or replace entries.
        changes: Changes such as `{"card.ignite.cost": 5}`.
        games: The games with each entry, and as many without. They are shared out between the
            opponents, and rounded up so that each gets as many.
        precision: In place of `games`, play until each strength is known to this half-width. With
            neither: 1 point, as far as a few minutes allow.
        seed: Fixes all luck.
        jobs: Worker threads. Left out: one for each core. It never changes a result.
        cluster: The address of a Dask scheduler to play on, as `tcp://HOST:PORT`.
        out: Save the run here as it goes, so that the same call resumes it after an interruption.
            A weaker and a stronger bot are then played too, for the report.
        brief: Leave those bots out.
        setup: The game's set-up flags, such as `nemesis="rageborne"` or `deck="crane"`.

    Raises:
        InputError: With the cause and the mend, if an argument cannot be used or the disk is full.

    Example:
        >>> cards("aeons-end", "ignite", nemesis="rageborne", games=200).summary["card"].to_list()
        ['ignite']
    """
    call = Call("cards", locals())
    from sim.studies.lab.cards import CardStudy

    names = split_list(name_list("card", card))
    kind = None if kind is None else one_name("kind", kind)
    study = CardStudy(call.question, kind, names)
    return call.answer(study, CardsResult, {"card": names or None, "kind": kind})


def compare(
    game: str,
    changes: Changes = (),
    *,
    versus: str | Mapping[str, Any] | None = None,
    metric: str | None = None,
    content: Paths = (),
    games: int | None = None,
    precision: float | None = None,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
    out: PathLike | None = None,
    brief: bool = False,
    **setup: Any,
) -> CompareResult:
    """The effect of a change or of a second set-up, on paired games.

    Args:
        changes: The change, such as `{"nemesis.rageborne.life": 80}`. Without it or `versus`, the
            change is `content`. Whatever it touches is put into every game.
        versus: What a second set-up has in place of the first's choices, and the `content` and
            `changes` that it adds: `{"level": "expert"}`, or flags as in `"--level expert"`.
        games: The games of each side against each opponent.

    The other arguments are those of `cards`.

    Example:
        >>> compare("aeons-end", {"nemesis.rageborne.life": 70}, games=200).summary["delta"][0]
        0.0
    """
    given = dict(locals())
    if versus is None:
        call, second = Call("compare", given), None
        from sim.studies.lab.compare import CompareStudy

        return call.answer(CompareStudy(call.question, None), CompareResult, {})
    game, rules = studied_game(game)
    if not isinstance(versus, str | Mapping):
        raise InputError(f'`versus` cannot be {versus!r:.60}. Write it as {{"level": "expert"}}.')
    own = parse_flags(rules.choices, versus) if isinstance(versus, str) else dict(versus)
    own = {str(name): value for name, value in own.items()}
    more_files, more_changes = own.pop("content", None) or (), spell_out(own.pop("changes", None))
    choices = read_choices(game, rules.choices, own)
    call = Call("compare", given, more_files, more_changes, choices)
    from sim.studies.lab.compare import CompareStudy, Versus

    words = shlex.join([*as_flags(choices), *call.later_flags])
    second = Versus(words or "no change", choices, call.n_later_files, len(more_changes))
    return call.answer(CompareStudy(call.question, second), CompareResult, {"versus": words})


def tune(
    game: str,
    vary: str,
    *,
    target: float | None = None,
    strength: float | None = None,
    metric: str | None = None,
    content: Paths = (),
    changes: Changes = (),
    games: int | None = None,
    precision: float | None = None,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
    out: PathLike | None = None,
    brief: bool = False,
    **setup: Any,
) -> TuneResult:
    """The value of a whole number in the content that meets a target.

    Args:
        vary: Its path and range, as in `"nemesis.rageborne.life=40:160"`.
        target: The win rate to meet, or the mean of another `metric`. Left out: 0.5, unless the
            number belongs to a supply card or a mage.
        strength: In place of `target`, the strength to meet, as `cards` measures it. It is 0 by
            default for a supply card or a mage.
        games: The most games for one value, and the fresh ones that confirm the answer.

    The other arguments are those of `cards`.

    Example:
        >>> tune("aeons-end", "nemesis.rageborne.life=10:20", games=200).outcome
        'out of range'
    """
    call = Call("tune", locals())
    from sim.studies.lab.tune import TuneStudy

    vary, target, strength = (
        one_name("vary", vary),
        number("target", target),
        number("strength", strength),
    )
    study = TuneStudy(call.question, vary, target, strength)
    return call.answer(study, TuneResult, {"vary": vary, "target": target, "strength": strength})


def market(
    nemesis: Names = (),
    *,
    goal: Literal["easiest", "hardest"] | None = None,
    target: float | None = None,
    content: Paths = (),
    changes: Changes = (),
    games: int | None = None,
    precision: float | None = None,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
    out: PathLike | None = None,
    brief: bool = False,
    **setup: Any,
) -> MarketResult:
    """The market of Aeon's End that makes a game easiest, hardest, or as hard as wanted.

    Args:
        nemesis: The nemesis. With several, their mean win rate counts.
        goal: `easiest` (the default) or `hardest`.
        target: In place of `goal`, the win rate to meet.
        games: The games for each finalist. The search plays about 20 times as many.
        setup: As for `nemesis`. `market` names the cards to keep, the sets and the template.

    The other arguments are those of `cards`.

    Example:
        >>> len(market("rageborne", mages="kadir,jian", goal="hardest", games=50).market)
        9
    """
    call = Call("market", locals() | {"game": "aeons-end", "setup": {"nemesis": nemesis, **setup}})
    from sim.studies.lab.market import MarketStudy

    target = number("target", target)
    if "nemesis" not in call.question.choices:
        raise InputError(
            "Name the nemesis with --nemesis. For the names: sim list aeons-end nemesis"
        )
    if goal is not None and target is not None:
        raise InputError("--goal and --target both say which market is wanted. Keep one.")
    if target is not None and not 0 < target < 1:
        raise InputError(
            f"--target is a win rate between 0 and 1, not {target:g}. For 50%, write 0.5."
        )
    word = NameIndex.of_words("goal", ("easiest", "hardest")).find(
        one_name("goal", goal or "easiest")
    )
    study = MarketStudy(call.question, target or ("hardest" if word == "hardest" else "easiest"))
    return call.answer(study, MarketResult, {"goal": goal and word, "target": target})
