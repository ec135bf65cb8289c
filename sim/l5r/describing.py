"""Any entry read back in plain English."""

from collections.abc import Iterator

from sim.core.english import capitalised, listing, sentence
from sim.l5r import models, phrases
from sim.l5r.content import Content
from sim.l5r.selectors import Cards
from sim.l5r.setups import Deck
from sim.l5r.wording import PLAYERS, REFS, TRIGGERS


def describe(content: Content, kind: str, id_: str) -> list[str]:
    if kind == "card":
        lines = list(_card(content.cards[id_]))
    elif kind == "deck":
        lines = list(_deck(content, content.decks[id_]))
    elif kind == "ring":
        lines = [phrases.effects(content.rings[id_].effects, "self")]
    else:
        lines = []
    return [sentence(line) for line in lines]


def _deck(content: Content, deck: Deck) -> Iterator[str]:
    names = [content.cards[id_].name for id_ in deck.fixed]
    yield f"{listing(names[len(deck.provinces) :])}, with {names[0]} under the stronghold"
    yield f"the row: {listing(names[1 : len(deck.provinces)])}"
    for side, counts in (("dynasty", deck.dynasty), ("conflict", deck.conflict)):
        cards = ", ".join(f"{copies} {content.cards[id_].name}" for id_, copies in counts)
        yield f"{side} ({sum(copies for _, copies in counts)}): {cards}"


def _numbers(card: models.Card) -> list[str]:
    skills = (card.military, card.political)
    match card.type:
        case "character":
            shown = "/".join("-" if skill is None else str(skill) for skill in skills)
            return [f"cost {card.cost}", f"skills {shown}", f"glory {card.glory}"]
        case "attachment":
            return [f"cost {card.cost}", "/".join(f"{skill or 0:+}" for skill in skills)]
        case "event":
            return [f"cost {card.cost}"]
        case "holding":
            return [f"strength {card.strength:+}"]
        case "province":
            return [str(card.element), f"strength {card.strength}"]
        case "stronghold":
            return [
                f"strength {card.strength:+}",
                f"{card.honor} honor",
                f"{card.fate} fate a round",
            ]
    return [card.element] if card.element else []


def _card(card: models.Card) -> Iterator[str]:
    side = f"{card.side} " * (card.type == "character")
    traits = f" ({', '.join(card.traits)})" * bool(card.traits)
    numbers = _numbers(card)
    numbers += [f"influence cost {card.influence}"] if card.influence else []
    numbers += [f"{card.influence_pool} influence to spend"] if card.influence_pool else []
    yield f"{'unique ' * card.unique}{card.clan} {side}{card.type}{traits}: {', '.join(numbers)}"
    yield from _restrictions(card)
    yield from map(_constant, card.constant)
    for ability in card.abilities:
        yield _ability(ability, card.type == "event")


def _restrictions(card: models.Card) -> Iterator[str]:
    if card.keywords:
        yield listing(card.keywords)
    if card.needs_role:
        yield f"its deck needs a {card.needs_role} role"
    if card.extra_province:
        yield f"its deck may have a second {card.element} province"
    if card.play_if:
        yield f"played only if {phrases.conditions(card.play_if)}"
    if card.discount:
        test = f" if {phrases.conditions(card.discount_if)}" * bool(card.discount_if)
        yield f"costs {card.discount} less{test}"
    if card.host is not None:
        yield f"goes on {phrases.one(card.host)}"
    if card.one_per_host:
        yield "a character bears one copy at most"
    if card.only_attachments is not None:
        but = f" but {listing(card.only_attachments, 'or')}" * bool(card.only_attachments)
        yield f"bears no attachments{but}"
    if card.also_attachment:
        yield "can be played as an attachment"


def _constant(constant: models.Constant) -> str:
    gains = [*phrases.bonuses(constant), *(f"is {trait}" for trait in constant.traits)]
    whom = "the bearer" if constant.each is None else f"each {phrases.cards(constant.each)}"
    parts = [f"{whom} {listing(gains)}"] if gains else []
    if constant.strength:
        parts.append(f"the province is stronger by {phrases.amount(constant.strength)}")
    if constant.rules:
        parts.append(phrases.rules(constant.rules, constant.who))
    if constant.element:
        parts.append(f"the contested ring is also {constant.element}")
    test = f"while {phrases.conditions(constant.if_)}" if constant.if_ else "always"
    return f"{'as an attachment, ' * constant.as_attachment}{test}: {'; '.join(parts)}"


def _heading(ability: models.Action | models.Reaction | models.Interrupt) -> str:
    parts = [type(ability).__name__.lower()]
    parts += ["as an attachment"] * ability.as_attachment + ["of the bearer"] * ability.granted
    parts += [f"from {listing(ability.from_, 'or')}"] * bool(ability.from_)
    tests = [phrases.conditions(ability.if_)] * bool(ability.if_)
    if not isinstance(ability, models.Action):
        parts[0] = "forced " * ability.forced + parts[0]
        parts.append(f"when {TRIGGERS[ability.when].format(who=PLAYERS[ability.by])}")
        subject = ability.subject
        if subject is not None:
            which = phrases.one(subject) if isinstance(subject, Cards) else REFS[subject]
            tests.insert(0, f"it is {which}")
    return ", ".join([*parts, *[f"if {' and '.join(tests)}"] * bool(tests)])


def _ability(ability: models.Action | models.Reaction | models.Interrupt, is_event: bool) -> str:
    parts = [_heading(ability)]
    if ability.pay:
        parts.append(f"cost: {phrases.effects(ability.pay, 'self')}")
    for name, pick in (("target", ability.target), ("second target", ability.second_target)):
        parts += [] if pick is None else [f"{name}: {phrases.picked(pick)}"]
    default = "self" if ability.target is None else "target"
    parts.append(f"effect: {phrases.effects(ability.effects, default)}")
    if ability.repeat_for:
        parts.append(f"once more, for the cost: {phrases.effects(ability.repeat_for, 'self')}")
    if ability.limit == "none" and not is_event:
        parts.append("no limit")
    elif not is_event and (ability.limit, ability.per) != (1, "round"):
        parts.append(f"limit {ability.limit} a {ability.per}")
    if ability.max:
        parts.append(f"all copies together: {ability.max} a {ability.max_per}")
    return ". ".join(map(capitalised, parts))
