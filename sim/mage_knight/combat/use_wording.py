"""How one card, unit or skill is played, in the table's words."""

from collections.abc import Callable, Iterator

from sim.core.english import counted, listing, tallied
from sim.mage_knight import effects as fx
from sim.mage_knight.combat.play import Payment, Use
from sim.mage_knight.combat.way import FoeChange, Way
from sim.mage_knight.content import WOUND, Content
from sim.mage_knight.phrases import RULES, coloured, points

_RULES = RULES | {"no-die": "no Source die this turn"}


_PlaysCard = fx.Boost | fx.TrashToRepeat | fx.TrashToGain | fx.CastFromOffer


def name_of(content: Content, id_: str) -> str:
    """The name of a card, or else of a skill or unit."""
    if id_ == WOUND:
        return "a wound"
    return (content.cards.get(id_) or content.skills.get(id_) or content.units[id_]).name


def describe_use(content: Content, use: Use, way: Way, unit_name: str, target_name: str) -> str:
    """Such as `Improvisation powered by a red die (discard March: attack 5)`."""
    what = unit_name if use.kind == "unit" else _title(content, use)
    halves = _costs(content, use, way), _gains(content, use, way, unit_name, target_name)
    details = ": ".join(filter(None, map(", ".join, halves)))
    mana = listing(_payment(content, payment) for payment in use.mana)
    is_powered = use.mode == "powered" and content.cards[use.id].is_action
    paid = f" {'powered by' if is_powered else 'with'} {mana}" if mana else ""
    return f"{what}{paid} ({details})" if details else f"{what}{paid}"


def _title(content: Content, use: Use) -> str:
    if use.kind == "skill":
        return content.skills[use.id].name
    card = content.cards.get(use.id)
    name = name_of(content, use.id)
    if use.kind == "follow-up":
        return f"the attack earned by {name}"
    if use.mode == "sideways":
        return f"{name} sideways"
    if use.mode == "powered" and card and not card.is_action:
        return f"{name} as {card.powered_name}" if card.powered_name else f"{name} powered"
    return name


def _payment(content: Content, payment: Payment) -> str:
    if payment.origin == "unlimited":
        text = f"endless {payment.face} mana"
    else:
        text = f"a {payment.face} {payment.origin}"
    return (
        f"{text} turned {payment.colour} by {name_of(content, payment.skill)}"
        if payment.skill
        else text
    )


def _card_player(content: Content, id_: str, side: str) -> _PlaysCard | None:
    """The effect by which one side of a card uses up another card."""
    effects = getattr(content.cards.get(id_), side, ())
    return next((each for each in fx.walk(effects) if isinstance(each, _PlaysCard)), None)


def _done_to(effect: _PlaysCard, card: str) -> str:
    if isinstance(effect, fx.TrashToRepeat):
        times = {1: "once", 2: "twice"}.get(effect.times, f"{effect.times} times")
        return f"trash {card} for its {effect.side} effect {times}"
    verbs = {fx.Boost: "boost", fx.TrashToGain: "trash", fx.CastFromOffer: "discard"}
    return f"{verbs[type(effect)]} {card}"


def _chain(content: Content, way: Way) -> list[str] | None:
    """What is done to each card that this one plays, or None if the way leaves that open."""
    id_, side, left, told = way.item.id, way.mode, [item.id for item in way.others], []
    while left:
        effect = _card_player(content, id_, side)
        side = effect.side if isinstance(effect, fx.TrashToRepeat) else "powered"
        links = {each for each in left if len(left) == 1 or _card_player(content, each, side)}
        if effect is None or len(links) != 1:
            return None
        left.remove(id_ := links.pop())
        told.append(_done_to(effect, name_of(content, id_)))
    return told


def _cards_used(content: Content, use: Use, way: Way) -> Iterator[str]:
    named = [name_of(content, id_) for id_ in use.others]
    used, discarded = named[: len(way.others)], named[len(way.others) :]
    trashes_itself = use.mode == "powered" and content.cards[use.id].type == "artifact"
    if trashes_itself:
        yield "trash it"
    if "SIDEWAYS" in way.marks:
        yield f"{listing(tallied(named))} sideways"
        return
    if (chain := _chain(content, way)) is not None:
        yield from chain
    else:
        yield f"with {listing(tallied(used))}"
        if trashed := way.trashed - trashes_itself:
            yield f"{counted(trashed, 'card')} trashed"
    if discarded:
        yield f"discard {listing(tallied(discarded))}"


