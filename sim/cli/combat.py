"""`sim combat`."""

import inspect
from typing import Annotated, Any

import sim
from sim.cli import options
from sim.cli.options import RUN, Names, changes_like, flag, keywords, option
from sim.cli.output import deliver
from sim.core.labs import flag_of
from sim.core.names import quoted, split_list

_FIGHT, _HERO, _TURN = "The fight", "The hero", "The turn so far"


# fmt: off
def combat(
    enemy: Annotated[Names, option(_FIGHT, "NAMES", "Tokens, or piles: orc, grey, violet, brown, white, red. NAME:rampaging joins an assault.")] = None,
    site: Annotated[str | None, option(_FIGHT, "SITE", "keep, mage-tower, dungeon, tomb, monastery, red-city...")] = None,
    city_level: Annotated[int | None, option(_FIGHT, "N", "Draw the city's garrison at this level.")] = None,
    night: Annotated[bool, flag(_FIGHT, "--night", "It is night.")] = False,
    expansion: Annotated[str | None, option(_FIGHT, "NAME", "lost-legion adds its tokens to the piles.")] = None,
    seen: Annotated[Names, option(_FIGHT, "NAMES", "Tokens that are out of the piles.")] = None,
    goal: Annotated[str | None, option(_FIGHT, "GOAL", "win (the default), or safe to put harm first.")] = None,
    prices: Annotated[Names, option(_FIGHT, "PRICES", "In place of a goal: win=10,wounds=3,cards-played=1.")] = None,
    hand: Annotated[Names, option(_HERO, "CARDS", "The cards held. Default: every hand of the deck.")] = None,
    hero: Annotated[Names, option(_HERO, "HERO", "Whose starting deck is dealt. Default: the common cards.")] = None,
    deck: Annotated[Names, option(_HERO, "CARDS", "The whole deck, in place of a starting deck.")] = None,
    level: Annotated[int | None, option(_HERO, "N", "Sets armor and hand limit. Default: 1.")] = None,
    crystals: Annotated[Names, option(_HERO, "COLOURS", "Such as red*2,blue.")] = None,
    units: Annotated[Names, option(_HERO, "UNITS", "Such as peasants:wounded. Other marks: :spent, :bonded, :banner-of-glory.")] = None,
    skills: Annotated[Names, option(_HERO, "SKILLS", "The skills that can still be used.")] = None,
    source: Annotated[Names, option(_TURN, "COLOURS", "The dice showing, or none. Default: every fresh roll.")] = None,
    players: Annotated[int | None, option(_TURN, "N", "Sets the size of a fresh Source. Default: 1.")] = None,
    die_used: Annotated[bool, flag(_TURN, "--die-used", "The turn's Source die is gone.")] = False,
    mana: Annotated[Names, option(_TURN, "COLOURS", "Mana tokens held.")] = None,
    reserve: Annotated[str | None, option(_TURN, "move=N", "Movement to pay first from the same cards and mana.")] = None,
    draw_pile: Annotated[Names, option(_TURN, "CARDS", "What a draw in the fight draws from.")] = None,
    offer: Annotated[Names, option(_TURN, "NAMES", "Advanced actions, spells and units on offer.")] = None,
    terrain: Annotated[str | None, option(_TURN, "NAME", "Where the hero stands, for effects that count it.")] = None,
    last_in_fame: Annotated[bool, flag(_TURN, "--last-in-fame", "The hero has the least fame.")] = False,
    table: Annotated[bool, flag(RUN, "--table", "Every enemy against every starting deck, by day and night.")] = False,
    all_plays: Annotated[bool, flag(RUN, "--all-plays", "Print every row and play in full.")] = False,
    no_advice: Annotated[bool, flag(RUN, "--no-advice", "Skip the other goal and the what-ifs.", "--brief")] = False,
    content: options.Content = None,
    changes: Annotated[Names, changes_like("enemy.prowlers.armor=4")] = None,
    games: Annotated[int | None, option(RUN, "N", "Sample this many fights, if there are more.")] = None,
    precision: Annotated[float | None, option(RUN, "X", "If sampling, the half-width to reach, such as 0.01.")] = None,
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    out: options.Out = None,
    as_json: options.Json = False,
) -> None:
    # fmt: on
    """The odds of a Mage Knight fight, and the best play.

    Lists take commas, repeated flags, rage*2 and 2x rage. For the names: sim list mage-knight

    Try: sim combat --enemy orc --hand rage,determination,swiftness,march,stamina
    Try: sim combat --enemy grey --site keep --hero tovak --units peasants
    Try: sim combat --table --out enemies
    """
    given = keywords(locals(), "table", "all_plays", "no_advice", "out")
    deliver(lambda: _table(given) if table else _fight(given, not no_advice), as_json, all_plays, out)


def _fight(given: dict[str, Any], advice: bool) -> "sim.CombatResult":
    if "hero" in given:
        heroes = split_list(given["hero"])
        if len(heroes) != 1:
            raise sim.InputError("--hero takes one hero. To compare several, add --table.")
        given["hero"] = heroes[0]
    if "prices" in given:
        given["prices"] = dict(map(_read_price, ",".join(given["prices"]).split(",")))
    return sim.combat(**given, advice=advice)


def _read_price(text: str) -> tuple[str, float]:
    name, _, price = text.partition("=")
    try:
        return name, float(price)
    except ValueError:
        raise sim.InputError(f"Cannot read --prices {quoted(text)}. Write it as wounds=3.") from None


def _table(given: dict[str, Any]) -> "sim.CombatTable":
    if foreign := given.keys() - inspect.signature(sim.combat_table).parameters.keys():
        raise sim.InputError(
            f"{flag_of(min(foreign))} does not go with --table, which deals every hand and "
            "Source of each starting deck, by day and by night. Leave one of them out."
        )
    return sim.combat_table(**given)
