"""The bots are fair, each beats the one before it, and `steady` avoids plain blunders."""

import random
from collections import Counter

import numpy as np
import polars as pl
import pytest
from msgspec.structs import replace

from sim.l5r import bots
from sim.l5r.content import load_content
from sim.l5r.kernel.entries import Verb
from sim.l5r.kernel.terms import Bot
from sim.l5r.playing import Match, card_use
from sim.l5r.setups import Setup
from tests.l5r.decks import random_setup
from tests.l5r.position import content_with
from tests.l5r.table import Side, Table

CONTENT = load_content()
DECKS = list(CONTENT.decks.values())
THREE_BROKEN = ", ".join(["blank-province:broken"] * 3)


def field(bot, against_bot, games, **options):
    setups = [
        Setup(deck, DECKS[n - 1], bot, against_bot, **options) for n, deck in enumerate(DECKS)
    ]
    return pl.concat(Match(CONTENT, setup).play(0, np.arange(games)) for setup in setups)


def steady_table(*sides, **options):
    table = Table(*sides, **options)
    for seat in range(2):
        table.packed.teach(seat, bots.WEIGHTS.of("steady"))
        table.kit.bots[seat] = Bot.STEADY
        # Or it would use the action that only keeps a test's windows open.
        table.kit.brains[seat].price.minor = 0.0
    return table


def choice(table):
    index = table.command(Verb.CHOOSE)
    return next(label for label, each in table._options().items() if each == index)


def let_play(table, player, *kinds):
    """The bot takes a player's decisions of these kinds, and the opponent passes. What it chose."""
    chosen = []
    while table.asking in kinds:
        if table.decider is player:
            chosen.append(choice(table))
        table.answer(chosen[-1] if table.decider is player else "pass")
    return chosen


@pytest.mark.parametrize(
    ("bot", "against_bot", "games", "least"),
    [
        ("novice", "random", 10, 0.9),
        ("steady", "random", 10, 0.95),
        ("steady", "novice", 20, 0.7),
        ("expert", "steady", 4, 0.7),
    ],
)
def test_each_bot_beats_the_one_before(bot, against_bot, games, least):
    assert field(bot, against_bot, games)["won"].mean() >= least


def test_steady_finishes_its_games_and_wins_in_all_three_ways():
    assert set(field("steady", "steady", 30)["ending"]) - {"honor"} == {"conquest", "dishonor"}
    # Honor victories are too rare to meet, unless there is more honor on the table.
    richer = load_content(changes=["card.yojin-no-shiro.honor=18"])
    rows = Match(richer, Setup(richer.decks["lion"], richer.decks["lion"])).play(0, range(40))
    assert "honor" in set(rows["ending"])


@pytest.mark.parametrize("bot", ["novice", "steady", "expert"])
@pytest.mark.parametrize("seed", range(3))
def test_no_choice_changes_when_hidden_cards_and_bids_are_dealt_again(bot, seed):
    setup = replace(random_setup(CONTENT, seed), bot=bot, against_bot=bot)
    table, rng = Table.dealt(CONTENT, setup, seed), random.Random(seed)
    minds = table.minds.view(np.uint8)
    while table.asking:
        before = minds.copy()
        first = table.command(Verb.CHOOSE)
        minds[:] = before
        table.command(Verb.RESAMPLE, rng.getrandbits(60))
        assert table.command(Verb.CHOOSE) == first, table.asking
        table.choose(first)


@pytest.mark.parametrize("seed", range(6))
def test_being_asked_only_about_heeded_cards_changes_no_game(seed):
    setup = replace(random_setup(CONTENT, seed), bot="steady", against_bot="novice")
    match = Match(CONTENT, setup)
    spared = match.play(0, range(20))
    match.kit.records["heedful"] = 0
    asked = match.play(0, range(20))
    assert asked.drop("decisions").equals(spared.drop("decisions"))
    assert asked["decisions"].sum() > spared["decisions"].sum()


def test_renaming_every_card_changes_no_game():
    names = [
        f"card.{id_}.name=Card {len(CONTENT.cards) - n}" for n, id_ in enumerate(CONTENT.cards)
    ]
    renamed = load_content(changes=names)
    assert renamed.cards["banzai"].name != CONTENT.cards["banzai"].name
    setup = Setup(CONTENT.decks["crane"], CONTENT.decks["scorpion"])
    assert Match(renamed, setup).play(0, range(50)).equals(Match(CONTENT, setup).play(0, range(50)))


