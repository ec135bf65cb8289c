"""Saying which effects a fight had to leave out, and which flag would bring them in."""

from collections.abc import Iterator

from sim.core.english import listing
from sim.mage_knight import effects as fx
from sim.mage_knight.combat.expansion import is_repeatable
from sim.mage_knight.combat.situation import Situation

_UNKNOWN_TO_A_FIGHT = {
    "rival": "what it does to rivals is not counted.",
    "map": "what it does on the map is not counted. Allow for it in --reserve or --site.",
    "discard-pile": "what it does with the discard pile is not counted.",
    "previous-turn": "mana from other players' turns is not counted. Add it with --mana.",
}
_NO_OFFER = "its use of the offer is not counted. Give --offer to count it."


def omitted_effects(situation: Situation) -> tuple[str, ...]:
    return tuple(dict.fromkeys(f"{name}: {reason}" for name, reason in omissions(situation)))


def omissions(situation: Situation) -> Iterator[tuple[str, str]]:
    """The name of each entry with an effect that is left out, and the reason."""
    content = situation.content
    held = [
        content.cards[id_]
        for id_ in (*(situation.hand or ()), *situation.deck)
        if id_ in content.cards
    ]
    entries = [
        *((card.name, card.basic + card.powered) for card in held),
        *((content.units[t.id].name, content.units[t.id].abilities) for t in situation.units),
        *((content.skills[id_].name, content.skills[id_].effects) for id_ in situation.skills),
    ]
    for name, effects in entries:
        reasons = list(_reasons(situation, _in_play(situation, effects)))
        if any(isinstance(effect, fx.TrashToRepeat) for effect in fx.walk(effects)):
            others = {c.name for c in held if c.is_action and not is_repeatable(c)} - {name}
            if others:
                reasons.append(f"repeating {listing(sorted(others), 'or')} is not counted.")
        yield from ((name, reason) for reason in reasons)


def _in_play(situation: Situation, effects: fx.Effects) -> fx.Effects:
    return tuple(
        effect
        for effect in effects
        if situation.reserve
        or not (isinstance(effect, fx.When) and effect.condition == "outside-combat")
    )


def _reasons(situation: Situation, effects: fx.Effects) -> Iterator[str]:
    for effect in fx.walk(effects):
        what = fx.unknown_to_fights(effect)
        if what and (what != "map" or situation.reserve or _is_foreign(effects)):
            yield _UNKNOWN_TO_A_FIGHT[what]
        match effect:
            case fx.Draw() if not situation.deck:
                yield "its draw is not counted. Give --draw-pile to count it."
            case fx.Points(per="terrain-cost") if situation.terrain is None:
                yield "its terrain bonus is not counted. Give --terrain to count it."
            case fx.CastFromOffer() | fx.BorrowUnit() | fx.Recruit() if not situation.offer:
                yield _NO_OFFER
            case fx.TrashToGain(offer=str()) if not situation.offer:
                yield _NO_OFFER
            case fx.Heal() | fx.Ready() if situation.reserve and _could_mend(situation):
                yield "healing and readying are not counted. Give the units as they stand after."


def _is_foreign(effects: fx.Effects) -> bool:
    return all(isinstance(effect, fx.Needs | fx.WorldEffect) for effect in effects)


def _could_mend(situation: Situation) -> bool:
    return any(troop.spent or troop.wounded for troop in situation.units)
