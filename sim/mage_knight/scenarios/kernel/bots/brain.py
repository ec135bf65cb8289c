"""A bot's weights, and what it makes of the content. The novice's file explains each weight."""

from typing import Annotated

from sim.core.records import Int8
from sim.mage_knight.duels.kernel.brain import Brain as DuelBrain
from sim.mage_knight.scenarios.kernel.terms import MAX_KINDS, Knack

FAR = 100
"""The most move that a distance counts."""
N_KNACKS = len(Knack)


class Price:
    fame_growth: float
    level: float
    ill_repute: float
    fading: float
    wound_fading: float
    reputation_growth: float
    wound_growth: float
    clog: float
    crowding: float
    crystal: float
    crystal_growth: float
    surplus: float
    die: float
    card: float
    plenty: float
    card_growth: float
    card_floor: float
    unit_growth: float
    unit_use: float
    unit_wound: float
    skill_use: float
    keep_growth: float
    hand_bonus: float
    glade: float
    draw: float
    plunder: float
    pooled_skill: float
    idle: float
    spare: float
    spite: float
    favour: float
    banner: float
    turn: float


class FightWeights:
    hope: float
    sure: float
    magic: float
    ward: float
    guard: float
    partial: float
    doubt: float
    far_doubt: float
    cards: float
    mana: float
    crystal_mana: float
    units: float
    soak: float
    sparing: float
    sparing_mana: float
    sparing_talk: float


class Pull:
    first: float
    second: float
    third: float
    detour: float
    stake: float
    city: float
    ruin: float
    shop: float
    influence: float
    mine: float
    horizon: float
    crowd: float
    vacancy: float
    fight_focus: float
    move_focus: float


class Drive:
    explore: float
    urgency: float
    reserve: float
    next_tile: float
    ending: float
    defender: float
    city: float
    late: float
    last: float


class Effort:
    """This and `Search` are explained in effort.toml."""

    checked_fights: int
    lineups: int
    weighing_nodes: int
    fighting_nodes: int
    finalists: int
    slack: int


class Search:
    decisions: int
    guesses: int
    first_guesses: int
    trust: float
    patience: float
    caution: float


class Might:
    """The most of each kind of points that some items give."""

    attack: float
    block: float
    total: float
    """Of attack and block, where each item gives only one."""
    ranged: float
    siege: float
    magic: float
    """The part of the attack that is not physical."""
    ward: float
    """The same of the block."""
    move: float
    influence: float


class Profile:
    """A card, a unit or a skill."""

    quality: float
    plain: Might
    powered: Might
    colour: Int8
    """Of the mana that `powered` needs, or NONE."""


class Foe:
    """An enemy, in the physical points that it takes to kill it and to block it."""

    armor: float
    resisted: float
    """What its resistance adds to the armor."""
    block: float
    elemental: float
    """What its element adds to the block."""
    damage: float
    poison: float
    """The wounds for each one taken into hand."""
    paralysis: float
    is_fortified: Int8


class Brain:
    is_random: int
    effort: Effort
    hasty: Effort
    search: Search
    duel: DuelBrain
    price: Price
    fight: FightWeights
    pull: Pull
    drives: Annotated[list[Drive], 2]
    """By `Goal`."""
    early: float
    tactics: Annotated[list[float], N_KNACKS]
    nearness: Annotated[list[float], FAR + 1]
    """The share of a site's worth that is felt so much move away."""
    unit_quality: float
    """This and the three below are means, for what is not yet seen."""
    spell_quality: float
    action_quality: float
    artifact_quality: float
    n_enemies: int
    cards: Annotated[list[Profile], MAX_KINDS]
    units: Annotated[list[Profile], MAX_KINDS]
    skills: Annotated[list[Profile], MAX_KINDS]
    foes: Annotated[list[Foe], MAX_KINDS]
