"""Saying which effects a fight had to leave out, and which flag would bring them in."""

from collections.abc import Iterator

from sim.mage_knight import effects as fx
from sim.mage_knight.combat.expansion import is_repeatable
from sim.mage_knight.combat.phrases import listing
from sim.mage_knight.combat.situation import Situation

_UNKNOWN_TO_A_FIGHT = {
    "rival": "what it does to rivals",
    "map": "what it does on the map; count that in --reserve or --site",
    "discard-pile": "what it does with the discard pile",
    "previous-turn": "what it gives after another player's turn; add that with --mana",
}


def omitted_effects(situation: Situation) -> tuple[str, ...]:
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
    sentences = []
    for name, effects in entries:
        reasons = list(_reasons(situation, _in_play(situation, effects)))
        if any(isinstance(effect, fx.TrashToRepeat) for effect in fx.walk(effects)):
            others = {c.name for c in held if c.is_action and not is_repeatable(c)} - {name}
            reasons += [f"repeating {listing(sorted(others), 'or')}"] if others else []
        sentences += [f"{name}: left out is {reason}." for reason in reasons]
    return tuple(dict.fromkeys(sentences))


def _in_play(situation: Situation, effects: fx.Effects) -> fx.Effects:
    return tuple(
        effect
        for effect in effects
        if situation.reserve
        or not (isinstance(effect, fx.When) and effect.condition == "outside-combat")
    )


def _reasons(situation: Situation, effects: fx.Effects) -> Iterator[str]:
    for effect in fx.walk(effects):
        match effect:
            case fx.Needs(what) if what != "map" or situation.reserve or _only_needs(effects):
                yield _UNKNOWN_TO_A_FIGHT[what]
            case fx.Draw() if not situation.deck:
                yield "its draw; give --draw-pile"
            case fx.Points(per="terrain-cost") if situation.terrain is None:
                yield "what depends on the terrain; give --terrain"
            case fx.CastFromOffer() | fx.BorrowUnit() | fx.Recruit() if not situation.offer:
                yield "its use of the offer; give --offer"
            case fx.TrashToGain(offer=str()) if not situation.offer:
                yield "its use of the offer; give --offer"
            case fx.Heal() | fx.Ready() if situation.reserve and _could_mend(situation):
                yield "healing and readying on the way; give the hand and units as they stand after"


def _only_needs(effects: fx.Effects) -> bool:
    return all(isinstance(effect, fx.Needs) for effect in effects)


def _could_mend(situation: Situation) -> bool:
    return any(troop.spent or troop.wounded for troop in situation.units)
