"""`sim duel`."""

from typing import Annotated

import sim
from sim.cli import options
from sim.cli.options import RUN, Names, changes_like, flag, keywords, option
from sim.cli.output import deliver_played

_AGGRESSOR, _DEFENDER, _FIGHT = "The aggressor", "The defender", "The fight"


# fmt: off
def duel(
    hero: Annotated[str | None, option(_AGGRESSOR, "HERO", "Whose starting deck it is. Default: the common cards.")] = None,
    hand: Annotated[Names, option(_AGGRESSOR, "CARDS", "The cards held. Default: dealt for each game.")] = None,
    deck: Annotated[Names, option(_AGGRESSOR, "CARDS", "All the hero's cards, in place of a starting deck.")] = None,
    discard: Annotated[Names, option(_AGGRESSOR, "CARDS", "Discarded or played. Artifacts can be stolen.")] = None,
    level: Annotated[int | None, option(_AGGRESSOR, "N", "Sets armor and hand limit. Default: by --fame, or 1.")] = None,
    fame: Annotated[int | None, option(_AGGRESSOR, "N", "Default: the least of the level.")] = None,
    units: Annotated[Names, option(_AGGRESSOR, "UNITS", "Such as peasants:wounded, as for sim combat.")] = None,
    skills: Annotated[Names, option(_AGGRESSOR, "SKILLS", "The skills that can still be used.")] = None,
    crystals: Annotated[Names, option(_AGGRESSOR, "COLOURS", "Such as red*2,blue.")] = None,
    mana: Annotated[Names, option(_AGGRESSOR, "COLOURS", "Mana tokens held.")] = None,
    die_used: Annotated[bool, flag(_AGGRESSOR, "--die-used", "The turn's Source die is gone.")] = False,
    against: Annotated[str | None, option(_DEFENDER, "HERO", "As --hero.", "--against", "--against-hero")] = None,
    against_hand: Annotated[Names, option(_DEFENDER, "CARDS", "As --hand.")] = None,
    against_deck: Annotated[Names, option(_DEFENDER, "CARDS", "As --deck.")] = None,
    against_discard: Annotated[Names, option(_DEFENDER, "CARDS", "As --discard.")] = None,
    against_level: Annotated[int | None, option(_DEFENDER, "N", "As --level.")] = None,
    against_fame: Annotated[int | None, option(_DEFENDER, "N", "As --fame.")] = None,
    against_units: Annotated[Names, option(_DEFENDER, "UNITS", "As --units.")] = None,
    against_skills: Annotated[Names, option(_DEFENDER, "SKILLS", "As --skills.")] = None,
    against_crystals: Annotated[Names, option(_DEFENDER, "COLOURS", "As --crystals.")] = None,
    against_mana: Annotated[Names, option(_DEFENDER, "COLOURS", "As --mana.")] = None,
    attend: Annotated[Names, option(_DEFENDER, "HOW", "full or partial. Default: a row for each.")] = None,
    source: Annotated[Names, option(_FIGHT, "COLOURS", "The dice showing, or none. Default: a fresh roll.")] = None,
    players: Annotated[int | None, option(_FIGHT, "N", "Sets the size of a fresh Source. Default: 2.")] = None,
    night: Annotated[bool, flag(_FIGHT, "--night", "It is night.")] = False,
    site: Annotated[str | None, option(_FIGHT, "SITE", "A keep or a mage-tower fortifies the defender.")] = None,
    terrain: Annotated[str | None, option(_FIGHT, "NAME", "Where both stand, for effects that count it.")] = None,
    retreat: Annotated[str | None, option(_FIGHT, "TERRAIN", "The cheapest safe hex nearby, or none. Default: plains.")] = None,
    bot: Annotated[str | None, option(_FIGHT, "BOT", "random, novice, steady (the default) or expert.")] = None,
    against_bot: Annotated[str | None, option(_FIGHT, "BOT", "The defender's bot. Default: the same.")] = None,
    content: options.Content = None,
    changes: Annotated[Names, changes_like("level.1.armor=3")] = None,
    games: Annotated[int | None, option(RUN, "N", "Games for each row. Default: 2,000.")] = None,
    precision: Annotated[float | None, option(RUN, "X", "Play until each win rate has this half-width, such as 0.01.")] = None,
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    out: options.ResumableOut = None,
    brief: Annotated[bool, flag(RUN, "--brief", "Skip the side study: a weaker and a stronger bot.")] = False,
    full: options.Full = False,
    as_json: options.Json = False,
) -> None:
    # fmt: on
    """The odds of a fight between two Mage Knight heroes, played by bots.

    For the names: sim list mage-knight

    Try: sim duel --hero tovak --against arythea
    Try: sim duel --hand rage*2,swiftness --against-level 3 --site keep
    """
    deliver_played(sim.duel(**keywords(locals())), as_json, full, out)
