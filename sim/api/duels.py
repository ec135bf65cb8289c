"""The public function for a fight between two Mage Knight heroes."""

from typing import Any

from sim.api.arguments import plain_arguments, sampling_of
from sim.api.duel_result import DuelResult
from sim.api.played_result import play_and_save
from sim.api.provenance import as_flags, played_run
from sim.core.changes import Changes
from sim.core.content import PathLike, Paths
from sim.core.names import Names
from sim.core.shelves import Shelf
from sim.mage_knight.duels.game import Duels
from sim.mage_knight.duels.setups import PREFIXES, SIDE_LISTS, read_setups

_LISTS = ("attend", *(prefix + name for prefix in PREFIXES for name in SIDE_LISTS))
_COUNTS = ("fame", "against_fame", "against_level")
_EMPTY_IS_A_CHOICE = ("source", "hand", "deck", "against_hand", "against_deck")


def duel(
    hero: str | None = None,
    against: str | None = None,
    *,
    hand: Names | None = None,
    deck: Names | None = None,
    discard: Names = (),
    level: int | None = None,
    fame: int | None = None,
    units: Names = (),
    skills: Names = (),
    crystals: Names = (),
    mana: Names = (),
    against_hand: Names | None = None,
    against_deck: Names | None = None,
    against_discard: Names = (),
    against_level: int | None = None,
    against_fame: int | None = None,
    against_units: Names = (),
    against_skills: Names = (),
    against_crystals: Names = (),
    against_mana: Names = (),
    attend: Names = (),
    source: Names | None = None,
    players: int | None = None,
    die_used: bool = False,
    night: bool = False,
    site: str | None = None,
    terrain: str | None = None,
    retreat: str | None = None,
    bot: str | None = None,
    against_bot: str | None = None,
    content: Paths = (),
    changes: Changes = (),
    games: int | None = None,
    precision: float | None = None,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
    out: PathLike | None = None,
    brief: bool = False,
) -> DuelResult:
    """The odds of a fight between two Mage Knight heroes, played by bots that cannot see a hand.

    Lists are written as for `combat`. An argument that starts with `against_` is the defender's,
    and means what the aggressor's does.

    Args:
        hero: The aggressor, whose starting deck it is. Left out: the 16 common cards.
        against: The defender, likewise.
        hand: The cards held as the fight starts. Left out: dealt to the hand limit for each game.
        deck: All the hero's cards, in place of a starting deck. The hand is dealt from those that
            are not discarded, and the other bot guesses among them.
        discard: Cards that are discarded or played already. Artifacts among them can be stolen.
        level: Sets armor and hand limit. Left out: that of `fame`, or 1.
        fame: Decides the winner's fame between equal levels. Left out: the least of the level.
        units: Such as `"peasants:wounded, foresters:banner-of-glory"`.
        skills: Those that can still be used.
        crystals: Such as `"red*2, blue"`.
        mana: The mana tokens held.
        attend: `full` or `partial`. Left out: a row for each.
        source: The dice showing, or `none`. Left out: rolled afresh for each game.
        players: Sets the size of a fresh Source. Left out: 2.
        die_used: The aggressor has used this turn's die.
        night: It is night.
        site: Where the defender stands. A keep or a mage tower fortifies.
        terrain: Where both stand, for effects that count it.
        retreat: The cheapest safe terrain nearby, or `none`. Left out: plains.
        bot: `random`, `novice`, `steady` (the default) or `expert`, for both heroes.
        against_bot: Another for the defender.
        content: TOML files that add or replace entries.
        changes: Changes such as `{"level.1.armor": 3}`.
        games: The duels for each row. Left out: 2,000.
        precision: In place of `games`, play until each win rate is known to this half-width.
        seed: Fixes all luck. Both rows have the same deals.
        jobs: Worker threads. Left out: one for each core. It never changes a result.
        cluster: The address of a Dask scheduler, `tcp://HOST:PORT`, whose workers play the games.
        out: Save the run here as it goes, so that the same call resumes it after an interruption.
        brief: Do not try a weaker and a stronger bot for the aggressor.

    Raises:
        InputError: With the cause and the mend, if an argument cannot be used or the disk is full.

    Example:
        >>> duel("tovak", "arythea", games=100, brief=True).summary["attend"].to_list()
        ['full', 'partial']
    """
    given = _plain(locals())
    sampling = sampling_of(given)
    loaded = Duels().load_content(content, changes)
    setups = read_setups(loaded, given)
    words = ["duel", *as_flags(given)]
    provenance = played_run(words, {"setups": setups}, sampling, Duels(), loaded)
    # Only now, so that bad arguments are refused at once.
    from sim.studies.duels.study import Study

    def play(shelf: Shelf) -> DuelResult:
        study = Study(loaded, setups, sampling, shelf)
        return DuelResult(study.answer(given.get("brief", False)), study.scan, provenance)

    return play_and_save(play, out, provenance)


def _plain(arguments: dict[str, Any]) -> dict[str, Any]:
    """The arguments that are not left out, and the seed."""
    given = {name: value for name, value in arguments.items() if value is not None}
    given = plain_arguments(given | {"seed": given.get("seed", 0)}, _LISTS, _COUNTS)
    return {
        name: value
        for name, value in given.items()
        if value is not False and (value != [] or name in _EMPTY_IS_A_CHOICE)
    }
