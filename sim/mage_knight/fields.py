"""What several of Mage Knight's models share."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from sim.core.models import Entry, refers_to

Bonus = Annotated[int, Meta(ge=0, le=9)]
Copies = Annotated[int, Meta(ge=1, le=20)]
Expansion = Literal["lost-legion", "home-made"]
Icon = Literal["village", "monastery", "keep", "mage-tower", "city"]
CardId = Annotated[str, refers_to("card")]
HeroId = Annotated[str, refers_to("hero")]
PileId = Annotated[str, refers_to("pile")]
SiteId = Annotated[str, refers_to("site")]
TerrainId = Annotated[str, refers_to("terrain")]
TileId = Annotated[str, refers_to("tile")]


class GameEntry(Entry, frozen=True, kw_only=True):
    manual: ClassVar[str] = "docs/mage-knight-vocabulary.md"
