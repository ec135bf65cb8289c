"""Whatever the loader accepts can be played and told, with bounds checks on."""

import random

import msgspec
import msgspec.inspect as types
import numpy as np
import pytest

from sim.aeons_end import models
from sim.aeons_end.assembling import QUANTITIES, Assembler
from sim.aeons_end.content import Content
from sim.aeons_end.describing import describe
from sim.aeons_end.effects import Effect, Effects
from sim.aeons_end.scopes import Mechanics, Scope
from sim.core.assembling import Unplayable
from sim.core.content import Library
from tests.aeons_end.test_random_play import CONTENT, EVERYTHING, match_of

VOCABULARY = types.type_info(Effect).types
WORDS = {
    "per": [*QUANTITIES, "pets", "track"],
    "count": [*QUANTITIES, "pets", "track"],
    "counter": ["pets", "track"],
    "routine": ["rite"],
    "card": ["spark", "crystal", "tainted-jade"],
}
BARE = models.Nemesis(
    name="X",
    life=60,
    unleash=(),
    side_deck=("orp", "orp", "bezu", "convoke", "fuzz-side", "fuzz-side"),
    curses=("tainted-jade", "contagion", "fuzz-curse", "fuzz-curse"),
    counters={"pets": models.Counter(minion_life=2, sweep_price=1), "track": models.Counter()},
    routines={"rite": ()},
)
CARD, MAGE = Scope(player=True, card=True), Scope(player=True)
HOSTILE = Scope(hostile=True, nemesis=Mechanics.of(BARE))
MINION = Scope(minion=True, hostile=True, nemesis=Mechanics.of(BARE))


def table_of(rng, kind, depth):
    given = [f for f in kind.fields if f.required or f.name == "then" or rng.random() < 0.35]
    fields = {f.encode_name: value(rng, f.name, f.type, depth) for f in given}
    return fields | ({"do": kind.tag} if kind.tag else {})


def value(rng, name, kind, depth):
    match kind:
        case _ if name in WORDS:
            return rng.choice(WORDS[name])
        case types.IntType():
            return rng.choice([kind.ge, kind.le, 1, 1, 2, 2, 3])
        case types.BoolType():
            return rng.random() < 0.5
        case types.LiteralType():
            return rng.choice(kind.values)
        case types.StructType():
            return table_of(rng, kind, depth)
        case types.VarTupleType():
            count = max(kind.min_length or 0, 0 if depth > 3 else rng.randint(1, 2))
            return [value(rng, "", kind.item_type, depth + 1) for _ in range(count)]
    known = [each for each in kind.types if not isinstance(each, types.NoneType)]
    return value(rng, name, rng.choice(known), depth)


def effects(rng, scope, count=2):
    """Random effects that the loader accepts."""
    found = ()
    while len(found) < count:
        try:
            effect = msgspec.convert([table_of(rng, rng.choice(VOCABULARY), 0)], Effects)
            Assembler().effect(effect, scope)
            found += effect
        except (msgspec.ValidationError, Unplayable):
            pass
    return found


def passives(rng):
    rules = ["armor", "hit-cap", "position", "token-life", "side-life"]
    measured = models.Passive(
        rng.choice(rules), rng.choice([0, 1, 99]), rng.choice([None, "track"])
    )
    return measured, models.Passive(rng.choice(["taunt", "side-taunt", "fragile", "recycles"]))


def fuzzed_content(rng):
    entries = {kind: dict(each) for kind, each in CONTENT.library.entries.items()}
    cards, threats = entries["card"], entries["nemesis_card"]

    def some(scope, *fields):
        return {field: effects(rng, scope) for field in rng.sample(fields, 2)}

    for n in range(3):
        gem = some(CARD, "play", "on_gain", "on_destroy")
        spell = some(CARD, "at_will", "on_gain", *models.HOOKS) | {"wide": rng.random() < 0.3}
        cards[f"fuzz-gem-{n}"] = models.Card(name="G", type="gem", cost=n, **gem)
        cards[f"fuzz-spell-{n}"] = models.Card(
            name="S", type="spell", cost=n, cast=effects(rng, CARD), shares_with="spark", **spell
        )
    cards["fuzz-curse"] = models.Card(
        name="C", type="corruption", supply=False, play=effects(rng, CARD)
    )
    for id_, tier in [("fuzz-side", None), ("fuzz-1", 1), ("fuzz-2", 1), ("fuzz-3", 2)]:
        fields = some(MINION, "persistent", "immediately", "on_hit", "on_death")
        threats[id_] = models.NemesisCard(
            name="M", type="minion", tier=tier, life=3, always=passives(rng), **fields
        )
    threats["fuzz-power"] = models.NemesisCard(
        name="P", type="power", tier=1, tokens=2, **some(HOSTILE, "effect", "to_discard")
    )
    entries["mage"]["kadir"] = msgspec.structs.replace(
        CONTENT.mages["kadir"], charges=1, ability=effects(rng, MAGE),
        timing=rng.choice(["any-main-phase", "turn-start", "nemesis-draw"]),
    )  # fmt: skip
    marks = (models.Mark(2, effects(rng, HOSTILE)),)
    entries["nemesis"]["x"] = msgspec.structs.replace(
        BARE,
        cards=("fuzz-1", "fuzz-2", "fuzz-3", "fuzz-power"),
        counters=BARE.counters | {"track": models.Counter(most=5, marks=marks, push_cost=1)},
        routines={"rite": effects(rng, HOSTILE)},
        always=(models.Passive(rng.choice(["curses-linger", "no-life-cap"])),),
        **some(HOSTILE, "unleash", "setup", "end_of_turn", "on_hit", "shortage", "on_side_death"),
    )
    entries["level"]["normal"] = models.Level(name="Normal", player_life=40, gravehold_life=999)
    return Content(Library(entries, CONTENT.library.origins, (), (), ()))


@pytest.mark.parametrize("seed", range(24))
def test_fuzzed_content_cannot_corrupt_a_game(seed):
    content = fuzzed_content(random.Random(seed))
    market = [id_ for id_ in content.supply if id_.startswith("fuzz")]
    setup = EVERYTHING | {
        "mages": "kadir, all",
        "market": [*market, "all"],
        "players": seed % 4 + 1,
    }
    match = match_of("x", content, **setup)
    rows = match.play(seed, np.arange(100))
    assert rows["margin"].is_between(-1, 1).all()
    assert rows["gravehold_life"].is_between(0, 999).all()
    assert match.tell(seed, 0)
    for bot, games in [("novice", 10), ("steady", 10), ("expert", 1)]:
        margins = match_of("x", content, bot=bot, **setup).play(seed, np.arange(games))["margin"]
        assert margins.is_between(-1, 1).all()
    assert match.turns(seed, np.arange(5)).height == rows["turns"].head(5).sum()
    for kind, entries in content.library.entries.items():
        for id_ in entries.keys() - CONTENT.library.entries[kind].keys():
            assert describe(content, kind, id_)
