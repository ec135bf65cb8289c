"""The public function for deck cycling."""

import inspect
import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from sim.api.arguments import one_name, plain_arguments, sampling_of
from sim.api.cycle_result import CycleResult
from sim.api.provenance import as_flags, solved_run
from sim.api.results import check_folder, saved_in
from sim.core.changes import Changes
from sim.core.content import Library, PathLike, Paths
from sim.core.errors import InputError
from sim.core.names import Names
from sim.core.runs import Provenance
from sim.core.sampling import SAMPLED_FIGHTS, Sampling
from sim.games import find_game

_OWN_ARGUMENTS = {
    "mage-knight": (
        "hero", "add", "deck", "wounds", "level", "hand_limit", "crystals", "source", "players",
        "night", "need", "spend", "rest_at",
    ),
    "aeons-end": ("mage", "buy", "plans", "turns", "ally", "solo", "spare", "discard"),
    "l5r": ("deck", "card", "together", "rounds", "mulligan", "bid", "refill", "allow_illegal"),
}  # fmt: skip


def cycle(
    game: str,
    *,
    hero: str | None = None,
    add: Names = (),
    deck: Names | PathLike | None = None,
    wounds: int = 0,
    level: int = 1,
    hand_limit: int | None = None,
    crystals: Names = (),
    source: Names | None = None,
    players: int = 1,
    night: bool = False,
    need: Names = (),
    spend: Literal["all", "need"] = "all",
    rest_at: int | None = None,
    mage: str | None = None,
    buy: Names = (),
    plans: Iterable[Names] = (),
    turns: int = 12,
    ally: str | None = None,
    solo: bool = False,
    spare: Literal["breaches", "none"] = "breaches",
    discard: Literal["best-first", "best-last"] = "best-first",
    card: Names = (),
    together: bool = False,
    rounds: int = 5,
    mulligan: int | None = None,
    bid: int | str | Iterable[int] | None = None,
    refill: int | str | Iterable[int] | None = None,
    allow_illegal: bool = False,
    content: Paths = (),
    changes: Changes = (),
    games: int | None = None,
    precision: float | None = None,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
    out: PathLike | None = None,
) -> CycleResult:
    """What a deck draws and can do, turn by turn.

    Args:
        game: `mage-knight` for one round of a hero's deck, which takes `hero` to `rest_at`;
            `aeons-end` for a mage's buying plans, which takes `mage` to `discard`; or `l5r` for
            the odds of seeing a card, which takes `deck`, and `card` to `allow_illegal`.
        hero: Whose starting deck is shuffled. Left out: the 16 common cards.
        add: Cards that the deck has gained.
        deck: The whole deck, in place of a starting deck. In L5R, a clan or a deck list's file.
        wounds: Wounds shuffled into the deck.
        level: Sets the hand limit.
        hand_limit: In place of the level's, as near a keep or city.
        crystals: Colours, at most three of each.
        source: The faces of the dice as the round starts, or `none`. Left out: a fresh roll.
        players: Sets the size of the Source, and how fast it wears down.
        night: Whether the round is a night.
        need: Points to reach from one hand, as in `move=5` or `move=3,attack=4`.
        spend: `all` uses up the hand each turn. `need` pays the need and keeps the rest.
        rest_at: The wounds in hand that make the hero rest. Left out: over half the hand limit.
        mage: Whose deck is played.
        buy: A plan: supply cards, `focus`, `open`, `open III` and `charge`, in their order.
        plans: Further plans to compare.
        turns: How many of the mage's turns are played.
        ally: The other player, who only passes. Left out: the first other mage.
        solo: Whether the mage plays alone, as their own ally.
        spare: Whether spare aether goes to a breach for a spell that is stuck in hand.
        discard: The order in which played cards are discarded.
        card: The cards to look for; `fine-katana/ornate-fan` is either. Left out: a card of each
            number of copies.
        together: Whether to give the chance of seeing all of them too.
        rounds: How many rounds are covered.
        mulligan: The most cards to set aside in a search for a card. Left out: all.
        bid: The honor bid, or one for each round, of which the last repeats. Left out: 3.
        refill: The provinces that get a new card in a round, given as `bid` is. Left out: all 4.
        allow_illegal: Whether to take a deck that breaks the deck-building rules.
        content: TOML files that add or replace entries.
        changes: Changes such as `{"card.march.basic.0.amount": 3}`.
        games: The size of a sample. A round is then sampled even if it could be counted.
        precision: Where games are sampled, go on until a round's chances have this half-width, or
            a plan's total damage is known to this share of itself.
        seed: Fixes the sample.
        jobs: Accepted as everywhere, but on this machine the work runs on one core.
        cluster: The address of a Dask scheduler, `tcp://HOST:PORT`, whose workers play a sample.
        out: Save the run and its report in this folder.

    Raises:
        InputError: With the cause and the mend, if an argument cannot be used.

    Example:
        >>> cycle("aeons-end", mage="kadir", buy="ignite, open", turns=4).summary["damage"].sum()
        5.0
    """
    given = {name: _DEFAULTS[name] if value is None else value for name, value in locals().items()}
    given["plans"] = _joined(given["plans"])
    given |= {name: _numbers(given[name]) for name in ("bid", "refill")}
    given["deck"] = os.fspath(deck) if isinstance(deck, os.PathLike) else deck
    lists = ("add", "need", "buy", "plans", "card")
    counts = ("wounds", "hand_limit", "rest_at", "turns", "rounds", "mulligan")
    setup = plain_arguments(given, lists, counts)
    sampling = sampling_of(setup, SAMPLED_FIGHTS)
    del setup["jobs"], setup["cluster"]
    setup["game"] = game = find_game(setup["game"] or "")
    for other, names in _OWN_ARGUMENTS.items():
        for name in names:
            is_foreign = name in setup and name not in _OWN_ARGUMENTS[game]
            if is_foreign and _is_given(name, setup.pop(name)):
                raise InputError(f"`{name}` is for {other}, not {game}. Leave it out.")
    run = {"mage-knight": _cycle_round, "aeons-end": _cycle_plans, "l5r": _cycle_sightings}[game]
    check_folder(out)
    return saved_in(out, run(setup, content, changes, sampling))


