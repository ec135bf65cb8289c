"""The balance studies on L5R, with cards whose worth is plain."""

from collections import Counter

import polars as pl
import pytest

import sim
from sim.core.playing import Run
from sim.l5r.deck_rules import copies_in
from sim.l5r.lab import DeckLab
from sim.l5r.playing import card_use
from tests.commands import run, run_json
from tests.l5r.lists import CONTENT, jigoku

HOME_MADE = """
[card.triumph]
name = "Triumph"
type = "event"
side = "conflict"
clan = "lion"
action = [{ effects = [{ do = "gain-honor", amount = 30 }] }]

[card.dead-weight]
extends = "triumph"
name = "Dead Weight"
cost = 99
"""
QUICK = {"bot": "random", "against": "crab"}
LION = CONTENT.decks["lion"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cards.toml").write_text(HOME_MADE)
    (tmp_path / "mine.txt").write_text(jigoku(LION), "utf-8")
    return tmp_path


def arranged(choices, present=(), absent=(), kind="card"):
    lab = DeckLab(choices)
    subjects = {each.id: each for each in lab.subjects(CONTENT, kind)}
    sides = [[subjects[id_] for id_ in ids] for ids in (present, absent)]
    return [lab.arrange(CONTENT, arena.setup, *sides) for arena in lab.arenas(CONTENT, choices)]


def test_a_card_is_taken_out_or_put_in_and_nothing_else_changes():
    lion = {"deck": "lion", "against": ["lion"]}
    (setup,) = arranged(lion, present=["rout", "charge"], absent=["banzai", "outwit"])
    assert copies_in(setup.deck) == copies_in(LION) + Counter(rout=3) - Counter(banzai=3)
    assert setup.against == LION
    (setup,) = arranged(lion, present=["entrenched-position", "seeker-of-air"], kind="province")
    assert setup.deck.provinces == ("entrenched-position", *LION.provinces[1:])
    assert setup.deck.role == "seeker-of-air"


def test_with_no_deck_a_card_is_tried_at_home():
    assert {setup.deck for setup in arranged({}, present=["akodo-toturi"])} == {LION}
    neutral = arranged({}, absent=["banzai"])
    assert [setup.deck.name for setup in neutral] == [setup.against.name for setup in neutral]


def test_the_usual_cards_are_those_of_the_deck():
    subjects = DeckLab({"deck": "lion"}).subjects(CONTENT, "card")
    usual = {each.id: each.copies for each in subjects if each.is_usual}
    assert usual == dict(LION.dynasty + LION.conflict)


@pytest.mark.parametrize(
    ("given", "changed", "deck", "added"),
    [
        ({}, ("card", "doji-hotaru"), "crane", None),
        ({}, ("deck", "unicorn"), "unicorn", None),
        ({}, ("card", "for-shame"), "crane", None),
        ({"deck": "lion"}, ("card", "doji-hotaru"), "lion", None),
        ({"deck": "lion"}, ("card", "rout"), "lion", ["rout"]),
    ],
)
def test_a_change_is_played_where_it_can_show(given, changed, deck, added):
    choices = DeckLab(given).involve(CONTENT, given, [changed])
    assert (choices["deck"], choices.get("added")) == (deck, added)


def test_a_card_that_wins_the_game_is_strong_and_one_never_paid_for_is_untried():
    study = sim.cards("l5r", "triumph, dead weight", content="cards.toml", games=199, **QUICK)
    triumph, dead = study.summary.to_dicts()
    assert (triumph["card"], triumph["verdict"], triumph["games"]) == ("triumph", "strong", 200)
    assert triumph["used"] > 0.7
    assert (dead["verdict"], dead["used"], dead["before"]) == ("untried", 0, triumph["before"])


def test_use_is_counted_among_the_games_in_which_a_card_was_held():
    study = sim.cards("l5r", "akodo-toturi", deck="lion", games=40, **QUICK)
    counts = card_use(study.games.filter(side="unchanged"), LION)
    ((_, held, used),) = counts.filter(card="akodo-toturi").rows()
    assert 0 < used < held < 40
    assert study.summary["used"][0] == pytest.approx(used / held)


def test_a_new_card_is_compared_with_the_deck_without_it():
    answer = sim.compare("l5r", content="cards.toml", games=100, **QUICK).to_dict()
    assert answer["rows"][0]["low"] > 0
    assert "Second set-up: The deck is Lion, with Triumph and Dead Weight." in answer["setting"]


def test_the_copies_in_a_deck_can_be_tuned(files):
    deck = '[deck.lion]\nextends = "lion"\nconflict.triumph = 1'
    (files / "cards.toml").write_text(HOME_MADE + deck)
    flags = {"content": "cards.toml", "games": 60}
    curve = sim.tune("l5r", "deck.lion.conflict.triumph=0:3", target=0.99, **flags, **QUICK).curve
    assert curve["win_rate"][-1] > curve["win_rate"][0] + 0.1


def test_a_saved_run_replays_without_its_deck_list(files, monkeypatch):
    monkeypatch.setattr(DeckLab, "other_bots", lambda *_: [])
    flags = "--against crab,mine.txt --bot random --games 8"
    answer = run_json(f"sim cards l5r --deck mine.txt --card banzai {flags} --out run")
    assert [each["opponent"] for each in answer["rows"][0]["by_opponent"]] == ["crab", "mine"]
    (files / "mine.txt").unlink()
    assert "Yōjin no Shiro" in run("sim replay run 9").out
    games = sim.load("run").games.group_by("side", "against", "pair").agg(pl.col("first").sum())
    assert games["first"].to_list() == [1] * 8


def test_a_run_resumes_only_with_the_same_deck_list(files, monkeypatch):
    monkeypatch.setattr(DeckLab, "other_bots", lambda *_: [])
    extend, options = Run.extend, {"deck": files / "mine.txt", "games": 4, "out": "run", **QUICK}

    def stop(*arguments):
        extend(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        patched.setattr(Run, "extend", stop)
        with pytest.raises(KeyboardInterrupt):
            sim.cards("l5r", "banzai", **options)
    (files / "mine.txt").write_text(jigoku(LION) + "1 Rout", "utf-8")
    with pytest.raises(sim.InputError, match="a file of the set-up has changed"):
        sim.cards("l5r", "banzai", **options)
    (files / "mine.txt").write_text(jigoku(LION), "utf-8")
    assert sim.cards("l5r", "banzai", **options).to_dict()["resumed_games"] == 8


def test_an_illegal_deck_is_refused_or_told_once(files):
    (files / "mine.txt").write_text(jigoku(LION) + "1 Banzai", "utf-8")
    line = "sim cards l5r --deck mine.txt --against crab --card banzai --bot random --games 2"
    assert run(line).status == 2
    assert run(f"{line} --allow-illegal").err.count("4 copies of Banzai!") == 1


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--deck lion --card ancestral-lands", "cannot do without a province"),
        ("--card pilgrimage", "--deck"),
        ("--deck lion --against crab,nobody", "neither a deck nor a file"),
        ("--deck lion --deck crab", "one name"),
    ],
)
def test_refusals(flags, words):
    finished = run(f"sim cards l5r {flags}")
    assert finished.status == 2
    assert words in finished.err
