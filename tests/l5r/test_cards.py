"""Every card against the rules: its numbers, and what it does."""

import pytest

from sim.l5r.content import load_content
from tests.l5r.cases import ENTRIES, Trial

CARDS = load_content().cards
CASES = {
    f"{entry.id}-{number}": (entry, case)
    for entry in ENTRIES
    for number, case in enumerate(entry.cases, start=1)
}


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    Trial(*CASES[name]).run()


def test_every_card_has_a_case():
    assert sorted(entry.id for entry in ENTRIES if entry.cases) == sorted(CARDS)


def facts_of(card):
    """In the words of a heading, which leaves out what is zero or absent."""
    skills = (card.military, card.political)
    numbers = {
        "glory": card.glory,
        "strength": card.strength,
        "honor": card.honor,
        "fate": card.fate,
        "pool": card.influence_pool,
    }
    facts = [
        f"conflict {card.type}" if card.side == "conflict" else card.type,
        card.type in ("character", "attachment", "event") and f"cost {card.cost}",
        card.type == "character" and "/".join("-" if n is None else str(n) for n in skills),
        card.type == "attachment" and "/".join(f"{n or 0:+}" for n in skills),
        card.element,
        *(number and f"{name} {number}" for name, number in numbers.items()),
        card.influence is not None and f"influence {card.influence}",
        card.unique and "unique",
        " ".join(sorted(card.traits)),
        " ".join(sorted(card.keywords)).title(),
        card.needs_role and f"needs {card.needs_role}",
        card.extra_province and "extra province",
        card.side in ("dynasty", "conflict")
        and card.deck_limit != 3
        and f"limit {card.deck_limit}",
    ]
    return ", ".join(filter(None, facts))


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.id)
def test_numbers(entry):
    card = CARDS[entry.id]
    assert (card.clan, facts_of(card)) == (entry.clan, entry.facts)
