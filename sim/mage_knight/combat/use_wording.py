"""How one card, unit or skill is played, in the table's words."""

from collections.abc import Callable, Iterator

from sim.mage_knight.combat.phrases import coloured, counted, listing, points
from sim.mage_knight.combat.play import Payment, Use
from sim.mage_knight.combat.way import UNCHANGED, FoeChange, Way
from sim.mage_knight.content import WOUND, Content

_RULES = {
    "move-as-attack": "move counts as attack",
    "move-as-ranged": "2 move count as 1 ranged attack",
    "influence-as-block": "influence counts as block",
    "influence-as-fire-block": "influence counts as fire block",
    "influence-as-ice-block": "influence counts as ice block",
    "attacks-are-coldfire": "attacks become coldfire",
    "attacks-are-siege": "attacks become siege",
    "double-physical-attacks": "physical attacks double in the attack phase",
    "ignore-site-fortification": "the site's walls do not count",
    "units-take-no-damage": "units cannot be assigned damage",
    "units-resist-all": "units resist everything",
    "gold-usable": "gold mana is usable",
    "black-usable": "black mana is usable",
    "special-dice-are-wild": "gold and black dice pay for any basic colour",
    "crystals-return": "spent crystals come back",
    "wounds-are-trashed": "this turn's wounds are trashed",
    "no-die": "no Source die this turn",
}


def name_of(content: Content, id_: str) -> str:
    """The name of a card, or else of a skill or unit."""
    if id_ == WOUND:
        return "a wound"
    return (content.cards.get(id_) or content.skills.get(id_) or content.units[id_]).name


def describe_use(content: Content, use: Use, way: Way, unit_name: str, target_name: str) -> str:
    """Such as `Rage powered by a red die (attack 4)`."""
    what = unit_name if use.kind == "unit" else _title(content, use)
    details = [*_costs(content, use, way), *_gains(content, use, way, unit_name, target_name)]
    mana = listing(_payment(content, payment) for payment in use.mana)
    is_powered = use.mode == "powered" and content.cards[use.id].is_action
    paid = f" {'powered by' if is_powered else 'with'} {mana}" if mana else ""
    return f"{what}{paid} ({', '.join(details)})" if details else f"{what}{paid}"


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


def _costs(content: Content, use: Use, way: Way) -> Iterator[str]:
    named = [name_of(content, id_) for id_ in use.others]
    used, discarded = named[: len(way.others)], named[len(way.others) :]
    if "SIDEWAYS" in way.marks:
        yield f"{listing(named)} sideways"
    else:
        if used:
            yield f"{'with' if use.kind == 'unit' or use.offer else 'on'} {listing(used)}"
        if discarded:
            yield f"discard {listing(discarded)}"
    if way.trashed:
        alone = len(way.others) == way.trashed or not way.others
        yield (
            "which is trashed"
            if way.others and alone
            else f"{counted(way.trashed, 'card')} trashed"
        )
    if use.offer:
        verb = "take" if way.gains else "use"
        yield f"{verb} {listing(name_of(content, id_) for id_ in use.offer)} from the offer"
    if use.dice:
        dice = (
            "any die"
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
        yield "the unit is wounded"


def _gains(content: Content, use: Use, way: Way, unit_name: str, target_name: str) -> Iterator[str]:
    if way.points:
        gain = way.points
        yield points(gain.kind, use.amount - gain.extra, gain.element, gain.reach)
        if gain.extra:
            yield points(gain.kind, gain.extra, gain.extra_element, gain.reach)
    if "CANCELS" in way.marks:
        yield f"{name_of(content, way.needs_banner or use.id)} cancels {target_name}"
    if way.on_picked != UNCHANGED:
        yield f"{target_name or 'the attacker'}: {_change(way.on_picked)}"
    if way.on_all != UNCHANGED:
        yield f"all enemies: {_change(way.on_all)}"
    if way.banner:
        yield f"attach to {unit_name}"
    if way.follow_up:
        yield f"earns {points('attack', way.follow_up.amount, way.follow_up.element)}"
    yield from (text(way) for applies, text in _PLAIN_GAINS if applies(way))
    yield from (_RULES[rule] for rule in sorted(way.rules & _RULES.keys()))


def _change(change: FoeChange) -> str:
    cut = f"armor -{change.cut}"
    if change.cut_if_fortified != change.cut:
        cut += f", or -{change.cut_if_fortified} if fortified"
    resistances = [f"{name} resistance" for name in sorted(change.strips - {"fortification"})]
    lost = ["fortification"] * ("fortification" in change.strips)
    lost += ["resistances"] if len(resistances) == 3 else resistances
    parts = {
        "destroyed": change.destroys,
        "no attack": change.stops,
        f"no {listing(lost, 'or')}": lost,
        cut: change.cut or change.cut_if_fortified,
        f"armor -{change.cut_per_resistance} per resistance": change.cut_per_resistance,
    }
    return listing(text for text, applies in parts.items() if applies)


_PLAIN_GAINS: list[tuple[Callable[[Way], object], Callable[[Way], str]]] = [
    (lambda w: w.tokens, lambda w: f"gain {coloured(w.tokens, 'token')}"),
    (lambda w: w.crystals, lambda w: f"gain {coloured(w.crystals, 'crystal')}"),
    (lambda w: w.unlimited, lambda w: f"endless {listing(w.unlimited)} mana"),
    (
        lambda w: w.extra_dice + w.wild_dice,
        lambda w: f"use {counted(w.extra_dice + w.wild_dice, 'more die', 'more dice')}",
    ),
    (lambda w: "REROLLS_SOURCE" in w.marks, lambda w: "reroll the Source"),
    (
        lambda w: w.crystal_rolls,
        lambda w: f"roll {counted(w.crystal_rolls, 'die', 'dice')} for crystals",
    ),
    (lambda w: w.draws, lambda w: f"draw {counted(w.draws, 'card')}"),
    (
        lambda w: w.bonuses.attack or w.bonuses.block,
        lambda w: f"the next card attacks +{w.bonuses.attack} or blocks +{w.bonuses.block}",
    ),
    (lambda w: w.bonuses.next_move, lambda w: f"the next move card +{w.bonuses.next_move}"),
    (lambda w: w.bonuses.move, lambda w: f"later move cards +{w.bonuses.move}"),
    (lambda w: w.bonuses.unit_points, lambda w: f"units attack and block +{w.bonuses.unit_points}"),
    (lambda w: w.bonuses.unit_armor, lambda w: f"units' armor +{w.bonuses.unit_armor}"),
    (lambda w: w.fame, lambda w: f"fame +{w.fame}"),
    (lambda w: w.fame_per_enemy, lambda w: f"fame +{w.fame_per_enemy} for each enemy defeated"),
    (lambda w: w.reputation, lambda w: f"reputation {w.reputation:+}"),
]
