"""The kinds of entry in Aeon's End. The docstrings are the text of its vocabulary page."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from sim.aeons_end.effects import Amount, Bonus, Bound, CardId, CardType, Effects, SetMinionLife
from sim.aeons_end.kernel.terms import (
    MAX_COUNTERS,
    MAX_GOALS,
    MAX_MARKS,
    MAX_PILE,
    MAX_ROW,
    MAX_STARTERS,
    N_PILES,
)
from sim.core.models import Entry, Label, Model, Word, refers_to

HOME_MADE = "home-made"
MAX_OWN_STARTERS = 5
MAX_CURSE_KINDS = 16
MAX_OWN_CARDS_A_TIER = 4

Positive = Annotated[int, Meta(ge=1, le=99)]
Life = Annotated[int, Meta(ge=1, le=999)]
PileSize = Annotated[int, Meta(ge=1, le=MAX_PILE)]
Basics = Annotated[int, Meta(ge=0, le=9)]
SupplyType = Literal["gem", "relic", "spell"]
SetId = Annotated[Label, refers_to("set")]
ThreatId = Annotated[Label, refers_to("nemesis_card")]
Starters = Annotated[tuple[CardId, ...], Meta(max_length=MAX_STARTERS)]
BreachState = Literal["open", "none"] | Annotated[int, Meta(ge=0, le=3)]


class _Entry(Entry, frozen=True, kw_only=True):
    manual: ClassVar[str] = "docs/aeons-end-vocabulary.md"


class _Boxed(_Entry, frozen=True, kw_only=True):
    """Comes in a box.

    Attributes:
        set: Random set-ups draw from `home-made` only when it, or `all`, is named.
    """

    as_copy: ClassVar[Mapping[str, object]] = {"set": HOME_MADE}

    set: SetId = HOME_MADE


def _barred(entry: object, noun: str, *names: str) -> Iterator[str]:
    return (f"{noun} cannot have `{name}`" for name in names if getattr(entry, name))


class Card(_Boxed, frozen=True, kw_only=True):
    """A player card, which costs `cost` aether.

    Attributes:
        type: A corruption in hand must be resolved as a turn starts and as its main phase ends,
            and is then destroyed.
        supply: `false` for a starter or a curse.
        play, cast: Its effects: `cast` for a spell.
        on_gain: When it is gained from the supply.
        on_destroy: When another card's effect destroys it.
        wide: It fills two breaches.
        any_breach: It may be prepped in a closed breach without a focus.
        shares_with: A spell that may be prepped in the same breach.
        ward: While prepped, hits on you are this much smaller, but at least 1.
        extra_draw: While prepped, you draw this many more.
        once_per_turn, at_will: While prepped, usable in your main phase.
        on_casting_start, on_casting_end, on_focus, on_hurt: While prepped, at these moments.
    """

    type: CardType
    cost: Amount = 0
    supply: bool = True
    play: Effects = ()
    cast: Effects = ()
    on_gain: Effects = ()
    on_destroy: Effects = ()
    wide: bool = False
    any_breach: bool = False
    shares_with: CardId | None = None
    ward: Bonus = 0
    extra_draw: Bonus = 0
    once_per_turn: Effects = ()
    at_will: Effects = ()
    on_casting_start: Effects = ()
    on_casting_end: Effects = ()
    on_focus: Effects = ()
    on_hurt: Effects = ()

    def conflicts(self) -> Iterator[str]:
        if self.type == "spell":
            yield from (f"{text}; use `cast`" for text in _barred(self, "a spell", "play"))
        else:
            yield from _barred(self, f"a {self.type}", "cast", "wide", "any_breach", *WHILE_PREPPED)
        if self.type == "corruption" and self.supply:
            yield "a corruption needs `supply = false`"
        if self.once_per_turn and self.at_will:
            yield "give either `once_per_turn` or `at_will`"


HOOKS = ("on_casting_start", "on_casting_end", "on_focus", "on_hurt")
WHILE_PREPPED = ("shares_with", "ward", "extra_draw", "once_per_turn", "at_will", *HOOKS)


class Mage(_Boxed, frozen=True, kw_only=True):
    """A mage, whose `ability` is called `ability_name`, needs `charges`, and has a `timing`.

    Attributes:
        hand, deck: The deck is listed from its top. Together, up to 5 different cards.
        breaches: I to IV. A number is a closed breach's step: the times it has been focused.
    """

    hand: Starters
    deck: Starters
    breaches: tuple[BreachState, BreachState, BreachState, BreachState]
    charges: Annotated[int, Meta(ge=1, le=20)]
    ability_name: Label = "Ability"
    timing: Literal["own-main-phase", "any-main-phase", "turn-start", "nemesis-draw"] = (
        "own-main-phase"
    )
    ability: Effects = ()

    def conflicts(self) -> Iterator[str]:
        if len({*self.hand, *self.deck}) > MAX_OWN_STARTERS:
            yield f"`hand` and `deck` hold at most {MAX_OWN_STARTERS} different cards"


class Passive(Model, frozen=True):
    """A `rule` that holds while its card is in play.

    One with a number takes `amount` and `per`. Most others can hold only `while` a count is not 0.
    """

    rule: Literal[
        "immune", "armor", "hit-cap", "position", "misaligned-cap", "taunt", "side-taunt",
        "shields-nemesis", "fragile", "recycles", "token-life", "side-life", "locks-counters",
        "no-life-cap", "curses-linger", "falls-with-side-deck",
    ]  # fmt: skip
    amount: Amount | None = None
    per: Word | None = None
    during: Word | None = field(default=None, name="while")

    def conflicts(self) -> Iterator[str]:
        if self.rule in MEASURED_RULES:
            if self.during:
                yield f"`{self.rule}` takes `amount` and `per`, not `while`"
        elif self.amount is not None or self.per:
            yield f"`{self.rule}` takes no `amount` or `per`"
        elif self.during and self.rule in ("recycles", *NEMESIS_RULES):
            yield f"`{self.rule}` always holds, so it takes no `while`"


MEASURED_RULES = ("armor", "hit-cap", "position", "misaligned-cap", "token-life", "side-life")
NEMESIS_RULES = ("no-life-cap", "curses-linger", "falls-with-side-deck")
MINION_RULES = ("immune", "armor", "hit-cap", "position", "taunt")
Passives = Annotated[tuple[Passive, ...], Meta(max_length=12)]


class NemesisCard(_Boxed, frozen=True, kw_only=True):
    """A card of the nemesis deck, of one `type`.

    Attributes:
        basic: It is dealt to any nemesis, so cannot use one's counters, routines or decks.
        tier: Left out for a card of a side deck.
        life: A minion's.
        tokens: A power's.
        effect: An attack's; a power's when its tokens run out; a side minion's when activated.
        persistent, immediately: In each nemesis turn; on entering play.
        to_discard: A power's price, paid by the active player.
        on_hit, on_death: For the player who hit the minion; when it dies.
        always: What holds while it is in play.
    """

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

    def conflicts(self) -> Iterator[str]:
        if self.type != "minion":
            yield from _barred(
                self, f"this {self.type}", "life", "persistent", "on_hit", "on_death"
            )
        elif not self.life and not any(isinstance(e, SetMinionLife) for e in self.immediately):
            yield "a minion needs `life`"
        elif self.effect and self.tier:
            yield "a minion's `effect` goes under `persistent`"
        if self.type != "power":
            yield from _barred(self, f"this {self.type}", "tokens", "to_discard")
        elif not self.tokens:
            yield "a power needs `tokens`"
        if self.type == "attack":
            yield from _barred(self, "an attack", "immediately", "always")
        if self.basic and not self.tier:
            yield "a basic card needs a `tier`"
        for passive in self.always:
            if passive.rule in NEMESIS_RULES + (MINION_RULES if self.type == "power" else ()):
                yield f"a {self.type} cannot have the rule `{passive.rule}`"


class Mark(Model, frozen=True):
    """`then` happens when the counter moves onto or past the value `at`."""

    at: Bound
    then: Effects


class Counter(Model, frozen=True):
    """A nemesis's tokens or track, which stays from `least` to `most` and begins at `start`.

    Attributes:
        marks: Effects at certain values.
        overflow: Effects for each token above `most`.
        push_cost: Aether that a player may pay to remove a token, unless it is at `most`.
        minion_life: Each token is a minion with this life.
        sweep_price: The damage that a player takes to spread a hit over such minions.
    """

    start: Bound = 0
    least: Bound = 0
    most: Bound = 999
    marks: Annotated[tuple[Mark, ...], Meta(max_length=MAX_MARKS)] = ()
    overflow: Effects = ()
    push_cost: Positive | None = None
    minion_life: Positive | None = None
    sweep_price: Amount | None = None

    def conflicts(self) -> Iterator[str]:
        if not self.least <= self.start <= self.most:
            yield "`start` must be from `least` to `most`"
        if any(not self.least <= mark.at <= self.most for mark in self.marks):
            yield "each mark must be from `least` to `most`"
        if self.sweep_price is not None and not self.minion_life:
            yield "`sweep_price` needs `minion_life`"
        if self.minion_life and self.least:
            yield "tokens that are minions can all die, so `least` must be 0"


class Goal(Model, frozen=True):
    """The players lose when a `count` is `at_least` or `at_most` a limit.

    Attributes:
        at_once: If `false`, the goal only feeds the margin.
    """

    count: Word
    at_least: Bound | None = None
    at_most: Bound | None = None
    at_once: bool = True

    def conflicts(self) -> Iterator[str]:
        if (self.at_least is None) == (self.at_most is None):
            yield "give either `at_least` or `at_most`"


class Variant(Model, frozen=True):
    """What is different at some levels.

    Attributes:
        extra_life: Added to the nemesis's.
        setup, unleash, start_of_turn, end_of_turn, always: In place of the nemesis's own.
        counters, routines: In place of those with the same names.
    """

    extra_life: Annotated[int, Meta(ge=-99, le=99)] = 0
    setup: Effects | None = None
    unleash: Effects | None = None
    start_of_turn: Effects | None = None
    end_of_turn: Effects | None = None
    always: Passives | None = None
    counters: dict[str, Counter] = field(default_factory=dict)
    routines: dict[str, Effects] = field(default_factory=dict)


class Nemesis(_Boxed, frozen=True, kw_only=True):
    """A nemesis with `life`, and the publisher's `rating`.

    Attributes:
        cards: Its own cards, up to 4 a tier.
        side_deck: Cards with no tier, shuffled: strikes, acolytes, troggs. Repeat an id for copies.
        curses: Player cards, shuffled. A destroyed one returns to the bottom.
        counters: Its tracks. Each name is also a count.
        routines: Named lists of effects, for `run`.
        goals: Its own ways to win.
        always: What holds all game.
        setup, unleash, start_of_turn, end_of_turn: Effects at these moments.
        on_hit: For the player who hit it.
        on_exhaustion: For an exhausted player, in place of two unleashes.
        on_side_death: When a side minion dies.
        shortage: For each curse or devoured card that is missing.
        easy, hard: For the levels that name this `variant`.
    """

    rating: Annotated[int, Meta(ge=1, le=10)] | None = None
    life: Life
    cards: tuple[ThreatId, ...] = ()
    side_deck: Annotated[tuple[ThreatId, ...], Meta(max_length=MAX_ROW)] = ()
    curses: Annotated[tuple[CardId, ...], Meta(max_length=MAX_ROW)] = ()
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

    def conflicts(self) -> Iterator[str]:
        if len({*self.curses}) > MAX_CURSE_KINDS:
            yield f"`curses` holds at most {MAX_CURSE_KINDS} different cards"
        for variant in (self.easy, self.hard):
            for name in variant.counters.keys() - self.counters.keys():
                yield f"there is no counter `{name}` to replace"
            for name in variant.routines.keys() - self.routines.keys():
                yield f"there is no routine `{name}` to replace"
        for variant in (Variant(), self.easy, self.hard):
            if sum(bool(c.minion_life) for c in (self.counters | variant.counters).values()) > 1:
                yield "only one counter can have `minion_life`"
            for passive in variant.always or self.always:
                if passive.rule in ("fragile", "recycles"):
                    yield f"a nemesis cannot have the rule `{passive.rule}`"


class Level(_Entry, frozen=True, kw_only=True):
    """A difficulty: `player_life`, `gravehold_life`, `extra_nemesis_life`, and its `variant`."""

    player_life: Positive
    gravehold_life: Life
    extra_nemesis_life: Annotated[int, Meta(ge=-99, le=99)] = 0
    variant: Literal["easy", "hard"] | None = None


class MarketSlot(Model, frozen=True):
    """A pile of one `type`, costing from `min_cost` to `max_cost`."""

    type: SupplyType
    min_cost: Amount = 0
    max_cost: Amount = 99

    def fits(self, card: Card) -> bool:
        return card.type == self.type and self.min_cost <= card.cost <= self.max_cost


class Market(_Entry, frozen=True, kw_only=True):
    """A template: each of its `slots` is filled with a different random card that fits."""

    slots: Annotated[tuple[MarketSlot, ...], Meta(min_length=N_PILES, max_length=N_PILES)]


class Set(_Entry, frozen=True, kw_only=True):
    """A box. Cards, mages and nemeses name the one that they come in."""


class Breach(Model, frozen=True):
    """The cost to `focus` a breach and to `open` it at each step, and its `extra` damage."""

    focus: Positive
    open: tuple[Positive, Positive, Positive, Positive]
    extra: Bonus = 0


class Rules(_Entry, frozen=True, kw_only=True):
    """The rulebook's numbers, such as `hand_size` and `charge_cost`. Its one id is `standard`.

    Attributes:
        gem_pile, relic_pile, spell_pile: The cards in a supply pile.
        breaches: I to IV.
        basics: The basic cards in each tier, for one to four players.
    """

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
