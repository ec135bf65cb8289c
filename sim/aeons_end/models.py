"""The kinds of entry in the content files of Aeon's End."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from sim.aeons_end.effects import Amount, Bonus, Bound, CardType, Effects, SetMinionLife
from sim.aeons_end.kernel.terms import (
    MAX_COUNTERS,
    MAX_GOALS,
    MAX_MARKS,
    MAX_PILE,
    MAX_ROW,
    MAX_STARTERS,
    N_PILES,
)
from sim.core.content import Entry, Label, Model

HOME_MADE = "home-made"
MAX_OWN_STARTERS = 5
MAX_CURSE_KINDS = 16
MAX_OWN_CARDS_A_TIER = 4

Positive = Annotated[int, Meta(ge=1, le=99)]
Life = Annotated[int, Meta(ge=1, le=999)]
PileSize = Annotated[int, Meta(ge=1, le=MAX_PILE)]
Basics = Annotated[int, Meta(ge=0, le=9)]
SupplyType = Literal["gem", "relic", "spell"]
Starters = Annotated[tuple[Label, ...], Meta(max_length=MAX_STARTERS)]
BreachState = Literal["open", "none"] | Annotated[int, Meta(ge=0, le=3)]


class _Entry(Entry, frozen=True, kw_only=True):
    manual: ClassVar[str] = "docs/aeons-end-content.md"


def _refuse(entry: object, noun: str, *names: str) -> None:
    for name in names:
        if getattr(entry, name):
            raise ValueError(f"{noun} cannot have `{name}`")


class Card(_Entry, frozen=True, kw_only=True):
    """A player card. One with `supply = false` is a starter or a curse."""

    set: Label = HOME_MADE
    type: CardType
    cost: Amount = 0
    supply: bool = True
    play: Effects = ()
    cast: Effects = ()
    on_gain: Effects = ()
    on_destroy: Effects = ()
    wide: bool = False
    any_breach: bool = False
    shares_with: Label | None = None
    ward: Bonus = 0
    extra_draw: Bonus = 0
    once_per_turn: Effects = ()
    at_will: Effects = ()
    on_casting_start: Effects = ()
    on_casting_end: Effects = ()
    on_focus: Effects = ()
    on_hurt: Effects = ()

    def __post_init__(self) -> None:
        if self.type == "spell":
            _refuse(self, "a spell", "play")
        else:
            _refuse(self, f"a {self.type}", "cast", "wide", "any_breach", *WHILE_PREPPED)
        if self.type == "corruption" and self.supply:
            raise ValueError("a corruption needs `supply = false`")
        if self.once_per_turn and self.at_will:
            raise ValueError("give either `once_per_turn` or `at_will`")


HOOKS = ("on_casting_start", "on_casting_end", "on_focus", "on_hurt")
WHILE_PREPPED = ("shares_with", "ward", "extra_draw", "once_per_turn", "at_will", *HOOKS)


class Mage(_Entry, frozen=True, kw_only=True):
    """`deck` is listed from its top, and a closed breach is given by its step."""

    set: Label = HOME_MADE
    hand: Starters
    deck: Starters
    breaches: tuple[BreachState, BreachState, BreachState, BreachState]
    charges: Annotated[int, Meta(ge=1, le=20)]
    ability_name: Label = "Ability"
    timing: Literal["own-main-phase", "any-main-phase", "turn-start", "nemesis-draw"] = (
        "own-main-phase"
    )
    ability: Effects = ()

    def __post_init__(self) -> None:
        if len({*self.hand, *self.deck}) > MAX_OWN_STARTERS:
            raise ValueError(f"a mage starts with at most {MAX_OWN_STARTERS} different cards")


class Passive(Model, frozen=True):
    """A rule that holds while its card is in play, and, with `while`, that count is not 0."""

    rule: Literal[
        "immune",
        "armor",
        "hit-cap",
        "position",
        "misaligned-cap",
        "taunt",
        "side-taunt",
        "shields-nemesis",
        "fragile",
        "recycles",
        "token-life",
        "side-life",
        "locks-counters",
        "no-life-cap",
        "curses-linger",
        "falls-with-side-deck",
    ]
    amount: Amount | None = None
    per: Label | None = None
    during: Label | None = field(default=None, name="while")

    def __post_init__(self) -> None:
        if self.rule in MEASURED_RULES:
            if self.during:
                raise ValueError(f"`{self.rule}` takes `amount` and `per`, not `while`")
        elif self.amount is not None or self.per:
            raise ValueError(f"`{self.rule}` takes no `amount` or `per`")
        elif self.during and self.rule in ("recycles", *NEMESIS_RULES):
            raise ValueError(f"`{self.rule}` always holds, so it takes no `while`")


MEASURED_RULES = ("armor", "hit-cap", "position", "misaligned-cap", "token-life", "side-life")
NEMESIS_RULES = ("no-life-cap", "curses-linger", "falls-with-side-deck")
MINION_RULES = ("immune", "armor", "hit-cap", "position", "taunt")
Passives = Annotated[tuple[Passive, ...], Meta(max_length=12)]


class NemesisCard(_Entry, frozen=True, kw_only=True):
    """A card of the nemesis deck, or, with no `tier`, of a side deck."""

    set: Label = HOME_MADE
    basic: bool = False
    tier: Annotated[int, Meta(ge=1, le=3)] | None = None
    type: Literal["attack", "minion", "power"]
    life: Life | None = None
    tokens: Positive | None = None
    effect: Effects = ()
    persistent: Effects = ()
    immediately: Effects = ()
    to_discard: Effects = ()
    on_hit: Effects = ()
    on_death: Effects = ()
    always: Passives = ()

    def __post_init__(self) -> None:
        if self.type != "minion":
            _refuse(self, f"this {self.type}", "life", "persistent", "on_hit", "on_death")
        elif not self.life and not any(isinstance(e, SetMinionLife) for e in self.immediately):
            raise ValueError("a minion needs `life`")
        elif self.effect and self.tier:
            raise ValueError("a minion's effect goes under `persistent`")
        if self.type != "power":
            _refuse(self, f"this {self.type}", "tokens", "to_discard")
        elif not self.tokens:
            raise ValueError("a power needs `tokens`")
        if self.type == "attack":
            _refuse(self, "an attack", "immediately", "always")
        if self.basic and not self.tier:
            raise ValueError("a basic card needs a `tier`")
        for passive in self.always:
            if passive.rule in NEMESIS_RULES + (MINION_RULES if self.type == "power" else ()):
                raise ValueError(f"a {self.type} cannot have the rule `{passive.rule}`")


class Mark(Model, frozen=True):
    at: Bound
    then: Effects


class Counter(Model, frozen=True):
    """A nemesis's tokens or track. With `minion_life`, each token is a minion."""

    start: Bound = 0
    least: Bound = 0
    most: Bound = 999
    marks: Annotated[tuple[Mark, ...], Meta(max_length=MAX_MARKS)] = ()
    overflow: Effects = ()
    push_cost: Positive | None = None
    minion_life: Positive | None = None
    sweep_price: Amount | None = None

    def __post_init__(self) -> None:
        if not self.least <= self.start <= self.most:
            raise ValueError("`start` must be from `least` to `most`")
        if any(not self.least <= mark.at <= self.most for mark in self.marks):
            raise ValueError("each mark must be from `least` to `most`")
        if self.sweep_price is not None and not self.minion_life:
            raise ValueError("`sweep_price` needs `minion_life`")
        if self.minion_life and self.least:
            raise ValueError("tokens that are minions can all die, so `least` must be 0")


