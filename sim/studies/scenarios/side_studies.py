"""How the answer moves with the players, the cities and the bot; and what each tactic is worth."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sim.core.bots import BOTS, neighbours_of
from sim.core.comparisons import Difference, beyond_luck
from sim.core.english import capitalised, counted
from sim.core.errors import InputError
from sim.mage_knight.content import Content
from sim.mage_knight.scenarios.checking import highest_city_level
from sim.mage_knight.scenarios.setups import Setup, city_levels_of, read_setup, rounds_of
from sim.studies.scenarios.answer import SideStudies, TacticWorth, Variation
from sim.studies.scenarios.deals import SCORE_STRAY
from sim.studies.scenarios.question import Lineup
from sim.studies.scenarios.sheets import Sheet
from sim.studies.scenarios.venue import Venue, studied

_SHARES_OF_WORK = {"players": 0.2, "city_levels": 0.2, "bot": 0.5, "tactic": 0.6}
"""What each side study may cost, as a share of the run's own games."""
_FEWEST_DEALS = 2
_LEVEL_STEPS = (-2, 0, 2)


class _Variant(NamedTuple):
    """`setups` is empty for the run's own value."""

    value: str
    name: str
    setups: tuple[Setup, ...]


_Plan = Mapping[str, Sequence[_Variant]]
"""By what is varied."""


def side_studies(venue: Venue, lineups: Sequence[Lineup]) -> list[SideStudies]:
    """All are played in one go, so that there is one estimate of their time."""
    plans = [_plan(venue.content, lineup) for lineup in lineups]
    deals: dict[Setup, int] = {}
    for lineup, plan in zip(lineups, plans, strict=True):
        deals |= _sizes(venue, lineup, plan)
    venue.play(deals, "Side studies")
    return [_read(venue, lineup, plan) for lineup, plan in zip(lineups, plans, strict=True)]


def _plan(content: Content, lineup: Lineup) -> _Plan:
    base, setups = lineup.base, lineup.merged
    plan = {
        "players": list(_player_counts(content, lineup)),
        "city_levels": list(_city_levels(content, lineup)),
        "bot": [
            _Variant(bot, capitalised(bot), tuple(replace(each, bot=bot) for each in setups))
            if bot != base.bot
            else _Variant(bot, capitalised(bot), ())
            for bot in sorted([base.bot, *neighbours_of(base.bot)], key=BOTS.index)
        ],
        "tactic": [
            _Variant(id_, tactic.name, tuple(replace(each, tactic=id_) for each in setups))
            for id_, tactic in content.tactics.items()
            if tactic.time == "day" or rounds_of(content, base) > 1
        ],
    }
    return {varied: variants for varied, variants in plan.items() if len(variants) > 1}


def _player_counts(content: Content, lineup: Lineup) -> Iterator[_Variant]:
    base = lineup.base
    for players in content.scenarios[base.scenario].layouts:
        setups: tuple[Setup, ...] = ()
        with suppress(InputError):  # As where --city-levels has too few for more players.
            if players != base.players:
                levels = base.city_levels[: 1 if len({*base.city_levels}) == 1 else None]
                choices = base.bot, base.against_bot, base.pvp, levels
                setups = tuple(
                    read_setup(content, base.scenario, players, each.heroes[:players], *choices)
                    for each in lineup.merged
                )
            yield _Variant(str(players), counted(players, "player"), setups)


def _city_levels(content: Content, lineup: Lineup) -> Iterator[_Variant]:
    base = lineup.base
    scenario, own = content.scenarios[base.scenario], city_levels_of(content, base)
    highest = highest_city_level(content, scenario)
    # The scenario's `city_level_change` comes on top of these.
    given = base.city_levels or scenario.layouts[base.players].city_levels
    shifted = (tuple(min(max(each + step, 1), highest) for each in given) for step in _LEVEL_STEPS)
    in_play = {city_levels_of(content, replace(base, city_levels=each)): each for each in shifted}
    for levels, asked in in_play.items():
        setups = tuple(replace(each, city_levels=asked) for each in lineup.merged)
        words = list(map(str, levels))
        yield _Variant(",".join(words), f"Levels {', '.join(words)}", setups * (levels != own))


