"""The public function for deck cycling."""

import inspect
import shlex
from typing import Any, Literal

from sim._version import __version__
from sim.api.arguments import plain_arguments
from sim.api.cycle_result import CycleResult
from sim.core.changes import Changes
from sim.core.content import Library, Paths
from sim.core.names import NameIndex, Names
from sim.core.runs import Provenance
from sim.core.sampling import Sampling, read_sampling

GAMES = NameIndex("game to cycle", {"mage-knight": ("mk",)})


def cycle(
    game: str,
    *,
    hero: str | None = None,
    add: Names = (),
    deck: Names | None = None,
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
    content: Paths = (),
    changes: Changes = (),
    games: int | None = None,
    precision: float | None = None,
    seed: int = 0,
    jobs: int | None = None,
) -> CycleResult:
    """What a deck draws and can do, turn by turn.

    Args:
        game: `mage-knight`, for one round of a hero's deck.
        hero: Whose starting deck is shuffled. Left out: the 16 common cards.
        add: Cards that the deck has gained.
        deck: The whole deck, in place of a starting deck.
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
        content: TOML files that add or replace entries.
        changes: Changes such as `{"card.march.basic.0.amount": 3}`.
        games: Sample this many games, even where an exact answer is at hand.
        precision: Where games are sampled, go on until the chances are known to this half-width.
        seed: Fixes the sample.
        jobs: Accepted as everywhere, but the work runs on one core.

    Raises:
        InputError: With the cause and the mend, if an argument cannot be used.

    Example:
        >>> round(cycle("mage-knight", hero="tovak", wounds=2, need="move=5").summary["p_need"][0], 3)
        0.948
    """
    given = {name: _DEFAULTS[name] if value is None else value for name, value in locals().items()}
    setup = plain_arguments(given, ("add", "need"), ("wounds", "hand_limit", "rest_at"))
    sampling = read_sampling(setup["seed"], setup.pop("jobs"), setup["games"], setup["precision"])
    setup["game"] = GAMES.find(setup["game"] or "")
    return _cycle_round(setup, content, changes, sampling)


_DEFAULTS = {name: each.default for name, each in inspect.signature(cycle).parameters.items()}
_DEFAULTS["game"] = None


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
    words = ["sim", "cycle", setup["game"]]
    for name, value in setup.items():
        if name != "game" and _is_given(name, value):
            text = ",".join(value) if isinstance(value, list) else str(value)
            words += [f"--{name.replace('_', '-')}", *[text or "none"] * (value is not True)]
    words += [word for name, _ in library.custom_files for word in ("--content", name)]
    words += [word for change in library.changes for word in ("--set", change)]
    return Provenance(
        kind=f"{setup['game']}-cycle",
        version=__version__,
        rules_version=rules_version,
        command=shlex.join(words),
        setup=setup,
        content_hash=library.digest(),
        custom_content=library.custom_files,
        changes=library.changes,
    )