class Goal(Model, frozen=True):
    """The players lose when a count reaches a limit. If not `at_once`, it only gives the margin."""

    count: Label
    at_least: Bound | None = None
    at_most: Bound | None = None
    at_once: bool = True

    def __post_init__(self) -> None:
        if (self.at_least is None) == (self.at_most is None):
            raise ValueError("give either `at_least` or `at_most`")


class Variant(Model, frozen=True):
    """What replaces a nemesis's fields at some levels. Counters and routines go by name."""

    extra_life: Annotated[int, Meta(ge=-99, le=99)] = 0
    setup: Effects | None = None
    unleash: Effects | None = None
    start_of_turn: Effects | None = None
    end_of_turn: Effects | None = None
    always: Passives | None = None
    counters: dict[str, Counter] = field(default_factory=dict)
    routines: dict[str, Effects] = field(default_factory=dict)


class Nemesis(_Entry, frozen=True, kw_only=True):
    set: Label = HOME_MADE
    rating: Annotated[int, Meta(ge=1, le=10)] | None = None
    life: Life
    cards: tuple[Label, ...] = ()
    side_deck: Annotated[tuple[Label, ...], Meta(max_length=MAX_ROW)] = ()
    curses: Annotated[tuple[Label, ...], Meta(max_length=MAX_ROW)] = ()
    counters: Annotated[dict[str, Counter], Meta(max_length=MAX_COUNTERS)] = field(
        default_factory=dict
    )
    routines: dict[str, Effects] = field(default_factory=dict)
    goals: Annotated[tuple[Goal, ...], Meta(max_length=MAX_GOALS)] = ()
    always: Passives = ()
    setup: Effects = ()
    unleash: Effects
    start_of_turn: Effects = ()
    end_of_turn: Effects = ()
    on_hit: Effects = ()
    on_exhaustion: Effects | None = None
    on_side_death: Effects = ()
    shortage: Effects = ()
    easy: Variant = field(default_factory=Variant)
    hard: Variant = field(default_factory=Variant)

    def __post_init__(self) -> None:
        if len({*self.curses}) > MAX_CURSE_KINDS:
            raise ValueError(f"`curses` holds at most {MAX_CURSE_KINDS} different cards")
        for variant in (self.easy, self.hard):
            for name in variant.counters.keys() - self.counters.keys():
                raise ValueError(f"there is no counter `{name}` to replace")
            for name in variant.routines.keys() - self.routines.keys():
                raise ValueError(f"there is no routine `{name}` to replace")
        for variant in (Variant(), self.easy, self.hard):
            if sum(bool(c.minion_life) for c in (self.counters | variant.counters).values()) > 1:
                raise ValueError("only one counter can have `minion_life`")
            for passive in variant.always or self.always:
                if passive.rule in ("fragile", "recycles"):
                    raise ValueError(f"a nemesis cannot have the rule `{passive.rule}`")


