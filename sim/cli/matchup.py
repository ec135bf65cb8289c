"""`sim matchup`."""

from typing import Annotated

import sim
from sim.cli import options
from sim.cli.options import RUN, SETUP, Names, changes_like, flag, keywords, option
from sim.cli.output import deliver_played


# fmt: off
def matchup(
    deck: Annotated[Names, option(SETUP, "CLAN_OR_FILE", "A clan's reference deck, or your deck list. Default: all seven clans.")] = None,
    against: Annotated[Names, option(SETUP, "CLAN_OR_FILE", "The opponents. Default: all seven clans.")] = None,
    bot: options.Bot = None,
    against_bot: Annotated[str | None, option(SETUP, "BOT", "The opponents' bot. Default: the same.")] = None,
    no_fate: Annotated[bool, flag(SETUP, "--no-second-player-fate", "The second player starts with no fate, as in the later rules.")] = False,
    allow_illegal: Annotated[bool, flag(SETUP, "--allow-illegal", "Play a deck that breaks the deck-building rules.")] = False,
    content: options.Content = None,
    changes: Annotated[Names, changes_like("card.fine-katana.cost=1")] = None,
    games: Annotated[int | None, option(RUN, "N", "Games of each matchup, rounded up to whole pairs.")] = None,
    precision: Annotated[float | None, option(RUN, "X", "Play until each win rate has this half-width. Default: 0.01, as far as a few minutes allow.")] = None,
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    out: options.ResumableOut = None,
    brief: Annotated[bool, flag(RUN, "--brief", "Skip the side studies: other bots, honor bids and trials of a deck's cards.")] = False,
    full: options.Full = False,
    as_json: options.Json = False,
) -> None:
    # fmt: on
    """How the clans of Legend of the Five Rings, or your own decks, fare against each other.

    Given a deck list, it also finds which of its cards pull their weight. For the names: sim list l5r

    Try: sim matchup --out clans
    Try: sim matchup --deck crab --against crane,lion
    Try: sim matchup --deck my-deck.txt
    """
    result = sim.matchup(**keywords(locals(), "no_fate"), second_player_fate=not no_fate)
    deliver_played(result, as_json, full, out)
