"""A fight's set-up once its names are resolved. Every list is sorted, so order never matters."""

from collections.abc import Mapping
from dataclasses import dataclass

from sim.mage_knight.content import Content
from sim.mage_knight.effects import Effects
from sim.mage_knight.map_models import Site
from sim.mage_knight.models import Level

NO_SITE = Site(name="Open ground")


@dataclass(frozen=True, order=True)
class Opponent:
    """A token, or a pile from which one is drawn face down."""

    rampaging: bool
    id: str

    def __str__(self) -> str:
        return f"{self.id}:rampaging" if self.rampaging else self.id


Lineup = tuple[Opponent, ...]


@dataclass(frozen=True, order=True)
class Troop:
    """A unit as it stands."""

    id: str
    spent: bool = False
    wounded: bool = False
    bonded: bool = False
    banner: str = ""

    @property
    def marks(self) -> list[str]:
        return [mark for mark in ("spent", "wounded", "bonded") if getattr(self, mark)]

    def __str__(self) -> str:
        return ":".join(filter(None, [self.id, *self.marks, self.banner]))


@dataclass(frozen=True)
class Situation:
    content: Content
    enemies: Lineup
    hand: tuple[str, ...] | None = None
    """None if it is dealt from the deck."""
    deck: tuple[str, ...] = ()
    """What a hand is dealt from; or, beside a known hand, the draw pile."""
    source: tuple[str, ...] | None = None
    players: int = 1
    die_used: bool = False
    crystals: tuple[str, ...] = ()
    mana: tuple[str, ...] = ()
    units: tuple[Troop, ...] = ()
    skills: tuple[str, ...] = ()
    level_id: str = "1"
    night: bool = False
    site_id: str | None = None
    terrain: str | None = None
    expansion: str | None = None
    seen: tuple[str, ...] = ()
    reserve: int = 0
    offer: tuple[str, ...] = ()
    last_in_fame: bool = False
    goal: str = "win"
    prices: Mapping[str, float] | None = None
    gift: Effects = ()
    """Free effects, for asking what one more point would change."""

    @property
    def level(self) -> Level:
        return self.content.levels[self.level_id]

    @property
    def site(self) -> Site:
        return self.content.sites[self.site_id] if self.site_id else NO_SITE

    @property
    def night_rules(self) -> bool:
        """MK-C9."""
        return self.night or self.site.night_rules

    @property
    def rules_change_on_arrival(self) -> bool:
        return self.reserve > 0 and (self.site.units_barred or self.night_rules != self.night)

    def tokens_in(self, pile: str) -> dict[str, int]:
        """The copies of each kind in a pile, less those seen."""
        return {
            id_: max(0, enemy.copies - self.seen.count(id_))
            for id_, enemy in sorted(self.content.enemies.items())
            if enemy.pile == pile and enemy.expansion in (None, self.expansion)
        }

    def face_down(self, pile: str) -> dict[str, int]:
        """The same, less the tokens that are named in the fight."""
        named = [opponent.id for opponent in self.enemies]
        return {id_: max(0, n - named.count(id_)) for id_, n in self.tokens_in(pile).items()}
