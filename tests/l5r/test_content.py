"""The shipped content, and what is refused in a user's."""

from collections import Counter
from typing import get_args

import pytest

from sim.core.errors import InputError
from sim.core.mistakes import ContentError, dotted
from sim.core.packing import word_of
from sim.l5r import effects, models, selectors, wording
from sim.l5r.content import find_faults, load_content
from sim.l5r.game import L5R
from sim.l5r.kernel import opcodes
from sim.l5r.playing import Match
from sim.l5r.setups import Setup
from tests.l5r.position import content_with
from tests.l5r.table import Side, Table

CONTENT = load_content()
EVENT = '[card.mine]\nname = "Mine"\ntype = "event"\nside = "conflict"\n'
CHARACTER = '[card.mine]\nname = "Mine"\ntype = "character"\nside = "dynasty"\nmilitary = 1\n'


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "mine.toml").write_text(text)
        return tmp_path / "mine.toml"

    return save


def test_the_core_set_is_complete():
    assert Counter((card.side, card.type) for card in CONTENT.cards.values()) == {
        ("province", "stronghold"): 7,
        ("province", "province"): 17,
        ("dynasty", "character"): 96,
        ("dynasty", "holding"): 9,
        ("conflict", "character"): 14,
        ("conflict", "attachment"): 24,
        ("conflict", "event"): 46,
        ("role", "role"): 10,
    }


def test_the_reference_decks_use_190_cards():
    decks = CONTENT.decks.values()
    assert {sum(dict(side).values()) for d in decks for side in (d.dynasty, d.conflict)} == {40}
    assert len({id_ for d in decks for id_ in (*d.fixed, *dict(d.dynasty + d.conflict))}) == 190


def test_the_shipped_entries_pass_the_checks_on_a_users():
    library = CONTENT.library
    everything = tuple((kind, id_) for kind, entries in library.entries.items() for id_ in entries)
    as_users = type(library)(**{**vars(library), "custom_entries": everything})
    assert list(find_faults(as_users)) == []


@pytest.mark.parametrize(
    ("words", "numbers", "phrases"),
    [
        (get_args(selectors.Ref), opcodes.Ref, wording.REFS),
        (get_args(selectors.State), opcodes.State, wording.STATES),
        (get_args(selectors.Quantity), opcodes.Quantity, wording.QUANTITIES),
        (get_args(selectors.Fact), opcodes.Fact, wording.FACTS),
        (get_args(effects.Mark), opcodes.Mark, wording.MARKS),
        (get_args(effects.Rule), opcodes.Rule, wording.RULES),
        (get_args(models.Before) + get_args(models.After), opcodes.Trigger, wording.TRIGGERS),
    ],
)
def test_every_word_has_a_number_and_a_phrase(words, numbers, phrases):
    assert set(phrases) == set(words) <= set(map(word_of, numbers))


def test_entries_read_back():
    read = L5R().read_back
    assert all(read(CONTENT, "card", id_) for id_ in CONTENT.cards)
    assert read(CONTENT, "card", "assassination") == [
        "Neutral event: cost 0.",
        "Action, if there is a conflict. Cost: I lose 3 honor. Target: a character (printed cost "
        "at most 2). Effect: discard the target. All copies together: 1 a round.",
    ]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (EVENT, "needs an action"),
        (EVENT.replace("conflict", "dynasty"), "of an event is conflict"),
        (EVENT + 'action = [{ effects = [{ do = "honor" }] }]', "cannot change a"),
        (EVENT + 'action = [{ effects = [{ do = "cancel" }] }]', "needs `when`"),
        (EVENT + 'action = [{ effects = [{ do = "bow", card = "target" }] }]', "picked a `target`"),
        (EVENT + 'action = [{ pay = [{ do = "draw" }], effects = [{ do = "draw" }] }]', "a cost"),
        (EVENT + 'action = [{ if = ["here"], effects = [{ do = "draw" }] }]', "on a province"),
        (EVENT + 'glory = 1\naction = [{ effects = [{ do = "draw" }] }]', "does nothing"),
        (CHARACTER + 'keywords = ["ancestral"]', "does nothing"),
        (CHARACTER + 'constant = [{ military = "my-total" }]', "cannot depend"),
        (CHARACTER + "constant = [{ strength = 1 }]", "province or a holding"),
        ('[ring.wood]\nname = "Wood"\neffects = []', "the rings are"),
    ],
)
def test_what_cannot_be_honoured_is_refused(saved, text, problem):
    with pytest.raises(InputError, match=problem):
        load_content(saved(text))


def test_every_unplayable_part_of_a_card_is_named_at_once(saved):
    parts = """
        glory = 1
        play_if = ["here"]
        [[card.mine.action]]
        pay = [{ do = "draw" }]
        effects = [
            { do = "honor" },
            { do = "draw" },
            { do = "choose", options = [[{ do = "draw" }], [{ do = "cancel" }]] },
        ]
        [[card.mine.reaction]]
        when = "conflict-won"
        if = ["an-event"]
        target = { total_cost = 2 }
        effects = [{ do = "bow" }]
    """
    with pytest.raises(ContentError) as caught:
        load_content(saved(EVENT + parts))
    assert [dotted(each.fault.field) for each in caught.value.mistakes] == [
        *("", "action.0.pay.0", "action.0.effects.0", "action.0.effects.2.options.1.0"),
        *("reaction.0.if", "reaction.0.target", "play_if"),
    ]


