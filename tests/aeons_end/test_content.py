"""The shipped entries, home-made ones, and what loading refuses."""

from collections import Counter
from dataclasses import replace

import msgspec
import numpy as np
import pytest

from sim.aeons_end.checking import find_faults
from sim.aeons_end.content import load_content
from sim.aeons_end.describing import describe
from sim.core.errors import InputError
from tests.aeons_end.table import Table
from tests.aeons_end.test_random_play import CONTENT, match_of

NEMESIS = '[nemesis.x]\nname = "X"\nlife = 50\n'
SPELL = '[card.x]\nname = "X"\ntype = "spell"\n'
BASIC = '[nemesis-card.x]\nname = "X"\nbasic = true\ntier = 1\ntype = "attack"\n'


@pytest.fixture
def load(tmp_path):
    def load_text(text):
        (tmp_path / "mine.toml").write_text(text, "utf-8")
        return load_content(tmp_path / "mine.toml")

    return load_text


def test_all_of_the_content_is_there():
    counts = [
        len(each) for each in (CONTENT.nemeses, CONTENT.basics, CONTENT.supply, CONTENT.mages)
    ]
    assert counts == [13, 47, 69, 20]
    for nemesis in CONTENT.nemeses.values():
        tiers = Counter(CONTENT.nemesis_cards[card].tier for card in nemesis.cards)
        assert tiers == {1: 3, 2: 3, 3: 3}
    assert all(len(mage.hand) == len(mage.deck) == 5 for mage in CONTENT.mages.values())
    for entries in (CONTENT.nemeses, CONTENT.supply, CONTENT.mages):
        assert all(not entry.aliases[0].isascii() for entry in entries.values())


def test_every_shipped_entry_passes_the_checks_on_home_made_ones():
    library = CONTENT.library
    assert list(find_faults(replace(library, custom_entries=tuple(library.origins)))) == []


def test_every_entry_reads_back():
    for kind, entries in CONTENT.library.entries.items():
        for id_ in entries:
            text = " ".join(describe(CONTENT, kind, id_))
            assert text and "None" not in text and "{" not in text, text
    assert describe(CONTENT, "card", "ignite") == [
        "Spell, cost 4.",
        "Cast: deal 2 damage; an ally: gain 1 charge.",
    ]


def test_every_entry_survives_the_round_trip_of_set():
    for entries in CONTENT.library.entries.values():
        for entry in entries.values():
            assert msgspec.json.decode(msgspec.json.encode(entry), type=type(entry)) == entry


def test_set_reaches_any_number():
    changes = [
        "card.ignite.cast.0.amount=9",
        "nemesis.rageborne.life=80",
        "nemesis.rageborne.counters.fury.start=3",
        "nemesis-card.needlemaw.life=20",
        "rules.standard.breaches.0.extra=1",
    ]
    table = Table(changes=changes)
    table.put_in_play("needlemaw")
    table.players[0].prep("ignite", "I")
    table.begin_turn("kadir", "ignite", "nemesis")
    assert (table.nemesis_life, table.tokens, table.in_play) == (70, 3, [("needlemaw", 20)])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SPELL + 'cast = [{ do = "damge" }]', "Did you mean damage.*aeons-end-vocabulary"),
        (SPELL + 'cast = [{ do = "damage", amount = 100 }]', r"cast\.0\.amount"),
        (SPELL + 'cast = [{ do = "damage", per = "charge" }]', "Did you mean charges"),
        (SPELL + 'cast = [{ do = "damage", per = "minion-life" }]', "is about a minion"),
        (SPELL + 'cast = [{ do = "destroy", card = "sprak" }]', "Did you mean spark"),
        (SPELL + 'cast = [{ do = "cancel-card" }]', "only for an ability"),
        (SPELL + 'play = [{ do = "aether" }]', "a spell cannot have `play`"),
        (SPELL + 'set = "war"', "unknown set"),
        (SPELL + "cast = [" + '{ do = "peek" },' * 1001 + "]", "over 1000 effects"),
        (BASIC + 'effect = [{ do = "hurt" }]', "needs a player here"),
        (BASIC + 'effect = [{ do = "hurt", who = "ally" }]', "needs a player whose effect"),
        (BASIC + 'effect = [{ do = "add-tokens" }]', "only for a nemesis with `counters`"),
        (BASIC + 'effect = [{ do = "hurt-minion" }]', "needs a minion"),
        (BASIC + "life = 3", "cannot have `life`"),
        (NEMESIS + 'unleash = [{ do = "run", routine = "swarm" }]', "unknown routine"),
        (NEMESIS + 'unleash = [{ do = "summon" }]', "with a `side_deck`"),
        (
            NEMESIS + 'unleash = []\ncards = ["provoker"]',
            "in its card provoker, unknown count 'fury'",
        ),
        (NEMESIS + 'unleash = []\ncards = ["skewer"]', "cannot be `basic`"),
        (NEMESIS + 'unleash = []\ncurses = ["crystal"]', "no mage may own it"),
        (NEMESIS + "unleash = []\ncounters.life = {}", "rename the counter"),
        (NEMESIS + 'unleash = []\ngoals = [{ count = "charges", at_most = 0 }]', "about a player"),
    ],
    ids=lambda text: text[-30:],
)
def test_what_cannot_be_honoured_is_refused(load, text, message):
    with pytest.raises(InputError, match=message):
        load(text)


