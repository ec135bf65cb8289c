"""The kinds of entry in Mage Knight's content files."""

from typing import Annotated, Literal

from msgspec import Meta

from sim.core.content import Entry, Label, Model
from sim.mage_knight.effects import Amount, BasicColour, Effects, Element, Resistance

Positive = Annotated[int, Meta(ge=1, le=99)]
Bonus = Annotated[int, Meta(ge=0, le=9)]
Copies = Annotated[int, Meta(ge=1, le=20)]
Ability = Literal[
    "fortified",
    "unfortified",
    "swift",
    "brutal",
    "poison",
    "paralyze",
    "cumbersome",
    "assassination",
    "arcane-immunity",
]
Expansion = Literal["lost-legion"]


class Card(Entry, frozen=True, kw_only=True):
    """A deed card. `starting_copies` are in the common deck; a hero's card `replaces` one."""

    type: Literal["basic-action", "advanced-action", "spell", "artifact"]
    colour: BasicColour | None = None
    number: Annotated[int, Meta(ge=1)] | None = None
    starting_copies: Annotated[int, Meta(ge=0, le=16)] = 0
    hero: str | None = None
    replaces: str | None = None
    competitive: bool = False
    powered_name: Label | None = None
    basic: Effects = ()
    powered: Effects = ()

    def __post_init__(self) -> None:
        if (self.colour is None) != (self.type == "artifact"):
            raise ValueError("an artifact has no `colour`, and every other card needs one")

    @property
    def is_action(self) -> bool:
        return self.type in ("basic-action", "advanced-action")


class EnemyAttack(Model, frozen=True):
    amount: Positive
    element: Element = "physical"


class Enemy(Entry, frozen=True, kw_only=True):
    """An enemy token. An elusive one has `armor` once blocked, and otherwise `elusive_armor`."""

    pile: str
    copies: Copies = 1
    expansion: Expansion | None = None
    armor: Positive
    elusive_armor: Positive | None = None
    attacks: Annotated[tuple[EnemyAttack, ...], Meta(max_length=3)] = ()
    summons: Annotated[int, Meta(ge=0, le=2)] = 0
    abilities: tuple[Ability, ...] = ()
    resistances: tuple[Resistance, ...] = ()
    fame: Amount
    reputation: Annotated[int, Meta(ge=-14, le=14)] = 0

    def __post_init__(self) -> None:
        if bool(self.attacks) == bool(self.summons):
            raise ValueError("give either `attacks` or `summons`")
        if sum(attack.amount for attack in self.attacks) > 99:
            raise ValueError("its `attacks` may add up to 99 at most")
        if self.elusive_armor is not None and self.elusive_armor < self.armor:
            raise ValueError("`elusive_armor` is the higher value, so at least `armor`")


class Pile(Entry, frozen=True, kw_only=True):
    """A colour of enemy tokens. Summoners draw from the pile that is `summoned`."""

    rampaging_reputation: Amount = 0
    summoned: bool = False


class Unit(Entry, frozen=True, kw_only=True):
    """A unit. An activation does its `abilities`, which are usually one `choose`."""

    elite: bool = False
    copies: Copies = 1
    cost: Amount
    level: Annotated[int, Meta(ge=1, le=4)]
    armor: Positive
    resistances: tuple[Resistance, ...] = ()
    recruit_at: tuple[Literal["village", "monastery", "keep", "mage-tower", "city"], ...] = ()
    abilities: Effects


class Skill(Entry, frozen=True, kw_only=True):
    hero: str
    use: Literal["turn", "round", "always"]
    interactive: Literal["competitive", "cooperative"] | None = None
    effects: Effects = ()


class Hero(Entry, frozen=True, kw_only=True):
    """A hero. Cards and skills name the hero that they belong to."""


class Level(Entry, frozen=True, kw_only=True):
    fame: Annotated[int, Meta(ge=0)]
    armor: Positive
    hand_limit: Annotated[int, Meta(ge=1, le=16)]
    command_tokens: Annotated[int, Meta(ge=0, le=8)]


class Terrain(Entry, frozen=True, kw_only=True):
    day_cost: Amount
    night_cost: Amount


class DefenderBonus(Model, frozen=True):
    """What a city adds to its defenders (MK-C60)."""

    armor: Bonus = 0
    fire_or_ice_attack: Bonus = 0
    coldfire_attack: Bonus = 0
    physical_attackers_gain: Literal["brutal", "poison"] | None = None


class Site(Entry, frozen=True, kw_only=True):
    """Where a fight happens. `garrisons` lists its defenders' piles, once or for each level."""

    fortified: bool = False
    night_rules: bool = False
    units_barred: bool = False
    reputation: Annotated[int, Meta(ge=-14, le=14)] = 0
    terrain: str | None = None
    garrisons: tuple[Annotated[tuple[str, ...], Meta(min_length=1)], ...] = ()
    bonus: DefenderBonus = DefenderBonus()


MODELS: dict[str, type[Entry]] = {
    "card": Card,
    "enemy": Enemy,
    "hero": Hero,
    "level": Level,
    "pile": Pile,
    "site": Site,
    "skill": Skill,
    "terrain": Terrain,
    "unit": Unit,
}