_DEFAULTS = {name: each.default for name, each in inspect.signature(cycle).parameters.items()}
_DEFAULTS["game"] = None


def _joined(plans: object) -> object:
    """Each plan as one string. What is of another type is left to be refused."""
    if not isinstance(plans, Iterable) or isinstance(plans, Mapping):
        return plans
    listed = [plans] if isinstance(plans, str) else plans
    return [",".join(map(str, p)) if isinstance(p, list | tuple) else p for p in listed]


def _numbers(given: object) -> str | None:
    """One or several, as they would be typed."""
    if isinstance(given, Iterable) and not isinstance(given, str | Mapping):
        return ",".join(map(str, given))
    return None if given is None else str(given)


def _cycle_sightings(
    setup: dict[str, Any], files: Paths, changes: Changes, sampling: Sampling
) -> CycleResult:
    from sim.l5r.content import load_content
    from sim.l5r.cycling.answering import RULES_VERSION, answer
    from sim.l5r.cycling.hunt import read_hunt

    if setup["deck"] is not None:
        one_name("deck", setup["deck"])
    content = load_content(files, changes)
    findings, make_games = answer(read_hunt(content, setup), sampling)
    return CycleResult(findings, make_games, _provenance(setup, content.library, RULES_VERSION))


def _cycle_plans(
    setup: dict[str, Any], files: Paths, changes: Changes, sampling: Sampling
) -> CycleResult:
    from sim.aeons_end.content import load_content
    from sim.aeons_end.cycling.plans import read_study

    study = read_study(load_content(files, changes), setup)
    # The engine is imported only now, so that bad input is refused at once.
    from sim.aeons_end.cycling.answering import answer
    from sim.aeons_end.playing import RULES_VERSION

    findings, make_games = answer(study, sampling)
    return CycleResult(
        findings, make_games, _provenance(setup, study.content.library, RULES_VERSION)
    )


def _cycle_round(
    setup: dict[str, Any], files: Paths, changes: Changes, sampling: Sampling
) -> CycleResult:
    from sim.mage_knight.combat.checking import load_fight_content
    from sim.mage_knight.content import RULES_VERSION
    from sim.mage_knight.cycling.answering import answer
    from sim.mage_knight.cycling.round import read_round

    content = load_fight_content(files, changes)
    findings, make_games = answer(read_round(content, setup), sampling)
    return CycleResult(findings, make_games, _provenance(setup, content.library, RULES_VERSION))


def _is_given(name: str, value: Any) -> bool:
    return bool(value != ([] if _DEFAULTS[name] == () else _DEFAULTS[name]))


def _provenance(setup: dict[str, Any], library: Library, rules_version: int) -> Provenance:
    flags = {name: value for name, value in setup.items() if _is_given(name, value)}
    game, plans = flags.pop("game"), flags.pop("plans", ())
    words = ["cycle", game, *as_flags(flags)]
    words += [word for plan in plans for word in as_flags({"plan": [plan]})]
    return solved_run(f"{game}-cycle", words, setup, library, rules_version)
