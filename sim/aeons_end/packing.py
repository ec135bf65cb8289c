"""Writing entries into the kernel's records."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from msgspec import structs

from sim.aeons_end import effects as fx
from sim.aeons_end import models
from sim.aeons_end.assembling import Assembler
from sim.aeons_end.kernel.opcodes import Rule
from sim.aeons_end.kernel.terms import NONE, CardType, ThreatType, Timing
from sim.aeons_end.scopes import Mechanics, Scope
from sim.core.assembling import mask, member
from sim.core.packing import fill

_CARD = Scope(player=True, card=True)
_ROUTINES: Mapping[str, fx.Effects] = {
    "empty_deck": (fx.Unleash(3),),  # AE-46
    "destroy_this": (fx.DestroyThis(),),
    "to_hand": (fx.MoveThis(to="hand"),),
    "to_ally_hand": (fx.MoveThis("ally", to="hand"),),
    "to_ally_discard": (fx.MoveThis("ally", to="discard"),),
    "to_any_discard": (fx.MoveThis("any", to="discard"),),
    "maybe_to_deck": (fx.May(then=(fx.MoveThis(to="deck-top"),)),),
}


def _plain_amount(effects: fx.Effects, kind: type[fx.Aether | fx.Damage]) -> int:
    """The amount of a list that is one such effect with nothing else to it, or 0."""
    if len(effects) == 1 and isinstance(effects[0], kind) and effects[0] == kind(effects[0].amount):
        return effects[0].base
    return 0


def pack_card(record: Any, code: Assembler, card: models.Card, rules: models.Rules) -> None:
    fill(
        record,
        type=member(CardType, card.type),
        cost=card.cost,
        copies=getattr(rules, f"{card.type}_pile", 0),
        aether=_plain_amount(card.play, fx.Aether) if card.type != "corruption" else 0,
        damage=_plain_amount(card.cast, fx.Damage),
        wide=card.wide,
        any_breach=card.any_breach,
        ward=card.ward,
        extra_draw=card.extra_draw,
        watchful=any(getattr(card, name) for name in models.WHILE_PREPPED),
        at_will=bool(card.at_will),
        shares_with=code.card(card.shares_with),
        effect=code.spell(card.cast, _CARD)
        if card.type == "spell"
        else code.effect(card.play, _CARD),
        use=code.effect(card.once_per_turn or card.at_will, _CARD),
        on_gain=code.effect(card.on_gain, _CARD),
        on_destroy=code.effect(card.on_destroy, _CARD),
        hooks=[code.effect(getattr(card, hook), _CARD) for hook in models.HOOKS],
    )


def pack_mage(record: Any, code: Assembler, mage: models.Mage) -> None:
    breaches, answering = list(enumerate(mage.breaches)), mage.timing == "nemesis-draw"
    fill(
        record,
        starters=[code.card(name) for name in mage.hand + mage.deck],
        n_hand=len(mage.hand),
        n_starters=len(mage.hand + mage.deck),
        opened=sum(1 << number for number, state in breaches if state == "open"),
        closed=sum(1 << number for number, state in breaches if isinstance(state, int)),
        steps=[state if isinstance(state, int) else 0 for state in mage.breaches],
        capacity=mage.charges,
        timing=member(Timing, mage.timing),
        ability=code.effect(mage.ability, Scope(player=True, answering=answering)),
    )


def _rules_mask(passives: Sequence[models.Passive]) -> int:
    return mask(Rule, (passive.rule for passive in passives))


def pack_threat(
    record: Any, code: Assembler, card: models.NemesisCard, nemesis: Mechanics | None
) -> None:
    scope = Scope(minion=card.type == "minion", hostile=True, nemesis=nemesis)
    fill(
        record,
        rules=_rules_mask(card.always),
        type=member(ThreatType, card.type),
        tier=card.tier or 0,
        life=card.life or card.tokens or 1,
        effect=code.effect(card.effect, replace(scope, resolving=bool(card.tier))),
        persistent=code.effect(card.persistent, scope),
        immediately=code.effect(card.immediately, scope),
        to_discard=code.effect(card.to_discard, replace(scope, player=True)),
        on_hit=code.effect(card.on_hit, replace(scope, player=True)),
        on_death=code.effect(card.on_death, scope),
        always=code.passives(card.always, scope),
    )


def with_variant(nemesis: models.Nemesis, name: str | None) -> models.Nemesis:
    """A nemesis under its `easy` or `hard` rules. Its life is left as it is."""
    if name is None:
        return nemesis
    given = structs.asdict(getattr(nemesis, name))
    del given["extra_life"]
    given["counters"] = nemesis.counters | given["counters"]
    given["routines"] = nemesis.routines | given["routines"]
    changes = {field: value for field, value in given.items() if value is not None}
    return structs.replace(nemesis, **changes, easy=models.Variant(), hard=models.Variant())


def pack_nemesis(kit: Any, code: Assembler, nemesis: models.Nemesis) -> list[int]:
    """Pack a nemesis's rules and the game's own routines. Returns where its routines are."""
    record, scope = kit["nemesis"], Scope(hostile=True, nemesis=Mechanics.of(nemesis))
    personal = replace(scope, player=True)
    for name in ("setup", "unleash", "start_of_turn", "end_of_turn", "on_side_death"):
        record[name] = code.effect(getattr(nemesis, name), scope)
    fill(
        record,
        rules=_rules_mask(nemesis.always),
        always=code.passives(nemesis.always, scope),
        on_hit=code.effect(nemesis.on_hit, personal),
        shortage=code.effect(nemesis.shortage, personal),
        n_curses=len(nemesis.curses),
        curses=[code.card(name) for name in nemesis.curses],
        n_counters=len(nemesis.counters),
        token_counter=NONE,
        n_goals=len(nemesis.goals),
    )
    for number, counter in enumerate(nemesis.counters.values()):
        _pack_counter(record["counters"][number], code, counter, scope)
        if counter.minion_life:
            price = NONE if counter.sweep_price is None else counter.sweep_price
            fill(record, token_counter=number, token_life=counter.minion_life, sweep_price=price)
    for number, goal in enumerate(nemesis.goals):
        fill(
            record["goals"][number],
            quantity=code.quantity(goal.count, scope, on_table=True),
            direction=-1 if goal.at_least is None else 1,
            limit=(goal.at_most or 0) if goal.at_least is None else goal.at_least,
            at_once=goal.at_once,
        )
    first = (fx.Unleash(2),) if nemesis.on_exhaustion is None else nemesis.on_exhaustion
    exhaustion = (*first, fx.DestroyBreach(), fx.LoseCharges(all=True))  # AE-55
    kit["routines"]["exhaustion"] = code.effect(exhaustion, personal)
    for name, effects in _ROUTINES.items():
        kit["routines"][name] = code.effect(effects, _CARD)
    return [code.effect(routine, scope) for routine in nemesis.routines.values()]


def _pack_counter(record: Any, code: Assembler, counter: models.Counter, scope: Scope) -> None:
    marks = sorted(counter.marks, key=lambda mark: mark.at)
    fill(
        record,
        start=counter.start,
        least=counter.least,
        most=counter.most,
        push_cost=counter.push_cost or 0,
        n_marks=len(marks),
        marks=[(mark.at, code.effect(mark.then, scope)) for mark in marks],
        overflow=code.effect(counter.overflow, scope),
    )
