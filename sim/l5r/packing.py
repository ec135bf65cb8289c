"""One entry as the kernel's records."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import get_args

from sim.core.assembling import Unplayable, mask, member
from sim.l5r import effects as fx
from sim.l5r import models
from sim.l5r.assembling import Assembler
from sim.l5r.kernel.opcodes import Mark, Op, Rule, Trigger, Who
from sim.l5r.kernel.terms import NONE, Period, Type, Zone
from sim.l5r.models import a_card_of
from sim.l5r.parts import Row
from sim.l5r.scopes import (
    ATTACHMENT,
    CHARACTER,
    PIECES,
    SUBJECTS,
    Scope,
    is_in_play,
)
from sim.l5r.selectors import Cards, Element

MAX_INSTRUCTIONS = 200
"""In one entry."""

_ELEMENTS = get_args(Element)
_ZONES = {"hand": Zone.HAND, "provinces": Zone.FACEUP, "discard": Zone.DISCARD}
_IN_PLAY = {"character": Zone.PLAY, "attachment": Zone.PLAY, "holding": Zone.FACEUP}
_CHARACTER_KEYWORDS = ("covert", "courtesy", "sincerity", "pride")
_PLAYED = ("character", "attachment", "event")
_FIELDS_OF = {
    "military": PIECES,
    "political": PIECES,
    "glory": CHARACTER,
    "strength": ("holding", "province", "stronghold"),
    "element": ("province", "role"),
    "unique": (*PIECES, "stronghold", "province", "role"),
    **dict.fromkeys(["honor", "fate"], ("stronghold",)),
    **dict.fromkeys(["cost", "play_if", "discount", "discount_if", "keywords"], _PLAYED),
    **dict.fromkeys(["host", "one_per_host"], ATTACHMENT),
    **dict.fromkeys(["only_attachments", "also_attachment"], CHARACTER),
    "constant": (*PIECES, "holding", "province", "stronghold", "role"),
}
"""The types of card on which each field does anything."""


def pack_ring(code: Assembler, ring: models.Ring) -> None:
    code.effects(ring.effects, Scope(), "effects")
    code.emit(Op.END)
    _check_size(code)
    _stop_at_faults(code)


def pack_entry(code: Assembler, card: models.Card) -> Row:
    """The fields that all copies of a card share, but for its traits.

    `code` is a new assembler. This raises the first fault, and leaves them all in `code.faults`.
    """
    for problem in _idle_fields(card):
        code.refuse(problem)
    for field in ("action", "reaction", "interrupt"):
        for index, ability in enumerate(getattr(card, field)):
            with code.apart(field, index):
                code.abilities.append(_ability(code, card, ability))
    first_constant = len(code.code)
    for index, constant in enumerate(card.constant):
        with code.apart("constant", index):
            _constant(code, card, constant)
    _check_size(code)
    limits = _limits(code, card)
    _stop_at_faults(code)
    skills = (card.military, card.political)
    return {
        **{name: getattr(card, name) for name in ("cost", "glory", "strength", "honor", "fate")},
        **{name: getattr(card, name) for name in ("one_per_host", "also_attachment", "discount")},
        **{name: name in card.keywords for name in ("restricted", "limited", "ancestral")},
        "type": member(Type, card.type),
        "military": card.military or 0,
        "political": card.political or 0,
        "dashes": sum((s is None) << n for n, s in enumerate(skills)) * (card.type == "character"),
        "element": _ELEMENTS.index(card.element) if card.element else NONE,
        "unique": card.unique,
        "marks": mask(Mark, (word for word in card.keywords if word in _CHARACTER_KEYWORDS)),
        "live_zones": reduce(or_, (row["zones"] for row in code.abilities), 0),
        "first_ability": 0,
        "end_ability": len(code.abilities),
        "first_constant": first_constant,
        "end_constant": len(code.code),
        "early": any(row["early"] for row in code.code[first_constant:]),
        "fussy": card.only_attachments is not None,
        **limits,
    }


def _limits(code: Assembler, card: models.Card) -> Row:
    """On playing a card, and on attaching to it."""
    outside, row = Scope({"self": frozenset({card.type})}), dict[str, object](host=NONE)
    if card.host is not None:
        with code.apart("host"):
            if not is_in_play(card.host) or card.host.type != "character":
                raise Unplayable("a `host` is a character in play.")
            row["host"] = code.filter(card.host, Scope(outside.refs, constant=True))
            states = {*card.host.is_, *card.host.is_not} - {"unique", "dashed"}
            code.fickle |= bool(states or card.host.with_ or card.host.or_attached)
    with code.apart("only_attachments"):
        row["only_attachments"] = code.tested_traits(card.only_attachments or ())
    for field in ("play_if", "discount_if"):
        with code.apart(field):
            row[field] = code.condition(getattr(card, field), outside)
    return row


def traits_of(card: models.Card) -> list[str]:
    return [*card.traits, card.clan, *([card.element] if card.element else [])]


def _check_size(code: Assembler) -> None:
    if len(code.code) > MAX_INSTRUCTIONS:
        code.refuse(f"it has over {MAX_INSTRUCTIONS} effects; simplify it.")


def _stop_at_faults(code: Assembler) -> None:
    if code.faults:
        raise Unplayable(code.faults[0].problem)


def _idle_fields(card: models.Card) -> Iterator[str]:
    for name, types in _FIELDS_OF.items():
        if getattr(card, name) and card.type not in types:
            yield f"`{name}` does nothing on {a_card_of(card.type)}; take it out."
    for keyword in card.keywords:
        types = CHARACTER if keyword in _CHARACTER_KEYWORDS else ATTACHMENT
        if keyword != "limited" and card.type not in types:
            yield f"the keyword {keyword} does nothing on {a_card_of(card.type)}; take it out."
    if card.also_attachment and card.side != "conflict":
        yield "only a conflict character can be `also_attachment`."
    if card.type == "event" and not card.abilities:
        yield "an event needs an action, a reaction or an interrupt."


def _scope(card: models.Card, as_attachment: bool, granted: bool = False) -> Scope:
    if as_attachment and not card.also_attachment:
        raise Unplayable("`as_attachment` needs `also_attachment = true` on the card.")
    type_ = "attachment" if as_attachment else card.type
    if granted and type_ != "attachment":
        raise Unplayable("only an attachment's ability can be `granted`.")
    refs = {"self": CHARACTER if granted else frozenset({type_})}
    return Scope(refs | ({"host": CHARACTER} if type_ in PIECES else {}))


def _zones(card: models.Card, ability: models.Ability) -> int:
    places = ability.from_ or ("hand" if card.type == "event" else "play",)
    possible = {"dynasty": ["provinces", "discard"], "conflict": ["hand", "discard"]}
    allowed = [*possible.get(card.side, []), *(["play"] if card.type != "event" else [])]
    if ability.granted or ability.as_attachment:
        allowed = ["play"]
    if set(places) - set(allowed):
        raise Unplayable(f"this ability can work only `from` {' or '.join(allowed)}.")
    return sum({1 << _ZONES.get(place, _IN_PLAY.get(card.type, Zone.TABLE)) for place in places})


def _ability(
    code: Assembler, card: models.Card, ability: models.Action | models.Reaction | models.Interrupt
) -> Row:
    scope = _scope(card, ability.as_attachment, ability.granted)
    row: Row = {"trigger": Trigger.ACTION, "subject": NONE, "subject_ref": NONE}
    if not isinstance(ability, models.Action):
        refs = {"subject": SUBJECTS[ability.when]} if ability.when in SUBJECTS else {}
        refs |= {"its-targets": SUBJECTS[ability.when]} if ability.when == "taking-effect" else {}
        scope = Scope({**scope.refs, **refs}, ability.when)
        row |= {"trigger": member(Trigger, ability.when), "forced": ability.forced}
        row["by"] = Who.BOTH if ability.by == "anyone" else member(Who, ability.by)
        with code.apart("subject"):
            if ability.subject is not None:
                scope.types_of("subject")
            if isinstance(ability.subject, Cards):
                row["subject"] = code.filter(ability.subject, scope)
            else:
                row["subject_ref"] = code.ref(ability.subject, scope)
    if card.type == "event" and ability.limit not in (1, "none"):
        code.refuse("an event has no `limit`; give it a `max`.")
    with code.apart("if"):
        row["condition"] = code.condition(ability.if_, scope)
    unlimited = ability.limit == "none" or card.type == "event"
    fate = [cost for cost in ability.pay if isinstance(cost, fx.LoseFate) and cost.who == "me"]
    return row | {
        **code.ability(ability, scope),
        "zones": _zones(card, ability),
        "fate": sum(max(0, cost.amount) for cost in fate if isinstance(cost.amount, int)),
        "limit": 0 if unlimited else ability.limit,
        "per": member(Period, ability.per),
        "most": ability.max or 0,
        "most_per": member(Period, ability.max_per),
        "granted": ability.granted,
        "as_attachment": ability.as_attachment,
    }


def _constant(code: Assembler, card: models.Card, constant: models.Constant) -> None:
    scope = Scope(_scope(card, constant.as_attachment).refs, constant=True)
    each = constant.each
    on_characters = (constant.military, constant.political, constant.glory, constant.gain)
    if any(on_characters) or constant.traits:
        if each is None and card.type not in PIECES:
            raise Unplayable(f"a {card.type}'s constant needs `each`, to say whom it changes.")
    elif not (constant.strength or constant.rules or constant.element):
        raise Unplayable("a constant changes nothing; give it an effect or take it out.")
    if each is not None and (not is_in_play(each) or each.type != "character"):
        raise Unplayable("a constant's `each` takes characters in play.")
    if constant.strength and card.type not in ("province", "holding"):
        raise Unplayable("only the constant of a province or a holding adds `strength`.")
    early = bool("blank" in constant.gain or constant.traits or constant.element)
    if "blank" in constant.gain or constant.traits:
        code.fickle |= bool(constant.if_) or each is not None
    code.emit(
        Op.CONSTANT,
        **code.bonuses(constant, scope),
        condition=code.condition(constant.if_, scope),
        filter=NONE if each is None else code.filter(each, scope),
        traits=code.tested_traits(constant.traits),
        amount=code.amount(constant.strength, scope),
        rules=mask(Rule, constant.rules),
        who=member(Who, constant.who),
        mode=1 << _ELEMENTS.index(constant.element) if constant.element else 0,
        flag=constant.as_attachment,
        early=early and card.type in PIECES,
    )
