"""What an effect can refer to where it stands, and refusing one that needs more."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sim.aeons_end import effects as fx
from sim.aeons_end.models import Nemesis
from sim.core.assembling import word_for

_NEED_PLAYER = (fx.Aether, fx.PayAether, fx.Damage, fx.Discount, fx.Cast, fx.PlayGem, fx.NextGain)
_NEED_CARD = (fx.DestroyThis, fx.MoveThis)
_NEED_MINION = (
    fx.HurtMinion,
    fx.HealMinion,
    fx.SetMinionLife,
    fx.Activate,
    fx.Dismiss,
    fx.JoinSide,
)
_NEED_SIDE_DECK = (fx.SideAttack, fx.Summon, fx.MillSide, fx.ReshuffleSide, fx.Minion, fx.JoinSide)


class Mechanics(NamedTuple):
    """What a nemesis has for its own effects, and those of its cards, to refer to."""

    counters: tuple[str, ...]
    routines: tuple[str, ...]
    side_deck: bool
    curses: bool

    @classmethod
    def of(cls, nemesis: Nemesis) -> "Mechanics":
        decks = bool(nemesis.side_deck), bool(nemesis.curses)
        return cls(tuple(nemesis.counters), tuple(nemesis.routines), *decks)


@dataclass(frozen=True)
class Scope:
    """What an effect can refer to."""

    player: bool = False
    card: bool = False
    minion: bool = False
    hostile: bool = False
    nemesis: Mechanics | None = None
    resolving: bool = False
    """It is the effect of an attack or power of the nemesis deck."""
    answering: bool = False
    """It is an ability that is used as the nemesis draws."""


def out_of_scope(effect: fx.Effect, scope: Scope) -> Iterator[str]:
    """Each reason why an effect cannot stand here."""
    name, nemesis = f"`{word_for(effect)}`", scope.nemesis
    if not scope.player and getattr(effect, "who", None) == "you":
        yield f'{name} needs a player here. Add `who = "any"`, or another `who`.'
    if not scope.player and isinstance(effect, _NEED_PLAYER):
        yield f"{name} needs a player here. Put it inside a `player` effect."
    about_this = isinstance(effect, _NEED_CARD) or getattr(effect, "source", None) == "this"
    if not scope.card and (about_this or getattr(effect, "pile", None) == "own"):
        yield f"{name} is about a player card, and there is none here."
    about_kin = getattr(effect, "which", None) == "kin"
    if not scope.minion and (isinstance(effect, _NEED_MINION) or about_kin):
        yield f"{name} needs a minion here. Put it on one, or inside a `minion` effect."
    if isinstance(effect, _NEED_SIDE_DECK) and not (nemesis and nemesis.side_deck):
        yield f"{name} is only for a nemesis with a `side_deck`, and its own cards."
    if isinstance(effect, fx.Recycle) and not scope.resolving:
        yield f"{name} is only for the `effect` of an attack or power with a `tier`."
    if isinstance(effect, fx.CancelCard) and not scope.answering:
        yield f'{name} is only for an ability with `timing = "nemesis-draw"`.'
    if isinstance(effect, fx.ExtraDraw) and not scope.hostile:
        yield f"{name} is only for a nemesis and its cards."
    cursing = isinstance(effect, fx.Curse | fx.KeepCurses) and scope.hostile
    if cursing and not (nemesis and nemesis.curses):
        yield f"{name} is only for a nemesis with `curses`, and its own cards."
    if isinstance(effect, fx.Tokens) and not (nemesis and nemesis.counters):
        yield f"{name} is only for a nemesis with `counters`, and its own cards."
