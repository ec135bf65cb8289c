"""The kinds of entry that make up the map. The docstrings are the text of the vocabulary page."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from sim.core.models import Model
from sim.mage_knight.effects import Amount, BasicColour
from sim.mage_knight.fields import Bonus, Copies, GameEntry, Icon, PileId, SiteId, TerrainId

Role = Literal[
    "portal",
    "village",
    "glade",
    "mine",
    "rampager",
    "keep",
    "tower",
    "city",
    "monastery",
    "lair",
    "dungeon",
    "ruins",
]
Prize = Annotated[int, Meta(ge=0, le=4)]
POSITIONS = ("centre", "north_east", "east", "south_east", "south_west", "west", "north_west")
_NO_FIGHT_INSIDE = ("portal", "village", "glade", "mine", "rampager")


class Terrain(GameEntry, frozen=True, kw_only=True):
    """The move that it takes to enter: `day_cost` and `night_cost`.

    Attributes:
        closed: In place of the costs: what, if anything, lets a hero in.
    """

    day_cost: Amount | None = None
    night_cost: Amount | None = None
    closed: Literal["but-for-effects", "always"] | None = None

    def conflicts(self) -> Iterator[str]:
        if any((cost is None) != bool(self.closed) for cost in (self.day_cost, self.night_cost)):
            yield "give either both `day_cost` and `night_cost`, or `closed`"


class DefenderBonus(Model, frozen=True):
    """What a city adds to its defenders' `armor` and attacks.

    Attributes:
        fire_or_ice_attack, coldfire_attack: Added to such attacks.
        physical_attackers_gain: An ability.
    """

    armor: Bonus = 0
    fire_or_ice_attack: Bonus = 0
    coldfire_attack: Bonus = 0
    physical_attackers_gain: Literal["brutal", "poison"] | None = None


class Reward(Model, frozen=True):
    """What a win gives: `fame`, `artifacts`, `spells`, `advanced_actions`, `units` and more.

    Attributes:
        random_crystals: Each is rolled.
        crystal_sets: One crystal of each colour.
        treasures: A die makes each an artifact, or on gold or black a spell.
    """

    fame: Amount = 0
    random_crystals: Bonus = 0
    crystal_sets: Prize = 0
    artifacts: Prize = 0
    treasures: Prize = 0
    spells: Prize = 0
    advanced_actions: Prize = 0
    units: Prize = 0


class Prices(Model, frozen=True):
    """What a site sells, in influence. At 0 a thing is not sold.

    Attributes:
        healing: One point.
        spell: One on offer. It also takes a mana of its colour.
        lesson: An advanced action that lies in the unit offer.
        advanced_action: One of their own offer, or the top of their deck.
        artifact: It comes at the end of the turn, like a reward.
        elite: An elite unit joins the offer.
    """

    healing: Amount = 0
    spell: Amount = 0
    lesson: Amount = 0
    advanced_action: Amount = 0
    artifact: Amount = 0
    elite: Amount = 0


class Site(GameEntry, frozen=True, kw_only=True):
    """A place. A fight there may be `fortified`, have `night_rules`, or have `units_barred`.

    Attributes:
        reputation: The change for attacking it.
        terrain: What it stands on, in `sim combat`.
        garrisons: Its defenders' piles: one list, or one for each city level.
        bonus: For its defenders.
        role: The rules that it follows on the map. A tile can hold it only if it has one.
        colour: Of a mine's crystals.
        recruits: It offers the units that have one of these in `recruit_at`.
        prices: Of what else it sells.
        plunder_draws: The cards that plundering it draws.
        reward: For the first win.
    """

    fortified: bool = False
    night_rules: bool = False
    units_barred: bool = False
    reputation: Annotated[int, Meta(ge=-14, le=14)] = 0
    terrain: TerrainId | None = None
    garrisons: tuple[Annotated[tuple[PileId, ...], Meta(min_length=1)], ...] = ()
    bonus: DefenderBonus = DefenderBonus()
    role: Role | None = None
    colour: BasicColour | None = None
    recruits: tuple[Icon, ...] = ()
    prices: Prices = Prices()
    plunder_draws: Bonus = 0
    reward: Reward = Reward()

    def conflicts(self) -> Iterator[str]:
        if (self.role == "mine") != bool(self.colour):
            yield "a site whose `role` is mine needs a `colour`, and no other has one"

    @property
    def hosts_fights(self) -> bool:
        return self.role not in _NO_FIGHT_INSIDE


class Hex(Model, frozen=True):
    """One space of a tile: its `terrain`, and perhaps a `site`."""

    terrain: TerrainId
    site: SiteId | None = None


class Tile(GameEntry, frozen=True, kw_only=True):
    """Seven hexes of the map. A new tile joins the others of its `type`.

    Attributes:
        type: A start tile has a portal in its centre, and a city tile has one city.
        centre, north_east, east, south_east, south_west, west, north_west: Its hexes.
    """

    type: Literal["start", "countryside", "core", "city"]
    centre: Hex
    north_east: Hex
    east: Hex
    south_east: Hex
    south_west: Hex
    west: Hex
    north_west: Hex

    @property
    def hexes(self) -> dict[str, Hex]:
        return {position: getattr(self, position) for position in POSITIONS}


class Altar(Model, frozen=True):
    """It asks for so much `mana` of one `colour`."""

    mana: Annotated[int, Meta(ge=1, le=6)]
    colour: BasicColour


class Ruin(GameEntry, frozen=True, kw_only=True):
    """A ruin token, with its `copies`. An `altar` or `enemies` stand before its `reward`.

    Attributes:
        enemies: Their piles.
    """

    copies: Copies = 1
    altar: Altar | None = None
    enemies: Annotated[tuple[PileId, ...], Meta(max_length=4)] = ()
    reward: Reward

    def conflicts(self) -> Iterator[str]:
        if bool(self.altar) == bool(self.enemies):
            yield "give either `altar` or `enemies`"
