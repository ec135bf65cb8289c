"""Scenarios, tactics and reputation. The docstrings are the text of the vocabulary page."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from sim.core.models import Model, refers_to
from sim.mage_knight.effects import Amount
from sim.mage_knight.fields import Bonus, CardId, Expansion, GameEntry, TileId

MOST_ROUNDS = 12
TACTIC_EFFECTS = {
    "rethink": "when picked, discard up to {amount}, draw as many, and shuffle the discards "
    "into the deck",
    "reserve-die": "when picked, set a basic Source die aside as an extra one for a later turn",
    "plan": "the hand limit is {amount} higher when a turn ends with {if_holding} or more in hand",
    "draw": "when picked, draw {amount}",
    "extra-turn": "once, take another turn straight away",
    "recycle": "once, an empty deck is made anew from {amount} of the discards, at random",
    "reroll-dice": "once a turn, before taking a Source die, reroll up to {amount}, gold first",
    "swap-cards": "once, before a turn, shuffle up to {amount} of the hand into the deck and draw "
    "as many",
    "search-deck": "when picked, take any card of the deck into hand",
    "bank-cards": "before each turn, set the deck's top card aside unseen, or take all of those "
    "into hand and stop",
}
LAYOUTS = ("one_player", "two_players", "three_players", "four_players")
TacticEffect = Literal[
    "rethink",
    "reserve-die",
    "plan",
    "draw",
    "extra-turn",
    "recycle",
    "reroll-dice",
    "swap-cards",
    "search-deck",
    "bank-cards",
]


class Tactic(GameEntry, frozen=True, kw_only=True):
    """A tactic card for a `time`, perhaps with an `effect` that lasts the round.

    Attributes:
        number: The lowest plays first. No two of a time share one.
        amount, if_holding: For the effects that name them.
    """

    time: Literal["day", "night"]
    number: Annotated[int, Meta(ge=0, le=99)]
    effect: TacticEffect | None = None
    amount: Annotated[int, Meta(ge=1, le=9)] | None = None
    if_holding: Bonus | None = None

    def conflicts(self) -> Iterator[str]:
        meaning = TACTIC_EFFECTS.get(self.effect or "", "")
        for field in ("amount", "if_holding"):
            is_due = f"{{{field}}}" in meaning
            if is_due != (getattr(self, field) is not None):
                yield f"this `effect` {'needs' if is_due else 'takes no'} `{field}`"


class ReputationTrack(GameEntry, frozen=True, kw_only=True):
    """A reputation track. At -7 a hero cannot interact.

    Attributes:
        influence: Added to an interaction, at each reputation from -6 to 7.
    """

    influence: Annotated[
        tuple[Annotated[int, Meta(ge=-20, le=20)], ...], Meta(min_length=14, max_length=14)
    ]


class Layout(Model, frozen=True, kw_only=True):
    """A scenario's set-up for one number of players.

    Attributes:
        map: A wedge, or an open map of so many columns.
        countryside, core, cities: How many tiles of each type are drawn.
        city_levels: One for each city, in the order of discovery.
        extra_rounds: Added to the scenario's `rounds`.
        start_tile: The tile with the portal.
    """

    map: Literal["wedge", "open-3", "open-4", "open-5"]
    start_tile: TileId
    countryside: Amount
    core: Amount
    cities: Annotated[int, Meta(ge=1, le=8)]
    city_levels: tuple[Annotated[int, Meta(ge=1, le=22)], ...] = ()
    extra_rounds: Bonus = 0


class Mission(Model, frozen=True):
    """Points that a solo or cooperative game adds to its score, won or lost.

    Attributes:
        city: For each city conquered.
        all_cities: For conquering them all.
        all_lead: If every player leads a city.
        spare_round: For each round that never began.
        dummy_card: For each card left in the dummy player's deck.
        uncalled: If nobody called the end of the last round played.
    """

    city: Amount = 0
    all_cities: Amount = 0
    all_lead: Amount = 0
    spare_round: Amount = 0
    dummy_card: Amount = 0
    uncalled: Amount = 0


class Scenario(GameEntry, frozen=True, kw_only=True):
    """A whole game of so many `rounds`.

    A solo or cooperative game has a dummy player and one score, and leaves out the competitive
    spells and skills. Any other leaves out the cooperative skills.

    Attributes:
        goal: It ends the game. Cities that are only to be found are closed, and have no levels.
        cooperative: The players are one team.
        one_player, two_players, three_players, four_players: The counts that it allows.
        city_level_change: Added to every city's level, which stays within its `garrisons`.
        start_fame, start_reputation: Of each hero.
        reputation_track: It says what reputation adds to influence.
        extra_dice, extra_units: Beyond the players plus two, in the Source and the unit offer.
        level_fame: Gained on reaching the fame of a level.
        exploring_fame: Gained for each tile explored.
        elite_units: They are on offer once a core tile is out.
        gentle_start: The first unit offer has a village unit. Spells and advanced actions are
            dealt only when they are needed.
        free_placement: Only the coast limits where a tile lies. Exploring ends with the tile deck.
        countryside_order: Countryside tiles come from this list, in its order.
        left_out_cards, left_out_tiles: They are in no common deck.
        expansions: Their enemies join the piles.
        scores_cities: Rivals score for leading and helping in cities.
        mission: What a solo or cooperative game adds to its score.
    """

    goal: Literal["find-city", "conquer-cities"]
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
    cooperative: bool = False
    one_player: Layout | None = None
    two_players: Layout | None = None
    three_players: Layout | None = None
    four_players: Layout | None = None
    city_level_change: Annotated[int, Meta(ge=-21, le=21)] = 0
    start_fame: Amount = 0
    start_reputation: Annotated[int, Meta(ge=-7, le=7)] = 0
    reputation_track: Annotated[str, refers_to("reputation")] = "standard"
    extra_dice: Annotated[int, Meta(ge=-2, le=2)] = 0
    extra_units: Annotated[int, Meta(ge=-2, le=4)] = 0
    level_fame: Bonus = 0
    exploring_fame: Bonus = 0
    elite_units: bool = True
    gentle_start: bool = False
    free_placement: bool = False
    countryside_order: tuple[TileId, ...] = ()
    left_out_cards: tuple[CardId, ...] = ()
    left_out_tiles: tuple[TileId, ...] = ()
    expansions: tuple[Expansion, ...] = ()
    scores_cities: bool = False
    mission: Mission = Mission()

    def conflicts(self) -> Iterator[str]:
        if not self.layouts:
            yield "give one or more of `one_player`, `two_players`, `three_players`, `four_players`"
        if self.goal == "find-city" and (self.city_level_change or self.scores_cities):
            yield "under this `goal` cities are closed: no `city_level_change` or `scores_cities`"

    @property
    def layouts(self) -> dict[int, Layout]:
        """By the number of players."""
        layouts = (getattr(self, field) for field in LAYOUTS)
        return {players: layout for players, layout in enumerate(layouts, 1) if layout}

    def is_team(self, players: int) -> bool:
        return self.cooperative or players == 1
