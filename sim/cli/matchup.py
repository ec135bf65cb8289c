"""`sim matchup`."""

from pathlib import Path
from typing import Annotated

import sim
from sim.cli.options import ClusterAddress, Names, flag, option
from sim.cli.output import deliver
from sim.core.progress import notify

_SETUP, _RUN = "The set-up", "The run"


# fmt: off
def matchup(
    deck: Annotated[Names, option(_SETUP, "CLAN_OR_FILE", "A clan's reference deck, or your deck list. Default: all seven clans.")] = None,
    against: Annotated[Names, option(_SETUP, "CLAN_OR_FILE", "The opponents. Default: all seven clans.")] = None,
    bot: Annotated[str | None, option(_SETUP, "BOT", "random, novice, steady (the default) or expert.")] = None,
    against_bot: Annotated[str | None, option(_SETUP, "BOT", "The opponents' bot. Default: the same.")] = None,
    no_fate: Annotated[bool, flag(_SETUP, "--no-second-player-fate", "The second player starts with no fate, as in the later rules.")] = False,
    allow_illegal: Annotated[bool, flag(_SETUP, "--allow-illegal", "Play a deck that breaks the deck-building rules.")] = False,
    content: Annotated[Names, option(_SETUP, "FILE", "A TOML file that adds or replaces entries.")] = None,
    changes: Annotated[Names, option(_SETUP, "PATH=VALUE", "Such as card.fine-katana.cost=1.", "--set")] = None,
    games: Annotated[int | None, option(_RUN, "N", "Games of each matchup, rounded up to whole pairs.")] = None,
    precision: Annotated[float | None, option(_RUN, "X", "Play until each win rate has this half-width. Default: 0.01, as far as a few minutes allow.")] = None,
    seed: Annotated[int | None, option(_RUN, "N", "Fixes all luck. Default: 0.")] = None,
    jobs: Annotated[int | None, option(_RUN, "N", "Worker threads. Default: one for each core.")] = None,
    cluster: ClusterAddress = None,
    out: Annotated[Path | None, option(_RUN, "DIR", "Save the games and the full HTML report. If the run is stopped, the same command resumes it.")] = None,
    brief: Annotated[bool, flag(_RUN, "--brief", "Play only the table: no other bots, honor bids or trials of a deck's cards.")] = False,
    as_json: Annotated[bool, flag(_RUN, "--json", "Print one JSON object.")] = False,
) -> None:
    # fmt: on
    """How the clans of Legend of the Five Rings, or your own decks, fare against each other.

    Given a deck list, it also finds which of its cards pull their weight.

    Try: sim matchup --out clans
    Try: sim matchup --deck crab --against crane,lion
    Try: sim matchup --deck my-deck.txt
    """
    given = {name: value for name, value in locals().items() if value is not None and name not in ("as_json", "no_fate")}
    result = sim.matchup(**given, second_player_fate=not no_fate)
    from sim.reports.matchups.words import work_done

    notify(work_done(result._answer))
    if out is not None:
        notify(f"Saved. Open {out / 'report.html'}")
    deliver(result, as_json, all_plays=False, out=None)