@pytest.mark.parametrize(
    "rules",
    [
        'unleash = [{ do = "unleash" }]',
        'unleash = [{ do = "while", count = "players", at_least = 1 }]',
        'unleash = [{ do = "run", routine = "r" }]\nroutines.r = [{ do = "run", routine = "r" }]',
    ],
)
def test_an_effect_loop_ends_as_unfinished(load, rules):
    match = match_of("x", load(NEMESIS + rules))
    rows = match.play(1, np.arange(20))
    assert rows["unfinished"].all() and not rows["won"].any()
    assert match.tell(1, 0).rstrip().endswith("limit on turns or effects.")


def test_a_game_that_nobody_can_end_stops_at_the_turn_cap(load):
    rules = """
        unleash = []
        always = [{ rule = "immune" }]
        counters.pets = { start = 999, minion_life = 99 }
        [level.tough]
        name = "Tough"
        player_life = 99
        gravehold_life = 999
    """
    content = load(NEMESIS + rules)
    rows = match_of("x", content, level="tough").play(1, np.arange(20))
    assert rows["turns"].max() == 250
    assert (rows["unfinished"] == (rows["turns"] == 250)).all()


def test_a_card_that_two_nemeses_share_finds_the_counter_and_routine_of_each(tmp_path):
    card = """
        [nemesis-card.rite]
        name = "Rite"
        tier = 1
        type = "attack"
        effect = [{ do = "run", routine = "toll" }, { do = "hurt-gravehold", per = "dread" }]
    """
    nemesis = """
        [nemesis.{id}]
        name = "X"
        life = 50
        cards = ["rite"]
        unleash = []
        counters = {{ {counters} }}
        routines = {{ {routines} }}
    """
    dread, toll = "dread = { start = 2 }", 'toll = [{ do = "hurt-gravehold", amount = 5 }]'
    one = nemesis.format(id="one", counters=dread, routines=toll)
    two = nemesis.format(id="two", counters=f"rot = {{}}, {dread}", routines=f"nap = [], {toll}")
    (tmp_path / "mine.toml").write_text(card + one + two, "utf-8")
    for id_ in ("one", "two"):
        table = Table(id_, files=[tmp_path / "mine.toml"])
        table.resolve("rite")
        assert table.gravehold == 30 - 5 - 2


def test_an_empty_nemesis_deck_is_refused():
    changes = {"nemesis.gate-witch.cards": [], "rules.standard.basics.1": [0, 0, 0]}
    with pytest.raises(InputError, match="nemesis deck is empty"):
        match_of("gate-witch", load_content((), changes), basics="the-void")
