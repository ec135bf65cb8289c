"""A reference deck written in each of the formats that people have."""

import json

from sim.l5r.content import load_content
from sim.l5r.deck_rules import copies_in

CONTENT = load_content()
CARDS = CONTENT.cards


def jigoku(deck, copies=None):
    held = (copies or copies_in(deck)).items()
    return "".join(f"{n} {CARDS[id_].name} (Core Set)\n" for id_, n in held if n)


def page(deck, plural=""):
    clan = CARDS[deck.stronghold].clan
    lines = [CARDS[deck.stronghold].name, CARDS[deck.role].name]
    lines += [f"{CARDS[id_].name} {CARDS[id_].element.title()}" for id_ in deck.provinces]
    lines += ["Influence: 4/13, 9 remaining", *["Sort By Cost"] * len(plural)]
    for side, counts in (("Dynasty", deck.dynasty), ("Conflict", deck.conflict)):
        lines += [f"{side} Deck (40)", *["Minimum: 40, Maximum: 45"] * len(plural)]
        for type_ in ("event", "attachment", "character", "holding"):
            held = [(CARDS[id_], n) for id_, n in counts if CARDS[id_].type == type_]
            lines += [f"{type_.title()}{plural} ({sum(n for _, n in held)})"] * bool(held)
            for card, n in held:
                pips = (card.influence or 0) * n * (card.clan != clan)
                lines.append(f"{n}x {card.name} {'/' * pips}".strip())
    return "\n".join(lines) + "\n"


def forum(deck):
    own = (CARDS[deck.stronghold].clan, "neutral")
    lines = ["Way of the Crab", "by: someone", *(f"{CARDS[i].name}  (Core)" for i in deck.fixed)]
    for counts in (deck.dynasty, deck.conflict):
        lines += [
            "",
            *(f"{n} {'**' * (CARDS[i].clan not in own)}{CARDS[i].name}" for i, n in counts),
        ]
    return "\n".join(lines) + "\n"


def emerald(deck, prefix=""):
    cards = {prefix + id_: n for id_, n in copies_in(deck).items()}
    return json.dumps({"name": "Quiet court", "format": "standard", "cards": cards}, indent=1)


FORMATS = {
    "jigoku": jigoku,
    "fiveringsdb-page": page,
    "emerald-page": lambda deck: page(deck, plural="s"),
    "forum": forum,
    "fiveringsdb-deck": lambda deck: f'{{"success": true, "record": {emerald(deck)}}}',
    "fiveringsdb-strain": lambda deck: f'{{"record": {{"head": {emerald(deck, "01-")}}}}}',
    "emerald": emerald,
}
