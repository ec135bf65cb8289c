"""Selectors, amounts, conditions and effects in plain English."""

from typing import Any

from sim.core.assembling import word_for
from sim.core.english import listing
from sim.l5r import effects as fx
from sim.l5r.models import Constant
from sim.l5r.selectors import Amount, Cards, Compare, Conditions, Pick
from sim.l5r.wording import FACTS, MARKS, PLAYERS, QUANTITIES, REFS, RULES, STATES

_ZONES = {
    "play": "play",
    "hand": "hand",
    "provinces": "a province (faceup)",
    "facedown": "a province (facedown)",
    "dynasty-discard": "the dynasty discard pile",
    "conflict-discard": "the conflict discard pile",
}
_WHOSE = {"mine": "of mine", "opponent": "of the opponent's", "subject": "of the same player's"}
_STATS = {"military": "military skill", "political": "political skill", "cost": "printed cost"}
_BOUNDS = ("at_least", "at_most", "more_than", "less_than")
_CHANGES = {
    "double-base-military": "has its base military skill doubled",
    "swap-base-skills": "has its base skills swapped",
    "double-military": "has its military skill doubled",
}
_DECK_PLACES = {"top": "on top of", "bottom": "under", "shuffled": "shuffled into"}
_PICKS = {"own": "", "random": " at random", "other": ", picked by the other player"}
_TO = {
    "bank": "",
    "owner": " to its owner's pool",
    "bearer": " to the bearer",
    "other-player": " to the other player",
    "ring": " to an unclaimed ring",
}
_TEMPLATES = {
    "cancel": "cancel it",
    "redirect": "it happens to {card} instead",
    **{verb: verb + " {card}" for verb in ("bow", "ready", "honor", "dishonor", "discard")},
    "play": "play {card}, paying its cost",
    "make-ordinary": "make {card} ordinary",
    "add-fate": "put fate on {card}: {amount}",
    "remove-fate": "remove fate from {card}{to}: {amount}",
    "return-to-hand": "return {card} to hand",
    "return-to-deck": "{card} goes {deck_place} its deck",
    "join": "move {card} into the conflict",
    "send-home": "send {card} home",
    "put-into-play": "put {card} into play {entry}",
    "take-control": "I control {card} for this {until}",
    "move-attachment": "move {card} to another of my characters",
    "steal-attachment": "I take {card} and move it onto {onto}, or else discard it",
    "copy-ability": "the bearer has a triggered ability of {card} for this phase",
    "turn-faceup": "turn {card} faceup",
    "trade-provinces": "this card trades provinces with {card}",
    "place-in-province": "put {card} faceup into the emptied province",
    "peek": "look at {card}",
    "break": "break {card}",
    "gain-fate": "{who} gain{s} {fate}",
    "lose-fate": "{who} lose{s} {fate}{to}",
    "gain-honor": "{who} gain{s} {honor}",
    "lose-honor": "{who} lose{s} {honor}{to}",
    "draw": "{who} draw{s} {cards}",
    "discard-from-hand": "{who} discard{s} {cards} from hand{pick}",
    "show-top-card": "show my top conflict card, which I can play in this phase",
    "change-bid": "{whose} bid changes by {amount}",
    "refill-faceup": "its province is refilled faceup",
    "resolve-ring": "{who} may resolve the contested ring's effect",
    "resolve-unclaimed-rings": "I resolve the effects of up to {up_to} unclaimed rings",
    "switch-ring": "an unclaimed ring is contested instead",
    "switch-type": "switch the conflict's type",
    "exchange-ring": "I exchange a claimed ring for an unclaimed one and its fate",
    "forbid-ring": "the opponent cannot declare a ring of my pick in this phase",
    "declare-next": "my next conflict opportunity comes at once",
}


def _bound(test: Cards | Compare) -> str:
    name = next(name for name in _BOUNDS if getattr(test, name, None) is not None)
    return f"{name.replace('_', ' ')} {amount(getattr(test, name))}"


def cards(test: Cards, plural: bool = False) -> str:
    """Without an article."""
    noun = ("card" if test.type == "any" else test.type) + "s" * plural
    words = [*test.traits, noun, _WHOSE.get(test.whose, "")]
    if set(test.places) != {"play"}:
        words.append(f"in {listing((_ZONES[zone] for zone in test.places), 'or')}")
    words += [f"among {REFS[test.among]}"] if test.among else []
    words += [f"on {REFS[test.on]}"] if test.on else []
    notes = [
        *(STATES[state] for state in test.is_),
        *(f"not {STATES[state]}" for state in test.is_not),
        *(f"not {trait}" for trait in test.not_traits),
        *(f"not {REFS[ref]}" for ref in test.but),
        *["an attachment's traits count"] * test.or_attached,
        *([f"{_STATS.get(test.with_, test.with_)} {_bound(test)}"] if test.with_ else []),
    ]
    return " ".join(filter(None, words)) + f" ({', '.join(notes)})" * bool(notes)


def one(test: Cards) -> str:
    text = cards(test)
    return f"{'an' if text[0] in 'aeio' else 'a'} {text}"


def picked(pick: Pick) -> str:
    text = one(pick) if pick.up_to == 1 else f"up to {pick.up_to} {cards(pick, plural=True)}"
    text += f", costing {pick.total_cost} in all at most" * (pick.total_cost is not None)
    return text + " or none" * pick.optional + ", by the opponent's pick" * (pick.picker != "me")