def _costs(content: Content, use: Use, way: Way) -> Iterator[str]:
    yield from _cards_used(content, use, way)
    for id_ in use.offer:
        card, name = content.cards.get(id_), name_of(content, id_)
        if card and not way.gains and "black" in way.costs:
            name = f"{name} as {card.powered_name}" if card.powered_name else f"{name} powered"
        yield f"{'take' if way.gains else 'cast' if card else 'use'} {name} from the offer"
    if use.dice:
        dice = (
            "any Source die"
            if way.takes == ("any",) and not way.rerolls
            else coloured(use.dice, "die", "dice")
        )
        yield f"{'reroll' if way.rerolls else 'take'} {dice}"
    if way.wounds:
        yield f"take {counted(way.wounds, 'wound')}"
    if way.wounds_per_crystal:
        yield f"take a wound for each {way.wounds_per_crystal} crystal held"
    if way.wound_rolls:
        yield f"roll {counted(way.wound_rolls, 'die', 'dice')} for wounds"
    if "WOUNDS_UNIT" in way.marks:
        yield "wound the unit"


def _gains(content: Content, use: Use, way: Way, unit_name: str, target_name: str) -> Iterator[str]:
    if way.points:
        gain = way.points
        yield points(gain.kind, use.amount - gain.extra, gain.element, gain.reach)
        if gain.extra:
            yield points(gain.kind, gain.extra, gain.extra_element, gain.reach)
        if gain.antiswift:
            yield "double against a swift attack"
    if "CANCELS" in way.marks:
        banner = f" with {name_of(content, way.needs_banner)}" if way.needs_banner else ""
        yield f"cancel {target_name}{banner}"
    yield from _changes(way.on_picked, target_name or "the attacker")
    yield from _changes(way.on_all, "all enemies")
    if way.banner:
        yield f"attach to {unit_name}"
    if way.follow_up:
        yield f"earn {points('attack', way.follow_up.amount, way.follow_up.element)}"
    yield from (text(way) for applies, text in _PLAIN_GAINS if applies(way))
    yield from (_RULES[rule] for rule in sorted(way.rules & _RULES.keys()))


def _changes(change: FoeChange, target: str) -> Iterator[str]:
    resistances = [f"{name} resistance" for name in sorted(change.strips - {"fortification"})]
    lost = ["fortification"] * ("fortification" in change.strips)
    lost += ["resistances"] if len(resistances) == 3 else resistances
    lower = f"lower the armor of {target} by"
    cut = f"{lower} {change.cut}"
    if change.cut_if_fortified != change.cut:
        cut += f", or by {change.cut_if_fortified} if fortified"
    parts = {
        f"destroy {target}": change.destroys,
        f"stop {target} from attacking": change.stops,
        f"strip {target} of {listing(lost)}": lost,
        cut: change.cut or change.cut_if_fortified,
        f"{lower} {change.cut_per_resistance} for each resistance": change.cut_per_resistance,
    }
    return (text for text, applies in parts.items() if applies)


def _mana_gained(way: Way) -> str:
    gained = coloured(way.tokens, "token"), coloured(way.crystals, "crystal")
    return f"gain {listing(filter(None, gained))}"


_PLAIN_GAINS: list[tuple[Callable[[Way], object], Callable[[Way], str]]] = [
    (lambda w: w.tokens or w.crystals, _mana_gained),
    (lambda w: w.unlimited, lambda w: f"endless {listing(w.unlimited)} mana"),
    (
        lambda w: w.extra_dice + w.wild_dice,
        lambda w: f"use {counted(w.extra_dice + w.wild_dice, 'more die', 'more dice')}",
    ),
    (lambda w: w.wild_dice, lambda w: "as any colour if black"),
    (lambda w: "REROLLS_SOURCE" in w.marks, lambda w: "reroll the Source"),
    (
        lambda w: w.crystal_rolls,
        lambda w: f"roll {counted(w.crystal_rolls, 'die', 'dice')} for crystals",
    ),
    (lambda w: w.draws, lambda w: f"draw {counted(w.draws, 'card')}"),
    (
        lambda w: w.bonuses.attack or w.bonuses.block,
        lambda w: f"the next card gives attack +{w.bonuses.attack} or block +{w.bonuses.block}",
    ),
    (lambda w: w.bonuses.next_move, lambda w: f"the next move card gives +{w.bonuses.next_move}"),
    (lambda w: w.bonuses.move, lambda w: f"later move cards give +{w.bonuses.move}"),
    (lambda w: w.bonuses.unit_points, lambda w: f"units attack and block +{w.bonuses.unit_points}"),
    (lambda w: w.bonuses.unit_armor, lambda w: f"units' armor +{w.bonuses.unit_armor}"),
    (lambda w: w.fame, lambda w: f"fame +{w.fame}"),
    (lambda w: w.fame_per_enemy, lambda w: f"fame +{w.fame_per_enemy} for each enemy defeated"),
    (lambda w: w.reputation, lambda w: f"reputation {w.reputation:+}"),
]
