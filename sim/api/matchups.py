"""The public function for the matchups of L5R."""

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from sim.api.arguments import check_out, one_name, sampling_of, truth
from sim.api.matchup_result import MatchupResult
from sim.api.played_result import play_and_save
from sim.api.provenance import as_flags, played_run, size_of
from sim.core.bots import DEFAULT_BOT, read_bot
from sim.core.changes import Changes
from sim.core.content import PathLike, Paths
from sim.core.errors import InputError
from sim.core.runs import Provenance
from sim.core.shelves import Shelf
from sim.l5r.game import L5R

if TYPE_CHECKING:
    from sim.studies.matchups.question import Question

_Decks = PathLike | Iterable[PathLike] | None
_RECORDED = ("lists", "decks", "opponents", "bot", "against_bot", "second_player_fate")
"""With every deck's cards, so that a run replays once their files are gone."""


def matchup(
    deck: _Decks = None,
    against: _Decks = None,
    *,
    bot: str = "steady",
    against_bot: str | None = None,
    second_player_fate: bool = True,
    allow_illegal: bool = False,
    content: Paths = (),
    changes: Changes = (),
    games: int | None = None,
    precision: float | None = None,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
    out: PathLike | None = None,
    brief: bool = False,
) -> MatchupResult:
    """How often decks of Legend of the Five Rings beat each other.

    Games come in pairs on the same shuffles, and each deck begins one game of a pair.

    Args:
        deck: A clan, or the path of a deck list; or several. Left out: the seven reference decks.
            If it is one file, each of its cards is tried too.
        against: The opponents, given in the same way.
        bot: `random`, `novice`, `steady` or `expert`.
        against_bot: The opponents' bot. Left out: the same.
        second_player_fate: Whether the second player starts with 1 fate.
        allow_illegal: Play a deck even if it breaks the deck-building rules.
        content: TOML files that add or replace entries.
        changes: Changes such as `{"card.fine-katana.cost": 1}`.
        games: The games of each matchup, rounded up to whole pairs.
        precision: In place of `games`, play until each win rate is known to this half-width. With
            neither: 1 point, as far as a few minutes allow.
        seed: Fixes all luck.
        jobs: Worker threads. Left out: one for each core. It never changes a result.
        cluster: The address of a Dask scheduler to play on, as `tcp://HOST:PORT`.
        out: Save the run here as it goes, so that the same call resumes it after an interruption.
        brief: Play only the table. Otherwise other bots, honor bids and the cards of a single deck
            are tried when the run is saved or a method needs them.

    Raises:
        InputError: With the cause and the mend, if an argument cannot be used or the disk is full.

    Example:
        >>> matchup("crab", "crane", games=200).summary["games"].to_list()
        [200]
    """
    sampling = sampling_of(locals())
    check_out(out)
    decks, opponents = _listed("deck", deck), _listed("against", against)
    allow_illegal = allow_illegal is not None and truth("allow_illegal", allow_illegal)
    brief = brief is not None and truth("brief", brief)
    has_fate = second_player_fate is None or truth("second_player_fate", second_player_fate)
    # Only now, so that bad arguments are refused at once.
    from sim.studies.matchups.question import Entrants, Question

    bot = DEFAULT_BOT if bot is None else read_bot(one_name("bot", bot))
    against_bot = bot if against_bot is None else read_bot(one_name("against_bot", against_bot))
    entries = L5R().load_content(content, changes)
    entrants = Entrants(entries, allow_illegal)
    question = Question(
        content=entries,
        decks=entrants.read("--deck", decks),
        opponents=entrants.read("--against", opponents),
        lists=entrants.lists,
        files=entrants.files,
        bot=bot,
        against_bot=against_bot,
        second_player_fate=has_fate,
        sampling=sampling,
    )
    # Each deck has a flag of its own, since a path may hold a comma.
    named = [("deck", id_) for id_ in question.decks if decks]
    named += [("against", id_) for id_ in question.opponents if opponents]
    words = [word for name, id_ in named for word in as_flags({name: question.files.get(id_, id_)})]
    words += as_flags(
        {
            "bot": bot != DEFAULT_BOT and bot,
            "against_bot": against_bot != bot and against_bot,
            "no_second_player_fate": not has_fate,
            "allow_illegal": allow_illegal,
            **size_of(sampling),
            "brief": brief,
        }
    )
    setup = {name: getattr(question, name) for name in _RECORDED}
    provenance = played_run(["matchup", *words], setup, sampling, L5R(), entries)
    return _answer(question, provenance, out, brief)


def _listed(name: str, given: Any) -> list[PathLike]:
    if given is None:
        return []
    is_many = isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping)
    listed = list(given) if is_many else [given]
    if not all(isinstance(each, str | os.PathLike) for each in listed):
        raise InputError(f"`{name}` cannot be {given!r:.60}. Give a clan or a path, or a list.")
    return listed


def _answer(
    question: "Question", provenance: Provenance, out: PathLike | None, brief: bool
) -> MatchupResult:
    from sim.studies.matchups.study import Study

    def play(shelf: Shelf) -> MatchupResult:
        study = Study(question, shelf)
        result = MatchupResult(study.tabulate(), study.scan, provenance)
        result._study = None if brief else study
        if question.decks[0] in question.files:
            result._try_cards()
        return result

    return play_and_save(play, out, provenance)