class Level(_Entry, frozen=True, kw_only=True):
    player_life: Positive
    gravehold_life: Life
    extra_nemesis_life: Annotated[int, Meta(ge=-99, le=99)] = 0
    variant: Literal["easy", "hard"] | None = None


class MarketSlot(Model, frozen=True):
    type: SupplyType
    min_cost: Amount = 0
    max_cost: Amount = 99

    def fits(self, card: Card) -> bool:
        return card.type == self.type and self.min_cost <= card.cost <= self.max_cost


class Market(_Entry, frozen=True, kw_only=True):
    """A template: each slot is filled with a different random card that fits."""

    slots: Annotated[tuple[MarketSlot, ...], Meta(min_length=N_PILES, max_length=N_PILES)]


class Set(_Entry, frozen=True, kw_only=True):
    """A box. Cards, mages and nemeses name the one that they come in."""


class Breach(Model, frozen=True):
    focus: Positive
    open: tuple[Positive, Positive, Positive, Positive]
    extra: Bonus = 0


class Rules(_Entry, frozen=True, kw_only=True):
    """The rulebook's numbers. `basics` has a row for each number of players, by tier."""

    hand_size: Annotated[int, Meta(ge=1, le=12)]
    charge_cost: Positive
    gem_pile: PileSize
    relic_pile: PileSize
    spell_pile: PileSize
    breaches: tuple[Breach, Breach, Breach, Breach]
    basics: Annotated[tuple[tuple[Basics, Basics, Basics], ...], Meta(min_length=4, max_length=4)]


MODELS: dict[str, type[Entry]] = {
    "card": Card,
    "level": Level,
    "mage": Mage,
    "market": Market,
    "nemesis": Nemesis,
    "nemesis_card": NemesisCard,
    "rules": Rules,
    "set": Set,
}
