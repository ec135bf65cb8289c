"""The bots play legally, fairly, from effects alone, and better in their order of rank."""

import numpy as np
import pytest

from fitting.aeons_end import steady as fit
from sim.aeons_end import bots
from sim.aeons_end.content import load_content
from sim.aeons_end.kernel.entries import Verb
from sim.aeons_end.kernel.terms import NONE
from sim.core.statistics import wilson_interval
from tests.aeons_end.table import Table
from tests.aeons_end.test_random_play import CONTENT, EVERYTHING, match_of

PLAYING = ("novice", "steady", "expert")
SPELL = """
format = 1
game = "aeons-end"
[card.{id}]
name = "{id}"
type = "spell"
cost = 4
cast = [{{ do = "damage", amount = {damage} }}]
"""


def wins(bot, games, nemeses=CONTENT.nemeses):
    return np.array([match_of(id_, bot=bot).play(9, np.arange(games))["won"] for id_ in nemeses])


@pytest.mark.parametrize("nemesis", CONTENT.nemeses)
@pytest.mark.parametrize("bot", PLAYING)
def test_every_choice_is_legal_and_every_game_ends(bot, nemesis):
    games = np.arange(1 if bot == "expert" else 60)
    for players, level in enumerate(CONTENT.levels, 1):
        match = match_of(nemesis, bot=bot, players=players, level=level, **EVERYTHING)
        assert not match.play(1, games)["unfinished"].any()


@pytest.mark.parametrize("nemesis", CONTENT.nemeses)
@pytest.mark.parametrize("bot", PLAYING)
def test_a_choice_does_not_change_when_hidden_cards_are_reshuffled(bot, nemesis):
    mages = ("lash, gex", "nym, xaxos", "phaedraxa, adelheim")[PLAYING.index(bot)]
    table = Table(nemesis, mages, bot=bot, market="sifters-pearl, scrying-bolt, all", basics="all")
    table.record["pause_at"] = NONE
    table.answer(table.options[0])
    game, mind = table.games.view(np.uint8), table.minds.view(np.uint8)
    reshuffled = 0
    while not table.ending:
        real, deck, notes = game.copy(), table.nemesis_deck, mind.copy()
        table.resample_hidden(reshuffled)
        reshuffled += table.nemesis_deck != deck
        on_a_guess = table.command(Verb.CHOOSE)
        game[:], mind[:] = real, notes
        assert table.command(Verb.CHOOSE) == on_a_guess
        assert table.command(Verb.APPLY, on_a_guess)
        table.command(Verb.ADVANCE)
    assert reshuffled > 20


@pytest.mark.parametrize("bot", PLAYING)
def test_a_game_does_not_depend_on_those_before_it(bot):
    match, games = match_of("gate-witch", bot=bot), np.arange(6)
    assert match.play(2, games[::-1]).reverse().equals(match.play(2, games))


def test_steady_beats_novice_and_novice_beats_random():
    rates = [wins(bot, 200).mean() for bot in ("random", "novice", "steady")]
    random, novice, steady = (wilson_interval(rate, 200 * 13) for rate in rates)
    assert random[1] < novice[0]
    assert novice[1] < steady[0]


def test_expert_beats_steady_on_the_same_luck():
    gains = wins("expert", 30).ravel().astype(int) - wins("steady", 30).ravel()
    assert gains.mean() > 2 * gains.std() / np.sqrt(len(gains))


def test_steady_meets_its_floors():
    rates = dict(zip(CONTENT.nemeses, wins("steady", 1500).mean(axis=1), strict=True))
    assert rates["rageborne"] >= 0.85
    assert min(rates.values()) >= 0.15


def with_spells(tmp_path, **damage):
    files = [tmp_path / f"{id_}.toml" for id_ in damage]
    for file in files:
        file.write_text(SPELL.format(id=file.stem, damage=damage[file.stem]), "utf-8")
    return load_content(files)


