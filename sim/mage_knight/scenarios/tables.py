"""Packing content and a set-up into the kernel's `Table`."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, get_args

import numpy as np
from msgspec.structs import asdict

from sim.core.assembling import member
from sim.core.packing import fill, key_of
from sim.core.records import Records, words_before, zeros
from sim.mage_knight import effects as fx
from sim.mage_knight.content import BASIC_COLOURS, Content
from sim.mage_knight.fields import Icon
from sim.mage_knight.map_models import Reward
from sim.mage_knight.scenarios import components
from sim.mage_knight.scenarios.armoury import pack_armoury, pack_tokens
from sim.mage_knight.scenarios.bots import packed_brain
from sim.mage_knight.scenarios.deeds.loans import loans_of
from sim.mage_knight.scenarios.deeds.packing import pack_deeds
from sim.mage_knight.scenarios.keeping import kept, overwrite
from sim.mage_knight.scenarios.kernel.deeds.records import Deeds
from sim.mage_knight.scenarios.kernel.fights.records import Armoury
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import (
    CLOSED,
    MAX_SEATS,
    NONE,
    CardType,
    Goal,
    Knack,
    Role,
)
from sim.mage_knight.scenarios.numbering import Numbering
from sim.mage_knight.scenarios.setups import Setup, check_setup, city_levels_of, rounds_of

_COLUMNS = {"wedge": (0, 0), "open-3": (-1, 1), "open-4": (-2, 1), "open-5": (-2, 2)}
_BEYOND_THE_PLAYERS = 2
"""MK-G4, MK-G5: dice, and units on offer."""


def pack_table(content: Content, setup: Setup) -> Records:
    """One `Table`. A set-up that cannot be played is refused."""
    check_setup(content, setup)
    numbering, shared = _packed_content(content)
    tables, words = zeros(Table), words_before(Table, "brains")
    tables.view(np.int64)[:words] = shared.view(np.int64)[:words]
    table = tables[0]
    _pack_scenario(table["atlas"]["scenario"], content, numbering, setup)
    _pack_components(table["atlas"], content, numbering, setup)
    for place in range(setup.players):
        bot = (setup.against_bot or setup.bot) if place else setup.bot
        overwrite(tables["brains"][:, place], packed_brain(content, numbering, bot))
    if setup.pvp:
        from sim.mage_knight.duels.kernel.entry import duel_address

        table["duel_address"] = duel_address()
    return tables


@lru_cache(4)
def _packed_content(content: Content) -> tuple[Numbering, Records]:
    """All that no set-up changes."""
    numbering, tables = Numbering(content), zeros(Table)
    atlas = tables[0]["atlas"]
    _pack_map(atlas, content, numbering)
    _pack_sites(atlas, content, numbering)
    _pack_items(atlas, content, numbering)
    _pack_rules(atlas, content, numbering)
    _pack_plays(tables, content, numbering)
    hashed = {
        "card": numbering.cards,
        "unit": numbering.units,
        "skill": numbering.skills,
        "enemy": numbering.enemies,
        "tile": numbering.tiles,
        "ruin": numbering.ruins,
        "hero": numbering.heroes,
    }
    for kind, ids in hashed.items():
        fill(atlas[f"{kind}_hashes"], of=[key_of(id_) for id_ in ids])
    return numbering, tables


def _pack_plays(tables: Records, content: Content, numbering: Numbering) -> None:
    """Spelling out every play of every item takes seconds, so the results are kept."""
    given = content.cards, content.units, content.skills, content.terrains
    deeds = kept(Deeds, given, lambda record: pack_deeds(record, content, numbering))
    overwrite(tables["deeds"], deeds)
    armoury = kept(Armoury, given, lambda record: pack_armoury(record, loans_of(content).content))
    overwrite(tables["armoury"], armoury)
    pack_tokens(tables[0]["armoury"], content, numbering)


def _stack(pile: Any, ids: Iterable[str], numbers: dict[str, int]) -> None:
    """Fill a `Pile` or a `Group`."""
    kinds = [numbers[id_] for id_ in ids]
    fill(pile, n=len(kinds), kinds=kinds)


def _colour(colour: str | None) -> int:
    return NONE if colour is None else BASIC_COLOURS.index(colour)


def _icons(icons: Iterable[str]) -> int:
    return sum(1 << get_args(Icon).index(icon) for icon in set(icons))


def _pack_reward(record: Any, reward: Reward) -> None:
    counts = asdict(reward)
    fill(record, actions=counts.pop("advanced_actions"), **counts)


def _pack_map(atlas: Any, content: Content, numbering: Numbering) -> None:
    atlas["n_terrains"] = len(content.terrains)
    for id_, terrain in content.terrains.items():
        fill(
            atlas["terrains"][numbering.terrains[id_]],
            costs=[CLOSED] * 2 if terrain.closed else [terrain.day_cost, terrain.night_cost],
            is_sea=terrain.closed == "always",
        )
    for id_, tile in content.tiles.items():
        fill(
            atlas["tiles"][numbering.tiles[id_]],
            is_core=tile.type in ("core", "city"),
            terrains=[numbering.terrains[hex_.terrain] for hex_ in tile.hexes.values()],
            sites=[numbering.sites[hex_.site or ""] for hex_ in tile.hexes.values()],
        )
    for id_, ruin in content.ruins.items():
        record = atlas["ruins"][numbering.ruins[id_]]
        if ruin.altar:
            fill(record, mana=ruin.altar.mana, colour=_colour(ruin.altar.colour))
        _stack(record["garrison"], ruin.enemies, numbering.piles)
        _pack_reward(record["reward"], ruin.reward)


def _pack_sites(atlas: Any, content: Content, numbering: Numbering) -> None:
    for id_, site in content.sites.items():
        record, prices = atlas["sites"][numbering.sites[id_]], site.prices
        fill(
            record,
            role=member(Role, site.role or "none"),
            fortified=site.fortified,
            night_rules=site.night_rules,
            units_barred=site.units_barred,
            reputation=site.reputation,
            colour=_colour(site.colour),
            recruits=_icons(site.recruits),
            healing_price=prices.healing,
            spell_price=prices.spell,
            lesson_price=prices.lesson,
            action_price=prices.advanced_action,
            artifact_price=prices.artifact,
            elite_price=prices.elite,
            plunder_draws=site.plunder_draws,
        )
        _pack_reward(record["reward"], site.reward)
        # Only a site that is on no tile in play can have more than there is room for.
        for group, piles in zip(record["garrisons"], site.garrisons, strict=False):
            _stack(group, piles[: len(group["kinds"])], numbering.piles)


def _pack_items(atlas: Any, content: Content, numbering: Numbering) -> None:
    atlas["cards"]["colour"] = NONE
    for id_, card in content.cards.items():
        record = atlas["cards"][numbering.cards[id_]]
        fill(record, type=member(CardType, card.type), colour=_colour(card.colour))
    for id_, unit in content.units.items():
        fill(
            atlas["units"][numbering.units[id_]],
            cost=unit.cost,
            level=unit.level,
            armor=unit.armor,
            is_elite=unit.elite,
            icons=_icons(unit.recruit_at),
        )
    for id_, skill in content.skills.items():
        record = atlas["skills"][numbering.skills[id_]]
        record["hero"] = numbering.heroes[skill.hero]
        for bond in skill.effects:
            if isinstance(bond, fx.Bond):
                fill(
                    record,
                    bonds=1,
                    bond_discount=bond.discount,
                    bond_units=bond.units,
                )
    for id_, enemy in content.enemies.items():
        fill(
            atlas["enemies"][numbering.enemies[id_]],
            pile=numbering.piles[enemy.pile],
            fame=enemy.fame,
            reputation=enemy.reputation,
            rampaging_reputation=content.piles[enemy.pile].rampaging_reputation,
        )


def _pack_rules(atlas: Any, content: Content, numbering: Numbering) -> None:
    summoned = (numbering.piles[id_] for id_, pile in content.piles.items() if pile.summoned)
    fill(
        atlas,
        n_levels=len(content.levels),
        n_tactics=len(content.tactics),
        village_icon=_icons(["village"]),
        n_token_piles=len(content.piles),
        summoned_pile=next(summoned, NONE),
    )
    for id_, level in content.levels.items():
        fill(
            atlas["levels"][int(id_) - 1],
            fame=level.fame,
            armor=level.armor,
            hand_limit=level.hand_limit,
            command_tokens=level.command_tokens,
        )
    for id_, tactic in content.tactics.items():
        fill(
            atlas["tactics"][numbering.tactics[id_]],
            night=tactic.time == "night",
            number=tactic.number,
            knack=member(Knack, tactic.effect or "nothing"),
            amount=tactic.amount or 0,
            if_holding=tactic.if_holding or 0,
        )


def _pack_scenario(record: Any, content: Content, numbering: Numbering, setup: Setup) -> None:
    scenario = content.scenarios[setup.scenario]
    layout, mission = scenario.layouts[setup.players], scenario.mission
    named = [numbering.heroes[id_] for id_ in setup.heroes]
    fill(
        record,
        players=setup.players,
        rounds=rounds_of(content, setup),
        goal=member(Goal, scenario.goal),
        has_dummy=scenario.is_team(setup.players),
        is_team=scenario.is_team(setup.players),
        hero_combat=setup.pvp,
        dice=setup.players + _BEYOND_THE_PLAYERS + scenario.extra_dice,
        units_on_offer=setup.players + _BEYOND_THE_PLAYERS + scenario.extra_units,
        start_fame=scenario.start_fame,
        start_reputation=scenario.start_reputation,
        level_fame=scenario.level_fame,
        exploring_fame=scenario.exploring_fame,
        has_elites=scenario.elite_units,
        is_first_lesson=scenario.gentle_start,
        cities_closed=scenario.goal == "find-city",
        city_levels=list(city_levels_of(content, setup)),
        start_tile=numbering.tiles[layout.start_tile],
        is_wedge=layout.map == "wedge",
        first_column=_COLUMNS[layout.map][0],
        last_column=_COLUMNS[layout.map][1],
        free_placement=scenario.free_placement,
        tiles_in_order=bool(scenario.countryside_order),
        n_countryside=layout.countryside,
        n_core=layout.core,
        n_cities=layout.cities,
        scores_cities=scenario.scores_cities,
        city_points=mission.city,
        all_cities_points=mission.all_cities,
        all_lead_points=mission.all_lead,
        spare_round_points=mission.spare_round,
        dummy_card_points=mission.dummy_card,
        uncalled_points=mission.uncalled,
        named_heroes=named + [NONE] * (MAX_SEATS - len(named)),
        forced_tactic=NONE if setup.tactic is None else numbering.tactics[setup.tactic],
    )
    for kind in ("cards", "units", "skills"):
        numbers = getattr(numbering, kind)
        _stack(record[f"gift_{kind}"], [id_ for id_ in setup.gifts if id_ in numbers], numbers)


def _pack_components(atlas: Any, content: Content, numbering: Numbering, setup: Setup) -> None:
    scenario, players = content.scenarios[setup.scenario], setup.players
    fill(atlas, influence_by_reputation=[0, *content.tracks[scenario.reputation_track].influence])
    for field, type_ in (("countryside", "countryside"), ("core", "core"), ("city_tiles", "city")):
        _stack(atlas[field], components.tiles_of(content, scenario, type_)[::-1], numbering.tiles)
    decks = {"actions": "advanced-action", "spells": "spell", "artifacts": "artifact"}
    for field, type_ in decks.items():
        cards = components.cards_of(content, scenario, players, type_)
        _stack(atlas[field], _without(cards, setup.gifts), numbering.cards)
    for field, elite in (("regulars", False), ("elites", True)):
        units = components.units_of(content, elite)
        _stack(atlas[field], _without(units, setup.gifts), numbering.units)
    _stack(atlas["ruin_tokens"], components.ruins_of(content), numbering.ruins)
    for pile, number in numbering.piles.items():
        tokens = components.tokens_of(content, scenario, pile)
        _stack(atlas["token_piles"][number], tokens, numbering.enemies)
    pool = components.hero_pool(content, setup.heroes)
    _stack(atlas["hero_pool"], pool, numbering.heroes)
    for id_ in (*setup.heroes, *pool):
        number = numbering.heroes[id_]
        record, crystals = atlas["heroes"][number], content.heroes[id_].dummy_crystals
        skills = components.skills_of(content, scenario, players, id_)
        _stack(record["deck"], content.starting_deck(id_), numbering.cards)
        _stack(record["skills"], _without(skills, setup.gifts), numbering.skills)
        record["dummy_crystals"] = [crystals.count(colour) for colour in BASIC_COLOURS]
        for skill in skills:
            atlas["skills"][numbering.skills[skill]]["hero"] = number


def _without(deck: list[str], gifts: Sequence[str]) -> list[str]:
    left = deck.copy()
    for id_ in gifts:
        if id_ in left:
            left.remove(id_)
    return left