def _sizes(venue: Venue, lineup: Lineup, plan: _Plan) -> dict[Setup, int]:
    main_deals = venue.arm(lineup.base).n_games
    work = main_deals * venue.cost(lineup.setups)
    sizes: dict[Setup, int] = {}
    for varied, variants in plan.items():
        costs = {each.setups: venue.cost(each.setups) for each in variants if each.setups}
        # Deals in inverse proportion to the root of their cost give the least total variance.
        scale = work * _SHARES_OF_WORK[varied] / sum(map(math.sqrt, costs.values()))
        for setups, cost in costs.items():
            affordable = round(scale / math.sqrt(cost))
            sizes |= dict.fromkeys(setups, min(main_deals, max(_FEWEST_DEALS, affordable)))
    return sizes


def _read(venue: Venue, lineup: Lineup, plan: _Plan) -> SideStudies:
    main = studied(venue.sheet(lineup.setups), lineup.setups)
    setups = [setup for variants in plan.values() for each in variants for setup in each.setups]
    return SideStudies(
        varied={
            varied: _variations(venue, main, variants, varied == "city_levels")
            for varied, variants in plan.items()
            if varied != "tactic"
        },
        tactics=_tactics(venue, main, plan.get("tactic", ())),
        games=sum(venue.arm(setup).n_games for setup in setups),
    )


def _variations(
    venue: Venue, main: Sheet, variants: Sequence[_Variant], start_alike: bool
) -> tuple[Variation, ...]:
    """Where games `start_alike`, those without a twin would add more noise than they remove."""
    wholes = {each: venue.sheet(each.setups) for each in variants if each.setups}
    sheets = {each: studied(whole, each.setups) for each, whole in wholes.items()}
    pairs = [(each, main.twins_of(each) if start_alike else main) for each in sheets.values()]
    wins = [sheet.wins_less(base) for sheet, base in pairs]
    scores = [sheet.score_less(base) for sheet, base in pairs]
    are_real = beyond_luck(wins + scores)
    changed = {
        each: Variation(
            value=each.value,
            name=each.name,
            profile=sheets[each].profile(),
            delta=wins[place].estimate.within(1),
            score_delta=scores[place].estimate,
            moves_goal=are_real[place],
            moves_score=are_real[len(wins) + place],
            seats=wholes[each].seats(),
        )
        for place, each in enumerate(sheets)
    }
    return tuple(
        changed.get(each) or Variation(value=each.value, name=each.name, profile=main.profile())
        for each in variants
    )


def _tactics(venue: Venue, main: Sheet, variants: Sequence[_Variant]) -> tuple[TacticWorth, ...]:
    sheets = {each.value: venue.sheet(each.setups).focus() for each in variants}
    nights = {id_: venue.content.tactics[id_].time == "night" for id_ in sheets}

    def against_the_rest(measure: str, stray: float) -> dict[str, Difference]:
        own = {id_: sheet.by_deal(measure) for id_, sheet in sheets.items()}
        return {
            id_: each.less(each._replace(means=np.mean(rest, axis=0)), stray)
            for id_, each in own.items()
            if (rest := [own[other].means for other in own if _is_peer(nights, id_, other)])
        }

    scores, wins = against_the_rest("score", SCORE_STRAY), against_the_rest("won", 1.0)
    worths = [
        TacticWorth(
            tactic=id_,
            name=venue.content.tactics[id_].name,
            night=nights[id_],
            games=sheets[id_].games,
            delta=scores[id_].estimate,
            win_delta=wins[id_].estimate.within(1),
            too_close_to_call=not is_real,
            taken=sheets[id_].took(id_),
            picked=main.took(id_),
        )
        for id_, is_real in zip(scores, beyond_luck(list(scores.values())), strict=True)
    ]
    return tuple(sorted(worths, key=lambda each: (each.night, -each.delta.value)))


def _is_peer(nights: Mapping[str, bool], tactic: str, other: str) -> bool:
    return other != tactic and nights[other] == nights[tactic]
