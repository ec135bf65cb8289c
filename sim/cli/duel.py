"""`sim duel`."""

from pathlib import Path
from typing import Annotated

import sim
from sim.cli.options import ClusterAddress, Names, flag, option
from sim.cli.output import deliver
from sim.core.progress import notify

_AGGRESSOR, _DEFENDER, _FIGHT, _RUN = "The aggressor", "The defender", "The fight", "The run"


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
    against: Annotated[str | None, option(_DEFENDER, "HERO", "As --hero.")] = None,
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
    bot: Annotated[str | None, option(_RUN, "BOT", "random, novice, steady (the default) or expert.")] = None,
    against_bot: Annotated[str | None, option(_RUN, "BOT", "Another for the defender.")] = None,
    content: Annotated[Names, option(_RUN, "FILE", "A TOML file that adds or replaces entries.")] = None,
    changes: Annotated[Names, option(_RUN, "PATH=VALUE", "Such as level.1.armor=3.", "--set")] = None,
    games: Annotated[int | None, option(_RUN, "N", "Duels for each row. Default: 2,000.")] = None,
    precision: Annotated[float | None, option(_RUN, "X", "Play until each win rate has this half-width, such as 0.01.")] = None,
    seed: Annotated[int | None, option(_RUN, "N", "Fixes all luck. Default: 0.")] = None,
    jobs: Annotated[int | None, option(_RUN, "N", "Worker threads. Default: one for each core.")] = None,
    cluster: ClusterAddress = None,
    out: Annotated[Path | None, option(_RUN, "DIR", "Save the games and the HTML report. If the run is stopped, the same command resumes it.")] = None,
    brief: Annotated[bool, flag(_RUN, "--brief", "Do not try a weaker and a stronger bot.")] = False,
    as_json: Annotated[bool, flag(_RUN, "--json", "Print one JSON object.")] = False,
) -> None:
    # fmt: on
    """The odds of a fight between two Mage Knight heroes, played by bots.

    For the names: sim list mage-knight

    Try: sim duel --hero tovak --against arythea
    Try: sim duel --hand rage*2,swiftness --against-level 3 --site keep
    """
    given = {name: value for name, value in locals().items() if value is not None and name != "as_json"}
    result = sim.duel(**given)
    from sim.reports.duels.page import work_done

    notify(work_done(result._answer))
    if out is not None:
        notify(f"Saved. Open {out / 'report.html'}")
    deliver(result, as_json, all_plays=False, out=None)