def using(saved, action):
    """`a` has played an event with this action, and the next decision is at hand."""
    content = content_with(saved(f"{EVENT}[[card.mine.action]]\n{action}"))
    a = Side("doji-hotaru, eager-scout", hand="mine")
    b = Side("hida-kisada:honored+fine-katana+ornate-fan, kaiu-envoy, hida-guardian")
    table = Table(a, b, content=content)
    table.a.use("mine")
    return table


def test_an_amount_can_be_read_from_the_target(saved):
    gain = '{ do = "gain-honor", amount = { of = "target", total = "glory" } }'
    table = using(saved, f"target = {{}}\neffects = [{gain}]")
    table.answer("doji-hotaru")
    assert table.a.honor == 10 + 3


def test_an_amount_can_be_read_from_the_card_that_was_paid(saved):
    action = """
        pay = [{ do = "bow", card = { whose = "mine" } }]
        target = { whose = "opponent" }
        effects = [{ do = "modify", military = { of = "paid", total = "glory" }, until = "phase" }]
    """
    table = using(saved, action)
    table.answer("doji-hotaru", "hida-kisada")
    assert table.b["hida-kisada"].skills[0] == 7 + 2 + 3


def test_an_effect_can_take_the_attachments_of_the_target(saved):
    discard = '{ do = "discard", each = { type = "attachment", on = "target" } }'
    table = using(saved, f"target = {{}}\neffects = [{discard}]")
    table.answer("hida-kisada")
    assert table.b.discard == ["fine-katana", "ornate-fan"]


def test_a_condition_can_be_about_the_target(saved):
    test = '[{ any = { among = "target", is = ["honored"] } }]'
    draw = f'{{ do = "if", test = {test}, then = [{{ do = "draw" }}] }}'
    table = using(saved, f"target = {{}}\neffects = [{draw}]")
    table.answer("hida-kisada")
    assert table.a.hand == ["blank-conflict"]


def test_a_target_can_depend_on_the_card_that_was_paid(saved):
    action = """
        pay = [{ do = "bow", card = { whose = "mine" } }]
        target = { whose = "opponent", with = "cost", less_than = { of = "paid", total = "cost" } }
        effects = [{ do = "bow" }]
    """
    table = using(saved, action)
    table.answer("doji-hotaru")
    assert table.options == ["kaiu-envoy b", "hida-guardian b"]


def test_a_delayed_effect_can_be_all_that_happens_to_a_target(saved):
    later = '{ do = "later", when = "conflict-ended", effects = [{ do = "discard" }] }'
    content = content_with(saved(f"{EVENT}action = [{{ target = {{}}, effects = [{later}] }}]"))
    table = Table(Side("doji-hotaru", hand="mine"), Side("eager-scout:bowed"), content=content)
    assert not table.a.can("mine")
    table.attack("political", "air", "doji-hotaru")
    table.a.use("mine", "eager-scout")
    assert table.b.characters == ["eager-scout"]
    table.finish_conflict()
    assert table.b.characters == []


@pytest.mark.parametrize("host", ['is = ["honored"]', 'with = "fate", at_least = 1'])
def test_an_attachment_is_discarded_once_its_host_fails_its_test(saved, host):
    card = EVENT.replace("event", "attachment") + f"host = {{ {host} }}"
    b = Side("doji-hotaru:1:honored+mine")
    table = Table(Side("doji-challenger"), b, content=content_with(saved(card)))
    ring = "fire" if "honored" in host else "void"
    table.attack("military", ring, "doji-challenger")
    table.resolve()
    assert table.b["doji-hotaru"].attachments == ["mine"]
    table.answer(ring, *["dishonor", "doji-hotaru"] * (ring == "fire"))
    assert table.b.discard == ["mine"]


def test_an_attachment_is_discarded_once_its_host_stops_being_given_a_trait(saved):
    constant = 'constant = [{ if = ["no-conflict"], traits = ["cavalry"] }]'
    content = content_with(saved(CHARACTER + constant))
    table = Table(Side("mine+born-in-war"), content=content)
    assert table.a["mine"].attachments == ["born-in-war"]
    table.attack("military", "air", "mine")
    assert table.a.discard == ["born-in-war"]


def test_an_endless_loop_is_unfinished(saved):
    loop = """
        [[card.mine.reaction]]
        when = "fate-placed"
        forced = true
        limit = "none"
        effects = [{ do = "add-fate" }]
    """
    table = Table(Side(row="mine"), phase="dynasty", content=content_with(saved(CHARACTER + loop)))
    table.answer("mine", 1)
    assert table.ending == "unfinished"


def test_a_changed_number_is_played():
    content = load_content(changes=["rules.standard.winning_honor=13"])
    setup = Setup(content.decks["lion"], content.decks["crane"], "random", "random")
    rows = Match(content, setup).play(1, range(100))
    assert rows["rounds"].mean() < 2.5 and (rows["ending"] == "honor").mean() > 0.9
