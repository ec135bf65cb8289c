"""What fights need beside the game: every item's options, and room to solve."""

from typing import Annotated

from sim.core.records import Int8, Int16, Int32, Mask
from sim.mage_knight.combat.kernel.calls import Line
from sim.mage_knight.combat.kernel.records import Kit, Option, Token, UnitBonus
from sim.mage_knight.combat.kernel.terms import (
    MAX_BANNERS,
    MAX_FOES,
    MAX_ITEMS,
    MAX_OPTIONS,
    N_BASICS,
    N_FACES,
    N_MEASURES,
)
from sim.mage_knight.combat.kernel.workspace import Workspace
from sim.mage_knight.duels.kernel.records import Arena, Duel
from sim.mage_knight.duels.kernel.search import Mind
from sim.mage_knight.scenarios.kernel.atlas import Pile
from sim.mage_knight.scenarios.kernel.fights.terms import (
    MAX_CLAUSES,
    MAX_FAMILIES,
    MAX_FIGHTING_UNITS,
    MAX_FROM_OFFERS,
    MAX_PAIRINGS,
    MAX_STANCES,
    MAX_TEMPLATES,
    MAX_TOGETHER,
    N_CODES,
    N_ITEM_SETS,
    N_PASSES,
    N_RULES,
)
from sim.mage_knight.scenarios.kernel.state import Mana, Troop
from sim.mage_knight.scenarios.kernel.terms import MAX_KINDS, MAX_SITES


class Orders:
    """How the solver is to play. They hold for `weigh` and for a real fight alike."""

    prices: Annotated[list[float], N_MEASURES]
    """What one of each `Measure` is worth. Harms and costs have prices above 0 too."""
    budget: int
    """About how many positions a search may visit against one enemy. Two get 3 times as many, three
    6 times and more 9 times. With any budget it ends in a whole play."""
    takes_chances: int
    """Whether it may draw cards, reroll dice or roll for crystals, which takes a large budget."""


class Purse:
    """What a hero can still spend. The masks have a bit for each place in the hand or the hero."""

    cards: Mask
    units: Mask
    """Those that can be activated."""
    shields: Mask
    """Those that are not wounded."""
    skills: Mask
    owed: Int16
    """How many of `cards` are spent already, where any of them will do."""
    hand_wounds: Int16
    night: Int8
    dice: Annotated[list[Int8], N_FACES]
    crystals: Annotated[list[Int8], N_BASICS]
    mana: Mana
    """Tokens, uses of dice, and the effects in force."""


class Outlook:
    """What the best play found gives on average."""

    win: float
    fame: float
    """Of the enemies defeated."""
    wounds: float
    worth: float
    """At the orders' prices."""
    is_exact: int
    nodes: int


class Census:
    """Enemy tokens by kind, in the order of their numbers."""

    total: int
    n: int
    kinds: Annotated[list[Int16], MAX_KINDS]
    copies: Annotated[list[Int16], MAX_KINDS]


class Template:
    """An option but for its items. Its `rivals` are numbers of ways in its family."""

    option: Option
    rank: Int16
    """Options are tried in this order."""
    way: Int8
    spell: Int8
    """The colour that it casts, or N_BASICS."""
    counted_swaps: Annotated[list[Int8], N_FACES]
    """The option's `swaps` where something counts crystals."""
    reputation: Int16
    item_sets: Int32
    """The `ItemSet`s that its first item joins."""
    played: Int8
    """This and the two below have a bit for each of the family's `needs`."""
    powered: Int8
    trashed: Int8


class Clause:
    """If the `Fact`s of `needs` hold, none of `bars`, and one of any `serves`, then `gives`."""

    needs: Mask
    bars: Mask
    gives: int
    """More facts, or in the last pass a template."""
    serves: Int8


class Family:
    """The ways to play one item, alone or with certain others. Items are named by their codes."""

    n_needs: Int8
    for_each_unit: Int8
    terrain: Int8
    needs: Annotated[list[Int16], MAX_TOGETHER]
    offers: Annotated[list[Int16], MAX_FROM_OFFERS]
    """What must be on offer. In this and the fields below, NONE asks for nothing."""
    gains: Int16
    earns: Int16
    banner: Int16
    """A card that must be attached or at hand."""
    clauses: Annotated[list[Int32], N_PASSES + 1]
    """Where each pass starts, and the last one ends."""