def test_steady_judges_a_new_card_by_its_effect(tmp_path):
    content = with_spells(tmp_path, feeble=1, mighty=6)
    rows = match_of(content=content, bot="steady", market="feeble, mighty").play(3, np.arange(200))
    bought = {rows[f"pile_{n}"][0]: rows[f"bought_{n}"].mean() for n in range(1, 10)}
    assert bought["mighty"] > 3
    assert bought["feeble"] < 0.5


def test_renaming_a_card_changes_no_choice(tmp_path):
    others = "jade, searing-ruby, burning-opal, flexing-dagger, focusing-orb, ignite, chaos-arc"
    content = with_spells(tmp_path, aaa=3, zzz=3)
    one, other = (
        match_of(content=content, bot="steady", market=f"{others}, dark-fire, {id_}")
        .play(4, np.arange(200))
        .select("^bought_.*$", "turns", "margin")
        for id_ in ("aaa", "zzz")
    )
    assert one.equals(other)


def play_on(table):
    """Let the bot finish the turn."""
    while table.asking not in ("pause", None):
        assert table.command(Verb.APPLY, table.command(Verb.CHOOSE))
        table.command(Verb.ADVANCE)


@pytest.fixture
def table():
    return Table("rageborne", "kadir, jian", bot="steady", market="ignite, dark-fire")


def test_steady_finishes_the_nemesis_and_leaves_a_minion(table):
    jian = table.players[1]
    jian.prep("ignite", "I")
    jian.prep("spark", "II")
    table.put_in_play("needlemaw", life=1)
    table.nemesis_life = 3
    table.begin_turn(jian)
    play_on(table)
    assert table.ending == "nemesis-slain"


def test_steady_finishes_a_minion_with_its_smallest_spell(table):
    jian = table.players[1]
    jian.prep("ignite", "I")
    jian.prep("spark", "II")
    table.put_in_play("needlemaw", life=1)
    table.begin_turn(jian)
    play_on(table)
    assert (table.in_play, table.nemesis_life) == ([], 68)


def test_steady_spreads_damage_to_avoid_exhaustion(table):
    kadir, jian = table.players
    kadir.life, jian.life = 4, 7
    table.resolve("convoke")
    play_on(table)
    assert (kadir.life, jian.life) == (4, 3)


def test_steady_discards_no_more_than_a_capped_hit_needs(table):
    jian = table.players[1]
    jian.hand = "crystal*5"
    jian.prep("dark-fire", "I")
    table.put_in_play("cauterizer", life=1)
    table.begin_turn(jian, "dark-fire")
    while table.asking != "move":
        assert table.command(Verb.APPLY, table.command(Verb.CHOOSE))
        table.command(Verb.ADVANCE)
    assert (table.in_play, len(jian.hand)) == ([], 4)


def test_steady_does_not_enrage_a_minion_when_that_would_lose_the_game():
    table = Table("blight-lord", bot="steady")
    table.players[0].prep("spark", "II")
    table.put_in_play("verdigra")
    table.record["counters"][0] = 8
    table.begin_turn(table.players[0])
    play_on(table)
    assert (table.in_play, table.nemesis_life) == ([("verdigra", 9)], 69)


def test_steady_takes_harm_rather_than_lose_on_the_nemesis_track():
    table = Table("umbra-titan", bot="steady")
    table.record["counters"][0] = 3
    table.resolve("yawning-black")
    play_on(table)
    assert table.counters == {"tokens": 3}


def test_the_fit_starts_from_the_novice_and_reads_back_what_it_writes():
    space = fit.SPACE
    assert space.weights_at(np.zeros(len(space.names))) == bots.WEIGHTS.of("novice")
    assert space.weights_at(space.point_of(bots.WEIGHTS.of("steady"))) == bots.WEIGHTS.of("steady")


def test_the_fit_never_meets_what_is_held_out():
    kits = [match.kit for pairs in fit.training_pairs() for pair in pairs for match in pair]
    assert fit.HELD_OUT_NEMESIS not in {kit.setup.nemesis for kit in kits}
    sets = {CONTENT.cards[id_].set for kit in kits for id_ in kit.cards if id_ in CONTENT.supply}
    assert sets == {"base", "war-eternal"}
