"""The odds of seeing L5R cards, against arithmetic and a count of every order of a small deck."""

from collections import Counter
from functools import cache
from itertools import permutations
from math import comb

import pytest

import sim
from sim.l5r.cycling.counting import Pile, chance_of_all, copies_seen
from tests.commands import run, run_json
from tests.l5r.lists import CONTENT, jigoku


@cache
def orders_of(cards):
    return set(permutations(cards))


def every_game(deck, dealt, mulligan, later):
    """The chance of each set of cards seen. Letters are wanted, and dots are not."""
    seen, orders = Counter(), orders_of(deck)
    for order in orders:
        hand, rest, aside = list(order[:dealt]), list(order[dealt:]), []
        if set(deck) - set(hand) - {"."}:
            while "." in hand and len(aside) < min(mulligan, len(rest)):
                aside.append(hand.pop(hand.index(".")))
        hand, rest = hand + rest[: len(aside)], rest[len(aside) :] + aside
        shuffles = orders_of("".join(sorted(rest)))
        for shuffled in shuffles:
            seen["".join(sorted([*hand, *shuffled[:later]]))] += 1 / len(orders) / len(shuffles)
    return seen


@pytest.mark.parametrize("deck", ["a......", "aaa....", "aab....", "aabbc..", "ab.", "aa"])
@pytest.mark.parametrize(("dealt", "mulligan"), [(0, 0), (2, 0), (2, 2), (3, 1), (4, 4)])
def test_against_every_order(deck, dealt, mulligan):
    wanted, pile = Counter(deck.replace(".", "")), Pile(len(deck), dealt, mulligan)
    for later in (0, 2, 9):
        seen = every_game(deck, dealt, mulligan, later).items()
        all_seen = sum(chance for cards, chance in seen if set(wanted) <= set(cards))
        assert chance_of_all(pile, list(wanted.values()), later) == pytest.approx(all_seen)
        if len(wanted) == 1:
            counts = range(wanted["a"] + 1)
            expected = [sum(p for cards, p in seen if cards.count("a") == n) for n in counts]
            assert copies_seen(pile, wanted["a"], later) == pytest.approx(expected)


def miss(size, drawn):
    return comb(size - 3, drawn) / comb(size, drawn)


def test_three_copies_in_forty():
    cycle = sim.cycle("l5r", card="banzai, doji hotaru", bid=[5, 2], refill=3, together=True)
    rows = {(row["card"], row["turn"]): row for row in cycle.to_dict()["rows"]}
    assert rows["banzai", 0]["p_without_mulligan"] == pytest.approx(1 - 66045 / 91390)
    conflict, dynasty = 1 - miss(40, 8) * miss(36, 9), 1 - miss(40, 8) * miss(36, 6)
    assert rows["banzai", 3]["p_seen"] == pytest.approx(conflict)
    assert rows["banzai", 3]["by_bid"]["1"] == pytest.approx(1 - miss(40, 8) * miss(36, 3))
    assert rows["doji-hotaru", 1]["p_seen"] == pytest.approx(1 - miss(40, 8))
    assert rows["doji-hotaru", 3]["p_seen"] == pytest.approx(dynasty)
    assert rows["all together", 3]["p_seen"] == pytest.approx(conflict * dynasty)


def test_the_dealt_examples_agree_with_the_odds():
    cycle = sim.cycle("l5r", deck="crab", card="rebuild/charge,funeral-pyre", games=20_000)
    for card, turn, chance in cycle.summary.select("card", "turn", "p_seen").iter_rows():
        share = (cycle.games.filter(card=card)["turn"] <= turn).sum() / 20_000
        assert share == pytest.approx(chance, abs=0.014)


def test_a_run_on_a_deck_list_reopens_without_it(tmp_path):
    deck = tmp_path / "deck.txt"
    deck.write_text(jigoku(CONTENT.decks["lion"]) + "3 Miya Mystic", "utf-8")
    line = f"sim cycle l5r --deck {deck} --card miya-mystic --mulligan 0 --out {tmp_path / 'run'}"
    answer = run_json(line)
    assert answer["rows"][1]["p_seen"] == pytest.approx(1 - miss(43, 4))
    assert run_json(sim.load(tmp_path / "run").command)["rows"] == answer["rows"]
    assert sim.cycle("l5r", deck=deck).summary["card"][0] == "3x dynasty"
    deck.unlink()
    assert sim.load(tmp_path / "run").to_dict() == answer


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--bid 6", "from 1 to 5"),
        ("--refill 2,x", "from 0 to 4"),
        ("--rounds 0", "from 1 to 12"),
        ("--mulligan 5", "from 0 to 4"),
        ("--card pilgrimage", "starts on the table"),
        ("--card banzai*2", "twice"),
        ("--card banzai --together", "two or more"),
        ("--card banzai,banzai/charge --together", "each named once"),
        ("--card banzai/doji-hotaru", "different decks"),
        ("--card banzai --set card.banzai.deck_limit=41", "cannot hold"),
        ("--deck crab --card doji-hotaru", "has no Doji Hotaru"),
    ],
)
def test_refusals(flags, words):
    finished = run(f"sim cycle l5r {flags}")
    assert finished.status == 2
    assert words in finished.err
