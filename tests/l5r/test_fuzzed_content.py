"""Cards drawn from the vocabulary's own types are refused, or play to an end within every bound."""

import random
from dataclasses import replace

import msgspec
import msgspec.inspect as types
import pytest

from sim.core.assembling import Unplayable
from sim.l5r import models
from sim.l5r.assembling import Assembler
from sim.l5r.content import Content, load_content
from sim.l5r.describing import describe
from sim.l5r.kernel.entries import Verb
from sim.l5r.packing import pack_entry
from sim.l5r.playing import Match
from tests.l5r.decks import random_setup
from tests.l5r.table import Table
from tests.l5r.test_random_play import check_cards, check_fresh

SHIPPED = load_content()
PARTS = {
    name: types.type_info(model)
    for name, model in (
        ("action", models.Action),
        ("reaction", models.Reaction),
        ("interrupt", models.Interrupt),
        ("constant", models.Constant),
    )
}


def value(rng, kind, depth):
    match kind:
        case types.Metadata():
            return value(rng, kind.type, depth)
        case types.IntType():
            return max(kind.ge, min(kind.le, rng.choice([-99, -1, 0, 1, 1, 2, 2, 3, 99])))
        case types.BoolType():
            return rng.random() < 0.5
        case types.StrType():
            return rng.choice(["bushi", "courtier", "weapon", "crab"])
        case types.LiteralType():
            return rng.choice(kind.values)
        case types.VarTupleType():
            length = max(kind.min_length or 0, 0 if depth > 6 else rng.choice([1, 1, 2]))
            return [value(rng, kind.item_type, depth + 1) for _ in range(length)]
        case types.StructType():
            chance = 1.5 / (len(kind.fields) + depth)
            given = [f for f in kind.fields if f.required or rng.random() < chance]
            fields = {f.encode_name: value(rng, f.type, depth + 1) for f in given}
            return fields | ({"do": kind.tag} if kind.tag else {})
    kinds = [each for each in kind.types if not isinstance(each, types.NoneType)]
    return value(rng, rng.choice(kinds), depth)


def mutated(rng, card):
    """The card with one more ability: the first one drawn that is not refused."""
    part = rng.choice(["action", "action", *PARTS])
    table = msgspec.to_builtins(card)
    for _ in range(60):
        try:
            added = [*table[part], value(rng, PARTS[part], 0)]
            changed = msgspec.convert(table | {part: added}, models.Card)
            pack_entry(Assembler(), changed)
        except (msgspec.ValidationError, Unplayable):
            continue
        return changed
    return card


@pytest.mark.parametrize("seed", range(8))
def test_home_made_cards_cannot_break_the_kernel(seed):
    rng = random.Random(seed)
    setup = random_setup(SHIPPED, seed, bid_policy="always-3", against_bid_policy="always-3")
    ids = sorted(
        {
            id_
            for deck in (setup.deck, setup.against)
            for id_ in (*deck.fixed, *dict(deck.dynasty), *dict(deck.conflict))
        }
    )
    changed = {id_: mutated(rng, SHIPPED.cards[id_]) for id_ in rng.sample(ids, 60)}
    assert sum(card != SHIPPED.cards[id_] for id_, card in changed.items()) > 40
    entries = {**SHIPPED.library.entries, "card": {**SHIPPED.cards, **changed}}
    content = Content(replace(SHIPPED.library, entries=entries))
    assert all(describe(content, "card", id_) for id_ in changed)
    match = Match(content, setup)
    rows = match.play(seed, range(60))
    assert (rows["rounds"] >= 1).all() and rows["margin"].is_between(-1, 1).all()
    thinking = msgspec.structs.replace(setup, bot="steady", against_bot="novice")
    assert Match(content, thinking).play(seed, range(20))["margin"].is_between(-1, 1).all()
    table = Table.dealt(content, setup, seed)
    while table.asking and table.game.n_decisions < 200:
        check_cards(table)
        check_fresh(table)
        table.choose(table.command(Verb.CHOOSE))
    assert table.story
