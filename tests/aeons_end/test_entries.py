"""Every card, mage and nemesis against the rules: its numbers, and what it does."""

from collections import Counter

import pytest

from sim.aeons_end.content import load_content
from sim.core.names import slug
from tests.aeons_end.cases import Trial, read_entries
from tests.aeons_end.table import Table

ENTRIES = read_entries()
CONTENT = load_content()
CASES = {
    f"{entry.id}-{number}": (entry, case)
    for entry in ENTRIES
    for number, case in enumerate(entry.cases, start=1)
}


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    trial = Trial(*CASES[name])
    assert trial.run() == {}, "\n".join(trial.table.log)


@pytest.mark.parametrize("kind", ["card", "mage", "nemesis", "nemesis_card"])
def test_every_entry_has_a_case(kind):
    tested = [entry.id for entry in ENTRIES if entry.kind == kind and entry.cases]
    assert sorted(tested) == sorted(CONTENT.library.entries[kind])


def card_facts(id_):
    card = CONTENT.cards[id_]
    assert card.supply or card.cost == 0
    return f"{card.type} {card.cost}" if card.supply else card.type


def mage_facts(id_):
    table = Table(mages=id_)
    (mage,) = table.players
    letters = {"crystal": "C", "spark": "S"}
    (own,) = set(mage.hand + mage.deck) - letters.keys()
    hand = sorted((letters.get(card, "X") for card in mage.hand), key="XCS".index)
    deck = [letters.get(card, "X") for card in mage.deck]
    charges = int(mage.record["capacity"])
    return f"{own}, {''.join(hand)}, {''.join(deck)}, {mage.breaches}, {charges} charges"


def nemesis_facts(id_):
    return f"life {Table(id_).nemesis_life}, rating {CONTENT.nemeses[id_].rating}"


def nemesis_card_facts(id_):
    card = CONTENT.nemesis_cards[id_]
    words = [f"tier {card.tier}" if card.tier else "side", card.type, card.life or card.tokens]
    return " ".join(str(word) for word in words if word)


FACTS = {
    "card": card_facts,
    "mage": mage_facts,
    "nemesis": nemesis_facts,
    "nemesis_card": nemesis_card_facts,
}


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.id)
def test_numbers(entry):
    assert FACTS[entry.kind](entry.id) == entry.facts
    assert slug(CONTENT.library.entries[entry.kind][entry.id].set) == entry.set


def test_only_powers_with_a_price_can_be_bought_off():
    priced = {e.id for e in ENTRIES for c in e.cases for step in c.steps[:1] if "-off" in step}
    assert {id_ for id_, card in CONTENT.nemesis_cards.items() if card.to_discard} == priced


@pytest.mark.parametrize("nemesis", CONTENT.nemeses)
def test_a_nemesis_is_dealt_its_own_nine_cards(nemesis):
    listed = {e.id for e in ENTRIES if e.nemesis == nemesis and e.facts.startswith("tier")}
    own = set(Table(nemesis).nemesis_deck) - CONTENT.basics.keys()
    assert own == listed - CONTENT.basics.keys()
    assert Counter(CONTENT.nemesis_cards[id_].tier for id_ in own) == {1: 3, 2: 3, 3: 3}


@pytest.mark.parametrize(
    ("box", "supply", "mages", "basics"),
    [
        ("base", 27, 8, [8, 7, 7]),
        ("war-eternal", 27, 8, [9, 8, 8]),
        ("the-depths", 8, 3, [0, 0, 0]),
        ("the-nameless", 7, 1, [0, 0, 0]),
    ],
)
def test_what_each_box_holds(box, supply, mages, basics):
    def held(entries):
        return [entry for entry in entries.values() if slug(entry.set) == box]

    tiers = [card.tier for card in held(CONTENT.basics)]
    assert (len(held(CONTENT.supply)), len(held(CONTENT.mages))) == (supply, mages)
    assert [tiers.count(tier) for tier in (1, 2, 3)] == basics