@pytest.mark.parametrize("id_", ["aaa", "zzz"])
def test_a_card_written_a_minute_ago_is_played_by_its_effects(id_, tmp_path):
    lines = ['game = "l5r"']
    for name, bonus in ((id_, 4), ("mmm", 1)):
        lines += [f"[card.{name}]", f'name = "{name}"', 'type = "event"', 'side = "conflict"']
        effects = f'effects = [{{ do = "modify", military = {bonus} }}]'
        lines += [f'action = [{{ if = ["conflict"], target = {{}}, {effects} }}]']
    (tmp_path / "new.toml").write_text("\n".join(lines), "utf-8")
    content = content_with(tmp_path / "new.toml")
    table = steady_table(Side("kaiu-envoy", hand=f"{id_}, mmm"), content=content)
    table.attack("military", "air", "kaiu-envoy")
    assert let_play(table, table.a, "action", "pick")[0] == f"use {id_}"


def test_steady_uses_nearly_every_card_that_can_be_used():
    held, used = Counter(), Counter()
    for seed in range(45):
        setup = replace(random_setup(CONTENT, seed), bot="steady", against_bot="steady")
        rows = Match(CONTENT, setup).play(0, range(16))
        for deck, against in ((setup.deck, False), (setup.against, True)):
            for card, n_held, n_used in card_use(rows, deck, against).rows():
                held[card] += n_held
                used[card] += n_used
    usable = {id_ for id_ in held if CONTENT.cards[id_].cost or CONTENT.cards[id_].abilities}
    assert len(usable) > 200
    assert {id_ for id_ in usable if held[id_] > 40 and not used[id_]} == set()


@pytest.mark.parametrize(("attacker", "spends"), [("matsu-berserker", True), ("moto-horde", False)])
def test_a_card_is_spent_only_if_the_province_needs_it(attacker, spends):
    table = steady_table(Side(attacker, hand="banzai"))
    table.attack("military", "air", attacker)
    assert ("use banzai" in let_play(table, table.a, "action", "pick", "may")) == spends


def test_no_card_is_spent_on_a_hopeless_defence():
    table = steady_table(Side("moto-horde, akodo-toturi"), Side("kaiu-envoy", hand="banzai"))
    table.attack("military", "air", "moto-horde, akodo-toturi", defenders="kaiu-envoy")
    assert table.decider is table.b and choice(table) == "pass"


def test_two_cards_are_played_where_only_both_save_the_stronghold():
    defender = Side("kaiu-envoy", hand="fine-katana*2", provinces=THREE_BROKEN)
    table = steady_table(Side("moto-horde, brash-samurai"), defender)
    table.attack("military", "air", "moto-horde, brash-samurai", defenders="kaiu-envoy", place=4)
    while table.asking in ("action", "host"):
        table.answer(choice(table) if table.decider is table.b else "pass")
    assert table.b["kaiu-envoy"].attachments == ["fine-katana"] * 2 and not table.ending


def test_copies_of_a_card_with_a_max_do_not_add_up():
    table = steady_table(Side("kaiu-envoy", hand="banzai*3"), Side("moto-horde, brash-samurai"))
    table.attack("military", "air", "kaiu-envoy", defenders="moto-horde, brash-samurai")
    assert table.a.can("banzai") and choice(table) == "pass"


def test_it_saves_the_character_that_is_about_to_fade():
    table = steady_table(Side("akodo-toturi, moto-horde:4", hand="reprieve", fate=1))
    while table.asking != "favor":
        is_free = table.decider is table.a and table.asking in ("action", "host")
        table.answer(choice(table) if is_free else "pass")
    assert "Reprieve goes on Akodo Toturi" in table.story


def test_glory_counts_for_a_character_that_honors_itself():
    def worth(glory):
        content = load_content(changes=[f"card.venerable-historian.glory={glory}"])
        kit = Match(content, Setup(content.decks["lion"], content.decks["crab"])).kit
        return kit.records[0]["brains"][0]["cards"][kit.ids.index("venerable-historian")]["ability"]

    assert worth(3) > worth(1) > worth(0)


def test_it_never_pays_its_last_honor():
    table = steady_table(Side("kaiu-envoy", hand="assassination", honor=3), Side("brash-samurai:3"))
    table.attack("military", "air", "kaiu-envoy", defenders="brash-samurai")
    assert table.a.can("assassination") and choice(table) == "pass"


