"""The kinds of entry in Mage Knight. The docstrings are the text of its vocabulary page."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from sim.core.models import Entry, Label, Model
from sim.mage_knight.effects import Amount, BasicColour, Change, Effects, Element, Resistance, Small
from sim.mage_knight.fields import CardId, Copies, Expansion, GameEntry, HeroId, Icon, PileId
from sim.mage_knight.map_models import Ruin, Site, Terrain, Tile
from sim.mage_knight.scenario_models import ReputationTrack, Scenario, Tactic

Positive = Annotated[int, Meta(ge=1, le=99)]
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


class Card(GameEntry, frozen=True, kw_only=True):
    """A deed card. The usual mana, and an artifact's trashing, follow from its `type`.

    Attributes:
        colour: Required of all but artifacts.
        number, powered_name: Only a label.
        competitive: Solo and cooperative scenarios leave it out.
        starting_copies: Copies in the common deck.
        hero: It is in this hero's deck.
        replaces: There, it stands in place of one copy of this card.
        basic, powered: Its two sides.
    """

    as_copy: ClassVar[Mapping[str, object]] = {
        "starting_copies": 0,
        **dict.fromkeys(["hero", "replaces", "number", "powered_name"]),
    }

    type: Literal["basic-action", "advanced-action", "spell", "artifact"]
    colour: BasicColour | None = None
    number: Annotated[int, Meta(ge=1)] | None = None
    starting_copies: Annotated[int, Meta(ge=0, le=16)] = 0
    hero: HeroId | None = None
    replaces: CardId | None = None
    competitive: bool = False
    powered_name: Label | None = None
    basic: Effects = ()
    powered: Effects = ()

    def conflicts(self) -> Iterator[str]:
        if (self.colour is None) != (self.type == "artifact"):
            yield "an artifact has no `colour`, and every other card needs one"

    @property
    def is_action(self) -> bool:
        return self.type in ("basic-action", "advanced-action")


class EnemyAttack(Model, frozen=True):
    """One attack, of an `amount` and an `element`."""

    amount: Positive
    element: Element = "physical"


class Enemy(GameEntry, frozen=True, kw_only=True):
    """An enemy token, with its `armor`, `abilities`, `resistances` and `fame`.

    Attributes:
        pile: It joins this pile, whose id is its colour.
        copies: Its tokens.
        expansion: It is in the pile only under this `--expansion`. It can always be named.
        elusive_armor: The armor unless every attack is blocked; at least `armor`.
        attacks: Together 99 at most.
        summons: Monsters, in place of `attacks`.
        reputation: The change for defeating it.
    """

    as_copy: ClassVar[Mapping[str, object]] = {"expansion": "home-made"}

    pile: PileId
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

    def conflicts(self) -> Iterator[str]:
        if bool(self.attacks) == bool(self.summons):
            yield "give either `attacks` or `summons`"
        if sum(attack.amount for attack in self.attacks) > 99:
            yield "its `attacks` may add up to 99 at most"
        if self.elusive_armor is not None and self.elusive_armor < self.armor:
            yield "`elusive_armor` is the higher value, so at least `armor`"


class Pile(GameEntry, frozen=True, kw_only=True):
    """A colour of enemy tokens.

    Attributes:
        rampaging_reputation: Gained for a rampaging token.
        summoned: Summoners draw from it.
    """

    as_copy: ClassVar[Mapping[str, object]] = {"summoned": False}

    rampaging_reputation: Amount = 0
    summoned: bool = False


class Unit(GameEntry, frozen=True, kw_only=True):
    """A unit, perhaps `elite`, with its `copies`, `cost`, `level`, `armor` and `resistances`.

    Attributes:
        recruit_at: The sites that offer it.
        abilities: The effects of one activation, usually one `choose`.
        recruit_fame, recruit_reputation: Gained on recruiting it in a scenario.
    """

    elite: bool = False
    copies: Copies = 1
    cost: Amount
    level: Annotated[int, Meta(ge=1, le=4)]
    armor: Positive
    resistances: tuple[Resistance, ...] = ()
    recruit_at: tuple[Icon, ...] = ()
    abilities: Effects
    recruit_fame: Small = 0
    recruit_reputation: Change = 0


class Skill(GameEntry, frozen=True, kw_only=True):
    """A skill of a `hero`, with its `effects`.

    Attributes:
        use: How often. In a fight each is used at most once.
        interactive: The one kind of scenario that it is in. A solo game is cooperative.
    """

    hero: HeroId
    use: Literal["turn", "round", "always"]
    interactive: Literal["competitive", "cooperative"] | None = None
    effects: Effects = ()


class Hero(GameEntry, frozen=True, kw_only=True):
    """A hero. Cards and skills name the hero that they belong to. A scenario needs some skills.

    Attributes:
        base: Scenarios may draw this hero for a free seat or the dummy player.
        dummy_crystals: What the dummy player starts with as this hero.
        skills_of: In scenarios it has this hero's skills too, and that hero stays out of the game.
    """

    as_copy: ClassVar[Mapping[str, object]] = {"base": False}

    base: bool = False
    dummy_crystals: Annotated[tuple[BasicColour, ...], Meta(max_length=12)] = ()
    skills_of: HeroId | None = None

    def conflicts(self) -> Iterator[str]:
        if self.base and self.skills_of:
            yield "a `base` hero can meet any other, so it cannot have `skills_of` one"


class Level(GameEntry, frozen=True, kw_only=True):
    """A hero's `armor`, `hand_limit` and `command_tokens` from this `fame` on. Ids are numbers."""

    fame: Annotated[int, Meta(ge=0)]
    armor: Positive
    hand_limit: Annotated[int, Meta(ge=1, le=16)]
    command_tokens: Annotated[int, Meta(ge=0, le=8)]


MODELS: dict[str, type[Entry]] = {
    "card": Card,
    "enemy": Enemy,
    "hero": Hero,
    "level": Level,
    "pile": Pile,
    "reputation": ReputationTrack,
    "ruin": Ruin,
    "scenario": Scenario,
    "site": Site,
    "skill": Skill,
    "tactic": Tactic,
    "terrain": Terrain,
    "tile": Tile,
    "unit": Unit,
}
