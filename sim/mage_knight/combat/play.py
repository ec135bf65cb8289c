"""A play: what to do in a fight, step by step, with a branch for each thing that chance may do.

Enemies are numbered from 0 in the order of the row's `enemies`. Summoned tokens take the next
numbers, in the order in which they were drawn. Units are numbered in the order of the result's
`units`, and a unit recruited during the fight takes the next number.
"""

from dataclasses import dataclass
from typing import Literal

PhaseName = Literal["move", "ranged", "block", "damage", "attack", "after"]
ChanceName = Literal["summon", "draw", "source", "crystals", "wounds"]


@dataclass(frozen=True)
class Payment:
    """One mana of the `colour` due, paid with a die, token or crystal of the colour `face`."""

    colour: str
    origin: Literal["die", "token", "crystal", "unlimited"]
    face: str
    skill: str | None = None
    """The skill that turned `face` into `colour`."""


@dataclass(frozen=True)
class Use:
    """One card, unit or skill, as it is played."""

    id: str
    kind: Literal["card", "unit", "skill", "follow-up"]
    mode: Literal["basic", "powered", "sideways", "ability"]
    text: str = ""
    unit: int | None = None
    """The unit that is activated or is given a banner."""
    others: tuple[str, ...] = ()
    """Also used up: cards boosted, trashed, discarded or laid sideways, `wound`, a skill."""
    offer: tuple[str, ...] = ()
    """What is cast, borrowed or taken from the offer."""
    mana: tuple[Payment, ...] = ()
    dice: tuple[str, ...] = ()
    """The faces of the Source dice that the effect itself takes or picks for a reroll."""
    targets: tuple[int, ...] = ()
    """The enemies that are picked for an effect on them."""
    points: Literal["attack", "block", "move", "influence", "weaken"] | None = None
    amount: int = 0
    """Boosts, repeats and counted bonuses are included; other cards' lasting bonuses are not."""
    element: str = "physical"
    reach: str = "melee"
    tokens: tuple[str, ...] = ()
    crystals: tuple[str, ...] = ()


@dataclass(frozen=True)
class Step:
    """One thing to do. A use that makes mana comes before the use that spends it.

    `action` is one of:
        effect: `uses` that give no points; a cancelled attack is named by `attack`.
        move: `uses` that pay for the movement, or for the extra targets of the first effect.
        attack: `uses` that defeat the `enemies` as one group.
        block: `uses` that block, or lower to 0, attack number `attack` of `enemies[0]`.
        hinder: `uses` against that attack, which weaken it or its owner but do not block it.
        damage: that attack hits the `units` in order, and then the hero.
        crystals: take these `crystals` for the gold dice just rolled.
    """

    phase: PhaseName
    action: Literal["effect", "move", "attack", "block", "hinder", "damage", "crystals"]
    text: str = ""
    uses: tuple[Use, ...] = ()
    enemies: tuple[int, ...] = ()
    attack: int = 0
    units: tuple[int, ...] = ()
    crystals: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outcome:
    """The result of a fight: counts at the end of a play, or their expected values."""

    win: float
    enemy_fame: float
    wounds: float
    units_destroyed: float
    units_wounded: float
    cards_trashed: float
    crystals_spent: float
    units_spent: float
    cards_played: float
    card_fame: float

    @property
    def fame(self) -> float:
        return self.enemy_fame + self.card_fame


@dataclass(frozen=True)
class Branch:
    """What to do after one result of chance.

    `drawn` holds the tokens summoned, the cards drawn or the faces rolled. Of a roll for wounds it
    holds `wound` or `safe` for each die. Tokens come in the order of their summoners; if a city
    strengthens only some of them, the defenders' tokens and the others' are two chances in a row.
    """

    chance: ChanceName
    drawn: tuple[str, ...]
    probability: float
    text: str
    play: "Play"


@dataclass(frozen=True)
class Play:
    """`steps`, and then either the end of the fight or one of the `branches`."""

    steps: tuple[Step, ...]
    branches: tuple[Branch, ...]
    outcome: Outcome
    ending: str = ""
    """The result in words, where there are no branches."""
