"""What the matchup study finds. Saved runs hold these records, so their fields must last."""

from dataclasses import dataclass

from sim.core.statistics import Estimate

VICTORIES = ("conquest", "honor", "dishonor")
ENDINGS = (*VICTORIES, "unfinished")
RINGS = ("air", "earth", "fire", "water", "void")


@dataclass(frozen=True, kw_only=True)
class Profile:
    """How a deck's games went, against one opponent or as a mean over several.

    `first_player` is the win rate of whoever began, and `rings` has shares of the conflicts that
    the deck declared. `bid` and `rings` are empty where no game came so far.
    """

    games: int
    win_rate: Estimate
    when_first: Estimate
    when_second: Estimate
    first_player: Estimate
    margin: Estimate
    rounds: Estimate
    endings: dict[str, Estimate]
    won_by: dict[str, Estimate]
    bid: Estimate | None
    rings: dict[str, Estimate]


@dataclass(frozen=True, kw_only=True)
class Cell:
    """One deck against another. A `reflected` cell reads its mirror image's games."""

    deck: str
    against: str
    first_index: int
    reflected: bool
    too_close_to_call: bool
    profile: Profile


@dataclass(frozen=True, kw_only=True)
class Place:
    """One deck against the field."""

    deck: str
    first_rank: int
    last_rank: int
    too_close_to: tuple[str, ...]
    profile: Profile


@dataclass(frozen=True, kw_only=True)
class Ending:
    """The games that ended one way. `example` is the index of the first."""

    by_rounds: dict[int, int]
    example: int


@dataclass(frozen=True, kw_only=True)
class CardUse:
    """The games in which a player held a card, and those of them in which it was used."""

    card: str
    name: str
    type: str
    held: int
    used: int
    share: Estimate | None


@dataclass(frozen=True, kw_only=True)
class Shift:
    """A win rate against the field after a change, and how far it is from the main run's."""

    games: int
    win_rate: Estimate
    delta: Estimate
    margin_delta: Estimate
    too_close_to_call: bool


@dataclass(frozen=True, kw_only=True)
class BotCheck:
    """The run with another bot. `decks` is by id."""

    bot: str
    against_bot: str
    decks: dict[str, Shift]
    overall: Profile


@dataclass(frozen=True, kw_only=True)
class BidCell:
    policy: str
    against_policy: str
    games: int
    win_rate: Estimate
    dishonored: Estimate


@dataclass(frozen=True, kw_only=True)
class Bids:
    """Each cell is a mean over `pairings`. Where they are even, no policy meets itself."""

    pairings: tuple[tuple[str, str], ...]
    cells: tuple[BidCell, ...]


@dataclass(frozen=True, kw_only=True)
class SideStudies:
    bots: tuple[BotCheck, ...]
    bids: Bids
    games: int


@dataclass(frozen=True, kw_only=True)
class CardWorth:
    """The win rate of a deck, less that with a card's copies taken out."""

    card: str
    name: str
    type: str
    copies: int
    games: int
    delta: Estimate
    margin_delta: Estimate
    too_close_to_call: bool


@dataclass(frozen=True, kw_only=True)
class CardTrials:
    """`cards` run from the one that adds most."""

    cards: tuple[CardWorth, ...]
    games: int


@dataclass(frozen=True, kw_only=True)
class Matchups:
    """`names` is by id. `cells` run row by row, and `places` from the strongest deck down."""

    names: dict[str, str]
    cells: tuple[Cell, ...]
    places: tuple[Place, ...]
    overall: Profile
    endings: dict[str, Ending]
    card_use: tuple[CardUse, ...]
    bot: str
    against_bot: str
    second_player_fate: bool
    custom: tuple[str, ...]
    seed: int
    seconds: float
    resumed_games: int
    side_studies: SideStudies | None = None
    card_trials: CardTrials | None = None

    @property
    def decks(self) -> list[str]:
        return list(dict.fromkeys(cell.deck for cell in self.cells))

    @property
    def opponents(self) -> list[str]:
        return list(dict.fromkeys(cell.against for cell in self.cells))

    @property
    def played(self) -> list[Cell]:
        """The cells that have games of their own, in the order of the run's games."""
        return [cell for cell in self.cells if not cell.reflected]

    @property
    def games(self) -> int:
        return sum(cell.profile.games for cell in self.played)

    @property
    def precision(self) -> float:
        """The half-width of the widest interval of a cell."""
        return max(cell.profile.win_rate.half_width for cell in self.cells)

    @property
    def lines(self) -> list[tuple[str, Profile]]:
        """By name: each deck against the field or, where there is one deck, each opponent."""
        if len(self.places) > 1:
            return [(self.names[place.deck], place.profile) for place in self.places]
        lines = [(self.names[cell.against], cell.profile) for cell in self.cells]
        return lines + [("The field", self.places[0].profile)] * (len(lines) > 1)

    def is_even(self, cell: Cell) -> bool:
        """Whether both sides are the same, so that neither is truly ahead."""
        return cell.deck == cell.against and self.bot == self.against_bot