class Entry:
    """What is known of a code."""

    first_family: Int16
    end_family: Int16
    powers: Int8
    suit: Int16
    """A card's."""
    banner: Int8
    """A card's place in `Armoury.banners`, or 0."""
    body: UnitBonus
    """A unit's."""


class Armoury:
    """Every way to play every item of the content in a fight, and every token at every site."""

    entries: Annotated[list[Entry], N_CODES]
    rule_facts: Annotated[list[Mask], N_RULES]
    """What each `Rule` brings, if it is in force before the fight."""
    n_banners: int
    banners: Annotated[list[UnitBonus], MAX_BANNERS]
    banner_cards: Annotated[list[Int16], MAX_BANNERS]
    defenders: Annotated[list[Int16], MAX_SITES]
    """Where the tokens of each site's defenders start. Those of rampagers start at 0."""
    tokens: Annotated[list[Token], MAX_STANCES]
    families: Annotated[list[Family], MAX_FAMILIES]
    clauses: Annotated[list[Clause], MAX_CLAUSES]
    templates: Annotated[list[Template], MAX_TEMPLATES]


class Pairing:
    """A family with the items that fill its needs."""

    family: Int16
    unit: Int16
    needs: Annotated[list[Mask], MAX_TOGETHER]
    first_pick: Int16
    end_pick: Int16


class Pick:
    """A template for a pairing, and its place among the kit's options."""

    template: Int16
    pairing: Int16
    rank: Int16
    place: Int16


class Arms:
    """One hero's items as the kit numbers them: units, recruits, skills, the hand, and the rest."""

    seat: int
    hand: Pile
    hero_facts: Mask
    hero_rules: Mask
    """What the hero's standing and earlier turns bring."""
    is_packed: int
    given: Mask
    """The facts that the kit was packed under, of which it read only `read`."""
    read: Mask
    terrain: int
    """NONE if it does not matter."""
    counts_icons: int
    icons: int
    """The most that a token has."""
    rules: Mask
    """Those that some option brings."""
    useful_faces: Mask
    banners: Mask
    n_units: int
    first_skill: int
    first_card: int
    skills: Mask
    """The places of those whose options are packed."""
    held: Mask
    deck: Mask
    offer: Mask
    n_items: int
    codes: Annotated[list[Int16], MAX_ITEMS]
    items: Annotated[list[Mask], N_CODES]
    """The copies of each code. A suit has the first copy of each of its cards."""
    n_pairings: int
    pairings: Annotated[list[Pairing], MAX_PAIRINGS]
    n_picks: int
    picks: Annotated[list[Pick], MAX_OPTIONS]
    order: Annotated[list[Int16], MAX_OPTIONS]
    """The pick behind each option."""
    item_sets: Annotated[list[Mask], N_ITEM_SETS]


class Played:
    """An item that a fight played for its effect."""

    code: Int16
    side: Int8
    faces: Int8


class Course:
    """What a real fight has done so far that the solver's state does not keep."""

    job: int
    target: int
    """Of the task that was last opened."""
    needed: int
    reached: int
    """The points of the task that has just been closed."""
    abilities: int
    """Of the strike whose damage is being assigned."""
    to_hand: int
    to_discard: int
    """The wounds that enemies have dealt."""
    wounds_spent: int
    colours_paid: Mask
    reputation: int
    rules_before: Mask
    destroyed: Mask
    recruited: Mask
    troops: Annotated[list[Troop], MAX_FIGHTING_UNITS]
    n_foes: int
    tokens: Annotated[list[Int16], MAX_FOES]
    enemies: Annotated[list[Int16], MAX_FOES]
    """Each foe's token in the kit, and its kind."""
    summoned: Pile
    n_plays: int
    plays: Annotated[list[Played], MAX_ITEMS]


class Ring:
    """Room for a fight between heroes. Its rows are by role."""

    seated: int
    """The role whose arms and course are at the desk."""
    unseen: Pile
    arms: Annotated[list[Arms], 2]
    courses: Annotated[list[Course], 2]
    duel: Duel
    arena: Arena
    mind: Mind


class Desk:
    """One thread's working room. It is no part of a game's state."""

    orders: Orders
    purse: Purse
    outlook: Outlook
    summonable: Census
    course: Course
    arms: Arms
    line: Line
    kit: Kit
    work: Workspace
    ring: Ring
