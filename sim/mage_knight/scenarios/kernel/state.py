"""A game in progress. Hexes are numbered as they are laid, seven to a tile; the portal is 0."""

from typing import Annotated

from sim.core.records import Int8, Int16, Int32, Mask
from sim.mage_knight.combat.kernel.records import UnitBonus
from sim.mage_knight.combat.kernel.terms import N_BASICS, N_FACES
from sim.mage_knight.scenarios.kernel.atlas import Group, Pile, Reward
from sim.mage_knight.scenarios.kernel.deeds.records import HeroEffects, TurnEffects
from sim.mage_knight.scenarios.kernel.terms import (
    MAX_BATTLE,
    MAX_CITIES,
    MAX_FRAMES,
    MAX_HEXES,
    MAX_OPTIONS,
    MAX_PATH,
    MAX_PILE,
    MAX_ROUNDS,
    MAX_SEATS,
    MAX_SKILLS,
    MAX_TERRAINS,
    MAX_TILES,
    MAX_TOKEN_PILES,
    MAX_UNITS,
    N_CATEGORIES,
    N_CAUSES,
    N_SIDES,
)


class Hex:
    q: Int8
    r: Int8
    terrain: Int8
    site: Int8
    """NO_SITE once a rampager is dead or a monastery burnt."""
    role: Int8
    """The site's."""
    is_won: Int8
    owner: Int8
    """The seat whose shield is here, or a conquered city's leader."""
    city: Int8
    """Its place in `Game.cities`."""
    frontier: Int8
    """The sides, one bit each, that face a slot where the next tile may lie."""
    ruin_is_hidden: Int8
    ruin: Int16
    hidden: Int16
    """The enemies that lie face down, one bit each."""
    neighbours: Annotated[list[Int16], N_SIDES]
    enemies: Group


class City:
    hex: Int16
    level: Int8
    n_shields: Int8
    shields: Annotated[list[Int8], MAX_SEATS]
    first_shield: Annotated[list[Int8], MAX_SEATS]
    """How many shields were there before each seat's first."""


class Troop:
    unit: Int16
    banner: Int16
    """The attached card, or NONE."""
    is_spent: Int8
    wounds: Int8
    is_bonded: Int8
    banner_is_used: Int8


class Mana:
    """What a turn has that a fight reads and leaves changed. The names are the solver's."""

    rules: Int32
    """The solver's `Rule` bits."""
    die_uses: Int8
    wild_die_uses: Int8
    unlimited: Int8
    fame_per_enemy: Int8
    attack_bonus: Int16
    block_bonus: Int16
    next_move_bonus: Int8
    move_bonus: Int8
    tokens: Annotated[list[Int8], N_FACES]
    spells_cast: Annotated[list[Int8], N_BASICS]
    spell_fame: Annotated[list[Int8], N_BASICS]
    unit_bonus: UnitBonus


class Turn:
    """All that is forgotten when a hero's turn ends."""

    stage: Int8
    has_moved: Int8
    """By a step or by exploring."""
    has_proposed: Int8
    has_plundered: Int8
    owes_card: Int8
    """MK-G29: no card has left the hand yet."""
    far_reach: Int8
    """Hexes two apart are adjacent for moving and exploring, and no step provokes."""
    sees_as_by_day: Int8
    goes_again: Int8
    """The extra turns that are due."""
    skips_draw: Int8
    tactic_is_used: Int8
    dice_out: Int8
    """Source dice that are rolled back in when the turn ends."""
    dice_turned: Annotated[list[Int8], N_FACES]
    """Those that go back on a chosen face."""
    crystals_spent: Annotated[list[Int8], N_BASICS]
    move: Int16
    influence: Int16
    healing: Int16
    unit_discount: Int16
    """Off the price of the next unit."""
    wounds_to_hand: Int16
    wounds_to_discard: Int16
    costs: Annotated[list[Int8], MAX_TERRAINS]
    n_path: Int16
    path: Annotated[list[Int16], MAX_PATH]
    """The hexes that the hero has left."""
    mana: Mana
    reward: Reward
    effects: TurnEffects


