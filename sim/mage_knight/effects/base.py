"""The words that effects share."""

from typing import Annotated, Literal

from msgspec import Meta

from sim.core.models import Model, hyphenate

Amount = Annotated[int, Meta(ge=0, le=99)]
Count = Annotated[int, Meta(ge=1, le=5)]
BasicColour = Literal["red", "blue", "green", "white"]
Colour = Literal[BasicColour, "gold", "black"]
Element = Literal["physical", "fire", "ice", "coldfire"]
Resistance = Literal["physical", "fire", "ice"]
Reach = Literal["melee", "ranged", "siege"]
Small = Annotated[int, Meta(ge=0, le=9)]
Change = Annotated[int, Meta(ge=-14, le=14)]
Unknown = Literal["rival", "map", "discard-pile", "previous-turn"]


class BaseEffect(Model, frozen=True, tag_field="do", tag=hyphenate):
    """An effect; its `do` word is its class name with hyphens."""