@pytest.mark.parametrize(("honor", "against", "ending"), [(23, 10, "honor"), (10, 2, "dishonor")])
def test_it_takes_the_ring_that_ends_the_game(honor, against, ending):
    table = steady_table(Side("doji-whisperer", honor=honor), Side(honor=against))
    table.pass_until("declare")
    let_play(table, table.a, "declare", "province", "action", "ring-effect", "choose")
    assert (table.winner, table.ending) == (table.a, ending)


def test_it_takes_the_ring_with_the_fate():
    table = steady_table(Side("doji-whisperer"), ring_fate={"water": 4})
    table.pass_until("declare")
    assert choice(table) == "political water"


def test_it_sends_no_more_than_it_needs_and_keeps_the_rest_for_the_other_conflict():
    table = steady_table(Side("moto-horde, doji-hotaru"))
    table.pass_until("declare")
    table.answer("military air", "place-0")
    assert let_play(table, table.a, "attacker") == ["moto-horde a", "pass"]


def test_it_defends_its_stronghold():
    table = steady_table(Side("moto-horde"), Side("doji-hotaru", provinces=THREE_BROKEN))
    table.pass_until("declare")
    table.answer("military air")
    table.answer("place-4")
    assert table.asking == "defender" and choice(table) == "doji-hotaru b"


def test_it_puts_fate_on_a_strong_character():
    table = steady_table(Side(row="akodo-toturi", fate=0), phase="dynasty")
    let_play(table, table.a, "dynasty", "extra-fate")
    assert table.a["akodo-toturi"].fate >= 1


def test_it_helps_its_own_characters_and_harms_the_opponents():
    table = steady_table(Side("doji-whisperer:1, doji-hotaru:3"), Side("serene-warrior:1"))
    table.attack("political", "void", "doji-whisperer")
    let_play(table, table.a, "action", "ring-effect", "pick")
    assert table.b["serene-warrior"].fate == 0


def test_it_does_not_save_a_character_that_it_is_sacrificing():
    table = steady_table(
        Side("hida-kisada:3+reprieve", hand="way-of-the-crab"), Side("doji-hotaru:3")
    )
    table.a.use("way-of-the-crab")
    assert table.asking == "interrupt" and choice(table) == "pass"


@pytest.mark.parametrize(("at_home", "spends"), [("hida-kisada", False), ("moto-horde", True)])
def test_it_spends_no_card_on_an_action_that_will_be_cancelled(at_home, spends):
    table = steady_table(Side("matsu-berserker", hand="banzai"), Side(at_home))
    table.attack("military", "air", "matsu-berserker")
    table.a.get_turn()
    assert (table.command(Verb.CHOOSE) == table._options()["use banzai"]) == spends


def test_it_gives_up_a_free_action_to_the_cancel_and_then_plays_the_card_that_counts():
    attacker = Side("matsu-berserker", hand="banzai", row="favorable-ground")
    table = steady_table(attacker, Side("hida-kisada"))
    table.kit.packs[table.a["idle"].number >> 6].local |= 1 << table.a["idle"].number % 64
    table.attack("military", "air", "matsu-berserker")
    chosen = let_play(table, table.a, "action", "pick", "may")
    assert chosen[:2] == ["use favorable-ground", "use banzai"]
    assert "Favorable Ground is cancelled" in table.story and table.b.broken == [0]


def bids(honor, against):
    sides = (Side(honor=each, hand="banzai*4") for each in (honor, against))
    table = steady_table(*sides, phase="draw")
    return Counter(int(choice(table)) for _ in range(100))


def test_bids_are_mixed_and_mind_both_limits():
    assert any(len(bids(honor, 10)) > 1 for honor in range(4, 13))
    assert max(bids(2, 10)) <= 2
    assert set(bids(10, 24)) == {1}


@pytest.mark.parametrize("bid", [1, 3, 5])
def test_a_bid_policy_overrules_the_bot(bid):
    rows = field("steady", "steady", 4, bid_policy=f"always-{bid}")
    assert set(rows["mean_bid"]) == {bid} and rows["against_mean_bid"].n_unique() > 1


def test_the_fitted_weights_have_the_names_of_the_guesses():
    steady, novice = (
        {table: set(entries) for table, entries in bots.WEIGHTS.of(bot).items()}
        for bot in ("steady", "novice")
    )
    assert steady == novice
