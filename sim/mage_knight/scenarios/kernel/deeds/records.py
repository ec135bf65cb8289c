"""The uses of cards, units and skills, and what they leave in force."""

from typing import Annotated

from sim.core.records import Int8, Int16, Int32, Mask
from sim.mage_knight.combat.kernel.terms import N_BASICS, N_FACES
from sim.mage_knight.scenarios.kernel.deeds.terms import (
    MAX_RETURNS,
    MAX_STANDING,
    MAX_STEPS,
    MAX_USES,
    N_BOONS,
)
from sim.mage_knight.scenarios.kernel.terms import MAX_KINDS, MAX_SEATS, MAX_TERRAINS


class Span:
    start: Int16
    stop: Int16


class Step:
    op: Int16
    amount: Int16
    detail: Int16
    mask: Int32


class Leap:
    spaces: Int8
    """0 if the use has no leap."""
    free_spaces: Int8
    move_each: Int8
    """For each space after the free ones."""
    assaults: Int8
    """It ends in an assault, and not on a safe hex."""
    avoids: Int32
    """Terrains, one bit each."""


class Use:
    """One way to play a card's side, a unit or a skill outside combat, with its choices made.

    It is offered if every `Fact` of `needs` holds, none of `bars`, and one of `wants`; if its
    `bill` can be paid; and if it has a partner or a hex to leap to, where it calls for one.
    """

    needs: Mask
    bars: Mask
    wants: Mask
    bill: int
    """`mana`, `discards`, `wound_discards` and the dice that it takes, as a `Bill`."""
    side_bill: int
    """The part that a boost or a repeat waives."""

    act: Int16
    """The `Play` that it belongs to."""
    kind: Int16
    """Its card, unit or skill."""
    side: Int8
    is_plain: Int8
    """The fields here, with `uses.cost_after`, tell all that bears on the turn's points, mana and
    hand. A SIDEWAYS or BOOST partner is plain."""
    colour: Int8
    """Of the first mana that it gains or takes, or NONE."""
    spell: Int8
    """The colour of the spell that it casts, or NONE."""

    mana: Annotated[list[Int8], N_FACES]
    """All that it costs, the side's own included."""
    discards: Int8
    wound_discards: Int8
    """A wound that is laid sideways is one of these."""
    takes_dice: Int8
    rerolls_dice: Int8
    """Those that it takes go straight back."""
    wounds: Int8
    wounds_per_crystal: Annotated[list[Int8], N_BASICS]
    wounds_unit: Int8
    is_trashed: Int8

    partner: Int8
    suit: Int8
    """Of a SIDEWAYS partner."""
    boost: Int8
    repeats: Int8
    repeated_side: Int8
    own_crystals: Int8
    """Of a TRASH partner's colour."""
    other_crystals: Int8

    gives_move: Int8
    gives_influence: Int8
    is_card: Int8
    """Its points are a card's, which `move_bonus` raises."""
    move: Int16
    influence: Int16
    per: Int8
    """A `Count`, which adds `bonus` for each, to at most `most_bonus`. See `uses.move_of`."""
    bonus: Int16
    most_bonus: Int16
    healing: Int16
    draws: Int8
    fame: Int16
    reputation: Int16

    tokens: Annotated[list[Int8], N_FACES]
    crystals: Annotated[list[Int8], N_BASICS]
    free_tokens: Int8
    """Each is a TOKEN question, among `free_faces`."""
    free_faces: Int8
    free_crystals: Int8
    extra_dice: Int8
    wild_dice: Int8
    unlimited: Int8
    """Faces, one bit each."""
    spell_fame: Annotated[list[Int8], N_BASICS]

    rules: Int32
    """The solver's `Rule` bits. This and the fields down to `unit_fame` go to `turn.mana`."""
    fame_per_enemy: Int8
    attack_bonus: Int16
    block_bonus: Int16
    next_move_bonus: Int8
    move_bonus: Int8
    unit_points: Int8
    unit_armor: Int8
    unit_fame: Int8

    changes_costs: Int8
    """Of terrains."""
    leap: Leap
    ops: Mask
    """Those of its steps, one bit each."""
    steps: Span


class CardUses:
    sides: Annotated[list[Span], 2]
    """BASIC and POWERED, back to back. What only a fight can use is not here."""
    riders: Annotated[list[Span], 2]
    """What is left to do once a fight has played the side: a use for each colour that it gains."""
    banner: Span
    """What it lets its unit do."""
    banner_readies: Int8


class UnitUses:
    uses: Span
    riders: Span
    recruit_fame: Int8
    recruit_reputation: Int8


class SkillUses:
    uses: Span
    riders: Span
    payments: Span
    """Uses that are answers to PAY: a token to be spent at once, or with no token a polarizer."""
    each_turn: Int8


class Deeds:
    first_loan: int
    """Skills from this number on are follow-ups, which a hero holds for one turn's fight."""
    cards: Annotated[list[CardUses], MAX_KINDS]
    units: Annotated[list[UnitUses], MAX_KINDS]
    skills: Annotated[list[SkillUses], MAX_KINDS]
    uses: Annotated[list[Use], MAX_USES]
    steps: Annotated[list[Step], MAX_STEPS]


class Return:
    """A played card that may come back, by a RETURN_CARD or EXTRA_TURN step."""

    card: Int16
    step: Int16


class TurnEffects:
    """Cleared when a turn ends."""

    owed: int
    """The bill of the play under way, less what has been paid or has a PAY frame."""
    boost: Int16
    """Added to the play's first points."""
    is_card: Int8
    """The play is a card's, and has given no move yet."""
    powered_with: Int8
    """The play's colour, as a bit, if it is a powered card."""
    unit: Int8
    """The place of the play's unit, or NONE. It cannot ready itself."""
    partner_colour: Int8
    taken_face: Int8
    faces_gained: Int8
    wounds_trashed: Int8
    lender: Int8
    """The seat whose follow-up is being played."""

    boons: Annotated[list[Int8], N_BOONS]
    n_recruited: Int8
    recruit_fame: Int8
    recruit_reputation: Int8
    discount_reputation: Int8
    study_price: Int8
    n_studies: Int8
    study_place: Int8
    rally_price: Int8
    rally_level: Int8
    colours_punished: Int8
    is_cursed: Int8
    lowered_once: Int32
    """Terrains, one bit each, whose cost goes back to `later_costs` once one is entered."""
    later_costs: Annotated[list[Int8], MAX_TERRAINS]
    n_returns: Int8
    returns: Annotated[list[Return], MAX_RETURNS]
    yielded: Annotated[list[Int16], MAX_SEATS]
    """What each rival has just lost to an effect, or NONE."""


class Standing:
    """A step that stays in force beyond its turn."""

    step: Int16
    colour: Int8
    turns_left: Int8
    """How often its owner's place may yet come round before it lapses; NONE for the round."""


class HeroEffects:
    """What outlasts a turn. Zero means nothing."""

    drew_before: Int8
    """An exclusive draw is barred until the end of the next turn."""
    n_standing: Int8
    standing: Annotated[list[Standing], MAX_STANDING]
