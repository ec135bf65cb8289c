"""What a duel is given, and its state. A seat is AGGRESSOR or DEFENDER."""

from typing import Annotated

from sim.core.records import Int8, Int16, Int32, Mask
from sim.mage_knight.combat.kernel.records import Kit, State
from sim.mage_knight.combat.kernel.terms import MAX_BANNERS, MAX_ITEMS, MAX_UNITS
from sim.mage_knight.duels.kernel.brain import Brain
from sim.mage_knight.duels.kernel.terms import MAX_EVENTS, MAX_LOOSE, N_ELEMENTS


class Corner:
    """What is known of a hero beside the kit. Cards have whatever numbers the caller likes."""

    retreat_cost: int
    """The damage that drives this hero off, or NONE if no safe hex is near."""
    is_fortified: int
    artifacts: Mask
    cards: Annotated[list[Int16], MAX_ITEMS]
    """The card that each item is."""
    banner_cards: Annotated[list[Int16], MAX_BANNERS]
    brain: Brain


class LogEntry:
    event: Int16
    seat: Int16
    third: Int32
    first: int
    second: int


class Arena:
    """All that stays the same across a batch of duels."""

    kits: Annotated[list[Kit], 2]
    corners: Annotated[list[Corner], 2]
    n_logged: int
    log: Annotated[list[LogEntry], MAX_EVENTS]
    """Written only by a duel that `is_logged`, which needs an arena of its own."""


class Fighter:
    state: State
    """`shields` holds the unwounded units."""
    held: Mask
    """The cards in hand when the loose artifacts were last counted."""
    benched: Mask
    """The skills that a partial defence cannot use."""
    is_partial: Int8
    """MK-G94."""
    n_thefts: Int8
    n_dice_taken: Int8
    n_drawn: Int8
    n_deck: Int8
    n_loose: Int8
    deck: Annotated[list[Int8], MAX_ITEMS]
    """Items, from the top."""
    loose: Annotated[list[Int16], MAX_LOOSE]
    """The artifacts in the discard pile and the play area, as cards."""
    armor_cuts: Annotated[list[Int8], MAX_UNITS]
    stripped: Annotated[list[Int8], MAX_UNITS]
    """The defences that the other's effects have taken from each unit."""


class Pool:
    points: Annotated[list[Int16], N_ELEMENTS]


class Exchange:
    """One attack and its block."""

    attackers: Mask
    """The units in the attack."""
    doomed: Mask
    """Those that are wounded if the attack is cut to 0."""
    attack_move: Int16
    block_move: Int16
    influence: Int16
    damage: Int16
    elements: Int16
    """Of the attack, once it is blocked."""
    attack: Pool
    block: Pool
    swift_block: Pool
    """The block that cancels swiftness."""
    shares: Annotated[list[Pool], MAX_UNITS]


class Duel:
    luck: int
    bot_luck: int
    is_logged: Int8
    stage: Int8
    is_melee: Int8
    striker: Int8
    actor: Int8
    passes: Int8
    winner: Int8
    n_goes: Int16
    n_chances: Int16
    n_attacks: Int16
    fighters: Annotated[list[Fighter], 2]
    exchange: Exchange


class Move:
    act: Int16
    what: Int16
    target: Int32
    """The other's units that an option picks."""
    payments: int
