"""What a bot knows before the game: its weights, and what it has read from the cards."""

from enum import auto
from typing import Annotated

from sim.aeons_end.kernel.terms import MAX_CARDS, MAX_COUNTERS, MAX_MAGES, MAX_THREATS
from sim.core.packing import Word
from sim.core.records import Int8

GRAIN = 64
"""Yields are whole parts of this, so that their sum is the same in any order of a hidden deck."""


class Weights:
    """Each name is `TABLE_KEY` of a bot's TOML file. The novice's file explains them."""

    race_pace: float
    race_growth: float
    race_armor: float
    race_peril: float
    race_finish: float
    race_deck: float

    team_solo: float
    team_crowd: float
    team_solo_life: float
    team_crowd_pace: float

    life_gravehold: float
    life_gravehold_low: float
    life_player: float
    life_player_low: float
    life_exhaustion: float
    life_defeat: float

    deck_aether: float
    deck_aether_per_turn: float
    deck_aether_glut: float
    deck_delay: float
    deck_floor: float
    deck_ambition: float
    deck_dilution: float
    deck_crowding: float
    deck_clog: float
    deck_closed_breach: float
    deck_thinning: float
    deck_thinners: float
    deck_life: float
    deck_armor: float
    deck_small_targets: float
    deck_destroying: float
    deck_turns: float
    deck_reach: float

    breach_room: float
    breach_bonus: float
    breach_focus: float
    breach_tempo: float
    breach_aligned: float
    breach_any: float

    turn_aether: float
    turn_aether_per_turn: float
    turn_second_buy: float
    turn_draw: float
    turn_spell: float
    turn_stuck_spell: float
    turn_early_cast: float
    turn_lost_spell: float
    turn_keep: float
    turn_keep_thin: float
    turn_last_push: float
    turn_sooner: float
    turn_unplayed: float

    charge_base: float
    charge_ability: float
    charge_life: float
    charge_progress: float
    charge_patience: float
    charge_cancel: float
    charge_protect: float
    charge_late: float

    minion_base: float
    minion_harm: float
    minion_turns: float
    minion_passive: float
    minion_own_finish: float
    minion_team_finish: float
    minion_partial: float
    minion_outlast: float
    minion_wounding: float
    minion_enraging: float

    power_harm: float
    power_patience: float
    power_fragile: float

    side_minion: float
    side_kin: float
    side_crowd: float
    side_job: float
    side_job_harm: float
    side_attack: float
    side_summon: float
    side_activation: float

    token_plain: float
    token_marked: float
    token_armor: float
    token_armor_order: float
    token_minion: float
    token_swarm: float
    token_push: float
    token_goal: float
    token_goal_near: float

    supply_card: float
    supply_scarce: float
    supply_empty_pile: float
    supply_buying: float
    supply_wanted: float

    curse_corruption: float
    curse_card: float
    curse_scarce: float
    curse_destroying: float
    curse_return: float

    nemesis_heal: float
    nemesis_mill: float
    nemesis_last_cards: float
    nemesis_revive: float
    nemesis_turn: float
    nemesis_player_turn: float
    nemesis_delay: float


class Profile:
    """What one use of a card or an ability typically gives."""

    aether: float
    damage: float
    support: float
    thinning: float
    life: float
    held: float
    """The part of `support` that a spell gives in each turn that it stays prepped."""
    appeal: float
    """The points of each play, with what its type and cost promise."""
    stays: float
    is_spell: float
    """These two are 0 or 1."""
    uses_hand: int
    is_risky: int
    counts_spells: int


class Role(Word):
    """What the rules make of a counter's tokens."""

    PLAIN = auto()
    HARMLESS = auto()
    MARKED = auto()
    ARMOR = auto()
    MINIONS = auto()


class Search:
    """The expert's TOML file explains these."""

    allowance: int
    least_rounds: int
    most_rounds: int
    horizon: float
    hope: float
    least_lead: float
    caution: float
    win: float


class Brain:
    weights: Weights
    search: Search
    minds_supply: int
    minds_deck: int
    """Whether the players lose when the supply, or the nemesis deck, runs out."""
    roles: Annotated[list[int], MAX_COUNTERS]
    minds_life: Annotated[list[Int8], MAX_THREATS]
    """For each threat, whether what it does depends on its life."""
    cards: Annotated[list[Profile], MAX_CARDS]
    abilities: Annotated[list[Profile], MAX_MAGES]
