"""The content that the world's rules read: the scenario, tiles, sites, tactics and decks.

Entries of a kind are numbered in the order of their ids, after WOUND and NO_SITE.
"""

from typing import Annotated

from sim.core.records import Int8, Int16, Mask
from sim.mage_knight.scenarios.kernel.terms import (
    MAX_CITIES,
    MAX_CITY_LEVEL,
    MAX_GARRISON,
    MAX_HEROES,
    MAX_KINDS,
    MAX_LEVELS,
    MAX_PILE,
    MAX_REPUTATION,
    MAX_SEATS,
    MAX_SITES,
    MAX_TACTICS,
    MAX_TERRAINS,
    MAX_TOKEN_PILES,
    TILE_SIZE,
)


class Pile:
    """Cards, units, skills, tiles or tokens by their kinds. The last one is on top."""

    n: Int16
    kinds: Annotated[list[Int16], MAX_PILE]


class Hashes:
    """A hash of each kind's id. Shuffles rank by it, so that added content shifts nothing else."""

    of: Annotated[list[int], MAX_KINDS]


class Group:
    """A few enemies, or the piles that they are drawn from."""

    n: Int16
    kinds: Annotated[list[Int16], MAX_GARRISON]


class Reward:
    fame: Int8
    random_crystals: Int8
    crystal_sets: Int8
    artifacts: Int8
    treasures: Int8
    """MK-G70: a die makes each an artifact or a spell."""
    spells: Int8
    actions: Int8
    units: Int8


class Site:
    """A price of 0 means that the thing is not sold here."""

    role: Int8
    fortified: Int8
    night_rules: Int8
    units_barred: Int8
    reputation: Int8
    """The change for attacking it."""
    colour: Int8
    """Of a mine's crystal."""
    recruits: Mask
    """The icons, one bit each, of the units that it offers."""
    healing_price: Int8
    spell_price: Int8
    lesson_price: Int8
    action_price: Int8
    artifact_price: Int8
    elite_price: Int8
    plunder_draws: Int8
    reward: Reward
    garrisons: Annotated[list[Group], MAX_CITY_LEVEL]
    """Piles: the first list, or for a city one for each level."""


class Ruin:
    """An altar if it asks for `mana`, or else the piles of its enemies."""

    mana: Int8
    colour: Int8
    garrison: Group
    reward: Reward


class Tile:
    is_core: Int8
    terrains: Annotated[list[Int8], TILE_SIZE]
    sites: Annotated[list[Int8], TILE_SIZE]


class Terrain:
    costs: Annotated[list[Int8], 2]
    """By day and by night."""
    is_sea: Int8
    """No effect lets a hero enter or cross it."""


class Tactic:
    night: Int8
    number: Int8
    knack: Int8
    amount: Int8
    if_holding: Int8
    """PLAN needs so many cards in hand."""


class Level:
    fame: Int16
    armor: Int8
    hand_limit: Int8
    command_tokens: Int8


class Card:
    type: Int8
    colour: Int8
    """NONE for a wound or an artifact."""


class Unit:
    cost: Int8
    level: Int8
    armor: Int8
    is_elite: Int8
    icons: Mask


class Skill:
    hero: Int8
    bonds: Int8
    """Whether it is a command token of its own."""
    bond_discount: Int8
    bond_units: Int8
    """The regular units that join the offer when it is gained."""


class Enemy:
    pile: Int8
    fame: Int8
    reputation: Int8
    rampaging_reputation: Int8


class HeroKind:
    deck: Pile
    skills: Pile
    """Those that this scenario uses."""
    dummy_crystals: Annotated[list[Int8], 4]


class Scenario:
    """A scenario at one player count, with the user's choices."""

    players: int
    rounds: int
    goal: int
    has_dummy: int
    is_team: int
    """Solo and cooperative games: one score, and no titles."""
    hero_combat: int
    dice: int
    units_on_offer: int
    start_fame: int
    start_reputation: int
    level_fame: int
    """MK-G115: gained for each level's threshold."""
    exploring_fame: int
    has_elites: int
    is_first_lesson: int
    """MK-G110, MK-G112: a village unit is on offer, and the other offers are dealt late."""
    cities_closed: int
    city_levels: Annotated[list[Int8], MAX_CITIES]

    start_tile: int
    is_wedge: int
    first_column: int
    last_column: int
    """An open map's least and greatest b."""
    free_placement: int
    """MK-G109: only the coast limits a tile, and exploring stops with the deck."""
    tiles_in_order: int
    """The countryside is not shuffled: the top of `Atlas.countryside` comes first."""
    n_countryside: int
    n_core: int
    n_cities: int

    scores_cities: int
    city_points: int
    """This and the five below are the mission points."""
    all_cities_points: int
    all_lead_points: int
    spare_round_points: int
    dummy_card_points: int
    uncalled_points: int

    named_heroes: Annotated[list[Int8], MAX_SEATS]
    """NONE where one is drawn from `Atlas.hero_pool`. The first is the focus of a study."""
    forced_tactic: int
    """The focus takes this the first time that it can. NONE leaves every pick free."""
    gift_cards: Pile
    gift_units: Pile
    gift_skills: Pile
    """The focus starts with these, and they have left their decks."""


class Atlas:
    scenario: Scenario
    n_levels: int
    levels: Annotated[list[Level], MAX_LEVELS]
    """From level 1."""
    influence_by_reputation: Annotated[list[Int8], 2 * MAX_REPUTATION + 1]
    """From the lowest step, which allows no interaction."""
    n_terrains: int
    terrains: Annotated[list[Terrain], MAX_TERRAINS]
    n_tactics: int
    tactics: Annotated[list[Tactic], MAX_TACTICS]
    village_icon: Mask
    n_token_piles: int
    summoned_pile: int

    sites: Annotated[list[Site], MAX_SITES]
    tiles: Annotated[list[Tile], MAX_KINDS]
    ruins: Annotated[list[Ruin], MAX_KINDS]
    cards: Annotated[list[Card], MAX_KINDS]
    units: Annotated[list[Unit], MAX_KINDS]
    skills: Annotated[list[Skill], MAX_KINDS]
    enemies: Annotated[list[Enemy], MAX_KINDS]
    heroes: Annotated[list[HeroKind], MAX_HEROES]

    hero_pool: Pile
    """The heroes that can be drawn, for a seat or the dummy: none that is named."""
    countryside: Pile
    core: Pile
    city_tiles: Pile
    actions: Pile
    spells: Pile
    artifacts: Pile
    regulars: Pile
    elites: Pile
    ruin_tokens: Pile
    token_piles: Annotated[list[Pile], MAX_TOKEN_PILES]

    card_hashes: Hashes
    unit_hashes: Hashes
    skill_hashes: Hashes
    enemy_hashes: Hashes
    tile_hashes: Hashes
    ruin_hashes: Hashes
    hero_hashes: Hashes