class Hero:
    kind: Int16
    hex: Int16
    fame: Int16
    level: Int8
    """From 1."""
    reputation: Int8
    tactic: Int8
    tactic_is_spent: Int8
    reserved_die: Int8
    """Its face, or NONE. In the hero's turns it stands among the tokens."""
    is_face_down: Int8
    """MK-G23."""
    draw_bonus: Int8
    """Added to the hand limit at the next draw."""
    crystals: Annotated[list[Int8], N_BASICS]
    hand_wounds: Int16
    discard_wounds: Int16
    n_units: Int8
    n_skills: Int8
    used_skills: Int16
    """Their places, one bit each."""
    units: Annotated[list[Troop], MAX_UNITS]
    skills: Annotated[list[Int16], MAX_SKILLS]
    turn: Turn
    effects: HeroEffects

    hand: Pile
    """Without its wounds, like `discard`."""
    deck: Pile
    discard: Pile
    played: Pile
    aside: Pile
    """Cards that are out until the round ends."""
    banked: Pile
    skill_pile: Pile

    n_shuffles: Int16
    n_turns: Int16
    n_fights: Int16
    n_defeated: Int16
    n_explored: Int16
    conquests: Int16
    adventures: Int16
    score: Int16
    points: Annotated[list[Int16], N_CATEGORIES]
    wounds_by_cause: Annotated[list[Int16], N_CAUSES]
    fame_by_round: Annotated[list[Int16], MAX_ROUNDS]
    tactic_by_round: Annotated[list[Int8], MAX_ROUNDS]


class Dummy:
    kind: Int16
    tactic: Int8
    crystals: Annotated[list[Int8], N_BASICS]
    deck: Pile
    discard: Pile
    skill_pile: Pile


class Tokens:
    pile: Pile
    discard: Pile
    n_shuffles: Int16


class Battle:
    """A fight against enemies. The masks have one bit for each of them."""

    site: Int16
    """The site whose rules hold, or NO_SITE."""
    terrain: Int16
    cause: Int16
    """Of its wounds."""
    n_enemies: Int16
    enemies: Annotated[list[Int16], MAX_BATTLE]
    homes: Annotated[list[Int16], MAX_BATTLE]
    """The hexes that they came from."""
    defenders: Int16
    """The site's own, as against rampagers."""
    defeated: Int16


class JointAssault:
    hex: Int16
    """NONE unless one is under way."""
    shares: Annotated[list[Int8], MAX_SEATS]
    defenders: Annotated[list[Group], MAX_SEATS]


class Duel:
    """How a fight between heroes ended."""

    winner: Int16
    """NONE if nobody was forced to retreat."""
    retreat: Int16
    """The hex that the loser goes to."""


class Frame:
    task: Int16
    seat: Int16
    step: Int16
    first: Int32
    second: Int32
    third: Int32


class Decision:
    kind: Int16
    seat: Int16
    n_options: Int16
    options: Annotated[list[int], MAX_OPTIONS]


class Game:
    luck: int
    """From the seed and the game's index. It decides all that is hidden."""
    bot_luck: int
    is_logged: int
    answer: int
    is_asking: Int8
    ending: Int8
    n_seats: Int8
    focus: Int8
    """The seat of the first hero named."""
    round: Int8
    """From 1."""
    night: Int8
    active: Int8
    """The seat whose place on the order track it is."""
    caller: Int8
    turns_left: Int8
    """Places on the order track that still play, once the round or the game is ending; or NONE."""
    goal_is_met: Int8
    tactic_was_forced: Int8
    core_is_out: Int8
    actions_are_dealt: Int8
    spells_are_dealt: Int8
    n_order: Int8
    order: Annotated[list[Int8], MAX_SEATS + 1]
    free_tactics: Mask
    retired_tactics: Mask
    n_decisions: Int32
    n_rolls: Annotated[list[Int16], 2]
    """Of the Source, and of spare dice."""
    team_score: Int16
    mission_points: Int16
    source: Annotated[list[Int8], N_FACES]

    n_frames: Int16
    frames: Annotated[list[Frame], MAX_FRAMES]
    battle: Battle
    joint: JointAssault
    duel: Duel

    n_tiles: Int16
    n_hexes: Int16
    n_cities: Int16
    slots: Annotated[list[Int8], 2 * MAX_TILES]
    """Each tile's a and b."""
    cities: Annotated[list[City], MAX_CITIES]
    hexes: Annotated[list[Hex], MAX_HEXES]
    heroes: Annotated[list[Hero], MAX_SEATS]
    dummy: Dummy

    tiles: Pile
    """Those on the map."""
    tile_deck: Pile
    spare_tiles: Pile
    """MK-G47."""
    actions: Pile
    spells: Pile
    artifacts: Pile
    regulars: Pile
    elites: Pile
    action_offer: Pile
    """The first is the oldest, as in `spell_offer`."""
    spell_offer: Pile
    unit_offer: Pile
    lessons: Pile
    """The advanced actions in the unit offer."""
    skill_pool: Pile
    shown: Pile
    """Artifacts or skills that are being chosen from."""
    trashed: Pile
    """Cards that are out of the game, wounds aside."""
    disbanded: Pile
    ruins: Tokens
    tokens: Annotated[list[Tokens], MAX_TOKEN_PILES]

    ranks: Annotated[list[int], MAX_PILE]
    """Room for a shuffle."""
    sifted: Pile
    """Room for dealing tiles or defenders."""
    decision: Decision
