"""The public functions for Mage Knight fights."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

from sim.api.arguments import plain_arguments, sampling_of, without_defaults
from sim.api.combat_result import CombatResult
from sim.api.provenance import as_flags, solved_run
from sim.api.results import check_folder, saved_in
from sim.api.table_result import CombatTable
from sim.core.changes import Changes
from sim.core.content import PathLike, Paths
from sim.core.names import Names
from sim.core.runs import Provenance
from sim.core.sampling import SAMPLED_FIGHTS
from sim.mage_knight.combat.checking import load_fight_content
from sim.mage_knight.combat.reading import read_situation, read_table
from sim.mage_knight.content import RULES_VERSION, Content

if TYPE_CHECKING:
    import polars as pl


def combat(
    enemy: Names = (),
    hand: Names | None = None,
    *,
    hero: str | None = None,
    deck: Names | None = None,
    source: Names | None = None,
    players: int = 1,
    crystals: Names = (),
    mana: Names = (),
    die_used: bool = False,
    units: Names = (),
    skills: Names = (),
    level: int = 1,
    night: bool = False,
    site: str | None = None,
    city_level: int | None = None,
    terrain: str | None = None,
    expansion: str | None = None,
    seen: Names = (),
    draw_pile: Names | None = None,
    offer: Names = (),
    last_in_fame: bool = False,
    reserve: str | int | None = None,
    goal: Literal["win", "safe"] = "win",
    prices: Mapping[str, float] | None = None,
    advice: bool = True,
    content: Paths = (),
    changes: Changes = (),
    games: int | None = None,
    precision: float | None = None,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
    out: PathLike | None = None,
) -> CombatResult:
    """The odds of a Mage Knight fight under the best play.

    A list of names is a list of strings or one string, as in `"Rage, Mana Draw, 2x march"`.

    Args:
        enemy: Tokens, or piles (`orc`, `grey`...) for face-down ones. `prowlers:rampaging` gets
            nothing from the site. Left out: the site's garrison.
        hand: The cards held, `wound` included. Left out: every hand of the deck.
        hero: Whose starting deck is dealt. Left out: the 16 common cards.
        deck: The whole deck, in place of a starting deck.
        source: The faces of the dice, or `none`. Left out: every freshly rolled Source.
        players: Sets the size of a fresh Source.
        crystals: Colours, at most three of each.
        mana: The colours of the mana tokens held.
        die_used: Whether the turn's Source die is gone.
        units: Units, each with any of the marks `:spent`, `:wounded`, `:bonded` and a banner, as in
            `peasants:spent:banner-of-glory`.
        skills: The skills that can still be used.
        level: Sets the hero's armor and hand limit.
        night: Whether it is night.
        site: Where the fight is: `keep`, `dungeon`, `red-city`...
        city_level: Picks a city's garrison, unless `enemy` names defenders.
        terrain: The hero's terrain, for effects that count its cost.
        expansion: `lost-legion` adds its tokens to the piles.
        seen: Tokens that are out of the piles.
        draw_pile: What a draw in the fight draws from. Left out: the rest of the deck if the hand
            is dealt or `deck` is given; otherwise draws are omitted.
        offer: The advanced actions, spells and units on offer.
        last_in_fame: Whether the hero has the least fame, for Motivation.
        reserve: Movement to pay first from the same cards and mana, as in `move=3`.
        goal: `win` puts winning and fame before harm; `safe` puts harm first.
        prices: In place of a goal, a price from 0 to 1000 for some fields of `Outcome`. The solver
            makes the most of gains less harms and costs.
        advice: Whether to work out the other goal too, and what one more crystal or point does.
        content: TOML files that add or replace entries.
        changes: Changes such as `{"enemy.prowlers.armor": 4}` or `"enemy.prowlers.armor=4"`.
        games: Sample this many fights, unless solving all of them takes no more.
        precision: Where fights are sampled, go on until `p_win` is known to this half-width.
        seed: Fixes the sample.
        jobs: Worker threads. Left out: one for each core.
        cluster: The address of a Dask scheduler, `tcp://HOST:PORT`, whose workers solve the fights.
        out: Save the run and its report in this folder.

    Raises:
        InputError: With the cause and the mend, if an argument cannot be used.

    Example:
        >>> combat("prowlers", "rage, determination", source="blue").p_win
        1.0
    """
    setup = plain_arguments(locals())
    entries = load_fight_content(content, changes)
    situation = read_situation(entries, setup)
    sampling = sampling_of(setup, SAMPLED_FIGHTS)
    check_folder(out)
    # The solver is imported only now, so that bad input is refused at once.
    from sim.mage_knight.combat.answering import answer

    odds, solved = answer(situation, sampling, setup["advice"])

    def make_games() -> "pl.DataFrame":
        from sim.mage_knight.combat.frames import games_frame

        return games_frame(solved)

    return saved_in(out, CombatResult(odds, make_games, _describe("combat", setup, entries)))


def combat_table(
    enemy: Names = (),
    hero: Names = (),
    *,
    players: int = 1,
    crystals: Names = (),
    units: Names = (),
    skills: Names = (),
    level: int = 1,
    site: str | None = None,
    terrain: str | None = None,
    expansion: str | None = None,
    goal: Literal["win", "safe"] = "win",
    content: Paths = (),
    changes: Changes = (),
    games: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
    out: PathLike | None = None,
) -> CombatTable:
    """Each enemy, alone, against every hand and Source of each starting deck, by day and night.

    Args:
        enemy: Tokens or whole piles. Left out: every token, Lost Legion's too.
        hero: The heroes. Left out: all.
        games: Sample this many fights a cell. Left out: all are solved if that is affordable.

    The other arguments are those of `combat`, and hold for every cell.

    Example:
        >>> combat_table("orc", "tovak").summary.height
        12
    """
    setup = plain_arguments(locals(), lists=["hero"])
    entries = load_fight_content(content, changes)
    situation, enemies, heroes = read_table(entries, setup)
    sampling = sampling_of(setup, SAMPLED_FIGHTS)
    check_folder(out)
    from sim.mage_knight.combat.tabulating import tabulate

    table, frame = tabulate(situation, enemies, heroes, sampling)
    return saved_in(
        out, CombatTable(table, lambda: frame, _describe("combat-table", setup, entries))
    )


def _describe(kind: str, setup: dict[str, Any], content: Content) -> Provenance:
    flags = {"table": kind == "combat-table", **without_defaults(setup)}
    flags["no_advice"] = flags.pop("advice", True) is False
    return solved_run(kind, ["combat", *as_flags(flags)], setup, content.library, RULES_VERSION)