def amount(value: Amount) -> str:
    if isinstance(value, int | str):
        return QUANTITIES.get(str(value), str(value))
    of, stat = value.of, value.total or value.best
    if isinstance(of, Cards):
        text, kind = cards(of, plural=True), "highest " if value.best else "total "
    else:
        text, kind = (REFS | QUANTITIES)[of], ""
    if stat:
        text = f"the {kind}{_STATS.get(stat, stat)} of {text}"
    elif of not in QUANTITIES:
        text = f"the number of {text}"
    text = f"{value.times} times {text}" if value.times != 1 else text
    text += f" {'plus' if value.plus > 0 else 'minus'} {abs(value.plus)}" * bool(value.plus)
    return text + f", up to {value.at_most}" * (value.at_most < 99)


def _some(value: Amount, noun: str, plural: str) -> str:
    if isinstance(value, int):
        return f"{value} {noun if value == 1 else plural}"
    return f"{plural} equal to {amount(value)}"


def conditions(tests: Conditions) -> str:
    def phrase(test: str | Compare) -> str:
        if isinstance(test, str):
            return FACTS[test]
        if test.any is not None:
            return f"there is {one(test.any)}"
        return f"{amount(test.value or 0)} is {_bound(test)}"

    return listing(map(phrase, tests))


def rules(words: fx.Rules, who: str) -> str:
    return f"for {PLAYERS[who]}, {listing(RULES[rule] for rule in words)}"


def bonuses(effect: fx.Modify | Constant) -> list[str]:
    """What a character gets, each with its verb."""
    gains = [
        f"{value:+} {name}" if isinstance(value, int) else f"more {name} by {amount(value)}"
        for name in ("military", "political", "glory")
        if (value := getattr(effect, name))
    ]
    return [*[f"gets {listing(gains)}"] * bool(gains), *(MARKS[mark] for mark in effect.gain)]


def effects(steps: fx.Effects, default: str) -> str:
    """`default` is the ref of an effect that names no card."""
    return "; ".join(_effect(step, default) for step in steps) or "nothing"


def _card(effect: fx.OnCards, default: str) -> str:
    if effect.each is not None:
        return f"each {cards(effect.each)}"
    return picked(effect.card) if isinstance(effect.card, Pick) else REFS[effect.card or default]


def _effect(effect: fx.Effect, default: str) -> str:
    match effect:
        case fx.Choose():
            options = " OR ".join(effects(option, default) for option in effect.options)
            return f"{'I pick' if effect.decider == 'me' else 'the opponent picks'} [{options}]"
        case fx.May():
            cost = f", for the cost that {effects(effect.pay, 'self')}" * bool(effect.pay)
            return f"if I wish{cost}: [{effects(effect.then, default)}]"
        case fx.If():
            otherwise = f", else [{effects(effect.otherwise, default)}]" * bool(effect.otherwise)
            return f"if {conditions(effect.test)} [{effects(effect.then, default)}]{otherwise}"
        case fx.Later():
            when = "I win this conflict" if effect.when == "conflict-won" else "this conflict ends"
            return f"when {when} [{effects(effect.effects, default)}]"
        case fx.Duel():
            return _duel(effect, default)
        case fx.Modify():
            gains = [*bonuses(effect), *([_CHANGES[effect.change]] if effect.change else [])]
            only = f", while {conditions(effect.while_)}" * bool(effect.while_)
            return f"for this {effect.until}, {_card(effect, default)} {listing(gains)}{only}"
        case fx.Impose():
            return f"in this {effect.until}, {rules(effect.rules, effect.who)}"
        case fx.Discount():
            onto = " onto the bearer" * effect.onto_bearer
            return f"my next {effect.type}{onto} in this phase costs {effect.amount} less"
        case fx.Search():
            return _search(effect)
    return _TEMPLATES[word_for(effect)].format_map(_fields(effect, default))


def _duel(duel: fx.Duel, default: str) -> str:
    results = {"then": duel.then, "if I win": duel.if_won, "if I lose": duel.if_lost}
    parts = [f"{when} [{effects(steps, default)}]" for when, steps in results.items() if steps]
    parts += ["the higher bidder may pay in cards"] * duel.cards_for_honor
    return ", ".join([f"the bearer fights a {duel.skill} duel with {_card(duel, default)}", *parts])


def _search(search: fx.Search) -> str:
    whose = "my" if search.who == "me" else "the opponent's"
    kind = "card" if search.type == "any" else search.type
    rest = "go to the bottom" if search.rest == "bottom" else "are shuffled back"
    return (
        f"of {whose} top {search.top} conflict cards, I {'may ' * (not search.required)}pick 1 "
        f"{kind}{' and show it' * search.shown} for {whose} hand, and the rest {rest}"
    )


def _fields(effect: Any, default: str) -> dict[str, object]:
    given = {name: getattr(effect, name) for name in effect.__struct_fields__}
    who, value = given.get("who", "me"), given.get("amount", 0)
    return given | {
        "card": _card(effect, default) if isinstance(effect, fx.OnCards) else "",
        "who": "I" if who == "me" else PLAYERS[who],
        "whose": "my" if who == "me" else "the opponent's",
        "s": "s" * (who != "me"),
        "amount": amount(value),
        "fate": _some(value, "fate", "fate"),
        "honor": _some(value, "honor", "honor"),
        "cards": _some(value, "card", "cards"),
        "to": _TO.get(given.get("to", "")),
        "onto": REFS.get(given.get("to", "")),
        "pick": _PICKS.get(given.get("pick", "")),
        "deck_place": _DECK_PLACES.get(given.get("where", "")),
        "entry": "at home" if given.get("where") == "home" else "in the conflict",
    }
